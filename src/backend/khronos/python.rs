//! `spirv.py`.

use askama::Template;

use super::header::Header;
use super::lua;
use crate::backend::common::{
    Comment, CommentSyntax, EnumStyle, IdentifierValidator, ReservedWords, find_first_delimiter,
};
use crate::backend::{Backend, Context};
use crate::model::Name;
use crate::output::OutputFile;

/// Its dictionaries have the same names as Lua's tables.
pub(in crate::backend) const BACKEND: Backend =
    Backend { source_extensions: &["py", "pyi"], build_files, ..lua::BACKEND };

/// They apply only to the name of the dictionary: all other names are quoted.
const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";
static RESERVED_WORDS: ReservedWords = ReservedWords::new(&[KEYWORDS]);

const COMMENT_SYNTAX: CommentSyntax = CommentSyntax::from_line_prefix("# ");
/// In the first two lines, a comment with `coding:` declares the encoding of the file.
const OPENING_COMMENT_SYNTAX: CommentSyntax =
    CommentSyntax { find_forbidden_text: |text| find_first_delimiter(text, &["coding:", "coding="]), ..COMMENT_SYNTAX };

#[derive(Template)]
#[template(path = "khronos/spirv.py.txt")]
struct PythonModule<'m> {
    banner: Comment<'m>,
    dictionary: String,
    header: Header<'m>,
}

fn build_files<'c>(context: &'c Context<'_>, validator: &mut IdentifierValidator) -> Vec<OutputFile<'c>> {
    let header = Header::new(context, EnumStyle { has_max: false, ..EnumStyle::SCOPED });
    validator.validate_namespace(context.options, &RESERVED_WORDS, "");
    header.validate_identifiers(validator, &ReservedWords::for_quoted_names(), "", |_| {});
    let banner = header.build_banner(&COMMENT_SYNTAX, validator);
    let opening_lines: Vec<_> =
        context.model.copyright.iter().take(2).map(|line| Name::new(line.trim_end(), line.span)).collect();
    OPENING_COMMENT_SYNTAX.validate_lines(&opening_lines, validator);
    vec![OutputFile::from_template(
        "spirv.py",
        PythonModule { banner, dictionary: lua::format_table_name(context.options), header },
    )]
}

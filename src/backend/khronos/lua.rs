//! `spirv.lua`.

use askama::Template;

use super::header::Header;
use crate::backend::common::{Comment, CommentSyntax, EnumStyle, IdentifierValidator, ReservedWords};
use crate::backend::{Backend, Context, Options};
use crate::output::OutputFile;

pub(in crate::backend) const BACKEND: Backend = Backend {
    source_extensions: &["lua"],
    spell_symbol: |symbol, options| EnumStyle::SCOPED.spell_symbol(symbol, &[format_table_name(options)], "."),
    build_files,
    ..Backend::UPSTREAM
};

const KEYWORDS: &str = "and break do else elseif end false for function global goto if in local nil not or repeat return then true until while";
static RESERVED_WORDS: ReservedWords = ReservedWords::new(&[KEYWORDS]);

#[derive(Template)]
#[template(path = "khronos/spirv.lua.txt")]
struct LuaModule<'m> {
    banner: Comment<'m>,
    table: String,
    header: Header<'m>,
}

pub(super) fn format_table_name(options: &Options) -> String {
    options.list_namespace_parts("spv").join("_")
}

fn build_files<'c>(context: &'c Context<'_>, validator: &mut IdentifierValidator) -> Vec<OutputFile<'c>> {
    let header =
        Header::new(context, EnumStyle { has_max: context.options.as_of.has_max_beyond_c(), ..EnumStyle::SCOPED });
    validator.validate_namespace(context.options, &RESERVED_WORDS, "");
    header.validate_identifiers(validator, &RESERVED_WORDS, "", |_| {});
    let banner = header.build_banner(&CommentSyntax::DASHES, validator);
    vec![OutputFile::from_template(
        "spirv.lua",
        LuaModule { banner, table: format_table_name(context.options), header },
    )]
}

//! `org/khronos/spv/Spv.java`.

use askama::Template;

use super::AsOf;
use super::header::Header;
use crate::backend::common::{
    Comment, CommentSyntax, EnumMember, EnumStyle, EnumView, IdentifierValidator, Origin, ReservedWords,
};
use crate::backend::{Backend, Context};
use crate::diagnostic::{Rule, SpanDiagnostic};
use crate::output::OutputFile;

pub(in crate::backend) const BACKEND: Backend = Backend {
    is_in_upstream: Some(AsOf::has_java),
    source_extensions: &["java", "kt"],
    spell_symbol: |symbol, options| {
        let namespace = [options.list_namespace_parts(DEFAULT_PACKAGE), vec!["Spv".to_owned()]].concat();
        EnumStyle::SCOPED.spell_symbol(symbol, &namespace, ".")
    },
    build_files,
    ..Backend::UPSTREAM
};

const DEFAULT_PACKAGE: &str = "org.khronos.spv";
const KEYWORDS: &str = "_ abstract assert boolean break byte case catch char class const continue default do double \
    else enum extends false final finally float for goto if implements import instanceof int interface long native \
    new null package private protected public return short static strictfp super switch synchronized this throw \
    throws transient true try void volatile while";
static RESERVED_WORDS: ReservedWords = ReservedWords::new(&[KEYWORDS]);
/// The enclosing class, and the contextual keywords that may name anything but a type.
const RESERVED_TYPE_NAMES: &str = "Spv permits record sealed var yield";
/// Each constant takes 19 of the 65,535 bytes of code that a static initialiser may have.
const MAX_CONSTANTS: usize = 3400;

/// Java decodes `\u` even in a comment, unless the backslash is itself escaped.
const COMMENT_SYNTAX: CommentSyntax = CommentSyntax {
    find_forbidden_text: |text| text.split("\\\\").find_map(|part| part.matches("\\u").next()),
    ..CommentSyntax::SLASHES
};

#[derive(Template)]
#[template(path = "khronos/Spv.java.txt")]
struct JavaSource<'m> {
    banner: Comment<'m>,
    package: String,
    header: Header<'m>,
}

fn is_too_large(view: &EnumView<'_>) -> bool {
    view.count_names() > MAX_CONSTANTS
}

/// Splits the members of an enum that is too large into groups that each fit the initialiser of an interface.
fn split_members<'v, 'm>(view: &'v EnumView<'m>) -> Vec<Vec<EnumMember<'v, 'm>>> {
    view.iter_members().collect::<Vec<_>>().chunks(MAX_CONSTANTS).map(<[_]>::to_vec).collect()
}

fn build_files<'c>(context: &'c Context<'_>, validator: &mut IdentifierValidator) -> Vec<OutputFile<'c>> {
    let header = Header::new(context, EnumStyle::SCOPED);
    // The JVM reserves the `java` packages.
    validator.validate_namespace(context.options, &RESERVED_WORDS, "java");
    // Types and fields have separate namespaces, so the constants are omitted.
    validator.validate_scope(&RESERVED_WORDS, |scope| {
        scope.declare_builtins(RESERVED_TYPE_NAMES);
        header.enums.iter().for_each(|view| scope.declare_identifier(view.name, Origin::from_type(view.enumeration)));
    });
    header.validate_members(validator, &RESERVED_WORDS, "value");
    header.validate_signed_values(validator);
    for view in header.enums.iter().filter(|view| is_too_large(view)) {
        let span = view.enumeration.iter_members().next().map_or_default(|member| member.name.span);
        let message = format!(
            "`{}` has {} names, too many for an enum, and is a class of constants",
            view.name,
            view.count_names()
        );
        validator.report_violation(
            SpanDiagnostic::new(Rule::JavaEnumSize, span, message).with_hint("for a true enum, make a subset"),
        );
    }

    let parts = context.options.list_namespace_parts(DEFAULT_PACKAGE);
    let view = JavaSource { banner: header.build_banner(&COMMENT_SYNTAX, validator), package: parts.join("."), header };
    vec![OutputFile::from_template(format!("{}/Spv.java", parts.join("/")), view)]
}

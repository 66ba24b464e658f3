//! `spv.d`.

use askama::Template;

use super::header::Header;
use crate::backend::common::{
    Comment, CommentSyntax, EnumStyle, IdentifierValidator, ReservedWords, find_first_delimiter,
};
use crate::backend::{Backend, Context};
use crate::output::OutputFile;

pub(in crate::backend) const BACKEND: Backend = Backend {
    source_extensions: &["d", "di"],
    spell_symbol: |symbol, options| STYLE.spell_symbol(symbol, &options.list_namespace_parts(DEFAULT_MODULE), "."),
    build_files,
    ..Backend::UPSTREAM
};

const DEFAULT_MODULE: &str = "spv";
const STYLE: EnumStyle = EnumStyle { needs_member: true, digit_prefix: Some("_"), ..EnumStyle::SCOPED };
const KEYWORDS: &str = "abstract alias align alignof asm assert auto bool break byte case cast catch cdouble cent \
    cfloat char class const continue creal dchar debug default delegate delete deprecated do double else enum export \
    extern false final finally float for foreach foreach_reverse function goto idouble if ifloat immutable import in \
    inout int interface invariant ireal is lazy long macro mangleof mixin module new nothrow null out override \
    package pragma private protected public pure real ref return scope shared short sizeof static struct super switch \
    synchronized template this throw true try typeid typeof ubyte ucent uint ulong union unittest ushort version void \
    wchar while with";
static RESERVED_WORDS: ReservedWords = ReservedWords::new(&[KEYWORDS]).with_prefix("__");

/// These comments nest, so an opening delimiter is as harmful as a closing one.
const COMMENT_SYNTAX: CommentSyntax = CommentSyntax {
    open: "/+\n",
    line_prefix: " + ",
    close: " +/\n",
    find_forbidden_text: |text| find_first_delimiter(text, &["+/", "/+"]),
};

#[derive(Template)]
#[template(path = "khronos/spv.d.txt")]
struct DModule<'m> {
    banner: Comment<'m>,
    module: String,
    header: Header<'m>,
}

fn build_files<'c>(context: &'c Context<'_>, validator: &mut IdentifierValidator) -> Vec<OutputFile<'c>> {
    let header = Header::new(context, EnumStyle { has_max: context.options.as_of.has_max_beyond_c(), ..STYLE });
    // These are the packages and modules of the runtime and the standard library.
    validator.validate_namespace(context.options, &RESERVED_WORDS, "core etc gcc ldc object std");
    // Every module imports `object`.
    header.validate_identifiers(validator, &RESERVED_WORDS, "", |scope| scope.declare_builtins("object"));
    let module = context.options.list_namespace_parts(DEFAULT_MODULE).join(".");
    vec![OutputFile::from_template(
        "spv.d",
        DModule { banner: header.build_banner(&COMMENT_SYNTAX, validator), module, header },
    )]
}

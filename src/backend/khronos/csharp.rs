//! `spirv.cs`.

use askama::Template;

use super::header::Header;
use crate::backend::common::{Comment, CommentSyntax, EnumStyle, IdentifierValidator, ReservedWords};
use crate::backend::{Backend, Context};
use crate::output::OutputFile;

pub(in crate::backend) const BACKEND: Backend = Backend {
    source_extensions: &["cs"],
    spell_symbol: |symbol, options| {
        let namespace = [options.list_namespace_parts(DEFAULT_NAMESPACE), vec![CLASS_NAME.to_owned()]].concat();
        EnumStyle::SCOPED.spell_symbol(symbol, &namespace, ".")
    },
    build_files,
    ..Backend::UPSTREAM
};

const DEFAULT_NAMESPACE: &str = "Spv";
const CLASS_NAME: &str = "Specification";
const KEYWORDS: &str = "abstract as base bool break byte case catch char checked class const continue decimal default \
    delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in int \
    interface internal is lock long namespace new null object operator out override params private protected public \
    readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof \
    uint ulong unchecked unsafe ushort using virtual void volatile while __arglist __makeref __reftype __refvalue";
/// The contextual keywords that may name anything but a type.
const RESERVED_TYPE_NAMES: &str = "extension file record required scoped";
static RESERVED_WORDS: ReservedWords = ReservedWords::new(&[KEYWORDS]);

#[derive(Template)]
#[template(path = "khronos/spirv.cs.txt")]
struct CSharpSource<'m> {
    banner: Comment<'m>,
    namespace: String,
    header: Header<'m>,
}

fn build_files<'c>(context: &'c Context<'_>, validator: &mut IdentifierValidator) -> Vec<OutputFile<'c>> {
    // `value__` is the field in which an enum stores its number.
    let (banner, namespace, header) = build_class(context, validator, &RESERVED_WORDS, RESERVED_TYPE_NAMES, "value__");
    vec![OutputFile::from_template("spirv.cs", CSharpSource { banner, namespace, header })]
}

/// Returns the validated banner, namespace and contents of the class, which Beef has too.
///
/// No enum may have one of `type_builtins` as its name, and no member one of `member_builtins`.
pub(super) fn build_class<'c>(
    context: &'c Context<'_>,
    validator: &mut IdentifierValidator,
    reserved_words: &ReservedWords,
    type_builtins: &str,
    member_builtins: &str,
) -> (Comment<'c>, String, Header<'c>) {
    let header =
        Header::new(context, EnumStyle { has_max: context.options.as_of.has_max_beyond_c(), ..EnumStyle::SCOPED });
    validator.validate_namespace(context.options, reserved_words, "");
    header.validate_identifiers(validator, reserved_words, member_builtins, |scope| {
        [CLASS_NAME, type_builtins].into_iter().for_each(|names| scope.declare_builtins(names))
    });
    header.validate_signed_values(validator);
    let banner = header.build_banner(&CommentSyntax::SLASHES, validator);
    (banner, context.options.list_namespace_parts(DEFAULT_NAMESPACE).join("."), header)
}

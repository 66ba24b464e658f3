//! `spirv.h`.

use askama::Template;

use super::header::Header;
use super::utility::{self, Utility};
use crate::backend::common::{Comment, CommentSyntax, EnumStyle, IdentifierValidator, Origin, ReservedWords};
use crate::backend::{Backend, Context};
use crate::output::OutputFile;

pub(in crate::backend) const BACKEND: Backend = Backend {
    source_extensions: C_FAMILY_EXTENSIONS,
    spell_symbol: |symbol, options| utility::spell_symbol(symbol, STYLE, &[], options),
    build_files,
    ..Backend::UPSTREAM
};

/// The source files that can include a C or C++ header.
pub(in crate::backend) const C_FAMILY_EXTENSIONS: &[&str] = &[
    "c", "c++", "cc", "cpp", "cppm", "cu", "cuh", "cxx", "def", "h", "h++", "hh", "hip", "hlsl", "hlsli", "hpp",
    "hpp11", "hxx", "inc", "inl", "ipp", "ixx", "m", "mm", "tcc", "tpp",
];

const STYLE: EnumStyle = EnumStyle { flat_prefix: Some("Spv"), ..EnumStyle::SCOPED };
/// No keyword or predefined macro starts with `Spv`.
static RESERVED_WORDS: ReservedWords = ReservedWords::new(&[]);

#[derive(Template)]
#[template(path = "khronos/spirv.h.txt")]
struct CHeader<'m> {
    banner: Comment<'m>,
    header: Header<'m>,
    utility: Utility<'m>,
}

fn build_files<'c>(context: &'c Context<'_>, validator: &mut IdentifierValidator) -> Vec<OutputFile<'c>> {
    let header = Header::new(context, STYLE);
    let utility = Utility::new(context, STYLE, if context.options.corrected { "static inline" } else { "inline" });
    header.validate_identifiers(validator, &RESERVED_WORDS, "", |scope| {
        utility.declare_identifiers(scope);
        // C has a separate namespace for tags, but C++ includes this header too.
        for view in &header.enums {
            scope.declare_identifier(&format!("{}_", view.name), Origin::from_addition(view.enumeration));
        }
    });
    let banner = header.build_banner(&CommentSyntax::C_BLOCK, validator);
    vec![OutputFile::from_template("spirv.h", CHeader { banner, header, utility })]
}

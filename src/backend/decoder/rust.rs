//! `spirv_decoder.rs`.

use askama::Template;

use super::{DECODER_BACKEND, DecoderView, find_variant};
use crate::backend::common::{Comment, CommentSyntax, IdentifierValidator, Literal};
use crate::backend::rust::RESERVED_WORDS;
use crate::backend::{Backend, Context, Options, Spelling, Symbol};
use crate::output::OutputFile;

pub(in crate::backend) const BACKEND: Backend =
    Backend { source_extensions: &["rs"], spell_symbol, build_files, ..DECODER_BACKEND };

#[derive(Template)]
#[template(path = "decoder/spirv_decoder.rs.txt")]
struct DecoderModule<'c> {
    banner: Comment<'c>,
    decoder: DecoderView<'c>,
    magic_number: Literal,
}

fn spell_symbol(symbol: Symbol<'_>, _: &Options) -> Vec<Spelling> {
    let Some((identifier, is_set)) = find_variant(symbol) else { return Vec::new() };
    let scope = Some(if is_set { "ExtInstSet" } else { "OperandKind" }.to_owned());
    vec![Spelling { scope, identifier, separator: "::", ..Spelling::default() }]
}

fn build_files<'c>(context: &'c Context<'_>, validator: &mut IdentifierValidator) -> Vec<OutputFile<'c>> {
    let Some(decoder) = DecoderView::new(context, validator, &RESERVED_WORDS, "ALL") else { return Vec::new() };
    let view = DecoderModule {
        banner: Comment::from_copyright(&context.model.copyright, &CommentSyntax::SLASHES, validator),
        decoder,
        magic_number: Literal::from_hex(context.model.magic_number, 8),
    };
    vec![OutputFile::from_template("spirv_decoder.rs", view)]
}

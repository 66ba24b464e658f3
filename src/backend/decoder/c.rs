//! `spirv_decoder.h`, for C99 and C++.

use askama::Template;

use super::{DECODER_BACKEND, DecoderView, find_variant};
use crate::backend::common::{Comment, CommentSyntax, IdentifierValidator, Literal, ReservedWords};
use crate::backend::khronos::c::C_FAMILY_EXTENSIONS;
use crate::backend::{Backend, Context, Options, Spelling, Symbol};
use crate::output::OutputFile;
use crate::text::escape_c_string;

pub(in crate::backend) const BACKEND: Backend =
    Backend { source_extensions: C_FAMILY_EXTENSIONS, spell_symbol, build_files, ..DECODER_BACKEND };

/// The files of the runtime are plain C with these prefixes, so that C's tools can format them.
const RUNTIME_PREFIX: &str = "spv_decoder";
const RUNTIME_MACRO_PREFIX: &str = "SPV_DECODER";

mod runtime {
    pub(super) const DECODE: &str = include_str!("../../../templates/decoder/c/decode.h");
    pub(super) const INLINE: &str = include_str!("../../../templates/decoder/c/inline.h");
    pub(super) const INTERFACE: &str = include_str!("../../../templates/decoder/c/interface.h");
    pub(super) const MODULE: &str = include_str!("../../../templates/decoder/c/module.h");
    pub(super) const PORTABILITY: &str = include_str!("../../../templates/decoder/c/portability.h");
    pub(super) const RANGES: &str = include_str!("../../../templates/decoder/c/ranges.h");
    pub(super) const SYMBOLS: &str = include_str!("../../../templates/decoder/c/symbols.h");
    pub(super) const TABLE_TYPES: &str = include_str!("../../../templates/decoder/c/table_types.h");
}

/// Every identifier from the grammar has a prefix, so none is reserved.
static RESERVED_WORDS: ReservedWords = ReservedWords::for_quoted_names();

#[derive(Template)]
#[template(path = "decoder/spirv_decoder.h.txt")]
struct DecoderHeader<'c> {
    banner: Comment<'c>,
    decoder: DecoderView<'c>,
    magic_number: Literal,
    prefix: String,
    macro_prefix: String,
}

impl DecoderHeader<'_> {
    /// Returns a file of the runtime with this header's prefixes.
    fn replace_prefixes(&self, runtime: &str) -> String {
        if self.prefix == RUNTIME_PREFIX {
            return runtime.to_owned();
        }
        let parts = runtime.split(RUNTIME_PREFIX).map(|part| part.replace(RUNTIME_MACRO_PREFIX, &self.macro_prefix));
        parts.collect::<Vec<String>>().join(&self.prefix)
    }

    /// `?` is escaped because it could start a trigraph.
    fn escape_string(text: &str) -> String {
        escape_c_string(text, |byte| (byte == b'?').then_some('?'))
    }
}

fn format_prefix(options: &Options) -> String {
    options.list_namespace_parts("spv").join("_") + "_decoder"
}

fn spell_symbol(symbol: Symbol<'_>, options: &Options) -> Vec<Spelling> {
    let Some((variant, is_set)) = find_variant(symbol) else { return Vec::new() };
    let identifier = format_prefix(options).to_ascii_uppercase() + if is_set { "_SET_" } else { "_KIND_" } + &variant;
    vec![Spelling { identifier, separator: "::", ..Spelling::default() }]
}

fn build_files<'c>(context: &'c Context<'_>, validator: &mut IdentifierValidator) -> Vec<OutputFile<'c>> {
    let Some(decoder) = DecoderView::new(context, validator, &RESERVED_WORDS, "COUNT") else { return Vec::new() };
    let prefix = format_prefix(context.options);
    let view = DecoderHeader {
        banner: Comment::from_copyright(&context.model.copyright, &CommentSyntax::C_BLOCK, validator),
        decoder,
        magic_number: Literal::from_hex(context.model.magic_number, 8),
        macro_prefix: prefix.to_ascii_uppercase(),
        prefix,
    };
    vec![OutputFile::from_template("spirv_decoder.h", view)]
}

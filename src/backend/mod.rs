//! Turns a model into files. Each target has a descriptor, a view and a template.

mod common;
mod decoder;
mod descriptor;
mod export;
mod haskell;
mod khronos;
mod options;
mod rust;
mod selection;
mod table;
mod xmacro;

use std::sync::OnceLock;

use common::Listing;
use decoder::DecoderTables;
pub(crate) use descriptor::{Backend, Feature, Spelling, Symbol};
#[cfg(feature = "render")]
pub(crate) use export::model::ModelExport;
pub use khronos::AsOf;
pub(crate) use khronos::extinst::{build_set_header, is_generated_set_header, validate_unnamed_sets};
pub use options::{Namespace, Options};
pub use selection::Targets;
pub(crate) use selection::{PendingFiles, Selection};
pub use table::Target;

use crate::analysis::OperandSizes;
use crate::diagnostic::SpanDiagnostic;
use crate::model::Model;

/// The input of every view, and the derived data that views share.
pub(crate) struct Context<'m> {
    pub(crate) model: &'m Model,
    pub(crate) options: &'m Options,
    listings: OnceLock<Vec<Listing<'m>>>,
    /// The text that follows `copyright` in the banner of each core header.
    notice: OnceLock<String>,
    sizes: OnceLock<OperandSizes>,
    decoder_tables: OnceLock<Result<DecoderTables<'m>, Vec<SpanDiagnostic>>>,
}

impl<'m> Context<'m> {
    pub(crate) fn new(model: &'m Model, options: &'m Options) -> Self {
        Self {
            model,
            options,
            listings: OnceLock::new(),
            notice: OnceLock::new(),
            sizes: OnceLock::new(),
            decoder_tables: OnceLock::new(),
        }
    }

    fn get_listings(&self) -> &[Listing<'m>] {
        self.listings.get_or_init(|| Listing::list_all(self.model, self.options))
    }

    fn get_decoder_tables(&self) -> &Result<DecoderTables<'m>, Vec<SpanDiagnostic>> {
        self.decoder_tables.get_or_init(|| DecoderTables::from_model(self.model))
    }

    fn get_sizes(&self) -> &OperandSizes {
        self.sizes.get_or_init(|| OperandSizes::from_model(self.model))
    }
}

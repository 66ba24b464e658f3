//! What a side of a comparison may be besides a grammar: a generated core header.

use super::{Grammar, Loader};
use crate::diagnostic::Rule;
use crate::error::Result;
use crate::model::Model;
use crate::model::build::ModelBuilder;
use crate::parser::{FileClass, parse_core_header};
use crate::text::starts_with_digit;

impl Grammar {
    /// Returns the class of the main file. Loading it later reports its errors, so they are discarded here.
    pub(crate) fn classify_side(&self) -> Result<FileClass> {
        let file = &self.files.main;
        if self.files.sets.is_some() {
            return Ok(FileClass::CoreGrammar);
        }
        let (text, _) = file.read_text()?;
        // A header that was edited by hand may have lost the comment that marks it as generated.
        if !file.file_name.ends_with(".json") && !text.trim_start().starts_with('{') && text.contains("enum ") {
            return Ok(FileClass::GeneratedOutput);
        }
        Ok(Loader::for_generation().classify_file(self, file)?.unwrap_or(FileClass::Other))
    }
}

impl Loader {
    /// Loads the names and values of the header that is the main file of `grammar`.
    ///
    /// A header spells both `1D` and `Dim1D` as `Dim1D`, so the form that `reference` uses is assumed.
    pub(crate) fn load_core_header(&mut self, grammar: &Grammar, reference: &Model) -> Result<Option<Model>> {
        let has_prefixed_names = |kind_name: &str| {
            let enumerants = reference.find_kind(kind_name).map_or_default(|kind| kind.get_enumerants());
            enumerants.iter().any(|enumerant| enumerant.name.strip_prefix(kind_name).is_some_and(starts_with_digit))
        };
        let source = self.read_text(&grammar.files.main, Rule::NotAGrammar)?;
        let document = source.and_then(|source| parse_core_header(&source, &has_prefixed_names, &mut self.diagnostics));
        Ok(document.map(|document| ModelBuilder::from_core(document, &mut self.diagnostics).into_model()))
    }
}

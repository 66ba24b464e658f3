//! The public, read-only access to a validated model.

use std::ops::Deref;
use std::path::PathBuf;

use super::{Grammar, Loader, ModelScope};
use crate::analysis::{InstructionSize, OperandSizes, list_enabling_extensions};
use crate::diagnostic::Diagnostics;
use crate::error::Result;
use crate::model::{Availability, Instruction, Model, Name};

/// A [`Model`] that passed validation. It dereferences to the model, which cannot be changed.
#[derive(Debug)]
pub struct LoadedModel {
    model: Model,
    sizes: OperandSizes,
    /// The files and directories on disk that were read.
    pub inputs: Vec<PathBuf>,
    /// The warnings about them.
    pub warnings: Diagnostics,
}

impl Grammar {
    /// Reads and validates the grammar, and returns its model.
    ///
    /// ```
    /// let model = spirv_bindgen::Grammar::bundled().load_model()?;
    /// let mut table = String::new();
    /// for instruction in model.instructions.iter().filter(|instruction| instruction.is_type()) {
    ///     table += &format!("({}, {:?}),\n", instruction.opcode, instruction.name);
    /// }
    /// assert!(table.starts_with("(19, \"OpTypeVoid\"),"));
    /// # Ok::<(), spirv_bindgen::Error>(())
    /// ```
    pub fn load_model(&self) -> Result<LoadedModel> {
        let mut loader = Loader::for_generation();
        let model = loader.load_subset(self, ModelScope::Everything)?;
        let warnings = loader.finish_validation()?.warnings;
        Ok(LoadedModel { sizes: OperandSizes::from_model(&model), model, inputs: loader.inputs, warnings })
    }
}

impl Deref for LoadedModel {
    type Target = Model;

    fn deref(&self) -> &Model {
        &self.model
    }
}

impl LoadedModel {
    /// Returns the number of words that `instruction`, which must be part of this model, takes.
    pub fn compute_size(&self, instruction: &Instruction) -> InstructionSize {
        self.sizes.compute_size(instruction)
    }

    /// Returns the extensions that provide an instruction or enumerant, directly or through its capabilities.
    ///
    /// This is `enabled_by` of the model's JSON. A capability has only its own extensions.
    pub fn list_enabling_extensions<'m>(&'m self, availability: &'m Availability) -> Vec<&'m Name> {
        list_enabling_extensions(&self.model, availability)
    }

    /// Prints the directives that make Cargo show the warnings, and rerun a build script when an input changes.
    pub fn print_cargo_directives(&self) {
        print_cargo_directives(&self.inputs, &self.warnings);
    }
}

pub(crate) fn print_cargo_directives(inputs: &[PathBuf], warnings: &Diagnostics) {
    for input in inputs {
        // A line break in a path would start another directive, so it is escaped; Cargo then always reruns.
        println!("cargo::rerun-if-changed={}", crate::text::format_path(input));
    }
    for warning in warnings.iter() {
        let text = format!("{}:{}: {}", warning.location.file, warning.location.line, warning.message);
        println!("cargo::warning={}", crate::text::escape_control_chars(&text));
    }
}

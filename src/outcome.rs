//! The result of a command that produces files.

use std::path::{Path, PathBuf};

use crate::backend::AsOf;
use crate::diagnostic::Diagnostics;
use crate::error::Result;
use crate::loader::print_cargo_directives;
use crate::output::{Output, OutputFile, Status};
use crate::text::escape_control_chars;

/// What a command did.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Each output file and its status.
    pub files: Vec<(PathBuf, Status)>,
    /// The files and directories on disk that were read.
    pub inputs: Vec<PathBuf>,
    /// The warnings about them.
    pub warnings: Diagnostics,
    /// The files of the extended sets that got no header, because nothing states whether they have one.
    pub skipped_sets: Vec<String>,
    /// The files that an earlier run of a selected target wrote, and that the grammar no longer yields. They are
    /// never deleted.
    pub obsolete_files: Vec<PathBuf>,
    /// After a failed check, another format in which every file is up to date.
    pub matching_format: Option<AsOf>,
    is_check: bool,
}

impl Outcome {
    /// Writes, checks or renders `files` as `output` specifies.
    pub(crate) fn emit_files(
        output: &Output,
        files: &[OutputFile<'_>],
        inputs: Vec<PathBuf>,
        warnings: Diagnostics,
    ) -> Result<Self> {
        let files = output.emit_files(files, &inputs)?;
        Ok(Self {
            files,
            inputs,
            warnings,
            skipped_sets: Vec::new(),
            obsolete_files: Vec::new(),
            matching_format: None,
            is_check: output.is_check(),
        })
    }

    /// Returns true if a check found a missing, stale or obsolete file, or a set whose header it could not check.
    pub fn is_stale(&self) -> bool {
        self.is_check && !(self.skipped_sets.is_empty() && self.obsolete_files.is_empty())
            || self.files.iter().any(|(_, status)| matches!(status, Status::Missing | Status::Stale(_)))
    }

    /// Returns the text of the file at `path`, such as `spirv.rs`, after a command with [`Output::memory`].
    pub fn get_text(&self, path: impl AsRef<Path>) -> Option<&str> {
        self.files.iter().find_map(|(file_path, status)| match status {
            Status::Rendered(text) if file_path == path.as_ref() => Some(text.as_str()),
            _ => None,
        })
    }

    /// Prints the directives that make Cargo show the warnings and the skipped sets, and rerun a build script when an
    /// input changes.
    pub fn print_cargo_directives(&self) {
        print_cargo_directives(&self.inputs, &self.warnings);
        for file in self.skipped_sets.iter().map(|file| escape_control_chars(file)) {
            println!("cargo::warning={file}: no header was generated, because the set has no `header_prefix`");
        }
    }
}

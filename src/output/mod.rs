//! Writes, checks or returns files. No other module writes a file, and this one knows only paths and contents.

mod compare;
mod depfile;
mod destination;
mod file;
mod write;

use std::path::{Path, PathBuf};

pub use compare::Difference;
use compare::LineEndings;
pub(crate) use file::OutputFile;

use crate::error::{Error, Result};
use crate::text::format_path;

/// What to do with the files of a command.
#[derive(Clone, Debug)]
pub struct Output {
    mode: Mode,
    directory: PathBuf,
    depfile: Option<PathBuf>,
    write_hook: Option<fn()>,
    line_endings: LineEndings,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Write,
    Check,
    Memory,
}

/// The status of one output file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It was created or replaced.
    Written,
    /// It already had the expected contents.
    UpToDate,
    /// A check found no such file.
    Missing,
    /// A check found other contents.
    Stale(Difference),
    /// Its text, for [`Output::memory`].
    Rendered(String),
}

impl Output {
    /// Writes the files under `directory`: all or none, leaving unchanged files untouched, and never over an input.
    pub fn write(directory: impl Into<PathBuf>) -> Self {
        Self {
            mode: Mode::Write,
            directory: directory.into(),
            depfile: None,
            write_hook: None,
            line_endings: LineEndings::Lf,
        }
    }

    /// Writes nothing, and compares the files with those under `directory`.
    pub fn check(directory: impl Into<PathBuf>) -> Self {
        Self { mode: Mode::Check, ..Self::write(directory) }
    }

    /// Writes nothing, and returns the text of the files.
    pub fn memory() -> Self {
        Self { mode: Mode::Memory, ..Self::write("") }
    }

    /// When writing, also writes a Make-style list of the inputs to `path`.
    #[must_use]
    pub fn depfile(self, path: impl Into<PathBuf>) -> Self {
        Self { depfile: Some(path.into()), ..self }
    }

    /// Calls `hook` after all input is read and before the first file is touched.
    ///
    /// A program can defer termination signals there, so that an interrupted run leaves no partial result.
    #[must_use]
    pub fn set_write_hook(self, hook: fn()) -> Self {
        Self { write_hook: Some(hook), ..self }
    }

    pub(crate) fn is_check(&self) -> bool {
        self.mode == Mode::Check
    }

    /// If `accepts_crlf` is true, a file on disk that differs only by CRLF line endings is up to date.
    pub(crate) fn accept_crlf(&self, accepts_crlf: bool) -> Self {
        Self { line_endings: if accepts_crlf { LineEndings::LfOrCrlf } else { LineEndings::Lf }, ..self.clone() }
    }

    /// Returns the same output for a subdirectory, or for `directory` itself if that is absolute.
    pub(crate) fn join_directory(&self, directory: &Path) -> Self {
        Self { directory: self.directory.join(directory), ..self.clone() }
    }

    /// Splits a path that the caller chose into its directory and its file name.
    pub(crate) fn split_file_path(path: &Path) -> Result<(&Path, &str)> {
        let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
        let file_name = path.file_name().and_then(|name| name.to_str()).filter(|_| !ends_in_separator);
        path.parent()
            .zip(file_name)
            .ok_or_else(|| Error::Usage(format!("{} does not end in a file name", format_path(path))))
    }

    /// Returns the path of `relative_path`, whose components are separated by `/`, under the output directory.
    pub(crate) fn resolve_path(&self, relative_path: &str) -> PathBuf {
        relative_path.split_terminator('/').fold(self.directory.clone(), |path, component| path.join(component))
    }

    /// Writes, checks or renders `files`, and returns the path and status of each. `inputs` are never overwritten.
    pub(crate) fn emit_files(&self, files: &[OutputFile<'_>], inputs: &[PathBuf]) -> Result<Vec<(PathBuf, Status)>> {
        let paths: Vec<PathBuf> = files.iter().map(|file| self.resolve_path(&file.path)).collect();
        let outputs = paths.iter().map(PathBuf::as_path).zip(files);
        let statuses = match self.mode {
            Mode::Memory => files.iter().map(|file| Status::Rendered(file.render_text())).collect(),
            Mode::Check => {
                outputs.map(|(path, file)| compare::check_file(path, file, self.line_endings)).collect::<Result<_>>()?
            }
            Mode::Write => {
                let depfile =
                    self.depfile.as_deref().map(|path| depfile::Depfile::new(path, &paths, inputs)).transpose()?;
                let outputs: Vec<_> =
                    outputs.chain(depfile.iter().map(|depfile| (depfile.path, &depfile.file))).collect();
                self.write_hook.inspect(|hook| hook());
                write::write_all(
                    &outputs,
                    depfile.as_ref().map_or(&[], |depfile| &depfile.links),
                    inputs,
                    self.line_endings,
                )?
            }
        };
        Ok(paths.into_iter().zip(statuses).collect())
    }

    /// Returns true if every one of `files` already exists with the expected contents.
    pub(crate) fn is_up_to_date(&self, files: &[OutputFile<'_>]) -> bool {
        files.iter().all(|file| compare::is_up_to_date(&self.resolve_path(&file.path), file, self.line_endings))
    }

    /// Returns the existing files that match `pattern` and are not among `files`.
    pub(crate) fn find_obsolete_files(
        &self,
        pattern: &GeneratedFilePattern<'_>,
        files: &[OutputFile<'_>],
    ) -> Vec<PathBuf> {
        if self.mode == Mode::Memory {
            return Vec::new();
        }
        let expected_paths = files.iter().map(|file| self.resolve_path(&file.path)).collect();
        compare::find_obsolete_files(&self.resolve_path(&pattern.directory), pattern, &expected_paths)
    }
}

/// Recognises the files that an earlier run may have written, when their names depend on the grammar.
pub(crate) struct GeneratedFilePattern<'a> {
    /// Relative to the output directory, with `/` between its components.
    pub(crate) directory: String,
    pub(crate) matches_name: fn(&str) -> bool,
    /// Receives the file name and the text.
    pub(crate) matches_contents: Box<ContentsPredicate<'a>>,
}

type ContentsPredicate<'a> = dyn Fn(&str, &str) -> bool + 'a;

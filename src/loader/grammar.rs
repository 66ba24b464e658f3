//! A grammar as the caller specifies it.

use std::path::Path;
use std::sync::Arc;

use crate::analysis::Subset;
use crate::error::Result;
use crate::source::{GrammarFiles, SourceFile};

/// The input of every command: grammar files, the overlays and sets to add, and the subset to keep.
///
/// Files are read when a command first needs them, and only once.
#[derive(Clone, Debug)]
pub struct Grammar {
    pub(crate) files: GrammarFiles,
    pub(crate) overlays: Vec<Arc<SourceFile>>,
    /// The sets that were added by name. Each replaces one of `files` with the same file name.
    pub(crate) added_sets: Vec<Arc<SourceFile>>,
    pub(crate) subset: Subset,
    pub(crate) allowed_keys: Vec<String>,
}

impl Grammar {
    pub(crate) fn from_files(files: GrammarFiles) -> Self {
        Self {
            files,
            overlays: Vec::new(),
            added_sets: Vec::new(),
            subset: Subset::default(),
            allowed_keys: Vec::new(),
        }
    }

    /// Returns the grammars built into this crate: those of [`BUNDLED_GRAMMAR`](crate::BUNDLED_GRAMMAR).
    pub fn bundled() -> Self {
        Self::from_files(GrammarFiles::from_bundle())
    }

    /// Opens a grammar file, a directory with `spirv.core.grammar.json` and any `extinst.*.grammar.json`, or a
    /// SPIRV-Headers checkout or install prefix.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        GrammarFiles::from_path(path.as_ref()).map(Self::from_files)
    }

    /// Uses one grammar file that is in memory. Messages refer to it as `name`.
    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self::from_files(GrammarFiles {
            main: SourceFile::from_bytes(name.into(), bytes.into()),
            sets: None,
            directory: None,
        })
    }

    /// Opens the grammar at `REV` or `REV:PATH` in the git repository of the current directory.
    #[cfg(feature = "diff")]
    pub fn at_revision(revision: &str) -> Result<Self> {
        crate::source::git::open_revision(revision).map(Self::from_files)
    }

    /// Merges the partial grammar at `path` over the core grammar and the earlier overlays.
    #[must_use]
    pub fn overlay(mut self, path: impl AsRef<Path>) -> Self {
        self.overlays.push(SourceFile::from_path(path.as_ref()));
        self
    }

    /// Adds the extended instruction set at `path`. It replaces a set of the grammar that has the same file name.
    #[must_use]
    pub fn add_set(mut self, path: impl AsRef<Path>) -> Self {
        self.added_sets.push(SourceFile::from_path(path.as_ref()));
        self
    }

    /// Keeps only what `subset` can use.
    #[must_use]
    pub fn subset(self, subset: Subset) -> Self {
        Self { subset, ..self }
    }

    /// Accepts the unknown key `name` in any object without a diagnostic, even if it resembles a known key.
    #[must_use]
    pub fn allow_key(mut self, name: impl Into<String>) -> Self {
        self.allowed_keys.push(name.into());
        self
    }

    pub(crate) fn is_subset(&self) -> bool {
        self.subset != Subset::default()
    }

    /// Returns how a message about a missing name refers to the grammar.
    pub(crate) fn describe_scope(&self) -> &'static str {
        if self.is_subset() { "this subset of the grammar" } else { "the grammar" }
    }
}

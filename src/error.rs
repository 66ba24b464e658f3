//! The error type of every command.

use std::io;
use std::path::PathBuf;

use crate::diagnostic::{Diagnostics, find_similar_names, format_suggestions};
use crate::text::{escape_control_chars, format_path, quote_text};

/// The size limit of one input file.
pub(crate) const MAX_INPUT_BYTES: u64 = 64 << 20;

/// The result of any command in this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The reason why a command failed. No file has changed when one is returned.
///
/// `Display` gives a complete message, including the text of the [`source`](std::error::Error::source).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A grammar, overlay, template or data file is invalid at the given locations.
    #[error("{0}")]
    Invalid(Diagnostics),

    /// An input could not be read.
    #[error("cannot read {}: {source}", format_path(path))]
    Read {
        /// The file or directory.
        path: PathBuf,
        /// The operating system's error.
        source: io::Error,
    },

    /// An output could not be written.
    #[error("cannot write {}: {source}; no file was changed", format_path(path))]
    Write {
        /// The file.
        path: PathBuf,
        /// The operating system's error.
        source: io::Error,
    },

    /// The named input is over 64 MiB.
    #[error("{} is over the limit of {} MiB", escape_control_chars(.0), MAX_INPUT_BYTES >> 20)]
    TooLarge(String),

    /// `git` could not supply a revision.
    #[error("{0}")]
    Git(String),

    /// The `git` program could not be started, or its output could not be read.
    #[error("cannot run git: {source}")]
    GitProcess {
        /// The operating system's error.
        source: io::Error,
    },

    /// A directory contains no core grammar.
    #[error(
        "{} has no spirv.core.grammar.json, nor one under include/spirv/unified1; \
         pass a grammar file, its directory, or a SPIRV-Headers checkout",
        escape_control_chars(directory)
    )]
    NoCoreGrammar {
        /// The path or revision that was searched.
        directory: String,
    },

    /// An argument names something that does not exist.
    #[error("there is no {category} {}{}", quote_text(name), format_suggestions(suggestions).map_or_default(|text| format!("; {text}")))]
    UnknownName {
        /// What the argument names, such as `target`, `rule` or `extension`.
        category: &'static str,
        /// The argument.
        name: String,
        /// The most similar existing names.
        suggestions: Vec<String>,
    },

    /// A part of the namespace is reserved in a selected target.
    #[error("the namespace {} is a keyword or a reserved name in {target}; choose another", quote_text(name))]
    ReservedNamespace {
        /// That part of the namespace.
        name: String,
        /// The name of the target.
        target: &'static str,
    },

    /// Only set headers were requested, but no extended instruction set has a header to generate.
    #[error("no extended instruction set has a header to generate; add a set that has `header_prefix`")]
    NoSetHeaders,

    /// The output would replace a header that upstream maintains by hand.
    #[error("{} is written by hand upstream; choose another output path", format_path(path))]
    HandWrittenHeader {
        /// The existing header.
        path: PathBuf,
    },

    /// An argument is malformed, or does not apply to the input. The text states what is expected.
    #[error("{0}")]
    Usage(String),
}

impl Error {
    /// Creates [`Error::UnknownName`], with suggestions from `candidates`.
    pub(crate) fn from_unknown_name<'n>(
        category: &'static str,
        name: &str,
        candidates: impl IntoIterator<Item = &'n str>,
    ) -> Self {
        Self::UnknownName { category, name: name.to_owned(), suggestions: find_similar_names(name, candidates) }
    }
}

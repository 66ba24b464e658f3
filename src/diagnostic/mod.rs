//! Located errors and warnings, for every command.

mod collector;
mod emit;
mod location;
mod rule;
mod similarity;
mod span;

pub(crate) use collector::{DiagnosticCollector, SpanDiagnostic};
#[cfg(feature = "diff")]
pub(crate) use emit::format_github_annotation;
pub(crate) use location::LineCursor;
pub use location::Location;
pub(crate) use rule::RuleSet;
pub use rule::{Enforcement, Level, Rule};
#[cfg(feature = "diff")]
pub(crate) use similarity::compute_similarity;
pub(crate) use similarity::{count_edits, find_similar_names, format_suggestions};
pub(crate) use span::Span;

/// One error or warning about an input file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The rule that the input violates.
    pub rule: Rule,
    /// Whether it is an error or a warning.
    pub level: Level,
    /// The description of the violation.
    pub message: String,
    /// The primary location.
    pub location: Location,
    /// The second location of a conflict, and its label.
    pub related: Option<(Location, String)>,
    /// How to correct the input.
    pub hint: Option<String>,
    /// A change to the call, instead of the input, that avoids this diagnostic.
    pub remedy: Option<Remedy>,
}

/// A change to a call that avoids a [`Diagnostic`]. A front end can present it in its own terms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Select only the targets with these names.
    SelectTargets(Vec<&'static str>),
    /// Accept this key with [`Grammar::allow_key`](crate::Grammar::allow_key).
    AllowKey(String),
    /// Pass the file as an overlay.
    LoadAsOverlay,
    /// Pass the file as an extended instruction set, or as an overlay.
    LoadAsSet,
    /// Pass the file as the core grammar.
    LoadAsCoreGrammar,
}

/// The diagnostics of one run: errors first, then in file order. `Display` formats them as rustc does.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    listed: Vec<Diagnostic>,
    error_count: usize,
    warning_count: usize,
}

impl Diagnostics {
    /// Iterates over the diagnostics, up to 5,000 of each rule.
    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.listed.iter()
    }

    /// Iterates mutably, so that a front end can extend the hints before it formats them.
    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, Diagnostic> {
        self.listed.iter_mut()
    }

    /// Returns the number of errors, listed or not.
    pub fn errors(&self) -> usize {
        self.error_count
    }

    /// Returns the number of warnings, listed or not.
    pub fn warnings(&self) -> usize {
        self.warning_count
    }

    /// Returns true if there is no error and no warning.
    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }
}

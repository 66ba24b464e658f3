//! The caller's choice of targets, and the files that it yields.

use std::str::FromStr;

use super::common::IdentifierValidator;
use super::{AsOf, Backend, Context, Target};
use crate::diagnostic::DiagnosticCollector;
use crate::error::{Error, Result};
use crate::loader::{ModelScope, Validation};
use crate::output::OutputFile;

/// A choice of targets. It converts from a [`Target`] or an iterator of them, and parses from a list such as
/// `c,rust`, which may also contain `upstream` and `all`.
///
/// The default is `upstream`: every target that upstream had at [`Options::as_of`](crate::Options::as_of).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Targets {
    named: Vec<Target>,
    includes_upstream: bool,
    includes_others: bool,
}

impl Targets {
    /// Iterates over every name that a list may contain.
    pub fn names() -> impl Iterator<Item = &'static str> {
        ["upstream", "all"].into_iter().chain(Target::ALL.iter().map(|target| target.get_name()))
    }

    pub(crate) fn select_targets(&self, as_of: AsOf) -> Selection {
        let is_selected = |target: &Target| match target.get_backend().is_in_upstream {
            _ if self.named.contains(target) => true,
            Some(is_in_upstream) => self.includes_upstream && is_in_upstream(as_of),
            None => self.includes_others,
        };
        Selection(Target::ALL.iter().copied().filter(is_selected).collect())
    }
}

impl Default for Targets {
    fn default() -> Self {
        Self { named: Vec::new(), includes_upstream: true, includes_others: false }
    }
}

impl From<Target> for Targets {
    fn from(target: Target) -> Self {
        Self::from_iter([target])
    }
}

impl FromIterator<Target> for Targets {
    fn from_iter<I: IntoIterator<Item = Target>>(targets: I) -> Self {
        Self { named: targets.into_iter().collect(), includes_upstream: false, includes_others: false }
    }
}

impl FromStr for Targets {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self> {
        let mut targets = Self::from_iter([]);
        for name in list.split(',').map(str::trim) {
            match name.to_ascii_lowercase().as_str() {
                "upstream" => targets.includes_upstream = true,
                "all" => (targets.includes_upstream, targets.includes_others) = (true, true),
                lowercase_name => {
                    let target = Target::ALL.iter().find(|target| target.get_name() == lowercase_name);
                    targets.named.push(*target.ok_or_else(|| Error::from_unknown_name("target", name, Self::names()))?);
                }
            }
        }
        Ok(targets)
    }
}

/// The targets of one run, in table order.
#[derive(Clone)]
pub(crate) struct Selection(pub(crate) Vec<Target>);

/// Files whose views were built from a model that may have errors.
pub(crate) struct PendingFiles<'c>(Vec<OutputFile<'c>>);

impl<'c> PendingFiles<'c> {
    /// Builds files with `build_files`, and reports what the validator finds under the name of `target`.
    pub(crate) fn from_builder(
        target: Target,
        diagnostics: &mut DiagnosticCollector,
        build_files: impl FnOnce(&mut IdentifierValidator) -> Vec<OutputFile<'c>>,
    ) -> Result<Self> {
        let mut validator = IdentifierValidator::default();
        validator.start_target(target.get_name());
        let files = build_files(&mut validator);
        validator.report_violations(diagnostics).map(|()| Self(files))
    }

    /// Returns the files for rendering, which is valid only if the run has no error.
    pub(crate) fn into_files(self, _: &Validation) -> Vec<OutputFile<'c>> {
        self.0
    }
}

impl Selection {
    pub(crate) fn iter_backends(&self) -> impl Iterator<Item = &'static Backend> {
        self.0.iter().map(|target| target.get_backend())
    }

    /// Returns the parts of the grammar that the selected targets depend on.
    pub(crate) fn get_scope(&self) -> ModelScope {
        self.iter_backends().map(|backend| backend.scope).max().unwrap_or(ModelScope::Core)
    }

    /// Returns true if any selected target has `feature`.
    #[cfg(feature = "diff")]
    pub(crate) fn has_feature(&self, feature: super::Feature) -> bool {
        self.iter_backends().any(|backend| backend.features.contains(feature))
    }

    /// Builds the views of the selected targets, and reports what their languages cannot express.
    pub(crate) fn build_files<'c>(
        &self,
        context: &'c Context<'_>,
        diagnostics: &mut DiagnosticCollector,
    ) -> Result<PendingFiles<'c>> {
        let mut validator = IdentifierValidator::default();
        let mut files = Vec::new();
        for target in &self.0 {
            validator.start_target(target.get_name());
            files.extend((target.get_backend().build_files)(context, &mut validator));
        }
        validator.report_violations(diagnostics).map(|()| PendingFiles(files))
    }
}

//! Finds what a target's language could not compile.
//!
//! A view declares the identifiers that it will write, scope by scope. Reserved words and collisions follow from
//! that, so no backend has its own checks for them.

use bumpalo::Bump;
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use indexmap::map::Entry;

use super::{Identifier, ReservedWords};
use crate::backend::Options;
use crate::diagnostic::{DiagnosticCollector, Level, Remedy, Rule, Span, SpanDiagnostic};
use crate::error::{Error, Result};
use crate::model::{Enumeration, Name};
use crate::text::{format_series, quote_text};

/// The reason that an identifier is in the output.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'m> {
    /// The grammar declares this name.
    Declared(&'m Name),
    /// The target generates it for the kind with this name.
    GeneratedFor(&'m Name),
    /// The target always has it.
    Builtin,
}

impl<'m> Origin<'m> {
    /// Returns the origin of the type that represents `enumeration`.
    pub(crate) fn from_type(enumeration: Enumeration<'m>) -> Self {
        enumeration.kind.map_or(Self::Builtin, |kind| Self::Declared(&kind.name))
    }

    /// Returns the origin of an identifier that the target adds to `enumeration`, such as `Max`.
    pub(crate) fn from_addition(enumeration: Enumeration<'m>) -> Self {
        enumeration.kind.map_or(Self::Builtin, |kind| Self::GeneratedFor(&kind.name))
    }

    fn get_name(self) -> Option<&'m Name> {
        match self {
            Self::Declared(name) | Self::GeneratedFor(name) => Some(name),
            Self::Builtin => None,
        }
    }
}

/// Collects the violations of all selected targets.
#[derive(Default)]
pub(crate) struct IdentifierValidator {
    /// Each target that has been started, and its violations.
    targets: Vec<(&'static str, Vec<SpanDiagnostic>)>,
    namespace_error: Option<Error>,
    /// The text of the identifiers of the current scope.
    arena: Bump,
}

impl IdentifierValidator {
    /// Attributes the following violations to the target called `name`.
    pub(in crate::backend) fn start_target(&mut self, name: &'static str) {
        self.targets.push((name, Vec::new()));
    }

    pub(in crate::backend) fn report_violation(&mut self, diagnostic: SpanDiagnostic) {
        self.targets.last_mut().expect("a target has been started").1.push(diagnostic);
    }

    /// Checks the identifiers that `declare` puts into one scope.
    pub(in crate::backend) fn validate_scope<'m>(
        &mut self,
        reserved_words: &ReservedWords,
        declare: impl FnOnce(&mut Scope<'_, 'm>),
    ) {
        self.arena.reset();
        let violations = &mut self.targets.last_mut().expect("a target has been started").1;
        declare(&mut Scope { violations, reserved_words, arena: &self.arena, origins: IndexMap::default() });
    }

    /// Rejects a namespace of which any component is one of `reserved_words`, or the first one is in `reserved_roots`.
    pub(in crate::backend) fn validate_namespace(
        &mut self,
        options: &Options,
        reserved_words: &ReservedWords,
        reserved_roots: &str,
    ) {
        let parts = options.namespace.as_ref().map_or(&[][..], |namespace| &namespace.0);
        let root =
            parts.first().filter(|root| reserved_roots.split_ascii_whitespace().any(|reserved| reserved == *root));
        if let Some(name) = root.or_else(|| parts.iter().find(|part| reserved_words.find_violation(part).is_some())) {
            let (target, _) = self.targets.last().expect("a target has been started");
            self.namespace_error.get_or_insert(Error::ReservedNamespace { name: name.clone(), target });
        }
    }

    /// Reports each violation once, with the names of the targets that share it.
    pub(in crate::backend) fn report_violations(self, diagnostics: &mut DiagnosticCollector) -> Result<()> {
        self.namespace_error.map_or(Ok(()), Err)?;
        let mut violations: IndexMap<(Rule, Span), (SpanDiagnostic, Vec<&str>), RandomState> = IndexMap::default();
        let mut valid_targets = Vec::new();
        for (target, target_violations) in self.targets {
            valid_targets
                .extend(target_violations.iter().all(|violation| violation.level == Level::Warning).then_some(target));
            for violation in target_violations {
                let (_, targets) =
                    violations.entry((violation.rule, violation.span)).or_insert((violation, Vec::new()));
                targets.extend((targets.last() != Some(&target)).then_some(target));
            }
        }

        for (mut violation, targets) in violations.into_values() {
            violation.message += &format!(" in {}", format_series(targets, "and"));
            let is_about_name = matches!(violation.rule, Rule::BadName | Rule::Keyword | Rule::NameClash);
            violation.hint.get_or_insert_with(|| if is_about_name { "rename it" } else { "change it" }.to_owned());
            if violation.level == Level::Error && !valid_targets.is_empty() {
                violation.remedy = Some(Remedy::SelectTargets(valid_targets.clone()));
            }
            diagnostics.report_unless_suppressed(violation);
        }
        Ok(())
    }
}

/// The identifiers of one scope.
pub(crate) struct Scope<'s, 'm> {
    violations: &'s mut Vec<SpanDiagnostic>,
    reserved_words: &'s ReservedWords,
    arena: &'s Bump,
    origins: IndexMap<&'s str, Origin<'m>, RandomState>,
}

impl<'m> Scope<'_, 'm> {
    pub(crate) fn reserve_capacity(&mut self, identifier_count: usize) {
        self.origins.reserve_exact(identifier_count);
    }

    /// Declares `identifiers`, separated by spaces, which the template itself has in this scope.
    pub(crate) fn declare_builtins(&mut self, identifiers: &str) {
        identifiers
            .split_ascii_whitespace()
            .for_each(|identifier| self.declare_identifier(identifier, Origin::Builtin));
    }

    pub(crate) fn declare_identifier<'i>(&mut self, identifier: impl Into<Identifier<'i>>, origin: Origin<'m>) {
        let Identifier { prefix, name, suffix } = identifier.into();
        let mut text =
            bumpalo::collections::String::with_capacity_in(prefix.len() + name.len() + suffix.len(), self.arena);
        [prefix, name, suffix].into_iter().filter(|part| !part.is_empty()).for_each(|part| text.push_str(part));
        let text = text.into_bump_str();
        self.check_reserved_words(text, origin);
        match self.origins.entry(text) {
            Entry::Vacant(entry) => _ = entry.insert(origin),
            Entry::Occupied(entry) => self.violations.extend(describe_collision(text, *entry.get(), origin)),
        }
    }

    /// Checks the last identifiers of the scope: the members of one enumeration, which `find_name` looks up.
    ///
    /// The model guarantees that they differ from each other, so only the few other identifiers need to be searched
    /// among them. The caller passes each name that is not capitalised to `check_reserved_words`.
    pub(super) fn check_unique_names(&mut self, find_name: impl Fn(&str) -> Option<&'m Name>) {
        for (&identifier, &origin) in &self.origins {
            self.violations.extend(
                find_name(identifier).and_then(|name| describe_collision(identifier, origin, Origin::Declared(name))),
            );
        }
        for keyword in self.reserved_words.get_capitalized_keywords() {
            if let Some(name) = find_name(keyword) {
                self.check_reserved_words(keyword, Origin::Declared(name));
            }
        }
    }

    #[inline]
    pub(super) fn check_reserved_words(&mut self, identifier: &str, origin: Origin<'_>) {
        if let Some(((rule, predicate), name)) = self.reserved_words.find_violation(identifier).zip(origin.get_name()) {
            self.violations.push(SpanDiagnostic::new(
                rule,
                name.span,
                format!("{} {predicate}", quote_text(identifier)),
            ));
        }
    }
}

#[cold]
fn describe_collision(identifier: &str, first: Origin<'_>, second: Origin<'_>) -> Option<SpanDiagnostic> {
    // The diagnostic points at the later declared name if there is one, and otherwise at the later kind.
    let (name, other) = match (first, second) {
        (Origin::Declared(name), Origin::Declared(earlier_name)) if name.span > earlier_name.span => (name, second),
        (_, Origin::Declared(name)) | (Origin::GeneratedFor(_) | Origin::Builtin, Origin::GeneratedFor(name)) => {
            (name, first)
        }
        _ => (first.get_name()?, second),
    };
    let (message, label) = match other {
        Origin::Declared(other_name) => (
            format!("{} and {} both become {}", quote_text(name), quote_text(other_name), quote_text(identifier)),
            "the other name",
        ),
        _ => (
            format!("{} collides with the generated name {}", quote_text(name), quote_text(identifier)),
            "generated for this kind",
        ),
    };
    let related = other.get_name().map(|other_name| (other_name.span, label.to_owned()));
    Some(SpanDiagnostic { related, ..SpanDiagnostic::new(Rule::NameClash, name.span, message) })
}

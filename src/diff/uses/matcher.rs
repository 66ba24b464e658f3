//! Decides whether an identifier in source code refers to a pattern's symbol, and how certainly.

use aho_corasick::AhoCorasick;
use foldhash::{HashMap, HashSet};

use super::Certainty::{self, Exact, Possible};
use super::SourceCode;
use super::declarations::Declarations;
use super::macros::PasteIndices;
use super::patterns::{Pattern, PatternIndex, fold_identifier};
use super::tokens::{Occurrence, is_macro_name, visit_occurrences};
use crate::backend::Symbol;
use crate::parser::Language;

/// With more search strings than this, looking for them in a file is no faster than tokenising it.
const MAX_PREFILTER_STRINGS: usize = 64;

pub(super) struct Matcher<'a> {
    index: &'a PatternIndex<'a>,
    /// What the project's files declare for other files.
    shared_declarations: &'a HashMap<Language, Declarations>,
    macros: &'a PasteIndices,
    /// A file in which this finds nothing has no use.
    prefilter: Option<AhoCorasick>,
}

/// What is known at one position in a file.
struct FileState<'a, 't> {
    local: Declarations,
    shared: Option<&'a Declarations>,
    /// The namespaces and enums that have occurred so far.
    mentioned_qualifiers: HashSet<&'t str>,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(
        index: &'a PatternIndex<'a>,
        shared_declarations: &'a HashMap<Language, Declarations>,
        macros: &'a PasteIndices,
    ) -> Self {
        let identifiers =
            index.roles.iter().filter(|(_, roles)| !roles.pattern_indices.is_empty() || !roles.pastes.is_empty());
        let strings: Vec<&str> =
            identifiers.map(|(name, _)| name.as_str()).chain(index.approximate_prefixes.iter().copied()).collect();
        let prefilter = (strings.len() <= MAX_PREFILTER_STRINGS).then(|| AhoCorasick::new(strings).ok()).flatten();
        Self { index, shared_declarations, macros, prefilter }
    }

    /// Calls `report_match` in file order, once for each identifier and change.
    pub(super) fn find_matches<'t>(
        &self,
        code: &SourceCode<'t>,
        mut report_match: impl FnMut(&'t str, &Pattern<'_>, Certainty),
    ) {
        if self.prefilter.as_ref().is_some_and(|prefilter| !prefilter.is_match(code.text)) {
            return;
        }
        let shared = self.shared_declarations.get(&code.language);
        let mut state = FileState { local: Declarations::default(), shared, mentioned_qualifiers: HashSet::default() };
        let has_approximate_names = self.index.approximate_prefixes.iter().any(|prefix| code.text.contains(prefix));
        let mut matches: Vec<(&Pattern<'_>, Certainty)> = Vec::new();
        visit_occurrences(code, |occurrence| {
            let roles = self.index.roles.get(occurrence.name);
            if roles.is_none_or(|roles| !roles.is_qualifier) {
                state.local.add_indirect_alias(occurrence, shared, true);
            }
            let approximate_roles = has_approximate_names
                .then(|| self.index.approximate_roles.get(&fold_identifier(occurrence.name)))
                .flatten();
            if roles.is_none() && approximate_roles.is_none() || occurrence.is_member_access() {
                return;
            }
            let get_pattern =
                |index: usize| Some(&self.index.patterns[index]).filter(|pattern| pattern.applies_to(code.extension));
            if let Some(roles) = roles {
                state.local.add_occurrence(occurrence, roles, true);
                state.mentioned_qualifiers.extend(roles.is_qualifier.then_some(occurrence.name));
                if let Some(callee) = occurrence.find_callee().filter(|_| !roles.pastes.is_empty()) {
                    // A list macro calls its parameter, which may be any macro.
                    let is_performed = |paste_index| {
                        self.macros.get(callee).is_some_and(|indices| indices.contains(paste_index))
                            || occurrence.is_macro_parameter(callee)
                    };
                    let pastes = roles.pastes.iter().filter(|(paste_index, _)| is_performed(paste_index));
                    matches
                        .extend(pastes.filter_map(|&(_, pattern_index)| Some((get_pattern(pattern_index)?, Possible))));
                }
            }
            let patterns = roles
                .into_iter()
                .chain(approximate_roles)
                .flat_map(|roles| &roles.pattern_indices)
                .filter_map(|&index| get_pattern(index));
            matches.extend(
                patterns.filter_map(|pattern| Some((pattern, state.classify_occurrence(occurrence, pattern)?))),
            );
            matches.sort_by_key(|&(pattern, certainty)| (pattern.change_index, certainty));
            matches.dedup_by_key(|(pattern, _)| pattern.change_index);
            matches.drain(..).for_each(|(pattern, certainty)| report_match(occurrence.name, pattern, certainty));
        });
    }
}

impl FileState<'_, '_> {
    fn iter_declarations(&self) -> impl Iterator<Item = &Declarations> {
        [&self.local].into_iter().chain(self.shared)
    }

    fn is_imported(&self, name: &str) -> bool {
        self.iter_declarations().any(|declarations| declarations.imports.contains(name))
    }

    /// Returns true if `qualifier` is `name` or an alias of it.
    fn refers_to(&self, qualifier: &str, name: &str) -> bool {
        qualifier == name
            || self.iter_declarations().any(|declarations| {
                declarations.find_originals(qualifier).is_some_and(|originals| originals.contains(name))
            })
    }

    fn classify_occurrence(&self, occurrence: Occurrence<'_, '_>, pattern: &Pattern<'_>) -> Option<Certainty> {
        if occurrence.find_qualifier().is_none()
            && (occurrence.is_declaration() || occurrence.is_call() && matches!(pattern.symbol, Symbol::Member(..)))
        {
            return None;
        }
        let certainty = match &pattern.spelling.scope {
            Some(scope) => self.classify_scoped_name(occurrence, pattern, scope),
            None => self.classify_unscoped_name(occurrence, pattern),
        }?;
        Some(if occurrence.is_ambiguous_declaration() { Possible } else { certainty })
    }

    /// Classifies a name such as the `Cube` of `spv::Dim::Cube`.
    fn classify_scoped_name(
        &self,
        occurrence: Occurrence<'_, '_>,
        Pattern { spelling, symbol, .. }: &Pattern<'_>,
        scope: &str,
    ) -> Option<Certainty> {
        let is_declared_name =
            self.iter_declarations().any(|declarations| declarations.declared_names.contains(occurrence.name));
        // A name such as `OpUndef` identifies its enum by itself.
        let enumeration = symbol.get_enumeration();
        let has_kind_prefix = occurrence.name.starts_with(scope)
            || enumeration.set.is_none() && occurrence.name.starts_with(enumeration.get_name());
        let is_distinctive = has_kind_prefix && !is_declared_name;
        let is_plausible = is_distinctive || self.mentioned_qualifiers.contains(scope);
        let Some(qualifier) = occurrence.find_qualifier() else {
            return match () {
                () if self.local.declared_names.contains(occurrence.name) => None,
                () if self.is_imported(scope) => Some(Exact),
                // A Java `switch` takes the enum from the type of its operand.
                () => (is_plausible || occurrence.is_case_label() && spelling.separator == ".").then_some(Possible),
            };
        };
        let outer_name = qualifier.find_qualifier().map(|outer| outer.name);
        if self.refers_to(qualifier.name, scope) {
            // An alias may be declared in any namespace.
            let is_in_namespace = outer_name
                .filter(|_| qualifier.name == scope)
                .zip(spelling.namespace.last())
                .is_none_or(|(outer, namespace)| self.refers_to(outer, namespace));
            return Some(if is_in_namespace || occurrence.has_dynamic_names() { Exact } else { Possible });
        }
        // The scope of a hand-written header is a namespace, in which an enum may follow.
        if spelling.is_approximate && outer_name == Some(scope) {
            return Some(Exact);
        }
        (is_distinctive || is_plausible && (occurrence.has_dynamic_names() || qualifier.is_inferred_type()))
            .then_some(Possible)
    }

    /// Classifies a name such as `SpvDimCube`, or the `DimCube` of `spv::DimCube`.
    fn classify_unscoped_name(&self, occurrence: Occurrence<'_, '_>, pattern: &Pattern<'_>) -> Option<Certainty> {
        let namespace = pattern.spelling.namespace.last();
        let is_declared_name =
            self.iter_declarations().any(|declarations| declarations.declared_names.contains(occurrence.name));
        if let Some(qualifier) = occurrence.find_qualifier() {
            // A C enum's tag is its type's name with an underscore.
            let is_expected = namespace
                .into_iter()
                .chain(&pattern.type_name)
                .any(|name| self.refers_to(qualifier.name.trim_suffix('_'), name));
            return if is_expected { Some(Exact) } else { (!is_declared_name).then_some(Possible) };
        }
        let is_macro_argument = occurrence.find_callee().is_some_and(is_macro_name);
        let is_short_name =
            matches!(pattern.symbol, Symbol::Type(enumeration) if occurrence.name == enumeration.get_name());
        let is_imported = namespace.is_some_and(|namespace| self.is_imported(namespace));
        Some(match namespace {
            Some(_) if is_declared_name && !is_imported => return None,
            _ if self.local.declared_names.contains(occurrence.name) => Possible,
            Some(_) if !is_imported && (is_macro_argument || is_short_name) => Possible,
            _ => Exact,
        })
    }
}

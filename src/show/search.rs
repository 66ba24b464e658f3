//! Finds what a query matches.

use super::affixes::{Affixes, MASK_SUFFIX, SHIFT_SUFFIX, list_set_names, normalize_text};
use crate::diagnostic::{find_similar_names, format_suggestions};
use crate::model::{Enumeration, ExtInstSet, Member, Model, OPCODE_ENUM_NAME};
use crate::parser::parse_number;
use crate::text::quote_text;

/// Headers give this name to the zero of every mask.
const MASK_ZERO_NAME: &str = "None";

#[derive(Clone, Copy)]
pub(super) enum Match<'m> {
    Member(Enumeration<'m>, Member<'m>),
    Kind(Enumeration<'m>),
    Set(&'m ExtInstSet),
    Extension(&'m str),
}

/// How closely a query matches a name. Only the closest matches are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precision {
    /// The query has the name with other punctuation, such as `SAbs` for `s_abs`.
    Normalized,
    /// The query has the name in any letter case, or the value.
    Exact,
}

pub(super) struct Query<'q> {
    text: &'q str,
    lowercase: String,
    normalized: String,
    /// The normalised text before a final number, and that number.
    number: Option<(String, u32)>,
}

/// Iterates over the instructions and all operand kinds. The core instructions are first: most numbers are opcodes.
pub(super) fn iter_scopes(model: &Model) -> impl Iterator<Item = Enumeration<'_>> + Clone {
    let core_kinds = model.kinds.iter().map(|kind| Enumeration::from_kind(None, kind));
    let set_scopes = model.sets.iter().flat_map(|set| {
        std::iter::once(set.get_opcodes())
            .chain(set.kinds.iter().map(move |kind| Enumeration::from_kind(Some(set), kind)))
    });
    std::iter::once(model.get_opcodes()).chain(core_kinds).chain(set_scopes)
}

fn iter_extensions(model: &Model) -> impl Iterator<Item = &str> {
    let members = model.iter_enumerations().flat_map(Enumeration::iter_members);
    members.flat_map(|member| &member.availability.extensions).map(|name| name.as_str())
}

/// Returns the set whose name or import name, without any wildcard, is `name` in any letter case.
fn find_named_set<'m>(model: &'m Model, name: &str) -> Option<&'m ExtInstSet> {
    let has_import_name = |set: &ExtInstSet| {
        set.import_name.as_ref().is_some_and(|import| import.trim_end_matches(['.', '*']).eq_ignore_ascii_case(name))
    };
    model.sets.iter().find(|set| set.name.eq_ignore_ascii_case(name) || has_import_name(set))
}

/// Returns the set for an import name that ends in a version, such as `NonSemantic.ClspvReflection.5`.
fn find_versioned_import<'m>(model: &'m Model, name: &str) -> Option<&'m ExtInstSet> {
    model.find_set(name).filter(|_| name.ends_with(|character: char| character.is_ascii_digit()))
}

impl<'q> Query<'q> {
    pub(super) fn new(text: &'q str) -> Self {
        // `Dim.3` has a number, but `Dim3` does not.
        let (qualifier, last_component) = text.rsplit_once(['.', ':']).unwrap_or(("", text));
        let number = parse_number(last_component).map(|number| (normalize_text(qualifier), number));
        Self { text, lowercase: text.to_ascii_lowercase(), normalized: normalize_text(text), number }
    }

    /// Returns the number, if the query is nothing else.
    pub(super) fn get_unqualified_number(&self) -> Option<u32> {
        self.number.as_ref().filter(|(qualifier, _)| qualifier.is_empty()).map(|(_, number)| *number)
    }

    /// Returns true if the query contains the name of `scope`.
    pub(super) fn contains_scope_name(&self, scope: Enumeration<'_>) -> bool {
        self.find_name(scope.get_name()).is_some()
    }

    pub(super) fn find_matches<'m>(&self, model: &'m Model) -> Vec<Match<'m>> {
        if let Some(set) = find_named_set(model, self.text) {
            return vec![Match::Set(set)];
        }
        // The name of one set can start that of another, so the longest qualifier that names a set decides.
        let find_in_set = |(offset, _)| {
            let (qualifier, remainder) = self.text.split_at(offset);
            let set = find_named_set(model, qualifier).or_else(|| find_versioned_import(model, qualifier))?;
            let text = format!("{}{remainder}", set.name);
            let scopes = iter_scopes(model).filter(|scope| scope.set.is_some_and(|other| other.name == set.name));
            Some(Query::new(&text).search_scopes(model, scopes)).filter(|matches| !matches.is_empty())
        };
        let set_matches = self.text.rmatch_indices(['.', ':']).find_map(find_in_set);
        set_matches.unwrap_or_else(|| self.search_scopes(model, iter_scopes(model)))
    }

    /// In `scopes`, the instructions of the core grammar or of a set must precede its kinds.
    fn search_scopes<'m>(&self, model: &'m Model, scopes: impl Iterator<Item = Enumeration<'m>>) -> Vec<Match<'m>> {
        let qualifier = self.number.as_ref().map_or("", |(qualifier, _)| qualifier);
        let selects_masks = qualifier.ends_with(MASK_SUFFIX) || qualifier.ends_with(SHIFT_SUFFIX);
        let selects_opcodes = qualifier.ends_with(&normalize_text(OPCODE_ENUM_NAME));
        let (mut matches, mut opcode_values) = (Vec::new(), Vec::new());
        for scope in scopes {
            // A qualifier that is only a namespace or a set applies to a kind if it applies to the instructions.
            let is_selected = scope.is_opcodes() || self.contains_scope_name(scope) || selects_masks && scope.is_mask();
            let values = match () {
                () if is_selected => self.list_values(scope),
                () if selects_opcodes => Vec::new(),
                () => opcode_values.clone(),
            };
            if scope.is_opcodes() {
                opcode_values.clone_from(&values);
            }
            for member in scope.iter_members() {
                let zero_name =
                    (scope.is_mask() && member.value == 0 && self.contains_scope_name(scope)).then_some(MASK_ZERO_NAME);
                let names = member.iter_names().map(|name| name.as_str()).chain(zero_name);
                let by_name = names.filter_map(|name| self.match_member_name(scope, name, member.value));
                let precision = by_name.chain(values.contains(&member.value).then_some(Precision::Exact)).max();
                matches.extend(precision.map(|precision| (precision, Match::Member(scope, member))));
            }
            matches.extend(self.match_kind(model, scope).map(|precision| (precision, Match::Kind(scope))));
        }
        let sets = model.sets.iter().filter(|set| list_set_names(set).contains(&self.normalized));
        matches.extend(sets.map(|set| (Precision::Normalized, Match::Set(set))));
        let extension = iter_extensions(model).find(|name| name.eq_ignore_ascii_case(self.text));
        matches.extend(extension.map(|name| (Precision::Exact, Match::Extension(name))));

        let best = matches.iter().map(|(precision, _)| *precision).max();
        matches.into_iter().filter(|(precision, _)| Some(*precision) == best).map(|(_, found)| found).collect()
    }

    /// Returns `None` unless the query contains `name`. This test is cheap, so it precedes any call to a backend.
    fn find_name(&self, name: &str) -> Option<Precision> {
        let letters = name.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase());
        let starts_at = |offset: usize| {
            let mut remainder = self.normalized.as_bytes()[offset..].iter().copied();
            letters.clone().all(|letter| remainder.next() == Some(letter))
        };
        let last_offset = self.normalized.len().checked_sub(letters.clone().count())?;
        (0..=last_offset).any(starts_at).then(|| {
            if self.lowercase.contains(&name.to_ascii_lowercase()) { Precision::Exact } else { Precision::Normalized }
        })
    }

    fn match_member_name(&self, scope: Enumeration<'_>, name: &str, value: u32) -> Option<Precision> {
        let stem = if scope.is_opcodes() { name.trim_prefix(OPCODE_ENUM_NAME) } else { name };
        let precision = self.find_name(stem)?;
        Affixes::from_member(scope, name, value)
            .matches_stem(&self.normalized, &normalize_text(stem))
            .then_some(precision)
    }

    fn match_kind(&self, model: &Model, scope: Enumeration<'_>) -> Option<Precision> {
        let precision = self.find_name(scope.get_name()).filter(|_| scope.set.is_none() || !scope.is_opcodes())?;
        // Backends spell only enums, so the other kinds take the affixes of the opcodes.
        let opcodes = scope.set.map_or(model.get_opcodes(), ExtInstSet::get_opcodes);
        let affixes = Affixes::from_type(if scope.kind.is_some_and(|kind| kind.is_enum()) { scope } else { opcodes });
        affixes.matches_stem(&self.normalized, &normalize_text(scope.get_name())).then_some(precision)
    }

    /// Returns the values that the query's number selects in `scope`.
    pub(super) fn list_values(&self, scope: Enumeration<'_>) -> Vec<u32> {
        let Some((qualifier, number)) = &self.number else { return Vec::new() };
        if !qualifier.is_empty() && !compute_scope_affixes(scope).is_some_and(|affixes| affixes.is_qualifier(qualifier))
        {
            return Vec::new();
        }
        let after_kind = qualifier.rsplit_once(&normalize_text(scope.get_name())).map(|(_, remainder)| remainder);
        if scope.is_mask() && after_kind.unwrap_or(qualifier).ends_with(SHIFT_SUFFIX) {
            return 1u32.checked_shl(*number).into_iter().collect();
        }
        // After the name of a core mask, a number selects each of its bits, if the mask has them all.
        let bits = || scope.iter_members().map(|member| member.value).filter(|value| value & number != 0);
        let is_combination = scope.is_mask() && scope.set.is_none() && after_kind.is_some() && *number != 0;
        if is_combination && bits().fold(0, |union, bit| union | bit) == *number {
            bits().collect()
        } else {
            vec![*number]
        }
    }

    /// Returns a hint for a query that has no match.
    pub(super) fn suggest_correction(&self, model: &Model) -> String {
        // The scope whose qualifiers cover most of the query is searched first.
        let named_scopes = iter_scopes(model)
            .filter(|&scope| if scope.is_opcodes() { scope.set.is_some() } else { self.contains_scope_name(scope) });
        let qualified_scopes = named_scopes.filter_map(|scope| {
            let length = compute_scope_affixes(scope)?.list_prefix_lengths(&self.normalized).pop()?;
            let (qualifier, remainder) = self.normalized.split_at(length);
            let is_named = qualifier.contains(&normalize_text(scope.get_name())) || scope.set.is_some() && length > 0;
            is_named.then_some((scope, remainder))
        });
        let suggest_anywhere = || {
            let names = iter_scopes(model).flat_map(|scope| iter_member_names(scope).chain([scope.get_name()]));
            let last_component = self.text.rsplit(['.', ':']).next().unwrap_or_default();
            format_suggestions(&find_similar_names(last_component, names.chain(iter_extensions(model))))
        };
        let hint = match qualified_scopes.min_by_key(|(_, remainder)| remainder.len()) {
            Some((scope, _)) if self.number.is_some() && !scope.is_opcodes() => {
                Some(format!("look up {} for its values", quote_text(scope.get_name())))
            }
            Some((scope, remainder)) => {
                format_suggestions(&find_similar_names(remainder, iter_member_names(scope))).or_else(suggest_anywhere)
            }
            None if self.get_unqualified_number().is_some() && model.registry.is_some() => {
                Some("no vendor has reserved that value".to_owned())
            }
            None => suggest_anywhere(),
        };
        hint.unwrap_or_else(|| "pass a name, a number or `Kind.Name`".to_owned())
    }
}

/// Returns the affixes of the last member of `scope`, whose prefixes apply to all of them.
fn compute_scope_affixes(scope: Enumeration<'_>) -> Option<Affixes> {
    scope.iter_members().next_back().map(|member| Affixes::from_member(scope, member.name, member.value))
}

fn iter_member_names(scope: Enumeration<'_>) -> impl Iterator<Item = &str> {
    scope.iter_members().flat_map(Member::iter_names).map(|name| name.as_str())
}

//! Pairs the members of one enumeration by value, and decides whether each pair is the same member.

mod names;
mod operands;
mod requirements;

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::change::Change;
use super::change::ChangeKind::{self, *};
use super::change::Severity::{self, Binary, Compatible, Source};
use super::sides::Sides;
use crate::backend::{Feature, Options, Selection};
use crate::diagnostic::compute_similarity;
use crate::model::{CapabilityId, Enumeration, Member, Model, Name};

/// Names that are at least this similar are one of the three indications of a rename.
const RENAME_SIMILARITY: f64 = 0.7;
/// Less similar names are related only if they have a common stem, and never below this similarity.
const RELATED_SIMILARITY: f64 = 0.5;

/// The context in which members are compared.
#[derive(Clone)]
pub(super) struct Scope<'a> {
    /// `None` for the core grammar.
    pub(super) set_file_name: Option<&'a str>,
    pub(super) sides: &'a Sides,
    /// The old model, then the new one.
    pub(super) models: [&'a Model; 2],
    /// True if a side is a header.
    pub(super) has_only_names: bool,
    pub(super) options: &'a Options,
    pub(super) targets: &'a Selection,
    /// The new id of each old capability.
    pub(super) capability_successors: &'a [Option<CapabilityId>],
    pub(super) id_kinds: &'a HashSet<&'a str>,
    pub(super) kind_successors: HashMap<&'a str, &'a str>,
}

/// One side of an enumeration, indexed by name.
#[derive(Default)]
struct MemberIndex<'a> {
    enumeration: Option<Enumeration<'a>>,
    by_name: HashMap<&'a str, Member<'a>>,
    /// In an extended set, the names that its header has, which exclude `aliases`.
    listed_names: HashSet<&'a str>,
}

impl<'a> MemberIndex<'a> {
    fn from_enumeration(enumeration: Enumeration<'a>) -> Self {
        let mut by_name = HashMap::with_capacity_and_hasher(enumeration.count_members(), Default::default());
        by_name
            .extend(enumeration.iter_members().flat_map(|member| iter_names(member).map(move |name| (name, member))));
        let listed_names = enumeration.get_listed_members().iter().map(|member| member.name.as_str()).collect();
        Self { enumeration: Some(enumeration), by_name, listed_names }
    }

    fn find_member(&self, value: u32) -> Option<Member<'a>> {
        self.enumeration?.find_member(value)
    }

    fn has_any_name_of(&self, member: Member<'_>) -> bool {
        iter_names(member).any(|name| self.by_name.contains_key(name))
    }

    fn iter_missing_names(&self, member: Member<'a>) -> impl Iterator<Item = &'a str> {
        iter_names(member).filter(|name| !self.by_name.contains_key(name))
    }
}

fn iter_names(member: Member<'_>) -> impl Iterator<Item = &str> {
    member.iter_names().map(Name::as_str)
}

/// How the old and the new member with one value are related.
#[derive(Clone, Copy, PartialEq)]
enum MatchKind {
    Same,
    /// The names are unrelated, and nothing else differs.
    Ambiguous,
    Different,
}

struct Comparer<'c, 'a> {
    scope: &'c Scope<'a>,
    /// The new side's, if it has one.
    enumeration: Enumeration<'a>,
    old: MemberIndex<'a>,
    new: MemberIndex<'a>,
    /// The change to the whole kind or set, if only one side has it.
    cause: Option<ChangeKind>,
    changes: &'c mut Vec<Change>,
}

pub(super) fn compare_members<'a>(
    scope: &Scope<'a>,
    enumerations: [Option<Enumeration<'a>>; 2],
    cause: Option<ChangeKind>,
    changes: &mut Vec<Change>,
) {
    let Some(enumeration) = enumerations[1].or(enumerations[0]) else { return };
    let mut values: Vec<u32> =
        enumerations.into_iter().flatten().flat_map(Enumeration::iter_members).map(|member| member.value).collect();
    values.sort();
    values.dedup();
    let [old, new] = enumerations.map(|enumeration| enumeration.map_or_default(MemberIndex::from_enumeration));
    let mut comparer = Comparer { scope, enumeration, old, new, cause, changes };
    values.into_iter().for_each(|value| comparer.compare_value(value));
}

impl<'a> Comparer<'_, 'a> {
    fn is_core(&self) -> bool {
        self.scope.set_file_name.is_none()
    }

    fn create_change(&self, name: &str, value: u32, kind: ChangeKind, severity: Severity) -> Change {
        let change = Change::new(self.scope.set_file_name, self.enumeration.get_name(), kind, severity);
        // A removed member is located at its successor or else at its kind.
        let span = self
            .new
            .find_member(value)
            .map(|member| member.name.span)
            .or_else(|| Some(self.new.enumeration?.kind?.name.span));
        Change { name: name.to_owned(), value: Some(value), span: span.unwrap_or_default(), ..change }
    }

    fn report_change(
        &mut self,
        member: Member<'_>,
        kind: ChangeKind,
        severity: Severity,
        [old, new]: [impl Into<Value>; 2],
    ) {
        self.changes.push(self.create_change(member.name, member.value, kind, severity).with_values(old, new));
    }

    fn compare_value(&mut self, value: u32) {
        if self.scope.has_only_names && self.is_core_mask_zero(value) {
            return;
        }
        let (old, new) = (self.old.find_member(value), self.new.find_member(value));
        let match_kind = old.zip(new).map_or(MatchKind::Different, |(old, new)| self.classify_match(old, new));
        let is_same_member = match_kind == MatchKind::Same;
        let mut cause = self.cause;
        if let Some((old, new)) = old.zip(new) {
            let names @ [old_name, new_name] = [old.name.as_str(), new.name.as_str()];
            match match_kind {
                MatchKind::Different => self.report_change(new, ValueReused, Binary, names),
                MatchKind::Ambiguous => {
                    let change =
                        self.create_change(new_name, value, RenamedOrReused, Binary).with_values(old_name, new_name);
                    self.changes.push(self.describe_name_loss(change, old_name, Some(new)));
                    cause = Some(RenamedOrReused);
                }
                MatchKind::Same if self.is_renamed(old, new) => cause = Some(self.report_rename(old, new)),
                MatchKind::Same => {}
            }
            let results = [old, new].map(describe_result);
            if self.is_core() && !self.scope.has_only_names && results[0] != results[1] {
                self.report_change(new, ResultChanged, Binary, results);
            }
            if is_same_member && !self.scope.has_only_names {
                self.compare_to_string(old, new, cause);
                self.compare_details(old, new);
            }
        }
        if let Some(old) = old {
            self.report_lost_names(old, new.filter(|_| is_same_member), cause);
        }
        if let Some(new) = new {
            self.report_gained_names(new, is_same_member, cause);
        }
    }

    /// A header does not show which name is the canonical one, so there only the loss of every name is a rename.
    fn is_renamed(&self, old: Member<'a>, new: Member<'a>) -> bool {
        if self.scope.has_only_names { !self.new.has_any_name_of(old) } else { old.name != new.name }
    }

    /// Compares everything about a member other than its names and its value.
    fn compare_details(&mut self, old: Member<'a>, new: Member<'a>) {
        self.compare_operands(old, new);
        self.compare_requirements(old, new);
        let classes = [old, new].map(|member| member.instruction.and_then(|instruction| instruction.class.as_deref()));
        if classes[0] != classes[1] {
            let severity =
                if self.is_core() && self.scope.targets.has_feature(Feature::Classes) { Source } else { Compatible };
            self.report_change(new, ClassChanged, severity, classes);
        }
    }

    fn classify_match(&self, old: Member<'a>, new: Member<'a>) -> MatchKind {
        if old.name == new.name
            || iter_names(old).any(|name| self.new.by_name.get(name).is_some_and(|member| member.value == new.value))
        {
            return MatchKind::Same;
        }
        if self.new.has_any_name_of(old) || self.old.has_any_name_of(new) {
            return MatchKind::Different;
        }
        let similarity = compute_stem_similarity(old.name, new.name);
        if self.scope.has_only_names {
            return if similarity >= RENAME_SIMILARITY { MatchKind::Same } else { MatchKind::Ambiguous };
        }
        let [old_extensions, new_extensions] =
            [old, new].map(|member| member.availability.extensions.iter().collect::<HashSet<_>>());
        let has_same_requirements = self.has_same_capabilities(old, new)
            && (old_extensions == new_extensions || !old_extensions.is_disjoint(&new_extensions));

        let has_related_names =
            similarity >= RENAME_SIMILARITY || similarity >= RELATED_SIMILARITY && has_common_stem(old.name, new.name);
        let indications = [
            similarity >= RENAME_SIMILARITY,
            self.has_same_encoding(&self.resolve_operands(old, new)),
            has_same_requirements,
        ];
        if indications.into_iter().filter(|&holds| holds).count() < 2 {
            MatchKind::Different
        } else if !has_related_names && !self.is_core_mask_zero(old.value) {
            MatchKind::Ambiguous
        } else {
            MatchKind::Same
        }
    }

    /// A core mask's zero enumerants are in none of upstream's headers.
    fn is_core_mask_zero(&self, value: u32) -> bool {
        self.is_core() && self.enumeration.is_mask() && value == 0
    }
}

/// Returns the similarity of two names without a shared `Op` and vendor suffix, which unrelated names have too.
fn compute_stem_similarity(old: &str, new: &str) -> f64 {
    let [old, new] = old.strip_prefix("Op").zip(new.strip_prefix("Op")).map_or([old, new], Into::into);
    let suffixes = old.bytes().rev().zip(new.bytes().rev());
    let suffix_length = suffixes.take_while(|(old, new)| old == new && old.is_ascii_uppercase()).count();
    compute_similarity(&old[..old.len() - suffix_length], &new[..new.len() - suffix_length])
}

/// Returns true if the names share two thirds of the shorter one at either end, without `Op` and vendor suffixes.
fn has_common_stem(old: &str, new: &str) -> bool {
    let [old, new] = [old, new].map(|name| name.trim_prefix("Op").trim_end_matches(char::is_uppercase).bytes());
    let prefix_length = old.clone().zip(new.clone()).take_while(|(old, new)| old == new).count();
    let suffix_length = old.clone().rev().zip(new.clone().rev()).take_while(|(old, new)| old == new).count();
    3 * prefix_length.max(suffix_length) >= 2 * old.len().min(new.len()).max(1)
}

/// Returns what `HasResultAndType` reports for `member`.
fn describe_result(member: Member<'_>) -> &'static str {
    match member.instruction.map_or_default(|instruction| (instruction.has_result, instruction.has_result_type)) {
        (true, true) => "result and type",
        (true, false) => "result",
        (false, true) => "type",
        (false, false) => "neither",
    }
}

//! Removes the findings that an earlier grammar, the base, also has.

mod base;

use std::hash::Hash;

pub(super) use base::CheckedGrammars;
use foldhash::{HashMap, HashSet};

use super::MAX_RECORDED_PER_RULE;
use crate::diagnostic::{Rule, Span, SpanDiagnostic};
use crate::error::{Error, Result};
use crate::loader::Grammar;
use crate::model::{Enumeration, Member, Model};
use crate::source::{SourceMap, parse_set_name};

/// The rules about a member's value. If that value changes, the base's finding does not account for the current one.
const VALUE_RULES: [Rule; 3] = [Rule::SharedValue, Rule::UnreservedValue, Rule::VendorRangeMismatch];

/// Checks `base`, and removes its findings from those of `current`.
pub(super) fn remove_known_findings(base: &Grammar, current: CheckedGrammars<'_>) -> Result<()> {
    if current.loader.diagnostics.is_truncated() {
        return Err(Error::Usage(format!(
            "one rule has over {MAX_RECORDED_PER_RULE} findings, which is the limit for a comparison with a base; allow that rule"
        )));
    }
    #[cfg(feature = "diff")]
    if base.classify_side()? == crate::parser::FileClass::GeneratedOutput {
        return remove_findings_of_header_members(base, current);
    }
    let (base_models, base_loader) = base::check_base(base, &current)?;
    let CheckedGrammars { models, loader, .. } = current;
    let findings = loader.diagnostics.get_recorded();

    let (base_index, index) = (MemberIndex::from_models(&base_models), MemberIndex::from_models(models));
    let mut known_findings = KnownFindings::default();
    for finding in base_loader.diagnostics.get_recorded() {
        let subject = base_index.find_position(finding).map(Subject::Member);
        known_findings
            .add_finding(finding, subject.unwrap_or_else(|| Subject::from_file(finding, &base_loader.sources)));
    }
    let base_positions = index.pair_members(&base_index);
    let find_subject = |finding: &SpanDiagnostic| match index.find_position(finding) {
        Some(position) => {
            let has_same_value =
                |&base_position: &usize| base_index.0[base_position].1.value == index.0[position].1.value;
            let is_value_rule = VALUE_RULES.contains(&finding.rule);
            base_positions[position].filter(|position| !is_value_rule || has_same_value(position)).map(Subject::Member)
        }
        None => Some(Subject::from_file(finding, &loader.sources)),
    };
    let subjects: Vec<_> = findings.iter().map(find_subject).collect();
    let mut is_known = known_findings.match_findings(findings, &subjects).into_iter();
    loader.diagnostics.retain_diagnostics(|_| is_known.next() == Some(false));
    Ok(())
}

/// A header has only names and values, so every finding about a member that it declares counts as known.
#[cfg(feature = "diff")]
fn remove_findings_of_header_members(header: &Grammar, current: CheckedGrammars<'_>) -> Result<()> {
    let mut header_loader = super::create_loader(Default::default());
    let header_model = header_loader.load_core_header(header, current.models.first().unwrap_or(&Model::default()))?;
    let header_models = [header_model.ok_or_else(|| header_loader.take_error())?];
    let index = MemberIndex::from_models(current.models);
    let header_positions = index.pair_members(&MemberIndex::from_models(&header_models));
    let is_new = |finding: &SpanDiagnostic| {
        index.find_position(finding).is_none_or(|position| header_positions[position].is_none())
    };
    current.loader.diagnostics.retain_diagnostics(is_new);
    Ok(())
}

/// What a finding is about, in terms that do not depend on the layout of a file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject<'s> {
    /// The instruction or enumerant at this position in the base's `MemberIndex`.
    Member(usize),
    /// Anything else in the set of this name, or else in any other file.
    File(Option<&'s str>),
}

impl<'s> Subject<'s> {
    fn from_file(finding: &SpanDiagnostic, sources: &'s SourceMap) -> Self {
        Self::File(sources.find_file(finding.span).and_then(|(file, _)| parse_set_name(&file.file_name)))
    }
}

/// Every instruction and enumerant of one side, sorted by the span of its declaration.
struct MemberIndex<'m>(Vec<(Enumeration<'m>, Member<'m>)>);

impl<'m> MemberIndex<'m> {
    fn from_models(models: &'m [Model]) -> Self {
        let enumerations = models.iter().flat_map(Model::iter_enumerations);
        let mut members: Vec<_> = enumerations
            .flat_map(|enumeration| enumeration.iter_members().map(move |member| (enumeration, member)))
            .collect();
        members.sort_by_key(|(_, member)| member.provenance.span);
        Self(members)
    }

    /// Returns the position of the member whose declaration contains `finding`.
    fn find_position(&self, finding: &SpanDiagnostic) -> Option<usize> {
        let Span { start, .. } = finding.span;
        let position = self.0.partition_point(|(_, member)| member.provenance.span.start <= start).checked_sub(1)?;
        // An unknown key is reported once per file, at whichever member has it first.
        (start < self.0[position].1.provenance.span.end && finding.rule != Rule::UnknownKey).then_some(position)
    }

    /// Iterates over the set, the enumeration and each name of the member at `position`.
    fn iter_keys(&self, position: usize) -> impl Iterator<Item = (Option<&'m str>, &'m str, &'m str)> {
        let (enumeration, member) = self.0[position];
        member
            .iter_names()
            .map(move |name| (enumeration.set.map(|set| &*set.name), enumeration.get_name(), name.as_str()))
    }

    /// Returns, for each member, the position of the member of `base` that shares a name or an alias with it.
    ///
    /// The enumerants of a kind that only `base` has are paired by name and value, because that kind may be renamed.
    fn pair_members(&self, base: &Self) -> Vec<Option<usize>> {
        let mut positions: HashMap<_, usize> = HashMap::with_capacity_and_hasher(base.0.len(), Default::default());
        for position in (0..base.0.len()).rev() {
            positions.extend(base.iter_keys(position).map(|key| (key, position)));
        }
        let get_kind_key =
            |enumeration: Enumeration<'m>| (enumeration.set.map(|set| &*set.name), enumeration.get_name());
        let get_value_key = |(enumeration, member): (Enumeration<'m>, Member<'m>)| {
            (get_kind_key(enumeration).0, member.name.as_str(), member.value)
        };
        let kind_keys: HashSet<_> = self.0.iter().map(|&(enumeration, _)| get_kind_key(enumeration)).collect();
        let positions_by_value: HashMap<_, usize> = (0..base.0.len())
            .filter(|&position| !kind_keys.contains(&get_kind_key(base.0[position].0)))
            .map(|position| (get_value_key(base.0[position]), position))
            .collect();
        let find_base_position = |position| {
            let by_name = self.iter_keys(position).find_map(|key| positions.get(&key));
            by_name.or_else(|| positions_by_value.get(&get_value_key(self.0[position]))).copied()
        };
        (0..self.0.len()).map(find_base_position).collect()
    }
}

/// How many findings the base has. Each accounts for one current finding, so a second mistake of one rule is new.
#[derive(Default)]
struct KnownFindings<'f> {
    count_per_message: HashMap<(Rule, Subject<'f>, &'f str), usize>,
    count_per_subject: HashMap<(Rule, Subject<'f>), usize>,
}

impl<'f> KnownFindings<'f> {
    fn add_finding(&mut self, finding: &'f SpanDiagnostic, subject: Subject<'f>) {
        *self.count_per_message.entry((finding.rule, subject, &finding.message)).or_default() += 1;
        *self.count_per_subject.entry((finding.rule, subject)).or_default() += 1;
    }

    /// Returns, for each of `findings`, whether the base has it. Its subject is `None` if the base lacks that.
    fn match_findings(mut self, findings: &'f [SpanDiagnostic], subjects: &[Option<Subject<'f>>]) -> Vec<bool> {
        let match_message = |(finding, subject): (&'f SpanDiagnostic, &Option<Subject<'f>>)| {
            subject.is_some_and(|subject| {
                decrement_count(&mut self.count_per_message, (finding.rule, subject, &finding.message))
                    && decrement_count(&mut self.count_per_subject, (finding.rule, subject))
            })
        };
        let mut is_known: Vec<bool> = findings.iter().zip(subjects).map(match_message).collect();
        // A member's message changes with its name or its neighbours, and is still the same finding.
        for (index, finding) in findings.iter().enumerate() {
            if let (false, Some(subject @ Subject::Member(_))) = (is_known[index], subjects[index]) {
                is_known[index] = decrement_count(&mut self.count_per_subject, (finding.rule, subject));
            }
        }
        is_known
    }
}

/// Returns false if the count of `key` is already zero.
fn decrement_count<K: Eq + Hash>(counts: &mut HashMap<K, usize>, key: K) -> bool {
    counts.get_mut(&key).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
}

//! Arranges changes for readers: a verdict, what breaks, additions by extension, and the rest.
//!
//! After a search for uses, it has only what the source code uses and the new operand kinds, and counts the rest.

use std::collections::{BTreeMap, BTreeSet};

use super::item::{Item, truncate_value};
use crate::diff::change::{CORE_SET, Change, ChangeKind, Severity};
use crate::diff::uses::Certainty;
use crate::source::parse_set_name;
use crate::text::{format_count, format_series};

/// At least this many changes of one vendor suffix to another are summarised in one line.
const MIN_SUFFIX_GROUP_SIZE: usize = 5;
const MAX_SHORT_GROUP_SIZE: usize = 20;

pub(in crate::diff) struct Outline<'c> {
    pub(super) verdict: String,
    /// That of the most severe change.
    pub(super) category: ChangeCategory,
    /// After a search for uses, sentences on whether the code still compiles, and on what the sections omit.
    pub(super) notes: Vec<String>,
    pub(super) sections: Vec<Section<'c>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ChangeCategory {
    /// The source code has an identifier that disappears.
    CompileError,
    Binary,
    Source,
    /// The source code may use something that breaks.
    Possible,
    /// After a search for uses, this replaces `Addition`.
    NewKind,
    Addition,
    Other,
    Wording,
}

impl ChangeCategory {
    fn from_change(change: &Change) -> Self {
        match change.severity {
            Severity::Binary => Self::Binary,
            Severity::Source => Self::Source,
            Severity::Compatible if change.change.is_addition() => Self::Addition,
            Severity::Compatible if change.change.is_wording() => Self::Wording,
            Severity::Compatible => Self::Other,
        }
    }

    /// Returns the categories in which a change is listed after a search for uses.
    fn list_for_uses(change: &Change) -> Vec<Self> {
        // A caller of `ToString` has no use of the rename that changes its result.
        if change.part_of.is_some() && change.change != ChangeKind::ToStringChanged {
            return Vec::new();
        }
        let has_use = |certainty| change.uses.iter().flatten().any(|code_use| code_use.certainty == certainty);
        let category = Self::from_change(change);
        let candidates = [
            (
                if category.is_breaking() && change.change.is_name_loss() { Self::CompileError } else { category },
                has_use(Certainty::Exact),
            ),
            (Self::Possible, category.is_breaking() && has_use(Certainty::Possible)),
            (Self::NewKind, change.change == ChangeKind::KindAdded),
        ];
        candidates.into_iter().filter_map(|(category, applies)| applies.then_some(category)).collect()
    }

    /// Returns an id, a heading, and a noun for the verdict.
    fn get_labels(self) -> [&'static str; 3] {
        match self {
            Self::CompileError => ["compile", "Stops compiling", "lost name"],
            Self::Binary => ["binary", "Breaks binaries", "binary break"],
            Self::Source => ["source", "Breaks source code", "source break"],
            Self::Possible => ["possible", "Possibly used", "possible break"],
            Self::NewKind => ["addition", "New operand kinds", "new operand kind"],
            Self::Addition => ["addition", "Additions", "addition"],
            Self::Other => ["other", "Other compatible changes", "other change"],
            Self::Wording => ["wording", "Wording only", "rewording"],
        }
    }

    pub(super) fn get_id(self) -> &'static str {
        self.get_labels()[0]
    }

    pub(super) fn get_heading(self) -> &'static str {
        self.get_labels()[1]
    }

    pub(super) fn is_breaking(self) -> bool {
        self <= Self::Source
    }
}

pub(super) struct Section<'c> {
    pub(super) category: ChangeCategory,
    pub(super) count: usize,
    pub(super) groups: Vec<Group<'c>>,
}

impl Section<'_> {
    /// Returns counts such as "3 result flags" and "18 operand lists".
    pub(super) fn list_counts(&self) -> Vec<String> {
        let by_kind = self.groups.chunk_by(|a, b| a.changes[0].change == b.changes[0].change);
        by_kind
            .map(|groups| {
                format_count(
                    groups.iter().map(|group| group.changes.len()).sum(),
                    groups[0].changes[0].change.get_noun(),
                )
            })
            .collect()
    }

    /// Returns true if `group` needs attention, and is short enough not to displace the rest of the report.
    pub(super) fn is_expanded(&self, group: &Group<'_>) -> bool {
        self.category <= ChangeCategory::Possible && group.iter_items().nth(MAX_SHORT_GROUP_SIZE).is_none()
    }

    /// Returns text such as "3 source breaks (2 allowed)".
    fn format_total(&self) -> String {
        let total = format_count(self.count, self.category.get_labels()[2]);
        match self.groups.iter().flat_map(|group| &group.changes).filter(|change| change.allowed).count() {
            0 => total,
            allowed_count if allowed_count == self.count => format!("{total} (allowed)"),
            allowed_count => format!("{total} ({allowed_count} allowed)"),
        }
    }
}

pub(super) struct Group<'c> {
    /// Safe to print, but it may contain text from a grammar.
    pub(super) title: String,
    pub(super) changes: Vec<&'c Change>,
    /// Selects the uses that its items show.
    pub(super) certainty: Certainty,
}

impl<'c> Outline<'c> {
    /// `source_file_count` is the number of files that were searched for uses, if any were.
    pub(in crate::diff) fn from_changes(changes: &'c [Change], source_file_count: Option<usize>) -> Self {
        let top_level = changes
            .iter()
            .filter(|change| change.part_of.is_none())
            .map(|change| (ChangeCategory::from_change(change), change));
        let Some(source_file_count) = source_file_count else {
            return Self::from_sections(group_changes(top_level), "", Vec::new());
        };
        let listed = changes.iter().flat_map(|change| {
            ChangeCategory::list_for_uses(change).into_iter().map(move |category| (category, change))
        });
        let sections = group_changes(listed);
        let omitted = group_changes(top_level.filter(|(_, change)| ChangeCategory::list_for_uses(change).is_empty()));

        let count_lines = |certainty| {
            let losses =
                changes.iter().filter(|change| change.change.is_name_loss() && change.severity != Severity::Compatible);
            let uses = losses
                .flat_map(|change| change.uses.iter().flatten())
                .filter(|code_use| code_use.certainty == certainty);
            uses.map(|code_use| (&code_use.file, code_use.line)).collect::<BTreeSet<_>>().len()
        };
        let files = format_count(source_file_count, "source file");
        let mut notes = vec![match [Certainty::Exact, Certainty::Possible].map(count_lines) {
            [0, 0] => format!("No name stops compiling in the {files} searched."),
            [0, line_count] => format!(
                "No name is certain to stop compiling in the {files} searched; {} may.",
                format_count(line_count, "line")
            ),
            [line_count, _] => {
                format!("A name stops compiling on {} in the {files} searched.", format_count(line_count, "line"))
            }
        }];
        notes.extend(
            (!omitted.is_empty()).then(|| format!("The rest does not affect this code: {}.", format_totals(&omitted))),
        );
        Self::from_sections(sections, " for this code", notes)
    }

    fn from_sections(sections: Vec<Section<'c>>, qualifier: &str, notes: Vec<String>) -> Self {
        let category = sections.first().map_or(ChangeCategory::Other, |section| section.category);
        let label = match category {
            ChangeCategory::Possible => "Possibly breaking",
            _ if category.is_breaking() => "Breaking",
            _ => "Compatible",
        };
        let verdict = if sections.is_empty() {
            format!("No changes{qualifier}.")
        } else {
            format!("{label}{qualifier}: {}.", format_totals(&sections))
        };
        Self { verdict, category, notes, sections }
    }

    pub(super) fn has_uses(&self) -> bool {
        !self.notes.is_empty()
    }

    /// Returns true if it needs an overview of its sections.
    pub(super) fn is_long(&self) -> bool {
        !self.has_uses() && self.sections.iter().map(|section| section.count).sum::<usize>() > MAX_SHORT_GROUP_SIZE
    }
}

fn format_totals(sections: &[Section<'_>]) -> String {
    format_series(sections.iter().map(Section::format_total), "and")
}

fn group_changes<'c>(changes: impl Iterator<Item = (ChangeCategory, &'c Change)>) -> Vec<Section<'c>> {
    let mut sections: BTreeMap<ChangeCategory, BTreeMap<(ChangeKind, String), Vec<&Change>>> = BTreeMap::new();
    for (category, change) in changes {
        let title = match change.change {
            ChangeKind::Added => describe_origin(change),
            _ if category == ChangeCategory::NewKind => "A hand-written table of kinds may need them".to_owned(),
            _ => change.get_title().to_owned(),
        };
        sections.entry(category).or_default().entry((change.change, title)).or_default().push(change);
    }
    let create_section = |(category, groups): (_, BTreeMap<_, Vec<_>>)| {
        let certainty = if category == ChangeCategory::Possible { Certainty::Possible } else { Certainty::Exact };
        let count = groups.values().map(Vec::len).sum();
        Section {
            category,
            count,
            groups: groups.into_iter().map(|((_, title), changes)| Group { title, changes, certainty }).collect(),
        }
    };
    sections.into_iter().map(create_section).collect()
}

fn describe_origin(addition: &Change) -> String {
    match addition.extensions.as_slice() {
        _ if addition.set != CORE_SET => {
            format!("Set {}", truncate_value(parse_set_name(&addition.set).unwrap_or(&addition.set)))
        }
        [] if addition.is_in_new_kind => format!("The new kind {}", addition.kind),
        [] => "Without an extension".to_owned(),
        extensions => truncate_value(&extensions.join(" or ")),
    }
}

/// Changes that only replace one vendor suffix with another.
pub(super) struct SuffixRenameGroup<'c> {
    pub(super) from: &'c str,
    pub(super) to: &'c str,
    pub(super) count: usize,
    pub(super) example: Item<'c>,
}

impl<'c> Group<'c> {
    /// Iterates over one item per change. The changes to one `ToString` function share their uses, and so one item.
    pub(super) fn iter_items(&self) -> impl Iterator<Item = Item<'c>> {
        let shares_uses = |a: &&Change, b: &&Change| {
            a.change == ChangeKind::ToStringChanged && a.uses.is_some() && (&a.kind, a.allowed) == (&b.kind, b.allowed)
        };
        self.changes
            .chunk_by(shares_uses)
            .map(|changes| Item { similar_count: changes.len() - 1, ..Item::from_change(changes[0], self.certainty) })
    }

    /// Returns the large groups of suffix renames, and the items of all other changes.
    pub(super) fn partition_suffix_renames(&self) -> (Vec<SuffixRenameGroup<'c>>, Vec<Item<'c>>) {
        let mut by_suffixes: BTreeMap<_, Vec<&'c Change>> = BTreeMap::new();
        for (key, change) in self.changes.iter().filter_map(|&change| Some((find_replaced_suffixes(change)?, change))) {
            by_suffixes.entry(key).or_default().push(change);
        }
        by_suffixes.retain(|_, changes| changes.len() >= MIN_SUFFIX_GROUP_SIZE);
        let items = self
            .iter_items()
            .filter(|item| find_replaced_suffixes(item.change).is_none_or(|key| !by_suffixes.contains_key(&key)))
            .collect();
        let create_group = |((from, to, _), changes): (_, Vec<_>)| SuffixRenameGroup {
            from,
            to,
            count: changes.len(),
            example: Item::from_change(changes[0], self.certainty),
        };
        (by_suffixes.into_iter().map(create_group).collect(), items)
    }
}

/// Returns the old suffix, the new one, and whether the change is allowed.
///
/// A name that stops compiling is never grouped, because each needs its own fix. Neither is a change with uses.
fn find_replaced_suffixes(change: &Change) -> Option<(&str, &str, bool)> {
    if !matches!(change.change, ChangeKind::ToStringChanged | ChangeKind::PreferredNameChanged) || change.uses.is_some()
    {
        return None;
    }
    let (old, new) = (change.old.as_str()?, change.new.as_str()?);
    let prefix_length = old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count();
    let (from, to) = (old.get(prefix_length..)?, new.get(prefix_length..)?);
    [from, to]
        .iter()
        .all(|suffix| !suffix.is_empty() && suffix.bytes().all(|byte| byte.is_ascii_uppercase()))
        .then_some((from, to, change.allowed))
}

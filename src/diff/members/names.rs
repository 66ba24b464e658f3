//! The names that a member gains and loses, and the effect on source code.

use super::{Comparer, iter_names};
use crate::analysis::list_enabling_extensions;
use crate::backend::{Feature, Symbol, Target};
use crate::diff::change::Change;
use crate::diff::change::ChangeKind::{self, *};
use crate::diff::change::Severity::{self, Binary, Compatible, Source};
use crate::model::{Member, Name};

/// The fix for each lost alias of a member repeats all the others, so their number is bounded.
const MAX_ALIASES_IN_FIX: usize = 16;
/// Each added name of a member repeats its extensions. Above this product, only the first one does.
const MAX_REPEATED_EXTENSIONS: usize = 1024;
/// `Change::lost_identifiers` is for upstream's headers that a file with this extension can include.
const CPP_EXTENSION: &str = "cpp";

impl<'a> Comparer<'_, 'a> {
    /// Returns the severity of a change that only targets with `feature` expose.
    fn classify_by_feature(&self, feature: Feature) -> Severity {
        if self.scope.targets.has_feature(feature) { Source } else { Compatible }
    }

    /// Reports a new canonical name, and returns the change that the added and removed names are part of.
    pub(super) fn report_rename(&mut self, old: Member<'a>, new: Member<'a>) -> ChangeKind {
        let (old_name, new_name) = (old.name.as_str(), new.name.as_str());
        let keeps_old_name = if self.is_core() {
            self.new.by_name.contains_key(old_name)
        } else {
            self.new.listed_names.contains(old_name)
        };
        let mut features = self.scope.targets.iter_backends().map(|backend| backend.features);
        let omits_aliases = self.is_core()
            && features.any(|features| features.contains(Feature::CoreMembers) && !features.contains(Feature::Aliases));
        let renamed = self.create_change(new_name, new.value, Renamed, Source);
        let change = match keeps_old_name {
            true if omits_aliases => renamed,
            true => Change {
                change: PreferredNameChanged,
                severity: self.classify_by_feature(Feature::CanonicalNames),
                ..renamed
            },
            false => match self.describe_name_loss(renamed, old_name, Some(new)) {
                change if change.severity == Compatible => Change { change: ZeroRenamed, ..change },
                change => change,
            },
        };
        let kind = change.change;
        self.changes.push(change.with_values(old_name, new_name));
        kind
    }

    /// Adds to `change` the identifiers that disappear with `name`, and how `successor` could keep it.
    pub(super) fn describe_name_loss(&self, change: Change, name: &str, successor: Option<Member<'a>>) -> Change {
        if change.value.is_some_and(|value| self.is_core_mask_zero(value)) {
            return Change { severity: self.classify_by_feature(Feature::MaskZeroNames), ..change };
        }
        let fix = successor.filter(|_| self.is_core()).and_then(|successor| self.format_aliases_fix(successor, name));
        Change { lost_identifiers: self.list_c_identifiers(name).unwrap_or_default(), fix, ..change }
    }

    /// Returns the identifiers of the old member `name` in upstream's generated C and C++ headers.
    fn list_c_identifiers(&self, name: &str) -> Option<Vec<String>> {
        let member = self.old.by_name.get(name).filter(|_| self.is_core() || self.old.listed_names.contains(name))?;
        let symbol = Symbol::Member(self.old.enumeration?, name, member.value);
        if let Some(identifiers) = self.scope.sides.find_irregular_identifiers(symbol) {
            return Some(identifiers.clone());
        }
        let backends = Target::ALL.iter().map(|target| target.get_backend());
        let backends = backends
            .filter(|backend| backend.is_in_upstream.is_some() && backend.source_extensions.contains(&CPP_EXTENSION));
        let spellings = backends.flat_map(|backend| (backend.spell_symbol)(symbol, self.scope.options));
        Some(spellings.filter(|spelling| !spelling.is_approximate).map(|spelling| spelling.to_string()).collect())
    }

    /// Returns the `aliases` with which `successor` would keep every name that the old member `name` lost.
    fn format_aliases_fix(&self, successor: Member<'a>, name: &str) -> Option<String> {
        let old = *self
            .old
            .by_name
            .get(name)
            .filter(|old| old.aliases.len() + successor.aliases.len() <= MAX_ALIASES_IN_FIX)?;
        let aliases = iter_names(successor).skip(1).chain(self.new.iter_missing_names(old));
        Some(format!("\"aliases\" : [ {} ]", aliases.map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(", ")))
    }

    pub(super) fn report_lost_names(
        &mut self,
        old: Member<'a>,
        successor: Option<Member<'a>>,
        cause: Option<ChangeKind>,
    ) {
        for name in self.new.iter_missing_names(old) {
            let keeps_meaning = successor.is_some() || cause == Some(KindRenamed);
            let change = self.create_change(name, old.value, Removed, if keeps_meaning { Source } else { Binary });
            // A rename accounts for the canonical name only.
            let part_of = if *old.name == name { cause } else { self.cause };
            self.changes.push(Change { part_of, ..self.describe_name_loss(change, name, successor) });
        }
        for name in iter_names(old).skip(1) {
            if self.old.listed_names.contains(name)
                && self.new.by_name.contains_key(name)
                && !self.new.listed_names.contains(name)
            {
                self.changes.push(self.describe_name_loss(
                    self.create_change(name, old.value, Unlisted, Source),
                    name,
                    None,
                ));
            }
        }
    }

    pub(super) fn report_gained_names(&mut self, new: Member<'a>, is_same_member: bool, cause: Option<ChangeKind>) {
        let mut moved_member = None;
        let mut extensions: Option<Vec<&Name>> = None;
        for name in iter_names(new) {
            match self.old.by_name.get(name) {
                Some(old) if old.value == new.value => {}
                Some(&old) => {
                    self.changes.push(
                        self.create_change(name, new.value, Renumbered, Binary).with_values(old.value, new.value),
                    );
                    moved_member.get_or_insert(old);
                }
                None => {
                    let is_first_addition = extensions.is_none();
                    let extensions = extensions
                        .get_or_insert_with(|| list_enabling_extensions(self.scope.models[1], new.availability));
                    let is_listed =
                        is_first_addition || extensions.len() * new.aliases.len() <= MAX_REPEATED_EXTENSIONS;
                    let part_of = if *new.name == name { cause } else { self.cause };
                    self.changes.push(Change {
                        part_of: part_of.or((!is_listed).then_some(Added)),
                        extensions: if is_listed {
                            extensions.iter().map(ToString::to_string).collect()
                        } else {
                            Vec::new()
                        },
                        is_in_new_kind: self.old.enumeration.is_none(),
                        ..self.create_change(name, new.value, Added, Compatible)
                    });
                }
            }
        }
        if let Some(old) = moved_member.filter(|old| {
            !is_same_member && !self.scope.has_only_names && new.iter_names().any(|name| name == old.name)
        }) {
            if old.name != new.name {
                self.report_rename(old, new);
            }
            self.compare_details(old, new);
        }
    }

    pub(super) fn compare_to_string(&mut self, old: Member<'a>, new: Member<'a>, cause: Option<ChangeKind>) {
        let options = self.scope.options;
        let [before, after] = [old, new].map(|member| options.select_to_string_name(member).as_str());
        let function = Symbol::ToStringFunction(self.enumeration);
        if before != after
            && self.scope.targets.iter_backends().any(|backend| !(backend.spell_symbol)(function, options).is_empty())
        {
            let change = self.create_change(new.name, new.value, ToStringChanged, Source).with_values(before, after);
            self.changes.push(Change { part_of: cause.filter(|&cause| cause == Renamed), ..change });
        }
    }
}

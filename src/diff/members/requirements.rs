//! Compares what a module needs in order to use a member.
//!
//! A requirement is tightened, and the change is `binary`, if a module that was valid becomes invalid.

use foldhash::HashSet;

use super::Comparer;
use crate::analysis::compute_capability_closure;
use crate::diff::change::ChangeKind::{CapabilitiesChanged, ExtensionsChanged, ProvisionalChanged, VersionChanged};
use crate::diff::change::Severity::{self, Binary, Compatible};
use crate::diff::compare::list_texts;
use crate::model::{Availability, CapabilityId, Member, Name, Reference, SpirvVersion, Version};

impl<'a> Comparer<'_, 'a> {
    pub(super) fn compare_requirements(&mut self, old: Member<'a>, new: Member<'a>) {
        let availabilities @ [before, after] = [old.availability, new.availability];
        if !self.has_same_capabilities(old, new) {
            let names = [0, 1]
                .map(|side| self.scope.models[side].iter_capability_names(availabilities[side]).collect::<Vec<_>>());
            self.report_change(
                new,
                CapabilitiesChanged,
                classify_tightening(self.are_capabilities_tightened(before, after)),
                names,
            );
        }
        if !has_same_elements(before.extensions.iter().map(Name::as_str), after.extensions.iter().map(Name::as_str)) {
            let severity = classify_tightening(self.is_extension_lost(before, after));
            self.report_change(
                new,
                ExtensionsChanged,
                severity,
                availabilities.map(|availability| list_texts(&availability.extensions)),
            );
        }
        // A set is independent of the SPIR-V version, so the default for an omitted version does not apply to it.
        let has_versions = self.is_core() || before.declares_version && after.declares_version;
        if has_versions && (&before.version, &before.last_version) != (&after.version, &after.last_version) {
            self.report_change(
                new,
                VersionChanged,
                classify_tightening(is_version_lost(before, after)),
                availabilities.map(format_version_range),
            );
        }
        if before.is_provisional != after.is_provisional {
            self.report_change(new, ProvisionalChanged, Compatible, [before.is_provisional, after.is_provisional]);
        }
    }

    pub(super) fn has_same_capabilities(&self, old: Member<'a>, new: Member<'a>) -> bool {
        let new_model = self.scope.models[1];
        let successors =
            old.availability.capabilities.iter().map(|capability| match self.find_capability_successor(capability) {
                Some(id) => new_model[id].name.as_str(),
                None => self.scope.models[0].get_capability_name(capability),
            });
        has_same_elements(successors, new_model.iter_capability_names(new.availability))
    }

    /// Returns the new side's id for a capability of the old side.
    fn find_capability_successor(&self, capability: &Reference<CapabilityId>) -> Option<CapabilityId> {
        self.scope.capability_successors[capability.get_id()?.to_index()]
    }

    fn are_capabilities_tightened(&self, before: &Availability, after: &Availability) -> bool {
        let [old_model, new_model] = self.scope.models;
        let compute_closure =
            |roots: &mut dyn Iterator<Item = CapabilityId>| compute_capability_closure(new_model, roots, |_, _| true);
        // No module can declare a name that its grammar lacks, so correcting that name breaks nothing.
        let mut declarable =
            before.capabilities.iter().filter(|capability| capability.get_id().is_some() || !self.is_core());
        if self.enumeration.is_capabilities() {
            let implied = compute_closure(&mut after.iter_capability_ids());
            return declarable
                .any(|capability| self.find_capability_successor(capability).is_none_or(|id| !implied.contains(&id)));
        }
        let alternatives: HashSet<&str> = new_model.iter_capability_names(after).collect();
        let still_suffices = |capability: &Reference<CapabilityId>| match self.find_capability_successor(capability) {
            Some(id) => {
                alternatives.contains(new_model[id].name.as_str())
                    || compute_closure(&mut [id].into_iter())
                        .iter()
                        .any(|&implied| alternatives.contains(new_model[implied].name.as_str()))
            }
            None => alternatives.contains(old_model.get_capability_name(capability)),
        };
        !alternatives.is_empty() && (before.capabilities.is_empty() || !declarable.all(still_suffices))
    }

    /// Returns true if an extension no longer provides the member, directly or through one of its capabilities.
    fn is_extension_lost(&self, before: &Availability, after: &Availability) -> bool {
        let is_in_every_version = after.version == Version::Core(SpirvVersion::FIRST) && after.last_version.is_none();
        let required = after.iter_capability_ids().filter(|_| !self.enumeration.is_capabilities());
        let inherited = required.flat_map(|id| &self.scope.models[1][id].availability.extensions);
        let providers: HashSet<&Name> = after.extensions.iter().chain(inherited).collect();
        !is_in_every_version && before.extensions.iter().any(|extension| !providers.contains(extension))
    }
}

fn classify_tightening(is_tightened: bool) -> Severity {
    if is_tightened { Binary } else { Compatible }
}

/// Returns true for a higher first version, or a new or lower last one. Correcting a malformed version is neither.
fn is_version_lost(before: &Availability, after: &Availability) -> bool {
    let is_first_raised =
        before.version.to_core().is_some_and(|old| after.version.to_core().is_none_or(|new| new > old));
    let is_last_lowered = match (&before.last_version, &after.last_version) {
        (_, None) => false,
        (None, Some(_)) => true,
        (Some(old), Some(new)) => old.to_core().is_some_and(|old| new.to_core().is_none_or(|new| new < old)),
    };
    is_first_raised || is_last_lowered
}

fn has_same_elements<'n>(
    old: impl Iterator<Item = &'n str> + Clone,
    new: impl Iterator<Item = &'n str> + Clone,
) -> bool {
    old.clone().eq(new.clone()) || old.collect::<HashSet<_>>() == new.collect()
}

fn format_version_range(Availability { version, last_version, .. }: &Availability) -> String {
    last_version.as_ref().map_or_else(|| version.to_string(), |last| format!("{version} to {last}"))
}

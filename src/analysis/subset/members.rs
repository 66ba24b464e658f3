//! Decides which instructions and enumerants a consumer can use.

use foldhash::HashSet;

use super::Consumer;
use crate::analysis::compute_capability_closure;
use crate::model::{Availability, CapabilityId, Enumeration, ExtInstSet, Member, Model, SpirvVersion, Version};

/// The extension that allows a module to import a non-semantic set, and the version that it was promoted in.
const NON_SEMANTIC_EXTENSION: &str = "SPV_KHR_non_semantic_info";
const NON_SEMANTIC_VERSION: SpirvVersion = SpirvVersion { major: 1, minor: 6 };

pub(super) struct MemberFilter<'c> {
    consumer: &'c Consumer<'c>,
    /// The values of the capabilities that a module may declare, directly or by implication.
    capabilities: HashSet<u32>,
}

impl<'c> MemberFilter<'c> {
    pub(super) fn new(consumer: &'c Consumer<'c>, model: &Model) -> Self {
        let is_root = |&id: &CapabilityId| {
            let capability = &model[id].availability;
            consumer.allows_status(capability)
                && (consumer.matches_version(capability) || consumer.matches_extension(capability))
        };
        // A capability that several extensions provide can list one capability of each. It implies only the selected ones.
        let is_followed = |id: CapabilityId, implied_id: CapabilityId| {
            let (capability, implied) = (&model[id].availability, &model[implied_id].availability);
            let is_alternative = consumer.matches_extension(capability)
                && !consumer.matches_extension(implied)
                && implied.extensions.iter().any(|name| capability.extensions.contains(name));
            consumer.allows_status(implied) && !is_alternative
        };
        let roots = (0..model.get_capabilities().len()).map(CapabilityId::from_index).filter(is_root);
        Self {
            consumer,
            capabilities: compute_capability_closure(model, roots, is_followed)
                .into_iter()
                .map(|id| model[id].value)
                .collect(),
        }
    }

    pub(super) fn is_usable(&self, model: &Model, enumeration: Enumeration<'_>, member: Member<'_>) -> bool {
        let (consumer, availability) = (self.consumer, member.availability);
        if enumeration.set.is_none() && enumeration.is_capabilities() {
            return self.capabilities.contains(&member.value);
        }
        // Nothing is known about a set's unresolved capability, so it counts as kept.
        let mut required_ids = availability.capabilities.iter().map(|reference| reference.get_id());
        let has_capability = availability.capabilities.is_empty()
            || required_ids.any(|id| id.is_none_or(|id| self.capabilities.contains(&model[id].value)));
        if !has_capability || !consumer.allows_status(availability) {
            return false;
        }

        let mut kept_capabilities = availability
            .iter_capability_ids()
            .map(|id| &model[id])
            .filter(|capability| self.capabilities.contains(&capability.value));
        let is_provided = consumer.matches_extension(availability)
            || kept_capabilities
                .any(|capability| self.is_provided_with_capability(availability, &capability.availability));
        match enumeration.set {
            // The members of a set do not depend on the version of SPIR-V.
            Some(set) => {
                // A module that imports a set which is named after its extension need not declare that extension.
                let is_imported = availability.extensions.iter().any(|name| set.matches_import(name));
                self.can_import(set) && (is_provided || is_imported || availability.extensions.is_empty())
            }
            None => {
                is_provided
                    || consumer.matches_version(availability)
                    || self.is_unattributed_member(enumeration, member)
            }
        }
    }

    /// Returns true if the extension that makes `capability` usable also provides `member`, which lists it.
    fn is_provided_with_capability(&self, member: &Availability, capability: &Availability) -> bool {
        let is_from_extension = if self.consumer.matches_version(capability) {
            member.extensions.is_empty() && self.consumer.matches_extension(capability)
        } else {
            !capability.extensions.is_empty()
        };
        // A member that was promoted in another version than the capability was never part of its extension.
        let is_removed = member
            .last_version
            .as_ref()
            .and_then(Version::to_core)
            .is_some_and(|last| Some(last) < self.consumer.version);
        is_from_extension && !is_removed && (member.version == Version::None || member.version == capability.version)
    }

    /// Returns true if `member` is in no version and lists no extension, but is not merely reserved.
    fn is_unattributed_member(&self, enumeration: Enumeration<'_>, member: Member<'_>) -> bool {
        let Availability { version, extensions, capabilities, .. } = member.availability;
        if *version != Version::None || !extensions.is_empty() {
            return false;
        }
        // The enumerants of a kind that an extension added often list nothing. They are usable if the kind is.
        let is_in_extension_kind = || {
            let first_member = enumeration.iter_members().find(|member| !enumeration.is_mask() || member.value != 0);
            !enumeration.is_opcodes() && first_member.is_none_or(|first| first.availability.version == Version::None)
        };
        let is_mask_zero = enumeration.is_mask() && member.value == 0;
        capabilities.is_empty() && (is_mask_zero || is_in_extension_kind())
            || self.consumer.matches_vendor(member.name) == Some(true)
            || self.consumer.is_from_overlay(enumeration.get_name(), member.value)
    }

    fn can_import(&self, set: &ExtInstSet) -> bool {
        !set.is_non_semantic()
            || self.consumer.version >= Some(NON_SEMANTIC_VERSION)
            || self.consumer.has_extension(NON_SEMANTIC_EXTENSION)
    }
}

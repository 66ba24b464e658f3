//! What capabilities imply, and which extensions enable an instruction or enumerant.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::model::{Availability, CapabilityId, Model, Name, SpirvVersion, Version};

/// Returns `roots` and every capability that they imply, nearest first.
///
/// `is_followed` receives a capability and one that it implies directly, and decides whether the search includes it.
pub(crate) fn compute_capability_closure(
    model: &Model,
    roots: impl IntoIterator<Item = CapabilityId>,
    is_followed: impl Fn(CapabilityId, CapabilityId) -> bool,
) -> IndexSet<CapabilityId, RandomState> {
    let mut closure: IndexSet<CapabilityId, RandomState> = roots.into_iter().collect();
    let mut visited_count = 0;
    while let Some(&id) = closure.get_index(visited_count) {
        closure.extend(model[id].availability.iter_capability_ids().filter(|&implied| is_followed(id, implied)));
        visited_count += 1;
    }
    closure
}

/// Returns the member's own extensions or, if it lists none, the extensions that provide its capabilities.
///
/// A capability's list is what it implies, not what it requires, so it has only its own extensions.
pub(crate) fn list_enabling_extensions<'m>(model: &'m Model, availability: &'m Availability) -> Vec<&'m Name> {
    let required = availability.iter_capability_ids().map(|id| &model[id].availability);
    let came_by_extension = |capability: &Availability| {
        !capability.extensions.is_empty() && capability.version != Version::Core(SpirvVersion::FIRST)
    };
    let inherits_extensions = availability.extensions.is_empty()
        && !availability.is_capability
        && (availability.version == Version::None || required.clone().all(came_by_extension));
    let inherited = required.filter(|_| inherits_extensions).flat_map(|capability| &capability.extensions);
    let extensions: Vec<&Name> = availability.extensions.iter().chain(inherited).collect();
    if extensions.len() > 1 {
        IndexSet::<_, RandomState>::from_iter(extensions).into_iter().collect()
    } else {
        extensions
    }
}

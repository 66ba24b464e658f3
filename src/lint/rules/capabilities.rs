//! Rules about what capabilities imply.

use foldhash::{HashMap, HashSet};

use super::cycles::compute_components;
use crate::lint::checker::Checker;
use crate::model::{CapabilityId, VendorSuffixes, Version};
use crate::text::quote_text;

/// The capabilities that many others imply, and whose names are also ordinary words at the start of other names.
const GENERIC_NAMES: [&str; 3] = ["Shader", "Kernel", "Matrix"];
/// The number of capabilities that must start with a prefix and imply it, before others are expected to.
const MIN_REFINEMENT_COUNT: usize = 2;
/// Bounds each search for one capability, so that the rule takes linear time.
const MAX_SEARCH_STEPS: usize = 256;

pub(in crate::lint) fn check_cycles(checker: &mut Checker) {
    let capabilities = checker.model.get_capabilities();
    let list_implied =
        |index: usize| capabilities[index].availability.iter_capability_ids().map(CapabilityId::to_index).collect();
    let successors: Vec<Vec<usize>> = (0..capabilities.len()).map(list_implied).collect();
    let components = compute_components(&successors);
    let mut reported_components = HashSet::default();
    // The capability with the highest value is usually the newest, and so the one to correct.
    for (index, capability) in capabilities.iter().enumerate().rev() {
        let Some(&implied) = successors[index].iter().find(|&&implied| components[implied] == components[index]) else {
            continue;
        };
        if reported_components.insert(components[index]) {
            let [name, implied_name] = [index, implied].map(|index| quote_text(&capabilities[index].name));
            let related =
                (implied != index).then(|| (capabilities[implied].name.span, format!("this leads back to {name}")));
            let message = format!(
                "{name} implies itself{}",
                related.as_ref().map_or_default(|_| format!(" through {implied_name}"))
            );
            let hint = format!("remove {implied_name} from its `capabilities`, or another link of the cycle");
            checker.report_conflict(capability.name.span, message, related, hint);
        }
    }
}

pub(in crate::lint) fn check_implied_capabilities(checker: &mut Checker) {
    let model = checker.model;
    let stems: Vec<&str> =
        model.get_capabilities().iter().map(|capability| checker.split_suffix(&capability.name).0).collect();
    let iter_stems = || stems.iter().enumerate().map(|(index, &stem)| (CapabilityId::from_index(index), stem));
    let mut ids_by_stem: HashMap<&str, Vec<CapabilityId>> = HashMap::default();
    iter_stems().for_each(|(id, stem)| ids_by_stem.entry(stem).or_default().push(id));

    // For each stem, the number of capabilities that start with it and imply it.
    let mut refinement_counts: HashMap<&str, usize> = HashMap::default();
    for (id, stem) in iter_stems() {
        let implied_stems = model[id].availability.iter_capability_ids().map(|id| stems[id.to_index()]);
        for implied_stem in implied_stems.filter(|&implied_stem| stem.starts_with(implied_stem)) {
            *refinement_counts.entry(implied_stem).or_default() += 1;
        }
    }

    for (id, stem) in iter_stems() {
        let Some((&prefix, prefix_ids)) = iter_prefixes(stem).find_map(|prefix| ids_by_stem.get_key_value(prefix))
        else {
            continue;
        };
        // An extension rarely requires another one only because their names start alike.
        let is_related = |prefix_id: &&CapabilityId| {
            let (availability, extensions) = (&model[**prefix_id].availability, &model[id].availability.extensions);
            availability.version != Version::None
                || availability.extensions.iter().take(MAX_SEARCH_STEPS).any(|extension| extensions.contains(extension))
        };
        let Some(&expected_id) = prefix_ids.iter().take(MAX_SEARCH_STEPS).find(is_related) else { continue };
        // A common prefix alone is weak evidence, so one of these must support it.
        let has_number = stem.bytes().any(|byte| byte.is_ascii_digit());
        let has_precedent = refinement_counts.get(prefix).is_some_and(|&count| count >= MIN_REFINEMENT_COUNT);
        let is_khronos_extension_of_core = model[id].availability.version == Version::None
            && model[expected_id].availability.version != Version::None
            && checker.split_suffix(&model[id].name).1.is_none_or(VendorSuffixes::is_multi_vendor);
        if !(has_number || has_precedent || is_khronos_extension_of_core) {
            continue;
        }
        // A capability that implies anything more specific already has a deliberate list.
        let implies_only_generic =
            model[id].availability.iter_capability_ids().all(|id| GENERIC_NAMES.contains(&stems[id.to_index()]));
        // If the shorter name implies the longer one, the reverse would be a cycle.
        let is_implied_by_prefix = model[expected_id]
            .availability
            .iter_capability_ids()
            .take(MAX_SEARCH_STEPS)
            .any(|implied_id| implied_id == id);
        if !GENERIC_NAMES.contains(&prefix) && implies_only_generic && !is_implied_by_prefix {
            let [name, expected_name] = [id, expected_id].map(|id| quote_text(&model[id].name));
            let hint = format!("if the specification says that it does, add {expected_name} to its `capabilities`");
            checker.report_violation(model[id].name.span, format!("{name} does not imply {expected_name}"), hint);
        }
    }
}

/// Iterates over the proper prefixes of `name` that end between two of its components, longest first.
fn iter_prefixes(name: &str) -> impl Iterator<Item = &str> {
    (1..name.len()).rev().filter_map(|index| match name.as_bytes()[index - 1..] {
        [b'0'..=b'9', b'0'..=b'9', ..] => None,
        [_, b'A'..=b'Z' | b'0'..=b'9' | b'_', ..] | [_, b'v', b'0'..=b'9', ..] => Some(&name[..index]),
        _ => None,
    })
}

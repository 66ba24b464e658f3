//! Compares the generator ids and the reserved ranges of two copies of `spir-v.xml`.

use std::collections::BTreeMap;

use super::change::ChangeKind::{GeneratorChanged, ReservationChanged};
use super::change::Severity::Compatible;
use super::change::{Change, REGISTRY_SET};
use crate::diagnostic::Span;
use crate::parser::{Generator, Registry};

/// Overlapping ranges are an error in `lint`. This bounds the text that they produce.
const MAX_NAMED_VENDORS: usize = 3;

pub(super) fn compare_registries(registries: [&Registry; 2], changes: &mut Vec<Change>) {
    let mut generators: BTreeMap<u32, [Option<&Generator>; 2]> = BTreeMap::new();
    // For each type of range, the ranges that start (true) or have ended (false) at each value.
    let mut boundaries: BTreeMap<&str, BTreeMap<u64, Vec<_>>> = BTreeMap::new();
    for (side, registry) in registries.into_iter().enumerate() {
        registry
            .generators
            .iter()
            .for_each(|generator| generators.entry(generator.id).or_default()[side] = Some(generator));
        for range in &registry.ranges {
            let Some(vendor) = range.vendor.as_deref() else { continue };
            let events = boundaries.entry(&range.range_type).or_default();
            for (is_start, value) in
                [(true, u64::from(*range.values.start())), (false, u64::from(*range.values.end()) + 1)]
            {
                events.entry(value).or_default().push((is_start, side, (vendor, range.span)));
            }
        }
    }

    for (id, generators) in generators {
        let [old, new] = generators.map(|generator| generator.map(describe_generator));
        if old != new {
            let change =
                Change::new(Some(REGISTRY_SET), "generator", GeneratorChanged, Compatible).with_values(old, new);
            changes.push(Change {
                value: Some(id),
                span: generators[1].map_or_default(|generator| generator.span),
                ..change
            });
        }
    }
    // Values are compared instead of elements, so that splitting or merging a vendor's ranges is no change.
    for (range_type, events) in boundaries {
        let mut open_ranges: [BTreeMap<&str, (usize, Span)>; 2] = Default::default();
        let mut segments: Vec<(u64, [Option<String>; 2], Span)> = Vec::new();
        for (value, events) in events {
            for (is_start, side, (vendor, span)) in events {
                let (count, _) = open_ranges[side].remove(vendor).unwrap_or_default();
                let count = if is_start { count + 1 } else { count - 1 };
                open_ranges[side].extend((count > 0).then_some((vendor, (count, span))));
            }
            let list_vendors = |ranges: &BTreeMap<&str, _>| {
                ranges.keys().take(MAX_NAMED_VENDORS).copied().collect::<Vec<_>>().join(" and ")
            };
            let vendors = open_ranges.each_ref().map(|ranges| (!ranges.is_empty()).then(|| list_vendors(ranges)));
            segments.push((value, vendors, open_ranges[1].values().next().map_or_default(|(_, span)| *span)));
        }
        segments.dedup_by(|next, previous| next.1 == previous.1);
        for [(start, [old, new], span), (end, ..)] in
            segments.array_windows().filter(|[(_, [old, new], _), _]| old != new)
        {
            let change = Change::new(Some(REGISTRY_SET), range_type, ReservationChanged, Compatible)
                .with_values(old.clone(), new.clone());
            let name = if *start == end - 1 { start.to_string() } else { format!("{start}-{}", end - 1) };
            changes.push(Change { name, value: u32::try_from(*start).ok(), span: *span, ..change });
        }
    }
}

fn describe_generator(Generator { vendor, tool, .. }: &Generator) -> String {
    tool.as_ref().map_or_else(|| vendor.clone(), |tool| format!("{vendor}: {tool}"))
}

//! Rules about `spir-v.xml`, and about the values that it reserves.

use foldhash::{HashMap, HashSet};

use super::FIRST_VENDOR_VALUE;
use crate::analysis::reservations::{
    ENUMERANT_RANGE_TYPE, OPCODE_RANGE_TYPE, Reservations, get_range_type, is_reserved_for, iter_owner_keys,
    iter_range_types, to_range_number, to_vendor_key,
};
use crate::lint::checker::Checker;
use crate::model::{Enumeration, Member, VendorSuffixes};
use crate::parser::ReservedRange;
use crate::text::quote_text;

/// Opcodes and generator ids have 16 bits.
const MAX_HALF_WORD: u32 = 0xffff;
/// The keys of the owners whose ranges are for no single vendor. "N/A" marks a range that is only padding.
const NON_VENDOR_KEYS: [&str; 2] = ["khronos", "n/a"];

pub(in crate::lint) fn check_elements(checker: &mut Checker) {
    let Some(registry) = &checker.model.registry else { return };
    for unknown in &registry.unknown_names {
        let message = format!("the name {} is not valid here, and is ignored", quote_text(&unknown.name));
        checker.report_violation(
            unknown.span,
            message,
            format!("use one of `{}`", unknown.expected_names.join("`, `")),
        );
    }

    let range_types: HashSet<&str> = iter_range_types(checker.model).collect();
    for range in &registry.ranges {
        let max_number = match &*range.range_type {
            OPCODE_RANGE_TYPE => MAX_HALF_WORD,
            ENUMERANT_RANGE_TYPE => u32::MAX,
            range_type if range_types.contains(range_type) => u32::BITS - 1,
            range_type => {
                let message =
                    format!("the `type` {} matches no enumeration, so this range is ignored", quote_text(range_type));
                let hint =
                    "use `opcode`, `enumerant`, `MemoryOperand`, `ImageOperand` or the name of another mask kind";
                checker.report_violation(range.span, message, hint);
                continue;
            }
        };
        if *range.values.end() > max_number {
            let message = format!("{} exceeds the maximum, {max_number}", describe_range(range));
            checker.report_violation(range.span, message, "correct `end`; the range of a mask counts bits from 0");
        }
    }

    for generator in &registry.generators {
        let (problem, hint) = if generator.id > MAX_HALF_WORD {
            ("does not fit in 16 bits", "use the `start` of `<unused>`, and then increment that")
        } else if generator.vendor.trim().is_empty() {
            ("has no vendor", "add the attribute `vendor`")
        } else {
            continue;
        };
        checker.report_violation(generator.span, format!("the generator id {} {problem}", generator.id), hint);
    }
}

pub(in crate::lint) fn check_overlaps(checker: &mut Checker) {
    let Some(registry) = &checker.model.registry else { return };
    let mut ranges: Vec<&ReservedRange> = registry.ranges.iter().collect();
    ranges.sort_by_key(|range| (&range.range_type, range.values.start()));
    for ranges in ranges.chunk_by(|a, b| a.range_type == b.range_type) {
        let mut furthest = ranges[0];
        for &range in &ranges[1..] {
            if range.values.start() <= furthest.values.end() {
                // A new reservation is correct, and the unreserved range that it was taken from is not.
                let (range, other) = if furthest.vendor.is_none() { (furthest, range) } else { (range, furthest) };
                let message = format!("{} overlaps {}", describe_range(range), describe_range(other));
                let hint = match range.vendor {
                    Some(_) => "take the values from the start of the unreserved range instead",
                    None => "change its `start` or `end` to exclude the reserved values",
                };
                checker.report_conflict(range.span, message, Some((other.span, "the other range".to_owned())), hint);
            }
            furthest = std::cmp::max_by_key(range, furthest, |range| range.values.end());
        }
    }

    let mut generators = HashMap::default();
    for generator in &registry.generators {
        if let Some(first_span) = generators.insert(generator.id, generator.span) {
            let related = (first_span, "also assigned here".to_owned());
            let message = format!("the generator id {} is assigned twice", generator.id);
            checker.report_conflict(
                generator.span,
                message,
                Some(related),
                "use the `start` of `<unused>`, and then increment that",
            );
        }
    }
    let mut generators: Vec<_> = generators.into_iter().collect();
    generators.sort();
    for unused in &registry.unused_generator_ids {
        let candidates = &generators[..generators.partition_point(|(id, _)| id <= unused.values.end())];
        if let Some(&(id, span)) = candidates.last().filter(|(id, _)| unused.values.contains(id)) {
            let message = format!("the unused generator ids include {id}, which is assigned");
            let hint = format!("set `start` to {}", u64::from(id) + 1);
            checker.report_conflict(unused.span, message, Some((span, "assigned here".to_owned())), hint);
        }
    }
}

fn describe_range(ReservedRange { range_type, values, vendor, .. }: &ReservedRange) -> String {
    let range = format!("{} range {} to {}", quote_text(range_type), values.start(), values.end());
    match vendor {
        Some(vendor) => format!("the {range} of {}", quote_text(vendor)),
        None => format!("the unreserved {range}"),
    }
}

/// Calls `check_member` with each core member to which ranges apply, and the range that reserves it.
fn visit_reservations<'m, 'd>(
    checker: &mut Checker<'m, 'd>,
    mut check_member: impl FnMut(&mut Checker<'m, 'd>, Enumeration<'m>, Member<'m>, Option<&'m ReservedRange>),
) {
    let model = checker.model;
    let reservations_by_type = Reservations::index_by_type(model);
    for enumeration in model.iter_core_enumerations() {
        let Some(reservations) =
            get_range_type(enumeration).and_then(|range_type| reservations_by_type.get(range_type))
        else {
            continue;
        };
        // The vendor that introduces a kind numbers it from zero, whoever has reserved those values.
        let first_value =
            if checker.is_extension_kind(enumeration) && !enumeration.is_mask() { FIRST_VENDOR_VALUE } else { 0 };
        for member in enumeration.iter_members().filter(|member| member.value >= first_value) {
            if let Some(number) = to_range_number(enumeration, member.value) {
                check_member(checker, enumeration, member, reservations.find_range(number));
            }
        }
    }
}

fn describe_value(enumeration: Enumeration<'_>, member: Member<'_>) -> String {
    let noun = if enumeration.is_opcodes() {
        "opcode"
    } else if enumeration.is_mask() {
        "bit"
    } else {
        "value"
    };
    format!("{} has the {noun} {}", quote_text(member.name), to_range_number(enumeration, member.value).unwrap_or(0))
}

pub(in crate::lint) fn check_reserved_values(checker: &mut Checker) {
    visit_reservations(checker, |checker, enumeration, member, range| {
        if range.is_none() {
            let message = format!("{}, which no vendor has reserved", describe_value(enumeration, member));
            checker.report_violation(
                member.provenance.value_span,
                message,
                "reserve it in `spir-v.xml`, or use one from your own range",
            );
        }
    });
}

pub(in crate::lint) fn check_range_vendors(checker: &mut Checker) {
    let Some(registry) = &checker.model.registry else { return };
    let owner_keys: HashSet<String> = registry.ranges.iter().flat_map(iter_owner_keys).collect();
    let members = checker.model.iter_core_enumerations().flat_map(Enumeration::iter_members);
    let suffixes: HashSet<&str> =
        members.flat_map(|member| member.iter_names()).filter_map(|name| checker.split_suffix(name).1).collect();
    let claimed_keys: HashSet<String> =
        suffixes.into_iter().map(to_vendor_key).chain(NON_VENDOR_KEYS.map(str::to_owned)).collect();
    // A suffix that identifies no vendor may abbreviate any vendor for which the grammar has no other suffix.
    let may_abbreviate_owner = |suffix: &str, range: &ReservedRange| {
        VendorSuffixes::find_registry_name(suffix).is_none()
            && !owner_keys.contains(&to_vendor_key(suffix))
            && !iter_owner_keys(range).any(|key| claimed_keys.contains(&key))
    };
    visit_reservations(checker, |checker, enumeration, member, range| {
        let (Some(range), (_, Some(suffix))) = (range, checker.split_suffix(member.name)) else { return };
        // A name that was promoted or adopted keeps the value of the name that it came from.
        let may_use_range = |suffix: &str| {
            VendorSuffixes::is_multi_vendor(suffix)
                || is_reserved_for(range, suffix)
                || may_abbreviate_owner(suffix, range)
        };
        if !member.iter_names().filter_map(|name| checker.split_suffix(name).1).any(may_use_range) {
            let owner = quote_text(range.vendor.as_deref().unwrap_or_default());
            let message = format!("{}, which {owner} has reserved", describe_value(enumeration, member));
            let hint = match VendorSuffixes::find_registry_name(suffix) {
                Some(vendor) => format!("use one from a range of {}", quote_text(vendor)),
                None => format!(
                    "use one from your own range, whose `vendor` in `spir-v.xml` must start with the word {}",
                    quote_text(suffix)
                ),
            };
            checker.report_conflict(
                member.provenance.value_span,
                message,
                Some((range.span, "reserved here".to_owned())),
                hint,
            );
        }
    });
}

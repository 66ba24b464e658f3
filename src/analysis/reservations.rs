//! Queries on the ranges of values that vendors have reserved in `spir-v.xml`.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::model::{Enumeration, Model, VendorSuffixes};
use crate::parser::ReservedRange;

/// The `type` of the ranges of core opcodes.
pub(crate) const OPCODE_RANGE_TYPE: &str = "opcode";
/// The `type` of the ranges that all value enums share.
pub(crate) const ENUMERANT_RANGE_TYPE: &str = "enumerant";
/// The mask kinds that the registry names differently, and their `type` there.
const MASK_RANGE_TYPES: [(&str, &str); 2] = [("MemoryAccess", "MemoryOperand"), ("ImageOperands", "ImageOperand")];
/// The `type`s that upstream's registry has for the other mask kinds. A partial grammar may lack those kinds.
const UPSTREAM_MASK_TYPES: [&str; 3] = ["LoopControl", "FunctionControl", "FPFastMathMode"];

/// The reserved ranges of one `type`, indexed by value.
#[derive(Default)]
pub(crate) struct Reservations<'m> {
    /// Both the starts and the ends ascend.
    ranges: Vec<&'m ReservedRange>,
}

impl<'m> Reservations<'m> {
    /// Returns `None` if the model has no registry, or the registry has no range of `range_type`.
    pub(crate) fn from_range_type(model: &'m Model, range_type: &str) -> Option<Self> {
        Self::index_by_type(model).remove(range_type)
    }

    /// Returns the reservations of each `type` that the registry has.
    pub(crate) fn index_by_type(model: &'m Model) -> HashMap<&'m str, Self> {
        let mut index: HashMap<&str, Self> = HashMap::default();
        for range in iter_ranges(model) {
            index.entry(&range.range_type).or_default().ranges.extend(range.vendor.is_some().then_some(range));
        }
        for Self { ranges } in index.values_mut() {
            ranges.sort_by_key(|range| range.values.start());
            ranges.dedup_by(|range, previous| range.values.end() <= previous.values.end());
        }
        index
    }

    /// Returns the range that reserves `number` for a vendor. For a mask, `number` is the index of a bit.
    pub(crate) fn find_range(&self, number: u32) -> Option<&'m ReservedRange> {
        let index = self.ranges.partition_point(|range| *range.values.end() < number);
        self.ranges.get(index).copied().filter(|range| range.values.contains(&number))
    }
}

/// Returns the `type` of the ranges that apply to `enumeration`. Those of an extended set have none.
pub(crate) fn get_range_type(enumeration: Enumeration<'_>) -> Option<&str> {
    let name = enumeration.get_name();
    enumeration.set.is_none().then(|| match MASK_RANGE_TYPES.iter().find(|(kind_name, _)| *kind_name == name) {
        _ if enumeration.is_opcodes() => OPCODE_RANGE_TYPE,
        _ if !enumeration.is_mask() => ENUMERANT_RANGE_TYPE,
        Some((_, range_type)) => range_type,
        None => name,
    })
}

/// Iterates over each `type` that a range may have, with repetitions.
pub(crate) fn iter_range_types(model: &Model) -> impl Iterator<Item = &str> {
    let upstream_types = [OPCODE_RANGE_TYPE, ENUMERANT_RANGE_TYPE].into_iter().chain(UPSTREAM_MASK_TYPES);
    let renamed_types = MASK_RANGE_TYPES.map(|(_, range_type)| range_type);
    upstream_types.chain(renamed_types).chain(model.iter_core_enumerations().filter_map(get_range_type))
}

/// Returns `value` as the registry counts it: itself or, in a mask, the index of its bit. A mask's zero has none.
pub(crate) fn to_range_number(enumeration: Enumeration<'_>, value: u32) -> Option<u32> {
    if enumeration.is_mask() { value.checked_ilog2() } else { Some(value) }
}

/// Returns true if `range` is reserved for `vendor`, which is a suffix or a name of the registry, in any case.
///
/// The first word of the range's vendor is sufficient, such as the `Intel` of "Intel, Inc.".
pub(crate) fn is_reserved_for(range: &ReservedRange, vendor: &str) -> bool {
    let key = to_vendor_key(vendor);
    iter_owner_keys(range).any(|owner_key| owner_key == key)
}

/// Returns the name under which the ranges of `vendor` are found. See [`is_reserved_for`].
pub(crate) fn to_vendor_key(vendor: &str) -> String {
    VendorSuffixes::find_registry_name(vendor).unwrap_or(vendor).to_ascii_lowercase()
}

/// Iterates over the results of [`to_vendor_key`] that match `range`: its vendor, and the first word of that.
pub(crate) fn iter_owner_keys(range: &ReservedRange) -> impl Iterator<Item = String> {
    let owner = range.vendor.as_deref();
    [owner, owner.and_then(|owner| owner.split([' ', ',', '.']).next())]
        .into_iter()
        .flatten()
        .map(str::to_ascii_lowercase)
}

/// Returns the ranges of every `type` that are reserved for `vendor`, in file order. See [`is_reserved_for`].
pub(crate) fn list_vendor_ranges<'m>(model: &'m Model, vendor: &str) -> Vec<&'m ReservedRange> {
    iter_ranges(model).filter(|range| is_reserved_for(range, vendor)).collect()
}

/// Returns the next number of `range_type` that `vendor` can assign, or `None` if its ranges are full.
///
/// That is the first one after the highest that `model` uses, because a gap is often a withdrawn or unpublished value.
/// The lowest gap is returned only if no such number is left.
pub(crate) fn find_next_free_number(model: &Model, range_type: &str, vendor: &str) -> Option<u32> {
    let mut used_numbers = BTreeSet::new();
    for enumeration in
        model.iter_core_enumerations().filter(|&enumeration| get_range_type(enumeration) == Some(range_type))
    {
        used_numbers.extend(enumeration.iter_members().filter_map(|member| to_range_number(enumeration, member.value)));
    }
    let mut ranges = list_vendor_ranges(model, vendor);
    ranges.retain(|range| range.range_type == range_type);
    ranges.sort_by_key(|range| range.values.start());

    let highest_number = ranges.iter().filter_map(|range| used_numbers.range(range.values.clone()).next_back()).max();
    let find_free_from = |mut first_number: u32| {
        ranges.iter().find_map(|range| {
            let mut numbers = first_number.max(*range.values.start())..=*range.values.end();
            first_number = first_number.max(*range.values.end());
            numbers.find(|number| !used_numbers.contains(number))
        })
    };
    highest_number.and_then(|&number| find_free_from(number)).or_else(|| find_free_from(0))
}

fn iter_ranges(model: &Model) -> impl Iterator<Item = &ReservedRange> {
    model.registry.iter().flat_map(|registry| &registry.ranges)
}

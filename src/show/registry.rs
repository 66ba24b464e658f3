//! Describes what `spir-v.xml` records about an unused value or a vendor.

use std::ops::RangeInclusive;

use indexmap::IndexSet;

use super::description::{SymbolDescription, format_value, qualify_name};
use super::search::Query;
use crate::analysis::reservations::{self, ENUMERANT_RANGE_TYPE, OPCODE_RANGE_TYPE, Reservations};
use crate::model::{Enumeration, Model};

/// Describes each reserved value that `query` selects and `model` does not use.
pub(super) fn describe_unused_values(model: &Model, query: &Query<'_>) -> Vec<SymbolDescription> {
    if let Some(number) = query.get_unqualified_number() {
        // A number that is an opcode gets no remark on the enumerants.
        let is_used_in = |range_type| {
            let mut scopes =
                model.iter_core_enumerations().filter(|&scope| reservations::get_range_type(scope) == Some(range_type));
            scopes.any(|scope| scope.find_member(number).is_some())
        };
        let unused_types =
            [OPCODE_RANGE_TYPE, ENUMERANT_RANGE_TYPE].into_iter().take_while(|range_type| !is_used_in(range_type));
        let describe_type =
            |range_type| describe_reservation(model, &format!("{number}: unused {range_type}"), range_type, number);
        return unused_types.filter_map(describe_type).collect();
    }
    let describe_scope = |scope: Enumeration<'_>| {
        let [value] = query.list_values(scope)[..] else { return None };
        if scope.find_member(value).is_some() || scope.is_mask() && !value.is_power_of_two() {
            return None;
        }
        let (range_type, number) = (reservations::get_range_type(scope)?, reservations::to_range_number(scope, value)?);
        let noun = if scope.is_mask() { format!("bit {number}") } else { range_type.to_owned() };
        let title = format!("{}: unused {noun}", qualify_name(scope, &format_value(scope, value)));
        describe_reservation(model, &title, range_type, number)
    };
    model
        .iter_core_enumerations()
        .filter(|&scope| query.contains_scope_name(scope))
        .filter_map(describe_scope)
        .collect()
}

fn describe_reservation(model: &Model, title: &str, range_type: &str, number: u32) -> Option<SymbolDescription> {
    let range = Reservations::from_range_type(model, range_type)?.find_range(number)?;
    let mut description = SymbolDescription::new(title);
    description.add_lines("reserved by", &range.vendor);
    description.add_lines("range", [format_range(&range.values)]);
    Some(description)
}

/// Describes the ranges of `vendor`, which is a suffix or a name in the registry. Returns `None` if it has no range.
pub(super) fn describe_vendor(model: &Model, vendor: &str) -> Option<SymbolDescription> {
    let ranges = reservations::list_vendor_ranges(model, vendor);
    let mut description = SymbolDescription::new(&format!("{}: vendor", ranges.first()?.vendor.as_ref()?));
    for range_type in ranges.iter().map(|range| range.range_type.as_str()).collect::<IndexSet<_>>() {
        let typed_ranges = ranges.iter().filter(|range| range.range_type == range_type);
        let mut values: Vec<&RangeInclusive<u32>> = typed_ranges.map(|range| &range.values).collect();
        values.sort_by_key(|values| values.start());
        let values = values.into_iter().map(format_range);
        let next_number = reservations::find_next_free_number(model, range_type, vendor);
        let next_number = next_number.map_or("none".to_owned(), |number| number.to_string());
        match range_type {
            OPCODE_RANGE_TYPE => description.add_list("opcodes", ", ", values),
            ENUMERANT_RANGE_TYPE => description.add_list("enumerants", ", ", values),
            _ => {
                let mask = model
                    .iter_core_enumerations()
                    .find(|&scope| reservations::get_range_type(scope) == Some(range_type));
                let (name, bits) =
                    (mask.map_or(range_type, Enumeration::get_name), values.collect::<Vec<_>>().join(", "));
                description.add_lines("mask bits", [format!("{name}: {bits}")]);
            }
        }
        description.add_lines("  next free", [next_number]);
    }
    Some(description)
}

fn format_range(values: &RangeInclusive<u32>) -> String {
    let (start, end) = (values.start(), values.end());
    if start == end { start.to_string() } else { format!("{start} to {end}") }
}

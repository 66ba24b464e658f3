//! The order of enums and of the names in them, which all core headers share.

use foldhash::{HashMap, HashSet};

use super::reserved::is_capitalized;
use crate::backend::Options;
use crate::model::{Enumeration, Model, Name};
use crate::text::iter_table_rows;

const ENUM_ORDER: &str = include_str!("../../../grammar/tables/enum-order.txt");

static MASK_NONE: Name = Name::from_static("MaskNone");
static MAX: Name = Name::from_static("Max");

/// The rows of one enumeration: `MaskNone`, its names and aliases by value and then by name, and `Max`.
pub(crate) struct Listing<'m> {
    pub(super) enumeration: Enumeration<'m>,
    pub(super) rows: Vec<Row<'m>>,
    /// The names from the grammar, so that each language can look up the few that would collide.
    pub(super) names: HashSet<&'m Name>,
    /// Those for which `is_capitalized` is false. Only these can start with a digit or be a macro.
    pub(super) uncapitalized_names: Vec<&'m Name>,
}

#[derive(Clone, Copy)]
pub(super) struct Row<'m> {
    pub(super) name: &'m Name,
    pub(super) value: u32,
    pub(super) role: RowRole,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum RowRole {
    /// The name that `ToString` returns for the value.
    ToStringResult,
    OtherName,
    /// The header adds it; the grammar does not have it.
    Generated,
}

impl<'m> Listing<'m> {
    pub(in crate::backend) fn list_all(model: &'m Model, options: &Options) -> Vec<Self> {
        let ranks: HashMap<&str, usize> = iter_table_rows(ENUM_ORDER).zip(0..).collect();
        let mut listings: Vec<Self> =
            model.iter_core_enumerations().map(|enumeration| Self::new(enumeration, options)).collect();
        listings.sort_by_cached_key(|listing| ranks.get(listing.enumeration.get_name()).copied().unwrap_or(usize::MAX));
        listings
    }

    /// Returns a listing without rows, for spelling names.
    pub(super) fn create_empty(enumeration: Enumeration<'m>) -> Self {
        Self { enumeration, rows: Vec::new(), names: HashSet::default(), uncapitalized_names: Vec::new() }
    }

    fn new(enumeration: Enumeration<'m>, options: &Options) -> Self {
        let mut rows =
            Vec::with_capacity(2 + enumeration.iter_members().map(|member| 1 + member.aliases.len()).sum::<usize>());
        rows.push(Row { name: &MASK_NONE, value: 0, role: RowRole::Generated });
        for member in enumeration.iter_members().filter(|member| !enumeration.is_mask() || member.value != 0) {
            let (first_index, to_string_name) = (rows.len(), options.select_to_string_name(member));
            let get_role =
                |name| if std::ptr::eq(name, to_string_name) { RowRole::ToStringResult } else { RowRole::OtherName };
            rows.extend(member.iter_names().map(|name| Row { name, value: member.value, role: get_role(name) }));
            rows[first_index..].sort_unstable_by_key(|row| row.name.as_str());
        }
        let names = rows[1..].iter().map(|row| row.name);
        let (uncapitalized_names, names) =
            (names.clone().filter(|name| !is_capitalized(name)).collect(), names.collect());
        rows.push(Row { name: &MAX, value: 0x7fff_ffff, role: RowRole::Generated });
        Self { enumeration, rows, names, uncapitalized_names }
    }
}

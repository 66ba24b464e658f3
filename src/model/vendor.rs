//! The vendor suffixes of names, such as the `KHR` of `OpTraceRayKHR`.

use std::sync::LazyLock;

use foldhash::HashSet;

use super::{Enumeration, Model};
use crate::text::iter_table_rows;

const VENDORS: &str = include_str!("../../grammar/tables/vendors.txt");
/// The vendor of the suffixes that several vendors agree on.
const KHRONOS: &str = "Khronos";
/// Bounds the search for a suffix.
const MAX_SUFFIX_BYTES: usize = 32;

/// The registered vendor suffixes, and those of a grammar's extensions.
pub(crate) struct VendorSuffixes(HashSet<String>);

impl VendorSuffixes {
    pub(crate) fn from_extensions<'e>(extensions: impl IntoIterator<Item = &'e str>) -> Self {
        let registered = iter_vendors().map(|(suffix, _)| suffix);
        let suffixes: HashSet<&str> =
            registered.chain(extensions.into_iter().filter_map(Self::parse_extension_vendor)).collect();
        Self(suffixes.into_iter().map(str::to_owned).collect())
    }

    pub(crate) fn from_model(model: &Model) -> Self {
        let members = model.iter_core_enumerations().flat_map(Enumeration::iter_members);
        Self::from_extensions(members.flat_map(|member| &member.availability.extensions).map(|name| name.as_str()))
    }

    /// Returns the `VENDOR` of `SPV_VENDOR_name`.
    pub(crate) fn parse_extension_vendor(extension: &str) -> Option<&str> {
        Some(extension.strip_prefix("SPV_")?.split_once('_')?.0).filter(|vendor| !vendor.is_empty())
    }

    /// Returns the name that `spir-v.xml` uses for the vendor of a registered `suffix`, in any letter case.
    pub(crate) fn find_registry_name(suffix: &str) -> Option<&'static str> {
        iter_vendors().find(|(registered, _)| registered.eq_ignore_ascii_case(suffix)).map(|(_, name)| name)
    }

    /// Returns true for `KHR` and `EXT`.
    pub(crate) fn is_multi_vendor(suffix: &str) -> bool {
        Self::find_registry_name(suffix) == Some(KHRONOS)
    }

    /// Splits `name` into its stem and its longest vendor suffix, which has no lowercase letter.
    pub(crate) fn split_suffix<'n>(&self, name: &'n str) -> (&'n str, Option<&'n str>) {
        let max_length =
            name.bytes().rev().take(MAX_SUFFIX_BYTES).take_while(|byte| !byte.is_ascii_lowercase()).count();
        let mut splits =
            ((name.len() - max_length).max(1)..name.len()).filter_map(|index| name.split_at_checked(index));
        splits.find(|(_, suffix)| self.0.contains(*suffix)).map_or((name, None), |(stem, suffix)| (stem, Some(suffix)))
    }
}

/// Iterates over each registered suffix and the name of its vendor in `spir-v.xml`.
fn iter_vendors() -> impl Iterator<Item = (&'static str, &'static str)> {
    static ROWS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
        iter_table_rows(VENDORS)
            .filter_map(|row| row.split_once(' '))
            .map(|(suffix, name)| (suffix, name.trim()))
            .collect()
    });
    ROWS.iter().copied()
}

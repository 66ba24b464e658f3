//! What a consumer supports: a version, extensions, the vendors of those extensions, and its own overlays.

use foldhash::HashSet;

use super::Subset;
use crate::model::{Availability, Model, SpirvVersion, VendorSuffixes};

pub(super) struct Consumer<'s> {
    /// `None` if only provisional members are dropped. Every version and extension then counts as selected.
    pub(super) version: Option<SpirvVersion>,
    vendor_suffixes: VendorSuffixes,
    extensions: HashSet<&'s str>,
    vendors: HashSet<&'s str>,
    no_provisional: bool,
    /// The name of the enumeration, and the value, of each member that only an overlay declares.
    overlay_members: HashSet<(String, u32)>,
}

impl<'s> Consumer<'s> {
    pub(super) fn new(subset: &'s Subset, model: &Model) -> Self {
        let extensions = subset.extensions.iter().map(String::as_str);
        let overlay_members = model.overlay_members.iter().filter(|member| !member.is_in_base);
        Self {
            version: subset.version.or((!subset.extensions.is_empty()).then_some(model.version)),
            vendor_suffixes: VendorSuffixes::from_extensions(
                model.list_extensions().into_iter().map(|name| name.as_str()),
            ),
            vendors: extensions.clone().filter_map(VendorSuffixes::parse_extension_vendor).collect(),
            extensions: extensions.collect(),
            no_provisional: subset.no_provisional,
            overlay_members: overlay_members.map(|member| (member.enumeration_name.clone(), member.value)).collect(),
        }
    }

    /// Returns false for a provisional member if those are dropped.
    pub(super) fn allows_status(&self, availability: &Availability) -> bool {
        !(self.no_provisional && availability.is_provisional)
    }

    /// Returns true if the selected version has the member.
    pub(super) fn matches_version(&self, availability: &Availability) -> bool {
        self.version.is_none_or(|version| availability.includes_version(version))
    }

    /// Returns true if one of the member's own extensions is selected.
    pub(super) fn matches_extension(&self, availability: &Availability) -> bool {
        availability.extensions.iter().any(|name| self.has_extension(name))
    }

    pub(super) fn has_extension(&self, name: &str) -> bool {
        self.version.is_none() || self.extensions.contains(name)
    }

    pub(super) fn is_from_overlay(&self, enumeration_name: &str, value: u32) -> bool {
        self.overlay_members.contains(&(enumeration_name.to_owned(), value))
    }

    /// Returns whether a selected extension has the vendor suffix of `name`, or `None` if `name` has no suffix.
    pub(super) fn matches_vendor(&self, name: &str) -> Option<bool> {
        self.vendor_suffixes.split_suffix(name).1.map(|suffix| self.version.is_none() || self.vendors.contains(suffix))
    }
}

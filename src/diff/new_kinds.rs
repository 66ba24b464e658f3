//! Finds the extensions that introduce a new operand kind, whose enumerants usually list none themselves.

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;

use super::change::{CORE_SET, Change};
use crate::analysis::list_enabling_extensions;
use crate::model::{Enumeration, Model, VendorSuffixes};

/// Each enumerant repeats the extensions of its kind, so their number is bounded.
const MAX_KIND_EXTENSIONS: usize = 8;

/// Sets `extensions` in the added enumerants of new core kinds that have none.
///
/// They are the extensions of the members that have an operand of the kind. A kind that is passed as a constant is
/// no operand's kind, and belongs to the new extension with its vendor suffix, if there is exactly one.
pub(super) fn assign_kind_extensions([old, new]: [&Model; 2], changes: &mut [Change]) {
    let lacks_extensions =
        |change: &Change| change.is_in_new_kind && change.set == CORE_SET && change.extensions.is_empty();
    // `None` if a module can use the kind without an extension.
    let mut kind_extensions: HashMap<&str, Option<IndexSet<&str, RandomState>>> = HashMap::default();
    let kind_names: HashSet<String> =
        changes.iter().filter(|change| lacks_extensions(change)).map(|change| change.kind.clone()).collect();
    if kind_names.is_empty() {
        return;
    }
    for member in new.iter_core_enumerations().flat_map(Enumeration::iter_members) {
        let operand_kinds = member.operands.iter().map(|operand| new.get_kind_name(&operand.kind));
        for kind_name in operand_kinds.filter(|name| kind_names.contains(*name)).collect::<HashSet<_>>() {
            let extensions = list_enabling_extensions(new, member.availability);
            let entry = kind_extensions.entry(kind_name).or_insert_with(|| Some(IndexSet::default()));
            entry.iter_mut().for_each(|all| all.extend(extensions.iter().map(|name| name.as_str())));
            entry.take_if(|all| extensions.is_empty() || all.len() > MAX_KIND_EXTENSIONS);
        }
    }

    let old_extensions: HashSet<_> = old.list_extensions().into_iter().collect();
    let added_extensions: Vec<&str> = new
        .list_extensions()
        .into_iter()
        .filter(|name| !old_extensions.contains(name))
        .map(|name| name.as_str())
        .collect();
    let suffixes = VendorSuffixes::from_extensions(added_extensions.iter().copied());
    let mut extensions_by_vendor: HashMap<Option<&str>, Vec<&str>> = HashMap::default();
    added_extensions.iter().for_each(|name| {
        extensions_by_vendor.entry(VendorSuffixes::parse_extension_vendor(name)).or_default().push(name)
    });

    for change in changes.iter_mut().filter(|change| lacks_extensions(change)) {
        let vendor = suffixes.split_suffix(&change.name).1.or(suffixes.split_suffix(&change.kind).1);
        change.extensions =
            match (kind_extensions.get(change.kind.as_str()), extensions_by_vendor.get(&vendor).map(Vec::as_slice)) {
                (Some(extensions), _) => extensions.iter().flatten().map(|&name| name.to_owned()).collect(),
                (None, Some(&[extension])) if vendor.is_some() => vec![extension.to_owned()],
                (None, _) => Vec::new(),
            };
    }
}

//! Combines the declarations of one value into one member, and records what an overlay contributed.

use indexmap::IndexSet;

use super::resolve::SymbolTable;
use crate::model::{Availability, CAPABILITY_KIND_NAME, Model, Name, OPCODE_ENUM_NAME, OverlayMember, Version};
use crate::parser::MemberDeclaration;

/// `first` is the declaration that `member` is merged into, or `member` itself.
pub(super) fn describe_overlay_member(
    enumeration_name: &str,
    member: &MemberDeclaration,
    first: &MemberDeclaration,
) -> OverlayMember {
    let list_additions =
        |names: &mut dyn Iterator<Item = &Name>, existing: &mut dyn Iterator<Item = &Name>| -> Vec<Name> {
            let mut additions: IndexSet<&Name, foldhash::fast::RandomState> = names.collect();
            existing.for_each(|name| _ = additions.swap_remove(name));
            additions.into_iter().cloned().collect()
        };
    let added_capabilities = list_additions(&mut member.capabilities.iter(), &mut first.capabilities.iter());
    let adds_nothing = added_capabilities.is_empty()
        && list_additions(&mut member.iter_names(), &mut first.iter_names()).is_empty()
        && list_additions(&mut member.extensions.iter(), &mut first.extensions.iter()).is_empty()
        && member
            .version
            .as_ref()
            .is_none_or(|version| version == Version::NONE_TEXT || first.version.as_ref() == Some(version))
        && (member.last_version.is_none() || member.last_version == first.last_version)
        && (member.class.is_none() || member.class == first.class)
        && (member.provisional != Some(false) || first.provisional != Some(true));
    OverlayMember {
        enumeration_name: enumeration_name.to_owned(),
        name: member.name.clone(),
        value: member.get_value(),
        is_in_base: !first.is_from_overlay,
        is_redundant: !first.is_from_overlay && adds_nothing,
        added_capabilities,
    }
}

/// Adds the names, capabilities and extensions of `repeats` to `member`, and applies what an overlay restates.
pub(super) fn merge_aliases(member: &mut MemberDeclaration, repeats: &[MemberDeclaration], is_capability: bool) {
    // The default version depends on the extensions, which must not change it now.
    let default_version = if member.extensions.is_empty() { "1.0" } else { Version::NONE_TEXT };
    let version = member.version.get_or_insert(Name::from_static(default_version));
    // An overlay's capability is an alternative, so it must not restrict a member that requires none.
    let is_unrestricted = !is_capability
        && member.capabilities.is_empty()
        && (version != Version::NONE_TEXT || !member.extensions.is_empty());

    let iter_all = || std::iter::once(&*member).chain(repeats);
    let aliases =
        deduplicate_names(iter_all().flat_map(MemberDeclaration::iter_names).filter(|&name| *name != member.name));
    let restricting = iter_all().filter(|declaration| !(is_unrestricted && declaration.is_from_overlay));
    let capabilities = deduplicate_names(restricting.flat_map(|declaration| &declaration.capabilities));
    let extensions = deduplicate_names(iter_all().flat_map(|declaration| &declaration.extensions));
    (member.aliases, member.capabilities, member.extensions) = (aliases, capabilities, extensions);

    for repeat in repeats.iter().filter(|repeat| repeat.is_from_overlay) {
        // An overlay written before upstream gave the member a version, or made it final, must not undo that.
        member.version =
            repeat.version.clone().filter(|version| version != Version::NONE_TEXT).or(member.version.take());
        member.provisional = repeat.provisional.filter(|&is_provisional| !is_provisional).or(member.provisional);
        member.last_version = repeat.last_version.clone().or(member.last_version.take());
        member.class = repeat.class.clone().or(member.class.take());
    }
}

/// Returns the first occurrence of each name, in order.
fn deduplicate_names<'n>(names: impl Iterator<Item = &'n Name>) -> Box<[Name]> {
    names.collect::<IndexSet<_, foldhash::fast::RandomState>>().into_iter().cloned().collect()
}

/// An overlay that repeats a core member with its own capability offers that member through the capability's
/// extensions, also in versions that predate it.
pub(super) fn inherit_overlay_extensions(model: &mut Model, symbols: &SymbolTable) {
    let overlay_members = std::mem::take(&mut model.overlay_members);
    for member in overlay_members.iter().filter(|member| member.enumeration_name != CAPABILITY_KIND_NAME) {
        let capabilities = member.added_capabilities.iter().filter_map(|name| symbols.find_capability(name));
        let extensions: Vec<Name> =
            capabilities.flat_map(|id| model[id].availability.extensions.iter().cloned()).collect();
        let availability = if member.enumeration_name == OPCODE_ENUM_NAME {
            let index = model.instructions.binary_search_by_key(&member.value, |instruction| instruction.opcode);
            index.ok().map(|index| &mut model.instructions[index].availability)
        } else {
            let kind = symbols
                .find_kind(&member.enumeration_name)
                .and_then(|id| model.kinds[id.to_index()].get_enumerants_mut());
            kind.and_then(|enumerants| {
                let index = enumerants.binary_search_by_key(&member.value, |enumerant| enumerant.value).ok()?;
                Some(&mut enumerants[index].availability)
            })
        };
        // A member of version `None` without extensions of its own already comes with its capabilities.
        let needs_extensions = |availability: &&mut Availability| {
            availability.version.to_core().is_some() || !availability.extensions.is_empty()
        };
        if let Some(availability) = availability.filter(needs_extensions) {
            availability.extensions = deduplicate_names(availability.extensions.iter().chain(&extensions));
        }
    }
    model.overlay_members = overlay_members;
}

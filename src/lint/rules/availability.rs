//! Rules about the versions, capabilities, extensions and overlays that provide an instruction or enumerant.

use foldhash::HashSet;

use super::FIRST_VENDOR_VALUE;
use crate::lint::checker::Checker;
use crate::model::{Enumeration, Member, Name, Version};
use crate::text::quote_text;

/// The lowest bit of a mask that a vendor can reserve.
const FIRST_VENDOR_BIT: u32 = 1 << 16;

pub(in crate::lint) fn check_version_ranges(checker: &mut Checker) {
    checker.visit_core_members(|checker, _, Member { name, availability, .. }| {
        if let (Version::Core(first), Some(Version::Core(last))) = (&availability.version, &availability.last_version)
            && last < first
        {
            let message =
                format!("the `lastVersion` of {} is {last}, which precedes its `version`, {first}", quote_text(name));
            checker.report_violation(name.span, message, "correct one of them");
        }
    });
}

pub(in crate::lint) fn check_overlay_members(checker: &mut Checker) {
    for member in checker.model.overlay_members.iter().filter(|member| member.is_redundant) {
        let message =
            format!("the base grammar already has {}, and the overlay adds nothing to it", quote_text(&member.name));
        checker.report_violation(member.name.span, message, "delete it from the overlay");
    }
}

/// Returns true if `member` requires no capability and no extension. A capability's own list is what it implies.
fn is_unguarded(enumeration: Enumeration<'_>, Member { availability, .. }: Member<'_>) -> bool {
    availability.extensions.is_empty() && (availability.capabilities.is_empty() || enumeration.is_capabilities())
}

pub(in crate::lint) fn check_enumerant_guards(checker: &mut Checker) {
    checker.visit_core_members(|checker, enumeration, member| {
        let is_empty_mask = enumeration.is_mask() && member.value == 0;
        if enumeration.is_opcodes() || is_empty_mask || !is_unguarded(enumeration, member) {
            return;
        }
        let (suffix, version) = (checker.split_suffix(member.name).1, &member.availability.version);
        let is_core_bit = enumeration.is_mask() && member.value < FIRST_VENDOR_BIT && version.to_core().is_some();
        let reason = match version {
            Version::Core(version) if suffix.is_some() => format!("a vendor suffix and the version {version}"),
            // The rule `unusable` reports such a capability.
            Version::None if enumeration.is_capabilities() => return,
            Version::None if is_introduced_with_kind(checker, enumeration, suffix) => return,
            _ if member.value >= FIRST_VENDOR_VALUE && !is_core_bit => "a value in the vendors' range".to_owned(),
            Version::None if !checker.is_extension_kind(enumeration) => "the version \"None\"".to_owned(),
            _ => return,
        };
        let version_advice = if *version == Version::None { "" } else { ", and set `version` to \"None\"" };
        let missing = if enumeration.is_capabilities() { "extension" } else { "capability" };
        let message = format!("{} has {reason}, but requires no capability or extension", quote_text(member.name));
        checker.report_violation(
            member.name.span,
            message,
            format!("list the {missing} that enables it{version_advice}"),
        );
    });
}

/// Returns true if the vendor of `suffix` introduced the kind with unguarded enumerants, which its instructions enable.
fn is_introduced_with_kind(checker: &Checker, enumeration: Enumeration<'_>, suffix: Option<&str>) -> bool {
    enumeration.iter_members().find(|member| member.value != 0).is_some_and(|first| {
        let has_same_suffix = suffix.is_some() && checker.split_suffix(first.name).1 == suffix;
        has_same_suffix && first.value < FIRST_VENDOR_VALUE && is_unguarded(enumeration, first)
    })
}

pub(in crate::lint) fn check_version_consistency(checker: &mut Checker) {
    let model = checker.model;
    checker.visit_core_members(|checker, enumeration, member| {
        let Member { name, availability, .. } = member;
        // The rule `unguarded-enumerant` reports an unguarded one.
        if !availability.declares_version || !enumeration.is_opcodes() && is_unguarded(enumeration, member) {
            return;
        }
        let has_suffix = member.iter_names().all(|name| checker.split_suffix(name).1.is_some());
        let mut required = availability.iter_capability_ids().map(|id| &model[id].availability);
        let requires_capability = !enumeration.is_capabilities() && required.clone().next().is_some();
        let (problem, hint) = match &availability.version {
            Version::Core(version) if requires_capability && required.all(|required| required.version == Version::None) => (
                format!("has the version {version}, but only extensions provide its capabilities"),
                "set `version` to \"None\"",
            ),
            Version::Core(version) if has_suffix => (
                format!("has a vendor suffix and the version {version}"),
                "set `version` to \"None\"; if that version adopted it, remove the suffix and keep this name as an alias",
            ),
            Version::None
                if has_suffix
                    && requires_capability
                    && availability.extensions.is_empty()
                    && required.all(|required| required.extensions.is_empty() && required.version != Version::None) =>
            {
                (
                    "has the version \"None\", but neither it nor its capabilities list an extension".to_owned(),
                    "require the capability that its extension defines",
                )
            }
            _ => return,
        };
        checker.report_violation(name.span, format!("{} {problem}", quote_text(name)), hint);
    });
}

pub(in crate::lint) fn check_redundant_extensions(checker: &mut Checker) {
    let model = checker.model;
    checker.visit_core_members(|checker, enumeration, Member { name, availability, .. }| {
        let Some(first_extension) = availability.extensions.first() else { return };
        if enumeration.is_opcodes() || enumeration.is_capabilities() || availability.version != Version::None {
            return;
        }
        // An extension is needed beside a core capability such as `Shader`, or beside another extension's.
        let capabilities = availability.iter_capability_ids().map(|id| &model[id].availability);
        let provided: HashSet<&Name> = capabilities.flat_map(|capability| &capability.extensions).collect();
        if availability.extensions.iter().all(|extension| provided.contains(extension)) {
            let message = format!("{} lists an extension that its capability already lists", quote_text(name));
            checker.report_violation(first_extension.span, message, "remove `extensions`, and keep the capability");
        }
    });
}

/// The model has only distinct capabilities, so this does not cover them.
pub(in crate::lint) fn check_duplicate_extensions(checker: &mut Checker) {
    checker.visit_all_members(|checker, _, member| {
        let mut listed_names = HashSet::default();
        for extension in member.availability.extensions.iter().filter(|name| !listed_names.insert(name.as_str())) {
            let message = format!("{} is already in this list", quote_text(extension));
            checker.report_violation(extension.span, message, "remove it, or replace it with the intended name");
        }
    });
}

//! Rules about the names of instructions, enumerants, operands and extensions.

use crate::analysis::list_enabling_extensions;
use crate::lint::checker::Checker;
use crate::model::{Name, VendorSuffixes, Version};
use crate::text::{is_identifier_fragment, quote_text};

const TYPE_CLASS: &str = "Type-Declaration";

pub(in crate::lint) fn check_operand_names(checker: &mut Checker) {
    checker.visit_all_members(|checker, _, member| {
        for operand in member.operands {
            let (Some(Name { span, .. }), name) = (&operand.name, operand.get_plain_name()) else { continue };
            let (defect, hint) = if name.trim() != name {
                ("a leading or trailing space", "remove the space")
            } else if !has_balanced_brackets(name) {
                ("unbalanced `<` and `>`", "complete the `<…>`, or remove what is left of it")
            } else {
                continue;
            };
            checker.report_violation(*span, format!("the operand name {} has {defect}", quote_text(name)), hint);
        }
    });
}

fn has_balanced_brackets(name: &str) -> bool {
    let final_depth = name.bytes().try_fold(0_usize, |depth, byte| match byte {
        b'<' => Some(depth + 1),
        b'>' => depth.checked_sub(1),
        _ => Some(depth),
    });
    final_depth == Some(0)
}

pub(in crate::lint) fn check_extension_names(checker: &mut Checker) {
    let is_well_formed = |extension: &str| {
        VendorSuffixes::parse_extension_vendor(extension).is_some_and(|vendor| {
            let name = &extension["SPV__".len() + vendor.len()..];
            let has_expected_case = !vendor.contains(char::is_lowercase) && !name.contains(char::is_uppercase);
            !name.is_empty() && has_expected_case && is_identifier_fragment(extension)
        })
    };
    checker.visit_all_members(|checker, _, member| {
        for extension in member.availability.extensions.iter().filter(|extension| !is_well_formed(extension)) {
            let message = format!("the extension {} is not of the form `SPV_VENDOR_name`", quote_text(extension));
            checker.report_violation(
                extension.span,
                message,
                "write the name that `OpExtension` takes, in the letter case of `SPV_KHR_ray_query`",
            );
        }
    });
}

pub(in crate::lint) fn check_capability_suffixes(checker: &mut Checker) {
    for capability in
        checker.model.get_capabilities().iter().filter(|capability| capability.availability.version == Version::None)
    {
        let (stem, Some(suffix)) = checker.split_suffix(&capability.name) else { continue };
        let extensions = capability.availability.extensions.iter();
        let mut vendors = extensions.filter_map(|extension| VendorSuffixes::parse_extension_vendor(extension));
        // `NVX` is the experimental form of `NV`.
        if let Some(first_vendor) = vendors.clone().next()
            && !vendors.any(|vendor| vendor.trim_suffix('X') == suffix.trim_suffix('X'))
        {
            let message =
                format!("{} has no extension of the vendor {}", quote_text(&capability.name), quote_text(suffix));
            let hint = format!(
                "list the extension that defines it, or rename it {}",
                quote_text(&[stem, first_vendor].concat())
            );
            checker.report_violation(capability.name.span, message, hint);
        }
    }
}

pub(in crate::lint) fn check_vendor_suffixes(checker: &mut Checker) {
    checker.visit_core_members(|checker, enumeration, member| {
        let is_empty_mask = enumeration.is_mask() && member.value == 0;
        if is_empty_mask || !checker.is_extension_only(member) || checker.split_suffix(member.name).1.is_some() {
            return;
        }
        let extensions = list_enabling_extensions(checker.model, member.availability);
        let hint = match extensions.iter().find_map(|extension| VendorSuffixes::parse_extension_vendor(extension)) {
            Some(vendor) => format!("rename it {}", quote_text(&[member.name, vendor].concat())),
            // No extension provides such an instruction: the specification only reserves its opcode.
            None if enumeration.is_opcodes() && extensions.is_empty() => return,
            None => "append the vendor of its extension, such as `KHR`".to_owned(),
        };
        let message =
            format!("only an extension provides {}, but its name has no vendor suffix", quote_text(member.name));
        checker.report_violation(member.name.span, message, hint);
    });
}

pub(in crate::lint) fn check_type_classes(checker: &mut Checker) {
    for instruction in checker.model.instructions.iter().filter(|instruction| instruction.is_type()) {
        if let Some(class) = instruction.class.as_ref().filter(|class| *class != TYPE_CLASS) {
            let message =
                format!("{} declares a type, but its class is {}", quote_text(&instruction.name), quote_text(class));
            checker.report_violation(class.span, message, format!("use the class `{TYPE_CLASS}`"));
        }
    }
}

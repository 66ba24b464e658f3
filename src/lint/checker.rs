//! The pass over the typed model. A rule is one function and one row of [`CHECKS`].

use std::cell::OnceCell;

use super::rules::{availability, capabilities, names, operands, registry};
use crate::diagnostic::{DiagnosticCollector, Rule, Span, SpanDiagnostic};
use crate::model::{Enumeration, Member, Model, VendorSuffixes, Version};

type CheckFunction = fn(&mut Checker<'_, '_>);

/// The function that reports the violations of each rule.
const CHECKS: &[(Rule, CheckFunction)] = &[
    (Rule::BadVersion, availability::check_version_ranges),
    (Rule::InvalidOperandLayout, operands::check_operand_layouts),
    (Rule::CapabilityCycle, capabilities::check_cycles),
    (Rule::NonsemanticLiteral, operands::check_non_semantic_operands),
    (Rule::RegistryOverlap, registry::check_overlaps),
    (Rule::TypeWithResultType, operands::check_type_result_types),
    (Rule::TypeWithoutResult, operands::check_type_results),
    (Rule::DuplicateRequirement, availability::check_duplicate_extensions),
    (Rule::DuplicateResultOperand, operands::check_result_operands),
    (Rule::ContinuedWithResult, operands::check_continuations),
    (Rule::OperandAfterParameters, operands::check_operands_after_parameters),
    (Rule::IdVariantMismatch, operands::check_id_variants),
    (Rule::MalformedOperandName, names::check_operand_names),
    (Rule::MalformedExtensionName, names::check_extension_names),
    (Rule::SuffixMismatch, names::check_capability_suffixes),
    (Rule::MalformedReservation, registry::check_elements),
    (Rule::OverlayAdopted, availability::check_overlay_members),
    (Rule::MissingVendorSuffix, names::check_vendor_suffixes),
    (Rule::UnguardedEnumerant, availability::check_enumerant_guards),
    (Rule::VersionMismatch, availability::check_version_consistency),
    (Rule::TypeClassMismatch, names::check_type_classes),
    (Rule::RedundantExtension, availability::check_redundant_extensions),
    (Rule::MissingImpliedCapability, capabilities::check_implied_capabilities),
    (Rule::UnreservedValue, registry::check_reserved_values),
    (Rule::VendorRangeMismatch, registry::check_range_vendors),
];

/// What the function of a rule receives: the model, and the means to report that rule.
pub(super) struct Checker<'m, 'd> {
    pub(super) model: &'m Model,
    suffixes: &'m OnceCell<VendorSuffixes>,
    rule: Rule,
    diagnostics: &'d mut DiagnosticCollector,
}

/// Runs the enabled rules on `model`.
pub(super) fn run_checks(model: &Model, diagnostics: &mut DiagnosticCollector) {
    let suffixes = &OnceCell::new();
    for &(rule, check) in CHECKS {
        if diagnostics.is_enabled(rule) {
            check(&mut Checker { model, suffixes, rule, diagnostics });
        }
    }
}

impl<'m> Checker<'m, '_> {
    /// Reports the current rule at `span`, unless an error is already reported there. `hint` names the fix.
    pub(super) fn report_violation(&mut self, span: Span, message: String, hint: impl Into<String>) {
        self.report_conflict(span, message, None, hint);
    }

    /// Does the same with a second location and its label.
    pub(super) fn report_conflict(
        &mut self,
        span: Span,
        message: String,
        related: Option<(Span, String)>,
        hint: impl Into<String>,
    ) {
        self.report_diagnostic(
            SpanDiagnostic { related, ..SpanDiagnostic::new(self.rule, span, message) }.with_hint(hint),
        );
    }

    pub(super) fn report_diagnostic(&mut self, diagnostic: SpanDiagnostic) {
        if !self.diagnostics.is_suppressed(diagnostic.span) {
            self.diagnostics.report_if_enabled(diagnostic);
        }
    }

    /// Splits `name` into its stem and its vendor suffix.
    pub(super) fn split_suffix<'n>(&self, name: &'n str) -> (&'n str, Option<&'n str>) {
        self.suffixes.get_or_init(|| VendorSuffixes::from_model(self.model)).split_suffix(name)
    }

    /// Calls `check_member` for each instruction and enumerant of the core grammar.
    pub(super) fn visit_core_members(&mut self, check_member: impl FnMut(&mut Self, Enumeration<'m>, Member<'m>)) {
        self.visit_members(self.model.iter_core_enumerations(), check_member);
    }

    /// Calls `check_member` for each instruction and enumerant of the core grammar and of the sets.
    pub(super) fn visit_all_members(&mut self, check_member: impl FnMut(&mut Self, Enumeration<'m>, Member<'m>)) {
        self.visit_members(self.model.iter_enumerations(), check_member);
    }

    fn visit_members(
        &mut self,
        enumerations: impl Iterator<Item = Enumeration<'m>>,
        mut check_member: impl FnMut(&mut Self, Enumeration<'m>, Member<'m>),
    ) {
        for enumeration in enumerations {
            enumeration.iter_members().for_each(|member| check_member(self, enumeration, member));
        }
    }

    /// Returns true if no version of SPIR-V has `member`. Older grammars state that only on its capabilities.
    pub(super) fn is_extension_only(&self, Member { availability, .. }: Member<'_>) -> bool {
        let mut capabilities = availability.iter_capability_ids().map(|id| &self.model[id].availability);
        availability.version == Version::None
            || !availability.declares_version
                && !availability.capabilities.is_empty()
                && capabilities.all(|capability| capability.version == Version::None)
    }

    /// Returns true for a kind that an extension introduced. Such a kind numbers its enumerants from zero.
    pub(super) fn is_extension_kind(&self, enumeration: Enumeration<'_>) -> bool {
        let first_member = enumeration.iter_members().find(|member| member.value != 0 || !enumeration.is_mask());
        !enumeration.is_opcodes()
            && first_member
                .is_some_and(|member| self.is_extension_only(member) || self.split_suffix(member.name).1.is_some())
    }
}

//! Rules about the operands of instructions and the parameters of enumerants.

use foldhash::HashMap;

use crate::analysis::list_layout_errors;
use crate::lint::checker::Checker;
use crate::model::{IdRole, Model, Operand, OperandKind, OperandKindData, OperandKindId, Reference};
use crate::text::{format_count, quote_text};

/// The kinds whose enumerants supply the remaining operands of an instruction.
const TRAILING_KIND_NAMES: [&str; 2] = ["Decoration", "ExecutionMode"];
/// An `OpType…` instruction whose name contains one of these refers to the result of another instruction.
const RESULTLESS_TYPE_FRAGMENTS: [&str; 2] = ["Continued", "Forward"];

fn get_id_role(model: &Model, kind: &Reference<OperandKindId>) -> Option<IdRole> {
    if let OperandKindData::Id(role) = model.get_kind(kind)?.data { Some(role) } else { None }
}

fn find_operand<'o>(model: &Model, operands: &'o [Operand], role: IdRole) -> Option<&'o Operand> {
    operands.iter().find(|operand| get_id_role(model, &operand.kind) == Some(role))
}

pub(in crate::lint) fn check_operand_layouts(checker: &mut Checker) {
    list_layout_errors(checker.model).into_iter().for_each(|diagnostic| checker.report_diagnostic(diagnostic));
}

pub(in crate::lint) fn check_non_semantic_operands(checker: &mut Checker) {
    let model = checker.model;
    // An unresolved kind has its own diagnostic.
    let is_id = |kind: &Reference<OperandKindId>| kind.get_id().is_none() || get_id_role(model, kind).is_some();
    let is_id_composite =
        |kind: &OperandKind| matches!(&kind.data, OperandKindData::Composite(bases) if bases.iter().all(is_id));
    let are_id_composites: Vec<bool> = model.iter_all_kinds().map(is_id_composite).collect();
    for set in model.sets.iter().filter(|set| set.is_non_semantic()) {
        for instruction in &set.instructions {
            for operand in instruction.operands.iter().filter(|operand| !is_id(&operand.kind)) {
                if operand.kind.get_id().is_some_and(|id| !are_id_composites[id.to_index()]) {
                    let [name, kind_name] = [&*instruction.name, model.get_kind_name(&operand.kind)].map(quote_text);
                    let message =
                        format!("{name} is in a non-semantic set, but has an operand of the kind {kind_name}");
                    checker.report_violation(
                        operand.span,
                        message,
                        "use `IdRef`, and pass the id of an `OpConstant` or `OpString`",
                    );
                }
            }
        }
    }
}

pub(in crate::lint) fn check_type_result_types(checker: &mut Checker) {
    let model = checker.model;
    for instruction in model.instructions.iter().filter(|instruction| instruction.name.starts_with("OpType")) {
        if let Some(operand) = find_operand(model, &instruction.operands, IdRole::ResultType) {
            let message = format!("{} declares a type, but has a result type", quote_text(&instruction.name));
            checker.report_violation(operand.span, message, "remove the operand");
        }
    }
}

pub(in crate::lint) fn check_type_results(checker: &mut Checker) {
    for instruction in checker.model.instructions.iter().filter(|instruction| instruction.is_type()) {
        let name = &instruction.name;
        // An unresolved kind, which may be a misspelt `IdResult`, has its own diagnostic.
        let has_unresolved_kind = instruction.operands.iter().any(|operand| operand.kind.get_id().is_none());
        let is_exempt = has_unresolved_kind || RESULTLESS_TYPE_FRAGMENTS.iter().any(|fragment| name.contains(fragment));
        if name.starts_with("OpType") && !instruction.has_result && !is_exempt {
            let message = format!("{} declares a type, but has no result", quote_text(name));
            checker.report_violation(name.span, message, "add `IdResult` as the first operand");
        }
    }
}

pub(in crate::lint) fn check_result_operands(checker: &mut Checker) {
    let model = checker.model;
    let is_result_name =
        |name: &str| ["Result", "Result Type"].iter().any(|result_name| name.trim().eq_ignore_ascii_case(result_name));
    for instruction in model.instructions.iter().filter(|instruction| instruction.has_result) {
        for operand in instruction.operands.iter().filter(|operand| is_result_name(operand.get_plain_name())) {
            if get_id_role(model, &operand.kind) == Some(IdRole::Reference) {
                let [name, operand_name] = [&*instruction.name, operand.get_plain_name()].map(quote_text);
                let message = format!("{name} has `IdResult`, and also an operand named {operand_name}");
                checker.report_violation(
                    operand.span,
                    message,
                    "remove it: `IdResultType` and `IdResult` are those operands of the specification",
                );
            }
        }
    }
}

pub(in crate::lint) fn check_continuations(checker: &mut Checker) {
    let model = checker.model;
    for instruction in
        model.instructions.iter().filter(|instruction| instruction.has_result && instruction.name.contains("Continued"))
    {
        if let Some(operand) = find_operand(model, &instruction.operands, IdRole::Result) {
            let message = format!("{} continues another instruction, but has a result", quote_text(&instruction.name));
            checker.report_violation(operand.span, message, "remove `IdResultType` and `IdResult`");
        }
    }
}

pub(in crate::lint) fn check_operands_after_parameters(checker: &mut Checker) {
    let model = checker.model;
    checker.visit_all_members(|checker, _, member| {
        for [previous, operand] in member.operands.array_windows() {
            let kind_name = model.get_kind_name(&previous.kind);
            if TRAILING_KIND_NAMES.contains(&kind_name) {
                let message = format!(
                    "{} has an operand after `{kind_name}`, whose enumerants have their own parameters",
                    quote_text(member.name)
                );
                checker.report_violation(
                    operand.span,
                    message,
                    "remove it, or make it one of the `parameters` of those enumerants",
                );
            }
        }
    });
}

pub(in crate::lint) fn check_id_variants(checker: &mut Checker) {
    let modes = checker.model.find_kind("ExecutionMode").map_or_default(OperandKind::get_enumerants);
    let modes_by_name: HashMap<_, _> = modes.iter().map(|mode| (checker.split_suffix(&mode.name), mode)).collect();
    for mode in modes {
        let (stem, suffix) = checker.split_suffix(&mode.name);
        let find_literal_mode = |suffix| modes_by_name.get(&(stem.strip_suffix("Id")?, suffix));
        let Some(literal_mode) = find_literal_mode(suffix).or_else(|| find_literal_mode(None)) else { continue };
        let [count, literal_count] = [mode, literal_mode].map(|mode| mode.parameters.len());
        if count != literal_count {
            let [name, literal_name] = [mode, literal_mode].map(|mode| quote_text(&mode.name));
            let message =
                format!("{name} has {}, but {literal_name} has {literal_count}", format_count(count, "parameter"));
            let related = (literal_mode.name.span, "the literal variant".to_owned());
            checker.report_conflict(
                mode.name.span,
                message,
                Some(related),
                "give it one `IdRef` for each parameter of the literal variant",
            );
        }
    }
}

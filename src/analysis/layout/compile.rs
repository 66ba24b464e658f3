//! Turns valid operand lists into steps.

use enumset::EnumSet;
use foldhash::HashMap;

use super::{Action, Hook, OperandClass, RETURN_STEP, Step, StepId, UNKNOWN_STEP, has_parameters};
use crate::diagnostic::{Rule, SpanDiagnostic};
use crate::model::{
    Enumeration, IdRole, LiteralEncoding, Member, Model, Operand, OperandKind, OperandKindData, OperandKindId,
    Quantifier,
};

/// The runtimes reserve `StepId::MAX`.
const MAX_STEP_COUNT: usize = StepId::MAX as usize;

pub(super) struct Compiler<'m> {
    model: &'m Model,
    pub(super) steps: Vec<Step>,
    /// The class and action of each kind, indexed by `OperandKindId`.
    kind_behaviors: Vec<(OperandClass, Action)>,
    /// The first step of an operand, by its kind, quantifier and next step, and whether it is in `OpSwitch`.
    compiled_operands: HashMap<(OperandKindId, u8, StepId, bool), StepId>,
}

impl<'m> Compiler<'m> {
    pub(super) fn new(model: &'m Model) -> Self {
        let create_final_step = |next, action, hooks| Step {
            kind: None,
            next,
            class: OperandClass::Unknown,
            action,
            is_required: false,
            hooks,
        };
        let steps = vec![
            create_final_step(RETURN_STEP, Action::Return, EnumSet::empty()),
            // An unknown instruction may have a result type.
            create_final_step(UNKNOWN_STEP, Action::Unknown, Hook::ResultType.into()),
        ];
        let kind_behaviors = model.iter_all_kinds().map(classify_kind).collect();
        Self { model, steps, kind_behaviors, compiled_operands: HashMap::default() }
    }

    /// Returns the first step of each member.
    pub(super) fn compile_enumeration(
        &mut self,
        enumeration: Enumeration<'m>,
    ) -> Result<Vec<StepId>, Box<SpanDiagnostic>> {
        let is_core_opcodes = enumeration.is_opcodes() && enumeration.set.is_none();
        let compile_member = |member: Member<'m>| {
            let hook = if is_core_opcodes { self.find_hook(member) } else { None };
            self.compile_operands(member.operands, hook).ok_or_else(|| {
                let message = format!("the operand layouts need more than {MAX_STEP_COUNT} steps");
                Box::new(SpanDiagnostic::new(Rule::InvalidOperandLayout, member.name.span, message))
            })
        };
        enumeration.iter_members().map(compile_member).collect()
    }

    fn find_hook(&self, instruction: Member<'_>) -> Option<Hook> {
        let get_action = |operand: &Operand| Some(self.kind_behaviors[operand.kind.get_id()?.to_index()].1);
        if instruction.operands.iter().any(|operand| get_action(operand) == Some(Action::ExtInstNumber)) {
            return Some(Hook::ExtInst);
        }
        instruction.iter_names().find_map(|name| match name.as_str() {
            "OpTypeInt" => Some(Hook::TypeInt),
            "OpExtInstImport" => Some(Hook::Import),
            "OpSwitch" => Some(Hook::Switch),
            _ => None,
        })
    }

    /// Returns the first step of `operands`, or `None` if there are too many steps.
    fn compile_operands(&mut self, operands: &[Operand], hook: Option<Hook>) -> Option<StepId> {
        let is_switch = hook == Some(Hook::Switch);
        let first_step =
            operands.iter().try_rfold(RETURN_STEP, |next, operand| self.compile_operand(operand, next, is_switch))?;
        let Some(hook) = hook else { return Some(first_step) };
        // Other instructions may share `first_step`, so the hook goes on a copy.
        let step = self.steps[usize::from(first_step)];
        let copy = self.get_future_id(0)?;
        self.steps.push(Step { hooks: step.hooks | hook, ..step });
        Some(copy)
    }

    fn compile_operand(&mut self, operand: &Operand, next: StepId, is_switch: bool) -> Option<StepId> {
        // Only a set can have an unresolved kind.
        let Some(kind) = self.model.get_kind(&operand.kind) else { return Some(UNKNOWN_STEP) };
        let key = (kind.id, operand.quantifier as u8, next, is_switch);
        if let Some(&first_step) = self.compiled_operands.get(&key) {
            return Some(first_step);
        }
        let parts = match kind.get_bases() {
            [] => std::slice::from_ref(&operand.kind),
            bases => bases,
        };
        let first_step = self.get_future_id(0)?;
        let step_after_parts = if operand.quantifier == Quantifier::Repeated { first_step } else { next };
        for (index, part) in parts.iter().enumerate() {
            let next = if index + 1 < parts.len() { self.get_future_id(1)? } else { step_after_parts };
            let is_required = index > 0 || operand.quantifier == Quantifier::One;
            self.steps.push(match self.model.get_kind(part) {
                Some(kind) => self.create_step(kind, next, is_required, is_switch),
                None => self.steps[usize::from(UNKNOWN_STEP)],
            });
        }
        self.compiled_operands.insert(key, first_step);
        Some(first_step)
    }

    fn create_step(&self, kind: &OperandKind, next: StepId, is_required: bool, is_switch: bool) -> Step {
        let (class, mut action) = self.kind_behaviors[kind.id.to_index()];
        if is_switch && matches!(kind.data, OperandKindData::Literal(LiteralEncoding::Word)) {
            action = Action::SwitchLiteral;
        }
        let hooks = if class == OperandClass::ResultType { Hook::ResultType.into() } else { EnumSet::empty() };
        Step { kind: Some(kind.id), next, class, action, is_required, hooks }
    }

    /// Returns the id of the step that will be added after `skipped_count` others, unless it exceeds the limit.
    fn get_future_id(&self, skipped_count: usize) -> Option<StepId> {
        StepId::try_from(self.steps.len() + skipped_count).ok().filter(|&id| usize::from(id) < MAX_STEP_COUNT)
    }
}

fn classify_kind(kind: &OperandKind) -> (OperandClass, Action) {
    let action = match kind.data {
        OperandKindData::Id(IdRole::ResultType) => return (OperandClass::ResultType, Action::Word),
        OperandKindData::Id(IdRole::Result) => return (OperandClass::Result, Action::Word),
        OperandKindData::Id(IdRole::Reference) => return (OperandClass::Id, Action::Word),
        OperandKindData::Literal(LiteralEncoding::String) => Action::String,
        OperandKindData::Literal(LiteralEncoding::TypedNumber) => Action::TypedNumber,
        OperandKindData::Literal(LiteralEncoding::ExtInstNumber) => Action::ExtInstNumber,
        OperandKindData::Literal(LiteralEncoding::SpecConstantOpcode) => Action::SpecConstantOpcode,
        OperandKindData::ValueEnum(_) if has_parameters(kind) => Action::ValueEnum,
        OperandKindData::BitEnum(_) if has_parameters(kind) => Action::BitEnum,
        _ => Action::Word,
    };
    (OperandClass::Literal, action)
}

//! Operand layouts, compiled to the state machine that the generated decoders run.
//!
//! A step decodes one operand and names the next step. Layouts that end alike share their last steps. Where the next
//! step depends on the operand's value, a decoder looks up the first step of that enumerant or instruction.
//!
//! The generated tables store [`OperandClass`], [`Action`] and [`Hook`] as numbers, so the runtimes in
//! `templates/decoder` declare them in the same order.

mod compile;
mod validate;

pub(crate) use validate::list_layout_errors;

use crate::diagnostic::SpanDiagnostic;
use crate::model::{Enumeration, ExtInstSet, Model, OperandKind, OperandKindId};

/// The index of a step.
pub(crate) type StepId = u16;

/// Ends a list of operands or parameters.
pub(crate) const RETURN_STEP: StepId = 0;
/// Takes the rest of the instruction as an unknown operand.
pub(crate) const UNKNOWN_STEP: StepId = 1;

/// The role of an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OperandClass {
    ResultType,
    Result,
    Id,
    Literal,
    Unknown,
}

/// How a step finds the operand's word count and the next step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    /// One word. This includes the enums that have no parameters at all.
    Word,
    String,
    TypedNumber,
    ValueEnum,
    BitEnum,
    ExtInstNumber,
    SpecConstantOpcode,
    /// As wide as the type of the selector.
    SwitchLiteral,
    Return,
    Unknown,
}

/// How an instruction reads or changes what a decoder records about ids. The discriminant is the hook's bit index.
#[derive(enumset::EnumSetType)]
pub(crate) enum Hook {
    /// Its result may have an integer type wider than 32 bits.
    ResultType,
    TypeInt,
    Import,
    ExtInst,
    Switch,
}

#[derive(Clone, Copy)]
pub(crate) struct Step {
    /// `None` for [`RETURN_STEP`] and [`UNKNOWN_STEP`].
    pub(crate) kind: Option<OperandKindId>,
    pub(crate) next: StepId,
    pub(crate) class: OperandClass,
    pub(crate) action: Action,
    /// True if the instruction must not end before this step.
    pub(crate) is_required: bool,
    /// A decoder reads these from the first step of a core instruction.
    pub(crate) hooks: enumset::EnumSet<Hook>,
}

/// The state machine of a model.
pub(crate) struct OperandLayouts {
    pub(crate) steps: Vec<Step>,
    first_steps: foldhash::HashMap<EnumerationKey, Vec<StepId>>,
    /// How many lists of parameters can be open at once. It is at least 1.
    pub(crate) stack_depth: usize,
}

/// The file name of the set, and the kind.
type EnumerationKey = (Option<String>, Option<OperandKindId>);

impl OperandLayouts {
    /// Compiles the layouts of the core grammar and of the sets that have their own, or returns why a decoder cannot
    /// follow them.
    pub(crate) fn from_model(model: &Model) -> Result<Self, Vec<SpanDiagnostic>> {
        let stack_depth = validate::validate_for_decoding(model)?;
        let mut compiler = compile::Compiler::new(model);
        let first_steps = iter_decoded_enumerations(model)
            .map(|enumeration| Ok((get_key(enumeration), compiler.compile_enumeration(enumeration)?)))
            .collect::<Result<_, Box<SpanDiagnostic>>>()
            .map_err(|error| vec![*error])?;
        Ok(Self { steps: compiler.steps, first_steps, stack_depth })
    }

    /// Returns the first step of each member, or `None` if a decoder never looks one up in `enumeration`.
    pub(crate) fn get_first_steps(&self, enumeration: Enumeration<'_>) -> Option<&[StepId]> {
        self.first_steps.get(&get_key(enumeration)).map(Vec::as_slice)
    }
}

fn get_key(enumeration: Enumeration<'_>) -> EnumerationKey {
    (enumeration.set.map(|set| set.file_name.clone()), enumeration.kind.map(|kind| kind.id))
}

/// Returns false for a set that no module can import, and for a non-semantic set, whose operands are all ids.
fn has_own_layouts(set: &ExtInstSet) -> bool {
    set.import_name.as_ref().is_some_and(|name| !name.starts_with("NonSemantic."))
}

fn has_parameters(kind: &OperandKind) -> bool {
    kind.get_enumerants().iter().any(|enumerant| !enumerant.parameters.is_empty())
}

/// Iterates over the enumerations whose members select the operands that follow them.
fn iter_decoded_enumerations(model: &Model) -> impl Iterator<Item = Enumeration<'_>> {
    model.iter_enumerations().filter(|enumeration| {
        enumeration.set.is_none_or(has_own_layouts) && enumeration.kind.is_none_or(has_parameters)
    })
}

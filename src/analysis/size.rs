//! The number of words that an instruction takes.

use std::ops::Add;

use crate::model::{
    Instruction, LiteralEncoding, Model, OperandKind, OperandKindData, OperandKindId, Quantifier, Reference,
};

/// The words of `OpExtInst` before a set's operands: opcode, result type, result, set and instruction number.
const EXT_INST_WORD_COUNT: usize = 5;

/// The size of an encoded instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InstructionSize {
    /// The opcode word and each required operand. For an extended set, this counts the whole `OpExtInst`.
    pub min_words: usize,
    /// Whether a valid encoding can be longer than `min_words`.
    pub is_variadic: bool,
}

impl InstructionSize {
    const WORD: Self = Self { min_words: 1, is_variadic: false };
}

impl Add for InstructionSize {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { min_words: self.min_words + other.min_words, is_variadic: self.is_variadic || other.is_variadic }
    }
}

/// The size of an operand of each kind, indexed by `OperandKindId`.
#[derive(Clone, Debug)]
pub(crate) struct OperandSizes(Vec<InstructionSize>);

impl OperandSizes {
    pub(crate) fn from_model(model: &Model) -> Self {
        let is_variadic = |kind: &OperandKind| match kind.data {
            OperandKindData::Literal(
                LiteralEncoding::String | LiteralEncoding::TypedNumber | LiteralEncoding::SpecConstantOpcode,
            ) => true,
            _ => kind.get_enumerants().iter().any(|enumerant| !enumerant.parameters.is_empty()),
        };
        let mut sizes = Self(
            model
                .iter_all_kinds()
                .map(|kind| InstructionSize { min_words: 1, is_variadic: is_variadic(kind) })
                .collect(),
        );
        for kind in model.iter_all_kinds() {
            if let Some(size) = kind.get_bases().iter().map(|base| sizes.get_operand_size(base)).reduce(Add::add) {
                sizes.0[kind.id.to_index()] = size;
            }
        }
        sizes
    }

    fn get_operand_size(&self, kind: &Reference<OperandKindId>) -> InstructionSize {
        kind.get_id().map_or(InstructionSize::WORD, |id| self.0[id.to_index()])
    }

    pub(crate) fn compute_size(&self, instruction: &Instruction) -> InstructionSize {
        let min_words = if instruction.is_extended { EXT_INST_WORD_COUNT } else { 1 };
        let operand_sizes = instruction.operands.iter().map(|operand| match operand.quantifier {
            Quantifier::One => self.get_operand_size(&operand.kind),
            Quantifier::Optional | Quantifier::Repeated => InstructionSize { min_words: 0, is_variadic: true },
        });
        operand_sizes.fold(InstructionSize { min_words, is_variadic: false }, Add::add)
    }
}

//! Operand kinds and their enumerants.

use super::{Availability, Member, Name, Operand, OperandKindId, Provenance, Reference};
use crate::parser::UnknownField;

pub(crate) const CAPABILITY_KIND_NAME: &str = "Capability";

/// The type of an operand, such as `IdRef`, `LiteralString` or `StorageClass`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OperandKind {
    /// The id by which operands refer to it.
    pub id: OperandKindId,
    /// Its name.
    pub name: Name,
    /// Its description in the grammar.
    pub doc: Option<Name>,
    /// Its category, and the data of that category.
    pub data: OperandKindData,
    pub(crate) unknown_fields: Box<[UnknownField]>,
}

/// The category of an [`OperandKind`].
#[derive(Clone, Debug)]
pub enum OperandKindData {
    /// One of these enumerants, sorted by value.
    ValueEnum(Vec<Enumerant>),
    /// A mask of these enumerants, sorted by value.
    BitEnum(Vec<Enumerant>),
    /// An id.
    Id(IdRole),
    /// A number or a string.
    Literal(LiteralEncoding),
    /// A sequence of other kinds, none of which is a composite.
    Composite(Vec<Reference<OperandKindId>>),
}

/// What an id operand does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IdRole {
    /// It defines the instruction's result.
    Result,
    /// It refers to the type of the result.
    ResultType,
    /// It refers to any other id.
    Reference,
}

/// How a literal is encoded. The specification defines this for each name; the grammar does not record it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LiteralEncoding {
    /// One word, except in `OpSwitch`, where it is as wide as the selector's type.
    Word,
    /// A NUL-terminated UTF-8 string, padded to whole words.
    String,
    /// A number as wide as its type, which takes the rest of the instruction.
    TypedNumber,
    /// The number of an instruction in an extended set.
    ExtInstNumber,
    /// The opcode that `OpSpecConstantOp` embeds, followed by that instruction's operands.
    SpecConstantOpcode,
    /// A literal kind that this version of the crate does not know.
    Unknown,
}

/// A value of a [`OperandKindData::ValueEnum`] or a bit of a [`OperandKindData::BitEnum`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Enumerant {
    /// The canonical name. It may start with a digit.
    pub name: Name,
    /// The other names for the same value.
    pub aliases: Box<[Name]>,
    /// The value. In a mask this is the bit's value, not its shift.
    pub value: u32,
    /// The operands that follow it.
    pub parameters: Box<[Operand]>,
    /// What a module needs in order to use it.
    pub availability: Availability,
    pub(crate) provenance: Provenance,
}

/// The `category` of a kind, as the grammar spells it.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
pub(crate) enum Category {
    ValueEnum,
    BitEnum,
    Id,
    Literal,
    Composite,
}

impl IdRole {
    pub(super) fn from_kind_name(name: &str) -> Self {
        match name {
            "IdResult" => Self::Result,
            "IdResultType" => Self::ResultType,
            _ => Self::Reference,
        }
    }
}

impl LiteralEncoding {
    pub(super) fn from_kind_name(name: &str) -> Self {
        match name {
            "LiteralInteger" | "LiteralFloat" => Self::Word,
            "LiteralString" => Self::String,
            "LiteralContextDependentNumber" => Self::TypedNumber,
            "LiteralExtInstInteger" => Self::ExtInstNumber,
            "LiteralSpecConstantOpInteger" => Self::SpecConstantOpcode,
            _ => Self::Unknown,
        }
    }
}

impl OperandKind {
    /// Returns the enumerants, sorted by value. A kind that is not an enum has none.
    pub fn get_enumerants(&self) -> &[Enumerant] {
        match &self.data {
            OperandKindData::ValueEnum(enumerants) | OperandKindData::BitEnum(enumerants) => enumerants,
            _ => &[],
        }
    }

    /// Returns the enumerant that has `name` as its canonical name or as an alias.
    pub fn find_enumerant(&self, name: &str) -> Option<&Enumerant> {
        self.get_enumerants().iter().find(|&enumerant| Member::from(enumerant).has_name(name))
    }

    /// Returns the kinds that a composite consists of. Any other kind has none.
    pub fn get_bases(&self) -> &[Reference<OperandKindId>] {
        match &self.data {
            OperandKindData::Composite(bases) => bases,
            _ => &[],
        }
    }

    /// Returns true for a `ValueEnum` or a `BitEnum`.
    pub fn is_enum(&self) -> bool {
        matches!(self.data, OperandKindData::ValueEnum(_) | OperandKindData::BitEnum(_))
    }

    /// Returns true for a `BitEnum`.
    pub fn is_mask(&self) -> bool {
        matches!(self.data, OperandKindData::BitEnum(_))
    }

    /// Returns the category as the grammar spells it.
    pub fn get_category_name(&self) -> &'static str {
        <&str>::from(match self.data {
            OperandKindData::ValueEnum(_) => Category::ValueEnum,
            OperandKindData::BitEnum(_) => Category::BitEnum,
            OperandKindData::Id(_) => Category::Id,
            OperandKindData::Literal(_) => Category::Literal,
            OperandKindData::Composite(_) => Category::Composite,
        })
    }

    pub(super) fn get_enumerants_mut(&mut self) -> Option<&mut Vec<Enumerant>> {
        match &mut self.data {
            OperandKindData::ValueEnum(enumerants) | OperandKindData::BitEnum(enumerants) => Some(enumerants),
            _ => None,
        }
    }
}

//! Instructions and their operands.

use std::sync::LazyLock;

use foldhash::HashSet;

use super::{Availability, Name, OperandKindId, Quantifier, Reference};
use crate::diagnostic::Span;
use crate::parser::UnknownField;
use crate::text::iter_table_rows;

const TERMINATORS: &str = include_str!("../../grammar/tables/terminators.txt");

/// An instruction of the core grammar or of an extended set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Instruction {
    /// The canonical name, such as `OpLoad`.
    pub name: Name,
    /// The other names for the same opcode.
    pub aliases: Box<[Name]>,
    /// The opcode or, in an extended set, the instruction number.
    pub opcode: u32,
    /// The operands, including the result type and the result. In an extended set, those two belong to `OpExtInst`.
    pub operands: Box<[Operand]>,
    /// What a module needs in order to use it.
    pub availability: Availability,
    /// The tag of its section in the specification.
    pub class: Option<Name>,
    /// Whether one of its operands is `IdResult`.
    pub has_result: bool,
    /// Whether one of its operands is `IdResultType`.
    pub has_result_type: bool,
    pub(crate) is_extended: bool,
    pub(crate) provenance: Provenance,
}

/// Where an instruction or enumerant is declared.
#[derive(Clone, Debug)]
pub(crate) struct Provenance {
    /// The whole JSON object of its first declaration.
    pub(crate) span: Span,
    pub(crate) value_span: Span,
    /// Its position in grammar order.
    pub(crate) source_index: u32,
    pub(crate) unknown_fields: Box<[UnknownField]>,
}

/// An operand of an instruction, or a parameter of an enumerant.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Operand {
    /// Its operand kind.
    pub kind: Reference<OperandKindId>,
    /// How many times it occurs.
    pub quantifier: Quantifier,
    /// Its name in the specification.
    pub name: Option<Name>,
    /// The value of its `kind` key.
    pub(crate) span: Span,
}

impl Instruction {
    /// Returns true if it is a core instruction that declares a type. Some have no result, such as
    /// `OpTypeForwardPointer`.
    ///
    /// Vendors' instructions often have the class `Reserved` or `@exclude`, so the name counts as well as the class.
    pub fn is_type(&self) -> bool {
        self.has_class("Type-Declaration") || self.has_name_prefix("OpType")
    }

    /// Returns true if it is a core instruction that creates a constant or a specialisation constant.
    pub fn is_constant(&self) -> bool {
        let prefixes = ["OpConstant", "OpSpecConstant", "OpGraphConstant"];
        self.has_class("Constant-Creation") || prefixes.iter().any(|prefix| self.has_name_prefix(prefix))
    }

    /// Returns true if it is a core instruction that ends a block.
    pub fn is_terminator(&self) -> bool {
        static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| iter_table_rows(TERMINATORS).collect());
        !self.is_extended && std::iter::once(&self.name).chain(&self.aliases).any(|name| NAMES.contains(name.as_str()))
    }

    pub(crate) fn has_class(&self, tag: &str) -> bool {
        !self.is_extended && self.class.as_deref() == Some(tag)
    }

    /// `prefix` must be followed by a new component of the name, so that `OpTypecast` is no `OpType`.
    fn has_name_prefix(&self, prefix: &str) -> bool {
        !self.is_extended && self.name.strip_prefix(prefix).is_some_and(|rest| !rest.starts_with(char::is_lowercase))
    }
}

impl Operand {
    /// Returns the name without the `'…'` that older grammars put around it.
    pub(crate) fn get_plain_name(&self) -> &str {
        let name = self.name.as_deref().unwrap_or_default();
        name.strip_circumfix('\'', '\'').unwrap_or(name)
    }
}

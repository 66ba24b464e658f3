//! A uniform view of instructions and enumerants, for code that treats both as named values.

use super::{
    Availability, CAPABILITY_KIND_NAME, Enumerant, ExtInstSet, Instruction, ListedMember, Model, Name, Operand,
    OperandKind, Provenance,
};

/// The name that generated code and reports give to the enum of opcodes.
pub(crate) const OPCODE_ENUM_NAME: &str = "Op";

/// The instructions of the core grammar or of a set, or the enumerants of one operand kind.
#[derive(Clone, Copy)]
pub(crate) struct Enumeration<'m> {
    /// `None` for the core grammar.
    pub(crate) set: Option<&'m ExtInstSet>,
    /// `None` for the instructions.
    pub(crate) kind: Option<&'m OperandKind>,
    instructions: &'m [Instruction],
}

/// The fields that an instruction and an enumerant have in common.
#[derive(Clone, Copy)]
pub(crate) struct Member<'m> {
    pub(crate) name: &'m Name,
    pub(crate) aliases: &'m [Name],
    pub(crate) value: u32,
    /// An instruction's operands or an enumerant's parameters.
    pub(crate) operands: &'m [Operand],
    pub(crate) availability: &'m Availability,
    pub(crate) provenance: &'m Provenance,
    /// `None` for an enumerant.
    pub(crate) instruction: Option<&'m Instruction>,
}

impl<'m> From<&'m Instruction> for Member<'m> {
    #[inline]
    fn from(instruction: &'m Instruction) -> Self {
        let Instruction { name, aliases, opcode, operands, availability, provenance, .. } = instruction;
        Self { name, aliases, value: *opcode, operands, availability, provenance, instruction: Some(instruction) }
    }
}

impl<'m> From<&'m Enumerant> for Member<'m> {
    #[inline]
    fn from(Enumerant { name, aliases, value, parameters, availability, provenance }: &'m Enumerant) -> Self {
        Self { name, aliases, value: *value, operands: parameters, availability, provenance, instruction: None }
    }
}

impl<'m> Member<'m> {
    /// Iterates over the canonical name and then the aliases.
    pub(crate) fn iter_names(self) -> impl Iterator<Item = &'m Name> + Clone {
        std::iter::once(self.name).chain(self.aliases)
    }

    /// Returns true if `name` is the canonical name or an alias.
    pub(super) fn has_name(self, name: &str) -> bool {
        self.iter_names().any(|candidate| candidate == name)
    }
}

impl<'m> Enumeration<'m> {
    pub(crate) fn from_kind(set: Option<&'m ExtInstSet>, kind: &'m OperandKind) -> Self {
        Self { set, kind: Some(kind), instructions: &[] }
    }

    /// Returns the name of the kind, or [`OPCODE_ENUM_NAME`].
    pub(crate) fn get_name(self) -> &'m str {
        self.kind.map_or(OPCODE_ENUM_NAME, |kind| &kind.name)
    }

    pub(crate) fn is_opcodes(self) -> bool {
        self.kind.is_none()
    }

    pub(crate) fn is_mask(self) -> bool {
        self.kind.is_some_and(OperandKind::is_mask)
    }

    /// Returns true for the `Capability` kind, whose members list what they imply instead of what they require.
    pub(crate) fn is_capabilities(self) -> bool {
        self.get_name() == CAPABILITY_KIND_NAME
    }

    /// Iterates over the members in ascending order of value.
    #[inline]
    pub(crate) fn iter_members(self) -> impl DoubleEndedIterator<Item = Member<'m>> + Clone {
        self.instructions.iter().map(Member::from).chain(self.get_enumerants().iter().map(Member::from))
    }

    #[cfg(feature = "diff")]
    pub(crate) fn count_members(self) -> usize {
        self.instructions.len() + self.get_enumerants().len()
    }

    /// Returns the member that has `value`, by binary search.
    pub(crate) fn find_member(self, value: u32) -> Option<Member<'m>> {
        let (instructions, enumerants) = (self.instructions, self.get_enumerants());
        let instruction = instructions.binary_search_by_key(&value, |instruction| instruction.opcode);
        let enumerant = enumerants.binary_search_by_key(&value, |enumerant| enumerant.value);
        instruction
            .map(|index| (&instructions[index]).into())
            .or(enumerant.map(|index| (&enumerants[index]).into()))
            .ok()
    }

    /// Returns the members in the order of the grammar file.
    pub(crate) fn list_in_grammar_order(self) -> Vec<Member<'m>> {
        let mut members: Vec<Member<'m>> = self.iter_members().collect();
        members.sort_by_key(|member| member.provenance.source_index);
        members
    }

    /// Returns the declarations that a set's header lists. A core enumeration has none.
    pub(crate) fn get_listed_members(self) -> &'m [ListedMember] {
        match (self.set, self.kind) {
            (Some(set), None) => &set.listed_instructions,
            (Some(set), Some(kind)) => &set.listed_enumerants[kind.id.to_index() - set.first_kind_index],
            (None, _) => &[],
        }
    }

    fn get_enumerants(self) -> &'m [Enumerant] {
        self.kind.map_or(&[], OperandKind::get_enumerants)
    }
}

impl Model {
    pub(crate) fn get_opcodes(&self) -> Enumeration<'_> {
        Enumeration { set: None, kind: None, instructions: &self.instructions }
    }

    /// Iterates over the core enum kinds in grammar order, and then the core instructions.
    pub(crate) fn iter_core_enumerations(&self) -> impl Iterator<Item = Enumeration<'_>> + Clone {
        let kinds = self.kinds.iter().filter(|kind| kind.is_enum());
        kinds.map(|kind| Enumeration::from_kind(None, kind)).chain([self.get_opcodes()])
    }

    /// Iterates over the enumerations of the core grammar and then those of each set.
    pub(crate) fn iter_enumerations(&self) -> impl Iterator<Item = Enumeration<'_>> + Clone {
        self.iter_core_enumerations().chain(self.sets.iter().flat_map(ExtInstSet::iter_enumerations))
    }
}

impl ExtInstSet {
    pub(crate) fn get_opcodes(&self) -> Enumeration<'_> {
        Enumeration { set: Some(self), kind: None, instructions: &self.instructions }
    }

    /// Iterates over the instructions, and then the enum kinds in grammar order.
    pub(crate) fn iter_enumerations(&self) -> impl Iterator<Item = Enumeration<'_>> + Clone {
        let kinds = self.kinds.iter().filter(|kind| kind.is_enum());
        std::iter::once(self.get_opcodes()).chain(kinds.map(|kind| Enumeration::from_kind(Some(self), kind)))
    }
}

//! The typed model of a grammar.
//!
//! [`Grammar::load_model`](crate::Grammar::load_model) returns a [`Model`] with these invariants:
//!
//! - Each list of instructions or enumerants is sorted by value, with one element per value.
//! - Names consist of ASCII letters, digits and `_`, and are unique in their list, counting aliases.
//! - Core opcodes have 16 bits, and an enumerant of a core mask has at most one bit.
//! - Every [`Reference`] of the core grammar is resolved. Those of an extended set may not be.
//!
//! An id is valid only for the model that it came from. A subset renumbers the ids.
//!
//! All other strings, such as extensions and operand names, are arbitrary text that output must escape.

mod availability;
pub(crate) mod build;
mod enumeration;
mod instruction;
mod kind;
mod reference;
mod retain;
mod set;
mod vendor;
mod version;

use std::ops::Index;

pub use availability::{Availability, Version};
pub(crate) use enumeration::{Enumeration, Member, OPCODE_ENUM_NAME};
pub(crate) use instruction::Provenance;
pub use instruction::{Instruction, Operand};
pub(crate) use kind::{CAPABILITY_KIND_NAME, Category};
pub use kind::{Enumerant, IdRole, LiteralEncoding, OperandKind, OperandKindData};
pub use reference::{CapabilityId, OperandKindId, Reference};
pub use set::{ExtInstSet, SetHeader};
pub(crate) use set::{KnownSet, ListedMember};
pub(crate) use vendor::VendorSuffixes;
pub use version::SpirvVersion;

pub use crate::parser::{Generator, InstructionClass, Quantifier};
use crate::parser::{Registry, UnknownField};
pub use crate::source::Name;

/// A core grammar with its overlays merged and its subset applied, and its extended instruction sets.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Model {
    /// The lines of the banner.
    pub copyright: Box<[Name]>,
    /// The first word of a module.
    pub magic_number: u32,
    /// The version of SPIR-V that the grammar describes.
    pub version: SpirvVersion,
    /// The revision of that version.
    pub revision: u32,
    /// The sections that instructions belong to.
    pub classes: Vec<InstructionClass>,
    /// The core instructions, sorted by opcode.
    pub instructions: Vec<Instruction>,
    /// The core operand kinds, in grammar order.
    pub kinds: Vec<OperandKind>,
    /// The extended instruction sets, sorted by file name.
    pub sets: Vec<ExtInstSet>,
    /// The contents of `spir-v.xml`, if the grammar has one and the command loads it.
    pub(crate) registry: Option<Registry>,
    /// Every valid instruction and enumerant that an overlay declares.
    pub(crate) overlay_members: Vec<OverlayMember>,
    pub(crate) capability_kind: Option<OperandKindId>,
    pub(crate) unknown_fields: Box<[UnknownField]>,
}

/// An instruction or enumerant as an overlay declares it.
#[derive(Clone, Debug)]
pub(crate) struct OverlayMember {
    /// The operand kind, or [`OPCODE_ENUM_NAME`].
    pub(crate) enumeration_name: String,
    pub(crate) name: Name,
    pub(crate) value: u32,
    /// True if the base grammar has the same value under one of the same names.
    pub(crate) is_in_base: bool,
    /// True if it is in the base grammar, and merging it changed nothing.
    pub(crate) is_redundant: bool,
    /// The capabilities that it lists and that the member it was merged into did not.
    pub(crate) added_capabilities: Vec<Name>,
}

impl Model {
    /// Returns the core instruction that has `name` as its canonical name or as an alias.
    pub fn find_instruction(&self, name: &str) -> Option<&Instruction> {
        self.instructions.iter().find(|&instruction| Member::from(instruction).has_name(name))
    }

    /// Returns the core operand kind called `name`.
    pub fn find_kind(&self, name: &str) -> Option<&OperandKind> {
        self.kinds.iter().find(|kind| kind.name == name)
    }

    /// Returns the extended set that has `name` as its name or as its import name.
    pub fn find_set(&self, name: &str) -> Option<&ExtInstSet> {
        let find_by = |matches: &dyn Fn(&ExtInstSet) -> bool| self.sets.iter().find(|set| matches(set));
        find_by(&|set| set.name == name || set.import_name.as_deref() == Some(name))
            .or_else(|| find_by(&|set| set.matches_import(name)))
    }

    /// Returns the enumerants of the `Capability` kind, which a [`CapabilityId`] indexes.
    pub fn get_capabilities(&self) -> &[Enumerant] {
        self.capability_kind.map_or(&[], |id| self[id].get_enumerants())
    }

    /// Returns the generator ids of `spir-v.xml`, or none if the grammar has no such file.
    pub fn get_generators(&self) -> &[Generator] {
        self.registry.as_ref().map_or(&[], |registry| &registry.generators)
    }

    /// Returns the operand kind that `reference` refers to, if it is resolved.
    pub fn get_kind(&self, reference: &Reference<OperandKindId>) -> Option<&OperandKind> {
        reference.get_id().map(|id| &self[id])
    }

    /// Returns the name of the operand kind that `reference` refers to.
    pub fn get_kind_name<'m>(&'m self, reference: &'m Reference<OperandKindId>) -> &'m str {
        match reference {
            Reference::Resolved(id) => &self[*id].name,
            Reference::Unresolved(name) => name,
        }
    }

    /// Returns the canonical name of the capability that `reference` refers to.
    pub fn get_capability_name<'m>(&'m self, reference: &'m Reference<CapabilityId>) -> &'m str {
        match reference {
            Reference::Resolved(id) => &self[*id].name,
            Reference::Unresolved(name) => name,
        }
    }

    /// Iterates over the canonical names of the capabilities that `availability` lists.
    pub fn iter_capability_names<'m>(
        &'m self,
        availability: &'m Availability,
    ) -> impl Iterator<Item = &'m str> + Clone {
        availability.capabilities.iter().map(|reference| self.get_capability_name(reference))
    }

    /// Iterates over the core operand kinds and then those of each set, in the order of their ids.
    pub fn iter_all_kinds(&self) -> impl Iterator<Item = &OperandKind> + Clone {
        self.kinds.iter().chain(self.sets.iter().flat_map(|set| &set.kinds))
    }

    /// Returns every extension that the core grammar names, sorted.
    pub fn list_extensions(&self) -> Vec<&Name> {
        let members = self.iter_core_enumerations().flat_map(Enumeration::iter_members);
        let mut extensions: Vec<&Name> = members.flat_map(|member| &member.availability.extensions).collect();
        extensions.sort();
        extensions.dedup();
        extensions
    }
}

impl Index<OperandKindId> for Model {
    type Output = OperandKind;

    fn index(&self, id: OperandKindId) -> &OperandKind {
        self.kinds.get(id.to_index()).unwrap_or_else(|| {
            let set = &self.sets[self.sets.partition_point(|set| set.first_kind_index <= id.to_index()) - 1];
            &set.kinds[id.to_index() - set.first_kind_index]
        })
    }
}

impl Index<CapabilityId> for Model {
    type Output = Enumerant;

    fn index(&self, id: CapabilityId) -> &Enumerant {
        &self.get_capabilities()[id.to_index()]
    }
}

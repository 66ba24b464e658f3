//! Removes members and kinds from a model, and renumbers the ids that refer to the rest.

use super::{Availability, CAPABILITY_KIND_NAME, CapabilityId, Enumeration, Member, Model, Operand, OperandKind};
use super::{OperandKindData, OperandKindId, Reference};

impl Model {
    /// Keeps the instructions and enumerants for which `is_kept` is true. References to other capabilities are removed.
    pub(crate) fn retain_members(&mut self, is_kept: impl Fn(&Self, Enumeration<'_>, Member<'_>) -> bool) {
        let decide_members = |enumeration: Enumeration<'_>| -> Vec<bool> {
            enumeration.iter_members().map(|member| is_kept(self, enumeration, member)).collect()
        };
        let set_kinds = self.sets.iter().flat_map(|set| set.kinds.iter().map(move |kind| (Some(set), kind)));
        let kinds = self.kinds.iter().map(|kind| (None, kind)).chain(set_kinds);
        let kind_decisions: Vec<_> =
            kinds.map(|(set, kind)| decide_members(Enumeration::from_kind(set, kind))).collect();
        let opcode_lists = std::iter::once(self.get_opcodes()).chain(self.sets.iter().map(|set| set.get_opcodes()));
        let opcode_decisions: Vec<_> = opcode_lists.map(decide_members).collect();

        let instruction_lists =
            [&mut self.instructions].into_iter().chain(self.sets.iter_mut().map(|set| &mut set.instructions));
        instruction_lists.zip(&opcode_decisions).for_each(|(list, decisions)| retain_elements(list, decisions));
        for (kind, decisions) in self.iter_all_kinds_mut().zip(&kind_decisions) {
            kind.get_enumerants_mut().into_iter().for_each(|list| retain_elements(list, decisions));
        }

        let new_indices = self.capability_kind.map_or_default(|id| compute_new_indices(&kind_decisions[id.to_index()]));
        let renumber_capability = |reference: Reference<CapabilityId>| match reference {
            Reference::Resolved(id) => {
                new_indices[id.to_index()].map(CapabilityId::from_index).map(Reference::Resolved)
            }
            unresolved => Some(unresolved),
        };
        self.visit_members_mut(|_, availability| {
            availability.capabilities =
                std::mem::take(&mut availability.capabilities).into_iter().filter_map(renumber_capability).collect();
        });
    }

    /// Keeps the core kinds for which `is_kept` is true. References to the others become unresolved.
    pub(crate) fn retain_core_kinds(&mut self, is_kept: impl Fn(&OperandKind) -> bool) {
        let set_kind_count = self.sets.iter().map(|set| set.kinds.len()).sum();
        let decisions: Vec<bool> =
            self.kinds.iter().map(is_kept).chain(std::iter::repeat_n(true, set_kind_count)).collect();
        let new_indices = compute_new_indices(&decisions);
        let names: Vec<_> = self.kinds.iter().map(|kind| kind.name.clone()).collect();
        let renumber_kind = |reference: &mut Reference<OperandKindId>| {
            if let Some(index) = reference.get_id().map(OperandKindId::to_index) {
                *reference = new_indices[index].map_or_else(
                    || Reference::Unresolved(Box::new(names[index].clone())),
                    |new_index| Reference::Resolved(OperandKindId::from_index(new_index)),
                );
            }
        };

        retain_elements(&mut self.kinds, &decisions);
        let removed_count = names.len() - self.kinds.len();
        self.sets.iter_mut().for_each(|set| set.first_kind_index -= removed_count);
        for (index, kind) in self.iter_all_kinds_mut().enumerate() {
            kind.id = OperandKindId::from_index(index);
            if let OperandKindData::Composite(bases) = &mut kind.data {
                bases.iter_mut().for_each(renumber_kind);
            }
        }
        self.capability_kind = self.find_kind(CAPABILITY_KIND_NAME).map(|kind| kind.id);
        self.visit_members_mut(|operands, _| operands.iter_mut().for_each(|operand| renumber_kind(&mut operand.kind)));
    }

    fn iter_all_kinds_mut(&mut self) -> impl Iterator<Item = &mut OperandKind> {
        self.kinds.iter_mut().chain(self.sets.iter_mut().flat_map(|set| &mut set.kinds))
    }

    fn visit_members_mut(&mut self, mut visit: impl FnMut(&mut [Operand], &mut Availability)) {
        for instruction in
            self.instructions.iter_mut().chain(self.sets.iter_mut().flat_map(|set| &mut set.instructions))
        {
            visit(&mut instruction.operands, &mut instruction.availability);
        }
        for enumerant in self.iter_all_kinds_mut().filter_map(OperandKind::get_enumerants_mut).flatten() {
            visit(&mut enumerant.parameters, &mut enumerant.availability);
        }
    }
}

fn retain_elements<T>(elements: &mut Vec<T>, decisions: &[bool]) {
    let mut decisions = decisions.iter();
    elements.retain(|_| decisions.next() == Some(&true));
}

/// Returns each element's index after the others are removed, or `None` if it is removed.
fn compute_new_indices(decisions: &[bool]) -> Vec<Option<usize>> {
    let mut next_indices = 0..;
    decisions.iter().map(|&is_kept| if is_kept { next_indices.next() } else { None }).collect()
}

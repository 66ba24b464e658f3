//! Decides which core operand kinds a consumer can use.

use foldhash::{HashMap, HashSet};

use super::Consumer;
use crate::model::{CAPABILITY_KIND_NAME, Enumerant, Model, OperandKind, OperandKindId};
use crate::text::iter_table_rows;

const CONSTANT_KINDS: &str = include_str!("../../../grammar/tables/constant-kinds.txt");

/// The facts about the whole grammar that are needed after its members are filtered.
pub(super) struct KindFilter<'c> {
    consumer: &'c Consumer<'c>,
    /// The kinds that any operand, parameter or composite names.
    referenced_kinds: HashSet<OperandKindId>,
    /// The enum kinds that have no enumerant.
    empty_kinds: HashSet<OperandKindId>,
    /// For each kind of `CONSTANT_KINDS`, those of its capabilities that the grammar has.
    enabling_capabilities: HashMap<&'static str, Vec<&'static str>>,
}

impl<'c> KindFilter<'c> {
    pub(super) fn new(consumer: &'c Consumer<'c>, model: &Model) -> Self {
        let parse_row = |row: &'static str| {
            let mut columns = row.split_ascii_whitespace();
            let (kind_name, capabilities) =
                (columns.next()?, columns.filter(|name| has_capability(model, name)).collect::<Vec<_>>());
            (!capabilities.is_empty()).then_some((kind_name, capabilities))
        };
        let empty_kinds = model.kinds.iter().filter(|kind| is_empty_enum(kind));
        Self {
            consumer,
            referenced_kinds: iter_operand_kinds(model)
                .chain(model.iter_all_kinds().flat_map(iter_nested_kinds))
                .collect(),
            empty_kinds: empty_kinds.map(|kind| kind.id).collect(),
            enabling_capabilities: iter_table_rows(CONSTANT_KINDS).filter_map(parse_row).collect(),
        }
    }

    /// Returns the kinds to keep in `model`, whose members are filtered. It includes all that those refer to.
    pub(super) fn collect_usable_kinds(&self, model: &Model) -> HashSet<OperandKindId> {
        let core_roots = model.kinds.iter().filter(|kind| self.is_usable_alone(model, kind));
        let roots = core_roots.chain(model.sets.iter().flat_map(|set| &set.kinds)).map(|kind| kind.id);
        let mut pending_kinds: Vec<OperandKindId> = roots.chain(iter_operand_kinds(model)).collect();
        let mut usable_kinds = HashSet::default();
        while let Some(id) = pending_kinds.pop() {
            if usable_kinds.insert(id) {
                pending_kinds.extend(iter_nested_kinds(&model[id]));
            }
        }
        usable_kinds
    }

    /// Returns true if `kind` is usable even if no kept operand names it.
    fn is_usable_alone(&self, model: &Model, kind: &OperandKind) -> bool {
        let is_constant = !self.referenced_kinds.contains(&kind.id);
        let mut enumerants = iter_significant_enumerants(kind);
        let lists_requirement = |Enumerant { availability, .. }: &Enumerant| {
            !availability.capabilities.is_empty() || !availability.extensions.is_empty()
        };
        // The model cannot tell an overlay's version from the default one.
        let declares_core_version = |Enumerant { availability, value, .. }: &Enumerant| {
            availability.declares_version
                && availability.version.to_core().is_some()
                && !self.consumer.is_from_overlay(&kind.name, *value)
        };

        if is_empty_enum(kind) {
            is_constant && self.consumer.version.is_none() && self.empty_kinds.contains(&kind.id)
        } else if kind.name == CAPABILITY_KIND_NAME || enumerants.clone().any(lists_requirement) {
            true
        } else if let Some(capabilities) = self.enabling_capabilities.get(kind.name.as_str()) {
            capabilities.iter().any(|name| has_capability(model, name))
        } else if is_constant {
            let matches_enumerants = || {
                !kind.is_enum()
                    || enumerants.any(|enumerant| self.consumer.matches_vendor(&enumerant.name) != Some(false))
            };
            self.consumer.matches_vendor(&kind.name).unwrap_or_else(matches_enumerants)
        } else {
            enumerants.any(declares_core_version)
        }
    }
}

/// Iterates over the enumerants other than a mask's zero, which selects nothing and so is no reason to keep the mask.
fn iter_significant_enumerants(kind: &OperandKind) -> impl Iterator<Item = &Enumerant> + Clone {
    kind.get_enumerants().iter().filter(|enumerant| !kind.is_mask() || enumerant.value != 0)
}

fn is_empty_enum(kind: &OperandKind) -> bool {
    kind.is_enum() && iter_significant_enumerants(kind).next().is_none()
}

fn has_capability(model: &Model, name: &str) -> bool {
    model.capability_kind.is_some_and(|id| model[id].find_enumerant(name).is_some())
}

/// Iterates over the kinds of the operands of all instructions, including those of the sets.
fn iter_operand_kinds(model: &Model) -> impl Iterator<Item = OperandKindId> {
    let instructions = model.instructions.iter().chain(model.sets.iter().flat_map(|set| &set.instructions));
    instructions.flat_map(|instruction| &instruction.operands).filter_map(|operand| operand.kind.get_id())
}

/// Iterates over the bases of `kind`, and the kinds of its enumerants' parameters.
fn iter_nested_kinds(kind: &OperandKind) -> impl Iterator<Item = OperandKindId> {
    let parameters = kind.get_enumerants().iter().flat_map(|enumerant| &enumerant.parameters);
    parameters.map(|parameter| &parameter.kind).chain(kind.get_bases()).filter_map(|reference| reference.get_id())
}

//! The rows of the arrays that both decoders contain. `templates/decoder` documents each array.
//!
//! A field that represents an enum of the runtimes holds the index of its variant there.

use std::hash::Hash;

use foldhash::HashMap;

use super::iter_kinds_with_sets;
use crate::analysis::layout::{OperandLayouts, RETURN_STEP, StepId, UNKNOWN_STEP};
use crate::analysis::list_enabling_extensions;
use crate::diagnostic::SpanDiagnostic;
use crate::model::{
    Enumeration, Instruction, LiteralEncoding, Member, Model, OperandKind, OperandKindData, OperandKindId, Quantifier,
    Reference,
};

/// A decoder finds the first step of a smaller value by indexing, and that of a larger one by binary search.
const DENSE_VALUE_COUNT: usize = 512;

pub(super) struct StepRow {
    pub(super) kind: usize,
    pub(super) next_step: StepId,
    pub(super) class: u8,
    pub(super) action: u8,
    pub(super) is_required: u8,
    pub(super) hooks: u8,
}

/// A slice of another array.
#[derive(Clone, Copy, Default)]
pub(super) struct Range {
    pub(super) start: usize,
    pub(super) count: usize,
}

/// The symbols of a kind, a set or the core instructions.
#[derive(Default)]
pub(super) struct SymbolTable {
    pub(super) symbols: Range,
    pub(super) dense_steps: Range,
    pub(super) known_bits: u32,
    pub(super) parameter_bits: u32,
    pub(super) bases: usize,
    pub(super) encoding: u8,
}

pub(super) struct SymbolRow {
    pub(super) value: u32,
    pub(super) first_step: StepId,
    pub(super) flags: u8,
    pub(super) layout: usize,
    pub(super) capabilities: usize,
    pub(super) extensions: usize,
    pub(super) first_name: usize,
    pub(super) name_count: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct LayoutRow {
    pub(super) kind: usize,
    pub(super) quantifier: u8,
}

pub(super) struct SortedName {
    pub(super) name: usize,
    pub(super) symbol: usize,
}

pub(super) struct Import<'m> {
    pub(super) name: &'m str,
    pub(super) set: usize,
    pub(super) is_prefix: u8,
}

/// Lists that are stored back to back, each distinct one once.
pub(super) struct ListPool<T> {
    pub(super) items: Vec<T>,
    range_indexes: HashMap<Vec<T>, usize>,
}

impl<T> Default for ListPool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), range_indexes: HashMap::default() }
    }
}

impl<T: Copy + Eq + Hash> ListPool<T> {
    /// Returns the index in `ranges` of the range that holds `list`. The range at index 0 is empty.
    fn intern_list(&mut self, list: impl IntoIterator<Item = T>, ranges: &mut Vec<Range>) -> usize {
        let start = self.items.len();
        self.items.extend(list);
        let list = &self.items[start..];
        if list.is_empty() {
            return 0;
        }
        if let Some(&index) = self.range_indexes.get(list) {
            self.items.truncate(start);
            return index;
        }
        self.range_indexes.insert(list.to_vec(), ranges.len());
        ranges.push(Range { start, count: list.len() });
        ranges.len() - 1
    }
}

#[derive(Default)]
pub(in crate::backend) struct DecoderTables<'m> {
    pub(super) stack_depth: usize,
    pub(super) dense_opcode_count: usize,
    pub(super) steps: Vec<StepRow>,
    /// It starts with the core opcodes.
    pub(super) dense_steps: Vec<StepId>,
    /// The unknown kind, the kinds, the unknown set, the sets, and the core instructions.
    pub(super) symbol_tables: Vec<SymbolTable>,
    pub(super) symbols: Vec<SymbolRow>,
    pub(super) ranges: Vec<Range>,
    pub(super) layouts: ListPool<LayoutRow>,
    pub(super) capabilities: ListPool<u32>,
    pub(super) extensions: ListPool<&'m str>,
    pub(super) names: Vec<&'m str>,
    pub(super) sorted_names: Vec<SortedName>,
    pub(super) imports: Vec<Import<'m>>,
}

impl<'m> DecoderTables<'m> {
    pub(in crate::backend) fn from_model(model: &'m Model) -> Result<Self, Vec<SpanDiagnostic>> {
        let layouts = &OperandLayouts::from_model(model)?;
        let steps = layouts.steps.iter().map(|step| StepRow {
            kind: encode_kind(step.kind),
            next_step: step.next,
            class: step.class as u8,
            action: step.action as u8,
            is_required: step.is_required.into(),
            hooks: step.hooks.as_u8(),
        });
        let mut tables = Self {
            stack_depth: layouts.stack_depth,
            steps: steps.collect(),
            ranges: vec![Range::default()],
            imports: list_imports(model),
            ..Self::default()
        };
        let opcode_table = tables.add_table(model, layouts, model.get_opcodes());
        tables.dense_opcode_count = opcode_table.dense_steps.count;

        let mut symbol_tables = vec![SymbolTable::default()];
        for (set, kind) in iter_kinds_with_sets(model) {
            let bases = kind.get_bases().iter().map(|base| create_layout_row(base, Quantifier::One));
            let bases = tables.layouts.intern_list(bases, &mut tables.ranges);
            let table = tables.add_table(model, layouts, Enumeration::from_kind(set, kind));
            symbol_tables.push(SymbolTable { bases, encoding: encode_encoding(kind), ..table });
        }
        symbol_tables.push(SymbolTable::default());
        symbol_tables.extend(model.sets.iter().map(|set| tables.add_table(model, layouts, set.get_opcodes())));
        symbol_tables.push(opcode_table);
        Ok(Self { symbol_tables, ..tables })
    }

    /// Returns the width of an integer type that can index every array.
    pub(super) fn select_index_bits(&self) -> u32 {
        let pool_lengths = [self.layouts.items.len(), self.capabilities.items.len(), self.extensions.items.len()];
        let mut lengths = [self.dense_steps.len(), self.ranges.len(), self.names.len()].into_iter().chain(pool_lengths);
        if lengths.all(|length| u16::try_from(length).is_ok()) { u16::BITS } else { u32::BITS }
    }

    fn add_table(&mut self, model: &'m Model, layouts: &OperandLayouts, enumeration: Enumeration<'m>) -> SymbolTable {
        let (first_symbol, first_name) = (self.symbols.len(), self.names.len());
        let first_steps = layouts.get_first_steps(enumeration);
        for (index, member) in enumeration.iter_members().enumerate() {
            let first_step = first_steps.map_or(UNKNOWN_STEP, |steps| steps[index]);
            self.add_symbol(model, member, first_step);
        }
        self.sorted_names[first_name..].sort_unstable_by_key(|entry| self.names[entry.name]);

        let symbols = &self.symbols[first_symbol..];
        let mut table =
            SymbolTable { symbols: Range { start: first_symbol, count: symbols.len() }, ..SymbolTable::default() };
        if first_steps.is_some() {
            let start = self.dense_steps.len();
            self.dense_steps.extend(list_dense_steps(symbols, enumeration.is_mask()));
            table.dense_steps = Range { start, count: self.dense_steps.len() - start };
            for symbol in symbols.iter().filter(|_| enumeration.is_mask()) {
                table.known_bits |= symbol.value;
                table.parameter_bits |= if symbol.first_step == RETURN_STEP { 0 } else { symbol.value };
            }
        }
        table
    }

    fn add_symbol(&mut self, model: &'m Model, member: Member<'m>, first_step: StepId) {
        let (symbol, first_name) = (self.symbols.len(), self.names.len());
        self.names.extend(member.iter_names().map(|name| name.as_str()));
        self.sorted_names.extend((first_name..self.names.len()).map(|name| SortedName { name, symbol }));
        let layout = member.operands.iter().map(|operand| create_layout_row(&operand.kind, operand.quantifier));
        let capabilities = member.availability.iter_capability_ids().map(|id| model[id].value);
        let extensions = list_enabling_extensions(model, member.availability);
        self.symbols.push(SymbolRow {
            value: member.value,
            first_step,
            flags: member.instruction.map_or(0, encode_flags),
            layout: self.layouts.intern_list(layout, &mut self.ranges),
            capabilities: self.capabilities.intern_list(capabilities, &mut self.ranges),
            extensions: self.extensions.intern_list(extensions.iter().map(|name| name.as_str()), &mut self.ranges),
            first_name,
            name_count: self.names.len() - first_name,
        });
    }
}

/// Returns the first step of each small value. For a mask, it returns that of each bit, and then `RETURN_STEP` for a
/// value without bits. The result is not empty.
fn list_dense_steps(symbols: &[SymbolRow], is_mask: bool) -> Vec<StepId> {
    let get_index = |value: u32| match is_mask {
        true => value.is_power_of_two().then_some(value.trailing_zeros() as usize),
        false => Some(value as usize).filter(|&index| index < DENSE_VALUE_COUNT),
    };
    let mut steps = vec![UNKNOWN_STEP; if is_mask { u32::BITS as usize } else { 1 }];
    for (index, symbol) in symbols.iter().filter_map(|symbol| Some((get_index(symbol.value)?, symbol))) {
        steps.resize(steps.len().max(index + 1), UNKNOWN_STEP);
        steps[index] = symbol.first_step;
    }
    steps.extend(is_mask.then_some(RETURN_STEP));
    steps
}

/// Lists the import names in order of precedence: exact names, and then prefixes from the longest to the shortest.
fn list_imports(model: &Model) -> Vec<Import<'_>> {
    let imports = model.sets.iter().enumerate().filter_map(|(index, set)| {
        let name = set.import_name.as_deref()?;
        let prefix = name.strip_suffix('*');
        Some(Import { name: prefix.unwrap_or(name), set: index + 1, is_prefix: prefix.is_some().into() })
    });
    let mut imports: Vec<Import<'_>> = imports.collect();
    imports.sort_by_key(|import| (import.is_prefix, std::cmp::Reverse(import.name.len())));
    imports
}

fn create_layout_row(kind: &Reference<OperandKindId>, quantifier: Quantifier) -> LayoutRow {
    let quantifier = match quantifier {
        Quantifier::One => 0,
        Quantifier::Optional => 1,
        Quantifier::Repeated => 2,
    };
    LayoutRow { kind: encode_kind(kind.get_id()), quantifier }
}

fn encode_kind(kind: Option<OperandKindId>) -> usize {
    kind.map_or(0, |id| id.to_index() + 1)
}

fn encode_flags(instruction: &Instruction) -> u8 {
    u8::from(instruction.is_type())
        | u8::from(instruction.is_constant()) << 1
        | u8::from(instruction.is_terminator()) << 2
}

fn encode_encoding(kind: &OperandKind) -> u8 {
    match kind.data {
        OperandKindData::Literal(LiteralEncoding::Unknown) => 0,
        OperandKindData::Id(_) => 1,
        OperandKindData::Literal(LiteralEncoding::Word) => 2,
        OperandKindData::Literal(LiteralEncoding::String) => 3,
        OperandKindData::Literal(LiteralEncoding::TypedNumber) => 4,
        OperandKindData::Literal(LiteralEncoding::ExtInstNumber) => 5,
        OperandKindData::Literal(LiteralEncoding::SpecConstantOpcode) => 6,
        OperandKindData::ValueEnum(_) => 7,
        OperandKindData::BitEnum(_) => 8,
        OperandKindData::Composite(_) => 9,
    }
}

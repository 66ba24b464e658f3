//! `spirv.model.json`, which is also what users' templates see. `docs/model.md` describes each field.

use serde::Serialize;

use super::format_json;
use crate::analysis::{OperandSizes, list_enabling_extensions};
use crate::backend::Backend;
use crate::loader::ModelScope;
use crate::model::{Enumerant, ExtInstSet, Instruction, Model, Name, Operand, OperandKind, Version};
use crate::model::{Generator, InstructionClass, LiteralEncoding, OperandKindData};
use crate::output::OutputFile;

pub(in crate::backend) const BACKEND: Backend = Backend {
    scope: ModelScope::Everything,
    build_files: |context, _| {
        vec![OutputFile::new("spirv.model.json", |writer| {
            writer.write_str(&format_json(&ModelExport::from_model(context.model)))
        })]
    },
    ..Backend::DEFAULT
};

/// It increases when a field is removed or changes its meaning.
const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
pub(crate) struct ModelExport<'m> {
    format_version: u32,
    copyright: &'m [Name],
    magic_number: u32,
    major_version: u8,
    minor_version: u8,
    revision: u32,
    extensions: Vec<&'m Name>,
    instructions: Vec<InstructionExport<'m>>,
    kinds: Vec<KindExport<'m>>,
    sets: Vec<SetExport<'m>>,
    classes: &'m [InstructionClass],
    generators: &'m [Generator],
}

#[derive(Serialize)]
pub(crate) struct SetExport<'m> {
    name: &'m str,
    file: &'m str,
    import_name: &'m Option<Name>,
    version: Option<u32>,
    revision: Option<u32>,
    instructions: Vec<InstructionExport<'m>>,
    kinds: Vec<KindExport<'m>>,
}

#[derive(Serialize)]
pub(crate) struct KindExport<'m> {
    name: &'m Name,
    category: &'static str,
    encoding: Option<&'static str>,
    doc: &'m Option<Name>,
    bases: Vec<&'m str>,
    enumerants: Vec<EnumerantExport<'m>>,
}

#[derive(Serialize)]
pub(crate) struct InstructionExport<'m> {
    name: &'m Name,
    opcode: u32,
    aliases: &'m [Name],
    version: &'m Version,
    last_version: &'m Option<Version>,
    provisional: bool,
    capabilities: Vec<&'m str>,
    extensions: &'m [Name],
    enabled_by: Vec<&'m Name>,
    operands: Vec<OperandExport<'m>>,
    class: &'m Option<Name>,
    has_result: bool,
    has_result_type: bool,
    min_words: usize,
    variadic: bool,
    is_type: bool,
    is_constant: bool,
    is_terminator: bool,
}

/// It repeats fields of `InstructionExport`: `#[serde(flatten)]` would make each value of a template a hash map.
#[derive(Serialize)]
struct EnumerantExport<'m> {
    name: &'m Name,
    value: u32,
    aliases: &'m [Name],
    version: &'m Version,
    last_version: &'m Option<Version>,
    provisional: bool,
    capabilities: Vec<&'m str>,
    extensions: &'m [Name],
    enabled_by: Vec<&'m Name>,
    parameters: Vec<OperandExport<'m>>,
}

#[derive(Serialize)]
struct OperandExport<'m> {
    kind: &'m str,
    name: &'m Option<Name>,
    quantifier: Option<&'static str>,
}

impl<'m> ModelExport<'m> {
    pub(crate) fn from_model(model: &'m Model) -> Self {
        let (instructions, kinds, sets) =
            (Self::export_instructions(model), Self::export_kinds(model), Self::export_sets(model));
        Self { instructions, kinds, sets, ..Self::from_model_without_members(model) }
    }

    /// Leaves `instructions`, `kinds` and `sets` empty. `render` exports each of them only if a template reads it.
    pub(crate) fn from_model_without_members(model: &'m Model) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            copyright: &model.copyright,
            magic_number: model.magic_number,
            major_version: model.version.major,
            minor_version: model.version.minor,
            revision: model.revision,
            extensions: model.list_extensions(),
            instructions: Vec::new(),
            kinds: Vec::new(),
            sets: Vec::new(),
            classes: &model.classes,
            generators: model.get_generators(),
        }
    }

    pub(crate) fn export_instructions(model: &'m Model) -> Vec<InstructionExport<'m>> {
        let exporter = Exporter::new(model);
        model.instructions.iter().map(|instruction| exporter.export_instruction(instruction)).collect()
    }

    pub(crate) fn export_kinds(model: &'m Model) -> Vec<KindExport<'m>> {
        let exporter = Exporter::new(model);
        model.kinds.iter().map(|kind| exporter.export_kind(kind)).collect()
    }

    pub(crate) fn export_sets(model: &'m Model) -> Vec<SetExport<'m>> {
        let exporter = Exporter::new(model);
        model.sets.iter().map(|set| exporter.export_set(set)).collect()
    }
}

struct Exporter<'m> {
    model: &'m Model,
    sizes: OperandSizes,
}

impl<'m> Exporter<'m> {
    fn new(model: &'m Model) -> Self {
        Self { model, sizes: OperandSizes::from_model(model) }
    }

    fn export_set(&self, set: &'m ExtInstSet) -> SetExport<'m> {
        SetExport {
            name: &set.name,
            file: &set.file_name,
            import_name: &set.import_name,
            version: set.get_version(),
            revision: set.get_revision(),
            instructions: set.instructions.iter().map(|instruction| self.export_instruction(instruction)).collect(),
            kinds: set.kinds.iter().map(|kind| self.export_kind(kind)).collect(),
        }
    }

    fn export_kind(&self, kind: &'m OperandKind) -> KindExport<'m> {
        let export_enumerant = |enumerant @ Enumerant { availability, .. }: &'m Enumerant| EnumerantExport {
            name: &enumerant.name,
            value: enumerant.value,
            aliases: &enumerant.aliases,
            version: &availability.version,
            last_version: &availability.last_version,
            provisional: availability.is_provisional,
            capabilities: self.model.iter_capability_names(availability).collect(),
            extensions: &availability.extensions,
            enabled_by: list_enabling_extensions(self.model, availability),
            parameters: self.export_operands(&enumerant.parameters),
        };
        KindExport {
            name: &kind.name,
            category: kind.get_category_name(),
            encoding: get_encoding_name(&kind.data),
            doc: &kind.doc,
            bases: kind.get_bases().iter().map(|base| self.model.get_kind_name(base)).collect(),
            enumerants: kind.get_enumerants().iter().map(export_enumerant).collect(),
        }
    }

    fn export_instruction(&self, instruction: &'m Instruction) -> InstructionExport<'m> {
        let (size, availability) = (self.sizes.compute_size(instruction), &instruction.availability);
        InstructionExport {
            name: &instruction.name,
            opcode: instruction.opcode,
            aliases: &instruction.aliases,
            version: &availability.version,
            last_version: &availability.last_version,
            provisional: availability.is_provisional,
            capabilities: self.model.iter_capability_names(availability).collect(),
            extensions: &availability.extensions,
            enabled_by: list_enabling_extensions(self.model, availability),
            operands: self.export_operands(&instruction.operands),
            class: &instruction.class,
            has_result: instruction.has_result,
            has_result_type: instruction.has_result_type,
            min_words: size.min_words,
            variadic: size.is_variadic,
            is_type: instruction.is_type(),
            is_constant: instruction.is_constant(),
            is_terminator: instruction.is_terminator(),
        }
    }

    fn export_operands(&self, operands: &'m [Operand]) -> Vec<OperandExport<'m>> {
        let export_operand = |operand: &'m Operand| OperandExport {
            kind: self.model.get_kind_name(&operand.kind),
            name: &operand.name,
            quantifier: operand.quantifier.to_symbol(),
        };
        operands.iter().map(export_operand).collect()
    }
}

fn get_encoding_name(data: &OperandKindData) -> Option<&'static str> {
    Some(match data {
        OperandKindData::ValueEnum(_) => "value_enum",
        OperandKindData::BitEnum(_) => "bit_enum",
        OperandKindData::Id(_) => "id",
        OperandKindData::Composite(_) => "composite",
        OperandKindData::Literal(LiteralEncoding::Word) => "word",
        OperandKindData::Literal(LiteralEncoding::String) => "string",
        OperandKindData::Literal(LiteralEncoding::TypedNumber) => "typed_number",
        OperandKindData::Literal(LiteralEncoding::ExtInstNumber) => "ext_inst_number",
        OperandKindData::Literal(LiteralEncoding::SpecConstantOpcode) => "spec_constant_opcode",
        OperandKindData::Literal(LiteralEncoding::Unknown) => return None,
    })
}

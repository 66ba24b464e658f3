//! `spirv.core.grammar.json`: the model, written back in upstream's grammar format.

use indexmap::IndexMap;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::format_json;
use crate::backend::{Backend, Context};
use crate::model::{Enumeration, InstructionClass, Member, Model, Operand, OperandKind};
use crate::output::OutputFile;
use crate::parser::{Key, UnknownField};
use crate::source::CORE_FILE_NAME;
use crate::text::compute_checksum;

pub(in crate::backend) const BACKEND: Backend = Backend {
    build_files: |&Context { model, .. }, _| {
        let file = OutputFile::new(CORE_FILE_NAME, move |writer| {
            let text = format_json(&GrammarJson { model, part: () });
            let fields = text.trim_prefix("{\n");
            write!(writer, "{{\n{}\n{fields}", format_generator_line(fields))
        });
        vec![file.with_overwrite_guard(find_overwrite_obstacle)]
    },
    ..Backend::DEFAULT
};

/// Returns the first field of the file, which marks it as generated and has the checksum of the `fields` after it.
fn format_generator_line(fields: &str) -> String {
    format!(
        "  \"{}\": \"spirv-bindgen, checksum {:016x}\",",
        Key::Generator.as_str(),
        compute_checksum(fields.as_bytes())
    )
}

/// The output has the name of a source grammar, so only an unmodified earlier output may be replaced.
fn find_overwrite_obstacle(existing_text: &str) -> Option<&'static str> {
    let text = existing_text.replace("\r\n", "\n");
    let is_unmodified =
        text.trim_prefix("{\n").split_once('\n').is_some_and(|(line, fields)| line == format_generator_line(fields));
    (!is_unmodified).then_some(
        "it is a grammar that this version of spirv-bindgen did not write, or that was edited since \
         (choose another output directory or, if it is an old output that you have not edited, delete it)",
    )
}

/// A part of `model`, which serialises as the grammar's JSON. `()` is the whole model.
struct GrammarJson<'m, T> {
    model: &'m Model,
    part: T,
}

impl<'m, T> GrammarJson<'m, T> {
    fn wrap_parts<U>(&self, parts: impl IntoIterator<Item = U>) -> Vec<GrammarJson<'m, U>> {
        parts.into_iter().map(|part| GrammarJson { model: self.model, part }).collect()
    }

    fn wrap_members(&self, enumeration: Enumeration<'m>) -> Vec<GrammarJson<'m, (Enumeration<'m>, Member<'m>)>> {
        self.wrap_parts(enumeration.list_in_grammar_order().into_iter().map(|member| (enumeration, member)))
    }
}

/// A JSON object that omits absent values and empty lists, as upstream's grammar does.
struct ObjectWriter<M>(M);

impl<M: SerializeMap> ObjectWriter<M> {
    fn write_field(&mut self, key: Key, value: impl Serialize) -> Result<(), M::Error> {
        self.0.serialize_entry(key.as_str(), &value)
    }

    fn write_option(&mut self, key: Key, value: Option<impl Serialize>) -> Result<(), M::Error> {
        value.map_or(Ok(()), |value| self.write_field(key, value))
    }

    fn write_list(&mut self, key: Key, elements: &[impl Serialize]) -> Result<(), M::Error> {
        self.write_option(key, (!elements.is_empty()).then_some(elements))
    }

    /// Passes on the fields that other tools may know, with the last value of a repeated key.
    fn finish_object(mut self, unknown_fields: &[UnknownField]) -> Result<M::Ok, M::Error> {
        let fields: IndexMap<_, _> = unknown_fields.iter().map(|field| (&field.key, &field.value)).collect();
        fields.into_iter().try_for_each(|(key, value)| self.0.serialize_entry(key, value))?;
        self.0.end()
    }
}

impl Serialize for GrammarJson<'_, ()> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (model, mut object) = (self.model, ObjectWriter(serializer.serialize_map(None)?));
        object.write_field(Key::Copyright, &model.copyright)?;
        object.write_field(Key::MagicNumber, format_args!("{:#010x}", model.magic_number))?;
        object.write_field(Key::MajorVersion, model.version.major)?;
        object.write_field(Key::MinorVersion, model.version.minor)?;
        object.write_field(Key::Revision, model.revision)?;
        object.write_field(Key::Classes, self.wrap_parts(&model.classes))?;
        object.write_field(Key::Instructions, self.wrap_members(model.get_opcodes()))?;
        object.write_field(Key::OperandKinds, self.wrap_parts(&model.kinds))?;
        object.finish_object(&model.unknown_fields)
    }
}

impl Serialize for GrammarJson<'_, &InstructionClass> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = ObjectWriter(serializer.serialize_map(None)?);
        object.write_field(Key::Tag, &self.part.tag)?;
        object.write_option(Key::Heading, self.part.heading.as_ref())?;
        object.finish_object(&[])
    }
}

impl<'m> Serialize for GrammarJson<'m, &'m OperandKind> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (kind, mut object) = (self.part, ObjectWriter(serializer.serialize_map(None)?));
        object.write_field(Key::Category, kind.get_category_name())?;
        object.write_field(Key::Kind, &kind.name)?;
        object.write_option(Key::Doc, kind.doc.as_ref())?;
        object.write_list(
            Key::Bases,
            &kind.get_bases().iter().map(|base| self.model.get_kind_name(base)).collect::<Vec<_>>(),
        )?;
        object.write_option(
            Key::Enumerants,
            kind.is_enum().then(|| self.wrap_members(Enumeration::from_kind(None, kind))),
        )?;
        object.finish_object(&kind.unknown_fields)
    }
}

impl Serialize for GrammarJson<'_, (Enumeration<'_>, Member<'_>)> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ((enumeration, member), mut object) = (self.part, ObjectWriter(serializer.serialize_map(None)?));
        let [name_key, value_key, operands_key] = if enumeration.is_opcodes() {
            [Key::Opname, Key::Opcode, Key::Operands]
        } else {
            [Key::Enumerant, Key::Value, Key::Parameters]
        };
        let availability = member.availability;
        object.write_field(name_key, member.name)?;
        object.write_option(Key::Class, member.instruction.and_then(|instruction| instruction.class.as_ref()))?;
        object.write_list(Key::Aliases, member.aliases)?;
        if enumeration.is_mask() {
            object.write_field(value_key, format_args!("{:#06x}", member.value))?;
        } else {
            object.write_field(value_key, member.value)?;
        }
        object.write_list(operands_key, &self.wrap_parts(member.operands))?;
        object.write_list(Key::Capabilities, &self.model.iter_capability_names(availability).collect::<Vec<_>>())?;
        object.write_list(Key::Extensions, &availability.extensions)?;
        object
            .write_option(Key::Provisional, availability.declares_provisional.then_some(availability.is_provisional))?;
        object.write_field(Key::Version, &availability.version)?;
        object.write_option(Key::LastVersion, availability.last_version.as_ref())?;
        object.finish_object(&member.provenance.unknown_fields)
    }
}

impl Serialize for GrammarJson<'_, &Operand> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = ObjectWriter(serializer.serialize_map(None)?);
        object.write_field(Key::Kind, self.model.get_kind_name(&self.part.kind))?;
        object.write_option(Key::Quantifier, self.part.quantifier.to_symbol())?;
        object.write_option(Key::Name, self.part.name.as_ref())?;
        object.finish_object(&[])
    }
}

//! Maps each key of each object in a grammar file to a field of the document.

use super::document::{Document, InstructionClass, KindDeclaration, MemberDeclaration, OperandDeclaration, Quantifier};
use super::json::{JsonReader, JsonResult, MAX_GRAMMAR_DEPTH};
use super::keys::{self, Key, ObjectSchema};
use super::object::{Field, GrammarParser};
use crate::diagnostic::{DiagnosticCollector, Rule, Span, SpanDiagnostic};
use crate::source::{CORE_FILE_NAME, SourceText};
use crate::text::quote_text;

/// The size of a typical grammar, divided by the length of its longest list of members.
const ESTIMATED_BYTES_PER_MEMBER: usize = 600;

/// Parses a grammar file. Returns `None`, after reporting the cause, if it is not a JSON object.
///
/// The keys in `allowed_keys` are accepted as unknown fields without a diagnostic.
pub(crate) fn parse_document(
    source: &SourceText<'_>,
    allowed_keys: &[String],
    diagnostics: &mut DiagnosticCollector,
) -> Option<Document> {
    let mut parser = GrammarParser::new(JsonReader::new(source, MAX_GRAMMAR_DEPTH, diagnostics), allowed_keys);
    let result = parser.parse_root();
    parser.json.finish_document(result)?
}

impl GrammarParser<'_, '_> {
    fn parse_root(&mut self) -> JsonResult<Option<Document>> {
        if self.json.peek_value()? != b'{' {
            let (_, span) = self.json.read_value()?;
            let message = "this JSON is a list or a single value, but a grammar is an object";
            let hint = format!("pass {CORE_FILE_NAME}, or the directory that contains it");
            self.json.diagnostics.report_error(SpanDiagnostic::new(Rule::NotAGrammar, span, message).with_hint(hint));
            return Ok(None);
        }
        let mut document = Document::default();
        let object = self.parse_object(&keys::DOCUMENT, |parser, field| {
            let mut parse_optional_number =
                || parser.parse_number().map(|number| Some(number).filter(|n| n.lexeme != "null"));
            match field.key {
                Key::MagicNumber => document.magic_number = parse_optional_number()?,
                Key::MajorVersion => document.major_version = parse_optional_number()?,
                Key::MinorVersion => document.minor_version = parse_optional_number()?,
                Key::Version => document.version = parse_optional_number()?,
                Key::Revision => document.revision = parse_optional_number()?,
                Key::ImportName => document.import_name = parser.parse_optional_string(field)?,
                Key::HeaderPrefix => document.header_prefix = Some(parser.parse_optional_string(field)?),
                Key::HeaderFile => document.header_file = parser.parse_optional_string(field)?,
                Key::Copyright => document.copyright = Some(parser.parse_strings(field)?),
                Key::Classes => document.classes = parser.parse_classes(field)?,
                Key::Instructions => document.instructions = Some(parser.parse_members(field, &keys::INSTRUCTION)?),
                Key::OperandKinds => document.kinds = parser.parse_kinds(field)?,
                _ => _ = parser.json.read_value()?,
            }
            Ok(())
        })?;
        let span = Span { end: object.span.start + 1, ..object.span };
        Ok(Some(Document { span, unknown_fields: object.unknown_fields, ..document }))
    }

    fn parse_classes(&mut self, list_field: Field) -> JsonResult<Vec<InstructionClass>> {
        let mut classes = Vec::new();
        self.parse_object_list(list_field, &keys::CLASS, |parser| {
            let mut class = InstructionClass::default();
            let object = parser.parse_object(&keys::CLASS, |parser, field| match field.key {
                Key::Tag => parser.parse_string(field).map(|tag| class.tag = tag),
                _ => parser.parse_optional_string(field).map(|heading| class.heading = heading),
            })?;
            if parser.check_required_keys(&object, &class.tag) {
                classes.push(class);
            }
            Ok(())
        })?;
        Ok(classes)
    }

    fn parse_kinds(&mut self, list_field: Field) -> JsonResult<Vec<KindDeclaration>> {
        let mut kinds = Vec::new();
        self.parse_object_list(list_field, &keys::KIND, |parser| {
            let mut kind = KindDeclaration::default();
            let object = parser.parse_object(&keys::KIND, |parser, field| {
                match field.key {
                    Key::Kind => kind.name = parser.parse_string(field)?,
                    Key::Category => kind.category = parser.parse_optional_string(field)?,
                    Key::Enumerants => kind.enumerants = parser.parse_members(field, &keys::ENUMERANT)?,
                    Key::Bases => kind.bases = parser.parse_strings(field)?,
                    Key::Doc => kind.doc = parser.parse_optional_string(field)?,
                    _ => kind.version = parser.parse_version(field)?,
                }
                Ok(())
            })?;
            if parser.check_required_keys(&object, &kind.name) {
                kinds.push(KindDeclaration { unknown_fields: object.unknown_fields, ..kind });
            }
            Ok(())
        })?;
        Ok(kinds)
    }

    /// Parses instructions or enumerants, which have the same fields under different keys.
    fn parse_members(
        &mut self,
        list_field: Field,
        schema: &'static ObjectSchema,
    ) -> JsonResult<Vec<MemberDeclaration>> {
        let mut members = std::mem::take(&mut self.member_buffer);
        members.reserve_exact((self.json.source.text.len() - self.json.get_offset()) / ESTIMATED_BYTES_PER_MEMBER);
        self.parse_object_list(list_field, schema, |parser| {
            let member = members.push_mut(MemberDeclaration::default());
            let object = parser.parse_object(schema, |parser, field| {
                match field.key {
                    Key::Opname | Key::Enumerant => member.name = parser.parse_string(field)?,
                    Key::Opcode | Key::Value => member.number = parser.parse_number()?,
                    Key::Operands | Key::Parameters => member.operands = parser.parse_operands(field)?,
                    Key::Aliases => member.aliases = parser.parse_strings(field)?,
                    Key::Capabilities => member.capabilities = parser.parse_strings(field)?,
                    Key::Capability => member.capabilities = parser.parse_single_capability(field)?,
                    Key::Extensions => member.extensions = parser.parse_strings(field)?,
                    Key::Class => member.class = parser.parse_optional_string(field)?,
                    Key::Version => member.version = parser.parse_version(field)?,
                    Key::LastVersion => member.last_version = parser.parse_version(field)?.map(Box::new),
                    _ => member.provisional = parser.parse_boolean(field)?,
                }
                Ok(())
            })?;
            if parser.check_required_keys(&object, &member.name) {
                (member.span, member.unknown_fields) = (object.span, object.unknown_fields);
            } else {
                members.pop();
            }
            Ok(())
        })?;
        if members.len() > members.capacity() / 2 {
            return Ok(members);
        }
        self.member_buffer = members;
        Ok(self.member_buffer.split_off(0))
    }

    fn parse_operands(&mut self, list_field: Field) -> JsonResult<Box<[OperandDeclaration]>> {
        self.parse_object_list(list_field, &keys::OPERAND, |parser| {
            let mut operand = OperandDeclaration::default();
            let object = parser.parse_object(&keys::OPERAND, |parser, field| {
                match field.key {
                    Key::Kind => operand.kind = parser.parse_string(field)?,
                    Key::Name => operand.name = parser.parse_optional_string(field)?,
                    _ => operand.quantifier = parser.parse_quantifier(field)?,
                }
                Ok(())
            })?;
            if parser.check_required_keys(&object, &operand.kind) {
                parser.operand_buffer.push(operand);
            }
            Ok(())
        })?;
        Ok(self.operand_buffer.drain(..).collect())
    }

    fn parse_quantifier(&mut self, field: Field) -> JsonResult<Quantifier> {
        let symbol = self.parse_optional_string(field)?.unwrap_or_default();
        match symbol.as_str() {
            "?" => return Ok(Quantifier::Optional),
            "*" => return Ok(Quantifier::Repeated),
            "" => {}
            _ => self.json.diagnostics.report_error(
                SpanDiagnostic::new(
                    Rule::UnknownQuantifier,
                    symbol.span,
                    format!("{} is not a quantifier", quote_text(&symbol)),
                )
                .with_hint("use `?` for an optional operand, or `*` for any number"),
            ),
        }
        Ok(Quantifier::One)
    }
}

//! Reads typed fields, lists and objects, and recovers from every error that leaves the JSON readable.

use enumset::EnumSet;
use foldhash::HashSet;
use serde_json::value::RawValue;

use super::document::{MemberDeclaration, Number, OperandDeclaration, UnknownField, parse_number};
use super::json::{JsonReader, JsonResult, JsonValue};
use super::keys::{Key, ObjectSchema};
use crate::diagnostic::{Remedy, Rule, Span, SpanDiagnostic};
use crate::source::Name;
use crate::text::quote_text;

/// The only top-level key of the generated `spirv.json`.
pub(super) const GENERATED_JSON_KEY: &str = "spv";

pub(super) struct GrammarParser<'t, 'd> {
    pub(super) json: JsonReader<'t, 'd>,
    /// The unknown keys that the caller has accepted.
    allowed_keys: &'t [String],
    reported_keys: HashSet<String>,
    /// The fields read so far of the objects that are still open.
    open_fields: Vec<Field>,
    // Short lists are collected here, and then moved into an allocation of their exact size.
    name_buffer: Vec<Name>,
    pub(super) operand_buffer: Vec<OperandDeclaration>,
    pub(super) member_buffer: Vec<MemberDeclaration>,
}

/// A known key, and where it is written.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) key: Key,
    pub(super) span: Span,
}

/// What `parse_object` found besides the known fields.
pub(super) struct ObjectSummary {
    schema: &'static ObjectSchema,
    pub(super) span: Span,
    present_keys: EnumSet<Key>,
    pub(super) unknown_fields: Box<[UnknownField]>,
}

impl<'t, 'd> GrammarParser<'t, 'd> {
    pub(super) fn new(json: JsonReader<'t, 'd>, allowed_keys: &'t [String]) -> Self {
        let (reported_keys, open_fields, name_buffer, operand_buffer, member_buffer) = Default::default();
        Self { json, allowed_keys, reported_keys, open_fields, name_buffer, operand_buffer, member_buffer }
    }

    /// Reads the object whose `{` is next, and calls `parse_field` to read the value of each known key.
    #[inline]
    pub(super) fn parse_object(
        &mut self,
        schema: &'static ObjectSchema,
        mut parse_field: impl FnMut(&mut Self, Field) -> JsonResult<()>,
    ) -> JsonResult<ObjectSummary> {
        let (start, first_field_index) = (self.json.get_offset(), self.open_fields.len());
        let (mut present_keys, mut unknown_fields) = (EnumSet::empty(), Vec::new());
        let mut has_field = self.json.enter_container(b'}');
        while has_field {
            let match_key = |text: &_| Key::from_prefix(text).filter(|&(key, _)| schema.all_keys.contains(key));
            let field = match self.json.try_read_key(match_key) {
                Some((key, span)) => Some(Field { key, span }),
                None => self.parse_unusual_key(schema, &mut unknown_fields)?,
            };
            if let Some(field) = field {
                if present_keys.insert(field.key.to_canonical()) {
                    self.open_fields.push(field);
                } else {
                    self.report_repeated_field(schema, field, first_field_index);
                }
                parse_field(self, field)?;
            }
            has_field = self.json.advance_element(b'}')?;
        }
        self.open_fields.truncate(first_field_index);
        let span = self.json.source.to_span(start..self.json.get_offset());
        Ok(ObjectSummary { schema, span, present_keys, unknown_fields: unknown_fields.into() })
    }

    /// Reads any key. For an unknown one, it also reads the value into `unknown_fields`, and returns `None`.
    #[cold]
    fn parse_unusual_key(
        &mut self,
        schema: &ObjectSchema,
        unknown_fields: &mut Vec<UnknownField>,
    ) -> JsonResult<Option<Field>> {
        let (name, span) = self.json.read_key()?;
        let key = schema.find_key(&name).or_else(|| self.resolve_unknown_key(schema, &name, span));
        if key.is_none() {
            unknown_fields.extend(self.parse_unknown_field(&name, span)?);
        }
        Ok(key.map(|key| Field { key, span }))
    }

    /// Reports the required keys that `object` lacks. Returns false if it has no name, and so is unusable.
    #[inline]
    pub(super) fn check_required_keys(&mut self, object: &ObjectSummary, name: &Name) -> bool {
        let has_name = object.present_keys.contains(object.schema.required_keys[0]);
        for &key in object.schema.required_keys.iter().filter(|&&key| !object.present_keys.contains(key)) {
            self.report_missing_key(object, has_name.then_some(name), key);
        }
        has_name
    }

    #[cold]
    fn report_missing_key(&mut self, object: &ObjectSummary, name: Option<&Name>, key: Key) {
        let (span, subject) =
            name.map_or((object.span, object.schema.noun.to_owned()), |name| (name.span, quote_text(name)));
        let hint = match key {
            Key::Opcode | Key::Value => "add it; an overlay must repeat it even for a name that its base grammar has",
            _ => "add it",
        };
        let diagnostic = SpanDiagnostic::new(Rule::MissingKey, span, format!("{subject} has no `{}`", key.as_str()));
        self.json.diagnostics.report_error(diagnostic.with_hint(hint));
    }

    /// Reports an unknown key. A misspelt key is then read as the intended one, to avoid follow-on errors.
    #[cold]
    fn resolve_unknown_key(&mut self, schema: &ObjectSchema, name: &str, span: Span) -> Option<Key> {
        let is_generated_json = name == GENERATED_JSON_KEY && self.open_fields.is_empty();
        if is_generated_json || name == Key::Schema.as_str() || self.allowed_keys.iter().any(|key| key == name) {
            return None;
        }
        let remedy = Remedy::AllowKey(name.to_owned());
        let intended_key = schema.find_intended_key(name);
        if let Some(key) = intended_key {
            let diagnostic = SpanDiagnostic::new(
                Rule::MisspeltKey,
                span,
                format!("{} has no key {}", schema.noun, quote_text(name)),
            );
            let hint = format!("did you mean `{}`?", key.as_str());
            self.json.diagnostics.report_error(diagnostic.with_hint(hint).with_remedy(remedy));
        } else if self.reported_keys.insert(name.to_owned()) {
            let message = format!("{} is not a known key of {}, and is ignored", quote_text(name), schema.noun);
            self.json
                .diagnostics
                .report_if_enabled(SpanDiagnostic::new(Rule::UnknownKey, span, message).with_remedy(remedy));
        }
        intended_key
    }

    #[cold]
    fn parse_unknown_field(&mut self, key: &str, span: Span) -> JsonResult<Option<UnknownField>> {
        self.json.peek_value()?;
        let start = self.json.get_offset();
        self.json.read_value()?;
        let value = RawValue::from_string(self.json.source.text[start..self.json.get_offset()].to_owned()).ok();
        // `$schema` is a path that is relative to its own file.
        Ok(value.filter(|_| key != Key::Schema.as_str()).map(|value| UnknownField { key: Name::new(key, span), value }))
    }

    #[cold]
    fn report_repeated_field(&mut self, schema: &ObjectSchema, field: Field, first_field_index: usize) {
        let mut earlier_fields = self.open_fields[first_field_index..].iter();
        let Some(&first) = earlier_fields.find(|first| first.key.to_canonical() == field.key.to_canonical()) else {
            return;
        };
        if ![first, field].iter().any(|field| self.json.diagnostics.is_suppressed(field.span)) {
            let is_fatal = first.key != field.key || !schema.repeatable_keys.contains(field.key);
            self.json.report_duplicate_key(field.key.as_str(), field.span, first.span, is_fatal);
        }
    }

    /// Reads a list, or `null` for an empty one. `parse_element` reads one element.
    #[inline]
    fn parse_list(
        &mut self,
        field: Field,
        mut parse_element: impl FnMut(&mut Self) -> JsonResult<()>,
    ) -> JsonResult<()> {
        if self.json.peek_value()? != b'[' {
            if !matches!(self.json.read_value()?.0, JsonValue::Null) {
                self.report_wrong_type(field, field.span, "a list", Some("put its value in square brackets"));
            }
            return Ok(());
        }
        let mut has_element = self.json.enter_container(b']');
        while has_element {
            parse_element(self)?;
            has_element = self.json.advance_element(b']')?;
        }
        Ok(())
    }

    /// Reads a list of objects of `schema`. `parse_element` reads one whose `{` is next.
    #[inline]
    pub(super) fn parse_object_list(
        &mut self,
        field: Field,
        schema: &ObjectSchema,
        mut parse_element: impl FnMut(&mut Self) -> JsonResult<()>,
    ) -> JsonResult<()> {
        self.parse_list(field, |parser| match parser.json.peek_value()? {
            b'{' => parse_element(parser),
            _ => parser.reject_element(field, schema),
        })
    }

    #[cold]
    fn reject_element(&mut self, field: Field, schema: &ObjectSchema) -> JsonResult<()> {
        let (_, span) = self.json.read_value()?;
        let keys: Vec<String> = schema.required_keys.iter().map(|key| format!("\"{}\": …", key.as_str())).collect();
        let hint = format!("write {{ {} }}", keys.join(", "));
        self.report_wrong_type(field, span, &format!("{} in braces here", schema.noun), Some(&hint));
        Ok(())
    }

    #[cold]
    fn report_wrong_type(&mut self, field: Field, span: Span, expected: &str, hint: Option<&str>) {
        let diagnostic =
            SpanDiagnostic::new(Rule::WrongType, span, format!("`{}` needs {expected}", field.key.as_str()));
        self.json.diagnostics.report_unless_suppressed(SpanDiagnostic { hint: hint.map(str::to_owned), ..diagnostic });
    }

    /// Reads a string. For a value of another type, it returns a name whose span is suppressed.
    #[inline(always)]
    pub(super) fn parse_string(&mut self, field: Field) -> JsonResult<Name> {
        self.json.try_read_name().map_or_else(|| self.parse_unusual_string(field), Ok)
    }

    #[cold]
    fn parse_unusual_string(&mut self, field: Field) -> JsonResult<Name> {
        if self.json.peek_value()? == b'"' {
            return self.json.read_string().map(|(text, span)| Name::new(&text, span));
        }
        let (value, span) = self.json.read_value()?;
        let span = if matches!(value, JsonValue::Container) { field.span } else { span };
        self.report_wrong_type(field, span, "a string in double quotes", None);
        Ok(Name::new("", span))
    }

    /// Reads a string or `null`.
    #[inline(always)]
    pub(super) fn parse_optional_string(&mut self, field: Field) -> JsonResult<Option<Name>> {
        match self.json.peek_value()? {
            b'n' => self.json.read_value().map(|_| None),
            _ => self.parse_string(field).map(Some),
        }
    }

    pub(super) fn parse_strings(&mut self, field: Field) -> JsonResult<Box<[Name]>> {
        self.parse_list(field, |parser| parser.parse_string(field).map(|name| parser.name_buffer.push(name)))?;
        Ok(self.name_buffer.drain(..).collect())
    }

    /// Reads `"capability": "Name"`, which some extended sets have for `"capabilities": ["Name"]`.
    pub(super) fn parse_single_capability(&mut self, field: Field) -> JsonResult<Box<[Name]>> {
        match self.json.read_value()? {
            (JsonValue::String(text), span) => return Ok([Name::new(&text, span)].into()),
            (JsonValue::Null, _) => {}
            _ => self.report_wrong_type(field, field.span, "one name", Some("did you mean `capabilities`?")),
        }
        Ok(Box::default())
    }

    /// Reads a version: a string, `null`, or an unquoted number such as `1.3`.
    #[inline(always)]
    pub(super) fn parse_version(&mut self, field: Field) -> JsonResult<Option<Name>> {
        if !self.json.peek_value()?.is_ascii_digit() {
            return self.parse_optional_string(field);
        }
        let (JsonValue::Number(lexeme), span) = self.json.read_value()? else { return Ok(None) };
        let message = format!("`{}` is a number, but must be a string", field.key.as_str());
        let diagnostic = SpanDiagnostic::new(Rule::BadVersion, span, message).with_hint("put it in double quotes");
        self.json.diagnostics.report_if_enabled(diagnostic);
        Ok(Some(Name::new(lexeme, span)))
    }

    /// Reads any value as a number. The model builder checks the range, because it knows what the number is for.
    pub(super) fn parse_number(&mut self) -> JsonResult<Number> {
        if let Some(lexeme) = self.json.try_read_digits() {
            return Ok(Number { value: parse_number(&lexeme), lexeme });
        }
        let (value, span) = self.json.read_value()?;
        let lexeme = match &value {
            JsonValue::String(text) => text,
            // Some programs save every number with a decimal point.
            JsonValue::Number(lexeme) => match lexeme.split_once('.') {
                Some((integer, fraction)) if fraction.bytes().all(|digit| digit == b'0') => integer,
                _ => lexeme,
            },
            JsonValue::Boolean(true) => "true",
            JsonValue::Boolean(false) => "false",
            JsonValue::Null => "null",
            JsonValue::Container => "a list or object",
        };
        let number = Number { lexeme: Name::new(lexeme, span), value: parse_number(lexeme) };
        if let (JsonValue::String(_), Some(value)) = (&value, number.value)
            && number.is_decimal()
        {
            let diagnostic =
                SpanDiagnostic::new(Rule::DecimalString, span, "this decimal number is written as a string");
            self.json.diagnostics.report_if_enabled(diagnostic.with_hint(format!("write {value} without quotes")));
        }
        Ok(number)
    }

    pub(super) fn parse_boolean(&mut self, field: Field) -> JsonResult<Option<bool>> {
        match self.json.read_value()? {
            (JsonValue::Boolean(value), _) => return Ok(Some(value)),
            (JsonValue::Null, _) => {}
            (_, span) => self.report_wrong_type(field, span, "`true` or `false`, without quotes", None),
        }
        Ok(None)
    }
}

//! Converts `spirv.h`, `spirv.hpp`, `spirv.hpp11` or `spirv.json` into a core grammar that has only names and values.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use serde::Deserialize;

use super::header::{Header, HeaderConstant, HeaderEnum, parse_header};
use super::{Document, KindDeclaration, MemberDeclaration, Number};
use crate::diagnostic::{DiagnosticCollector, Rule, Span, SpanDiagnostic};
use crate::source::{Name, SourceText};
use crate::text::{escape_control_chars, quote_text, starts_with_digit};

const OPCODE_ENUM_NAME: &str = "Op";
/// The value of the `Max` enumerator, which makes an enum 32 bits wide.
const SENTINEL_VALUE: u32 = 0x7fff_ffff;

/// The enumerators of one operand kind, or the opcodes.
#[derive(Default)]
struct KindMembers {
    is_mask: bool,
    names_by_value: BTreeMap<u32, Vec<Name>>,
}

/// Collects the members of a header's enums.
struct DocumentBuilder<'b> {
    kinds: IndexMap<Name, KindMembers>,
    has_prefixed_names: &'b dyn Fn(&str) -> bool,
    diagnostics: &'b mut DiagnosticCollector,
}

/// Returns the header in `source` as a core grammar, or `None` after reporting that it is damaged or has no opcodes.
///
/// A scoped enum has `Dim1D` both for the name `1D` and for the name `Dim1D`. `has_prefixed_names` receives the name
/// of a kind, and returns true if the grammar uses the second form for it.
pub(crate) fn parse_core_header(
    source: &SourceText<'_>,
    has_prefixed_names: &dyn Fn(&str) -> bool,
    diagnostics: &mut DiagnosticCollector,
) -> Option<Document> {
    let mut builder = DocumentBuilder { kinds: IndexMap::new(), has_prefixed_names, diagnostics };
    let span = source.to_span(0..0);
    let reason = if source.text.trim_start().starts_with('{') {
        builder.add_json_enums(source).err().map(|error| escape_control_chars(&error.to_string()))
    } else {
        let header = parse_header(source);
        if let Some(diagnostic) = find_damage(source, &header) {
            builder.diagnostics.report_error(diagnostic);
            return None;
        }
        builder.add_c_enums(&header);
        None
    };
    let Some(opcodes) = builder.kinds.shift_remove(OPCODE_ENUM_NAME) else {
        let message = format!(
            "this is not a core SPIR-V header: {}",
            reason.as_deref().unwrap_or("it has no enum `Op` or `SpvOp`")
        );
        let hint = "pass spirv.h, spirv.hpp, spirv.hpp11 or spirv.json; for an extended set, pass its grammar";
        builder.diagnostics.report_error(SpanDiagnostic::new(Rule::NotAGrammar, span, message).with_hint(hint));
        return None;
    };
    let kinds = builder.kinds.into_iter().map(|(name, members)| KindDeclaration {
        category: Some(Name::new(if members.is_mask { "BitEnum" } else { "ValueEnum" }, name.span)),
        name,
        enumerants: members.into_declarations(),
        ..KindDeclaration::default()
    });
    // The model requires these numbers, and nothing compares them for a header.
    let [magic_number, major_version, minor_version, revision] =
        [0, 1, 0, 0].map(|value| Some(create_number(value, span)));
    let instructions = Some(opcodes.into_declarations());
    Some(Document {
        span,
        magic_number,
        major_version,
        minor_version,
        revision,
        instructions,
        kinds: kinds.collect(),
        ..Document::default()
    })
}

/// Returns an error for a merge conflict or a truncated file, which would otherwise appear as lost enumerators.
fn find_damage(source: &SourceText<'_>, header: &Header) -> Option<SpanDiagnostic> {
    if let Some(line) = source.text.split(['\n', '\r']).find(|line| line.starts_with("<<<<<<< ")) {
        let message = "this header has an unresolved merge conflict";
        return Some(SpanDiagnostic::new(Rule::NotAGrammar, source.to_name(line).span, message));
    }
    let incomplete = header.enums.last().filter(|header_enum| !header_enum.is_complete)?;
    let span = incomplete.name.as_ref().map_or(source.to_span(0..0), |name| name.span);
    Some(SpanDiagnostic::new(Rule::NotAGrammar, span, "this header ends inside an enum, which has no closing brace"))
}

fn create_number(value: u32, span: Span) -> Number {
    Number { lexeme: Name::new(&value.to_string(), span), value: Some(value) }
}

impl KindMembers {
    fn into_declarations(self) -> Vec<MemberDeclaration> {
        let create_declaration = |(value, mut names): (u32, Vec<Name>)| {
            names.sort_by(|a, b| a.as_str().cmp(b));
            names.dedup();
            let name = names.remove(0);
            MemberDeclaration {
                number: create_number(value, name.span),
                span: name.span,
                name,
                aliases: names.into(),
                ..MemberDeclaration::default()
            }
        };
        self.names_by_value.into_iter().map(create_declaration).collect()
    }
}

/// A named enum of a core header, and what an unscoped one adds to the name of each member.
struct KindEnum<'h> {
    header_enum: &'h HeaderEnum,
    kind_name: Name,
    prefix: &'h str,
    /// `Shift` or `Mask` for a mask, and otherwise empty.
    suffix: &'static str,
}

impl Header {
    fn iter_kind_enums(&self) -> impl Iterator<Item = KindEnum<'_>> {
        let enums = self.enums.iter().filter_map(|header_enum| Some((header_enum.name.as_ref()?, header_enum)));
        let enum_names: HashSet<&str> = enums.clone().map(|(name, _)| name.as_str()).collect();
        let c_prefix = if enum_names.contains("SpvOp") { "Spv" } else { "" };
        enums.map(move |(enum_name, header_enum)| {
            // A mask is a pair of enums: one of bit numbers, and one of values.
            let has_counterpart = |stem: &&str, suffix: &str| enum_names.contains([stem, suffix].concat().as_str());
            let (stem, suffix) = match (enum_name.strip_suffix("Shift"), enum_name.strip_suffix("Mask")) {
                (Some(stem), _) if has_counterpart(&stem, "Mask") => (stem, "Shift"),
                (_, Some(stem)) if has_counterpart(&stem, "Shift") => (stem, "Mask"),
                _ => (enum_name.as_str(), ""),
            };
            let kind_name = Name::new(stem.trim_prefix(c_prefix), enum_name.span);
            let prefix = if kind_name == OPCODE_ENUM_NAME { stem.trim_suffix(OPCODE_ENUM_NAME) } else { stem };
            KindEnum { header_enum, kind_name, prefix, suffix }
        })
    }

    /// Returns the unscoped enumerators that lack the prefix or suffix of their enum, by kind name and member name.
    pub(crate) fn collect_irregular_identifiers(&self) -> HashMap<[String; 2], Vec<String>> {
        let mut identifiers = HashMap::<_, Vec<_>>::default();
        for KindEnum { header_enum, kind_name, prefix, suffix } in self.iter_kind_enums() {
            for HeaderConstant { name: identifier, .. } in &header_enum.enumerators {
                if !header_enum.is_scoped && identifier.strip_circumfix(prefix, suffix).is_none() {
                    let key = [&kind_name, identifier.trim_prefix(prefix).trim_suffix(suffix)].map(str::to_owned);
                    identifiers.entry(key).or_default().push(identifier.to_string());
                }
            }
        }
        identifiers
    }
}

impl DocumentBuilder<'_> {
    fn add_c_enums(&mut self, header: &Header) {
        for KindEnum { header_enum, kind_name, prefix, suffix } in header.iter_kind_enums() {
            self.kinds.entry(kind_name.clone()).or_default().is_mask = !suffix.is_empty();
            for HeaderConstant { name: identifier, value, value_span } in &header_enum.enumerators {
                let name = if header_enum.is_scoped {
                    self.strip_digit_prefix(&kind_name, identifier)
                } else {
                    identifier.trim_prefix(prefix).trim_suffix(suffix)
                };
                let value = match (*value, suffix) {
                    (Some(SENTINEL_VALUE), _) if name.ends_with("Max") => continue,
                    (Some(value), "Mask") if !value.is_power_of_two() => continue,
                    (Some(shift), "Shift") => 1_u32.checked_shl(shift),
                    (value, _) => value,
                };
                match value {
                    // Corrected headers repeat `None`, which X11 defines as a macro, under this name.
                    Some(_) if header_enum.is_scoped && name == "None_" => {}
                    Some(value) => self.add_member(&kind_name, Name::new(name, identifier.span), value),
                    None => self.report_invalid_value(identifier, *value_span),
                }
            }
        }
    }

    fn add_json_enums(&mut self, source: &SourceText<'_>) -> serde_json::Result<()> {
        #[derive(Deserialize)]
        struct JsonHeader<'t> {
            #[serde(borrow)]
            spv: JsonEnums<'t>,
        }
        #[derive(Deserialize)]
        struct JsonEnums<'t> {
            #[serde(borrow, rename = "enum")]
            enums: Vec<JsonEnum<'t>>,
        }
        #[derive(Deserialize)]
        #[serde(rename_all = "PascalCase")]
        struct JsonEnum<'t> {
            name: &'t str,
            r#type: &'t str,
            values: BTreeMap<&'t str, u32>,
        }

        for JsonEnum { name, r#type, values } in serde_json::from_str::<JsonHeader<'_>>(&source.text)?.spv.enums {
            let (kind_name, is_mask) = (source.to_name(name), r#type == "Bit");
            self.kinds.entry(kind_name.clone()).or_default().is_mask = is_mask;
            for (key, number) in values {
                let name = source.to_name(self.strip_digit_prefix(&kind_name, key));
                match if is_mask { 1_u32.checked_shl(number) } else { Some(number) } {
                    Some(value) => self.add_member(&kind_name, name, value),
                    None => self.report_invalid_value(&name, name.span),
                }
            }
        }
        Ok(())
    }

    fn strip_digit_prefix<'n>(&self, kind_name: &str, identifier: &'n str) -> &'n str {
        identifier
            .strip_prefix(kind_name)
            .filter(|name| starts_with_digit(name) && !(self.has_prefixed_names)(kind_name))
            .unwrap_or(identifier)
    }

    fn add_member(&mut self, kind_name: &Name, name: Name, value: u32) {
        self.kinds[kind_name].names_by_value.entry(value).or_default().push(name);
    }

    fn report_invalid_value(&mut self, identifier: &str, span: Span) {
        let message = format!("the value of {} cannot be computed, so it is treated as absent", quote_text(identifier));
        let hint = "use integer literals and earlier enumerators; a bit number is at most 31";
        self.diagnostics
            .report_error(SpanDiagnostic::new(Rule::BadNumber, span, message).with_hint(hint).into_warning());
    }
}

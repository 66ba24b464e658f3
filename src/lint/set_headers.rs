//! The rule `header-mismatch`, which compares each hand-written set header with its grammar.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use crate::diagnostic::{DiagnosticCollector, Rule, Span, SpanDiagnostic};
use crate::error::Result;
use crate::loader::Loader;
use crate::model::{Enumeration, ExtInstSet, KnownSet, Member, Model};
use crate::parser::{Header, HeaderConstant, Number, parse_header};
use crate::source::GrammarFiles;
use crate::text::quote_text;

/// The value of an enumerator that only makes its enum 32 bits wide.
const PADDING_VALUE: u32 = 0x7fff_ffff;
/// The normalised name of the enumerator that follows the last instruction.
const COUNT_NAME: &str = "count";
/// The normalised name of the enumerator that precedes the first instruction.
const BAD_NAME: &str = "bad";

/// Reads the hand-written header of each set of `model` from the directory of `files`, if it is there.
pub(super) fn check_set_headers(model: &Model, files: &GrammarFiles, loader: &mut Loader) -> Result<()> {
    if !loader.diagnostics.is_enabled(Rule::HeaderMismatch) {
        return Ok(());
    }
    for set in &model.sets {
        if let Some(known_set) = set.find_hand_written_header()
            && let Some(file) = files.open_companion(known_set.header_file)?
            && let Some(source) = loader.read_text(&file, Rule::HeaderMismatch)?
        {
            compare_header(&parse_header(&source), set, known_set, &mut loader.diagnostics);
        }
    }
    Ok(())
}

/// Returns `name` without case and underscores, in which upstream's headers differ from their grammars.
fn normalize_name(name: &str) -> String {
    name.chars().filter(|&character| character != '_').map(|character| character.to_ascii_lowercase()).collect()
}

fn compare_header(header: &Header, set: &ExtInstSet, known_set: &KnownSet, diagnostics: &mut DiagnosticCollector) {
    let mut members_by_name: HashMap<String, BTreeMap<u32, Member<'_>>> = HashMap::default();
    for member in set.iter_enumerations().flat_map(Enumeration::iter_members) {
        for name in member.iter_names() {
            members_by_name.entry(normalize_name(name)).or_default().insert(member.value, member);
        }
    }

    // The names that the header declares with the prefix, and those that it declares in its namespace.
    let (mut prefixed_names, mut plain_names) = (HashSet::default(), HashSet::default());
    let prefix = normalize_name(known_set.prefix);
    let (mut count_constant, mut declared_values) = (None, HashSet::default());
    for constant in header.enums.iter().flat_map(|item| &item.enumerators).chain(&header.constants) {
        let full_name = normalize_name(&constant.name);
        let (name, declared_names) = match strip_set_prefix(&full_name, &prefix) {
            Some(name) => (name, &mut prefixed_names),
            None if known_set.namespace.is_some() => (&*full_name, &mut plain_names),
            None => continue,
        };
        declared_names.insert(name.to_owned());
        let diagnostic = match (members_by_name.get(name), name) {
            (Some(members), _) => {
                declared_values.extend(constant.value.filter(|value| members.contains_key(value)));
                compare_member(constant, members)
            }
            (None, COUNT_NAME) => {
                count_constant = Some(constant);
                None
            }
            (None, "version") => compare_number(constant, set.version.as_ref()),
            (None, "revision") => compare_number(constant, set.revision.as_ref()).map(SpanDiagnostic::into_warning),
            _ if name == BAD_NAME || constant.value == Some(PADDING_VALUE) => None,
            _ => {
                let message = format!("the grammar has no name that matches {}", quote_text(&constant.name));
                let diagnostic = SpanDiagnostic::new(Rule::HeaderMismatch, constant.name.span, message);
                Some(diagnostic.with_hint(format!("add it to {}, or remove it", set.file_name)).into_warning())
            }
        };
        diagnostic.into_iter().for_each(|diagnostic| diagnostics.report_if_enabled(diagnostic));
    }

    let opcodes = set.instructions.iter().map(|instruction| instruction.opcode);
    if let Some(constant) = count_constant
        && let Some(count) = constant.value
        && let Some(opcode) = opcodes.filter(|opcode| *opcode >= count && declared_values.contains(opcode)).max()
    {
        let message = format!("{} is {count}, which does not exceed the opcode {opcode}", quote_text(&constant.name));
        let diagnostic = SpanDiagnostic::new(Rule::HeaderMismatch, constant.value_span, message);
        diagnostics.report_if_enabled(diagnostic.with_hint("declare it after the highest opcode").into_warning());
    }

    // Older headers have only the namespace.
    let forms = [
        (!prefixed_names.is_empty() || plain_names.is_empty())
            .then(|| (&prefixed_names, format!("with the prefix `{}`", known_set.prefix))),
        known_set
            .namespace
            .filter(|_| !plain_names.is_empty())
            .map(|namespace| (&plain_names, format!("in `{namespace}`"))),
    ];
    for member in set.iter_enumerations().flat_map(Enumeration::iter_members) {
        let is_declared =
            |names: &HashSet<String>| member.iter_names().any(|name| names.contains(&normalize_name(name)));
        if let Some((_, form)) = forms.iter().flatten().find(|(names, _)| !is_declared(names)) {
            let message = format!("{} has no enumerator for {} {form}", known_set.header_file, quote_text(member.name));
            let hint = format!("add one with the value {} to that header, which is written by hand", member.value);
            diagnostics.report_if_enabled(
                SpanDiagnostic::new(Rule::HeaderMismatch, member.name.span, message).with_hint(hint),
            );
        }
    }
}

/// Strips `prefix` from `name`, with or without the version that ends some prefixes.
fn strip_set_prefix<'n>(name: &'n str, prefix: &str) -> Option<&'n str> {
    Some(name.strip_prefix(prefix.trim_suffix("100"))?.trim_prefix("100"))
}

/// `members` are those whose normalised name is that of `constant`, by value.
fn compare_member(constant: &HeaderConstant, members: &BTreeMap<u32, Member<'_>>) -> Option<SpanDiagnostic> {
    let (_, member) =
        members.first_key_value().filter(|_| constant.value.is_none_or(|value| !members.contains_key(&value)))?;
    if constant.value.is_none() {
        let message =
            format!("the value of {} cannot be computed from literals and earlier names", quote_text(&constant.name));
        let diagnostic = SpanDiagnostic::new(Rule::HeaderMismatch, constant.value_span, message);
        return Some(diagnostic.with_hint(format!("write its grammar's value, {}", member.value)).into_warning());
    }
    create_value_mismatch(constant, member.value, member.provenance.value_span)
}

fn compare_number(constant: &HeaderConstant, number: Option<&Number>) -> Option<SpanDiagnostic> {
    create_value_mismatch(constant, number?.value?, number?.lexeme.span)
}

/// Returns `None` if `constant` has the `expected` value, or one that the header reader cannot compute.
fn create_value_mismatch(constant: &HeaderConstant, expected: u32, expected_span: Span) -> Option<SpanDiagnostic> {
    let value = constant.value.filter(|&value| value != expected)?;
    let message = format!("{} is {value}, but its grammar has {expected}", quote_text(&constant.name));
    let diagnostic = SpanDiagnostic::new(Rule::HeaderMismatch, constant.value_span, message);
    Some(diagnostic.with_related(expected_span, "the grammar's value").with_hint("give both files the same value"))
}

//! Parses `spir-v.xml`: the generator ids, and the ranges of values that vendors have reserved.

use std::ops::RangeInclusive;

use roxmltree::Node;
use serde::Serialize;

use super::parse_number;
use crate::diagnostic::{DiagnosticCollector, Rule, Span, SpanDiagnostic};
use crate::source::SourceText;
use crate::text::{escape_control_chars, quote_text};

/// The contents of `spir-v.xml`, in file order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Registry {
    pub(crate) generators: Vec<Generator>,
    pub(crate) ranges: Vec<ReservedRange>,
    /// The `<unused>` elements of the list of generators.
    pub(crate) unused_generator_ids: Vec<ReservedRange>,
    /// The tags and attributes that the parser ignores.
    pub(crate) unknown_names: Vec<UnknownXmlName>,
}

/// A tag or an attribute that the registry does not define at its position.
#[derive(Clone, Debug)]
pub(crate) struct UnknownXmlName {
    pub(crate) name: String,
    pub(crate) expected_names: &'static [&'static str],
    pub(crate) span: Span,
}

/// A tool that produces SPIR-V, as `spir-v.xml` registers it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Generator {
    /// The high 16 bits of the generator word in a module's header.
    pub id: u32,
    /// The supplier of the tool.
    pub vendor: String,
    /// The name of the tool.
    pub tool: Option<String>,
    #[serde(skip)]
    pub(crate) span: Span,
}

/// One `<ids>` element other than the list of generators.
#[derive(Clone, Debug)]
pub(crate) struct ReservedRange {
    /// The `type` attribute: `opcode`, `enumerant`, or the registry's name for a mask kind.
    pub(crate) range_type: String,
    /// Opcodes, values or bit numbers.
    pub(crate) values: RangeInclusive<u32>,
    /// `None` if the range is unreserved.
    pub(crate) vendor: Option<String>,
    pub(crate) span: Span,
}

/// Returns the valid elements of the registry, and reports the others.
pub(crate) fn parse_registry(source: &SourceText<'_>, diagnostics: &mut DiagnosticCollector) -> Option<Registry> {
    let document = roxmltree::Document::parse(&source.text);
    let document = document.map_err(|error| diagnostics.report_error(explain_xml_error(source, &error))).ok()?;
    let mut registry = Registry::default();
    collect_unknown_names(source, document.root_element(), &["ids", "comment"], &mut registry.unknown_names);
    for list in document.root_element().children().filter(|node| node.has_tag_name("ids")) {
        let range_type = list.attribute("type").unwrap_or_default();
        let child_tags: &[&str] = if range_type == "vendor" { &["id", "unused", "comment"] } else { &["comment"] };
        collect_unknown_names(source, list, child_tags, &mut registry.unknown_names);
        if range_type == "vendor" {
            for node in list.children().filter(|node| node.has_tag_name("id")) {
                let Some(id) = parse_attribute(source, node, "value", diagnostics) else { continue };
                let [vendor, tool] = ["vendor", "tool"].map(|name| node.attribute(name).map(str::to_owned));
                let span = source.to_span(node.range());
                registry.generators.push(Generator { id, vendor: vendor.unwrap_or_default(), tool, span });
            }
            let unused_nodes = list.children().filter(|node| node.has_tag_name("unused"));
            registry
                .unused_generator_ids
                .extend(unused_nodes.filter_map(|node| parse_range(source, node, range_type, diagnostics)));
        } else {
            registry.ranges.extend(parse_range(source, list, range_type, diagnostics));
        }
    }
    Some(registry)
}

/// Appends each child of `parent` whose tag is not in `tags`, and each unknown attribute of the other children.
fn collect_unknown_names(
    source: &SourceText<'_>,
    parent: Node<'_, '_>,
    tags: &'static [&'static str],
    unknown_names: &mut Vec<UnknownXmlName>,
) {
    for node in parent.children().filter(Node::is_element) {
        let mut add_name = |name: &str, expected_names, range| {
            unknown_names.push(UnknownXmlName { name: name.to_owned(), expected_names, span: source.to_span(range) });
        };
        let attribute_names: &[&str] = match node.tag_name().name() {
            tag if !tags.contains(&tag) => {
                add_name(tag, tags, node.range());
                continue;
            }
            "id" => &["value", "vendor", "tool", "comment"],
            _ => &["type", "start", "end", "vendor", "comment"],
        };
        for attribute in node.attributes().filter(|attribute| !attribute_names.contains(&attribute.name())) {
            add_name(attribute.name(), attribute_names, attribute.range());
        }
    }
}

fn parse_range(
    source: &SourceText<'_>,
    node: Node<'_, '_>,
    range_type: &str,
    diagnostics: &mut DiagnosticCollector,
) -> Option<ReservedRange> {
    let [start, end] = ["start", "end"].map(|name| parse_attribute(source, node, name, diagnostics));
    let (start, end, span) = (start?, end?, source.to_span(node.range()));
    if start > end {
        let message = format!("`start` is {start}, which is greater than `end`, {end}");
        diagnostics.report_error(SpanDiagnostic::new(Rule::InvalidXml, span, message));
        return None;
    }
    let vendor = node.attribute("vendor").map(str::to_owned);
    Some(ReservedRange { range_type: range_type.to_owned(), values: start..=end, vendor, span })
}

fn parse_attribute(
    source: &SourceText<'_>,
    node: Node<'_, '_>,
    name: &str,
    diagnostics: &mut DiagnosticCollector,
) -> Option<u32> {
    let text = node.attribute(name).unwrap_or_default();
    let value = parse_number(text.trim());
    if value.is_none() {
        let message = format!("`{name}` is {}, not a decimal or `0x` integer", quote_text(text));
        diagnostics.report_error(SpanDiagnostic::new(Rule::InvalidXml, source.to_span(node.range()), message));
    }
    value
}

fn explain_xml_error(source: &SourceText<'_>, error: &roxmltree::Error) -> SpanDiagnostic {
    // These errors have no position of their own.
    let located_error = match error {
        roxmltree::Error::DtdDetected => Some((
            source.text.find("<!DOCTYPE").unwrap_or(0),
            "a document type declaration is not supported; remove it",
        )),
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => Some((
            source.text.trim_end().len(),
            "this is not well-formed XML: the file ends before its root element does",
        )),
        _ => None,
    };
    if let Some((offset, message)) = located_error {
        return SpanDiagnostic::new(Rule::InvalidXml, source.to_name(&source.text[offset..offset]).span, message);
    }
    let position = error.pos();
    let line = source.text.split_inclusive('\n').nth(position.row as usize - 1).unwrap_or(&source.text[..0]);
    let offset = line.char_indices().nth(position.col as usize - 1).map_or(line.len(), |(offset, _)| offset);
    let message = format!("this is not well-formed XML: {}", escape_control_chars(&error.to_string()));
    SpanDiagnostic::new(Rule::InvalidXml, source.to_name(&line[offset..offset]).span, message)
}

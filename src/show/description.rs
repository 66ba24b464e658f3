//! The title and rows that describe one match.

use super::search::{Match, iter_scopes};
use crate::analysis::{OperandSizes, compute_capability_closure, list_enabling_extensions};
use crate::model::{Availability, Enumeration, ExtInstSet, Member, Model, Operand, OperandKind, SetHeader, Version};
use crate::text::{escape_control_chars, format_count, quote_text, wrap_items};

/// The width of the text beside a label.
const TEXT_WIDTH: usize = 84;

pub(super) struct SymbolDescription {
    pub(super) title: String,
    /// Each row's label and text. The label of a continuation row is empty.
    pub(super) rows: Vec<(&'static str, String)>,
}

impl SymbolDescription {
    pub(super) fn new(title: &str) -> Self {
        Self { title: escape_control_chars(title), rows: Vec::new() }
    }

    pub(super) fn add_lines(&mut self, label: &'static str, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        let labels = std::iter::once(label).chain(std::iter::repeat(""));
        self.rows.extend(labels.zip(lines).map(|(label, line)| (label, escape_control_chars(line.as_ref()))));
    }

    /// Adds `items`, wrapped into lines. An empty list adds no row.
    pub(super) fn add_list(
        &mut self,
        label: &'static str,
        separator: &str,
        items: impl IntoIterator<Item = impl AsRef<str>>,
    ) {
        self.add_lines(label, wrap_items(items, separator, TEXT_WIDTH));
    }
}

pub(super) struct Describer<'m> {
    model: &'m Model,
    sizes: OperandSizes,
}

impl<'m> Describer<'m> {
    pub(super) fn new(model: &'m Model) -> Self {
        Self { model, sizes: OperandSizes::from_model(model) }
    }

    pub(super) fn describe_match(&self, found: Match<'m>) -> SymbolDescription {
        match found {
            Match::Member(scope, member) => self.describe_member(scope, member),
            Match::Kind(scope) => self.describe_kind(scope),
            Match::Set(set) => describe_set(set),
            Match::Extension(name) => self.describe_extension(name),
        }
    }

    fn describe_member(&self, scope: Enumeration<'m>, member: Member<'m>) -> SymbolDescription {
        let (model, availability) = (self.model, member.availability);
        let is_capability = scope.is_capabilities() && scope.set.is_none();
        let noun = match () {
            () if scope.is_opcodes() => "instruction, opcode",
            () if scope.is_mask() => "mask entry, value",
            () if is_capability => "capability, value",
            () => "enumerant, value",
        };
        let mut description = SymbolDescription::new(&format!(
            "{}: {noun} {}",
            qualify_name(scope, member.name),
            format_value(scope, member.value)
        ));
        description.add_list("aliases", ", ", member.aliases);
        description.add_lines("class", member.instruction.and_then(|instruction| instruction.class.as_ref()));
        let operands = member.operands.iter().map(|operand| self.format_operand(operand));
        description.add_lines(if scope.is_opcodes() { "operands" } else { "parameters" }, operands);
        let size = member.instruction.map(|instruction| self.sizes.compute_size(instruction));
        description.add_lines(
            "size",
            size.map(|size| format_count(size.min_words, "word") + if size.is_variadic { " or more" } else { "" }),
        );
        description.add_lines("version", scope.set.is_none().then(|| format_versions(availability)));
        description.add_list("extensions", " or ", list_enabling_extensions(model, availability));
        if is_capability {
            let implied = compute_capability_closure(model, availability.iter_capability_ids(), |_, _| true);
            description.add_list("implies", ", ", implied.into_iter().map(|id| &model[id].name));
            let lists_capability =
                |other: Member<'_>| other.availability.iter_capability_ids().any(|id| model[id].value == member.value);
            description.add_list(
                "implied by",
                ", ",
                scope.iter_members().filter(|&other| lists_capability(other)).map(|other| other.name),
            );
            description.add_list(
                "enables",
                ", ",
                self.list_member_names(|scope, other| !scope.is_capabilities() && lists_capability(other)),
            );
        } else {
            description.add_list("needs", " or ", model.iter_capability_names(availability));
        }
        description
    }

    fn describe_kind(&self, scope: Enumeration<'m>) -> SymbolDescription {
        let set_prefix = scope.set.map_or_default(|set| format!("{}.", set.name));
        let (noun, category) =
            scope.kind.map_or(("the opcodes", "ValueEnum"), |kind| ("operand kind", kind.get_category_name()));
        let mut description = SymbolDescription::new(&format!("{set_prefix}{}: {noun}, {category}", scope.get_name()));
        description.add_lines("doc", scope.kind.and_then(|kind| kind.doc.as_ref()));
        let bases = scope.kind.into_iter().flat_map(OperandKind::get_bases);
        description.add_list("made of", ", ", bases.map(|base| self.model.get_kind_name(base)));
        description.add_list("values", ", ", iter_definitions(scope));
        description
    }

    fn describe_extension(&self, name: &str) -> SymbolDescription {
        let mut description = SymbolDescription::new(&format!("{name}: extension"));
        let is_enabled = |_: Enumeration<'m>, member: Member<'m>| {
            list_enabling_extensions(self.model, member.availability).iter().any(|extension| *extension == name)
        };
        description.add_list("enables", ", ", self.list_member_names(is_enabled));
        description
    }

    /// Returns the qualified name of each member for which `is_listed` is true.
    fn list_member_names(&self, is_listed: impl Fn(Enumeration<'m>, Member<'m>) -> bool) -> Vec<String> {
        let members = iter_scopes(self.model).flat_map(|scope| scope.iter_members().map(move |member| (scope, member)));
        members
            .filter(|&(scope, member)| is_listed(scope, member))
            .map(|(scope, member)| qualify_name(scope, member.name))
            .collect()
    }

    fn format_operand(&self, operand: &Operand) -> String {
        let name = operand.name.as_ref().map_or_default(|name| format!("  {}", name.replace(" +\n", " ")));
        operand.quantifier.format_kind(self.model.get_kind_name(&operand.kind)) + &name
    }
}

fn describe_set(set: &ExtInstSet) -> SymbolDescription {
    let mut description = SymbolDescription::new(&format!("{}: extended instruction set", set.name));
    description.add_lines("import name", &set.import_name);
    description.add_lines("version", set.get_version().map(|version| version.to_string()));
    description.add_lines("revision", set.get_revision().map(|revision| revision.to_string()));
    let header = match &set.header {
        SetHeader::Generated { file_name, .. } => Some(file_name.as_str()),
        _ => set.find_hand_written_header().map(|known| known.header_file),
    };
    description.add_lines("header", header);
    description.add_list("kinds", ", ", set.kinds.iter().map(|kind| &kind.name));
    description.add_list("values", ", ", iter_definitions(set.get_opcodes()));
    description
}

/// Returns the query that matches only the member `name` of `scope`.
pub(super) fn qualify_name(scope: Enumeration<'_>, name: &str) -> String {
    let (set_name, kind_name) = (scope.set.map(|set| set.name.as_str()), scope.kind.map(|kind| kind.name.as_str()));
    set_name.into_iter().chain(kind_name).chain([name]).collect::<Vec<_>>().join(".")
}

/// Iterates over `Name = value` for each member of `scope`.
fn iter_definitions(scope: Enumeration<'_>) -> impl Iterator<Item = String> {
    scope.iter_members().map(move |member| format!("{} = {}", member.name, format_value(scope, member.value)))
}

pub(super) fn format_value(scope: Enumeration<'_>, value: u32) -> String {
    if scope.is_mask() { format!("{value:#x}") } else { value.to_string() }
}

fn format_versions(availability: &Availability) -> String {
    let range = match (&availability.version, &availability.last_version) {
        (Version::Malformed(text), _) => format!("unknown: `version` is {}, which is not a version", quote_text(text)),
        (_, Some(Version::Malformed(text))) => {
            format!("unknown: `lastVersion` is {}, which is not a version", quote_text(text))
        }
        (Version::None, _) => "in no version of SPIR-V by itself".to_owned(),
        (first, None) => format!("{first} and later"),
        (first, Some(last)) => format!("{first} to {last}"),
    };
    range + if availability.is_provisional { "; provisional" } else { "" }
}

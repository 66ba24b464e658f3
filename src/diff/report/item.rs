//! One change, in the parts that each format presents in its own way. All of its strings are safe to print.

use serde_json::Value;

use crate::diff::change::{CORE_SET, Change, ChangeKind};
use crate::diff::uses::{Certainty, Use};
use crate::model::OPCODE_ENUM_NAME;
use crate::source::parse_set_name;
use crate::text::{escape_control_chars, format_count, truncate_text};

const MAX_VALUE_CHARS: usize = 300;
const MAX_NAMED_OPERANDS_CHARS: usize = 120;
/// The length of a source line that is shown on each side of a use.
const MAX_CONTEXT_CHARS: usize = 48;

pub(super) struct Item<'c> {
    pub(super) change: &'c Change,
    pub(super) subject: String,
    pub(super) value: Option<u32>,
    pub(super) difference: Option<Difference>,
    /// The number of further changes that this item represents.
    pub(super) similar_count: usize,
    /// The first use on each line.
    pub(super) uses: Vec<&'c Use>,
}

pub(super) struct Difference {
    /// The position in a list, from 1, if `old` and `new` are only the elements that differ.
    pub(super) position: Option<usize>,
    pub(super) old: String,
    pub(super) new: String,
}

/// A use and its source line.
pub(super) struct SourceLine {
    /// `file:line:column`.
    pub(super) location: String,
    pub(super) before: String,
    pub(super) identifier: String,
    pub(super) after: String,
    pub(super) replacement: Option<String>,
}

impl<'c> Item<'c> {
    pub(super) fn from_change(change: &'c Change, certainty: Certainty) -> Self {
        let set = (change.set != CORE_SET).then(|| parse_set_name(&change.set).unwrap_or(&change.set));
        let is_in_registry = matches!(change.change, ChangeKind::ReservationChanged | ChangeKind::GeneratorChanged);
        let parts = [
            set.filter(|_| !is_in_registry).unwrap_or_default(),
            if change.kind == OPCODE_ENUM_NAME { "" } else { &change.kind },
            &change.name,
        ];
        let subject = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(if is_in_registry {
            " "
        } else {
            "."
        });
        let mut uses: Vec<&Use> =
            change.uses.iter().flatten().filter(|code_use| code_use.certainty == certainty).collect();
        uses.dedup_by_key(|code_use| (code_use.line, &code_use.file));
        Self {
            change,
            subject: if subject.is_empty() { CORE_SET.to_owned() } else { escape_control_chars(&subject) },
            value: change
                .value
                .filter(|_| !matches!(change.change, ChangeKind::Renumbered | ChangeKind::ReservationChanged)),
            difference: (change.old != change.new).then(|| Difference::from_change(change)),
            similar_count: 0,
            uses,
        }
    }

    /// Returns what follows the difference: the number of similar changes, and whether the change is allowed.
    pub(super) fn format_remarks(&self) -> String {
        let similar =
            (self.similar_count > 0).then(|| format!(", and {}", format_count(self.similar_count, "more value")));
        similar.unwrap_or_default() + if self.change.allowed { " (allowed)" } else { "" }
    }

    /// Returns the lost identifiers, unless the uses show the relevant ones.
    pub(super) fn get_lost_identifiers(&self) -> &[String] {
        if self.uses.is_empty() { &self.change.lost_identifiers } else { &[] }
    }

    /// Returns the fix for the grammar, unless the report is for a project that only uses the grammar.
    pub(super) fn get_fix(&self) -> Option<&str> {
        self.change.fix.as_deref().filter(|_| self.uses.is_empty())
    }

    pub(super) fn list_source_lines(&self, max_count: usize) -> Vec<SourceLine> {
        self.uses.iter().take(max_count).map(|code_use| SourceLine::from_use(code_use)).collect()
    }

    /// Returns text such as "and 3 more lines", if it has over `max_count` uses.
    pub(super) fn describe_omitted_lines(&self, max_count: usize) -> Option<String> {
        (self.uses.len() > max_count).then(|| format!("and {}", format_count(self.uses.len() - max_count, "more line")))
    }
}

/// `Display` gives one line of plain text.
impl std::fmt::Display for Item<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let value = self.value.map_or_default(|value| format!(" ({value})"));
        let difference = self.difference.as_ref().map_or_default(|difference| {
            format!(": {}{} → {}", difference.format_position(), difference.old, difference.new)
        });
        write!(formatter, "{}{value}{difference}{}", self.subject, self.format_remarks())
    }
}

impl SourceLine {
    pub(super) fn format_text(&self) -> String {
        [&*self.before, &self.identifier, &self.after].concat()
    }

    fn from_use(Use { file, line, column, identifier, replacement, context, .. }: &Use) -> Self {
        let [before, after] = context.each_ref().map(|text| text.replace('\t', " "));
        let before = before.trim_start();
        let start = before.char_indices().nth_back(MAX_CONTEXT_CHARS).map_or(0, |(index, _)| index);
        Self {
            location: format!("{}:{line}:{column}", escape_control_chars(file)),
            before: if start > 0 { "…" } else { "" }.to_owned() + &escape_control_chars(&before[start..]),
            identifier: truncate_value(identifier),
            after: truncate_text(after.trim_end(), MAX_CONTEXT_CHARS),
            replacement: replacement.clone(),
        }
    }
}

impl Difference {
    fn from_change(change: &Change) -> Self {
        let [old, new] = [&change.old, &change.new].map(list_elements);
        if change.change == ChangeKind::OperandsChanged {
            let named = Self::from_differing_elements(&old, &new);
            // If the operands were also renamed, their names obscure the change.
            let get_kind = |operand: &String| operand.split(' ').next().unwrap_or_default().to_owned();
            let [old_kinds, new_kinds] = [old, new].map(|operands| operands.iter().map(get_kind).collect::<Vec<_>>());
            let is_clear = named.old.len() + named.new.len() <= MAX_NAMED_OPERANDS_CHARS || old_kinds == new_kinds;
            if is_clear { named } else { Self::from_differing_elements(&old_kinds, &new_kinds) }
        } else if change.old.is_array()
            && [&old, &new].iter().any(|elements| elements.join(", ").len() > MAX_VALUE_CHARS)
        {
            Self::from_differing_elements(&old, &new)
        } else {
            Self { position: None, old: join_elements(&old), new: join_elements(&new) }
        }
    }

    fn from_differing_elements(old: &[String], new: &[String]) -> Self {
        let prefix_length = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let [old, new] = [old, new].map(|elements| &elements[prefix_length..]);
        let suffix_length = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
        let [old, new] = [old, new].map(|elements| join_elements(&elements[..elements.len() - suffix_length]));
        Self { position: Some(prefix_length + 1), old, new }
    }

    pub(super) fn format_position(&self) -> String {
        self.position.map_or_default(|position| format!("at position {position}, "))
    }
}

fn list_elements(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::String(text) => vec![text.clone()],
        Value::Array(elements) => elements.iter().flat_map(list_elements).collect(),
        _ => vec![value.to_string()],
    }
}

fn join_elements(elements: &[String]) -> String {
    let text = elements.join(", ");
    if text.is_empty() { "none".to_owned() } else { truncate_value(&text) }
}

pub(super) fn truncate_value(text: &str) -> String {
    truncate_text(text, MAX_VALUE_CHARS)
}

//! The text that may surround a name in a query, derived from how the backends spell a symbol.
//!
//! `SpvMemoryAccessAlignedMask` yields the prefixes `spv` and `memoryaccess`, and the suffix `mask`. A query may
//! combine the affixes of all backends, and omit any of them. All text here is normalised.

use crate::backend::{Options, Spelling, Symbol, Target};
use crate::model::{Enumeration, ExtInstSet};

/// These may follow the name of any mask. After the second one, a number is the index of a bit.
pub(super) const MASK_SUFFIX: &str = "mask";
pub(super) const SHIFT_SUFFIX: &str = "shift";

/// Returns `text` in lowercase, without the punctuation in which languages differ.
pub(super) fn normalize_text(text: &str) -> String {
    let mut normalized = text.to_ascii_lowercase();
    normalized.retain(|character| !character.is_ascii_punctuation() && character != ' ');
    normalized
}

/// Returns the normalised names of `set`: its name and its import name, each also without its version number.
pub(super) fn list_set_names(set: &ExtInstSet) -> Vec<String> {
    let names = [set.name.as_str()].into_iter().chain(set.import_name.as_deref()).map(normalize_text);
    names.flat_map(|name| [strip_version(&name).to_owned(), name]).filter(|name| !name.is_empty()).collect()
}

fn strip_version(name: &str) -> &str {
    name.trim_end_matches(|character: char| character.is_ascii_digit())
}

/// The affixes of one enumeration's type or members.
#[derive(Default)]
pub(super) struct Affixes {
    prefixes: Vec<String>,
    suffixes: Vec<String>,
}

impl Affixes {
    /// Returns the affixes of the name of `enumeration`.
    pub(super) fn from_type(enumeration: Enumeration<'_>) -> Self {
        let mut affixes = Self { prefixes: enumeration.set.map_or_default(list_set_names), ..Self::default() };
        if enumeration.is_mask() {
            affixes.suffixes.extend([MASK_SUFFIX, SHIFT_SUFFIX].map(str::to_owned));
        }
        affixes.add_symbol(Symbol::Type(enumeration), enumeration.get_name());
        affixes
    }

    /// Returns the affixes of the member of `enumeration` that has `name` and `value`.
    pub(super) fn from_member(enumeration: Enumeration<'_>, name: &str, value: u32) -> Self {
        let mut affixes = Self::from_type(enumeration);
        // The whole name of the type can qualify a member.
        affixes.prefixes.extend_from_slice(&affixes.suffixes);
        add_affix(&mut affixes.prefixes, &normalize_text(enumeration.get_name()));
        affixes.add_symbol(Symbol::Member(enumeration, name, value), name);
        affixes
    }

    fn add_symbol(&mut self, symbol: Symbol<'_>, name: &str) {
        let (options, name) = (Options::default(), normalize_text(name));
        let type_name = normalize_text(symbol.get_enumeration().get_name());
        let spellings = Target::ALL.iter().flat_map(|target| (target.get_backend().spell_symbol)(symbol, &options));
        for Spelling { namespace, scope, identifier, .. } in spellings {
            let identifier = normalize_text(&identifier);
            let (prefix, suffix) = identifier.rsplit_once(&name).unwrap_or_default();
            add_affix(&mut self.suffixes, suffix);
            for qualifier in namespace.iter().chain(&scope).map(|text| normalize_text(text)).chain([prefix.to_owned()])
            {
                qualifier.split(&type_name).for_each(|part| add_affix(&mut self.prefixes, part));
                add_affix(&mut self.prefixes, &qualifier);
                if symbol.get_enumeration().set.is_some() {
                    add_affix(&mut self.prefixes, strip_version(&qualifier));
                }
            }
        }
    }

    /// Returns, in ascending order, the length of each start of `text` that consists of prefixes. The first is 0.
    pub(super) fn list_prefix_lengths(&self, text: &str) -> Vec<usize> {
        list_concatenation_lengths(text, &self.prefixes)
    }

    /// Returns true if `text` consists of prefixes.
    pub(super) fn is_qualifier(&self, text: &str) -> bool {
        self.list_prefix_lengths(text).contains(&text.len())
    }

    /// Returns true if `text` consists of prefixes, `stem` and at most one suffix.
    pub(super) fn matches_stem(&self, text: &str, stem: &str) -> bool {
        let mut remainders =
            self.list_prefix_lengths(text).into_iter().filter_map(|length| text[length..].strip_prefix(stem));
        remainders.any(|remainder| remainder.is_empty() || self.suffixes.iter().any(|suffix| suffix == remainder))
    }
}

fn add_affix(affixes: &mut Vec<String>, affix: &str) {
    if !affix.is_empty() && !affixes.iter().any(|known| known == affix) {
        affixes.push(affix.to_owned());
    }
}

/// Returns, in ascending order, the length of each start of `text` that is a concatenation of `parts`.
fn list_concatenation_lengths(text: &str, parts: &[String]) -> Vec<usize> {
    let mut pending = std::collections::BTreeSet::from([0]);
    let mut lengths = Vec::new();
    while let Some(length) = pending.pop_first() {
        lengths.push(length);
        pending.extend(parts.iter().filter(|part| text[length..].starts_with(*part)).map(|part| length + part.len()));
    }
    lengths
}

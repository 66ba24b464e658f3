//! The identifiers that a language reserves.

use std::cmp::Ordering;
use std::sync::OnceLock;

use foldhash::HashSet;

use crate::diagnostic::Rule;
use crate::text::starts_with_digit;

/// Keywords, predefined macros, and a reserved prefix.
pub(crate) struct ReservedWords {
    /// Each has keywords separated by whitespace.
    keyword_lists: &'static [&'static str],
    prefix: Option<&'static str>,
    is_quoted: bool,
    /// Sorted lines. `is_capitalized` is false for all of them.
    macros: &'static str,
    keywords: OnceLock<KeywordTable>,
}

struct KeywordTable {
    keywords: HashSet<&'static str>,
    capitalized_keywords: Vec<&'static str>,
}

impl ReservedWords {
    pub(crate) const fn new(keyword_lists: &'static [&'static str]) -> Self {
        Self { keyword_lists, prefix: None, is_quoted: false, macros: "", keywords: OnceLock::new() }
    }

    /// For names that are written as strings, so that none is reserved.
    pub(crate) const fn for_quoted_names() -> Self {
        let mut words = Self::new(&[]);
        words.is_quoted = true;
        words
    }

    /// Also reserves every identifier that starts with `prefix`, which starts with `_`.
    pub(crate) const fn with_prefix(mut self, prefix: &'static str) -> Self {
        self.prefix = Some(prefix);
        self
    }

    /// Also reserves the macros of the standard C and C++ headers and of common compilers.
    pub(crate) const fn with_c_macros(mut self) -> Self {
        self.macros = include_str!("../../../grammar/tables/macros.txt");
        self
    }

    /// Returns the rule that `identifier` violates, and the predicate of the message.
    #[inline]
    pub(super) fn find_violation(&self, identifier: &str) -> Option<(Rule, &'static str)> {
        let table = self.get_table();
        if self.is_quoted || is_capitalized(identifier) && !table.capitalized_keywords.contains(&identifier) {
            None
        } else {
            self.find_listed_violation(identifier, table)
        }
    }

    /// Returns the only reserved identifiers for which `is_capitalized` is true.
    pub(super) fn get_capitalized_keywords(&self) -> &[&'static str] {
        &self.get_table().capitalized_keywords
    }

    #[inline]
    fn get_table(&self) -> &KeywordTable {
        self.keywords.get_or_init(|| {
            // A list first, so that the set is allocated once.
            let keywords: Vec<&str> =
                self.keyword_lists.iter().flat_map(|list| list.split_ascii_whitespace()).collect();
            KeywordTable {
                capitalized_keywords: keywords.iter().copied().filter(|keyword| is_capitalized(keyword)).collect(),
                keywords: keywords.into_iter().collect(),
            }
        })
    }

    fn find_listed_violation(&self, identifier: &str, table: &KeywordTable) -> Option<(Rule, &'static str)> {
        if identifier.is_empty() || starts_with_digit(identifier) {
            Some((Rule::BadName, "is not an identifier"))
        } else if table.keywords.contains(identifier)
            || self.prefix.is_some_and(|prefix| identifier.starts_with(prefix))
        {
            Some((Rule::Keyword, "is a keyword or a reserved name"))
        } else {
            contains_sorted_line(self.macros.as_bytes(), identifier.as_bytes())
                .then_some((Rule::Keyword, "is a macro of a standard header or a compiler"))
        }
    }
}

/// Returns true if `name` starts with a capital and then a lower-case letter, as nearly all names of a grammar do.
#[inline]
pub(super) fn is_capitalized(name: &str) -> bool {
    matches!(name.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..])
}

/// Searches sorted, newline-terminated `lines` in place, because few names are looked up in a long list.
fn contains_sorted_line(mut lines: &[u8], line: &[u8]) -> bool {
    let is_newline = |byte: &u8| *byte == b'\n';
    while !lines.is_empty() {
        let (before, rest) =
            lines.split_at(lines[..lines.len() / 2].iter().rposition(is_newline).map_or(0, |end| end + 1));
        match rest.iter().take_while(|byte| !is_newline(byte)).cmp(line) {
            Ordering::Equal => return true,
            Ordering::Less => lines = rest.splitn(2, is_newline).nth(1).unwrap_or_default(),
            Ordering::Greater => lines = before,
        }
    }
    false
}

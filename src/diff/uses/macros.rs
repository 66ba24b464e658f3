//! Finds the C macros that assemble a name from their arguments.

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use memchr::memmem;

use super::patterns::{Pattern, PatternIndex};
use crate::backend::Symbol;
use crate::parser::{Language, Lexer, Token, TokenKind};

/// A macro inherits the pastes of the macros that it passes its parameters to, up to this depth.
const MAX_FORWARDING_DEPTH: usize = 4;

/// One way in which a macro's body makes a name from a parameter.
#[derive(PartialEq, Eq, Hash)]
enum Paste {
    /// `Op##x`, or with `has_one_parameter` false, `Spv##kind##name##Mask`.
    Concatenation { prefix: String, suffix: String, has_one_parameter: bool },
    /// `Dim::x`. The scope is `None` if it is a parameter too.
    Qualification { scope: Option<String> },
}

/// The function-like macros of a project. The definitions of one name are merged.
#[derive(Default)]
pub(super) struct MacroTable {
    pastes: IndexSet<Paste, RandomState>,
    paste_indices: PasteIndices,
    /// Each macro, and a function or macro that its body calls.
    calls: HashSet<(String, String)>,
}

/// The indices of the pastes that each macro performs.
pub(super) type PasteIndices = HashMap<String, HashSet<usize>>;

impl MacroTable {
    /// Adds the macros that `text` defines. Only their own lines are tokenised.
    pub(super) fn add_definitions(&mut self, text: &str) {
        let mut end_offset = 0;
        for offset in memmem::find_iter(text.as_bytes(), "define") {
            let Some(before) =
                text[..offset].trim_end_matches([' ', '\t']).strip_suffix('#').filter(|_| offset >= end_offset)
            else {
                continue;
            };
            if text[offset + "define".len()..].starts_with(|character: char| !character.is_ascii_whitespace()) {
                continue;
            }
            let mut tokens = Vec::new();
            for token in Lexer::new(&text[before.len()..], Language::C) {
                end_offset = text.substr_range(token.text).map_or(offset, |range| range.end);
                if token.kind == TokenKind::DefineEnd {
                    break;
                }
                tokens.push(token);
            }
            if let [_, name, Token { text: "(", .. }, rest @ ..] = &tokens[..]
                && let Some((parameters, body)) =
                    rest.iter().position(|token| token.text == ")").map(|index| rest.split_at(index))
            {
                let parameters =
                    parameters.iter().filter(|token| token.kind == TokenKind::Identifier).map(|token| token.text);
                self.add_macro(name.text, &parameters.chain(["__VA_ARGS__"]).collect(), body);
            }
        }
    }

    fn add_macro(&mut self, name: &str, parameters: &HashSet<&str>, body: &[Token<'_>]) {
        let is_parameter = |text: &&str| parameters.contains(text);
        let mut pastes = Vec::new();
        for chain in body.chunk_by(|a, b| a.text == "##" || b.text == "##").filter(|chain| chain.len() > 1) {
            let parts: Vec<&str> = chain.iter().map(|token| token.text).filter(|text| *text != "##").collect();
            if let Some((first, last)) = parts.iter().position(is_parameter).zip(parts.iter().rposition(is_parameter)) {
                pastes.push(Paste::Concatenation {
                    prefix: parts[..first].concat(),
                    suffix: parts[last + 1..].concat(),
                    has_one_parameter: first == last,
                });
            }
        }
        for [first, second, third] in body.array_windows() {
            if second.text == "::" && is_parameter(&third.text) {
                pastes
                    .push(Paste::Qualification { scope: (!is_parameter(&first.text)).then(|| first.text.to_owned()) });
            } else if second.kind == TokenKind::Identifier && third.text == "(" {
                self.calls.insert((name.to_owned(), second.text.to_owned()));
            }
        }
        for paste in pastes {
            self.paste_indices.entry(name.to_owned()).or_default().insert(self.pastes.insert_full(paste).0);
        }
    }

    /// Adds to `index` each argument from which a paste makes a pattern's identifier.
    pub(super) fn resolve_pastes(mut self, index: &mut PatternIndex<'_>) -> PasteIndices {
        for _ in 0..MAX_FORWARDING_DEPTH {
            let inherited: Vec<_> = self
                .calls
                .iter()
                .filter_map(|(caller, callee)| Some((caller, self.paste_indices.get(callee)?.clone())))
                .collect();
            for (caller, indices) in inherited {
                self.paste_indices.entry(caller.clone()).or_default().extend(indices);
            }
        }
        for (paste_index, paste) in self.pastes.iter().enumerate() {
            for (pattern_index, pattern) in index.patterns.iter().enumerate() {
                if let Some(argument) = paste.find_argument(pattern).filter(|argument| !argument.is_empty()) {
                    index.roles.entry(argument.to_owned()).or_default().pastes.push((paste_index, pattern_index));
                }
            }
        }
        self.paste_indices
    }
}

impl Paste {
    /// Returns the argument from which this paste makes the identifier of `pattern`, or its distinctive part.
    fn find_argument<'p>(&self, Pattern { spelling, symbol, .. }: &'p Pattern<'_>) -> Option<&'p str> {
        match self {
            Self::Qualification { scope } => (spelling.scope.is_some()
                && (scope.is_none() || *scope == spelling.scope))
                .then_some(&spelling.identifier),
            Self::Concatenation { prefix, suffix, has_one_parameter } => {
                let middle = spelling.identifier.strip_circumfix(prefix.as_str(), suffix.as_str())?;
                let enumeration_name = symbol.get_enumeration().get_name();
                let name = if let Symbol::Member(_, name, _) = symbol {
                    name.trim_prefix(enumeration_name)
                } else {
                    enumeration_name
                };
                if *has_one_parameter {
                    Some(middle)
                } else {
                    Some(name).filter(|name| middle.contains(name) && middle != *name)
                }
            }
        }
    }
}

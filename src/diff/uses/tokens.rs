//! Visits the identifiers of a source file, each with the tokens around it.

use super::SourceCode;
use crate::parser::{Language, Lexer, Token, TokenKind};

/// Tokens are read in chunks of this size, so that memory does not grow with the file.
const CHUNK_TOKEN_COUNT: usize = 4096;
/// The number of tokens that are available on each side of an identifier.
const CONTEXT_TOKEN_COUNT: usize = 32;
/// The keywords that can precede an expression. After any other identifier, a name is being declared.
const EXPRESSION_KEYWORDS: &[&str] = &[
    "and",
    "and_eq",
    "as",
    "assert",
    "bitand",
    "bitor",
    "case",
    "co_await",
    "co_return",
    "co_yield",
    "compl",
    "do",
    "elif",
    "else",
    "if",
    "in",
    "is",
    "match",
    "new",
    "not",
    "not_eq",
    "or",
    "or_eq",
    "return",
    "sizeof",
    "then",
    "throw",
    "when",
    "while",
    "xor",
    "xor_eq",
    "yield",
];

/// An identifier, a number or a table key, and its surroundings.
#[derive(Clone, Copy)]
pub(super) struct Occurrence<'o, 't> {
    pub(super) name: &'t str,
    tokens: &'o [Token<'t>],
    /// The index of its first token, which for `["key"]` is the bracket.
    start: usize,
    /// The index after its last token.
    end: usize,
    language: Language,
    nesting: &'o Nesting<'t>,
}

/// The constructs that enclose the current token.
#[derive(Default)]
struct Nesting<'t> {
    /// The token before each open parenthesis.
    callees: Vec<&'t str>,
    /// The name and the parameters of the enclosing `#define`.
    define_names: Vec<&'t str>,
    is_in_define_head: bool,
    is_in_enum_head: bool,
    /// In the body of an enum, the length that `callees` had at its opening brace.
    enum_body_depth: Option<usize>,
}

impl<'t> Nesting<'t> {
    fn advance_token(&mut self, token: Token<'t>, previous: Token<'t>) {
        match (token.kind, token.text) {
            (TokenKind::Identifier, "enum") => self.is_in_enum_head = true,
            (TokenKind::Identifier, name) if self.is_in_define_head => self.define_names.push(name),
            (TokenKind::DefineStart | TokenKind::DefineEnd, _) => {
                self.is_in_define_head = token.kind == TokenKind::DefineStart;
                self.define_names.clear();
            }
            (TokenKind::Punctuation, "(") => {
                self.callees.push(previous.text);
                self.is_in_enum_head = false;
            }
            (TokenKind::Punctuation, ")") => {
                self.callees.pop();
                (self.is_in_define_head, self.is_in_enum_head) = (false, false);
            }
            (TokenKind::Punctuation, "{" | "}" | ";" | "=") => {
                if token.text != "=" {
                    self.enum_body_depth = (token.text == "{" && self.is_in_enum_head).then_some(self.callees.len());
                }
                self.is_in_enum_head = false;
            }
            _ => {}
        }
    }
}

/// Calls `visit_occurrence` for each identifier, number and table key of `code`, in order.
#[inline]
pub(super) fn visit_occurrences<'t>(code: &SourceCode<'t>, mut visit_occurrence: impl FnMut(Occurrence<'_, 't>)) {
    let mut lexer = Lexer::new(code.text, code.language).fuse();
    // The padding at both ends keeps every index within the context valid.
    let mut tokens = vec![Token::default(); CONTEXT_TOKEN_COUNT];
    let (mut nesting, mut is_last_chunk) = (Nesting::default(), false);
    while !is_last_chunk {
        tokens.extend(lexer.by_ref().take(CHUNK_TOKEN_COUNT - tokens.len()));
        is_last_chunk = tokens.len() < CHUNK_TOKEN_COUNT;
        if is_last_chunk {
            tokens.extend([Token::default(); CONTEXT_TOKEN_COUNT]);
        }
        for index in CONTEXT_TOKEN_COUNT..tokens.len() - CONTEXT_TOKEN_COUNT {
            let token = tokens[index];
            if token.kind != TokenKind::Punctuation {
                let occurrence = Occurrence {
                    name: token.text,
                    tokens: &tokens,
                    start: index,
                    end: index + 1,
                    language: code.language,
                    nesting: &nesting,
                };
                match token.kind {
                    TokenKind::Identifier | TokenKind::Number => visit_occurrence(occurrence),
                    _ => occurrence.to_table_key().into_iter().for_each(&mut visit_occurrence),
                }
            }
            nesting.advance_token(token, tokens[index - 1]);
        }
        tokens.drain(..tokens.len() - 2 * CONTEXT_TOKEN_COUNT);
    }
}

impl<'t> Occurrence<'_, 't> {
    /// Returns the token that is `distance` tokens before it, from 1.
    pub(super) fn get_previous(&self, distance: usize) -> Token<'t> {
        self.start.checked_sub(distance).map_or_default(|index| self.tokens[index])
    }

    /// Returns the token that is `distance` tokens after it, from 1.
    pub(super) fn get_next(&self, distance: usize) -> Token<'t> {
        self.tokens.get(self.end + distance - 1).copied().unwrap_or_default()
    }

    /// Returns true if names are keys of tables, which any variable may refer to.
    pub(super) fn has_dynamic_names(&self) -> bool {
        matches!(self.language, Language::Python | Language::Lua)
    }

    pub(super) fn get_separator(&self) -> &'static str {
        if matches!(self.language, Language::C | Language::Rust) { "::" } else { "." }
    }

    /// Converts the string in `table["key"]` or `table.get("key")` into an occurrence of `key`.
    fn to_table_key(self) -> Option<Self> {
        let literal = self.has_dynamic_names().then_some(self.name)?.trim_start_matches(['r', 'R', 'u', 'U']);
        let name = literal.strip_circumfix(['"', '\''], ['"', '\''])?;
        let start = match [3, 2, 1].map(|distance| self.get_previous(distance).text) {
            [.., "["] if self.get_next(1).text == "]" && ends_operand(self.get_previous(2)) => self.start - 1,
            [".", "get", "("] => self.start - 3,
            _ => return None,
        };
        Some(Self { name, start, end: self.end + 1, ..self })
    }

    /// Returns what qualifies it, such as the `Dim` of `Dim::Cube`. The name is empty for any other expression.
    pub(super) fn find_qualifier(&self) -> Option<Self> {
        let is_table_key = self.end - self.start > 1;
        let distance =
            if is_table_key { 1 } else { (self.get_previous(1).text == self.get_separator()).then_some(2)? };
        let (token, index) = (self.get_previous(distance), self.start.checked_sub(distance)?);
        let qualifier = Self { name: token.text, start: index, end: index + 1, ..*self };
        match token.text {
            "]" | ")" | ">" => {
                let key = Self {
                    name: self.get_previous(distance + 1).text,
                    start: index.saturating_sub(1),
                    end: index,
                    ..*self
                };
                key.to_table_key().or(Some(Self { name: "", ..qualifier }))
            }
            _ => ends_operand(token).then_some(qualifier),
        }
    }

    /// Returns true for a qualifier that may represent any enum: `Self`, `decltype(…)` or Rust's `<…>`.
    pub(super) fn is_inferred_type(&self) -> bool {
        match (self.language, self.tokens[self.end - 1].text) {
            (Language::C, text) => text == ")",
            (Language::Rust, text) => matches!(text, "Self" | ">"),
            _ => false,
        }
    }

    /// Returns true if it is one of the labels after a `case`.
    pub(super) fn is_case_label(&self) -> bool {
        let mut separators = (1..CONTEXT_TOKEN_COUNT).step_by(2).map(|distance| self.get_previous(distance).text);
        separators.find(|&text| text != ",").is_some_and(|text| text == "case")
            || self.language == Language::Java && self.get_next(1).text == "->"
    }

    /// Returns true if an argument list follows it, in a language where that excludes an enumerator.
    pub(super) fn is_call(&self) -> bool {
        self.get_next(1).text == "(" && !self.has_dynamic_names() && self.language != Language::Haskell
    }

    /// Returns true if it is the module of a Haskell `import` that is not `qualified`.
    pub(super) fn is_open_module(&self) -> bool {
        let previous = self.find_path_start().get_previous(1).text;
        self.language == Language::Haskell
            && previous == "import"
            && !matches!(self.get_next(1).text, "." | "qualified")
    }

    /// Returns the first component of its qualified name.
    pub(super) fn find_path_start(&self) -> Self {
        let start = std::iter::successors(Some(*self), Self::find_qualifier)
            .take(CONTEXT_TOKEN_COUNT / 4)
            .last()
            .unwrap_or(*self);
        // C++ allows a leading `::`.
        Self { start: start.start - usize::from(start.get_previous(1).text == "::"), ..start }
    }

    /// Returns true if it is a field or a method of a value, in a language whose enums have another separator.
    pub(super) fn is_member_access(&self) -> bool {
        match self.get_previous(1).text {
            "." => self.get_separator() != "." && self.get_previous(2).text != "..",
            text => text == "->" && self.language == Language::C,
        }
    }

    /// Returns true if the code declares the name here, instead of referring to it.
    pub(super) fn is_declaration(&self) -> bool {
        let (previous, next) = (self.get_previous(1), self.get_next(1).text);
        let follows_type =
            !self.has_dynamic_names() && ends_operand(previous) && previous.kind == TokenKind::Identifier;
        match (previous.text, next) {
            _ if self.end - self.start > 1 => false,
            _ if previous.kind == TokenKind::DefineStart => true,
            // In Haskell, adjacent names are an application or a pattern.
            (keyword, _) if self.language == Language::Haskell => {
                matches!(keyword, "data" | "newtype" | "pattern" | "type")
            }
            // A Rust pattern that has the name of an imported variant refers to that variant.
            ("let", _) if self.language == Language::Rust => false,
            ("{" | ",", _) if self.nesting.enum_body_depth == Some(self.nesting.callees.len()) => true,
            ("class" | "struct" | "def" | "function", _) => true,
            ("*" | "&", "(") => self.language == Language::C,
            // Rust's `=>` follows a pattern.
            (_, "=") => self.get_next(2).text != ">" && (follows_type || ["", ";", "{", ","].contains(&previous.text)),
            _ if self.is_ambiguous_declaration() => false,
            (_, "(" | ";" | "{" | "[") => follows_type && self.get_previous(2).kind != TokenKind::DefineStart,
            _ => false,
        }
    }

    /// Returns true for `MACRO Name;` and `MACRO Name(…)` in C, where the macro may be a type or a keyword.
    pub(super) fn is_ambiguous_declaration(&self) -> bool {
        self.language == Language::C
            && matches!(self.get_next(1).text, "(" | ";")
            && self.get_previous(2).kind != TokenKind::DefineStart
            && self.get_previous(1).kind == TokenKind::Identifier
            && self.get_previous(1).text.len() > 1
            && is_macro_name(self.get_previous(1).text)
    }

    /// Returns the function or macro of which it is a whole argument.
    pub(super) fn find_callee(&self) -> Option<&'t str> {
        let is_argument = matches!(self.get_previous(1).text, "(" | ",") && matches!(self.get_next(1).text, ")" | ",");
        self.nesting.callees.last().copied().filter(|_| is_argument)
    }

    pub(super) fn is_macro_parameter(&self, name: &str) -> bool {
        self.nesting.define_names.iter().skip(1).take(CONTEXT_TOKEN_COUNT).any(|parameter| *parameter == name)
    }
}

/// Returns true if `name` is in upper case, as the name of a macro is by convention.
pub(super) fn is_macro_name(name: &str) -> bool {
    name.contains(char::is_uppercase) && !name.contains(char::is_lowercase)
}

/// Returns true if `token` can be the end of an operand or of a type.
fn ends_operand(token: Token<'_>) -> bool {
    matches!(token.text, "]" | ")") || token.kind == TokenKind::Identifier && !EXPRESSION_KEYWORDS.contains(&token.text)
}

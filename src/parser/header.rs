//! Reads the enums and integer constants of a C or C++ header, without a preprocessor.
//!
//! Both branches of a conditional directive are read, except for `#if 0`.

mod expression;

use expression::SymbolValues;

use super::lexer::{Language, Lexer, Token, TokenKind};
use crate::diagnostic::Span;
use crate::source::{Name, SourceText};

/// The declarations of a header, in file order.
#[derive(Default)]
pub(crate) struct Header {
    pub(crate) enums: Vec<HeaderEnum>,
    /// Each `const` or `constexpr` variable and each `#define` whose value is an integer.
    pub(crate) constants: Vec<HeaderConstant>,
}

#[cfg_attr(not(feature = "diff"), allow(dead_code))]
pub(crate) struct HeaderEnum {
    /// The name that a `typedef` gives it, or else its tag. `None` for an anonymous enum.
    pub(crate) name: Option<Name>,
    /// True for `enum class` and `enum struct`.
    pub(crate) is_scoped: bool,
    pub(crate) enumerators: Vec<HeaderConstant>,
    /// False if the file ends before the closing brace.
    pub(crate) is_complete: bool,
}

/// An enumerator or a constant.
pub(crate) struct HeaderConstant {
    pub(crate) name: Name,
    /// `None` unless the value is an integer expression of at most 32 bits over literals and earlier names.
    pub(crate) value: Option<u32>,
    /// The initialiser, or the name if the value is implicit.
    pub(crate) value_span: Span,
}

/// Returns the enums and constants of `source`. Everything else, including malformed code, is skipped.
pub(crate) fn parse_header(source: &SourceText<'_>) -> Header {
    let text = &Lexer::normalize_line_ends(&source.text);
    let mut reader = HeaderReader {
        source,
        text,
        lexer: Lexer::new(text, Language::C),
        values: SymbolValues::default(),
        header: Header::default(),
    };
    let mut is_typedef = false;
    while let Some(token) = reader.read_token() {
        match token.text {
            "enum" => reader.read_enum(is_typedef),
            "const" | "constexpr" => reader.read_variable(),
            _ => {}
        }
        is_typedef = token.text == "typedef";
    }
    reader.header
}

struct HeaderReader<'t> {
    source: &'t SourceText<'t>,
    /// The text of `source` with normalised line ends.
    text: &'t str,
    lexer: Lexer<'t>,
    values: SymbolValues<'t>,
    header: Header,
}

impl<'t> HeaderReader<'t> {
    fn to_name(&self, slice: &str) -> Name {
        let range = self.text.substr_range(slice).expect("a token is a slice of the text");
        Name::new(slice, self.source.to_span(range.start..range.end))
    }

    /// Returns the next token outside a `#define`, and records each macro that is an integer.
    fn read_token(&mut self) -> Option<Token<'t>> {
        loop {
            let token = self.lexer.next()?;
            if token.kind != TokenKind::DefineStart {
                return Some(token);
            }
            let tokens: Vec<Token<'t>> =
                self.lexer.by_ref().take_while(|token| token.kind != TokenKind::DefineEnd).collect();
            if let [name, body @ ..] = &tokens[..] {
                self.add_constant(*name, body);
            }
        }
    }

    /// Returns the tokens before the first of `terminators` outside brackets, and that terminator.
    fn read_until(&mut self, terminators: &[&str]) -> (Vec<Token<'t>>, Option<&'t str>) {
        let (mut tokens, mut depth) = (Vec::new(), 0_usize);
        while let Some(token) = self.read_token() {
            match token.text {
                text if depth == 0 && terminators.contains(&text) => return (tokens, Some(text)),
                "(" | "[" => depth += 1,
                ")" | "]" => depth = depth.saturating_sub(1),
                _ => {}
            }
            tokens.push(token);
        }
        (tokens, None)
    }

    fn read_variable(&mut self) {
        if let (declaration, Some("=")) = self.read_until(&["=", ";", "{", ",", ")"])
            && let Some(&name) = declaration.last()
        {
            let (initializer, _) = self.read_until(&[";", "{", ",", ")"]);
            self.add_constant(name, &initializer);
        }
    }

    fn add_constant(&mut self, name: Token<'t>, initializer: &[Token<'t>]) {
        if let Some(value) = self.values.evaluate_expression(initializer).filter(|_| name.kind == TokenKind::Identifier)
        {
            self.values.define_symbol(None, name.text, Some(value));
            let constant = self.create_constant(name, initializer, Some(value));
            self.header.constants.push(constant);
        }
    }

    fn create_constant(&self, name: Token<'t>, initializer: &[Token<'t>], value: Option<i64>) -> HeaderConstant {
        let [first, last] =
            [initializer.first(), initializer.last()].map(|token| self.to_name(token.unwrap_or(&name).text).span);
        let value =
            value.and_then(|value| u32::try_from(value).ok().or(i32::try_from(value).ok().map(i32::cast_unsigned)));
        HeaderConstant { name: self.to_name(name.text), value, value_span: Span { start: first.start, end: last.end } }
    }

    /// Reads what follows the keyword `enum`.
    fn read_enum(&mut self, is_typedef: bool) {
        let (head, Some("{")) = self.read_until(&["{", ";", ",", ")", "="]) else { return };
        let is_scoped = head.first().is_some_and(|token| matches!(token.text, "class" | "struct"));
        let before_base_type =
            head[usize::from(is_scoped)..].split(|token| token.text == ":").next().unwrap_or_default();
        // After anything else, such as a parameter list, the brace starts a function body.
        let mut name = match before_base_type.last() {
            Some(token) if token.kind != TokenKind::Identifier && before_base_type[0].text != "__attribute__" => return,
            token => token.filter(|token| token.kind == TokenKind::Identifier).map(|token| token.text),
        };

        self.values.define_enum(name);
        let (mut enumerators, mut implicit_value) = (Vec::new(), Some(0));
        let is_complete = loop {
            let (tokens, terminator) = self.read_until(&[",", "}"]);
            match &tokens[..] {
                [] => {}
                // A macro call may declare any number of enumerators.
                [_, Token { text: "(", .. }, ..] => implicit_value = None,
                [enumerator, rest @ ..] => {
                    let initializer = rest.iter().position(|token| token.text == "=").map(|index| &rest[index + 1..]);
                    let value = initializer.map_or(implicit_value, |tokens| self.values.evaluate_expression(tokens));
                    implicit_value = value.and_then(|value| value.checked_add(1));
                    if enumerator.kind == TokenKind::Identifier {
                        self.values.define_symbol(name, enumerator.text, value);
                        enumerators.push(self.create_constant(*enumerator, initializer.unwrap_or_default(), value));
                    }
                }
            }
            if terminator != Some(",") {
                break terminator.is_some();
            }
        };
        if is_typedef {
            name =
                self.read_token().filter(|token| token.kind == TokenKind::Identifier).map(|token| token.text).or(name);
        }
        self.header.enums.push(HeaderEnum {
            name: name.map(|name| self.to_name(name)),
            is_scoped,
            enumerators,
            is_complete,
        });
    }
}

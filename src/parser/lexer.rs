//! Splits source code into tokens, without comments. It serves the header reader and the search for uses.
//!
//! Malformed input is never an error: an unterminated comment or literal ends with its line or with the text.

mod interpolation;

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr_iter, memchr3, memmem};

/// The lexical syntax of a source file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(not(feature = "diff"), allow(dead_code))]
pub(crate) enum Language {
    /// C and C++, and any language without a variant of its own.
    C,
    CSharp,
    D,
    Haskell,
    Java,
    Kotlin,
    Lua,
    Python,
    Rust,
}

#[cfg(feature = "diff")]
impl Language {
    /// `extension` is in lower case, without the dot.
    pub(crate) fn from_extension(extension: &str) -> Self {
        match extension {
            "bf" | "cs" => Self::CSharp,
            "d" | "di" => Self::D,
            "hs" => Self::Haskell,
            "java" => Self::Java,
            "kt" => Self::Kotlin,
            "lua" => Self::Lua,
            "py" | "pyi" => Self::Python,
            "rs" => Self::Rust,
            _ => Self::C,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Identifier,
    Number,
    /// A string or character literal. The text includes its prefix and its quotes.
    String,
    Punctuation,
    /// `#define`. The macro's name and body follow, and then `DefineEnd`. Other directives give no tokens.
    DefineStart,
    #[default]
    DefineEnd,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Token<'t> {
    pub(crate) kind: TokenKind,
    /// A slice of the lexer's input.
    pub(crate) text: &'t str,
}

pub(crate) struct Lexer<'t> {
    text: &'t str,
    language: Language,
    offset: usize,
    is_in_define: bool,
    /// The expressions of the last interpolated string that are still to be read, last first.
    interpolations: Vec<Range<usize>>,
    /// The lexer of one of those expressions.
    nested: Option<Box<Lexer<'t>>>,
    is_nested: bool,
}

const TWO_BYTE_PUNCTUATION: [&[u8]; 7] = [b"::", b"->", b"##", b"<<", b">>", b"==", b".."];
/// C++ limits the delimiter of a raw string to this length.
const MAX_RAW_DELIMITER_BYTES: usize = 16;
/// Bounds the search for the quote after the `$` and `@` of a C# string.
const MAX_PREFIX_BYTES: usize = 8;
const HASKELL_SYMBOLS: &[u8] = b"!#$%&*+./<=>?@\\^|~:";

/// Bytes outside ASCII count as letters, so that a token never ends inside a character.
#[inline]
fn is_identifier_byte(byte: u8) -> bool {
    // A table lookup avoids the branches of the comparisons, in the hottest loop of a search.
    static IS_IDENTIFIER_BYTE: [bool; 256] = {
        let (mut table, mut byte) = ([true; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    IS_IDENTIFIER_BYTE[usize::from(byte)]
}

impl<'t> Iterator for Lexer<'t> {
    type Item = Token<'t>;

    #[inline]
    fn next(&mut self) -> Option<Token<'t>> {
        if self.nested.is_some() || !self.interpolations.is_empty() {
            return self.read_interpolated_token().or_else(|| self.read_token());
        }
        self.read_token()
    }
}

impl<'t> Lexer<'t> {
    pub(crate) fn new(text: &'t str, language: Language) -> Self {
        Self {
            text,
            language,
            offset: 0,
            is_in_define: false,
            interpolations: Vec::new(),
            nested: None,
            is_nested: false,
        }
    }

    /// Replaces each CR that no LF follows with LF, as [`Self::new`] requires. Every offset stays the same.
    pub(crate) fn normalize_line_ends(text: &str) -> Cow<'_, str> {
        let mut normalized = Cow::Borrowed(text);
        for offset in memchr_iter(b'\r', text.as_bytes()).filter(|offset| !text[offset + 1..].starts_with('\n')) {
            normalized.to_mut().replace_range(offset..=offset, "\n");
        }
        normalized
    }

    #[inline]
    fn get_bytes(&self, start: usize) -> &'t [u8] {
        self.text.as_bytes().get(start..).unwrap_or_default()
    }

    /// Returns the first offset from `start` on whose byte does not satisfy `predicate`.
    #[inline]
    fn skip_bytes(&self, start: usize, predicate: impl Fn(u8) -> bool) -> usize {
        start + self.get_bytes(start).iter().take_while(|&&byte| predicate(byte)).count()
    }

    /// Returns the offset after the first `terminator` from `start` on.
    fn skip_past(&self, start: usize, terminator: &[u8]) -> usize {
        memmem::find(self.get_bytes(start), terminator)
            .map_or(self.text.len(), |index| start + index + terminator.len())
    }

    fn read_interpolated_token(&mut self) -> Option<Token<'t>> {
        loop {
            if let Some(token) = self.nested.as_mut().and_then(|nested| nested.read_token()) {
                return Some(token);
            }
            self.nested = None;
            let expression = &self.text[self.interpolations.pop()?];
            self.nested = Some(Box::new(Self { is_nested: true, ..Self::new(expression, self.language) }));
        }
    }

    #[inline]
    fn read_token(&mut self) -> Option<Token<'t>> {
        loop {
            let start = self.skip_bytes(self.offset, |byte| byte <= b' ' && (byte != b'\n' || !self.is_in_define));
            let (kind, end) = match *self.get_bytes(start) {
                [] | [b'\n', ..] if self.is_in_define => {
                    self.is_in_define = false;
                    (TokenKind::DefineEnd, start)
                }
                [] => return None,
                [b'0'..=b'9', ..] => (TokenKind::Number, self.skip_number(start)),
                [first, ..] if is_identifier_byte(first) => {
                    let end = self.skip_bytes(start, is_identifier_byte);
                    self.skip_prefixed_string(start..end)
                        .map_or((TokenKind::Identifier, end), |end| (TokenKind::String, end))
                }
                [b'(' | b')' | b',' | b';' | b'}', ..] => (TokenKind::Punctuation, start + 1),
                _ => match self.read_symbol(start) {
                    (Some(kind), end) => (kind, end),
                    (None, end) => {
                        self.offset = end;
                        continue;
                    }
                },
            };
            self.offset = end;
            return Some(Token { kind, text: &self.text[start..end] });
        }
    }

    /// Reads what starts with ASCII punctuation. The kind is `None` for a comment or a directive.
    fn read_symbol(&mut self, start: usize) -> (Option<TokenKind>, usize) {
        use Language::*;
        let bytes = self.get_bytes(start);
        let string_end = match (bytes, self.language) {
            ([b'/', b'/', ..], C | CSharp | D | Java | Kotlin | Rust) | ([b'#', ..], Python | CSharp) => {
                return (None, self.find_line_end(start));
            }
            ([b'/', b'*', ..], Kotlin | Rust) => return (None, self.skip_nested_comment(start, *b"/*", *b"*/")),
            ([b'/', b'*', ..], C | CSharp | D | Java) => return (None, self.skip_past(start + 2, b"*/")),
            ([b'/', b'+', ..], D) => return (None, self.skip_nested_comment(start, *b"/+", *b"+/")),
            ([b'{', b'-', ..], Haskell) => return (None, self.skip_nested_comment(start, *b"{-", *b"-}")),
            ([b'-', b'-', ..], Haskell) => {
                // Dashes that another symbol follows are an operator, such as `-->`.
                let end = self.skip_bytes(start, |byte| byte == b'-');
                let is_operator = self.get_bytes(end).first().is_some_and(|byte| HASKELL_SYMBOLS.contains(byte));
                return if is_operator {
                    (Some(TokenKind::Punctuation), end)
                } else {
                    (None, self.find_line_end(start))
                };
            }
            ([b'-', b'-', ..], Lua) => {
                return (None, self.skip_long_bracket(start + 2).unwrap_or_else(|| self.find_line_end(start)));
            }
            ([b'\\', b'\n', ..], _) => return (None, start + 2),
            ([b'\\', b'\r', b'\n', ..], _) => return (None, start + 3),
            ([b'#', ..], C) if !self.is_in_define && self.is_line_start(start) => return self.read_directive(start),
            ([b'[', ..], Lua) => self.skip_long_bracket(start),
            ([b'`', ..], D) => Some(self.skip_past(start + 1, b"`")),
            ([b'@' | b'$', ..], CSharp) => self.skip_prefixed_string(
                start..start + bytes.iter().take(MAX_PREFIX_BYTES).take_while(|byte| b"@$".contains(byte)).count(),
            ),
            ([b'"', ..], Kotlin) => Some(self.skip_interpolated_string("", start)),
            // A quote also starts a lifetime or ends a name. A character literal has one character or an escape.
            ([b'\'', next, ..], Rust | Haskell) if *next != b'\\' => {
                let end = self.text.ceil_char_boundary(start + 2);
                self.get_bytes(end).starts_with(b"'").then_some(end + 1)
            }
            ([b'"' | b'\'', ..], _) => Some(self.skip_string(start)),
            _ => None,
        };
        match string_end {
            Some(end) => (Some(TokenKind::String), end),
            None => (
                Some(TokenKind::Punctuation),
                start + 1 + usize::from(TWO_BYTE_PUNCTUATION.iter().any(|pair| bytes.starts_with(pair))),
            ),
        }
    }

    /// Returns true if only spaces precede `offset` in its line.
    fn is_line_start(&self, offset: usize) -> bool {
        self.text.as_bytes()[..offset]
            .iter()
            .rfind(|&&byte| byte > b' ' || byte == b'\n')
            .is_none_or(|&byte| byte == b'\n')
    }

    /// A quote between digits is a separator in C and C++.
    fn skip_number(&self, start: usize) -> usize {
        let mut end = self.skip_bytes(start, is_identifier_byte);
        while self.language == Language::C
            && matches!(self.get_bytes(end), [b'\'', next, ..] if next.is_ascii_hexdigit())
        {
            end = self.skip_bytes(end + 1, is_identifier_byte);
        }
        end
    }

    /// Returns the offset of the line feed that ends the line. In C, a final backslash continues the line.
    fn find_line_end(&self, mut offset: usize) -> usize {
        while let Some(index) = memchr(b'\n', self.get_bytes(offset)) {
            let line = &self.get_bytes(offset)[..index];
            if self.language != Language::C || !(line.ends_with(b"\\") || line.ends_with(b"\\\r")) {
                return offset + index;
            }
            offset += index + 1;
        }
        self.text.len()
    }

    fn skip_nested_comment(&self, mut offset: usize, opening: [u8; 2], closing: [u8; 2]) -> usize {
        let mut depth = 0_usize;
        while let Some(&pair) = self.get_bytes(offset).first_chunk() {
            depth = depth + usize::from(pair == opening) - usize::from(pair == closing);
            offset += if pair == opening || pair == closing { 2 } else { 1 };
            if depth == 0 {
                return offset;
            }
        }
        self.text.len()
    }

    /// Skips Lua's `[[…]]` or `[==[…]==]`.
    fn skip_long_bracket(&self, start: usize) -> Option<usize> {
        let end = self.get_bytes(start).starts_with(b"[").then(|| self.skip_bytes(start + 1, |byte| byte == b'='))?;
        self.get_bytes(end)
            .starts_with(b"[")
            .then(|| self.skip_past(end + 1, format!("]{}]", &self.text[start + 1..end]).as_bytes()))
    }

    /// Skips a literal with backslash escapes, whose opening quote is at `start`.
    fn skip_string(&self, start: usize) -> usize {
        let bytes = self.get_bytes(start);
        let is_triple = bytes.starts_with(&[bytes[0]; 3])
            && matches!(self.language, Language::Python | Language::Java | Language::CSharp);
        if is_triple && self.language == Language::CSharp {
            let end = self.skip_bytes(start, |byte| byte == bytes[0]);
            return self.skip_past(end, &bytes[..end - start]);
        }
        let quote = &bytes[..if is_triple { 3 } else { 1 }];
        let is_multiline = is_triple || bytes[0] == b'"' && matches!(self.language, Language::Rust | Language::D);
        let mut offset = start + quote.len();
        loop {
            let rest = self.get_bytes(offset);
            offset += memchr3(quote[0], b'\\', if is_multiline { quote[0] } else { b'\n' }, rest).unwrap_or(rest.len());
            match self.get_bytes(offset) {
                [] | [b'\n', ..] => return offset.min(self.text.len()),
                [b'\\', b'\r', b'\n', ..] => offset += 3,
                [b'\\', ..] => offset += 2,
                rest if rest.starts_with(quote) => return offset + quote.len(),
                _ => offset += 1,
            }
        }
    }

    /// Returns the end of a raw or interpolated string, if the text in `prefix` starts one.
    #[inline]
    fn skip_prefixed_string(&mut self, prefix: Range<usize>) -> Option<usize> {
        let (quote_offset, bytes) = (prefix.end, self.get_bytes(prefix.end));
        let quote = *bytes.first().filter(|byte| b"\"'#".contains(byte))?;
        let prefix = &self.text[prefix];
        let end = match (self.language, quote, prefix) {
            (Language::C, b'"', "R" | "LR" | "uR" | "UR" | "u8R") => {
                let length = bytes.iter().take(MAX_RAW_DELIMITER_BYTES + 2).position(|&byte| byte == b'(')?;
                self.skip_past(quote_offset + length, &[b")", &bytes[1..length], b"\""].concat())
            }
            (Language::Rust, b'"' | b'#', "r" | "br" | "cr") | (Language::D, b'"', "r") => {
                let hash_count = self.skip_bytes(quote_offset, |byte| byte == b'#') - quote_offset;
                bytes.get(hash_count).filter(|&&byte| byte == b'"')?;
                self.skip_past(quote_offset + hash_count + 1, &[b"\"", &bytes[..hash_count]].concat())
            }
            (Language::CSharp, b'"', "@") => {
                let mut end = self.skip_past(quote_offset + 1, b"\"");
                while self.get_bytes(end).starts_with(b"\"") {
                    end = self.skip_past(end + 1, b"\"");
                }
                end
            }
            (Language::CSharp, b'"', _) if prefix.starts_with(['$', '@']) => {
                self.skip_interpolated_string(prefix, quote_offset)
            }
            (Language::Python, b'"' | b'\'', _) => match prefix.trim_matches(['r', 'R']) {
                "f" | "F" | "t" | "T" => self.skip_interpolated_string(prefix, quote_offset),
                "" | "b" | "B" | "u" | "U" => self.skip_string(quote_offset),
                _ => return None,
            },
            _ => return None,
        };
        Some(end)
    }

    /// Returns the name of the directive whose `#` is at `start`, and the offset after that name.
    fn read_directive_name(&self, start: usize) -> (&'t str, usize) {
        let name_start = self.skip_bytes(start + 1, |byte| byte == b' ' || byte == b'\t');
        let end = self.skip_bytes(name_start, is_identifier_byte);
        (&self.text[name_start..end], end)
    }

    /// Starts a `#define`, skips the lines that `#if 0` disables, or skips any other directive.
    fn read_directive(&mut self, start: usize) -> (Option<TokenKind>, usize) {
        let (name, name_end) = self.read_directive_name(start);
        if name == "define" {
            self.is_in_define = true;
            return (Some(TokenKind::DefineStart), name_end);
        }
        let end = self.find_line_end(name_end);
        let operands = &self.text[name_end..end];
        let comment_index = operands
            .match_indices('/')
            .map(|(index, _)| index)
            .find(|&index| operands[index + 1..].starts_with(['/', '*']));
        let comment_index = comment_index.filter(|&index| operands[..index].matches('"').count().is_multiple_of(2));
        if !matches!((name, operands[..comment_index.unwrap_or(operands.len())].trim()), ("if" | "elif", "0" | "false"))
        {
            // A block comment may continue on the next line.
            return (None, comment_index.map_or(end, |index| name_end + index));
        }
        (None, self.skip_disabled_lines(start))
    }

    /// Returns the end of the lines that the conditional directive at `start` disables.
    fn skip_disabled_lines(&self, start: usize) -> usize {
        let (mut depth, (_, mut end)) = (0_usize, self.read_logical_line(start));
        while end < self.text.len() {
            let directive_start;
            (directive_start, end) = self.read_logical_line(end + 1);
            let Some(directive_start) = directive_start else { continue };
            match self.read_directive_name(directive_start).0 {
                // Its condition may be false too.
                "elif" if depth == 0 && self.is_line_start(directive_start) => return directive_start,
                "elif" | "elifdef" | "elifndef" | "else" | "endif" if depth == 0 => break,
                "if" | "ifdef" | "ifndef" => depth += 1,
                "endif" => depth -= 1,
                _ => {}
            }
        }
        end
    }

    /// Returns the offset of a `#` that is the first token from `start` on, and the end of that line.
    ///
    /// A block comment, a raw string or a final backslash continues the line, as in the body of a macro.
    fn read_logical_line(&self, start: usize) -> (Option<usize>, usize) {
        let mut lexer = Self { offset: start, is_in_define: true, ..Self::new(self.text, self.language) };
        let directive_start = lexer.read_token().filter(|token| token.text == "#").map(|_| lexer.offset - 1);
        while lexer.is_in_define {
            lexer.read_token();
        }
        (directive_start, lexer.offset)
    }
}

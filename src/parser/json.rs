//! Reads JSON values with their spans, on top of hifijson's pull lexer.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashMap;
use hifijson::num::LexWrite;
use hifijson::str::LexAlloc;
use hifijson::token::Lex;
use hifijson::{Expect, Read, SliceLexer};

use super::syntax::explain_syntax_error;
use crate::diagnostic::{DiagnosticCollector, Rule, Span, SpanDiagnostic};
use crate::source::{Name, SourceText};
use crate::text::quote_text;

/// Grammars nest 7 levels deep. The rest is for unknown keys.
pub(super) const MAX_GRAMMAR_DEPTH: usize = 32;

/// A syntax error ends parsing. The reader's position is its location.
pub(super) type JsonResult<T> = Result<T, hifijson::Error>;

/// A scalar, or a list or object that was validated and skipped.
pub(super) enum JsonValue<'t> {
    String(Cow<'t, str>),
    Number(&'t str),
    Boolean(bool),
    Null,
    Container,
}

pub(super) struct JsonReader<'t, 'd> {
    pub(super) source: &'t SourceText<'t>,
    text: &'t str,
    lexer: SliceLexer<'t>,
    pub(super) diagnostics: &'d mut DiagnosticCollector,
    max_depth: usize,
    /// If true, a repeated key in a skipped object is an error regardless of the enabled rules.
    rejects_duplicate_keys: bool,
    checks_markup: bool,
}

impl<'t, 'd> JsonReader<'t, 'd> {
    pub(super) fn new(source: &'t SourceText<'t>, max_depth: usize, diagnostics: &'d mut DiagnosticCollector) -> Self {
        let (text, checks_markup) = (&*source.text, diagnostics.is_enabled(Rule::NameMarkup));
        let lexer = SliceLexer::new(text.as_bytes());
        Self { source, text, lexer, diagnostics, max_depth, rejects_duplicate_keys: false, checks_markup }
    }

    #[inline]
    pub(super) fn get_offset(&self) -> usize {
        self.text.len() - self.lexer.as_slice().len()
    }

    fn seek_offset(&mut self, offset: usize) {
        self.lexer = SliceLexer::new(&self.text.as_bytes()[offset..]);
    }

    /// Skips whitespace and returns the next byte.
    #[inline(always)]
    fn peek_token(&mut self) -> Option<u8> {
        match *self.lexer.as_slice() {
            [byte @ b'!'..=u8::MAX, ..] => Some(byte),
            [b' ', byte @ b'!'..=u8::MAX, ..] => self.lexer.take_next().and(Some(byte)),
            _ => self.skip_whitespace(),
        }
    }

    fn skip_whitespace(&mut self) -> Option<u8> {
        // Nearly all whitespace is a newline and fewer than 16 spaces.
        if let [b'\n', rest @ ..] = self.lexer.as_slice()
            && let Some(&chunk) = rest.first_chunk()
        {
            let space_count = (u128::from_le_bytes(chunk) ^ u128::from_le_bytes([b' '; 16])).trailing_zeros() / 8;
            self.lexer = SliceLexer::new(&rest[space_count as usize..]);
        }
        self.lexer.ws_peek()
    }

    /// Skips whitespace, and consumes `expected` if it is next.
    #[inline(always)]
    fn consume_token(&mut self, expected: u8) -> bool {
        self.peek_token() == Some(expected) && self.lexer.take_next().is_some()
    }

    /// Skips whitespace and returns the first byte of the next value.
    #[inline]
    pub(super) fn peek_value(&mut self) -> JsonResult<u8> {
        Ok(self.peek_token().ok_or(Expect::Value)?)
    }

    /// Consumes the `[` or `{` that `peek_value` returned. Returns false if `end` follows, and consumes that too.
    #[inline]
    pub(super) fn enter_container(&mut self, end: u8) -> bool {
        self.lexer.take_next();
        !self.consume_token(end)
    }

    /// Consumes the `,` after an element and returns true, or consumes `end` and returns false.
    #[inline]
    pub(super) fn advance_element(&mut self, end: u8) -> JsonResult<bool> {
        let separator = self.peek_token().filter(|&byte| byte == b',' || byte == end).ok_or(Expect::CommaOrEnd)?;
        self.lexer.take_next();
        Ok(separator == b',')
    }

    /// Reads a key and its colon.
    pub(super) fn read_key(&mut self) -> JsonResult<(Cow<'t, str>, Span)> {
        self.peek_token().filter(|&byte| byte == b'"').ok_or(Expect::String)?;
        let key = self.read_string()?;
        if self.consume_token(b':') { Ok(key) } else { Err(Expect::Colon.into()) }
    }

    /// Reads a key and its colon, if `match_key` finds a key and its quoted length at the start of the next bytes.
    /// Otherwise consumes only whitespace.
    #[inline(always)]
    pub(super) fn try_read_key<K>(
        &mut self,
        match_key: impl FnOnce(&[u8; 32]) -> Option<(K, usize)>,
    ) -> Option<(K, Span)> {
        self.peek_token()?;
        let (start, text) = (self.get_offset(), self.lexer.as_slice());
        let (key, length) = match_key(text.first_chunk()?)?;
        let [b':', rest @ ..] = text.get(length..)?.trim_prefix(b" ").trim_prefix(b" ") else { return None };
        self.lexer = SliceLexer::new(rest);
        Some((key, self.source.to_span(start + 1..start + length - 1)))
    }

    /// Reads a string if one is next, and it has no escape and no markup. Otherwise consumes nothing.
    #[inline(always)]
    pub(super) fn try_read_name(&mut self) -> Option<Name> {
        let range = self.find_plain_string().filter(|range| self.text.as_bytes()[range.start] != b'\'')?;
        self.seek_offset(range.end + 1);
        Some(Name::new(&self.text[range.clone()], self.source.to_span(range)))
    }

    /// Reads a positive integer if one is next, and a comma follows it. Otherwise consumes only whitespace.
    #[inline(always)]
    pub(super) fn try_read_digits(&mut self) -> Option<Name> {
        self.peek_token().filter(|byte| (b'1'..=b'9').contains(byte))?;
        let (start, rest) = (self.get_offset(), self.lexer.as_slice());
        let length = rest.iter().position(|byte| !byte.is_ascii_digit()).filter(|&length| rest[length] == b',')?;
        self.seek_offset(start + length);
        Some(Name::new(&self.text[start..start + length], self.source.to_span(start..start + length)))
    }

    /// Skips whitespace, and returns the contents of the next string if that has no escape.
    #[inline(always)]
    fn find_plain_string(&mut self) -> Option<Range<usize>> {
        self.peek_token().filter(|&byte| byte == b'"')?;
        let (start, contents) = (self.get_offset() + 1, self.lexer.as_slice().get(1..)?);
        let length = count_until(contents, |byte| (byte == b'"') | (byte == b'\\') | (byte < b' '));
        (contents.get(length) == Some(&b'"')).then_some(start..start + length)
    }

    /// Reads the string whose opening quote is next. The span excludes the quotes.
    pub(super) fn read_string(&mut self) -> JsonResult<(Cow<'t, str>, Span)> {
        let start = self.get_offset() + 1;
        // `str_string` validates UTF-8 again, so it is called only for a string that has an escape or an error.
        let text = match self.find_plain_string() {
            Some(range) => {
                self.seek_offset(range.end + 1);
                Cow::Borrowed(&self.text[range])
            }
            None => self.read_escaped_string(start)?,
        };
        let span = self.source.to_span(start..self.get_offset() - 1);
        if self.checks_markup {
            self.check_markup(&text, span);
        }
        Ok((text, span))
    }

    #[cold]
    fn read_escaped_string(&mut self, start: usize) -> JsonResult<Cow<'t, str>> {
        self.seek_offset(start);
        let text = self.lexer.str_string();
        if text.as_ref().is_err_and(|error| *error != hifijson::str::Error::Eof) {
            // The lexer has consumed the invalid byte.
            self.seek_offset(self.get_offset() - 1);
        }
        Ok(text?)
    }

    fn check_markup(&mut self, text: &str, span: Span) {
        if text.strip_circumfix('\'', '\'').is_some() {
            let diagnostic =
                SpanDiagnostic::new(Rule::NameMarkup, span, format!("the string {} has markup", quote_text(text)));
            self.diagnostics.report_if_enabled(diagnostic.with_hint("remove the single quotes"));
        }
    }

    /// Reads any value. The span of a string excludes the quotes.
    pub(super) fn read_value(&mut self) -> JsonResult<(JsonValue<'t>, Span)> {
        self.read_nested_value(1)
    }

    fn read_nested_value(&mut self, depth: usize) -> JsonResult<(JsonValue<'t>, Span)> {
        let first_byte = self.peek_value()?;
        let start = self.get_offset();
        let value = match first_byte {
            b'"' => return self.read_string().map(|(text, span)| (JsonValue::String(text), span)),
            b'0'..=b'9' | b'-' => JsonValue::Number(self.lexer.num_string().validated()?.0),
            b'[' | b'{' if depth > self.max_depth => return Err(hifijson::Error::Depth),
            b'[' | b'{' => self.skip_container(first_byte == b'{', depth).map(|()| JsonValue::Container)?,
            _ => {
                let Some(keyword) = self.lexer.null_or_bool() else {
                    self.seek_offset(start);
                    return Err(Expect::Value.into());
                };
                keyword.map_or(JsonValue::Null, JsonValue::Boolean)
            }
        };
        Ok((value, self.source.to_span(start..self.get_offset())))
    }

    fn skip_container(&mut self, is_object: bool, depth: usize) -> JsonResult<()> {
        let end = if is_object { b'}' } else { b']' };
        let mut key_spans: HashMap<Cow<'t, str>, Span> = HashMap::default();
        let mut has_element = self.enter_container(end);
        while has_element {
            if is_object {
                let (key, span) = self.read_key()?;
                if let Some(first_span) = key_spans.insert(key.clone(), span) {
                    self.report_duplicate_key(&key, span, first_span, self.rejects_duplicate_keys);
                }
            }
            self.read_nested_value(depth + 1)?;
            has_element = self.advance_element(end)?;
        }
        Ok(())
    }

    #[cold]
    pub(super) fn report_duplicate_key(&mut self, key: &str, span: Span, first_span: Span, is_fatal: bool) {
        let diagnostic =
            SpanDiagnostic::new(Rule::DuplicateKey, span, format!("{} is given twice in one object", quote_text(key)))
                .with_related(first_span, "first given here")
                .with_hint("keep one of them");
        if is_fatal {
            self.diagnostics.report_error(diagnostic)
        } else {
            self.diagnostics.report_if_enabled(diagnostic)
        }
    }

    /// Requires the end of the text after `result`. Reports a syntax error, and then returns `None`.
    pub(super) fn finish_document<T>(&mut self, result: JsonResult<T>) -> Option<T> {
        let result = result.and_then(|value| self.lexer.ws_peek().map_or(Ok(value), |_| Err(Expect::Eof.into())));
        let explain_error = |error| explain_syntax_error(self.source, self.get_offset(), &error, self.max_depth);
        result.map_err(explain_error).map_err(|diagnostic| self.diagnostics.report_error(diagnostic)).ok()
    }
}

/// Returns the number of `bytes` before the first one for which `is_end` is true.
///
/// Grammars are mostly short names. Testing 16 bytes at once vectorises, and mispredicts no branch.
#[inline(always)]
fn count_until(bytes: &[u8], is_end: impl Fn(u8) -> bool) -> usize {
    let (chunks, remainder) = bytes.as_chunks::<16>();
    for (index, &chunk) in chunks.iter().enumerate() {
        let mut flags = chunk;
        flags.iter_mut().for_each(|byte| *byte = if is_end(*byte) { u8::MAX } else { 0 });
        if let matches @ 1.. = u128::from_le_bytes(flags) {
            return 16 * index + matches.trailing_zeros() as usize / 8;
        }
    }
    16 * chunks.len() + remainder.iter().take_while(|&&byte| !is_end(byte)).count()
}

/// Reports syntax errors and repeated keys in JSON of any structure, such as a template's data.
#[cfg(feature = "render")]
pub(crate) fn validate_json(source: &SourceText<'_>, max_depth: usize, diagnostics: &mut DiagnosticCollector) {
    let mut reader = JsonReader { rejects_duplicate_keys: true, ..JsonReader::new(source, max_depth, diagnostics) };
    let result = reader.read_value();
    reader.finish_document(result);
}

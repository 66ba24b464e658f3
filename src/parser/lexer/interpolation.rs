//! Strings with embedded expressions, in C#, Kotlin and Python. An expression may have strings and braces of its own.

use super::{Language, Lexer};

impl Lexer<'_> {
    /// Returns the end of the literal whose opening quote is at `start`, and records its expressions.
    pub(super) fn skip_interpolated_string(&mut self, prefix: &str, start: usize) -> usize {
        let bytes = self.get_bytes(start);
        let is_verbatim = prefix.contains('@');
        let quote_count = match self.skip_bytes(start, |byte| byte == bytes[0]) - start {
            count if count < 3 || is_verbatim => 1,
            count if self.language == Language::CSharp => count,
            _ => 3,
        };
        let (quote, is_multiline) = (&bytes[..quote_count], is_verbatim || quote_count > 1);
        let has_escapes = !is_multiline || self.language == Language::Python;
        // In C#, an expression starts with one brace for each `$`.
        let opening = match self.language {
            Language::Kotlin => "${".to_owned(),
            _ => "{".repeat(prefix.matches('$').count().max(1)),
        };

        let mut offset = start + quote_count;
        let end = loop {
            offset += match self.get_bytes(offset) {
                [] => break self.text.len(),
                [b'\n', ..] if !is_multiline => break offset,
                [b'\\', b'\r', b'\n', ..] if has_escapes => 3,
                [b'\\', next, ..] if has_escapes && *next != b'{' => 2,
                [b'"', b'"', ..] if is_verbatim => 2,
                [b'{', b'{', ..] if opening == "{" => 2,
                // A Kotlin literal may end with further quotes, which are text.
                rest if rest.starts_with(quote) && quote_count > 1 && self.language == Language::Kotlin => {
                    break self.skip_bytes(offset, |byte| byte == b'"');
                }
                rest if rest.starts_with(quote) => break offset + quote_count,
                rest if rest.starts_with(opening.as_bytes()) => {
                    let expression = offset + opening.len()..self.find_expression_end(offset + opening.len());
                    let length = expression.end - offset;
                    self.interpolations.extend((!self.is_nested).then_some(expression));
                    length
                }
                _ => 1,
            };
        };
        self.interpolations.reverse();
        end
    }

    /// Returns the offset of the closing brace, or of the colon before a format specification.
    fn find_expression_end(&self, mut offset: usize) -> usize {
        let mut depth = 0_usize;
        loop {
            match self.get_bytes(offset) {
                [] => return self.text.len(),
                [b':', b':', ..] => offset += 1,
                [b':', ..] if depth == 0 && self.language != Language::Kotlin => return offset,
                [b'}', ..] if depth == 0 => return offset,
                [b'(' | b'[' | b'{', ..] => depth += 1,
                [b')' | b']' | b'}', ..] => depth = depth.saturating_sub(1),
                [b'"' | b'\'', ..] => offset = self.skip_string(offset) - 1,
                _ => {}
            }
            offset += 1;
        }
    }
}

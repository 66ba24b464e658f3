//! Conversion from byte offsets to lines and columns.

use std::ops::Range;

/// How much of a long line is kept on each side of a location.
const EXCERPT_BYTES: usize = 120;

/// A position in an input file.
#[derive(Clone, Debug)]
pub struct Location {
    /// The file, as the caller named it.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The source line, or the part of a long line that surrounds the position.
    pub(crate) excerpt: String,
    /// The bytes of `excerpt` that the span covers.
    pub(crate) marked: Range<usize>,
}

/// A position in a file's text that only advances, so that locating ascending ranges takes linear time.
pub(crate) struct LineCursor<'t> {
    file: &'t str,
    text: &'t str,
    offset: usize,
    line: usize,
    column: usize,
}

impl<'t> LineCursor<'t> {
    pub(crate) fn new(file: &'t str, text: &'t str) -> Self {
        Self { file, text, offset: 0, line: 1, column: 1 }
    }

    /// Returns the location of `range`, whose start must not precede that of the previous call.
    pub(crate) fn locate_range(&mut self, range: Range<usize>) -> Location {
        let mut skipped = &self.text[self.offset..range.start];
        if let Some((lines, rest)) = skipped.rsplit_once('\n') {
            self.line += memchr::memchr_iter(b'\n', lines.as_bytes()).count() + 1;
            (self.column, skipped) = (1, rest);
        }
        self.column += skipped.chars().count();
        self.offset = range.start;

        let excerpt_start = self.text.ceil_char_boundary(range.start.saturating_sub(EXCERPT_BYTES));
        let excerpt_end = self.text.floor_char_boundary(range.start + EXCERPT_BYTES);
        let before = self.text[excerpt_start..range.start].rsplit(['\n', '\r']).next().unwrap_or_default();
        let after = self.text[range.start..excerpt_end].split(['\n', '\r']).next().unwrap_or_default();
        Location {
            file: self.file.to_owned(),
            line: self.line,
            column: self.column,
            excerpt: [before, after].concat(),
            marked: before.len()..before.len() + range.len().min(after.len()),
        }
    }
}

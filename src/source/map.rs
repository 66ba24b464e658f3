//! Assigns each file a range of offsets, so that a `Span` identifies both the file and the position.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::{Name, SourceFile};
use crate::diagnostic::{DiagnosticCollector, LineCursor, Location, Rule, Span, SpanDiagnostic};
use crate::error::{Error, Result};

/// The files of one run.
#[derive(Default)]
pub(crate) struct SourceMap {
    /// Each file, and the offset of its first byte, in ascending order.
    files: Vec<(u32, Arc<SourceFile>)>,
    end_offset: u32,
}

/// The text of a file in the source map.
pub(crate) struct SourceText<'f> {
    pub(crate) text: Cow<'f, str>,
    start_offset: u32,
}

impl SourceText<'_> {
    /// Returns the span of the bytes in `range`.
    #[inline]
    pub(crate) fn to_span(&self, range: Range<usize>) -> Span {
        Span { start: self.start_offset + range.start as u32, end: self.start_offset + range.end as u32 }
    }

    /// Returns `slice`, which must be a slice of `self.text`, with its span.
    pub(crate) fn to_name(&self, slice: &str) -> Name {
        let range = self.text.substr_range(slice).expect("the slice is part of the text");
        Name::new(slice, self.to_span(range.start..range.end))
    }
}

impl SourceMap {
    /// Reads and decodes `file`. Returns `None` after reporting, under `rule`, bytes that are not text.
    pub(crate) fn add_file<'f>(
        &mut self,
        file: &'f Arc<SourceFile>,
        rule: Rule,
        diagnostics: &mut DiagnosticCollector,
    ) -> Result<Option<SourceText<'f>>> {
        let (text, is_malformed) = file.read_text()?;
        // The gap keeps the end of one file apart from the start of the next, and offset 0 for `Span::NONE`.
        let start_offset = self.end_offset + 1;
        self.end_offset = u32::try_from(start_offset as usize + text.len())
            .ok()
            .filter(|&end_offset| end_offset < u32::MAX)
            .ok_or_else(|| Error::Usage("the input files are over the limit of 4 GiB in total".to_owned()))?;
        self.files.push((start_offset, Arc::clone(file)));

        let source = SourceText { text, start_offset };
        if let Some(malformed) = is_malformed.then(|| source.text.matches(char::REPLACEMENT_CHARACTER).next()).flatten()
        {
            let diagnostic = SpanDiagnostic::new(rule, source.to_name(malformed).span, "this is not valid UTF-8 text");
            diagnostics.report_error(diagnostic.with_hint("save the file as UTF-8"));
        }
        Ok((!is_malformed).then_some(source))
    }

    /// Returns the index of the file that contains `span`.
    fn find_file_index(&self, span: Span) -> Option<usize> {
        self.files.partition_point(|(start_offset, _)| *start_offset <= span.start).checked_sub(1)
    }

    /// Returns the file that contains `span`, and the offset of `span` in its text.
    pub(crate) fn find_file(&self, span: Span) -> Option<(&SourceFile, u32)> {
        let (start_offset, file) = &self.files[self.find_file_index(span)?];
        Some((file, span.start - start_offset))
    }

    /// Returns the location of each of `spans`, in time linear in the size of their files.
    pub(crate) fn locate_spans(&self, spans: &[Span]) -> Vec<Location> {
        let mut locations = vec![LineCursor::new("(generated)", "").locate_range(0..0); spans.len()];
        let mut indices: Vec<usize> = (0..spans.len()).collect();
        indices.sort_by_key(|&index| spans[index]);
        for group in indices.chunk_by(|&a, &b| self.find_file_index(spans[a]) == self.find_file_index(spans[b])) {
            let Some(file_index) = self.find_file_index(spans[group[0]]) else { continue };
            let (start_offset, file) = &self.files[file_index];
            let (text, _) = file.read_text().expect("the file was read when it was added");
            let mut cursor = LineCursor::new(&file.display_name, &text);
            for &index in group {
                let Span { start, end } = spans[index];
                locations[index] = cursor.locate_range((start - start_offset) as usize..(end - start_offset) as usize);
            }
        }
        locations
    }
}

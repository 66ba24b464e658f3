//! The differences of the files, as git prints them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use gix_imara_diff::{Algorithm, Diff, Hunk, InternedInput};
use sha1::{Digest, Sha1};

use super::sides::{Sides, Subject, run_for_side};
use crate::backend::{Context, Feature, Options, Selection};
use crate::error::Result;
use crate::loader::{Loader, Validation};
use crate::output::OutputFile;
use crate::text::escape_c_string;

const GRAMMAR_DIRECTORY: &str = "include/spirv/unified1/";
const CONTEXT_LINES: u32 = 3;
const MAX_HEADING_BYTES: usize = 80;
const NO_BLOB: &str = "0000000";

pub(super) struct FilePatch {
    /// Below `include/spirv/unified1`.
    pub(super) path: String,
    pub(super) header: String,
    pub(super) hunks: String,
    pub(super) insertions: u32,
    pub(super) deletions: u32,
}

#[derive(Clone, Copy)]
enum Content<'a> {
    Grammar(&'a [u8]),
    Header(&'a OutputFile<'a>),
}

/// Returns the patch of each changed file, sorted by path. Fails if `loader` or a target reports an error.
pub(super) fn compute_patches(
    sides: &Sides,
    targets: &Selection,
    options: &Options,
    indent_heuristic: bool,
    loader: &mut Loader,
) -> Result<(Vec<FilePatch>, Validation)> {
    let mut targets = targets.clone();
    targets.0.retain(|target| {
        sides.subject == Subject::Grammars || !target.get_backend().features.contains(Feature::CoreMembers)
    });
    let [old, new] = sides.models.each_ref().map(|model| Context::new(model, options));
    let mut build_files = |side, context| {
        run_for_side(side, loader, |loader| targets.build_files(context, &mut loader.diagnostics).map(Some))
    };
    let headers = [build_files(0, &old)?, build_files(1, &new)?];
    let validation = loader.finish_validation()?;
    let headers = headers.map(|files| files.into_files(&validation));

    let mut files: BTreeMap<&str, [Option<Content<'_>>; 2]> = BTreeMap::new();
    for (side, (grammars, headers)) in sides.files.iter().zip(&headers).enumerate() {
        for header in headers {
            files.entry(&header.path).or_default()[side] = Some(Content::Header(header));
        }
        for (file_name, file) in grammars {
            files.entry(file_name).or_default()[side] = Some(Content::Grammar(file.read_bytes()?));
        }
    }
    let [mut old_buffer, mut new_buffer] = [String::new(), String::new()];
    let patches = files.into_iter().filter_map(|(path, [old, new])| {
        let (old, new) = (old.map(|old| old.to_bytes(&mut old_buffer)), new.map(|new| new.to_bytes(&mut new_buffer)));
        (old != new).then(|| FilePatch::new(path, old.as_deref(), new.as_deref(), indent_heuristic))
    });
    Ok((patches.collect(), validation))
}

impl<'a> Content<'a> {
    fn to_bytes<'b>(self, buffer: &'b mut String) -> Cow<'b, [u8]>
    where
        'a: 'b,
    {
        match self {
            // Upstream marks its grammars as text, so git stores and compares them with LF.
            Self::Grammar(bytes) if bytes.contains(&b'\r') && !is_binary(bytes) => {
                String::from_utf8_lossy(bytes).replace("\r\n", "\n").into_bytes().into()
            }
            Self::Grammar(bytes) => bytes.into(),
            Self::Header(file) => {
                buffer.clear();
                file.append_text(buffer);
                buffer.as_bytes().into()
            }
        }
    }
}

impl FilePatch {
    fn new(path: &str, old: Option<&[u8]>, new: Option<&[u8]>, indent_heuristic: bool) -> Self {
        let [a, b] = ["a/", "b/"].map(|side| quote_path(&[side, GRAMMAR_DIRECTORY, path].concat()));
        let [old_id, new_id] = [old, new].map(|bytes| bytes.map_or_else(|| NO_BLOB.to_owned(), compute_blob_id));
        let mut header = format!("diff --git {a} {b}\n");
        header += &match (old, new) {
            (None, _) => format!("new file mode 100644\nindex {old_id}..{new_id}\n"),
            (_, None) => format!("deleted file mode 100644\nindex {old_id}..{new_id}\n"),
            _ => format!("index {old_id}..{new_id} 100644\n"),
        };
        let [from, to] = [(old, &a), (new, &b)].map(|(bytes, name)| if bytes.is_some() { name } else { "/dev/null" });
        let mut patch = Self { path: path.to_owned(), header, hunks: String::new(), insertions: 0, deletions: 0 };

        let [old, new] = [old, new].map(Option::unwrap_or_default);
        match [old, new].map(|bytes| str::from_utf8(bytes).ok().filter(|_| !is_binary(bytes))) {
            [Some(old), Some(new)] => {
                // A tab marks the end of a name that has spaces.
                let get_terminator = |name: &str| if name.contains(' ') { "\t" } else { "" };
                let _ = write!(patch.header, "--- {from}{}\n+++ {to}{}\n", get_terminator(from), get_terminator(to));
                patch.add_hunks(old, new, indent_heuristic);
            }
            _ => patch.hunks = format!("Binary files {from} and {to} differ\n"),
        }
        patch
    }

    fn add_hunks(&mut self, old: &str, new: &str, indent_heuristic: bool) {
        let input = InternedInput::new(old, new);
        let mut diff = Diff::compute(Algorithm::Myers, &input);
        if indent_heuristic {
            diff.postprocess_lines(&input)
        } else {
            diff.postprocess_no_heuristic(&input)
        }
        (self.insertions, self.deletions) = (diff.count_additions(), diff.count_removals());

        let [old_lines, new_lines] = [&input.before, &input.after].map(|tokens| {
            |range: Range<u32>| {
                tokens[range.start as usize..range.end as usize].iter().map(|&token| input.interner[token])
            }
        });
        let edits: Vec<Hunk> = diff.hunks().collect();
        let (mut heading, mut searched_line_count) = ("", 0);
        for group in edits.chunk_by(|a, b| b.before.start - a.before.end <= 2 * CONTEXT_LINES) {
            let (first, last) = (&group[0], &group[group.len() - 1]);
            let leading_count = first.before.start.min(CONTEXT_LINES);
            let trailing_count = (input.before.len() as u32 - last.before.end).min(CONTEXT_LINES);
            let before = first.before.start - leading_count..last.before.end + trailing_count;
            let after = first.after.start - leading_count..last.after.end + trailing_count;

            heading = old_lines(searched_line_count..before.start).rev().find_map(parse_heading).unwrap_or(heading);
            searched_line_count = before.start;
            let gap = if heading.is_empty() { "" } else { " " };
            let _ = writeln!(
                self.hunks,
                "@@ -{} +{} @@{gap}{heading}",
                format_line_range(&before),
                format_line_range(&after)
            );

            let mut line_index = before.start;
            for edit in group {
                self.add_lines(' ', old_lines(line_index..edit.before.start));
                self.add_lines('-', old_lines(edit.before.clone()));
                self.add_lines('+', new_lines(edit.after.clone()));
                line_index = edit.before.end;
            }
            self.add_lines(' ', old_lines(line_index..before.end));
        }
    }

    fn add_lines<'l>(&mut self, sign: char, lines: impl Iterator<Item = &'l str>) {
        for line in lines {
            self.hunks.push(sign);
            self.hunks.push_str(line);
            if !line.ends_with('\n') {
                self.hunks.push_str("\n\\ No newline at end of file\n");
            }
        }
    }
}

fn parse_heading(line: &str) -> Option<&str> {
    let end = line.floor_char_boundary(MAX_HEADING_BYTES);
    line.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_' || c == '$').then(|| line[..end].trim_ascii_end())
}

/// Lines count from 1, but an empty range names the line before it.
fn format_line_range(lines: &Range<u32>) -> String {
    match lines.len() {
        0 => format!("{},0", lines.start),
        1 => (lines.start + 1).to_string(),
        count => format!("{},{count}", lines.start + 1),
    }
}

fn compute_blob_id(bytes: &[u8]) -> String {
    let digest = Sha1::new().chain_update(format!("blob {}\0", bytes.len())).chain_update(bytes).finalize();
    format!("{:07x}", u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]]) >> 4)
}

/// Applies git's test for a binary file, which UTF-16 text meets.
pub(super) fn is_binary(bytes: &[u8]) -> bool {
    bytes[..bytes.len().min(8000)].contains(&0)
}

/// Returns `path` as git writes it: as a C string literal if it has unusual bytes.
fn quote_path(path: &str) -> String {
    let escaped =
        escape_c_string(path, |byte| matches!(byte, 7..=13).then(|| char::from(b"abtnvfr"[usize::from(byte - 7)])));
    if escaped == path { escaped } else { format!("\"{escaped}\"") }
}

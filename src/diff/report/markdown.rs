//! The report for a pull request comment.

use std::fmt::Write;

use askama::Template;

use super::item::Item;
use super::outline::{Outline, Section};

/// GitHub allows 65,536 characters in a comment. The rest is for headings, and for what a workflow adds.
const MAX_BYTES: usize = 60_000;
/// The number of source lines that are listed for one change.
const MAX_LISTED_LINES: usize = 10;

#[derive(Template)]
#[template(path = "report/markdown.txt")]
struct Markdown<'o> {
    outline: &'o Outline<'o>,
    sections: Vec<MarkdownSection<'o>>,
    omitted_count: usize,
}

struct MarkdownSection<'o> {
    section: &'o Section<'o>,
    groups: Vec<MarkdownGroup>,
    omitted_count: usize,
}

struct MarkdownGroup {
    title: String,
    count: usize,
    is_folded: bool,
    items: Vec<String>,
}

#[derive(Template)]
#[template(path = "report/markdown-item.txt")]
struct MarkdownItem<'c> {
    item: Item<'c>,
}

/// Adds changes in order of importance up to `MAX_BYTES`, and counts the others.
pub(in crate::diff) fn render_markdown(outline: &Outline<'_>) -> String {
    /// A group's markup apart from its title.
    const GROUP_MARKUP_BYTES: usize = 80;

    let mut used_bytes = 0;
    let mut reserve_bytes = |byte_count: usize| {
        used_bytes += byte_count;
        used_bytes <= MAX_BYTES
    };
    let mut sections = Vec::new();
    for section in &outline.sections {
        let (mut groups, mut omitted_count) = (Vec::new(), section.count);
        for group in &section.groups {
            let (title, count) = (escape_markup(&group.title), group.changes.len());
            if reserve_bytes(title.len() + GROUP_MARKUP_BYTES) {
                let items = group
                    .iter_items()
                    .map(|item| (item.similar_count + 1, MarkdownItem { item }.to_string()))
                    .take_while(|(_, text)| reserve_bytes(text.len() + 1));
                let (change_counts, items): (Vec<usize>, Vec<String>) = items.unzip();
                omitted_count -= change_counts.iter().sum::<usize>();
                let is_folded = !section.is_expanded(group);
                groups.push(MarkdownGroup { title, count, is_folded, items });
            }
        }

        sections.push(MarkdownSection { section, groups, omitted_count });
    }
    Markdown { outline, omitted_count: sections.iter().map(|section| section.omitted_count).sum(), sections }
        .to_string()
}

/// Returns `text` as code, in which GitHub makes no links or mentions.
fn format_code(text: &str) -> String {
    if text.contains(['`', '<', '>', '&', '|', '\\']) {
        format!("<code>{}</code>", escape_markup(text))
    } else {
        format!("`{text}`")
    }
}

/// Replaces every character that Markdown or HTML could interpret with a character reference.
fn escape_markup(text: &str) -> String {
    let bytes = text.as_bytes();
    // Between two letters, an underscore never starts emphasis.
    let is_inside_word = |index: usize| {
        index > 0
            && [index - 1, index + 1]
                .iter()
                .all(|&neighbour| bytes.get(neighbour).is_some_and(u8::is_ascii_alphanumeric))
    };
    text.char_indices().fold(String::new(), |mut out, (index, c)| {
        let is_plain = !c.is_ascii_punctuation() || matches!(c, ',' | ';') || c == '_' && is_inside_word(index);
        let _ = if is_plain { out.write_char(c) } else { write!(out, "&#{};", u32::from(c)) };
        out
    })
}

//! The report for a terminal.

use anstyle::{AnsiColor, Style};
use askama::Template;

use super::item::Item;
use super::outline::{ChangeCategory, Group, Outline, Section, SuffixRenameGroup};
use crate::text::wrap_items;

const TEXT_WIDTH: usize = 100;
const LABEL_WIDTH: usize = 26;
/// The number of source lines that are listed for a change that still compiles.
const MAX_LISTED_LINES: usize = 2;

#[derive(Template)]
#[template(path = "report/text.txt")]
struct TextReport<'o> {
    outline: &'o Outline<'o>,
    colour: bool,
    verbose: bool,
}

impl TextReport<'_> {
    fn apply_style(&self, text: &str, style: Style) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    fn style_bold(&self, text: &str) -> String {
        self.apply_style(text, Style::new().bold())
    }

    fn style_category(&self, text: &str, category: &ChangeCategory) -> String {
        let colour = match category {
            ChangeCategory::CompileError | ChangeCategory::Binary => Some(AnsiColor::Red),
            ChangeCategory::Source | ChangeCategory::Possible => Some(AnsiColor::Yellow),
            ChangeCategory::NewKind | ChangeCategory::Addition => Some(AnsiColor::Green),
            ChangeCategory::Other | ChangeCategory::Wording => None,
        };
        self.apply_style(text, Style::new().bold().fg_color(colour.map(Into::into)))
    }

    /// Returns the label and the text of each line. Only the first line has a label.
    fn format_overview(&self, section: &Section<'_>) -> Vec<(String, String)> {
        let labels = [section.category.get_heading()].into_iter().chain(std::iter::repeat(""));
        let labels = labels.map(|label| self.style_category(&format!("{label:LABEL_WIDTH$}"), &section.category));
        labels.zip(wrap_items(section.list_counts(), ", ", TEXT_WIDTH - LABEL_WIDTH)).collect()
    }

    /// Returns false if the section's changes are only counted.
    fn is_listed(&self, section: &Section<'_>) -> bool {
        self.verbose
            || section.category < if self.outline.has_uses() { ChangeCategory::Other } else { ChangeCategory::Wording }
    }

    /// Returns true if the items consist of a name and a value, so that many fit on a line.
    fn is_compact(&self, section: &Section<'_>) -> bool {
        matches!(section.category, ChangeCategory::Addition | ChangeCategory::NewKind)
    }

    fn format_compact_lines(&self, group: &Group<'_>) -> Vec<String> {
        wrap_items(group.iter_items().map(|item| item.to_string()), ", ", TEXT_WIDTH)
    }

    fn partition_group<'g>(&self, group: &Group<'g>) -> (Vec<SuffixRenameGroup<'g>>, Vec<Item<'g>>) {
        if self.verbose { (Vec::new(), group.iter_items().collect()) } else { group.partition_suffix_renames() }
    }

    fn get_line_limit(&self, section: &Section<'_>) -> usize {
        if self.verbose || section.category == ChangeCategory::CompileError { usize::MAX } else { MAX_LISTED_LINES }
    }

    fn has_hidden_details(&self) -> bool {
        self.outline.sections.iter().any(|section| {
            let has_hidden_lines = |item: &Item<'_>| item.uses.len() > self.get_line_limit(section);
            let mut groups = section.groups.iter().map(|group| self.partition_group(group));
            !self.is_listed(section)
                || groups
                    .any(|(suffix_renames, items)| !suffix_renames.is_empty() || items.iter().any(has_hidden_lines))
        })
    }
}

pub(in crate::diff) fn render_text(outline: &Outline<'_>, colour: bool, verbose: bool) -> String {
    TextReport { outline, colour, verbose }.to_string()
}

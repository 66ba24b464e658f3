//! The report as one page.

use askama::Template;

use super::outline::Outline;

use crate::diff::patch::FilePatch;
use crate::text::escape_control_chars;

#[derive(Template)]
#[template(path = "report/page.html")]
struct Page<'c> {
    outline: &'c Outline<'c>,
    patches: &'c [FilePatch],
    old: String,
    new: String,
}

impl Page<'_> {
    const STYLE: &'static str = include_str!("../../../templates/report/page.css");
    const SCRIPT: &'static str = include_str!("../../../templates/report/page.js");

    /// Returns the runs of lines that have the same sign, each with its CSS class.
    fn list_line_runs<'p>(&self, patch: &'p FilePatch) -> Vec<(&'static str, &'p str)> {
        let lines: Vec<&str> = patch.hunks.split_inclusive('\n').collect();
        let mut rest = patch.hunks.as_str();
        let take_run = |lines: &[&str]| {
            let text;
            (text, rest) = rest.split_at(lines.iter().map(|line| line.len()).sum());
            let class = match text.as_bytes()[0] {
                b'+' => "inserted",
                b'-' => "deleted",
                b'@' => "hunk",
                _ => "context",
            };
            (class, text)
        };
        lines.chunk_by(|a, b| a.as_bytes()[0] == b.as_bytes()[0]).map(take_run).collect()
    }
}

pub(in crate::diff) fn render_html(outline: &Outline<'_>, patches: &[FilePatch], names: [&str; 2]) -> String {
    let [old, new] = names.map(escape_control_chars);
    Page { outline, patches, old, new }.to_string()
}

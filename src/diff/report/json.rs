//! The report for programs.

use serde::Serialize;

use super::outline::Outline;
use crate::diff::Change;

/// Incremented when a field is removed or changes its meaning.
const FORMAT_VERSION: u32 = 1;

pub(in crate::diff) fn render_json(outline: &Outline<'_>, changes: &[Change]) -> String {
    #[derive(Serialize)]
    struct Report<'c> {
        format_version: u32,
        verdict: &'c str,
        changes: &'c [Change],
    }
    let report = Report { format_version: FORMAT_VERSION, verdict: &outline.verdict, changes };
    serde_json::to_string_pretty(&report).expect("maps with string keys always serialise") + "\n"
}

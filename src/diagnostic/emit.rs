//! Formats diagnostics as text, as JSON and as GitHub annotations.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Origin, Renderer, Snippet};
use serde::Serialize;

use super::{Diagnostic, Diagnostics, Level, Location, Rule};
use crate::text::{escape_control_chars, format_count, format_series, is_layout_control};

const MAX_SHOWN: usize = 25;
/// Keeps one frequent mistake from hiding the others.
const MAX_SHOWN_PER_RULE: usize = 10;

impl Diagnostics {
    /// Returns the first few diagnostics with their source lines, then the totals. `colour` adds ANSI styles.
    pub fn to_text(&self, colour: bool) -> String {
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let mut count_per_rule = [0; Rule::ALL.len()];
        let is_within_quota = |diagnostic: &&Diagnostic| {
            count_per_rule[diagnostic.rule as usize] += 1;
            count_per_rule[diagnostic.rule as usize] <= MAX_SHOWN_PER_RULE
        };
        let shown = self.iter().filter(is_within_quota).take(MAX_SHOWN);
        let mut parts: Vec<String> = shown.map(|diagnostic| diagnostic.render_text(&renderer)).collect();

        let total_count = self.error_count + self.warning_count;
        if total_count > 1 {
            let counts = [(self.error_count, "error"), (self.warning_count, "warning")];
            let counts = counts.into_iter().filter(|(count, _)| *count > 0);
            let totals = format_series(counts.map(|(count, noun)| format_count(count, noun)), "and");
            parts.push(match total_count - parts.len() {
                0 => totals,
                hidden_count => format!("{totals}; {hidden_count} not shown (lint's JSON format lists them)"),
            });
        }
        parts.join("\n\n")
    }

    /// Returns `{"findings": […], "errors": N, "warnings": N}`.
    pub fn to_json(&self) -> String {
        let findings = self.iter().map(|diagnostic| JsonDiagnostic {
            rule: diagnostic.rule.id(),
            level: diagnostic.level,
            primary: JsonLabel::new(&diagnostic.location, &diagnostic.message),
            hint: diagnostic.hint.as_deref(),
            related: diagnostic.related.as_ref().map(|(location, label)| JsonLabel::new(location, label)),
        });
        let report =
            JsonReport { findings: findings.collect(), errors: self.error_count, warnings: self.warning_count };
        serde_json::to_string_pretty(&report).expect("strings and numbers always serialise")
    }

    /// Returns one GitHub Actions workflow command per diagnostic, which annotates the pull request.
    pub fn to_github(&self) -> String {
        let format_diagnostic = |Diagnostic { rule, level, message, location, hint, .. }: &Diagnostic| {
            let text = hint.as_ref().map_or_else(|| message.clone(), |hint| format!("{message}\n{hint}"));
            format_github_annotation(&level.to_string(), Some(location), rule.id(), &text)
        };
        self.iter().map(format_diagnostic).collect()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.to_text(false))
    }
}

/// Returns one line with a GitHub Actions workflow command. `command` is `error`, `warning` or `notice`.
pub(crate) fn format_github_annotation(command: &str, location: Option<&Location>, title: &str, text: &str) -> String {
    let escape_data =
        |data: &str| escape_control_chars(&data.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"));
    let escape_property = |property: &str| escape_data(property).replace(':', "%3A").replace(',', "%2C");
    let position = location.map_or_default(|Location { file, line, column, .. }| {
        // GitHub matches paths as git spells them.
        let file = file.replace(std::path::MAIN_SEPARATOR, "/");
        format!("file={},line={line},col={column},", escape_property(file.trim_start_matches("./")))
    });
    format!("::{command} {position}title={}::{}\n", escape_property(title), escape_data(text))
}

#[derive(Serialize)]
struct JsonReport<'d> {
    findings: Vec<JsonDiagnostic<'d>>,
    errors: usize,
    warnings: usize,
}

#[derive(Serialize)]
struct JsonDiagnostic<'d> {
    rule: &'d str,
    level: Level,
    #[serde(flatten)]
    primary: JsonLabel<'d>,
    hint: Option<&'d str>,
    related: Option<JsonLabel<'d>>,
}

#[derive(Serialize)]
struct JsonLabel<'d> {
    file: &'d str,
    line: usize,
    column: usize,
    message: &'d str,
}

impl<'d> JsonLabel<'d> {
    fn new(location: &'d Location, message: &'d str) -> Self {
        Self { file: &location.file, line: location.line, column: location.column, message }
    }
}

impl Diagnostic {
    fn render_text(&self, renderer: &Renderer) -> String {
        let level = match self.level {
            Level::Error => annotate_snippets::Level::ERROR,
            Level::Warning => annotate_snippets::Level::WARNING,
        };
        let mut group =
            self.location.add_snippet(Group::with_title(level.primary_title(&self.message).id(self.rule.id())), None);
        if let Some((location, label)) = &self.related {
            group = location.add_snippet(group, Some(label));
        }
        renderer.render(&[group.elements(self.hint.as_ref().map(|hint| annotate_snippets::Level::HELP.message(hint)))])
    }
}

impl Location {
    /// Adds the source line to `group`: as the primary snippet, or as a related one if it has a `label`.
    fn add_snippet<'d>(&'d self, group: Group<'d>, label: Option<&'d str>) -> Group<'d> {
        let is_unsafe = |character: char| character != '\t' && (character.is_control() || is_layout_control(character));
        let sanitize_text = |text: &str| text.replace(is_unsafe, "\u{fffd}");
        let [start, end] = [self.marked.start, self.marked.end].map(|end| sanitize_text(&self.excerpt[..end]).len());
        let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
        let snippet = Snippet::source(sanitize_text(&self.excerpt))
            .line_start(self.line)
            .annotation(kind.span(start..end).label(label));
        let path = escape_control_chars(&self.file);
        if self.excerpt[..self.marked.start].chars().count() + 1 == self.column {
            group.element(snippet.path(path))
        } else {
            // A snippet counts columns from the start of its excerpt, which is not the start of this long line.
            group.element(Origin::path(path).line(self.line).char_column(self.column)).element(snippet)
        }
    }
}

//! Collects diagnostics while input is validated. Lines and columns are computed only for the final report.

use foldhash::{HashMap, HashSet};

use super::{Diagnostic, Diagnostics, Level, Location, Remedy, Rule, RuleSet, Span};
use super::{find_similar_names, format_suggestions};

/// A report lists this many diagnostics of one rule, and only counts the rest.
const MAX_LISTED_PER_RULE: usize = 5000;
/// Each suggestion compares against every name, so their number is bounded.
const MAX_SUGGESTION_COUNT: usize = 50;

/// A diagnostic whose locations are still spans.
pub(crate) struct SpanDiagnostic {
    pub(crate) rule: Rule,
    pub(crate) level: Level,
    pub(crate) span: Span,
    pub(crate) message: String,
    pub(crate) related: Option<(Span, String)>,
    pub(crate) hint: Option<String>,
    pub(crate) remedy: Option<Remedy>,
}

impl SpanDiagnostic {
    pub(crate) fn new(rule: Rule, span: Span, message: impl Into<String>) -> Self {
        Self { rule, level: rule.level(), span, message: message.into(), related: None, hint: None, remedy: None }
    }

    pub(crate) fn with_related(self, span: Span, label: impl Into<String>) -> Self {
        Self { related: Some((span, label.into())), ..self }
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub(crate) fn with_remedy(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    pub(crate) fn into_warning(self) -> Self {
        Self { level: Level::Warning, ..self }
    }
}

/// The diagnostics of one run.
#[derive(Default)]
pub(crate) struct DiagnosticCollector {
    enabled_rules: RuleSet,
    listed: Vec<SpanDiagnostic>,
    /// Replaces `MAX_LISTED_PER_RULE` until the diagnostics are taken.
    max_recorded_per_rule: Option<usize>,
    suppressed_spans: HashSet<Span>,
    count_per_rule: HashMap<Rule, usize>,
    suggestion_count: usize,
    error_count: usize,
    warning_count: usize,
}

impl DiagnosticCollector {
    pub(crate) fn new(enabled_rules: RuleSet) -> Self {
        Self { enabled_rules, ..Self::default() }
    }

    /// Records an error regardless of the enabled rules, and suppresses follow-on errors at its span.
    pub(crate) fn report_error(&mut self, diagnostic: SpanDiagnostic) {
        self.suppressed_spans.insert(diagnostic.span);
        self.record_diagnostic(diagnostic);
    }

    /// Records `diagnostic` if its rule is enabled.
    pub(crate) fn report_if_enabled(&mut self, diagnostic: SpanDiagnostic) {
        if self.is_enabled(diagnostic.rule) {
            self.record_diagnostic(diagnostic);
        }
    }

    /// Calls `report_error` for an error and `report_if_enabled` for a warning, unless the span is suppressed.
    pub(crate) fn report_unless_suppressed(&mut self, diagnostic: SpanDiagnostic) {
        match diagnostic.level {
            _ if self.is_suppressed(diagnostic.span) => {}
            Level::Error => self.report_error(diagnostic),
            Level::Warning => self.report_if_enabled(diagnostic),
        }
    }

    fn record_diagnostic(&mut self, diagnostic: SpanDiagnostic) {
        match diagnostic.level {
            Level::Error => self.error_count += 1,
            Level::Warning => self.warning_count += 1,
        }
        let count = self.count_per_rule.entry(diagnostic.rule).or_default();
        *count += 1;
        if *count <= self.max_recorded_per_rule.unwrap_or(MAX_LISTED_PER_RULE) {
            self.listed.push(diagnostic);
        }
    }

    /// Records up to `count` diagnostics of each rule, for a caller that removes some with `retain_diagnostics`.
    pub(crate) fn set_max_recorded_per_rule(&mut self, count: usize) {
        self.max_recorded_per_rule = Some(count);
    }

    /// Returns the diagnostics in the order in which they were reported.
    pub(crate) fn get_recorded(&self) -> &[SpanDiagnostic] {
        &self.listed
    }

    /// Returns true if some diagnostics were only counted.
    pub(crate) fn is_truncated(&self) -> bool {
        self.listed.len() < self.error_count + self.warning_count
    }

    /// Removes, also from the totals, each diagnostic for which `is_retained` is false. It visits them in order.
    pub(crate) fn retain_diagnostics(&mut self, mut is_retained: impl FnMut(&SpanDiagnostic) -> bool) {
        for diagnostic in self.listed.extract_if(.., |diagnostic| !is_retained(diagnostic)) {
            match diagnostic.level {
                Level::Error => self.error_count -= 1,
                Level::Warning => self.warning_count -= 1,
            }
        }
    }

    pub(crate) fn disable_rule(&mut self, rule: Rule) {
        self.enabled_rules.remove(rule);
    }

    pub(crate) fn is_enabled(&self, rule: Rule) -> bool {
        self.enabled_rules.contains(rule)
    }

    /// Returns true if `span` already has an error, so that one mistake gives one diagnostic.
    pub(crate) fn is_suppressed(&self, span: Span) -> bool {
        self.suppressed_spans.contains(&span)
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.error_count > 0
    }

    /// Returns a hint with the `candidates` that are most similar to `name`, or else `fallback`.
    pub(crate) fn suggest_names<'n>(
        &mut self,
        name: &str,
        candidates: impl IntoIterator<Item = &'n str>,
        fallback: &str,
    ) -> String {
        self.suggestion_count += 1;
        let names = (self.suggestion_count <= MAX_SUGGESTION_COUNT).then(|| find_similar_names(name, candidates));
        names.and_then(|names| format_suggestions(&names)).unwrap_or_else(|| fallback.to_owned())
    }

    /// Turns every error that has been recorded so far into a warning.
    #[cfg(feature = "diff")]
    pub(crate) fn demote_errors(&mut self) {
        self.listed.iter_mut().for_each(|diagnostic| diagnostic.level = Level::Warning);
        self.warning_count += std::mem::take(&mut self.error_count);
    }

    /// Removes and returns everything recorded so far. `locate_spans` returns one location for each span.
    pub(crate) fn take_diagnostics(&mut self, locate_spans: impl FnOnce(&[Span]) -> Vec<Location>) -> Diagnostics {
        let Self { mut listed, error_count, warning_count, .. } =
            std::mem::replace(self, Self::new(self.enabled_rules));
        listed.sort_by_key(|diagnostic| (diagnostic.level, diagnostic.span));
        let mut count_per_rule = [0; Rule::ALL.len()];
        listed.retain(|diagnostic| {
            count_per_rule[diagnostic.rule as usize] += 1;
            count_per_rule[diagnostic.rule as usize] <= MAX_LISTED_PER_RULE
        });

        let list_spans =
            |diagnostic: &SpanDiagnostic| [Some(diagnostic.span), diagnostic.related.as_ref().map(|r| r.0)];
        let spans: Vec<Span> = listed.iter().flat_map(list_spans).flatten().collect();
        let mut locations = locate_spans(&spans).into_iter();
        let mut take_location = || locations.next().expect("there is one location for each span");
        let listed = listed.into_iter().map(|diagnostic| Diagnostic {
            rule: diagnostic.rule,
            level: diagnostic.level,
            message: diagnostic.message,
            location: take_location(),
            related: diagnostic.related.map(|(_, label)| (take_location(), label)),
            hint: diagnostic.hint,
            remedy: diagnostic.remedy,
        });
        Diagnostics { listed: listed.collect(), error_count, warning_count }
    }
}

//! Creates template errors, and converts them to located diagnostics.

use std::error::Error as _;

use minijinja::ErrorKind;

use super::limits::{BYTES_PER_STEP, MAX_OUTPUT_BYTES, MAX_STEPS};
use super::operators::remove_operand_checks;
use crate::diagnostic::{DiagnosticCollector, LineCursor, Rule, Span, SpanDiagnostic};
use crate::error::Error;
use crate::text::{escape_control_chars, quote_text};

/// Returns an error whose diagnostic is `message`.
pub(super) fn create_error(message: String) -> minijinja::Error {
    minijinja::Error::new(ErrorKind::InvalidOperation, message)
}

/// Locates `error` in the innermost template that it passed through. `name` and `text` are those of the main one.
pub(super) fn locate_error(error: &minijinja::Error, name: &str, text: &str) -> Error {
    let causes = std::iter::successors(Some(error), |&error| error.source()?.downcast_ref::<minijinja::Error>());
    let located = causes.clone().filter(|cause| cause.line().is_some()).last().unwrap_or(error);
    let (name, text) = located.name().zip(located.template_source()).unwrap_or((name, text));
    let (text, range) = remove_operand_checks(text, located.range().unwrap_or_default());
    // The range is empty if the error has none, or comes from an operand check.
    let find_line = || text.lines().nth(located.line()?.saturating_sub(1)).map(str::trim);
    let excerpt = text.get(range).filter(|excerpt| !excerpt.is_empty()).or_else(find_line).unwrap_or(&text[..0]);
    let range = text.substr_range(excerpt).expect("the excerpt is part of the text");

    let mut diagnostics = DiagnosticCollector::default();
    diagnostics.report_error(describe_error(causes.last().unwrap_or(error), excerpt));
    let location = LineCursor::new(name, &text).locate_range(range.start..range.end);
    Error::Invalid(diagnostics.take_diagnostics(|_| vec![location]))
}

fn describe_error(error: &minijinja::Error, excerpt: &str) -> SpanDiagnostic {
    let create_diagnostic = |message: String| SpanDiagnostic::new(Rule::Template, Span::NONE, message);
    match (error.kind(), error.detail()) {
        (ErrorKind::UndefinedError, _) => create_diagnostic(format!("{} uses an undefined value", quote_text(excerpt)))
            .with_hint("the target `model` shows every field; `data` is defined only if there is a data file"),
        (ErrorKind::OutOfFuel, _) => create_diagnostic(format!("the template is over the limit of {MAX_STEPS} steps"))
            .with_hint(format!(
                "each operation is a step, and so is each {BYTES_PER_STEP} bytes of the values it creates"
            )),
        (ErrorKind::WriteFailure, _) => {
            create_diagnostic(format!("the output is over the limit of {} MiB", MAX_OUTPUT_BYTES >> 20))
        }
        (ErrorKind::InvalidOperation, Some(detail)) => create_diagnostic(escape_control_chars(detail)),
        (kind, Some(detail)) => create_diagnostic(format!("{kind}: {}", escape_control_chars(detail))),
        (kind, None) => create_diagnostic(kind.to_string()),
    }
}

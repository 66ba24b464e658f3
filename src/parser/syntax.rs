//! Explains a JSON syntax error in terms of its likely cause.

use hifijson::{Error, Expect};

use crate::diagnostic::{Rule, SpanDiagnostic};
use crate::source::SourceText;

const CONFLICT_MARKERS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

/// Returns the diagnostic for `error`, which the lexer found at byte `offset`.
pub(super) fn explain_syntax_error(
    source: &SourceText<'_>,
    offset: usize,
    error: &Error,
    max_depth: usize,
) -> SpanDiagnostic {
    let (before, rest) = source.text.split_at(source.text.floor_char_boundary(offset));
    let (character, preceding) = (&rest[..rest.ceil_char_boundary(1)], before.trim_end());
    let create_diagnostic =
        |slice, message: &str| SpanDiagnostic::new(Rule::InvalidJson, source.to_name(slice).span, message);

    if source.text.trim().is_empty() {
        create_diagnostic(character, "the file is empty").with_hint("was it truncated when it was saved or downloaded?")
    } else if *error == Error::Depth {
        create_diagnostic(character, &format!("this value is nested more than {max_depth} levels deep"))
    } else if rest.is_empty() {
        create_diagnostic(
            &preceding[preceding.floor_char_boundary(preceding.len() - 1)..],
            "the file ends in the middle of its JSON",
        )
        .with_hint("is a bracket or quote unclosed, or the file truncated?")
    } else if matches!(character, "]" | "}") && preceding.ends_with(',') {
        create_diagnostic(&preceding[preceding.len() - 1..], "a comma follows the last item")
            .with_hint("JSON allows no trailing comma: remove it")
    } else if let Some(marker) = CONFLICT_MARKERS.iter().find(|marker| rest.starts_with(**marker)) {
        create_diagnostic(&rest[..marker.len()], "this is a merge conflict marker")
            .with_hint("finish resolving the conflict")
    } else if ["//", "/*", "#"].iter().any(|marker| rest.starts_with(marker)) {
        create_diagnostic(character, "JSON has no comments").with_hint("remove the comment")
    } else {
        let diagnostic = create_diagnostic(character, &format!("this is not valid JSON: {}", describe_error(error)));
        SpanDiagnostic { hint: find_likely_cause(before, character, error).map(str::to_owned), ..diagnostic }
    }
}

fn describe_error(error: &Error) -> &'static str {
    match error {
        Error::Token(Expect::CommaOrEnd) => "expected a comma or a closing bracket",
        Error::Token(Expect::String) => "expected a key in double quotes",
        Error::Token(Expect::Colon) => "expected a colon",
        Error::Token(Expect::Eof) => "expected the end of the file",
        Error::Token(_) | Error::Depth => "expected a value",
        Error::Num(_) => "expected a digit",
        Error::Str(hifijson::str::Error::Escape(_)) => "invalid escape sequence in a string",
        Error::Str(_) => "control character in a string",
    }
}

fn find_likely_cause(before: &str, character: &str, error: &Error) -> Option<&'static str> {
    let is_invisible = |c: char| !c.is_ascii() && (c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}');
    Some(match character {
        _ if matches!(error, Error::Str(hifijson::str::Error::Escape(_))) => "write a backslash as two",
        "\0" => "is it a binary file, or UTF-16 without a byte order mark? Save it as UTF-8",
        "<" if before.trim().is_empty() => "it looks like a web page or XML; download the raw JSON file",
        "'" | "“" | "”" | "‘" | "’" => "strings need straight double quotes",
        "x" | "X" if before.ends_with('0') => "a hexadecimal number needs double quotes",
        _ if before.ends_with('0') && character.starts_with(|c: char| c.is_ascii_digit()) => {
            "a number has no leading zeros"
        }
        "\n" | "\r" => "is a closing quote missing?",
        "\"" | "{" | "[" if *error == Error::Token(Expect::CommaOrEnd) => "is a comma missing before this?",
        _ if character.contains(is_invisible) => "this is an invisible character, not a plain space",
        _ => return None,
    })
}

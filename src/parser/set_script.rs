//! Reads the `mk_extinst` calls of upstream's `makeExtinstHeaders.py`, without running it.

use foldhash::HashMap;

use crate::diagnostic::{DiagnosticCollector, Rule, SpanDiagnostic};
use crate::source::{Name, SourceText};
use crate::text::quote_text;

const FUNCTION_NAME: &str = "mk_extinst";
const PARAMETER_NAMES: [&str; 3] = ["name", "grammar_file", "header_basename"];

/// One call of `mk_extinst`.
pub(crate) struct SetScriptCall {
    pub(crate) prefix: Name,
    pub(crate) grammar_file: Name,
    /// The header's file name without `.h`, if it is not `prefix`.
    pub(crate) header_base: Option<Name>,
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'t> {
    /// An identifier, a keyword, a number or a punctuation character.
    Code(&'t str),
    /// The contents of a string literal.
    String(&'t str),
}

/// Returns the calls in `source`, and reports each one whose arguments are not literals.
pub(crate) fn parse_set_script(source: &SourceText<'_>, diagnostics: &mut DiagnosticCollector) -> Vec<SetScriptCall> {
    let tokens = tokenize_python(&source.text);
    let mut calls = Vec::new();
    for index in 0..tokens.len() {
        if let [Token::Code(callee @ FUNCTION_NAME), Token::Code("("), rest @ ..] = &tokens[index..]
            && tokens[..index].last() != Some(&Token::Code("def"))
        {
            match parse_arguments(rest)
                .map(|arguments| arguments.map(|argument| argument.map(|text| source.to_name(text))))
            {
                Some([Some(prefix), Some(grammar_file), header_base]) => {
                    calls.push(SetScriptCall {
                        prefix,
                        grammar_file: Name::new(grammar_file.trim_start_matches("./"), grammar_file.span),
                        header_base: header_base.filter(|base| !base.is_empty()),
                    });
                }
                _ => diagnostics.report_error(
                    SpanDiagnostic::new(
                        Rule::BadSetHeader,
                        source.to_name(callee).span,
                        "the arguments of this call are not string literals",
                    )
                    .with_hint("write mk_extinst('NAME', 'GRAMMAR_FILE'), with an optional header name"),
                ),
            }
        }
    }
    report_conflicting_calls(&calls, diagnostics);
    calls
}

/// Reports each call that requests a second header for a grammar file, because a set has only one.
fn report_conflicting_calls(calls: &[SetScriptCall], diagnostics: &mut DiagnosticCollector) {
    let mut headers = HashMap::default();
    for call in calls {
        let header = [&call.prefix, call.header_base.as_ref().unwrap_or(&call.prefix)].map(Name::as_str);
        if *headers.entry(call.grammar_file.as_str()).or_insert(header) != header {
            let message = format!("an earlier call generates another header from {}", quote_text(&call.grammar_file));
            let diagnostic = SpanDiagnostic::new(Rule::BadSetHeader, call.grammar_file.span, message);
            diagnostics
                .report_error(diagnostic.with_hint("correct the grammar's file name, or remove one of the calls"));
        }
    }
}

/// Parses positional and keyword arguments up to the closing parenthesis.
fn parse_arguments<'t>(mut tokens: &[Token<'t>]) -> Option<[Option<&'t str>; 3]> {
    let mut arguments = [None; 3];
    for position in 0.. {
        let (index, rest) = match tokens {
            [Token::Code(")"), ..] => break,
            [Token::Code(keyword), Token::Code("="), rest @ ..] => {
                (PARAMETER_NAMES.iter().position(|name| name == keyword)?, rest)
            }
            _ => (position, tokens),
        };
        *arguments.get_mut(index)? = match rest.first()? {
            Token::String(text) => Some(*text),
            Token::Code(code) => (*code == "None").then_some(None)?,
        };
        tokens = match &rest[1..] {
            [Token::Code(","), after @ ..] | after @ [Token::Code(")"), ..] => after,
            _ => return None,
        };
    }
    Some(arguments)
}

fn tokenize_python(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| rest.starts_with(quote));
        let length = if let Some(quote) = quote {
            let body = &rest[quote.len()..];
            let is_escaped = |end: usize| (end - body[..end].trim_end_matches('\\').len()) % 2 == 1;
            let end = body.match_indices(quote).map(|(end, _)| end).find(|&end| !is_escaped(end)).unwrap_or(body.len());
            tokens.push(Token::String(&body[..end]));
            rest.len().min(end + 2 * quote.len())
        } else if rest.starts_with('#') {
            rest.find('\n').unwrap_or(rest.len())
        } else {
            let end = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
            let end = end.max(rest.ceil_char_boundary(1));
            tokens.push(Token::Code(&rest[..end]));
            end
        };
        rest = rest[length..].trim_start();
    }
    tokens
}

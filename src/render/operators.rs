//! Checks the operands of `~` and `+`.
//!
//! MiniJinja has no hook for operators. Its `~` converts a list to text without the checks of `strict`, and its `+`
//! copies lists without counting steps. So a filter that checks a value and returns it is inserted after each operand.

use std::ops::Range;

use minijinja::machinery::{Span, Token, tokenize};
use minijinja::{Environment, State, Value};

use super::limits::consume_fuel_for_length;
use super::strict::check_printed_value;

/// The text that is inserted after the operands of `~` and of `+`.
const CONCAT_CHECK: &str = "|__check_concat_operand";
const ADD_CHECK: &str = "|__check_add_operand";

pub(super) fn register_operand_checks(environment: &mut Environment<'_>) {
    environment.add_filter(CONCAT_CHECK.trim_prefix('|'), |state: &State, operand: Value| {
        check_printed_value(state, &operand).map(|()| operand)
    });
    environment.add_filter(ADD_CHECK.trim_prefix('|'), |state: &State, operand: Value| {
        consume_fuel_for_length(state, &operand).map(|()| operand)
    });
}

/// Returns the template `text` with the checks inserted. It has the same lines.
pub(super) fn insert_operand_checks(text: &str) -> String {
    // Compiling the template reports a syntax error, so the tokens before it suffice.
    let tokens: Vec<(Token<'_>, Span)> = tokenize(text, false, Default::default()).map_while(Result::ok).collect();
    let mut insertions = Vec::new();
    for (index, [(previous, previous_span), (token, _)]) in tokens.array_windows().enumerate() {
        let check = match token {
            Token::Tilde => CONCAT_CHECK,
            Token::Plus => ADD_CHECK,
            _ => continue,
        };
        if ends_operand(previous) {
            insertions.push((previous_span.end_offset as usize, check));
            insertions.extend(find_operand_end(&tokens[index + 2..]).map(|offset| (offset, check)));
        }
    }
    insertions.sort_unstable();
    insertions.dedup();

    let (mut result, mut copied_length) = (String::with_capacity(text.len()), 0);
    for (offset, check) in insertions {
        result.extend([&text[copied_length..offset], check]);
        copied_length = offset;
    }
    result + &text[copied_length..]
}

/// Reverses `insert_operand_checks`. Returns the original text, and the part of it that `range` of `text` covers.
pub(super) fn remove_operand_checks(text: &str, range: Range<usize>) -> (String, Range<usize>) {
    let checks = [CONCAT_CHECK, ADD_CHECK];
    let restore_offset = |offset: usize| {
        let occurrences = checks.iter().flat_map(|check| text.match_indices(check));
        offset - occurrences.map(|(start, check)| offset.saturating_sub(start).min(check.len())).sum::<usize>()
    };
    (
        checks.iter().fold(text.to_owned(), |text, check| text.replace(check, "")),
        restore_offset(range.start)..restore_offset(range.end),
    )
}

fn ends_operand(token: &Token<'_>) -> bool {
    is_string(token)
        || matches!(
            token,
            Token::Ident(_)
                | Token::Int(_)
                | Token::Int128(_)
                | Token::Float(_)
                | Token::ParenClose
                | Token::BracketClose
                | Token::BraceClose
        )
}

fn is_string(token: &Token<'_>) -> bool {
    matches!(token, Token::Str(_) | Token::String(_))
}

/// Returns the offset after the value that `tokens` start with, including its attributes, calls, filters and factors.
///
/// Returns `None` for an operand that needs no check, because it ends in a test, or that is incomplete.
fn find_operand_end(tokens: &[(Token<'_>, Span)]) -> Option<usize> {
    let mut bracket_depth = 0usize;
    for [(token, span), (next, _)] in tokens.array_windows() {
        match token {
            Token::ParenOpen | Token::BracketOpen | Token::BraceOpen => bracket_depth += 1,
            Token::ParenClose | Token::BracketClose | Token::BraceClose => {
                bracket_depth = bracket_depth.checked_sub(1)?
            }
            Token::VariableEnd | Token::BlockEnd => return None,
            _ => {}
        }
        match next {
            _ if bracket_depth > 0 || !ends_operand(token) || is_string(token) && is_string(next) => {}
            Token::Dot | Token::Pipe | Token::ParenOpen | Token::BracketOpen => {}
            Token::Mul | Token::Div | Token::FloorDiv | Token::Mod | Token::Pow => {}
            Token::Ident("is") => return None,
            _ => return Some(span.end_offset as usize),
        }
    }
    None
}

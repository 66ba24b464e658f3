//! Evaluates the integer constant expressions of C and C++.

use foldhash::{HashMap, HashSet};

use crate::parser::lexer::{Token, TokenKind};

/// Bounds the recursion. C requires compilers to accept 63 levels of parentheses.
const MAX_DEPTH: usize = 128;
/// The binary operators, from the lowest precedence to the highest.
const BINARY_OPERATORS: [&[&str]; 6] = [&["|"], &["^"], &["&"], &["<<", ">>"], &["+", "-"], &["*", "/", "%"]];

/// The value of each name, both alone and with the enum that declares it. The latest declaration wins.
#[derive(Default)]
pub(super) struct SymbolValues<'t> {
    values: HashMap<(Option<&'t str>, &'t str), Option<i64>>,
    enum_names: HashSet<&'t str>,
}

impl<'t> SymbolValues<'t> {
    pub(super) fn define_enum(&mut self, name: Option<&'t str>) {
        self.enum_names.extend(name);
    }

    pub(super) fn define_symbol(&mut self, enum_name: Option<&'t str>, name: &'t str, value: Option<i64>) {
        self.values.extend([((None, name), value), ((enum_name, name), value)]);
    }

    /// Returns `None` if `tokens` has an unknown name or an unsupported operator, or if the result overflows.
    pub(super) fn evaluate_expression(&self, mut tokens: &[Token<'t>]) -> Option<i64> {
        self.evaluate_binary(&mut tokens, 0, 0).filter(|_| tokens.is_empty())
    }

    fn evaluate_binary(&self, tokens: &mut &[Token<'t>], min_precedence: usize, depth: usize) -> Option<i64> {
        let mut left = self.evaluate_unary(tokens, depth + 1)?;
        while let Some(operator) = tokens.first().map(|token| token.text)
            && let Some(precedence) =
                (min_precedence..BINARY_OPERATORS.len()).find(|&index| BINARY_OPERATORS[index].contains(&operator))
        {
            tokens.split_off_first();
            let right = self.evaluate_binary(tokens, precedence + 1, depth + 1)?;
            left = match operator {
                "|" => left | right,
                "^" => left ^ right,
                "&" => left & right,
                "<<" => left.checked_mul(2_i64.checked_pow(right.try_into().ok()?)?)?,
                ">>" => left.checked_shr(right.try_into().ok()?)?,
                "+" => left.checked_add(right)?,
                "-" => left.checked_sub(right)?,
                "*" => left.checked_mul(right)?,
                "/" => left.checked_div(right)?,
                _ => left.checked_rem(right)?,
            };
        }
        Some(left)
    }

    fn evaluate_unary(&self, tokens: &mut &[Token<'t>], depth: usize) -> Option<i64> {
        let token = tokens.split_off_first().filter(|_| depth <= MAX_DEPTH)?;
        let type_length =
            tokens.iter().take_while(|token| token.kind == TokenKind::Identifier || token.text == "::").count();
        match token.text {
            "-" => self.evaluate_unary(tokens, depth + 1)?.checked_neg(),
            "~" => self.evaluate_unary(tokens, depth + 1).map(|value| !value),
            "+" | "::" => self.evaluate_unary(tokens, depth + 1),
            "(" => match tokens[type_length..] {
                // A cast.
                [Token { text: ")", .. }, operand, ..]
                    if type_length > 0 && (operand.kind != TokenKind::Punctuation || operand.text == "(") =>
                {
                    *tokens = &tokens[type_length + 1..];
                    self.evaluate_unary(tokens, depth + 1)
                }
                _ => self
                    .evaluate_binary(tokens, 0, depth + 1)
                    .filter(|_| tokens.split_off_first().is_some_and(|token| token.text == ")")),
            },
            "static_cast" => {
                *tokens = &tokens[tokens.iter().position(|token| token.text == ">")? + 1..];
                self.evaluate_unary(tokens, depth + 1)
            }
            "int" | "unsigned" | "int32_t" | "uint32_t" => self.evaluate_unary(tokens, depth + 1),
            text if token.kind == TokenKind::Number => parse_integer_literal(text),
            mut name => {
                let mut qualifier = None;
                while let [Token { text: "::", .. }, next, rest @ ..] = *tokens {
                    (qualifier, name, *tokens) = (Some(name), next.text, rest);
                }
                // A functional cast to an enum, such as `Op(5)`.
                if self.enum_names.contains(name) && tokens.first().is_some_and(|token| token.text == "(") {
                    return self.evaluate_unary(tokens, depth + 1);
                }
                *self.values.get(&(qualifier, name)).or_else(|| self.values.get(&(None, name)))?
            }
        }
    }
}

fn parse_integer_literal(lexeme: &str) -> Option<i64> {
    let digits = lexeme.trim_end_matches(['u', 'U', 'l', 'L']).replace('\'', "");
    match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => i64::from_str_radix(&digits[2..], 16),
        [b'0', b'b' | b'B', ..] => i64::from_str_radix(&digits[2..], 2),
        [b'0', ..] => i64::from_str_radix(&digits, 8),
        _ => digits.parse(),
    }
    .ok()
}

//! The filters that templates get in addition to Jinja's.

use heck::{ToKebabCase, ToLowerCamelCase, ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use minijinja::{Environment, Error, Value};

use super::error::create_error;
use super::strict::{ReadDepth, add_strict_filter};
use crate::text::{escape_c_string, is_identifier, quote_text};

const MAX_HEX_DIGITS: usize = 64;

pub(super) fn register_filters(environment: &mut Environment<'_>) {
    let filters = [
        ("snake_case", Value::from_function(|text: &str| text.to_snake_case())),
        ("shouty_snake_case", Value::from_function(|text: &str| text.to_shouty_snake_case())),
        ("kebab_case", Value::from_function(|text: &str| text.to_kebab_case())),
        ("camel_case", Value::from_function(|text: &str| text.to_lower_camel_case())),
        ("pascal_case", Value::from_function(|text: &str| text.to_upper_camel_case())),
        ("strip_prefix", Value::from_function(|text: &str, prefix: &str| text.trim_prefix(prefix).to_owned())),
        ("hex", Value::from_function(format_hex)),
        ("c_string", Value::from_function(format_c_string)),
        ("identifier", Value::from_function(require_identifier)),
        ("bit_and", Value::from_function(|left: u64, right: u64| left & right)),
        ("bit_or", Value::from_function(|left: u64, right: u64| left | right)),
        ("bit_xor", Value::from_function(|left: u64, right: u64| left ^ right)),
        ("bit_not", Value::from_function(invert_bits)),
        ("bit_index", Value::from_function(find_bit_index)),
        ("shift_left", Value::from_function(shift_left)),
        ("shift_right", Value::from_function(u64::unbounded_shr)),
    ];
    for (name, filter) in filters {
        add_strict_filter(environment, name, filter, ReadDepth::Text, None);
    }
}

fn format_hex(number: u64, digit_count: Option<usize>) -> String {
    format!("0x{number:00$x}", digit_count.unwrap_or(0).min(MAX_HEX_DIGITS))
}

/// Returns `text` as a C string literal. `\?` prevents trigraphs.
fn format_c_string(text: &str) -> String {
    format!("\"{}\"", escape_c_string(text, |byte| (byte == b'?').then_some('?')))
}

fn require_identifier(text: String) -> Result<String, Error> {
    if is_identifier(&text) {
        Ok(text)
    } else {
        Err(create_error(format!("{} is not an identifier", quote_text(&text))))
    }
}

/// Inverts the low `bit_count` bits of `number`, by default those of a word.
fn invert_bits(number: u64, bit_count: Option<u32>) -> Result<u64, Error> {
    match bit_count.unwrap_or(u32::BITS) {
        bit_count if bit_count > u64::BITS => {
            Err(create_error(format!("the width {bit_count} is over the limit of 64 bits")))
        }
        bit_count if number.unbounded_shr(bit_count) != 0 => {
            Err(create_error(format!("{number:#x} has more than {bit_count} bits")))
        }
        bit_count => Ok(number ^ !u64::MAX.unbounded_shl(bit_count)),
    }
}

fn find_bit_index(number: u64) -> Result<u32, Error> {
    number
        .is_power_of_two()
        .then(|| number.ilog2())
        .ok_or_else(|| create_error(format!("{number:#x} is not a single bit")))
}

fn shift_left(number: u64, bit_count: u32) -> Result<u64, Error> {
    let shifted = Some(number.unbounded_shl(bit_count)).filter(|shifted| shifted.unbounded_shr(bit_count) == number);
    shifted.ok_or_else(|| create_error(format!("{number:#x} shifted left by {bit_count} has more than 64 bits")))
}

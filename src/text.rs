//! String utilities for messages, reports and identifiers.

use std::fmt::{Display, Write};
use std::path::Path;

/// Longer text is truncated in messages, so that a huge string cannot flood them.
const MAX_QUOTED_CHARS: usize = 80;

/// Returns `text` with every character that a terminal would interpret replaced by an escape sequence.
///
/// Errors and diagnostics are escaped already. Use this to print a path or a name from the model.
pub fn escape_control_chars(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || is_layout_control(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Returns true for Unicode's line separators and direction overrides, which `char::is_control` excludes.
pub(crate) fn is_layout_control(character: char) -> bool {
    matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Returns `path` as text that is safe to print.
pub(crate) fn format_path(path: &Path) -> String {
    escape_control_chars(&path.to_string_lossy())
}

/// Returns at most `max_chars` characters of `text`, safe to print.
pub(crate) fn truncate_text(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => escape_control_chars(&text[..end]) + "…",
        None => escape_control_chars(text),
    }
}

/// Returns `text` in backticks, safe to print and of bounded length.
pub(crate) fn quote_text(text: &str) -> String {
    format!("`{}`", truncate_text(text, MAX_QUOTED_CHARS))
}

/// Returns the contents of a C string literal for `text`.
///
/// `get_short_escape` maps a byte to the character that follows a backslash, in addition to `"` and `\`. All other
/// bytes outside printable ASCII become octal escapes, which have a fixed length.
pub(crate) fn escape_c_string(text: &str, get_short_escape: impl Fn(u8) -> Option<char>) -> String {
    let mut escaped = String::with_capacity(text.len());
    for byte in text.bytes() {
        let _ = match (byte, get_short_escape(byte)) {
            (b'"' | b'\\', _) => write!(escaped, "\\{}", char::from(byte)),
            (_, Some(escape)) => write!(escaped, "\\{escape}"),
            (b' '..=b'~', None) => escaped.write_char(byte.into()),
            _ => write!(escaped, "\\{byte:03o}"),
        };
    }
    escaped
}

/// Joins `items` with `separator` into lines of about `width` bytes.
pub(crate) fn wrap_items(
    items: impl IntoIterator<Item = impl AsRef<str>>,
    separator: &str,
    width: usize,
) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        let item = item.as_ref();
        match lines.last_mut() {
            Some(line) if line.len() + separator.len() + item.len() <= width => line.extend([separator, item]),
            last => {
                last.into_iter().for_each(|line| line.push_str(separator.trim_end()));
                lines.push(item.to_owned());
            }
        }
    }
    lines
}

/// Returns "1 file" or "2 files".
pub(crate) fn format_count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Returns "a", "a or b" or "a, b or c".
pub(crate) fn format_series(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [rest @ .., last] if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Returns true if `text` is non-empty and has only ASCII letters, digits and `_`.
pub(crate) fn is_identifier_fragment(text: &str) -> bool {
    // `fold` has no early exit, so it vectorises. The last chunk overlaps the one before it.
    let is_valid =
        |bytes: &[u8]| bytes.iter().fold(true, |all, &byte| all & (byte.is_ascii_alphanumeric() | (byte == b'_')));
    match text.as_bytes().last_chunk::<16>() {
        Some(last) => is_valid(last) && text.as_bytes().as_chunks::<16>().0.iter().all(|chunk| is_valid(chunk)),
        None => !text.is_empty() && is_valid(text.as_bytes()),
    }
}

pub(crate) fn starts_with_digit(text: &str) -> bool {
    text.as_bytes().first().is_some_and(u8::is_ascii_digit)
}

pub(crate) fn is_identifier(text: &str) -> bool {
    is_identifier_fragment(text) && !starts_with_digit(text)
}

/// Iterates over the lines of a file in `grammar/tables`, without comments.
pub(crate) fn iter_table_rows(table: &str) -> impl Iterator<Item = &str> {
    table.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// Returns the 64-bit FNV-1a hash of `bytes`. Files store it, so it must not change between releases.
pub(crate) fn compute_checksum(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

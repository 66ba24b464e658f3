//! Identifiers and numbers as templates write them, without allocating a string for each.

use std::fmt;

use askama::{FastWritable, NO_VALUES, Values};

use crate::model::Name;
use crate::text::starts_with_digit;

/// A name from the grammar, between the prefix and suffix that a target adds.
#[derive(Clone, Copy)]
pub(crate) struct Identifier<'a> {
    pub(crate) prefix: &'a str,
    pub(crate) name: &'a str,
    pub(crate) suffix: &'a str,
}

impl<'a> Identifier<'a> {
    /// Returns `name`, after `digit_prefix` if it starts with a digit.
    #[inline]
    pub(crate) fn from_enumerant_name(name: &'a str, digit_prefix: &'a str) -> Self {
        Self { prefix: if starts_with_digit(name) { digit_prefix } else { "" }, name, suffix: "" }
    }
}

impl<'a> From<&'a str> for Identifier<'a> {
    fn from(name: &'a str) -> Self {
        Self { prefix: "", name, suffix: "" }
    }
}

impl<'a> From<&'a String> for Identifier<'a> {
    fn from(name: &'a String) -> Self {
        name.as_str().into()
    }
}

impl FastWritable for Identifier<'_> {
    #[inline(always)]
    fn write_into(&self, writer: &mut dyn fmt::Write, _: &dyn Values) -> askama::Result<()> {
        if !self.prefix.is_empty() {
            writer.write_str(self.prefix)?;
        }
        writer.write_str(self.name)?;
        if !self.suffix.is_empty() {
            writer.write_str(self.suffix)?;
        }
        Ok(())
    }
}

impl fmt::Display for Identifier<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_into(formatter, NO_VALUES).map_err(|_| fmt::Error)
    }
}

impl FastWritable for Name {
    #[inline]
    fn write_into(&self, writer: &mut dyn fmt::Write, _: &dyn Values) -> askama::Result<()> {
        Ok(writer.write_str(self)?)
    }
}

/// An integer literal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Literal {
    pub(crate) number: u32,
    /// 0 for decimal.
    hex_digit_count: u8,
}

impl Literal {
    pub(crate) const fn from_decimal(number: u32) -> Self {
        Self { number, hex_digit_count: 0 }
    }

    /// `number` must fit in `hex_digit_count` digits, of which there are at most 8.
    pub(crate) const fn from_hex(number: u32, hex_digit_count: u8) -> Self {
        Self { number, hex_digit_count }
    }

    /// Uses eight hexadecimal digits for a mask's value, and decimal for any other.
    pub(crate) const fn from_value(number: u32, is_mask: bool) -> Self {
        Self::from_hex(number, if is_mask { 8 } else { 0 })
    }
}

impl FastWritable for Literal {
    #[inline(always)]
    fn write_into(&self, writer: &mut dyn fmt::Write, values: &dyn Values) -> askama::Result<()> {
        match usize::from(self.hex_digit_count) {
            0 => self.number.write_into(writer, values),
            // `write!` with a width is slower, because it pads one character at a time.
            digit_count => {
                let digits = [28, 24, 20, 16, 12, 8, 4, 0]
                    .map(|shift| b"0123456789abcdef"[(self.number >> shift) as usize % 16]);
                writer.write_str("0x")?;
                Ok(writer.write_str(str::from_utf8(&digits[digits.len() - digit_count..]).expect("they are ASCII"))?)
            }
        }
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_into(formatter, NO_VALUES).map_err(|_| fmt::Error)
    }
}

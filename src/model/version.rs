//! Versions of SPIR-V.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::text::quote_text;

/// A version of SPIR-V. It parses from text such as `1.3`. The default is 1.0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpirvVersion {
    /// The 1 of 1.3.
    pub major: u8,
    /// The 3 of 1.3.
    pub minor: u8,
}

impl SpirvVersion {
    pub(crate) const FIRST: Self = Self { major: 1, minor: 0 };

    pub(crate) fn parse_text(text: &str) -> Option<Self> {
        let parse_component = |digits: &str| match digits.as_bytes() {
            [b'0'] | [b'1'..=b'9', ..] => digits.parse().ok(),
            _ => None,
        };
        let dot_index = text.bytes().position(|byte| byte == b'.')?;
        let major = parse_component(&text[..dot_index]).filter(|&major| major > 0)?;
        Some(Self { major, minor: parse_component(&text[dot_index + 1..])? })
    }

    /// Returns the version word of a module's header.
    pub fn to_word(self) -> u32 {
        u32::from(self.major) << 16 | u32::from(self.minor) << 8
    }
}

impl Default for SpirvVersion {
    fn default() -> Self {
        Self::FIRST
    }
}

impl FromStr for SpirvVersion {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse_text(text)
            .ok_or_else(|| Error::Usage(format!("{} is not a SPIR-V version such as 1.3", quote_text(text))))
    }
}

impl fmt::Display for SpirvVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = format_args!("{}.{}", self.major, self.minor);
        if formatter.width().is_some() { formatter.pad(&text.to_string()) } else { formatter.write_fmt(text) }
    }
}

//! Upstream's formats by date. Each change is a named flag, so that no view or template compares dates.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::text::quote_text;

type Sdk = [u32; 3];

const FIRST_DAY: &str = "2020-03-17";
const FIRST_SDK: Sdk = [1, 2, 135];

/// Upstream's format at some time. The default is the newest.
///
/// It parses from a day (`2023-04-19`) or a Vulkan SDK (`1.3.250`, `sdk-1.3.250.1`, `vulkan-sdk-1.4.309.0`), and
/// displays as the first day of that format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AsOf {
    applied_change_count: usize,
}

macro_rules! define_changes {
    ($($day:literal $last_sdk_without:tt $flag:ident)*) => {
        const CHANGES: &[(&str, Sdk)] = &[$(($day, $last_sdk_without)),*];

        #[allow(non_camel_case_types)]
        enum Position { $($flag),* }

        impl AsOf {
            $(pub(in crate::backend) fn $flag(self) -> bool { (Position::$flag as usize) < self.applied_change_count })*
        }
    };
}

define_changes! {
    "2022-03-02" [1, 3, 204] includes_stdbool
    "2022-05-25" [1, 3, 211] has_beef
    "2022-12-15" [1, 3, 236] has_all_mask_operators
    "2023-05-17" [1, 3, 250] has_constexpr_operators
    "2024-01-24" [1, 3, 275] has_2024_set_banner
    "2024-05-08" [1, 3, 283] has_to_string
    "2024-07-03" [1, 3, 290] has_max_beyond_c
    "2024-10-30" [1, 3, 296] scopes_case_labels
    "2024-11-13" [1, 3, 296] trims_copyright
    "2025-05-28" [1, 4, 313] has_spdx_set_banner
    "2026-07-29" [1, 4, 357] has_java
}

impl AsOf {
    /// Iterates over every format, the newest first.
    pub(crate) fn iter_all() -> impl Iterator<Item = Self> {
        (0..=CHANGES.len()).rev().map(|applied_change_count| Self { applied_change_count })
    }
}

impl Default for AsOf {
    fn default() -> Self {
        Self { applied_change_count: CHANGES.len() }
    }
}

impl fmt::Display for AsOf {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(CHANGES[..self.applied_change_count].last().map_or(FIRST_DAY, |(day, _)| day))
    }
}

impl FromStr for AsOf {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (is_known, applied_change_count) = if is_day(text) {
            (text >= FIRST_DAY, CHANGES.partition_point(|(day, _)| *day <= text))
        } else if let Some(sdk) = parse_sdk(text) {
            (sdk >= FIRST_SDK, CHANGES.partition_point(|(_, last_without)| *last_without < sdk))
        } else {
            let forms = "a day such as 2023-04-19 nor a Vulkan SDK such as 1.3.250 or vulkan-sdk-1.4.309.0";
            return Err(Error::Usage(format!("{} is neither {forms}", quote_text(text))));
        };
        let [major, minor, patch] = FIRST_SDK;
        is_known.then_some(Self { applied_change_count }).ok_or_else(|| {
            Error::Usage(format!("upstream's formats are known from {FIRST_DAY} (SDK {major}.{minor}.{patch}) on"))
        })
    }
}

fn parse_numbers(text: &str, separator: char) -> Option<Vec<u32>> {
    text.split(separator).map(|part| part.parse().ok().filter(|_| !part.starts_with('+'))).collect()
}

fn is_day(text: &str) -> bool {
    let Some(&[year, month, day]) = parse_numbers(text, '-').as_deref() else { return false };
    let days = match month {
        2 => 28 + u32::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    };
    (1..=days).contains(&day) && text.split('-').map(str::len).eq([4, 2, 2])
}

fn parse_sdk(text: &str) -> Option<Sdk> {
    let number = ["vulkan-sdk-", "sdk-"].iter().find_map(|prefix| text.strip_prefix(prefix)).unwrap_or(text);
    match *parse_numbers(number, '.')? {
        // SPIR-V's own tags, such as 1.5.4, look alike but have no patch number this high.
        [1, minor, patch] | [1, minor, patch, _] if patch >= 100 => Some([1, minor, patch]),
        _ => None,
    }
}

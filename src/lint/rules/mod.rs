//! The functions of the rules that examine the typed model, grouped by subject.

pub(super) mod availability;
pub(super) mod capabilities;
mod cycles;
pub(super) mod names;
pub(super) mod operands;
pub(super) mod registry;

/// The lowest opcode or enumerant value that a vendor can reserve.
const FIRST_VENDOR_VALUE: u32 = 4096;

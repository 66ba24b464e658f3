//! The targets that upstream has, byte for byte.

pub(super) mod beef;
pub(super) mod c;
pub(super) mod cpp;
pub(super) mod csharp;
pub(super) mod d;
pub(super) mod extinst;
mod format;
mod header;
pub(super) mod java;
pub(super) mod json;
pub(super) mod lua;
pub(super) mod python;
mod utility;

pub use format::AsOf;

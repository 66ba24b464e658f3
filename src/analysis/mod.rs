//! Data that is derived from a model: capability closures, instruction sizes, operand layouts and subsets.

mod capabilities;
pub(crate) mod layout;
pub(crate) mod reservations;
mod size;
mod subset;

pub(crate) use capabilities::{compute_capability_closure, list_enabling_extensions};
pub(crate) use layout::list_layout_errors;
pub use size::InstructionSize;
pub(crate) use size::OperandSizes;
pub use subset::Subset;

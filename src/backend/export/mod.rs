//! The targets that export the model as data.

pub(super) mod cypher;
pub(super) mod dot;
pub(super) mod grammar;
pub(super) mod model;

use serde::Serialize;

/// Returns `value` as indented JSON with a final line break.
fn format_json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("maps with string keys always serialise") + "\n"
}

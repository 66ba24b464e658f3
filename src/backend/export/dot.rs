//! `spirv.dot`: which capability implies which.

use askama::Template;

use crate::backend::{Backend, Context};
use crate::model::{Model, Version};
use crate::output::OutputFile;
use crate::text::escape_control_chars;

pub(in crate::backend) const BACKEND: Backend = Backend {
    build_files: |&Context { model, .. }, _| vec![OutputFile::from_template("spirv.dot", CapabilityGraph { model })],
    ..Backend::DEFAULT
};

#[derive(Template)]
#[template(path = "spirv.dot.txt")]
struct CapabilityGraph<'m> {
    model: &'m Model,
}

/// Escapes `text` for a quoted string, in which Graphviz also expands character references.
fn escape_string(text: &str) -> String {
    escape_control_chars(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

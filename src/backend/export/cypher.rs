//! `spirv.cypher`.

use askama::Template;

use crate::backend::common::{IdentifierValidator, Origin, ReservedWords};
use crate::backend::{Backend, Context};
use crate::model::{Enumeration, Member, Model};
use crate::output::OutputFile;

pub(in crate::backend) const BACKEND: Backend = Backend { build_files, ..Backend::DEFAULT };

/// The labels that are not named after a kind.
const BUILTIN_LABELS: &str = "Instruction Extension";

#[derive(Template)]
#[template(path = "spirv.cypher.txt")]
struct CypherScript<'m> {
    model: &'m Model,
    nodes: Vec<Node<'m>>,
}

struct Node<'m> {
    label: &'m str,
    member: Member<'m>,
    /// The type of its relationships to the capabilities that it lists.
    relationship: &'static str,
    capability_values: Vec<u32>,
}

fn build_files<'c>(context: &'c Context<'_>, validator: &mut IdentifierValidator) -> Vec<OutputFile<'c>> {
    let model = context.model;
    validator.validate_scope(&ReservedWords::new(&[]), |scope| {
        scope.declare_builtins(BUILTIN_LABELS);
        model
            .kinds
            .iter()
            .filter(|kind| kind.is_enum())
            .for_each(|kind| scope.declare_identifier(kind.name.as_str(), Origin::Declared(&kind.name)));
    });
    let iter_nodes = |enumeration: Enumeration<'c>| {
        let (label, relationship) = match enumeration.get_name() {
            _ if enumeration.is_opcodes() => ("Instruction", "NEEDS"),
            name if enumeration.is_capabilities() => (name, "DEPENDSON"),
            name => (name, "ENABLES"),
        };
        enumeration.iter_members().map(move |member| {
            let capability_values = member.availability.iter_capability_ids().map(|id| model[id].value).collect();
            Node { label, member, relationship, capability_values }
        })
    };
    let nodes = model.iter_core_enumerations().flat_map(iter_nodes).collect();
    vec![OutputFile::from_template("spirv.cypher", CypherScript { model, nodes })]
}

/// Returns a string literal on one line. Cypher's escapes include all of those that serde_json writes.
fn quote_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

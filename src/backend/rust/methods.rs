//! The `const fn`s that return what the grammar states about a variant.

use askama::Template;
use indexmap::IndexMap;

use super::Variant;
use super::names::to_capability_variant;
use crate::analysis::list_enabling_extensions;
use crate::backend::Context;
use crate::backend::common::IdentifierValidator;
use crate::diagnostic::{Rule, SpanDiagnostic};
use crate::model::{Enumeration, Instruction, Member, Name, Reference, SpirvVersion};
use crate::text::quote_text;

type Predicate = fn(&Instruction) -> bool;

/// The predicates of core instructions: a name, a description and a definition.
const PREDICATES: [(&str, &str, Predicate); 8] = [
    ("has_result", "Whether it has a result id.", |instruction| instruction.has_result),
    ("has_result_type", "Whether it has a result type.", |instruction| instruction.has_result_type),
    ("is_type", "Whether it declares a type.", Instruction::is_type),
    ("is_constant", "Whether it creates a constant.", Instruction::is_constant),
    ("is_terminator", "Whether it ends a block.", Instruction::is_terminator),
    ("is_annotation", "Whether it is an annotation.", |instruction| instruction.has_class("Annotation")),
    ("is_debug", "Whether it is a debug instruction.", |instruction| instruction.has_class("Debug")),
    ("is_control_flow", "Whether it is a control-flow instruction.", |instruction| {
        instruction.has_class("Control-Flow")
    }),
];

pub(super) struct Method<'m> {
    pub(super) name: &'static str,
    pub(super) doc: &'static str,
    /// A mask's method wraps it in `Option`.
    pub(super) return_type: &'static str,
    pub(super) body: Body<'m>,
}

/// Variants are given by their index in the type.
pub(super) enum Body<'m> {
    /// True for these variants.
    Matches(Vec<usize>),
    /// The result for each group of variants, and the result for all others. A mask returns `None` for those.
    Match(Vec<(Expression<'m>, Vec<usize>)>, Option<Expression<'m>>),
}

/// The result of a method for one variant.
#[derive(PartialEq, Eq, Hash, Template)]
#[template(path = "rust/expression.txt")]
pub(super) enum Expression<'m> {
    #[template(block = "name")]
    Name(&'m Name),
    #[template(block = "capabilities")]
    Capabilities(Vec<&'m str>),
    #[template(block = "extensions")]
    Extensions(Vec<&'m Name>),
    #[template(block = "version")]
    Version(Option<SpirvVersion>),
    #[template(block = "count")]
    Count(usize),
}

pub(super) fn build_methods<'m>(
    context: &'m Context<'_>,
    enumeration: Enumeration<'m>,
    variants: &[Variant<'m>],
) -> Vec<Method<'m>> {
    let (model, sizes) = (context.model, context.get_sizes());
    let build_getter = |name, doc, return_type, evaluate: &dyn Fn(Member<'m>) -> Expression<'m>| Method {
        name,
        doc,
        return_type,
        body: group_results(variants.iter().map(|variant| evaluate(variant.member)), enumeration.is_mask()),
    };
    let build_predicate = |name, doc, holds: &dyn Fn(&Instruction) -> bool| {
        let indices = (0..variants.len()).filter(|&index| variants[index].member.instruction.is_some_and(holds));
        Method { name, doc, return_type: "bool", body: Body::Matches(indices.collect()) }
    };

    let capabilities_doc = match enumeration.is_capabilities() {
        true => "The capabilities that declaring it declares too.",
        false => "The capabilities of which a module needs one, if there are any.",
    };
    let extensions_doc =
        "The extensions of which a module needs one, unless its version has this. They may come through a capability.";
    let mut methods = vec![
        build_getter("name", "Its name in the grammar.", "&'static str", &|member| Expression::Name(member.name)),
        build_getter("required_capabilities", capabilities_doc, "&'static [Capability]", &|member| {
            Expression::Capabilities(model.iter_capability_names(member.availability).collect())
        }),
        build_getter("required_extensions", extensions_doc, "&'static [&'static str]", &|member| {
            Expression::Extensions(list_enabling_extensions(model, member.availability))
        }),
    ];
    if enumeration.set.is_none() {
        let doc = "The first version that has it, as major and minor. `None` if only an extension brings it.";
        methods.push(build_getter("min_version", doc, "Option<(u8, u8)>", &|member| {
            Expression::Version(member.availability.version.to_core())
        }));
        methods.push(build_getter(
            "last_version",
            "The last version that has it, if it was removed.",
            "Option<(u8, u8)>",
            &|member| {
                Expression::Version(member.availability.last_version.as_ref().and_then(|version| version.to_core()))
            },
        ));
    }
    if enumeration.is_opcodes() {
        methods.push(build_getter(
            "min_words",
            "The fewest words that the whole instruction takes.",
            "usize",
            &|member| {
                Expression::Count(member.instruction.map_or(0, |instruction| sizes.compute_size(instruction).min_words))
            },
        ));
        let doc = "Whether it can take more than `min_words`.";
        methods.push(build_predicate("is_variadic", doc, &|instruction| sizes.compute_size(instruction).is_variadic));
    }
    if enumeration.is_opcodes() && enumeration.set.is_none() {
        methods.extend(PREDICATES.iter().map(|(name, doc, holds)| build_predicate(name, doc, holds)));
    }
    methods
}

/// Variants with the same result share a match arm. Unless the type is a mask, the largest group becomes the default.
fn group_results<'m>(results: impl Iterator<Item = Expression<'m>>, is_mask: bool) -> Body<'m> {
    let mut groups: IndexMap<Expression<'m>, Vec<usize>, foldhash::fast::RandomState> = IndexMap::default();
    results.enumerate().for_each(|(index, result)| groups.entry(result).or_default().push(index));
    let mut arms: Vec<_> = groups.into_iter().collect();
    let largest_index = (0..arms.len()).max_by_key(|&index| arms[index].1.len());
    let default = largest_index.filter(|&index| !is_mask && arms[index].1.len() > 1).map(|index| arms.remove(index).0);
    Body::Match(arms, default)
}

/// Reports the two defects that the model tolerates, because the methods depend on versions and capabilities.
pub(super) fn validate_availability(enumeration: Enumeration<'_>, validator: &mut IdentifierValidator) {
    for Member { availability, .. } in enumeration.iter_members() {
        if enumeration.set.is_none() {
            availability.iter_version_errors().for_each(|diagnostic| validator.report_violation(diagnostic));
        }
        for reference in &availability.capabilities {
            if let Reference::Unresolved(name) = reference {
                let message = format!("the core grammar has no capability {} to refer to", quote_text(name));
                validator.report_violation(SpanDiagnostic::new(Rule::UnknownCapability, name.span, message));
            }
        }
    }
}

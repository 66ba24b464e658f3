//! `spirv.inl`.

use askama::Template;

use super::common::{Comment, CommentSyntax, IdentifierValidator, Literal};
use super::{Backend, Context, Feature};
use crate::analysis::InstructionSize;
use crate::diagnostic::{Rule, SpanDiagnostic};
use crate::model::{Instruction, Name, OperandKind};
use crate::output::OutputFile;
use crate::text::{is_identifier, quote_text};

/// The including file forms the identifiers, so this backend has no spellings.
pub(super) const BACKEND: Backend = Backend {
    features: enumset::enum_set!(Feature::CoreMembers | Feature::CanonicalNames | Feature::MaskZeroNames),
    build_files,
    ..Backend::DEFAULT
};

#[derive(Template)]
#[template(path = "spirv.inl.txt")]
struct MacroLists<'m> {
    banner: Comment<'m>,
    instructions: Vec<(&'m Instruction, InstructionSize)>,
    kinds: &'m [OperandKind],
    extensions: Vec<&'m Name>,
}

fn build_files<'c>(context: &'c Context<'_>, validator: &mut IdentifierValidator) -> Vec<OutputFile<'c>> {
    let model = context.model;
    let view = MacroLists {
        banner: Comment::from_copyright(&model.copyright, &CommentSyntax::C_BLOCK, validator),
        instructions: model
            .instructions
            .iter()
            .map(|instruction| (instruction, context.get_sizes().compute_size(instruction)))
            .collect(),
        kinds: &model.kinds,
        extensions: model.list_extensions(),
    };
    // A name must be one preprocessing token. The model guarantees that for all but the extensions.
    for name in view.extensions.iter().filter(|name| !is_identifier(name)) {
        validator.report_violation(SpanDiagnostic::new(
            Rule::BadName,
            name.span,
            format!("the extension {} is not an identifier", quote_text(name)),
        ));
    }
    vec![OutputFile::from_template("spirv.inl", view)]
}

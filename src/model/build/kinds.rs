//! Validates the names and categories of operand kinds.

use foldhash::HashMap;
use strum::VariantNames;

use super::validate_name;
use crate::diagnostic::{DiagnosticCollector, Rule, Span, SpanDiagnostic};
use crate::model::{CAPABILITY_KIND_NAME, Category, Name, OPCODE_ENUM_NAME};
use crate::parser::{Key, KindDeclaration};
use crate::text::quote_text;

/// A kind with a valid, unique name and a category that matches its contents.
pub(super) struct ValidKind {
    pub(super) category: Category,
    pub(super) declaration: KindDeclaration,
}

pub(super) fn validate_kinds(
    declarations: Vec<KindDeclaration>,
    diagnostics: &mut DiagnosticCollector,
) -> Vec<ValidKind> {
    let mut first_spans: HashMap<Name, Span> =
        HashMap::with_capacity_and_hasher(declarations.len(), Default::default());
    let mut kinds = Vec::with_capacity(declarations.len());
    for declaration in declarations {
        let name = &declaration.name;
        let has_valid_name = validate_name(name, Key::Kind, diagnostics);
        let category = validate_category(&declaration, diagnostics);
        let first_span = *first_spans.entry(name.clone()).or_insert(name.span);
        if name == OPCODE_ENUM_NAME {
            let diagnostic =
                SpanDiagnostic::new(Rule::DuplicateName, name.span, "`Op` is the name of the enum of opcodes");
            diagnostics.report_error(diagnostic.with_hint("rename the kind"));
        } else if has_valid_name && first_span != name.span {
            diagnostics.report_error(
                SpanDiagnostic::new(
                    Rule::DuplicateName,
                    name.span,
                    format!("the kind {} is declared twice", quote_text(name)),
                )
                .with_related(first_span, "first declared here")
                .with_hint("merge the two, or rename one"),
            );
        } else if has_valid_name {
            kinds.push(ValidKind { category, declaration });
        }
    }
    kinds
}

/// Returns the category of `kind` or, after reporting an error, one that matches its contents.
fn validate_category(kind: &KindDeclaration, diagnostics: &mut DiagnosticCollector) -> Category {
    let has_enumerants = !kind.enumerants.is_empty();
    let fallback =
        if has_enumerants || kind.name == CAPABILITY_KIND_NAME { Category::ValueEnum } else { Category::Literal };
    let Some(text) = &kind.category else {
        let diagnostic = SpanDiagnostic::new(
            Rule::MissingKey,
            kind.name.span,
            format!("{} has no `category`", quote_text(&kind.name)),
        );
        diagnostics.report_unless_suppressed(diagnostic.with_hint("give it one, such as `ValueEnum` or `BitEnum`"));
        return fallback;
    };
    let (message, hint) = match text.parse() {
        Err(_) => (
            format!("{} is not a category", quote_text(text)),
            diagnostics.suggest_names(
                text,
                Category::VARIANTS.iter().copied(),
                "use ValueEnum, BitEnum, Id, Literal or Composite",
            ),
        ),
        Ok(category) if kind.name == CAPABILITY_KIND_NAME && category != Category::ValueEnum => {
            ("capabilities are plain values".to_owned(), "use `ValueEnum`".to_owned())
        }
        Ok(Category::Id | Category::Literal | Category::Composite) if has_enumerants => (
            format!("{} has enumerants, but is not an enum", quote_text(&kind.name)),
            "use `ValueEnum` or `BitEnum`".to_owned(),
        ),
        Ok(category) => return category,
    };
    diagnostics.report_unless_suppressed(SpanDiagnostic::new(Rule::BadCategory, text.span, message).with_hint(hint));
    fallback
}

//! Adds an overlay's declarations to a core grammar. The model builder then merges those that share a value.

use foldhash::{HashMap, HashSet};

use super::{Document, KindDeclaration, MemberDeclaration};
use crate::diagnostic::{DiagnosticCollector, Rule, SpanDiagnostic};
use crate::source::Name;
use crate::text::quote_text;

/// Appends the classes, instructions, kinds and enumerants of `overlay` to those of `base`.
pub(crate) fn append_overlay(base: &mut Document, overlay: Document, diagnostics: &mut DiagnosticCollector) {
    if !overlay.unknown_fields.is_empty() && overlay.instructions.is_none() && overlay.kinds.is_empty() {
        let diagnostic = SpanDiagnostic::new(Rule::NotAGrammar, overlay.span, "this overlay has nothing to merge");
        diagnostics.report_error(
            diagnostic.with_hint("an overlay is a partial grammar, with `instructions` or `operand_kinds`"),
        );
    }

    let mut tags: HashSet<Name> = base.classes.iter().map(|class| class.tag.clone()).collect();
    base.classes.extend(overlay.classes.into_iter().filter(|class| tags.insert(class.tag.clone())));

    if let (Some(instructions), Some(additions)) = (&mut base.instructions, overlay.instructions) {
        append_members(instructions, additions);
    }

    let mut kind_indices: HashMap<Name, usize> = base.kinds.iter().map(|kind| kind.name.clone()).zip(0..).collect();
    let mut lowercase_indices: HashMap<String, usize> =
        base.kinds.iter().map(|kind| kind.name.to_lowercase()).zip(0..).collect();
    for mut kind in overlay.kinds {
        let index = *kind_indices.entry(kind.name.clone()).or_insert(base.kinds.len());
        if let Some(diagnostic) = base.kinds.get(index).and_then(|existing| find_kind_conflict(existing, &kind)) {
            diagnostics.report_error(diagnostic);
            continue;
        }
        let enumerants = std::mem::take(&mut kind.enumerants);
        if index == base.kinds.len() {
            let similar_index = *lowercase_indices.entry(kind.name.to_lowercase()).or_insert(index);
            validate_new_kind(&kind, base.kinds.get(similar_index), &base.kinds, diagnostics);
            base.kinds.push(kind);
        }
        append_members(&mut base.kinds[index].enumerants, enumerants);
    }
}

fn append_members(members: &mut Vec<MemberDeclaration>, additions: Vec<MemberDeclaration>) {
    members.extend(additions.into_iter().map(|member| MemberDeclaration { is_from_overlay: true, ..member }));
}

/// `similar_kind` is an existing kind whose name differs only in case.
fn validate_new_kind(
    kind: &KindDeclaration,
    similar_kind: Option<&KindDeclaration>,
    existing_kinds: &[KindDeclaration],
    diagnostics: &mut DiagnosticCollector,
) {
    let name = &kind.name;
    if let Some(KindDeclaration { name: similar_name, .. }) = similar_kind {
        let message = format!("the kind {} differs from {} only in case", quote_text(name), quote_text(similar_name));
        let hint = format!("write {} to extend that kind, or choose another name", quote_text(similar_name));
        let diagnostic = SpanDiagnostic::new(Rule::OverlayConflict, name.span, message);
        diagnostics
            .report_unless_suppressed(diagnostic.with_related(similar_name.span, "declared here").with_hint(hint));
    } else if kind.category.is_none() {
        let candidates = existing_kinds.iter().map(|kind| kind.name.as_str());
        let hint = diagnostics.suggest_names(name, candidates, "a new kind needs a `category`");
        let message = format!("the grammar has no kind {} to extend", quote_text(name));
        diagnostics
            .report_unless_suppressed(SpanDiagnostic::new(Rule::UnknownKind, name.span, message).with_hint(hint));
    }
}

fn find_kind_conflict(existing: &KindDeclaration, kind: &KindDeclaration) -> Option<SpanDiagnostic> {
    let is_enum = !matches!(existing.category.as_deref(), Some("Id" | "Literal" | "Composite"));
    let (span, conflict) = match &kind.category {
        Some(category) if existing.category != kind.category => (category.span, "has another category here"),
        _ if !kind.bases.is_empty() && kind.bases != existing.bases => (kind.name.span, "has other bases here"),
        _ if !kind.enumerants.is_empty() && !is_enum => (kind.name.span, "is not an enum, and can have no enumerants"),
        _ => return None,
    };
    let diagnostic =
        SpanDiagnostic::new(Rule::OverlayConflict, span, format!("{} {conflict}", quote_text(&existing.name)));
    Some(
        diagnostic
            .with_related(existing.name.span, "declared here")
            .with_hint("omit that, or declare a kind with another name"),
    )
}

//! Decides whether two declarations that share a value or a name conflict, and describes the conflict.

use crate::diagnostic::{DiagnosticCollector, Rule, SpanDiagnostic};
use crate::model::{Name, VendorSuffixes};
use crate::parser::MemberDeclaration;
use crate::text::quote_text;

/// Returns true if `member` may be merged into `first`, which has the same value.
///
/// `vendor_suffixes` is `Some` if the names must also be equal apart from such a suffix.
#[cold]
pub(super) fn check_shared_value(
    vendor_suffixes: Option<&VendorSuffixes>,
    first: &MemberDeclaration,
    member: &MemberDeclaration,
    shares_name: bool,
    diagnostics: &mut DiagnosticCollector,
) -> bool {
    let [first_name, name] = [first, member].map(|member| quote_text(&member.name));
    let value = member.get_value();
    let has_other_operands = !iter_signature(first).eq(iter_signature(member));
    let create_diagnostic = |rule, message: String, hint: &str| {
        let label = if has_other_operands {
            format!("with the operands {}", format_signature(first))
        } else {
            "already here".to_owned()
        };
        SpanDiagnostic::new(rule, member.name.span, message).with_related(first.name.span, label).with_hint(hint)
    };

    let error = if member.is_from_overlay {
        if !shares_name {
            let hint = format!("choose a free value; or, for a second name, repeat {first_name} with `aliases`");
            create_diagnostic(
                Rule::OverlayConflict,
                format!("{name} takes {value}, which is already {first_name}"),
                &hint,
            )
        } else if has_other_operands && !member.operands.is_empty() {
            let message = format!("{name} has other operands here: {}", format_signature(member));
            create_diagnostic(Rule::OverlayConflict, message, "make them agree, or omit them from the overlay")
        } else {
            return true;
        }
    } else if has_other_operands {
        let message = format!(
            "{first_name} and {name} are both {value}, but {name} has the operands {}",
            format_signature(member)
        );
        create_diagnostic(
            Rule::SharedValue,
            message,
            "give it its own value; or, if it is an alias, list it in `aliases`",
        )
    } else {
        let diagnostic = if first.name == member.name {
            create_diagnostic(Rule::SharedValue, format!("{name} is listed twice"), "delete it")
        } else {
            let hint = "list it in the first one's `aliases`, or give it its own value";
            create_diagnostic(Rule::SharedValue, format!("{first_name} and {name} are both {value}"), hint)
        };
        let has_same_stem =
            |suffixes: &VendorSuffixes| suffixes.split_suffix(&first.name).0 == suffixes.split_suffix(&member.name).0;
        if shares_name || vendor_suffixes.is_none_or(has_same_stem) {
            diagnostics.report_if_enabled(diagnostic);
            return true;
        }
        diagnostic
    };
    diagnostics.report_error(error);
    false
}

fn iter_signature(member: &MemberDeclaration) -> impl Iterator<Item = impl PartialEq> {
    member.operands.iter().map(|operand| (&operand.kind, operand.quantifier))
}

/// Returns the operands as `` `IdResult, Dim, LiteralInteger?` ``.
fn format_signature(member: &MemberDeclaration) -> String {
    // `quote_text` truncates the text, so more operands would not be shown.
    let kinds: Vec<String> =
        member.operands.iter().take(32).map(|operand| operand.quantifier.format_kind(&operand.kind)).collect();
    if kinds.is_empty() { "(none)".to_owned() } else { quote_text(&kinds.join(", ")) }
}

#[cold]
pub(super) fn create_name_conflict(
    list_name: &str,
    member: &MemberDeclaration,
    name: &Name,
    first_name: &Name,
    first_value: u32,
) -> SpanDiagnostic {
    let (quoted_name, value) = (quote_text(name), member.get_value());
    let (rule, message, hint) = if member.is_from_overlay {
        (
            Rule::OverlayConflict,
            format!("{quoted_name} is {value} here, but is already {first_value}"),
            "use that value, or another name",
        )
    } else {
        (
            Rule::DuplicateName,
            format!("{quoted_name} has two values in `{list_name}`: {first_value} and {value}"),
            "rename one of them",
        )
    };
    SpanDiagnostic::new(rule, name.span, message)
        .with_related(first_name.span, format!("it is {first_value} here"))
        .with_hint(hint)
}

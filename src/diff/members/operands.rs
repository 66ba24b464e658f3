//! Compares the operands of two instructions, or the parameters of two enumerants.

use foldhash::HashSet;

use super::{Comparer, Scope};
use crate::diff::change::ChangeKind::{OperandNamesChanged, OperandsChanged};
use crate::diff::change::Severity::{Binary, Compatible};
use crate::model::{Member, Operand};

/// Each pair of renamed operands is compared, so their number is bounded.
const MAX_RENAMED_OPERANDS: usize = 32;

/// An operand with the name of its kind, which unlike the id is comparable between models.
#[derive(Clone, Copy)]
pub(super) struct ResolvedOperand<'a> {
    kind_name: &'a str,
    operand: &'a Operand,
}

/// The old operands, then the new ones.
type OperandLists<'a> = [Vec<ResolvedOperand<'a>>; 2];

impl<'a> Comparer<'_, 'a> {
    pub(super) fn resolve_operands(&self, old: Member<'a>, new: Member<'a>) -> OperandLists<'a> {
        [(self.scope.models[0], old), (self.scope.models[1], new)].map(|(model, member)| {
            member
                .operands
                .iter()
                .map(|operand| ResolvedOperand { kind_name: model.get_kind_name(&operand.kind), operand })
                .collect()
        })
    }

    pub(super) fn compare_operands(&mut self, old: Member<'a>, new: Member<'a>) {
        let lists = self.resolve_operands(old, new);
        let has_same_signature = compare_pairwise(&lists, |old, new| old.kind_name == new.kind_name);
        if has_same_signature && compare_pairwise(&lists, |old, new| old.operand.name == new.operand.name) {
            return;
        }
        if has_same_signature && !is_reordered(&lists) {
            let names = [old, new]
                .map(|member| member.operands.iter().filter_map(|operand| operand.name.as_deref()).collect::<Vec<_>>());
            self.report_change(new, OperandNamesChanged, Compatible, names);
        } else {
            let severity = if self.has_same_encoding(&lists) { Compatible } else { Binary };
            self.report_change(
                new,
                OperandsChanged,
                severity,
                lists.map(|list| list.into_iter().map(describe_operand).collect::<Vec<_>>()),
            );
        }
    }

    /// Returns true if both lists are encoded alike, even if their kinds have other names.
    pub(super) fn has_same_encoding(&self, lists: &OperandLists<'a>) -> bool {
        let Scope { kind_successors, id_kinds, .. } = self.scope;
        let is_equivalent = |old: &str, new: &str| {
            old == new || kind_successors.get(old) == Some(&new) || id_kinds.contains(old) && id_kinds.contains(new)
        };
        // A core operand of an unknown kind is an error, which the new side corrects.
        let is_invalid = |old: ResolvedOperand<'_>| self.is_core() && old.operand.kind.get_id().is_none();
        compare_pairwise(lists, |old, new| is_equivalent(old.kind_name, new.kind_name) || is_invalid(old))
            && !is_reordered(lists)
    }
}

/// Returns true if the lists have the same length and quantifiers, and `is_match` holds at each index.
fn compare_pairwise<'a>(
    [old, new]: &OperandLists<'a>,
    is_match: impl Fn(ResolvedOperand<'a>, ResolvedOperand<'a>) -> bool,
) -> bool {
    old.len() == new.len()
        && old
            .iter()
            .zip(new)
            .all(|(&old, &new)| old.operand.quantifier == new.operand.quantifier && is_match(old, new))
}

/// Returns true if an operand moved to another position, judged by the names or by the kinds.
///
/// Both lists have the same length. Other operands may have been renamed at the same time.
fn is_reordered([old, new]: &OperandLists<'_>) -> bool {
    let normalize_name =
        |operand| get_plain_name(operand).to_lowercase().replace(|character: char| !character.is_alphanumeric(), "");
    let names = old.iter().map(normalize_name).zip(new.iter().map(normalize_name));
    let (lost_names, gained_names): (HashSet<String>, HashSet<String>) = names.filter(|(old, new)| old != new).unzip();
    let kinds = old.iter().zip(new).map(|(old, new)| (old.kind_name, new.kind_name));
    let (lost_kinds, gained_kinds): (HashSet<&str>, HashSet<&str>) = kinds.filter(|(old, new)| old != new).unzip();
    lost_names.intersection(&gained_names).any(|name| !name.is_empty())
        || !lost_kinds.is_disjoint(&gained_kinds)
        || has_reworded_swap(old, new)
}

/// Returns true if two operands are exchanged and both names gain or lose words, as from `Object` to `Stored Object`.
fn has_reworded_swap(old: &[ResolvedOperand<'_>], new: &[ResolvedOperand<'_>]) -> bool {
    let split_words = |operand| -> HashSet<String> {
        let words = get_plain_name(operand).split(|character: char| !character.is_alphanumeric());
        words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    let is_related = |a: &HashSet<String>, b: &HashSet<String>| !a.is_disjoint(b) && (a.is_subset(b) || b.is_subset(a));
    let names = old.iter().map(split_words).zip(new.iter().map(split_words));
    let renamed: Vec<_> = names.filter(|(old, new)| !is_related(old, new)).take(MAX_RENAMED_OPERANDS).collect();
    renamed
        .iter()
        .any(|first| renamed.iter().any(|second| is_related(&first.0, &second.1) && is_related(&second.0, &first.1)))
}

/// Returns text such as `IdRef? (Initializer)`.
fn describe_operand(operand: ResolvedOperand<'_>) -> String {
    let kind = operand.operand.quantifier.format_kind(operand.kind_name);
    match get_plain_name(&operand) {
        "" => kind,
        name => format!("{kind} ({name})"),
    }
}

fn get_plain_name<'a>(operand: &ResolvedOperand<'a>) -> &'a str {
    operand.operand.get_plain_name()
}

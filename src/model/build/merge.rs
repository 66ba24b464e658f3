//! Validates a list of instructions or enumerants, and merges the declarations that share a value.
//!
//! Two declarations share a value when an older grammar lists an alias separately, and when an overlay repeats a member.

use std::collections::hash_map::Entry;

use foldhash::{HashMap, HashSet};

use super::aliases::{describe_overlay_member, merge_aliases};
use super::conflicts::{check_shared_value, create_name_conflict};
use super::kinds::ValidKind;
use super::{validate_name, validate_number};
use crate::diagnostic::{DiagnosticCollector, Rule, SpanDiagnostic};
use crate::model::{
    CAPABILITY_KIND_NAME, Category, ListedMember, Name, OPCODE_ENUM_NAME, OverlayMember, VendorSuffixes,
};
use crate::parser::{Document, Key, MemberDeclaration};
use crate::text::quote_text;

/// The declarations of one enumeration.
pub(super) struct MemberList<'d> {
    name: &'d str,
    is_mask: bool,
    members: &'d mut Vec<MemberDeclaration>,
}

impl<'d> MemberList<'d> {
    pub(super) fn from_instructions(members: &'d mut Vec<MemberDeclaration>) -> Self {
        Self { name: OPCODE_ENUM_NAME, is_mask: false, members }
    }

    pub(super) fn from_kind(ValidKind { category, declaration }: &'d mut ValidKind) -> Self {
        Self { name: &declaration.name, is_mask: *category == Category::BitEnum, members: &mut declaration.enumerants }
    }
}

/// The properties of a document that decide which declarations may be merged.
pub(super) struct MergePolicy {
    is_core: bool,
    /// `Some` if the document uses `aliases`. It then has no reason to give unrelated names one value.
    vendor_suffixes: Option<VendorSuffixes>,
}

/// What happens to one declaration.
#[derive(Clone, Copy, PartialEq)]
enum Decision {
    Keep,
    /// Merge it into the declaration at this index, which is its own if it only repeats one of its names.
    MergeInto(usize),
    Discard,
}

impl MergePolicy {
    pub(super) fn new(document: &Document, is_core: bool) -> Self {
        let iter_members = || document.iter_member_lists().flatten().filter(|member| !member.is_from_overlay);
        // In a strictly ascending list no two declarations share a value, so the suffixes are rarely needed.
        let is_ascending =
            |list: &[MemberDeclaration]| list.is_sorted_by(|a, b| b.is_from_overlay || a.get_value() < b.get_value());
        let needs_suffixes =
            !document.iter_member_lists().all(is_ascending) && iter_members().any(|member| !member.aliases.is_empty());
        let extensions = iter_members().flat_map(|member| &member.extensions).map(Name::as_str);
        Self { is_core, vendor_suffixes: needs_suffixes.then(|| VendorSuffixes::from_extensions(extensions)) }
    }

    /// Leaves one valid declaration per value in `list`, sorted by value. Returns what a set's header lists.
    pub(super) fn merge_members(
        &self,
        list: MemberList<'_>,
        overlay_members: &mut Vec<OverlayMember>,
        diagnostics: &mut DiagnosticCollector,
    ) -> Vec<ListedMember> {
        let decisions = self.decide_members(&list, diagnostics);
        let MemberList { name: enumeration_name, members, .. } = list;
        let iter_valid = || members.iter().zip(&decisions).filter(|(_, decision)| **decision != Decision::Discard);

        let mut listed_members = Vec::new();
        if !self.is_core {
            let mut listed_names = HashSet::default();
            let listed =
                iter_valid().map(|(member, _)| member).filter(|member| listed_names.insert(member.name.as_str()));
            listed_members
                .extend(listed.map(|member| ListedMember { name: member.name.clone(), number: member.number.clone() }));
        }
        let mut repeats: HashMap<usize, Vec<usize>> = HashMap::default();
        for (index, (member, &decision)) in members.iter().zip(&decisions).enumerate() {
            if let Decision::MergeInto(first_index) = decision {
                repeats.entry(first_index).or_default().extend((first_index != index).then_some(index));
            }
            if member.is_from_overlay && decision != Decision::Discard {
                let first =
                    if let Decision::MergeInto(first_index) = decision { &members[first_index] } else { member };
                overlay_members.push(describe_overlay_member(enumeration_name, member, first));
            }
        }
        for (first_index, indices) in repeats {
            let repeats: Vec<MemberDeclaration> =
                indices.iter().map(|&index| std::mem::take(&mut members[index])).collect();
            merge_aliases(&mut members[first_index], &repeats, enumeration_name == CAPABILITY_KIND_NAME);
        }

        let mut is_kept = (0..)
            .zip(decisions)
            .map(|(index, decision)| [Decision::Keep, Decision::MergeInto(index)].contains(&decision));
        members.retain(|_| is_kept.next() == Some(true));
        sort_members(members);
        listed_members
    }

    fn decide_members(&self, list: &MemberList<'_>, diagnostics: &mut DiagnosticCollector) -> Vec<Decision> {
        let members = &list.members[..];
        let mut name_values: HashMap<&Name, u32> =
            HashMap::with_capacity_and_hasher(members.len() * 9 / 8, Default::default());
        let mut value_indices: HashMap<u32, usize> = HashMap::default();
        let has_unique_values = members.is_sorted_by(|a, b| a.get_value() < b.get_value());
        let decide_member = |(index, member): (usize, _)| {
            let member: &MemberDeclaration = member;
            let Some(value) = self.validate_member(list, member, diagnostics) else { return Decision::Discard };
            // The usual member needs one look-up.
            if has_unique_values
                && member.aliases.is_empty()
                && let Entry::Vacant(entry) = name_values.entry(&member.name)
            {
                entry.insert(value);
                return Decision::Keep;
            }
            let mut repeats_name = false;
            for name in member.iter_names() {
                match name_values.get_key_value(name) {
                    None => {}
                    Some((_, &first_value)) if first_value == value => repeats_name = true,
                    Some((first_name, &first_value)) => {
                        diagnostics.report_error(create_name_conflict(
                            list.name,
                            member,
                            name,
                            first_name,
                            first_value,
                        ));
                        return Decision::Discard;
                    }
                }
            }
            let first_index = *value_indices.entry(value).or_insert(index);
            if first_index != index
                && !check_shared_value(
                    self.vendor_suffixes.as_ref(),
                    &members[first_index],
                    member,
                    repeats_name,
                    diagnostics,
                )
            {
                return Decision::Discard;
            }
            for name in member.iter_names() {
                repeats_name |= name_values.insert(name, value).is_some();
            }
            if first_index != index || repeats_name { Decision::MergeInto(first_index) } else { Decision::Keep }
        };
        members.iter().enumerate().map(decide_member).collect()
    }

    /// Returns the value of `member` if its names and its number are valid.
    fn validate_member(
        &self,
        list: &MemberList<'_>,
        member: &MemberDeclaration,
        diagnostics: &mut DiagnosticCollector,
    ) -> Option<u32> {
        let is_instruction = list.name == OPCODE_ENUM_NAME;
        let [name_key, number_key] =
            if is_instruction { [Key::Opname, Key::Opcode] } else { [Key::Enumerant, Key::Value] };
        // Not short-circuited: each name and the number are independent errors.
        let mut has_valid_names = validate_name(&member.name, name_key, diagnostics);
        member.aliases.iter().for_each(|alias| has_valid_names &= validate_name(alias, Key::Aliases, diagnostics));

        let describe_subject = || format!("the {} of {}", number_key.as_str(), quote_text(&member.name));
        let max = if self.is_core && is_instruction { u16::MAX.into() } else { u32::MAX };
        let value = validate_number(&member.number, max, describe_subject, diagnostics)?;
        if self.is_core && list.is_mask && value.count_ones() > 1 {
            diagnostics.report_error(
                SpanDiagnostic::new(
                    Rule::BadNumber,
                    member.number.lexeme.span,
                    format!("{} has several bits", describe_subject()),
                )
                .with_hint("an enumerant of a core mask is one bit, such as \"0x0010\", or zero"),
            );
            return None;
        }
        has_valid_names.then_some(value)
    }
}

/// Records grammar order, in which an overlay's member precedes the first greater one, and then sorts by value.
fn sort_members(members: &mut [MemberDeclaration]) {
    let is_sorted = members.is_sorted_by_key(MemberDeclaration::get_value);
    if !is_sorted {
        let mut highest_value = 0;
        for member in members.iter_mut() {
            highest_value = highest_value.max(member.get_value());
            member.source_index = if member.is_from_overlay { member.get_value() } else { highest_value };
        }
        members.sort_by_cached_key(|member| member.source_index);
    }
    members.iter_mut().zip(0..).for_each(|(member, index)| member.source_index = index);
    if !is_sorted {
        members.sort_by_cached_key(MemberDeclaration::get_value);
    }
}

//! Compares grammars, sets and kinds as wholes, and pairs the enumerations whose members are then compared.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use serde_json::Value;

use super::change::ChangeKind::*;
use super::change::Severity::{Binary, Compatible, Source};
use super::change::{Change, ChangeKind, Severity};
use super::members::{self, Scope};
use super::sides::{Sides, Subject};
use super::{new_kinds, registry};
use crate::backend::Options;
use crate::model::{
    CapabilityId, Enumerant, Enumeration, ExtInstSet, IdRole, Member, Model, Name, OperandKind, OperandKindData,
    SetHeader,
};

pub(super) fn list_changes(sides: &Sides, options: &Options) -> Vec<Change> {
    let models @ [old, new] = sides.models.each_ref();
    let id_kinds = models.into_iter().flat_map(|model| &model.kinds).filter(|kind| is_id_reference(kind));
    let core = Scope {
        set_file_name: None,
        sides,
        models,
        has_only_names: sides.subject == Subject::NamesAndValues,
        options,
        targets: &options.select_targets(),
        capability_successors: &find_capability_successors(old, new),
        id_kinds: &id_kinds.map(|kind| kind.name.as_str()).collect(),
        kind_successors: find_renamed_kinds(&old.kinds, &new.kinds),
    };
    let mut changes = Vec::new();
    if sides.subject == Subject::Grammars {
        compare_core_metadata(models, &mut changes);
    }
    if sides.subject != Subject::SingleSet {
        compare_kinds(&core, models.map(|model| Some((model.get_opcodes(), &model.kinds[..]))), None, &mut changes);
        report_adopted_members(models, &mut changes);
        new_kinds::assign_kind_extensions(models, &mut changes);
    }
    if sides.subject != Subject::NamesAndValues {
        let mut set_pairs = pair_by_key(&old.sets, &new.sets, |set| set.file_name.as_str());
        set_pairs.sort_keys();
        for (file_name, sets) in set_pairs {
            compare_sets(Scope { set_file_name: Some(file_name), ..core.clone() }, sets, &mut changes);
        }
    }
    if let (Some(old), Some(new)) = (&old.registry, &new.registry) {
        registry::compare_registries([old, new], &mut changes);
    }
    changes
}

fn compare_core_metadata(models: [&Model; 2], changes: &mut Vec<Change>) {
    let create_change = |kind, severity| Change::new(None, "", kind, severity);
    let magic_numbers = models.map(|model| format!("{:#010x}", model.magic_number));
    let versions = models.map(|model| format!("{} revision {}", model.version, model.revision));
    let banners = models.map(|model| list_texts(&model.copyright));
    changes.extend(report_if_changed(create_change(MagicNumberChanged, Binary), magic_numbers));
    changes.extend(report_if_changed(create_change(GrammarVersionChanged, Compatible), versions));
    changes.extend(report_if_changed(create_change(BannerChanged, Compatible), banners));
}

/// Reports the members that only an overlay had on the old side, and that the new base grammar has too.
fn report_adopted_members([old, new]: [&Model; 2], changes: &mut Vec<Change>) {
    let overlay_only = old.overlay_members.iter().filter(|member| !member.is_in_base);
    let mut overlay_only: HashSet<_> = overlay_only.map(|member| (&member.enumeration_name, member.value)).collect();
    for member in &new.overlay_members {
        if member.is_in_base && overlay_only.remove(&(&member.enumeration_name, member.value)) {
            let change = Change::new(None, &member.enumeration_name, OverlayAdopted, Compatible);
            changes.push(Change {
                name: member.name.to_string(),
                value: Some(member.value),
                span: member.name.span,
                ..change
            });
        }
    }
}

/// Returns the file name and the prefix of the set's generated header, or `None` if it is unknown whether it has one.
fn describe_header(set: &ExtInstSet) -> Option<Option<String>> {
    match &set.header {
        SetHeader::Generated { prefix, file_name } => Some(Some(format!("{file_name} with the prefix {prefix}"))),
        SetHeader::HandWritten | SetHeader::None => Some(None),
        SetHeader::Unknown => None,
    }
}

fn compare_sets<'a>(mut scope: Scope<'a>, sets: [Option<&'a ExtInstSet>; 2], changes: &mut Vec<Change>) {
    let span = sets[1].map_or_default(|set| set.span);
    let create_change = |kind, severity| Change { span, ..Change::new(scope.set_file_name, "", kind, severity) };
    let set_change = match sets {
        [Some(old), Some(new)] => {
            let numbers = [old, new].map(|set| [("version", set.get_version()), ("revision", set.get_revision())]);
            // The header has a constant for each of the two numbers.
            let loses_constant =
                numbers[0].iter().zip(&numbers[1]).any(|(old, new)| old.1.is_some() && new.1.is_none());
            let versions = numbers.map(|numbers| {
                numbers
                    .iter()
                    .filter_map(|(key, number)| Some(format!("{key} {}", (*number)?)))
                    .collect::<Vec<_>>()
                    .join(" ")
            });
            let banners = [old, new].map(|set| set.copyright.as_deref().map(list_texts));
            changes.extend(report_if_changed(
                create_change(GrammarVersionChanged, if loses_constant { Source } else { Compatible }),
                versions,
            ));
            changes.extend(report_if_changed(create_change(BannerChanged, Compatible), banners));
            if let [Some(before), Some(after)] = [old, new].map(|set| set.import_name.as_deref()) {
                // A wildcard that still covers the old string is a relaxation.
                let severity = if new.matches_import(before) { Compatible } else { Binary };
                changes.extend(report_if_changed(create_change(ImportNameChanged, severity), [before, after]));
            }
            if let [Some(before), Some(after)] = [old, new].map(describe_header) {
                let severity =
                    if before.is_some() && new.header != SetHeader::HandWritten { Source } else { Compatible };
                changes.extend(report_if_changed(create_change(SetHeaderChanged, severity), [before, after]));
            }
            scope.kind_successors.extend(find_renamed_kinds(&old.kinds, &new.kinds));
            None
        }
        [Some(_), None] => Some(create_change(SetRemoved, Binary)),
        [None, _] => Some(create_change(SetAdded, Compatible)),
    };
    let cause = set_change.as_ref().map(|change| change.change);
    changes.extend(set_change);
    compare_kinds(&scope, sets.map(|set| set.map(|set| (set.get_opcodes(), &set.kinds[..]))), cause, changes);
}

/// Compares the instructions and the kinds of each side. `cause` is the change to a set that only one side has.
fn compare_kinds<'a>(
    scope: &Scope<'a>,
    sides: [Option<(Enumeration<'a>, &'a [OperandKind])>; 2],
    cause: Option<ChangeKind>,
    changes: &mut Vec<Change>,
) {
    let opcodes = sides.map(|side| side.map(|(opcodes, _)| opcodes));
    members::compare_members(scope, opcodes, cause, changes);

    let [old_kinds, new_kinds] = sides.map(|side| side.map_or_default(|(_, kinds)| kinds));
    let mut pairs = pair_by_key(old_kinds, new_kinds, |kind| kind.name.as_str());
    // A header has only enums, and may omit an empty one.
    pairs.retain(|_, kinds| {
        !scope.has_only_names || kinds.iter().flatten().any(|kind| !kind.get_enumerants().is_empty())
    });
    let predecessors: HashMap<&str, &str> = scope.kind_successors.iter().map(|(&old, &new)| (new, old)).collect();
    let to_enumerations = |kinds: [Option<&'a OperandKind>; 2]| {
        [0, 1].map(|side| Some(Enumeration::from_kind(opcodes[side]?.set, kinds[side]?)))
    };

    for (&name, &kinds) in &pairs {
        let span = kinds[1].map_or_default(|kind| kind.name.span);
        let create_change =
            |kind, severity| Change { part_of: cause, span, ..Change::new(scope.set_file_name, name, kind, severity) };
        let kind_change = match kinds {
            [Some(old), Some(new)] => {
                let definitions = [describe_kind(scope.models[0], old), describe_kind(scope.models[1], new)];
                changes.extend(report_if_changed(create_change(KindChanged, Binary), definitions));
                let docs = [old, new].map(|kind| kind.doc.as_deref().filter(|_| !scope.has_only_names));
                changes.extend(report_if_changed(create_change(DocChanged, Compatible), docs));
                None
            }
            [Some(old), None] => Some(match scope.kind_successors.get(name) {
                Some(&successor) => Change {
                    kind: successor.to_owned(),
                    old_kind: Some(name.to_owned()),
                    ..create_change(KindRenamed, Source).with_values(name, successor)
                },
                None => create_change(KindRemoved, classify_kind_removal(old)),
            }),
            [None, _] if predecessors.contains_key(name) => {
                Some(Change { part_of: Some(KindRenamed), ..create_change(KindAdded, Compatible) })
            }
            [None, _] => Some(create_change(KindAdded, Compatible)),
        };
        // The enumerants of a new kind are still listed under their extensions.
        let kind_cause = kind_change
            .as_ref()
            .map(|change| change.part_of.unwrap_or(change.change))
            .filter(|&kind| kind != KindAdded);
        changes.extend(kind_change);
        members::compare_members(scope, to_enumerations(kinds), cause.or(kind_cause), changes);

        let successor = scope.kind_successors.get(name).and_then(|successor| pairs.get(successor)?[1]);
        if let ([old @ Some(_), None], Some(_)) = (kinds, successor) {
            // The names are already reported under each of the kind's two names.
            let mut member_changes = Vec::new();
            members::compare_members(scope, to_enumerations([old, successor]), None, &mut member_changes);
            member_changes.retain(|change| !matches!(change.change, Added | Removed | Renumbered));
            changes
                .extend(member_changes.into_iter().map(|change| Change { old_kind: Some(name.to_owned()), ..change }));
        }
    }
}

fn report_if_changed<T: PartialEq + Into<Value>>(change: Change, [old, new]: [T; 2]) -> Option<Change> {
    (old != new).then(|| change.with_values(old, new))
}

pub(super) fn list_texts(names: &[Name]) -> Vec<&str> {
    names.iter().map(Name::as_str).collect()
}

/// Returns the items of both sides by key, in the old side's order and then the new one's.
fn pair_by_key<'a, T>(
    old: &'a [T],
    new: &'a [T],
    get_key: impl Fn(&'a T) -> &'a str,
) -> IndexMap<&'a str, [Option<&'a T>; 2]> {
    let mut pairs: IndexMap<&str, [Option<&T>; 2]> =
        old.iter().map(|item| (get_key(item), [Some(item), None])).collect();
    new.iter().for_each(|item| pairs.entry(get_key(item)).or_default()[1] = Some(item));
    pairs
}

fn describe_kind(model: &Model, kind: &OperandKind) -> String {
    let bases: Vec<&str> = kind.get_bases().iter().map(|base| model.get_kind_name(base)).collect();
    if bases.is_empty() {
        kind.get_category_name().to_owned()
    } else {
        format!("{} of {}", kind.get_category_name(), bases.join(", "))
    }
}

fn classify_kind_removal(kind: &OperandKind) -> Severity {
    match kind.get_enumerants() {
        [_, ..] => Binary,
        [] if kind.is_enum() => Source,
        [] => Compatible,
    }
}

/// Maps each removed kind to an added kind with the same enumerants.
fn find_renamed_kinds<'a>(old: &'a [OperandKind], new: &'a [OperandKind]) -> HashMap<&'a str, &'a str> {
    let pairs = pair_by_key(old, new, |kind| kind.name.as_str());
    let iter_unpaired = |side: usize| {
        let kinds = pairs.values().filter(move |kinds| kinds[1 - side].is_none()).filter_map(move |kinds| kinds[side]);
        kinds.filter(|kind| !kind.get_enumerants().is_empty()).map(|kind| {
            // A header has no name for a mask's zero.
            let enumerants = kind.get_enumerants().iter().filter(|enumerant| enumerant.value != 0 || !kind.is_mask());
            let contents: Vec<_> = enumerants.map(|enumerant| (enumerant.value, enumerant.name.as_str())).collect();
            ((kind.is_mask(), contents), kind.name.as_str())
        })
    };
    let mut added: HashMap<_, _> = iter_unpaired(1).collect();
    iter_unpaired(0).filter_map(|(contents, name)| Some((name, added.remove(&contents)?))).collect()
}

/// Returns the new id of each old capability, found by its names or else by its value, so that a rename is no change.
fn find_capability_successors<'a>(old: &'a Model, new: &'a Model) -> Vec<Option<CapabilityId>> {
    let iter_names = |capability: &'a Enumerant| Member::from(capability).iter_names();
    let capabilities = new.get_capabilities();
    let indices: HashMap<_, _> = capabilities
        .iter()
        .zip(0..)
        .flat_map(|(capability, index)| iter_names(capability).map(move |name| (name, index)))
        .collect();
    let find_successor = |capability: &'a Enumerant| {
        let index = iter_names(capability).find_map(|name| indices.get(name).copied());
        index.or_else(|| capabilities.binary_search_by_key(&capability.value, |other| other.value).ok())
    };
    old.get_capabilities().iter().map(|capability| find_successor(capability).map(CapabilityId::from_index)).collect()
}

/// Returns true for the kinds that refer to an id, which all have the same encoding.
fn is_id_reference(kind: &OperandKind) -> bool {
    matches!(kind.data, OperandKindData::Id(IdRole::Reference))
}

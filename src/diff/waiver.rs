//! Marks the changes that the caller accepts.

use std::str::FromStr;

use foldhash::HashSet;

use super::change::{Change, ChangeKind};
use crate::error::{Error, Result};
use crate::source::parse_set_name;

/// Changes that are still reported, but that [`Comparison::worst`](crate::Comparison::worst) ignores.
///
/// It parses from `CHANGE` or `CHANGE:NAME`, such as `to-string-changed` or `renumbered:Capability.Shader`. `NAME` is
/// an old or new name, with or without its kind, or else the name of a kind or of an extended set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Waiver {
    change: ChangeKind,
    name: Option<String>,
}

impl FromStr for Waiver {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (id, name) = text.split_once(':').map_or((text, None), |(id, name)| (id, Some(name)));
        let change = ChangeKind::ALL.iter().find(|kind| kind.get_id() == id);
        let change = *change
            .ok_or_else(|| Error::from_unknown_name("change", id, ChangeKind::ALL.iter().map(|kind| kind.get_id())))?;
        if name == Some("") {
            return Err(Error::Usage(format!("a name must follow `{id}:`; omit the colon to allow every such change")));
        }
        Ok(Self { change, name: name.map(str::to_owned) })
    }
}

impl Waiver {
    fn matches_change(&self, change: &Change) -> bool {
        let matches_name = |name: &str| {
            let set_name = parse_set_name(&change.set).unwrap_or(&change.set);
            let unqualified = name.strip_prefix(set_name).and_then(|rest| rest.strip_prefix('.')).unwrap_or(name);
            let unqualified =
                unqualified.strip_prefix(&change.kind).and_then(|rest| rest.strip_prefix('.')).unwrap_or(unqualified);
            [&change.name, change.get_old_name(), &change.kind].contains(&unqualified)
                || [set_name, &change.set, change.old_kind.as_deref().unwrap_or_default()].contains(&name)
        };
        self.change == change.change && self.name.as_deref().is_none_or(matches_name)
    }
}

/// Sets `allowed` in each change that a waiver matches, and in the changes that are part of it.
pub(super) fn apply_waivers(waivers: &[Waiver], changes: &mut [Change]) {
    let mut allowed_causes = HashSet::default();
    for change in changes.iter_mut().filter(|change| waivers.iter().any(|waiver| waiver.matches_change(change))) {
        change.allowed = true;
        let kinds = [&change.kind].into_iter().chain(&change.old_kind);
        allowed_causes.extend(kinds.map(|kind| (change.change, change.set.clone(), kind.clone(), change.value)));
    }
    for change in changes {
        // The cause is a change to the same member, kind or set.
        let subjects = [(change.kind.as_str(), change.value), (&change.kind, None), ("", None)];
        let is_allowed_cause = |cause| {
            subjects
                .iter()
                .any(|&(kind, value)| allowed_causes.contains(&(cause, change.set.clone(), kind.to_owned(), value)))
        };
        change.allowed |= change.part_of.is_some_and(is_allowed_cause);
    }
}

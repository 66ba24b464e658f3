//! Resolves an argument that is a path, `bundled`, a git revision or a range of revisions.

use std::ffi::OsStr;
use std::path::Path;

use spirv_bindgen::{Error, Grammar, Result, merge_base};

/// Opens the old and the new side. Without `new`, `old` must be a range.
pub(super) fn open_sides(old: &OsStr, new: Option<&OsStr>) -> Result<[Grammar; 2]> {
    match new {
        Some(new) => Ok([open_side(old)?, open_side(new)?]),
        None => open_range(&old.to_string_lossy()),
    }
}

/// Opens a path, `bundled`, `REV` or `REV:PATH`. An existing path takes precedence.
pub(super) fn open_side(argument: &OsStr) -> Result<Grammar> {
    match argument.to_str().filter(|_| !Path::new(argument).exists()) {
        None => Grammar::open(argument),
        Some("bundled") => Ok(Grammar::bundled()),
        Some(revision) => Grammar::at_revision(revision),
    }
}

/// Opens `A...B` or `A..B` as in `git diff`, where an omitted end is `HEAD`. `:PATH` may follow.
fn open_range(argument: &str) -> Result<[Grammar; 2]> {
    let (revisions, path) = argument.split_at(argument.find(':').unwrap_or(argument.len()));
    let default_to_head = |revision: &str| if revision.is_empty() { "HEAD" } else { revision }.to_owned();
    let (old, new) = match (revisions.split_once("..."), revisions.split_once("..")) {
        (Some((a, b)), _) => (merge_base(&default_to_head(a), &default_to_head(b))?, default_to_head(b)),
        (None, Some((a, b))) if !Path::new(argument).exists() => (default_to_head(a), default_to_head(b)),
        _ => {
            return Err(Error::Usage(
                "give two grammars, such as `diff HEAD .`, or one range, such as `diff main...HEAD`".to_owned(),
            ));
        }
    };
    Ok([Grammar::at_revision(&(old + path))?, Grammar::at_revision(&(new + path))?])
}

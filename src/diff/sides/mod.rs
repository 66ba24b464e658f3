//! Loads the two sides of a comparison.

mod plan;

use std::sync::Arc;

use foldhash::HashMap;
use plan::Plan;

use crate::backend::{Selection, Symbol};
use crate::diagnostic::Rule;
use crate::error::Result;
use crate::loader::{Grammar, Loader};
use crate::model::Model;
use crate::parser::parse_header;
use crate::source::{CORE_FILE_NAME, SourceFile};

/// What is compared.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    /// The core grammars, and the sets and registries if both sides are directories.
    Grammars,
    /// One extended set. The core grammars only resolve its references.
    SingleSet,
    /// What a core header can show.
    NamesAndValues,
}

/// The old side, then the new one.
pub(super) struct Sides {
    pub(super) models: [Model; 2],
    /// The grammar files that are compared, under their names in SPIRV-Headers.
    pub(super) files: [Vec<(String, Arc<SourceFile>)>; 2],
    pub(super) subject: Subject,
    /// See `Header::collect_irregular_identifiers`. It is empty unless the old side is a header.
    irregular_identifiers: HashMap<[String; 2], Vec<String>>,
}

/// Calls `run_step` for one side, with errors as warnings if `side` is the old one.
///
/// A change that corrects a mistake has that mistake in its old side, and must be able to pass.
pub(super) fn run_for_side<T>(
    side: usize,
    loader: &mut Loader,
    run_step: impl FnOnce(&mut Loader) -> Result<Option<T>>,
) -> Result<T> {
    if loader.diagnostics.has_errors() {
        return Err(loader.take_error());
    }
    let result = run_step(loader)?.ok_or_else(|| loader.take_error())?;
    if side == 0 {
        loader.diagnostics.demote_errors();
    }
    Ok(result)
}

impl Sides {
    /// Returns the identifiers of `symbol` in the old header, if they differ from those that a target would write.
    pub(super) fn find_irregular_identifiers(&self, symbol: Symbol<'_>) -> Option<&Vec<String>> {
        let Symbol::Member(enumeration, name, _) = symbol else { return None };
        self.irregular_identifiers.get(&[enumeration.get_name(), name].map(str::to_owned))
    }

    /// `base` is `DiffOptions::base`. `patch_targets` are the targets whose files will be rendered, if any.
    pub(super) fn load_grammars(
        arguments: [&Grammar; 2],
        base: Option<&Grammar>,
        patch_targets: Option<&Selection>,
        loader: &mut Loader,
    ) -> Result<Self> {
        let Plan { grammars, is_header, subject, scope } = Plan::from_arguments(arguments, base, patch_targets)?;
        let mut models: [Model; 2] = Default::default();
        for side in [0, 1].into_iter().filter(|&side| !is_header[side]) {
            let set_files = grammars[side].files.sets.iter().flatten().filter(|_| subject == Subject::SingleSet);
            let has_compared_set = |model: &Model| {
                set_files.clone().all(|file| model.sets.iter().any(|set| set.file_name == file.file_name))
            };
            models[side] = run_for_side(side, loader, |loader| {
                Ok(loader.load_model(&grammars[side], scope)?.filter(has_compared_set))
            })?;
        }
        for side in [0, 1].into_iter().filter(|&side| is_header[side]) {
            let bundled = is_header[1 - side].then(|| Grammar::bundled().load_model()).transpose()?;
            let reference = bundled.as_deref().unwrap_or(&models[1 - side]);
            models[side] = run_for_side(side, loader, |loader| loader.load_core_header(&grammars[side], reference))?;
        }

        for side in [0, 1].into_iter().filter(|&side| grammars[side].is_subset()) {
            let subset = &grammars[side].subset;
            // An invalid declaration may be the reason that an extension is unknown.
            if !loader.diagnostics.has_errors() && (side == 0 || *subset != grammars[0].subset) {
                // An extension that only one side has is valid here.
                let sides_with_subset = [0, 1].into_iter().filter(|&other| grammars[other].subset == *subset);
                subset.validate_against(&sides_with_subset.map(|other| &models[other]).collect::<Vec<_>>())?;
            }
            run_for_side(side, loader, |loader| {
                subset.apply_subset(&mut models[side], &mut loader.diagnostics);
                Ok(Some(()))
            })?;
        }

        let old_header =
            if is_header[0] { loader.read_text(&grammars[0].files.main, Rule::NotAGrammar)? } else { None };
        let irregular_identifiers =
            old_header.map_or_default(|source| parse_header(&source).collect_irregular_identifiers());

        let files = grammars.map(|Grammar { files, .. }| {
            let sets = files.sets.into_iter().flatten().map(|set| (set.file_name.clone(), set));
            sets.chain((subject == Subject::Grammars).then(|| (CORE_FILE_NAME.to_owned(), files.main))).collect()
        });
        Ok(Self { models, files, subject, irregular_identifiers })
    }
}

//! Decides from the classes of the two arguments what is compared, and which files that needs.

use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;

use super::Subject;
use crate::analysis::Subset;
use crate::backend::{Feature, Selection};
use crate::error::{Error, Result};
use crate::loader::{Grammar, ModelScope};
use crate::parser::{FileClass, Language};
use crate::source::tree::get_extension;
use crate::source::{GrammarFiles, REGISTRY_PATH, SET_SCRIPT_PATH, SourceFile, parse_set_name};
use crate::text::quote_text;

pub(super) struct Plan {
    /// The main file of each is a core grammar, unless `is_header` is true for that side.
    pub(super) grammars: [Grammar; 2],
    pub(super) is_header: [bool; 2],
    pub(super) subject: Subject,
    pub(super) scope: ModelScope,
}

impl Plan {
    pub(super) fn from_arguments(
        arguments: [&Grammar; 2],
        base: Option<&Grammar>,
        patch_targets: Option<&Selection>,
    ) -> Result<Self> {
        let classes = [arguments[0].classify_side()?, arguments[1].classify_side()?];
        let is_header = classes.map(|class| class == FileClass::GeneratedOutput);
        for (argument, _) in arguments.iter().zip(is_header).filter(|(_, is_header)| *is_header) {
            let file = &argument.files.main;
            // These have enums too, but spell the names in another way.
            if get_extension(Path::new(&file.file_name))
                .is_some_and(|extension| Language::from_extension(&extension) != Language::C)
            {
                return Err(Error::Usage(format!(
                    "{} is not a C or C++ header; pass spirv.h, spirv.hpp, spirv.hpp11, spirv.json or the grammar of the same release",
                    quote_text(&file.display_name)
                )));
            }
        }
        let is_partial = classes.map(|class| matches!(class, FileClass::ExtInstSet | FileClass::Overlay));
        if base.is_some() && is_partial == [false; 2] {
            return Err(Error::Usage(
                "a base grammar applies only if a side is an overlay or an extended set".to_owned(),
            ));
        }
        let core_side = (0..2).find(|&side| classes[side] == FileClass::CoreGrammar);
        let base_files = base
            .or(core_side.map(|side| arguments[side]))
            .map_or_else(GrammarFiles::from_bundle, |grammar| grammar.files.clone());
        let mut plan = Self {
            grammars: arguments.map(Grammar::clone),
            is_header,
            subject: Subject::Grammars,
            scope: ModelScope::Sets,
        };

        // An edited copy of a set may have any name, and an overlay that is still empty looks like a set.
        let mut partial_names = [1, 0]
            .into_iter()
            .filter(|&side| is_partial[side])
            .map(|side| arguments[side].files.main.file_name.as_str());
        let set_file_name = partial_names.clone().find(|file_name| parse_set_name(file_name).is_some());
        match set_file_name.or(partial_names.next().filter(|_| !classes.contains(&FileClass::Overlay))) {
            Some(file_name) if is_header.contains(&true) => {
                return Err(Error::Usage(format!(
                    "{} is an extended set, which cannot be compared with a header",
                    quote_text(file_name)
                )));
            }
            Some(file_name) => plan.select_single_set(file_name, is_partial, &base_files)?,
            None => {
                for (grammar, _) in plan.grammars.iter_mut().zip(is_partial).filter(|(_, is_overlay)| *is_overlay) {
                    let overlay = std::mem::replace(&mut grammar.files, base_files.clone()).main;
                    grammar.overlays.push(overlay);
                }
                if is_header.contains(&true) {
                    plan.select_names_and_values()?
                } else {
                    plan.select_changed_files(patch_targets)?
                }
            }
        }
        Ok(plan)
    }

    /// Compares one set under `file_name` on both sides. A directory represents its file of that name.
    fn select_single_set(&mut self, file_name: &str, is_set_file: [bool; 2], base_files: &GrammarFiles) -> Result<()> {
        self.subject = Subject::SingleSet;
        for (Grammar { files, added_sets, .. }, is_set_file) in self.grammars.iter_mut().zip(is_set_file) {
            // An added set of the same name would replace the file on both sides.
            added_sets.retain(|set| set.file_name != file_name || !is_set_file);
            if is_set_file {
                let set = std::mem::replace(&mut files.main, Arc::clone(&base_files.main));
                files.sets = Some(vec![if set.file_name == file_name { set } else { rename_file(&set, file_name)? }]);
            } else if let Some(sets) = &mut files.sets {
                sets.retain(|set| set.file_name == file_name);
                if parse_set_name(file_name).is_none() {
                    let file_name = quote_text(file_name);
                    return Err(Error::Usage(format!(
                        "cannot tell which set of the directory {file_name} represents; pass that set's file instead of the directory"
                    )));
                }
            } else {
                // Loading the file as a set reports what it is instead.
                files.sets = Some(vec![std::mem::replace(&mut files.main, Arc::clone(&base_files.main))]);
            }
        }
        Ok(())
    }

    /// A header is compared as it is, so overlays and subsets apply only to a grammar on the other side.
    fn select_names_and_values(&mut self) -> Result<()> {
        (self.subject, self.scope) = (Subject::NamesAndValues, ModelScope::Core);
        let is_configured =
            |grammar: &Grammar| grammar.is_subset() || !grammar.overlays.is_empty() || !grammar.added_sets.is_empty();
        if self.is_header == [true; 2] && self.grammars.iter().any(is_configured) {
            return Err(Error::Usage(
                "overlays, sets and subsets apply to a grammar, but both sides are headers".to_owned(),
            ));
        }
        for (grammar, _) in self.grammars.iter_mut().zip(self.is_header).filter(|(_, is_header)| *is_header) {
            grammar.subset = Subset::default();
        }
        Ok(())
    }

    /// Omits the sets and the registry if they are the same on both sides, and nothing else depends on them.
    fn select_changed_files(&mut self, patch_targets: Option<&Selection>) -> Result<()> {
        self.scope = patch_targets.map_or(ModelScope::Sets, |targets| targets.get_scope().max(ModelScope::Sets));
        let [old, new] = &self.grammars;
        let (Some(old_sets), Some(new_sets)) = (&old.files.sets, &new.files.sets) else {
            self.grammars.iter_mut().for_each(|grammar| (grammar.files.sets, grammar.files.directory) = (None, None));
            return Ok(());
        };
        if has_changed_companion(&self.grammars, REGISTRY_PATH)? {
            self.scope = ModelScope::Everything;
        }
        let mut backends = patch_targets.into_iter().flat_map(Selection::iter_backends);
        let has_all_sets_in_one_file = backends
            .any(|backend| backend.scope >= ModelScope::Sets && backend.features.contains(Feature::CoreMembers));
        if has_all_sets_in_one_file
            || old.is_subset()
            || new.is_subset()
            || has_changed_companion(&self.grammars, SET_SCRIPT_PATH)?
        {
            return Ok(());
        }
        let old_contents =
            old_sets.iter().map(|set| Ok((&set.file_name, set.read_bytes()?))).collect::<Result<HashMap<_, _>>>()?;
        let mut unchanged_names = Vec::new();
        for set in new_sets {
            unchanged_names
                .extend((old_contents.get(&set.file_name) == Some(&set.read_bytes()?)).then(|| set.file_name.clone()));
        }
        for sets in self.grammars.iter_mut().filter_map(|grammar| grammar.files.sets.as_mut()) {
            sets.retain(|set| unchanged_names.binary_search(&set.file_name).is_err());
        }
        Ok(())
    }
}

/// Returns true if the file at `relative_path` differs between the sides, or only one of them has it.
fn has_changed_companion([old, new]: &[Grammar; 2], relative_path: &str) -> Result<bool> {
    Ok(match (old.files.open_companion(relative_path)?, new.files.open_companion(relative_path)?) {
        (Some(old), Some(new)) => old.read_bytes()? != new.read_bytes()?,
        (old, new) => old.is_some() != new.is_some(),
    })
}

/// Returns a copy of `file` whose `file_name`, which decides a set's name and header, is replaced.
fn rename_file(file: &SourceFile, file_name: &str) -> Result<Arc<SourceFile>> {
    let mut copy = SourceFile::from_bytes(file.display_name.clone(), file.read_bytes()?.to_vec());
    let unique = Arc::get_mut(&mut copy).expect("the copy has no other owner");
    (unique.file_name, unique.path) = (file_name.to_owned(), file.path.clone());
    Ok(copy)
}

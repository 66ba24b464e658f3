//! Groups the files that the caller names into grammars, so that a directory and a list of its files are equivalent.

use std::path::Path;
use std::sync::Arc;

use foldhash::HashSet;

use crate::analysis::Subset;
use crate::diagnostic::{DiagnosticCollector, Remedy, Rule, SpanDiagnostic};
use crate::error::Result;
use crate::loader::{Grammar, Loader, ModelScope};
use crate::model::Model;
use crate::parser::FileClass;
use crate::source::{GrammarFiles, SourceFile, parse_set_name};

/// The grammars of one run.
#[derive(Default)]
pub(super) struct LintInputs {
    pub(super) cores: Vec<LintInput>,
    /// The sets that the caller named one by one.
    pub(super) set_files: Vec<Arc<SourceFile>>,
    /// The file names of those that are classified as overlays.
    probable_overlays: HashSet<String>,
    /// The bundled core grammar, if it is loaded only to resolve the references of sets.
    implicit_core: Option<Arc<SourceFile>>,
}

/// A core grammar and the sets that are checked against it.
pub(super) struct LintInput {
    pub(super) grammar: Grammar,
    pub(super) scope: ModelScope,
}

impl LintInputs {
    pub(super) fn from_grammars(grammars: &[Grammar], loader: &mut Loader) -> Result<Self> {
        let has_set_name = |grammar: &Grammar| parse_set_name(&grammar.files.main.file_name).is_some();
        // Diagnostics are listed in the order in which files are read, and a directory's core grammar is read first.
        let mut grammars: Vec<&Grammar> = grammars.iter().collect();
        grammars.sort_by_key(|grammar| has_set_name(grammar));

        let (mut inputs, mut sets) = (Self::default(), Vec::new());
        for grammar in grammars {
            let is_file = grammar.files.sets.is_none();
            match loader.classify_file(grammar, &grammar.files.main)? {
                Some(FileClass::GeneratedOutput) if is_file => {}
                Some(FileClass::ExtInstSet) if is_file => sets.push(grammar),
                Some(FileClass::Other) | None if has_set_name(grammar) => sets.push(grammar),
                Some(FileClass::Overlay) if is_file => {
                    inputs.probable_overlays.insert(grammar.files.main.file_name.clone());
                    sets.push(grammar);
                }
                _ => inputs.cores.push(LintInput { grammar: grammar.clone(), scope: ModelScope::Everything }),
            }
        }
        sets.into_iter().for_each(|set| inputs.add_set(set));
        Ok(inputs)
    }

    /// Adds the file of `set` to the input of its directory, whose headers and list of generated headers apply to it.
    fn add_set(&mut self, set: &Grammar) {
        let file = &set.files.main;
        self.set_files.push(Arc::clone(file));
        let directory = get_directory(set);
        let is_sibling = |input: &&mut LintInput| directory.is_some() && get_directory(&input.grammar) == directory;
        if let Some(input) = self.cores.iter_mut().find(is_sibling) {
            // Of two sets with one name the loader takes the first, and this one is already parsed.
            return input.grammar.files.sets.get_or_insert_default().insert(0, Arc::clone(file));
        }
        if self.cores.is_empty() {
            let files = Grammar::bundled().files;
            self.implicit_core = Some(Arc::clone(&files.main));
            self.cores.push(LintInput { grammar: Grammar { files, ..set.clone() }, scope: ModelScope::Core });
        }
        let core = &self.cores[0].grammar;
        let files = GrammarFiles {
            main: Arc::clone(&core.files.main),
            sets: Some(vec![Arc::clone(file)]),
            directory: set.files.directory.clone(),
        };
        let grammar = Grammar { files, added_sets: Vec::new(), subset: Subset::default(), ..core.clone() };
        self.cores.push(LintInput { grammar, scope: ModelScope::Sets });
    }

    /// An overlay is often a well-formed set too, but as a set it is not compared with the core grammar.
    pub(super) fn report_probable_overlays(&self, model: &Model, diagnostics: &mut DiagnosticCollector) {
        for set in model.sets.iter().filter(|set| self.probable_overlays.contains(&set.file_name)) {
            let diagnostic = SpanDiagnostic::new(
                Rule::NotAGrammar,
                set.span,
                "this seems to be an overlay, but is checked as a set",
            );
            let diagnostic = diagnostic.with_hint("if it is a set, name the file `extinst.NAME.grammar.json`");
            diagnostics.report_if_enabled(diagnostic.with_remedy(Remedy::LoadAsOverlay).into_warning());
        }
    }

    /// Removes the findings in an implicit core grammar, and those that several inputs or checks have in common.
    pub(super) fn remove_incidental_findings(&self, Loader { sources, diagnostics, .. }: &mut Loader) {
        let mut distinct_findings = HashSet::default();
        diagnostics.retain_diagnostics(|diagnostic| {
            sources.find_file(diagnostic.span).is_none_or(|(file, offset)| {
                !self.implicit_core.as_ref().is_some_and(|core| std::ptr::eq(&**core, file))
                    && distinct_findings.insert((
                        &file.display_name,
                        offset,
                        diagnostic.rule,
                        diagnostic.message.clone(),
                    ))
            })
        });
    }
}

fn get_directory(grammar: &Grammar) -> Option<&Path> {
    grammar.files.directory.as_ref()?.get_path()
}

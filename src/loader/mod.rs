//! The one path from a grammar's files to a model.

mod grammar;
mod loaded_model;
#[cfg(feature = "diff")]
mod side;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use grammar::Grammar;
pub use loaded_model::LoadedModel;
pub(crate) use loaded_model::print_cargo_directives;

use crate::analysis::Subset;
use crate::diagnostic::{DiagnosticCollector, Diagnostics, Enforcement, Remedy, Rule, RuleSet, SpanDiagnostic};
use crate::error::{Error, Result};
use crate::model::Model;
use crate::model::build::{ModelBuilder, SetSource};
use crate::parser::{self, Document, FileClass};
use crate::source::{CORE_FILE_NAME, REGISTRY_PATH, SET_SCRIPT_PATH, SourceFile, SourceMap, SourceText};
use crate::text::quote_text;

/// The parts of a grammar that a command needs. Each of the last three includes the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ModelScope {
    /// The main file is an extended set, and the model has nothing else.
    SingleSet,
    /// The core grammar and its overlays.
    Core,
    /// Also the extended sets.
    Sets,
    /// Also `spir-v.xml`.
    Everything,
}

/// Proof that no error was reported. Files can be rendered only with one.
pub(crate) struct Validation {
    pub(crate) warnings: Diagnostics,
    _private: (),
}

/// Reads files into models, and collects the diagnostics about them.
pub(crate) struct Loader {
    pub(crate) sources: SourceMap,
    pub(crate) diagnostics: DiagnosticCollector,
    /// The files and directories on disk that were read.
    pub(crate) inputs: Vec<PathBuf>,
    /// True if an input has CRLF line endings, as in a checkout with `core.autocrlf`.
    pub(crate) has_crlf_input: bool,
    /// The documents that `classify_file` parsed, until they are loaded.
    parsed_documents: Vec<(Arc<SourceFile>, Option<Document>)>,
}

impl Loader {
    pub(crate) fn new(enabled_rules: RuleSet) -> Self {
        let (sources, inputs, parsed_documents) = Default::default();
        Self {
            sources,
            diagnostics: DiagnosticCollector::new(enabled_rules),
            inputs,
            has_crlf_input: false,
            parsed_documents,
        }
    }

    /// Returns the rules of every command but `lint`. An extended set's header is valid without its references.
    pub(crate) fn collect_generation_rules(enforcement: Enforcement) -> RuleSet {
        enforcement.collect_rules() - Rule::UnknownKind - Rule::UnknownCapability
    }

    pub(crate) fn for_generation() -> Self {
        Self::new(Self::collect_generation_rules(Enforcement::Target))
    }

    /// Returns the class of `file`, or `None` if it is not a JSON object. Loading it later does not parse it again.
    pub(crate) fn classify_file(&mut self, grammar: &Grammar, file: &Arc<SourceFile>) -> Result<Option<FileClass>> {
        let document = self.parse_file(grammar, file)?;
        let class = document.as_ref().map(|document| FileClass::from_document(document, &file.file_name));
        self.parsed_documents.push((Arc::clone(file), document));
        Ok(class)
    }

    /// Loads `scope` of `grammar` without applying its subset. Returns `None` if the main file is unusable.
    ///
    /// After an error the model lacks the invalid parts, so that later checks can add their own diagnostics.
    pub(crate) fn load_model(&mut self, grammar: &Grammar, scope: ModelScope) -> Result<Option<Model>> {
        let files = &grammar.files;
        if scope == ModelScope::SingleSet {
            let Some(document) = self.parse_file_as(grammar, &files.main, FileClass::ExtInstSet)? else {
                return Ok(None);
            };
            let mut builder = ModelBuilder::default();
            builder.add_set(
                &SetSource { file_name: &files.main.file_name, script_calls: None },
                document,
                &mut self.diagnostics,
            );
            return Ok(Some(builder.into_model()));
        }

        let mut core = self.parse_file_as(grammar, &files.main, FileClass::CoreGrammar)?;
        for file in &grammar.overlays {
            match (&mut core, self.parse_file(grammar, file)?) {
                (Some(base), Some(overlay)) => parser::append_overlay(base, overlay, &mut self.diagnostics),
                _ => core = None,
            }
        }
        let has_core = core.is_some();
        let mut builder = core.map_or_default(|document| ModelBuilder::from_core(document, &mut self.diagnostics));
        // A subset depends on the extensions and kinds that sets name. An added set is validated in any scope.
        self.add_sets(&mut builder, grammar, scope >= ModelScope::Sets || grammar.is_subset())?;

        let mut model = builder.into_model();
        if scope == ModelScope::Everything
            && let Some(file) = files.open_companion(REGISTRY_PATH)?
            && let Some(source) = self.read_text(&file, Rule::InvalidXml)?
        {
            model.registry = parser::parse_registry(&source, &mut self.diagnostics);
        }
        Ok(has_core.then_some(model))
    }

    /// Loads `scope` of `grammar` and applies its subset. Call `finish_validation` before writing anything from it.
    pub(crate) fn load_subset(&mut self, grammar: &Grammar, scope: ModelScope) -> Result<Model> {
        let mut model = self.load_model(grammar, scope)?.ok_or_else(|| self.take_error())?;
        self.apply_subset(&grammar.subset, &mut [&mut model])?;
        Ok(model)
    }

    /// Reduces `models` to `subset`, whose version and extensions at least one of them must have.
    pub(crate) fn apply_subset(&mut self, subset: &Subset, models: &mut [&mut Model]) -> Result<()> {
        if *subset != Subset::default() {
            // An invalid declaration may be the reason that an extension is unknown.
            if !self.diagnostics.has_errors() {
                subset.validate_against(&models.iter().map(|model| &**model).collect::<Vec<_>>())?;
            }
            models.iter_mut().for_each(|model| subset.apply_subset(model, &mut self.diagnostics));
        }
        Ok(())
    }

    /// Returns the warnings or, if there is an error, every diagnostic as an error.
    pub(crate) fn finish_validation(&mut self) -> Result<Validation> {
        if self.diagnostics.has_errors() {
            return Err(self.take_error());
        }
        Ok(Validation { warnings: self.take_diagnostics(), _private: () })
    }

    pub(crate) fn take_diagnostics(&mut self) -> Diagnostics {
        self.diagnostics.take_diagnostics(|spans| self.sources.locate_spans(spans))
    }

    pub(crate) fn take_error(&mut self) -> Error {
        Error::Invalid(self.take_diagnostics())
    }

    /// Records `file` as an input and returns its text. Returns `None` after reporting invalid UTF-8 under `rule`.
    pub(crate) fn read_text<'f>(&mut self, file: &'f Arc<SourceFile>, rule: Rule) -> Result<Option<SourceText<'f>>> {
        self.inputs.extend(file.path.clone());
        let source = self.sources.add_file(file, rule, &mut self.diagnostics)?;
        let first_line = source.as_ref().and_then(|source| source.text.split_inclusive('\n').next());
        self.has_crlf_input |= first_line.is_some_and(|line| line.ends_with("\r\n"));
        Ok(source)
    }

    fn add_sets(&mut self, builder: &mut ModelBuilder, grammar: &Grammar, includes_directory: bool) -> Result<()> {
        // Each file, and whether it is part of the grammar's directory.
        let mut sets: Vec<(&Arc<SourceFile>, bool)> = grammar.added_sets.iter().map(|file| (file, false)).collect();
        let mut script_calls = None;
        if let Some(files) = grammar.files.sets.as_ref().filter(|_| includes_directory) {
            // Adding a set changes the directory, which a build system must notice.
            self.inputs.extend(
                grammar.files.directory.as_ref().and_then(|directory| directory.get_path()).map(Path::to_owned),
            );
            sets.extend(files.iter().map(|file| (file, true)));
            if let Some(file) = grammar.files.open_companion(SET_SCRIPT_PATH)?
                && let Some(source) = self.read_text(&file, Rule::BadSetHeader)?
            {
                let calls = parser::parse_set_script(&source, &mut self.diagnostics);
                for name in calls.iter().map(|call| &call.grammar_file) {
                    // `sets` may lack a file of the directory, such as one that is equal on both sides of a diff.
                    let is_listed = sets.iter().any(|(file, _)| file.file_name == name.as_str());
                    if !is_listed && (name.contains(['/', '\\']) || grammar.files.open_companion(name)?.is_none()) {
                        let message = format!("the grammar's directory has no set {}", quote_text(name));
                        let diagnostic = SpanDiagnostic::new(Rule::BadSetHeader, name.span, message);
                        self.diagnostics
                            .report_error(diagnostic.with_hint("correct the file name, or remove the call"));
                    }
                }
                script_calls = Some(calls).filter(|calls| !calls.is_empty());
            }
        }
        sets.sort_by_key(|(file, is_in_directory)| (&file.file_name, *is_in_directory));

        for same_name_sets in sets.chunk_by(|(a, _), (b, _)| a.file_name == b.file_name) {
            let (file, _) = same_name_sets[0];
            if same_name_sets.iter().any(|(other, is_in_directory)| !is_in_directory && other.path != file.path) {
                return Err(Error::Usage(format!(
                    "two added sets have the file name {}; rename one",
                    quote_text(&file.file_name)
                )));
            }
            if let Some(document) = self.parse_file_as(grammar, file, FileClass::ExtInstSet)? {
                let script_calls = script_calls
                    .as_deref()
                    .filter(|_| same_name_sets.iter().any(|(_, is_in_directory)| *is_in_directory));
                builder.add_set(
                    &SetSource { file_name: &file.file_name, script_calls },
                    document,
                    &mut self.diagnostics,
                );
            }
        }
        Ok(())
    }

    fn parse_file(&mut self, grammar: &Grammar, file: &Arc<SourceFile>) -> Result<Option<Document>> {
        if let Some(index) = self.parsed_documents.iter().position(|(parsed, _)| Arc::ptr_eq(parsed, file)) {
            return Ok(self.parsed_documents.swap_remove(index).1);
        }
        let source = self.read_text(file, Rule::InvalidJson)?;
        Ok(source.and_then(|source| parser::parse_document(&source, &grammar.allowed_keys, &mut self.diagnostics)))
    }

    /// Parses `file`, and reports an error unless it can serve as the `expected` class.
    fn parse_file_as(
        &mut self,
        grammar: &Grammar,
        file: &Arc<SourceFile>,
        expected: FileClass,
    ) -> Result<Option<Document>> {
        let Some(document) = self.parse_file(grammar, file)? else { return Ok(None) };
        let class = FileClass::from_document(&document, &file.file_name);
        // An overlay with instructions is also a well-formed set.
        if class == expected
            || (class, expected) == (FileClass::Overlay, FileClass::ExtInstSet) && document.instructions.is_some()
        {
            return Ok(Some(document));
        }
        let hint = match expected {
            FileClass::CoreGrammar => {
                format!("pass {CORE_FILE_NAME}, which has `magic_number`, or the directory that contains it")
            }
            _ => "pass an extinst.*.grammar.json file".to_owned(),
        };
        let remedy = match class {
            FileClass::CoreGrammar => Some(Remedy::LoadAsCoreGrammar),
            FileClass::ExtInstSet => Some(Remedy::LoadAsSet),
            FileClass::Overlay => Some(Remedy::LoadAsOverlay),
            FileClass::GeneratedOutput | FileClass::Other => None,
        };
        let diagnostic =
            SpanDiagnostic::new(Rule::NotAGrammar, document.span, format!("this is not {expected}: it is {class}"));
        self.diagnostics.report_error(SpanDiagnostic { remedy, ..diagnostic.with_hint(hint) });
        Ok(None)
    }
}

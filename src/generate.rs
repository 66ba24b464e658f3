//! The commands that turn grammars into headers and bindings.

use std::path::Path;

use crate::backend::{AsOf, Context, Options, PendingFiles, Target, build_set_header, is_generated_set_header};
use crate::diagnostic::{DiagnosticCollector, Enforcement};
use crate::error::{Error, Result};
use crate::loader::{Grammar, Loader, ModelScope, Validation};
use crate::model::{KnownSet, Model, SetHeader};
use crate::outcome::Outcome;
use crate::output::Output;
use crate::source::{CORE_FILE_NAME, SourceFile};
use crate::text::{is_identifier, quote_text};

/// Generates the targets that `options` selects.
pub fn generate(grammar: &Grammar, options: &Options, output: &Output) -> Result<Outcome> {
    let mut loader = Loader::new(Loader::collect_generation_rules(if options.strict {
        Enforcement::Strict
    } else {
        Enforcement::Target
    }));
    let selection = options.select_targets();
    if selection.0.is_empty() {
        return Err(Error::Usage("`Options::targets` is empty; select at least one target".to_owned()));
    }
    let model = loader.load_subset(grammar, selection.get_scope())?;
    let context = Context::new(&model, options);
    let pending_files = selection.build_files(&context, &mut loader.diagnostics)?;
    let mut validation = loader.finish_validation()?;
    let files = pending_files.into_files(&validation);
    if files.is_empty() && !output.is_check() {
        return Err(Error::NoSetHeaders);
    }

    let output = &output.accept_crlf(loader.has_crlf_input);
    let mut outcome = Outcome::emit_files(output, &files, loader.inputs, std::mem::take(&mut validation.warnings))?;
    if outcome.is_stale() {
        let mut other_formats = AsOf::iter_all().filter(|&as_of| as_of != options.as_of);
        outcome.matching_format = other_formats
            .find(|&as_of| is_up_to_date(&model, &Options { as_of, ..options.clone() }, output, &validation));
    }
    // Only a directory on disk shows that a set was removed.
    let lists_all_sets = grammar.files.sets.is_some() && grammar.files.main.path.is_some();
    for backend in selection.iter_backends().filter(|backend| lists_all_sets || backend.scope == ModelScope::Core) {
        let pattern = backend.create_file_pattern.map(|create_pattern| create_pattern(&context));
        outcome.obsolete_files.extend(pattern.iter().flat_map(|pattern| output.find_obsolete_files(pattern, &files)));
    }
    if selection.0.contains(&Target::ExtInst) {
        let skipped = model.sets.iter().filter(|set| set.header == SetHeader::Unknown);
        let spans: Vec<_> = skipped.map(|set| set.span).collect();
        outcome.skipped_sets = loader.sources.locate_spans(&spans).into_iter().map(|location| location.file).collect();
    }
    if files.is_empty() && !outcome.is_stale() { Err(Error::NoSetHeaders) } else { Ok(outcome) }
}

fn is_up_to_date(model: &Model, options: &Options, output: &Output, validation: &Validation) -> bool {
    let context = Context::new(model, options);
    let files = options.select_targets().build_files(&context, &mut DiagnosticCollector::default());
    files.is_ok_and(|files| output.is_up_to_date(&files.into_files(validation)))
}

/// Generates the C header of the extended instruction set in the file `grammar`.
///
/// Its identifiers start with `name`. Its path is `base` with `.h` appended, relative to the output directory.
pub fn extinst(grammar: &Grammar, name: &str, base: &Path, as_of: AsOf, output: &Output) -> Result<Outcome> {
    if !is_identifier(name) {
        return Err(Error::Usage(format!(
            "the name {} cannot start a C identifier; use letters, digits and `_`",
            quote_text(name)
        )));
    }
    let (directory, stem) = Output::split_file_path(base)?;
    let mut loader = Loader::for_generation();
    let model = loader.load_model(grammar, ModelScope::SingleSet)?.ok_or_else(|| loader.take_error())?;
    let pending_files = PendingFiles::from_builder(Target::ExtInst, &mut loader.diagnostics, |validator| {
        vec![build_set_header(&model.sets[0], name, format!("{stem}.h"), as_of, validator)]
    })?;
    let validation = loader.finish_validation()?;
    let files = pending_files.into_files(&validation);

    let output = output.join_directory(directory).accept_crlf(loader.has_crlf_input);
    let path = output.resolve_path(&files[0].path);
    if is_hand_written_header(&path, &files[0].path) {
        return Err(Error::HandWrittenHeader { path });
    }
    Outcome::emit_files(&output, &files, loader.inputs, validation.warnings)
}

/// Returns true if `path` is one of upstream's hand-written headers, and not an earlier output with such a name.
fn is_hand_written_header(path: &Path, file_name: &str) -> bool {
    let is_in_grammar_directory = || path.with_file_name(CORE_FILE_NAME).exists();
    let is_generated =
        || SourceFile::from_path(path).read_text().is_ok_and(|(text, _)| is_generated_set_header(file_name, &text));
    KnownSet::is_hand_written_header(file_name) && path.is_file() && (is_in_grammar_directory() || !is_generated())
}

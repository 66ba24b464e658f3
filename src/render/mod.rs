//! Renders a user's Jinja template over the model.

mod context;
mod environment;
mod error;
mod filters;
mod functions;
mod limits;
mod operators;
mod strict;

use std::path::Path;
use std::sync::Arc;
use std::{panic, thread};

use context::TemplateContext;
use environment::{TemplateLoader, create_environment, prepare_template};
use limits::{MAX_DATA_DEPTH, OutputBuffer, STACK_BYTES};
use minijinja::Value;

use crate::diagnostic::{Rule, SpanDiagnostic};
use crate::error::Result;
use crate::loader::{Grammar, Loader, ModelScope};
use crate::outcome::Outcome;
use crate::output::{Output, OutputFile};
use crate::parser::validate_json;
use crate::source::SourceFile;

/// Renders the Jinja file `template` into `file`, which is relative to the directory of `output`.
///
/// The template sees the model, and the JSON file `data` as `data`. It may include files from its own directory.
/// An undefined value is an error, and so is a template that exceeds 20 million steps or 64 MiB of output.
pub fn render(
    grammar: &Grammar,
    template: &Path,
    data: Option<&Path>,
    file: &Path,
    output: &Output,
) -> Result<Outcome> {
    let (output_directory, file_name) = Output::split_file_path(file)?;
    let mut loader = Loader::for_generation();
    let template_file = SourceFile::from_path(template);
    let source = loader.read_text(&template_file, Rule::Template)?;
    let (name, text) = (&template_file.display_name, source.map_or_default(|source| prepare_template(&source.text)));
    let data = data.map(|path| read_data(path, &mut loader)).transpose()?.flatten();
    let model = loader.load_subset(grammar, ModelScope::Everything)?;
    let warnings = loader.finish_validation()?.warnings;

    let (context, template_loader) = (Arc::new(TemplateContext::new(model, data)), TemplateLoader::new(template));
    let environment = create_environment(&template_loader, &context, grammar.describe_scope());
    let rendered = run_with_large_stack(|| {
        let mut buffer = OutputBuffer::default();
        let variables = Value::from_dyn_object(Arc::clone(&context));
        let result = environment
            .template_from_named_str(name, &text)
            .and_then(|template| template.render_captured_to(variables, &mut buffer).map(drop));
        result.map(|()| buffer.into_text()).map_err(|error| error::locate_error(&error, name, &text))
    })?;

    loader.inputs.extend(template_loader.take_loaded_paths());
    let files = [OutputFile::new(file_name, |writer| writer.write_str(&rendered))];
    Outcome::emit_files(&output.join_directory(output_directory), &files, loader.inputs, warnings)
}

/// Runs `task` with a stack of `STACK_BYTES` or, if such a thread cannot be created, on the caller's stack.
fn run_with_large_stack<T: Send>(task: impl Fn() -> T + Sync) -> T {
    thread::scope(|scope| match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &task) {
        Ok(handle) => handle.join().unwrap_or_else(|payload| panic::resume_unwind(payload)),
        Err(_) => task(),
    })
}

/// Returns the JSON value of the file at `path`, or `None` after reporting an error.
fn read_data(path: &Path, loader: &mut Loader) -> Result<Option<Value>> {
    let file = SourceFile::from_path(path);
    let Some(source) = loader.read_text(&file, Rule::InvalidJson)? else { return Ok(None) };
    validate_json(&source, MAX_DATA_DEPTH, &mut loader.diagnostics);
    if loader.diagnostics.has_errors() {
        return Ok(None);
    }
    // Well-formed JSON can still have a number that is out of range.
    let report_error = |error: serde_json::Error| {
        let line = source.text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(&source.text[..0]);
        let position =
            &line[line.floor_char_boundary(error.column().saturating_sub(1))..line.ceil_char_boundary(error.column())];
        let message = format!("this value cannot be represented: {error}");
        loader.diagnostics.report_error(SpanDiagnostic::new(Rule::InvalidJson, source.to_name(position).span, message));
    };
    Ok(serde_json::from_str(&source.text).map_err(report_error).ok())
}

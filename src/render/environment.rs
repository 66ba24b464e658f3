//! Configures MiniJinja, and loads the templates that a template includes.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, Error};

use super::context::TemplateContext;
use super::error::create_error;
use super::limits::MAX_STEPS;
use super::{filters, functions, operators, strict};
use crate::source::SourceFile;

/// Loads templates relative to the directory of the main one, and records their paths.
pub(super) struct TemplateLoader {
    directory: PathBuf,
    loaded_paths: Mutex<Vec<PathBuf>>,
}

impl TemplateLoader {
    pub(super) fn new(main_template: &Path) -> Arc<Self> {
        Arc::new(Self {
            directory: main_template.parent().map_or_default(Path::to_owned),
            loaded_paths: Mutex::default(),
        })
    }

    pub(super) fn take_loaded_paths(&self) -> Vec<PathBuf> {
        std::mem::take(&mut self.loaded_paths.lock().expect("no thread panics with the lock"))
    }

    /// Returns the text of the template `name`, or `None` if it does not exist.
    fn load_template(&self, name: &str) -> Result<Option<String>, Error> {
        let path = self.directory.join(name);
        if !path.exists() {
            return Ok(None);
        }
        let file = SourceFile::from_path(&path);
        let (text, is_malformed) = file.read_text().map_err(|error| create_error(error.to_string()))?;
        if is_malformed {
            return Err(create_error(format!("{} is not valid UTF-8 text", file.display_name)));
        }
        self.loaded_paths.lock().expect("no thread panics with the lock").push(path);
        Ok(Some(prepare_template(&text)))
    }
}

/// Returns the text to compile for the contents `text` of a template file.
pub(super) fn prepare_template(text: &str) -> String {
    operators::insert_operand_checks(&text.replace("\r\n", "\n"))
}

/// `scope` is how error messages refer to the model.
pub(super) fn create_environment(
    loader: &Arc<TemplateLoader>,
    context: &Arc<TemplateContext>,
    scope: &'static str,
) -> Environment<'static> {
    let mut environment = Environment::new();
    strict::enable_strict_mode(&mut environment);
    operators::register_operand_checks(&mut environment);
    filters::register_filters(&mut environment);
    functions::register_functions(&mut environment, Arc::clone(context), scope);
    environment.set_debug(true);
    environment.set_fuel(Some(MAX_STEPS));
    environment.set_syntax(
        SyntaxConfig::builder().keep_trailing_newline(true).build().expect("the default delimiters are valid"),
    );
    // As in Jinja, only markup is escaped.
    environment.set_auto_escape_callback(|name| match minijinja::default_auto_escape_callback(name) {
        AutoEscape::Html => AutoEscape::Html,
        _ => AutoEscape::None,
    });
    let loader = Arc::clone(loader);
    environment.set_loader(move |name| loader.load_template(name));
    environment
}

//! Finds the grammar files in a directory, whether that is on disk, in git or embedded.

use std::fmt::Debug;
use std::path::Path;
use std::sync::Arc;

use super::SourceFile;
use crate::error::{Error, Result};

pub(crate) const CORE_FILE_NAME: &str = "spirv.core.grammar.json";
/// The path of the registry in a checkout or install prefix, relative to the grammar directory.
pub(crate) const REGISTRY_PATH: &str = "../spir-v.xml";
/// The path of upstream's list of generated set headers in a checkout, relative to the grammar directory.
pub(crate) const SET_SCRIPT_PATH: &str = "../../../tools/buildHeaders/bin/makeExtinstHeaders.py";
/// Where the grammars are in a plain directory, in a checkout or install prefix, and in the directories between.
const SEARCH_PATHS: [&str; 4] = ["", "include/spirv/unified1", "spirv/unified1", "unified1"];

/// A directory that may contain grammars. Relative paths use `/`.
pub(crate) trait GrammarDirectory: Debug + Send + Sync {
    /// Returns the names of the entries of the directory.
    fn list_file_names(&self) -> Result<Vec<String>>;

    /// Returns the file at `relative_path`, if it exists.
    ///
    /// A path that starts with `../` resolves only if this directory is `spirv/unified1`.
    fn open_file(&self, relative_path: &str) -> Result<Option<Arc<SourceFile>>>;

    /// Returns the directory's path if it is on disk.
    fn get_path(&self) -> Option<&Path> {
        None
    }
}

/// The files that one GRAMMAR argument represents.
#[derive(Clone, Debug)]
pub(crate) struct GrammarFiles {
    /// The core grammar of a directory, or the one file that was named.
    pub(crate) main: Arc<SourceFile>,
    /// A directory's extended sets, sorted by file name. `None` if one file was named.
    pub(crate) sets: Option<Vec<Arc<SourceFile>>>,
    /// The directory that contains `main`, if there is one.
    pub(crate) directory: Option<Arc<dyn GrammarDirectory>>,
}

impl GrammarFiles {
    /// Finds the grammars in or below a root directory, which messages call `root_name`.
    ///
    /// `open_subdirectory` maps a path that is relative to the root, possibly empty, to that directory.
    pub(crate) fn search_directory<D: GrammarDirectory + 'static>(
        root_name: &str,
        open_subdirectory: impl Fn(&str) -> Result<D>,
    ) -> Result<Self> {
        for relative_path in SEARCH_PATHS {
            let directory = open_subdirectory(relative_path)?;
            let Some(main) = directory.open_file(CORE_FILE_NAME)? else { continue };
            let mut file_names = directory.list_file_names()?;
            file_names.retain(|file_name| parse_set_name(file_name).is_some());
            file_names.sort();
            let sets =
                file_names.iter().filter_map(|name| directory.open_file(name).transpose()).collect::<Result<_>>()?;
            return Ok(Self { main, sets: Some(sets), directory: Some(Arc::new(directory)) });
        }
        Err(Error::NoCoreGrammar { directory: root_name.to_owned() })
    }

    /// Returns the file at `relative_path` from the grammar directory, if both exist.
    pub(crate) fn open_companion(&self, relative_path: &str) -> Result<Option<Arc<SourceFile>>> {
        self.directory.as_ref().map_or(Ok(None), |directory| directory.open_file(relative_path))
    }
}

/// Returns the `…` of `extinst.….grammar.json`.
pub(crate) fn parse_set_name(file_name: &str) -> Option<&str> {
    file_name.strip_circumfix("extinst.", ".grammar.json")
}

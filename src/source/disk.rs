//! Grammars in the file system.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::{GrammarDirectory, GrammarFiles, SourceFile};
use crate::error::{Error, Result};

#[derive(Debug)]
struct DiskDirectory(PathBuf);

impl GrammarFiles {
    /// Opens a grammar file, or searches a directory for grammars.
    pub(crate) fn from_path(path: &Path) -> Result<Self> {
        let metadata = fs::metadata(path).map_err(|source| Error::Read { path: path.to_owned(), source })?;
        if metadata.is_dir() {
            let open_subdirectory = |relative_path: &str| Ok(DiskDirectory(join_path(path, relative_path)));
            return Self::search_directory(&path.display().to_string(), open_subdirectory);
        }
        let directory = DiskDirectory(path.parent().map_or_default(Path::to_owned));
        Ok(Self { main: SourceFile::from_path(path), sets: None, directory: Some(Arc::new(directory)) })
    }
}

impl GrammarDirectory for DiskDirectory {
    fn list_file_names(&self) -> Result<Vec<String>> {
        let list_entries = || -> io::Result<Vec<String>> {
            fs::read_dir(&self.0)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
        };
        list_entries().map_err(|source| Error::Read { path: self.0.clone(), source })
    }

    fn open_file(&self, relative_path: &str) -> Result<Option<Arc<SourceFile>>> {
        let path = join_path(&self.0, relative_path);
        let is_in_checkout =
            || Path::new(".").join(&self.0).canonicalize().is_ok_and(|real| real.ends_with("spirv/unified1"));
        // A dangling symbolic link counts as a file, so that reading it reports the cause.
        let exists = path.symlink_metadata().is_ok() && (!relative_path.starts_with("../") || is_in_checkout());
        Ok(exists.then(|| SourceFile::from_path(&path)))
    }

    fn get_path(&self) -> Option<&Path> {
        Some(&self.0)
    }
}

/// Appends `relative_path` to `base`. Each `..` removes a component, unless that is a symbolic link.
fn join_path(base: &Path, relative_path: &str) -> PathBuf {
    let mut path = base.to_owned();
    for component in relative_path.split_terminator('/') {
        if component == ".."
            && matches!(path.components().next_back(), Some(Component::Normal(_)))
            && !path.is_symlink()
        {
            path.pop();
        } else {
            path.push(component);
        }
    }
    path
}

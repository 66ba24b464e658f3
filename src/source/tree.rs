//! Lists the source files of a project.

use std::io;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use ignore::WalkBuilder;

use super::git::list_tracked_exceptions;
use crate::error::{Error, Result};
use crate::text::format_path;

/// Returns the files in or below `roots` whose extension is one of `extensions`, each once, sorted within its root.
///
/// Files that git ignores are omitted, and symbolic links to directories are not followed.
pub(crate) fn list_source_files(roots: &[PathBuf], extensions: &HashSet<&str>) -> Result<Vec<PathBuf>> {
    let (mut paths, mut real_paths) = (Vec::new(), HashSet::default());
    for root in roots {
        let real_root = root.canonicalize().map_err(|source| Error::Read { path: root.clone(), source })?;
        let is_in_repository = real_root.ancestors().any(|directory| directory.join(".git").exists());
        let mut root_paths = list_unignored_paths(root, is_in_repository)?;
        root_paths.retain(|path| {
            get_extension(path).is_some_and(|extension| extensions.contains(extension.as_str())) && path.is_file()
        });
        if root_paths.is_empty() {
            let mut extensions: Vec<&str> = extensions.iter().copied().collect();
            extensions.sort_unstable();
            let (root, extensions) = (format_path(root), extensions.join(", "));
            return Err(Error::Usage(format!(
                "{root} has no source file that git does not ignore; the known extensions are {extensions}"
            )));
        }
        root_paths.sort_unstable();
        paths.extend(root_paths.into_iter().filter(|path| {
            let link_target = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
            real_paths.insert(link_target.unwrap_or_else(|| real_root.join(path.strip_prefix(root).unwrap_or(path))))
        }));
    }
    Ok(paths)
}

/// Returns `root` and the paths below it that git does not ignore. A path may be listed more than once.
fn list_unignored_paths(root: &Path, is_in_repository: bool) -> Result<Vec<PathBuf>> {
    // Outside a repository, only the `.gitignore` files below `root` apply.
    let mut walker = WalkBuilder::new(root);
    walker
        .hidden(false)
        .ignore(false)
        .require_git(is_in_repository)
        .parents(is_in_repository)
        .git_global(is_in_repository);
    walker.filter_entry(|entry| entry.file_name() != ".git");

    let (mut paths, mut exceptions) = (Vec::new(), Vec::new());
    for entry in walker.build() {
        match entry {
            Ok(entry) => {
                // A submodule or another nested repository has its own index.
                let is_root = entry.depth() == 0;
                let is_directory =
                    entry.file_type().is_some_and(|file_type| file_type.is_dir()) || is_root && root.is_dir();
                if is_directory && (is_root && is_in_repository || entry.path().join(".git").exists()) {
                    exceptions.extend(list_tracked_exceptions(entry.path()));
                }
                paths.push(entry.into_path());
            }
            // Git skips an invalid pattern too.
            Err(error) if !error.is_io() => {}
            Err(error) => return Err(Error::Read { path: root.to_owned(), source: io::Error::other(error) }),
        }
    }
    for path in exceptions {
        // A tracked directory is a submodule.
        if path != root && !path.is_symlink() && path.join(".git").exists() {
            paths.extend(list_unignored_paths(&path, true)?);
        }
        paths.push(path);
    }
    Ok(paths)
}

/// Returns the extension that selects the language of `path`, in lower case.
pub(crate) fn get_extension(path: &Path) -> Option<String> {
    match path.extension()?.to_str()? {
        // A template of CMake or Autoconf, such as `config.h.in`.
        "in" => get_extension(Path::new(path.file_stem()?)),
        // As for GCC, an upper-case `C` is C++.
        "C" => Some("cpp".to_owned()),
        extension => Some(extension.to_ascii_lowercase()),
    }
}

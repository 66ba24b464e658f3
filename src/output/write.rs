//! Writes a set of files atomically: all of them, or none.
//!
//! Each changed file is first staged under a temporary name in its destination directory. Only when all are staged
//! are they renamed, and if a rename fails the earlier ones are rolled back.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, thread};

use foldhash::HashMap;
use tempfile::{NamedTempFile, TempPath};

use super::compare::{self, LineEndings};
use super::depfile::Link;
use super::destination::Destination;
use super::{OutputFile, Status};
use crate::error::{Error, Result};

struct StagedFile {
    destination_path: PathBuf,
    temp_path: TempPath,
    /// A second name for the file that is replaced, from which it can be restored.
    backup_path: Option<TempPath>,
}

/// Dropping a transaction removes its temporary files, and the directories that it created and left empty.
struct Transaction<'t> {
    inputs: &'t [PathBuf],
    canonical_inputs: OnceCell<Vec<PathBuf>>,
    line_endings: LineEndings,
    /// Every destination, changed or not.
    destination_paths: Vec<PathBuf>,
    staged_files: Vec<StagedFile>,
    created_directories: Vec<PathBuf>,
}

/// Writes `outputs` and creates `links`. Returns the status of each output.
pub(super) fn write_all(
    outputs: &[(&Path, &OutputFile<'_>)],
    links: &[Link],
    inputs: &[PathBuf],
    line_endings: LineEndings,
) -> Result<Vec<Status>> {
    let (canonical_inputs, destination_paths, staged_files, created_directories) = Default::default();
    let mut transaction =
        Transaction { inputs, canonical_inputs, line_endings, destination_paths, staged_files, created_directories };
    let (mut statuses, mut streams) = (Vec::new(), Vec::new());
    for &(path, file) in outputs {
        statuses.push(match Destination::from_path(path).map_err(wrap_error(path))? {
            Destination::File(destination_path, existing) => {
                transaction.stage_file(destination_path, existing, file).map_err(wrap_error(path))?
            }
            stream => {
                streams.push((path, file, stream));
                Status::Written
            }
        });
    }
    links.iter().try_for_each(|link| transaction.stage_link(link).map_err(wrap_error(&link.path)))?;
    transaction.reject_shared_destinations()?;
    for (path, file, stream) in streams {
        let result = if let Destination::Stdout = stream {
            file.write_contents(io::stdout())
        } else {
            file.write_contents(io::stderr())
        };
        result.map_err(wrap_error(path))?;
    }
    transaction.commit_files().map(|()| statuses)
}

fn wrap_error(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Write { path: path.to_owned(), source }
}

impl Transaction<'_> {
    fn stage_file(
        &mut self,
        path: PathBuf,
        existing: Option<fs::Metadata>,
        file: &OutputFile<'_>,
    ) -> io::Result<Status> {
        self.destination_paths.push(path.clone());
        if existing.is_some() {
            if compare::has_contents(&path, file, self.line_endings)? {
                return Ok(Status::UpToDate);
            }
            if self.is_input(&path)? {
                return Err(io::Error::other("it is an input of this run (choose another output path)"));
            }
            file.check_overwrite(&path)?;
        }
        // Opened here, not by `tempfile`, so that it gets the default mode for the umask.
        let (handle, temp_path) =
            self.create_temp_file(&path, |temp_path| fs::File::create_new(temp_path))?.into_parts();
        if let Some(existing) = &existing {
            handle.set_permissions(existing.permissions())?;
        }
        file.write_contents(handle)?;
        let backup = existing
            .map(|_| self.create_temp_file(&path, |backup_path| create_backup(&path, backup_path)))
            .transpose()?;
        self.staged_files.push(StagedFile {
            destination_path: path,
            temp_path,
            backup_path: backup.map(NamedTempFile::into_temp_path),
        });
        Ok(Status::Written)
    }

    /// A link's name is derived from its target, so an existing one is up to date.
    fn stage_link(&mut self, Link { path, target }: &Link) -> io::Result<()> {
        if !path.is_symlink() {
            let create_symlink = |temp_path: &Path| {
                cfg_select! {
                    unix => std::os::unix::fs::symlink(target, temp_path),
                    _ => fs::hard_link(target, temp_path),
                }
            };
            let temp_path = self.create_temp_file(path, create_symlink)?.into_temp_path();
            self.staged_files.push(StagedFile { destination_path: path.clone(), temp_path, backup_path: None });
        }
        Ok(())
    }

    fn is_input(&self, path: &Path) -> io::Result<bool> {
        let canonicalize_inputs = || self.inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
        Ok(self.canonical_inputs.get_or_init(canonicalize_inputs).contains(&path.canonicalize()?))
    }

    /// Calls `create` with a temporary path in the directory of `destination_path`, which is created if necessary.
    fn create_temp_file<T>(
        &mut self,
        destination_path: &Path,
        mut create: impl FnMut(&Path) -> io::Result<T>,
    ) -> io::Result<NamedTempFile<T>> {
        let directory = destination_path.parent().unwrap_or(destination_path);
        let mut try_create = || tempfile::Builder::new().prefix(".spirv-bindgen-").make_in(directory, &mut create);
        match try_create() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.create_directories(directory).and_then(|()| try_create())
            }
            result => result,
        }
    }

    fn create_directories(&mut self, directory: &Path) -> io::Result<()> {
        let is_missing = |ancestor: &&Path| !ancestor.as_os_str().is_empty() && !ancestor.exists();
        let missing: Vec<&Path> = directory.ancestors().take_while(is_missing).collect();
        for ancestor in missing.into_iter().rev() {
            match fs::create_dir(ancestor) {
                Ok(()) => self.created_directories.push(ancestor.to_owned()),
                // Another step of a parallel build created it.
                Err(_) if ancestor.is_dir() => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// A symbolic link or a depfile can make two outputs one file. Their directories exist by now.
    fn reject_shared_destinations(&self) -> Result<()> {
        let canonicalize_parent = |path: &Path| Path::new(".").join(path.parent()?).canonicalize().ok();
        let mut paths_by_name: HashMap<_, Vec<&Path>> = HashMap::default();
        for path in &self.destination_paths {
            let earlier_paths = paths_by_name.entry(path.file_name()).or_default();
            if earlier_paths.iter().any(|earlier| canonicalize_parent(earlier) == canonicalize_parent(path)) {
                return Err(wrap_error(path)(io::Error::other("two outputs would be this one file")));
            }
            earlier_paths.push(path);
        }
        Ok(())
    }

    fn commit_files(mut self) -> Result<()> {
        let mut committed: Vec<(PathBuf, Option<TempPath>)> = Vec::new();
        for StagedFile { destination_path, temp_path, backup_path } in self.staged_files.drain(..) {
            if let Err(source) = replace_file(temp_path, &destination_path) {
                committed.into_iter().rev().for_each(restore_backup);
                return Err(Error::Write { path: destination_path, source });
            }
            committed.push((destination_path, backup_path));
        }
        self.created_directories.clear();
        Ok(())
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        self.staged_files.clear();
        self.created_directories.iter().rev().for_each(|directory| drop(fs::remove_dir(directory)));
    }
}

/// Links `backup_path` to the file at `path`, or copies it where the file system has no hard links.
fn create_backup(path: &Path, backup_path: &Path) -> io::Result<()> {
    match fs::hard_link(path, backup_path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
            fs::copy(path, backup_path).map(drop).inspect_err(|_| drop(fs::remove_file(backup_path)))
        }
        result => result,
    }
}

/// Renames `temp_path` to `destination_path`, or deletes it if that fails.
///
/// On Windows, `fs::rename` can replace a file that a reader opened with `FILE_SHARE_DELETE`, and `TempPath::persist`
/// cannot. Other readers, such as a compiler or a virus scanner, block the rename, so it is retried for about a second.
fn replace_file(mut temp_path: TempPath, destination_path: &Path) -> io::Result<()> {
    const ERROR_ACCESS_DENIED: i32 = 5;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let is_in_use = |error: &io::Error| {
        cfg!(windows) && matches!(error.raw_os_error(), Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
    };
    let mut delays = (0..10).map(|exponent| Duration::from_millis(1 << exponent));
    while let Err(error) = fs::rename(&temp_path, destination_path) {
        match delays.next() {
            Some(delay) if is_in_use(&error) => thread::sleep(delay),
            _ => return Err(error),
        }
    }
    temp_path.disable_cleanup(true);
    Ok(())
}

fn restore_backup((destination_path, backup_path): (PathBuf, Option<TempPath>)) {
    match backup_path {
        Some(backup_path) => drop(replace_file(backup_path, &destination_path)),
        None => drop(fs::remove_file(destination_path)),
    }
}

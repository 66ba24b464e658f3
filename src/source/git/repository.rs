//! Reads the objects of a repository through the `git` program.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Mutex;

use crate::error::{Error, MAX_INPUT_BYTES, Result};
use crate::text::{escape_control_chars, quote_text};

/// A repository, and one `git cat-file` process that serves all of its objects.
#[derive(Debug)]
pub(super) struct Repository {
    /// `None` for the repository of the current directory.
    submodule: Option<SubmodulePaths>,
    process: Mutex<(Child, BufReader<ChildStdout>)>,
}

#[derive(Debug)]
struct SubmodulePaths {
    git_directory: PathBuf,
    work_tree: PathBuf,
}

pub(super) enum Object {
    Blob(Vec<u8>),
    Tree(Vec<TreeEntry>),
    /// A commit or a tag.
    Other,
}

#[derive(Debug)]
pub(super) struct TreeEntry {
    pub(super) name: String,
    pub(super) entry_type: EntryType,
    /// It is empty for a directory of the index, which has no object.
    pub(super) object_id: String,
}

#[derive(Debug, PartialEq)]
pub(super) enum EntryType {
    File,
    Directory,
    Symlink,
    Submodule,
}

impl EntryType {
    fn from_mode(mode: &str) -> Self {
        match mode.trim_start_matches('0') {
            "40000" => Self::Directory,
            "120000" => Self::Symlink,
            "160000" => Self::Submodule,
            _ => Self::File,
        }
    }
}

/// Returns the abbreviated id of the best common ancestor of two revisions.
pub(crate) fn find_merge_base(a: &str, b: &str) -> Result<String> {
    let [a_id, b_id] = [resolve_revision(None, a, a)?, resolve_revision(None, b, b)?];
    let base = run_git(None, &["merge-base", &a_id, &b_id]).map_err(|_| {
        Error::Git(format!(
            "{} and {} have no merge base; in a shallow clone, fetch the whole history",
            quote_text(a),
            quote_text(b)
        ))
    })?;
    run_git(None, &["rev-parse", "--short", &base])
}

/// Returns the tracked files below `directory` that match an ignore pattern. Git does not ignore those.
///
/// The result is empty if git cannot read the repository.
pub(crate) fn list_tracked_exceptions(directory: &Path) -> Vec<PathBuf> {
    let mut command = create_command(
        None,
        &["-c", "core.fsmonitor=false", "ls-files", "-z", "--cached", "--ignored", "--exclude-standard"],
    );
    let output = command.current_dir(directory).stdin(Stdio::null()).output().map_or_default(|output| output.stdout);
    String::from_utf8_lossy(&output).split_terminator('\0').map(|path| directory.join(path)).collect()
}

impl Repository {
    pub(super) fn open_current() -> Result<Self> {
        Self::start_process(None)
    }

    fn start_process(submodule: Option<SubmodulePaths>) -> Result<Self> {
        // By default git caches every version in a blob's delta chain, and allocating those takes most of its time.
        let args = ["-c", "core.deltaBaseCacheLimit=1m", "cat-file", "--batch"];
        let mut command = create_command(submodule.as_ref(), &args);
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(create_spawn_error)?;
        let responses = BufReader::new(process.stdout.take().expect("stdout is piped"));
        Ok(Self { submodule, process: Mutex::new((process, responses)) })
    }

    /// Returns the repositories that may have the commits of the submodule at `path` in the commit `root_id`.
    ///
    /// One is checked out at `path`. The other is stored under the submodule's name, even if it was moved or removed.
    /// `root_id` may also be a stage of the index, such as `:0`.
    pub(super) fn open_submodules(&self, root_id: &str, path: &str) -> Result<Vec<Self>> {
        let work_tree = match &self.submodule {
            Some(paths) => Some(paths.work_tree.join(path)),
            None => self.run_git(&["rev-parse", "--show-toplevel"]).ok().map(|root| Path::new(&root).join(path)),
        };
        let blob = format!("{root_id}:.gitmodules");
        let settings = self
            .run_git(&["config", "--null", "--blob", &blob, "--get-regexp", r"^submodule\..*\.path$"])
            .unwrap_or_default();
        let mut settings = settings.split('\0').filter_map(|setting| setting.split_once('\n'));
        let name =
            settings.find(|(_, value)| *value == path).and_then(|(key, _)| key.strip_circumfix("submodule.", ".path"));
        // Git ignores a name with a `..` component, which would lead out of `modules`.
        let name = name.filter(|name| name.split(['/', '\\']).all(|component| component != ".."));
        let stored = name.and_then(|name| self.run_git(&["rev-parse", "--git-path", &format!("modules/{name}")]).ok());

        let git_directories = work_tree.iter().map(|work_tree| work_tree.join(".git")).chain(stored.map(PathBuf::from));
        let open_repository = |git_directory: PathBuf| {
            Self::start_process(Some(SubmodulePaths {
                work_tree: work_tree.clone().unwrap_or(git_directory.clone()),
                git_directory,
            }))
        };
        git_directories.filter(|git_directory| git_directory.exists()).map(open_repository).collect()
    }

    /// Returns the object id of `revision`. Messages refer to it as `argument`.
    pub(super) fn resolve_revision(&self, revision: &str, argument: &str) -> Result<String> {
        // The running process resolves a valid revision. A second process is needed only for git's error message.
        match (!revision.contains(char::is_whitespace)).then(|| self.request_object(revision, argument)) {
            Some(Ok(Some((object_id, _)))) => Ok(object_id),
            Some(Err(error @ Error::TooLarge(_))) => Err(error),
            _ => resolve_revision(self.submodule.as_ref(), revision, argument),
        }
    }

    /// Returns the entries that the index has at `stage` in the directory `path`, which is empty or ends with `/`.
    pub(super) fn list_staged_entries(&self, stage: &str, path: &str) -> Result<Vec<TreeEntry>> {
        let pathspec = format!(":(top,literal){path}");
        let listing =
            self.run_git(&["--no-literal-pathspecs", "ls-files", "-z", "--stage", "--full-name", &pathspec])?;
        // Each record is `MODE ID STAGE`, a tab and a path.
        let parse_entry = |record: &str| {
            let (fields, entry_path) = record.split_once('\t')?;
            let (mode, object_id) = fields.strip_suffix(stage)?.trim_end().split_once(' ')?;
            let relative_path = entry_path.strip_prefix(path)?;
            let (name, entry_type, object_id) = match relative_path.split_once('/') {
                Some((name, _)) => (name, EntryType::Directory, ""),
                None => (relative_path, EntryType::from_mode(mode), object_id),
            };
            Some(TreeEntry { name: name.to_owned(), entry_type, object_id: object_id.to_owned() })
        };
        let mut entries: Vec<TreeEntry> = listing.split('\0').filter_map(parse_entry).collect();
        entries.dedup_by(|a, b| a.name == b.name);
        Ok(entries)
    }

    pub(super) fn run_git(&self, args: &[&str]) -> Result<String> {
        run_git(self.submodule.as_ref(), args)
    }

    /// Returns `None` if the repository does not have the object. Messages refer to it as `display_name`.
    pub(super) fn read_object(&self, object_name: &str, display_name: &str) -> Result<Option<Object>> {
        Ok(self.request_object(object_name, display_name)?.map(|(_, object)| object))
    }

    /// Does the same, and also returns the object's id.
    fn request_object(&self, object_name: &str, display_name: &str) -> Result<Option<(String, Object)>> {
        let (process, responses) = &mut *self.process.lock().expect("reading an object does not panic");
        let requests = process.stdin.as_mut().expect("stdin is piped");
        let mut header = String::new();
        requests
            .write_all(format!("{object_name}\n").as_bytes())
            .and_then(|()| responses.read_line(&mut header))
            .map_err(create_spawn_error)?;
        let [object_id, object_type, size] = header.split_ascii_whitespace().collect::<Vec<_>>()[..] else {
            return Ok(None);
        };
        let Some(size) = size.parse::<u64>().ok().filter(|&size| size <= MAX_INPUT_BYTES) else {
            // The unread contents would be taken for the next response.
            let _ = process.kill();
            return Err(Error::TooLarge(display_name.to_owned()));
        };
        // A line feed follows the contents.
        let mut bytes = vec![0; size as usize + 1];
        responses.read_exact(&mut bytes).map_err(create_spawn_error)?;
        bytes.pop();
        let object = match object_type {
            "blob" => Object::Blob(bytes),
            "tree" => Object::Tree(parse_tree(&bytes, object_id.len() / 2)),
            _ => Object::Other,
        };
        Ok(Some((object_id.to_owned(), object)))
    }
}

impl Drop for Repository {
    fn drop(&mut self) {
        if let Ok((process, _)) = self.process.get_mut() {
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}

/// Parses the entries of a tree object. Each is `MODE NAME`, a NUL, and an object id of `id_bytes` bytes.
fn parse_tree(mut bytes: &[u8], id_bytes: usize) -> Vec<TreeEntry> {
    let parse_entry = || {
        let (label, rest) = bytes.split_at(memchr::memchr(0, bytes)?);
        let object_id;
        (object_id, bytes) = rest[1..].split_at_checked(id_bytes)?;
        let label = String::from_utf8_lossy(label);
        let (mode, name) = label.split_once(' ')?;
        Some(TreeEntry {
            name: name.to_owned(),
            entry_type: EntryType::from_mode(mode),
            object_id: object_id.iter().map(|byte| format!("{byte:02x}")).collect(),
        })
    };
    std::iter::from_fn(parse_entry).collect()
}

fn resolve_revision(submodule: Option<&SubmodulePaths>, revision: &str, argument: &str) -> Result<String> {
    let create_error = |detail: &str| {
        Error::Git(format!("{} is not a file, a directory or a git revision{detail}", quote_text(argument)))
    };
    if revision.starts_with(['-', '^']) {
        return Err(create_error(""));
    }
    run_git(submodule, &["rev-parse", "--verify", "--quiet", revision]).map_err(|error| match error {
        Error::Git(reason) if reason.is_empty() => create_error(""),
        Error::Git(reason) => create_error(&format!(" ({reason})")),
        error => error,
    })
}

fn create_command(submodule: Option<&SubmodulePaths>, args: &[&str]) -> Command {
    let mut command = Command::new("git");
    if let Some(SubmodulePaths { git_directory, .. }) = submodule {
        // The configured work tree may no longer exist, and a hook's environment describes the superproject.
        command.arg("--git-dir").arg(git_directory).args(["--work-tree", "."]);
        command.env_remove("GIT_COMMON_DIR").env_remove("GIT_OBJECT_DIRECTORY");
    }
    command.args(args);
    command
}

/// Returns the standard output of a git command, or its standard error as the error.
fn run_git(submodule: Option<&SubmodulePaths>, args: &[&str]) -> Result<String> {
    let output = create_command(submodule, args).stdin(Stdio::null()).output().map_err(create_spawn_error)?;
    let decode_text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_end_matches(['\r', '\n']).to_owned();
    if output.status.success() {
        Ok(decode_text(&output.stdout))
    } else {
        Err(Error::Git(escape_control_chars(&decode_text(&output.stderr))))
    }
}

fn create_spawn_error(source: io::Error) -> Error {
    Error::GitProcess { source }
}

//! Grammars at a git revision. Paths are resolved here, so that they can cross symbolic links and submodules.

mod repository;

use std::collections::VecDeque;
use std::sync::Arc;
use std::{io, thread};

use repository::{EntryType, Object, Repository, TreeEntry};
pub(crate) use repository::{find_merge_base, list_tracked_exceptions};

use super::{GrammarDirectory, GrammarFiles, SourceFile};
use crate::error::{Error, Result};
use crate::text::{escape_control_chars, quote_text};

/// Linux's limit on the symbolic links in one path.
const MAX_SYMLINK_COUNT: usize = 40;

/// What precedes `:PATH` for each stage of the index. The stages from 1 on are the sides of a merge conflict.
const INDEX_STAGES: [&str; 4] = [":0", ":1", ":2", ":3"];

/// Opens `REV`, which is the root of the repository, or `REV:PATH`, or `:PATH` in the index.
pub(crate) fn open_revision(argument: &str) -> Result<GrammarFiles> {
    let (revision, path) = split_revision(argument);
    let create_open_error = |error: Error| {
        Error::Git(format!(
            "{} is not a file or a directory, and cannot be read from git ({error})",
            quote_text(argument)
        ))
    };
    let repository = Arc::new(Repository::open_current().map_err(create_open_error)?);
    let is_staged = INDEX_STAGES.contains(&revision);
    let root = if is_staged {
        let entries = repository.list_staged_entries(&revision[1..], "").map_err(create_open_error)?;
        let root_id = revision.to_owned();
        Arc::new(Tree { repository, root_id, path: String::new(), name: String::new(), parent: None, entries })
    } else {
        let object_id = repository.resolve_revision(revision, argument)?;
        match Tree::read_root(Arc::clone(&repository), &object_id, None, "", argument)? {
            Some(root) => root,
            None => match repository.read_object(&format!("{object_id}^{{}}"), argument)? {
                Some(Object::Blob(bytes)) if path.is_empty() => {
                    return Ok(create_single_file(SourceFile::from_bytes(argument.to_owned(), bytes), None));
                }
                _ => return Err(Error::Git(format!("{} is not a commit or a tree", quote_text(revision)))),
            },
        }
    };

    // As in git, a path that starts with `.` or `..` is relative to the current directory.
    let is_relative = matches!(path.split('/').next(), Some("." | ".."));
    let prefix = if is_relative { root.repository.run_git(&["rev-parse", "--show-prefix"])? } else { String::new() };
    match root.resolve_path(&format!("{prefix}{path}"), argument)? {
        None => Err(Error::Git(format!(
            "{} is not a file or a directory, and {} has no such path",
            quote_text(argument),
            if is_staged { "git's index".to_owned() } else { quote_text(revision) }
        ))),
        Some(Node::File(file, parent)) => {
            let display_prefix = argument[..argument.rfind(['/', ':']).map_or(0, |index| index + 1)].to_owned();
            Ok(create_single_file(file, Some(GitDirectory { tree: Some(parent), display_prefix })))
        }
        Some(Node::Directory(tree)) => {
            let separator = if revision == argument {
                ":"
            } else if argument.ends_with([':', '/']) {
                ""
            } else {
                "/"
            };
            let files = GrammarFiles::search_directory(argument, |relative_path| {
                let display_prefix =
                    format!("{argument}{separator}{relative_path}{}", if relative_path.is_empty() { "" } else { "/" });
                let tree = match tree.resolve_path(relative_path, &display_prefix)? {
                    Some(Node::Directory(tree)) => Some(tree),
                    _ => None,
                };
                Ok(GitDirectory { tree, display_prefix })
            })?;
            // Git unpacks the core grammar while the caller loads another one. The file caches the result.
            let main = Arc::clone(&files.main);
            let _ = thread::Builder::new().spawn(move || main.read_bytes().is_ok());
            Ok(files)
        }
    }
}

/// Splits `REV:PATH` at the first colon outside braces. For `:PATH` and `:N:PATH`, `REV` is an index stage.
pub(crate) fn split_revision(argument: &str) -> (&str, &str) {
    // `:/TEXT` is a search in commit messages.
    if let Some(path) = argument.strip_prefix(':').filter(|path| !path.starts_with('/')) {
        let split_stage = |stage| Some((stage, argument.strip_prefix(stage)?.strip_prefix(':')?));
        return INDEX_STAGES.into_iter().find_map(split_stage).unwrap_or((INDEX_STAGES[0], path));
    }
    let mut depth = 0_usize;
    let colon_index = argument.find(|character| {
        depth = (depth + usize::from(character == '{')).saturating_sub(usize::from(character == '}'));
        character == ':' && depth == 0
    });
    colon_index.filter(|&index| index > 0).map_or((argument, ""), |index| (&argument[..index], &argument[index + 1..]))
}

fn create_single_file(main: Arc<SourceFile>, directory: Option<GitDirectory>) -> GrammarFiles {
    let directory = directory.map(|directory| Arc::new(directory) as Arc<dyn GrammarDirectory>);
    GrammarFiles { main, sets: None, directory }
}

/// A directory at a revision, with a link to its parent.
#[derive(Debug)]
struct Tree {
    repository: Arc<Repository>,
    /// The id of the commit or tree that is the root of `repository` at this revision, or an index stage.
    root_id: String,
    /// The path from that root, empty or with a final `/`.
    path: String,
    name: String,
    parent: Option<Arc<Tree>>,
    entries: Vec<TreeEntry>,
}

enum Node {
    /// A file, and the directory that contains it.
    File(Arc<SourceFile>, Arc<Tree>),
    Directory(Arc<Tree>),
}

impl Tree {
    /// Returns `None` if `repository` has no commit or tree `root_id`. Messages refer to it as `display_name`.
    fn read_root(
        repository: Arc<Repository>,
        root_id: &str,
        parent: Option<Arc<Self>>,
        name: &str,
        display_name: &str,
    ) -> Result<Option<Arc<Self>>> {
        let Some(Object::Tree(entries)) = repository.read_object(&format!("{root_id}^{{tree}}"), display_name)? else {
            return Ok(None);
        };
        Ok(Some(Arc::new(Self {
            repository,
            root_id: root_id.to_owned(),
            path: String::new(),
            name: name.to_owned(),
            parent,
            entries,
        })))
    }

    /// Returns the file or directory at `relative_path`, if it exists. Messages refer to it as `display_name`.
    fn resolve_path(self: &Arc<Self>, relative_path: &str, display_name: &str) -> Result<Option<Node>> {
        let create_error =
            |reason: &str| Error::Git(format!("cannot read {}: {reason}", escape_control_chars(display_name)));
        let mut components: VecDeque<String> = relative_path.split('/').map(str::to_owned).collect();
        let (mut tree, mut symlink_count) = (Arc::clone(self), 0);
        while let Some(name) = components.pop_front() {
            let entry = match (name.as_str(), &tree.parent) {
                ("" | ".", _) => continue,
                ("..", Some(parent)) => {
                    tree = Arc::clone(parent);
                    continue;
                }
                ("..", None) => return Err(create_error("its path or a symbolic link leads outside the repository")),
                _ => tree.entries.iter().find(|entry| entry.name == name),
            };
            let entry = match entry {
                Some(entry) => entry,
                None if symlink_count > 0 && components.is_empty() => {
                    return Err(create_error("it is a symbolic link to nothing at that revision"));
                }
                None => return Ok(None),
            };
            if entry.entry_type == EntryType::Submodule {
                tree = tree.open_submodule(entry, display_name)?;
                continue;
            }
            if entry.entry_type == EntryType::File {
                let file = tree.open_blob(entry.object_id.clone(), display_name);
                return Ok(components.is_empty().then_some(Node::File(file, tree)));
            }
            let object = if entry.object_id.is_empty() {
                let path = format!("{}{name}/", tree.path);
                Some(Object::Tree(tree.repository.list_staged_entries(&tree.root_id[1..], &path)?))
            } else {
                tree.repository.read_object(&entry.object_id, display_name)?
            };
            match object {
                Some(Object::Tree(entries)) => {
                    let (repository, root_id, path) =
                        (Arc::clone(&tree.repository), tree.root_id.clone(), format!("{}{name}/", tree.path));
                    tree = Arc::new(Self { repository, root_id, path, name, parent: Some(tree), entries });
                }
                Some(Object::Blob(target)) if entry.entry_type == EntryType::Symlink => {
                    symlink_count += 1;
                    if target.starts_with(b"/") || symlink_count > MAX_SYMLINK_COUNT {
                        return Err(create_error("a symbolic link in its path is absolute, or is part of a loop"));
                    }
                    String::from_utf8_lossy(&target)
                        .rsplit('/')
                        .for_each(|component| components.push_front(component.to_owned()));
                }
                _ => return Err(create_error(&format!("git does not have the object {}", entry.object_id))),
            }
        }
        Ok(Some(Node::Directory(tree)))
    }

    /// Returns a file whose contents git supplies only if they are needed.
    fn open_blob(&self, object_id: String, display_name: &str) -> Arc<SourceFile> {
        let repository = Arc::clone(&self.repository);
        let read_blob = move || match repository.read_object(&object_id, "") {
            Ok(Some(Object::Blob(bytes))) => Ok(bytes),
            Ok(_) => Err(io::Error::other(format!("git does not have the object {object_id}"))),
            Err(Error::TooLarge(_)) => Err(io::ErrorKind::FileTooLarge.into()),
            Err(error) => Err(io::Error::other(error)),
        };
        Arc::new(SourceFile::from_reader(display_name.to_owned(), Some(Box::new(read_blob))))
    }

    fn open_submodule(self: &Arc<Self>, entry: &TreeEntry, display_name: &str) -> Result<Arc<Self>> {
        let path = format!("{}{}", self.path, entry.name);
        for repository in self.repository.open_submodules(&self.root_id, &path)? {
            if let Some(tree) = Self::read_root(
                Arc::new(repository),
                &entry.object_id,
                Some(Arc::clone(self)),
                &entry.name,
                display_name,
            )? {
                return Ok(tree);
            }
        }
        Err(Error::Git(format!(
            "the commit {} of the submodule {} is not available; run `git submodule update --init`, and `git fetch` in the submodule",
            entry.object_id,
            quote_text(&path)
        )))
    }
}

#[derive(Debug)]
struct GitDirectory {
    /// `None` if the revision has no such directory.
    tree: Option<Arc<Tree>>,
    /// What precedes a file's name in messages.
    display_prefix: String,
}

impl GrammarDirectory for GitDirectory {
    fn list_file_names(&self) -> Result<Vec<String>> {
        Ok(self.tree.iter().flat_map(|tree| &tree.entries).map(|entry| entry.name.clone()).collect())
    }

    fn open_file(&self, relative_path: &str) -> Result<Option<Arc<SourceFile>>> {
        let Some(mut tree) = self.tree.as_ref() else { return Ok(None) };
        let is_in_checkout =
            tree.name == "unified1" && tree.parent.as_ref().is_some_and(|parent| parent.name == "spirv");
        let (mut prefix, mut path) = (self.display_prefix.clone(), relative_path);
        while let Some(rest) = path.strip_prefix("../") {
            let Some(parent) = tree.parent.as_ref().filter(|_| is_in_checkout) else { return Ok(None) };
            prefix =
                prefix.strip_suffix(&format!("{}/", tree.name)).map_or_else(|| format!("{prefix}../"), str::to_owned);
            (tree, path) = (parent, rest);
        }
        let display_name = prefix + path;
        Ok(match tree.resolve_path(path, &display_name)? {
            Some(Node::File(file, _)) => Some(file),
            _ => None,
        })
    }
}

//! Determines what an output path refers to.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The limit of Linux.
const MAX_SYMLINK_DEPTH: usize = 40;

pub(super) enum Destination {
    /// A regular file or no file, and the path to it after following symbolic links: a rename would replace the link.
    File(PathBuf, Option<fs::Metadata>),
    /// A path such as `/dev/stdout`. It must be written through the descriptor, whatever that is redirected to.
    Stdout,
    Stderr,
}

impl Destination {
    /// A directory, a device or a pipe is an error: it must not be opened or replaced.
    pub(super) fn from_path(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        for _ in 0..MAX_SYMLINK_DEPTH {
            let metadata = match fs::symlink_metadata(&path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::File(path, None)),
                metadata => metadata?,
            };
            match parse_descriptor_path(&path) {
                Some(1) => return Ok(Self::Stdout),
                Some(2) => return Ok(Self::Stderr),
                Some(_) => return Err(io::Error::other("it is a file descriptor other than stdout and stderr")),
                None if metadata.is_file() => return Ok(Self::File(path, Some(metadata))),
                None if metadata.is_symlink() => path = path.with_file_name(fs::read_link(&path)?),
                None => return Err(io::Error::other("it is not a regular file")),
            }
        }
        Err(io::Error::other("it has too many levels of symbolic links"))
    }
}

/// Returns the `N` of `/dev/fd/N` or `/proc/…/fd/N`, or `u32::MAX` if the descriptor belongs to another process.
fn parse_descriptor_path(path: &Path) -> Option<u32> {
    let descriptor = path.file_name()?.to_str()?.parse().ok()?;
    let directory = Path::new(".").join(path.parent()?).canonicalize().ok()?;
    let is_own = directory == Path::new("/dev/fd") || directory.starts_with(format!("/proc/{}", std::process::id()));
    (directory.ends_with("fd") && (is_own || directory.starts_with("/proc"))).then_some(if is_own {
        descriptor
    } else {
        u32::MAX
    })
}

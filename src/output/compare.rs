//! Compares rendered files with those on disk.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::destination::Destination;
use super::{GeneratedFilePattern, OutputFile, Status};
use crate::error::{Error, MAX_INPUT_BYTES, Result};

/// A line on disk is reported up to this many bytes beyond the expected length.
const MAX_LINE_BYTES: u64 = 4096;

/// How a stale file differs from what would be written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The first differing line, from 1.
    pub line: usize,
    /// The expected text of that line, or `None` past the end.
    pub expected: Option<String>,
    /// The actual text of that line, or `None` past the end.
    pub found: Option<String>,
    /// True if the only difference is CRLF instead of LF.
    pub only_line_ends: bool,
}

/// The line endings that an up-to-date file may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LineEndings {
    Lf,
    LfOrCrlf,
}

pub(super) fn check_file(path: &Path, file: &OutputFile<'_>, line_endings: LineEndings) -> Result<Status> {
    let compute_status = || match Destination::from_path(path)? {
        Destination::File(_, None) => Ok(Status::Missing),
        Destination::File(path, Some(_)) if has_contents(&path, file, line_endings)? => Ok(Status::UpToDate),
        Destination::File(path, Some(_)) => Ok(find_difference(&path, file)?.map_or(Status::UpToDate, Status::Stale)),
        Destination::Stdout | Destination::Stderr => Err(io::Error::other("it is an output stream")),
    };
    compute_status().map_err(|source| Error::Read { path: path.to_owned(), source })
}

pub(super) fn is_up_to_date(path: &Path, file: &OutputFile<'_>, line_endings: LineEndings) -> bool {
    matches!(Destination::from_path(path), Ok(Destination::File(_, Some(_))))
        && has_contents(path, file, line_endings).unwrap_or(false)
}

/// Returns true if the regular file at `path` has the contents of `file`.
pub(super) fn has_contents(path: &Path, file: &OutputFile<'_>, line_endings: LineEndings) -> io::Result<bool> {
    let mut comparator = Comparator(File::open(path)?);
    let is_equal = match file.write_contents(&mut comparator) {
        Ok(()) => comparator.0.read(&mut [0])? == 0,
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => false,
        Err(error) => return Err(error),
    };
    Ok(is_equal
        || line_endings == LineEndings::LfOrCrlf
            && find_difference(path, file)?.is_none_or(|found| found.only_line_ends))
}

/// Fails with `UnexpectedEof` at the first chunk that differs from the file, which stops the rendering.
struct Comparator(File);

impl Write for Comparator {
    fn write(&mut self, expected: &[u8]) -> io::Result<usize> {
        let mut buffer = [0; 32 << 10];
        let length = expected.len().min(buffer.len());
        self.0.read_exact(&mut buffer[..length])?;
        if buffer[..length] == expected[..length] { Ok(length) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Returns the first line that differs in more than its line ending, or else the first that differs at all.
fn find_difference(path: &Path, file: &OutputFile<'_>) -> io::Result<Option<Difference>> {
    let (mut reader, text) = (BufReader::new(File::open(path)?), file.render_text());
    let (mut first_difference, mut bytes) = (None, Vec::new());
    for (line, expected) in (1..).zip(text.split_inclusive('\n').chain([""])) {
        bytes.clear();
        reader.by_ref().take(MAX_LINE_BYTES + expected.len() as u64).read_until(b'\n', &mut bytes)?;
        if bytes == expected.as_bytes() {
            continue;
        }
        let only_line_ends =
            bytes.strip_suffix(b"\r\n").is_some_and(|found| Some(found) == expected.as_bytes().strip_suffix(b"\n"));
        if !only_line_ends || first_difference.is_none() {
            let [expected, found] =
                [expected, &String::from_utf8_lossy(&bytes)].map(|text| text.lines().next().map(str::to_owned));
            first_difference = Some(Difference { line, expected, found, only_line_ends });
        }
        if !only_line_ends {
            break;
        }
    }
    Ok(first_difference)
}

/// Returns the regular files in `directory` that match `pattern` and are not in `expected_paths`, sorted.
pub(super) fn find_obsolete_files(
    directory: &Path,
    pattern: &GeneratedFilePattern<'_>,
    expected_paths: &HashSet<PathBuf>,
) -> Vec<PathBuf> {
    let find_obsolete_path = |entry: fs::DirEntry| {
        let file_name = entry.file_name().into_string().ok().filter(|name| (pattern.matches_name)(name))?;
        let path = Some(directory.join(&file_name)).filter(|path| !expected_paths.contains(path))?;
        fs::metadata(&path).ok().filter(|metadata| metadata.is_file() && metadata.len() <= MAX_INPUT_BYTES)?;
        (pattern.matches_contents)(&file_name, &fs::read_to_string(&path).ok()?).then_some(path)
    };
    let entries = fs::read_dir(Path::new(".").join(directory)).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.filter_map(find_obsolete_path).collect();
    paths.sort();
    paths
}

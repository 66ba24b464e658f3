//! The list of inputs that Make, Ninja and CMake read.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::OutputFile;
use crate::error::{Error, Result};
use crate::text::{compute_checksum, quote_text};

/// Make or Ninja misreads each of these in a path, and no escape works in both.
const UNESCAPABLE_CHARS: &str = "\"&'*;<=>?^`|";
/// Make reads these as a pattern and a wildcard. That breaks only some builds: those that delete the
/// input, or in which the expansion names another file.
const EXPANDED_CHARS: [char; 2] = ['%', '['];

pub(super) struct Depfile<'p> {
    pub(super) path: &'p Path,
    pub(super) file: OutputFile<'static>,
    pub(super) links: Vec<Link>,
}

/// A symbolic link through which the depfile names an input whose own path it cannot express.
pub(super) struct Link {
    pub(super) path: PathBuf,
    pub(super) target: PathBuf,
}

impl<'p> Depfile<'p> {
    pub(super) fn new(path: &'p Path, outputs: &[PathBuf], inputs: &[PathBuf]) -> Result<Self> {
        let mut links = Vec::new();
        let escape_input = |input: &PathBuf| {
            // Creating a symbolic link needs a privilege on Windows.
            if is_literal(input) || cfg!(not(unix)) {
                return escape_path(input);
            }
            match create_link(path, input, is_literal) {
                Some(link) => escape_path(&links.push_mut(link).path),
                None if is_expressible(input) => escape_path(input),
                None => {
                    let link = create_link(path, input, is_expressible).ok_or_else(|| create_path_error(input))?;
                    escape_path(&links.push_mut(link).path)
                }
            }
        };
        let inputs: Vec<String> = inputs.iter().map(escape_input).collect::<Result<_>>()?;
        let outputs: Vec<String> = outputs.iter().map(|output| escape_path(output)).collect::<Result<_>>()?;
        let file = OutputFile::new("", move |writer| {
            write!(writer, "{}:", outputs.join(" "))?;
            inputs.iter().try_for_each(|input| write!(writer, " \\\n  {input}"))?;
            writeln!(writer)?;
            // An empty rule for each input keeps Make from failing after the input is deleted.
            // CMake 3.20 cannot parse such a rule without the space after its colon.
            inputs.iter().try_for_each(|input| writeln!(writer, "{input}: "))
        });
        Ok(Self { path, file: file.with_overwrite_guard(protect_json_file), links })
    }
}

/// A grammar that this run does not read is not an input, so nothing else keeps a depfile from replacing it.
fn protect_json_file(text: &str) -> Option<&'static str> {
    let rest = text.trim_start_matches('\u{feff}').trim_start().strip_prefix('{')?;
    rest.trim_start().starts_with('"').then_some("it is a JSON file, not a depfile (choose another depfile path)")
}

/// Returns true if `path` is expressible, and Make does not expand it. A leading `~` would be a home directory.
fn is_literal(path: &Path) -> bool {
    let is_expanded = |text: &str| text.contains(EXPANDED_CHARS) || text.trim_start_matches("./").starts_with('~');
    is_expressible(path) && !path.to_str().is_some_and(is_expanded)
}

fn is_expressible(path: &Path) -> bool {
    let is_unescapable = |c: char| UNESCAPABLE_CHARS.contains(c) || c.is_ascii_control() || c == '\\';
    // Make reads `archive(member)` as a member of an archive.
    path.to_str().is_some_and(|text| !text.contains(is_unescapable) && !text.ends_with([')', ':']))
}

/// Returns a link to `input` in the directory `DEPFILE.links`, if `is_usable` accepts a path to that link.
fn create_link(depfile_path: &Path, input: &Path, is_usable: fn(&Path) -> bool) -> Option<Link> {
    let target = std::path::absolute(input).ok()?;
    let link_name = format!("{:016x}", compute_checksum(target.as_os_str().as_encoded_bytes()));
    let absolute_path = std::path::absolute(depfile_path.with_added_extension("links").join(link_name)).ok()?;
    let relative_path =
        std::env::current_dir().ok().and_then(|directory| Some(absolute_path.strip_prefix(directory).ok()?.to_owned()));
    [Some(absolute_path), relative_path]
        .into_iter()
        .flatten()
        .find(|path| is_usable(path))
        .map(|path| Link { path, target })
}

fn create_path_error(path: &Path) -> Error {
    Error::Usage(format!("a depfile cannot express the path {}; rename it", quote_text(&path.to_string_lossy())))
}

fn escape_path(path: &Path) -> Result<String> {
    let text =
        path.to_str().filter(|text| !text.contains(['\n', '\r', '\t'])).ok_or_else(|| create_path_error(path))?;
    // On Windows, a directory's final backslash would escape the space or colon that follows it.
    let text = text.replace(MAIN_SEPARATOR, "/");
    let mut escaped = String::new();
    let mut backslash_count = 0;
    for (offset, character) in text.char_indices() {
        let is_drive_colon = cfg!(windows) && offset == 1;
        match character {
            // Backslashes are literal, except before a space.
            ' ' => escaped.extend(std::iter::repeat_n('\\', backslash_count + 1)),
            '#' => escaped.push('\\'),
            ':' if !is_drive_colon => escaped.push('\\'),
            '$' => escaped.push('$'),
            _ => {}
        }
        escaped.push(character);
        backslash_count = if character == '\\' { backslash_count + 1 } else { 0 };
    }
    Ok(escaped)
}

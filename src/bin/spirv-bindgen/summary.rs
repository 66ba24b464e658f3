//! Reports the status of a command's output files.

use std::path::{Path, PathBuf};

use spirv_bindgen::{Difference, Error, Outcome, Result, Status, escape_control_chars};

use crate::commands::ExitStatus;
use crate::console::{self, quote_argument};

/// Up to this many written files are named; more are only counted.
const MAX_NAMED_FILES: usize = 4;

/// `directory` contains all of the files, if the user named one.
pub(crate) fn report_outcome(mut outcome: Outcome, directory: Option<&Path>) -> Result<ExitStatus> {
    console::print_diagnostics(std::mem::take(&mut outcome.warnings));
    for set in &outcome.skipped_sets {
        console::print_message(&format!(
            "{}: skipped {}, because nothing states whether it has a header; in its grammar, set\n  \
             \"header_prefix\" to the prefix of its C identifiers, or to null if it has no header",
            if outcome.is_stale() { "error" } else { "note" },
            escape_control_chars(set)
        ));
    }
    for path in &outcome.obsolete_files {
        let is_set_header = path.extension().is_some_and(|extension| extension != "hs");
        let alternative = if is_set_header { ", or pass `--set` if its set is in another directory" } else { "" };
        console::print_message(&format!(
            "{}: obsolete: the grammar no longer yields this file; delete it{alternative}",
            format_path(path)
        ));
    }
    match &outcome.files[..] {
        [(_, Status::Rendered(text))] => console::print_output(text)?,
        [(_, Status::Rendered(_)), ..] => {
            let file_count = outcome.files.len();
            return Err(Error::Usage(format!(
                "--stdout prints one file, but these targets have {file_count}; choose one, such as `-t c`"
            )));
        }
        _ => console::print_message(
            &describe_stale_files(&outcome).unwrap_or_else(|| summarize_files(&outcome, directory)),
        ),
    }
    Ok(ExitStatus::from_findings(outcome.is_stale()))
}

fn format_path(path: &Path) -> String {
    escape_control_chars(&path.to_string_lossy())
}

fn summarize_files(outcome: &Outcome, directory: Option<&Path>) -> String {
    let written: Vec<&Path> =
        outcome.files.iter().filter(|(_, status)| *status == Status::Written).map(|(path, _)| &**path).collect();
    let Some(directory) = directory else {
        return format!(
            "{} {}",
            if written.is_empty() { "up to date:" } else { "wrote" },
            format_path(&outcome.files[0].0)
        );
    };
    let description = match written.len() {
        0 => "nothing".to_owned(),
        1..=MAX_NAMED_FILES => written
            .iter()
            .map(|path| format_path(path.strip_prefix(directory).unwrap_or(path)))
            .collect::<Vec<_>>()
            .join(", "),
        file_count => format!("{file_count} files"),
    };
    format!("{}: wrote {description}; {} up to date", format_path(directory), outcome.files.len() - written.len())
}

/// Returns `None` if no file is missing or stale.
fn describe_stale_files(outcome: &Outcome) -> Option<String> {
    let describe_file = |(path, status): &(PathBuf, Status)| match status {
        Status::Missing => Some(format!("{}: missing", format_path(path))),
        Status::Stale(Difference { line, only_line_ends: true, .. }) => Some(format!(
            "{}:{line}: only the line ends differ: it has CRLF, not LF (`eol=lf` in .gitattributes keeps git from converting them)",
            format_path(path)
        )),
        Status::Stale(Difference { line, expected, found, .. }) => {
            let [expected, found] = [expected, found]
                .map(|text| text.as_ref().map_or("the end of the file".to_owned(), |text| format!("{text:?}")));
            Some(format!("{}:{line}: stale\n  expected: {expected}\n     found: {found}", format_path(path)))
        }
        _ => None,
    };
    let mut lines: Vec<String> = outcome.files.iter().filter_map(describe_file).collect();
    lines.first()?;
    if let Some(as_of) = outcome.matching_format {
        lines.push(format!(
            "They are up to date in another of upstream's formats: pass `--as-of {as_of}` to keep them."
        ));
    }
    let arguments = std::env::args_os().map(|argument| quote_argument(&argument.to_string_lossy()));
    let command: Vec<String> = arguments.filter(|argument| argument != "--check").collect();
    lines.push(format!("To bring them up to date, run:\n  {}", command.join(" ")));
    Some(lines.join("\n"))
}

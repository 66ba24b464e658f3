//! Standard output and standard error, for both binaries.

use std::io::{self, Write};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use spirv_bindgen::{Diagnostics, Error, Remedy, Result, Targets, escape_control_chars};

/// Returns true only for a terminal, and never with `NO_COLOR`.
pub(crate) fn supports_colour(stream: &impl RawStream) -> bool {
    stream.is_terminal() && AutoStream::choice(stream) != ColorChoice::Never
}

/// Writes `bytes` to stdout. A closed pipe is not an error.
pub(crate) fn print_output(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()) {
        Err(source) if source.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Write { path: "to stdout".into(), source })
        }
        _ => Ok(()),
    }
}

/// Writes a line to stderr. A failure is ignored, because there is nowhere to report it.
pub(crate) fn print_message(message: &str) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

pub(crate) fn print_diagnostics(diagnostics: Diagnostics) {
    if !diagnostics.is_empty() {
        print_message(&add_flag_hints(diagnostics).to_text(supports_colour(&io::stderr())));
    }
}

pub(crate) fn print_error(error: Error) {
    let advice = match error {
        Error::Invalid(diagnostics) => return print_diagnostics(diagnostics),
        Error::UnknownName { category: "target", .. } => {
            format!("the targets are {}", Targets::names().collect::<Vec<_>>().join(", "))
        }
        Error::NoSetHeaders => {
            "pass a directory that has sets, add one with `--set`, or run `spirv-bindgen extinst`".to_owned()
        }
        _ => return print_message(&format!("error: {error}")),
    };
    print_message(&format!("error: {error}\n  help: {advice}"));
}

/// Extends each hint with the flag or subcommand for its `Remedy`, which the library does not name.
pub(crate) fn add_flag_hints(mut diagnostics: Diagnostics) -> Diagnostics {
    for diagnostic in diagnostics.iter_mut() {
        let advice = match &diagnostic.remedy {
            Some(Remedy::SelectTargets(names)) => format!("or generate only the other targets with `-t {}`", names.join(",")),
            Some(Remedy::AllowKey(key)) => format!("if the key is intentional, pass `--allow-key {}`", quote_argument(key)),
            Some(Remedy::LoadAsOverlay) => "pass an overlay with `--overlay`".to_owned(),
            Some(Remedy::LoadAsSet) => {
                "add an extended set with `--set`, or run `spirv-bindgen extinst` for its header; pass an overlay with `--overlay`".to_owned()
            }
            Some(Remedy::LoadAsCoreGrammar) => "for a core grammar's headers, run `spirv-bindgen generate`".to_owned(),
            _ => continue,
        };
        diagnostic.hint = Some(diagnostic.hint.take().map_or(advice.clone(), |hint| format!("{hint}\n{advice}")));
    }
    diagnostics
}

/// Returns `argument` as a shell needs it typed, with control characters escaped for the terminal.
pub(crate) fn quote_argument(argument: &str) -> String {
    let argument = escape_control_chars(argument);
    let is_plain = |c: char| c.is_alphanumeric() || "-_./:,=+@".contains(c) || cfg!(windows) && c == '\\';
    match shlex::try_quote(&argument) {
        _ if !argument.is_empty() && argument.chars().all(is_plain) => argument,
        Ok(quoted) if cfg!(not(windows)) => quoted.into_owned(),
        _ => format!("'{}'", argument.replace('\'', "''")),
    }
}

//! One module per subcommand, with its arguments and a `run_command` function.

pub(crate) mod cmake;
pub(crate) mod diff;
pub(crate) mod extinst;
pub(crate) mod generate;
pub(crate) mod lint;
pub(crate) mod render;
mod revisions;
pub(crate) mod show;

use std::path::{Path, PathBuf};

use spirv_bindgen::{Output, Result};

use crate::{console, signals};

#[derive(Clone, Copy)]
pub(crate) enum ExitStatus {
    Success = 0,
    /// The command ran, and found a stale file, an error in a grammar or a breaking change.
    Findings = 1,
    Failure = 2,
}

impl ExitStatus {
    pub(crate) fn from_findings(has_findings: bool) -> Self {
        if has_findings { Self::Findings } else { Self::Success }
    }
}

/// Prints the whole result of a command to stdout.
pub(crate) fn print_result(bytes: impl AsRef<[u8]>) -> Result<ExitStatus> {
    console::print_output(bytes).map(|()| ExitStatus::Success)
}

/// Returns the output for the flags `--check` and `--depfile`.
fn create_output(directory: &Path, check: bool, depfile: Option<PathBuf>) -> Output {
    depfile.into_iter().fold(
        if check { Output::check(directory) } else { Output::write(directory).set_write_hook(signals::defer_signals) },
        Output::depfile,
    )
}

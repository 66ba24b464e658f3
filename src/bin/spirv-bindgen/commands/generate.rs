//! `spirv-bindgen generate`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::{Args, ValueHint};
use spirv_bindgen::{Output, Result, escape_control_chars};

use super::{ExitStatus, create_output, print_result};
use crate::grammar_args::{GrammarArgs, TargetArgs};
use crate::summary::report_outcome;

#[derive(Args)]
#[command(after_help = "\
Examples:
  spirv-bindgen generate -o include/spirv
  spirv-bindgen generate SPIRV-Headers --as-of 1.3.250 -t c,cpp11
  spirv-bindgen generate --overlay acme.json --namespace acme -t cpp11 --stdout")]
pub(crate) struct GenerateArgs {
    /// The grammar [default: the bundled one]
    grammar: Option<PathBuf>,
    /// The directory to write into
    #[arg(short, long, value_name = "DIR", default_value = "out", value_hint = ValueHint::DirPath)]
    output: PathBuf,
    /// Write nothing; exit 1 if a file is missing, stale or obsolete
    #[arg(long, group = "mode")]
    check: bool,
    /// Print the one file of a single target
    #[arg(long, group = "mode", conflicts_with_all = ["output", "depfile"])]
    stdout: bool,
    /// Write nothing; print the paths of the outputs, for a build system
    #[arg(long, group = "mode")]
    list: bool,
    /// Write nothing; print the paths of the files and directories that are read, for a build system
    #[arg(long, group = "mode")]
    list_inputs: bool,
    /// Also write a Make-style list of the inputs
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    #[command(flatten)]
    target_args: TargetArgs,
    #[command(flatten)]
    grammar_args: GrammarArgs,
}

pub(crate) fn run_command(args: GenerateArgs) -> Result<ExitStatus> {
    let (grammar, options) =
        (args.grammar_args.open_grammar(args.grammar.as_deref())?, args.target_args.into_options()?);
    let is_in_memory = args.stdout || args.list || args.list_inputs;
    let output = if is_in_memory { Output::memory() } else { create_output(&args.output, args.check, args.depfile) };
    let outcome = spirv_bindgen::generate(&grammar, &options, &output)?;
    let paths = match (args.list, args.list_inputs) {
        (true, _) => outcome.files.iter().map(|(path, _)| args.output.join(path)).collect(),
        (_, true) => outcome.inputs,
        _ => return report_outcome(outcome, Some(&args.output)),
    };
    // A build system needs the exact paths, but a terminal would interpret their control characters.
    let format_text = if io::stdout().is_terminal() { escape_control_chars } else { str::to_owned };
    print_result(paths.iter().map(|path| format_text(&path.to_string_lossy()) + "\n").collect::<String>())
}

//! `spirv-bindgen extinst`.

use std::path::{Path, PathBuf};

use clap::Args;
use spirv_bindgen::{AsOf, Grammar, Result};

use super::{ExitStatus, create_output};
use crate::summary::report_outcome;

#[derive(Args)]
#[command(after_help = "\
Example:
  spirv-bindgen extinst --extinst-name Acme --extinst-grammar extinst.acme.grammar.json --extinst-output-base Acme")]
pub(crate) struct ExtinstArgs {
    /// The prefix of the identifiers
    #[arg(long = "extinst-name", value_name = "NAME")]
    name: String,
    /// The extended set's grammar file
    #[arg(long = "extinst-grammar", value_name = "FILE")]
    grammar: PathBuf,
    /// The header's path, without `.h`
    #[arg(long = "extinst-output-base", value_name = "BASE")]
    base: PathBuf,
    /// Use upstream's format of a day (2023-04-19) or Vulkan SDK (1.3.250)
    #[arg(long, value_name = "WHEN")]
    as_of: Option<AsOf>,
    /// Write nothing; exit 1 if the header is missing or stale
    #[arg(long)]
    check: bool,
    /// Also write a Make-style list of the inputs
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    /// Accept this unknown key, even if it resembles a known one; repeatable
    #[arg(long = "allow-key", value_name = "KEY")]
    allowed_keys: Vec<String>,
}

pub(crate) fn run_command(args: ExtinstArgs) -> Result<ExitStatus> {
    let grammar = args.allowed_keys.into_iter().fold(Grammar::open(&args.grammar)?, Grammar::allow_key);
    let output = create_output(Path::new(""), args.check, args.depfile);
    report_outcome(
        spirv_bindgen::extinst(&grammar, &args.name, &args.base, args.as_of.unwrap_or_default(), &output)?,
        None,
    )
}

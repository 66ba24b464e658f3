//! `spirv-bindgen render`.

use std::path::{Path, PathBuf};

use clap::Args;
use spirv_bindgen::{Error, Output, Result};

use super::{ExitStatus, create_output};
use crate::grammar_args::GrammarArgs;
use crate::summary::report_outcome;

#[derive(Args)]
#[command(after_help = "\
Example:
  spirv-bindgen render opcodes.inc.j2 --data opcodes.json -o opcodes.inc")]
pub(crate) struct RenderArgs {
    /// The Jinja file
    template: PathBuf,
    /// The grammar [default: the bundled one]
    #[arg(long)]
    grammar: Option<PathBuf>,
    /// A JSON file that the template sees as `data`
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write nothing; exit 1 if the file is missing or stale
    #[arg(long, requires = "output")]
    check: bool,
    /// Also write a Make-style list of the inputs
    #[arg(long, value_name = "FILE", requires = "output")]
    depfile: Option<PathBuf>,
    #[command(flatten)]
    grammar_args: GrammarArgs,
}

pub(crate) fn run_command(args: RenderArgs) -> Result<ExitStatus> {
    let (output_path, output) = match args.output.as_deref().filter(|&path| path != Path::new("-")) {
        Some(path) => (path, create_output(Path::new(""), args.check, args.depfile)),
        None if args.check || args.depfile.is_some() => {
            let flag = if args.check { "--check" } else { "--depfile" };
            return Err(Error::Usage(format!(
                "{flag} needs an output file, but `-o -` is standard output; pass `-o FILE`"
            )));
        }
        None => (Path::new("stdout"), Output::memory()),
    };
    let grammar = args.grammar_args.open_grammar(args.grammar.as_deref())?;
    report_outcome(spirv_bindgen::render(&grammar, &args.template, args.data.as_deref(), output_path, &output)?, None)
}

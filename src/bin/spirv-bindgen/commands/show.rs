//! `spirv-bindgen show`.

use std::path::PathBuf;

use clap::Args;
use spirv_bindgen::Result;

use super::{ExitStatus, print_result};
use crate::grammar_args::GrammarArgs;

#[derive(Args)]
#[command(after_help = "\
Examples:
  spirv-bindgen show OpLoad
  spirv-bindgen show SpvCapabilityShader
  spirv-bindgen show MemoryAccess.0x6")]
pub(crate) struct ShowArgs {
    /// A name in any letter case, an identifier of generated code, Kind.Name, or a number
    #[arg(value_name = "NAME|NUMBER")]
    query: String,
    /// The grammar [default: the bundled one]
    #[arg(long)]
    grammar: Option<PathBuf>,
    #[command(flatten)]
    grammar_args: GrammarArgs,
}

pub(crate) fn run_command(args: ShowArgs) -> Result<ExitStatus> {
    print_result(spirv_bindgen::show(&args.grammar_args.open_grammar(args.grammar.as_deref())?, &args.query)?)
}

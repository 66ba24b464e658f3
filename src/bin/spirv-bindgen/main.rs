//! The `spirv-bindgen` command. Each subcommand is one call into the library.

#[cfg(target_os = "linux")]
mod allocator;
mod cli;
mod commands;
mod console;
mod grammar_args;
mod manual;
mod signals;
mod summary;

use std::process::ExitCode;

use clap::Parser;
use cli::{Cli, Command};
use commands::ExitStatus;
use spirv_bindgen::escape_control_chars;

/// The huge pages that hold the core grammar and its sets, or the two core grammars of a comparison.
#[cfg(target_os = "linux")]
const ARENA_PAGE_COUNT: usize = 2;

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    allocator::map_arena();
    let result = match parse_arguments().command {
        Command::Generate(args) => commands::generate::run_command(args),
        Command::Extinst(args) => commands::extinst::run_command(args),
        Command::Diff(args) => commands::diff::run_command(args),
        Command::Lint(args) => commands::lint::run_command(args),
        Command::Render(args) => commands::render::run_command(args),
        Command::Show(args) => commands::show::run_command(args),
        Command::Schema => commands::print_result(spirv_bindgen::GRAMMAR_SCHEMA),
        Command::Cmake(args) => commands::cmake::run_command(args),
        Command::Completions { shell } => commands::print_result(manual::generate_completions(shell)),
        Command::Man => commands::print_result(manual::render_page()),
    };
    signals::raise_deferred_signal();
    ExitCode::from(result.map_err(console::print_error).unwrap_or(ExitStatus::Failure) as u8)
}

/// clap copies arguments into its errors unescaped, so an error is reproduced from escaped arguments.
fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let arguments = std::env::args_os().map(|argument| escape_control_chars(&argument.to_string_lossy()));
        Cli::try_parse_from(arguments).err().unwrap_or(error).exit()
    })
}

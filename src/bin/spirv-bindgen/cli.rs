//! The subcommands. The module of each one defines its arguments.

use std::sync::LazyLock;

use clap::{Parser, Subcommand};
use spirv_bindgen::BUNDLED_GRAMMAR;

use crate::commands::{cmake, diff, extinst, generate, lint, render, show};

static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{} (bundled grammar: SPIRV-Headers {BUNDLED_GRAMMAR})", env!("CARGO_PKG_VERSION")));

/// Generate SPIR-V headers and bindings from Khronos's JSON grammars
#[derive(Parser)]
#[command(name = "spirv-bindgen", version = VERSION.as_str(), after_help = "\
A GRAMMAR is a core grammar file, a directory that contains spirv.core.grammar.json, or a SPIRV-Headers
checkout or install prefix. The default is the bundled grammar.

Exit status: 0 success, 1 success with findings, 2 failure.

Examples:
  spirv-bindgen generate -o include/spirv
  spirv-bindgen diff origin/main...HEAD --fail-on source
  spirv-bindgen show OpLoad")]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Write headers and bindings
    Generate(generate::GenerateArgs),
    /// Write the C header of one extended instruction set
    Extinst(extinst::ExtinstArgs),
    /// Show what a grammar change means, or its patch
    Diff(diff::DiffArgs),
    /// Check grammars for mistakes and against upstream's conventions
    Lint(lint::LintArgs),
    /// Render a Jinja template of your own over the model
    Render(render::RenderArgs),
    /// Look up an instruction, enumerant, kind, extension or vendor
    Show(show::ShowArgs),
    /// Print the JSON Schema of a grammar file, for editors
    Schema,
    /// Print the CMake module, or the directory of the installed CMake package
    Cmake(cmake::CmakeArgs),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

//! `spirv-bindgen diff`.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};
use spirv_bindgen::{DiffOptions, ReportFormat, Result, Severity, Waiver};

use super::{ExitStatus, revisions};
use crate::console;
use crate::grammar_args::{GrammarArgs, TargetArgs};

#[derive(Args)]
#[command(after_help = "\
Examples:
  spirv-bindgen diff origin/main...HEAD --fail-on source --allow to-string-changed
  spirv-bindgen diff HEAD:external/SPIRV-Headers external/SPIRV-Headers --uses src
  spirv-bindgen diff vendor/spirv.hpp bundled --uses .")]
#[command(after_help = "\
Examples:
  spirv-bindgen diff HEAD .
  spirv-bindgen diff bundled SPIRV-Headers --format html > changes.html
  spirv-bindgen diff origin/main...HEAD --format markdown --fail-on source")]
pub(crate) struct DiffArgs {
    /// A GRAMMAR, set, overlay or header, `bundled`, REV or REV:PATH; or, alone, A...B or A...B:PATH
    old: OsString,
    /// The same, for the new side
    new: Option<OsString>,
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: DiffFormat,
    /// Exit 1 if a change is at least this severe
    #[arg(long, value_enum, value_name = "SEVERITY")]
    fail_on: Option<FailOn>,
    /// Report where the source files below PATH use what changed, and fail only on those changes; repeatable
    #[arg(long = "uses", value_name = "PATH", value_hint = ValueHint::AnyPath)]
    source_paths: Vec<PathBuf>,
    /// Report these changes, such as `renumbered:OpName`, but do not fail on them; repeatable
    #[arg(long = "allow", value_name = "CHANGE[:NAME]", value_delimiter = ',')]
    waivers: Vec<Waiver>,
    /// The core grammar for a side that is an overlay or a set [default: the other side's, or the bundled one]
    #[arg(long, value_name = "GRAMMAR")]
    grammar: Option<OsString>,
    /// In the text report, list the changes and uses that are otherwise only counted
    #[arg(short, long)]
    verbose: bool,
    /// Position a patch's hunks as git does with this option
    #[arg(long)]
    no_indent_heuristic: bool,
    #[command(flatten)]
    target_args: TargetArgs,
    #[command(flatten)]
    grammar_args: GrammarArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum DiffFormat {
    Text,
    Markdown,
    Json,
    Html,
    Patch,
    Github,
}

#[derive(Clone, Copy, ValueEnum)]
enum FailOn {
    Binary,
    Source,
    Any,
}

pub(crate) fn run_command(args: DiffArgs) -> Result<ExitStatus> {
    let [old, new] =
        revisions::open_sides(&args.old, args.new.as_deref())?.map(|side| args.grammar_args.configure_grammar(side));
    let format = match args.format {
        DiffFormat::Text => {
            ReportFormat::Text { colour: console::supports_colour(&io::stdout()), verbose: args.verbose }
        }
        DiffFormat::Markdown => ReportFormat::Markdown,
        DiffFormat::Json => ReportFormat::Json,
        DiffFormat::Html => ReportFormat::Html,
        DiffFormat::Patch => ReportFormat::Patch { indent_heuristic: !args.no_indent_heuristic },
        DiffFormat::Github => ReportFormat::Github,
    };
    let options = DiffOptions {
        generation: args.target_args.into_options()?,
        format,
        source_paths: args.source_paths,
        waivers: args.waivers,
        base: args.grammar.as_deref().map(revisions::open_side).transpose()?,
    };
    let mut comparison = spirv_bindgen::diff(&old, &new, &options)?;
    console::print_diagnostics(std::mem::take(&mut comparison.warnings));
    console::print_output(&comparison.report)?;
    let threshold = args.fail_on.map(|fail_on| match fail_on {
        FailOn::Binary => Severity::Binary,
        FailOn::Source => Severity::Source,
        FailOn::Any => Severity::Compatible,
    });
    Ok(ExitStatus::from_findings(threshold.is_some() && comparison.worst() >= threshold))
}

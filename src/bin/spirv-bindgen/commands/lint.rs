//! `spirv-bindgen lint`.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use spirv_bindgen::{Enforcement, Grammar, LintOptions, Result, Rule};

use super::{ExitStatus, print_result, revisions};
use crate::console;
use crate::grammar_args::GrammarArgs;

#[derive(Args)]
#[command(after_help = "\
Examples:
  spirv-bindgen lint include/spirv/unified1
  spirv-bindgen lint . --since origin/main --format github
  spirv-bindgen lint --overlay acme.json --since bundled
  spirv-bindgen lint --explain out-of-order")]
pub(crate) struct LintArgs {
    /// Grammars, and files of extended sets [default: the bundled grammar]
    #[arg(value_name = "GRAMMAR")]
    grammars: Vec<PathBuf>,
    /// Run every rule, and report only what this grammar or git revision (REV, REV:PATH) does not have
    #[arg(long, value_name = "BASE")]
    since: Option<OsString>,
    /// Also run the advisory rules, to which upstream has accepted exceptions
    #[arg(long)]
    pedantic: bool,
    /// The format of the findings; `github` annotates a pull request
    #[arg(long, value_enum, default_value = "text")]
    format: LintFormat,
    /// Check names and values as these targets write them
    #[arg(short, long = "target", value_name = "TARGET,…", default_value = "upstream")]
    targets: Vec<String>,
    /// Do not report this rule, except where `generate` would reject the grammar
    #[arg(long = "allow", value_name = "RULE", value_delimiter = ',')]
    allowed_rules: Vec<Rule>,
    /// Describe a rule, and check nothing
    #[arg(long, value_name = "RULE")]
    explain: Option<Rule>,
    /// List the rules, and check nothing
    #[arg(long)]
    rules: bool,
    #[command(flatten)]
    grammar_args: GrammarArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum LintFormat {
    Text,
    Json,
    Github,
}

pub(crate) fn run_command(args: LintArgs) -> Result<ExitStatus> {
    if let Some(rule) = args.explain {
        return print_result(format!("{} ({})\n\n{}\n", rule.id(), describe_level(rule), rule.explanation()));
    }
    if args.rules {
        return print_result(Rule::ALL.iter().copied().map(format_rule_row).collect::<String>());
    }

    let paths = args.grammars.iter().map(|path| Some(path.as_path())).chain(args.grammars.is_empty().then_some(None));
    let grammars: Vec<Grammar> = paths.map(|path| args.grammar_args.open_grammar(path)).collect::<Result<_>>()?;
    let options = LintOptions {
        targets: args.targets.join(",").parse()?,
        allowed_rules: args.allowed_rules,
        pedantic: args.pedantic,
        since: args.since.as_deref().map(revisions::open_side).transpose()?,
    };
    let findings = console::add_flag_hints(spirv_bindgen::lint(&grammars, &options)?);
    match args.format {
        LintFormat::Text if findings.is_empty() => {
            console::print_message(if options.since.is_some() { "no new findings" } else { "no findings" })
        }
        LintFormat::Text => console::print_output(findings.to_text(console::supports_colour(&io::stdout())) + "\n")?,
        LintFormat::Json => console::print_output(findings.to_json() + "\n")?,
        LintFormat::Github => console::print_output(findings.to_github())?,
    }
    Ok(ExitStatus::from_findings(findings.errors() > 0))
}

fn describe_level(rule: Rule) -> String {
    if rule.get_enforcement() == Enforcement::Advisory { "advisory".to_owned() } else { rule.level().to_string() }
}

fn format_rule_row(rule: Rule) -> String {
    format!("{:<26} {:<8} {}\n", rule.id(), describe_level(rule), rule.explanation().lines().next().unwrap_or_default())
}

//! Upstream's command line, for the SPIRV-Headers regeneration job.

#[cfg(target_os = "linux")]
#[path = "spirv-bindgen/allocator.rs"]
mod allocator;
#[path = "spirv-bindgen/console.rs"]
mod console;
#[path = "spirv-bindgen/signals.rs"]
mod signals;

use std::process::ExitCode;

use spirv_bindgen::{Error, Grammar, Options, Output, Result, Status, Target, escape_control_chars, generate};

const USAGE: &str = "\
Usage: buildSpvHeaders -H GRAMMAR        write the ten core headers into the current directory
       buildSpvHeaders GRAMMAR -h LANG   print one of them

LANG, in any letter case: C, C++, C++03, C++11, JSON, Lua, Python, Py, C#, CSharp, Java, D, Beef
`--allow-key KEY` accepts an unknown key. `spirv-bindgen --help` describes everything else.";

/// Each target, and upstream's names for it.
const LANGUAGES: [(Target, &[&str]); 10] = [
    (Target::C, &["C"]),
    (Target::Cpp, &["C++", "C++03"]),
    (Target::Cpp11, &["C++11"]),
    (Target::Json, &["JSON"]),
    (Target::Lua, &["Lua"]),
    (Target::Python, &["Python", "Py"]),
    (Target::CSharp, &["C#", "CSharp"]),
    (Target::Java, &["Java"]),
    (Target::D, &["D"]),
    (Target::Beef, &["Beef"]),
];

/// The huge pages that hold the core grammar.
#[cfg(target_os = "linux")]
const ARENA_PAGE_COUNT: usize = 1;

enum Mode {
    /// As in upstream's program, a grammar alone is only validated.
    Validate,
    WriteAll,
    Print(Target),
}

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    allocator::map_arena();
    let result = run_command();
    signals::raise_deferred_signal();
    result.map_err(console::print_error).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run_command() -> Result<()> {
    let create_usage_error = |message: &str| Error::Usage(format!("{message}\n\n{USAGE}"));
    let (mut mode, mut grammar_path, mut allowed_keys) = (Mode::Validate, None, Vec::new());
    let mut arguments = std::env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.to_str().unwrap_or_default() {
            "--help" => return console::print_output(format!("{USAGE}\n")),
            "--allow-key" => {
                allowed_keys.push(arguments.next().ok_or_else(|| create_usage_error("--allow-key needs a key"))?)
            }
            "-H" => mode = Mode::WriteAll,
            "-h" => {
                let language = arguments.next().unwrap_or_default();
                let row =
                    LANGUAGES.iter().find(|(_, names)| names.iter().any(|name| language.eq_ignore_ascii_case(name)));
                mode = Mode::Print(row.ok_or_else(|| create_usage_error("-h needs one of the languages below"))?.0);
            }
            flag if flag.starts_with('-') => {
                return Err(create_usage_error(&format!("there is no option {}", escape_control_chars(flag))));
            }
            _ if grammar_path.is_some() => return Err(create_usage_error("give only one grammar")),
            _ => grammar_path = Some(argument),
        }
    }

    let grammar = Grammar::open(grammar_path.ok_or_else(|| create_usage_error("give a grammar"))?)?;
    let grammar = allowed_keys.iter().map(|key| key.to_string_lossy()).fold(grammar, Grammar::allow_key);
    let all_targets = LANGUAGES.iter().map(|(target, _)| *target).collect();
    let (targets, output) = match mode {
        Mode::Validate => (all_targets, Output::memory()),
        Mode::WriteAll => (all_targets, Output::write("").set_write_hook(signals::defer_signals)),
        Mode::Print(target) => (target.into(), Output::memory()),
    };
    let outcome = generate(&grammar, &Options { targets, strict: true, ..Options::default() }, &output)?;
    console::print_diagnostics(outcome.warnings);
    match &outcome.files[..] {
        [(_, Status::Rendered(text))] => console::print_output(text),
        _ => Ok(()),
    }
}

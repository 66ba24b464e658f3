//! The table that compares this project's binaries with upstream's tools and with the I/O floor.

use std::fs;
use std::path::Path;

use spirv_bindgen::{Grammar, Options, Output, Status, generate};

use crate::cpu_load::BusyProcess;
use crate::inputs::CORE_GRAMMAR;
use crate::measure::{CommandLine, Job, Workload, measure_jobs, run_command};
use crate::{BINDGEN, BUILD_SPV_HEADERS, command_line, get_setting};

const CORE_TARGETS: &str = "c,cpp,cpp11,json,lua,python,csharp,java,d,beef";
const CORE_HEADER_COUNT: usize = 10;
const FLOOR_SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/floor.rs");

/// Prints the table for the grammars in `grammar_directory`. The floor program is built in `temp_directory`.
pub(crate) fn print_table(grammar_directory: &Path, temp_directory: &Path, round_count: usize) {
    let (Some(generator), Some(checkout)) = (get_setting("UPSTREAM_GENERATOR"), get_setting("UPSTREAM_CHECKOUT"))
    else {
        return println!("Set UPSTREAM_GENERATOR and UPSTREAM_CHECKOUT to compare with upstream.\n");
    };
    let [generator, checkout] = [generator, checkout].map(|path| fs::canonicalize(path).unwrap());
    let python = get_setting("PYTHON").unwrap_or_else(|| "python3".to_owned());
    let core_grammar = grammar_directory.join(CORE_GRAMMAR);
    let floor = temp_directory.join("floor");
    run_command(&command_line!["rustc", "-O", "--edition=2024", FLOOR_SOURCE, "-o", &floor], temp_directory);

    println!(
        "| Job | Condition | Upstream | spirv-bindgen | Speedup | Floor | Upstream memory | spirv-bindgen memory |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    let core_command = command_line![&generator, "-H", &core_grammar];
    print_rows(
        "Ten core headers, `buildSpvHeaders -H`",
        round_count,
        &[
            core_command.clone().into(),
            command_line![&*BUILD_SPV_HEADERS, "-H", &core_grammar].into(),
            create_floor_job(&floor, grammar_directory, CORE_TARGETS),
        ],
    );

    let set_commands = list_set_commands(&python, &checkout, grammar_directory);
    print_rows(
        &format!("All {} headers, `generate`", CORE_HEADER_COUNT + set_commands.len()),
        round_count / 2 + 1,
        &[
            Workload::Processes([set_commands, vec![core_command]].concat()).into(),
            command_line![&*BINDGEN, "generate", grammar_directory, "-o", "."].into(),
            create_floor_job(&floor, grammar_directory, "upstream"),
        ],
    );

    let mut check_command = command_line![&python, checkout.join("tools/check_grammar/check_grammar.py")];
    check_command.extend(fs::read_dir(grammar_directory).unwrap().map(|entry| entry.unwrap().path().into()));
    print_rows(
        "`lint`, against `check_grammar.py`",
        round_count,
        &[check_command.into(), command_line![&*BINDGEN, "lint", grammar_directory].into()],
    );
    println!();
}

/// Prints one row without load and one with a busy core. `jobs` are upstream, spirv-bindgen and optionally the floor.
fn print_rows(name: &str, round_count: usize, jobs: &[Job]) {
    for (condition, has_load) in [("Idle", false), ("One core busy", true)] {
        let _busy_process = has_load.then(BusyProcess::spawn);
        let measurements = measure_jobs(jobs, round_count);
        let (upstream, bindgen) = (measurements[0], measurements[1]);
        let floor = measurements.get(2).map_or_default(|floor| format!("{:.2} ms", floor.time_ms));
        println!(
            "| {name} | {condition} | {:.1} ms | {:.2} ms | {:.1}x | {floor} | {:.1} MB | {:.1} MB |",
            upstream.time_ms,
            bindgen.time_ms,
            upstream.time_ms / bindgen.time_ms,
            upstream.memory_mb,
            bindgen.memory_mb
        );
    }
}

/// Returns the `generate_language_headers.py` command of each `mk_extinst` call in `makeExtinstHeaders.py`.
/// That script is not run itself, because it writes into `checkout`.
fn list_set_commands(python: &str, checkout: &Path, grammar_directory: &Path) -> Vec<CommandLine> {
    let script_directory = checkout.join("tools/buildHeaders/bin");
    let script = fs::read_to_string(script_directory.join("makeExtinstHeaders.py")).unwrap();
    let create_command = |argument_list: &str| {
        let arguments: Vec<&str> = argument_list.split(['\'', '"']).skip(1).step_by(2).collect();
        let (name, grammar_file, output_base) = match arguments[..] {
            [name, grammar_file] => (name, grammar_file, name),
            [name, grammar_file, output_base] => (name, grammar_file, output_base),
            _ => panic!("expected two or three string arguments in `mk_extinst({argument_list}`"),
        };
        command_line![
            python,
            script_directory.join("generate_language_headers.py"),
            "--extinst-name",
            name,
            "--extinst-grammar",
            grammar_directory.join(grammar_file),
            "--extinst-output-base",
            output_base
        ]
    };
    let commands: Vec<_> =
        script.lines().filter_map(|line| line.strip_prefix("mk_extinst(")).map(create_command).collect();
    assert!(!commands.is_empty(), "makeExtinstHeaders.py contains no `mk_extinst` call");
    commands
}

/// Creates a job in which the `floor` program reads the inputs of `targets`, and writes files of the same sizes.
fn create_floor_job(floor: &Path, grammar_directory: &Path, targets: &str) -> Job {
    let options = Options { targets: targets.parse().unwrap(), ..Options::default() };
    let outcome = generate(&Grammar::open(grammar_directory).unwrap(), &options, &Output::memory()).unwrap();
    let sizes = outcome.files.iter().filter_map(|(_, status)| match status {
        Status::Rendered(text) => Some(text.len().to_string().into()),
        _ => None,
    });
    let inputs = outcome.inputs.iter().filter(|path| path.is_file()).map(Into::into).collect();
    [command_line![floor], inputs, command_line!["--"], sizes.collect()].concat().into()
}

//! The table that measures each command and library function on inputs of four sizes.

use std::fs;
use std::path::{Path, PathBuf};

use spirv_bindgen::{Grammar, Options, Output, ReportFormat};

use crate::inputs::{CORE_GRAMMAR, Input};
use crate::measure::{Job, Workload, measure_jobs};
use crate::{BINDGEN, BUILD_SPV_HEADERS, command_line, get_setting};

const OVERLAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/acme.json");
const STATEMENT_TEMPLATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/templates/statements.inc.j2");

/// Prints the table with one column for each of `inputs`. The template's data file is created in `temp_directory`.
pub(crate) fn print_table(inputs: &[Input; 4], temp_directory: &Path, round_count: usize) {
    let data = temp_directory.join("statements.json");
    fs::write(&data, r#"{"default": true, "statement": {"OpNop": true, "OpName": false}}"#).unwrap();

    let name_filter = get_setting("ONLY").unwrap_or_default();
    let columns = inputs.each_ref().map(|input| {
        let (names, jobs): (Vec<_>, Vec<_>) =
            create_jobs(input, &data).into_iter().filter(|(name, _)| name.contains(&name_filter)).unzip();
        names.into_iter().zip(measure_jobs(&jobs, round_count)).collect::<Vec<_>>()
    });
    let names = inputs.each_ref().map(|input| input.name).join(" | ");
    println!("| Command: ms (MB) | {names} | Against `generate` | 10x against newest |\n|---|--:|--:|--:|--:|--:|--:|");
    let [.., newest, large] = &columns;
    for ((name, base), (_, scaled)) in newest.iter().zip(large) {
        let cells = columns.each_ref().map(|column| {
            let entry = column.iter().find(|(other, _)| other == name);
            entry.map_or_default(|(_, measurement)| format_cell(measurement.time_ms, measurement.memory_mb))
        });
        let memory_ratio = if base.memory_mb > 0.0 { scaled.memory_mb / base.memory_mb } else { 0.0 };
        let growth = format_cell(scaled.time_ms / base.time_ms, memory_ratio);
        println!("| {name} | {} | {:.2} | {growth} |", cells.join(" | "), base.time_ms / newest[0].1.time_ms);
    }
}

fn lint_grammar(grammar: &Grammar) {
    spirv_bindgen::lint(std::slice::from_ref(grammar), &Default::default()).unwrap();
}

fn diff_grammars(old: &Grammar, new: &Grammar) {
    spirv_bindgen::diff(old, new, &spirv_bindgen::DiffOptions { format: ReportFormat::Markdown, ..Default::default() })
        .unwrap();
}

fn format_cell(time: f64, memory: f64) -> String {
    if memory > 0.0 { format!("{time:.1} ({memory:.1})") } else { format!("{time:.1}") }
}

/// Returns the named jobs for `input`. The first job is the baseline for the others.
fn create_jobs(input: &Input, data: &Path) -> Vec<(&'static str, Job)> {
    let (directory, [old, new]) = (&input.directory, &input.diff_directories);
    let create_generate_command = |flags: &[&str]| {
        [command_line![&*BINDGEN, "generate", directory, "-o", "."], flags.iter().map(Into::into).collect()].concat()
    };
    let create_rerun_job = |setup_flags: &[&str], flags: &[&str]| Job {
        setup_command: Some(create_generate_command(setup_flags)),
        ..create_generate_command(flags).into()
    };
    let create_diff_job = |format: &str| command_line![&*BINDGEN, "diff", old, new, "--format", format].into();
    let create_library_job = |job: fn(&[Grammar; 3], &Path)| {
        let paths: [PathBuf; 3] = [directory, old, new].map(Clone::clone);
        let call = move |output_directory: &Path| {
            job(&paths.each_ref().map(|path| Grammar::open(path).unwrap()), output_directory)
        };
        Job::from(Workload::LibraryCall(Box::new(call)))
    };

    let mut jobs = vec![
        ("`generate`", create_generate_command(&[]).into()),
        ("`generate`, nothing changed", create_rerun_job(&[], &[])),
        ("`generate`, core headers changed", create_rerun_job(&["--as-of", "1.4.357"], &[])),
        ("`generate --check`", create_rerun_job(&[], &["--check"])),
        ("`generate --overlay`", create_generate_command(&["--overlay", OVERLAY]).into()),
        ("`generate --spirv-version 1.3`", create_generate_command(&["--spirv-version", "1.3"]).into()),
        ("`generate -t c-decoder`", create_generate_command(&["-t", "c-decoder"]).into()),
        ("`generate -t rust-decoder`", create_generate_command(&["-t", "rust-decoder"]).into()),
        ("`generate -t all`", create_generate_command(&["-t", "all"]).into()),
        ("`diff`", create_diff_job("text")),
        ("`diff --format markdown`", create_diff_job("markdown")),
        ("`diff --format json`", create_diff_job("json")),
        ("`diff --format patch`", create_diff_job("patch")),
        ("`diff --format html`", create_diff_job("html")),
        (
            "`render`, an opcode table",
            command_line![
                &*BINDGEN,
                "render",
                STATEMENT_TEMPLATE,
                "--grammar",
                directory,
                "--data",
                data,
                "-o",
                "table.inc"
            ]
            .into(),
        ),
        ("`show Shader`", command_line![&*BINDGEN, "show", "Shader", "--grammar", directory].into()),
        (
            "Library: `generate`",
            create_library_job(|[grammar, ..], output_directory| {
                drop(spirv_bindgen::generate(grammar, &Options::default(), &Output::write(output_directory)).unwrap())
            }),
        ),
        ("Library: `lint`", create_library_job(|[grammar, ..], _| lint_grammar(grammar))),
        ("Library: `diff`", create_library_job(|[_, old, new], _| diff_grammars(old, new))),
    ];
    let set = directory.join("extinst.debuginfo.grammar.json");
    if set.exists() {
        jobs.push((
            "`extinst`",
            command_line![
                &*BINDGEN,
                "extinst",
                "--extinst-name=A",
                "--extinst-output-base=A",
                "--extinst-grammar",
                set
            ]
            .into(),
        ));
    }
    if input.is_conventional {
        jobs.push(("`lint`", command_line![&*BINDGEN, "lint", directory].into()));
        jobs.push((
            "`buildSpvHeaders -H`",
            command_line![&*BUILD_SPV_HEADERS, "-H", directory.join(CORE_GRAMMAR)].into(),
        ));
    }
    jobs
}

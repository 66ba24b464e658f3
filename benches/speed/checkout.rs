//! The table that measures the commands of a pull request in a git clone of SPIRV-Headers.

use std::path::Path;

use crate::measure::{Job, measure_jobs};
use crate::{BINDGEN, command_line};

const BASE_REVISION: &str = "HEAD~3";

/// Prints the table for the clone at `checkout`. The first row is the baseline for the others.
pub(crate) fn print_table(checkout: &Path, round_count: usize) {
    // Revisions are resolved in the working directory's repository. `env` starts every row, so the ratios are fair.
    let create_job = |arguments| Job::from([command_line!["env", "-C", checkout, &*BINDGEN], arguments].concat());
    let (names, jobs): (Vec<&str>, Vec<Job>) = [
        ("`generate .`", command_line!["env", &*BINDGEN, "generate", checkout, "-o", "."].into()),
        ("`lint .`", create_job(command_line!["lint", "."])),
        ("`lint . --since HEAD~3`", create_job(command_line!["lint", ".", "--since", BASE_REVISION])),
        ("`diff HEAD~3 HEAD`", create_job(command_line!["diff", BASE_REVISION, "HEAD"])),
    ]
    .into_iter()
    .unzip();
    let measurements = measure_jobs(&jobs, round_count);
    println!("| Command | ms | MB | Against `generate` |\n|---|--:|--:|--:|");
    for (name, measurement) in names.iter().zip(&measurements) {
        let (time, memory) = (measurement.time_ms, measurement.memory_mb);
        println!("| {name} | {time:.1} | {memory:.1} | {:.2} |", time / measurements[0].time_ms);
    }
}

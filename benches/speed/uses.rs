//! The table that compares `diff --uses` with `grep -rwF` on a source tree, and on ten copies of it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::inputs::unpack_revision;
use crate::measure::{Job, measure_jobs, run_command};
use crate::{BINDGEN, command_line};

const REVISIONS: [&str; 2] = ["sdk-1.3.250.0", "vulkan-sdk-1.4.357.0"];

/// Prints the table for the update between `REVISIONS`. `source_tree` is copied into `temp_directory`.
pub(crate) fn print_table(conformance_directory: &Path, source_tree: &Path, temp_directory: &Path, round_count: usize) {
    let [old, new] = REVISIONS.map(|revision| unpack_revision(conformance_directory, temp_directory, revision));
    let [tenfold_tree, minimal_tree, identifier_list] =
        ["tenfold", "minimal.c", "identifiers"].map(|name| temp_directory.join(name));
    fs::create_dir(&tenfold_tree).unwrap();
    for index in 0..10 {
        run_command(&command_line!["cp", "-R", source_tree, tenfold_tree.join(index.to_string())], temp_directory);
    }
    fs::write(&minimal_tree, "").unwrap();

    // grep gets only the identifiers that the tree uses, which are fewer than those that `diff` searches for.
    let tree = tenfold_tree.join("0");
    let arguments = command_line!["diff", &old, &new, "--uses", &tree, "--format", "json"];
    let report: serde_json::Value =
        serde_json::from_slice(&Command::new(&*BINDGEN).args(arguments).output().unwrap().stdout).unwrap();
    let uses = report["changes"].as_array().unwrap().iter().flat_map(|change| change["uses"].as_array().unwrap());
    let identifiers: BTreeSet<String> =
        uses.map(|found| format!("{}\n", found["identifier"].as_str().unwrap())).collect();
    fs::write(&identifier_list, identifiers.iter().cloned().collect::<String>()).unwrap();

    // GNU grep stops at a file's first match if its output is /dev/null, so the output goes to a file.
    let grep_script = r#"LC_ALL=C exec grep -rwFn --exclude-dir=.git -f "$0" "$1" > matches"#;
    let create_diff_job = |path: &Path| Job::from(command_line![&*BINDGEN, "diff", &old, &new, "--uses", path]);
    let (names, jobs): (Vec<String>, Vec<Job>) = [
        (
            format!("`grep -rwF` for {} identifiers", identifiers.len()),
            command_line!["sh", "-c", grep_script, &identifier_list, &tree].into(),
        ),
        ("`diff --uses` on an empty file".to_owned(), create_diff_job(&minimal_tree)),
        ("`diff --uses` on the tree".to_owned(), create_diff_job(&tree)),
        ("`diff --uses` on ten copies".to_owned(), create_diff_job(&tenfold_tree)),
    ]
    .into_iter()
    .unzip();
    let measurements = measure_jobs(&jobs, round_count);
    println!("| Command | ms | MB | Against `grep` |\n|---|--:|--:|--:|");
    for (name, measurement) in names.iter().zip(&measurements) {
        let (time, memory) = (measurement.time_ms, measurement.memory_mb);
        println!("| {name} | {time:.1} | {memory:.1} | {:.2} |", time / measurements[0].time_ms);
    }
}

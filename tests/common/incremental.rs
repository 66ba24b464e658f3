//! Helpers for tests of incremental builds.

use std::time::{Duration, SystemTime};

use crate::common::TestDirectory;

pub(crate) const SOURCE_DIRECTORY: &str = "my project";

pub(crate) fn copy_example_projects(directory: &TestDirectory) {
    let examples = ["acme.json", "cmake", "gn", "meson", "spirv-headers", "templates"];
    for path in examples.map(|name| format!("examples/{name}")).iter().map(String::as_str).chain(["cmake"]) {
        directory.copy_from_project(path, &format!("{SOURCE_DIRECTORY}/{path}"));
    }
}

/// Applies `edit` to the file `name` after a delay, so that its timestamp is later than those of all build outputs.
pub(crate) fn rewrite_file(directory: &TestDirectory, name: &str, edit: impl Fn(String) -> String) {
    std::thread::sleep(Duration::from_millis(50));
    directory.write_file(name, edit(directory.read_file(name)));
}

pub(crate) fn get_modification_time(directory: &TestDirectory, name: &str) -> SystemTime {
    std::fs::metadata(directory.get_path(name)).unwrap().modified().unwrap()
}

/// Asserts that `build_command` regenerates if and only if the overlay was modified. It builds `program`, which prints
/// the overlay's opcode, and its output contains `generation_marker` when it runs the generator.
#[track_caller]
pub(crate) fn assert_rebuilds_on_overlay_change(
    directory: &TestDirectory,
    build_command: &str,
    program: &str,
    generation_marker: &str,
    is_ninja: bool,
) {
    let overlay = format!("{SOURCE_DIRECTORY}/examples/acme.json");
    let run_build = || {
        let run = directory.run_command(build_command).assert_exit_code(0);
        ((run.stdout + &run.stderr).contains(generation_marker), get_modification_time(directory, program))
    };
    let run_program = || directory.run_successfully(&format!("'{}'", directory.get_path(program).display()));

    let (_, build_time) = run_build();
    assert_eq!(run_program(), "61000\n");
    assert_eq!(run_build(), (false, build_time), "the second build was not a no-op");

    rewrite_file(directory, &overlay, |text| text);
    let (has_generated, time_after_touch) = run_build();
    assert!(has_generated && (time_after_touch == build_time || !is_ninja));
    assert_eq!(run_build(), (false, time_after_touch));

    rewrite_file(directory, &overlay, |text| text.replace("61000", "61002"));
    run_build();
    assert_eq!(run_program(), "61002\n");
}

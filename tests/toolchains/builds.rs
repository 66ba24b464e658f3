//! The example projects, depfiles in Make and Ninja, and restricted execution environments.

#[path = "../common/incremental.rs"]
mod incremental;

use std::time::Duration;

use incremental::{SOURCE_DIRECTORY, assert_rebuilds_on_overlay_change, copy_example_projects, rewrite_file};

use crate::common::{PROJECT_ROOT, TINY_GRAMMAR, TestDirectory};

#[test]
#[ignore = "requires cmake, ninja, make and g++"]
fn cmake_example_rebuilds_incrementally() {
    for generator in ["Ninja", "Unix Makefiles"] {
        let directory = TestDirectory::new();
        copy_example_projects(&directory);
        directory.run_successfully(&format!(
            "cmake -S '{SOURCE_DIRECTORY}/examples/cmake' -B 'the build' -G '{generator}' -Werror=dev"
        ));
        assert_rebuilds_on_overlay_change(
            &directory,
            "cmake --build 'the build'",
            "the build/example",
            "spirv-bindgen for",
            generator == "Ninja",
        );
    }
}

#[test]
#[ignore = "requires meson, ninja and gcc"]
fn meson_example_rebuilds_incrementally() {
    let directory = TestDirectory::new();
    copy_example_projects(&directory);
    directory.run_successfully(&format!(
        "meson setup --fatal-meson-warnings --werror build '{SOURCE_DIRECTORY}/examples/meson'"
    ));
    assert_rebuilds_on_overlay_change(&directory, "ninja -C build", "build/example", "Generating", true);
}

#[test]
#[ignore = "requires crates.io"]
fn build_script_example_rebuilds_incrementally() {
    let (directory, project) = (TestDirectory::new(), format!("{SOURCE_DIRECTORY}/examples/build-script"));
    copy_example_projects(&directory);
    for file in ["Cargo.toml", "build.rs", "src/lib.rs", "examples/opcode.rs"] {
        directory.copy_from_project(&format!("examples/build-script/{file}"), &format!("{project}/{file}"));
    }
    rewrite_file(
        directory.copy_from_project("Cargo.lock", &format!("{project}/Cargo.lock")),
        &format!("{project}/Cargo.toml"),
        |text| text.replace("../..", PROJECT_ROOT),
    );
    let manifest = format!("--manifest-path '{project}/Cargo.toml'");
    let program = format!("{}/nested/debug/examples/opcode", env!("CARGO_TARGET_TMPDIR"));
    assert_rebuilds_on_overlay_change(
        &directory,
        &format!("cargo build --examples {manifest}"),
        &program,
        "Compiling example",
        false,
    );
    directory.run_successfully(&format!("cargo clippy --quiet --all-targets {manifest} -- -D warnings"));
    let dependencies = directory.run_successfully(&format!("cargo tree {manifest}"));
    assert!(!dependencies.contains("clap") && !dependencies.contains("minijinja"), "{dependencies}");
    // With a second binary package in the repository, `cargo install --git` would ask which one is meant.
    assert!(
        !directory
            .run_successfully(&format!("cargo metadata --no-deps --format-version 1 {manifest}"))
            .contains(r#""kind":["bin"]"#)
    );
}

#[test]
#[ignore = "requires make and ninja"]
fn make_and_ninja_parse_depfile_paths_with_special_characters() {
    let directory = TestDirectory::with_tiny_grammar();
    let overlay = "a b#c$d:e.json";
    directory.write_file(overlay, "{}").write_file(
        "run.sh",
        format!(
            "echo ran; spirv-bindgen generate g.json -t c --overlay '{overlay}' --depfile deps && touch out/spirv.h"
        ),
    );
    directory.write_file("Makefile", "out/spirv.h:\n\tsh run.sh\n-include deps\n");
    directory.write_file("build.ninja", "rule r\n  command = sh run.sh\n  depfile = deps\nbuild out/spirv.h: r\n");
    for tool in ["make", "ninja"] {
        directory.run_successfully(tool);
        assert!(!directory.run_successfully(tool).contains("ran\n"), "{tool}");
        rewrite_file(&directory, overlay, |text| text);
        assert!(directory.run_successfully(tool).contains("ran\n"), "{tool}");
    }
}

#[test]
#[ignore = "requires make and ninja"]
fn adding_or_removing_a_set_rebuilds_once_for_any_grammar_path() {
    const SET: &str = r#"{ "header_prefix": null, "instructions": [] }"#;
    for grammar_path in ["a'b", "a&b", "a^b", "a b", "a#b", "a$b", "a:b", "a%b", "a[x]b", "~"] {
        for tool in ["make", "ninja"] {
            let directory = TestDirectory::new();
            let arguments = format!("'{}' -t c,model --depfile deps", grammar_path.replace('\'', r"'\''"));
            directory
                .write_file(&format!("{grammar_path}/spirv.core.grammar.json"), TINY_GRAMMAR)
                // As a wildcard, `a[x]b` matches this directory.
                .write_file("axb/spirv.core.grammar.json", TINY_GRAMMAR)
                .write_file("run.sh", format!("echo ran; spirv-bindgen generate {arguments} && touch out/*"))
                .write_file("Makefile", "out/spirv.h:\n\tsh run.sh\n-include deps\n")
                .write_file(
                    "build.ninja",
                    "rule r\n  command = sh run.sh\n  depfile = deps\nbuild out/spirv.h out/spirv.model.json: r\n",
                );
            let assert_rebuilds_once = |change: &str| {
                let has_run = [(); 2].map(|()| directory.run_successfully(tool).contains("ran\n"));
                assert_eq!(has_run, [true, false], "{tool}, {grammar_path}, {change}");
                // The next change must have a later modification time than the outputs.
                std::thread::sleep(Duration::from_millis(50));
            };
            assert_rebuilds_once("first build");
            let set_path = format!("{grammar_path}/extinst.acme.grammar.json");
            directory.write_file(&set_path, SET);
            assert_rebuilds_once("added set");
            std::fs::remove_file(directory.get_path(&set_path)).unwrap();
            assert_rebuilds_once("removed set");
        }
    }
}

#[test]
#[ignore = "requires ninja"]
fn ninja_with_deps_gcc_accepts_special_characters_in_output_paths() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file(
        "build.ninja",
        "rule r\n  command = spirv-bindgen generate g.json -t c -o \"a'&^b\" --depfile deps\n  depfile = deps\n  \
         deps = gcc\nbuild a'&^b/spirv.h: r\n",
    );
    directory.run_successfully("ninja");
    assert!(directory.run_successfully("ninja").contains("no work to do"));
    rewrite_file(&directory, "g.json", |text| text);
    assert!(directory.run_successfully("ninja").contains("up to date"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "requires script of util-linux"]
fn control_characters_in_arguments_do_not_reach_a_terminal() {
    let directory = TestDirectory::with_tiny_grammar();
    for arguments in ["g.json 'a\x1b[5mb'", "--as-of 'a\x1b[5mb'", "g.json -t c --list -o 'a\x1b[5mb'"] {
        directory.write_file("run.sh", format!("spirv-bindgen generate {arguments}"));
        let output = directory.run_command("script --quiet --command 'sh run.sh' /dev/null").stdout;
        assert!(output.contains(r"a\u{1b}[5mb") && !output.contains("\x1b[5m"), "{output:?}");
    }
}

#[test]
#[ignore = "requires Valgrind and taskset"]
fn generate_works_under_emulation_and_on_one_cpu() {
    for wrapper in ["valgrind --quiet --tool=none", "taskset --cpu-list 0"] {
        let directory = TestDirectory::with_tiny_grammar();
        directory.run_successfully(&format!("{wrapper} spirv-bindgen generate g.json"));
        directory.run_bindgen("generate g.json --check").assert_exit_code(0);
    }
}

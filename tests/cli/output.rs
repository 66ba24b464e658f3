//! Writing, checking and printing files.

use std::fs;
use std::process::Stdio;
use std::time::SystemTime;

use crate::common::{TINY_GRAMMAR, TestDirectory, assert_contains_all};

#[test]
fn unchanged_files_are_not_rewritten() {
    let directory = TestDirectory::with_tiny_grammar();
    assert_eq!(
        directory.run_bindgen("generate g.json").assert_exit_code(0).stderr,
        "out: wrote 10 files; 0 up to date\n"
    );
    let header = directory.get_path("out/spirv.h");
    fs::File::options().write(true).open(&header).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    directory.write_file("out/spirv.lua", directory.read_file("out/spirv.lua") + "-- more");
    assert_eq!(
        directory.run_bindgen("generate g.json").assert_exit_code(0).stderr,
        "out: wrote spirv.lua; 9 up to date\n"
    );
    assert_eq!(fs::metadata(header).unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
    assert_eq!(directory.read_all_files().len(), 11, "a temporary file was not removed");
}

#[test]
fn failed_write_changes_no_file() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file("out/spirv.h", "before").write_file("out/spirv.bf/blocking-file", "");
    let before = directory.read_all_files();
    assert_contains_all(
        &directory.run_bindgen("generate g.json").assert_exit_code(2).stderr,
        &["spirv.bf", "not a regular file"],
    );
    assert_eq!(directory.read_all_files(), before);
    assert!(!directory.get_path("out/org").exists());
}

#[test]
fn failed_rename_rolls_back_earlier_renames() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file("out/spirv.h", "before");
    let before = directory.read_all_files();
    // The temporary depfile is created, but renaming it to a path with a trailing separator fails.
    directory.run_bindgen("generate g.json --depfile out/deps/").assert_exit_code(2);
    assert_eq!(directory.read_all_files(), before);
}

#[test]
fn input_files_are_never_overwritten() {
    let directory = TestDirectory::new();
    directory.write_file("spirv.core.grammar.json", TINY_GRAMMAR).write_file("t.j2", "{{ 1 }}");
    let before = directory.read_all_files();
    for arguments in ["generate . -t all -o .", "generate . --depfile ./spirv.core.grammar.json", "render t.j2 -o t.j2"]
    {
        assert_contains_all(&directory.run_bindgen(arguments).assert_exit_code(2).stderr, &["input"]);
        assert_eq!(directory.read_all_files(), before);
    }
}

#[cfg(unix)]
#[test]
fn permissions_and_symlinks_are_preserved() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file("out/spirv.py", "old").write_file("link-target.h", "old");
    fs::set_permissions(directory.get_path("out/spirv.py"), fs::Permissions::from_mode(0o750)).unwrap();
    symlink("../link-target.h", directory.get_path("out/spirv.h")).unwrap();
    directory.run_bindgen("generate g.json").assert_exit_code(0);
    let get_mode = |name| fs::metadata(directory.get_path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!((get_mode("out/spirv.py"), get_mode("out/spirv.lua")), (0o750, get_mode("g.json")));
    assert!(
        directory.get_path("out/spirv.h").is_symlink() && directory.read_file("link-target.h").contains("SpvOpLoad")
    );
}

#[test]
fn check_reports_each_stale_file_with_its_line_and_the_fix() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.run_bindgen("generate g.json -o 'my out'").assert_exit_code(0);
    directory.run_bindgen("generate g.json -o 'my out' --check").assert_exit_code(0);
    directory.write_file(
        "my out/spirv.lua",
        directory.read_file("my out/spirv.lua").replace("Revision = 3", "Revision = 9"),
    );
    directory.write_file("my out/spirv.py", directory.read_file("my out/spirv.py").replace('\n', "\r\n"));
    fs::remove_file(directory.get_path("my out/spv.d")).unwrap();
    let before = directory.read_all_files();
    assert_contains_all(
        &directory.run_bindgen("generate g.json --check -o 'my out'").assert_exit_code(1).stderr,
        &[
            "spirv.lua:30: stale\n  expected: \"    Revision = 3,\"\n     found: \"    Revision = 9,\"",
            "spirv.py:1: only the line ends differ",
            "spv.d: missing",
            "generate g.json -o 'my out'\n",
        ],
    );
    assert_eq!(directory.read_all_files(), before);
}

#[test]
fn check_suggests_the_matching_format_date() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.run_bindgen("generate g.json --as-of 1.3.250").assert_exit_code(0);
    assert_contains_all(
        &directory.run_bindgen("generate g.json --check").assert_exit_code(1).stderr,
        &["--as-of 2022-12-15"],
    );
}

#[test]
fn stdout_requires_a_single_file() {
    let directory = TestDirectory::with_tiny_grammar();
    assert_contains_all(&directory.run_bindgen("generate g.json --stdout").assert_exit_code(2).stderr, &["-t c"]);
    assert_contains_all(&directory.run_successfully("spirv-bindgen generate g.json -t d --stdout"), &["    _2x2 = 0,"]);
    assert_eq!(directory.read_all_files().len(), 1);
}

#[test]
fn closed_pipe_is_not_an_error() {
    let mut command = TestDirectory::new().create_command("spirv-bindgen");
    command.current_dir(".").args(["generate", "-t", "c", "--stdout"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn depfile_paths_are_escaped() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file("a #1 $.json", r#"{ "instructions": [] }"#);
    directory
        .run_bindgen("generate g.json -t c --overlay 'a #1 $.json' -o 'my out' --depfile deps")
        .assert_exit_code(0);
    let expected = "my\\ out/spirv.h: \\\n  g.json \\\n  a\\ \\#1\\ $$.json\ng.json: \na\\ \\#1\\ $$.json: \n";
    assert_eq!(directory.read_file("deps"), expected);
}

#[cfg(unix)]
#[test]
fn a_path_that_make_expands_is_written_as_it_is_if_no_link_avoids_that() {
    let directory = TestDirectory::new();
    directory.write_file("a%b/g.json", TINY_GRAMMAR).write_file("a%b/c&d.json", "{}");
    directory.run_bindgen("generate a%b/g.json -t c --overlay 'a%b/c&d.json' --depfile a%b/deps").assert_exit_code(0);
    assert_contains_all(&directory.read_file("a%b/deps"), &["  a%b/g.json", "a%b/deps.links/"]);
}

#[test]
fn a_depfile_does_not_replace_a_grammar_that_is_not_an_input() {
    let directory = TestDirectory::with_tiny_grammar();
    let run = directory.run_bindgen("generate -t c --depfile g.json").assert_exit_code(2);
    assert_contains_all(&run.stderr, &["g.json", "not a depfile"]);
    assert_eq!(directory.read_file("g.json"), TINY_GRAMMAR);
    assert!(!directory.get_path("out").exists());
}

#[test]
fn duplicate_output_paths_are_rejected() {
    let directory = TestDirectory::with_tiny_grammar();
    assert_contains_all(
        &directory.run_bindgen("generate g.json -t c --depfile ./out/../out/spirv.h").assert_exit_code(2).stderr,
        &["two outputs"],
    );
    assert!(!directory.get_path("out").exists());
}

#[test]
fn only_an_unmodified_generated_grammar_is_overwritten() {
    let directory = TestDirectory::with_tiny_grammar();
    let path = "out/spirv.core.grammar.json";
    let generated = directory.run_successfully("spirv-bindgen generate g.json -t grammar --stdout");
    for (existing, exit_code) in [
        (generated.clone(), 0),
        (generated.replace('\n', "\r\n"), 0),
        (generated.replace("OpNop", "OpEdited"), 2),
        (TINY_GRAMMAR.to_owned(), 2),
    ] {
        let output =
            directory.write_file(path, &existing).run_bindgen("generate -t c,grammar").assert_exit_code(exit_code);
        assert_eq!(output.stderr.contains("delete it"), exit_code == 2);
        assert_eq!(directory.read_file(path) == existing, exit_code == 2);
    }
}

#[cfg(unix)]
#[test]
fn a_redirected_standard_stream_is_written_and_not_replaced() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file("t.j2", "text\n");
    std::os::unix::fs::symlink("/dev/stdout", directory.get_path("link")).unwrap();
    for (arguments, expected) in [
        ("render t.j2 -o /dev/stdout", "text\n"),
        ("render t.j2 -o /dev/fd/1", "text\n"),
        ("render t.j2 -o link", "text\n"),
        ("generate g.json -t c --depfile /dev/stdout", "out/spirv.h: \\\n  g.json\ng.json: \n"),
    ] {
        directory.run_successfully(&format!("sh -c '(echo before; spirv-bindgen {arguments}; echo after) > log'"));
        assert_eq!(directory.read_file("log"), format!("before\n{expected}after\n"));
    }
    directory.run_command("sh -c 'spirv-bindgen render t.j2 -o /dev/fd/3 3>> g.json'").assert_exit_code(2);
    assert_eq!(directory.read_file("g.json"), TINY_GRAMMAR);
}

/// The depfile is written to a full pipe after the headers are staged, so the signal arrives during the transaction.
#[cfg(target_os = "linux")]
#[test]
fn a_termination_signal_does_not_interrupt_writing() {
    use std::io::Read;
    use std::os::unix::process::ExitStatusExt;
    for (signal, is_ignored) in [(1, false), (2, false), (15, false), (1, true)] {
        let directory = TestDirectory::with_tiny_grammar();
        let overlay = format!("{}.json", "o".repeat(200));
        directory.write_file("out/spirv.h", "old").write_file(&overlay, r#"{ "instructions": [] }"#);
        let mut command = directory.create_command("env");
        command
            .arg(format!("--{}-signal={signal}", if is_ignored { "ignore" } else { "default" }))
            .args([env!("CARGO_BIN_EXE_spirv-bindgen"), "generate", "g.json", "--depfile", "/dev/stdout"])
            .args(vec![format!("--overlay={overlay}"); 1000]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut stdout = child.stdout.take().unwrap();
        stdout.read_exact(&mut [0]).unwrap();
        directory.run_successfully(&format!("sh -c 'kill -{signal} {}'", child.id()));
        stdout.read_to_end(&mut Vec::new()).unwrap();

        assert_eq!(child.wait().unwrap().signal(), (!is_ignored).then_some(signal));
        assert_contains_all(&directory.read_file("out/spirv.h"), &["SpvOpLoad"]);
        assert_eq!(crate::common::read_directory(&directory.get_path("out")).len(), 10);
    }
}

#[test]
fn obsolete_haskell_modules_are_reported_and_kept() {
    let directory = TestDirectory::new();
    directory.write_file("g.json", TINY_GRAMMAR).run_bindgen("generate g.json -t c,haskell").assert_exit_code(0);
    directory
        .write_file("out/Language/SpirV/Mine.hs", "module Mine where")
        .write_file("g.json", TINY_GRAMMAR.replace("Shape", "Form"));
    for (flag, exit_code) in [("", 0), ("--check", 1)] {
        let stderr =
            directory.run_bindgen(&format!("generate g.json -t c,haskell {flag}")).assert_exit_code(exit_code).stderr;
        assert!(stderr.contains("Shape.hs: obsolete") && !stderr.contains("Mine"), "{stderr}");
    }
    directory.run_bindgen("generate g.json -t c --check").assert_exit_code(0);
    assert!(directory.get_path("out/Language/SpirV/Shape.hs").exists());
}

#[test]
fn crlf_outputs_are_up_to_date_only_beside_crlf_inputs() {
    let directory = TestDirectory::with_tiny_grammar();
    let header = directory.run_successfully("spirv-bindgen generate g.json -t c --stdout").replace('\n', "\r\n");
    directory.write_file("out/spirv.h", &header).run_bindgen("generate g.json -t c --check").assert_exit_code(1);
    directory.write_file("g.json", TINY_GRAMMAR.replace('\n', "\r\n"));
    for flag in ["--check", ""] {
        directory.run_bindgen(&format!("generate g.json -t c {flag}")).assert_exit_code(0);
    }
    assert_eq!(directory.read_file("out/spirv.h"), header);
    directory
        .write_file("out/spirv.h", header.replace("= 61", "= 62"))
        .run_bindgen("generate g.json -t c --check")
        .assert_exit_code(1);
}

#[cfg(unix)]
#[test]
fn control_characters_of_paths_and_excerpts_are_escaped() {
    let directory = TestDirectory::new();
    directory
        .write_file("\x1b[2J/spirv.core.grammar.json", TINY_GRAMMAR)
        .write_file("\x1b[2J/extinst.\u{9b}.grammar.json", r#"{ "instructions": [] }"#);
    directory.write_file("\x1b.json", TINY_GRAMMAR.replace("\"Round\"", "\"\u{9b}2J\u{202e}\x7f\""));
    for arguments in [
        "generate \x1b[2J -o \x1b[2J --check",
        "generate \x1b[2J -o \x1b[2J",
        "generate \x1b[2J -o \x1b.json",
        "generate \x1b.json",
        "generate \x1b.absent",
        "lint \x1b.json",
        "lint \x1b.json --format github",
        "lint \x1b.json --format json",
    ] {
        let output = directory.run_bindgen(arguments);
        let text = output.stdout + &output.stderr;
        assert!(!text.is_empty() && !text.contains(['\x1b', '\x7f', '\u{9b}', '\u{202e}']), "{text:?}");
    }
}

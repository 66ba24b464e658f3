//! `diff` with git, a browser and a terminal, and on upstream's history.

mod compiler;
mod repositories;

use crate::common::{PROJECT_ROOT, TINY_GRAMMAR, TestDirectory, assert_contains_all, edit_tiny_grammar};
use crate::unpack_revision;

const GRAMMAR_DIRECTORY: &str = "include/spirv/unified1";
const COMMIT_COMMAND: &str = "git -c user.name=test -c user.email=test@example.com commit --quiet -m change";

/// Writes `core` as the core grammar, regenerates the headers in place with `flags`, and commits all files.
fn regenerate_and_commit(directory: &TestDirectory, core: &str, flags: &str) {
    directory
        .write_file(&format!("{GRAMMAR_DIRECTORY}/spirv.core.grammar.json"), core)
        .run_bindgen(&format!("generate . -o {GRAMMAR_DIRECTORY} {flags}"))
        .assert_exit_code(0);
    directory.run_successfully("git add --all");
    directory.run_successfully(COMMIT_COMMAND);
}

#[test]
#[ignore = "requires git"]
fn revisions_and_ranges_are_read_through_git() {
    let directory = TestDirectory::new();
    directory.run_successfully("git init --quiet --initial-branch main");
    regenerate_and_commit(&directory, TINY_GRAMMAR, "");
    directory.run_successfully("git tag v1");
    regenerate_and_commit(&directory, &edit_tiny_grammar("\"opcode\": 400", "\"opcode\": 401"), "");
    directory.run_successfully("git checkout --quiet -b topic v1");
    regenerate_and_commit(&directory, &edit_tiny_grammar("[\"OpPeekNV\"]", "[\"OpPeekNV\", \"OpPeekQCOM\"]"), "");

    let get_verdict = |arguments: &str| {
        directory.run_successfully(&format!("spirv-bindgen diff {arguments}")).lines().next().unwrap().to_owned()
    };
    for arguments in [
        "main...HEAD",
        "main...",
        "v1 topic",
        "v1 .",
        &format!("main...topic:{GRAMMAR_DIRECTORY}"),
        &format!("v1:{GRAMMAR_DIRECTORY}/spirv.core.grammar.json HEAD:include"),
    ] {
        assert_eq!(get_verdict(arguments), "Compatible: 1 addition.", "{arguments}");
    }
    assert_eq!(get_verdict("main..topic"), "Breaking: 1 binary break and 1 addition.");
    assert_eq!(get_verdict("HEAD ."), "No changes.");
    directory.write_file("v1", directory.read_file(&format!("{GRAMMAR_DIRECTORY}/spirv.core.grammar.json")));
    assert_eq!(get_verdict("v1 topic"), "No changes.", "a path takes precedence over a revision");
    assert_contains_all(
        &directory.run_bindgen("diff mian HEAD").assert_exit_code(2).stderr,
        &["`mian` is not a file, a directory or a git revision"],
    );
}

#[test]
#[ignore = "requires git"]
fn patch_matches_git_diff() {
    let directory = TestDirectory::new();
    directory.run_successfully("git init --quiet");
    directory.copy_from_project(
        "grammar/extinst.debuginfo.grammar.json",
        &format!("{GRAMMAR_DIRECTORY}/extinst.debuginfo.grammar.json"),
    );
    regenerate_and_commit(&directory, TINY_GRAMMAR, "-t upstream,rust");
    directory.write_file(&format!("{GRAMMAR_DIRECTORY}/extinst.a é.grammar.json"), r#"{ "instructions": [] }"#);
    regenerate_and_commit(
        &directory,
        edit_tiny_grammar("Round", "Oval").replace("\"opcode\": 20,", "\"opcode\": 21,").trim_end(),
        "-t upstream,rust",
    );
    for (arguments, flag) in [("HEAD~ HEAD", ""), ("HEAD HEAD~", "--no-indent-heuristic")] {
        assert_eq!(
            directory
                .run_successfully(&format!("spirv-bindgen diff {arguments} {flag} --format patch -t upstream,rust")),
            directory.run_successfully(&format!("git diff {arguments} {flag}"))
        );
    }
}

fn unpack_revisions(old: &str, new: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    unpack_revision(&directory, old, "old");
    unpack_revision(&directory, new, "new");
    directory
}

#[test]
#[ignore = "requires ../shared"]
fn upstream_breaking_changes_are_classified_correctly() {
    let rename = "Renamed; the old name no longer compiles (1)";
    for (old, new, expected_message) in
        [("2981719", "814e728", rename), ("cca08c6", "d5acd42", rename), ("be3c81e", "cca08c6", "Renumbered (5)")]
    {
        assert_contains_all(
            &unpack_revisions(old, new).run_bindgen("diff old new --fail-on source").assert_exit_code(1).stdout,
            &["Breaking: ", expected_message],
        );
    }
    let report =
        unpack_revisions("vulkan-sdk-1.4.309.0", "vulkan-sdk-1.4.357.0").run_successfully("spirv-bindgen diff old new");
    let first_screen = report.lines().take(24).collect::<Vec<_>>().join("\n");
    assert_contains_all(
        &first_screen,
        &["3 result flags", "192 names", "122 preferred names", "operand name lists", "OpReadPipeBlockingALTERA"],
    );
}

#[test]
#[ignore = "requires Chromium and ../shared"]
fn html_report_works_in_a_browser() {
    let directory = unpack_revisions("vulkan-sdk-1.4.309.0", "vulkan-sdk-1.4.357.0");
    let core = "new/spirv.core.grammar.json";
    directory
        .write_file(core, directory.read_file(core).replace("SPV_ARM_graph", "</script><img src=x onerror=alert(1)>"));
    directory.write_file("page.html", directory.run_successfully("spirv-bindgen diff old new --format html"));
    directory.run_successfully(&format!(
        "node '{PROJECT_ROOT}/tests/toolchains/scripts/browse.mjs' page.html '{}' changes",
        env!("CARGO_TARGET_TMPDIR")
    ));
}

#[test]
#[ignore = "requires Chromium and ../shared"]
fn html_report_shows_uses_in_a_browser() {
    let directory = unpack_revisions("sdk-1.3.250.0", "vulkan-sdk-1.4.357.0");
    let source = "using namespace spv;\n\
        auto a = CapabilityLongConstantCompositeINTEL; // <img src=x onerror=alert(1)>\n\
        if (opcode == Op::OpTypeFloat || opcode == OpFixedSqrtINTEL) {}\n\
        #define CASE(name) case Op##name:\n\
        CASE(QuantizeToF16)\n";
    directory.write_file("src/reader.cpp", source);
    directory
        .write_file("page.html", directory.run_successfully("spirv-bindgen diff old new --uses src --format html"));
    directory.run_successfully(&format!(
        "node '{PROJECT_ROOT}/tests/toolchains/scripts/browse.mjs' page.html '{}' uses",
        env!("CARGO_TARGET_TMPDIR")
    ));
}

#[test]
#[ignore = "requires script from util-linux"]
fn colour_is_enabled_only_on_a_terminal() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file("new.json", edit_tiny_grammar("Round", "Max"));
    for command in ["diff g.json new.json", "generate new.json"] {
        let run_in_terminal = |environment: &str| {
            directory
                .run_command(&format!(
                    "script -qc 'env -u NO_COLOR TERM=xterm {environment} spirv-bindgen {command}' /dev/null"
                ))
                .stdout
        };
        assert!(run_in_terminal("").contains("\x1b[") && !run_in_terminal("NO_COLOR=1").contains('\x1b'), "{command}");
    }
}

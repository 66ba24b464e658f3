//! The scripts of `action.yml`, in the environment that a GitHub runner provides.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::common::{CommandOutput, PROJECT_ROOT, assert_contains_all};
use crate::{Installation, PRIVATE_SET, VERSION, find_release_file};

const INSTRUCTION_NAME: &str = r#""opname" : "OpSizeOf","#;
/// The inputs that `examples/grammar-preview.yml` sets, and the default of `base`.
const EXAMPLE_INPUTS: &str =
    "INPUT_BASE=base INPUT_HEADERS=include/spirv/unified1 INPUT_FAIL_ON=source 'INPUT_ALLOW=to-string-changed\n'";

/// Runs the script `name` in `repository` with the environment `variables`, and with the mocks in `prefix/bin`.
fn run_script(installation: &Installation, name: &str, variables: &str) -> CommandOutput {
    let mut environment = format!("'GITHUB_ACTION_PATH={PROJECT_ROOT}' RUNNER_OS=Linux");
    environment += &format!(" 'RUNNER_TEMP={}'", installation.get_path("").display());
    for file in ["GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT", "GITHUB_PATH"] {
        environment += &format!(" '{file}={}'", installation.write_file(file, "").get_path(file).display());
    }
    let script = format!("{PROJECT_ROOT}/packaging/action/{name}");
    installation.run_isolated(&format!("env -C repository {environment} {variables} bash '{script}'"))
}

/// Creates a repository whose branch `change` replaces `old` with `new` in the core grammar.
fn create_pull_request(old: &str, new: &str, regenerates_headers: bool) -> Installation {
    let installation = Installation::unpack_archive();
    installation.create_headers_repository();
    installation.edit_core_grammar(old, new);
    if regenerates_headers {
        installation.regenerate_headers();
    }
    installation.commit_repository();
    installation
}

fn run_review(installation: &Installation, variables: &str) -> CommandOutput {
    run_script(installation, "review.sh", &format!("{EXAMPLE_INPUTS} {variables}"))
}

#[test]
#[ignore = "requires the release and git"]
fn rename_that_keeps_its_alias_passes_with_a_preview() {
    let renamed = r#""opname" : "OpSizeInBytesOf", "aliases" : [ "OpSizeOf" ],"#;
    let installation = create_pull_request(INSTRUCTION_NAME, renamed, true);
    run_review(&installation, "INPUT_ALLOW=").assert_exit_code(1);

    let annotations = run_review(&installation, "").assert_exit_code(0).stdout;
    assert!(!annotations.contains("::error"), "{annotations}");
    let expected_rows = ["| Lint | Passed |", "| Headers | Passed |", "| Compatibility | Passed |", "OpSizeInBytesOf"];
    assert_contains_all(&installation.read_file("GITHUB_STEP_SUMMARY"), &expected_rows);
    let output = installation.read_file("GITHUB_OUTPUT");
    let report = fs::read_to_string(output.trim_end().strip_prefix("report=").unwrap()).unwrap();
    assert_contains_all(&report, &["<html", "OpSizeInBytesOf"]);
}

#[test]
#[ignore = "requires the release and git"]
fn breaking_change_fails_unless_it_is_allowed() {
    let installation = create_pull_request(INSTRUCTION_NAME, r#""opname" : "OpSizeOfType","#, true);
    let annotations = run_review(&installation, "").assert_exit_code(1).stdout;
    assert_contains_all(&annotations, &["::error file=include/spirv/unified1/spirv.core.grammar.json,line="]);
    assert_contains_all(
        &installation.read_file("GITHUB_STEP_SUMMARY"),
        &["| Compatibility | **Failed", "OpSizeOfType"],
    );
    assert_contains_all(&installation.read_file("GITHUB_OUTPUT"), &["report="]);

    for variables in ["INPUT_FAIL_ON=never", "INPUT_FAIL_ON=binary", "'INPUT_ALLOW=to-string-changed\nrenamed removed'"]
    {
        run_review(&installation, variables).assert_exit_code(0);
    }
}

#[test]
#[ignore = "requires the release and git"]
fn stale_headers_fail_and_the_preview_is_still_written() {
    let aliased = r#""opname" : "OpSizeOf", "aliases" : [ "OpSizeOfType" ],"#;
    let installation = create_pull_request(INSTRUCTION_NAME, aliased, false);
    assert_contains_all(&run_review(&installation, "").assert_exit_code(1).stdout, &["::error::The generated headers"]);
    assert_contains_all(&installation.read_file("GITHUB_STEP_SUMMARY"), &["| Headers | **Failed", "OpSizeOfType"]);
    run_review(&installation, "INPUT_HEADERS=").assert_exit_code(0);
}

#[test]
#[ignore = "requires the release and git"]
fn lint_reports_only_what_the_change_introduces() {
    let installation = create_pull_request(r#""name" : "Pointer""#, r#""name" : "Pointer ""#, true);
    let annotations = run_review(&installation, "").stdout;
    assert_contains_all(
        &annotations,
        &["file=include/spirv/unified1/spirv.core.grammar.json", "malformed-operand-name"],
    );

    let annotations = run_review(&installation, "INPUT_BASE=change").assert_exit_code(0).stdout;
    assert!(!annotations.contains("::warning") && !annotations.contains("::error"), "{annotations}");
}

#[test]
#[ignore = "requires the release and git"]
fn comparison_starts_at_the_merge_base() {
    let installation = create_pull_request(r#""name" : "Pointer""#, r#""name" : "Address""#, true);
    installation.run_successfully("git -C repository switch --quiet base");
    installation.edit_core_grammar(INSTRUCTION_NAME, r#""opname" : "OpSizeOfType","#);
    installation.commit_repository();
    installation.run_successfully("git -C repository switch --quiet change");
    run_review(&installation, "").assert_exit_code(0);
    assert!(!installation.read_file("GITHUB_STEP_SUMMARY").contains("OpSizeOf"));
}

#[test]
#[ignore = "requires the release and git"]
fn missing_history_is_an_error_and_a_missing_old_side_is_not() {
    let installation = create_pull_request(INSTRUCTION_NAME, r#""opname" : "OpSizeOfType","#, true);
    let annotations = run_review(&installation, "INPUT_BASE=origin/main").assert_exit_code(2).stdout;
    assert_contains_all(&annotations, &["::error::The input 'base' is not a revision"]);

    let replaced_base = format!("INPUT_BASE={} GITHUB_EVENT_NAME=push", "a".repeat(40));
    let annotations = run_review(&installation, &replaced_base).assert_exit_code(0).stdout;
    assert_contains_all(&annotations, &["::warning::This push replaced"]);

    installation.copy_from_project("grammar", "repository/added grammar");
    installation.commit_repository();
    let zero_base = format!("INPUT_BASE={}", "0".repeat(40));
    for variables in ["INPUT_BASE=", &zero_base, "'INPUT_GRAMMAR=added grammar' INPUT_HEADERS="] {
        run_review(&installation, variables).assert_exit_code(0);
        assert_eq!(installation.read_file("GITHUB_OUTPUT"), "");
    }

    installation.run_successfully("mv repository origin");
    installation.run_successfully("git clone --quiet --no-local --depth=1 origin repository");
    for variables in ["INPUT_BASE=origin/base", &replaced_base] {
        assert_contains_all(&run_review(&installation, variables).assert_exit_code(2).stdout, &["fetch-depth: 0"]);
    }
}

#[test]
#[ignore = "requires the release and git"]
fn base_can_be_a_remote_branch_and_the_grammar_an_absolute_path() {
    let installation = create_pull_request(INSTRUCTION_NAME, r#""opname" : "OpSizeOfType","#, true);
    installation.run_successfully("mv repository origin");
    installation.run_successfully("git clone --quiet origin repository");
    for path in ["repository", "repository/include/spirv/unified1"] {
        let variables = format!("'INPUT_GRAMMAR={}'", installation.get_path(path).display());
        assert_contains_all(&run_review(&installation, &variables).assert_exit_code(1).stdout, &["OpSizeOfType"]);
    }
}

#[test]
#[ignore = "requires the release and git"]
fn overlays_and_sets_are_compared_with_their_earlier_versions() {
    let installation = Installation::unpack_archive();
    installation.copy_from_project("examples/acme.json", "repository/acme.json");
    installation.write_file("repository/extinst.acme.grammar.json", PRIVATE_SET);
    installation.create_headers_repository();
    let flags = "INPUT_HEADERS= 'INPUT_DIFF_FLAGS=--overlay acme.json --set=extinst.acme.grammar.json'";
    run_review(&installation, flags).assert_exit_code(0);
    assert!(!installation.read_file("GITHUB_STEP_SUMMARY").contains("acme"));

    for (name, old, new) in [("acme.json", "61000", "61005"), ("extinst.acme.grammar.json", ": 7", ": 8")] {
        let path = format!("repository/{name}");
        let original = installation.read_file(&path);
        installation.write_file(&path, original.replace(old, new));
        for grammar in [".", "bundled"] {
            let output = run_review(&installation, &format!("{flags} INPUT_GRAMMAR={grammar}"));
            assert_contains_all(&output.assert_exit_code(1).stdout, &[&format!("::error file={name},")]);
            let expected_row = format!("| Compatibility of `{name}` | **Failed");
            assert_contains_all(&installation.read_file("GITHUB_STEP_SUMMARY"), &[&expected_row, "Renumbered"]);
        }
        installation.write_file(&path, original);
    }
}

#[test]
#[ignore = "requires the release"]
fn install_downloads_a_release_and_compiles_any_other_ref() {
    let installation = Installation::unpack_archive();
    let (release_commit, other_commit) = ("a".repeat(40), "b".repeat(40));
    let mock = format!(
        "#!/bin/sh\necho \"${{0##*/}} $*\" >> \"$RUNNER_TEMP/calls\"\n\
         case $1 in api) echo {release_commit} ;; release) [ -z \"$NO_RELEASE\" ] && cp '{}' . ;; esac\n",
        find_release_file(".tar.gz")
    );
    for name in ["prefix/bin/gh", "prefix/bin/rustup", "prefix/bin/cargo"] {
        let path = installation.write_file(name, &mock).get_path(name);
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let architecture = if cfg!(target_arch = "aarch64") { "ARM64" } else { "X64" };
    let run_install = |reference: &str| {
        installation.write_file("calls", "").write_file("repository/README", "");
        let variables = format!("RUNNER_ARCH={architecture} ACTION_REPOSITORY=owner/name ACTION_REF={reference}");
        run_script(&installation, "install.sh", &variables).assert_exit_code(0);
        (installation.read_file("calls"), installation.read_file("GITHUB_PATH").trim_end().to_owned())
    };

    for reference in [format!("v{VERSION}"), release_commit] {
        let (calls, binary_directory) = run_install(&reference);
        assert_contains_all(&calls, &[&format!("gh release download v{VERSION} --repo owner/name")]);
        let version = installation.run_successfully(&format!("'{binary_directory}/spirv-bindgen' --version"));
        assert_contains_all(&version, &[VERSION]);
    }
    for reference in ["", "main", &other_commit, &format!("v{VERSION} NO_RELEASE=1")] {
        let (calls, binary_directory) = run_install(reference);
        let toolchain = format!("rustup toolchain install {}", env!("CARGO_PKG_RUST_VERSION"));
        let root = format!("--root {}", binary_directory.strip_suffix("/bin").unwrap());
        assert_contains_all(&calls, &[&toolchain, &format!("cargo install --locked --path {PROJECT_ROOT}"), &root]);
    }
}

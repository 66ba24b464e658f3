//! The hooks of `.pre-commit-hooks.yaml`, run by pre-commit.

use crate::common::assert_contains_all;
use crate::{Installation, get_tool_path};

#[test]
#[ignore = "requires the release, git and pre-commit"]
fn hooks_lint_check_and_preview_a_staged_change() {
    let installation = Installation::unpack_archive();
    installation.copy_from_project(".pre-commit-hooks.yaml", "repository/.pre-commit-hooks.yaml");
    // The repository is also the source of the hooks. `language: unsupported` selects the installed program.
    installation.create_headers_repository();
    let hooks = ["lint", "check", "diff"].map(|name| format!("{{id: spirv-bindgen-{name}, language: unsupported}}"));
    installation.write_file("config.yaml", format!("repos: [{{repo: ., rev: base, hooks: [{}]}}]", hooks.join(", ")));
    let run_hooks = || {
        installation.run_successfully("git -C repository add --all");
        let (pre_commit, cache) = (get_tool_path("packaging/bin/pre-commit"), installation.get_path("cache"));
        let environment = format!("env -C repository 'PRE_COMMIT_HOME={}'", cache.display());
        installation.run_isolated(&format!("{environment} '{pre_commit}' run --config ../config.yaml"))
    };
    run_hooks().assert_exit_code(0);

    installation.edit_core_grammar(r#""OpSizeOf""#, r#""OpSizeOfType""#);
    let log = run_hooks().assert_exit_code(1).stdout;
    assert_contains_all(&log, &["hook id: spirv-bindgen-check", "spirv.h", "OpSizeOf → OpSizeOfType"]);
    installation.regenerate_headers();
    run_hooks().assert_exit_code(0);

    installation.edit_core_grammar(r#""capabilities""#, r#""capabilites""#);
    assert_contains_all(&run_hooks().assert_exit_code(1).stdout, &["hook id: spirv-bindgen-lint", "capabilites"]);
}

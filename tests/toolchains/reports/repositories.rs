//! Revisions whose grammars are behind submodules and symbolic links.

use super::{COMMIT_COMMAND, GRAMMAR_DIRECTORY};
use crate::common::{TINY_GRAMMAR, TestDirectory, assert_contains_all, edit_tiny_grammar};

const RENUMBERED: &str = "Shape.Round: 7 → 8";

/// Runs `script` in a shell, in which `commit` commits every file of the current repository.
#[track_caller]
fn run_script(directory: &TestDirectory, script: &str) {
    let script = format!("commit() {{ git add --all && {COMMIT_COMMAND}; }}\n{script}");
    directory.write_file("script.sh", script).run_successfully("sh -e script.sh");
}

fn create_grammar_files() -> TestDirectory {
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file("new.json", edit_tiny_grammar(r#""value": 7"#, r#""value": 8"#));
    directory
}

#[test]
#[ignore = "requires git"]
fn paths_cross_submodules() {
    let directory = create_grammar_files();
    let core = format!("{GRAMMAR_DIRECTORY}/spirv.core.grammar.json");
    directory.write_file(&format!("headers/{core}"), TINY_GRAMMAR);
    run_script(
        &directory,
        &format!(
            "(cd headers; git init --quiet; commit; git tag v1; cp ../new.json {core}; commit; git tag v2)
            git init --quiet project; cd project
            git -c protocol.file.allow=always submodule --quiet add --name khronos ../headers external/headers
            git -C external/headers checkout --quiet v1; commit
            git -C external/headers checkout --quiet v2; commit
            git clone --quiet . ../clone"
        ),
    );
    let run_diff = |working_directory: &str, arguments: &str| {
        directory.run_command(&format!("env -C {working_directory} spirv-bindgen diff {arguments}"))
    };
    for (working_directory, arguments) in [
        ("project", "HEAD~:external/headers external/headers".to_owned()),
        ("project", "HEAD~..HEAD:external/headers/include".to_owned()),
        ("project", format!("HEAD~:external/headers/{core} HEAD:external/headers/")),
        ("project", "HEAD~:external/headers :external/headers".to_owned()),
        ("project/external", format!("HEAD~:./headers :0:./headers/{core}")),
        ("project/external", "HEAD~:./headers HEAD:../external/headers".to_owned()),
    ] {
        assert_contains_all(&run_diff(working_directory, &arguments).assert_exit_code(0).stdout, &[RENUMBERED]);
    }
    let range = "HEAD~..HEAD:external/headers";
    assert_contains_all(
        &run_diff("project", &format!("{range} --format github")).stdout,
        &[&format!("::error file=external/headers/{core},line=27,")],
    );
    assert_contains_all(&run_diff("clone", range).assert_exit_code(2).stderr, &["git submodule update --init"]);
    run_script(&directory, "cd project; git rm --quiet external/headers");
    assert_contains_all(&run_diff("project", range).assert_exit_code(0).stdout, &[RENUMBERED]);
}

#[test]
#[ignore = "requires git"]
fn paths_cross_symbolic_links() {
    let directory = create_grammar_files();
    run_script(
        &directory,
        "git init --quiet; spirv-bindgen generate g.json -t cpp -o vendor
        mkdir real; ln -s ../new.json real/spirv.core.grammar.json; ln -s real directory; ln -s directory/spirv.core.grammar.json file
        ln -s loop loop; ln -s absent dangling; ln -s ../g.json outside; commit",
    );
    for sides in [
        "HEAD:g.json HEAD:real",
        "HEAD:g.json HEAD:directory",
        "HEAD:g.json HEAD:file",
        ":g.json :directory",
        "HEAD:vendor/spirv.hpp HEAD:directory",
    ] {
        assert_contains_all(&directory.run_successfully(&format!("spirv-bindgen diff {sides}")), &[RENUMBERED]);
    }
    for (path, expected_message) in [
        ("loop", "loop"),
        ("dangling", "symbolic link"),
        ("outside", "outside the repository"),
        ("absent", "no such path"),
    ] {
        assert_contains_all(
            &directory.run_bindgen(&format!("diff g.json HEAD:{path}")).assert_exit_code(2).stderr,
            &[expected_message],
        );
    }
}

#[test]
#[ignore = "requires git"]
fn tracked_file_is_searched_even_if_it_matches_an_ignore_pattern() {
    let directory = create_grammar_files();
    for name in ["src/build/tracked.c", "src/build/untracked.c", "src/new.c"] {
        directory.write_file(name, "int a = SpvShapeRound;");
    }
    run_script(&directory, "git init --quiet; git add src/build/tracked.c; echo build/ > .gitignore");
    let report = directory.run_successfully("spirv-bindgen diff g.json new.json --uses src");
    assert_contains_all(&report, &["src/build/tracked.c:1:9", "src/new.c:1:9", "2 source files"]);
}

#[test]
#[ignore = "requires git"]
fn submodule_is_searched_even_if_it_matches_an_ignore_pattern() {
    let directory = create_grammar_files();
    directory.write_file("library/a.c", "int a = SpvShapeRound;").write_file("library/b.inc", "SpvShapeRound,");
    run_script(
        &directory,
        "(cd library; git init --quiet; commit; echo '*.inc' > .gitignore; commit)
        git init --quiet project; cd project
        for path in external/library vendor; do git -c protocol.file.allow=always submodule --quiet add ../library $path; done
        echo external/ > .gitignore",
    );
    let report = directory.run_successfully("spirv-bindgen diff g.json new.json --uses project --verbose");
    assert_contains_all(
        &report,
        &["external/library/a.c:1:9", "external/library/b.inc:1:1", "vendor/b.inc:1:1", "4 source files"],
    );
}

//! The commands in the documentation, and the help text of the command line.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use snapbox::{Assert, Data};

use crate::common::{PROJECT_ROOT, TestDirectory, assert_contains_all, read_directory};

/// Replaces the page `name` by `update_page` of its text if `SNAPSHOTS=overwrite`, and otherwise returns the difference.
fn compare_page(name: &str, update_page: impl FnOnce(&str) -> String) -> Result<(), String> {
    // Tests run in parallel, and several may overwrite parts of one page.
    static PAGE_LOCK: Mutex<()> = Mutex::new(());
    let _guard = PAGE_LOCK.lock().unwrap_or_else(PoisonError::into_inner);
    let path = Path::new(PROJECT_ROOT).join(name);
    let actual_page = update_page(&std::fs::read_to_string(&path).unwrap());
    let expected_page = Data::read_from(&path, None).raw();
    Assert::new()
        .action_env("SNAPSHOTS")
        .try_eq(Some(&name), actual_page.into(), expected_page)
        .map_err(|diff| diff.to_string())
}

/// Asserts that `page_name` has `text` between the lines `<!-- generated: SECTION_NAME -->` and `<!-- end generated -->`.
///
/// `page_name` is relative to the project root. With `SNAPSHOTS=overwrite`, the section is rewritten instead.
#[track_caller]
pub(crate) fn assert_generated_section(page_name: &str, section_name: &str, text: &str) {
    let (start_marker, end_marker) = (format!("<!-- generated: {section_name} -->"), "<!-- end generated -->");
    let result = compare_page(page_name, |page| {
        let (before, rest) =
            page.split_once(&start_marker).unwrap_or_else(|| panic!("{page_name} has no {start_marker}"));
        let (_, after) = rest.split_once(end_marker).unwrap_or_else(|| panic!("{page_name} has no {end_marker}"));
        format!("{before}{start_marker}\n{}\n{end_marker}{after}", text.trim_end())
    });
    result.unwrap_or_else(|diff| panic!("{diff}"));
}

/// Creates the working directory for the commands of one page. It contains `examples`, the bundled grammars as `old`,
/// a slightly modified copy as `new`, and a core grammar with a misspelt key as `typo.json`.
fn create_page_directory() -> TestDirectory {
    let directory = TestDirectory::new();
    directory
        .copy_from_project("examples/acme.json", "examples/acme.json")
        .copy_from_project("examples/templates", "examples/templates");
    directory.copy_from_project("grammar", "old").copy_from_project("grammar", "new");
    let core = directory.read_file("old/spirv.core.grammar.json");
    directory.write_file(
        "new/spirv.core.grammar.json",
        core.replace("\"OpSizeOf\"", "\"OpSizeOfType\"").replace("\"opcode\" : 6531", "\"opcode\" : 6532"),
    );
    directory.write_file("typo.json", core.replacen("\"capabilities\"", "\"capabilites\"", 1));
    directory
}

/// Runs the commands of a `console` block, and returns the block with their actual output.
/// If the documented output ends with a line `…`, the actual output is truncated to the same number of lines.
fn run_console_block(directory: &TestDirectory, block: &str) -> String {
    let mut actual_block = String::new();
    for transcript in block.split("\n$ ").skip(1) {
        let (command_line, expected) = transcript.split_once('\n').unwrap_or((transcript, ""));
        let output = directory.run_command(command_line);
        let actual = (output.stderr + &output.stdout).replace('\\', "/");
        let mut lines: Vec<&str> = actual.trim_end().lines().collect();
        if let Some(prefix) = expected.trim_end().strip_suffix('…') {
            lines.truncate(prefix.lines().count());
            lines.push("…");
        }
        actual_block += &format!("\n$ {command_line}");
        actual_block.extend(lines.iter().flat_map(|line| ["\n", line]));
        // Preserve blank lines between commands, and the newline before the closing fence.
        actual_block += &transcript[transcript.trim_end().len()..];
    }
    actual_block
}

/// To update the pages, run `SNAPSHOTS=overwrite cargo test --test cli console_blocks`.
#[test]
fn console_blocks_match_actual_output() {
    let doc_paths =
        read_directory(&Path::new(PROJECT_ROOT).join("docs")).into_keys().map(|name| format!("docs/{name}"));
    let (mut command_count, mut mismatches) = (0, String::new());
    for name in doc_paths.filter(|name| name.ends_with(".md")).chain(["README.md".to_owned()]) {
        let directory = create_page_directory();
        let result = compare_page(&name, |page| {
            let mut sections = page.split("```console");
            let mut actual_page = sections.next().unwrap().to_owned();
            for section in sections {
                let (block, remainder) = section.split_once("```").unwrap();
                actual_page += &format!("```console{}```{remainder}", run_console_block(&directory, block));
                command_count += block.matches("\n$ ").count();
            }
            actual_page
        });
        mismatches.extend(result.err().map(|diff| diff + "\n"));
    }
    assert!(mismatches.is_empty(), "{mismatches}");
    assert!(command_count > 10, "{command_count}");
}

#[test]
fn every_flag_is_in_the_manual_the_completions_and_the_docs() {
    let directory = TestDirectory::new();
    let manual = directory.run_successfully("spirv-bindgen man").replace("\\-", "-");
    let docs: Vec<u8> = read_directory(&Path::new(PROJECT_ROOT).join("docs")).into_values().flatten().collect();
    let (completions, docs) =
        (directory.run_successfully("spirv-bindgen completions bash"), String::from_utf8_lossy(&docs));
    for command in ["generate", "extinst", "diff", "lint", "render", "show"] {
        let help = directory.run_successfully(&format!("spirv-bindgen {command} --help"));
        assert_contains_all(&help, &["Example"]);
        for flag in help.split([' ', '\n']).filter(|argument| argument.starts_with("--")) {
            [&*manual, &completions, &docs].iter().for_each(|text| assert_contains_all(text, &[flag]));
        }
    }
}

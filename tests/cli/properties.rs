//! Seeded property tests over random mutations of the tiny grammar.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use spirv_bindgen::{ChangeKind, DiffOptions, Error, Grammar, Options, Output, ReportFormat, Subset, generate, show};

use crate::common::mutate::{create_runner, mutate_bytes, mutate_structure};
use crate::common::{TINY_GRAMMAR, TestDirectory, diff_grammars, generate_in_memory, lint_grammar};

const PATCH_FORMAT: ReportFormat = ReportFormat::Patch { indent_heuristic: true };

fn generate_valid_grammar() -> impl Strategy<Value = Vec<u8>> {
    mutate_structure().prop_filter("invalid grammar", |text| generate_in_memory(text.as_slice(), "upstream").is_ok())
}

#[test]
fn mutations_never_panic_and_every_error_has_a_location() {
    let property = |text: Vec<u8>| {
        let grammar = Grammar::from_bytes("g.json", text.as_slice());
        let diagnostics = lint_grammar(&grammar, &[]);
        prop_assert!(diagnostics.iter().all(|diagnostic| diagnostic.location.file == "g.json"), "{diagnostics}");
        match generate_in_memory(text.as_slice(), "upstream") {
            Ok(files) => prop_assert!(serde_json::from_str::<serde_json::Value>(&files["spirv.json"]).is_ok()),
            Err(error) => prop_assert!(
                matches!(error, Error::Invalid(_)) && diagnostics.errors() > 0 && !error.to_string().is_empty()
            ),
        }
        let subset = grammar.clone().subset(Subset { version: "1.0".parse().ok(), ..Subset::default() });
        let all = Options { targets: "all".parse().unwrap(), corrected: true, ..Options::default() };
        let _ = (
            generate(&grammar, &all, &Output::memory()),
            generate(&subset, &all, &Output::memory()),
            show(&grammar, "0"),
        );
        let _ = (
            diff_grammars(TINY_GRAMMAR.as_bytes(), &text, ReportFormat::Html),
            diff_grammars(&text, TINY_GRAMMAR.as_bytes(), ReportFormat::Html),
            diff_grammars(&text, TINY_GRAMMAR.as_bytes(), ReportFormat::Github),
        );
        Ok(())
    };
    create_runner(400).run(&prop_oneof![mutate_structure(), mutate_bytes()], property).unwrap();
}

#[test]
fn arbitrary_source_code_never_panics_and_each_use_is_at_its_position() {
    const FRAGMENTS: &str = r#"Round Shape spv SpvShapeRound Op enum class typedef const using namespace #define #if #else 0 1 << ## # :: . , ; = ( ) [ ] [[ ]] { } " ' ` \ /* */ // /+ -- {- R r f $ @ é get"#;
    let fragments: Vec<&str> = FRAGMENTS.split(' ').chain([" ", " ", " ", "\n", "\r\n"]).collect();
    let directory = TestDirectory::new();
    let [old, new] =
        [TINY_GRAMMAR, &TINY_GRAMMAR.replace("\"Shape\"", "\"Form\"")].map(|text| Grammar::from_bytes("g.json", text));
    let options = DiffOptions { source_paths: vec![directory.get_path("")], ..DiffOptions::default() };
    let property = |parts: Vec<&str>| {
        let text = parts.concat();
        let _ = diff_grammars(format!("enum Op {{ A = {text}").as_bytes(), TINY_GRAMMAR.as_bytes(), ReportFormat::Json);
        for extension in ["h", "cs", "d", "java", "lua", "py", "rs"] {
            directory.write_file(&format!("a.{extension}"), &text);
        }
        for found in spirv_bindgen::diff(&old, &new, &options)
            .unwrap()
            .changes
            .iter()
            .flat_map(|change| change.uses.iter().flatten())
        {
            let rest: String = text.lines().nth(found.line - 1).unwrap().chars().skip(found.column - 1).collect();
            prop_assert!(rest.starts_with(&found.identifier), "{found:?}");
        }
        Ok(())
    };
    create_runner(300).run(&prop::collection::vec(prop::sample::select(fragments), 0..60), property).unwrap();
}

#[test]
fn command_succeeds_or_writes_nothing() {
    let (mut runner, edits) = (create_runner(0), prop_oneof![mutate_structure(), mutate_bytes()]);
    let mut exit_codes = BTreeSet::new();
    for _ in 0..40 {
        let directory = TestDirectory::with_tiny_grammar();
        directory.write_file("e.json", edits.new_tree(&mut runner).unwrap().current());
        for (line, failure_code) in [
            ("spirv-bindgen generate e.json", 2),
            ("spirv-bindgen generate g.json --overlay e.json -o merged", 2),
            ("spirv-bindgen extinst --extinst-name A --extinst-grammar e.json --extinst-output-base A", 2),
            ("buildSpvHeaders -H e.json", 1),
        ] {
            let (before, run) = (directory.read_all_files(), directory.run_command(line));
            assert!(run.exit_code == 0 || run.exit_code == failure_code, "{}", run.stderr);
            assert_eq!(directory.read_all_files() == before, run.exit_code == failure_code, "{line}");
            exit_codes.insert(run.exit_code);
        }
    }
    assert_eq!(exit_codes.len(), 3);
}

#[test]
fn grammar_target_round_trips() {
    let property = |text: Vec<u8>| {
        let first = generate_in_memory(text, "upstream,model,grammar").unwrap();
        prop_assert_eq!(
            &generate_in_memory(first["spirv.core.grammar.json"].as_str(), "upstream,model,grammar").unwrap(),
            &first
        );
        Ok(())
    };
    create_runner(60).run(&generate_valid_grammar(), property).unwrap();
}

#[test]
fn diff_of_identical_grammars_is_empty() {
    let property = |text: Vec<u8>| {
        let comparison = diff_grammars(&text, &text, PATCH_FORMAT).unwrap();
        prop_assert!(comparison.changes.is_empty() && comparison.report.is_empty());
        Ok(())
    };
    create_runner(40).run(&generate_valid_grammar(), property).unwrap();
}

#[test]
fn swapping_diff_inputs_swaps_added_and_removed() {
    let get_changed_entries = |old: &[u8], new: &[u8], kind| -> BTreeSet<_> {
        let changes = diff_grammars(old, new, ReportFormat::Json).unwrap().changes;
        changes
            .into_iter()
            .filter(|change| change.change == kind)
            .map(|change| (change.kind, change.name, change.value))
            .collect()
    };
    let property = |(a, b): (Vec<u8>, Vec<u8>)| {
        prop_assert_eq!(
            get_changed_entries(&a, &b, ChangeKind::Added),
            get_changed_entries(&b, &a, ChangeKind::Removed)
        );
        prop_assert_eq!(
            get_changed_entries(&a, &b, ChangeKind::Removed),
            get_changed_entries(&b, &a, ChangeKind::Added)
        );
        Ok(())
    };
    create_runner(60).run(&(generate_valid_grammar(), generate_valid_grammar()), property).unwrap();
}

#[test]
fn patch_transforms_old_files_into_new_files() {
    let generate_files = |text: &[u8]| {
        let mut files = generate_in_memory(text, "upstream").unwrap();
        files.insert("spirv.core.grammar.json".to_owned(), String::from_utf8(text.to_vec()).unwrap());
        files
    };
    let property = |(old, new): (Vec<u8>, Vec<u8>)| {
        let mut patched = generate_files(&old);
        for file_patch in diff_grammars(&old, &new, PATCH_FORMAT)
            .unwrap()
            .report
            .split("diff --git a/include/spirv/unified1/")
            .skip(1)
        {
            let file = patched.get_mut(file_patch.split(' ').next().unwrap()).unwrap();
            *file = apply_patch(file, file_patch);
        }
        prop_assert_eq!(patched, generate_files(&new));
        Ok(())
    };
    create_runner(60).run(&(generate_valid_grammar(), generate_valid_grammar()), property).unwrap();
}

/// Applies the hunks of a single-file `patch` to `old`, asserting that each context and removed line matches.
fn apply_patch(old: &str, patch: &str) -> String {
    let old: Vec<&str> = old.split_inclusive('\n').collect();
    let (mut new, mut line_index) = (String::new(), 0);
    for hunk in patch.split("\n@@ -").skip(1) {
        let start = hunk.split([',', ' ']).next().unwrap().parse::<usize>().unwrap() - 1;
        new.extend(old[line_index..start].iter().copied());
        line_index = start;
        let mut lines = hunk.lines().skip(1).peekable();
        while let Some(line) = lines.next() {
            let (sign, text) = line.split_at(1);
            let text =
                format!("{text}{}", if lines.next_if(|next| next.starts_with('\\')).is_some() { "" } else { "\n" });
            if sign != "+" {
                assert_eq!(old[line_index], text);
                line_index += 1;
            }
            if sign != "-" {
                new += &text;
            }
        }
    }
    new + &old[line_index..].concat()
}

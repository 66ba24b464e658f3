//! Helpers shared by the test binaries.
#![allow(dead_code, unused_imports, reason = "each test binary uses a subset of the helpers")]

mod directory;
pub(crate) mod mutate;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub(crate) use directory::{CommandOutput, TestDirectory, read_directory};
use spirv_bindgen::{Comparison, Diagnostics, Grammar, Options, Output, ReportFormat, Rule, Status};

pub(crate) const PROJECT_ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub(crate) const TINY_GRAMMAR: &str = include_str!("../fixtures/tiny.json");

/// Returns the tiny grammar with `old` replaced by `new`. `old` must occur exactly once.
#[track_caller]
pub(crate) fn edit_tiny_grammar(old: &str, new: &str) -> String {
    assert_eq!(TINY_GRAMMAR.matches(old).count(), 1, "occurrences of {old:?} in the tiny grammar");
    TINY_GRAMMAR.replace(old, new)
}

/// Generates the comma-separated `targets` through the library, and returns the text of each file by path.
pub(crate) fn generate_in_memory(
    grammar: impl Into<Vec<u8>>,
    targets: &str,
) -> spirv_bindgen::Result<BTreeMap<String, String>> {
    let options = Options { targets: targets.parse()?, ..Options::default() };
    let outcome = spirv_bindgen::generate(&Grammar::from_bytes("g.json", grammar), &options, &Output::memory())?;
    let extract_text = |(path, status): (PathBuf, Status)| match status {
        Status::Rendered(text) => (path.to_string_lossy().replace('\\', "/"), text),
        other => panic!("expected rendered text for {path:?}, found {other:?}"),
    };
    Ok(outcome.files.into_iter().map(extract_text).collect())
}

/// Lints `grammar` through the library for the default targets, with the `allowed` rules disabled.
pub(crate) fn lint_grammar(grammar: &Grammar, allowed: &[Rule]) -> Diagnostics {
    let options = spirv_bindgen::LintOptions { allowed_rules: allowed.to_vec(), ..Default::default() };
    spirv_bindgen::lint(std::slice::from_ref(grammar), &options).unwrap()
}

/// Compares the grammar texts `old` and `new` through the library for the default targets.
pub(crate) fn diff_grammars(old: &[u8], new: &[u8], format: ReportFormat) -> spirv_bindgen::Result<Comparison> {
    let options = spirv_bindgen::DiffOptions { format, ..Default::default() };
    spirv_bindgen::diff(&Grammar::from_bytes("old", old), &Grammar::from_bytes("new", new), &options)
}

#[track_caller]
pub(crate) fn assert_contains_all(text: &str, substrings: &[&str]) {
    for substring in substrings {
        assert!(text.contains(substring), "{substring:?} not found in:\n{text:.4000}");
    }
}

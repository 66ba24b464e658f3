//! Sides other than two valid core grammars: invalid ones, overlays, sets and checkouts.

use serde_json::json;

use super::{create_diff_inputs, get_changes, summarize_changes};
use crate::common::{TINY_GRAMMAR, TestDirectory, assert_contains_all, edit_tiny_grammar};

const GRAMMAR_DIRECTORY: &str = "include/spirv/unified1";
const SCRIPT_PATH: &str = "tools/buildHeaders/bin/makeExtinstHeaders.py";
const PING_SET: &str =
    r#"{ "revision": 1, "instructions": [{ "opname": "Ping", "opcode": 1, "capabilities": ["PeekKHR"] }] }"#;

/// Creates the checkouts `old` and `new`, which have the tiny grammar and a script that lists one set without a header.
fn create_checkouts() -> TestDirectory {
    let directory = TestDirectory::new();
    for side in ["old", "new"] {
        directory.write_file(&format!("{side}/{GRAMMAR_DIRECTORY}/spirv.core.grammar.json"), TINY_GRAMMAR);
        directory.write_file(&format!("{side}/{SCRIPT_PATH}"), "mk_extinst('Other', 'extinst.other.grammar.json')\n");
        let other_set = r#"{ "header_prefix": null, "revision": 1, "instructions": [] }"#;
        directory.write_file(&format!("{side}/{GRAMMAR_DIRECTORY}/extinst.other.grammar.json"), other_set);
    }
    directory
}

#[test]
fn correcting_an_error_of_the_old_side_passes_the_gate() {
    for (valid, invalid, flags) in [
        (r#""capabilities": ["Shader"]"#, r#""capabilites": ["Shader"]"#, ""),
        (r#"["Shader"]"#, r#"["Shadr"]"#, ""),
        (r#"["Matrix"]"#, r#"["Matrx"]"#, ""),
        (r#"[{ "kind": "Shape" }]"#, r#"[{ "kind": "Shap" }]"#, ""),
        (r#""value": 7"#, r#""value": "seven""#, ""),
        (r#""1.4""#, r#""one""#, "--spirv-version 1.5"),
        (r#""Only for tests.""#, r#""Only */ for tests.""#, "--format html"),
    ] {
        let directory = create_diff_inputs(&edit_tiny_grammar(valid, invalid));
        let output =
            directory.run_bindgen(&format!("diff new.json g.json --fail-on source {flags}")).assert_exit_code(0);
        assert!(
            output.stderr.starts_with("warning") && !output.stderr.contains("error["),
            "{invalid}: {}",
            output.stderr
        );
        directory.run_bindgen(&format!("diff g.json new.json {flags}")).assert_exit_code(2);
        directory.run_bindgen(&format!("diff new.json new.json {flags}")).assert_exit_code(2);
    }
    create_diff_inputs(&TINY_GRAMMAR[..100]).run_bindgen("diff new.json g.json").assert_exit_code(2);
}

#[test]
fn overlays_are_merged_over_one_core_grammar() {
    let directory = TestDirectory::with_tiny_grammar();
    let write_overlay =
        |name: &str, instruction| directory.write_file(name, json!({ "instructions": instruction }).to_string());
    write_overlay("empty.json", json!([]));
    write_overlay("a.json", json!([{ "opname": "OpSpinACME", "opcode": 61000, "capabilities": ["PeekKHR"] }]));
    write_overlay(
        "b.json",
        json!([{ "opname": "OpSpinKHR", "aliases": ["OpSpinACME"], "opcode": 61000, "capabilities": ["PeekKHR"] }]),
    );
    let summarize = |arguments: &str| summarize_changes(&get_changes(&directory, arguments));
    assert_eq!(
        summarize("a.json b.json --grammar g.json"),
        ["compatible preferred-name-changed Op.OpSpinKHR", "compatible added Op.OpSpinKHR"]
    );
    assert_eq!(summarize("empty.json a.json --grammar g.json"), ["compatible added Op.OpSpinACME"]);
    assert_eq!(summarize("a.json g.json"), ["binary removed Op.OpSpinACME"]);
    assert_contains_all(
        &directory.run_bindgen("diff a.json b.json").assert_exit_code(2).stderr,
        &["no capability `PeekKHR`"],
    );
    directory.run_bindgen("diff g.json g.json --grammar g.json").assert_exit_code(2);
}

#[test]
fn overlay_entry_that_the_grammar_gains_is_reported() {
    let entry = r#"{ "opname": "OpSpin", "opcode": 9, "version": "1.0" }"#;
    let directory = create_diff_inputs(&edit_tiny_grammar(
        r#"{ "opname": "OpTypeBool""#,
        &format!(r#"{entry}, {{ "opname": "OpTypeBool""#),
    ));
    directory.write_file("o.json", format!(r#"{{ "instructions": [{entry}] }}"#));
    assert_eq!(
        summarize_changes(&get_changes(&directory, "g.json new.json --overlay o.json")),
        ["compatible overlay-adopted Op.OpSpin"]
    );
    assert_eq!(get_changes(&directory, "new.json new.json --overlay o.json").len(), 0);
}

#[test]
fn overlay_and_subset_flags_apply_to_set_files() {
    let directory = TestDirectory::with_tiny_grammar();
    directory
        .write_file("extinst.ping.grammar.json", PING_SET)
        .write_file("copy.json", PING_SET.replace("\"opcode\": 1", "\"opcode\": 2"));
    let arguments = "extinst.ping.grammar.json copy.json --grammar g.json";
    assert_eq!(summarize_changes(&get_changes(&directory, arguments)), ["binary renumbered Op.Ping"]);
    assert_eq!(get_changes(&directory, &format!("{arguments} --spirv-version 1.0")).len(), 0);
    for flag in ["--overlay absent.json", "--extension SPV_KHR_absent"] {
        directory.run_bindgen(&format!("diff {arguments} {flag}")).assert_exit_code(2);
    }
    directory
        .write_file("truncated.json", &PING_SET[..20])
        .run_bindgen("diff truncated.json copy.json")
        .assert_exit_code(2);
    assert_contains_all(
        &directory.run_bindgen("diff g.json copy.json").assert_exit_code(2).stderr,
        &["it is a core grammar"],
    );
}

#[test]
fn added_set_is_loaded_on_both_sides() {
    let directory = create_diff_inputs(&edit_tiny_grammar(
        r#""enumerant": "PeekKHR", "value": 5001, "version": "None""#,
        r#""enumerant": "PeekKHR", "value": 5001, "version": "1.0""#,
    ));
    directory.write_file("extinst.ping.grammar.json", PING_SET);
    let changes = get_changes(&directory, "g.json new.json --set extinst.ping.grammar.json --spirv-version 1.0");
    let set_changes: Vec<_> = changes.into_iter().filter(|change| change["set"] != "core").collect();
    assert_eq!(summarize_changes(&set_changes), ["compatible added Op.Ping"]);
}

#[test]
fn patch_has_the_header_of_an_added_set() {
    let set_path = format!("{GRAMMAR_DIRECTORY}/extinst.ping.grammar.json");
    let script = "mk_extinst('Ping', 'extinst.ping.grammar.json')\n";
    let with_prefix = PING_SET.replacen('{', r#"{ "header_prefix": "Ping","#, 1);
    for files in [
        vec![(format!("new/{set_path}"), PING_SET), (format!("new/{SCRIPT_PATH}"), script)],
        vec![(format!("new/{set_path}"), &with_prefix)],
        vec![
            (format!("old/{set_path}"), PING_SET),
            (format!("new/{set_path}"), PING_SET),
            (format!("new/{SCRIPT_PATH}"), script),
        ],
    ] {
        let directory = create_checkouts();
        for (path, contents) in &files {
            directory.write_file(path, contents);
        }
        let patch = directory.run_successfully("spirv-bindgen diff old new --format patch --fail-on source");
        assert_contains_all(&patch, &["unified1/Ping.h\nnew file mode", "+    PingPing = 1,\n"]);
    }
}

#[test]
fn changed_header_prefix_and_import_name_are_breaking() {
    let directory = TestDirectory::new();
    for (file_name, name) in [("a.json", "A"), ("b.json", "B")] {
        directory.write_file(
            file_name,
            PING_SET.replacen('{', &format!(r#"{{ "header_prefix": "{name}", "import_name": "{name}","#), 1),
        );
    }
    directory.write_file("src/a.c", "int a = APing;");
    let changes = get_changes(&directory, "a.json b.json --uses src");
    assert_eq!(summarize_changes(&changes), ["binary import-name-changed .", "source set-header-changed ."]);
    assert_eq!(changes[1]["uses"][0]["replacement"], "BPing");
}

#[test]
fn reservations_and_generator_ids_are_compared() {
    let directory = create_checkouts();
    let write_registry = |side: &str, generators: &str, ranges: &[(u32, u32, &str)]| {
        let ranges: String = ranges
            .iter()
            .map(|(start, end, vendor)| format!(r#"<ids type="opcode" start="{start}" end="{end}" {vendor}/>"#))
            .collect();
        directory.write_file(
            &format!("{side}/include/spirv/spir-v.xml"),
            format!(r#"<registry><ids type="vendor">{generators}</ids>{ranges}</registry>"#),
        );
    };
    let (a, b) = (r#"vendor="A""#, r#"vendor="B""#);
    write_registry(
        "old",
        r#"<id value="0" vendor="A"/><id value="1" vendor="A" tool="x"/>"#,
        &[(0, 63, a), (64, 127, a), (128, 65535, "")],
    );
    write_registry(
        "new",
        r#"<id value="0" vendor="A" comment="c"/><id value="2" vendor="B"/>"#,
        &[(0, 99, a), (100, 191, b), (192, 65535, "")],
    );
    let changes = get_changes(&directory, "old new --fail-on source");
    let rows: Vec<_> = changes
        .iter()
        .map(|change| json!([change["change"], change["name"], change["value"], change["old"], change["new"]]))
        .collect();
    assert_eq!(
        rows,
        [
            json!(["generator-changed", "", 1, "A: x", null]),
            json!(["generator-changed", "", 2, null, "B"]),
            json!(["reservation-changed", "100-127", 100, "A", "B"]),
            json!(["reservation-changed", "128-191", 128, null, "B"]),
        ]
    );
    assert_contains_all(&directory.run_successfully("spirv-bindgen diff old new"), &["opcode 128-191: none → B"]);
}

//! Private and new extended instruction sets, and their headers.

use serde_json::json;

use crate::common::{TINY_GRAMMAR, TestDirectory, assert_contains_all};

const CORE_PATH: &str = "include/spirv/unified1/spirv.core.grammar.json";
const SET_PATH: &str = "include/spirv/unified1/extinst.acme.grammar.json";
const SCRIPT_PATH: &str = "tools/buildHeaders/bin/makeExtinstHeaders.py";

/// Returns a set with one instruction, after the JSON `fields`.
fn format_set(fields: &str) -> String {
    format!(r#"{{ {fields} "revision": 1, "instructions": [{{ "opname": "Ping", "opcode": 7 }}] }}"#)
}

fn create_checkout(set_fields: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write_file(CORE_PATH, TINY_GRAMMAR).write_file(SET_PATH, format_set(set_fields));
    directory
}

/// Returns the names of the generated headers other than `spirv.h`.
fn list_set_headers(directory: &TestDirectory, arguments: &str) -> Vec<String> {
    let paths = directory.run_successfully(&format!("spirv-bindgen generate {arguments} -t c,extinst -o . --list"));
    paths.lines().skip(1).map(|path| path[2..].to_owned()).collect()
}

#[test]
fn keys_take_precedence_over_the_script_and_the_script_over_the_table() {
    let script = "def mk_extinst(name, grammar_file, header_basename=None):\n  pass\n\
        # mk_extinst('Comment', 'extinst.acme.grammar.json')\n\
        \"\"\"mk_extinst('Text', 'extinst.acme.grammar.json')\"\"\"\n\
        mk_extinst(\"Acme\",\n  'extinst.acme.grammar.json', header_basename='Acme.1',)\n";
    for (fields, expected) in [
        ("", &["Acme.1.h"][..]),
        (r#""header_prefix": "Own","#, &["Own.h"]),
        (r#""header_prefix": "Own", "header_file": "own.inc","#, &["own.inc"]),
        (r#""header_prefix": null,"#, &[]),
    ] {
        let directory = create_checkout(fields);
        directory.write_file(SCRIPT_PATH, script).write_file(&SET_PATH.replace("acme", "debuginfo"), format_set(""));
        assert_eq!(list_set_headers(&directory, "."), expected);
        assert_eq!(list_set_headers(&directory, "include/spirv/unified1"), expected);
    }
    let directory = create_checkout("");
    directory.write_file(&SET_PATH.replace("acme", "debuginfo"), format_set(""));
    assert_eq!(list_set_headers(&directory, "."), ["DebugInfo.h"]);
}

#[test]
fn a_script_call_with_computed_arguments_is_an_error() {
    let directory = create_checkout("");
    directory.write_file(SCRIPT_PATH, "for name in names:\n    mk_extinst(name, name + '.json')\n");
    assert_contains_all(
        &directory.run_bindgen("generate .").assert_exit_code(2).stderr,
        &["makeExtinstHeaders.py:2:5"],
    );
}

#[test]
fn a_script_generates_one_header_from_each_grammar() {
    let directory = create_checkout("");
    let call = "mk_extinst('Acme', './extinst.acme.grammar.json')\n";
    assert_eq!(list_set_headers(directory.write_file(SCRIPT_PATH, call.repeat(2)), "."), ["Acme.h"]);
    directory.write_file(SCRIPT_PATH, format!("{call}mk_extinst('Other', 'extinst.acme.grammar.json')\n"));
    let stderr = directory.run_bindgen("generate .").assert_exit_code(2).stderr;
    assert_contains_all(&stderr, &["another header", "makeExtinstHeaders.py:2:"]);
}

#[test]
fn a_script_call_for_a_missing_grammar_is_an_error() {
    let directory = create_checkout("");
    directory.write_file(SCRIPT_PATH, "mk_extinst('Acme', 'extinst.acne.grammar.json')");
    let stderr = directory.run_bindgen("generate . --check").assert_exit_code(2).stderr;
    assert_contains_all(&stderr, &["no set `extinst.acne.grammar.json`", "makeExtinstHeaders.py:1:"]);
}

#[test]
fn check_fails_for_a_set_whose_header_is_unknown() {
    let directory = create_checkout("");
    for (arguments, exit_code) in [("", 0), ("--check", 1)] {
        let stderr = directory.run_bindgen(&format!("generate . {arguments}")).assert_exit_code(exit_code).stderr;
        assert_contains_all(&stderr, &["extinst.acme.grammar.json", "header_prefix"]);
    }
    directory.run_bindgen("generate . -t c --check").assert_exit_code(0);
    directory
        .write_file(SET_PATH, format_set(r#""header_prefix": null,"#))
        .run_bindgen("generate . --check")
        .assert_exit_code(0);
}

#[test]
fn an_added_set_is_in_the_model_and_replaces_its_namesake() {
    let directory = create_checkout("");
    directory
        .write_file("extinst.acme.grammar.json", format_set(r#""import_name": "Acme.*", "header_prefix": "Acme","#));
    let sets = &directory.export_model(". --set extinst.acme.grammar.json")["sets"];
    assert_eq!(json!([sets[0]["name"], sets[0]["import_name"], sets[1]]), json!(["acme", "Acme.*", null]));
    assert_eq!(list_set_headers(&directory, &format!("{CORE_PATH} --set extinst.acme.grammar.json")), ["Acme.h"]);
    directory.run_bindgen(&format!("generate --set extinst.acme.grammar.json --set {SET_PATH}")).assert_exit_code(2);
    directory.run_bindgen("generate -t c --set absent.json").assert_exit_code(2);
}

#[test]
fn a_header_name_must_be_plain_and_unique() {
    for fields in [
        r#""header_prefix": "A b","#,
        r#""header_prefix": "A", "header_file": "../a.h","#,
        r#""header_prefix": "A", "header_file": "C:a.h","#,
        r#""header_prefix": "A", "header_file": "..","#,
        r#""header_prefix": "A", "header_file": "SPIRV.h","#,
        r#""header_prefix": "A", "header_file": "GLSL.std.450.h","#,
        r#""header_prefix": "Debuginfo","#,
    ] {
        let directory = TestDirectory::new();
        let output = directory
            .write_file("set.json", format_set(fields))
            .run_bindgen("generate --set set.json")
            .assert_exit_code(2);
        assert_contains_all(&output.stderr, &["[bad-set-header]", "set.json:1:"]);
        assert!(!directory.get_path("out").exists());
    }
}

#[test]
fn the_header_of_a_removed_set_is_obsolete() {
    let directory = create_checkout(r#""header_prefix": "Acme","#);
    directory.write_file("out/Mine.h", "int mine;").run_bindgen("generate .").assert_exit_code(0);
    std::fs::remove_file(directory.get_path(SET_PATH)).unwrap();
    let stderr = directory.run_bindgen("generate . --check").assert_exit_code(1).stderr;
    assert!(stderr.contains("Acme.h: obsolete") && !stderr.contains("Mine.h"), "{stderr}");
    directory.run_bindgen("generate . -t c --check").assert_exit_code(0);
    directory.run_bindgen(&format!("generate {CORE_PATH} --check")).assert_exit_code(0);
}

#[test]
fn the_inputs_include_the_directory_and_the_script() {
    let directory = create_checkout("");
    directory.write_file(SCRIPT_PATH, "mk_extinst('Acme', 'extinst.acme.grammar.json')");
    let inputs =
        directory.run_successfully("spirv-bindgen generate . --list-inputs").replace('\\', "/").replace("./", "");
    assert_eq!(inputs.lines().collect::<Vec<_>>(), [CORE_PATH, "include/spirv/unified1", SCRIPT_PATH, SET_PATH]);
}

#[test]
fn a_header_lists_a_declaration_that_an_earlier_one_has_as_an_alias() {
    let directory = TestDirectory::new();
    directory.write_file(
        "s.json",
        r#"{ "instructions": [{ "opname": "A", "opcode": 1, "aliases": ["B"] }, { "opname": "B", "opcode": 1 }] }"#,
    );
    directory
        .run_bindgen("extinst --extinst-name S --extinst-grammar s.json --extinst-output-base S")
        .assert_exit_code(0);
    assert_contains_all(&directory.read_file("S.h"), &["    SA = 1,\n    SB = 1,\n"]);
}

//! `lint --since`.

use serde_json::{Value, json};

use super::list_findings;
use super::registry::{REGISTRY, create_checkout};
use crate::common::{TINY_GRAMMAR, TestDirectory, assert_contains_all, edit_tiny_grammar};

/// Returns the tiny grammar with an error, a warning and an advisory finding.
fn create_flawed_grammar() -> String {
    edit_tiny_grammar("OpPeekKHR", "OpPeek").replace(r#""Pointer""#, r#""Pointer ""#).replace("An id", "'An id'")
}

fn list_new_findings(old: &str, new: &str) -> Vec<String> {
    list_findings(
        TestDirectory::new().write_file("old.json", old).write_file("new.json", new),
        "new.json --since old.json",
    )
}

#[test]
fn only_introduced_findings_are_reported() {
    let flawed = create_flawed_grammar();
    let expected =
        ["name-markup new.json:36", "malformed-operand-name new.json:13", "missing-vendor-suffix new.json:16"];
    assert_eq!(list_new_findings(TINY_GRAMMAR, &flawed), expected);
    assert_eq!(list_new_findings(&flawed, TINY_GRAMMAR), [""; 0]);

    let directory = TestDirectory::new();
    let reformatted = serde_json::to_string_pretty(&serde_json::from_str::<Value>(&flawed).unwrap()).unwrap();
    directory.write_file("old.json", &flawed).write_file("new.json", reformatted);
    assert_eq!(directory.run_bindgen("lint new.json --since old.json").assert_exit_code(0).stderr, "no new findings\n");
}

#[test]
fn findings_are_matched_by_rule_and_member() {
    let flawed = create_flawed_grammar();
    let renamed = flawed.replace(r#""OpLoad","#, r#""OpRead", "aliases": ["OpLoad"],"#).replace("Pointer ", "Address ");
    assert_eq!(list_new_findings(&flawed, &renamed), [""; 0]);
    let repeated = flawed.replace(r#""quantifier""#, r#""name": " Access", "quantifier""#);
    assert_eq!(list_new_findings(&flawed, &repeated), ["malformed-operand-name new.json:14"]);
    let moved = flawed
        .replace("Pointer ", "Pointer")
        .replace(r#""kind": "Shape" }"#, r#""kind": "Shape", "name": "Pointer " }"#);
    assert_eq!(list_new_findings(&flawed, &moved), ["malformed-operand-name new.json:17"]);
}

#[test]
fn new_finding_is_reported_among_more_known_ones_than_a_report_lists() {
    let create_grammar = |count: usize| {
        let operands = vec![r#"{ "kind": "Shape", "name": "'A'" }"#; count].join(",\n");
        edit_tiny_grammar(r#"{ "kind": "Shape" }"#, &operands)
    };
    assert_eq!(list_new_findings(&create_grammar(6000), &create_grammar(6001)), ["name-markup new.json:6017"]);

    let directory = TestDirectory::new();
    let output = directory.write_file("g.json", create_grammar(100_001)).run_bindgen("lint g.json --since g.json");
    assert_contains_all(&output.assert_exit_code(2).stderr, &["over 100000 findings"]);
}

#[test]
fn base_may_have_errors_but_must_be_readable() {
    let misspelt = edit_tiny_grammar(r#""capabilities": ["Matrix"]"#, r#""capabilites": ["Matrx"]"#);
    assert_eq!(list_new_findings(&misspelt, TINY_GRAMMAR), [""; 0]);

    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file("truncated.json", "{");
    assert_contains_all(
        &directory.run_bindgen("lint g.json --since truncated.json").assert_exit_code(2).stderr,
        &["[invalid-json]", "truncated.json:1"],
    );
    // A file that cannot be checked is reported even if the base has the same one.
    directory.write_file("d/spirv.core.grammar.json", TINY_GRAMMAR).write_file("d/extinst.a.grammar.json", "{");
    assert_eq!(list_findings(&directory, "d --since d"), ["invalid-json extinst.a.grammar.json:1"]);
}

#[test]
fn base_may_be_a_git_revision() {
    let directory = create_checkout(&create_flawed_grammar().replace("5001", "6001"), REGISTRY);
    directory.run_successfully("git init --quiet");
    directory.run_successfully("git add --all");
    directory.run_successfully("git -c user.name=Test -c user.email=test@example.com commit --quiet --message Base");
    assert_eq!(list_findings(&directory, ". --since HEAD"), [""; 0]);

    directory.write_file("include/spirv/spir-v.xml", REGISTRY.replace(r#"end="4095""#, r#"end="399""#));
    for base in ["HEAD", "HEAD:include/spirv/unified1/spirv.core.grammar.json"] {
        assert_eq!(
            list_findings(&directory, &format!(". --since {base}")),
            ["unreserved-value spirv.core.grammar.json:15"]
        );
    }
    directory.run_bindgen("lint . --since no-such-branch").assert_exit_code(2);
}

#[test]
fn base_without_a_registry_is_checked_against_the_current_one() {
    let grammar = edit_tiny_grammar("5001", "6001");
    let directory = create_checkout(&grammar, &REGISTRY.replace(r#"start="5064""#, r#"start="5000""#));
    assert_eq!(
        list_findings(directory.write_file("old.json", grammar), ". --since old.json"),
        ["registry-overlap spir-v.xml:10"]
    );
}

#[test]
fn base_may_be_an_earlier_set_or_overlay() {
    let create_file = |names: &[&str]| {
        let create_instruction = |(name, opcode)| {
            json!({ "opname": name, "opcode": opcode, "class": "Memory", "operands": [{ "kind": "IdRef", "name": "Target " }] }).to_string()
        };
        format!(
            "{{ \"instructions\": [\n{}] }}",
            names.iter().zip(9000..).map(create_instruction).collect::<Vec<_>>().join(",\n")
        )
    };
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file("old.json", create_file(&["OpA"])).write_file("new.json", create_file(&["OpA", "OpB"]));
    assert_eq!(
        list_findings(&directory, "g.json --overlay new.json --since old.json"),
        ["malformed-operand-name new.json:3"]
    );
    assert_eq!(list_findings(&directory, "g.json --overlay new.json --since g.json").len(), 2);

    directory.write_file("extinst.a.grammar.json", directory.read_file("new.json"));
    assert_eq!(
        list_findings(&directory, "extinst.a.grammar.json --since old.json"),
        ["malformed-operand-name extinst.a.grammar.json:3"]
    );
}

#[test]
fn base_may_be_a_header() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.run_bindgen("generate g.json -o .").assert_exit_code(0);
    let grammar = edit_tiny_grammar(r#""Pointer""#, r#""Pointer ""#)
        .replace(r#""OpPeekKHR""#, r#""OpPoke""#)
        .replace("OpPeekNV", "OpPokeNV");
    directory.write_file("g.json", grammar);
    for header in ["spirv.h", "spirv.hpp11", "spirv.json"] {
        assert_eq!(list_findings(&directory, &format!("g.json --since {header}")), ["missing-vendor-suffix g.json:16"]);
    }
}

#[test]
fn findings_of_targets_sets_and_set_headers_are_matched() {
    let directory = TestDirectory::new();
    let set =
        r#"{ "instructions": [{ "opname": "Round", "opcode": 1, "operands": [{ "kind": "IdRef", "name": " x" }] }] }"#;
    directory
        .write_file("spirv.core.grammar.json", edit_tiny_grammar("Round", "Self"))
        .write_file("extinst.a.grammar.json", set)
        .write_file("extinst.glsl.std.450.grammar.json", set.replace(" x", "x"))
        .write_file("GLSL.std.450.h", "enum GLSLstd450 { GLSLstd450Round = 2 };");
    for (target, finding_count) in [("c", 2), ("rust", 3)] {
        assert_eq!(list_findings(&directory, &format!(". -t {target}")).len(), finding_count);
        assert_eq!(list_findings(&directory, &format!(". -t {target} --since .")), [""; 0]);
    }
}

#[test]
fn subset_may_name_an_extension_that_the_base_lacks() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file("old.json", edit_tiny_grammar("SPV_KHR_peek", "SPV_KHR_poke"));
    assert_eq!(list_findings(&directory, "g.json --extension SPV_KHR_peek --since old.json"), [""; 0]);
}

#[test]
fn findings_in_a_renamed_kind_are_known() {
    let flawed =
        edit_tiny_grammar(r#""2x2", "value": 0, "version": "1.0""#, r#""2x2NV", "value": 0, "version": "1.0""#);
    assert_eq!(list_new_findings(TINY_GRAMMAR, &flawed).len(), 1);
    assert_eq!(list_new_findings(&flawed, &flawed.replace(r#""Shape""#, r#""Outline""#)), [""; 0]);
}

#[test]
fn finding_about_a_changed_value_is_new() {
    let set_opcode = |opcode: u32| edit_tiny_grammar(r#""opcode": 5000"#, &format!(r#""opcode": {opcode}"#));
    for (opcode, expected) in [(6000, None), (7000, Some("unreserved-value spirv.core.grammar.json:16"))] {
        let directory = create_checkout(&set_opcode(opcode), REGISTRY);
        directory.write_file("old.json", set_opcode(6000));
        assert_eq!(list_findings(&directory, ". --since old.json"), expected.as_slice());
    }
}

//! How `lint` classifies and groups the files that it is given.

use super::list_findings;
use crate::common::{TINY_GRAMMAR, TestDirectory, edit_tiny_grammar};

fn create_set(opname: &str) -> String {
    format!(
        r#"{{ "revision": 1, "instructions": [{{ "opname": "{opname}", "opcode": 1, "capabilities": ["Absent"] }}] }}"#
    )
}

#[test]
fn only_a_complete_generated_json_is_skipped() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.run_bindgen("generate g.json -t json -o .").assert_exit_code(0);
    assert_eq!(list_findings(&directory, "spirv.json"), [""; 0]);
    for text in [r#"{"spv" garbage"#, r#"{"spv": {"meta": "#, r#"{"spv": {}} {"#] {
        assert_eq!(
            list_findings(directory.write_file("spirv.json", text), "spirv.json"),
            ["invalid-json spirv.json:1"],
            "{text}"
        );
    }
}

#[test]
fn files_of_a_directory_give_the_same_report_as_the_directory() {
    let directory = TestDirectory::new();
    let sets = [("a", "type"), ("b", "Revision"), ("glsl.std.450", "Round")];
    let mut paths = String::new();
    for (name, opname) in sets {
        let path = format!("include/spirv/unified1/extinst.{name}.grammar.json");
        directory.write_file(&path, create_set(opname));
        paths += &format!("{path} ");
    }
    directory
        .write_file("include/spirv/unified1/spirv.core.grammar.json", edit_tiny_grammar("Round", "Self"))
        .write_file("include/spirv/unified1/GLSL.std.450.h", "enum GLSLstd450 { GLSLstd450Round = 2 };")
        .write_file("include/spirv/spir-v.xml", "<registry>")
        .write_file("tools/buildHeaders/bin/makeExtinstHeaders.py", "mk_extinst('B', 'extinst.b.grammar.json')\n");
    let [expected, actual] =
        ["include/spirv/unified1".to_owned(), paths + "include/spirv/unified1/spirv.core.grammar.json"].map(
            |arguments| {
                directory
                    .run_bindgen(&format!("lint {arguments} -t all --format json"))
                    .assert_exit_code(1)
                    .parse_json()
            },
        );
    assert_eq!(actual, expected);
    for rule in ["keyword", "name-clash", "unknown-capability", "header-mismatch", "invalid-xml"] {
        assert!(
            expected["findings"].as_array().unwrap().iter().any(|finding| finding["rule"] == rule),
            "{rule}: {expected:#}"
        );
    }
}

#[test]
fn sets_with_one_name_are_each_checked_and_their_core_grammar_once() {
    let directory = TestDirectory::new();
    directory.write_file("g.json", edit_tiny_grammar("An id", "'An id'"));
    directory
        .write_file("a/extinst.x.grammar.json", create_set("A"))
        .write_file("b/extinst.x.grammar.json", create_set("B"));
    let (paths, set_finding) =
        ("a/extinst.x.grammar.json b/extinst.x.grammar.json", "unknown-capability extinst.x.grammar.json:1");
    assert_eq!(
        list_findings(&directory, &format!("g.json {paths}")),
        ["name-markup g.json:36", set_finding, set_finding]
    );
    // The bundled grammar has advisory findings, but was not named.
    assert_eq!(list_findings(&directory, &format!("{paths} --pedantic")), [set_finding; 2]);
}

#[test]
fn subset_is_applied_after_an_unrelated_error() {
    let grammar = edit_tiny_grammar(
        r#""enumerant": "Round", "value": 7, "version": "1.0""#,
        r#""enumerant": "Self", "value": 7, "version": "1.2""#,
    );
    let directory = TestDirectory::new();
    directory.write_file("g.json", grammar.replace("An id", "'An id'"));
    assert_eq!(
        list_findings(&directory, "g.json -t rust --spirv-version 1.2"),
        ["keyword g.json:27", "name-markup g.json:36"]
    );
    assert_eq!(list_findings(&directory, "g.json -t rust --spirv-version 1.0"), ["name-markup g.json:36"]);
}

#[test]
fn finding_of_a_rule_and_a_target_is_reported_once() {
    let directory = TestDirectory::new();
    directory.write_file(
        "g.json",
        edit_tiny_grammar(r#"[{ "kind": "IdResult" }]"#, r#"[{ "kind": "IdRef" }, { "kind": "IdResult" }]"#),
    );
    assert_eq!(list_findings(&directory, "g.json -t all"), ["invalid-operand-layout g.json:11"]);
}

#[test]
fn markup_is_found_in_any_string() {
    let directory = TestDirectory::new();
    for (old, new) in [
        (r#""Only for tests.""#, r#""'Only for tests.'""#),
        (r#""tag": "Memory""#, r#""tag": "Memory", "heading": "'Memory'""#),
        (r#""An id""#, r#""'An id'""#),
        (r#"[{ "kind": "LiteralInteger" }]"#, r#"[{ "kind": "LiteralInteger", "name": "'Size'" }]"#),
        (r#""revision": 3"#, r#""revision": 3, "notes": [{ "text": "'Note'" }]"#),
    ] {
        let findings =
            list_findings(directory.write_file("g.json", edit_tiny_grammar(old, new)), "g.json --allow-key notes");
        assert!(matches!(&findings[..], [finding] if finding.starts_with("name-markup")), "{new}: {findings:?}");
    }
}

#[test]
fn doubly_enabled_instructions_are_exempt_by_name() {
    let directory = TestDirectory::new();
    let lint_instruction = |name: &str, opcode: u32| {
        let fields = format!(r#""{name}", "opcode": {opcode}, "extensions": ["SPV_KHR_peek"]"#);
        list_findings(
            directory.write_file("g.json", TINY_GRAMMAR.replace(r#""OpPeekKHR", "opcode": 5000"#, &fields)),
            "g.json",
        )
    };
    assert_eq!(lint_instruction("OpSubgroupBallotKHR", 5000), [""; 0]);
    assert_eq!(lint_instruction("OpPeekKHR", 4421), ["doubly-enabled g.json:16"]);
}

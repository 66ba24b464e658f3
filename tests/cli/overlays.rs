//! `--overlay`: merging additions into a grammar.

use serde_json::{Value, json};

use crate::common::{TestDirectory, assert_contains_all};

#[test]
fn overlays_are_applied_in_order_and_sorted_by_value() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file(
        "a.json",
        r#"{ "copyright": ["Mine"], "operand_kinds": [
        { "kind": "Capability", "enumerants": [{ "enumerant": "Mine", "value": 2, "extensions": ["SPV_mine"] }] },
        { "kind": "Tone", "category": "ValueEnum", "enumerants": [{ "enumerant": "Low", "value": 0 }] }] }"#,
    );
    directory.write_file(
        "b.json",
        r#"{ "instructions": [{ "opname": "OpLate", "opcode": 9000 },
        { "opname": "OpMine", "opcode": 30, "capabilities": ["Mine"], "operands": [{ "kind": "Tone" }] }] }"#,
    );
    let merged = directory
        .run_bindgen("generate g.json --overlay a.json --overlay b.json -t grammar --stdout")
        .assert_exit_code(0)
        .parse_json();
    let opcodes: Vec<&Value> = merged["instructions"].as_array().unwrap().iter().map(|op| &op["opcode"]).collect();
    assert_eq!(opcodes, [0, 20, 30, 61, 400, 5000, 9000]);
    assert_eq!(
        [&merged["instructions"][2]["version"], &merged["operand_kinds"][2]["enumerants"][2]["version"]],
        ["1.0", "None"]
    );
    assert_eq!(merged["copyright"], json!(["Only for tests."]));
    assert_contains_all(
        &directory.run_successfully("spirv-bindgen show OpMine --grammar g.json --overlay a.json --overlay b.json"),
        &["SPV_mine"],
    );
}

#[test]
fn overlay_merges_with_an_identical_base_instruction() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file(
        "o.json",
        r#"{ "instructions": [{ "opname": "OpCopyLogical", "opcode": 400, "aliases": ["OpCopyACME"],
        "version": "None", "provisional": true, "extensions": ["SPV_ACME_copy"] }, { "opname": "OpPeekNV", "opcode": 5000 }] }"#,
    );
    let (base, merged) = (directory.export_model("g.json"), directory.export_model("g.json --overlay o.json"));
    let copy = &merged["instructions"][3];
    assert_eq!(
        json!([copy["aliases"], copy["version"], copy["capabilities"], copy["extensions"]]),
        json!([["OpCopyACME"], "1.4", ["Shader"], ["SPV_ACME_copy"]])
    );
    assert_eq!(copy["provisional"], false);
    assert_eq!(merged["instructions"][4], base["instructions"][4]);
}

#[test]
fn conflict_error_has_locations_in_both_files() {
    for (overlay, base_line) in [
        (r#"{ "instructions": [{ "opname": "OpLoad", "opcode": 62 }] }"#, 12),
        (r#"{ "instructions": [{ "opname": "OpMine", "opcode": 61 }] }"#, 12),
        (
            r#"{ "instructions": [{ "opname": "OpTypeBool", "opcode": 20, "operands": [{ "kind": "IdResult", "quantifier": "?" }] }] }"#,
            10,
        ),
        (r#"{ "operand_kinds": [{ "kind": "Shape", "category": "BitEnum" }] }"#, 25),
        (r#"{ "operand_kinds": [{ "kind": "IdRef", "enumerants": [{ "enumerant": "A", "value": 1 }] }] }"#, 36),
        (
            r#"{ "operand_kinds": [{ "kind": "Capability", "enumerants": [{ "enumerant": "A", "value": 1 }] }],
              "instructions": [{ "opname": "OpA", "opcode": 9, "capabilities": ["A"] }] }"#,
            31,
        ),
    ] {
        let directory = TestDirectory::with_tiny_grammar();
        let message = directory
            .write_file("o.json", overlay)
            .run_bindgen("generate g.json --overlay o.json")
            .assert_exit_code(2)
            .stderr;
        assert_contains_all(&message, &["[overlay-conflict]", "--> o.json:1:", &format!("::: g.json:{base_line}:")]);
        assert_eq!(message.matches("error").count(), 1, "{message}");
    }
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file("o.json", r#"{ "operand_kinds": [{ "kind": "Capabilty" }] }"#);
    assert_contains_all(
        &directory.run_bindgen("generate g.json --overlay o.json").assert_exit_code(2).stderr,
        &["did you mean `Capability`"],
    );
}

#[test]
fn a_kind_that_differs_only_in_case_is_rejected() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file("o.json", r#"{ "operand_kinds": [{ "kind": "SHAPE", "category": "ValueEnum" }] }"#);
    let stderr = directory.run_bindgen("generate g.json --overlay o.json").assert_exit_code(2).stderr;
    assert_contains_all(&stderr, &["`SHAPE` differs from `Shape` only in case", "o.json:1:", "g.json:25:"]);
}

/// The largest enums are searched instead of declared, so each case collides with one of them.
#[test]
fn flat_identifier_that_collides_with_a_large_enum_is_located_in_the_overlay() {
    let format_kind = |kind: &str, name: &str, extra_count: u32| {
        let extras: String =
            (1..=extra_count).map(|n| format!(r#", {{ "enumerant": "E{n}", "value": {n} }}"#)).collect();
        let enumerants = format!(r#"[{{ "enumerant": "{name}", "value": 0 }}{extras}]"#);
        format!(
            r#"{{ "operand_kinds": [{{ "kind": "{kind}", "category": "ValueEnum", "enumerants": {enumerants} }}] }}"#
        )
    };
    let format_instruction =
        |name: &str| format!(r#"{{ "instructions": [{{ "opname": "{name}", "opcode": 60000 }}] }}"#);
    for (overlay, identifier) in [
        (format_kind("CapabilityShader", "Layer", 0), "CapabilityShader"),
        (format_kind("Cap", "abilityMatrix", 0), "CapabilityMatrix"),
        (format_kind("Cap", "abilityMatrix", 300), "CapabilityMatrix"),
        (format_kind("OpLo", "ad", 300), "OpLoad"),
        (format_instruction("DecorationFlat"), "DecorationFlat"),
        (format_instruction("OpMax"), "OpMax"),
        (format_instruction("OpCodeMask"), "OpCodeMask"),
    ] {
        let directory = TestDirectory::new();
        directory.write_file("o.json", overlay);
        for (target, prefix) in [("c", "Spv"), ("cpp", "")] {
            let output = directory.run_bindgen(&format!("generate --overlay o.json -t {target}")).assert_exit_code(2);
            assert_contains_all(&output.stderr, &["name-clash", &format!("`{prefix}{identifier}`"), "--> o.json:1:"]);
        }
    }
}

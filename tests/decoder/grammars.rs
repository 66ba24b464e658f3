//! Unusual grammars: those that give a decoder, and those that give a located error.

use serde_json::{Value, json};

use crate::common::{PROJECT_ROOT, TINY_GRAMMAR, TestDirectory, assert_contains_all};
use crate::compilers::lint_rust_decoder;
use crate::programs::create_source_directory;
use crate::symbols::check_symbols;

/// Parses operands such as `IdRef LiteralString?`.
fn parse_operands(layout: &str) -> Vec<Value> {
    let parse_operand = |text: &str| match text.split_at(text.trim_end_matches(['?', '*']).len()) {
        (kind, "") => json!({"kind": kind}),
        (kind, quantifier) => json!({"kind": kind, "quantifier": quantifier}),
    };
    layout.split_whitespace().map(parse_operand).collect()
}

fn create_enum(category: &str, name: &str, value: u32, parameters: &str) -> Value {
    let enumerant = json!({"enumerant": "Member", "value": value, "parameters": parse_operands(parameters)});
    json!({"category": category, "kind": name, "enumerants": [enumerant]})
}

/// Asserts that both decoder targets reject the bundled grammar with `overlay`, at a line that contains `marker`.
#[track_caller]
fn assert_overlay_is_rejected(overlay: &Value, marker: &str, message: &str) {
    let directory = TestDirectory::new();
    let text = serde_json::to_string_pretty(overlay).unwrap();
    directory.write_file("overlay.json", &text);
    for target in ["c-decoder", "rust-decoder"] {
        let stderr =
            directory.run_bindgen(&format!("generate --overlay overlay.json -t {target}")).assert_exit_code(2).stderr;
        assert_contains_all(&stderr, &[message]);
        let mut marked_lines = (1..).zip(text.lines()).filter(|(_, line)| line.contains(marker));
        assert!(marked_lines.any(|(number, _)| stderr.contains(&format!("overlay.json:{number}:"))), "{stderr}");
        assert!(!directory.get_path("out").exists());
    }
    directory.run_bindgen("generate --overlay overlay.json -t c --stdout").assert_exit_code(0);
}

#[test]
fn undecodable_operand_lists_are_located_errors() {
    for (layout, marker, message) in [
        ("IdRef* LiteralFloat?", "LiteralFloat", "takes the rest"),
        ("LiteralContextDependentNumber IdScope", "IdScope", "takes the rest"),
        ("LiteralSpecConstantOpInteger IdScope", "IdScope", "takes the rest"),
        // The decoration `BankBitsINTEL` has a repeated parameter.
        ("Decoration IdScope?", "IdScope", "takes the rest"),
        ("IdRef? LiteralFloat", "LiteralFloat", "follows an optional operand"),
        ("IdResultType IdRef", "IdResultType", "followed by `IdResult`"),
        ("IdResult IdResultType", "IdResultType", "must be first"),
        ("IdRef IdResult", "IdResult", "must be first"),
        ("IdResult*", "IdResult", "no quantifier"),
        ("IdRef LiteralExtInstInteger", "LiteralExtInstInteger", "the id of the set"),
    ] {
        let instruction = json!({"opname": "OpBadACME", "opcode": 61000, "operands": parse_operands(layout)});
        assert_overlay_is_rejected(&json!({"instructions": [instruction]}), marker, message);
    }
}

#[test]
fn undecodable_kinds_are_located_errors() {
    let create_composite = |bases: &[&str]| json!({"category": "Composite", "kind": "Bad", "bases": bases});
    let mut chain = vec![create_enum("ValueEnum", "Bad", 0, "Level1")];
    chain.extend(
        (1..17).map(|level| create_enum("BitEnum", &format!("Level{level}"), 1, &format!("Level{}", level + 1))),
    );
    chain.push(json!({"category": "Id", "kind": "Level17"}));
    let create_mask = |low_parameters: &str| {
        json!({"category": "BitEnum", "kind": "Bad", "enumerants": [
            {"enumerant": "High", "value": 2, "parameters": parse_operands("LiteralFloat")},
            {"enumerant": "Low", "value": 1, "parameters": parse_operands(low_parameters)},
        ]})
    };
    let optional_kind = create_enum("ValueEnum", "Inner", 0, "IdRef?");
    for (kinds, marker, message) in [
        (vec![create_mask("IdRef*")], "LiteralFloat", "takes the rest"),
        (vec![create_mask("Inner"), optional_kind.clone()], "LiteralFloat", "follows an optional"),
        (vec![create_composite(&["Inner", "IdRef"]), optional_kind], "Bad", "follows an optional or repeated"),
        (vec![json!({"category": "Literal", "kind": "LiteralBlob"})], "LiteralBlob", "or select no decoder"),
        (vec![create_composite(&[])], "Bad", "without bases"),
        (vec![create_composite(&["IdRef", "IdResult"])], "Bad", "cannot be part of a composite"),
        (vec![create_enum("ValueEnum", "Bad", 0, "Bad?")], "Bad", "contain that kind itself"),
        (vec![create_enum("BitEnum", "Bad", 0, "IdRef")], "Member", "not a single bit"),
        (vec![create_enum("ValueEnum", "Bad", 0, "IdResult")], "IdResult", "only in a core instruction"),
        (chain, "Bad", "nest over 16 deep"),
        (vec![json!({"category": "Id", "kind": "Unknown"})], "Unknown", "name-clash"),
        (vec![json!({"category": "Id", "kind": "DebuginfoDebugOperation"})], "DebugOperation", "name-clash"),
    ] {
        assert_overlay_is_rejected(&json!({"operand_kinds": kinds}), marker, message);
    }
}

#[test]
fn layouts_over_the_step_limit_are_a_located_error() {
    let operands = parse_operands(&"LiteralFloat ".repeat(0x1_0000));
    let instruction = json!({"opname": "OpHugeACME", "opcode": 61000, "operands": operands});
    assert_overlay_is_rejected(&json!({"instructions": [instruction]}), "OpHugeACME", "more than 65535 steps");
}

#[test]
fn layouts_of_a_set_without_import_name_do_not_matter() {
    let directory = TestDirectory::with_tiny_grammar();
    let mut set = json!({"revision": 1, "instructions": [
        {"opname": "Call", "opcode": 0, "operands": parse_operands("IdRef* IdRef")}
    ]});
    let arguments = "generate g.json --set extinst.private.grammar.json -t all";
    directory.write_file("extinst.private.grammar.json", set.to_string()).run_bindgen(arguments).assert_exit_code(0);
    assert_contains_all(&directory.read_file("out/spirv_decoder.h"), &["SPV_DECODER_SET_Private", "\"Call\""]);

    set["import_name"] = "Private".into();
    let output = directory.write_file("extinst.private.grammar.json", set.to_string()).run_bindgen(arguments);
    assert_contains_all(&output.assert_exit_code(2).stderr, &["invalid-operand-layout"]);
}

#[test]
fn sets_with_the_same_import_name_are_a_located_error() {
    let directory = TestDirectory::new();
    let set = json!({"import_name": "GLSL.std.450", "revision": 1, "instructions": [{"opname": "Call", "opcode": 1}]});
    // These sort before and after the bundled set.
    for file_name in ["extinst.acme.grammar.json", "extinst.private.grammar.json"] {
        directory.write_file(file_name, set.to_string());
        for target in ["c-decoder", "rust-decoder"] {
            let output = directory.run_bindgen(&format!("generate --set {file_name} -t {target}")).assert_exit_code(2);
            assert_contains_all(&output.stderr, &["same import name `GLSL.std.450`", &format!("{file_name}:1:")]);
        }
    }
    directory.write_file("extinst.glsl.std.450.grammar.json", set.to_string());
    directory.run_bindgen("generate --set extinst.glsl.std.450.grammar.json -t c-decoder").assert_exit_code(0);
}

#[test]
#[ignore = "requires clang, clippy and ../shared"]
fn small_old_and_large_grammars_give_working_decoders() {
    let directory = create_source_directory();
    let mut grammar: Value = serde_json::from_str(TINY_GRAMMAR).unwrap();
    grammar["instructions"] = json!([{"opname": "OpOnly", "opcode": 65535}]);
    grammar["operand_kinds"] = json!([]);
    directory.write_file("minimal/g.json", grammar.to_string());
    // It has more names than a 16-bit index can address.
    let enumerants = (0..660_u32).map(|value| {
        let aliases: Vec<String> = (0..99).map(|index| format!("A{value}_{index}")).collect();
        json!({"enumerant": format!("E{value}"), "value": value, "aliases": aliases})
    });
    grammar["operand_kinds"] = json!([
        {"category": "ValueEnum", "kind": "Empty", "enumerants": []},
        {"category": "ValueEnum", "kind": "Large", "enumerants": enumerants.collect::<Vec<_>>()},
    ]);
    directory.write_file("large/g.json", grammar.to_string());
    let old_grammar = format!("'{PROJECT_ROOT}/../shared/facts/spirv-1.2.core.grammar.json'");

    for arguments in ["g.json", "minimal/g.json", "large/g.json", "--spirv-version 1.0", &old_grammar] {
        directory.run_bindgen(&format!("generate {arguments} -t c-decoder,rust-decoder")).assert_exit_code(0);
        check_symbols(&directory, arguments);
        if arguments.ends_with("g.json") && !arguments.starts_with("large") {
            lint_rust_decoder(&directory);
        }
    }
}

//! The severity of changes to capabilities, extensions and versions.

use super::{create_diff_inputs, get_changes, summarize_changes};
use crate::common::edit_tiny_grammar;

/// Returns the tiny grammar with a further instruction or capability that has the JSON members `fields`.
fn add_entry(kind: &str, fields: &str) -> String {
    let (anchor, entry) = match kind {
        "Op" => (r#"{ "opname": "OpTypeBool""#, r#""opname": "OpNew", "opcode": 9"#),
        _ => (r#"{ "enumerant": "PeekKHR""#, r#""enumerant": "New", "value": 9"#),
    };
    edit_tiny_grammar(anchor, &format!("{{ {entry}, {fields} }}, {anchor}"))
}

#[test]
fn tightened_requirement_is_binary_and_its_reverse_is_compatible() {
    for (kind, change, relaxed, tightened) in [
        ("Op", "capabilities", r#""capabilities": []"#, r#""capabilities": ["Shader"]"#),
        ("Op", "capabilities", r#""capabilities": ["Shader", "PeekKHR"]"#, r#""capabilities": ["Shader"]"#),
        ("Op", "capabilities", r#""capabilities": ["Matrix"]"#, r#""capabilities": ["Shader"]"#),
        ("Capability", "capabilities", r#""capabilities": ["Shader"]"#, r#""capabilities": []"#),
        ("Capability", "capabilities", r#""capabilities": ["Shader"]"#, r#""capabilities": ["Matrix"]"#),
        ("Op", "extensions", r#""extensions": ["SPV_A_a", "SPV_A_b"]"#, r#""extensions": ["SPV_A_a"]"#),
        ("Op", "extensions", r#""version": "1.3", "extensions": ["SPV_A_a"]"#, r#""version": "1.3""#),
        (
            "Capability",
            "extensions",
            r#""version": "None", "capabilities": ["PeekKHR"], "extensions": ["SPV_KHR_peek"]"#,
            r#""version": "None", "capabilities": ["PeekKHR"]"#,
        ),
        ("Op", "version", r#""version": "1.0""#, r#""version": "1.4""#),
        ("Op", "version", r#""version": "1.5""#, r#""version": "None""#),
        ("Op", "version", r#""version": "1.0""#, r#""lastVersion": "1.3""#),
        ("Op", "version", r#""lastVersion": "1.4""#, r#""lastVersion": "1.3""#),
    ] {
        let directory = create_diff_inputs(&add_entry(kind, tightened));
        directory.write_file("g.json", add_entry(kind, relaxed));
        let name = if kind == "Op" { "OpNew" } else { "New" };
        for (sides, severity) in [("g.json new.json", "binary"), ("new.json g.json", "compatible")] {
            let expected = format!("{severity} {change}-changed {kind}.{name}");
            assert_eq!(summarize_changes(&get_changes(&directory, sides)), [expected], "{tightened}");
        }
    }
}

#[test]
fn removing_a_redundant_requirement_is_compatible() {
    for (kind, old, new) in [
        ("Op", r#""capabilities": ["Shader", "Matrix"]"#, r#""capabilities": ["Matrix"]"#),
        ("Capability", r#""capabilities": ["Shader", "Matrix"]"#, r#""capabilities": ["Shader"]"#),
        (
            "Op",
            r#""capabilities": ["PeekKHR"], "extensions": ["SPV_KHR_peek"]"#,
            r#""capabilities": ["PeekKHR"], "version": "None""#,
        ),
        ("Op", r#""version": "1.0", "extensions": ["SPV_A_a"]"#, r#""version": "1.0""#),
    ] {
        let directory = create_diff_inputs(&add_entry(kind, new));
        directory.write_file("g.json", add_entry(kind, old));
        directory.run_bindgen("diff g.json new.json --fail-on any").assert_exit_code(1);
        directory.run_bindgen("diff g.json new.json --fail-on source").assert_exit_code(0);
    }
}

#[test]
fn unrelated_name_or_reworded_swap_is_binary() {
    let create_grammar = |(name, [first, second]): (&str, [&str; 2])| {
        let operands =
            format!(r#"{{ "kind": "IdRef", "name": "{first}" }}, {{ "kind": "IdRef", "name": "{second}" }}"#);
        add_entry("Op", &format!(r#""operands": [{operands}]"#)).replace("OpNew", name)
    };
    let names = ["Pointer", "Object"];
    for (new, expected) in [
        (("OpSwapINTEL", names), "binary renamed-or-reused Op.OpSwapINTEL"),
        (("OpPutKHR", names), "source renamed Op.OpPutKHR"),
        (("OpPutINTEL", ["Stored Object", "Target Pointer"]), "binary operands-changed Op.OpPutINTEL"),
        (("OpPutINTEL", ["Object Pointer", "Stored Object"]), "compatible operand-names-changed Op.OpPutINTEL"),
    ] {
        let directory = create_diff_inputs(&create_grammar(new));
        directory.write_file("g.json", create_grammar(("OpPutINTEL", names)));
        assert_eq!(summarize_changes(&get_changes(&directory, "g.json new.json"))[0], expected);
    }
}

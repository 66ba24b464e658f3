//! Tests of the non-upstream targets that require no external toolchain.

use serde_json::{Value, json};

use crate::common::{TINY_GRAMMAR, TestDirectory, assert_contains_all, edit_tiny_grammar, generate_in_memory};

#[test]
fn instruction_sizes_match_the_specification() {
    let model = TestDirectory::new().export_model("");
    let get_size = |list: &Value, name: &str| {
        let op = list.as_array().unwrap().iter().find(|op| op["name"] == name).unwrap();
        json!([op["min_words"], op["variadic"]])
    };
    for (name, min_words, variadic) in [
        ("OpNop", 1, false),
        ("OpIAdd", 5, false),
        ("OpCapability", 2, false),
        ("OpString", 3, true),
        ("OpStore", 3, true),
        ("OpSpecConstant", 4, true),
        ("OpSpecConstantOp", 4, true),
        ("OpLoopMerge", 4, true),
        ("OpSelectionMerge", 3, false),
    ] {
        assert_eq!(get_size(&model["instructions"], name), json!([min_words, variadic]), "{name}");
    }
    let glsl = model["sets"].as_array().unwrap().iter().find(|set| set["name"] == "glsl.std.450").unwrap();
    assert_eq!(get_size(&glsl["instructions"], "Pow"), json!([7, false]));
}

#[test]
fn every_field_of_the_model_is_documented() {
    fn assert_fields_documented(value: &Value) {
        for (key, field) in value.as_object().into_iter().flatten() {
            assert_contains_all(include_str!("../../docs/model.md"), &[&format!("`{key}`")]);
            assert_fields_documented(field);
        }
        value.as_array().into_iter().flatten().take(3).for_each(assert_fields_documented);
    }
    assert_fields_documented(&TestDirectory::new().export_model(""));
}

#[test]
fn extension_names_are_escaped() {
    let grammar = edit_tiny_grammar("SPV_KHR_peek", r#"a\"); DELETE n;\n\\"#);
    let files = generate_in_memory(grammar.as_str(), "cypher,rust,dot").unwrap();
    assert!(files["spirv.cypher"].lines().all(|line| line.starts_with('M') && line.ends_with(';')));
    assert_contains_all(&files["spirv.cypher"], &[r#"{name: "a\"); DELETE n;\n\\"}"#]);
    assert_contains_all(&files["spirv.rs"], &[r#"&["a\"); DELETE n;\n\\"]"#]);
    assert_contains_all(&files["spirv.dot"], &[r#"a\"); DELETE n;\\n\\"]"#]);
    assert_contains_all(
        &generate_in_memory(grammar, "xmacro").unwrap_err().to_string(),
        &["not an identifier in xmacro"],
    );
}

#[test]
fn output_is_deterministic() {
    let runs = [(); 2].map(|()| {
        let directory = TestDirectory::new();
        directory.run_bindgen("generate -t all").assert_exit_code(0);
        directory.read_all_files()
    });
    assert!(runs[0] == runs[1]);
    assert_eq!(generate_in_memory(TINY_GRAMMAR, "upstream").unwrap().len(), 10);
}

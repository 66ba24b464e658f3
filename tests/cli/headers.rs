//! Upstream's header set, its formats, and its command lines.

use std::path::Path;

use sha2::{Digest, Sha256};
use spirv_bindgen::AsOf;

use crate::common::{
    PROJECT_ROOT, TINY_GRAMMAR, TestDirectory, assert_contains_all, edit_tiny_grammar, generate_in_memory,
    read_directory,
};

const SET_GRAMMAR: &str = r#"{ "version": 2, "revision": 1,
    "instructions": [{ "opname": "Zed", "opcode": 9, "aliases": ["Hidden"] }, { "opname": "abs", "opcode": "3" }],
    "operand_kinds": [{ "category": "BitEnum", "kind": "Flags", "enumerants": [
        { "enumerant": "Both", "value": "0x03" }, { "enumerant": "BothKHR", "value": "0x03" }] }] }"#;

#[test]
fn bundled_grammar_reproduces_its_release_headers() {
    let directory = TestDirectory::new();
    directory.run_bindgen("generate --as-of 2026-04-15").assert_exit_code(0);
    let compute_digest =
        |bytes: &[u8]| Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    let files = read_directory(&directory.get_path("out"));
    let digests: String = files.iter().map(|(name, bytes)| format!("{}  {name}\n", compute_digest(bytes))).collect();
    assert_eq!(digests, include_str!("../fixtures/upstream.sha256"));
}

#[test]
fn committed_output_is_up_to_date() {
    let directory = TestDirectory::new();
    directory.run_bindgen("generate").assert_exit_code(0);
    let is_current = read_directory(&directory.get_path("out")) == read_directory(&Path::new(PROJECT_ROOT).join("out"));
    assert!(is_current, "out/ is stale: delete it and run `cargo run --release -- generate`");
}

#[test]
fn every_file_in_the_grammar_directory_is_bundled() {
    let directory = TestDirectory::new();
    directory
        .copy_from_project("grammar", "sdk/include/spirv/unified1")
        .copy_from_project("grammar/spir-v.xml", "sdk/include/spirv/spir-v.xml");
    assert!(
        directory.run_successfully("spirv-bindgen generate -t model --stdout")
            == directory.run_successfully("spirv-bindgen generate sdk -t model --stdout")
    );
    assert_contains_all(include_str!("../../grammar/README.md"), &[spirv_bindgen::BUNDLED_GRAMMAR]);
    assert_contains_all(&directory.run_successfully("spirv-bindgen --version"), &[spirv_bindgen::BUNDLED_GRAMMAR]);
}

#[test]
fn both_alias_notations_produce_identical_output() {
    let separate = edit_tiny_grammar(
        r#""aliases": ["PeekNV"], "extensions": ["SPV_KHR_peek"] }"#,
        r#""extensions": ["SPV_KHR_peek"] }, { "enumerant": "PeekNV", "value": 5001 }"#,
    );
    assert_eq!(generate_in_memory(separate, "all").unwrap(), generate_in_memory(TINY_GRAMMAR, "all").unwrap());
}

#[test]
fn unknown_kind_is_ordered_after_known_kinds_and_before_op() {
    let header = &generate_in_memory(TINY_GRAMMAR, "c").unwrap()["spirv.h"];
    let enums: Vec<_> =
        header.lines().filter_map(|line| line.strip_prefix("typedef enum Spv")?.strip_suffix("_ {")).collect();
    assert_eq!(enums, ["MemoryAccessShift", "MemoryAccessMask", "Capability", "Shape", "Op"]);
    assert_contains_all(header, &["#define SPV_VERSION 0x10500\n#define SPV_REVISION 3\n", "SpvShape2x2 = 0,"]);
}

#[test]
fn sdk_version_or_date_selects_the_format() {
    for (as_of, format_date) in [
        ("2020-03-17", "2020-03-17"),
        ("2024-05-07", "2024-01-24"),
        ("2024-05-08", "2024-05-08"),
        ("1.3.250", "2022-12-15"),
        ("sdk-1.3.261.1", "2023-05-17"),
        ("vulkan-sdk-1.4.309.0", "2024-11-13"),
    ] {
        assert_eq!(as_of.parse::<AsOf>().unwrap().to_string(), format_date, "{as_of}");
    }
    for as_of in ["2020-03-16", "1.2.131", "2023-02-30", "2023-4-19", "2023.04.19", "1.6", "1.5.4", "yesterday"] {
        assert!(as_of.parse::<AsOf>().is_err(), "{as_of}");
    }
    let old_files =
        TestDirectory::with_tiny_grammar().run_successfully("spirv-bindgen generate g.json --as-of 2022-01-01 --list");
    assert!(
        old_files.lines().count() == 8 && !old_files.contains("java") && !old_files.contains("spirv.bf"),
        "{old_files}"
    );
}

#[test]
fn set_header_preserves_grammar_order_and_lexemes() {
    let directory = TestDirectory::new();
    directory.write_file("set.json", SET_GRAMMAR);
    directory
        .run_bindgen("extinst --extinst-name=My --extinst-grammar=set.json --extinst-output-base=gen/my-1.0")
        .assert_exit_code(0);
    let header = directory.read_file("gen/my-1.0.h");
    assert_contains_all(
        &header,
        &[
            "#ifndef SPIRV_UNIFIED1_my_1_0_H_\n",
            "    MyVersion = 2,\n",
            "    MyZed = 9,\n    My_abs = 3,\n    MyInstructionsMax = 0x7fffffff\n",
            "    MyBoth = 0x03,\n    MyBothKHR = 0x03,\n",
        ],
    );
    assert!(!header.contains("Hidden"));
}

#[test]
fn unknown_sets_are_reported_and_hand_written_headers_are_preserved() {
    let directory = TestDirectory::new();
    directory.write_file("spirv.core.grammar.json", TINY_GRAMMAR).write_file("GLSL.std.450.h", "by hand");
    directory
        .write_file("extinst.mine.grammar.json", SET_GRAMMAR)
        .write_file("extinst.glsl.std.450.grammar.json", SET_GRAMMAR);
    let stderr = directory.run_bindgen("generate . -o .").assert_exit_code(0).stderr;
    assert_contains_all(&stderr, &["skipped", "extinst.mine.grammar.json", "header_prefix"]);
    assert!(!stderr.contains("glsl"));
    directory.run_bindgen("extinst --extinst-name G --extinst-grammar extinst.glsl.std.450.grammar.json --extinst-output-base GLSL.std.450").assert_exit_code(2);
    assert_eq!(directory.read_file("GLSL.std.450.h"), "by hand");

    let format_extinst_arguments = |name: &str| {
        format!(
            "extinst --extinst-name {name} --extinst-grammar extinst.mine.grammar.json --extinst-output-base b/OpenCL.std"
        )
    };
    ["First", "Second"]
        .iter()
        .for_each(|name| _ = directory.run_bindgen(&format_extinst_arguments(name)).assert_exit_code(0));
    directory
        .write_file("b/OpenCL.std.h", "by hand")
        .run_bindgen(&format_extinst_arguments("Third"))
        .assert_exit_code(2);
}

#[test]
fn build_spv_headers_accepts_upstream_command_lines() {
    let (directory, expected) =
        (TestDirectory::with_tiny_grammar(), generate_in_memory(TINY_GRAMMAR, "upstream").unwrap());
    assert_eq!(directory.run_successfully("buildSpvHeaders g.json -h c++11"), expected["spirv.hpp11"]);
    assert_eq!(directory.run_successfully("buildSpvHeaders -h CSHARP g.json"), expected["spirv.cs"]);
    for invalid_arguments in ["", "-H", "g.json -h", "g.json -h Cobol", "-x g.json", "-H absent.json"] {
        assert_contains_all(
            &directory.run_command(&format!("buildSpvHeaders {invalid_arguments}")).assert_exit_code(1).stderr,
            &["error: "],
        );
    }
    assert_eq!(directory.read_all_files().len(), 1);
    directory.run_successfully("buildSpvHeaders -H g.json");
    assert_eq!(directory.read_all_files().len(), 11);
    assert!(expected.iter().all(|(name, text)| directory.read_file(name) == *text));
}

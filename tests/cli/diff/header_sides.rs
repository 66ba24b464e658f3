//! A core header as a side.

use super::{create_diff_inputs, get_changes, summarize_changes};
use crate::common::{TINY_GRAMMAR, TestDirectory, assert_contains_all, edit_tiny_grammar};

const HEADER_NAMES: [&str; 4] = ["spirv.h", "spirv.hpp", "spirv.hpp11", "spirv.json"];

#[test]
fn header_equals_its_grammar_and_the_other_headers() {
    let directory = TestDirectory::new();
    for flags in ["", "--corrected --namespace acme::gpu", "--as-of 2020-04-01"] {
        directory.run_bindgen(&format!("generate -t c,cpp,cpp11,json {flags}")).assert_exit_code(0);
        for name in HEADER_NAMES {
            for sides in [format!("out/{name} bundled"), format!("out/spirv.hpp11 out/{name}")] {
                let output = directory.run_bindgen(&format!("diff {sides}")).assert_exit_code(0);
                assert_eq!(output.stderr + &output.stdout, "No changes.\n", "{sides} {flags}");
            }
        }
    }
}

#[test]
fn only_names_and_values_are_compared() {
    let new = edit_tiny_grammar(r#""value": 7"#, r#""value": 8"#)
        .replace("Volatile", "VolatileKHR")
        .replace("\"None\", \"value\"", "\"Plain\", \"value\"")
        .replace("OpNop", "OpJump")
        .replace(r#""aliases": ["OpPeekNV"],"#, "")
        .replace(r#""enumerant": "PeekKHR""#, r#""enumerant": "PeekAMD""#)
        .replace(r#"["PeekNV"]"#, r#"["PeekKHR", "PeekNV"]"#)
        .replace(r#"[{ "kind": "IdResult" }]"#, "[]")
        .replace("1.4", "1.5");
    let directory = create_diff_inputs(&new);
    directory.run_bindgen("generate g.json").assert_exit_code(0);
    for name in HEADER_NAMES {
        let mut changes = get_changes(&directory, &format!("out/{name} new.json"));
        changes.retain(|change| change["part_of"].is_null());
        let mut summaries = summarize_changes(&changes);
        summaries.sort();
        assert_eq!(
            summaries,
            [
                "binary renamed-or-reused Op.OpJump",
                "binary renumbered Shape.Round",
                "compatible added Capability.PeekAMD",
                "source removed Op.OpPeekNV",
                "source renamed MemoryAccess.VolatileKHR",
            ],
            "{name}"
        );
    }
}

#[test]
fn hand_edited_header_is_read_as_a_compiler_reads_it() {
    let header = r#"
        #define VENDOR_BASE 5'000u /* enum Op { OpInComment }; */
        static const unsigned kFirstBit = 0;
        enum Forward : int;
        enum MemoryAccessShift { MemoryAccessVolatileShift = kFirstBit, MemoryAccessAlignedShift };
        enum MemoryAccessMask { MemoryAccessMaskNone, MemoryAccessVolatileMask = 1 << 0, MemoryAccessAllMask = 1 | 2, MemoryAccessMineMask = 010 };
        enum class [[nodiscard]] Shape : unsigned { Shape2x2, Round [[deprecated("a, b")]] = (unsigned)(1 + 2 * 3) };
        typedef enum { CapabilityMatrix, CapabilityShader, CapabilityPeekKHR = VENDOR_BASE + 1, CapabilityPeekNV = CapabilityPeekKHR } Capability;
        enum Op {
            OpNop, // OpInLineComment, \
            OpInContinuedComment,
        #if 0
            OpDisabled = 1,
        #else
            OpTypeBool = 0x14,
        #endif
            OpLoad = 61, OpMine, OpCopyLogical = Op(400),
            OpPeekKHR = VENDOR_BASE, OpPeekNV = static_cast<int>(Op::OpPeekKHR), OpUnknown = EXTERNAL
        };
        inline enum Op Convert(int value) { return OpNop; }"#;
    let directory = TestDirectory::with_tiny_grammar();
    let utf16: Vec<u8> =
        format!("\u{feff}{}", header.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [header.as_bytes(), &utf16] {
        directory.write_file("vendored.txt", bytes);
        let changes = get_changes(&directory, "vendored.txt g.json");
        assert_eq!(summarize_changes(&changes), ["binary removed Op.OpMine", "binary removed MemoryAccess.Mine"]);
        assert_eq!([&changes[0]["value"], &changes[1]["value"]], [62, 8]);
        let warnings = directory.run_bindgen("diff g.json vendored.txt").assert_exit_code(0).stderr;
        assert_contains_all(&warnings, &["warning", "`OpUnknown`", "vendored.txt:18:"]);
    }
}

#[test]
fn overlay_applies_only_to_the_grammar() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file("o.json", r#"{ "instructions": [{ "opname": "OpMine", "opcode": 9 }] }"#);
    directory.run_bindgen("generate g.json").assert_exit_code(0);
    assert_eq!(
        summarize_changes(&get_changes(&directory, "out/spirv.h g.json --overlay o.json")),
        ["compatible added Op.OpMine"]
    );
}

#[test]
fn unsupported_use_of_a_header_is_an_error() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.run_bindgen("generate g.json").assert_exit_code(0);
    directory.write_file("other.h", "enum Colour { Red };").write_file("other.json", r#"{ "spv": 1 }"#);
    directory.write_file("extinst.a.grammar.json", r#"{ "instructions": [] }"#).write_file("o.json", TINY_GRAMMAR);
    directory.write_file("spv.d", "enum Op : uint { OpNop = 0 }").write_file("truncated.h", "enum Op { OpNop = 0,");
    directory.write_file("conflict.h", "enum Op {\n<<<<<<< HEAD\nOpNop,\n=======\nOpJump,\n>>>>>>> main\n};");
    for (arguments, expected_message) in [
        ("spv.d g.json", "not a C or C++ header"),
        ("truncated.h g.json", "ends inside an enum"),
        ("conflict.h g.json", "merge conflict"),
        ("other.h g.json", "no enum `Op`"),
        ("other.json g.json", "not a core SPIR-V header"),
        ("out/spirv.h g.json --format patch", "one side is a header"),
        ("out/spirv.h extinst.a.grammar.json", "cannot be compared with a header"),
        ("out/spirv.h out/spirv.hpp --overlay o.json", "both sides are headers"),
    ] {
        assert_contains_all(
            &directory.run_bindgen(&format!("diff {arguments}")).assert_exit_code(2).stderr,
            &[expected_message],
        );
    }
}

//! The comparison of hand-written set headers with their grammars.

use super::list_findings;
use crate::common::{TINY_GRAMMAR, TestDirectory};

const SET: &str = r#"{ "version": 100, "revision": 2, "instructions": [
  { "opname": "s_abs", "opcode": 1 },
  { "opname": "fmax_common", "opcode": 2 } ] }"#;

const GLSL_HEADER: &str = "static const int GLSLstd450Version = 100;
static const int GLSLstd450Revision = 2;
enum GLSLstd450 {
    GLSLstd450Bad = 0, // GLSLstd450SAbs = 7,
    GLSLstd450SAbs = 1,
    GLSLstd450FMaxCommon = 0x02,
    GLSLstd450Count
};
";

const OPENCL_HEADER: &str = "namespace OpenCLLIB {
enum Entrypoints { SAbs = 1, FMax_common = 2 };
}
enum OpenCLstd_Entrypoints { OpenCLstd_SAbs = 1, OpenCLstd_FMax_common = 2 };
";

fn create_directory(set_name: &str, header_name: &str, header: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    directory
        .write_file("spirv.core.grammar.json", TINY_GRAMMAR)
        .write_file(&format!("extinst.{set_name}.grammar.json"), SET)
        .write_file(header_name, header);
    directory
}

#[test]
fn header_is_compared_with_its_grammar() {
    for (old, new, expected, exit_code) in [
        ("\n", "\r\n", None, 0),
        ("SAbs = 1", "SAbs = 3", Some("GLSL.std.450.h:5"), 1),
        ("GLSLstd450SAbs = 1,", "", Some("extinst.glsl.std.450.grammar.json:2"), 1),
        ("SAbs = 1", "SAbs = GLSLstd450FMaxCommon", Some("GLSL.std.450.h:5"), 0),
        (
            "FMaxCommon = 0x02,\n    GLSLstd450Count",
            "Count,\n    GLSLstd450FMaxCommon = 2",
            Some("GLSL.std.450.h:6"),
            0,
        ),
        ("Version = 100", "Version = 101", Some("GLSL.std.450.h:1"), 1),
        ("Revision = 2", "Revision = 3", Some("GLSL.std.450.h:2"), 0),
        ("GLSLstd450Count", "GLSLstd450Extra = 3, GLSLstd450Count", Some("GLSL.std.450.h:7"), 0),
    ] {
        let directory = create_directory("glsl.std.450", "GLSL.std.450.h", &GLSL_HEADER.replace(old, new));
        let expected = expected.map(|location| format!("header-mismatch {location}"));
        for arguments in [".", "extinst.glsl.std.450.grammar.json"] {
            assert_eq!(list_findings(&directory, arguments), expected.as_slice(), "{new}");
        }
        directory.run_bindgen("lint .").assert_exit_code(exit_code);
        directory.run_bindgen("lint . --allow header-mismatch").assert_exit_code(0);
        directory.run_bindgen("generate . -o out").assert_exit_code(0);
    }
}

#[test]
fn both_enums_of_the_opencl_header_are_compared() {
    for (old, new, expected) in [
        ("", "", None),
        ("{ SAbs = 1", "{ SAbs = 3", Some("OpenCL.std.h:2")),
        ("_SAbs = 1", "_SAbs = 3", Some("OpenCL.std.h:4")),
        ("{ SAbs = 1,", "{", Some("extinst.opencl.std.100.grammar.json:2")),
        ("OpenCLstd_SAbs = 1,", "", Some("extinst.opencl.std.100.grammar.json:2")),
    ] {
        let directory = create_directory("opencl.std.100", "OpenCL.std.h", &OPENCL_HEADER.replace(old, new));
        assert_eq!(
            list_findings(&directory, "."),
            expected.map(|location| format!("header-mismatch {location}")).as_slice(),
            "{new}"
        );
    }
}

#[test]
fn enumerants_of_a_set_are_compared() {
    let header = "enum { NonSemanticShaderDebugInfo100SAbs = 1, NonSemanticShaderDebugInfo100FMaxCommon = 2 };
        enum { NonSemanticShaderDebugInfo100FlagIsLocal = 0x04, NonSemanticShaderDebugInfo100FlagsMax = 0x7fffffff };";
    let directory = create_directory("nonsemantic.shader.debuginfo.100", "NonSemanticShaderDebugInfo100.h", header);
    for (value, finding_count) in [(4, 0), (8, 1)] {
        let kind = format!(
            r#"{{ "category": "BitEnum", "kind": "Flags", "enumerants": [{{ "enumerant": "FlagIsLocal", "value": {value} }}] }}"#
        );
        directory.write_file(
            "extinst.nonsemantic.shader.debuginfo.100.grammar.json",
            SET.replace("] }", &format!(r#"], "operand_kinds": [{kind}] }}"#)),
        );
        assert_eq!(list_findings(&directory, ".").len(), finding_count);
    }
}

//! `show`: symbol lookup and descriptions.

use spirv_bindgen::{Grammar, show};

use crate::common::{TINY_GRAMMAR, TestDirectory, assert_contains_all, edit_tiny_grammar};

fn get_titles(grammar: &Grammar, query: &str) -> Vec<String> {
    show(grammar, query).unwrap().lines().filter_map(|line| Some(line.split_once(": ")?.0.to_owned())).collect()
}

#[test]
fn every_identifier_form_resolves_to_its_symbol() {
    let grammar = Grammar::from_bytes("g.json", TINY_GRAMMAR);
    for (queries, expected) in [
        ("OpLoad opload Load SpvOpLoad spv::Op::OpLoad Op.OpLoad 61 0x3d", "OpLoad"),
        ("shader SpvCapabilityShader CapabilityShader Capability.Shader Capability.1", "Capability.Shader"),
        ("2x2 Shape2x2 SpvShape2x2 spv::Shape::Shape2x2", "Shape.2x2"),
        (
            "Aligned SpvMemoryAccessAlignedMask MemoryAccessAlignedShift spv::MemoryAccessMask::Aligned",
            "MemoryAccess.Aligned",
        ),
        ("SpvMemoryAccessMaskNone", "MemoryAccess.None"),
        ("OpPeekNV", "OpPeekKHR"),
        ("spv_khr_peek", "SPV_KHR_peek"),
        ("Shape SpvShape", "Shape"),
    ] {
        queries.split(' ').for_each(|query| assert_eq!(get_titles(&grammar, query), [expected], "{query}"));
    }
    assert_eq!(get_titles(&grammar, "1"), ["MemoryAccess.Volatile", "Capability.Shader"]);
    assert_eq!(get_titles(&grammar, "MemoryAccess.3"), ["MemoryAccess.Volatile", "MemoryAccess.Aligned"]);
    assert_eq!(get_titles(&grammar, "spv::1"), get_titles(&grammar, "1"));
    assert_eq!(get_titles(&grammar, "spv::Op::0"), ["OpNop"]);
    assert_eq!(get_titles(&grammar, "Op"), ["Op"]);
    assert_eq!(get_titles(&Grammar::bundled(), "GLSLstd450Sin"), ["glsl.std.450.Sin"]);
    assert_eq!(get_titles(&Grammar::bundled(), "OpenCLstd_SAbs"), ["opencl.std.100.s_abs"]);
}

#[test]
fn description_lists_required_implied_and_enabled_symbols() {
    let directory = TestDirectory::with_tiny_grammar();
    let describe_symbol =
        |query: &str| directory.run_successfully(&format!("spirv-bindgen show {query} --grammar g.json"));
    assert_contains_all(
        &describe_symbol("OpPeekKHR"),
        &[
            "opcode 5000",
            "aliases     OpPeekNV",
            "size        2 words\n",
            "extensions  SPV_KHR_peek",
            "needs       PeekKHR",
        ],
    );
    assert_contains_all(&describe_symbol("Shader"), &["implies     Matrix", "enables     OpCopyLogical"]);
    assert_contains_all(&describe_symbol("Round"), &["version     1.0 to 1.3"]);
    assert_contains_all(&describe_symbol("SPV_KHR_peek"), &["enables     OpPeekKHR, Capability.PeekKHR"]);
    for (query, suggestion) in [
        ("OpLaod", "`OpLoad`"),
        ("SpvCapabilityShadr", "`Shader`"),
        ("Shape.Rond", "`Round`"),
        ("MemoryAccess.5", "`MemoryAccess` for its values"),
        ("OpPeekKHR --spirv-version 1.3", "the whole grammar has it"),
    ] {
        assert_contains_all(
            &directory.run_bindgen(&format!("show {query} --grammar g.json")).assert_exit_code(2).stderr,
            &[suggestion],
        );
    }
}

#[test]
fn extension_enables_instructions_promoted_with_its_capability() {
    let describe_symbol = |query| show(&Grammar::bundled(), query).unwrap();
    assert_contains_all(&describe_symbol("SPV_EXT_demote_to_helper_invocation"), &["OpDemoteToHelperInvocation"]);
    assert!(!describe_symbol("OpGroupAll").contains("SPV_"));
}

#[test]
fn identifiers_of_every_target_and_set_header_resolve() {
    for (queries, expected) in [
        (
            "MemoryAccess::NON_PRIVATE_POINTER Spv.MemoryAccessMask.NonPrivatePointerKHR org.khronos.spv.Spv.MemoryAccessShift.NonPrivatePointer",
            "MemoryAccess.NonPrivatePointer",
        ),
        ("SpvMemorySemanticsMaskNone spv::MemorySemanticsMask::MaskNone", "MemorySemantics.Relaxed"),
        ("SpvRayFlagsMaskNone RayFlagsMask::MaskNone RayFlagsNoneKHRMask", "RayFlags.NoneKHR"),
        ("KernelPropertyFlagsMask", "nonsemantic.clspvreflection.KernelPropertyFlags"),
        ("SpvDim1D spv::Dim::Dim1D Dim.1D Dim.0", "Dim.1D"),
        ("SpvMemoryAccessMask MemoryAccessShift", "MemoryAccess"),
        ("IdRef SpvIdRef", "IdRef"),
        ("OpenCLLIB::Fma OpenCLstd_Fma OpenCL.std.fma opencl.std.100.fma OpenCL.std.26", "opencl.std.100.fma"),
        ("s_abs OpenCLLIB::SAbs", "opencl.std.100.s_abs"),
        ("GLSL.std.450.Sin glsl.std.450.13 GLSL.std.450::Sin", "glsl.std.450.Sin"),
        (
            "NonSemanticClspvReflectionKernel NonSemantic.ClspvReflection.Kernel NonSemantic.ClspvReflection.5.Kernel",
            "nonsemantic.clspvreflection.Kernel",
        ),
        ("nonsemantic.shader.debuginfo.DebugSource", "nonsemantic.shader.debuginfo.DebugSource"),
        ("NonSemantic.Shader.DebugInfo.100.DebugSource", "nonsemantic.shader.debuginfo.100.DebugSource"),
        ("debuginfo.DebugInfoFlags.FlagIsLocal DebugInfo.DebugInfoFlags.4", "debuginfo.DebugInfoFlags.FlagIsLocal"),
        ("OpenCL.std opencl.std.100", "opencl.std.100"),
    ] {
        for query in queries.split(' ') {
            assert_eq!(get_titles(&Grammar::bundled(), query), [expected], "{query}");
        }
    }
}

#[test]
fn number_after_a_shift_type_is_a_bit_index() {
    let grammar = Grammar::from_bytes("g.json", TINY_GRAMMAR);
    for (query, expected) in [
        ("MemoryAccessShift.0", "MemoryAccess.Volatile"),
        ("MemoryAccessShift.1", "MemoryAccess.Aligned"),
        ("spv::MemoryAccessShift::1", "MemoryAccess.Aligned"),
        ("SpvMemoryAccessMask.1", "MemoryAccess.Volatile"),
    ] {
        assert_eq!(get_titles(&grammar, query), [expected], "{query}");
    }
    for query in
        ["MemoryAccessShift.3", "MemoryAccessShift.32", "MemoryAccessShift.33", "ShapeShift.0", "Shape7", "", "."]
    {
        assert!(show(&grammar, query).is_err(), "{query}");
    }
}

#[test]
fn malformed_version_is_not_shown_as_a_version() {
    for (fields, expected) in [
        (r#""version": "banana""#, "unknown: `version` is `banana`"),
        (r#""version": "1.0", "lastVersion": "banana""#, "unknown: `lastVersion` is `banana`"),
    ] {
        let grammar = Grammar::from_bytes("g.json", edit_tiny_grammar(r#""version": "1.4""#, fields));
        assert_contains_all(&show(&grammar, "OpCopyLogical").unwrap(), &[expected]);
    }
}

/// Creates a checkout with the tiny grammar, and a registry in which `OpPeekKHR` and `PeekKHR` are in Qualcomm's ranges.
fn create_checkout() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write_file("include/spirv/unified1/spirv.core.grammar.json", TINY_GRAMMAR).write_file(
        "include/spirv/spir-v.xml",
        r#"<registry>
            <ids type="opcode" start="0" end="4095" vendor="Khronos"/>
            <ids type="opcode" start="4992" end="5055" vendor="Qualcomm"/>
            <ids type="opcode" start="5056" end="65535"/>
            <ids type="enumerant" start="4992" end="5055" vendor="Qualcomm"/>
            <ids type="MemoryOperand" start="16" end="17" vendor="Qualcomm"/>
        </registry>"#,
    );
    directory
}

#[test]
fn unused_value_is_shown_with_its_reservation() {
    let directory = create_checkout();
    let run_show = |query: &str| directory.run_bindgen(&format!("show {query} --grammar ."));
    let reservation = "  reserved by Qualcomm\n  range       4992 to 5055\n";
    for (query, expected) in [
        ("5002", format!("2 matches\n\n5002: unused opcode\n{reservation}\n5002: unused enumerant\n{reservation}")),
        ("Capability.5000", format!("Capability.5000: unused enumerant\n{reservation}")),
        ("Op.5001", format!("5001: unused opcode\n{reservation}")),
        (
            "MemoryAccessShift.17",
            "MemoryAccess.0x20000: unused bit 17\n  reserved by Qualcomm\n  range       16 to 17\n".to_owned(),
        ),
    ] {
        assert_eq!(run_show(query).assert_exit_code(0).stdout, expected);
    }
    assert_contains_all(&run_show("5001").stdout, &["Capability.PeekKHR", "5001: unused opcode"]);
    assert!(!run_show("5000").assert_exit_code(0).stdout.contains("unused"));
    assert_contains_all(&run_show("6000").assert_exit_code(2).stderr, &["no vendor has reserved"]);
    assert_contains_all(
        &run_show("5000 --spirv-version 1.0").assert_exit_code(2).stderr,
        &["the whole grammar has it"],
    );
}

#[test]
fn vendor_is_shown_with_its_ranges_and_next_free_values() {
    let directory = create_checkout();
    let expected = "Qualcomm: vendor
  opcodes     4992 to 5055
    next free 5001
  enumerants  4992 to 5055
    next free 5002
  mask bits   MemoryAccess: 16 to 17
    next free 16
";
    for query in ["QCOM", "qualcomm", "QCOM --spirv-version 1.0"] {
        assert_eq!(directory.run_successfully(&format!("spirv-bindgen show {query} --grammar .")), expected);
    }
    directory.write_file("o.json", r#"{ "instructions": [{ "opname": "OpNewQCOM", "opcode": 5010 }] }"#);
    assert_contains_all(
        &directory.run_successfully("spirv-bindgen show QCOM --grammar . --overlay o.json"),
        &["next free 5011"],
    );
}

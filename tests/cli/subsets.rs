//! Subsets of a grammar by version, extension and provisional status.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use spirv_bindgen::model::{Model, OperandKind};
use spirv_bindgen::{Grammar, Subset};

use crate::common::{TINY_GRAMMAR, TestDirectory, assert_contains_all, edit_tiny_grammar};

fn get_names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap()).collect()
}

#[test]
fn subset_contains_only_available_entries() {
    let directory = TestDirectory::with_tiny_grammar();
    for (flags, instructions, shapes) in [
        ("--spirv-version 1.0", "OpNop OpTypeBool OpLoad", "2x2 Round"),
        ("--spirv-version 1.4", "OpNop OpTypeBool OpLoad OpCopyLogical", "2x2"),
        ("--spirv-version 1.3 --extension SPV_KHR_peek", "OpNop OpTypeBool OpLoad OpPeekKHR", "2x2 Round"),
        ("--extension SPV_KHR_peek", "OpNop OpTypeBool OpLoad OpCopyLogical OpPeekKHR", "2x2"),
    ] {
        let subset = directory.export_model(&format!("g.json {flags}"));
        assert_eq!(
            [&subset["instructions"], &subset["kinds"][1]["enumerants"]].map(|list| get_names(list).join(" ")),
            [instructions, shapes]
        );
    }
    directory.write_file("p.json", edit_tiny_grammar(r#""value": 5001,"#, r#""value": 5001, "provisional": true,"#));
    assert_eq!(
        get_names(&directory.export_model("p.json --no-provisional")["instructions"]).last(),
        Some(&"OpCopyLogical")
    );
    assert_contains_all(
        &directory.run_bindgen("generate g.json --extension SPV_KHR_peak").assert_exit_code(2).stderr,
        &["`SPV_KHR_peek`"],
    );
    assert_contains_all(
        &directory.run_bindgen("generate g.json --spirv-version 1.6").assert_exit_code(2).stderr,
        &["up to 1.5"],
    );
}

#[test]
fn bundled_grammar_subset_has_no_dangling_references() {
    let directory = TestDirectory::new();
    for flags in
        ["--spirv-version 1.0", "--spirv-version 1.4 --extension SPV_KHR_ray_query,SPV_EXT_float8", "--no-provisional"]
    {
        directory.run_bindgen(&format!("generate {flags} -t grammar")).assert_exit_code(0);
        assert!(
            directory.run_successfully("spirv-bindgen generate out -t c --stdout")
                == directory.run_successfully(&format!("spirv-bindgen generate {flags} -t c --stdout"))
        );
    }
    directory.run_bindgen("generate --extension SPV_AMD_gcn_shader -t c").assert_exit_code(0);
    assert_contains_all(
        &directory.run_bindgen("show OpTraceRayKHR --spirv-version 1.0").assert_exit_code(2).stderr,
        &["this subset"],
    );
    let core = directory.export_model("--spirv-version 1.0");
    assert!(get_names(&core["kinds"]).contains(&"FPEncoding") && !get_names(&core["kinds"]).contains(&"RayFlags"));
}

/// Returns the names of the instructions and kinds, and `Kind.Name` for the enumerants. Those of a set follow `set.`.
fn collect_names(model: &Model) -> BTreeSet<String> {
    let set_lists = model.sets.iter().map(|set| (format!("{}.", set.name), &set.instructions, &set.kinds));
    let mut names = BTreeSet::new();
    for (prefix, instructions, kinds) in set_lists.chain([(String::new(), &model.instructions, &model.kinds)]) {
        names.extend(instructions.iter().map(|instruction| format!("{prefix}{}", instruction.name)));
        for kind in kinds {
            names.insert(format!("{prefix}{}", kind.name));
            names.extend(
                kind.get_enumerants().iter().map(|enumerant| format!("{prefix}{}.{}", kind.name, enumerant.name)),
            );
        }
    }
    names
}

/// Loads the subset for `selection`, which is a version and then extensions. Asserts that its references are resolved.
#[track_caller]
fn load_subset_names(grammar: &Grammar, selection: &str) -> BTreeSet<String> {
    let mut components = selection.split(' ').map(str::to_owned);
    let version = Some(components.next().unwrap().parse().unwrap());
    let subset = Subset { version, extensions: components.collect(), no_provisional: false };
    let model = grammar.clone().subset(subset).load_model().unwrap();
    let instructions = model.instructions.iter().chain(model.sets.iter().flat_map(|set| &set.instructions));
    let parameters =
        model.iter_all_kinds().flat_map(OperandKind::get_enumerants).flat_map(|enumerant| &enumerant.parameters);
    let operand_kinds =
        instructions.flat_map(|instruction| &instruction.operands).chain(parameters).map(|operand| &operand.kind);
    for reference in operand_kinds.chain(model.iter_all_kinds().flat_map(OperandKind::get_bases)) {
        assert!(reference.get_id().is_some(), "{selection}: {reference:?}");
    }
    collect_names(&model)
}

#[track_caller]
fn assert_subset(grammar: &Grammar, selection: &str, kept: &str, dropped: &str) {
    let (all_names, names) = (collect_names(&grammar.load_model().unwrap()), load_subset_names(grammar, selection));
    for name in kept.split_whitespace() {
        assert!(names.contains(name), "{selection} drops {name}");
    }
    for name in dropped.split_whitespace() {
        assert!(all_names.contains(name), "the grammar has no {name}");
        assert!(!names.contains(name), "{selection} keeps {name}");
    }
}

#[test]
fn implied_capability_is_kept_unless_it_is_an_unselected_alternative() {
    for (selection, kept, dropped) in [
        (
            "1.4 SPV_KHR_ray_query",
            "OpRayQueryInitializeKHR OpTypeAccelerationStructureKHR Capability.RayTraversalPrimitiveCullingKHR",
            "OpTraceRayKHR Capability.RayTracingKHR ExecutionModel.RayGenerationKHR",
        ),
        (
            "1.4 SPV_KHR_ray_tracing",
            "OpTraceRayKHR RayFlags.SkipAABBsKHR",
            "OpRayQueryInitializeKHR RayQueryIntersection",
        ),
        (
            "1.4 SPV_NV_shader_invocation_reorder",
            "OpTraceRayKHR ExecutionModel.RayGenerationKHR",
            "Capability.RayQueryKHR",
        ),
        ("1.6 SPV_EXT_float8", "OpCooperativeMatrixMulAddKHR CooperativeMatrixUse.MatrixAKHR", "ComponentType"),
        ("1.0 SPV_NV_stereo_view_rendering", "Capability.ShaderViewportIndexLayerEXT BuiltIn.ViewportMaskNV", ""),
    ] {
        assert_subset(&Grammar::bundled(), selection, kept, dropped);
    }
}

#[test]
fn later_entry_comes_with_a_capability_only_if_both_were_promoted_together() {
    for (selection, kept, dropped) in [
        ("1.0 SPV_KHR_variable_pointers", "Capability.VariablePointers", "OpPtrDiff"),
        ("1.3 SPV_KHR_vulkan_memory_model", "Scope.QueueFamily", "OpCopyLogical"),
        ("1.0 SPV_EXT_demote_to_helper_invocation", "OpDemoteToHelperInvocation", "OpTerminateInvocation"),
        (
            "1.0 SPV_KHR_subgroup_rotate",
            "OpGroupNonUniformRotateKHR Capability.GroupNonUniform",
            "OpGroupNonUniformElect",
        ),
        ("1.0 SPV_NV_shader_atomic_fp16_vector", "OpAtomicFAddEXT", "Capability.AtomicFloat32AddEXT"),
        (
            "1.0",
            "OpImageSparseSampleImplicitLod Capability.Groups",
            "OpImageSparseSampleProjImplicitLod OpGroupIAddNonUniformAMD",
        ),
    ] {
        assert_subset(&Grammar::bundled(), selection, kept, dropped);
    }
}

#[test]
fn vendor_kinds_follow_the_extensions_that_use_them() {
    let vendor_kinds = "ComponentType CooperativeMatrixLayout CooperativeMatrixOperands CooperativeMatrixReduce \
        CooperativeMatrixUse CooperativeVectorMatrixLayout MatrixMultiplyAccumulateOperands RawAccessChainOperands \
        TensorAddressingOperands TensorClampMode LiteralFloat";
    let core_kinds = "Scope.Device MemorySemantics.Acquire ImageChannelOrder.R KernelProfilingInfo.None FPEncoding";
    for (selection, kept, dropped) in [
        ("1.0", core_kinds, vendor_kinds),
        ("1.6 SPV_KHR_shader_clock SPV_NV_mesh_shader SPV_INTEL_subgroups", core_kinds, vendor_kinds),
        (
            "1.6 SPV_NV_cooperative_vector",
            "ComponentType.Float16NV CooperativeMatrixOperands.NoneKHR",
            "TensorClampMode",
        ),
        ("1.6 SPV_NV_tensor_addressing", "TensorClampMode.Undefined", "ComponentType"),
        ("1.0 SPV_INTEL_fp_max_error", "Decoration.FPMaxErrorDecorationINTEL LiteralFloat", "HostAccessQualifier"),
    ] {
        assert_subset(&Grammar::bundled(), selection, kept, dropped);
    }
}

#[test]
fn some_version_with_every_extension_keeps_all_but_the_reserved_instructions() {
    let model = Grammar::bundled().load_model().unwrap();
    let extensions: Vec<&str> = model.list_extensions().iter().map(|name| name.as_str()).collect();
    let mut dropped_names = collect_names(&model);
    for version in ["1.3", "1.6"] {
        dropped_names =
            &dropped_names - &load_subset_names(&Grammar::bundled(), &format!("{version} {}", extensions.join(" ")));
    }
    let expected = ["DrefExplicit", "DrefImplicit", "Explicit", "Implicit"]
        .map(|name| format!("OpImageSparseSampleProj{name}Lod"));
    assert_eq!(Vec::from_iter(dropped_names), expected);
}

#[test]
fn non_semantic_set_needs_its_extension_or_version() {
    let printf = "nonsemantic.debugprintf.DebugPrintf";
    assert_subset(
        &Grammar::bundled(),
        "1.5",
        "glsl.std.450.PackDouble2x32 spv-amd-shader-trinary-minmax.FMin3AMD",
        printf,
    );
    assert_subset(&Grammar::bundled(), "1.6", printf, "");
    assert_subset(&Grammar::bundled(), "1.0 SPV_KHR_non_semantic_info", printf, "");

    let directory = TestDirectory::new();
    let header = |flags: &str| {
        directory.run_bindgen(&format!("generate -t extinst {flags}")).assert_exit_code(0);
        directory.read_file("out/NonSemanticDebugPrintf.h")
    };
    assert_eq!(header("--spirv-version 1.0"), header(""));
}

#[test]
fn registered_extension_without_entries_is_accepted() {
    let names = load_subset_names(&Grammar::bundled(), "1.6 SPV_AMD_gpu_shader_half_float SPV_HUAWEI_subpass_shading");
    assert_eq!(names, load_subset_names(&Grammar::bundled(), "1.6"));
}

/// Writes an overlay whose kinds are reachable in different ways, and a set that refers to one of them.
fn create_ring_grammar(directory: &TestDirectory) -> Grammar {
    let create_kind = |kind: &str, enumerant: &str| json!({ "kind": kind, "category": "ValueEnum", "enumerants": [{ "enumerant": enumerant, "value": 0, "version": "None" }] });
    let overlay = json!({
        "instructions": [
            { "opname": "OpRingACME", "opcode": 9000, "version": "None", "capabilities": ["RingACME"],
              "operands": [{ "kind": "RingPair" }, { "kind": "SetMode" }] },
            { "opname": "OpPrivate", "opcode": 9001, "version": "None", "capabilities": ["Shader"] }
        ],
        "operand_kinds": [
            { "kind": "Capability", "enumerants": [{ "enumerant": "RingACME", "value": 9000, "extensions": ["SPV_ACME_ring"] }] },
            { "kind": "RingPair", "category": "Composite", "bases": ["IdRef", "RingMode"] },
            { "kind": "RingMode", "category": "ValueEnum", "enumerants": [{ "enumerant": "Fast", "value": 0, "parameters": [{ "kind": "RingSpeed" }] }] },
            create_kind("RingSpeed", "High"),
            create_kind("SetMode", "Plain"),
            create_kind("SizeACME", "Small"),
            create_kind("Colour", "RedACME"),
            create_kind("Weight", "Light")
        ]
    });
    let set = json!({ "revision": 1, "instructions": [
        { "opname": "Ping", "opcode": 1, "operands": [{ "kind": "SetMode" }] },
        { "opname": "Bell", "opcode": 3, "extensions": ["SPV_ACME_ring"] },
        { "opname": "Ring", "opcode": 2, "capabilities": ["RingACME"], "operands": [{ "kind": "RingSpeed" }] }
    ] });
    directory.write_file("o.json", overlay.to_string()).write_file("in/spirv.core.grammar.json", TINY_GRAMMAR);
    directory.write_file("in/extinst.acme.grammar.json", set.to_string());
    Grammar::open(directory.get_path("in")).unwrap().overlay(directory.get_path("o.json"))
}

#[test]
fn kinds_are_kept_through_parameters_composites_sets_and_vendor_suffixes() {
    let directory = TestDirectory::new();
    let grammar = create_ring_grammar(&directory);
    let always_kept = "OpPrivate acme.Ping SetMode.Plain Weight.Light";
    let acme_names =
        "OpRingACME acme.Ring acme.Bell RingPair RingMode.Fast RingSpeed.High SizeACME.Small Colour.RedACME";
    assert_subset(&grammar, "1.0", always_kept, acme_names);
    assert_subset(&grammar, "1.0 SPV_KHR_peek", always_kept, acme_names);
    assert_subset(&grammar, "1.0 SPV_ACME_ring", &format!("{always_kept} {acme_names}"), "");

    // The `c` target has no set of its own, but a set's kinds must not depend on the selected targets.
    let header =
        directory.run_successfully("spirv-bindgen generate in --overlay o.json --spirv-version 1.0 -t c --stdout");
    assert_contains_all(&header, &["SpvSetModePlain"]);
}

#[test]
fn no_provisional_alone_changes_nothing_without_provisional_entries() {
    let directory = TestDirectory::new();
    create_ring_grammar(&directory);
    assert_eq!(
        directory.export_model("in --overlay o.json --no-provisional"),
        directory.export_model("in --overlay o.json")
    );
}

#[test]
fn overlay_that_repeats_a_core_entry_does_not_remove_it() {
    let directory = TestDirectory::with_tiny_grammar();
    let capability = json!({ "kind": "Capability", "enumerants": [{ "enumerant": "OldACME", "value": 9000, "extensions": ["SPV_ACME_old"] }] });
    for repeated_fields in [
        json!({ "capabilities": ["OldACME"], "version": "None" }),
        json!({ "extensions": ["SPV_ACME_old"] }),
        json!({ "capabilities": ["OldACME"], "provisional": true }),
    ] {
        let repeat = |mut member: Value| {
            member.as_object_mut().unwrap().extend(repeated_fields.as_object().unwrap().clone());
            member
        };
        let overlay = json!({
            "instructions": [repeat(json!({ "opname": "OpNop", "opcode": 0 })), repeat(json!({ "opname": "OpCopyLogical", "opcode": 400 }))],
            "operand_kinds": [capability, { "kind": "Shape", "enumerants": [repeat(json!({ "enumerant": "2x2", "value": 0 }))] }]
        });
        directory.write_file("o.json", overlay.to_string());
        let subset = directory.export_model("g.json --overlay o.json --spirv-version 1.4 --no-provisional");
        assert_eq!(get_names(&subset["instructions"]), ["OpNop", "OpTypeBool", "OpLoad", "OpCopyLogical"], "{overlay}");
        assert_eq!(get_names(&subset["kinds"][1]["enumerants"]), ["2x2"], "{overlay}");
    }
}

//! The public model, and the rest of the library's API.

use std::error::Error as _;
use std::path::Path;

use spirv_bindgen::model::{LiteralEncoding, OperandKindData, Quantifier, Reference, Version};
use spirv_bindgen::{Error, Grammar, Options, Output, SpirvVersion, Subset, Target, Targets, generate};

use crate::common::{PROJECT_ROOT, TINY_GRAMMAR, TestDirectory, edit_tiny_grammar, read_directory};

#[test]
fn references_and_versions_are_typed() {
    let model = Grammar::from_bytes("g.json", TINY_GRAMMAR).load_model().unwrap();
    let peek = model.find_instruction("OpPeekNV").unwrap();
    assert_eq!((peek.name.as_str(), peek.opcode, &peek.availability.version), ("OpPeekKHR", 5000, &Version::None));
    assert_eq!(peek.availability.iter_capability_ids().map(|id| model[id].value).collect::<Vec<_>>(), [5001]);
    assert_eq!(model.list_enabling_extensions(&peek.availability), [&"SPV_KHR_peek"].map(|name| *name));

    let load = model.find_instruction("OpLoad").unwrap();
    let access = model.get_kind(&load.operands[3].kind).unwrap();
    assert!(access.is_mask() && load.operands[3].quantifier == Quantifier::Optional);
    let alignment = model.get_kind(&access.find_enumerant("Aligned").unwrap().parameters[0].kind).unwrap();
    assert!(matches!(alignment.data, OperandKindData::Literal(LiteralEncoding::Word)));
    assert_eq!((model.compute_size(load).min_words, model.compute_size(load).is_variadic), (4, true));
}

#[test]
fn the_two_tolerated_defects_are_explicit() {
    let directory = TestDirectory::new();
    directory.write_file(
        "s.json",
        r#"{ "instructions": [{ "opname": "A", "opcode": 1, "operands": [{ "kind": "Absent" }] }] }"#,
    );
    let grammar =
        Grammar::from_bytes("g.json", edit_tiny_grammar("1.4", "banana")).add_set(directory.get_path("s.json"));
    let model = grammar.load_model().unwrap();
    let version = &model.find_instruction("OpCopyLogical").unwrap().availability.version;
    assert!(matches!(version, Version::Malformed(text) if **text == "banana"));
    assert!(
        matches!(&model.sets[0].instructions[0].operands[0].kind, Reference::Unresolved(name) if **name == "Absent")
    );
    assert_eq!(model.inputs, [directory.get_path("s.json")]);
}

#[test]
fn ids_index_the_model_also_in_a_subset() {
    let subset = Subset { version: "1.0".parse().ok(), ..Subset::default() };
    for model in [Grammar::bundled(), Grammar::bundled().subset(subset)].map(|grammar| grammar.load_model().unwrap()) {
        for (index, kind) in model.iter_all_kinds().enumerate() {
            assert_eq!((kind.id.to_index(), &model[kind.id].name), (index, &kind.name));
        }
        let emit_vertex = &model.find_instruction("OpEmitVertex").unwrap().availability;
        assert_eq!(model.iter_capability_names(emit_vertex).collect::<Vec<_>>(), ["Geometry"]);
        let debug_types = &model.find_set("OpenCL.DebugInfo.100").unwrap().instructions[2];
        assert_eq!(model.get_kind_name(&debug_types.operands[2].kind), "DebugBaseTypeAttributeEncoding");
    }
}

#[test]
fn instruction_facts_cover_vendor_instructions() {
    let model = Grammar::bundled().load_model().unwrap();
    assert!(
        model.instructions.iter().all(|instruction| instruction.is_type() == instruction.name.starts_with("OpType"))
    );
    for (name, expected) in [
        ("OpConstantFunctionPointerINTEL", (true, false)),
        ("OpSpecConstantStringAMDX", (true, false)),
        ("OpEmitMeshTasksEXT", (false, true)),
        ("OpIgnoreIntersectionNV", (false, false)),
    ] {
        let instruction = model.find_instruction(name).unwrap();
        assert_eq!((instruction.is_constant(), instruction.is_terminator()), expected, "{name}");
    }
    assert_eq!(model.find_set("NonSemantic.ClspvReflection.6").unwrap().name, "nonsemantic.clspvreflection");
    assert_eq!(model.find_set("NonSemantic.Shader.DebugInfo.100").unwrap().name, "nonsemantic.shader.debuginfo.100");
    assert_eq!(model.get_generators()[8].tool.as_deref(), Some("Glslang Reference Front End"));
}

#[test]
fn a_set_finds_its_instructions_by_name() {
    let model = Grammar::bundled().load_model().unwrap();
    let set = model.find_set("GLSL.std.450").unwrap();
    assert_eq!(["Sqrt", "OpLoad"].map(|name| set.find_instruction(name).map(|found| found.opcode)), [Some(31), None]);
}

#[test]
fn an_omitted_key_equals_its_default() {
    let directory = TestDirectory::new();
    directory.write_file(
        "s.json",
        r#"{ "instructions": [
            { "opname": "A", "opcode": 1 },
            { "opname": "B", "opcode": 2, "version": "1.0", "provisional": false },
            { "opname": "C", "opcode": 3, "version": "1.1" }
        ] }"#,
    );
    let model = Grammar::from_bytes("g.json", TINY_GRAMMAR).add_set(directory.get_path("s.json")).load_model().unwrap();
    let [omitted, explicit, later] = [0, 1, 2].map(|index| &model.sets[0].instructions[index].availability);
    assert_eq!(omitted, explicit);
    assert_ne!(omitted, later);
}

#[test]
fn a_capability_does_not_inherit_the_extensions_of_those_that_it_implies() {
    let directory = TestDirectory::new();
    directory.write_file(
        "o.json",
        r#"{ "operand_kinds": [{ "kind": "Capability", "enumerants": [
            { "enumerant": "QueryACME", "value": 61000, "version": "None", "capabilities": ["RayQueryKHR"] }
        ] }] }"#,
    );
    let model = Grammar::bundled().overlay(directory.get_path("o.json")).load_model().unwrap();
    assert!(model.list_enabling_extensions(&model.get_capabilities().last().unwrap().availability).is_empty());
}

#[test]
fn names_are_ordered_as_text() {
    let model = Grammar::bundled().load_model().unwrap();
    assert_eq!(model.instructions.iter().map(|instruction| &instruction.name).min().unwrap(), "OpAbortKHR");
}

#[test]
fn a_subset_before_the_first_version_is_an_error() {
    let subset = Subset { version: Some(SpirvVersion { major: 0, minor: 9 }), ..Subset::default() };
    let error = Grammar::bundled().subset(subset).load_model().unwrap_err();
    assert_eq!(error.to_string(), "SPIR-V starts at 1.0, not 0.9");
}

#[test]
fn versions_are_padded_to_a_width() {
    let version = Version::Core("1.3".parse().unwrap());
    assert_eq!(format!("{version}|{version:>5}|{:>5}", Version::None), "1.3|  1.3| None");
}

#[test]
fn an_empty_list_of_targets_is_an_error() {
    let options = Options { targets: Targets::from_iter([]), ..Options::default() };
    for output in [Output::memory(), Output::check("absent")] {
        let error = generate(&Grammar::bundled(), &options, &output).unwrap_err();
        assert_eq!(error.to_string(), "`Options::targets` is empty; select at least one target");
    }
}

#[test]
fn targets_convert_from_the_enum() {
    let options = Options { targets: [Target::Lua, Target::C].into_iter().collect(), ..Options::default() };
    let outcome = generate(&Grammar::from_bytes("g.json", TINY_GRAMMAR), &options, &Output::memory()).unwrap();
    assert!(outcome.get_text("spirv.lua").unwrap().contains("OpLoad = 61,"));
    assert_eq!((outcome.files.len(), outcome.get_text("spirv.py")), (2, None));
    assert!(Target::ALL.iter().all(|&target| target.get_name().parse::<Targets>().unwrap() == target.into()));
}

#[test]
fn errors_are_structured() {
    let error = Grammar::open("absent.json").unwrap_err();
    assert_eq!(error.source().unwrap().downcast_ref::<std::io::Error>().unwrap().kind(), std::io::ErrorKind::NotFound);
    let Err(Error::UnknownName { category, suggestions, .. }) = "rusty".parse::<Targets>() else { panic!("accepted") };
    assert_eq!((category, suggestions), ("target", vec!["rust".to_owned()]));
    assert!(matches!(Grammar::open(TestDirectory::new().get_path("")), Err(Error::NoCoreGrammar { .. })));
}

#[test]
fn modules_import_only_from_earlier_rows_of_the_architecture_table() {
    let root = Path::new(PROJECT_ROOT);
    let page = std::fs::read_to_string(root.join("ARCHITECTURE.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| Module")).take_while(|line| line.starts_with('|'));
    let first_cells: Vec<&str> = rows.map(|row| row.split('|').nth(1).unwrap()).collect();
    let find_row = |module: &str| {
        let index = first_cells.iter().position(|cell| cell.contains(&format!("`{module}`")));
        index.unwrap_or_else(|| panic!("ARCHITECTURE.md has no row for `{module}`"))
    };
    for (path, bytes) in read_directory(&root.join("src")).into_iter().filter(|(path, _)| path != "lib.rs") {
        let module = path.split(['/', '.']).next().unwrap();
        let row_index = find_row(module);
        // In a binary, `crate` is the binary.
        let text = if module == "bin" { String::new() } else { String::from_utf8(bytes).unwrap() };
        let code_lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        for item_path in code_lines.flat_map(|line| line.split("crate::").skip(1)) {
            let imported = item_path.split(|character: char| !character.is_ascii_lowercase()).next().unwrap();
            assert!(imported == module || find_row(imported) < row_index, "src/{path} imports `{imported}`");
        }
    }
}

//! The rules that examine the typed model. Each case is an overlay of the bundled grammar.

use serde_json::{Value, json};
use spirv_bindgen::{Grammar, Level, LintOptions, Output, Rule, generate, lint};

use crate::common::{TestDirectory, edit_tiny_grammar};

fn merge_fields(mut object: Value, fields: Value) -> Value {
    object.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    object
}

/// Returns an overlay that declares the capability `WidgetACME`, and has `instructions` and `kinds` besides.
fn create_overlay(instructions: &[Value], kinds: &[Value]) -> Value {
    let widget = json!({ "kind": "Capability", "enumerants": [create_capability("WidgetACME", 61000, json!({}))] });
    let kinds = [&[widget], kinds].concat();
    json!({ "instructions": instructions, "operand_kinds": kinds })
}

fn create_capability(name: &str, value: u32, fields: Value) -> Value {
    merge_fields(
        json!({ "enumerant": name, "value": value, "version": "None", "extensions": ["SPV_ACME_widget"] }),
        fields,
    )
}

fn create_enumerant(name: &str, value: u32, fields: Value) -> Value {
    merge_fields(
        json!({ "enumerant": name, "value": value, "version": "None", "capabilities": ["WidgetACME"] }),
        fields,
    )
}

fn add_instruction(fields: Value) -> Value {
    let instruction = json!({ "opname": "OpSpinACME", "class": "Miscellaneous", "opcode": 61000, "version": "None", "capabilities": ["WidgetACME"] });
    create_overlay(&[merge_fields(instruction, fields)], &[])
}

fn add_enumerants(kind: &str, enumerants: &[Value]) -> Value {
    create_overlay(&[], &[json!({ "kind": kind, "enumerants": enumerants })])
}

fn add_capability(name: &str, fields: Value) -> Value {
    add_enumerants("Capability", &[create_capability(name, 61001, fields)])
}

/// Parses operands such as `IdResult, IdRef?, IdRef:Name`.
fn parse_operands(signature: &str) -> Value {
    let parse_operand = |text: &str| {
        let (kind, name) = text.split_once(':').map_or((text, None), |(kind, name)| (kind, Some(name)));
        let (kind, quantifier) = kind.split_at(kind.trim_end_matches(['?', '*']).len());
        json!({ "kind": kind, "name": name, "quantifier": Some(quantifier).filter(|text| !text.is_empty()) })
    };
    signature.split(", ").map(parse_operand).collect()
}

fn add_operands(signature: &str) -> Value {
    add_instruction(json!({ "operands": parse_operands(signature) }))
}

fn add_parameters(kind: &str, signature: &str) -> Value {
    add_enumerants(kind, &[create_enumerant("TileACME", 61001, json!({ "parameters": parse_operands(signature) }))])
}

fn add_mode_pair(id_signature: &str) -> Value {
    let literal_mode =
        create_enumerant("TileACME", 61001, json!({ "parameters": parse_operands("LiteralInteger, LiteralInteger") }));
    add_enumerants(
        "ExecutionMode",
        &[literal_mode, create_enumerant("TileIdACME", 61002, json!({ "parameters": parse_operands(id_signature) }))],
    )
}

fn add_capability_chain(last_implied: &str) -> Value {
    let links = [("LeftACME", "MiddleACME"), ("MiddleACME", "RightACME"), ("RightACME", last_implied)];
    let capabilities = links
        .iter()
        .zip(61001..)
        .map(|((name, implied), value)| create_capability(name, value, json!({ "capabilities": [implied] })));
    add_enumerants("Capability", &capabilities.collect::<Vec<_>>())
}

/// Returns each mistake, the one rule that reports it, and a part of the message.
pub(super) fn list_mistakes() -> Vec<(Rule, &'static str, Value)> {
    use Rule::*;
    let unguarded = |version| json!({ "version": version, "capabilities": [] });
    let recursive_pair = json!({ "kind": "PairACME", "category": "Composite", "bases": ["IdRef", "Decoration"] });
    let decoration = create_enumerant("TileACME", 61001, json!({ "parameters": parse_operands("PairACME") }));
    vec![
        (InvalidOperandLayout, "must be first", add_operands("IdResultType, IdResult, IdResult")),
        (InvalidOperandLayout, "must be first", add_operands("IdResultType, IdResultType, IdResult")),
        (InvalidOperandLayout, "must be first", add_operands("IdResult, IdResultType")),
        (InvalidOperandLayout, "must be first", add_operands("IdResultType, IdRef, IdResult")),
        (InvalidOperandLayout, "must be first", add_operands("IdRef, IdResult")),
        (InvalidOperandLayout, "followed by `IdResult`", add_operands("IdResultType, IdRef")),
        (InvalidOperandLayout, "no quantifier", add_operands("IdResult?")),
        (InvalidOperandLayout, "follows an optional operand", add_operands("IdRef?, IdRef")),
        (InvalidOperandLayout, "takes the rest", add_operands("IdRef*, IdRef?")),
        (InvalidOperandLayout, "takes the rest", add_parameters("Decoration", "IdRef*, IdRef")),
        (InvalidOperandLayout, "only in a core instruction", add_parameters("Decoration", "IdResult")),
        (InvalidOperandLayout, "itself", add_parameters("Decoration", "Decoration")),
        (
            InvalidOperandLayout,
            "itself",
            create_overlay(&[], &[recursive_pair, json!({ "kind": "Decoration", "enumerants": [decoration] })]),
        ),
        (
            InvalidOperandLayout,
            "without bases",
            create_overlay(&[], &[json!({ "kind": "PairACME", "category": "Composite" })]),
        ),
        (CapabilityCycle, "`RightACME` implies itself through `LeftACME`", add_capability_chain("LeftACME")),
        (CapabilityCycle, "`RightACME` implies itself", add_capability_chain("RightACME")),
        (
            BadVersion,
            "precedes",
            add_instruction(json!({ "opname": "OpSpin", "capabilities": [], "version": "1.4", "lastVersion": "1.2" })),
        ),
        (
            TypeWithResultType,
            "declares a type",
            add_instruction(
                json!({ "opname": "OpTypeSpinACME", "class": "Type-Declaration", "operands": parse_operands("IdResultType, IdResult") }),
            ),
        ),
        (
            TypeWithoutResult,
            "no result",
            add_instruction(json!({ "opname": "OpTypeSpinACME", "class": "Type-Declaration" })),
        ),
        (
            DuplicateRequirement,
            "`SPV_ACME_gear`",
            add_capability("GearACME", json!({ "extensions": ["SPV_ACME_gear", "SPV_ACME_gear"] })),
        ),
        (
            MalformedExtensionName,
            "`SPV_ACME_Gear`",
            add_capability("GearACME", json!({ "extensions": ["SPV_ACME_Gear"] })),
        ),
        (
            DuplicateRequirement,
            "`WidgetACME`",
            add_instruction(json!({ "capabilities": ["WidgetACME", "WidgetACME"] })),
        ),
        (DuplicateResultOperand, "`Result`", add_operands("IdResultType, IdResult, IdRef:Result")),
        (DuplicateResultOperand, "`Result Type`", add_operands("IdResult, IdRef:'Result Type'")),
        (
            ContinuedWithResult,
            "continues",
            add_instruction(json!({ "opname": "OpListContinuedACME", "operands": parse_operands("IdResult") })),
        ),
        (OperandAfterParameters, "`Decoration`", add_operands("IdRef, Decoration, LiteralString")),
        (OperandAfterParameters, "`ExecutionMode`", add_operands("ExecutionMode, IdRef*")),
        (IdVariantMismatch, "1 parameter, but `TileACME` has 2", add_mode_pair("IdRef")),
        (MalformedOperandName, "space", add_operands("IdRef:'Target '")),
        (MalformedOperandName, "unbalanced", add_operands("IdRef:id> Config")),
        (MalformedOperandName, "space", add_parameters("Decoration", "IdRef: Size")),
        (
            MalformedExtensionName,
            "`VK_ACME_gear`",
            add_capability("GearACME", json!({ "extensions": ["VK_ACME_gear"] })),
        ),
        (
            MalformedExtensionName,
            "`SPV_ACME_gear `",
            add_capability("GearACME", json!({ "extensions": ["SPV_ACME_gear "] })),
        ),
        (
            MalformedExtensionName,
            "`SPV_gear_box`",
            add_capability("GearACME", json!({ "extensions": ["SPV_ACME_gear", "SPV_gear_box"] })),
        ),
        (SuffixMismatch, "`EXT`", add_capability("GearEXT", json!({ "extensions": ["SPV_KHR_ray_query"] }))),
        (OverlayAdopted, "`OpNop`", create_overlay(&[json!({ "opname": "OpNop", "opcode": 0 })], &[])),
        (MissingVendorSuffix, "`OpSpin`", add_instruction(json!({ "opname": "OpSpin" }))),
        (MissingVendorSuffix, "`Lane`", add_enumerants("BuiltIn", &[create_enumerant("Lane", 61001, json!({}))])),
        (MissingVendorSuffix, "`Gear`", add_capability("Gear", json!({}))),
        (
            UnguardedEnumerant,
            "range",
            add_enumerants("BuiltIn", &[create_enumerant("LaneACME", 61001, unguarded("None"))]),
        ),
        (
            UnguardedEnumerant,
            "range",
            add_enumerants("CooperativeMatrixUse", &[create_enumerant("LaneACME", 61001, unguarded("None"))]),
        ),
        (
            UnguardedEnumerant,
            "version 1.0",
            add_enumerants("LoopControl", &[create_enumerant("SpinACME", 1 << 30, unguarded("1.0"))]),
        ),
        (VersionMismatch, "only extensions", add_instruction(json!({ "version": "1.5" }))),
        (
            VersionMismatch,
            "only extensions",
            add_enumerants("BuiltIn", &[create_enumerant("Lane", 61001, json!({ "version": "1.0" }))]),
        ),
        (VersionMismatch, "vendor suffix", add_instruction(unguarded("1.0"))),
        (VersionMismatch, "vendor suffix", add_capability("GearACME", json!({ "version": "1.0" }))),
        (VersionMismatch, "list an extension", add_instruction(json!({ "capabilities": ["Shader"] }))),
        (
            TypeClassMismatch,
            "`Miscellaneous`",
            add_instruction(json!({ "opname": "OpTypeWidgetACME", "operands": parse_operands("IdResult") })),
        ),
        (
            RedundantExtension,
            "`LaneACME`",
            add_enumerants(
                "BuiltIn",
                &[create_enumerant("LaneACME", 61001, json!({ "extensions": ["SPV_ACME_widget"] }))],
            ),
        ),
        (MissingImpliedCapability, "`Int16`", add_capability("Int16GearACME", json!({ "capabilities": ["Shader"] }))),
        (MissingImpliedCapability, "`GroupNonUniform`", add_capability("GroupNonUniformGearACME", json!({}))),
        (
            UnguardedEnumerant,
            "version \"None\"",
            add_enumerants("LinkageType", &[create_enumerant("SharedKHR", 9, unguarded("None"))]),
        ),
        (
            MissingImpliedCapability,
            "`AtomicStorage`",
            add_capability("AtomicStorageGearKHR", json!({ "extensions": ["SPV_KHR_gear"] })),
        ),
        (MissingImpliedCapability, "`WidgetACME`", add_capability("Widgetv2ACME", json!({}))),
    ]
}

/// Returns the rule and the message of each finding that `overlay` adds to the bundled grammar.
fn lint_overlay(overlay: &Value, allowed_rules: &[Rule]) -> Vec<(Rule, String)> {
    let directory = TestDirectory::new();
    let grammar = Grammar::bundled().overlay(directory.write_file("o.json", overlay.to_string()).get_path("o.json"));
    let options =
        spirv_bindgen::Options { targets: spirv_bindgen::Target::C.into(), strict: true, ..Default::default() };
    let allowed_rules = [allowed_rules, &[Rule::NameMarkup, Rule::UnreservedValue]].concat();
    let lint_options = LintOptions {
        targets: options.targets.clone(),
        allowed_rules,
        since: Some(Grammar::bundled()),
        ..Default::default()
    };
    let findings = lint(std::slice::from_ref(&grammar), &lint_options).unwrap();
    assert!(
        findings.iter().all(|finding| finding.location.file.ends_with("o.json") && finding.hint.is_some()),
        "{findings}"
    );
    assert!(generate(&grammar, &options, &Output::memory()).is_ok(), "a lint rule must not stop generation: {overlay}");
    findings.iter().map(|finding| (finding.rule, finding.message.clone())).collect()
}

#[test]
fn each_mistake_is_reported_by_exactly_its_rule() {
    for (rule, expected_text, overlay) in list_mistakes() {
        let findings = lint_overlay(&overlay, &[]);
        assert!(
            matches!(&findings[..], [(found, message)] if *found == rule && message.contains(expected_text)),
            "{overlay}\n{findings:?}"
        );
    }
}

#[test]
fn model_rules_can_be_allowed() {
    assert_eq!(lint_overlay(&add_capability_chain("LeftACME"), &[Rule::CapabilityCycle]), []);
}

#[test]
fn correct_declarations_that_resemble_mistakes_are_accepted() {
    let needed_extension = json!({ "capabilities": ["Shader"], "extensions": ["SPV_ACME_widget"] });
    let unguarded = |version| json!({ "version": version, "capabilities": [] });
    for overlay in [
        add_operands("IdResultType, IdResult, IdRef:<<Invocation,invocations>>, IdRef?, IdRef*"),
        add_operands("IdRef:Result, Decoration"),
        add_mode_pair("IdRef, IdRef"),
        add_capability_chain("Shader"),
        add_instruction(
            json!({ "aliases": ["OpSpin"], "capabilities": ["Shader"], "version": "1.4", "lastVersion": "1.4" }),
        ),
        add_instruction(json!({ "opname": "OpTypecastACME" })),
        add_instruction(json!({ "opname": "OpTypeListContinuedACME", "class": "Type-Declaration" })),
        add_capability("GearNV", json!({ "extensions": ["SPV_NVX_gear"] })),
        add_capability("Int64GearACME", json!({ "capabilities": ["Int64Atomics"] })),
        add_capability("Int160ACME", json!({})),
        add_capability("DotProductGearACME", json!({ "capabilities": ["Float16"] })),
        add_capability("ShaderGearACME", json!({})),
        add_capability("RayQueryGearACME", json!({})),
        add_capability("ImageGatherExtendedGearACME", json!({})),
        add_capability("WidgetGearACME", json!({})),
        add_enumerants("BuiltIn", &[create_enumerant("LaneACME", 61001, needed_extension)]),
        add_enumerants("ImageOperands", &[create_enumerant("Lane", 1 << 15, unguarded("1.6"))]),
        add_enumerants("ComponentType", &[create_enumerant("LaneNV", 61001, unguarded("None"))]),
        create_overlay(&[json!({ "opname": "OpNop", "opcode": 0, "aliases": ["OpNopACME"] })], &[]),
    ] {
        assert_eq!(lint_overlay(&overlay, &[]), [], "{overlay}");
    }
}

#[test]
fn advisory_rules_run_only_on_request_and_do_not_fail_the_run() {
    let directory = TestDirectory::new();
    directory.write_file("g.json", edit_tiny_grammar("OpPeekKHR", "OpPeek"));
    assert_eq!(directory.run_bindgen("lint g.json").stderr, "no findings\n");
    let report = directory.run_bindgen("lint g.json --pedantic --format json").assert_exit_code(0).parse_json();
    assert_eq!(
        [&report["findings"][0]["rule"], &report["findings"][0]["hint"]],
        ["missing-vendor-suffix", "rename it `OpPeekKHR`"]
    );
}

#[test]
fn operands_of_a_non_semantic_set_must_be_ids() {
    let lint_set = |file_name: &str, import_name: Option<&str>, signature: &str| {
        let set = json!({ "import_name": import_name, "instructions": [{ "opname": "Note", "opcode": 1, "operands": parse_operands(signature) }] });
        let findings = lint(&[Grammar::from_bytes(file_name, set.to_string())], &LintOptions::default()).unwrap();
        findings.iter().map(|finding| (finding.rule, finding.level)).collect::<Vec<_>>()
    };
    let (file_name, error) = ("extinst.nonsemantic.note.grammar.json", (Rule::NonsemanticLiteral, Level::Error));
    assert_eq!(lint_set(file_name, None, "IdRef, IdScope, PairIdRefIdRef*"), []);
    assert_eq!(lint_set(file_name, None, "LiteralString, Dim, PairIdRefLiteralInteger"), [error; 3]);
    assert_eq!(lint_set("note.json", Some("NonSemantic.Note"), "LiteralInteger"), [error]);
    assert_eq!(lint_set("note.json", Some("Note"), "LiteralInteger"), []);
}

#[test]
fn cycle_through_many_capabilities_is_one_finding() {
    let count = 20_000;
    let create_link = |index: u32| {
        create_capability(
            &format!("C{index}ACME"),
            61001 + index,
            json!({ "capabilities": [format!("C{}ACME", (index + 1) % count)] }),
        )
    };
    let findings = lint_overlay(&add_enumerants("Capability", &(0..count).map(create_link).collect::<Vec<_>>()), &[]);
    assert_eq!(findings, [(Rule::CapabilityCycle, "`C19999ACME` implies itself through `C0ACME`".to_owned())]);
}

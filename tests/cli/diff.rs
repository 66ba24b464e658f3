//! `diff`: change detection and report formats.

mod header_sides;
mod requirements;
mod sides;
mod uses;
mod waivers;

use serde_json::{Value, json};
use spirv_bindgen::ChangeKind;

use crate::common::{TINY_GRAMMAR, TestDirectory, assert_contains_all, edit_tiny_grammar};

/// Creates a directory with the tiny grammar as `g.json` and `new` as `new.json`.
fn create_diff_inputs(new: &str) -> TestDirectory {
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file("new.json", new);
    directory
}

fn get_changes(directory: &TestDirectory, arguments: &str) -> Vec<Value> {
    directory.run_bindgen(&format!("diff {arguments} --format json")).assert_exit_code(0).parse_json()["changes"]
        .as_array()
        .unwrap()
        .clone()
}

/// Formats each change as `severity change Kind.Name`.
fn summarize_changes(changes: &[Value]) -> Vec<String> {
    let get_field = |change: &Value, key: &str| change[key].as_str().unwrap().to_owned();
    changes
        .iter()
        .map(|change| {
            format!(
                "{} {} {}.{}",
                get_field(change, "severity"),
                get_field(change, "change"),
                get_field(change, "kind"),
                get_field(change, "name")
            )
        })
        .collect()
}

#[test]
fn slightly_similar_names_are_a_rename_only_if_they_have_a_common_stem() {
    for (old, new, expected) in [
        ("OpFAdd", "OpFrobnicate", "renamed-or-reused"),
        ("OpImageRead", "OpImageWrite", "renamed-or-reused"),
        ("OpNop", "OpNopINTEL", "renamed"),
        ("OpSDotINTEL", "OpSDotKHR", "renamed"),
        ("OpLongConstantCompositeINTEL", "OpLongCompositesINTEL", "renamed"),
    ] {
        let directory = create_diff_inputs(&edit_tiny_grammar("OpNop", new));
        directory.write_file("g.json", edit_tiny_grammar("OpNop", old));
        assert_eq!(get_changes(&directory, "g.json new.json")[0]["change"], expected, "{old} {new}");
    }
}

#[test]
fn mistyped_path_is_named_if_git_is_not_installed() {
    let directory = TestDirectory::with_tiny_grammar();
    let mut command = directory.create_command(env!("CARGO_BIN_EXE_spirv-bindgen"));
    let output = command.args(["diff", "typo.json", "g.json"]).env("PATH", directory.get_path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    let expected = ["`typo.json` is not a file or a directory", "cannot run git"];
    assert_contains_all(&String::from_utf8_lossy(&output.stderr), &expected);
}

#[test]
fn each_change_kind_has_the_expected_severity() {
    let cases: &[(&str, &str, &[&str])] = &[
        (r#""value": 7"#, r#""value": 8"#, &["binary renumbered Shape.Round"]),
        (
            r#"{ "opname": "OpNop", "opcode": 0, "class": "Memory", "version": "1.0" },"#,
            "",
            &["binary removed Op.OpNop"],
        ),
        (r#""aliases": ["OpPeekNV"],"#, "", &["source removed Op.OpPeekNV"]),
        (r#"["OpPeekNV"]"#, r#"["OpPeekNV", "OpPeekQCOM"]"#, &["compatible added Op.OpPeekQCOM"]),
        (
            r#"["OpPeekNV"]"#,
            r#"["OpPeekNV", "OpPeekAMD"]"#,
            &["source to-string-changed Op.OpPeekKHR", "compatible added Op.OpPeekAMD"],
        ),
        (
            r#""Volatile""#,
            r#""VolatileKHR""#,
            &[
                "source renamed MemoryAccess.VolatileKHR",
                "source removed MemoryAccess.Volatile",
                "compatible added MemoryAccess.VolatileKHR",
            ],
        ),
        (
            r#"{ "kind": "IdResultType" }, { "kind": "IdResult" }"#,
            r#"{ "kind": "IdResult" }, { "kind": "IdResultType" }"#,
            &["binary operands-changed Op.OpLoad"],
        ),
        (
            r#""Volatile""#,
            r#""Fickle""#,
            &[
                "binary renamed-or-reused MemoryAccess.Fickle",
                "binary removed MemoryAccess.Volatile",
                "compatible added MemoryAccess.Fickle",
            ],
        ),
        (
            r#""Volatile""#,
            r#""Fickle", "aliases": ["Volatile"]"#,
            &["compatible preferred-name-changed MemoryAccess.Fickle", "compatible added MemoryAccess.Fickle"],
        ),
        (
            r#""OpNop","#,
            r#""OpJump", "operands": [{ "kind": "IdRef" }],"#,
            &["binary value-reused Op.OpJump", "binary removed Op.OpNop", "compatible added Op.OpJump"],
        ),
        (
            r#"[{ "kind": "IdResult" }]"#,
            "[]",
            &["binary result-changed Op.OpTypeBool", "binary operands-changed Op.OpTypeBool"],
        ),
        (
            r#"[{ "kind": "LiteralInteger" }]"#,
            r#"[{ "kind": "IdRef" }]"#,
            &["binary operands-changed MemoryAccess.Aligned"],
        ),
        (
            r#""Round", "value": 7"#,
            r#""Rounded", "value": 7, "capabilities": ["Shader"], "parameters": [{ "kind": "IdRef" }]"#,
            &["binary value-reused Shape.Rounded", "binary removed Shape.Round", "compatible added Shape.Rounded"],
        ),
        (
            r#""Round", "value": 7"#,
            r#""Oval", "aliases": ["Round"], "value": 8, "capabilities": ["Shader"]"#,
            &[
                "compatible added Shape.Oval",
                "binary renumbered Shape.Round",
                "compatible preferred-name-changed Shape.Oval",
                "binary capabilities-changed Shape.Oval",
            ],
        ),
        (
            r#""enumerant": "None""#,
            r#""enumerant": "Plain""#,
            &[
                "compatible zero-renamed MemoryAccess.Plain",
                "compatible removed MemoryAccess.None",
                "compatible added MemoryAccess.Plain",
            ],
        ),
        (r#""Pointer""#, r#""Address""#, &["compatible operand-names-changed Op.OpLoad"]),
        (r#"["Shader"]"#, r#"["Matrix"]"#, &["compatible capabilities-changed Op.OpCopyLogical"]),
        ("SPV_KHR_peek", "SPV_KHR_look", &["binary extensions-changed Capability.PeekKHR"]),
        (
            r#""1.3""#,
            r#""1.4", "provisional": true"#,
            &["compatible version-changed Shape.Round", "compatible provisional-changed Shape.Round"],
        ),
        ("0x07230203", "0x07230204", &["binary magic-number-changed ."]),
        (r#""revision": 3"#, r#""revision": 4"#, &["compatible grammar-version-changed ."]),
        (
            r#""An id" },"#,
            r#""An id" }, { "category": "ValueEnum", "kind": "Tone", "enumerants": [{ "enumerant": "Low", "value": 0 }] },"#,
            &["compatible kind-added Tone.", "compatible added Tone.Low"],
        ),
        (r#"["PeekKHR"]"#, r#"["PeekNV"]"#, &[]),
        (
            r#""aliases": ["PeekNV"], "extensions": ["SPV_KHR_peek"] }"#,
            r#""extensions": ["SPV_KHR_peek"] }, { "enumerant": "PeekNV", "value": "5001" }"#,
            &[],
        ),
    ];
    for &(old, new, expected) in cases {
        let directory = create_diff_inputs(&edit_tiny_grammar(old, new));
        assert_eq!(summarize_changes(&get_changes(&directory, "g.json new.json")), expected, "{new}");
        for (threshold, failing_severities) in
            [("binary", &["binary"][..]), ("source", &["binary", "source"]), ("any", &[""])]
        {
            let should_fail =
                expected.iter().any(|change| failing_severities.iter().any(|severity| change.starts_with(severity)));
            directory
                .run_bindgen(&format!("diff g.json new.json --fail-on {threshold}"))
                .assert_exit_code(should_fail.into());
        }
    }
}

/// To update the page, run `SNAPSHOTS=overwrite cargo test --test cli change_table`.
#[test]
fn change_table_in_the_docs_matches_the_source() {
    let format_row = |kind: &ChangeKind| {
        format!("| `{}` | {} | {} |\n", kind.get_id(), kind.describe_severity(), kind.get_description())
    };
    let rows: String = ChangeKind::ALL.iter().map(format_row).collect();
    crate::docs::assert_generated_section(
        "docs/diff.md",
        "changes",
        &format!("| `change` | Severity | Description |\n|---|---|---|\n{rows}"),
    );
}

#[test]
fn enumerants_of_a_new_kind_are_listed_under_its_extension() {
    let kind = r#"{ "category": "ValueEnum", "kind": "Mode", "enumerants": [{ "enumerant": "FastQCOM", "value": 0, "version": "None" }] }"#;
    let with_kind = edit_tiny_grammar(r#""An id" },"#, &format!(r#""An id" }}, {kind},"#));
    let add_instruction = |extension: &str, operands: &str| {
        let instruction = format!(
            r#"{{ "opname": "Op{extension}", "opcode": {}, "extensions": ["{extension}"], "operands": [{operands}] }}"#,
            extension.len()
        );
        move |grammar: &str| {
            grammar.replace(r#"{ "opname": "OpLoad""#, &format!(r#"{instruction}, {{ "opname": "OpLoad""#))
        }
    };
    let with_vendor_extension = add_instruction("SPV_QCOM_a", "")(&with_kind);
    for (new, expected_heading) in [
        (add_instruction("SPV_KHR_mode", r#"{ "kind": "Mode" }"#)(&with_vendor_extension), "SPV_KHR_mode (2)"),
        (with_vendor_extension.clone(), "SPV_QCOM_a (2)"),
        (add_instruction("SPV_QCOM_bb", "")(&with_vendor_extension), "The new kind Mode (1)"),
    ] {
        let report = create_diff_inputs(&new).run_successfully("spirv-bindgen diff g.json new.json");
        assert!(report.contains(expected_heading) && !report.contains("Without an extension"), "{report}");
    }
}

#[test]
fn report_size_is_linear_in_aliases_and_extensions() {
    let list_names = |prefix: &str| (0..1000).map(|index| format!("{prefix}{index}")).collect::<Vec<_>>();
    let added =
        json!({ "opname": "OpMany", "opcode": 9, "aliases": list_names("OpA"), "extensions": list_names("SPV_A_") });
    let directory = create_diff_inputs(&edit_tiny_grammar(
        r#"{ "opname": "OpLoad""#,
        &format!(r#"{added}, {{ "opname": "OpLoad""#),
    ));
    let changes = get_changes(&directory, "g.json new.json");
    let extension_count: usize =
        changes.iter().filter_map(|change| change["extensions"].as_array()).map(Vec::len).sum();
    assert_eq!((changes.len(), extension_count), (1001, 1000));
}

#[test]
fn github_format_annotates_the_new_grammar() {
    let new =
        edit_tiny_grammar(r#""value": 7"#, r#""value": 8"#).replace("OpNop", "OpNopKHR").replace("Pointer", "Address");
    let directory = create_diff_inputs(&new.replace("SPV_KHR_peek\"", "SPV_KHR_peek\", \"a%\\n::error::b\""));
    assert_eq!(
        directory
            .run_successfully("spirv-bindgen diff g.json new.json --format github --allow renamed")
            .lines()
            .collect::<Vec<_>>(),
        [
            "::error file=new.json,line=27,col=23,title=renumbered::Renumbered: Shape.Round: 7 → 8",
            "::notice file=new.json,line=9,col=18,title=renamed::Renamed; the old name no longer compiles: OpNopKHR (0): OpNop → OpNopKHR (allowed)%0ATo keep the name: \"aliases\" : [ \"OpNop\" ]",
            "::notice file=new.json,line=32,col=23,title=extensions-changed::Extensions changed: Capability.PeekKHR (5001): SPV_KHR_peek → SPV_KHR_peek, a%25\\n::error::b",
        ]
    );
    assert!(!directory.run_successfully("spirv-bindgen diff g.json bundled --format github").contains("file="));
}

#[test]
fn rename_reports_lost_identifiers_and_a_fix() {
    let directory = create_diff_inputs(&edit_tiny_grammar(r#""Volatile""#, r#""Fickle""#));
    let rename = &get_changes(&directory, "g.json new.json")[0];
    assert_eq!(
        rename["lost_identifiers"],
        json!([
            "SpvMemoryAccessVolatileShift",
            "SpvMemoryAccessVolatileMask",
            "spv::MemoryAccessVolatileShift",
            "spv::MemoryAccessVolatileMask",
            "spv::MemoryAccessShift::Volatile",
            "spv::MemoryAccessMask::Volatile",
        ])
    );
    directory.write_file(
        "fixed.json",
        edit_tiny_grammar(r#""Volatile""#, &format!(r#""Fickle", {}"#, rename["fix"].as_str().unwrap())),
    );
    directory.run_bindgen("diff g.json fixed.json --fail-on source").assert_exit_code(0);
    assert_contains_all(
        &directory.run_successfully("spirv-bindgen diff g.json new.json"),
        &["Breaking: 1 binary break.\n", "Volatile → Fickle", "to keep it"],
    );
}

#[test]
fn renaming_a_capability_or_kind_does_not_change_its_references() {
    let directory =
        create_diff_inputs(&TINY_GRAMMAR.replace("\"Shader\"", "\"Shading\"").replace("\"Shape\"", "\"Form\""));
    let changes = get_changes(&directory, "g.json new.json");
    assert!(
        changes.iter().all(|change| change["severity"] != "binary" && change["change"] != "capabilities-changed"),
        "{changes:?}"
    );
    assert_contains_all(
        &summarize_changes(&changes).join("\n"),
        &["source kind-renamed Form.", "source renamed Capability.Shading"],
    );

    directory.write_file(
        "new.json",
        edit_tiny_grammar(r#""value": 7,"#, r#""value": 7, "parameters": [{ "kind": "IdRef" }],"#)
            .replace("\"Shape\"", "\"Form\""),
    );
    assert_contains_all(
        &summarize_changes(&get_changes(&directory, "g.json new.json")).join("\n"),
        &["binary operands-changed Form.Round"],
    );
    directory.write_file("new.json", edit_tiny_grammar(r#""enumerant": "None""#, r#""enumerant": "Plain""#));
    directory.run_bindgen("diff g.json new.json -t rust --fail-on source").assert_exit_code(1);
}

#[test]
fn additions_are_grouped_by_extension_and_rewordings_are_collapsed() {
    let added =
        r#"{ "opname": "OpPoke", "opcode": 9, "version": "None", "capabilities": ["PeekKHR"] }, { "opname": "OpNop""#;
    let directory =
        create_diff_inputs(&edit_tiny_grammar(r#"{ "opname": "OpNop""#, added).replace("Pointer", "Address"));
    let report = directory.run_successfully("spirv-bindgen diff g.json new.json");
    assert_contains_all(
        &report,
        &["Compatible: 1 addition and 1 rewording.\n", "  SPV_KHR_peek (1)\n    OpPoke (9)\n", "--verbose"],
    );
    assert!(!report.contains("Address") && !report.contains('\x1b'));
    assert_contains_all(
        &directory.run_successfully("spirv-bindgen diff g.json new.json --verbose"),
        &["OpLoad (61): Pointer → Address"],
    );
    assert_eq!(directory.run_successfully("spirv-bindgen diff g.json g.json"), "No changes.\n");
}

#[test]
fn sets_are_compared_as_directories_and_as_single_files() {
    let (directory, set) = (TestDirectory::new(), "extinst.nonsemantic.debugbreak.grammar.json");
    directory.copy_from_project("grammar", "new").write_file(
        &format!("new/{set}"),
        r#"{ "revision": 1, "instructions": [{ "opname": "DebugBreak", "opcode": 2 }] }"#,
    );
    std::fs::remove_file(directory.get_path("new/extinst.nonsemantic.debugprintf.grammar.json")).unwrap();
    let renumbered = "binary renumbered Op.DebugBreak";
    assert_eq!(
        summarize_changes(&get_changes(&directory, "bundled new")),
        [renumbered, "binary set-removed .", "binary removed Op.DebugPrintf"]
    );
    let single_file_changes = get_changes(&directory, &format!("bundled new/{set}"));
    assert_eq!(
        (summarize_changes(&single_file_changes), &single_file_changes[0]["set"]),
        (vec![renumbered.to_owned()], &json!(set))
    );
    assert_eq!(get_changes(&directory, "bundled new/spirv.core.grammar.json").len(), 0);
    assert_contains_all(
        &directory.run_successfully("spirv-bindgen diff bundled new --format patch"),
        &[
            "-    NonSemanticDebugBreakDebugBreak = 1,\n+    NonSemanticDebugBreakDebugBreak = 2,\n",
            "NonSemanticDebugPrintf.h\ndeleted file mode 100644\n",
            "\\ No newline at end of file\n",
        ],
    );
}

#[test]
fn reports_escape_grammar_text() {
    let text = r"</script><img src=x> `a` [b](c) @d \u001b[2J";
    let directory = create_diff_inputs(
        &edit_tiny_grammar("SPV_KHR_peek", text).replace(r#"["PeekNV"]"#, r#"["PeekNV", "PeekQCOM"]"#),
    );
    for format in ["text", "markdown", "html"] {
        let report = directory.run_successfully(&format!("spirv-bindgen diff g.json new.json --format {format}"));
        assert!(report.contains("img src") && !report.contains('\x1b'), "{report}");
        assert!(format == "text" || !report.contains("<img"), "{report}");
        assert!(format != "markdown" || !["`a`", "[b]", "@d"].iter().any(|markup| report.contains(markup)), "{report}");
    }
}

#[test]
fn markdown_is_truncated_to_the_github_comment_limit() {
    let directory = TestDirectory::with_tiny_grammar();
    let report = directory.run_successfully("spirv-bindgen diff bundled g.json --format markdown");
    assert!((50_000..65_536).contains(&report.chars().count()), "{}", report.len());
    assert!(report.starts_with("**Breaking: "));
    assert_contains_all(&report, &["changes are left out"]);
    assert_eq!(report.matches("<details").count(), report.matches("</details>").count());
}

#[test]
fn set_change_can_break_its_header_without_removing_a_name() {
    let (directory, set) = (TestDirectory::new(), "extinst.debuginfo.grammar.json");
    directory.write_file(
        set,
        r#"{ "revision": 1, "instructions": [{ "opname": "A", "opcode": 1 }, { "opname": "B", "opcode": 1 }] }"#,
    );
    directory.write_file("copy.json", r#"{ "instructions": [{ "opname": "A", "opcode": 1, "aliases": ["B"] }] }"#);
    let changes = get_changes(&directory, &format!("{set} copy.json"));
    assert_eq!(summarize_changes(&changes), ["source grammar-version-changed .", "source unlisted Op.B"]);
    assert_eq!(changes[1]["lost_identifiers"], json!(["DebugInfoB"]));
    assert_contains_all(
        &directory.run_bindgen("diff bundled copy.json").assert_exit_code(2).stderr,
        &["pass that set's file"],
    );
    directory.write_file("extinst.acme.grammar.json", directory.read_file("copy.json"));
    assert_eq!(
        summarize_changes(&get_changes(&directory, "bundled extinst.acme.grammar.json"))[0],
        "compatible set-added ."
    );
}

#[test]
fn one_aliases_fix_restores_all_lost_names() {
    let renamed = edit_tiny_grammar("OpPeekKHR", "OpPeek");
    let directory = create_diff_inputs(&renamed.replace(r#""aliases": ["OpPeekNV"],"#, ""));
    let fixes: Vec<Value> =
        get_changes(&directory, "g.json new.json").iter().filter_map(|change| change.get("fix").cloned()).collect();
    assert_eq!(fixes, [r#""aliases" : [ "OpPeekKHR", "OpPeekNV" ]"#; 3]);
}

#[test]
fn moved_and_removed_operands_are_reported() {
    let with_operands = |operands: &[(&str, &str)]| {
        let operands: Value = operands.iter().map(|(kind, name)| json!({ "kind": kind, "name": name })).collect();
        edit_tiny_grammar(r#"[{ "kind": "Shape" }]"#, &operands.to_string())
            .replace(r#""An id" },"#, r#""An id" }, { "category": "Id", "kind": "IdScope" },"#)
    };
    for (new, expected_message) in [
        (
            &[("IdScope", "A"), ("IdRef", "C"), ("IdRef", "B")][..],
            "position 2, IdRef (B), IdRef (C) → IdRef (C), IdRef (B)",
        ),
        (
            &[("IdRef", "X"), ("IdScope", "Y"), ("IdRef", "C")],
            "position 1, IdScope (A), IdRef (B) → IdRef (X), IdScope (Y)",
        ),
        (
            &[("IdScope", "X"), ("IdRef", "c"), ("IdRef", "b")],
            "IdScope (A), IdRef (B), IdRef (C) → IdScope (X), IdRef (c), IdRef (b)",
        ),
        (
            &[("IdScope", "A"), ("IdRef", "C"), ("IdRef", "X")],
            "position 2, IdRef (B), IdRef (C) → IdRef (C), IdRef (X)",
        ),
        (&[("IdScope", "A"), ("IdRef", "C")], "position 2, IdRef (B) → none"),
    ] {
        let directory = create_diff_inputs(&with_operands(new));
        directory.write_file("g.json", with_operands(&[("IdScope", "'A'"), ("IdRef", "'B'"), ("IdRef", "'C'")]));
        assert_contains_all(
            &directory.run_bindgen("diff g.json new.json --fail-on binary").assert_exit_code(1).stdout,
            &[expected_message],
        );
    }
}

#[test]
fn severity_depends_on_the_selected_targets() {
    let preferred =
        edit_tiny_grammar("OpPeekKHR", "OpPeekQCOM").replace(r#"["OpPeekNV"]"#, r#"["OpPeekKHR", "OpPeekNV"]"#);
    for (new, unaffected_target, affected_target) in [
        (preferred.clone(), "upstream", "xmacro"),
        (preferred, "c", "rust"),
        (edit_tiny_grammar(r#"20, "class": "Type-Declaration""#, r#"20, "class": "Memory""#), "upstream", "rust"),
        (edit_tiny_grammar(r#"["OpPeekNV"]"#, r#"["OpPeekNV", "OpPeekAMD"]"#), "python", "cpp11"),
    ] {
        let directory = create_diff_inputs(&new);
        directory
            .run_bindgen(&format!("diff g.json new.json --fail-on source -t {unaffected_target}"))
            .assert_exit_code(0);
        directory
            .run_bindgen(&format!("diff g.json new.json --fail-on source -t {affected_target}"))
            .assert_exit_code(1);
    }
}

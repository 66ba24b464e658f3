//! `lint` and the JSON schema.

mod inputs;
mod registry;
mod rules;
mod set_headers;
mod since;

use serde_json::Value;
use spirv_bindgen::{Enforcement, GRAMMAR_SCHEMA, Grammar, Level, Rule};

use crate::common::{
    PROJECT_ROOT, TINY_GRAMMAR, TestDirectory, assert_contains_all, edit_tiny_grammar, generate_in_memory,
    lint_grammar, read_directory,
};
use crate::docs::assert_generated_section;
use crate::errors::INVALID_EDITS;

/// Rows of `(old text, new text, rule, rejected by buildSpvHeaders)`. `generate` accepts each edit of the tiny grammar.
const CONVENTION_VIOLATIONS: &[(&str, &str, Rule, bool)] = &[
    (r#""opcode": 20"#, r#""opcode": 62"#, Rule::OutOfOrder, true),
    (r#""Round", "value": 7"#, r#""2x2KHR", "value": 0"#, Rule::SharedValue, true),
    (r#", "version": "1.4""#, "", Rule::BadVersion, true),
    (r#""1.4""#, r#""1.6""#, Rule::BadVersion, true),
    (r#""1.3""#, r#""None""#, Rule::BadVersion, true),
    (r#""Shape", "enumerants""#, r#""Shape", "version": "1.0", "enumerants""#, Rule::BadVersion, true),
    (r#"20, "class": "Type-Declaration""#, "20", Rule::UnknownClass, true),
    (r#"{ "tag": "Type-Declaration" }"#, r#"{ "tag": "Types" }"#, Rule::UnknownClass, true),
    (r#""capabilities": ["PeekKHR"], "#, "", Rule::Unusable, true),
    (r#", "extensions": ["SPV_KHR_peek"]"#, "", Rule::Unusable, true),
    (r#""opcode": 5000,"#, r#""opcode": 7000, "extensions": ["SPV_KHR_peek"],"#, Rule::DoublyEnabled, true),
    (r#"["PeekKHR"]"#, r#"["PeekNV"]"#, Rule::CapabilityAlias, false),
    (r#""Pointer""#, r#""'Pointer'""#, Rule::NameMarkup, false),
    (r#""doc": "An id""#, r#""doc": "", "doc": "An id""#, Rule::DuplicateKey, false),
    (r#""revision": 3,"#, r#""revision": 3, "$schema": { "a": 1, "a": 2 },"#, Rule::DuplicateKey, false),
    (r#""doc""#, r#""remark""#, Rule::UnknownKey, false),
    (r#""value": 7"#, r#""value": "7""#, Rule::DecimalString, false),
    (r#""version": "1.0", "lastVersion""#, r#""version": "1.4", "lastVersion""#, Rule::BadVersion, false),
    (
        r#"[{ "kind": "IdResult" }]"#,
        r#"[{ "kind": "IdRef" }, { "kind": "IdResult" }]"#,
        Rule::InvalidOperandLayout,
        false,
    ),
];

/// Runs `lint` with `arguments`, and returns each finding as `RULE FILE_NAME:LINE`.
#[track_caller]
fn list_findings(directory: &TestDirectory, arguments: &str) -> Vec<String> {
    let output = directory.run_bindgen(&format!("lint {arguments} --format json"));
    assert_eq!(output.stderr, "");
    let format_finding = |finding: &Value| {
        let file_name = finding["file"].as_str().unwrap().rsplit(['/', '\\']).next().unwrap();
        format!("{} {file_name}:{}", finding["rule"].as_str().unwrap(), finding["line"])
    };
    output.parse_json()["findings"].as_array().unwrap().iter().map(format_finding).collect()
}

fn get_violated_rules(text: &str, allowed: &[Rule]) -> Vec<Rule> {
    lint_grammar(&Grammar::from_bytes("g.json", text), allowed).iter().map(|diagnostic| diagnostic.rule).collect()
}

#[test]
fn each_convention_violation_is_reported_and_can_be_allowed() {
    assert_eq!(get_violated_rules(TINY_GRAMMAR, &[]), []);
    for &(old, new, rule, fails_build_spv_headers) in CONVENTION_VIOLATIONS {
        let (directory, text) = (TestDirectory::new(), edit_tiny_grammar(old, new));
        assert_eq!(get_violated_rules(&text, &[]), [rule], "{new}");
        assert_eq!(get_violated_rules(&text, &[rule]), []);
        assert!(generate_in_memory(text.as_str(), "upstream").is_ok(), "{new}");
        directory
            .write_file("g.json", text)
            .run_bindgen("lint g.json")
            .assert_exit_code((rule.level() == Level::Error).into());
        directory.run_command("buildSpvHeaders -H g.json").assert_exit_code(fails_build_spv_headers.into());
        assert_eq!(directory.read_all_files().len() == 1, fails_build_spv_headers);
    }
}

#[test]
fn validation_errors_cannot_be_allowed() {
    for &(old, new, rule, _) in INVALID_EDITS {
        assert!(get_violated_rules(&edit_tiny_grammar(old, &new.replace('^', "")), Rule::ALL).contains(&rule), "{new}");
    }
}

#[test]
fn enum_exceeding_the_java_limit_is_reported() {
    let aliases: Vec<String> = (0..3500).map(|index| format!("OpAlias{index}")).collect();
    assert_eq!(
        get_violated_rules(&edit_tiny_grammar(r#"["OpPeekNV"]"#, &serde_json::to_string(&aliases).unwrap()), &[]),
        [Rule::JavaEnumSize]
    );
}

#[test]
fn every_rule_is_explained_and_tested() {
    let tested_separately = [
        Rule::InvalidXml,
        Rule::BadSetHeader,
        Rule::NotAGrammar,
        Rule::OverlayConflict,
        Rule::Template,
        Rule::JavaEnumSize,
        Rule::TooManyExtensions,
        Rule::NonsemanticLiteral,
        Rule::HeaderMismatch,
        Rule::RegistryOverlap,
        Rule::MalformedReservation,
        Rule::UnreservedValue,
        Rule::VendorRangeMismatch,
    ];
    let tested: Vec<Rule> = INVALID_EDITS
        .iter()
        .map(|case| case.2)
        .chain(CONVENTION_VIOLATIONS.iter().map(|case| case.2))
        .chain(rules::list_mistakes().iter().map(|case| case.0))
        .chain(tested_separately)
        .collect();
    let directory = TestDirectory::new();
    for rule in Rule::ALL {
        assert_contains_all(
            &directory.run_successfully(&format!("spirv-bindgen lint --explain {}", rule.id())),
            &[rule.explanation()],
        );
        assert!(tested.contains(rule), "{rule:?}");
    }
    assert_contains_all(
        &directory.run_bindgen("lint --explain out-of-odrer").assert_exit_code(2).stderr,
        &["`out-of-order`"],
    );
}

/// To update the page, run `SNAPSHOTS=overwrite cargo test --test cli rule_tables`.
#[test]
fn rule_tables_match_the_source() {
    let mut tables = std::collections::BTreeMap::<Enforcement, String>::new();
    for rule in Rule::ALL {
        let table = tables
            .entry(rule.get_enforcement())
            .or_insert_with(|| "| Rule | Level | Description |\n|---|---|---|\n".to_owned());
        *table += &format!("| `{}` | {} | {} |\n", rule.id(), rule.level(), rule.explanation().lines().next().unwrap());
    }
    for (enforcement, table) in tables {
        assert_generated_section("docs/lint.md", &format!("rules-{enforcement:?}").to_lowercase(), &table);
    }
}

#[test]
fn set_is_checked_against_the_given_or_bundled_core_grammar() {
    let directory = TestDirectory::with_tiny_grammar();
    directory
        .write_file("set.json", r#"{ "instructions": [{ "opname": "A", "opcode": 1, "capabilities": ["PeekKHR"] }] }"#);
    directory.run_bindgen("generate g.json -o .").assert_exit_code(0);
    directory.run_bindgen("lint set.json spirv.json g.json").assert_exit_code(0);
    let finding = &directory.run_bindgen("lint set.json --format json").assert_exit_code(1).parse_json()["findings"][0];
    assert_eq!([&finding["rule"], &finding["level"], &finding["file"]], ["unknown-capability", "error", "set.json"]);
    assert_eq!([&finding["line"], &finding["column"]], [1, 68]);
    assert_eq!(directory.run_bindgen("lint --format json").assert_exit_code(0).parse_json()["errors"], 0);

    directory.write_file("new.json", r#"{ "revision": 1, "instructions": [{ "opname": "Revision", "opcode": 1 }] }"#);
    assert_contains_all(&directory.run_bindgen("lint new.json").assert_exit_code(1).stdout, &["[name-clash]"]);
    assert_contains_all(
        &directory.run_bindgen("lint set.json --overlay new.json").assert_exit_code(1).stdout,
        &["[overlay-conflict]"],
    );
}

#[test]
fn github_annotations_are_escaped() {
    let directory = TestDirectory::new();
    directory.write_file("a,b.json", edit_tiny_grammar(r#""Pointer""#, r#""'100%\n::error::x'""#));
    assert_eq!(
        directory.run_bindgen("lint a,b.json --format github").assert_exit_code(1).stdout,
        "::error file=a%2Cb.json,line=13,col=100,title=name-markup::\
         the string `'100%25\\n::error::x'` has markup%0Aremove the single quotes\n"
    );
}

#[test]
fn schema_accepts_real_grammars_and_rejects_invalid_ones() {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    assert_eq!(TestDirectory::new().run_successfully("spirv-bindgen schema"), GRAMMAR_SCHEMA);
    compiler.add_resource("mem:///schema.json", serde_json::from_str(GRAMMAR_SCHEMA).unwrap()).unwrap();
    let schema = compiler.compile("mem:///schema.json", &mut schemas).unwrap();
    let validate = |bytes: &[u8]| {
        schemas.validate(&serde_json::from_slice::<Value>(bytes).unwrap(), schema).map_err(|error| format!("{error:#}"))
    };

    let mut grammars = read_directory(&std::path::Path::new(PROJECT_ROOT).join("grammar"));
    grammars.retain(|name, _| name.ends_with(".grammar.json"));
    assert!(grammars.len() > 10);
    grammars.iter().for_each(|(name, bytes)| assert_eq!(validate(bytes), Ok(()), "{name}"));
    assert_eq!(validate(include_bytes!("../../examples/acme.json")), Ok(()));
    for (old, new) in [
        ("\"opcode\": 0", "\"opcod\": 0"),
        ("\"?\"", "\"+\""),
        ("Round", "Ro und"),
        ("\"1.4\"", "\"1.x\""),
        ("BitEnum", "Bits"),
    ] {
        assert!(validate(edit_tiny_grammar(old, new).as_bytes()).is_err(), "{new}");
    }
}

#[test]
fn identifiers_are_validated_for_the_selected_targets() {
    let directory = TestDirectory::new();
    directory.write_file("g.json", edit_tiny_grammar("Round", "Self")).run_bindgen("lint g.json").assert_exit_code(0);
    assert_contains_all(
        &directory.run_bindgen("lint g.json -t all").assert_exit_code(1).stdout,
        &["[keyword]", "in rust"],
    );
}

#[test]
fn overlay_passed_as_a_set_reports_a_warning() {
    let directory = TestDirectory::new();
    directory.write_file("o.json", r#"{ "instructions": [{ "opname": "OpLoad2", "opcode": 61, "class": "Memory" }] }"#);
    assert_contains_all(&directory.run_bindgen("lint o.json").assert_exit_code(0).stdout, &["warning", "`--overlay`"]);
    assert_contains_all(
        &directory.run_bindgen("lint --overlay o.json").assert_exit_code(1).stdout,
        &["[overlay-conflict]"],
    );
}

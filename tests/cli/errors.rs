//! Rejection of invalid input, and acceptance of equivalent encodings of valid input.

use spirv_bindgen::{Error, Rule};

use crate::common::{TINY_GRAMMAR, TestDirectory, assert_contains_all, edit_tiny_grammar, generate_in_memory};

/// Rows of `(old text, new text, rule, expected message)`. Each edit of the tiny grammar causes exactly one error.
/// A `^` in the new text marks the expected location.
pub(crate) const INVALID_EDITS: &[(&str, &str, Rule, &str)] = &[
    (r#""An id" }"#, r#""An id"^, }"#, Rule::InvalidJson, "comma"),
    (r#""revision": 3,"#, r#""revision": 3, ^// new"#, Rule::InvalidJson, "comment"),
    (r#""revision": 3,"#, r#""revision": 3 ^"x": 1,"#, Rule::InvalidJson, "comma missing"),
    (r#""revision": 3,"#, r#""revision": ^“3”,"#, Rule::InvalidJson, "straight double quotes"),
    (r#""capabilities": ["Shader"]"#, r#""^capabilities": "Shader""#, Rule::WrongType, "square brackets"),
    (r#"[{ "kind": "IdResult" }]"#, r#"["^IdResult"]"#, Rule::WrongType, r#"{ "kind": … }"#),
    (r#""kind": "IdRef", "doc": "An id" }"#, r#""kind": "IdRef" }, ^null"#, Rule::WrongType, "a kind in braces"),
    (r#""quantifier": "?""#, r#""quantifier": "?", "^quantifier": "*""#, Rule::DuplicateKey, "twice"),
    (r#""Round""#, r#""^spirv_HPP""#, Rule::NameClash, "in cpp11\n"),
    (r#""doc": "An id""#, r#""^doc": []"#, Rule::WrongType, "a string"),
    (r#""quantifier": "?""#, r#""^quantifier": {}"#, Rule::WrongType, "a string"),
    (r#""OpNop""#, "^12", Rule::WrongType, "a string"),
    (r#"["OpPeekNV"]"#, r#"["OpPeekNV", ^true]"#, Rule::WrongType, "a string"),
    (r#""OpNop", "opcode": 0,"#, r#""^OpNop","#, Rule::MissingKey, "`opcode`"),
    (r#""opcode": 0,"#, r#""^OPCOED": 0,"#, Rule::MisspeltKey, "`opcode`"),
    (r#""Capability", "enumerants""#, r#""Capability", "^enumerates""#, Rule::MisspeltKey, "`enumerants`"),
    (r#""parameters""#, r#""^operands""#, Rule::MisspeltKey, "`parameters`"),
    (r#""opcode": 0,"#, r#""opcode": 0, "^opcode": 1,"#, Rule::DuplicateKey, "first given here"),
    (r#""opcode": 5000"#, r#""opcode": ^65536"#, Rule::BadNumber, "65535"),
    (r#""value": 5001"#, r#""value": ^1e3"#, Rule::BadNumber, "`PeekKHR`"),
    (r#""value": 7"#, r#""value": "^+7""#, Rule::BadNumber, "not an integer"),
    (r#""0x0002""#, r#""^0x0006""#, Rule::BadNumber, "several bits"),
    (r#""minor_version": 5"#, r#""minor_version": ^256"#, Rule::BadNumber, "255"),
    (r#""Round""#, r#""^Ro\u0075nd\u001b""#, Rule::BadName, r"`Round\u{1b}`"),
    (r#""OpNop""#, r#""^9lives""#, Rule::BadName, "not an identifier in cpp, cpp11"),
    (r#"["OpPeekNV"]"#, r#"["^OpLoad"]"#, Rule::DuplicateName, "61 and 5000"),
    (
        r#""kind": "IdRef", "doc": "An id" }"#,
        r#""kind": "IdRef" }, { "category": "Id", "kind": "^IdRef" }"#,
        Rule::DuplicateName,
        "twice",
    ),
    (r#""BitEnum""#, r#""^Bitenum""#, Rule::BadCategory, "`BitEnum`"),
    (r#""ValueEnum", "kind": "Shape""#, r#""^Literal", "kind": "Shape""#, Rule::BadCategory, "has enumerants"),
    (r#""?""#, r#""^+""#, Rule::UnknownQuantifier, "`*`"),
    (r#"[{ "kind": "Shape" }]"#, r#"[{ "kind": "^Shap" }]"#, Rule::UnknownKind, "`Shape`"),
    (r#"["Matrix"]"#, r#"["^Matirx"]"#, Rule::UnknownCapability, "`Matrix`"),
    (r#""Round""#, r#""^end""#, Rule::Keyword, "in lua\n"),
    (r#""Round""#, r#""^SPV_VERSION""#, Rule::Keyword, "in cpp11\n"),
    (r#""Round""#, r#""^NULL""#, Rule::Keyword, "a macro of a standard header or a compiler in cpp11\n"),
    (r#""Round""#, r#""^INFINITY""#, Rule::Keyword, "in cpp11\n"),
    (r#""Round""#, r#""^i386""#, Rule::Keyword, "in cpp11\n"),
    (r#""Round""#, r#""^contract_assert""#, Rule::Keyword, "in cpp11\n"),
    (r#""Round""#, r#""^global""#, Rule::Keyword, "in lua\n"),
    (r#""Round""#, r#""^value""#, Rule::NameClash, "in java\n"),
    (r#""Round""#, r#""^Max""#, Rule::NameClash, "generated name `SpvShapeMax`"),
    (r#""Round""#, r#""^ToString""#, Rule::NameClash, "in c and cpp\n"),
    (r#""Round""#, r#""^Shape2x2""#, Rule::NameClash, "the other name"),
    (r#""OpNop""#, r#""^Version""#, Rule::NameClash, "`SpvVersion`"),
    (r#""value": 7"#, r#""value": ^2147483648"#, Rule::ValueTooLarge, "in csharp, java and beef\n"),
    (r#""Only for tests.""#, r#""^C:\\users""#, Rule::BannerText, "in java\n"),
    (r#""Only for tests.""#, r#""^a /+ b""#, Rule::BannerText, "in d\n"),
    (r#""Only for tests.""#, r#""^a */ b""#, Rule::BannerText, "in c\n"),
    (r#""Only for tests.""#, r#""^encoding: none""#, Rule::BannerText, "in python\n"),
    (r#""Only for tests.""#, r#""^a\u2028b""#, Rule::BannerText, "csharp"),
];

#[test]
fn each_invalid_edit_reports_one_error_at_its_location() {
    for &(old, new, rule, expected_message) in INVALID_EDITS {
        let marked = edit_tiny_grammar(old, new);
        let before = &marked[..marked.find('^').unwrap()];
        let location = (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap().chars().count() + 1);
        let Err(Error::Invalid(diagnostics)) = generate_in_memory(marked.replace('^', ""), "upstream") else {
            panic!("expected a validation error for {new}")
        };
        let actual: Vec<_> = diagnostics
            .iter()
            .map(|diagnostic| (diagnostic.rule, (diagnostic.location.line, diagnostic.location.column)))
            .collect();
        assert_eq!(actual, [(rule, location)], "{new}\n{diagnostics}");
        assert_contains_all(
            &diagnostics.to_string(),
            &[expected_message, &format!("g.json:{}:{}", location.0, location.1)],
        );
    }
}

#[test]
fn every_listed_macro_is_rejected() {
    let macros: Vec<&str> =
        include_str!("../../grammar/tables/macros.txt").lines().filter(|line| !line.starts_with('#')).collect();
    let grammar = edit_tiny_grammar(r#"["PeekNV"]"#, &serde_json::to_string(&macros).unwrap());
    let Err(Error::Invalid(diagnostics)) = generate_in_memory(grammar, "cpp11") else {
        panic!("the macros were accepted")
    };
    assert_eq!(diagnostics.errors(), macros.len());
}

#[test]
fn namespaces_that_a_language_reserves_are_rejected() {
    let directory = TestDirectory::with_tiny_grammar();
    for (namespace, target) in
        [("core", "d"), ("object.x", "d"), ("std", "cpp"), ("a::NULL", "cpp11"), ("java.spv", "java")]
    {
        let output =
            directory.run_bindgen(&format!("generate g.json -t {target} --namespace {namespace}")).assert_exit_code(2);
        assert_contains_all(&output.stderr, &[&format!("reserved name in {target}")]);
    }
    directory.run_bindgen("generate g.json --namespace acme.core").assert_exit_code(0);
}

#[test]
fn only_the_command_line_names_flags() {
    for (grammar, advice) in [
        (edit_tiny_grammar(r#""Round""#, r#""Max""#), "`-t json,python,extinst`"),
        (edit_tiny_grammar(r#""doc""#, r#""docs""#), "`--allow-key docs`"),
        (r#"{ "instructions": [] }"#.to_owned(), "`spirv-bindgen extinst`"),
    ] {
        let message = generate_in_memory(grammar.as_str(), "upstream").unwrap_err().to_string();
        assert!(!message.contains("`-") && !message.contains("spirv-bindgen"), "{message}");
        let directory = TestDirectory::new();
        assert_contains_all(
            &directory.write_file("g.json", grammar).run_bindgen("generate g.json").assert_exit_code(2).stderr,
            &[advice],
        );
    }
}

#[test]
fn identifiers_are_validated_only_for_the_selected_targets() {
    let grammar = edit_tiny_grammar(r#""Round""#, r#""class""#);
    assert_contains_all(&generate_in_memory(grammar.as_str(), "python,c").unwrap()["spirv.py"], &["'class' : 7,"]);
    assert!(generate_in_memory(grammar, "cpp11").is_err());
    // These names are valid in upstream's languages. In Haskell, `shape2x2` and `2x2` map to the same identifier.
    for (name, target) in [("Self", "rust"), ("from_u32", "rust"), ("shape2x2", "haskell")] {
        let grammar = edit_tiny_grammar("Round", name);
        assert!(generate_in_memory(grammar.as_str(), "upstream").is_ok());
        assert_contains_all(&generate_in_memory(grammar, "all").unwrap_err().to_string(), &[&format!("in {target}\n")]);
    }
}

#[test]
fn independent_errors_are_reported_together_up_to_a_limit() {
    let three_errors = edit_tiny_grammar("Round", "int")
        .replace(r#"["Matrix"]"#, r#"["Nope"]"#)
        .replace("aliases\": [\"Op", "alias\": [\"Op");
    assert_contains_all(
        &generate_in_memory(three_errors, "upstream").unwrap_err().to_string(),
        &["[keyword]", "[unknown-capability]", "[misspelt-key]", "3 errors"],
    );

    let many_errors = edit_tiny_grammar(
        r#"["Shader"]"#,
        &serde_json::to_string(&(0..9000).map(|index| format!("No{index}")).collect::<Vec<_>>()).unwrap(),
    );
    let message = generate_in_memory(many_errors, "c").unwrap_err().to_string();
    assert_contains_all(&message, &["9000 errors; 8990 not shown"]);
    assert!(message.len() < 10_000);
}

#[test]
fn minified_grammar_errors_have_an_excerpt_and_correct_columns() {
    let line = edit_tiny_grammar(r#""PeekKHR", "value""#, r#""Matrix", "value""#)
        .replace('\n', "")
        .replace(r#"["PeekKHR"]"#, "[]");
    let message = generate_in_memory(line.as_str(), "c").unwrap_err().to_string();
    let columns: Vec<_> =
        line.match_indices(r#"Matrix", "value"#).map(|(offset, _)| format!("g.json:1:{}\n", offset + 1)).collect();
    assert_contains_all(&message, &[&columns[0], &columns[1]]);
    assert!(message.lines().all(|line| line.len() < 200), "{message}");
}

#[test]
fn non_grammar_input_is_identified() {
    let generated_json = generate_in_memory(TINY_GRAMMAR, "json").unwrap().remove("spirv.json").unwrap();
    for (text, expected_message) in [
        ("", "empty"),
        ("[]", "a list"),
        ("{}", "no `magic_number`"),
        (&generated_json, "generated spirv.json"),
        (r#"{ "instructions": [] }"#, "it is an extended instruction set"),
        ("<!DOCTYPE html>", "web page"),
    ] {
        assert_contains_all(&generate_in_memory(text, "c").unwrap_err().to_string(), &[expected_message]);
    }
    assert_contains_all(
        &generate_in_memory(*b"{ \"copyright\": [\"\xa9\"] }", "c").unwrap_err().to_string(),
        &["g.json:1:18", "UTF-8"],
    );
}

#[test]
fn input_exceeding_a_limit_is_rejected() {
    let deeply_nested = edit_tiny_grammar(
        r#""revision": 3,"#,
        &format!(r#""revision": 3, "future": {}{},"#, "[".repeat(100_000), "]".repeat(100_000)),
    );
    assert_contains_all(&generate_in_memory(deeply_nested, "c").unwrap_err().to_string(), &["32 levels"]);
    assert_contains_all(
        &generate_in_memory(edit_tiny_grammar("Round", &"R".repeat(256)), "c").unwrap_err().to_string(),
        &["255"],
    );
    assert_contains_all(
        &generate_in_memory(edit_tiny_grammar("SPV_KHR_peek", &"X".repeat(1025)), "c").unwrap_err().to_string(),
        &["1024 bytes"],
    );

    assert_contains_all(
        &generate_in_memory(edit_tiny_grammar(r#""Only"#, &format!(r#"{}"Only"#, r#""","#.repeat(1000))), "c")
            .unwrap_err()
            .to_string(),
        &["1000 lines"],
    );

    let directory = TestDirectory::new();
    std::fs::File::create(directory.get_path("big.json")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_contains_all(&directory.run_bindgen("generate big.json").assert_exit_code(2).stderr, &["64 MiB"]);
    assert!(!directory.get_path("out").exists());
}

#[test]
fn equivalent_encodings_produce_identical_output() {
    let encode_utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{TINY_GRAMMAR}").encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>()
    };
    let sorted = serde_json::from_str::<serde_json::Value>(TINY_GRAMMAR).unwrap().to_string();
    let mut variants = vec![
        encode_utf16(u16::to_le_bytes),
        encode_utf16(u16::to_be_bytes),
        format!("\u{feff}{TINY_GRAMMAR}").into(),
        TINY_GRAMMAR.replace('\n', "\r\n").into(),
        sorted.into(),
    ];
    for (old, new) in [
        (r#""opcode": 61"#, r#""opcode": "0x3D""#),
        (r#""opcode": 61"#, r#""op\u0063ode": "\u00361""#),
        (r#""0x0002""#, "2"),
        (r#""opcode": 61"#, r#""opcode": 61.0"#),
        (r#""opcode": 0,"#, r#""opcode": 0, "aliases": null, "operands": [], "provisional": null, "version": "None","#),
        (r#""capabilities": ["Shader"]"#, r#""capability": "Shader""#),
        (r#"["PeekKHR"]"#, r#"["PeekNV", "PeekKHR"]"#),
        (r#""version": "1.4""#, r#""version": 1.4"#),
        (r#""revision": 3,"#, r#""revision": 3, "$schema": "x","#),
    ] {
        variants.push(edit_tiny_grammar(old, new).into());
    }
    let expected = generate_in_memory(TINY_GRAMMAR, "all").unwrap();
    for variant in variants {
        assert!(
            generate_in_memory(variant.as_slice(), "all").unwrap() == expected,
            "{}",
            String::from_utf8_lossy(&variant)
        );
    }
}

#[test]
fn unknown_key_reports_one_warning() {
    let directory = TestDirectory::new();
    directory.write_file("g.json", TINY_GRAMMAR.replace(r#""opname""#, r#""stability": { "since": [1] }, "opname""#));
    assert_eq!(directory.run_bindgen("generate g.json").assert_exit_code(0).stderr.matches("warning").count(), 1);
    assert_eq!(
        directory.run_bindgen("generate g.json -t grammar --stdout").parse_json()["instructions"][4]["stability"]["since"]
            [0],
        1
    );
    assert_eq!(directory.run_bindgen("generate -t all").assert_exit_code(0).stderr.lines().count(), 1);
}

#[test]
fn declarations_share_a_value_only_if_they_are_aliases() {
    let without_aliases =
        |text: String| text.replace(r#""aliases": ["OpPeekNV"],"#, "").replace(r#""aliases": ["PeekNV"],"#, "");
    for (declaration, is_valid_with_aliases, is_valid_without) in [
        (r#""OpNopKHR""#, true, true),
        (r#""OpNop""#, true, true),
        (r#""OpIdle", "aliases": ["OpNop"]"#, true, true),
        (r#""OpIdle""#, false, true),
        (r#""OpNopX""#, false, true),
        (r#""OpNopKHR", "operands": [{ "kind": "IdResult" }]"#, false, false),
    ] {
        let grammar = edit_tiny_grammar(
            r#"{ "opname": "OpTypeBool""#,
            &format!(r#"{{ "opname": {declaration}, "opcode": 0 }}, {{ "opname": "OpTypeBool""#),
        );
        let results = [grammar.clone(), without_aliases(grammar)].map(|text| generate_in_memory(text, "c"));
        assert_eq!(results.each_ref().map(Result::is_ok), [is_valid_with_aliases, is_valid_without], "{declaration}");
        results
            .iter()
            .filter_map(|result| result.as_ref().err())
            .for_each(|error| assert_contains_all(&error.to_string(), &["[shared-value]"]));
    }
}

#[test]
fn an_allowed_key_is_accepted_and_passed_on() {
    let directory = TestDirectory::new();
    directory
        .write_file("g.json", edit_tiny_grammar(r#""doc""#, r#""docs""#))
        .run_bindgen("generate g.json")
        .assert_exit_code(2);
    let output = directory.run_bindgen("generate g.json --allow-key docs -t grammar --stdout").assert_exit_code(0);
    assert_eq!((output.parse_json()["operand_kinds"][5]["docs"].as_str(), output.stderr.as_str()), (Some("An id"), ""));
    directory.run_successfully("spirv-bindgen lint g.json --allow-key docs");
    directory.run_successfully("buildSpvHeaders -H g.json --allow-key docs");
}

#[test]
fn a_core_grammar_without_its_numbers_gets_one_error() {
    let without_magic_number = edit_tiny_grammar(r#""magic_number": "0x07230203","#, "");
    let without_all = without_magic_number.replace(r#""major_version": 1,"#, "").replace(r#""minor_version": 5,"#, "");
    for grammar in [without_magic_number, without_all] {
        let directory = TestDirectory::new();
        let report = directory
            .write_file("g.json", grammar)
            .run_bindgen("lint g.json --format json")
            .assert_exit_code(1)
            .parse_json();
        assert_eq!(report["errors"], 1, "{report}");
        assert_contains_all(
            report["findings"][0]["message"].as_str().unwrap(),
            &["core grammar has no `magic_number`"],
        );
    }
}

#[test]
fn hints_name_the_fix() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file("o.json", r#"{ "instructions": [{ "opname": "OpNop", "aliases": ["OpIdle"] }] }"#);
    assert_contains_all(
        &directory.run_bindgen("generate g.json --overlay o.json").assert_exit_code(2).stderr,
        &["an overlay must repeat it"],
    );
    directory.write_file(
        "g.json",
        edit_tiny_grammar(
            r#"{ "opname": "OpNop""#,
            r#"{ "opname": "OpNop", "opcode": 0, "class": "Memory", "version": "1.0" }, { "opname": "OpNop""#,
        ),
    );
    assert_contains_all(
        &directory.run_bindgen("lint g.json").assert_exit_code(1).stdout,
        &["is listed twice", "delete it"],
    );
}

#[test]
fn an_escaped_copyright_line_has_its_location() {
    let message =
        generate_in_memory(edit_tiny_grammar("Only for tests.", r"C:\\users "), "upstream").unwrap_err().to_string();
    assert_contains_all(&message, &["`copyright[0]`", "g.json:2:18"]);
}

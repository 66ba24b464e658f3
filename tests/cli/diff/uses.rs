//! `--uses`.

use std::collections::BTreeSet;

use serde_json::json;

use super::{create_diff_inputs, get_changes};
use crate::common::{TINY_GRAMMAR, TestDirectory, assert_contains_all, edit_tiny_grammar};

/// Creates a directory in which `new.json` renames `OpLoad`, `Shape.Round`, `Shape.2x2` and `MemoryAccess.Volatile`.
fn create_renamed_inputs() -> TestDirectory {
    let renames = [("OpLoad", "OpLoadKHR"), ("Round", "Rounded"), ("2x2", "2x2KHR"), ("Volatile", "VolatileKHR")];
    create_diff_inputs(&renames.iter().fold(TINY_GRAMMAR.to_owned(), |grammar, (old, new)| grammar.replace(old, new)))
}

/// Asserts that the lines of `files` that end with `exact` or `possible`, and no others, have such a use.
#[track_caller]
fn assert_marked_uses(directory: &TestDirectory, sides: &str, files: &[(&str, &str)]) {
    let mut expected = BTreeSet::new();
    for (name, text) in files {
        directory.write_file(&format!("src/{name}"), text);
        for (line, number) in text.lines().zip(1..) {
            let certainty = ["exact", "possible"].into_iter().find(|certainty| line.ends_with(certainty));
            expected.extend(certainty.map(|certainty| json!([format!("src/{name}"), number, certainty]).to_string()));
        }
    }
    let changes = get_changes(directory, &format!("{sides} --uses src"));
    let uses = changes.iter().flat_map(|change| change["uses"].as_array().unwrap());
    let actual: BTreeSet<_> = uses
        .map(|found| json!([found["file"], found["line"], found["certainty"]]).to_string().replace("\\\\", "/"))
        .collect();
    assert!(actual == expected, "missing: {:?}\nunexpected: {:?}", &expected - &actual, &actual - &expected);
}

#[test]
fn c_and_cpp_spellings_are_found() {
    let c = r#"int a = SpvOpLoad; // exact
        int b = SpvOpLoadKHR + MySpvOpLoad + state.SpvOpLoad + state->SpvOpLoad + OpLoad;
        int c = '"' + SpvShape2x2; // exact
        /* SpvOpLoad */ const char *d = "\" SpvOpLoad \
            SpvOpLoad"; // SpvOpLoad \
            SpvOpLoad
        #include <SpvOpLoad.h>
        #if 0
        #ifdef A
        #endif
        it's SpvOpLoad
        #else
        int e = SpvMemoryAccessVolatileShift; // exact
        #endif
        #define LOAD SpvOpLoad // exact
        puts(SpvShapeToString(shape)); // exact"#;
    let qualified = r#"auto a = spv::Shape::Round; // exact
        auto b = ::spv::MemoryAccessMask::Volatile; // exact
        auto c = spv::Shape::ShapeRound; // exact
        auto d = Brush::Round + Box<int>::Round + brush.Round + Round(1.5);
        auto e = other::Shape::Round; // possible
        auto f = R"x()" spv::Op::OpLoad )x";
        auto g = 1'000 + spv:: /* a comment */ OpLoad; // exact
        namespace s = spv;
        using Form = s::Shape;
        auto h = Form::Round; // exact
        auto i = s::Shape2x2; // exact
        auto j = Round; // possible
        TEST(Parser, OpLoad) {} // possible
        using enum spv::Shape;
        auto k = Round; // exact"#;
    let own_names = "enum class Brush { Round, OpLoad = 3 };\nauto a = Brush::Round, b = Brush::OpLoad, c = Round;\nconst char *ShapeToString(int);\nauto d = ShapeToString(1);";
    let files = [
        ("a.c", c),
        ("qualified.cpp", qualified),
        ("own.cpp", own_names),
        ("unrelated.cpp", "auto a = Round;"),
        ("notes.md", "SpvOpLoad"),
    ];
    assert_marked_uses(&create_renamed_inputs(), "g.json new.json", &files);
}

#[test]
fn imports_aliases_and_macros_of_headers_apply_to_other_files() {
    let header = "using namespace spv;\ntypedef spv::Shape Form;\n#define OPCODE(name) Op##name\n#define CASE(x) case OPCODE(x):\n\
        #define VALUE(kind, name) Spv ## kind ## name\n#define SHAPE(name) \\\n spv::Shape::name";
    let source = "CHECK(OpLoad); // exact\nauto a = Form::Round; // exact\nCASE(Load) // possible\nVALUE(Shape, 2x2); // possible\n\
        OPCODE(Nop); OTHER(Load); int Load;\n#define LIST(X) X(Load) // possible";
    let files = [("z.h", header), ("a.cpp", source), ("b.cpp", "SHAPE(Round); // possible")];
    assert_marked_uses(&create_renamed_inputs(), "g.json new.json", &files);
}

#[test]
fn spellings_of_the_other_languages_are_found() {
    let python = r#"a = spv['Op']["OpLoad"]  # exact
b = load()["Shape"].get("Round")  # exact
c = ["OpLoad"], "Round", ''' spv['Op']['OpLoad']
'''  # spv['Op']['OpLoad']
shapes = spv["Shape"]
d = f"{{Round}} {shapes['Shape2x2']}"  # exact
e = table["OpLoad"]  # possible"#;
    let lua = "a = spv.Shape.Round -- exact\nb = spv['MemoryAccessMask'].Volatile -- exact\n--[==[ ]]\nspv.Op.OpLoad ]==] c = [[spv.Op.OpLoad]]\nd = 'a'..spv.Op.OpLoad -- exact";
    let csharp = r#"var a = Spv.Specification.Shape.Round; // exact
        #region Shape.Round's
        var b = @"\"" Shape.Round" + """ " Shape.Round """ + Brush.Round;
        var c = $"{Specification.Op.OpLoad}"; // exact
        using static Spv.Specification.Shape;
        var d = Round; // exact"#;
    let java = "switch (x) { case Round: } // possible\nvar a = Spv.Op.OpLoad; // exact\nvar b = \"\"\"\n\" Spv.Op.OpLoad\"\"\";";
    let d = "auto a = spv.Shape._2x2; // exact\n/+ /+ +/ Shape.Round +/ auto b = `Shape.Round` ~ r\"\\\";\nauto c = Op.OpLoad; // exact";
    let rust = r##"fn f<'a>(c: char) -> bool { c == '"' && spirv::Op::Load == op } // exact
        /* /* */ Op::Load */ const A: &str = r#"" Op::Load"#;
        let b = MemoryAccess::VOLATILE; // exact
        use spirv::Shape::*;
        match shape { Round => {} } // exact"##;
    let haskell = "f' = Shape.Round -- exact\n{- {- -} Shape.Round -} g = \"Shape.Round\"";
    let files = [
        ("A.hs", haskell),
        ("a.py", python),
        ("a.lua", lua),
        ("A.cs", csharp),
        ("A.java", java),
        ("a.d", d),
        ("a.rs", rust),
    ];
    assert_marked_uses(&create_renamed_inputs(), "g.json new.json", &files);
}

#[test]
fn operands_and_patterns_are_not_declarations() {
    let cpp = "int a = b xor SpvOpLoad; // exact\nint c = sizeof SpvOpLoad; // exact\n\
        enum Limit { Last = MAX(1, SpvOpLoad) }; // exact\nint d = SpvOpLoad; // exact";
    let rust = "use spirv::Shape::*;\nif let Round = shape {} // exact\nlet a = Round; // exact";
    let haskell = "import Language.SpirV.OpCode\nf OpLoad = 1 -- exact\ng = h OpLoad (i 1) -- exact\n\
        j = k --> Shape.Round -- exact\n--- Shape.Round";
    let files = [
        ("a.cpp", cpp),
        ("a.rs", rust),
        ("A.hs", haskell),
        ("B.hs", "import Project.Prelude\nf OpLoad = 1 -- possible"),
        ("A.java", "switch (shape) { case Other, Round, Last -> 1; } // possible"),
        ("table.h.in", "int a = SpvOpLoad; // exact"),
        ("upper.C", "auto a = spv::Shape::Round; // exact"),
    ];
    assert_marked_uses(&create_renamed_inputs(), "g.json new.json", &files);
}

#[test]
fn name_after_a_macro_is_a_possible_use() {
    let c = "RETURN SpvOpLoad; // possible\nRETURN SpvShapeToString(a); // possible\nint b = SpvOpLoad; // exact\n\
        #define LOAD SpvOpLoad; // exact";
    let files = [("a.c", c), ("own.cpp", "int OpLoad;\nT ShapeRound;\nUINT Round;")];
    assert_marked_uses(&create_renamed_inputs(), "g.json new.json", &files);
}

#[test]
fn comments_hide_directives_in_disabled_lines() {
    let source = r#"#if 0 /*
        #endif */
        /*
        #endif
        #if A
        */ SpvOpLoad;
        puts("/*"); // /*
        it's SpvOpLoad
        #elif 0
        SpvOpLoad;
        /* a comment */ #endif
        SpvOpLoad; // exact"#;
    assert_marked_uses(&create_renamed_inputs(), "g.json new.json", &[("a.c", source)]);
}

#[test]
fn lone_carriage_return_ends_a_line() {
    let directory = create_renamed_inputs();
    directory.run_bindgen("generate g.json -t cpp").assert_exit_code(0);
    directory.write_file("old.hpp", directory.read_file("out/spirv.hpp").replace('\n', "\r"));
    directory.write_file("a.c", "// a\r#if 0\rSpvOpLoad;\r#endif\r\n SpvOpLoad;\r");
    let changes = get_changes(&directory, "old.hpp new.json --uses a.c");
    let uses = changes.iter().flat_map(|change| change["uses"].as_array().unwrap());
    let positions: BTreeSet<_> = uses.map(|found| format!("{}:{}", found["line"], found["column"])).collect();
    assert_eq!(positions, ["5:2".to_owned()].into());
}

#[test]
fn added_enumerator_is_found_as_the_header_spells_it() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.run_bindgen("generate g.json -t c").assert_exit_code(0);
    let additions = [
        ("SpvShapeMax", "MyShape = 9"),
        ("SpvOpMax", "OpMine = 9"),
        ("SpvMemoryAccessMax", "MyShift = 9"),
        ("SpvMemoryAccessMaskNone", "MyMask = 512, SpvMemoryAccessOther = 1024"),
    ];
    let header = additions.iter().fold(directory.read_file("out/spirv.h"), |header, (next, added)| {
        header.replace(&format!("{next} ="), &format!("{added}, {next} ="))
    });
    directory.write_file("old.h", header);
    let source = "MyShape; // exact\nOpMine; // exact\nMyShift; // exact\nMyMask; // exact\n\
        SpvMemoryAccessOther; // exact\nMy + Other;";
    assert_marked_uses(&directory, "old.h g.json", &[("a.c", source)]);
    assert_contains_all(&directory.run_bindgen("diff old.h g.json").stdout, &["gone in C and C++: MyShape\n"]);
}

#[test]
fn indirect_aliases_are_followed() {
    let header = "struct A { using Kind = spv::Shape; };\nstruct B { using Kind = spv::Op; };\n#define API spv";
    let cpp = "auto a = Kind::Round; // exact\nusing Form = A::Kind;\nauto b = Form::Round; // exact\n\
        typedef enum spv::Shape Tag;\nauto c = Tag::Round; // exact\n#define SHAPE spv::Shape\n\
        auto d = SHAPE::Round; // exact\nauto e = API::ShapeRound; // exact\nauto f = decltype(a)::Round; // possible\n\
        using enum Form;\nauto g = Round; // exact";
    let files = [
        ("z.h", header),
        ("a.cpp", cpp),
        ("a.rs", "let a = crate::Opcode::Load; // exact\nlet b = Kind::Round;"),
        ("b.rs", "impl Parse for spirv::Shape { fn f() -> Self { Self::Round } } // possible"),
        ("z.rs", "pub use spirv::Op as Opcode;"),
        ("A.cs", "var a = Form.Round; // exact\nvar b = OpLoad; // exact"),
        ("Z.cs", "global using Form = Spv.Specification.Shape;\nglobal using static Spv.Specification.Op;"),
    ];
    assert_marked_uses(&create_renamed_inputs(), "g.json new.json", &files);
}

#[test]
fn interpolated_expressions_may_contain_strings() {
    let csharp = r#"var a = $"{(b ? "c" : "d")} {Shape.Round}"; // exact
        var e = $@"""{f:0'0} \" + Shape.Round; // exact
        var g = $$"""{ Shape.Round }""";
        var h = $$"""{ {{Shape.Round}} }"""; // exact"#;
    let python = r#"a = f"{spv["Op"]["OpLoad"]}"  # exact
b = Rf"{c:'>{d}} \{spv['Shape']['Round']}"  # exact
e = spv[u"Shape"][u"Round"]  # exact"#;
    let kotlin = r#"val a = "${name("b")} ${Spv.Op.OpLoad}" // exact
        val c = """"d\"""" + Spv.Op.OpLoad // exact
        /* /* */ Spv.Op.OpLoad */ val e = "{Spv.Op.OpLoad} \${Spv.Op.OpLoad}""#;
    let files = [("A.cs", csharp), ("a.py", python), ("A.kt", kotlin)];
    assert_marked_uses(&create_renamed_inputs(), "g.json new.json", &files);
}

#[test]
fn spellings_of_set_headers_are_found() {
    let directory = TestDirectory::new();
    directory.copy_from_project("grammar", "new");
    for (set, name) in
        [("glsl.std.450", "Sinh"), ("opencl.std.100", "fmax_common"), ("nonsemantic.debugbreak", "DebugBreak")]
    {
        let path = format!("new/extinst.{set}.grammar.json");
        directory
            .write_file(&path, directory.read_file(&path).replace(&format!("\"{name}\""), &format!("\"{name}2\"")));
    }
    let source = "int a = GLSLstd450Sinh; // exact\nint b = OpenCLLIB::FMax_common; // exact\nint c = OpenCLLIB::Entrypoints::FMax_common; // exact\n\
        int d = OpenCLstd_FMax_common; // exact\nint e = NonSemanticDebugBreakDebugBreak; // exact\nint f = GLSLstd450Sin + Sinh;";
    assert_marked_uses(
        &directory,
        "bundled new -t cpp11",
        &[("a.cpp", source), ("GLSL.std.450.h", "int a = GLSLstd450Sinh;")],
    );
}

#[test]
fn constants_of_the_decoders_are_found() {
    let directory = create_diff_inputs(&TINY_GRAMMAR.replace("\"Shape\"", "\"Form\""));
    let set = r#"{ "instructions": [{ "opname": "Note", "opcode": 1 }] }"#;
    directory.write_file("old/spirv.core.grammar.json", TINY_GRAMMAR).write_file("old/extinst.acme.grammar.json", set);
    directory.write_file("new/spirv.core.grammar.json", directory.read_file("new.json"));
    let files = [
        ("a.c", "SPV_DECODER_KIND_Shape; // exact\nSPV_DECODER_SET_Acme; // exact\nSPV_DECODER_KIND_Capability;"),
        ("a.rs", "OperandKind::Shape; // exact\nExtInstSet::Acme; // exact\nOperandKind::Capability;"),
    ];
    assert_marked_uses(&directory, "old new", &files);
}

#[test]
fn named_targets_and_the_namespace_select_the_spellings() {
    let source =
        "auto a = acme::Shape::Round; // exact\nauto b = SpvShapeRound;\nauto c = spv::Shape::Round; // possible";
    assert_marked_uses(&create_renamed_inputs(), "g.json new.json -t cpp11 --namespace acme", &[("a.cpp", source)]);
}

#[test]
fn generated_ignored_and_binary_files_are_skipped() {
    let directory = create_renamed_inputs();
    directory.run_bindgen("generate g.json -t all -o src/generated").assert_exit_code(0);
    let files = [
        (".gitignore", "build/"),
        ("build/a.c", "SpvOpLoad"),
        ("binary.c", "\0 SpvOpLoad"),
        (".ci/a.c", "SpvOpLoad // exact"),
    ];
    assert_marked_uses(&directory, "g.json new.json", &files);
    directory.write_file("docs/a.md", "");
    for paths in ["src/generated", "docs", "src --uses docs", "absent"] {
        directory.run_bindgen(&format!("diff g.json new.json --uses {paths}")).assert_exit_code(2);
    }
}

#[test]
fn file_that_quotes_a_marker_of_generated_code_is_searched() {
    let notice = "This header is automatically generated by the same tool";
    for start in [
        format!("// Checks for \"{notice}\"."),
        format!("const char *a = R\"(\n// {notice}\n#define SPV_VERSION 1\n#define SPV_REVISION 1\n)\";"),
        "#ifndef SPIRV_UNIFIED1_DebugInfo_H_\n#error\n#endif".to_owned(),
        "#ifndef SPV_REVISION\n#define SPV_REVISION 0\n#endif".to_owned(),
    ] {
        let source = start + "\nint b = SpvOpLoad; // exact";
        assert_marked_uses(&create_renamed_inputs(), "g.json new.json", &[("a.cpp", &source)]);
    }
}

#[test]
fn position_is_independent_of_the_encoding_and_of_the_file_size() {
    let directory = create_renamed_inputs();
    let text = "\u{feff}int a;\r\n/* é */\tSpvOpLoad;\r\n";
    directory
        .write_file("src/a.c", text)
        .write_file("src/b.c", text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>());
    directory.write_file("src/c.c", b"int a; // \xe9\n/* \xe9 */ SpvOpLoad;");
    let changes = get_changes(&directory, "g.json new.json --uses src --uses ./src/a.c");
    let expected = ["a", "b", "c"].map(|name| {
        let file = std::path::Path::new("src").join(format!("{name}.c"));
        json!({ "file": file, "line": 2, "column": 9, "identifier": "SpvOpLoad", "certainty": "exact", "replacement": "SpvOpLoadKHR" })
    });
    assert_eq!(changes[0]["uses"], json!(expected));
    assert_marked_uses(
        &create_renamed_inputs(),
        "g.json new.json",
        &[("a.cpp", &"f(spv::Shape::Round); // exact\n".repeat(2000))],
    );
}

#[test]
fn gate_counts_only_the_changes_that_have_a_use() {
    let aliases = r#"["OpPeekNV"]"#;
    for (new, unaffected, affected) in [
        (edit_tiny_grammar(r#""value": 7"#, r#""value": 8"#), "SpvShape2x2", "SpvShapeRound"),
        (edit_tiny_grammar(r#"[{ "kind": "Shape" }]"#, "[]"), "SpvOpLoad", "SpvOpPeekNV"),
        (edit_tiny_grammar("1.4", "1.5"), "SpvOpLoad", "SpvOpCopyLogical"),
        (edit_tiny_grammar(aliases, "[]"), "SpvOpPeekKHR", "SpvOpPeekNV"),
        (
            edit_tiny_grammar(aliases, r#"["OpPeekNV", "OpPeekAMD"]"#),
            "SpvOpPeekKHR; SpvShapeToString(a)",
            "SpvOpToString(a)",
        ),
        (TINY_GRAMMAR.replace("\"Shape\"", "\"Form\""), "SpvCapability a", "SpvShape a"),
        (TINY_GRAMMAR.replace("\"Shape\"", "\"Form\""), "SpvOpMax", "SpvShapeMax"),
        (TINY_GRAMMAR.replace("MemoryAccess", "Access"), "SpvShapeMax", "SpvMemoryAccessMaskNone"),
    ] {
        let directory = create_diff_inputs(&new);
        for (source, exit_code) in [(unaffected, 0), (affected, 1)] {
            directory
                .write_file("a.c", source)
                .run_bindgen("diff g.json new.json --uses a.c --fail-on source")
                .assert_exit_code(exit_code);
        }
    }
}

#[test]
fn reports_lead_with_the_uses_and_count_the_rest() {
    let directory = create_renamed_inputs();
    let kind = r#""An id" }, { "category": "Literal", "kind": "LiteralHalf" },"#;
    directory.write_file("new.json", directory.read_file("new.json").replace(r#""An id" },"#, kind));
    directory.write_file("a.c", "\tif (op == SpvOpLoad) {} // <b>`\x1b\n#define S(x) SpvShape##x\nS(Round)");
    let render_report = |format: &str| {
        directory.run_successfully(&format!("spirv-bindgen diff g.json new.json --uses a.c --format {format}"))
    };
    assert_eq!(
        render_report("text"),
        "Breaking for this code: 1 lost name, 1 possible break and 1 new operand kind.
A name stops compiling on 1 line in the 1 source file searched.
The rest does not affect this code: 2 source breaks.

Stops compiling (1)
  Renamed; the old name no longer compiles (1)
    OpLoadKHR (61): OpLoad → OpLoadKHR
      a.c:1:12: if (op == SpvOpLoad) {} // <b>`\\u{1b}  → SpvOpLoadKHR

Possibly used (1)
  Renamed; the old name no longer compiles (1)
    Shape.Rounded (7): Round → Rounded
      a.c:3:3: S(Round)

New operand kinds (1)
  A hand-written table of kinds may need them (1)
    LiteralHalf
"
    );
    for format in ["markdown", "html"] {
        let report = render_report(format);
        assert_contains_all(&report, &["a.c:1:12", "SpvOpLoadKHR", "LiteralHalf", "2 source breaks"]);
        assert!(!report.contains("<b>") && !report.contains('\x1b'), "{report}");
    }
    assert_contains_all(
        &render_report("github"),
        &[
            "::error file=a.c,line=1,col=12,title=renamed::",
            "Use SpvOpLoadKHR instead.\n::warning file=a.c,line=3,col=3,",
        ],
    );
}

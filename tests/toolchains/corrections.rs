//! Each defect of upstream's headers is reproduced by default and fixed by `--corrected`.

use crate::common::TestDirectory;
use crate::{C_COMMAND, CPP_COMMAND, compile_and_run};

/// Returns true if `program` compiles against the headers generated with `flags`, and exits with code 0.
fn builds_and_succeeds(flags: &str, compiler: &str, program: &str) -> bool {
    let directory = TestDirectory::new();
    directory.write_file("main.c", program).run_bindgen(&format!("generate {flags}")).assert_exit_code(0);
    directory.run_command(&format!("{compiler} main.c -o program")).exit_code == 0
        && directory.run_command(&format!("'{}'", directory.get_path("program").display())).exit_code == 0
}

#[track_caller]
fn assert_corrected(compiler: &str, program: &str) {
    assert!(!builds_and_succeeds("", compiler, program), "the default output does not reproduce the defect");
    assert!(builds_and_succeeds("--corrected", compiler, program), "the corrected output has the defect");
}

#[test]
#[ignore = "requires gcc"]
fn inline_functions_link_without_optimisation() {
    assert_corrected(
        &format!("{C_COMMAND} -O0"),
        "#include \"spirv.h\"\nint main(void) { return *SpvDimToString(SpvDim1D) != '1'; }",
    );
}

#[test]
#[ignore = "requires g++ and X11's headers"]
fn none_enumerant_does_not_conflict_with_x11() {
    assert_corrected(CPP_COMMAND, "#include <X11/Xlib.h>\n#include \"spirv.hpp11\"\nint main() { return None; }");
    let program = "#include <X11/Xlib.h>\n#include \"spirv.hpp11\"\nint main() { return int(spv::SamplerAddressingMode::None_) + None; }";
    assert!(builds_and_succeeds("--corrected", CPP_COMMAND, program));
    assert!(builds_and_succeeds(
        "--corrected",
        CPP_COMMAND,
        "#include \"spirv.hpp11\"\nint main() { return int(spv::SamplerAddressingMode::None); }"
    ));
}

#[test]
#[ignore = "requires g++"]
fn both_cpp_headers_work_in_one_translation_unit() {
    let main = "int main() { return int(N::DimCube) - int(N_scoped::Dim::Cube); }";
    for includes in
        ["#include \"spirv.hpp\"\n#include \"spirv.hpp11\"\n", "#include \"spirv.hpp11\"\n#include \"spirv.hpp\"\n"]
    {
        assert_corrected(CPP_COMMAND, &format!("{includes}{}", main.replace("N:", "spv:").replace("N_", "spv_")));
        assert!(builds_and_succeeds(
            "--corrected --namespace a::N",
            CPP_COMMAND,
            &format!("{includes}using namespace a;\n{main}")
        ));
    }
}

#[test]
#[ignore = "requires g++"]
fn namespace_separates_two_headers() {
    let directory = TestDirectory::new();
    directory.run_bindgen("generate -t cpp").assert_exit_code(0);
    directory.write_file(
        "main.cpp",
        "#include \"spirv.hpp\"\n#include \"spirv.hpp11\"\nint main() { return spv::DimCube - int(mine::Dim::Cube); }",
    );
    for flags in ["", "--corrected"] {
        directory.run_bindgen(&format!("generate -t cpp11 --namespace mine {flags}")).assert_exit_code(0);
        compile_and_run(&directory, CPP_COMMAND, "main.cpp");
    }
    assert!(
        directory
            .run_bindgen("generate --namespace class")
            .assert_exit_code(2)
            .stderr
            .contains("keyword or a reserved name in cpp")
    );
}

#[test]
#[ignore = "requires g++ with UBSan"]
fn mask_complement_has_defined_behaviour() {
    let program = "#include \"spirv.hpp\"\nint main() { volatile spv::MemoryAccessMask m = ~spv::MemoryAccessAlignedMask; return m == 0; }";
    assert_corrected(&format!("{CPP_COMMAND} -fsanitize=undefined -fno-sanitize-recover=all"), program);
    assert!(builds_and_succeeds("--corrected", &format!("{CPP_COMMAND} -std=c++03"), program));
}

#[test]
#[ignore = "requires g++"]
fn to_string_returns_the_canonical_name() {
    let name = "SpvCapabilityToString(SpvCapabilityUniformAndStorageBuffer16BitAccess)";
    assert_corrected(CPP_COMMAND, &format!("#include \"spirv.h\"\nint main() {{ return *{name} != 'U'; }}"));
}

#[test]
#[ignore = "requires gcc"]
fn revision_matches_the_grammar() {
    let grammar: serde_json::Value =
        serde_json::from_str(include_str!("../../grammar/spirv.core.grammar.json")).unwrap();
    let revision = &grammar["revision"];
    assert_corrected(
        C_COMMAND,
        &format!(
            "#include \"spirv.h\"\nint main(void) {{ return SPV_REVISION != {revision} || SpvRevision != {revision}; }}"
        ),
    );
}

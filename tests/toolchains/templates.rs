//! The example templates.

use crate::common::{TestDirectory, assert_contains_all};
use crate::{C_COMMAND, compile_and_run, generate_with_programs, get_shared_path};

fn copy_example_templates() -> TestDirectory {
    let directory = generate_with_programs("-t c");
    directory.copy_from_project("examples/templates", ".");
    directory
}

#[test]
#[ignore = "requires gcc and ../shared"]
fn statement_table_compiles() {
    let directory = copy_example_templates();
    directory.write_file("main.c", "#include \"spirv.h\"\nenum { F, T };\nstatic int is_statement(SpvOp op) { switch (op) {\n#define DECORATE_OP(a, n) case Spv##n: return a;\n\
        #include \"table.inc\"\ndefault: return 2; } }\nint main(void) { return is_statement(SpvOpName) != F || is_statement(SpvOpStore) != T || is_statement(SpvOpDecorateString) != F; }");
    let render_table =
        |data: &str| directory.run_bindgen(&format!("render statements.inc.j2 --data {data} -o table.inc"));
    render_table("statements.json").assert_exit_code(0);
    compile_and_run(&directory, C_COMMAND, "main.c");

    // This real-world table refers to an opcode that has since been renamed, and omits all newer opcodes.
    directory.copy_from_project(&get_shared_path("facts/statement-ops.json"), "full.json");
    assert_contains_all(
        &render_table("full.json").assert_exit_code(2).stderr,
        &["`OpFunctionPointerINTEL`", "`OpConstantFunctionPointerINTEL`"],
    );
    let renamed = directory.read_file("full.json").replace("OpFunctionPointerINTEL", "OpConstantFunctionPointerINTEL");
    directory.write_file("full.json", &renamed);
    assert_contains_all(&render_table("full.json").assert_exit_code(2).stderr, &["is not classified"]);
    directory.write_file("full.json", renamed.replacen('{', "{ \"default\": false,", 1));
    render_table("full.json").assert_exit_code(0);
    compile_and_run(&directory, C_COMMAND, "main.c");
}

#[test]
#[ignore = "requires gcc and ../shared"]
fn opencl_lists_compile() {
    let directory = copy_example_templates();
    directory.write_file("main.c", "#include <stdio.h>\n#include \"spirv.h\"\n\
        enum {\n#define OPENCL_EXTENSIONS\n#define _SPIRV_OP(x) x,\n#include \"opencl.inc\"\n#undef OPENCL_EXTENSIONS\n#undef _SPIRV_OP\ncount };\n\
        static const struct { const char *name; SpvOp op; } map[] = {\n#define OPENCL_BUILTINS\n#define _SPIRV_OP(x, y) { #x, SpvOp##y },\n#include \"opencl.inc\"\n};\n\
        int main(void) { printf(\"%d %zu %s=%d\", count, sizeof map / sizeof *map, map[0].name, map[0].op); }");
    for (data, expected) in [
        ("opencl.json".to_owned(), "2 3 dot=148"),
        (get_shared_path("facts/opencl-builtins.json"), "24 104 atom_add=234"),
    ] {
        directory.run_bindgen(&format!("render opencl.inc.j2 --data '{data}' -o opencl.inc")).assert_exit_code(0);
        assert_eq!(compile_and_run(&directory, C_COMMAND, "main.c"), expected);
    }
}

#[test]
#[ignore = "requires glslang and SPIRV-Tools"]
fn hlsl_header_compiles() {
    let directory = copy_example_templates();
    directory.run_bindgen("render spirv.hlsli.j2 --data spirv.hlsli.json -o spirv.hlsli").assert_exit_code(0);
    directory.write_file("main.hlsl", "#include \"spirv.hlsli\"\nuint main() : SV_Target { return SpvOpControlBarrier * 1000 + SpvMemorySemanticsAcquireMask * 10 + SpvScopeSubgroup; }");
    directory.run_successfully("glslangValidator -D -V -S frag -e main main.hlsl -o module.spv");
    assert_contains_all(&directory.run_successfully("spirv-dis module.spv"), &["OpConstant %uint 224023"]);
}

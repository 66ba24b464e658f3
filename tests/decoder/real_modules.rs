//! The examples on compiled shaders and libclc, checked with SPIRV-Tools.

use crate::programs::{
    assert_same_lines, build_programs, compile_fixtures, encode_words, format_spirv_tools_arguments, generate_decoders,
    quote_program, read_words,
};

const LIBCLC_MODULES: [&str; 2] = ["/usr/lib/clc/spirv-mesa3d-.spv", "/usr/lib/clc/spirv64-mesa3d-.spv"];
const BOUND_OFFSET: usize = 3;

#[test]
#[ignore = "requires clang, gcc, SPIRV-Tools, glslang and libclc"]
fn operands_equal_those_of_spirv_tools() {
    let directory = generate_decoders("");
    build_programs(&directory, &["dump_operands"]);
    directory.run_successfully(&format!("gcc -Iout spirv_tools_dump.c {} -o oracle", format_spirv_tools_arguments()));
    for module in compile_fixtures(&directory).iter().map(String::as_str).chain(LIBCLC_MODULES) {
        let expected = directory.run_successfully(&format!("{} {module}", quote_program(&directory, "oracle")));
        assert!(expected.lines().count() > 20, "{module}");
        for program in ["c_dump_operands", "rust_dump_operands"] {
            let actual = directory.run_successfully(&format!("{} {module}", quote_program(&directory, program)));
            assert_same_lines(&actual, &expected, &format!("{program} {module}"));
        }
    }
}

#[test]
#[ignore = "requires clang, SPIRV-Tools, glslang and libclc"]
fn compacted_modules_are_valid_and_equivalent() {
    let directory = generate_decoders("");
    build_programs(&directory, &["compact_ids"]);
    let compact_ids = |program: &str, input: &str| {
        directory.run_successfully(&format!("{} {input} compact.spv", quote_program(&directory, program)));
        read_words(&directory, "compact.spv")
    };
    // Disassembling and assembling renumbers the ids by first use, so equivalent modules become equal.
    let canonicalize = |module: &str| {
        directory.run_successfully(&format!("spirv-dis --raw-id {module} -o text"));
        directory.run_successfully("spirv-as text -o canonical.spv");
        read_words(&directory, "canonical.spv")
    };
    let fixtures = compile_fixtures(&directory);
    let mut valid_count = 0;
    for module in fixtures.iter().map(String::as_str).chain(LIBCLC_MODULES) {
        let is_valid = directory.run_command(&format!("spirv-val {module}")).exit_code == 0;
        let compacted = compact_ids("c_compact_ids", module);
        assert!(compact_ids("rust_compact_ids", module) == compacted, "C and Rust differ on {module}");
        if is_valid {
            directory.run_successfully("spirv-val compact.spv");
            valid_count += 1;
        }
        let canonical = canonicalize(module);
        assert!(canonicalize("compact.spv") == canonical, "{module} changed its meaning");
        assert_eq!(compacted[BOUND_OFFSET], canonical[BOUND_OFFSET], "{module}");
    }
    assert!(valid_count >= 5, "spirv-val accepts only {valid_count} of the original modules");

    // The first fixture has the id 1000.
    let original = read_words(&directory, &fixtures[0]);
    let compacted = compact_ids("c_compact_ids", &fixtures[0]);
    assert!(compacted[BOUND_OFFSET] < original[BOUND_OFFSET]);
    directory.write_file("swapped.spv", encode_words(original.iter().map(|word| word.swap_bytes())));
    directory.write_file("unknown.spv", encode_words(original.iter().copied().chain([2 << 16 | 60000, 1])));
    for program in ["c_compact_ids", "rust_compact_ids"] {
        assert!(compact_ids(program, "swapped.spv").into_iter().map(u32::swap_bytes).eq(compacted.iter().copied()));
        let output = directory.run_command(&format!("{} unknown.spv rejected.spv", quote_program(&directory, program)));
        let expected = format!("unknown.spv: word {}: the grammar does not describe", original.len() + 1);
        assert!(output.assert_exit_code(1).stderr.contains(&expected), "{program}");
        assert!(!directory.get_path("rejected.spv").exists());
    }
}

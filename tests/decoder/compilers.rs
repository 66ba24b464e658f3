//! The generated files in real compilers: warnings, linking, prefixes and size.

use crate::common::TestDirectory;
use crate::programs::{C_WARNINGS, create_source_directory, generate_decoders, quote_program};

const IMPLEMENTATION: &str = "#define SPV_DECODER_IMPLEMENTATION\n#include \"spirv_decoder.h\"\n";
const INTERFACE: &str = "#include \"spirv_decoder.h\"\n";

/// Asserts that clippy accepts the Rust decoder in a `no_std` crate.
#[track_caller]
pub(crate) fn lint_rust_decoder(directory: &TestDirectory) {
    let source =
        "//! A decoder.\n#![no_std]\n#![forbid(unsafe_code, missing_docs)]\ninclude!(\"out/spirv_decoder.rs\");\n";
    directory.write_file("decoder.rs", source);
    directory.run_successfully(
        "clippy-driver --edition 2024 --crate-type lib --emit metadata -D warnings -D clippy::pedantic decoder.rs",
    );
}

#[test]
#[ignore = "requires gcc, clang and clippy"]
fn decoders_compile_without_warnings() {
    let directory = generate_decoders("");
    directory.write_file("implementation.c", [INTERFACE, IMPLEMENTATION, IMPLEMENTATION].concat());
    directory.write_file("interface.c", INTERFACE);
    let cpp_warnings = "-x c++ -Wold-style-cast -Wzero-as-null-pointer-constant";
    for compiler in ["gcc", "clang"] {
        for language in [
            "-std=c99 -O2",
            "-std=c2x -DSPV_DECODER_NO_NAMES",
            &format!("{cpp_warnings} -std=c++11 -O2"),
            &format!("{cpp_warnings} -std=c++20"),
        ] {
            let warnings = format!("{C_WARNINGS} -Wsign-conversion -Wshadow -Wcast-qual -Wundef");
            directory
                .run_successfully(&format!("{compiler} {language} {warnings} -Iout -c implementation.c interface.c"));
        }
    }
    directory.write_file("wrapped.cpp", format!("extern \"C\" {{\n{IMPLEMENTATION}}}\nint begin, end;\n"));
    for compiler in ["g++", "clang++"] {
        directory.run_successfully(&format!("{compiler} {C_WARNINGS} -Iout -fsyntax-only wrapped.cpp"));
    }
    lint_rust_decoder(&directory);
    directory.run_successfully("rustc --edition 2021 --crate-type lib --emit metadata -D warnings decoder.rs");
    directory.run_successfully("rustdoc --edition 2024 -D warnings decoder.rs");
}

#[test]
#[ignore = "requires gcc and g++"]
fn cpp_ranges_link_with_one_copy_of_the_tables() {
    let directory = create_source_directory();
    directory.run_bindgen("generate -t cpp11,c-decoder").assert_exit_code(0);
    directory.write_file("implementation.c", IMPLEMENTATION).write_file("interface.c", INTERFACE);
    directory.run_successfully("gcc -std=c99 -Iout -c implementation.c interface.c");
    directory.run_successfully(&format!("g++ -std=c++11 {C_WARNINGS} -Iout -c ranges.cpp"));
    directory.run_successfully("g++ ranges.o implementation.o interface.o -o ranges");
    directory.run_successfully(&quote_program(&directory, "ranges"));

    let symbols = directory.run_successfully("nm --defined-only ranges");
    for table in ["spv_decoder_steps_", "spv_decoder_symbols_", "spv_decoder_names_"] {
        assert_eq!(symbols.matches(table).count(), 1, "{table}");
    }
    assert_eq!(directory.run_successfully("nm --defined-only interface.o"), "");
    // Without relocations, a symbol in `.data` or `.bss` is mutable.
    directory.run_successfully("gcc -std=c99 -fno-pic -Iout -c implementation.c");
    for line in directory.run_successfully("nm --portability implementation.o").lines() {
        let [name, symbol_type, ..] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let is_allowed_import = ["memcpy", "memset", "strcmp", "__stack_chk_fail"].contains(&name);
        assert!("tTrR".contains(symbol_type) || is_allowed_import, "{line}");
    }
}

#[test]
#[ignore = "requires gcc"]
fn program_without_names_is_under_100_kb() {
    let directory = generate_decoders("");
    directory.run_successfully("gcc -std=c99 -O2 -Iout dump_operands.c -o dump_operands");
    let size = directory.get_path("dump_operands").metadata().unwrap().len();
    assert!(size < 100_000, "{size}");
}

#[test]
#[ignore = "requires g++"]
fn decoders_with_different_namespaces_coexist() {
    let directory = generate_decoders("");
    directory.run_bindgen("generate g.json -t c-decoder --namespace acme::spirv -o tiny").assert_exit_code(0);
    assert!(!directory.read_file("tiny/spirv_decoder.h").to_lowercase().contains("spv_decoder"));
    let source = "#define ACME_SPIRV_DECODER_IMPLEMENTATION\n#include \"tiny/spirv_decoder.h\"\n\
        int main() { return !acme_spirv_decoder_find_opcode_by_name(\"OpPeekNV\") || spv_decoder_find_opcode_by_name(\"OpPeekNV\"); }";
    directory.write_file("both.cpp", [IMPLEMENTATION, source].concat());
    directory.run_successfully(&format!("g++ {C_WARNINGS} -Iout both.cpp -o both"));
    directory.run_successfully(&quote_program(&directory, "both"));
}

#[test]
#[ignore = "requires crates.io"]
fn rust_decoder_works_with_the_rust_target() {
    let directory = create_source_directory();
    directory.run_bindgen("generate -t rust,rust-decoder").assert_exit_code(0);
    let manifest = "[package]\nname = \"rust_types\"\nedition = \"2024\"\n[[bin]]\nname = \"rust_types\"\n\
        path = \"rust_types.rs\"\n[dependencies]\nbitflags = \"2\"\n[workspace]\n";
    std::fs::remove_dir_all(directory.get_path("src")).unwrap();
    directory.write_file("Cargo.toml", manifest);
    assert_eq!(directory.run_command("cargo run --quiet").assert_exit_code(0).stderr, "");
}

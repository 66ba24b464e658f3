//! Rust, Haskell and the X-macros.

use std::fmt::Write;

use crate::common::{TestDirectory, read_directory};
use crate::modules::GLSLANG_COMMAND;
use crate::{C_COMMAND, CPP_COMMAND, compile_and_run, generate_with_programs, unpack_revision};

fn format_manifest(name: &str, version: &str, extra_sections: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"{version}\"\nedition = \"2024\"\n{extra_sections}\n")
}

/// Wraps `out/spirv.rs` in a `no_std` crate named `spirv`, and runs Clippy on it.
#[track_caller]
pub(crate) fn check_rust(directory: &TestDirectory) {
    directory.write_file("spirv/Cargo.toml", format_manifest("spirv", "0.4.0", "[dependencies]\nbitflags = \"2\""));
    directory.write_file(
        "spirv/src/lib.rs",
        "//! SPIR-V.\n#![no_std]\n#![forbid(unsafe_code, missing_docs)]\ninclude!(\"../../out/spirv.rs\");\n",
    );
    directory.run_successfully("cargo clippy --quiet --manifest-path spirv/Cargo.toml -- -D warnings");
}

/// Writes the manifest of a package whose only target is the binary `{name}.rs`.
fn write_program_manifest(directory: &TestDirectory, name: &str, dependencies: &str) {
    let sections = format!("[[bin]]\nname = \"{name}\"\npath = \"{name}.rs\"\n[dependencies]\n{dependencies}");
    directory.write_file("Cargo.toml", format_manifest(name, "0.0.0", &sections));
}

/// Builds and runs `{name}.rs`, and asserts that it succeeds without compiler warnings.
#[track_caller]
fn run_rust_program(directory: &TestDirectory, name: &str, dependencies: &str) {
    write_program_manifest(directory, name, dependencies);
    let stderr = directory.run_command("cargo run --quiet").assert_exit_code(0).stderr;
    assert!(!stderr.contains("warning"), "{stderr}");
}

#[test]
#[ignore = "requires crates.io"]
fn rust_values_match_the_specification() {
    let directory = generate_with_programs("-t rust");
    check_rust(&directory);
    run_rust_program(&directory, "values", "bitflags = \"2\"");
}

#[test]
#[ignore = "requires crates.io, glslang and ../shared"]
fn rspirv_works_with_the_generated_crate() {
    let directory = generate_with_programs("g.json");
    unpack_revision(&directory, "vulkan-sdk-1.4.341.0", "sdk");
    directory.run_bindgen("generate sdk -t rust").assert_exit_code(0);
    check_rust(&directory);
    directory.run_successfully(GLSLANG_COMMAND);
    run_rust_program(&directory, "round_trip", "rspirv = \"0.13\"\n[patch.crates-io]\nspirv = { path = \"spirv\" }");
}

/// Generates a program that compares each public item of the `spirv` crate with the same item in `out/spirv.rs`.
#[test]
#[ignore = "requires crates.io and ../shared"]
fn rust_has_every_public_name_of_the_spirv_crate() {
    let directory = TestDirectory::new();
    unpack_revision(&directory, "vulkan-sdk-1.4.341.0", "sdk");
    directory.run_bindgen("generate sdk -t rust").assert_exit_code(0);
    let dependencies = "bitflags = \"2\"\nspirv = \"=0.4.0\"";
    write_program_manifest(directory.write_file("names.rs", "fn main() {}"), "names", dependencies);
    let metadata = directory.run_command("cargo metadata --format-version 1").parse_json();
    let package = metadata["packages"].as_array().unwrap().iter().find(|package| package["name"] == "spirv").unwrap();
    let source =
        std::fs::read_to_string(package["manifest_path"].as_str().unwrap().replace("Cargo.toml", "autogen_spirv.rs"))
            .unwrap();

    let tokens: Vec<&str> =
        source.split(|c: char| c.is_whitespace() || ",;:".contains(c)).filter(|token| !token.is_empty()).collect();
    let (mut checks, mut type_name, mut conversion) = (String::new(), "", "");
    for window in tokens.windows(4) {
        match *window {
            ["pub", keyword @ ("enum" | "struct"), name, _] => {
                (type_name, conversion) = (name, if keyword == "enum" { " as u32" } else { ".bits()" })
            }
            ["pub", "const", name, "u8" | "u32"] => {
                writeln!(checks, "assert_equal(generated::{name} as u32, spirv::{name} as u32);").unwrap()
            }
            [_, name, "=", number] if number.ends_with("u32") && !matches!(name, "Word" | "u32") => {
                writeln!(
                    checks,
                    "assert_equal(generated::{type_name}::{name}{conversion}, spirv::{type_name}::{name}{conversion});"
                )
                .unwrap();
            }
            ["pub", "const", name, "Self"] => writeln!(
                checks,
                "assert_equal(generated::{type_name}::{name} as u32, spirv::{type_name}::{name} as u32);"
            )
            .unwrap(),
            _ => {}
        }
    }
    assert!(checks.lines().count() > 2500, "{}", checks.lines().count());
    // The crate's `is_type` and `is_constant` follow only the class, and so miss many vendors' instructions.
    let class_check = r#"for n in 0..65536 {
        let actual = generated::Op::from_u32(n)
            .map(|op| [op.is_type(), op.is_constant(), op.is_annotation(), op.is_debug(), op.is_control_flow()]);
        let expected = spirv::Op::from_u32(n).map(|op| {
            let has_prefix = |prefix| format!("{op:?}").starts_with(prefix);
            let is_constant = op.is_constant() || ["Constant", "SpecConstant", "GraphConstant"].into_iter().any(has_prefix);
            [op.is_type() || has_prefix("Type"), is_constant, op.is_annotation(), op.is_debug(), op.is_control_flow()]
        });
        assert_eq!(actual, expected, "opcode {n}");
    }"#;
    let helper = "#[track_caller] fn assert_equal(a: u32, b: u32) { assert_eq!(a, b) }";
    run_rust_program(
        directory.write_file(
            "names.rs",
            format!("#[path = \"out/spirv.rs\"] mod generated;\n{helper}\nfn main() {{\n{checks}{class_check}\n}}"),
        ),
        "names",
        dependencies,
    );
}

#[test]
#[ignore = "requires ghc"]
fn haskell_values_match_the_specification_and_round_trip() {
    let directory = generate_with_programs("-t haskell");
    let (mut imports, mut lists) = (String::new(), Vec::new());
    for (file, text) in read_directory(&directory.get_path("out/Language/SpirV")) {
        let (module, text) = (file.trim_end_matches(".hs"), String::from_utf8(text).unwrap());
        let names = text.lines().filter_map(|line| {
            line.strip_prefix("  = ")
                .or(line.strip_prefix("  | "))
                .or(line.strip_prefix("pattern ").filter(|text| text.contains("::")))
        });
        let names: Vec<String> = names.map(|text| format!("{module}.{}", text.split(' ').next().unwrap())).collect();
        if !names.is_empty() {
            imports += &format!("import qualified Language.SpirV.{module} as {module}\n");
            lists.push(format!("map (\\x -> fromWord (toWord x) == Just x) [{}]", names.join(", ")));
        }
    }
    let module = format!(
        "module RoundTrip where\nimport Language.SpirV.SpirEnum\n{imports}roundTrips :: [Bool]\nroundTrips = {}\n",
        lists.join(" ++ ")
    );
    directory.write_file("RoundTrip.hs", module);
    assert_eq!(
        compile_and_run(&directory, "ghc -v0 -Wall -Werror -hide-all-packages -package base -iout", "Values.hs"),
        "(61,2,3,15,OpSDot)\n(Fixed 5,Variadic 4,[Matrix])\n[VulkanMemoryModel]\n(Nothing,Nothing)\n(True,True)\n"
    );
}

#[test]
#[ignore = "requires every compiler and ../shared"]
fn grammar_with_an_empty_kind_compiles() {
    let directory = TestDirectory::new();
    unpack_revision(&directory, "vulkan-sdk-1.4.309.0", "sdk");
    directory.run_bindgen("generate sdk -t all").assert_exit_code(0);
    assert!(directory.read_file("out/spirv.rs").contains("pub enum FPEncoding {\n}"));
    crate::compile_all(&directory);
}

#[test]
#[ignore = "requires gcc and g++"]
fn x_macros_build_enums_and_switches() {
    let directory = generate_with_programs("-t xmacro");
    for compiler in [C_COMMAND, CPP_COMMAND] {
        assert_eq!(compile_and_run(&directory, compiler, "lists.c"), "2 2 1 OpLoad 1141\n");
    }
}

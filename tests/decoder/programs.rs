//! Builds and runs the examples and test programs against generated decoders.

use std::fs::File;

use crate::common::{PROJECT_ROOT, TestDirectory};

pub(crate) const C_WARNINGS: &str = "-Wall -Wextra -Wconversion -pedantic -Werror";
/// Arguments of `generate` that add an overlay and a private set to the bundled grammar.
pub(crate) const CUSTOM_GRAMMAR: &str = "--overlay overlay.json --set extinst.acme.tools.grammar.json";

const SANITIZERS: &str = "-g -fsanitize=address,undefined -fno-sanitize-recover=all";
const RUSTC_COMMAND: &str = "rustc --edition 2024 -D warnings";

/// Creates a directory with the sources of all programs, and generates both decoders into its subdirectory `out`.
#[track_caller]
pub(crate) fn generate_decoders(arguments: &str) -> TestDirectory {
    let directory = create_source_directory();
    directory.run_bindgen(&format!("generate {arguments} -t c-decoder,rust-decoder")).assert_exit_code(0);
    directory
}

pub(crate) fn create_source_directory() -> TestDirectory {
    let directory = TestDirectory::with_tiny_grammar();
    for source in ["tests/decoder/programs", "tests/decoder/fixtures", "examples/decoder/examples"] {
        directory.copy_from_project(source, ".");
    }
    for name in ["compact_ids.c", "dump_operands.c", "module_file.h", "src/lib.rs"] {
        directory.copy_from_project(&format!("examples/decoder/{name}"), name);
    }
    directory
}

/// Builds `{name}.c` into `c_{name}` with sanitizers, and `{name}.rs` into `rust_{name}` with overflow checks.
#[track_caller]
pub(crate) fn build_programs(directory: &TestDirectory, names: &[&str]) {
    let output_directory = directory.get_path("out");
    directory.run_successfully(&format!(
        "env 'OUT_DIR={}' {RUSTC_COMMAND} --crate-type lib --crate-name decoder_example src/lib.rs",
        output_directory.display()
    ));
    for name in names {
        directory.run_successfully(&format!("clang -std=c99 {C_WARNINGS} {SANITIZERS} -Iout {name}.c -o c_{name}"));
        directory.run_successfully(&format!("{RUSTC_COMMAND} --extern decoder_example -L. {name}.rs -o rust_{name}"));
    }
}

/// Returns the compiler arguments that link SPIRV-Tools.
pub(crate) fn format_spirv_tools_arguments() -> String {
    let prefix = format!("{PROJECT_ROOT}/target/tools/conda");
    format!("'-isystem{prefix}/include' '-L{prefix}/lib' '-Wl,-rpath,{prefix}/lib' -lSPIRV-Tools-shared")
}

/// Quotes the absolute path of a program that was built in `directory`.
pub(crate) fn quote_program(directory: &TestDirectory, name: &str) -> String {
    format!("'{}'", directory.get_path(name).display())
}

/// Runs the C and the Rust program `name` on `input`, asserts that their outputs are equal, and returns that output.
#[track_caller]
pub(crate) fn run_both_programs(directory: &TestDirectory, name: &str, input: impl AsRef<[u8]>) -> String {
    directory.write_file("input", input);
    let [c_output, rust_output] = ["c", "rust"].map(|language| {
        let program = directory.get_path(&format!("{language}_{name}"));
        let mut command = directory.create_command(program.to_str().unwrap());
        let output = command.stdin(File::open(directory.get_path("input")).unwrap()).output().unwrap();
        assert!(output.status.success(), "{language}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    });
    assert_same_lines(&c_output, &rust_output, "C and Rust");
    c_output
}

/// Compares long texts, and reports only their first difference.
#[track_caller]
pub(crate) fn assert_same_lines(actual: &str, expected: &str, subject: &str) {
    for (index, (actual_line, expected_line)) in actual.lines().zip(expected.lines()).enumerate() {
        assert_eq!(actual_line, expected_line, "{subject}, line {}", index + 1);
    }
    assert_eq!(actual.lines().count(), expected.lines().count(), "{subject}: line counts");
}

pub(crate) fn encode_words(words: impl IntoIterator<Item = u32>) -> Vec<u8> {
    words.into_iter().flat_map(u32::to_ne_bytes).collect()
}

pub(crate) fn read_words(directory: &TestDirectory, name: &str) -> Vec<u32> {
    std::fs::read(directory.get_path(name)).unwrap().as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect()
}

/// Returns the output of the `trace` programs for each module. A scratch word count of `None` is the documented one.
#[track_caller]
pub(crate) fn trace_modules(directory: &TestDirectory, modules: &[(Vec<u32>, Option<u32>)]) -> Vec<String> {
    let input = modules.iter().flat_map(|(words, scratch_word_count)| {
        [words.len() as u32, scratch_word_count.unwrap_or(u32::MAX)].into_iter().chain(words.iter().copied())
    });
    let output = run_both_programs(directory, "trace", encode_words(input));
    let traces: Vec<String> = format!("\n{output}").split("\nmodule").skip(1).map(str::to_owned).collect();
    assert_eq!(traces.len(), modules.len());
    traces
}

/// Compiles the fixtures to SPIR-V, and returns the names of the modules.
pub(crate) fn compile_fixtures(directory: &TestDirectory) -> Vec<String> {
    let glslang_command = "glslang --quiet --target-env vulkan1.3";
    let commands = [
        "spirv-as --target-env spv1.4 --preserve-numeric-ids kernel.spvasm".to_owned(),
        format!("{glslang_command} compute.comp"),
        format!("{glslang_command} fragment.frag"),
        format!("{glslang_command} -g compute.comp"),
        format!("{glslang_command} -gVS compute.comp"),
        format!("{glslang_command} -gVS fragment.frag"),
    ];
    let compile = |(index, command)| {
        directory.run_successfully(&format!("{command} -o {index}.spv"));
        format!("{index}.spv")
    };
    commands.into_iter().enumerate().map(compile).collect()
}

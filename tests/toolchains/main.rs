//! Tests that pass generated files to external toolchains. `.ci/install` installs the toolchains, and `.ci/run` runs
//! the tests.

#[path = "../common/mod.rs"]
mod common;

mod bindings;
mod builds;
mod corrections;
mod graph;
mod headers;
mod modules;
mod reports;
mod templates;

use common::{PROJECT_ROOT, TestDirectory};

const C_COMMAND: &str = "gcc -std=c99 -O1 -Wall -Wextra -Werror -DSPV_ENABLE_UTILITY_CODE -Iout";
const CPP_COMMAND: &str = "g++ -std=c++11 -Wall -Wextra -Werror -DSPV_ENABLE_UTILITY_CODE -Iout";

/// Resolves `path` against `../shared`, which contains the test data that is not part of the repository.
fn get_shared_path(path: &str) -> String {
    format!("{PROJECT_ROOT}/../shared/{path}")
}

/// Creates a directory with the files of `tests/toolchains/programs`, and runs `generate` there with `arguments`.
fn generate_with_programs(arguments: &str) -> TestDirectory {
    let directory = TestDirectory::with_tiny_grammar();
    directory
        .copy_from_project("tests/toolchains/programs", ".")
        .run_bindgen(&format!("generate {arguments}"))
        .assert_exit_code(0);
    directory
}

/// Unpacks the grammars of a SPIRV-Headers `revision` into the subdirectory `destination`.
fn unpack_revision(directory: &TestDirectory, revision: &str, destination: &str) {
    directory.run_successfully(&format!("'{}' {revision} {destination}", get_shared_path("conformance/unpack")));
}

/// Compiles `source` with `compiler` and returns the standard output of the program.
#[track_caller]
fn compile_and_run(directory: &TestDirectory, compiler: &str, source: &str) -> String {
    directory.run_successfully(&format!("{compiler} {source} -o program"));
    directory.run_successfully(&format!("'{}'", directory.get_path("program").display()))
}

/// Compiles or loads every language in `out`, treating warnings as errors.
#[track_caller]
fn compile_all(directory: &TestDirectory) {
    let files = common::read_directory(&directory.get_path("out"));
    let list_paths_with_suffix = |suffix: &str| {
        files.keys().filter(|name| name.ends_with(suffix)).map(|name| format!("out/{name} ")).collect::<String>()
    };
    directory.write_file(
        "all.c",
        "#include \"spirv.h\"\n#define SPV_ENUMERANT(k, n, v) enum { X##k##_##n = 1 };\n#include \"spirv.inl\"\n",
    );
    directory.write_file("a.cpp", "#include \"spirv.hpp\"\n").write_file("b.cpp", "#include \"spirv.hpp11\"\n");
    for command_line in [
        format!("{C_COMMAND} -fsyntax-only all.c"),
        format!("{CPP_COMMAND} -fsyntax-only a.cpp b.cpp"),
        "mcs -warnaserror -target:library -out:spirv.dll out/spirv.cs".to_owned(),
        format!("javac -Werror -d classes {}", list_paths_with_suffix(".java")),
        "ldc2 -w -o- out/spv.d".to_owned(),
        "lua5.4 out/spirv.lua".to_owned(),
        "python3 out/spirv.py".to_owned(),
        "python3 -m json.tool out/spirv.json".to_owned(),
        format!("ghc -v0 -Wall -Werror -fno-code {}", list_paths_with_suffix(".hs")),
        "dot -Tsvg -O out/spirv.dot".to_owned(),
    ] {
        directory.run_successfully(&command_line);
    }
    bindings::check_rust(directory);
}

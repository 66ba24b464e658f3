//! The wheel and the archive.

use std::path::Path;

use crate::common::{PROJECT_ROOT, TestDirectory, assert_contains_all, read_directory};
use crate::{Installation, SYSTEM_PATH, VERSION, find_release_file, get_tool_path};

#[test]
#[ignore = "requires the release"]
fn wheel_and_archive_generate_the_headers_without_rust() {
    let expected_files = read_directory(&Path::new(PROJECT_ROOT).join("out"));
    for installation in [Installation::install_wheel(), Installation::unpack_archive()] {
        assert_eq!(installation.run_isolated("sh -c 'command -v cargo || command -v rustc'").stdout, "");
        installation.run_isolated("spirv-bindgen generate").assert_exit_code(0);
        assert!(read_directory(&installation.get_path("out")) == expected_files, "the output differs from out/");

        installation.copy_from_project("grammar/spirv.core.grammar.json", "core.json");
        let header = installation.run_isolated("buildSpvHeaders core.json -h C").assert_exit_code(0).stdout;
        assert!(header.as_bytes() == expected_files["spirv.h"], "the output differs from out/spirv.h");
    }
}

#[test]
#[ignore = "requires the release"]
fn wheel_and_archive_install_the_same_files() {
    let (wheel, archive) = (Installation::install_wheel(), Installation::unpack_archive());
    let archive_files = read_directory(&archive.get_path("prefix"));
    for (path, content) in &archive_files {
        assert!(std::fs::read(wheel.get_path("prefix").join(path)).unwrap() == *content, "{path} differs");
    }
    for (path, expected) in [
        ("man/man1/spirv-bindgen.1", ".TH spirv-bindgen 1"),
        ("bash-completion/completions/spirv-bindgen", "complete -F"),
        ("zsh/site-functions/_spirv-bindgen", "#compdef spirv-bindgen"),
        ("fish/vendor_completions.d/spirv-bindgen.fish", "complete -c spirv-bindgen"),
        ("licenses/spirv-bindgen/LICENSE", "Permission is hereby granted"),
        ("licenses/spirv-bindgen/LICENSE-GRAMMARS", "Khronos"),
        ("licenses/spirv-bindgen/LICENSE-DEPENDENCIES", "\nserde_json v"),
        ("licenses/spirv-bindgen/LICENSE-DEPENDENCIES", "Permission is hereby granted"),
    ] {
        assert_contains_all(&archive.read_file(&format!("prefix/share/{path}")), &[expected]);
    }
}

#[test]
#[ignore = "requires the release and readelf"]
fn binaries_are_static_and_not_position_independent() {
    let installation = Installation::unpack_archive();
    for binary in ["spirv-bindgen", "buildSpvHeaders"] {
        let headers = installation.run_successfully(&format!("readelf --program-headers prefix/bin/{binary}"));
        assert_contains_all(&headers, &["EXEC"]);
        assert!(!headers.contains("INTERP") && !headers.contains("DYNAMIC"), "{headers}");
    }
    assert_contains_all(&find_release_file(".whl"), &["-py3-none-", "manylinux_2_17_"]);
}

#[test]
#[ignore = "requires the release"]
fn program_locates_its_cmake_package_through_a_symbolic_link() {
    for installation in [Installation::install_wheel(), Installation::unpack_archive()] {
        installation.run_successfully("ln -s prefix/bin/spirv-bindgen link");
        let expected = installation.get_path("prefix/share/cmake/SpirvBindgen").canonicalize().unwrap();
        let link = installation.get_path("link");
        let printed = installation.run_successfully(&format!("'{}' cmake --dir", link.display()));
        assert_eq!(printed, format!("{}\n", expected.display()));
    }
}

#[test]
fn program_without_a_cmake_package_prints_the_module() {
    let directory = TestDirectory::new();
    let output = directory.run_bindgen("cmake --dir").assert_exit_code(2);
    assert_contains_all(&output.stderr, &["spirv-bindgen cmake > SpirvBindgen.cmake"]);
    assert_eq!(directory.run_successfully("spirv-bindgen cmake"), include_str!("../../cmake/SpirvBindgen.cmake"));
}

#[test]
#[ignore = "requires the release, cmake, ninja and PyPI"]
fn wheel_is_usable_as_a_build_requirement() {
    let directory = TestDirectory::new();
    let manifest = format!(
        "[build-system]\nrequires = ['scikit-build-core==1.2.1', 'spirv-bindgen @ file://{}']\n\
         build-backend = 'scikit_build_core.build'\n[project]\nname = 'consumer'\nversion = '1'\n",
        find_release_file(".whl").replace(' ', "%20")
    );
    let cmake_lists = format!(
        "cmake_minimum_required(VERSION 3.20)\nproject(consumer NONE)\nfind_package(SpirvBindgen {VERSION} REQUIRED)\n\
         spirv_bindgen_generate(bindings TARGETS python)\n\
         install(FILES ${{CMAKE_BINARY_DIR}}/bindings.generated/spirv.py DESTINATION .)\n"
    );
    directory.write_file("consumer/pyproject.toml", manifest).write_file("consumer/CMakeLists.txt", cmake_lists);
    let pip = get_tool_path("packaging/bin/pip");
    directory.run_successfully(&format!("env PATH={SYSTEM_PATH} '{pip}' install --target installed ./consumer"));
    assert!(directory.read_file("installed/spirv.py") == include_str!("../../out/spirv.py"));
}

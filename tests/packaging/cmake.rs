//! The installed CMake package, with each supported CMake version and generator.

use crate::common::{TINY_GRAMMAR, TestDirectory, assert_contains_all};
use crate::incremental::{SOURCE_DIRECTORY, copy_example_projects, get_modification_time, rewrite_file};
use crate::{Installation, PRIVATE_SET, SYSTEM_PATH, VERSION, get_tool_path};

const SYSTEM_CMAKE: &str = "/usr/bin/cmake";
const GENERATORS: [&str; 2] = ["Ninja", "Unix Makefiles"];
const TOSA_SET: &str = "extinst.tosa.001000.1.grammar.json";

fn get_latest_cmake() -> String {
    get_tool_path("packaging/bin/cmake")
}

/// A CMake project in an installation's directory.
struct Project<'a> {
    installation: &'a Installation,
    cmake: &'a str,
    generator: &'a str,
    /// The source directory, which also has the binary directory `build`.
    directory: String,
}

impl Project<'_> {
    fn get_path(&self, name: &str) -> String {
        format!("{}/{name}", self.directory)
    }

    fn has_file(&self, name: &str) -> bool {
        self.installation.get_path(&self.get_path(name)).exists()
    }

    fn read_file(&self, name: &str) -> String {
        self.installation.read_file(&self.get_path(name))
    }

    /// Writes `content` to the file `name`, with a later modification time than any build output has.
    fn write_file(&self, name: &str, content: &str) {
        self.installation.write_file(&self.get_path(name), content);
        rewrite_file(self.installation, &self.get_path(name), |text| text);
    }

    fn remove_file(&self, name: &str) {
        self.write_file(name, "");
        std::fs::remove_file(self.installation.get_path(&self.get_path(name))).unwrap();
    }

    fn write_cmake_lists(&self, commands: &str) {
        let preamble = "cmake_minimum_required(VERSION 3.20)\nproject(a NONE)\nfind_package(SpirvBindgen REQUIRED)";
        self.write_file("CMakeLists.txt", &format!("{preamble}\n{commands}\n"));
    }

    fn get_configure_command(&self, arguments: &str) -> String {
        let Self { cmake, generator, directory, .. } = self;
        format!("'{cmake}' -S '{directory}' -B '{directory}/build' -G '{generator}' -Werror=dev {arguments}")
    }

    fn get_build_command(&self) -> String {
        format!("'{}' --build '{}/build'", self.cmake, self.directory)
    }

    #[track_caller]
    fn configure_project(&self, arguments: &str) {
        self.installation.run_isolated(&self.get_configure_command(arguments)).assert_exit_code(0);
    }

    /// Builds the project, and asserts that a second build neither configures, generates nor compiles.
    #[track_caller]
    fn build_project(&self) {
        self.installation.run_isolated(&self.get_build_command()).assert_exit_code(0);
        let log = self.installation.run_isolated(&self.get_build_command()).assert_exit_code(0).stdout;
        let is_no_op = |line: &str| line == "ninja: no work to do." || line.contains("Built target");
        // Makefile generators print these lines when they read the depfiles of the first build.
        let is_bookkeeping = |line: &str| line.contains("Consolidate compiler generated dependencies");
        assert!(log.lines().all(|line| is_no_op(line) || is_bookkeeping(line)), "the second build did work:\n{log}");
    }
}

/// Runs `test` on an empty project for each of `cmake_programs` and each generator.
fn run_with_cmake_programs(cmake_programs: &[&str], test: impl Fn(&Project)) {
    let installation = &Installation::install_wheel();
    for (index, cmake) in cmake_programs.iter().enumerate() {
        for generator in GENERATORS {
            println!("{cmake} with {generator}");
            // The brackets are wildcards in a CMake glob.
            test(&Project { installation, cmake, generator, directory: format!("{generator} [{index}]") });
        }
    }
}

fn run_with_every_cmake(test: impl Fn(&Project)) {
    let oldest_cmake = get_tool_path("oldest-cmake/cmake/data/bin/cmake");
    run_with_cmake_programs(&[&oldest_cmake, SYSTEM_CMAKE, &get_latest_cmake()], test);
}

/// Downloads the crate that has the sources of SPIRV-Tools and SPIRV-Headers, and returns its directory.
fn download_spirv_tools() -> String {
    let directory = TestDirectory::new();
    let manifest = "[package]\nname = 'a'\nedition = '2024'\n[dependencies]\nspirv-tools-sys = '=0.13.3'\n";
    directory.write_file("Cargo.toml", manifest).write_file("src/lib.rs", "");
    let metadata = directory.run_command("cargo metadata --format-version 1").assert_exit_code(0).parse_json();
    let package = metadata["packages"].as_array().unwrap().iter().find(|package| package["name"] == "spirv-tools-sys");
    package.unwrap()["manifest_path"].as_str().unwrap().strip_suffix("/Cargo.toml").unwrap().to_owned()
}

#[test]
#[ignore = "requires the release, cmake, ninja, make, g++ and crates.io"]
fn spirv_tools_compiles_against_the_headers_target() {
    let crate_directory = download_spirv_tools();
    run_with_cmake_programs(&[SYSTEM_CMAKE, &get_latest_cmake()], |project| {
        let installation = project.installation;
        installation.copy_from_project("tests/packaging/spirv-tools", &project.directory);
        installation.copy_from_project("examples/acme.json", &project.get_path("acme.json"));
        project.write_file("extinst.acme.grammar.json", PRIVATE_SET);
        project.configure_project(&format!("'-DCRATE={crate_directory}'"));
        project.build_project();

        let root = "build/SPIRV-Headers.generated/include/spirv";
        assert_contains_all(&project.read_file(&format!("{root}/unified1/spirv.core.grammar.json")), &["WaveShuffle"]);
        for name in ["spir-v.xml", "1.2/spirv.h", "unified1/extinst.acme.grammar.json"] {
            assert!(project.has_file(&format!("{root}/{name}")), "{name} is missing");
        }
    });
}

#[test]
#[ignore = "requires the release, cmake, ninja, make and g++"]
fn headers_example_recompiles_only_when_the_overlay_changes() {
    let installation = &Installation::unpack_archive();
    for generator in GENERATORS {
        copy_example_projects(installation);
        installation.copy_from_project("grammar", "grammar");
        let directory = format!("{SOURCE_DIRECTORY}/examples/spirv-headers");
        let project = Project { installation, cmake: SYSTEM_CMAKE, generator, directory };
        let program = project.get_path("build/example");
        project.configure_project("-DSPIRV_HEADERS_DIR=grammar");
        project.build_project();
        assert_eq!(installation.run_isolated(&format!("'{program}'")).stdout, "61000\n");

        let (overlay, build_time) = (project.read_file("../acme.json"), get_modification_time(installation, &program));
        project.write_file("../acme.json", &overlay);
        project.build_project();
        assert_eq!(get_modification_time(installation, &program), build_time);

        project.write_file("../acme.json", &overlay.replace("61000", "61002"));
        project.build_project();
        assert_eq!(installation.run_isolated(&format!("'{program}'")).stdout, "61002\n");
        std::fs::remove_dir_all(installation.get_path(SOURCE_DIRECTORY)).unwrap();
    }
}

#[test]
#[ignore = "requires the release, cmake, ninja and make"]
fn headers_directory_tracks_the_checkout_and_the_arguments() {
    run_with_every_cmake(|project| {
        let (input, output) = ("checkout/include/spirv/unified1", "build/a.generated/include/spirv/unified1");
        let read_output = |name: &str| project.read_file(&format!("{output}/{name}"));
        project.write_file(&format!("{input}/spirv.core.grammar.json"), TINY_GRAMMAR);
        project.write_file(&format!("{input}/spirv.h"), "stale");
        project.write_file(&format!("{input}/Manual.h"), "first");
        project.write_cmake_lists("spirv_bindgen_headers(a GRAMMAR checkout)");
        project.configure_project("");
        assert_contains_all(&read_output("spirv.h"), &["SpvMagicNumber"]);
        assert_eq!(read_output("Manual.h"), "first");

        project.write_file(&format!("{input}/Manual.h"), "second");
        project.build_project();
        assert_eq!(read_output("Manual.h"), "second");

        project.remove_file(&format!("{input}/Manual.h"));
        project.build_project();
        assert!(!project.has_file(&format!("{output}/Manual.h")));

        project.remove_file(&format!("{output}/spirv.h"));
        project.build_project();
        assert_contains_all(&read_output("spirv.h"), &["SpvMagicNumber"]);

        project.write_file("overlay.json", r#"{"instructions": [{"opname": "OpExtra", "opcode": 61000}]}"#);
        project.write_cmake_lists("spirv_bindgen_headers(a GRAMMAR checkout OVERLAYS overlay.json)");
        project.build_project();
        assert_contains_all(&read_output("spirv.core.grammar.json"), &["OpExtra"]);

        project.write_cmake_lists("spirv_bindgen_headers(a GRAMMAR checkout)");
        project.build_project();
        assert_eq!(read_output("spirv.core.grammar.json"), TINY_GRAMMAR);
    });
}

#[test]
#[ignore = "requires the release, cmake, ninja and make"]
fn headers_target_satisfies_find_package_in_a_subproject() {
    run_with_cmake_programs(&[SYSTEM_CMAKE, &get_latest_cmake()], |project| {
        project.write_cmake_lists("spirv_bindgen_headers(SPIRV-Headers)\nadd_subdirectory(subproject)");
        project.write_file(
            "subproject/CMakeLists.txt",
            "find_package(SPIRV-Headers 1.5 CONFIG REQUIRED)\n\
             get_target_property(target SPIRV-Headers::SPIRV-Headers ALIASED_TARGET)\n\
             file(READ \"${SPIRV-Headers_SOURCE_DIR}/include/spirv/unified1/spirv.h\" header)\n",
        );
        project.configure_project("");
    });
}

#[test]
#[ignore = "requires the release, cmake, ninja and make"]
fn headers_target_satisfies_fetch_content_in_a_subproject() {
    run_with_every_cmake(|project| {
        project.write_cmake_lists("add_subdirectory(third_party)\nadd_subdirectory(subproject)");
        project.write_file("third_party/CMakeLists.txt", "spirv_bindgen_headers(SPIRV-Headers)");
        project.write_file("subproject/upstream/CMakeLists.txt", "add_library(SPIRV-Headers INTERFACE)");
        project.write_file(
            "subproject/CMakeLists.txt",
            r#"include(FetchContent)
            FetchContent_Declare(SPIRV-Headers SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/upstream")
            FetchContent_MakeAvailable(SPIRV-Headers)
            file(READ "${spirv-headers_SOURCE_DIR}/include/spirv/unified1/spirv.h" header)
            file(READ "${SPIRV-Headers_SOURCE_DIR}/include/spirv/unified1/spirv.h" header)"#,
        );
        project.configure_project("");
        assert!(!project.read_file("build/CMakeCache.txt").contains("SPIRV-Headers.generated"));
    });
}

#[test]
#[ignore = "requires the release, cmake, ninja and make"]
fn source_directory_variable_can_name_the_checkout() {
    run_with_every_cmake(|project| {
        project.write_file("checkout/include/spirv/unified1/spirv.core.grammar.json", TINY_GRAMMAR);
        let call = r#"spirv_bindgen_headers(SPIRV-Headers GRAMMAR "${SPIRV-Headers_SOURCE_DIR}")"#;
        project.write_cmake_lists(&format!("{call}\nmessage(FATAL_ERROR failure)"));
        let command = project.get_configure_command("-DSPIRV-Headers_SOURCE_DIR=checkout");
        project.installation.run_isolated(&command).assert_exit_code(1);
        project.write_cmake_lists(call);
        project.configure_project("");
        for content in ["first", "second"] {
            project.write_file("checkout/include/spirv/unified1/Manual.h", content);
            project.build_project();
            assert_eq!(project.read_file("build/SPIRV-Headers.generated/include/spirv/unified1/Manual.h"), content);
        }
    });
}

#[test]
#[ignore = "requires the release, cmake, ninja and make"]
fn invalid_arguments_fail_the_configure_step() {
    run_with_every_cmake(|project| {
        for (call, expected_message) in [
            (r#"headers(a GRAMMAR "${UNSET}")"#, "GRAMMAR is empty"),
            (r#"render(a GRAMMAR "" TEMPLATE a.j2 OUTPUT a)"#, "GRAMMAR is empty"),
            (r#"headers(a GRAMMAR "${CMAKE_BINARY_DIR}/a.generated")"#, "output;"),
            ("generate(a FLAGS --corrected --overlay=a.json)", "FLAGS has --overlay"),
            (r#"render(a TEMPLATE "a[.j2" OUTPUT a)"#, "unmatched square bracket"),
        ] {
            project.write_cmake_lists(&format!("spirv_bindgen_{call}"));
            let output = project.installation.run_isolated(&project.get_configure_command(""));
            assert_contains_all(&output.assert_exit_code(1).stderr, &[expected_message]);
        }
    });
}

#[test]
#[ignore = "requires the release, cmake, ninja and make"]
fn default_program_follows_the_installation() {
    run_with_every_cmake(|project| {
        let installation = project.installation;
        let other_prefix = installation.get_path("other").display().to_string();
        let assert_program = |prefix: &str| {
            let expected_path = installation.get_path(&format!("{prefix}/bin/spirv-bindgen"));
            assert_eq!(project.read_file("build/program"), expected_path.display().to_string());
        };
        let commands = "spirv_bindgen_generate(a TARGETS c)\nfile(WRITE build/program \"${SPIRV_BINDGEN}\")";
        project.write_cmake_lists(commands);
        project.configure_project("");
        installation.run_successfully("cp -r prefix other");
        project.configure_project(&format!("'-DSpirvBindgen_DIR={other_prefix}/share/cmake/SpirvBindgen'"));
        assert_program("other");

        // Without the package, the module keeps a program until it is deleted.
        project
            .write_file("Module.cmake", &installation.read_file("prefix/share/cmake/SpirvBindgen/SpirvBindgen.cmake"));
        let cmake_lists = project.read_file("CMakeLists.txt");
        project
            .write_file("CMakeLists.txt", &cmake_lists.replace("find_package(SpirvBindgen", "include(Module.cmake)#"));
        project.configure_project("");
        assert_program("other");
        std::fs::remove_dir_all(other_prefix).unwrap();
        project.build_project();
        assert_program("prefix");
    });
}

#[test]
#[ignore = "requires the release, cmake, ninja and make"]
fn output_list_tracks_the_overlay() {
    run_with_every_cmake(|project| {
        let overlay = r#"{"operand_kinds": [
            {"kind": "Alpha", "category": "ValueEnum", "enumerants": [{"enumerant": "First", "value": 0}]}
        ]}"#;
        project.write_file("overlay.json", overlay);
        project.write_cmake_lists("spirv_bindgen_generate(a TARGETS haskell OVERLAYS overlay.json)");
        project.configure_project("");
        project.build_project();
        assert!(project.has_file("build/a.generated/Language/SpirV/Alpha.hs"));

        project.write_file("overlay.json", &overlay.replace("Alpha", "Beta"));
        project.build_project();
        assert!(project.has_file("build/a.generated/Language/SpirV/Beta.hs"));
        assert!(!project.has_file("build/a.generated/Language/SpirV/Alpha.hs"));
    });
}

#[test]
#[ignore = "requires the release, cmake, ninja and make"]
fn rules_track_sets_that_are_added_and_deleted() {
    run_with_every_cmake(|project| {
        let (set, header) =
            (format!("checkout/include/spirv/unified1/{TOSA_SET}"), "build/a.generated/TOSA.001000.1.h");
        project.installation.copy_from_project("grammar", &project.get_path("checkout/include/spirv/unified1"));
        let set_grammar = project.read_file(&set);
        project.write_file("count.j2", "{{ sets | length }}");
        project.write_cmake_lists(
            "spirv_bindgen_generate(a GRAMMAR checkout)\n\
             spirv_bindgen_render(b GRAMMAR checkout TEMPLATE count.j2 OUTPUT count.txt)",
        );
        let read_set_count = || project.read_file("build/b.generated/count.txt").trim().parse::<usize>().unwrap();
        project.configure_project("");
        project.build_project();
        let set_count = read_set_count();

        project.remove_file(&set);
        project.build_project();
        assert_eq!((project.has_file(header), read_set_count()), (false, set_count - 1));

        project.write_file(&set, &set_grammar);
        project.build_project();
        assert_eq!((project.has_file(header), read_set_count()), (true, set_count));
    });
}

#[test]
#[ignore = "requires the release, cmake, ninja and make"]
fn program_is_a_name_or_a_path() {
    run_with_every_cmake(|project| {
        project.write_cmake_lists("spirv_bindgen_generate(a TARGETS c)");
        for program in ["spirv-bindgen", "prefix/bin/spirv-bindgen"] {
            project.configure_project(&format!("-DSPIRV_BINDGEN={program}"));
            project.build_project();
            assert!(project.has_file("build/a.generated/spirv.h"));
            std::fs::remove_dir_all(project.installation.get_path(&project.get_path("build"))).unwrap();
        }
        let output = project.installation.run_isolated(&project.get_configure_command("-DSPIRV_BINDGEN=missing"));
        assert_contains_all(&output.assert_exit_code(1).stderr, &["SPIRV_BINDGEN is `missing`"]);
    });
}

#[test]
#[ignore = "requires the release, cmake, ninja and make"]
fn render_accepts_a_program_and_a_template_that_the_build_creates() {
    run_with_cmake_programs(&[SYSTEM_CMAKE], |project| {
        project.write_file("source.j2", "{{ instruction('OpLoad').opcode }}");
        project.write_cmake_lists(
            r#"set(program "${CMAKE_BINARY_DIR}/program")
            add_custom_command(OUTPUT "${program}" VERBATIM
              COMMAND cp "${SPIRV_BINDGEN}" program COMMAND cp ../source.j2 template.j2)
            set(SPIRV_BINDGEN "${program}")
            spirv_bindgen_render(a TEMPLATE build/template.j2 OUTPUT opcode.txt)"#,
        );
        project.configure_project("");
        project.build_project();
        assert_eq!(project.read_file("build/a.generated/opcode.txt").trim(), "61");
    });
}

#[test]
#[ignore = "requires the release, cmake, ninja and make"]
fn invalid_overlay_fails_the_build_until_it_is_fixed() {
    run_with_cmake_programs(&[SYSTEM_CMAKE], |project| {
        project.write_file("overlay.json", "{}");
        project.write_cmake_lists("spirv_bindgen_headers(a OVERLAYS overlay.json)");
        project.configure_project("");
        project.write_file("overlay.json", r#"{"instructions": [{"opname": "OpExtra", "opcode": 1}]}"#);
        for _ in 0..2 {
            let output = project.installation.run_isolated(&project.get_build_command());
            assert_ne!(output.exit_code, 0);
            assert_contains_all(&(output.stdout + &output.stderr), &["overlay.json:1:"]);
        }
        project.write_file("overlay.json", "{}");
        project.build_project();
    });
}

#[test]
#[ignore = "requires the release and cmake"]
fn package_finds_its_own_program_and_checks_the_version() {
    let installation = Installation::unpack_archive();
    let exact_version = format!("{VERSION} EXACT");
    let (inclusive_range, exclusive_range) = (format!("0...{VERSION}"), format!("0...<{VERSION}"));
    let accepted_requests = ["", &exact_version, &inclusive_range, "0...99"].map(|request| (request, 0));
    let rejected_requests = ["99", "0.0.1 EXACT", &exclusive_range].map(|request| (request, 1));
    let prefix = installation.get_path("prefix");
    for (request, expected_exit_code) in accepted_requests.into_iter().chain(rejected_requests) {
        let commands = format!("find_package(SpirvBindgen {request} REQUIRED)\nspirv_bindgen_generate(a)");
        installation
            .write_file("CMakeLists.txt", format!("cmake_minimum_required(VERSION 3.20)\nproject(a NONE)\n{commands}"));
        let command =
            format!("env PATH={SYSTEM_PATH} cmake --fresh -B build '-DCMAKE_PREFIX_PATH={}'", prefix.display());
        installation.run_command(&command).assert_exit_code(expected_exit_code);
    }
}

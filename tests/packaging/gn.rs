//! The installed GN template.

use crate::common::assert_contains_all;
use crate::incremental::{SOURCE_DIRECTORY, assert_rebuilds_on_overlay_change, copy_example_projects, rewrite_file};
use crate::{Installation, PRIVATE_SET};

const OUTPUT_DIRECTORY: &str = "build/gen/spv_headers/spirv/unified1";

/// Installs the wheel, and copies the example and the installed template into the source directory.
fn create_example_project() -> Installation {
    let installation = Installation::install_wheel();
    // GN does not quote a script's path, so the real source directory must have no space in its name.
    installation.write_file("project/README", "").run_successfully(&format!("ln -s project '{SOURCE_DIRECTORY}'"));
    copy_example_projects(&installation);
    let template_directory = installation.get_path("prefix/share/spirv-bindgen/gn");
    installation.copy_from_project(template_directory.to_str().unwrap(), &format!("{SOURCE_DIRECTORY}/gn"));
    installation
}

/// Runs `gn gen` with the build `arguments`.
fn generate_build_files(installation: &Installation, arguments: &str) {
    let build_directory = installation.get_path("build");
    installation.write_file("build/args.gn", arguments);
    let command = format!("gn gen --root=project/examples/gn '{}'", build_directory.display());
    installation.run_isolated(&command).assert_exit_code(0);
}

#[test]
#[ignore = "requires the release, gn, ninja and g++"]
fn example_rebuilds_incrementally() {
    let installation = create_example_project();
    generate_build_files(&installation, "");
    let build_command = installation.isolate_command("ninja -C build");
    assert_rebuilds_on_overlay_change(&installation, &build_command, "build/example", "ACTION", true);
    assert_contains_all(&installation.run_successfully(&build_command), &["no work to do"]);
}

#[test]
#[ignore = "requires the release, gn, ninja and g++"]
fn template_provides_hand_written_and_private_headers() {
    let installation = create_example_project();
    let (root, grammar_directory) =
        (format!("{SOURCE_DIRECTORY}/examples/gn"), "check out's & more/include/spirv/unified1");
    let hand_written_header = format!("{root}/{grammar_directory}/GLSL.std.450.h");
    installation.copy_from_project("grammar", &format!("{root}/{grammar_directory}"));
    installation.write_file(&format!("{root}/extinst.acme.grammar.json"), PRIVATE_SET);
    rewrite_file(&installation, &format!("{root}/BUILD.gn"), |text| {
        let variables = r#"sets = ["extinst.acme.grammar.json"] headers += ["AcmeDebug.h"] flags = ["--corrected"]"#;
        text.replace("grammar = ", &format!("{variables} grammar = "))
    });
    let program = installation.get_path("prefix/bin/spirv-bindgen");
    let arguments =
        format!(r#"spirv_headers_dir="//check out's & more" spirv_bindgen_program="{}""#, program.display());
    generate_build_files(&installation, &arguments);

    let log = installation.run_isolated("ninja -C build").assert_exit_code(1).stdout;
    assert_contains_all(&log, &["`headers` lists GLSL.std.450.h"]);

    installation.write_file(&hand_written_header, "");
    for content in ["first", "second"] {
        rewrite_file(&installation, &hand_written_header, |_| content.to_owned());
        installation.run_isolated("ninja -C build").assert_exit_code(0);
        assert_eq!(installation.read_file(&format!("{OUTPUT_DIRECTORY}/GLSL.std.450.h")), content);
        assert_contains_all(&installation.run_isolated("ninja -C build").stdout, &["no work to do"]);
    }
    assert_contains_all(&installation.read_file(&format!("{OUTPUT_DIRECTORY}/AcmeDebug.h")), &["AcmeDebugTrace = 7"]);
    assert_contains_all(&installation.read_file(&format!("{OUTPUT_DIRECTORY}/spirv.h")), &["static inline"]);
}

#[test]
#[ignore = "requires the release, gn and ninja"]
fn template_provides_the_merged_grammar_until_it_is_unlisted() {
    let installation = create_example_project();
    let (root, grammar) = (format!("{SOURCE_DIRECTORY}/examples/gn"), "spirv.core.grammar.json");
    installation.copy_from_project("grammar", &format!("{root}/grammar"));
    installation.write_file(&format!("{root}/grammar/GLSL.std.450.h"), "");
    rewrite_file(&installation, &format!("{root}/BUILD.gn"), |text| text.replace("spirv.h\"", &format!("{grammar}\"")));
    generate_build_files(&installation, r#"spirv_headers_dir="//grammar""#);
    installation.run_isolated("ninja -C build spv_headers").assert_exit_code(0);
    assert_contains_all(&installation.read_file(&format!("{OUTPUT_DIRECTORY}/{grammar}")), &["OpWaveShuffleACME"]);

    rewrite_file(&installation, &format!("{root}/BUILD.gn"), |text| text.replace(grammar, "spirv.h"));
    installation.run_isolated("ninja -C build spv_headers").assert_exit_code(0);
    assert!(!installation.get_path(&format!("{OUTPUT_DIRECTORY}/{grammar}")).exists());
}

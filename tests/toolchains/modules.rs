//! Checks the generated instruction tables and subsets against real SPIR-V modules.

use std::collections::HashSet;

use spirv_bindgen::model::Model;
use spirv_bindgen::{Grammar, Subset};

use crate::common::TestDirectory;
use crate::{C_COMMAND, compile_and_run, generate_with_programs};

pub(crate) const GLSLANG_COMMAND: &str = "glslangValidator -V --target-env vulkan1.2 shader.frag -o module.spv";

#[test]
#[ignore = "requires gcc, glslang and SPIRV-Tools"]
fn result_flags_and_sizes_match_real_modules() {
    let directory = generate_with_programs("-t c,xmacro");
    for build_command in [GLSLANG_COMMAND, "spirv-as kernel.spvasm -o module.spv"] {
        directory.run_successfully(build_command);
        let listing = directory.run_successfully("spirv-dis --raw-id --no-header --no-indent module.spv");
        let extract_result_and_opcode =
            |line: &str| line.split(' ').take(if line.starts_with('%') { 3 } else { 1 }).collect::<Vec<_>>().join(" ");
        let expected: Vec<String> = listing.lines().map(extract_result_and_opcode).collect();
        assert!(expected.len() > 30);
        assert_eq!(compile_and_run(&directory, C_COMMAND, "walk.c").lines().collect::<Vec<_>>(), expected);
    }
}

/// Each shader of `programs/subsets`, and the minor versions of SPIR-V to compile it for.
const SUBSET_SHADERS: [(&str, &[u8]); 9] = [
    ("cooperative_matrix.comp", &[3, 6]),
    ("demote.frag", &[0, 3, 5, 6]),
    ("draw_parameters.vert", &[0, 3, 5]),
    ("patch.tese", &[0, 1, 2]),
    ("ray_query.comp", &[0, 4]),
    ("reorder.rgen", &[4, 6]),
    ("stereo_view.geom", &[0, 5]),
    ("storage.comp", &[3, 4, 5]),
    ("triangle.mesh", &[4, 6]),
];

/// Returns every name and alias of the instructions and enumerants, and each enumerant also as `Kind.Name`.
fn collect_member_names(model: &Model) -> HashSet<String> {
    let instructions = model.instructions.iter().chain(model.sets.iter().flat_map(|set| &set.instructions));
    let instruction_names = instructions.flat_map(|instruction| instruction.aliases.iter().chain([&instruction.name]));
    let mut names: HashSet<String> = instruction_names.map(ToString::to_string).collect();
    for kind in model.iter_all_kinds() {
        for name in kind.get_enumerants().iter().flat_map(|enumerant| enumerant.aliases.iter().chain([&enumerant.name]))
        {
            names.extend([name.to_string(), format!("{}.{name}", kind.name)]);
        }
    }
    names
}

/// Validates the module at `path`, and asserts that the subset for its version and extensions has all that it names.
#[track_caller]
fn assert_subset_covers_module(directory: &TestDirectory, path: &str) {
    directory.run_successfully(&format!("spirv-val {path}"));
    let listing = directory.run_successfully(&format!("spirv-dis --raw-id --no-indent {path}"));
    let iter_operands = |prefix: &'static str| listing.lines().filter_map(move |line| line.strip_prefix(prefix));
    let subset = Subset {
        version: Some(iter_operands("; Version: ").next().unwrap().parse().unwrap()),
        extensions: iter_operands("OpExtension ").map(|name| name.trim_matches('"').to_owned()).collect(),
        no_provisional: false,
    };
    let kept_names = collect_member_names(&Grammar::bundled().subset(subset.clone()).load_model().unwrap());

    let code_lines = listing.lines().map(|line| line.split(['"', ';']).next().unwrap());
    let identifiers =
        code_lines.flat_map(|line| line.split([' ', '|'])).filter(|token| token.starts_with(char::is_alphabetic));
    let capabilities = iter_operands("OpCapability ").map(|name| format!("Capability.{name}"));
    let used_names: HashSet<String> = identifiers.map(str::to_owned).chain(capabilities).collect();
    assert!(used_names.len() > 20, "{path}: {used_names:?}");
    // `OpSpecConstantOp` names its opcode without `Op`.
    let is_kept = |name: &String| kept_names.contains(name) || kept_names.contains(&format!("Op{name}"));
    let missing_names: Vec<&String> = used_names.iter().filter(|name| !is_kept(name)).collect();
    assert!(missing_names.is_empty(), "{path} uses {missing_names:?}, which {subset:?} drops");
}

#[test]
#[ignore = "requires glslang and SPIRV-Tools"]
fn subset_has_everything_that_a_shader_uses() {
    let directory = TestDirectory::new();
    directory.copy_from_project("tests/toolchains/programs/subsets", ".");
    for (shader, minor_versions) in SUBSET_SHADERS {
        for minor_version in minor_versions {
            let path = format!("{shader}.1.{minor_version}.spv");
            directory.run_successfully(&format!(
                "glslangValidator -V --target-env spirv1.{minor_version} {shader} -o {path}"
            ));
            assert_subset_covers_module(&directory, &path);
        }
    }
}

#[test]
#[ignore = "requires libclc and SPIRV-Tools"]
fn subset_has_everything_that_libclc_uses() {
    for path in ["/usr/lib/clc/spirv-mesa3d-.spv", "/usr/lib/clc/spirv64-mesa3d-.spv"] {
        assert_subset_covers_module(&TestDirectory::new(), path);
    }
}

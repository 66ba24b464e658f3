//! Compares the uses that `diff` finds with the lines that gcc rejects.

use std::collections::BTreeSet;

use serde_json::Value;

use super::unpack_revisions;
use crate::common::TestDirectory;
use crate::get_shared_path;

/// Each source file, the header that it includes, and its compiler.
const PROGRAMS: [(&str, &str, &str); 3] = [
    ("a.c", "spirv.h", "gcc"),
    ("plain.cpp", "spirv.hpp", "g++ -std=c++20"),
    ("scoped.cpp", "spirv.hpp11", "g++ -std=c++20"),
];

/// Returns the enum and the identifier of each enumerator in `header`.
fn list_enumerators(header: &str) -> Vec<(&str, &str)> {
    let mut enum_name = "";
    let mut enumerators = Vec::new();
    for line in header.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["typedef", "enum", name, "{"] | ["enum", name, "{"] | ["enum", "class", name, ..] => enum_name = name,
            [identifier, "=", value] if value.ends_with(',') => enumerators.push((enum_name, identifier)),
            _ => {}
        }
    }
    enumerators
}

/// Returns a program that refers to each enumerator of `header` in several forms, and also has it in comments and strings.
fn create_program(header_name: &str, header: &str) -> String {
    let enumerators = list_enumerators(header);
    assert!(enumerators.len() > 1000, "{header_name} has {} enumerators", enumerators.len());
    let is_scoped = header_name == "spirv.hpp11";
    let mut program = format!("#include \"{header_name}\"\n");
    for (index, (enum_name, identifier)) in enumerators.into_iter().enumerate() {
        let path = if is_scoped { format!("{enum_name}::{identifier}") } else { identifier.to_owned() };
        program += &format!("const char *text{index} = \"{path}\"; /* {path} */\n#if 0\n{path}\n#endif\n");
        let forms = match header_name {
            "spirv.h" => vec![("", path)],
            _ => vec![
                ("", format!("spv::{path}")),
                ("", format!("spv::{enum_name}::{identifier}")),
                ("using namespace spv;", path),
            ],
        };
        // gcc reports an undeclared identifier only once in a function.
        for (form_index, (import, expression)) in forms.into_iter().enumerate() {
            program += &format!("int f{index}_{form_index}(void) {{ {import}\nreturn (int){expression};\n}}\n");
        }
    }
    program
}

fn find_rejected_lines(
    directory: &TestDirectory,
    compiler: &str,
    source_name: &str,
    include_directory: &str,
) -> BTreeSet<u64> {
    let output = directory
        .run_command(&format!("env LC_ALL=C {compiler} -fsyntax-only -I{include_directory} src/{source_name}"));
    let errors = output.stderr.lines().filter(|line| line.contains(": error: "));
    let lines: BTreeSet<u64> = errors.map(|line| line.split(':').nth(1).unwrap().parse().unwrap()).collect();
    assert_eq!(output.exit_code == 0, lines.is_empty(), "{}", output.stderr);
    lines
}

#[test]
#[ignore = "requires gcc and ../shared"]
fn exact_uses_of_removed_names_are_the_lines_that_gcc_rejects() {
    let previews: Vec<Value> =
        serde_json::from_slice(&std::fs::read(get_shared_path("conformance/previews.json")).unwrap()).unwrap();
    let is_breaking =
        |row: &&Value| ["removed", "renumbered"].iter().any(|key| !row[key].as_array().unwrap().is_empty());
    let rows: Vec<&Value> = previews.iter().filter(is_breaking).collect();
    assert!(rows.len() >= 11, "{}", rows.len());
    for row in rows {
        let directory = unpack_revisions(row["old"].as_str().unwrap(), row["new"].as_str().unwrap());
        for side in ["old", "new"] {
            directory.run_bindgen(&format!("generate {side} -t c,cpp,cpp11 -o {side}")).assert_exit_code(0);
        }
        for (source_name, header_name, _) in PROGRAMS {
            directory.write_file(
                &format!("src/{source_name}"),
                create_program(header_name, &directory.read_file(&format!("old/{header_name}"))),
            );
        }
        let reports = ["old", "old/spirv.hpp"].map(|old| {
            directory.run_bindgen(&format!("diff {old} new --uses src --format json")).assert_exit_code(0).parse_json()
        });
        for (source_name, _, compiler) in PROGRAMS {
            assert_eq!(find_rejected_lines(&directory, compiler, source_name, "old"), BTreeSet::new());
            let rejected_lines = find_rejected_lines(&directory, compiler, source_name, "new");
            assert_eq!(rejected_lines.is_empty(), row["removed"].as_array().unwrap().is_empty(), "{row}");
            for report in &reports {
                let removals =
                    report["changes"].as_array().unwrap().iter().filter(|change| change["change"] == "removed");
                let uses = removals.flat_map(|change| change["uses"].as_array().unwrap());
                let exact_uses =
                    uses.filter(|found| found["certainty"] == "exact" && found["file"] == format!("src/{source_name}"));
                let found_lines: BTreeSet<u64> = exact_uses.map(|found| found["line"].as_u64().unwrap()).collect();
                assert_eq!(found_lines, rejected_lines, "{source_name} from {} to {}", row["old"], row["new"]);
            }
        }
    }
}

//! Compiles and runs each upstream header with the toolchain of its language.

use proptest::strategy::{Strategy, ValueTree};

use crate::common::mutate::{create_runner, mutate_structure};
use crate::common::{TestDirectory, edit_tiny_grammar, generate_in_memory};
use crate::{C_COMMAND, CPP_COMMAND, compile_all, compile_and_run, generate_with_programs};

/// The magic number, `OpLoad`, `Dim` 3D, the `Aligned` bit and its shift, and an alias of `OpSDot`.
const EXPECTED_VALUES: &str = "119734787 61 2 2 1 4450";

#[test]
#[ignore = "requires gcc and g++"]
fn c_and_cpp_headers_have_the_expected_values() {
    let directory = generate_with_programs("");
    let expected = format!("{EXPECTED_VALUES} 3D 1 0\n");
    assert_eq!(compile_and_run(&directory, C_COMMAND, "values.c"), expected);
    assert_eq!(compile_and_run(&directory, CPP_COMMAND, "-x c++ values.c"), expected);
    assert_eq!(compile_and_run(&directory, CPP_COMMAND, "values.cpp"), expected);
    assert_eq!(compile_and_run(&directory, CPP_COMMAND, "values11.cpp"), expected);

    let sets = directory.run_successfully("spirv-bindgen generate -t extinst --list");
    let includes: String = sets.lines().map(|path| format!("#include \"{path}\"\n")).collect();
    directory.write_file(
        "sets.c",
        includes + "int main(void) { return DebugInfoDebugTypeBasic + TOSAARGMAX + DebugInfoFlagIsPublic - 5; }\n",
    );
    [C_COMMAND, CPP_COMMAND].iter().for_each(|compiler| _ = compile_and_run(&directory, compiler, "sets.c"));
}

#[test]
#[ignore = "requires mcs, javac, ldc2, lua5.4 and python3"]
fn other_language_headers_have_the_expected_values() {
    let directory = generate_with_programs("");
    directory.run_successfully("mcs -warnaserror Values.cs out/spirv.cs");
    directory.run_successfully("javac -Werror -d classes Values.java out/org/khronos/spv/Spv.java");
    directory.run_successfully("ldc2 -w -of=values-d values.d out/spv.d");
    let python = "import json; exec(open(\"out/spirv.py\").read()); \
        enums = {e[\"Name\"]: e[\"Values\"] for e in json.load(open(\"out/spirv.json\"))[\"spv\"][\"enum\"]}; \
        print(spv[\"MagicNumber\"], spv[\"Op\"][\"OpLoad\"], enums[\"Dim\"][\"Dim3D\"], spv[\"MemoryAccessMask\"][\"Aligned\"], \
        enums[\"MemoryAccess\"][\"Aligned\"], spv[\"Op\"][\"OpSDotKHR\"])";
    let lua = "dofile(\"out/spirv.lua\") print(table.concat({spv.MagicNumber, spv.Op.OpLoad, spv.Dim.Dim3D, \
        spv.MemoryAccessMask.Aligned, spv.MemoryAccessShift.Aligned, spv.Op.OpSDotKHR}, \" \"))";
    let d_program = format!("'{}'", directory.get_path("values-d").display());
    for line in [
        "mono Values.exe",
        "java -cp classes Values",
        &d_program,
        &format!("python3 -c '{python}'"),
        &format!("lua5.4 -e '{lua}'"),
    ] {
        assert_eq!(directory.run_successfully(line).trim(), EXPECTED_VALUES, "{line}");
    }
}

#[test]
#[ignore = "requires every compiler"]
fn empty_kinds_subsets_and_namespaces_compile_in_every_target() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file("empty.json", edit_tiny_grammar(r#"{ "category": "Id", "kind": "IdResultType" }"#, r#"{ "category": "Id", "kind": "IdResultType" },
        { "category": "ValueEnum", "kind": "Vacant", "enumerants": [] }, { "category": "BitEnum", "kind": "Blank" },
        { "category": "BitEnum", "kind": "Zero", "enumerants": [{ "enumerant": "None", "value": "0x0", "capabilities": ["Shader"] }] }"#));
    directory.write_file(
        "bare.json",
        r#"{ "magic_number": 1, "major_version": 1, "minor_version": 0, "revision": 300, "instructions": [] }"#,
    );
    for arguments in [
        "empty.json",
        "empty.json --as-of 2021-01-01 --corrected -t java --namespace acme::spv",
        "bare.json",
        "--spirv-version 1.0",
        "--spirv-version 1.5 --extension SPV_KHR_ray_query --no-provisional",
    ] {
        let _ = std::fs::remove_dir_all(directory.get_path("out"));
        directory.run_bindgen(&format!("generate {arguments} -t all")).assert_exit_code(0);
        compile_all(&directory);
    }
}

#[test]
#[ignore = "requires javac"]
fn kind_exceeding_the_java_enum_limit_compiles() {
    let directory = TestDirectory::new();
    directory.write_file("Use.java", "class Use { public static void main(String[] a) { System.out.print(org.khronos.spv.Spv.Op.OpAlias999.value); } }");
    // The largest count that fits in an enum, and a count that requires a class split into three parts.
    for alias_count in [3395, 8000] {
        let aliases: Vec<String> = (0..alias_count).map(|index| format!("OpAlias{index}")).collect();
        directory.write_file("g.json", edit_tiny_grammar(r#"["OpPeekNV"]"#, &serde_json::to_string(&aliases).unwrap()));
        assert_eq!(
            directory.run_bindgen("generate g.json -t java").assert_exit_code(0).stderr.contains("warning"),
            alias_count > 3400
        );
        directory.run_successfully("javac -Werror -d classes Use.java out/org/khronos/spv/Spv.java");
        assert_eq!(directory.run_successfully("java -cp classes Use"), "5000");
    }
}

#[test]
#[ignore = "requires gcc, g++ and javac"]
fn accepted_random_mutations_compile() {
    let (mut runner, directory) = (create_runner(0), TestDirectory::new());
    let edits = std::iter::repeat_with(|| mutate_structure().new_tree(&mut runner).unwrap().current());
    let mut outputs: Vec<_> =
        edits.take(3000).filter_map(|text| generate_in_memory(text, "c,cpp11,java").ok()).collect();
    outputs.sort();
    outputs.dedup();
    assert!(outputs.len() > 60, "{}", outputs.len());

    let mut lines = [
        format!("{C_COMMAND} -fsyntax-only -x c"),
        format!("{CPP_COMMAND} -fsyntax-only -x c++"),
        "javac -d classes".to_owned(),
    ];
    for (index, files) in outputs.iter().enumerate() {
        let java = files["org/khronos/spv/Spv.java"].replace("org.khronos.spv;", &format!("p{index};"));
        for (line, (name, text)) in lines.iter_mut().zip([
            ("spirv.h", &files["spirv.h"]),
            ("spirv.hpp11", &files["spirv.hpp11"]),
            ("Spv.java", &java),
        ]) {
            directory.write_file(&format!("{index}/{name}"), text);
            *line += &format!(" {index}/{name}");
        }
    }
    // The constants are unused where a header is compiled by itself.
    lines.iter().for_each(|line| _ = directory.run_successfully(&line.replace("-Werror", "-Werror -Wno-unused")));
}

#[test]
#[ignore = "requires g++"]
fn macros_of_the_standard_library_are_rejected_as_names() {
    let directory = TestDirectory::new();
    let definitions =
        directory.write_file("a.cpp", "#include <bits/stdc++.h>\n").run_successfully("g++ -std=gnu++20 -dM -E a.cpp");
    let names = definitions
        .lines()
        .filter_map(|line| line.split(' ').nth(1).filter(|name| !line.ends_with(&format!("{name} {name}"))));
    let names: Vec<&str> =
        names.filter(|name| !name.contains('(') && !name.starts_with('_') && !name.starts_with("SYS_")).collect();
    let grammar = edit_tiny_grammar(r#"["PeekNV"]"#, &serde_json::to_string(&names).unwrap());
    let Err(spirv_bindgen::Error::Invalid(diagnostics)) = generate_in_memory(grammar, "cpp11") else {
        panic!("accepted")
    };
    assert!(names.len() > 500 && diagnostics.errors() == names.len(), "{} of {}", diagnostics.errors(), names.len());
}

//! The code in `docs/decoders.md` is taken from programs that the other tests run.

use std::path::Path;

use crate::common::{PROJECT_ROOT, read_directory};

fn remove_indentation(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

#[test]
fn code_blocks_are_excerpts_of_tested_programs() {
    let root = Path::new(PROJECT_ROOT);
    let mut sources = vec![std::fs::read(root.join("examples/decoder/dump_operands.c")).unwrap()];
    for directory in ["examples/decoder/examples", "tests/decoder/programs"] {
        sources.extend(read_directory(&root.join(directory)).into_values());
    }
    let sources = remove_indentation(&String::from_utf8(sources.concat()).unwrap());
    let page = std::fs::read_to_string(root.join("docs/decoders.md")).unwrap();
    let blocks = page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    let excerpts: Vec<&str> = blocks.filter(|(language, _)| *language != "sh").map(|(_, code)| code).collect();
    assert!(!excerpts.is_empty());
    for excerpt in excerpts {
        assert!(sources.contains(&remove_indentation(excerpt)), "no program contains:\n{excerpt}");
    }
}

//! The input grammars of the benchmarks.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::command_line;
use crate::measure::run_command;

pub(crate) const CORE_GRAMMAR: &str = "spirv.core.grammar.json";
pub(crate) const NEWEST_REVISION: &str = "v2026.08.0";

/// A directory of grammars, and the old and new directories for `diff`.
pub(crate) struct Input {
    pub(crate) name: &'static str,
    pub(crate) directory: PathBuf,
    pub(crate) diff_directories: [PathBuf; 2],
    /// True if the grammars follow upstream's conventions, so that `buildSpvHeaders` and `lint` succeed.
    pub(crate) is_conventional: bool,
}

/// Unpacks the grammars of a SPIRV-Headers `revision` into a subdirectory of `temp_directory`, and returns its path.
pub(crate) fn unpack_revision(conformance_directory: &Path, temp_directory: &Path, revision: &str) -> PathBuf {
    run_command(&command_line![conformance_directory.join("unpack"), revision, revision], temp_directory);
    temp_directory.join(revision)
}

/// Creates a small grammar, an old one, the newest, and one ten times the size of the newest.
pub(crate) fn create_inputs(conformance_directory: &Path, temp_directory: &Path) -> [Input; 4] {
    let unpack = |revision: &str| unpack_revision(conformance_directory, temp_directory, revision);
    let small = temp_directory.join("small");
    fs::create_dir(&small).unwrap();
    fs::write(small.join(CORE_GRAMMAR), fs::read(conformance_directory.join("small.grammar.json")).unwrap()).unwrap();
    let (old, newest) = (unpack("sdk-1.3.204.0"), unpack(NEWEST_REVISION));
    let diff_directories = ["vulkan-sdk-1.4.309.0", "vulkan-sdk-1.4.357.0"].map(unpack);
    let large = Input {
        name: "10x",
        directory: create_tenfold_copy(&newest),
        diff_directories: diff_directories.each_ref().map(|side| create_tenfold_copy(side)),
        is_conventional: true,
    };
    [
        Input {
            name: "Small",
            diff_directories: [small.clone(), small.clone()],
            directory: small,
            is_conventional: true,
        },
        Input {
            name: "Old",
            diff_directories: [unpack("sdk-1.2.198.0"), old.clone()],
            directory: old,
            is_conventional: false,
        },
        Input { name: "Newest", directory: newest, diff_directories, is_conventional: true },
        large,
    ]
}

/// Copies `directory`, with ten copies of each instruction, value enumerant and mask kind in the core grammar.
fn create_tenfold_copy(directory: &Path) -> PathBuf {
    let copy = PathBuf::from(format!("{}-10x", directory.display()));
    fs::create_dir(&copy).unwrap();
    for file in fs::read_dir(directory).unwrap().flatten() {
        fs::copy(file.path(), copy.join(file.file_name())).unwrap();
    }
    let mut grammar: Value = serde_json::from_slice(&fs::read(directory.join(CORE_GRAMMAR)).unwrap()).unwrap();

    // Closing the gap below the vendors' opcodes lets ten copies fit in 16 bits.
    let remap_opcode = |value: u64, copy: u64| 3500 * (copy + 1) + if value < 4000 { value } else { value - 3500 };
    add_copies(&mut grammar["instructions"], "opname", |entry, copy| {
        entry["opcode"] = remap_opcode(entry["opcode"].as_u64().unwrap(), copy).into();
        // Upstream allows both `capabilities` and `extensions` only on a fixed list of opcodes.
        if entry["capabilities"].is_array() {
            entry.as_object_mut().unwrap().remove("extensions");
        }
    });
    let kinds = grammar["operand_kinds"].as_array_mut().unwrap();
    for kind in kinds.iter_mut().filter(|kind| kind["category"] == "ValueEnum") {
        add_copies(&mut kind["enumerants"], "enumerant", |entry, copy| {
            entry["value"] = (entry["value"].as_u64().unwrap() + 100_000 * copy).into()
        });
        kind["enumerants"].as_array_mut().unwrap().sort_by_key(|entry| entry["value"].as_u64());
    }
    let mut masks: Value = kinds.extract_if(.., |kind| kind["category"] == "BitEnum").collect();
    add_copies(&mut masks, "kind", |_, _| {});
    kinds.append(masks.as_array_mut().unwrap());
    fs::write(copy.join(CORE_GRAMMAR), format_upstream_layout(&grammar, "")).unwrap();
    copy
}

/// Formats `value` in upstream's layout (one line per operand or name list), so that the file size scales too.
fn format_upstream_layout(value: &Value, indent: &str) -> String {
    let nested_indent = format!("{indent}  ");
    let (open, items, close): (_, Vec<String>, _) = match value {
        Value::Array(items) if items.iter().any(Value::is_object) => {
            ('[', items.iter().map(|item| format_upstream_layout(item, &nested_indent)).collect(), ']')
        }
        Value::Object(fields) if fields.contains_key("category") || !fields.contains_key("kind") => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_by_key(|(key, _)| *key == "operand_kinds");
            (
                '{',
                fields
                    .iter()
                    .map(|(key, value)| format!("{key:?} : {}", format_upstream_layout(value, &nested_indent)))
                    .collect(),
                '}',
            )
        }
        _ => return value.to_string(),
    };
    format!("{open}\n{nested_indent}{}\n{indent}{close}", items.join(&format!(",\n{nested_indent}")))
}

fn add_copies(list: &mut Value, name_key: &str, renumber: impl Fn(&mut Value, u64)) {
    let list = list.as_array_mut().unwrap();
    let originals = list.clone();
    for copy in 1..10 {
        let rename = |name: &mut Value| *name = json!(format!("{}V{copy}", name.as_str().unwrap()));
        for mut entry in originals.iter().cloned() {
            rename(&mut entry[name_key]);
            for key in ["aliases", "capabilities"] {
                entry.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten().for_each(rename);
            }
            renumber(&mut entry, copy);
            list.push(entry);
        }
    }
}

//! Seeded random mutations of the tiny grammar.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde_json::{Value, json};

use super::TINY_GRAMMAR;

const NAMES: &str = "Max MaskNone None class value Op Id Shape Shape2x2 ShapeRound ShapeMax ShapeToString 9 _ Volatile \
    MemoryAccessMask OpNop OpMax Version Spv Specification SPV_VERSION int Capability Shader IdRef BitEnum ValueEnum \
    Fresh OpFresh opcode end Self record object 0x0008 0x0003 1.3 * ?";
const KEYS: &str = "aliases capabilities extensions version lastVersion provisional operands parameters enumerants \
    kind value opcode bases doc Kind future";

/// Creates a deterministic runner that tests `cases` inputs.
pub(crate) fn create_runner(cases: u32) -> TestRunner {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

fn select_token(tokens: &'static str) -> impl Strategy<Value = &'static str> {
    select(tokens.split_whitespace().collect::<Vec<_>>())
}

fn generate_value() -> impl Strategy<Value = Value> {
    let edge_cases = [
        json!(null),
        json!([]),
        json!({}),
        json!(true),
        json!(-1),
        json!(1.5),
        json!("*/"),
        json!("é\n\\u"),
        json!(""),
    ];
    prop_oneof![
        6 => select_token(NAMES).prop_map(Value::from),
        2 => select_token(NAMES).prop_map(|name| json!([name])),
        3 => select(vec![0_u64, 1, 4, 7, 61, 65535, 65536, (1 << 31) - 1, 1 << 31, 1 << 32]).prop_map(Value::from),
        2 => select(edge_cases.to_vec()),
    ]
}

fn collect_json_pointers(value: &Value, pointer: &str, pointers: &mut Vec<String>) {
    pointers.push(pointer.to_owned());
    match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(index, item)| collect_json_pointers(item, &format!("{pointer}/{index}"), pointers)),
        Value::Object(fields) => {
            fields.iter().for_each(|(key, item)| collect_json_pointers(item, &format!("{pointer}/{key}"), pointers))
        }
        _ => {}
    }
}

/// Replaces values, adds or removes keys, and removes, duplicates or swaps array items.
pub(crate) fn mutate_structure() -> impl Strategy<Value = Vec<u8>> {
    let edit = (any::<Index>(), any::<Index>(), 0..3, select_token(KEYS), generate_value());
    prop::collection::vec(edit, 1..4).prop_map(|edits| {
        let mut grammar: Value = serde_json::from_str(TINY_GRAMMAR).unwrap();
        for (node, item, action, key, value) in edits {
            let mut pointers = Vec::new();
            collect_json_pointers(&grammar, "", &mut pointers);
            match (grammar.pointer_mut(node.get::<String>(&pointers)).unwrap(), action) {
                (Value::Array(items), _) if !items.is_empty() => match (item.index(items.len()), action) {
                    (index, 0) => drop(items.remove(index)),
                    (index, 1) => items.push(items[index].clone()),
                    (index, _) => items.swap(0, index),
                },
                (Value::Object(fields), 0) if !fields.is_empty() => {
                    let key = fields.keys().nth(item.index(fields.len())).unwrap().clone();
                    fields.remove(&key);
                }
                (Value::Object(fields), _) => drop(fields.insert(key.to_owned(), value)),
                (scalar, _) => *scalar = value,
            }
        }
        serde_json::to_vec_pretty(&grammar).unwrap()
    })
}

/// Replaces, inserts or removes a few bytes.
pub(crate) fn mutate_bytes() -> impl Strategy<Value = Vec<u8>> {
    let chunks: Vec<&[u8]> = vec![
        b"",
        b"\"",
        b",",
        b"[",
        b"}",
        b"\\",
        b"\\u0041",
        b"\\ud800",
        b"\xff",
        b"\xc3\xa9",
        b"0",
        b"x",
        b"\r\n",
        b"\0",
        b"null",
    ];
    prop::collection::vec((any::<Index>(), 0..3_usize, select(chunks)), 1..3).prop_map(|edits| {
        let mut text = TINY_GRAMMAR.as_bytes().to_vec();
        for (index, removed_count, chunk) in edits {
            let index = index.index(text.len() - removed_count);
            text.splice(index..index + removed_count, chunk.iter().copied());
        }
        text
    })
}

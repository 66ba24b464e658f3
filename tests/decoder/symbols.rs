//! The decoders' lookups, checked against the `model` target for every name.

use std::collections::HashMap;
use std::fmt::Write;

use heck::ToUpperCamelCase;
use serde_json::Value;

use crate::common::TestDirectory;
use crate::programs::{CUSTOM_GRAMMAR, assert_same_lines, build_programs, generate_decoders, run_both_programs};

fn get_array<'v>(value: &'v Value, key: &str) -> &'v [Value] {
    value[key].as_array().map_or(&[], Vec::as_slice)
}

fn iter_strings<'v>(value: &'v Value, key: &str) -> impl Iterator<Item = &'v str> {
    get_array(value, key).iter().map(|item| item.as_str().unwrap())
}

fn format_list(items: impl Iterator<Item = impl std::fmt::Display>) -> String {
    items.map(|item| format!(" {item}")).collect()
}

/// The input and expected output of the `describe_symbols` programs.
#[derive(Default)]
struct Transcript<'v> {
    queries: String,
    answers: String,
    capability_values: HashMap<&'v str, &'v Value>,
    kind_names: Vec<&'v str>,
}

impl Transcript<'_> {
    fn add_table(&mut self, table: &str, index: usize, entries: &[Value]) {
        for entry in entries {
            let name = entry["name"].as_str().unwrap();
            let answer = self.format_symbol(entry);
            for name in iter_strings(entry, "aliases").chain([name]) {
                writeln!(self.queries, "{table} {index} {name}").unwrap();
                writeln!(self.answers, "{answer}").unwrap();
            }
        }
        writeln!(self.queries, "{table} {index} NoSuchName").unwrap();
        self.answers.push('\n');
    }

    fn format_symbol(&self, entry: &Value) -> String {
        let flags = ["is_type", "is_constant", "is_terminator"].map(|key| if entry[key] == true { "1" } else { "0" });
        let layout = get_array(entry, "operands").iter().chain(get_array(entry, "parameters")).map(|operand| {
            let kind = operand["kind"].as_str().filter(|kind| self.kind_names.contains(kind));
            [kind.unwrap_or("Unknown"), operand["quantifier"].as_str().unwrap_or_default()].concat()
        });
        let lists = [
            format_list(iter_strings(entry, "aliases")),
            format_list(layout),
            format_list(iter_strings(entry, "capabilities").filter_map(|name| self.capability_values.get(name))),
            format_list(iter_strings(entry, "enabled_by")),
        ];
        let value = entry.get("opcode").unwrap_or(&entry["value"]);
        format!("{} {value} {} |{}", entry["name"].as_str().unwrap(), flags.concat(), lists.join(" |"))
    }
}

/// Checks the decoders in `directory`, which were generated with `arguments`. Returns the number of queries.
#[track_caller]
pub(crate) fn check_symbols(directory: &TestDirectory, arguments: &str) -> usize {
    let model = directory.export_model(arguments);
    let sets = get_array(&model, "sets");
    let kinds: Vec<&Value> = [&model].into_iter().chain(sets).flat_map(|owner| get_array(owner, "kinds")).collect();
    let capabilities =
        kinds.iter().filter(|kind| kind["name"] == "Capability").flat_map(|kind| get_array(kind, "enumerants"));
    let mut transcript = Transcript {
        capability_values: capabilities.map(|entry| (entry["name"].as_str().unwrap(), &entry["value"])).collect(),
        kind_names: kinds.iter().map(|kind| kind["name"].as_str().unwrap()).collect(),
        ..Transcript::default()
    };
    transcript.add_table("core", 0, get_array(&model, "instructions"));
    transcript.add_table("kind", 0, &[]);
    transcript.add_table("set", 0, &[]);
    for (index, kind) in (1..).zip(kinds) {
        transcript.add_table("kind", index, get_array(kind, "enumerants"));
        let (name, encoding) = (kind["name"].as_str().unwrap(), kind["encoding"].as_str().unwrap_or("unknown"));
        let bases = format_list(iter_strings(kind, "bases"));
        writeln!(transcript.queries, "info {index} -").unwrap();
        writeln!(transcript.answers, "{name} {}{bases}", encoding.to_upper_camel_case()).unwrap();
    }
    for (index, set) in (1..).zip(sets) {
        transcript.add_table("set", index, get_array(set, "instructions"));
    }

    build_programs(directory, &["describe_symbols"]);
    let answers = run_both_programs(directory, "describe_symbols", &transcript.queries);
    assert_same_lines(&answers, &transcript.answers, arguments);
    answers.lines().count()
}

#[test]
#[ignore = "requires clang"]
fn lookups_match_the_model() {
    assert!(check_symbols(&generate_decoders(CUSTOM_GRAMMAR), CUSTOM_GRAMMAR) > 3000);
}

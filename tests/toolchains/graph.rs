//! The Cypher script and the Graphviz file.

use std::collections::{BTreeSet, HashMap};

use crate::common::{PROJECT_ROOT, TestDirectory, assert_contains_all};
use crate::{generate_with_programs, get_shared_path};

/// Loads `out/spirv.cypher` twice, and returns the result rows of `queries` with tab-separated columns.
fn query_graph(directory: &TestDirectory, queries: &[&str]) -> Vec<String> {
    let queries: String = queries.iter().map(|query| format!(" '{query}'")).collect();
    let python = format!("'{PROJECT_ROOT}/target/tools/venv/bin/python'");
    directory
        .run_successfully(&format!(
            "{python} '{PROJECT_ROOT}/tests/toolchains/scripts/load_graph.py' out/spirv.cypher{queries}"
        ))
        .lines()
        .map(str::to_owned)
        .collect()
}

#[test]
#[ignore = "requires graphqlite and ../shared"]
fn spirv_1_2_graph_has_each_published_edge_once() {
    let directory =
        generate_with_programs(&format!("'{}' -t cypher,model", get_shared_path("facts/spirv-1.2.core.grammar.json")));
    let actual_edges =
        query_graph(&directory, &["MATCH (a)-[r]->(b) RETURN labels(a), a.name, type(r), labels(b), b.name"]);
    assert_eq!(actual_edges.len(), actual_edges.iter().collect::<BTreeSet<_>>().len(), "duplicate edge");

    let model: serde_json::Value = serde_json::from_str(&directory.read_file("out/spirv.model.json")).unwrap();
    let mut canonical_names = HashMap::new();
    for kind in model["kinds"].as_array().unwrap() {
        for enumerant in kind["enumerants"].as_array().unwrap() {
            for alias in enumerant["aliases"].as_array().unwrap() {
                canonical_names.insert(
                    (kind["name"].as_str().unwrap(), alias.as_str().unwrap()),
                    enumerant["name"].as_str().unwrap(),
                );
            }
        }
    }
    let table = std::fs::read_to_string(get_shared_path("facts/graph-edges.tsv")).unwrap();
    let resolve_aliases = |line: &str| {
        let [from_label, from, relation, to_label, to] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let [from, to] =
            [(from_label, from), (to_label, to)].map(|key| canonical_names.get(&key).copied().unwrap_or(key.1));
        [from_label, from, relation, to_label, to].join("\t")
    };
    let published: BTreeSet<String> = table.lines().skip(1).map(resolve_aliases).collect();
    assert_eq!(published.len(), 478);
    assert_eq!(published.iter().filter(|edge| !actual_edges.contains(edge)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "requires graphqlite and Neo4j's parser"]
fn bundled_graph_loads_and_runs_the_documented_queries() {
    let directory = generate_with_programs("-t cypher");
    let blocks = include_str!("../../docs/bindings.md").split("```cypher\n").skip(1);
    let queries: Vec<&str> = blocks.map(|block| block.split("```").next().unwrap()).collect();
    assert_eq!(queries.len(), 3);
    assert_contains_all(
        &query_graph(&directory, &queries).join("\n"),
        &["Matrix", "OpRayQueryProceedKHR", "SPV_KHR_cooperative_matrix"],
    );

    directory.write_file("all.cypher", directory.read_file("out/spirv.cypher") + &queries.join(";\n"));
    directory.run_successfully(&format!("node '{PROJECT_ROOT}/tests/toolchains/scripts/check_cypher.mjs' all.cypher"));
    directory
        .write_file("bad.cypher", "MERGE (n:Dim {value: 1);\n")
        .run_command(&format!("node '{PROJECT_ROOT}/tests/toolchains/scripts/check_cypher.mjs' bad.cypher"))
        .assert_exit_code(1);
}

#[test]
#[ignore = "requires Graphviz"]
fn capability_graph_layout_fits_in_40_inches() {
    let layout = generate_with_programs("-t dot").run_command("dot -Tplain out/spirv.dot").assert_exit_code(0);
    assert_eq!(layout.stderr, "");
    assert_contains_all(&layout.stdout, &["\nedge Shader Matrix ", "\nnode Float16 "]);
    let size: Vec<f64> =
        layout.stdout.lines().next().unwrap().split(' ').skip(2).map(|inches| inches.parse().unwrap()).collect();
    assert!(size[0] < 40.0 && size[1] < 40.0, "{size:?}");
}

"""Load a Cypher script twice into graphqlite, then print the result rows of each query.

usage: load_graph.py SCRIPT QUERY...
"""

import sys
from pathlib import Path

import graphqlite


def format_cell(value: object) -> str:
    return ",".join(value) if isinstance(value, list) else str(value)


def main(script: str, *queries: str) -> None:
    graph = graphqlite.connect(":memory:")
    statements = Path(script).read_text(encoding="utf-8").removesuffix(";\n").split(";\n")
    counts: list[object] = []
    for _ in range(2):
        for statement in statements:
            graph.cypher(statement)
        counts.append([list(graph.cypher(f"MATCH {pattern} RETURN count(x)")) for pattern in ("(x)", "()-[x]->()")])
    if counts[0] != counts[1]:
        sys.exit(f"the second load changed the node and edge counts: {counts}")

    for query in queries:
        for row in graph.cypher(query):
            print("\t".join(map(format_cell, row.values())))


if __name__ == "__main__":
    main(*sys.argv[1:])

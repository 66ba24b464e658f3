// Checks every statement of a Cypher script with Neo4j's own parser. usage: check_cypher.mjs SCRIPT
import { readFileSync } from "node:fs";
import { lintCypherQuery } from "@neo4j-cypher/language-support";

const ERROR_SEVERITY = 1;
const BATCH_SIZE = 200;

const statements = readFileSync(process.argv[2], "utf8").split(/(?<=;\n)/);
for (let offset = 0; offset < statements.length; offset += BATCH_SIZE) {
  const { diagnostics } = lintCypherQuery(statements.slice(offset, offset + BATCH_SIZE).join(""), {});
  for (const { range, message } of diagnostics.filter(({ severity }) => severity === ERROR_SEVERITY)) {
    console.error(`line ${offset + range.start.line + 1}: ${message}`);
    process.exitCode = 1;
  }
}

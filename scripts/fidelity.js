// Compares the emulation with real servers, on statements from fresh seeds. See docs/fidelity.md.
import { randomInt } from "node:crypto";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { attempt, root } from "./shell.js";

const statementsByServer = { postgresql: 100_000, mysql: 100_000, mariadb: 100_000, spark: 5_000 };
const usage = `npm run fidelity -- [--misfits] [--seed N] [--statements N] [--matching REGEXP] [${Object.keys(statementsByServer).join("] [")}]`;

function readArguments() {
  try {
    const text = { type: "string" };
    const options = { misfits: { type: "boolean" }, seed: text, statements: text, matching: text };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const unknown = positionals.find((name) => !Object.hasOwn(statementsByServer, name));
    if (unknown) throw new Error(`There is no server named ${unknown}.`);
    return { ...values, servers: positionals.length > 0 ? positionals : Object.keys(statementsByServer) };
  } catch (error) {
    console.error(`${error.message}\nUsage: ${usage}`);
    process.exit(2);
  }
}

const { misfits, seed, statements, matching, servers } = readArguments();
const fixtures = join(root, "test-results", "fidelity");

function agrees(server) {
  const cases = misfits ? "misfits" : "statements";
  const test = ["./internal/differential", "-v", "-count=1", "-timeout=0", `-run=^TestServers$/^${server}$/${cases}`];
  const flags = [
    `-seed=${seed ?? randomInt(2 ** 32)}`,
    `-statements=${statements ?? statementsByServer[server]}`,
    `-matching=${matching ?? ""}`,
    `-answered=${server === "spark" ? 0 : 97}`,
    `-spark=${server === "spark"}`,
    `-fixtures=${fixtures}`,
  ];
  // Under CI, a server that is not installed fails the test instead of skipping it.
  return attempt("go", ["test", "-vet=off", ...test, ...flags], { env: { ...process.env, CI: "true" } }).status === 0;
}

const failed = servers.filter((server) => !agrees(server));
if (failed.length > 0) {
  console.log(`\nFailed: ${failed.join(", ")}. Any differences are in ${fixtures}, as fixtures.`);
  process.exitCode = 1;
} else {
  console.log("\nNo statement differed.");
}

// Prints what the check module answers about the opening example, for the page to show while that module loads.
// Its arguments are Go's wasm_exec.js, the packed module and the example.
import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";
import { brotliDecompressSync } from "node:zlib";

const [runtime, module, example] = process.argv.slice(2).map((path) => readFileSync(path));
runInThisContext(runtime.toString());
const go = new Go();
const { instance } = await WebAssembly.instantiate(brotliDecompressSync(module), go.importObject);
void go.run(instance);

function call(method, document, args = {}) {
  const reply = JSON.parse(sqlrehearse(method, [new TextEncoder().encode(document)], JSON.stringify(args)));
  if (!reply.result) throw new Error(`The opening example has no answer to ${method}: ${JSON.stringify(reply)}`);
  return reply.result;
}

const { expect: _expect, error: _error, ...scenario } = JSON.parse(example);
const document = JSON.stringify(scenario);
// The example reads no clock, and a fixed one keeps the build repeatable.
const report = call("rehearse", document, { now: "2026-01-01T00:00:00.000Z", first: 0, count: 5 });
process.stdout.write(JSON.stringify({ document, report, catalog: call("catalog", "") }), () => process.exit());

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { run } from "../../scripts/shell.js";
import { tuned } from "../../scripts/wasm/tune.js";

test("a tuned module jumps, grows its stack, switches goroutines and recovers as a native program does", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "tuning-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [program, module] = ["./scripts/wasm/testdata/flow", join(folder, "flow.wasm")];
  const printed = (...command) => run(command[0], command.slice(1), { stdio: "pipe" });
  run("go", ["build", "-o", module, program], { env: { ...process.env, GOOS: "js", GOARCH: "wasm" } });
  writeFileSync(module, tuned(readFileSync(module)));

  const host = join(printed("go", "env", "GOROOT"), "lib/wasm/wasm_exec_node.js");
  const inWasm = run(process.execPath, [host, module], { stdio: "pipe", env: {} });
  assert.equal(inWasm, printed("go", "run", program));
  assert.match(inWasm, /7false 7falsefalse\ntrue truefalse\ntrue truefalse$/);
});

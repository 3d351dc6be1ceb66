import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import Ajv from "ajv";
import { binary } from "../../scripts/shell.js";
import { engineFiles, startEngine } from "./site.js";
import { importing, linkTo, site, visit } from "./user.js";

const now = "2026-02-10T19:00:00.000Z";
const fixtures = readdirSync("fixtures", { recursive: true })
  .filter((name) => name.endsWith(".json"))
  .map((name) => ({
    name,
    document: JSON.stringify({ now, ...JSON.parse(readFileSync(`fixtures/${name}`, "utf8")) }),
  }));

async function engine(t, name) {
  const { page } = await visit(t, "scenario.schema.json"); // any file of the site that starts no engine of its own
  await page.evaluate(startEngine, engineFiles(name));
  return (method, document, args = {}) => page.evaluate((all) => call(...all), [method, document, { now, ...args }]);
}

/** Returns the bytes, gzipped where that helps, that a first verdict takes while some files are held back. */
async function downloadedBy(t, address, heldBack) {
  const { read } = site;
  t.after(() => Object.assign(site, { read }));
  const sizes = new Map(); // both workers ask for some files, which a browser keeps
  site.read = (path) => {
    if (!heldBack.test(path)) sizes.set(path, Math.min(read(path).length, gzipSync(read(path)).length));
    return heldBack.test(path) ? new Promise(() => {}) : read(path);
  };
  await (await visit(t, address)).verdict("corrupts", "checked");
  const total = [...sizes.values()].reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  return total;
}

test("a first visit has its verdict within 0.5 MB, and without any module", async (t) => {
  assert.ok((await downloadedBy(t, "", /\/(check|run)-/)) <= 500_000);
});

test("a link has its verdict within 2.2 MB", { skip: process.env.QUICK && "the build is quick" }, async (t) => {
  const { dialect, config, records } = JSON.parse(readFileSync("fixtures/gallery/celigo-gotcha-13.json", "utf8"));
  assert.ok((await downloadedBy(t, linkTo({ dialect, config, records }), /\/run-/)) <= 2_200_000);
});

test("the first module checks the examples as the command does, but for types, or else declines", async (t) => {
  const { page } = await visit(t, "scenario.schema.json");
  const verdicts = (report) => [report.verdict, report.findings.map(({ rule, message }) => [rule, message])];
  const declined = [];
  await page.evaluate(startEngine, engineFiles("check"));
  for (const { name, document } of fixtures.filter(({ name }) => /^gallery.(celigo|snaplogic)/.test(name))) {
    const reply = await page.evaluate((all) => call(...all), ["rehearse", document, { now }]);
    const command = JSON.parse(spawnSync(binary, ["check", "-", "--json"], { input: document }).stdout);
    if (reply.declined) {
      declined.push(name);
      await page.evaluate(startEngine, engineFiles("check"));
    } else if (!command.findings.some(({ rule }) => rule === "database-error")) {
      assert.deepEqual(verdicts(reply.result), verdicts(command), name);
    }
  }
  assert.ok(declined.length <= 4, `it declines ${declined}`);
});

test("a check that needs a time zone or a regular expression is made by the full module", async (t) => {
  const config = importing("SELECT {{regexReplace record.a 'b' 'a+'}} FROM nowhere");
  const scenario = { dialect: "postgresql", timeZone: "Asia/Tokyo", config, records: [{ a: "caat" }] };
  const user = await visit(t, linkTo({ ...scenario, schema: "CREATE TABLE t (a INT)" }));
  await user.verdict("fails");
  await user.sees("SELECT 'cbt' FROM nowhere");
});

test("every fixture gives the same report natively and in the browser", async (t) => {
  const call = await engine(t, "run");
  for (const { name, document } of fixtures) {
    const native = JSON.parse(spawnSync(binary, ["run", "-", "--json"], { input: document }).stdout);
    const { result } = await call("rehearse", document);
    const { result: statements = [] } = await call("statements", document, { first: 0, count: 1000 });
    for (const statement of statements) {
      delete statement.values;
      delete statement.result?.lowered;
    }
    assert.deepEqual({ ...result, statements }, native, name);
  }
});

test("input past a limit is refused in the browser too", async (t) => {
  const call = await engine(t, "run");
  const nested = (opening, closing) => `${opening.repeat(100_000)}1${closing.repeat(100_000)}`;
  for (const [config, records, limit] of [
    ["SELECT 1", nested("[", "]"), /200/],
    ["SELECT 1", "{}\n".repeat(250_001), /250/],
    [`SELECT ${nested("(", ")")}`, "", /200/],
    [nested("{{#if record}}", "{{/if}}"), [{}], /500/],
    [importing(`SELECT '${"{{{record.a}}}".repeat(40)}'`), [{ a: "a".repeat(2 ** 20) }], /32 MB/],
    ["SELECT repeat(repeat('a', 1000000), 1000000)", "", /16/],
  ]) {
    const { result, problem } = await call("rehearse", JSON.stringify({ dialect: "postgresql", config, records }));
    assert.equal(result?.verdict ?? "unchecked", "unchecked");
    assert.match(problem?.message ?? result.findings[0].message, limit);
  }
});

test("the published JSON Schema takes every fixture, and names what the core knows", async (t) => {
  const schema = JSON.parse(readFileSync("dist/scenario.schema.json", "utf8"));
  const isValid = new Ajv({ allowUnionTypes: true }).compile(schema);
  for (const { name, document } of fixtures) assert.ok(isValid(JSON.parse(document)), name);
  assert.equal(isValid({ version: 1, config: "", options: { pageSize: 0 } }), false);
  const { result } = await (await engine(t, "check"))("catalog", "");
  for (const field of ["platform", "dialect"]) {
    assert.deepEqual(schema.properties[field].enum.toSorted(), result[`${field}s`].map(({ name }) => name).toSorted());
  }
});

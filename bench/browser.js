// The measurements that are taken in Chromium.
import { readFileSync } from "node:fs";
import { brotliCompressSync, constants, deflateSync } from "node:zlib";
import { buildSync } from "esbuild";
import { run } from "../scripts/shell.js";
import { sections, withSections } from "../scripts/wasm/binary.js";
import { roomyMemory } from "../scripts/wasm/memory.js";
import { tuned } from "../scripts/wasm/tune.js";
import { engineFiles, startEngine, startSite } from "../web/test/site.js";
import { render } from "./peer.js";
import { inTurns } from "./turns.js";
import { pipeline, records, scenario, schema, upsert, withDump } from "./work.js";

function extraFiles() {
  const flags = ["-ldflags=-s -w", "-o", ".cache/bench/bare.wasm"];
  run("go", ["build", ...flags, "./bench/bare"], { env: { ...process.env, GOOS: "js", GOARCH: "wasm" } });
  const bare = readFileSync(".cache/bench/bare.wasm");
  const packed = (wasm) => brotliCompressSync(wasm, { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } });
  const peer = buildSync({
    entryPoints: ["bench/peer.js"],
    bundle: true,
    format: "esm",
    write: false,
    external: ["node:*"],
  });
  return {
    "blank.html": "<!doctype html>",
    "peer.js": peer.outputFiles[0].text,
    "polyglot_sql.wasm": readFileSync("bench/node_modules/@polyglot-sql/sdk/dist/polyglot_sql.wasm"),
    "bare.bin": packed(withSections(bare, { [sections.memory]: roomyMemory })),
    "tuned.bin": packed(tuned(bare)),
  };
}

/** Runs in the page: the median time of the first nine calls, and that of the last nine. */
async function timeCalls({ document, rounds }) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    // Another text each time, so that neither its reading nor its answer is remembered.
    const fresh = document.replace('"records":"', `"records":"${"\\n".repeat(round)}`);
    const start = performance.now();
    const { result, problem } = await call("rehearse", fresh, { now: "2026-01-01" });
    if (!/^(ok|fragile)$/.test(result?.verdict)) throw new Error(JSON.stringify(problem ?? result.findings));
    times.push(performance.now() - start);
  }
  const median = (nine) => nine.sort((a, b) => a - b)[4];
  return { early: median(times.slice(0, 9)), late: median(times.slice(-9)) };
}

/** Runs in the page: notes the time from each key to the verdict about it, and the long tasks. */
function watchTyping() {
  const verdict = document.querySelector(".verdict");
  const seen = { waits: [], longTasks: [] };
  let pressed;
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  new MutationObserver(() => {
    if (pressed && verdict.dataset.stage === "checked") {
      seen.waits.push(performance.now() - pressed);
      pressed = undefined;
    }
  }).observe(verdict, { attributeFilter: ["data-stage"] });
  new PerformanceObserver((list) => seen.longTasks.push(...list.getEntries().map(({ duration }) => duration))).observe({
    type: "longtask",
  });
  globalThis.seen = seen;
}

async function timeTyping(page, url, document) {
  await page.goto(`${url}#v1.${deflateSync(document).toString("base64url")}`);
  await page.locator(".verdict[data-stage=ran]").waitFor({ timeout: 120_000 });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.getByRole("textbox", { name: "SQL", exact: true }).press("ControlOrMeta+End");
  await page.evaluate(watchTyping);
  for (let word = 0; word < 20; word++) {
    await page.keyboard.type("notes ", { delay: 120 });
    await page.waitForTimeout(word % 4 ? 0 : 400);
  }
  const { waits, longTasks } = await page.evaluate(() => seen);
  return {
    keystroke: waits.sort((a, b) => a - b)[Math.floor(waits.length * 0.95)],
    longestTask: Math.max(0, ...longTasks),
  };
}

export async function measureInChromium() {
  const [files, site] = [extraFiles(), await startSite()];
  const { read } = site;
  site.read = (path) => files[path] ?? read(path);
  const inPage = async (work) => {
    const page = await site.browser.newPage();
    await page.goto(`${site.url}blank.html`);
    return work(page).finally(() => page.close());
  };
  const timeModule = (files, document, rounds = 9) =>
    inPage((page) => page.evaluate(startEngine, files).then(() => page.evaluate(timeCalls, { document, rounds })));
  const untilOptimised = 36; // the browser takes some seconds over SQLite's largest functions
  const timePeer = async (given) => (await import("./peer.js")).timePeer(...given);
  const typedIn = scenario(100, `${upsert} -- `);
  const statements = [schema, ...render(upsert, records(1000))].join("\n");
  try {
    return await inTurns({
      peer: () => inPage((page) => page.evaluate(timePeer, [upsert, records(10_000)])),
      check: () => timeModule(engineFiles("check"), scenario(10_000)),
      bare: () => timeModule({ ...engineFiles("run"), module: "bare.bin" }, statements, untilOptimised),
      tunedBare: () => timeModule({ ...engineFiles("run"), module: "tuned.bin" }, statements, untilOptimised),
      run: () => timeModule(engineFiles("run"), scenario(1000), untilOptimised),
      pipeline: () => timeModule(engineFiles("run"), pipeline(1000)),
      typing: () => inPage((page) => timeTyping(page, site.url, typedIn)),
      typingWithDump: () => inPage((page) => timeTyping(page, site.url, withDump(typedIn))),
    });
  } finally {
    await site.stop();
  }
}

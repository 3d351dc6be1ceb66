// Writes the sandbox that runs users' scripts: QuickJS, metered, with our runtime and its libraries in a custom section.
// The command embeds the file, and the page fetches it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { root } from "./shell.js";
import { customSection, metered } from "./wasm/meter.js";

const memoryPages = 2048; // 128 MiB, as docs/limits.md and core/script say
const installed = (path) => join(root, "node_modules", path);

/** The text of each module that a script may import. Only those that it does import are compiled. */
function libraries() {
  const files = { dayjs: "dayjs/dayjs.min.js", sjcl: "sjcl/sjcl.js" };
  for (const file of readdirSync(installed("dayjs/plugin")).filter((name) => name.endsWith(".js"))) {
    files[`dayjs/plugin/${file.replace(".js", "")}`] = `dayjs/plugin/${file}`;
  }
  return Object.fromEntries(Object.entries(files).map(([name, file]) => [name, readFileSync(installed(file), "utf8")]));
}

export function buildSandbox() {
  const [runtime] = buildSync({
    entryPoints: [join(root, "core/script/runtime/main.ts")],
    define: { LIBRARIES: JSON.stringify(libraries()) },
    bundle: true,
    minify: true,
    write: false,
    target: "es2023",
  }).outputFiles;
  const engine = metered(readFileSync(installed("quickjs-wasi/quickjs.wasm")), memoryPages);
  const sandbox = Buffer.concat([engine, customSection("runtime", runtime.text)]);
  writeFileSync(join(root, "core/script/built/sandbox.wasm"), sandbox);
  return sandbox;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) buildSandbox();

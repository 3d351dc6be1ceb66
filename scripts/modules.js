// Compiles and packs the page's two wasm modules. It imports no package, so it can start while those are installed.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";
import { root, runAside, tell } from "./shell.js";
import { tuned } from "./wasm/tune.js";

const cache = join(root, ".cache/build");

/** The page unpacks a module itself, so that it travels compressed from any file server. Brotli saves a third over gzip. */
async function pack(name, wasm, quality) {
  const kept = join(cache, `${name}.br`);
  const stamp = join(cache, `${name}.digest`);
  const version = `${createHash("sha256").update(wasm).digest("hex")} ${quality}`;
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== version) {
    const params = { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_LGWIN]: 24 };
    writeFileSync(kept, await promisify(brotliCompress)(wasm, { params }));
    writeFileSync(stamp, version);
  }
  return readFileSync(kept);
}

/** Inlining makes a module a quarter larger, so it is kept to the packages that every record passes through. */
const inlined = [
  ...[
    "runtime",
    "internal/...",
    "sync/...",
    "strings",
    "bytes",
    "slices",
    "unicode/utf8",
    "math/bits",
    "encoding/binary",
  ],
  ...["text", "data", "render", "handlebars", "check", "check/readback", "check/values"].map(
    (name) => `sqlrehearse/core/${name}`,
  ),
  "github.com/ncruces/...",
];
const compilerFlags = ["-gcflags=all=-l -dwarf=false", ...inlined.map((pattern) => `-gcflags=${pattern}=-dwarf=false`)];

/** QUICK=1 trades size for a faster build. */
async function build(name, quality, flags = []) {
  const file = join(cache, `${name}.wasm`);
  // The compiler is a third faster when it seldom collects.
  const env = { GOGC: "400", GOMEMLIMIT: "2GiB", ...process.env, GOOS: "js", GOARCH: "wasm" };
  const options = ["-buildvcs=false", "-ldflags=-s -w", ...compilerFlags, ...flags];
  await runAside("go", ["build", ...options, "-o", file, `./wasm/${name}`], { env });
  const packed = await pack(name, tuned(readFileSync(file)), process.env.QUICK ? 4 : quality);
  tell(`The ${name} module is built: ${(packed.length / 1e6).toFixed(2)} MB`);
  return { packed, file: join(cache, `${name}.br`) };
}

export async function buildModules() {
  tell("Compiling the page's modules");
  mkdirSync(cache, { recursive: true });
  const [check, run] = await Promise.all([build("check", 11, ["-tags=lean"]), build("run", 10)]);
  return { check, run };
}

// Measures the product beside its peer, and prints each figure with its aim. docs/performance.md gives the method.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { binary, install, run } from "../scripts/shell.js";
import { inTurns } from "./turns.js";

await import("../scripts/build.js");
install("bench");
const { measureInChromium } = await import("./browser.js");
const { timePeer } = await import("./peer.js");
const { measureSizes } = await import("./sizes.js");
const { pipeline, records, scenario, upsert, withDump, withLongTemplate, withPageSize } = await import("./work.js");

const program = ".cache/bench/native";
run("go", ["build", "-o", program, "./bench/native"]);
const native = (input, rounds = 5) => JSON.parse(execFileSync(program, ["-rounds", rounds], { input }));

/** The median time of the command, from its start to its end. */
function timeCommand(verb, document) {
  const file = ".cache/bench/scenario.json";
  writeFileSync(file, document);
  const times = Array.from({ length: 3 }, () => {
    const start = performance.now();
    execFileSync(binary, [verb, file]);
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b)[1];
}

function print(work, figure, aim, detail = "") {
  const outcome = aim ? `aim ${String(aim).padEnd(5)}${figure <= aim ? "holds" : "FALLS SHORT"}` : "";
  console.log(`${work.padEnd(52)}${figure.toFixed(2).padStart(8)}   ${outcome.padEnd(22)}${detail}`.trimEnd());
}
const ratio = (work, ours, theirs, aim, unit = "ms") =>
  print(work, ours / theirs, aim, `${ours.toFixed(0)} ${unit} to ${theirs.toFixed(0)} ${unit}`);

const chromium = await measureInChromium();
ratio("Check of 10,000 to the peer, in Chromium", chromium.check.early, chromium.peer, 0.35);
ratio("Run of 1,000 to bare SQLite, in Chromium", chromium.run.late, chromium.bare.late, 1);
ratio("The same, before the browser has optimised either", chromium.run.early, chromium.bare.early);
ratio("The same, optimised and with SQLite tuned like ours", chromium.run.late, chromium.tunedBare.late);
print("Run of a pipeline on 1,000, in Chromium, ms", chromium.pipeline.early);
print("Keystroke to verdict, p95 in ms", chromium.typing.keystroke, 50);
print("The same with a 1 MB dump", chromium.typingWithDump.keystroke, 50);
print("Longest task over 50 ms while typing", chromium.typing.longestTask, 50);

const large = scenario(100_000);
ratio("Check of 10,000 to the peer, native", native(scenario(10_000)).ms, timePeer(upsert, records(10_000), 5), 0.2);
const whole = await inTurns({
  command: () => timeCommand("check", large),
  peer: () => timePeer(upsert, records(100_000), 1),
});
ratio("The command on 100,000 to the warm peer", whole.command, whole.peer, 0.12);
print("Check of 100,000, native, peak MB", native(large, 1).megabytes, 150);
print("The command's run of a pipeline on 10,000, ms", timeCommand("run", pipeline(10_000)));
print("The command's check with a 1 MB dump, ms", timeCommand("check", withDump(scenario(100))));
print("The command's run with a 1 MB dump, ms", timeCommand("run", withDump(scenario(100))));

for (const [what, make, size] of [
  ["records", scenario, 10_000],
  ["pipeline's records", pipeline, 1000],
  ["template length", withLongTemplate, 20],
  ["page size", withPageSize, 1000],
]) {
  const { small, tenfold } = await inTurns({
    small: () => native(make(size)),
    tenfold: () => native(make(size * 10), 3),
  });
  ratio(`10 times the ${what}, time`, tenfold.ms, small.ms, 12);
  ratio(`10 times the ${what}, memory`, tenfold.megabytes, small.megabytes, 12, "MB");
}

const sizes = measureSizes();
print("Before a first visit's verdict, MB", sizes.page, 2.2);
print("Before a link's verdict, MB", sizes.link, 2.2);
print("The run module, MB", sizes.run, 6);
print("The command, MB", sizes.command);

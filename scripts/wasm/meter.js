// Rewrites a WebAssembly module so that it traps once it has used up its fuel, its stack or its memory. The limits then
// hold in every loop of the module, cannot be caught by a script, and are met at the same point on every machine.
import {
  codeSection,
  constant,
  extended,
  i32,
  join,
  noResult,
  number,
  op,
  Reader,
  readBodies,
  section,
  sections,
  sized,
  withSections,
} from "./binary.js";

/** The compiler makes it the first global. The stack grows down towards address 0. */
const stackPointer = 0;
/** Room for the functions that call no other, which use the stack without moving its pointer. */
const stackFloor = 4096;

/** A section that only carries a text. */
export const customSection = (name, text) => section(sections.custom, join([sized(Buffer.from(name)), text]));

/** Reads one instruction, and names its kind if it is one that is metered. */
function readInstruction(reader) {
  const operand = reader.bytes[reader.at + 1];
  const code = reader.instruction();
  if (code === op.extended) return Object.values(extended).includes(operand) ? "bulk" : undefined;
  if (code === op.globalSet) return operand === stackPointer ? "stack" : undefined;
  return { [op.loop]: "loop", [op.memoryGrow]: "grow" }[code];
}

/** The instructions that go before and after each metered kind. */
function guards({ fuel, grown, length }) {
  const get = (global) => [op.globalGet, global];
  const set = (global) => [op.globalSet, global];
  const trap = [op.if, noResult, op.unreachable, op.end];
  const trapIfBelow = (global, least) => [...get(global), ...constant(least), op.less, ...trap];
  const burn = (amount) => [...get(fuel), ...amount, op.subtract, ...set(fuel), ...trapIfBelow(fuel, 0)];
  return {
    loop: { after: burn([op.const, 1]) },
    // Some builds of Chromium lose the whole tab to an access out of bounds.
    stack: { after: trapIfBelow(stackPointer, stackFloor) },
    bulk: { before: [...set(length), ...burn([...get(length), op.const, 4, op.shiftRight]), ...get(length)] },
    grow: { after: [...set(grown), ...trapIfBelow(grown, 0), ...get(grown)] },
  };
}

function meteredFunction(body, added) {
  const reader = new Reader(body);
  reader.skipLocals();
  const parts = [];
  let copied = 0;
  while (!reader.done) {
    const start = reader.at;
    const kind = readInstruction(reader);
    if (!kind) continue;
    const { before = [], after = [] } = added[kind];
    parts.push(body.subarray(copied, start), before, body.subarray(start, reader.at), after);
    copied = reader.at;
  }
  return join([...parts, body.subarray(copied)]);
}

/**
 * The module gains two exported globals. `fuel` falls by 1 in each round of a loop and for each 16 bytes copied, and
 * traps below 0. `grown` is -1 after the trap for memory. The module must import no global.
 */
export function metered(wasm, maxPages) {
  let globals;
  return withSections(wasm, {
    [sections.memory](reader) {
      reader.skipNumbers(2); // the count, and whether it has a maximum
      return join([[1, 1], number(reader.number()), number(maxPages)]);
    },
    [sections.global](reader) {
      const count = reader.number();
      const mutable = [i32, 1, op.const, 0, op.end];
      globals = { fuel: count, grown: count + 1, length: count + 2 };
      return join([number(count + 3), reader.rest(), mutable, mutable, mutable]);
    },
    [sections.export](reader) {
      const exported = (name) => join([sized(Buffer.from(name)), [3, globals[name]]]);
      return join([number(reader.number() + 2), reader.rest(), exported("fuel"), exported("grown")]);
    },
    [sections.code](reader) {
      const added = guards(globals);
      return codeSection(readBodies(reader).map((body) => meteredFunction(body, added)));
    },
  });
}

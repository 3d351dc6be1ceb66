// Makes a module that Go has built smaller and faster.
import { codeSection, readBodies, sections, withSections } from "./binary.js";
import { canReturn } from "./blocks.js";
import { withPlainJumps } from "./jumps.js";
import { joinedData, roomyMemory } from "./memory.js";

export function tuned(wasm) {
  let importCount;
  return withSections(wasm, {
    [sections.import](reader) {
      importCount = reader.number(); // Go imports only functions
    },
    [sections.memory]: roomyMemory,
    [sections.code](reader) {
      const bodies = readBodies(reader);
      const returning = [...Array(importCount).fill(true), ...bodies.map(canReturn)];
      return codeSection(bodies.map((body) => withPlainJumps(body, returning)));
    },
    [sections.data]: joinedData,
  });
}

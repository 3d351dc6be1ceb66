// Makes a module that Go has built smaller and faster.
import { sections, withBodies, withSections } from "./binary.js";
import { withPlainJumps } from "./jumps.js";
import { joinedData, roomyMemory } from "./memory.js";

export const tuned = (wasm) =>
  withSections(wasm, {
    [sections.memory]: roomyMemory,
    [sections.code]: (code) => withBodies(code, withPlainJumps),
    [sections.data]: joinedData,
  });

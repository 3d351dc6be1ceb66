// Rewrites the memory that a Go module starts with.
import { constant, join, number, op } from "./binary.js";
import { eraseTraceTables } from "./traces.js";

/**
 * Go's linker cuts the data into 100,000 segments, to leave out the zeros. Their addresses compress far worse than
 * zeros do, so the segments are joined again.
 */
export function joinedData(reader) {
  const segments = Array.from({ length: reader.number() }, () => {
    reader.take(2); // the memory, and i32.const
    const address = reader.number();
    reader.take(1);
    return { address, bytes: reader.take(reader.number()) };
  });
  const [first, last] = [segments[0], segments.at(-1)];
  const memory = Buffer.alloc(last.address + last.bytes.length - first.address);
  for (const { address, bytes } of segments) memory.set(bytes, address - first.address);
  eraseTraceTables(memory);
  return join([[1, 0], constant(first.address), [op.end], number(memory.length), memory]);
}

/** Go grows its memory in small steps, each of which may make the browser collect. A page costs nothing until it is used. */
const initialPages = 4096; // 256 MiB

export const roomyMemory = () => join([[1, 0], number(initialPages)]);

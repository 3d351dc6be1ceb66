// Reads a function of Go's into its basic blocks. cmd/internal/obj/wasm/wasmobj.go in Go's source lays it out so:
//
//   block                          left when the goroutine's stack is unwound
//     loop
//       block block … br_table     picks a basic block by the program counter, which is local 0
//       end  first basic block
//       end  second basic block …
//
// A jump sets the counter and branches to the loop. The runtime resumes a function by calling it with a counter.
import { noResult, op, Reader } from "./binary.js";

const cacheStackPointer = [op.globalGet, 0, op.localSet, 1];
const startCall = [op.localGet, 1, op.const, 8, op.subtract];

/** The target of the branch that follows each call. */
export const unwinding = {};

/**
 * `parts` are ranges of the body and branches, in order. `next` is the block that it goes on to, if any; after
 * one that `runsOut`, the function traps. An entry can be reached through the table, with `counter`.
 */
const newBlock = () => ({ parts: [], next: undefined, isEntry: false, counter: undefined });

function countOpened(reader) {
  let count = 0;
  while (reader.accept([op.block, noResult])) count++;
  return count;
}

/** Returns the function's blocks, and the block for each counter; or nothing if it is not laid out as above. */
export function readBlocks(body) {
  const reader = new Reader(body);
  reader.skipLocals();
  if (!reader.accept(cacheStackPointer)) return undefined;
  const head = body.subarray(0, reader.at);
  const opened = countOpened(reader);
  const hasLoop = reader.accept([op.loop, noResult]);
  if (opened + countOpened(reader) === 0 || !reader.accept([op.localGet, 0, op.branchTable])) return undefined;
  const indexes = Array.from({ length: reader.number() + 1 }, () => reader.number());
  reader.accept([op.end]);

  const blocks = Array.from({ length: indexes.at(-1) + 1 }, newBlock);
  const table = indexes.map((index) => blocks[index]);
  for (const [counter, block] of table.entries()) block.counter ??= counter;
  blocks[0].isEntry = true;
  for (const [index, block] of blocks.slice(0, -1).entries()) {
    const toLoop = blocks.length - 1 - index;
    readBlock(reader, block, { following: blocks[index + 1], table, toLoop, toExit: toLoop + Number(hasLoop) });
  }
  readBlock(reader, blocks.at(-1), { table, toLoop: 0, toExit: Number(hasLoop) });
  return { head, blocks, table };
}

function readBlock(reader, block, { following, table, toLoop, toExit }) {
  const body = reader.bytes;
  const numberAfter = (opcodeAt) => {
    const operands = new Reader(body);
    operands.at = opcodeAt + 1;
    return operands.number();
  };
  let kept = reader.at;
  const keepUpTo = (end) => {
    if (end > kept) block.parts.push({ start: kept, end });
    kept = reader.at;
  };

  // After a panic, the runtime resumes at the call of deferreturn, which takes no arguments.
  while (reader.accept([op.nop]));
  kept = reader.at;
  block.isEntry ||= startCall.every((byte, i) => body[kept + i] === byte);

  let [depth, last, secondLast, thirdLast] = [0];
  block.next = following;
  block.runsOut = !following;
  for (;;) {
    const at = reader.at;
    const code = reader.instruction();
    if (code === op.end && depth === 0) return keepUpTo(at);
    if (code === op.end) depth--;
    else if (code === op.block || code === op.loop || code === op.if) depth++;
    else if (code === op.nop) keepUpTo(at);
    else if ((code === op.return || code === op.unreachable) && depth === 0) block.next = undefined;
    else if (code === op.branchIf && numberAfter(at) === depth + toExit) {
      keepUpTo(at);
      block.parts.push({ target: unwinding, depth, isConditional: true });
      if (depth === 0 && following) following.isEntry = true;
    } else if (code === op.branch && numberAfter(at) === depth + toLoop && body[last] === op.localSet) {
      const target = table[Math.min(numberAfter(secondLast), table.length - 1)];
      const isConditional = body[thirdLast] === op.if && reader.accept([op.end]);
      keepUpTo(isConditional ? thirdLast : secondLast);
      if (isConditional) block.parts.push({ target, depth: --depth, isConditional });
      else if (depth > 0) block.parts.push({ target, depth, isConditional });
      else block.next = target;
    } else if ((code === op.branch || code === op.branchIf) && numberAfter(at) >= depth) {
      throw new Error("This Go branches in a new way.");
    }
    thirdLast = secondLast;
    secondLast = last;
    last = at;
  }
}

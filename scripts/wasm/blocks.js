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

/** The target of the branch that follows each call. It is unconditional after one that cannot return. */
export const unwinding = {};

/**
 * `parts` are ranges of the body and branches, in order. `next` is the block that it goes on to, if any.
 * An entry can be reached through the table, with `counter`.
 */
const newBlock = () => ({ parts: [], next: undefined, isEntry: false, counter: undefined });

/** A function that only panics is left by unwinding, so its callers are never resumed. */
export function canReturn(body) {
  const reader = new Reader(body);
  reader.skipLocals();
  while (!reader.done) if (reader.instruction() === op.return) return true;
  return false;
}

function countOpened(reader) {
  let count = 0;
  while (reader.accept([op.block, noResult])) count++;
  return count;
}

/** Returns the function's blocks, and the block for each counter; or nothing if it is not laid out as above. */
export function readBlocks(body, returning) {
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
  for (const [index, block] of blocks.entries()) {
    const toLoop = blocks.length - 1 - index;
    block.next = blocks[index + 1];
    new BlockReader(reader, block, { table, returning, toLoop, toExit: toLoop + Number(hasLoop) }).read();
  }
  blocks.at(-1).isLast = true;
  return { head, blocks, table };
}

class BlockReader {
  /** Of the constructs that are open inside the block. */
  depth = 0;
  /** Where its instructions start. */
  starts = [];

  constructor(reader, block, context) {
    Object.assign(this, { reader, block, context, body: reader.bytes });
  }

  read() {
    const { reader, block, context } = this;
    while (reader.accept([op.nop]));
    this.kept = reader.at;
    this.startsWithCall = startCall.every((byte, i) => this.body[reader.at + i] === byte);
    for (;;) {
      const at = reader.at;
      const code = reader.instruction();
      const isBranch = code === op.branch || code === op.branchIf;
      const outwards = isBranch ? this.operandAt(at) - this.depth : -1;
      if (code === op.end && this.depth === 0) return this.keepUpTo(at);
      if (code === op.end) this.depth--;
      else if (code === op.block || code === op.loop || code === op.if) this.depth++;
      else if (code === op.nop) this.keepUpTo(at);
      else if ((code === op.return || code === op.unreachable) && this.depth === 0) block.next = undefined;
      else if (code === op.branchIf && outwards === context.toExit) this.afterCall(at);
      else if (code === op.branch && outwards === context.toLoop) this.jump();
      else if (outwards >= 0) throw new Error("This Go branches in a new way.");
      this.starts.push(at);
    }
  }

  operandAt(start) {
    const operands = new Reader(this.body);
    operands.at = start + 1;
    return operands.number();
  }

  /** Adds the code so far as a part, but for what stands from an offset on. */
  keepUpTo(end) {
    if (end > this.kept) this.block.parts.push({ start: this.kept, end });
    this.kept = this.reader.at;
  }

  afterCall(branch) {
    const { block, depth } = this;
    const [call, caching] = this.starts.slice(-3);
    const returns = this.body[call] !== op.call || this.context.returning[this.operandAt(call)];
    this.keepUpTo(returns ? branch : caching);
    block.parts.push({ target: unwinding, depth, isConditional: returns });
    if (depth > 0 || !block.next) return;
    if (returns) {
      block.next.isEntry = true;
      block.isEntry ||= this.startsWithCall; // as that of deferreturn does, where the runtime resumes after a panic
    } else {
      block.next = undefined;
    }
  }

  jump() {
    const { block, starts } = this;
    const [before, counter] = [starts.at(-3), starts.at(-2)];
    const target = this.context.table[this.operandAt(counter)] ?? this.context.table.at(-1);
    const isConditional = this.body[before] === op.if && this.reader.accept([op.end]);
    this.keepUpTo(isConditional ? before : counter);
    if (isConditional) this.depth--;
    if (isConditional || this.depth > 0) block.parts.push({ target, depth: this.depth, isConditional });
    else block.next = target;
  }
}

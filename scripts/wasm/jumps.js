// Go sends every jump through a table at the top of its function, so that a goroutine can be resumed anywhere. With
// plain branches and loops a module is smaller, quicker to compile and faster. The table stays for what is resumed.
import { constant, noResult, number, op } from "./binary.js";
import { readBlocks, unwinding } from "./blocks.js";
import { ordered, skipEmpty } from "./order.js";

/** The same bytes after every call pack better than a branch, whose distance differs. */
const returnIfUnwinding = [op.if, noResult, ...constant(1), op.return, op.end];

const flattened = (blocks) => blocks.flatMap((block) => (block.isLoop ? [block, ...flattened(block.body)] : block));

/** Turns each block's `next` into a branch, unless that block follows. */
function linkInOrder(blocks) {
  for (const [position, block] of blocks.entries()) {
    block.position = position;
    const following = blocks[position + 1];
    const last = block.parts.at(-1);
    if (!block.next || block.next === following) continue;
    if (last?.isConditional && last.depth === 0 && last.target === following) {
      Object.assign(last, { target: block.next, isInverted: true });
    } else {
      block.parts.push({ target: block.next, depth: 0, isConditional: false });
    }
  }
  for (const block of blocks) {
    for (const { target } of block.parts) {
      if (target?.position > block.position) target.isJumpedTo = true;
    }
  }
}

class Writer {
  bytes = [];
  /** How many constructs are open. A label is what this was before its construct. */
  open = 0;

  constructor(body) {
    this.body = body;
  }

  write(bytes) {
    for (const byte of bytes) this.bytes.push(byte);
  }

  begin(code) {
    this.bytes.push(code, noResult);
    return this.open++;
  }

  end() {
    this.bytes.push(op.end);
    this.open--;
  }

  distance(label, depth = 0) {
    return number(this.open + depth - 1 - label);
  }

  /** Opens a construct for each of these blocks that a branch leads to. It ends where that block starts. */
  beginLabels(blocks) {
    for (const block of blocks.toReversed()) {
      if (block.isJumpedTo) block.label = this.begin(op.block);
    }
  }

  /** A call comes with the counter 0. Those that are never asked for repeat the one before, which packs best. */
  dispatch(table, first) {
    const labels = [];
    for (const block of table) labels.push(block?.label ?? labels.at(-1));
    while (labels.at(-1) === labels.at(-2)) labels.pop();
    this.write([op.localGet, 0, op.isZero, op.branchIf, ...this.distance(first.label)]);
    this.write([op.localGet, 0, op.branchTable, ...number(labels.length - 1)]);
    for (const label of labels) this.write(this.distance(label));
  }

  blocks(blocks) {
    for (const block of blocks) {
      if (block.isJumpedTo) this.end();
      if (block.isLoop) {
        block.loopLabel = this.begin(op.loop);
        this.beginLabels(block.body);
      }
      for (const part of block.parts) {
        if (part.target) this.branch(block, part);
        else for (let at = part.start; at < part.end; at++) this.bytes.push(this.body[at]);
      }
      if (block.isLast) this.bytes.push(op.unreachable);
      if (block.isLoop) {
        this.blocks(block.body);
        this.end();
      }
    }
  }

  branch(from, { target, depth, isConditional, isInverted }) {
    if (isInverted) this.bytes.push(op.isZero);
    const direct = (label) => this.write([isConditional ? op.branchIf : op.branch, ...this.distance(label, depth)]);
    if (target === unwinding) return this.write(isConditional ? returnIfUnwinding : [op.return]);
    if (target.position > from.position) return direct(target.label);
    if (target.isLoop) return direct(target.loopLabel);
    if (isConditional) this.begin(op.if);
    this.write([...constant(target.counter), op.localSet, 0, op.branch, ...this.distance(this.tableLabel, depth)]);
    if (isConditional) this.end();
  }
}

/** `returning` tells for each function, by its index, whether it can return. */
export function withPlainJumps(body, returning) {
  const read = readBlocks(body, returning);
  if (!read) return body;
  const resumed = new Set(read.blocks.filter((block) => block.isEntry));
  const entries = [...new Set([...resumed].map(skipEmpty))];
  for (const entry of entries) entry.isEntry = true;
  const order = ordered(entries);
  const blocks = flattened(order);
  linkInOrder(blocks);

  const repeats = blocks.some((block) => block.latches.length > 0 && !block.isLoop);
  const hasTable = repeats || entries.length > 1;
  if (hasTable) for (const block of order) block.isJumpedTo ||= block.isEntry;
  const writer = new Writer(body);
  writer.write(read.head);
  if (repeats) writer.tableLabel = writer.begin(op.loop);
  writer.beginLabels(order);
  if (hasTable) {
    const targetOf = (block) => (block.isEntry ? skipEmpty(block) : undefined);
    writer.dispatch(read.table.map(targetOf), entries[0]);
  }
  writer.blocks(order);
  if (repeats) writer.end();
  writer.write([op.unreachable, op.end]);
  return Buffer.from(writer.bytes);
}

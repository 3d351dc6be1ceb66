// Puts basic blocks in an order in which only loops branch backwards.
import { unwinding } from "./blocks.js";

const isJump = (part) => part.target && part.target !== unwinding;

/** The first block with work in it that this one leads to. */
export function skipEmpty(block) {
  let target = block;
  const passed = new Set();
  while (target?.parts.length === 0 && target.next && !passed.has(target)) {
    passed.add(target);
    target = target.next;
  }
  return target;
}

/** Notes each block's forward and backward edges, and returns the blocks that can be reached, outer loops first. */
function search(entries) {
  const reached = [];
  const path = [];
  const enter = (block) => {
    const jumps = block.parts.filter(isJump);
    for (const jump of jumps) jump.target = skipEmpty(jump.target);
    block.next = skipEmpty(block.next);
    const targets = [...jumps.map((jump) => jump.target), block.next].filter(Boolean);
    Object.assign(block, { unvisited: targets, successors: [], predecessors: [], latches: [], isOnPath: true });
    reached.push(block);
    path.push(block);
  };
  for (const entry of entries) {
    if (!entry.successors) enter(entry);
    while (path.length > 0) {
      const block = path.at(-1);
      const target = block.unvisited.shift();
      if (!target) {
        path.pop().isOnPath = false;
      } else if (target.isOnPath) {
        target.latches.push(block);
      } else {
        if (!target.successors) enter(target);
        block.successors.push(target);
        target.predecessors.push(block);
      }
    }
  }
  return reached;
}

/** The rest of the loop that a block heads, unless that can be entered elsewhere, as it can after any call. */
function loopBody(header) {
  const members = new Set(header.latches);
  members.delete(header);
  for (const member of members) {
    if (member.isEntry) return undefined;
    for (const earlier of [...member.predecessors, ...member.latches]) {
      if (earlier !== header) members.add(earlier);
    }
  }
  return members;
}

/**
 * Returns the blocks in their new order. A block that `isLoop` has the rest of its loop
 * in `body`. The headers of other loops become entries.
 */
export function ordered(entries) {
  const reached = search(entries);
  for (const header of reached.filter((block) => block.latches.length > 0).reverse()) {
    const members = loopBody(header);
    header.isLoop = Boolean(members);
    header.isEntry ||= !members;
    for (const member of members ?? []) member.loop ??= header;
    header.ready = [];
  }
  for (const block of reached) block.awaited = block.predecessors.length;

  const outermost = { ready: entries.filter((entry) => entry.awaited === 0).reverse() };
  const release = (block) => {
    for (const successor of block.successors) {
      if (--successor.awaited === 0) (successor.loop ?? outermost).ready.push(successor);
    }
  };
  const place = ({ ready }) => {
    const placed = [];
    while (ready.length > 0) {
      const block = ready.pop();
      placed.push(block);
      release(block);
      if (block.isLoop) block.body = place(block);
    }
    return placed;
  };
  return place(outermost);
}

// WebAssembly's binary format, as far as the rewrites in this folder need it.

export const sections = { custom: 0, import: 2, memory: 5, global: 6, export: 7, code: 10, data: 11 };
export const op = {
  unreachable: 0x00,
  nop: 0x01,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  branch: 0x0c,
  branchIf: 0x0d,
  branchTable: 0x0e,
  return: 0x0f,
  call: 0x10,
  typedSelect: 0x1c,
  localGet: 0x20,
  localSet: 0x21,
  globalGet: 0x23,
  globalSet: 0x24,
  memoryGrow: 0x40,
  const: 0x41,
  floatConst: 0x43,
  doubleConst: 0x44,
  isZero: 0x45,
  less: 0x48,
  subtract: 0x6b,
  shiftRight: 0x76,
  extended: 0xfc,
};
export const extended = { memoryCopy: 10, memoryFill: 11 };
export const i32 = 0x7f;
export const noResult = 0x40;

/** How many variable-length numbers follow each plain instruction. */
const operandCounts = new Int8Array(256).fill(-1);
for (const [first, last, count] of [
  [0x00, 0x01, 0],
  [0x02, 0x04, 1],
  [0x05, 0x05, 0],
  [0x0b, 0x0b, 0],
  [0x0c, 0x0d, 1],
  [0x0f, 0x0f, 0],
  [0x10, 0x10, 1],
  [0x11, 0x11, 2],
  [0x1a, 0x1b, 0],
  [0x20, 0x26, 1],
  [0x28, 0x3e, 2],
  [0x3f, 0x42, 1],
  [0x45, 0xc4, 0],
]) {
  operandCounts.fill(count, first, last + 1);
}

export class Reader {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  get done() {
    return this.at === this.bytes.length;
  }

  take(count) {
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }

  rest() {
    return this.take(this.bytes.length - this.at);
  }

  /** Moves past these bytes, if they come next. */
  accept(bytes) {
    const isNext = bytes.every((byte, i) => this.bytes[this.at + i] === byte);
    if (isNext) this.at += bytes.length;
    return isNext;
  }

  /** Reads an unsigned LEB128 number. */
  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  skipNumbers(count) {
    for (let i = 0; i < count; i++) while (this.bytes[this.at++] >= 128);
  }

  skipLocals() {
    this.skipNumbers(2 * this.number());
  }

  /** Moves past an instruction, and returns its opcode. */
  instruction() {
    const code = this.bytes[this.at++];
    if (operandCounts[code] >= 0) this.skipNumbers(operandCounts[code]);
    else if (code === op.branchTable) this.skipNumbers(this.number() + 1);
    else if (code === op.typedSelect) this.skipNumbers(this.number());
    else if (code === op.floatConst) this.at += 4;
    else if (code === op.doubleConst) this.at += 8;
    else if (code === op.extended) this.#skipExtended();
    else throw new Error(`Unknown opcode ${code}`);
    return code;
  }

  #skipExtended() {
    const which = this.number();
    const isConversion = which < 8;
    if (which === extended.memoryCopy) this.skipNumbers(2);
    else if (which === extended.memoryFill) this.skipNumbers(1);
    else if (!isConversion) throw new Error(`Unknown opcode 0xfc ${which}`);
  }
}

export const number = (value) => (value < 128 ? [value] : [128 + (value % 128), ...number(Math.floor(value / 128))]);

/** The instruction for a constant that is not negative. Its number is read with a sign. */
export function constant(value) {
  const digits = number(value);
  const last = digits.pop();
  return last < 64 ? [op.const, ...digits, last] : [op.const, ...digits, last + 128, 0];
}

export const join = (parts) => Buffer.concat(parts.map((part) => (Buffer.isBuffer(part) ? part : Buffer.from(part))));
export const sized = (bytes) => join([number(bytes.length), bytes]);
export const section = (id, bytes) => join([[id], sized(bytes)]);

/** Rewrites a module. `rewrites` has, by a section's ID, a function from its reader to its new content. */
export function withSections(wasm, rewrites) {
  const module = new Reader(wasm);
  const parts = [module.take(8)];
  while (!module.done) {
    const id = module.number();
    const content = module.take(module.number());
    parts.push(section(id, rewrites[id]?.(new Reader(content)) ?? content));
  }
  return join(parts);
}

export const readBodies = (code) => Array.from({ length: code.number() }, () => code.take(code.number()));
export const codeSection = (bodies) => join([number(bodies.length), ...bodies.map(sized)]);

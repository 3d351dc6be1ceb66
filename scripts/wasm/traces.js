// Go keeps the source line of every instruction, and has no switch to leave that out. Only a crash's trace reads it,
// which then names functions alone, without arguments.
// The layout is that of pcHeader and _func in Go's runtime.
const magic = Buffer.from([0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8]);
const header = { functionCount: 8, units: 40, tables: 56, functions: 64 };
const record = { stack: 16, file: 20, line: 24, otherCount: 28, unit: 32, startLine: 36, dataCount: 43, others: 44 };
/** The tables of where a signal may preempt, which none does here, and of which arguments are live. */
const unreadTables = [0, 3];
/** The descriptions of the arguments. */
const unreadData = [5, 6];
const noData = 0xffffffff;

/** Returns the length of a table, which is pairs of LEB128 numbers up to a zero. */
function lengthOf(tables, start) {
  let at = start;
  do {
    while (tables[at++] >= 128);
    while (tables[at++] >= 128);
  } while (tables[at] !== 0);
  return at + 1 - start;
}

/** Zeroes those tables in a module's initial memory. */
export function eraseTraceTables(memory) {
  const start = memory.indexOf(magic);
  if (start < 0) throw new Error("This Go lays out its line tables in a new way.");
  const read = (at) => memory.readUInt32LE(at);
  const functions = start + read(start + header.functions);
  const tables = memory.subarray(start + read(start + header.tables), functions);
  const given = Buffer.from(tables);
  memory.fill(0, start + read(start + header.units), functions);
  for (let index = 0; index < read(start + header.functionCount); index++) {
    const at = functions + read(functions + index * 8 + 4);
    const others = Array.from({ length: read(at + record.otherCount) }, (_, i) => at + record.others + i * 4);
    const erased = [record.file, record.line, record.unit, record.startLine].map((field) => at + field);
    for (const field of [...erased, ...others.filter((_, i) => unreadTables.includes(i))])
      memory.writeUInt32LE(0, field);
    for (const kept of [at + record.stack, ...others].map(read).filter(Boolean)) {
      given.copy(tables, kept, kept, kept + lengthOf(given, kept));
    }
    for (const i of unreadData.filter((i) => i < memory[at + record.dataCount])) {
      memory.writeUInt32LE(noData, at + record.others + (others.length + i) * 4);
    }
  }
}

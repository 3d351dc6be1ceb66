// Go keeps the name of every function and the source line of every instruction, and has no switch to leave them out.
// Only a crash's trace reads them, and the command gives that in full for the same scenario.
// The layout is that of pcHeader and _func in Go's runtime.
const magic = Buffer.from([0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8]);
const header = { functionCount: 8, names: 32, units: 40, tables: 56, functions: 64 };
const record = {
  name: 4,
  stack: 16,
  file: 20,
  line: 24,
  otherCount: 28,
  unit: 32,
  startLine: 36,
  dataCount: 43,
  others: 44,
};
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

/** The runtime takes a method's name apart, for the message of a call on nil. */
const anyName = "some.(*Type).Function\0";

/** Gives all functions one name, but for the runtime's, which it tells by theirs. */
function eraseNames(names, records) {
  const given = Buffer.from(names);
  const shared = names.length - anyName.length;
  names.fill(0);
  names.write(anyName, shared);
  for (const described of records) {
    const start = described.readUInt32LE(record.name);
    const name = given.subarray(start, given.indexOf(0, start));
    const isKept = name.toString().startsWith("runtime.") && start + name.length < shared;
    if (isKept) name.copy(names, start);
    else described.writeUInt32LE(shared, record.name);
  }
}

/** Zeroes those tables in a module's initial memory. */
export function eraseTraceTables(memory) {
  const start = memory.indexOf(magic);
  if (start < 0) throw new Error("This Go lays out its line tables in a new way.");
  const read = (at) => memory.readUInt32LE(at);
  const functions = start + read(start + header.functions);
  const tables = memory.subarray(start + read(start + header.tables), functions);
  const given = Buffer.from(tables);
  const units = start + read(start + header.units);
  const recordAt = (_, index) => functions + read(functions + index * 8 + 4);
  const records = Array.from({ length: read(start + header.functionCount) }, recordAt);
  const names = memory.subarray(start + read(start + header.names), units);
  eraseNames(
    names,
    records.map((at) => memory.subarray(at)),
  );
  memory.fill(0, units, functions);
  for (const at of records) {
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

const turns = 3;

/** The middle one of some numbers or, of objects, an object with the middle of each field. */
function median(results) {
  if (typeof results[0] === "number") return results.toSorted((a, b) => a - b)[results.length >> 1];
  const fields = Object.keys(results[0]);
  return Object.fromEntries(fields.map((field) => [field, median(results.map((result) => result[field]))]));
}

/** Takes some measurements in turn, several times over, so that a slow minute of the machine's falls on all of them. */
export async function inTurns(measurements) {
  const rounds = [];
  while (rounds.length < turns) {
    const round = {};
    for (const [name, measure] of Object.entries(measurements)) round[name] = await measure();
    rounds.push(round);
  }
  return median(rounds);
}

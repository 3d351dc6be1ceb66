// Makes the draft a test, by having it expect its present result.
import { runner } from "../engine/engine";
import { change, draft } from "./draft";
import { complain } from "./notice";
import { outcome } from "./rehearsal";
import { type Scenario, withField } from "./scenario";

/** The core has made sure only that it is an object. */
export const expectOf = (scenario: Scenario) => scenario.expect as { verdict?: unknown; rows?: unknown } | undefined;

export async function pinResult() {
  const scenario = draft.peek();
  try {
    const now = outcome.peek()?.now ?? new Date().toISOString();
    const fields = await runner.call("pin", scenario, { now });
    if (scenario !== draft.peek()) return;
    const pinned = expectOf(fields)?.rows ? "the verdict and the rows" : "the verdict";
    const clock = fields.now ? " The result depends on the clock, so that is set too." : "";
    change({ ...scenario, ...fields }, `Pinned ${pinned}.${clock}`);
  } catch (error) {
    if (scenario === draft.peek()) complain(error);
  }
}

export const unpin = () => change(withField(draft.peek(), "expect", undefined), "No result is pinned now.");

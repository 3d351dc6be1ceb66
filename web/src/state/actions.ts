// Changes to the draft that a button makes.
import { checker } from "../engine/engine";
import type { Finding } from "../engine/report";
import { change, draft, edit } from "./draft";
import { complain } from "./notice";
import { take } from "./paste";
import { lastRun } from "./rehearsal";
import { withField } from "./scenario";

export async function addWitness({ witness, field = "" }: Finding) {
  const scenario = draft.peek();
  try {
    const added = await checker.call("witness", scenario, {
      now: new Date().toISOString(),
      witness,
      field,
    });
    if (scenario === draft.peek()) take(added);
  } catch (error) {
    complain(error);
  }
}

export function ignoreRule(name: string) {
  const ignore = [...(draft.peek().options?.ignore ?? []), name];
  change(withField(draft.peek(), "options.ignore", ignore), `The rule ${name} is off. Settings turns it on again.`);
}

export function takeSchema(schema: string | undefined, note: string) {
  take({ kind: "schema", fields: { schema }, note });
}

export const takeInferredSchema = () =>
  takeSchema(
    lastRun.peek()?.report.inferredSchema,
    "The guessed tables are now the schema. Give them your real types.",
  );

/** Gives one of the platform's settings a value. Only the core can edit the config and keep its formatting. */
export async function setSetting(setting: { platform: string; step: string; id: string; value: string }) {
  const scenario = draft.peek();
  try {
    const fields = await checker.call("set", scenario, setting);
    if (scenario === draft.peek()) edit({ ...scenario, ...fields });
    else await setSetting(setting);
  } catch (error) {
    complain(error);
  }
}

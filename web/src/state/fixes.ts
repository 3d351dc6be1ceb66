// Applies fixes to the draft. Each press of a button is one change, which one undo takes back.
import { signal } from "@preact/signals";
import { runner } from "../engine/engine";
import type { Fix } from "../engine/report";
import { count } from "../ui/words";
import { change, draft } from "./draft";
import { complain, notice } from "./notice";
import { outcome } from "./rehearsal";

/** How often fixes have been applied, so that the verdict can come into view each time. */
export const fixCount = signal(0);
export const isFixing = signal(false);

function takeConfig(config: string, note: string) {
  change({ ...draft.peek(), config }, note);
  fixCount.value++;
}

export function applyFix(fix: Fix) {
  let { config } = draft.peek();
  // The edits' places belong to the text that was checked.
  if (config === undefined || config !== outcome.peek()?.scenario.config) return;
  const lastFirst = fix.edits.toSorted((a, b) => a.place.start.utf16 - b.place.start.utf16).reverse();
  for (const { place, text } of lastFirst) {
    config = config.slice(0, place.start.utf16) + text + config.slice(place.end.utf16);
  }
  takeConfig(config, fix.safe ? `Fixed: ${fix.title}.` : `Applied: ${fix.title}. ${fix.caveat}`);
}

/** Applies the safe fixes, and those that they bring to light, as `sqlrehearse fix` does. */
export async function fixAll() {
  const scenario = draft.peek();
  isFixing.value = true;
  try {
    const now = new Date().toISOString();
    const { config, applied, suggestions } = await runner.call("fix", scenario, { now });
    if (scenario !== draft.peek()) return;
    const left = suggestions > 0 ? ` ${count(suggestions, "suggestion")} left for you to choose.` : "";
    if (applied > 0) takeConfig(config, `Made ${count(applied, "safe change")}.${left}`);
    else notice.value = { text: `No fix proved safe when it was run.${left}` };
  } catch (error) {
    if (scenario === draft.peek()) complain(error);
  } finally {
    isFixing.value = false;
  }
}

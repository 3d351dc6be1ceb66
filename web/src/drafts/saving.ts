// Stores each draft of the user's as it changes, with its history and without its secrets.
import { computed, signal } from "@preact/signals";
import { shownDraft } from "../state/draft";
import { type Draft, presentOf, type Version } from "../state/history";
import { changedFields, isBlankScenario, type Scenario } from "../state/scenario";
import { writeDraft } from "./database";
import { leave, withdraw } from "./inbox";
import { claim, tabDraft } from "./owning";
import { screen, screenAtOnce, unscreened } from "./secrets";

/** The last try to store a draft failed. */
export const unsaved = signal(false);

/** What the core last said about a scenario. */
export const lastScreened = signal(unscreened);

/** The names of the secrets that are on the page, and that a reload would not bring back. */
export const unstoredSecrets = computed(() => {
  const { given, storable, withheld } = lastScreened.value;
  const differs = Object.keys(changedFields(given, storable)).length > 0;
  return differs && shownDraft.value.isOwn ? withheld.join(", ") : "";
});

/** By id, the drafts that differ from their stored copies. */
const waiting = new Map<string, Draft>();
/** By id, the drafts as they were last stored, and the present scenario of each stored copy. */
const written = new Map<string, { draft: Draft; scenario: Scenario }>();
const storedVersions = new WeakMap<Version, Version>();
let saving: Promise<void> | undefined;

/** Says that a draft is as it was read from the database. */
export function markStored(draft: Draft) {
  for (const version of draft.versions) storedVersions.set(version, version);
  written.set(draft.id, { draft, scenario: presentOf(draft).scenario });
}

const needsStoring = (draft: Draft) => draft.isOwn && written.get(draft.id)?.draft !== draft;

async function screened(draft: Draft): Promise<Draft> {
  const versions = [];
  for (const version of draft.versions) {
    let stored = storedVersions.get(version);
    if (!stored || version === presentOf(draft)) {
      lastScreened.value = await screen(version.scenario, lastScreened.peek());
      stored ??= { ...version, scenario: lastScreened.peek().storable };
      storedVersions.set(version, stored);
    }
    versions.push(stored);
  }
  return { ...draft, versions };
}

/** A draft that has been emptied is stored as it last held something, so that no draft in the list is empty. */
function fullVersion({ versions, at }: Draft) {
  const isFull = ({ scenario }: Version) => !isBlankScenario(scenario);
  const earlier = versions.slice(0, at + 1).findLastIndex(isFull);
  return earlier >= 0 ? earlier : versions.findIndex(isFull);
}

async function save(draft: Draft) {
  const storable = { ...(await screened(draft)), at: fullVersion(draft) };
  if (!needsStoring(draft) || storable.at < 0) return;
  await claim(draft.id, true);
  await writeDraft(storable);
  written.set(draft.id, { draft, scenario: presentOf(storable).scenario });
}

async function saveWaiting() {
  let hasFailed = false;
  const tried = new Set<Draft>();
  const next = () => [...waiting.values()].find((draft) => !tried.has(draft));
  for (let draft = next(); draft; draft = next()) {
    tried.add(draft);
    try {
      // The engine may be stopped in the middle of a call, and then answers the next.
      await save(draft).catch(() => save(draft));
      if (waiting.get(draft.id) !== draft) continue;
      waiting.delete(draft.id);
      withdraw(draft.id);
    } catch {
      hasFailed ||= needsStoring(draft);
    }
  }
  unsaved.value = hasFailed;
  saving = undefined;
}

/** Resolves when all that can be stored is. */
export const saved = () => saving ?? Promise.resolve();

/** Leaves what is not yet stored in the inbox. Reports whether all of it could be. */
function leaveWaiting() {
  const results = [...waiting.values()].map((draft) => {
    const { scenario, borrowed } = presentOf(draft);
    if (!needsStoring(draft) || isBlankScenario(scenario)) return true;
    const storable = screenAtOnce(scenario, lastScreened.peek());
    if (!storable) return false;
    const changed = changedFields(written.get(draft.id)?.scenario ?? {}, storable);
    return leave(draft.id, { savedAt: Date.now(), scenario: changed, borrowed });
  });
  return results.every(Boolean);
}

const pauseMs = 200;
const longestWaitMs = 2000;
let typedAt = 0;

/** Keys get their verdicts before they are stored. Should the page close meanwhile, the inbox takes them. */
async function keyPause() {
  const start = performance.now();
  const left = () => Math.min(typedAt + pauseMs, start + longestWaitMs) - performance.now();
  while (left() > 0) await new Promise((resolve) => setTimeout(resolve, left()));
}

function follow(draft: Draft) {
  const { scenario, isTyped } = presentOf(draft);
  if (draft.isOwn) tabDraft(isBlankScenario(scenario) ? "" : draft.id);
  if (!draft.isOwn && isBlankScenario(scenario)) return;
  // One that needs no storing is screened all the same: its first edit may come just before the page closes.
  waiting.set(draft.id, draft);
  typedAt = isTyped ? performance.now() : 0;
  saving ??= isTyped ? keyPause().then(saveWaiting) : saveWaiting();
}

export function keepDrafts() {
  shownDraft.subscribe(follow);
  addEventListener("beforeunload", (event) => {
    // A form field hands over its text when it loses the focus.
    document.querySelector<HTMLElement>("input:focus, textarea:focus")?.blur();
    // The inbox is of no use while the database takes nothing.
    if (!leaveWaiting() || unsaved.peek()) event.preventDefault();
  });
  addEventListener("pagehide", leaveWaiting);
  // A phone may end a hidden page without another event.
  document.addEventListener("visibilitychange", () => document.hidden && leaveWaiting());
}

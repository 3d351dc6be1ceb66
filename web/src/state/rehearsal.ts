// Keeps a report in step with the draft: a check at once, and a run when typing pauses.
import { batch, computed, signal } from "@preact/signals";
import type { Catalog } from "../engine/calls";
import { checker, type Engine, problemOf, runner } from "../engine/engine";
import type { Problem, Report, Statement, Step } from "../engine/report";
import { draft, opening } from "./draft";
import { complain } from "./notice";
import type { Scenario } from "./scenario";

/** A scenario as it was handed to an engine. */
interface Request {
  scenario: Scenario;
  now: string;
}

export interface Outcome extends Request {
  engine: Engine;
  report: Report;
  /** The page of statements that holds the chosen one. */
  page: { step: string; first: number; statements: Statement[] };
}

export const statementsPerPage = 5;
const pauseMs = 250;
const clockPauseMs = 10 * 60 * 1000;
/** How long work on an outdated draft is waited for, before it is ended. */
const patienceMs = 1500;

/** The last good report. It stays while the draft is unusable. */
export const outcome = signal<Outcome | undefined>();
/** The last report of a run, which may be older than `outcome`. */
export const lastRun = signal<Outcome | undefined>();
/** The same, unless that was a run on PostgreSQL itself. */
export const lastEmulated = signal<Outcome | undefined>();
/** Why the draft could not be checked. */
export const refusal = signal<{ scenario: Scenario; problem: Problem } | undefined>();
/** Why the draft, though checked, could not be run. */
export const runRefusal = signal<Problem | undefined>();
export const catalog = signal<Catalog | undefined>();
/** Among those of the step on show. */
export const chosenStatement = signal(0);

/** The step whose SQL, findings and records are on show. */
export const shownStep = computed(() => outcome.value?.report.steps.find(({ id }) => id === outcome.value?.page.step));
/** The step that was last asked for. The first report settles it, so that it never moves under the user's typing. */
let wantedStep = "";

export const isBlank = computed(() => !draft.value.config?.trim());
export const isCurrent = computed(() => outcome.value?.scenario === draft.value);

const pageStart = (index: number) => index - (index % statementsPerPage);

function stepToShow({ steps, step, findings }: Report): Step {
  const blamed = findings.find((finding) => finding.severity !== "note")?.steps?.[0];
  const preferred = [wantedStep, step, blamed].map((wanted) => steps.find(({ id }) => id === wanted));
  return preferred.find(Boolean) ?? steps.find(({ database }) => database) ?? (steps[0] as Step);
}

async function pageOf(engine: Engine, request: Request, report: Report): Promise<Outcome["page"]> {
  const { scenario, now } = request;
  const { id: step, statementCount } = stepToShow(report);
  const first = pageStart(Math.max(0, Math.min(chosenStatement.peek(), statementCount - 1)));
  const statements = await engine.call("statements", scenario, { now, step, first, count: statementsPerPage });
  // Another step may have been asked for meanwhile.
  if (stepToShow(report).id !== step) return pageOf(engine, request, report);
  return { step, first, statements };
}

export async function rehearse(engine: Engine, request: Request): Promise<Outcome> {
  const asked = { step: wantedStep, first: pageStart(chosenStatement.peek()) };
  const report = await engine.call("rehearse", request.scenario, {
    ...asked,
    now: request.now,
    count: statementsPerPage,
  });
  const { id: step, statementCount } = stepToShow(report);
  const isSameStep = step === asked.step || (!asked.step && report.steps.length === 1);
  const isStillThere = isSameStep && (asked.first === 0 || asked.first < statementCount);
  const page = isStillThere
    ? { step, first: asked.first, statements: report.statements }
    : await pageOf(engine, request, report);
  return { ...request, engine, report, page };
}

/** Returns a function that does the work for one request at a time, skipping all that wait but the last. */
export function inTurn(work: (request: Request) => Promise<void>) {
  let waiting: Request | undefined;
  let isBusy = false;
  return async (request: Request) => {
    waiting = request;
    if (isBusy) return;
    isBusy = true;
    while (waiting) {
      const next = waiting;
      waiting = undefined;
      if (next.scenario === draft.peek()) await work(next);
    }
    isBusy = false;
  };
}

let pause: ReturnType<typeof setTimeout> | undefined;

const run = inTurn(async (request) => {
  try {
    const ran = await rehearse(runner, request);
    if (request.scenario !== draft.peek()) return;
    batch(() => {
      outcome.value = ran;
      lastRun.value = ran;
      lastEmulated.value = ran;
    });
  } catch (error) {
    if (request.scenario === draft.peek()) runRefusal.value = problemOf(error);
  }
});

const check = inTurn(async (request) => {
  const openedAs = opening.peek();
  try {
    const checked = await rehearse(checker, request);
    if (openedAs !== opening.peek()) return;
    wantedStep = checked.page.step;
    batch(() => {
      outcome.value = checked;
      refusal.value = undefined;
    });
    clearTimeout(pause);
    pause = setTimeout(() => run(request), pauseMs);
  } catch (error) {
    if (request.scenario !== draft.peek()) return;
    const problem = problemOf(error);
    batch(() => {
      // Without a dialect this is another step, and not a slip in the last one.
      if (problem.place?.field === "dialect") forget();
      refusal.value = { scenario: request.scenario, problem };
    });
  }
});

function loadCatalog() {
  if (catalog.peek()) return;
  checker.call("catalog", "", {}).then(
    (loaded) => {
      catalog.value = loaded;
    },
    () => {},
  ); // a check reports the same failure
}

let clockSetAt = 0;

/** It stands still for a while, so that a schema whose rows read it is not loaded again at each key. */
function clock() {
  if (Date.now() - clockSetAt > clockPauseMs) clockSetAt = Date.now();
  return new Date(clockSetAt).toISOString();
}

/** Rehearses the draft afresh. */
export function rehearseDraft() {
  const scenario = draft.peek();
  runRefusal.value = undefined;
  loadCatalog();
  if (isBlank.peek()) return forget();
  const request = { scenario, now: clock() };
  if (!outcome.peek() && JSON.stringify(scenario) === OPENING.document) showOpening(request);
  void check(request);
}

/** The opening example has its verdict while the module that checks is still on its way. */
function showOpening(request: Request) {
  const report = { ...OPENING.report, now: request.now };
  const page = { step: stepToShow(report).id, first: 0, statements: report.statements };
  catalog.value ??= OPENING.catalog;
  outcome.value = { ...request, engine: checker, report, page };
}

function forget() {
  wantedStep = "";
  batch(() => {
    outcome.value = undefined;
    lastRun.value = undefined;
    lastEmulated.value = undefined;
    refusal.value = undefined;
    chosenStatement.value = 0;
  });
}

export function stop(message: string) {
  for (const engine of [checker, runner]) engine.stop(message);
}

function stopOutdated(changedAt: number) {
  for (const engine of [checker, runner]) engine.stopOutdated(changedAt);
}

async function turnPage() {
  const shown = outcome.peek();
  if (!shown) return;
  try {
    const page = await pageOf(shown.engine, shown, shown.report);
    if (outcome.peek()?.report === shown.report) outcome.value = { ...shown, page };
  } catch (error) {
    complain(error);
  }
}

export async function chooseStatement(index: number) {
  chosenStatement.value = index;
  if (pageStart(index) !== outcome.peek()?.page.first) await turnPage();
}

/** Shows a step at once, and its statements when they come. */
export function showStep(id: string) {
  const shown = outcome.peek();
  if (!shown || id === shown.page.step) return;
  wantedStep = id;
  batch(() => {
    chosenStatement.value = 0;
    outcome.value = { ...shown, page: { step: id, first: 0, statements: [] } };
  });
  void turnPage();
}

/** Steps to the statement that holds the record at an offset of the records' text. */
export async function followRecord(offset: number) {
  const shown = outcome.peek();
  if (!shown || !isCurrent.peek()) return;
  const { engine, scenario, now, page } = shown;
  const index = await engine.call("locate", scenario, { now, step: page.step, offset }).catch(() => -1);
  if (index >= 0) await chooseStatement(index);
}

/** The draft as a document, with the clock that its report used, so that it gives the same report anywhere. */
export const withClock = (): Scenario => ({
  ...draft.peek(),
  now: draft.peek().now || outcome.peek()?.now || new Date().toISOString(),
});

export function followDraft() {
  let overtaking: ReturnType<typeof setTimeout> | undefined;
  opening.subscribe(forget);
  draft.subscribe(() => {
    clearTimeout(overtaking);
    overtaking = setTimeout(stopOutdated, patienceMs, performance.now());
    rehearseDraft();
  });
}

export const titleOf = (kind: "dialects" | "platforms", name: string) =>
  catalog.value?.[kind].find((entry) => entry.name === name)?.title ?? name;

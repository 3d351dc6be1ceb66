// Completion and hover help in SQL, from the names that the core finds in the scenario.
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { language, syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import { type EditorView, hoverTooltip, keymap } from "@codemirror/view";
import type { Names } from "../engine/calls";
import { checker } from "../engine/engine";
import { draft } from "../state/draft";
import { catalog, outcome } from "../state/rehearsal";
import { keywords, languages } from "./languages";

type Entry = Completion & { info?: string };

const noNames: Names = { fields: [], variables: [], tables: [] };

function fetchNames(): Promise<Names> {
  const { dialect = "", inferredSchema = "" } = outcome.peek()?.report ?? {};
  return checker.call("names", draft.peek(), { dialect, inferredSchema }).catch(() => noNames);
}

const handlebarsPath = (path: string[]) =>
  path.map((step) => (/^[\p{L}_][\p{L}\d_-]*$/u.test(step) ? step : `[${step}]`)).join(".");

const values = (list: Names["fields"], spell: (path: string[]) => string): Entry[] =>
  list.map(({ path, sample }) => ({ label: spell(path), detail: sample, boost: 2 }));

/** What may stand in a Handlebars expression. */
function expressionEntries({ fields, variables }: Names): Entry[] {
  const helpers = catalog.peek()?.helpers ?? [];
  return [
    ...values(fields, (path) => `record.${handlebarsPath(path)}`),
    ...values(variables, handlebarsPath),
    ...helpers.map(({ name, signature, description, block }) => ({
      label: block ? `#${name}` : name,
      info: `${name} ${signature}\n${description}`,
    })),
  ];
}

/** How the platforms that do not use Handlebars write a value. */
const placeholders: Record<string, (names: Names) => Entry[]> = {
  snaplogic: ({ fields, variables }) => [
    ...values(fields, (path) => `$${path.join(".")}`),
    ...values(variables, (path) => `_${path.join(".")}`),
  ],
  informatica: ({ fields, variables }) => [
    ...values(fields, (path) => `:TU.${path.join(".")}`),
    ...values(variables, (path) => path.join(".").replace(/^(?!\$)/, "$$$$")),
  ],
  gigantics: ({ variables }) => values(variables, (path) => `$(${path.join(".")})`),
};

function sqlEntries(names: Names): Entry[] {
  const tables = names.tables.flatMap(({ name, columns }) => [
    { label: name, detail: "table", info: columns.map((column) => column.name).join(", "), boost: 1 },
    ...columns.map((column) => ({ label: column.name, detail: `${column.type} in ${name}`, boost: 1 })),
  ]);
  return [...(placeholders[outcome.peek()?.report.platform ?? ""]?.(names) ?? []), ...tables];
}

const isInExpression = (before: string) => before.lastIndexOf("{{") > before.lastIndexOf("}}");
const nameEnd = /[\p{L}\d_$#:@.[\]-]*$/u;
const nameStart = /^[\p{L}\d_.[\]]*/u;

const holdsSql = (state: EditorState) => state.facet(language) === languages.sql;

async function complete(context: CompletionContext) {
  if (!holdsSql(context.state)) return null;
  const before = context.matchBefore(/.*/)?.text ?? "";
  const inExpression = isInExpression(before);
  const typed = before.match(nameEnd)?.[0] ?? "";
  const isInComment = syntaxTree(context.state).resolveInner(context.pos, -1).name === "comment";
  if (!context.explicit && isInComment) return null;
  if (!context.explicit && !before.endsWith("{{") && !/^[^\d-]/.test(typed)) return null;
  const names = await fetchNames();
  const options = inExpression
    ? expressionEntries(names)
    : [...sqlEntries(names), ...keywords.map((label) => ({ label, boost: -1 }))];
  // After an alias and its dot, a column begins.
  const isKnownStart = inExpression || options.some(({ label }) => label.toLowerCase().startsWith(typed.toLowerCase()));
  const word = isKnownStart ? typed : typed.slice(typed.lastIndexOf(".") + 1);
  return { from: context.pos - word.length, options, validFor: /^[\p{L}\d_#]*$/u };
}

const hover = hoverTooltip(async (view, at) => {
  const line = view.state.doc.lineAt(at);
  const before = line.text.slice(0, at - line.from);
  const start = before.match(nameEnd)?.[0] ?? "";
  const word = start + (line.text.slice(before.length).match(nameStart)?.[0] ?? "");
  if (!word || !holdsSql(view.state)) return null;
  const names = await fetchNames();
  const entries = isInExpression(before) ? expressionEntries(names) : sqlEntries(names);
  const named = (name?: string) => entries.find(({ label }) => label.toLowerCase() === name?.toLowerCase());
  const entry = named(word) ?? (isInExpression(before) ? undefined : named(word.split(".").at(-1)));
  if (!entry) return null;
  const dom = document.createElement("div");
  dom.className = "hover-help";
  dom.textContent = [entry.detail && `${entry.label}: ${entry.detail}`, entry.info].filter(Boolean).join("\n");
  return { pos: at - start.length, end: at - start.length + word.length, create: () => ({ dom }) };
});

function acceptFirst(view: EditorView) {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

/** An editor keeps it whatever its language: its timers would fail if it were taken out from under them. */
export const sqlHelp = [
  // Enter takes a completion only once the arrow keys have chosen it.
  autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
  keymap.of([{ key: "Tab", run: acceptFirst }]),
  hover,
];

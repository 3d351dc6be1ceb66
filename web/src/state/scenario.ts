/** A scenario document. The config and records are held as text; fields that the page does not know pass through. */
export interface Scenario {
  title?: string;
  note?: string;
  platform?: string;
  dialect?: string;
  config?: string;
  records?: string;
  schema?: string;
  verify?: string;
  now?: string;
  timeZone?: string;
  variables?: Record<string, unknown>;
  parameterFile?: string;
  runs?: { now?: string; before?: string; records?: string; failAfter?: number }[];
  inputs?: Record<string, string>;
  databases?: Record<string, { schema?: string }>;
  options?: { ignore?: string[]; [name: string]: unknown };
  [field: string]: unknown;
}

type Node = Record<string, unknown>;

/** The name of a step or database may hold dots and brackets. */
const namedField = /^(inputs)\.(.+)$|^(databases)\.(.+)\.(schema)$/s;

/** "runs[1].before" and "options.pageSize" name fields, as in a report's places. */
const stepsOf = (field: string) => field.match(namedField)?.slice(1).filter(Boolean) ?? field.match(/[^.[\]]+/g) ?? [];

export const getField = (scenario: Scenario, field: string): unknown =>
  stepsOf(field).reduce<unknown>((node, step) => (node as Node | undefined)?.[step], scenario);

export function textOf(scenario: Scenario, field: string): string {
  const value = getField(scenario, field);
  return typeof value === "string" ? value : "";
}

/** Returns a copy with one field changed. Undefined removes the field. */
export function withField(scenario: Scenario, field: string | string[], value: unknown): Scenario {
  const put = (node: unknown, [step, ...rest]: string[], isList = false): unknown => {
    if (step === undefined) return value;
    const container = node ?? (isList ? [] : {});
    const copy = (Array.isArray(container) ? [...container] : { ...container }) as Node;
    copy[step] = put(copy[step], rest, node === scenario && step === "runs");
    if (copy[step] === undefined) delete copy[step];
    return copy;
  };
  return put(scenario, Array.isArray(field) ? field : stepsOf(field)) as Scenario;
}

const { rawJSON, isRawJSON } = JSON as { rawJSON?: (source: string) => unknown; isRawJSON?(value: unknown): boolean };

export const isObject = (value: unknown): value is Node =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !isRawJSON?.(value);

/** A JSON value as a cell's text. */
export const cellOf = (value: unknown): string | null =>
  value === null || value === undefined ? null : typeof value === "string" ? value : JSON.stringify(value);

/** Finds every number but a short whole one, and perhaps text that looks like one. */
const mayBeRespelled = /(?:^|[:,[])\s*(?:-0|-?\d+[.e]|-?\d{16})/i;

const keepDigits = (_key: string, value: unknown, context?: { source: string }) =>
  typeof value === "number" && rawJSON && context && context.source !== String(value) ? rawJSON(context.source) : value;

/** JSON.parse, except that a number which a double would respell keeps its digits for JSON.stringify. */
export const parseExactly = (json: string): unknown =>
  JSON.parse(json, mayBeRespelled.test(json) ? keepDigits : undefined);

const contents = "config records schema verify title note variables parameterFile runs inputs databases".split(" ");

/** It holds nothing but choices from lists, such as a database. */
export const isBlankScenario = (scenario: Scenario) =>
  contents.every((field) => !/[^\s{}[\]"]/.test(cellOf(scenario[field]) ?? ""));

export const only = (scenario: Scenario, isKept: (field: string) => boolean): Scenario =>
  Object.fromEntries(Object.entries(scenario).filter(([field]) => isKept(field)));

/** The fields that differ, as the second has them. Null stands for one that it lacks. */
export function changedFields(before: Scenario, after: Scenario): Record<string, unknown> {
  const changed = Object.keys({ ...before, ...after }).filter((field) => before[field] !== after[field]);
  return Object.fromEntries(changed.map((field) => [field, after[field] ?? null]));
}

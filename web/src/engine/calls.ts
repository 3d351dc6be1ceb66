// What a wasm module answers; wasm/bridge is the other side. Every call also carries a scenario document.
import type { Scenario } from "../state/scenario";
import type { ComparingCalls } from "./comparing";
import type { DroppingCalls, History } from "./dropping";
import type { FixingCalls } from "./fixing";
import type { Members } from "./members";
import type { RehearsingCalls } from "./rehearsing";
import type { SharingCalls } from "./sharing";

export interface Calls extends RehearsingCalls, FixingCalls, SharingCalls, ComparingCalls, DroppingCalls {
  catalog(args: object): Catalog;
  /** The document, or the one in a link, with its config and records as text. */
  open(args: object): Scenario;
  /** Like `open`, for a stored draft: it refuses nothing that can be mended. */
  restore(args: object): Scenario;
  /** Where a text may belong, the likeliest first. The document needs only its config and schema. */
  paste(args: Destination & History & { text: string }): (Pasted & { label: string })[];
  /** The fields that make the scenario expect the result of its run. */
  pin(args: { now: string }): Scenario;
  names(args: { inferredSchema: string; dialect: string }): Names;
  settings(args: { platform: string; step: string }): Setting[];
  /** The fields to change so that a setting has a value, given as its form field holds it. */
  set(args: { platform: string; step: string; id: string; value: string }): Scenario;
}

export interface Catalog {
  platforms: { name: string; title: string }[];
  dialects: { name: string; title: string; isSql: boolean }[];
  helpers: { name: string; signature: string; description: string; block: boolean }[];
}

/** The editor that a text is pasted into, if any. */
export interface Destination {
  into?: string;
  holdsSql?: boolean;
  replacesAll?: boolean;
}

export interface Pasted {
  /**
   * "scenario" for a whole one, "link" for one in a link, "settings" for a document that was only read, "here" for a
   * text that stays in its editor, or else the field that it fills.
   */
  kind: string;
  fields: Scenario;
  /** Fields that belonged to what it replaces. */
  remove?: string[];
  /** It is the present config again, with changes. */
  revises?: boolean;
  note: string;
  /** Follows whatever the page says that it did. */
  aside?: string;
}

export interface Names {
  fields: { path: string[]; sample: string }[];
  variables: { path: string[]; sample: string }[];
  tables: { name: string; columns: { name: string; type: string }[] }[];
}

export interface Setting {
  id: string;
  label: string;
  help?: string;
  group?: string;
  kind: "text" | "lines" | "number" | "time" | "switch" | "choice" | "list" | "names";
  choices?: { value: string; label: string }[];
  default?: string;
  value: string;
}

/** The messages between the page and a worker. */
export type Load = { load: string; size: number; decoder: string; argv?: string[] };
export type ToWorker = Load | { method: string; document: string | Members; args: string };
export type FromWorker = { progress: number } | { reply: string } | { crash: string };

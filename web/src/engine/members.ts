// A scenario goes to a worker as the members of its JSON. At a key, a dump or the records then need not be sent again.
import type { Scenario } from "../state/scenario";

/** A member without its JSON is as it was in the last scenario. */
export type Members = { name: string; json?: string }[];

/** The page's side, for one worker. */
export class MemberSender {
  #sent = new Map<string, { value: unknown; length: number }>();

  /** Of the last scenario's JSON, roughly. */
  get length() {
    return [...this.#sent.values()].reduce((sum, { length }) => sum + length, 0);
  }

  membersOf(scenario: Scenario): Members {
    const earlier = this.#sent;
    this.#sent = new Map();
    const given = Object.entries(scenario).filter(([, value]) => value !== undefined);
    return given.map(([name, value]) => {
      const known = earlier.get(name);
      const json = known?.value === value ? undefined : JSON.stringify(value);
      this.#sent.set(name, { value, length: json?.length ?? known?.length ?? 0 });
      return { name, json };
    });
  }
}

const encoder = new TextEncoder();

/** The worker's side. */
export class MemberReceiver {
  #received = new Map<string, Uint8Array>();

  /** The document in UTF-8, in parts. */
  partsOf(document: string | Members): Uint8Array[] {
    if (typeof document === "string") return [encoder.encode(document)];
    const earlier = this.#received;
    this.#received = new Map();
    const parts = document.flatMap(({ name, json }, i) => {
      const value = json === undefined ? (earlier.get(name) as Uint8Array) : encoder.encode(json);
      this.#received.set(name, value);
      return [encoder.encode(`${i > 0 ? "," : ""}${JSON.stringify(name)}:`), value];
    });
    return [encoder.encode("{"), ...parts, encoder.encode("}")];
  }
}

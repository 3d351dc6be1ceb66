import { signal } from "@preact/signals";
import { parseExactly, type Scenario } from "../state/scenario";
import { inFormWords } from "../state/words";
import type { Calls, FromWorker, ToWorker } from "./calls";
import { MemberSender } from "./members";
import type { Problem } from "./report";

/** A call that gave no result: the input is unusable, or the work was stopped. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export const problemOf = (error: unknown): Problem =>
  error instanceof Refusal ? error.problem : { message: String(error) };

type Module = { path: string; size: number };
type Question = { method: string; document: string | Scenario; args: string };
type Reply = { result?: unknown; problem?: Problem; declined?: boolean };

const secondsFor = (length: number) => 15 + Math.floor(length / 100_000);

/** These calls bring the user's work into the page or into storage, so no later change outdates them. */
const carriesWork = new Set(["paste", "open", "restore", "set", "schemaFor", "storable"]);

/** A wasm module in a worker of its own. Calls take turns; a worker that is stopped or dies is replaced. */
export class Engine {
  /** The share of the module that has been downloaded. */
  readonly progress = signal(0);
  #worker?: Worker;
  #sender = new MemberSender();
  #turn: Promise<unknown> = Promise.resolve();
  #abort?: (message: string) => void;
  #working?: { method: string; since: number };

  #module: Module;
  /** The arguments of the module's program. */
  #argv: string[];
  #script: string;
  #slowness: number;

  /** `slowness` multiplies the time limit. */
  constructor(module: Module, { script = RELEASE.worker, argv = [] as string[], slowness = 1 } = {}) {
    this.#module = module;
    this.#argv = argv;
    this.#script = script;
    this.#slowness = slowness;
  }

  call<Method extends keyof Calls>(
    method: Method,
    document: string | Scenario,
    args: Parameters<Calls[Method]>[0],
  ): Promise<ReturnType<Calls[Method]>> {
    const answer = this.#turn.then(async () => {
      const question = { method, document, args: JSON.stringify(args) };
      let reply = await this.#answer(question);
      if (reply.declined) {
        this.#takeFullModule();
        reply = await this.#answer(question);
      }
      if (reply.problem) throw new Refusal({ ...reply.problem, message: inFormWords(reply.problem.message) });
      return reply.result as ReturnType<Calls[Method]>;
    });
    this.#turn = answer.catch(() => {});
    return answer;
  }

  async #answer(question: Question) {
    const worker = this.#worker ?? (await this.#start());
    const given = question.document;
    const document = typeof given === "string" ? given : this.#sender.membersOf(given);
    const { length } = typeof given === "string" ? given : this.#sender;
    const seconds = secondsFor(length + question.args.length) * this.#slowness;
    const limit = setTimeout(() => this.stop(`This was stopped after ${seconds} seconds.`), seconds * 1000);
    this.#working = { method: question.method, since: performance.now() };
    try {
      return parseExactly(await this.#ask(worker, { ...question, document }, "The engine stopped")) as Reply;
    } finally {
      clearTimeout(limit);
      this.#working = undefined;
    }
  }

  /** The first module lacks what few scenarios need, such as time zones. The full one checks in its place from here on. */
  #takeFullModule() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#module = RELEASE.modules.run;
    this.#argv = ["check"];
  }

  /** Ends the call in hand. Only ending its worker can interrupt wasm. */
  stop(message: string) {
    if (this.#working) this.#abort?.(message);
  }

  /** Ends the worker, even one that is idle or still being fetched. */
  end(message: string) {
    this.#abort?.(message);
  }

  /** Ends the call in hand, if a change at that time has made its answer useless. */
  stopOutdated(changedAt: number) {
    const { method = "", since = Infinity } = this.#working ?? {};
    if (since < changedAt && !carriesWork.has(method)) this.stop("The input changed.");
  }

  async #start() {
    const worker = new Worker(this.#script);
    const load = new URL(this.#module.path, location.href).href;
    const decoder = new URL(RELEASE.decoder, location.href).href;
    await this.#ask(
      worker,
      { load, size: this.#module.size, decoder, argv: this.#argv },
      "The engine could not be loaded",
    );
    this.#worker = worker;
    this.#sender = new MemberSender();
    return worker;
  }

  #ask(worker: Worker, message: ToWorker, failure: string) {
    return new Promise<string>((resolve, reject) => {
      const abort = (message: string) => {
        worker.terminate();
        this.#worker = undefined;
        reject(new Refusal({ message: `${message} Your input is intact.` }));
      };
      this.#abort = abort;
      worker.onerror = () => abort(`${failure}. Check your connection, or reload the page.`);
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("progress" in data) this.progress.value = data.progress;
        else if ("crash" in data) abort(`${failure} (${data.crash}).`);
        else resolve(data.reply);
      };
      worker.postMessage(message);
    });
  }
}

/** Renders and checks. It answers first, and does the page's small jobs. */
export const checker = new Engine(RELEASE.modules.check);
/** Also runs, on SQLite. Its larger module is fetched by the first call. */
export const runner = new Engine(RELEASE.modules.run);
/** Runs on PostgreSQL itself, which the first call fetches. */
export const postgres = new Engine(RELEASE.modules.run, {
  script: RELEASE.postgres.worker,
  argv: ["postgres"],
  slowness: 3,
});

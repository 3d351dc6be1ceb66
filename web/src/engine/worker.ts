// Hosts one wasm module, and answers one message at a time.
import "go-runtime";
import "./sandbox";
import { decompress, initSync } from "brotli-dec-wasm/web";
import type { FromWorker, Load, ToWorker } from "./calls";
import { MemberReceiver } from "./members";

const send = (message: FromWorker) => postMessage(message);

/** A worker may give up its own `fetch` once it has started. */
const { fetch } = globalThis;

/** What else a worker that is built on this one must load before it answers. */
export const preparations: (() => Promise<void>)[] = [];

async function download(url: string, through: ReadableWritablePair) {
  const { ok, status, body } = await fetch(url);
  if (!ok || !body) throw new Error(`the server answered ${status}`);
  return new Uint8Array(await new Response(body.pipeThrough(through)).arrayBuffer());
}

let decoding: Promise<unknown>;

/** Fetches and unpacks files that are stored as Brotli, and tells the page how far they are. */
export async function fetchPacked(files: { url: string; size: number }[]) {
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let received = 0;
  const counter = () =>
    new TransformStream({
      transform(chunk, out) {
        received += chunk.length;
        send({ progress: received / total });
        out.enqueue(chunk);
      },
    });
  const [packed] = await Promise.all([Promise.all(files.map(({ url }) => download(url, counter()))), decoding]);
  return packed.map((file) => decompress(file));
}

async function load({ load: url, size, decoder, argv = [] }: Load): Promise<string> {
  decoding = download(decoder, new DecompressionStream("gzip")).then((module) => initSync({ module }));
  const [module] = await fetchPacked([{ url, size }]);
  for (const prepare of preparations) await prepare();
  const go = new Go();
  go.argv.push(...argv);
  const { instance } = await WebAssembly.instantiate(module as BufferSource, go.importObject);
  void go.run(instance);
  return "{}";
}

const receiver = new MemberReceiver();

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  try {
    const reply =
      "load" in data ? await load(data) : await sqlrehearse(data.method, receiver.partsOf(data.document), data.args);
    send(reply ? { reply } : { crash: "it ran out of memory" });
  } catch (error) {
    send({ crash: String(error) });
  }
});

// The way to the program in the static site: WebAssembly in a worker. It takes the place of the page's own host.js.

import { t } from "./words.js";

/** @import { Stage } from "./program.js" */
/** @typedef {{answer: Blob, isError: boolean}} Reply */
/** @typedef {Reply | {stage: Stage} | {hasFailed: true}} Message */

/** @type {boolean} */
export const isServed = false;

/** Only ending the worker stops it, and a new one has no figure in memory. So work gets this many milliseconds to end. */
const PATIENCE = 300;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Worker | undefined} */
let worker;
/** @type {Stage | null} */
let stage = null;
/** @type {Promise<unknown>} The last question in line. */
let line = Promise.resolve();

export const progress = async () => stage;

async function compile() {
  const response = await fetch(new URL("./curvefig.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(response.statusText);
  // web/build writes its size here, since a server that compresses it tells another.
  const loading = (stage = { doing: "loading", done: 0, total: Number("WASM_BYTES") });
  const counted = new TransformStream({
    transform(bytes, out) {
      loading.done += bytes.length;
      out.enqueue(bytes);
    },
  });
  // Not every server knows the type.
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counted), { headers: { "Content-Type": "application/wasm" } }));
}

/** @type {(signal?: AbortSignal) => Promise<WebAssembly.Module>} A cancelled wait lets the loading go on. */
async function load(signal) {
  const unable = () => new Error(t("This browser cannot run the WebAssembly that curvefig needs. Turn it on, or use a newer browser."));
  if (typeof WebAssembly !== "object") throw unable();
  compiled ??= compile().catch((cause) => {
    compiled = undefined;
    if (cause instanceof WebAssembly.CompileError) throw unable();
    throw new Error(t("curvefig could not be loaded. Check the connection, and try again."), { cause });
  });
  signal?.throwIfAborted();
  /** @type {Promise<never>} */
  const cancelled = new Promise((_, reject) => signal?.addEventListener("abort", reject));
  return Promise.race([compiled, cancelled]);
}

/** @type {(module: WebAssembly.Module, kind: string, body: Blob, signal?: AbortSignal) => Promise<Reply>} */
function work(module, kind, body, signal) {
  signal?.throwIfAborted();
  const own = (worker ??= new Worker(new URL("./worker.js", import.meta.url), { type: "module" }));
  const start = performance.now();
  const ended = new AbortController();
  stage = null;
  return new Promise((resolve, reject) => {
    const fail = (why = "curvefig ran out of memory or failed. Your input is kept; try a smaller figure.") => {
      if (ended.signal.aborted) return;
      ended.abort();
      own.terminate();
      worker = undefined;
      reject(new Error(t(why)));
    };
    signal?.addEventListener("abort", () => setTimeout(() => fail(), start + PATIENCE - performance.now()), { signal: ended.signal });
    // The worker catches its own errors.
    own.onerror = () => fail("The page's worker script could not be loaded. Reload the page.");
    own.onmessage = (/** @type {MessageEvent<Message>} */ { data }) => {
      if ("stage" in data) return void (stage = data.stage);
      if ("hasFailed" in data) return fail();
      ended.abort();
      resolve(data);
    };
    own.postMessage({ module, kind, body });
  });
}

/** @type {(kind: string, body: Blob, signal?: AbortSignal) => Promise<Reply>} */
export async function ask(kind, body, signal) {
  const module = await load(signal);
  const answer = line.then(() => work(module, kind, body, signal));
  line = answer.catch(() => {});
  return answer;
}

// The program does one thing at a time for the user, in the order in which they were asked for.

/** @typedef {(signal: AbortSignal) => Promise<void>} Work */
/** @typedef {{work: Work, kind: string, control: AbortController}} Task */

/** @type {Task[]} The first is under way. */
let tasks = [];
/** When the page last became busy, or began a task. */
let since = 0;
/** @type {(() => void)[]} */
const waiting = [];

/**
 * @param {"jump" | "step" | "stream" | "redraw" | "export"} kind A jump ends all before it, except exports. Of a stream
 * of gestures, or of redraws, one is enough to wait.
 * @param {Work} work
 */
export function add(kind, work) {
  if (kind === "jump") cancel((task) => task.kind !== "export");
  if (tasks.length > 1 && tasks.at(-1)?.kind === kind && ["stream", "redraw"].includes(kind)) tasks.pop();
  if (tasks.push({ work, kind, control: new AbortController() }) === 1) void run();
}

/** @type {(which?: (task: Task) => boolean) => void} */
export function cancel(which = () => true) {
  tasks.filter(which).forEach((task) => task.control.abort());
}

export const isSlow = () => tasks.length > 0 && performance.now() - since > 300;

/** @type {() => Promise<void>} */
export const idle = () => new Promise((resolve) => (tasks.length ? waiting.push(resolve) : resolve()));

async function run() {
  document.body.ariaBusy = "true";
  for (; tasks.length; tasks = tasks.slice(1)) {
    const { work, control } = tasks[0];
    since = performance.now();
    if (!control.signal.aborted) await work(control.signal).catch(reportError);
  }
  document.body.ariaBusy = "false";
  waiting.splice(0).forEach((resolve) => resolve());
}

// The program does one thing at a time for the user, in the order in which they were asked for.

/** @typedef {"edit" | "export" | "draw" | "step" | "stream" | "redraw" | "trial"} Kind */
/** @typedef {(signal: AbortSignal) => Promise<void>} Work */
/** @typedef {{work: Work, kind: Kind, control: AbortController, end: () => void}} Task */

/** Milliseconds, after which work shows its progress. */
const SLOW = 300;

/** @type {Task[]} The first is under way. */
const tasks = [];
/** When the page last began a task. */
let since = 0;
/** @type {(() => void)[]} */
const waiting = [];

/** @type {(kind: Kind, work: Work) => Promise<void>} Resolves when the task has ended, or was passed over. */
export function add(kind, work) {
  // Of a stream of gestures, or of redraws, one is enough to wait.
  const last = tasks.length > 1 ? tasks.at(-1) : undefined;
  if (last?.kind === kind && ["stream", "redraw"].includes(kind)) last.control.abort();
  return new Promise((end) => {
    if (tasks.push({ work, kind, control: new AbortController(), end }) === 1) void run();
  });
}

/** @type {(sparesFirst?: boolean) => void} A new state makes them needless. Edits and exports still count. */
export function cancelPictures(sparesFirst = false) {
  for (const { kind, control } of tasks.slice(sparesFirst ? 1 : 0)) {
    if (kind !== "edit" && kind !== "export") control.abort();
  }
}

export const cancelAll = () => tasks.forEach(({ control }) => control.abort());

export const isSlow = () => tasks.length > 0 && tasks[0].kind !== "trial" && performance.now() - since > SLOW;

/** @type {() => Promise<void>} */
export const idle = () => new Promise((resolve) => (tasks.length ? waiting.push(resolve) : resolve()));

async function run() {
  document.body.ariaBusy = "true";
  while (tasks.length) {
    const { work, control, end } = tasks[0];
    since = performance.now();
    // The caller goes on first, and may add more.
    await null;
    if (!control.signal.aborted) await work(control.signal).catch(reportError);
    end();
    // So does whoever waited for this task.
    await null;
    tasks.shift();
  }
  document.body.ariaBusy = "false";
  waiting.splice(0).forEach((resolve) => resolve());
}

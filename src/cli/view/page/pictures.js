// Asks for one picture at a time. Of those that are wanted meanwhile, only the newest is ever drawn.

/** A picture that is wanted no more gets this many milliseconds, so that a long gesture still sees some. */
const PATIENCE = 250;

/** @typedef {(signal: AbortSignal) => Promise<void>} Task */

/** @type {Task | undefined} */
let wanted;
/** @type {{task: Task, control: AbortController, since: number} | undefined} */
let running;
let deadline = 0;

/** @type {(task: Task) => void} */
export function want(task) {
  wanted = task;
  if (!running) return void work();
  const { control, since } = running;
  clearTimeout(deadline);
  deadline = setTimeout(() => control.abort(), since + PATIENCE - performance.now());
}

/** The newest task that has not ended. */
export const pending = () => wanted ?? running?.task;

export const isOutdated = () => wanted !== undefined;

/** Whether the one under way has been at it for a while. */
export const isSlow = () => running !== undefined && performance.now() - running.since > PATIENCE;

async function work() {
  document.body.ariaBusy = "true";
  while (wanted) {
    running = { task: wanted, control: new AbortController(), since: performance.now() };
    wanted = undefined;
    await running.task(running.control.signal).catch(reportError);
    clearTimeout(deadline);
  }
  running = undefined;
  document.body.ariaBusy = "false";
}

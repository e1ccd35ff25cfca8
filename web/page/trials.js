// A choice that cannot work is disabled, with the reason. The program tries each one, as far as that is quick.

import { choices } from "./controls.js";
import { notify, plainText } from "./messages.js";
import * as program from "./program.js";
import * as queue from "./queue.js";
import * as state from "./state.js";

/** Bytes. Each trial reads the inputs again. */
const MAX_READ = 100_000;

let isDue = false;

/** @type {(button: HTMLElement, reason?: program.Message | null) => void} It stays in reach of a finger, to tell why. */
function disable(button, reason) {
  button.ariaDisabled = String(Boolean(reason));
  button.title = reason ? plainText(reason) : "";
}

/** @type {(signal: AbortSignal) => Promise<void>} */
async function tryChoices(signal) {
  const { shown, wanted } = state;
  const all = choices();
  const reads = shown?.inputs.length ? shown.attached : (shown?.attached.filter(([name]) => name) ?? []);
  const isSmall = reads.reduce((sum, [, { size }]) => sum + size, 0) <= MAX_READ;
  const changes = all.map(({ changes }) => changes);
  const reasons = shown?.state === wanted && isSmall ? await program.trials(shown.own, changes, reads, signal).catch(() => []) : [];
  if (!signal.aborted) all.forEach(({ button }, place) => disable(button, reasons[place]));
}

state.onChange(() => {
  if (isDue && !state.pending) void queue.add("trial", tryChoices);
  isDue = state.pending > 0;
});

addEventListener(
  "click",
  (event) => {
    const button = event.target instanceof Element && event.target.closest("[aria-disabled=true]");
    if (!button) return;
    event.stopPropagation();
    notify(button.getAttribute("title") ?? "");
  },
  { capture: true },
);

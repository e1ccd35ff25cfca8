// What the page tells: the answer, notes, errors and progress.

import { element, make } from "./dom.js";
import * as host from "./host.js";
import * as queue from "./queue.js";
import { t } from "./words.js";

const alert = element("error");

/** @type {(error?: unknown, cause?: Element) => void} Shows it under its cause, or else above the command. */
export function complain(error, cause) {
  const text = error instanceof Error ? error.message : "";
  const blamed = /^error: (standard input|표준 입력)/.test(text) ? element("inputs") : cause;
  const place = text && blamed?.getClientRects().length ? blamed : element("alerts");
  if (alert.parentElement !== place) place.append(alert);
  if (alert.textContent !== text) alert.textContent = text;
  if (text) alert.scrollIntoView({ block: "nearest" });
}

/** @type {(text: string, isHelp?: boolean) => void} */
export function answer(text, isHelp = false) {
  if (element("answer").textContent !== text) element("answer").textContent = text;
  element("answer").dataset.kind = isHelp ? "help" : /^\d{1,15}$/.test(text) ? "number" : "text";
  element("answered").hidden = !text;
}

/** @type {(notes: string[]) => void} */
export function note(notes) {
  if (element("notes").textContent === notes.join("")) return;
  element("notes").replaceChildren(...notes.map((note) => make("p", { className: note.split(":")[0] }, note)));
}

let fading = 0;

/** @type {(text: string) => void} */
export function notify(text) {
  element("notice").textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => element("notice").replaceChildren(), 1000 + 90 * text.length);
}

/** Shows how slow work is getting on, and otherwise checks now and then that the program is there. */
export async function watch() {
  const bar = /** @type {HTMLProgressElement} */ (element("done"));
  for (let tick = 1; ; tick++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    const stage = queue.isSlow() || tick % 20 === 0 ? await host.progress().catch(complain) : null;
    element("progress").hidden = !queue.isSlow();
    if (!queue.isSlow()) continue;
    element("doing").textContent = t(stage?.doing ?? "working");
    if (stage?.total) bar.value = stage.done / stage.total;
    else bar.removeAttribute("value");
  }
}

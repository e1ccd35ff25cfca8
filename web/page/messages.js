// What the page tells: notes, errors and progress. An option in a message is named as its control is, and a hint is a button.

import { labelOf, reveal } from "./controls.js";
import { element, make } from "./dom.js";
import * as host from "./host.js";
import { Refusal } from "./program.js";
import * as queue from "./queue.js";
import * as state from "./state.js";
import { language, t } from "./words.js";

/** @import { Message, Span } from "./program.js" */

const alert = element("error");
/** @type {typeof state.failure} */
let told;
let noted = "";
let fading = 0;

/** @type {(span: Span) => string} */
const wordsOf = ({ text, option, value, is_choice }) => (option && !is_choice && labelOf(option, value)) || text;

/** @type {(message: Message) => string} */
export const plainText = ({ spans }) => spans.map((span) => (wordsOf(span) === span.text ? span.text : `“${wordsOf(span)}”`)).join("");

/** @type {(span: Span) => Node | string} */
function nodeOf(span) {
  const { option, command } = span;
  if (command) return make("button", { className: span.is_choice ? "hint choice" : "hint", onclick: () => state.act(() => ({ command })) }, wordsOf(span));
  if (option && wordsOf(span) !== span.text) return make("button", { className: "mention", onclick: () => reveal(option) }, wordsOf(span));
  return span.text;
}

/** @type {(message: Message) => (Node | string)[]} Choices stand on lines of their own, so they need no commas. */
const nodesOf = ({ spans }) => spans.map((span, place) => nodeOf(spans[place - 1]?.is_choice ? { ...span, text: span.text.replace(/^[,;.] /, "") } : span));

function showFailure() {
  if (told === state.failure) return;
  told = state.failure;
  const { error, cause } = told ?? {};
  const message = error instanceof Refusal ? error.told : undefined;
  const blamed = message?.is_about_input ? element("inputs") : cause;
  const place = blamed?.isConnected && blamed.getClientRects().length ? blamed : element("alerts");
  if (alert.parentElement !== place) place.append(alert);

  // A command that cannot be parsed is mended in the box, where options are flags.
  const isParsed = state.form.own === state.wanted.command;
  alert.replaceChildren(...(message && isParsed ? nodesOf(message) : [error instanceof Error ? error.message : ""].filter(Boolean)));
  alert.classList.toggle("question", Boolean(message?.spans.some((span) => span.is_choice)));
  if (told) alert.scrollIntoView({ block: "nearest" });
}

function showNotes() {
  const notes = state.shown?.notes ?? [];
  const key = language + JSON.stringify(notes);
  if (key === noted) return;
  noted = key;
  const note = (/** @type {Message} */ message) =>
    make("p", { className: message.severity }, message.severity === "warning" ? `${t("Warning")}: ` : "", ...nodesOf(message));
  element("notes").replaceChildren(...notes.map(note));
}

state.onChange(() => {
  const { shown, wanted, pending, failure, help } = state;
  showFailure();
  showNotes();
  element("behind").hidden = !shown || !failure || pending > 0 || shown.state === wanted;
  element("stopped").hidden = Boolean(shown || failure || pending || help);
  if (pending) element("notice").replaceChildren();
  if (shown) document.title = shown.own;
});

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
    const stage = queue.isSlow() || tick % 20 === 0 ? await host.progress().catch(state.fail) : null;
    element("progress").hidden = !queue.isSlow();
    if (!queue.isSlow()) continue;
    element("doing").textContent = t(stage?.doing ?? "working");
    if (stage?.total) bar.value = stage.done / stage.total;
    else bar.removeAttribute("value");
  }
}

// What a command can read: the Input box, and the files that were opened. The program says which command reads them.

import * as address from "./address.js";
import { element, onTyping } from "./dom.js";
import { fileName, namedFiles } from "./program.js";
import * as state from "./state.js";

/** @import { Edit } from "./program.js" */

const { input } = state;
const cause = element("inputs");

/** The command that the user chose last. Data goes to another one only if that plainly suits it better. */
let chosen = "";
/** Whether the options were written for data that is still to come. */
let isWaiting = false;
/** @type {object} Small edits in a row are one step for Back. */
let run = {};

/** @type {(edit: Edit | ((signal: AbortSignal) => Promise<Edit>), isWritten?: boolean, manner?: state.Manner) => void} Draws a command of the user's choice. */
export function choose(edit, isWritten = false, manner = {}) {
  state.act((signal) => {
    chosen = "";
    isWaiting = isWritten;
    return typeof edit === "function" ? edit(signal) : edit;
  }, manner);
}

/** @type {(files: string[], isNew: boolean) => Edit} */
function reading(files, isNew) {
  chosen ||= state.form.figure;
  return { command: state.base(), data: { chosen, files, is_new: isNew && !isWaiting } };
}

/** @type {(old: string, text: string) => boolean} Whether less than half of a text is left, at its start and its end. */
function isReplaced(old, text) {
  const shorter = Math.min(old.length, text.length);
  let start = 0;
  while (start < shorter && old[start] === text[start]) start++;
  let end = 0;
  while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) end++;
  return 2 * (start + end) < Math.max(old.length, text.length);
}

/** Draws what the Input holds, by the command that reads it. A draft that Back brought makes no step, so Forward still works. */
export function enterInput(isArrival = false) {
  const text = input.value;
  const isNew = isReplaced(state.lastInput, text);
  if (isNew) run = {};
  if (isNew && !isArrival) address.replaceInput(state.lastInput, text);
  state.act(() => (text.trim() ? reading([], isNew) : { command: state.base() }), { cause, run, isArrival });
}

/** @type {(opened: File[]) => void} */
function open(opened) {
  if (!opened.length) return;
  const names = opened.map(fileName);
  const files = [...state.wanted.files.filter((file) => !names.includes(fileName(file))), ...opened];
  const edit = () => {
    if (namedFiles(opened, state.form.values).length) return { command: state.base() };
    if (/\.(ttf|otf|ttc)$/i.test(names[0])) return { command: state.base(), changes: { font: [names[0]] } };
    return reading(names, true);
  };
  state.act(edit, { cause, files });
}

/** @type {(shown: state.Shown) => boolean} A lone `N r c` is in the command, and is not read again. */
export function usesInput({ inputs, values: { order, row, col }, state: { input } }) {
  return inputs.includes(null) || (input.length < 100 && input.match(/\d+/g)?.join() === [order, row, col].join());
}

function mark() {
  const isDraft = !state.pending && input.value !== (state.shown?.state.input ?? "");
  element("input-draft").hidden = !isDraft;
  input.classList.toggle("draft", isDraft);
  cause.classList.toggle("unread", state.shown?.state === state.wanted && !isDraft && !usesInput(state.shown));
}

state.onChange(() => {
  isWaiting &&= state.wanted !== state.shown?.state;
  element("files").textContent = state.wanted.files.map(fileName).join(", ");
  mark();
});
onTyping(input, enterInput);

const chooser = /** @type {HTMLInputElement} */ (element("file"));
export function openChosen() {
  const opened = [...(chooser.files ?? [])];
  // Otherwise the same file could not be chosen again.
  chooser.value = "";
  open(opened);
}
chooser.addEventListener("change", openChosen);
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") open([...event.dataTransfer.files]);
  });
}

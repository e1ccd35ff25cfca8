// The command box. It holds the command of the picture, or else a draft that is marked as one.

import { element, flush, forget, isComposing, isUnsent, postpone, textarea } from "./dom.js";
import { choose } from "./inputs.js";
import * as state from "./state.js";

export const box = textarea("command");

/** What the page last wrote in the box, and the options in it that are only for the screen. */
let written = { command: "", added: /** @type {string[][]} */ ([]) };
/** Whether the box holds the user's own text, entered or not. It stays there until it is drawn, or another action follows. */
let isTyped = false;
/** @type {state.Shown | undefined} The picture beside which it was last typed in. */
let typedBeside;
let isEntering = false;
let wasPending = 0;

/** @type {(text: string) => string} */
const words = (text) => text.trim().split(/\s+/).join(" ");

function enter() {
  const edit = { command: box.value, added: written.added };
  isEntering = true;
  choose(edit, true);
  isEntering = false;
}

/** A button or a control takes up what was typed, unless the user has gone on with the picture since. */
function enterIfFresh() {
  if (isTyped && typedBeside?.own === state.shown?.own && words(box.value) !== words(written.command)) enter();
}

function update() {
  const { shown, wanted, pending } = state;
  if (pending > wasPending) {
    isTyped = isEntering;
    typedBeside = undefined;
  }
  wasPending = pending;

  const isDrawn = wanted.command === shown?.state.command;
  const isSettled = !typedBeside && isDrawn;
  if (!pending && (!isTyped || isSettled || words(box.value) === words(written.command))) {
    written = isDrawn ? shown : { command: wanted.command, added: [] };
    isTyped = false;
    if (box.value !== written.command) write(written.command);
  }
  mark();
}

/** @type {(text: string) => void} The user may have selected it all, to type over it. */
function write(text) {
  const isSelected = box === document.activeElement && box.selectionEnd - box.selectionStart === box.value.length;
  box.value = text;
  if (isSelected) box.select();
}

function mark() {
  const isDraft = !state.pending && words(box.value) !== words(state.shown?.command ?? "");
  element("command-draft").hidden = !isDraft;
  box.classList.toggle("draft", isDraft);
  // On a phone, the styles let it grow to this.
  box.style.removeProperty("--text-height");
  box.style.setProperty("--text-height", `${box.scrollHeight}px`);
}

export function revert() {
  isTyped = false;
  state.revert();
}

state.onChange(update);
addEventListener("resize", mark);

box.addEventListener("focus", () => isUnsent(box) || flush());
box.addEventListener("input", () => {
  isTyped = true;
  typedBeside = state.shown;
  postpone(box, enterIfFresh);
  mark();
});
box.addEventListener("keydown", (event) => {
  if (isComposing(event)) return;
  if (event.key === "Enter") {
    event.preventDefault();
    forget(box);
    flush();
    enter();
  } else if (event.key === "Escape") {
    revert();
    element("stage").focus();
  }
});

// The page's one state. Every action makes a new one, and the program draws it. The picture, the answer, the downloads and
// the link all come from `shown`. A state that is not drawn, yet or at all, is a draft.

import * as address from "./address.js";
import { flush, textarea } from "./dom.js";
import * as program from "./program.js";
import * as queue from "./queue.js";

/** @import { Edit, Form, Picture, Question, Values } from "./program.js" */

/** @typedef {{command: string, input: string, files: File[]}} State The command lacks what is added for the screen. */
/** @typedef {Picture & {state: State, attached: program.Attached, isQuick: boolean}} Shown */

/**
 * @typedef {object} Manner
 * @property {Element} [cause] The control that an error belongs under.
 * @property {unknown} [run] Actions in a row with the same run are one step for Back.
 * @property {boolean} [isLive] The picture under way is finished first, so that a slider shows its way.
 * @property {boolean} [isChoice] If it fails, the command goes back to that of the picture.
 * @property {boolean} [isArrival] It came from the address, so it is no new step.
 * @property {File[]} [files]
 */

/** Milliseconds. A picture that took longer is never drawn again unasked. */
const QUICK = 300;
const TAB = Math.random().toString(36).slice(2);

export const input = textarea("input");

/** @type {State} What the user last asked for. */
export let wanted = { command: "", input: "", files: [] };
/** @type {Form} The options of the last command that could be parsed. */
export let form = { own: "", figure: "", values: {}, settings: {} };
/** @type {Shown | undefined} */
export let shown;
/** @type {{error: unknown, cause?: Element} | undefined} */
export let failure;
/** What `--help` printed, if that is what was asked for. */
export let help = "";
/** How many actions have not reached their picture or their error. */
export let pending = 0;
/** What the Input held at the last action. */
export let lastInput = "";

/** @type {unknown} Why the last edit could not be made. */
let unmade;
let drawn = 0;
/** Whether the next picture is a new step for Back, and the run of actions that the present step belongs to. */
let step = { isNew: false, run: /** @type {unknown} */ (undefined) };
/** @type {(() => void)[]} */
const listeners = [];

/** @type {(listener: () => void) => void} */
export const onChange = (listener) => void listeners.push(listener);

const tell = () => listeners.forEach((listener) => listener());

/** The command that controls and inputs change. */
export const base = () => form.own || wanted.command;

/** @type {(next: (signal: AbortSignal) => Edit | Promise<Edit>, manner?: Manner) => void} `next` is called in its turn. */
export function act(next, manner = {}) {
  flush();
  const text = (lastInput = input.value);
  queue.cancelPictures(manner.isLive);
  pending++;
  queue.add("edit", (signal) => take(next, text, manner, signal));
  queue.add("draw", (signal) => drawWanted(manner, signal)).then(() => {
    pending--;
    tell();
  });
  tell();
}

/** @type {(changes: Values, manner?: Manner) => void} */
export const change = (changes, manner) => act(() => ({ command: base(), changes }), manner);

/** @type {(text: string) => void} Puts another text into the Input. Back finds the one that was there. */
export function replaceInput(text) {
  flush();
  if (text === input.value) return;
  address.replaceInput(input.value, text);
  input.value = text;
}

/** @type {(next: Parameters<typeof act>[0], text: string, manner: Manner, signal: AbortSignal) => Promise<void>} */
async function take(next, text, { files = wanted.files, run, isArrival = false }, signal) {
  const edit = await next(signal);
  unmade = undefined;
  const parsed = await program.form(edit, text, files, signal).catch((error) => {
    // A bare command may ask for help, which drawing it finds out.
    if (edit.changes || edit.data || !(error instanceof program.Refusal)) unmade = error;
  });
  if (signal.aborted) return;
  if (parsed) form = parsed;
  wanted = { command: parsed ? parsed.own : edit.command, input: text, files };
  step = { isNew: !isArrival && (step.isNew || run === undefined || run !== step.run), run };
  tell();
}

/** @type {(manner: Manner, signal: AbortSignal) => Promise<void>} */
async function drawWanted({ cause, isChoice }, signal) {
  const wasDrawn = shown && !failure;
  try {
    if (unmade) throw unmade;
    await draw(wanted, { command: wanted.command }, signal, step.isNew);
    step.isNew = false;
  } catch (error) {
    if (signal.aborted) return;
    if (isChoice && wasDrawn) takeShownCommand();
    failure = { error, cause };
    help = "";
  }
}

/** @type {(state: State, question: Question, signal: AbortSignal, isNewStep: boolean) => Promise<void>} */
async function draw(state, question, signal, isNewStep) {
  const start = performance.now();
  const attached = state === shown?.state ? shown.attached : program.attach(state, form.values);
  const picture = await program.picture({ ...question, shown: shown?.id, id: `${TAB}.${drawn++}` }, attached, signal);
  if ("help" in picture) {
    help = picture.help[0];
    failure = undefined;
    return;
  }

  const made = { ...state, command: picture.own };
  if (wanted === state) {
    wanted = made;
    form = picture;
    failure = undefined;
    help = "";
  } else if (wanted.command === state.command) {
    wanted = { ...wanted, command: made.command };
    form = picture;
  }
  shown = { ...picture, state: made, attached, isQuick: performance.now() - start < QUICK };
  address.keep(made, isNewStep);
}

/** @type {(gesture: Question["gesture"], signal: AbortSignal, isNewStep: boolean) => Promise<void>} It leaves a draft as it is. */
export async function navigate(gesture, signal, isNewStep) {
  if (!shown) return;
  if (isNewStep) step.run = undefined;
  try {
    await draw(shown.state, { command: shown.command, added: shown.added, gesture }, signal, isNewStep);
  } catch (error) {
    if (!signal.aborted) failure = { error };
  }
  tell();
}

function takeShownCommand() {
  if (!shown) return;
  form = shown;
  wanted = input.value === shown.state.input ? shown.state : { ...shown.state, input: input.value };
}

/** Ends all work, and goes back to the command of the picture. The Input stays as it is. */
export function revert() {
  queue.cancelAll();
  takeShownCommand();
  failure = undefined;
  help = "";
  tell();
}

/** @type {(error: unknown) => void} For a failure that belongs to no state, such as that of a download. */
export function fail(error) {
  failure = { error };
  tell();
}

/** @type {(command: string) => void} Lets the tabs and the controls work before the program has loaded. */
export function expect(command) {
  wanted = { ...wanted, command };
  form = { ...form, figure: command.match(/dragon|squares|zorder|points|heatmap/)?.[0] ?? "dragon" };
}

// The tabs of the commands, and each one's examples. They keep the user's settings, and a tab keeps the user's input too.

import { element, flush, make } from "./dom.js";
import { EXAMPLES, exampleInput, isExampleInput } from "./examples.js";
import { choose, usesInput } from "./inputs.js";
import * as program from "./program.js";
import * as queue from "./queue.js";
import { dark } from "./screen.js";
import * as state from "./state.js";
import { hasSwitched, language, t } from "./words.js";

/** @import { Example } from "./examples.js" */
/** @import { Values } from "./program.js" */

/** The parts that a thumbnail has no room for. */
const TRIMMINGS = { zorder: "caption", points: "caption,legend,ticks,axes", heatmap: "caption,legend,key,strip,periods,prefixes" };

const TABLES = ["heatmap", "points"];

const tabs = [...element("tabs").querySelectorAll("button")];
/** @type {Map<string, {command: string, input: string, usesInput: boolean, files: (string | null)[]}>} Where each tab was left. */
const left = new Map();
/** @type {Map<string, Promise<HTMLImageElement | undefined>>} */
const thumbnails = new Map();
/** @type {Values} The options of the last example, which are not the user's own. */
let given = {};
let built = "";

/** @type {() => Values} */
export const languageOption = () => ({ lang: language === "ko" ? ["ko"] : [] });

/** @type {(values: Values) => Values} Those of some options that the user has set. */
const usersOwn = (values) => Object.fromEntries(Object.entries(values).filter(([name, own]) => String(own) !== String(given[name])));

/** @type {(example: program.Form) => Values} What an example takes over from the figure before it. */
function carriedInto(example) {
  const { figure, values, settings } = state.form;
  const own = usersOwn(settings);
  const size = (own.size || own.width) && { size: [], width: [] };
  const { order, row, col, file } = values;
  const hasOwnCell = row && example.values.row && Object.keys(usersOwn({ order, row, col })).length;
  const hasOwnFile = file && figure === "squares" && example.figure === figure;
  return { ...size, ...own, ...(hasOwnCell && { order, row, col }), ...(hasOwnFile && { file }), ...languageOption() };
}

/** @type {(command: string, manner?: state.Manner, data?: Values) => void} */
export function start(command, manner = {}, data = {}) {
  const edit = async (/** @type {AbortSignal} */ signal) => {
    const example = await program.form({ command }, "", [], signal).catch(() => undefined);
    if (!example) return { command };
    const changes = { ...carriedInto(example), ...data };
    given = example.values;
    return { command, changes };
  };
  choose(edit, false, manner);
}

const hasOwnInput = () => state.input.value.trim() !== "" && !isExampleInput(state.input.value);

/** @type {(example: Example) => void} */
function open(example) {
  // The examples of squares are looks for any curves, so they leave an input that no other tab has drawn.
  const isTaken = [...left].some(([tab, was]) => tab !== "squares" && was.input === state.input.value && was.usesInput);
  const keepsInput = example.command.startsWith("squares") && hasOwnInput() && !isTaken;
  if (example.input && !keepsInput) state.replaceInput(exampleInput(example));
  start(example.command);
}

/** @type {(tab: string) => void} */
function switchTo(tab) {
  flush();
  const was = left.get(tab);
  const [first] = EXAMPLES[tab];
  // A table that was opened goes along between the two commands that read tables.
  const [table] = state.form.values.files ?? state.form.values.file ?? [];
  const isCarried = table && TABLES.includes(tab) && TABLES.includes(state.form.figure) && !was?.files.includes(table);
  if (isCarried) return start(tab, {}, { [tab === "points" ? "file" : "files"]: [table] });
  if (!hasOwnInput() && first.input) state.replaceInput(was?.usesInput ? was.input : exampleInput(first));

  if (was && (!first.input || !was.usesInput || was.input === state.input.value)) {
    choose({ command: was.command, changes: hasSwitched() ? languageOption() : {} });
  } else {
    // The options of an example or of earlier data would not suit the user's input.
    start(first.input && hasOwnInput() ? tab : first.command);
  }
}

/** @type {(example: Example) => Promise<HTMLImageElement | undefined>} */
function thumbnail(example) {
  const screen = { width: 600, height: 450, ratio: 0.4, dark: dark.matches };
  const hide = [TRIMMINGS[/** @type {keyof typeof TRIMMINGS} */ (example.command.split(" ")[0])] ?? "caption,legend"];
  const question = { command: example.command, changes: { animate: [], size: [], hide, ...languageOption() }, screen };
  const key = JSON.stringify(question);
  const made = thumbnails.get(key) ?? program.thumbnail(question, program.attach({ input: exampleInput(example), files: [] }, {}));
  thumbnails.set(key, made);
  return made;
}

/** @type {(example: Example) => HTMLButtonElement} */
function card(example) {
  const frame = make("span", { className: example.command.includes("--animate") ? "moving" : "" });
  return make("button", { value: `curvefig ${example.command}`, onclick: () => open(example) }, frame, t(example.label));
}

/** @type {(examples: Example[]) => Promise<void>} */
async function build(examples) {
  const cards = examples.map(card);
  element("examples").replaceChildren(...cards);
  for (const [place, card] of cards.entries()) {
    // The user's own figure comes first.
    await queue.idle();
    if (!card.isConnected) return;
    // After a cancelled start, nothing is loaded unasked.
    if (!state.shown) return void (built = "");
    const image = await thumbnail(examples[place]);
    if (image) card.firstElementChild?.append(make("img", { src: image.src, alt: "" }));
  }
}

export function update() {
  const { shown, form } = state;
  if (shown) left.set(shown.figure, { ...shown.state, usesInput: usesInput(shown), files: shown.inputs });
  tabs.forEach((tab) => (tab.ariaPressed = String(tab.value === form.figure)));

  const key = form.figure + language + dark.matches;
  if (built !== key) {
    built = key;
    void build(EXAMPLES[form.figure] ?? []);
  }
  for (const card of element("examples").querySelectorAll("button")) {
    card.ariaCurrent = String(card.value === shown?.own.replace(" --lang ko", ""));
  }
}

state.onChange(update);
tabs.forEach((tab) => tab.addEventListener("click", () => switchTo(tab.value)));

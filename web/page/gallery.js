// The tabs of the commands, and each one's examples.

import { element, make } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import * as figure from "./figure.js";
import { attached, holdsCell, input, typedCell } from "./inputs.js";
import * as program from "./program.js";
import * as queue from "./queue.js";
import { dark } from "./stage.js";
import { language, t } from "./words.js";

/** @import { Example } from "./examples.js" */

const tabs = [...element("tabs").querySelectorAll("button")];
/** @type {Map<string, {command: string, text: string}>} Where each tab was left. */
const left = new Map();
/** @type {Map<string, Promise<HTMLImageElement | undefined>>} */
const thumbnails = new Map();
let [current, built] = ["", ""];

/** @type {(command: string) => string} */
export const localised = (command) => `curvefig ${command}${language === "ko" ? " --lang ko" : ""}`;

/** @type {(example: Example, isNewStep?: boolean) => void} */
export function open(example, isNewStep = true) {
  // Those of squares are looks for any curves, so the user's own stay. So does a pasted cell.
  const keeps = current === "squares" && example.command.startsWith(current);
  const cell = /^zorder \d+ \d+ \d+/.test(example.command) && figure.shown && holdsCell(figure.shown.values) ? typedCell() : {};
  const changes = keeps && figure.shown?.values.file ? { file: figure.shown.values.file } : cell;
  const text = keeps && input.value.trim() ? null : (example.input?.() ?? null);
  figure.open(localised(example.command), text, /** @type {program.Values} */ (changes), { isNewStep });
}

/** @type {(example: Example) => Promise<HTMLImageElement | undefined>} */
function thumbnail({ command, input }) {
  const screen = { width: 600, height: 450, ratio: 0.4, dark: dark.matches };
  const hide = [{ zorder: "caption", points: "caption,legend,ticks,axes", heatmap: "caption,legend,key,strip,periods" }[command.split(" ")[0]] ?? "caption,legend"];
  const question = { command: localised(command), changes: { animate: [], hide }, screen };
  const key = JSON.stringify(question);
  thumbnails.set(key, thumbnails.get(key) ?? program.thumbnail(question, attached(question, input?.() ?? "")));
  return /** @type {Promise<HTMLImageElement | undefined>} */ (thumbnails.get(key));
}

/** @type {(name?: string) => Promise<void>} */
export async function show(name = current) {
  const [key, { shown }] = [name + language + dark.matches, figure];
  if (shown) left.set(shown.figure, { command: shown.own, text: shown.figure === name ? input.value : (left.get(shown.figure)?.text ?? "") });
  current = name;
  tabs.forEach((tab) => (tab.ariaPressed = String(tab.value === name)));
  const isNew = built !== key;
  const card = (/** @type {Example} */ example) =>
    make("button", { value: localised(example.command), onclick: () => open(example) }, make("span", { className: example.command.includes("--animate") ? "moving" : "" }), t(example.label));
  if (isNew) element("examples").replaceChildren(...(EXAMPLES[name] ?? []).map(card));
  built = key;
  const cards = [...element("examples").querySelectorAll("button")];
  cards.forEach((card) => (card.ariaCurrent = String(card.value === shown?.own)));
  for (const [place, card] of isNew ? cards.entries() : []) {
    // The user's own figure comes first.
    await queue.idle();
    if (!card.isConnected) return;
    const image = await thumbnail(EXAMPLES[name][place]);
    if (image) card.firstElementChild?.append(make("img", { src: image.src, alt: "" }));
  }
}

for (const tab of tabs) {
  tab.addEventListener("click", () => {
    const was = left.get(tab.value);
    if (was) figure.open(was.command, was.text);
    else figure.open(localised(EXAMPLES[tab.value][0].command), EXAMPLES[tab.value][0].input?.() ?? "");
  });
}

// What a command can read: the Input box, and the files that were opened.

import { element, textarea } from "./dom.js";

/** @import { Attached, Question, Values } from "./program.js" */

export const input = textarea("input");

/** @type {Map<string, File>} */
const files = new Map();

/** @type {(text: string) => string} So that a name is found however it is quoted. */
const bare = (text) => text.normalize().replace(/['"\\]/g, "");

/** @type {(question: Pick<Question, "command" | "changes">, text?: string) => Attached} */
export function attached({ command, changes }, text = input.value) {
  const words = bare(command + JSON.stringify(changes ?? {}));
  const named = [...files].filter(([name]) => words.includes(bare(name)));
  return text ? [[null, new Blob([text])], ...named] : named;
}

/** @type {(command: string, file: File) => boolean} */
export const names = (command, file) => bare(command).includes(bare(file.name));

/** @type {(text: string) => string} The command that reads such a text. */
export function readerOf(text) {
  if (/^\s*\d+[ \t]+\d+[ \t]+\d+\s*$/.test(text)) return "zorder";
  return /^\s*(\d+\s+)?\d+ +\d+ +[0-3] +\d+[ \t]*(\r?\n|$)/.test(text) ? "squares" : "heatmap";
}

/** @type {() => Values} A lone `N r c` becomes arguments, so that the controls and a copied command have it. */
export function typedCell() {
  const [order, row, col] = input.value.trim().split(/\s+/);
  return readerOf(input.value) === "zorder" ? { order: [order], row: [row], col: [col] } : {};
}

/** @type {(values: Values) => boolean} */
export const holdsCell = ({ order, row, col }) => input.value.trim().split(/\s+/).join() === [order, row, col].join();

/** @type {(listener: (opened: File[]) => void) => void} */
export function onOpen(listener) {
  const chooser = /** @type {HTMLInputElement} */ (element("file"));
  const open = (/** @type {FileList | null} */ list) => {
    const opened = [...(list ?? [])];
    opened.forEach((file) => files.set(file.name.normalize(), file));
    element("files").textContent = [...files.keys()].join(", ");
    // Otherwise the same file could not be chosen again.
    chooser.value = "";
    if (opened.length) listener(opened);
  };
  chooser.addEventListener("change", () => open(chooser.files));
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open(event.dataTransfer.files);
    });
  }
}

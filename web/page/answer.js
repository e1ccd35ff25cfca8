// What the command prints: a number, a table or plain text.

import { element, make } from "./dom.js";
import * as state from "./state.js";
import { language, t } from "./words.js";

const output = element("answer");
let written = "";

/** @type {(line: string) => string[]} The cells of a line of CSV. */
const cells = (line) => [...line.matchAll(/(?:^|,)(?:"((?:[^"]|"")*)"|([^,]*))/g)].map(([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare);

/** @type {(cell: string) => (Node | string)[]} The panel is narrow, so a time or a name takes two lines, without its separator. */
function stacked(cell) {
  const [, first, separator, second] = cell.match(/^(\d{4}-\d\d-\d\d|[a-z]+)([T_])(.+)$/) ?? [];
  return first ? [make("span", {}, first), make("i", { hidden: true }, separator), second] : [cell];
}

/** @type {(line: string, number: number) => HTMLElement} */
const row = (line, number) => make("tr", {}, ...cells(line).map((cell) => make(number ? "td" : "th", {}, ...stacked(number ? cell : t(cell)))));

/** @type {(text: string) => HTMLElement} */
const table = (text) => make("table", {}, ...text.split("\n").map(row));

/** @type {(text: string) => string} */
function kindOf(text) {
  if (state.help) return "help";
  if (/^\d{1,20}$/.test(text)) return "number";
  return /^[a-z_0-9]*[a-z][a-z_0-9]*(,[a-z_0-9]+)+\n/.test(text) ? "table" : "text";
}

state.onChange(() => {
  const text = state.help || (state.shown?.answer ?? "");
  element("answered").hidden = !text;
  if (language + text === written) return;
  written = language + text;
  output.dataset.kind = kindOf(text);
  output.replaceChildren(output.dataset.kind === "table" ? table(text) : text);
});

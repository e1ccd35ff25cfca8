// Joins the parts of the page.

import * as address from "./address.js";
import * as controls from "./controls.js";
import { element, flush, isComposing, onTyping } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import * as figure from "./figure.js";
import * as gallery from "./gallery.js";
import * as gestures from "./gestures.js";
import { isServed } from "./host.js";
import { holdsCell, input, names, onOpen, readerOf, typedCell } from "./inputs.js";
import { watch } from "./messages.js";
import * as query from "./query.js";
import * as sharing from "./sharing.js";
import { dark, stage } from "./stage.js";
import { language, switchLanguage } from "./words.js";

const { box } = figure;
const cause = element("inputs");
/** The command that the controls are for. */
let name = "";

figure.onChange((form) => {
  name = form.figure;
  controls.fill(form);
  void gallery.show(name);
  cause.classList.toggle("unread", figure.shown?.own === form.own && !figure.shown.inputs.includes(null) && !(name === "zorder" && holdsCell(form.values)));
  sharing.offer("animate" in form.values);
  for (const id of ["in", "out", "fit"]) element(id).toggleAttribute("disabled", !["plane", "data"].includes(figure.shown?.kind ?? ""));
});

// What is pasted or opened is drawn at once, by the command that reads it.
onTyping(input, () => {
  if (!input.value.trim() || !name) return;
  const [reader, isRead] = [readerOf(input.value), figure.shown?.inputs.includes(null)];
  if (figure.isEdited() || isRead) figure.draw({}, { cause, isNewStep: false });
  else if (name === "zorder" && /^\s*\d+( +\d+)?\s*$/.test(input.value)) return;
  else if (name === "dragon") figure.open(gallery.localised(reader), null, typedCell(), { cause });
  else figure.draw({ file: [], files: [], ...(name === "zorder" && { order: [], query: [], index: [], ...typedCell() }) }, { cause });
});
onOpen(async (opened) => {
  const [first, all] = [opened[0], opened.map((file) => file.name.normalize())];
  if (opened.some((file) => names(box.value, file))) return figure.draw({}, { cause });
  if (/\.(ttf|otf|ttc)$/i.test(first.name)) return figure.draw({ font: [all[0]] }, { cause });
  const start = await first.slice(0, 1024).text().catch(() => "");
  const reader = ["heatmap", "points"].includes(name) ? name : readerOf(start);
  if (reader === "zorder") figure.open(gallery.localised(reader), start, {}, { cause });
  else if (reader === "points") figure.open(gallery.localised(reader), null, { file: [all[0]] }, { cause });
  else if (reader === "heatmap") figure.open(gallery.localised(reader), null, { files: all }, { cause });
  else figure.open(name === reader && figure.shown ? figure.shown.own : gallery.localised(reader), null, { file: [all[0]] }, { cause });
});

function translate() {
  switchLanguage();
  controls.fill();
  void gallery.show();
  figure.draw({ lang: language === "ko" ? ["ko"] : [] });
}

function explore() {
  element("explore").ariaPressed = String(document.body.classList.toggle("exploring"));
}

const zoom = gestures.listen(figure.follow, figure.hold);
query.listen();
const actions = { in: () => zoom(2), out: () => zoom(0.5), fit: figure.fit, cancel: figure.revert, language: translate, explore };
for (const [id, act] of Object.entries(actions)) element(id).addEventListener("click", act);

box.addEventListener("keydown", (event) => {
  if (isComposing(event)) return;
  if (event.key === "Enter") {
    event.preventDefault();
    flush();
    figure.draw();
  } else if (event.key === "Escape") {
    figure.revert();
    stage.focus();
  }
});
addEventListener("keydown", (event) => {
  /** @type {Record<string, () => unknown>} */
  const keys = { 0: figure.fit, Home: figure.fit, f: explore, "/": () => box.focus(), "?": () => element("help").togglePopover() };
  const isTyped = event.target instanceof Element && event.target.closest("textarea, input, select");
  if (isTyped || event.ctrlKey || event.metaKey || event.altKey || !keys[event.key]) return;
  event.preventDefault();
  keys[event.key]();
});

/** @type {(reloaded?: string | null) => void} */
function arrive(reloaded) {
  const { command, input } = address.read();
  if (command || isServed) figure.open(command, reloaded ?? input, {}, { isNewStep: false });
  else gallery.open(EXAMPLES.dragon[0], false);
}
address.onChange(arrive);
arrive(address.keepOverReload(input));

dark.addEventListener("change", () => {
  figure.redraw();
  void gallery.show();
});
stage.addEventListener("forgotten", figure.redraw);
let size = `${stage.clientWidth}x${stage.clientHeight}`;
new ResizeObserver(() => size === (size = `${stage.clientWidth}x${stage.clientHeight}`) || figure.redraw()).observe(stage);
void watch();

// Starts the page, and joins its keys and buttons to its parts.

import * as address from "./address.js";
import "./answer.js";
import * as command from "./command.js";
import { element, forgetAll } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import * as gallery from "./gallery.js";
import * as gestures from "./gestures.js";
import { isServed } from "./host.js";
import { choose, enterInput, openChosen } from "./inputs.js";
import { watch } from "./messages.js";
import * as moves from "./moves.js";
import * as query from "./query.js";
import * as queue from "./queue.js";
import { dark, stage } from "./screen.js";
import "./sharing.js";
import * as state from "./state.js";
import "./trials.js";
import { switchLanguage } from "./words.js";

let arrivals = 0;

/** @type {(typed?: string) => Promise<void>} Opens what the address holds. `typed` was in the Input before the page was ready. */
async function arrive(typed) {
  const { command, input, files, draft: kept } = address.read();
  const draft = typed ?? kept;
  const arrival = ++arrivals;
  forgetAll();
  state.input.value = input ?? draft ?? "";
  if (command || isServed) choose({ command }, true, { isArrival: true, files });
  else gallery.start(EXAMPLES.dragon[0].command, { isArrival: true });

  if (draft === undefined || draft === state.input.value) return;
  // The step's own picture comes first, since the draft may not draw.
  state.input.value = draft;
  await queue.idle();
  if (arrival === arrivals && state.input.value === draft && state.wanted.input !== draft) enterInput(true);
}

function translate() {
  switchLanguage();
  state.change(gallery.languageOption());
}

function explore() {
  element("explore").ariaPressed = String(document.body.classList.toggle("exploring"));
}

const zoom = gestures.listen(moves.follow, moves.hold);
query.listen();

const BUTTONS = {
  in: () => zoom(2),
  out: () => zoom(0.5),
  fit: moves.fit,
  cancel: command.revert,
  resume: () => state.change({}),
  language: translate,
  explore,
};
for (const [id, act] of Object.entries(BUTTONS)) element(id).addEventListener("click", act);

/** @type {Record<string, () => unknown>} */
const KEYS = { 0: moves.fit, Home: moves.fit, f: explore, "/": () => command.box.focus(), "?": () => element("help").togglePopover() };
addEventListener("keydown", (event) => {
  const isTyped = event.target instanceof Element && event.target.closest("textarea, input, select");
  if (isTyped || event.ctrlKey || event.metaKey || event.altKey || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
});

state.onChange(() => {
  const zooms = ["plane", "data"].includes(state.shown?.kind ?? "");
  for (const id of ["in", "out", "fit"]) element(id).toggleAttribute("disabled", !zooms);
});

dark.addEventListener("change", () => {
  moves.redraw();
  gallery.update();
});
// To read a figure that the program has forgotten, it must be drawn again.
stage.addEventListener("forgotten", () => state.shown?.isQuick && moves.redraw());
let size = `${stage.clientWidth}x${stage.clientHeight}`;
new ResizeObserver(() => {
  const before = size;
  size = `${stage.clientWidth}x${stage.clientHeight}`;
  if (size !== before) moves.redraw();
}).observe(stage);

const reloaded = address.keepOverReload(state.input);
state.expect(address.read().command || (isServed ? "" : EXAMPLES.dragon[0].command));
address.onChange(state.input, () => void arrive());
void arrive(state.input.value || reloaded);
openChosen();
void watch();

// The page's whole state is a command. Edits, gestures and the address each ask the program for the next one.

import * as address from "./address.js";
import { textarea } from "./dom.js";
import { attached, input } from "./inputs.js";
import { answer, complain, note } from "./messages.js";
import * as program from "./program.js";
import * as queue from "./queue.js";
import * as stage from "./stage.js";
import { NONE, apply, chain, inverse, within, zoom } from "./transform.js";

/** @import { Form, Question, Shown, Values } from "./program.js" */
/** @import { Point, Transform } from "./transform.js" */

/** After this many milliseconds without one, a gesture is a new step for Back, and may enter another quadrant. */
const PAUSE = 500;
const TAB = Math.random().toString(36).slice(2);

export const box = textarea("command");

/** @type {Shown | undefined} */
export let shown;
let drawn = 0;
/** What the page last wrote in the box, and the options in it that are only for the screen. */
let written = { command: "", added: /** @type {string[][]} */ ([]) };
/** @type {Values} What controls have changed, and the box does not show yet. */
let changes = {};
/** @type {(form: Form) => void} */
let describe = () => {};

/** How the picture lies on the stage: by what was left of its gesture, by the one being drawn, and by later ones. */
let [rest, sent, moved] = [{ held: NONE, home: NONE, spare: 1 }, NONE, NONE];
let [isHeld, isNewGesture, lastGesture] = [false, false, -Infinity];
/** How far the present stream of gestures has zoomed a heatmap, which only goes by quadrants. */
let pull = 1;

/** @type {(listener: (form: Form) => void) => void} */
export const onChange = (listener) => void (describe = listener);

export const isEdited = () => box.value !== written.command;

function pose() {
  const isLetGo = !isHeld && sent === NONE && moved === NONE && rest.held !== rest.home;
  if (isLetGo) rest.held = rest.home;
  stage.move(chain(rest.held, sent, moved), isLetGo);
}

/**
 * @param {Question} question
 * @param {AbortSignal} signal
 * @param {{isNewStep: boolean, typed?: string}} how The box is written if it still holds what was typed.
 */
async function ask(question, signal, { isNewStep, typed }) {
  const [text, names] = [input.value, { shown: shown?.id, id: `${TAB}.${drawn++}` }];
  const next = await program.picture({ ...question, ...names, screen: stage.screen() }, attached(question), signal);
  if ("help" in next) return answer(next.help[0], true), complain();

  const before = stage.placement();
  stage.show((shown = next));
  const onStage = (left = NONE) => (next.rest ? chain(inverse(stage.placement()), left, before) : NONE);
  [rest, sent] = [{ held: onStage(next.rest?.held), home: onStage(next.rest?.home), spare: next.rest?.spare ?? 1 }, NONE];
  pose();
  answer(next.answer);
  note(next.notes);
  document.title = next.own;
  address.keep(next.own, text, isNewStep);
  if (isEdited() && box.value !== typed) return;
  box.value = (written = next).command;
  describe(next);
  complain();
}

/** @type {(more?: Values, how?: {cause?: Element, isNewStep?: boolean}) => void} Draws what the box holds, with changes. */
export function draw(more = {}, { cause, isNewStep = true } = {}) {
  const [typed, all] = [box.value, (changes = { ...changes, ...more })];
  const question = { command: typed, added: written.added, changes: all };
  sent = moved = NONE;
  queue.add("jump", async (signal) => {
    try {
      await ask(question, signal, { isNewStep, typed });
    } catch (error) {
      // The box and the controls still follow each other.
      const form = signal.aborted ? undefined : await program.form(question).catch(() => undefined);
      if (signal.aborted) return;
      if (form && box.value === typed && Object.keys(all).length) box.value = form.own;
      if (form) describe(form);
      pose();
      complain(error, cause);
    }
    if (changes === all) changes = {};
  });
}

/** @type {(command: string, text: string | null, more?: Values, how?: {cause?: Element, isNewStep?: boolean}) => void} */
export function open(command, text, more, how) {
  [box.value, input.value, changes, written] = [command, text ?? input.value, {}, { command: "", added: [] }];
  draw(more, how);
}

/** Gives up what is being drawn or was typed, and goes back to the picture's own command. */
export function revert() {
  queue.cancel();
  [changes, sent, moved] = [{}, NONE, NONE];
  pose();
  complain();
  if (!shown) return;
  box.value = (written = shown).command;
  answer(shown.answer);
  describe(shown);
}

/** @type {(kind: "step" | "stream" | "redraw", gesture: (shown: Shown) => Question["gesture"] | false) => void} */
function navigate(kind, gesture) {
  queue.add(kind, async (signal) => {
    const asked = shown && gesture(shown);
    if (!shown || asked === false) return;
    const isNewStep = kind === "step" || (kind === "stream" && isNewGesture);
    isNewGesture &&= kind !== "stream";
    await ask({ command: shown.command, added: shown.added, gesture: asked }, signal, { isNewStep }).catch((error) => {
      if (signal.aborted) return;
      sent = moved = NONE;
      pose();
      complain(error);
    });
  });
}

export const fit = () => navigate("step", () => "fit");

/** @type {(query: program.Drag, isFirst: boolean) => void} Moves a box of the query on points. */
export function drag(query, isFirst) {
  isNewGesture ||= isFirst;
  navigate("stream", () => ({ query }));
}

export function redraw() {
  pose();
  navigate("redraw", () => undefined);
}

/** @type {(holds: boolean) => void} */
export function hold(holds) {
  isHeld = holds;
  pose();
}

/** @type {(by: Transform, at: Point, isStep: boolean) => void} */
export function follow(by, at, isStep) {
  const isFresh = performance.now() - lastGesture > PAUSE;
  const pixel = () => Object.values(apply(inverse(stage.placement()), at));
  lastGesture = performance.now();
  if (shown?.kind === "plane") {
    isNewGesture ||= isFresh;
    moved = chain(moved, by);
    pose();
    navigate("stream", ({ kind }) => {
      [sent, moved] = [kind === "plane" ? moved : NONE, NONE];
      if (sent === NONE) return pose(), false;
      const [place, whole] = [stage.placement(), sent.scale === 1 ? sent : chain(sent, zoom(rest.spare, at))];
      return { move: { from: within(place, rest.held), by: within(place, whole), at: pixel(), is_step: isStep } };
    });
  } else if (shown?.kind === "data") {
    // One stream of the wheel or one pinch goes one level.
    pull = (isFresh || isStep ? 1 : pull) * by.scale;
    if (pull > 1.3) navigate("step", ({ quadrants }) => quadrants.length > 0 && { move: { by: NONE, at: pixel() } });
    else if (pull < 1 / 1.3) navigate("step", ({ values }) => "window" in values && "out");
    else return;
    pull = NaN;
  }
}

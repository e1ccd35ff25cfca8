// Gestures on the picture that is shown. It follows the hand at once, and the program catches up.

import * as queue from "./queue.js";
import * as stage from "./stage.js";
import * as state from "./state.js";
import { NONE, apply, chain, inverse, within, zoom } from "./transform.js";

/** @import { Drag, Question } from "./program.js" */
/** @import { Shown } from "./state.js" */
/** @import { Point, Transform } from "./transform.js" */

/** After this many milliseconds without one, a gesture is a new step for Back, and may enter another quadrant. */
const PAUSE = 500;
/** How far a stream of gestures must zoom a heatmap to go one level. */
const LEVEL = 1.3;

/** @type {Shown | undefined} */
let onStage;
/** How the picture lies on the stage: by what was left of its gesture, by the one being drawn, and by later ones. */
let rest = { held: NONE, home: NONE, spare: 1 };
let sent = NONE;
let moved = NONE;
let isHeld = false;
let isNewGesture = false;
let lastGesture = -Infinity;
/** How far the present stream of gestures has zoomed a heatmap, which only goes by quadrants. */
let pull = 1;

function pose() {
  const isLetGo = !isHeld && sent === NONE && moved === NONE && rest.held !== rest.home;
  if (isLetGo) rest.held = rest.home;
  stage.move(chain(rest.held, sent, moved), isLetGo);
}

/** @type {(next: Shown) => void} */
function show(next) {
  const before = stage.placement();
  stage.show((onStage = next));
  const placed = (left = NONE) => (next.rest ? chain(inverse(stage.placement()), left, before) : NONE);
  rest = { held: placed(next.rest?.held), home: placed(next.rest?.home), spare: next.rest?.spare ?? 1 };
  // A picture with a size of its own comes to rest as its file is. What is left of a zoom goes into the next one.
  if (stage.isFramed()) rest = isHeld ? { ...rest, home: NONE } : { held: NONE, home: NONE, spare: rest.spare * rest.held.scale };
  sent = NONE;
  pose();
}

state.onChange(() => {
  if (state.shown && state.shown !== onStage) show(state.shown);
});

/** @type {(kind: "step" | "stream" | "redraw", gesture: (shown: Shown) => Question["gesture"] | false) => void} */
function navigate(kind, gesture) {
  const done = queue.add(kind, async (signal) => {
    const asked = state.shown && gesture(state.shown);
    if (asked === false) return;
    const isNewStep = kind === "step" || (kind === "stream" && isNewGesture);
    isNewGesture &&= kind !== "stream";
    await state.navigate(asked, signal, isNewStep);
  });
  // A move that failed or was cancelled is taken back.
  done.then(queue.idle).then(() => {
    if (sent === NONE && moved === NONE) return;
    sent = moved = NONE;
    pose();
  });
}

export const fit = () => navigate("step", () => "fit");

/** @type {(query: Drag, isFirst: boolean) => void} Moves a box of the query on points. */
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

/** @type {(at: Point) => number[]} */
const pixelAt = (at) => Object.values(apply(inverse(stage.placement()), at));

/** @type {(by: Transform, at: Point, isStep: boolean) => void} */
export function follow(by, at, isStep) {
  const isFresh = performance.now() - lastGesture > PAUSE;
  lastGesture = performance.now();
  if (state.shown?.kind === "data") return changeLevel(by.scale, at, isFresh || isStep);
  if (state.shown?.kind !== "plane") return;

  isNewGesture ||= isFresh;
  moved = chain(moved, by);
  pose();
  navigate("stream", ({ kind }) => {
    sent = kind === "plane" ? moved : NONE;
    moved = NONE;
    pose();
    if (sent === NONE) return false;
    const place = stage.placement();
    const whole = sent.scale === 1 ? sent : chain(sent, zoom(rest.spare, at));
    return { move: { from: within(place, rest.held), by: within(place, whole), at: pixelAt(at), is_step: isStep } };
  });
}

/** @type {(scale: number, at: Point, isFresh: boolean) => void} One stream of the wheel, or one pinch, goes one level. */
function changeLevel(scale, at, isFresh) {
  pull = (isFresh ? 1 : pull) * scale;
  if (pull > LEVEL) navigate("step", ({ quadrants }) => quadrants.length > 0 && { move: { by: NONE, at: pixelAt(at) } });
  else if (pull < 1 / LEVEL) navigate("step", ({ values }) => "window" in values && "out");
  else return;
  pull = NaN;
}

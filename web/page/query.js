// Drags among points. One that starts in a box of the query moves it, one on its edge resizes it, and any other draws a new box.

import { drag } from "./moves.js";
import { stage } from "./screen.js";
import { placement } from "./stage.js";
import * as state from "./state.js";
import { apply, inverse } from "./transform.js";

/**
 * What the pointer has taken hold of. Places are fractions of a plot, from its bottom left corner.
 * @typedef {object} Grip
 * @property {(event: PointerEvent) => number[]} locate Where the pointer is, in the plot as it lay at the start.
 * @property {number[]} start
 * @property {number | null} number Of the box, unless it is a new one.
 * @property {(number | null)[]} box X0, Y0, X1 and Y1. An unbounded edge is null.
 * @property {boolean[]} moves Which of those follow the pointer.
 */

/** How many pixels from an edge a mouse and a finger can take hold of it. */
const REACH = { mouse: 5, touch: 12 };

/** @type {Grip | undefined} */
let held;
let hasMoved = false;

/** @type {(event: PointerEvent) => Grip | undefined} */
function gripAt(event) {
  if (state.shown?.kind !== "points") return undefined;
  const corner = stage.getBoundingClientRect();
  const place = placement();
  const reach = (event.pointerType === "mouse" ? REACH.mouse : REACH.touch) / place.scale;
  for (const [left, top, right, bottom] of state.shown.plots) {
    const sides = [right - left, bottom - top];
    const locate = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const { x, y } = apply(inverse(place), { x: clientX - corner.x, y: clientY - corner.y });
      return [(x - left) / sides[0], (bottom - y) / sides[1]];
    };
    const start = locate(event);
    if (start.some((fraction) => fraction < 0 || fraction > 1)) continue;

    for (const [number, box] of state.shown.boxes.entries()) {
      // How many pixels inside each edge the pointer is.
      const depths = box.map((edge, side) => (edge === null ? Infinity : (start[side % 2] - edge) * sides[side % 2] * (side < 2 ? 1 : -1)));
      if (depths.some((depth) => depth < -reach)) continue;
      // The middle of a small box still moves it.
      const isNear = depths.map((depth, side) => depth < Math.min(reach, (depth + depths[(side + 2) % 4]) / 4));
      return { locate, start, number, box, moves: isNear.includes(true) ? isNear : [true, true, true, true] };
    }
    return { locate, start, number: null, box: [...start, ...start], moves: [false, false, true, true] };
  }
  return undefined;
}

/** @type {(grip: Grip | undefined) => string} */
function cursorOf(grip) {
  if (!grip) return "";
  if (grip.number === null) return "crosshair";
  const [west, south, east, north] = grip.moves;
  if (west && east) return "move";
  return `${north ? "n" : south ? "s" : ""}${west ? "w" : east ? "e" : ""}-resize`;
}

/** @type {(grip: Grip, to: number[]) => (number | null)[]} The edges that the drag changes. */
function edgesAfter({ start, box, moves, number }, to) {
  const edges = box.map((edge, side) => (edge !== null && moves[side] ? edge + Math.min(Math.max(to[side % 2], 0), 1) - start[side % 2] : edge));
  for (const axis of [0, 1]) {
    const [low, high] = [edges[axis], edges[axis + 2]];
    if (low !== null && high !== null && low > high) [edges[axis], edges[axis + 2]] = [high, low];
  }
  return edges.map((edge, side) => (number === null || moves[side % 2] || moves[(side % 2) + 2] ? edge : null));
}

export function listen() {
  stage.addEventListener("pointerdown", (event) => {
    held = event.button === 0 && event.isPrimary ? gripAt(event) : undefined;
    hasMoved = false;
  });
  stage.addEventListener("pointermove", (event) => {
    stage.style.cursor = cursorOf(held ?? gripAt(event));
    if (!held) return;
    const to = held.locate(event);
    if (!hasMoved && Math.hypot(to[0] - held.start[0], to[1] - held.start[1]) < 0.01) return;
    drag({ number: held.number, edges: edgesAfter(held, to) }, !hasMoved);
    hasMoved = true;
  });
  stage.addEventListener("lostpointercapture", () => (held = undefined));
}

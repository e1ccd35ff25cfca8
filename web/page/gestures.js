// The wheel, the mouse, fingers and keys, as moves on the stage.

import { middle, stage } from "./screen.js";
import { point } from "./stage.js";
import { chain, zoom } from "./transform.js";

/** @import { Point, Transform } from "./transform.js" */

/** Pixels of the wheel that double the scale. A pinch on a touchpad comes as a much slower wheel. */
const [WHEEL, TOUCHPAD] = [150, 50];
/** A pointer that goes no further than this has clicked. */
const SLOP = 3;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };

/** @type {(event: MouseEvent) => Point} */
function position(event) {
  const corner = stage.getBoundingClientRect();
  return { x: event.clientX - corner.x, y: event.clientY - corner.y };
}

/**
 * @param {(by: Transform, at: Point, isStep: boolean) => void} move A step is one press, and no part of a stream.
 * @param {(isHeld: boolean) => void} hold
 * @returns {(scale: number) => void} Zooms as a key does.
 */
export function listen(move, hold) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  let hasDragged = false;
  let isMouse = true;
  /** @type {Point | undefined} */
  let cursor;
  const pans = () => stage.dataset.kind === "plane";
  const step = (/** @type {number} */ scale, at = cursor ?? middle()) => move(zoom(scale, at), at, true);

  stage.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
      const doublings = -pixels / (event.ctrlKey && Math.abs(pixels) < TOUCHPAD ? TOUCHPAD : WHEEL);
      point(position(event));
      if (doublings) move(zoom(2 ** doublings, position(event)), position(event), false);
    },
    { passive: false },
  );

  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    stage.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, position(event));
    [hasDragged, isMouse, cursor] = [pressed.size > 1, event.pointerType === "mouse", undefined];
    hold(true);
    point(position(event));
  });
  stage.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), position(event)];
    cursor = undefined;
    point(from && pans() && hasDragged ? undefined : to);
    const slop = hasDragged ? 0 : isMouse && pans() ? 1 : SLOP;
    if (!from || Math.hypot(to.x - from.x, to.y - from.y) <= slop) return;
    hasDragged = true;
    pressed.set(event.pointerId, to);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return move({ scale: 1, x: to.x - from.x, y: to.y - from.y }, to, false);
    const [before, after] = [from, to].map(({ x, y }) => Math.max(1, Math.hypot(x - other.x, y - other.y)));
    const centre = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
    const shift = { scale: 1, x: (to.x - from.x) / 2, y: (to.y - from.y) / 2 };
    move(chain(shift, zoom(after / before, centre)), centre, false);
  });
  stage.addEventListener("lostpointercapture", (event) => {
    pressed.delete(event.pointerId);
    hold(pressed.size > 0);
  });
  // A finger leaves as soon as it is lifted, but its read-out should stay.
  stage.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && point(undefined));

  // A mouse enters a quadrant with one click. A finger needs its one tap for reading.
  const takesOneClick = () => isMouse && !pans();
  stage.addEventListener("click", (event) => {
    const isOnQuadrant = stage.querySelector("#quadrant:not([hidden])") !== null;
    if (takesOneClick() && isOnQuadrant && event.detail === 1 && !hasDragged) step(event.shiftKey ? 0.5 : 2, position(event));
  });
  stage.addEventListener("dblclick", (event) => takesOneClick() || step(event.shiftKey ? 0.5 : 2, position(event)));

  addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    // Fields need every key, and what scrolls needs the arrows.
    const elsewhere = arrow ? "textarea, aside, nav, [popover], #error" : "textarea, input, select";
    const isElsewhere = event.target instanceof Element && event.target.closest(elsewhere);
    if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    const { x, y } = cursor ?? middle();
    if (arrow && pans() && !event.shiftKey) {
      const length = Math.min(stage.clientWidth, stage.clientHeight) / 6;
      move({ scale: 1, x: -arrow.x * length, y: -arrow.y * length }, middle(), true);
    } else if (arrow) {
      // In a picture that does not pan, Shift is free to make the steps fine.
      const length = event.shiftKey && !pans() ? 1 : 12;
      const within = (/** @type {number} */ at, /** @type {number} */ room) => Math.min(Math.max(at, 0), room - 1);
      cursor = { x: within(x + arrow.x * length, stage.clientWidth), y: within(y + arrow.y * length, stage.clientHeight) };
    } else if (["+", "="].includes(event.key) || (event.key === "Enter" && event.target === stage)) step(2);
    else if (["-", "_", "Backspace"].includes(event.key)) step(0.5);
    else return;
    event.preventDefault();
    point((cursor ??= middle()), true);
  });
  return step;
}

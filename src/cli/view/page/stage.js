// What is on the screen: the picture, moved by the gestures that it has not caught up with, and what lies over it.

import * as server from "./server.js";
import { NONE, apply, inverse, then } from "./transform.js";

/** @import { Point, Transform } from "./transform.js" */

/** @type {(id: string) => HTMLElement} */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const stage = element("stage");
const readout = element("readout");

/** @type {server.Shown | undefined} */
let shown;
let moved = NONE;
/** @type {Point | undefined} */
let pointer;
let isProbing = false;
let wholeCommand = "";

export const middle = () => ({ x: stage.clientWidth / 2, y: stage.clientHeight / 2 });

/** From the picture's pixels to the stage's. The picture is centred, and shrunk if it must be. */
export function placement() {
  if (!shown) return NONE;
  const { naturalWidth: width, naturalHeight: height } = shown.image;
  const scale = Math.min(stage.clientWidth / width, stage.clientHeight / height, 1);
  const centred = (/** @type {number} */ room) => Math.floor(room / 2);
  return { scale, x: centred(stage.clientWidth - scale * width), y: centred(stage.clientHeight - scale * height) };
}

/** @type {(by: Transform) => void} */
export function move(by) {
  moved = by;
  const { scale, x, y } = then(moved, placement());
  element("picture").style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  void read();
}

/** @type {(next: server.Shown, by: Transform) => void} */
export function show(next, by) {
  shown = next;
  replace("picture", next.image, next.alt);
  stage.dataset.kind = next.kind;
  move(by);
  void showOverview(next.overview);
}

/** @type {(at: Point | undefined, hasCursor?: boolean) => void} */
export function point(at, hasCursor = false) {
  pointer = at;
  element("cursor").hidden = !hasCursor;
  if (at) Object.assign(element("cursor").style, { left: `${at.x}px`, top: `${at.y}px` });
  void read();
}

/** @type {(id: string, image: HTMLImageElement, alt: string) => void} */
function replace(id, image, alt) {
  const old = /** @type {HTMLImageElement} */ (element(id));
  URL.revokeObjectURL(old.src);
  old.replaceWith(Object.assign(image, { id, alt, draggable: false }));
}

/** Keeps the read-out and the outlined quadrant up with the pointer, with one probe under way at most. */
async function read() {
  const [figure, at] = [shown, pointer];
  const pixel = at && moved === NONE ? apply(inverse(placement()), at) : { x: -1, y: -1 };
  outline(figure?.quadrants.find(([x0, y0, x1, y1]) => x0 <= pixel.x && pixel.x < x1 && y0 <= pixel.y && pixel.y < y1));
  if (!figure || !at || pixel.x < 0 || pixel.y < 0) return readout.replaceChildren();
  if (isProbing) return;

  isProbing = true;
  // The page says elsewhere that the program has ended.
  const lines = await server.probe(figure.command, Math.floor(pixel.x), Math.floor(pixel.y)).catch(() => []);
  isProbing = false;
  readout.textContent = lines.join("\n");
  // Below and right of the pointer, or on its other side near an edge.
  const beside = (/** @type {number} */ at, /** @type {number} */ length, /** @type {number} */ room) =>
    `${Math.max(8, at + 18 + length < room - 8 ? at + 18 : at - 18 - length)}px`;
  readout.style.left = beside(at.x, readout.offsetWidth, stage.clientWidth);
  readout.style.top = beside(at.y, readout.offsetHeight, stage.clientHeight);
  if (figure !== shown || at !== pointer || moved !== NONE) await read();
}

/** @type {(pixels: number[] | undefined) => void} */
function outline(pixels) {
  element("quadrant").hidden = !pixels;
  if (!pixels) return;
  const [[x0, y0, x1, y1], place] = [pixels, placement()];
  const { x, y } = apply(place, { x: x0, y: y0 });
  const [width, height] = [x1 - x0, y1 - y0].map((side) => `${side * place.scale}px`);
  Object.assign(element("quadrant").style, { left: `${x}px`, top: `${y}px`, width, height });
}

/** @type {(overview: server.Shown["overview"]) => Promise<void>} */
async function showOverview(overview) {
  if (overview && overview.command !== wholeCommand) {
    element("overview").hidden = true;
    const command = (wholeCommand = overview.command);
    // The figure is complete without it.
    const whole = await server.picture({ command }).catch(() => undefined);
    if (whole && command === wholeCommand) replace("whole", whole.image, "The whole figure");
    else if (whole) URL.revokeObjectURL(whole.image.src);
    element("whole").hidden = !whole;
    overview = shown?.overview ?? null;
  }
  element("overview").hidden = !overview;
  if (!overview) return;
  const [x0, y0, x1, y1] = overview.window.map((share) => 100 * Math.min(Math.max(share, 0), 1));
  const [left, top, width, height] = [(x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0].map((share) => `${share}%`);
  Object.assign(element("ring").style, { left, top, width, height });
  element("factor").textContent = overview.factor;
}

// What is on the screen: the picture, moved by the gestures that it has not caught up with, and what lies over it.

import { element } from "./dom.js";
import { attached } from "./inputs.js";
import * as program from "./program.js";
import { NONE, apply, chain, inverse } from "./transform.js";
import { language, t } from "./words.js";

/** @import { Point, Transform } from "./transform.js" */

export const stage = element("stage");
export const dark = matchMedia("(prefers-color-scheme: dark)");
const readout = element("readout");

/** @type {program.Shown | undefined} */
let shown;
/** From the picture's pixels to the stage's, as it lies now. */
let lying = NONE;
/** @type {Point | undefined} */
let pointer;
let [isProbing, isForgotten] = [false, false];
let wholeCommand = "";

export const middle = () => ({ x: stage.clientWidth / 2, y: stage.clientHeight / 2 });

export const screen = () => ({
  width: Math.max(stage.clientWidth, 1),
  height: Math.max(stage.clientHeight, 1),
  ratio: Math.round(devicePixelRatio * 100) / 100,
  dark: dark.matches,
});

/** From the picture's pixels to the stage's, before any move. The picture is centred, and shrunk if it must be. */
export function placement() {
  if (!shown) return NONE;
  const { naturalWidth: width, naturalHeight: height } = shown.image;
  const margin = stage.classList.contains("framed") ? Math.min(32, stage.clientWidth / 30) : 0;
  const scale = Math.min((stage.clientWidth - margin) / width, (stage.clientHeight - margin) / height, 1 / shown.ratio);
  const centred = (/** @type {number} */ room) => Math.floor(room / 2 + 1e-6);
  return { scale, x: centred(stage.clientWidth - scale * width), y: centred(stage.clientHeight - scale * height) };
}

/** @type {(by: Transform, glides?: boolean) => void} */
export function move(by, glides = false) {
  // Less than a pixel is not worth a blurred picture.
  const isSharp = Math.abs(by.scale - 1) * Math.max(stage.clientWidth, stage.clientHeight) < 0.75;
  const whole = (/** @type {number} */ length) => Math.round(length * devicePixelRatio) / devicePixelRatio;
  lying = chain(placement(), isSharp ? { scale: 1, x: whole(by.x), y: whole(by.y) } : by);
  const picture = element("picture");
  const [from, to] = [picture.style.transform, `translate(${lying.x}px, ${lying.y}px) scale(${lying.scale})`];
  picture.style.transform = to;
  if (glides && from && from !== picture.style.transform) picture.animate({ transform: [from, to] }, 120);
  void read();
}

/** @type {(next: program.Shown) => void} */
export function show(next) {
  [shown, isForgotten] = [next, false];
  replace("picture", next.image, next.alt);
  stage.dataset.kind = next.kind;
  // A picture that has a size of its own shows its edges.
  stage.classList.toggle("framed", !next.added.some(([name]) => name === "--size"));
  stage.style.setProperty("--backdrop", `rgb(${next.backdrop.slice(0, 3)})`);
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
  const pixel = at ? apply(inverse(lying), at) : { x: -1, y: -1 };
  outline(figure?.quadrants.find(([x0, y0, x1, y1]) => x0 <= pixel.x && pixel.x < x1 && y0 <= pixel.y && pixel.y < y1));
  if (!figure || !at || isForgotten || pixel.x < 0 || pixel.y < 0) return readout.replaceChildren();
  if (isProbing) return;

  isProbing = true;
  // The page says elsewhere that the program has ended.
  const [x, y] = [pixel.x, pixel.y].map((length) => Math.min(Math.floor(length), 1e9));
  const lines = await program.probe({ shown: figure.id, x, y, lang: language }).catch(() => []);
  isProbing = false;
  // To read it again, the figure must be drawn again, from what its inputs are by now.
  if (!lines && figure === shown) isForgotten = stage.dispatchEvent(new Event("forgotten"));
  readout.textContent = lines?.join("\n") ?? "";
  // Below and right of the pointer, or on its other side near an edge.
  const beside = (/** @type {number} */ at, /** @type {number} */ length, /** @type {number} */ room) =>
    `${Math.max(8, at + 18 + length < room - 8 ? at + 18 : at - 18 - length)}px`;
  readout.style.left = beside(at.x, readout.offsetWidth, stage.clientWidth);
  readout.style.top = beside(at.y, readout.offsetHeight, stage.clientHeight);
  if (figure !== shown || at !== pointer) await read();
}

/** @type {(pixels: number[] | undefined) => void} */
function outline(pixels) {
  element("quadrant").hidden = !pixels;
  if (!pixels) return;
  const [[x0, y0, x1, y1], place] = [pixels, lying];
  const { x, y } = apply(place, { x: x0, y: y0 });
  const [width, height] = [x1 - x0, y1 - y0].map((side) => `${side * place.scale}px`);
  Object.assign(element("quadrant").style, { left: `${x}px`, top: `${y}px`, width, height });
}

/** @type {(overview: program.Shown["overview"]) => Promise<void>} */
async function showOverview(overview) {
  if (overview && overview.command !== wholeCommand) {
    element("overview").hidden = true;
    const command = (wholeCommand = overview.command);
    const whole = await program.thumbnail({ command }, attached({ command }));
    if (whole && command === wholeCommand) replace("whole", whole, t("The whole figure"));
    else if (whole) URL.revokeObjectURL(whole.src);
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

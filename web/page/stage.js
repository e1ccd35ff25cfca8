// What is on the screen: the picture, moved by the gestures that it has not caught up with, and what lies over it.

import { element } from "./dom.js";
import * as program from "./program.js";
import { screen, stage } from "./screen.js";
import { NONE, apply, chain, inverse } from "./transform.js";
import { t } from "./words.js";

/** @import { Shown } from "./state.js" */
/** @import { Point, Transform } from "./transform.js" */

/** The side of the picture's element, as in style.css. */
const BOX = 1200;

const readout = element("readout");

/** @type {Shown | undefined} */
let shown;
/** From the picture's pixels to the stage's, as it lies now. */
let lying = NONE;
/** @type {Point | undefined} */
let pointer;
let isProbing = false;
let isForgotten = false;
let wholeCommand = "";

/** A picture that has a size of its own shows its edges. */
export const isFramed = () => !shown?.added.some(([name]) => name === "--size");

/** @type {(length: number) => number} In whole pixels of the screen. */
const snapped = (length) => Math.round(length * devicePixelRatio) / devicePixelRatio;

/** From the picture's pixels to the stage's, before any move. The picture is centred, and shrunk if it must be. */
export function placement() {
  if (!shown) return NONE;
  const { naturalWidth: width, naturalHeight: height } = shown.image;
  // A picture that was made for the stage may be a rounded pixel larger.
  const margin = isFramed() ? Math.min(32, stage.clientWidth / 30) : -2;
  const ratio = shown.ratio === screen().ratio ? devicePixelRatio : shown.ratio;
  const scale = Math.min((stage.clientWidth - margin) / width, (stage.clientHeight - margin) / height, 1 / ratio);
  const centred = (/** @type {number} */ room) => snapped(Math.max(0, Math.floor(room / 2 + 1e-6)));
  return { scale, x: centred(stage.clientWidth - scale * width), y: centred(stage.clientHeight - scale * height) };
}

/** @type {(by: Transform, glides?: boolean) => void} */
export function move(by, glides = false) {
  if (!shown) return;
  // Less than a pixel is not worth a blurred picture.
  const isSharp = Math.abs(by.scale - 1) * Math.max(stage.clientWidth, stage.clientHeight) < 0.75;
  lying = chain(placement(), isSharp ? { scale: 1, x: snapped(by.x), y: snapped(by.y) } : by);

  // A browser rounds a box to whole pixels before it transforms it. This box is whole at every usual density, so the
  // transform alone decides, and at rest each pixel of the picture is one of the screen.
  const { image } = shown;
  const scales = [image.naturalWidth, image.naturalHeight].map((side) => (lying.scale * side) / BOX);
  const from = image.style.transform;
  image.style.transform = `translate(${lying.x}px, ${lying.y}px) scale(${scales})`;
  if (glides && from && from !== image.style.transform) image.animate({ transform: [from, image.style.transform] }, 120);
  void read();
}

/** @type {(next: Shown) => void} */
export function show(next) {
  shown = next;
  isForgotten = false;
  replace("picture", next.image, next.alt);
  stage.dataset.kind = next.kind;
  stage.classList.toggle("framed", isFramed());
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
  const lines = await program.probe({ shown: figure.id, x, y }).catch(() => []);
  isProbing = false;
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

/** @type {(overview: Shown["overview"]) => Promise<void>} */
async function showOverview(overview) {
  if (overview && overview.command !== wholeCommand) {
    element("overview").hidden = true;
    const command = (wholeCommand = overview.command);
    const whole = await program.thumbnail({ command, screen: null }, shown?.attached);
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

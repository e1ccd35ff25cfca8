// The page's whole state is a command. Gestures, edits and the address each ask the program for the next one.

import * as address from "./address.js";
import * as gestures from "./gestures.js";
import * as pictures from "./pictures.js";
import * as server from "./server.js";
import { element, move, placement, show, stage } from "./stage.js";
import { NONE, apply, inverse, then } from "./transform.js";

/** @import { Point, Transform } from "./transform.js" */

/** After this many milliseconds without one, a gesture is a new step for Back, and may enter another quadrant. */
const PAUSE = 500;
const HINTS = {
  plane: "Scroll or pinch to zoom, drag to pan, point to read. Edit the command and press Enter.",
  data: "Point to read a cell. Click or double tap a quadrant to enter it, and zoom out to leave it.",
  fixed: "Point to read. Edit the command and press Enter.",
};

const box = /** @type {HTMLTextAreaElement} */ (element("command"));
const dark = matchMedia("(prefers-color-scheme: dark)");

/** @type {server.Shown | undefined} */
let shown;
/** The gestures that `shown` has not caught up with. */
let moved = NONE;
let isNewStep = false;
let lastGesture = -Infinity;
/** How far the present stream of gestures has zoomed a heatmap, which only goes by quadrants. */
let pull = 1;

/** @type {(error?: unknown) => void} */
function say(error) {
  element("error").textContent = error instanceof Error ? error.message : "";
}

/**
 * @param {() => server.Wish} wish Made when its turn comes, from what is shown by then.
 * @param {{trail?: () => string[], isRedraw?: boolean}} how A redraw leaves alone what the user is in the middle of.
 */
function ask(wish, { trail = address.trail, isRedraw = false } = {}) {
  pictures.want(async (signal) => {
    const [asked, sent, parents] = [wish(), moved, trail()];
    const [width, height] = [stage.clientWidth, stage.clientHeight].map((side) => Math.max(side, 1));
    const screen = { width, height, ratio: Math.round(devicePixelRatio * 100) / 100, dark: dark.matches };
    try {
      const next = await server.picture({ ...asked, screen }, signal);
      const isEditing = isRedraw && shown !== undefined && box.value !== shown.command;
      const isSame = next.own === shown?.own;
      shown = next;
      moved = moved === sent ? NONE : then(inverse(sent), moved);
      show(next, moved);
      describe(next);
      address.keep(next.own, parents, isNewStep && !isSame);
      isNewStep &&= isSame;
      if (isEditing) return;
      box.value = next.command;
      say();
    } catch (error) {
      if (signal.aborted) return;
      if (!pictures.isOutdated()) move((moved = NONE));
      if (!shown) box.value = asked.command;
      say(error);
    } finally {
      element("progress").hidden = true;
    }
  });
}

/** @type {(shown: server.Shown) => void} */
function describe({ own, kind, notes }) {
  document.title = own;
  element("hint").textContent = HINTS[kind];
  for (const id of ["in", "out"]) element(id).toggleAttribute("disabled", kind === "fixed");
  if (element("notes").textContent === notes.join("")) return;
  const line = (/** @type {string} */ note) =>
    Object.assign(document.createElement("div"), { textContent: note, className: note.split(":")[0] });
  // Warnings first, since only two lines show.
  const lines = notes.map(line).sort((a, b) => b.className.localeCompare(a.className));
  element("notes").replaceChildren(...lines);
}

/** @type {(gesture?: server.Wish["gesture"]) => server.Wish} */
const ofShown = (gesture) => ({ command: shown?.command ?? address.command(), added: shown?.added, gesture });

/** @type {(wish: () => server.Wish, trail: () => string[]) => void} */
function takeStep(wish, trail) {
  isNewStep = true;
  ask(wish, { trail });
}

/** @type {(by: Transform, at: Point, isStep: boolean) => void} */
function follow(by, at, isStep) {
  const isFresh = performance.now() - lastGesture > PAUSE;
  const toPicture = inverse(placement());
  const { x, y } = apply(toPicture, at);
  lastGesture = performance.now();
  if (shown?.kind === "plane") {
    isNewStep ||= isFresh;
    move((moved = then(moved, then(then(placement(), by), toPicture))));
    ask(() => ofShown({ move: { by: then(carried(isStep), moved), at: [x, y], is_step: isStep } }));
  } else if (shown?.kind === "data") {
    // One stream of the wheel or one pinch goes one level.
    pull = (isFresh || isStep ? 1 : pull) * by.scale;
    if (pull > 1.3 && shown.quadrants.length > 0) {
      takeStep(() => ofShown({ move: { by: NONE, at: [x, y] } }), () => [...address.trail(), shown?.own ?? ""]);
    } else if (pull < 1 / 1.3) {
      const parent = () => address.trail().slice(-1).map((command) => ({ command }))[0] ?? ofShown("fit");
      takeStep(parent, () => address.trail().slice(0, -1));
    } else return;
    pull = NaN;
  }
}

/** @type {(isStep: boolean) => Transform} What was left of the last gesture. A pan takes no scale from it. */
function carried(isStep) {
  if (!shown || (isStep && moved.scale === 1)) return NONE;
  const { rest, image } = shown;
  if (moved.scale !== 1) return rest;
  const middle = { x: image.naturalWidth / 2, y: image.naturalHeight / 2 };
  const { x, y } = apply(rest, middle);
  return { scale: 1, x: x - middle.x, y: y - middle.y };
}

function redraw() {
  move(moved);
  const task = pictures.pending();
  if (task && !shown) pictures.want(task);
  else if (task) setTimeout(redraw, 100);
  else ask(() => ofShown(), { isRedraw: true });
}

/** @type {(format: "png" | "svg") => Promise<void>} */
async function download(format) {
  if (!shown) return;
  const name = `${shown.name}.${format}`;
  const href = URL.createObjectURL(await server.download(shown.command, format));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function copy() {
  await navigator.clipboard.writeText(box.value);
  element("copy").textContent = "Copied";
  setTimeout(() => (element("copy").textContent = "Copy"), 1200);
}

/** Shows how a slow picture is getting on, and otherwise checks now and then that the program is there. */
async function watch() {
  for (let tick = 1; ; tick++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    if (!pictures.isSlow() && tick % 20 !== 0) continue;
    const progress = await server.progress().catch((error) => void say(error));
    const bar = /** @type {HTMLProgressElement} */ (element("done"));
    element("progress").hidden = !pictures.isSlow();
    element("doing").textContent = progress?.doing ?? "working";
    if (progress?.total) bar.value = progress.done / progress.total;
    else bar.removeAttribute("value");
  }
}

const zoom = gestures.listen(follow);
const fit = () => takeStep(() => ofShown("fit"), () => []);
const actions = { in: () => zoom(2), out: () => zoom(0.5), fit, copy, png: () => download("png"), svg: () => download("svg") };
for (const [id, act] of Object.entries(actions)) element(id).addEventListener("click", () => act()?.catch(say));

box.addEventListener("keydown", (event) => {
  // Enter also ends a Hangul syllable.
  if (event.isComposing) return;
  if (event.key === "Enter") {
    event.preventDefault();
    const edit = { command: box.value, added: shown?.added };
    takeStep(() => edit, () => []);
  } else if (event.key === "Escape") {
    box.value = shown?.command ?? "";
    say();
    stage.focus();
  }
});
addEventListener("keydown", (event) => {
  /** @type {Record<string, () => unknown>} */
  const keys = { 0: fit, Home: fit, "/": () => box.focus(), "?": () => element("help").togglePopover() };
  if (event.target === box || event.ctrlKey || event.metaKey || event.altKey || !keys[event.key]) return;
  event.preventDefault();
  keys[event.key]();
});

address.onChange(() => {
  const command = address.command();
  isNewStep = false;
  ask(() => ({ command }));
});
dark.addEventListener("change", redraw);
// It is called once at the start too.
new ResizeObserver(redraw).observe(stage);
void watch();

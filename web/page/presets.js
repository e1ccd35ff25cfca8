// The few controls that each command shows at first.

/** @import { Values } from "./program.js" */
/** @import { Shown } from "./state.js" */
/** @typedef {Record<string, string>} Preset Options and their values. A flag's is empty. */

/**
 * A field or a slider for one option, a row of presets of which one holds, or a row of parts to show.
 * @typedef {object} Control
 * @property {string} label
 * @property {string} [name]
 * @property {number} [most] Of a whole number.
 * @property {string} [hint]
 * @property {Preset} [needs] What it adds, where the command lacks it.
 * @property {string[]} [erasedWith] The fields that must all be empty for its value to go. With none, it never goes.
 * @property {{min: number, max: number, step: number, usual: number, unit: string}} [range]
 * @property {Record<string, Preset>} [presets]
 * @property {(preset: Preset, values: Values, shown?: Shown) => Values} [besides] What else a preset changes.
 * @property {boolean} [isSafe] Its presets suit every figure.
 * @property {Record<string, string>} [pickers] The labels of colour pickers, and their first colours.
 * @property {Record<string, string>} [parts]
 * @property {string[]} [clears]
 */

const FRAMING = ["view", "zoom", "at", "rows", "cols"];

/** @type {(...maps: string[]) => Control} */
const colours = (...maps) => ({
  label: "Colours",
  name: "color",
  presets: { Default: {}, ...Object.fromEntries(maps.map((color) => [color, { color }])) },
  pickers: { "Your first colour": "#27308f", "Your last colour": "#ee8a1f" },
  isSafe: true,
});

/** @type {NonNullable<Control["besides"]>} A dive ends at the place that is shown. Only a still or a growing curve has a window. */
function framingOfAnimation({ animate }, values, shown) {
  if (animate === "zoom") return values.view ? { view: [], ...shown?.overview?.dive } : {};
  if (!animate || animate === "grow") return {};
  // An endless zoom needs a curve whose segments never show.
  return { view: [], zoom: [], at: [], ...(animate === "loop" && Number(values.generation) < 40 && { generation: ["62"] }) };
}

/** @type {NonNullable<Control["besides"]>} Bytes and rows have no ranges in common, and classes have no peaks. */
function readingOfBytes({ bytes }, values) {
  return { ...(Boolean(bytes) !== "bytes" in values && { window: [], wrap: [], step: [], transpose: [] }), ...(bytes === "class" && { top: [], bottom: [] }) };
}

/** @type {Control[]} */
const EVERY = [
  { label: "Title", name: "title" },
  { label: "Theme", presets: { Screen: {}, Light: { theme: "light" }, Dark: { theme: "dark" } }, isSafe: true },
  {
    label: "Size",
    presets: {
      Screen: {},
      Blog: { width: "700", "pixel-ratio": "2" },
      Phone: { width: "360", "pixel-ratio": "3" },
      Wallpaper: { size: "3840x2160" },
      "A4 paper": { size: "A4" },
    },
    isSafe: true,
  },
];

/** @type {Record<string, Control[]>} */
export const CONTROLS = {
  dragon: [
    { label: "Generation", name: "generation", most: 62, clears: [...FRAMING, "curve"], erasedWith: [] },
    {
      label: "Figure",
      clears: [...FRAMING, "animate"],
      presets: {
        Curve: {},
        Steps: { steps: "" },
        "Counted squares": { squares: "" },
        "Four arms": { arms: "4" },
        Twin: { twin: "" },
        Tiles: { tile: "" },
      },
    },
    { label: "Shading", name: "shade", range: { min: 0, max: 1, step: 0.05, usual: 0.75, unit: "" } },
    { label: "Fold angle", name: "angle", range: { min: 60, max: 180, step: 1, usual: 90, unit: "°" }, clears: [...FRAMING, "tile", "squares"] },
    {
      label: "Animation",
      clears: ["steps"],
      besides: framingOfAnimation,
      presets: { Still: {}, Grow: { animate: "grow" }, Unfold: { animate: "unfold" }, Fold: { animate: "fold" }, Dive: { animate: "zoom" }, Loop: { animate: "loop" } },
    },
    colours("viridis", "magma", "turbo"),
    { label: "Captions, ticks and margins", presets: { "As needed": {}, "Clean wallpaper": { plain: "" } }, isSafe: true },
    ...EVERY,
  ],
  squares: [
    { label: "Figure", clears: FRAMING, presets: { Whole: {}, Steps: { steps: "" }, Grow: { animate: "grow" } } },
    { label: "Count by", presets: { "Four corners": {}, "Four sides": { rule: "edges" } } },
    { label: "Add", name: "show", parts: { Numbers: "numbers", Directions: "digits", Compass: "compass", Axes: "axes" } },
    ...EVERY,
  ],
  zorder: [
    { label: "Order", name: "order", most: 32, clears: FRAMING, erasedWith: [] },
    { label: "Row", name: "row", most: 2 ** 32 - 1, needs: { order: "3", col: "0" }, clears: ["query", "index"], erasedWith: ["row", "col"] },
    { label: "Column", name: "col", most: 2 ** 32 - 1, needs: { order: "3" }, clears: ["query", "index"], erasedWith: ["row", "col"] },
    {
      label: "Figure",
      clears: FRAMING,
      presets: { Path: {}, Steps: { steps: "" }, Tree: { tree: "" }, Bits: { bits: "" }, Grow: { animate: "grow" } },
    },
    { label: "Layout", presets: { Z: {}, Hilbert: { layout: "hilbert" }, Rows: { layout: "rows" }, "All three": { layout: "rows,z,hilbert" } } },
    { label: "Box to query: rows, columns", name: "query", hint: "2-6,2-3", needs: { order: "3" }, clears: ["row", "col", "index"] },
    { label: "Cells in a file or chunk", name: "chunks", most: 2 ** 32 },
    ...EVERY,
  ],
  points: [
    { label: "Column of x", name: "x-column", clears: ["query", "view", "extent"] },
    { label: "Column of y", name: "y-column", clears: ["query", "view", "extent"] },
    {
      label: "Layout",
      presets: { Z: { layout: "z" }, Hilbert: { layout: "hilbert" }, "By x": { layout: "x" }, "As stored": { layout: "input" }, "All four": { layout: "input,x,z,hilbert" } },
    },
    { label: "Box to query, or drag one in the picture", name: "query", hint: "X0,Y0,X1,Y1" },
    { label: "Rows in a file or chunk", name: "chunks", most: 2e8 },
    { label: "Cells of the grid", presets: { "Equal widths": {}, "Equal counts": { bins: "rank" } } },
    ...EVERY,
  ],
  heatmap: [
    {
      label: "Layout",
      clears: ["transpose"],
      presets: {
        Z: {},
        Hilbert: { layout: "hilbert" },
        "A day to a row": { wrap: "1d" },
        "A week to a row": { wrap: "1w" },
        Calendar: { wrap: "1w", step: "1d", transpose: "" },
      },
    },
    { label: "Highest peaks", name: "top", most: 1000 },
    { label: "Lowest peaks", name: "bottom", most: 1000 },
    { label: "Column of values", name: "value-column" },
    { label: "Column that places the rows", name: "index-column" },
    {
      label: "Read as",
      besides: readingOfBytes,
      presets: { Data: {}, Bytes: { bytes: "class" }, Entropy: { bytes: "entropy" } },
    },
    { label: "Scale", presets: { Default: {}, Linear: { norm: "linear" }, Log: { norm: "log" } } },
    colours("magma", "blues", "rdbu_r"),
    ...EVERY,
  ],
};

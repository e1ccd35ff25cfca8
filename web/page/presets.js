// The few controls that each command shows at first.

/** @typedef {Record<string, string>} Preset Options and their values. A flag's is empty. */

/**
 * A field for one option, a row of presets of which one holds, or a row of parts to show.
 * @typedef {object} Control
 * @property {string} label
 * @property {string} [name]
 * @property {number} [most] Of a whole number.
 * @property {string} [hint]
 * @property {Preset} [needs] What it adds, where the command lacks it.
 * @property {Record<string, Preset>} [presets]
 * @property {Record<string, string>} [parts]
 * @property {string[]} [clears]
 */

const FRAMING = ["view", "zoom", "at", "rows", "cols"];

/** @type {(...maps: string[]) => Control} */
const colours = (...maps) => ({ label: "Colours", presets: { Default: {}, ...Object.fromEntries(maps.map((color) => [color, { color }])) } });

/** @type {Control[]} */
const EVERY = [
  { label: "Title", name: "title" },
  { label: "Theme", presets: { Screen: {}, Light: { theme: "light" }, Dark: { theme: "dark" } } },
  {
    label: "Size",
    presets: {
      Screen: {},
      Blog: { width: "700", "pixel-ratio": "2" },
      Phone: { width: "360", "pixel-ratio": "3" },
      Wallpaper: { size: "3840x2160" },
      "A4 paper": { size: "A4" },
    },
  },
];

/** @type {Record<string, Control[]>} */
export const CONTROLS = {
  dragon: [
    { label: "Generation", name: "generation", most: 62, clears: [...FRAMING, "curve"] },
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
    {
      label: "Animation",
      clears: [...FRAMING, "steps"],
      presets: { Still: {}, Grow: { animate: "grow" }, Unfold: { animate: "unfold" }, Dive: { animate: "zoom" } },
    },
    colours("viridis", "magma", "turbo"),
    ...EVERY,
  ],
  squares: [
    { label: "Figure", clears: FRAMING, presets: { Whole: {}, Steps: { steps: "" }, Grow: { animate: "grow" } } },
    { label: "Count by", presets: { "Four corners": {}, "Four sides": { rule: "edges" } } },
    { label: "Add", name: "show", parts: { Numbers: "numbers", Directions: "digits", Compass: "compass", Axes: "axes" } },
    ...EVERY,
  ],
  zorder: [
    { label: "Order", name: "order", most: 32, clears: FRAMING },
    { label: "Row", name: "row", most: 2 ** 32 - 1, needs: { order: "3", col: "0" }, clears: ["query", "index"] },
    { label: "Column", name: "col", most: 2 ** 32 - 1, needs: { order: "3" }, clears: ["query", "index"] },
    {
      label: "Figure",
      clears: FRAMING,
      presets: { Path: {}, Steps: { steps: "" }, Tree: { tree: "" }, Bits: { bits: "" }, Grow: { animate: "grow" } },
    },
    { label: "Layout", presets: { Z: {}, Hilbert: { layout: "hilbert" }, Rows: { layout: "rows" }, "All three": { layout: "rows,z,hilbert" } } },
    { label: "Box to query: rows, columns", name: "query", hint: "2-6,2-3", needs: { order: "3" }, clears: ["row", "col", "index"] },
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
    { label: "Rows in a chunk", name: "chunks", most: 2e8 },
    { label: "Cells of the grid", presets: { "Equal widths": {}, "Equal counts": { bins: "rank" } } },
    ...EVERY,
  ],
  heatmap: [
    {
      label: "Layout",
      clears: ["window"],
      presets: { Z: {}, Hilbert: { layout: "hilbert" }, "A day to a row": { wrap: "1d" }, "A week to a row": { wrap: "1w" } },
    },
    { label: "Highest peaks", name: "top", most: 1000 },
    { label: "Lowest peaks", name: "bottom", most: 1000 },
    { label: "Column of values", name: "value-column" },
    { label: "Column that places the rows", name: "index-column" },
    { label: "Read as", clears: ["window"], presets: { Data: {}, Bytes: { bytes: "class" }, Entropy: { bytes: "entropy" } } },
    { label: "Scale", presets: { Default: {}, Linear: { norm: "linear" }, Log: { norm: "log" } } },
    colours("magma", "blues", "rdbu_r"),
    ...EVERY,
  ],
};

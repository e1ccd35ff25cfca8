// Figures to start from. Their data is made up, and short enough for a link.

/** @typedef {{label: string, command: string, input?: () => string}} Example */

/** @type {(number: number) => number} The same share for the same number, in every browser. */
const chance = (number) => (Math.imul(Math.imul(number + 1, 0x9e3779b1) ^ (Math.imul(number, number) >>> 3), 0x85ebca6b) >>> 0) / 2 ** 32;

/** @type {(count: number, line: (number: number) => string | number) => string} */
const lines = (count, line) => Array.from({ length: count }, (_, number) => line(number)).join("\n");

/** Six weeks of hours: quiet nights and weekends, a rush and an outage. */
function visits() {
  const DAY = [12, 8, 6, 5, 5, 8, 18, 38, 62, 78, 84, 80, 66, 76, 86, 82, 74, 60, 48, 46, 52, 48, 34, 20];
  const row = (/** @type {number} */ hour) => {
    const day = Math.floor(hour / 24);
    const usual = DAY[hour % 24] * (day % 7 < 5 ? 5 : 2.5) * (1 + day / 90) * (0.9 + 0.2 * chance(hour));
    const rush = 520 * Math.max(0, 1 - Math.abs(hour - 597) / 4);
    const time = new Date(Date.UTC(2026, 2, 2, hour)).toISOString().slice(0, 16).replace("T", " ");
    return `${time},${hour >= 272 && hour < 281 ? "" : Math.round(usual + rush)}`;
  };
  return `time,visits\n${lines(1024, row)}`;
}

/** Nearly three years of days, with a heat wave and a cold spell. */
function temperatures() {
  const row = (/** @type {number} */ day) => {
    const spell = (/** @type {number} */ middle) => Math.max(0, 1 - Math.abs(day - middle) / 5);
    const degrees = 13 - 14 * Math.cos((day - 18) / 58.1) + 4 * chance(day) + 7 * spell(575) - 10 * spell(752);
    return `${new Date(Date.UTC(2023, 0, 1 + day)).toISOString().slice(0, 10)},${degrees.toFixed(1)}`;
  };
  return `day,°C\n${lines(1024, row)}`;
}

/** A few busy networks, in a private range. */
function addresses() {
  const part = (/** @type {number} */ seed, /** @type {number} */ room) => Math.floor(chance(seed) ** 2 * room);
  return lines(1400, (number) => `10.${[20, 72, 132, 200][part(number, 4)] + part(number + 2e3, 24)}.${part(number + 4e3, 256)}.${1 + part(number + 6e3, 250)}`);
}

/** @type {(number: number) => number} */
const divisors = (number) => Array.from({ length: number }, (_, below) => number % (below + 1)).filter((rest) => !rest).length;

/** Shops around a few towns, and some in the country between them. */
function shops() {
  const TOWNS = [[127, 37.5, 0.4], [129, 35.2, 0.3], [128.6, 35.9, 0.22], [127.4, 36.3, 0.22], [126.9, 35.2, 0.2], [127.9, 36.3, 1.4], [127.9, 36.3, 1.4]];
  const row = (/** @type {number} */ number) => {
    const [lon, lat, spread] = TOWNS[Math.floor(chance(number) * TOWNS.length)];
    const offset = (/** @type {number} */ seed) => spread * (chance(number + seed) + chance(number + seed + 2e3) - 1);
    return `${(lon + offset(2e3)).toFixed(3)},${(lat + offset(6e3)).toFixed(3)}`;
  };
  return `lon,lat\n${lines(1280, row)}`;
}

const CURVES = () => "4\n3 3 0 1\n4 2 1 3\n4 2 2 1\n2 7 3 4";

/** @type {Record<string, Example[]>} The first of each command is where its tab starts. */
export const EXAMPLES = {
  dragon: [
    { label: "Generation 12", command: "dragon 12" },
    { label: "Step by step", command: "dragon 3 --steps" },
    { label: "Generation 62", command: "dragon 62" },
    { label: "Opened folds", command: "dragon 62 --angle 95" },
    { label: "Deep inside", command: "dragon 62 --zoom 3e7 --theme dark" },
    { label: "Tiles", command: "dragon 50 --tile --plain" },
    { label: "Endless zoom", command: "dragon 62 --arms 4 --animate loop --size 480" },
    { label: "Unfolding", command: "dragon 10 --animate unfold" },
  ],
  squares: [
    { label: "Counted squares", command: "squares", input: CURVES },
    { label: "Numbered", command: "squares --show numbers", input: CURVES },
    { label: "Step by step", command: "squares --steps", input: CURVES },
    { label: "With directions", command: "squares --show digits,compass", input: CURVES },
    { label: "Growing", command: "squares --animate grow", input: CURVES },
  ],
  zorder: [
    { label: "Find a cell", command: "zorder 3 2 3" },
    { label: "Step by step", command: "zorder 3 2 3 --steps" },
    { label: "Recursion tree", command: "zorder 3 2 3 --tree" },
    { label: "Interleaved bits", command: "zorder 3 5 3 --bits" },
    { label: "Range query", command: "zorder 3 --query 2-6,2-3" },
    { label: "Skipped files", command: "zorder 4 --query 2-11,4-7 --chunks 16 --layout rows,z,hilbert" },
  ],
  points: [
    { label: "Drag the query", command: "points --layout z --query 127.2,35.7,128.1,36.6", input: shops },
    { label: "Four layouts", command: "points --query 127.2,35.7,128.1,36.6", input: shops },
    { label: "Chunks", command: "points --chunks 80", input: shops },
    { label: "Skewed data", command: "points --layout hilbert --bins rank --chunks 80", input: shops },
  ],
  heatmap: [
    { label: "Peaks", command: "heatmap --top 1 --bottom 1", input: temperatures },
    { label: "Daily rhythm", command: "heatmap --wrap 1d --top 1", input: visits },
    { label: "Calendar", command: "heatmap --wrap 1w --transpose --window 2024-01..2024-12", input: temperatures },
    { label: "IP addresses", command: "heatmap --window 10.0.0.0/8 --layout hilbert", input: addresses },
    { label: "Divisors", command: "heatmap --color magma --norm log", input: () => `divisors\n${lines(4096, (number) => divisors(number + 1))}` },
  ],
};

/** @type {Map<Example, string>} */
const inputs = new Map();

/** @type {(example: Example) => string} */
export function exampleInput(example) {
  if (!inputs.has(example)) inputs.set(example, example.input?.() ?? "");
  return inputs.get(example) ?? "";
}

/** @type {(text: string) => boolean} */
export const isExampleInput = (text) => Object.values(EXAMPLES).flat().some((example) => exampleInput(example) === text);

// The controls of a command: the main ones, and all its options as their definitions give them.

import { element, make } from "./dom.js";
import { CONTROLS } from "./presets.js";
import * as program from "./program.js";
import * as state from "./state.js";
import { checkbox, chips, cleared, colourPickers, given, menu, slider, toggles, typed, updateWidgets } from "./widgets.js";
import { language, t } from "./words.js";

/** @import { Control, Preset } from "./presets.js" */
/** @import { Definition, Values } from "./program.js" */

/** The page writes no file, and starts no thread. */
const IDLE = ["output", "format", "threads"];

const more = /** @type {HTMLDetailsElement} */ (element("more"));

/** For which command and language each set of controls was built. */
const built = { main: "", all: "" };
/** @type {{button: HTMLElement, changes: () => Values}[]} The chips that may not suit every figure. */
let risky = [];

export const choices = () => risky.map(({ button, changes }) => ({ button, changes: changes() }));

const mainControls = () => CONTROLS[state.form.figure] ?? [];

/** @type {(preset: Preset) => Values} */
const valuesOf = (preset) => Object.fromEntries(Object.entries(preset).map(([name, value]) => [name, [value]]));

/** @type {(presets: Preset[]) => string[]} The options that tell the presets of a row apart: the first of each. */
const leadsOf = (presets) => presets.flatMap((preset) => Object.keys(preset).slice(0, 1));

/** @type {(presets: Preset[]) => Preset | undefined} Of those whose options the command has, the one with the most. */
function heldOf(presets) {
  const isPlain = leadsOf(presets).every((name) => !given(name).length);
  const holds = (/** @type {Preset} */ preset) =>
    Object.keys(preset).length ? Object.entries(preset).every(([name, value]) => given(name).at(-1) === value) : isPlain;
  return presets.filter(holds).sort((a, b) => Object.keys(b).length - Object.keys(a).length)[0];
}

/** @type {(control: Control, presets: Record<string, Preset>) => HTMLElement} */
function presetRow({ label, clears = [], besides, isSafe }, presets) {
  const all = Object.values(presets);
  const changesOf = (/** @type {Preset} */ preset) => ({
    ...cleared([...clears, ...leadsOf(all), ...Object.keys(heldOf(all) ?? {})]),
    ...besides?.(preset, state.form.values, state.shown),
    ...valuesOf(preset),
  });
  const row = chips(t(label), Object.entries(presets).map(([text, preset]) => [t(text), () => heldOf(all) === preset, () => changesOf(preset)]));
  if (!isSafe) row.querySelectorAll("button").forEach((button, place) => risky.push({ button, changes: () => changesOf(all[place]) }));
  return row;
}

/** @type {(name: string) => HTMLInputElement | null} */
const fieldOf = (name) => element("controls").querySelector(`[data-options~="${name}"] input`);

/** @type {(control: Control) => HTMLElement} */
function mainField({ label, name = "", most, hint = "", needs = {}, clears = [], erasedWith }) {
  const field = make("input", most ? { type: "number", min: "0", max: `${most}` } : { placeholder: hint, autocomplete: "off" });
  const lacking = () => Object.fromEntries(Object.entries(needs).filter(([name]) => !given(name).length));
  const besides = () => ({ ...cleared(clears), ...valuesOf(lacking()) });
  const erased = () => (erasedWith?.length && erasedWith.every((name) => !fieldOf(name)?.value) ? cleared(erasedWith) : undefined);
  return typed(t(label), name, field, erasedWith ? { besides, erased } : { besides });
}

/** @type {(control: Control) => string[]} */
const optionsOf = ({ name, presets = {} }) => [name ?? [], ...Object.values(presets).map(Object.keys)].flat();

/** @type {(control: Control) => HTMLElement} */
function mainControl(control) {
  const { label, name = "", parts, presets, range, pickers, clears = [] } = control;
  let made;
  if (parts) made = toggles(t(label), name, Object.entries(parts).map(([text, part]) => [t(text), part]));
  else if (presets) made = presetRow(control, presets);
  else if (range) made = slider(t(label), name, range, clears);
  else made = mainField(control);
  if (pickers) made.append(make("span", { className: "pickers" }, ...colourPickers(Object.keys(pickers).map(t), name, Object.values(pickers))));
  made.dataset.options = optionsOf(control).join(" ");
  return made;
}

/** @type {(definition: Definition) => HTMLElement} */
function derivedControl({ name, kind, choices, placeholder, help }) {
  const label = kind === "Positional" ? placeholder : `--${name}`;
  let made;
  if (kind === "Flag") made = checkbox(label, name);
  else if (kind === "Single" && choices.length) made = menu(label, name, choices);
  else if (choices.length) made = toggles(label, name, choices.map((part) => [part, part]));
  else {
    const field = kind === "Single" ? make("input", { placeholder }) : make("textarea", { placeholder, rows: 1 });
    made = typed(label, name, Object.assign(field, { spellcheck: false, autocapitalize: "off" }));
  }
  made.append(make("small", {}, help));
  made.dataset.options = name;
  return made;
}

async function buildAll() {
  const key = state.form.figure + language;
  if (!more.open || built.all === key) return;
  const definitions = (await program.definitions(state.form.figure)).filter(({ name }) => !IDLE.includes(name));
  if (key !== state.form.figure + language || built.all === key) return;
  built.all = key;
  const section = (/** @type {string} */ heading) => [
    ...(heading ? [make("h3", {}, t(heading))] : []),
    ...definitions.filter((option) => option.heading === heading).map(derivedControl),
  ];
  element("all").replaceChildren(...[...new Set(definitions.map(({ heading }) => heading))].flatMap(section));
  updateWidgets();
}

function update() {
  const key = state.form.figure + language;
  if (built.main !== key) {
    built.main = key;
    risky = [];
    element("controls").replaceChildren(...mainControls().map(mainControl));
  }
  updateWidgets();
  // The page says elsewhere that the program is not there.
  buildAll().catch(() => {});
}

/** @type {(option: string, value?: string) => string | undefined} What the page calls an option, if it has a control for it. */
export function labelOf(option, value) {
  if (IDLE.includes(option) || option === "help") return undefined;
  const control = mainControls().find((control) => control.name === option || leadsOf(Object.values(control.presets ?? {})).includes(option));
  const chip = Object.entries(control?.presets ?? {}).find(([, preset]) => preset[option] === (value ?? ""));
  if (chip) return t(chip[0]);
  const label = control ? t(control.label) : t(option.replaceAll("-", " "));
  return value ? `${label}: ${value}` : label;
}

/** @type {(option: string) => Promise<void>} Takes the user to the control of an option. */
export async function reveal(option) {
  const find = () => document.querySelector(`[data-options~="${CSS.escape(option)}"] :is(input, select, textarea, button)`);
  document.body.classList.remove("exploring");
  if (!element("controls").contains(find())) more.open = true;
  await buildAll();
  /** @type {HTMLElement | null} */ (find())?.focus();
}

state.onChange(update);
more.addEventListener("toggle", update);

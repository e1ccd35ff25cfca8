// Controls for a command's options: the common ones, and all the others as its definition gives them.

import { element, make, onTyping } from "./dom.js";
import * as figure from "./figure.js";
import { complain } from "./messages.js";
import { CONTROLS } from "./presets.js";
import * as program from "./program.js";
import { language, t } from "./words.js";

/** @import { Control, Preset } from "./presets.js" */
/** @import { Definition, Form, Values } from "./program.js" */

/** The page writes no file, and starts no thread. */
const IDLE = ["output", "format", "threads"];

const more = /** @type {HTMLDetailsElement} */ (element("more"));

/** @type {Form} */
let form = { own: "", figure: "", values: {} };
/** For which command and language each set of controls was built. */
const built = { common: "", all: "" };
/** @type {WeakMap<Element, () => void>} How each control takes its value from the form. */
const updates = new WeakMap();
/** @type {Element | undefined} A run of typing in it is one step for Back. */
let lastField;

/** @type {(name: string) => string[]} */
const given = (name) => form.values[name] ?? [];

/** @type {(names: string[]) => Values} */
const cleared = (names) => Object.fromEntries(names.map((name) => [name, []]));

/** @type {(preset: Preset) => Values} */
const valuesOf = (preset) => Object.fromEntries(Object.entries(preset).map(([name, value]) => [name, [value]]));

/** @type {(cause: Element, changes: Values, isTyped?: boolean) => void} */
function change(cause, changes, isTyped = false) {
  figure.draw(changes, { cause, isNewStep: !isTyped || cause !== lastField });
  lastField = cause;
  form = { ...form, values: { ...form.values, ...changes } };
  update();
}

function update() {
  for (const control of document.querySelectorAll("aside :is(button, input, select, textarea)")) updates.get(control)?.();
}

/** @type {(label: string, choices: [text: string, isOn: () => boolean, changes: () => Values][]) => HTMLElement} */
function chips(label, choices) {
  const group = make("fieldset", { className: "control" }, make("legend", {}, label));
  for (const [text, isOn, changes] of choices) {
    const chip = make("button", { onclick: () => change(group, changes()) }, text);
    updates.set(chip, () => (chip.ariaPressed = String(isOn())));
    group.append(chip);
  }
  return group;
}

/** @type {(label: string, name: string, parts: [text: string, part: string][]) => HTMLElement} */
function toggles(label, name, parts) {
  const on = () => given(name).flatMap((list) => list.split(","));
  const toggled = (/** @type {string} */ part) => (on().includes(part) ? on().filter((other) => other !== part) : [...on(), part]);
  return chips(label, parts.map(([text, part]) => [text, () => on().includes(part), () => ({ [name]: [toggled(part).join(",")].filter(Boolean) })]));
}

/** @type {(label: string, name: string, field: HTMLInputElement | HTMLTextAreaElement, besides?: () => Values) => HTMLElement} */
function typed(label, name, field, besides = () => ({})) {
  const control = make("div", { className: `control ${field.type}` }, make("label", {}, make("span", {}, label), field));
  let isAhead = false;
  field.addEventListener("input", () => (isAhead = true));
  onTyping(field, () => {
    const values = field.value.split("\n").filter((line) => line.trim());
    change(control, { ...(values.length ? besides() : {}), [name]: values }, true);
    isAhead = false;
  });
  updates.set(field, () => {
    const values = field.type === "textarea" ? given(name) : given(name).slice(-1);
    if (!isAhead && field.value.trim() !== values.join("\n").trim()) field.value = values.join("\n");
  });
  return control;
}

/** @type {(control: Control) => HTMLElement} */
function common({ label, name = "", most, hint = "", needs = {}, presets, parts, clears = [] }) {
  if (parts) return toggles(t(label), name, Object.entries(parts).map(([text, part]) => [t(text), part]));
  if (presets) {
    const names = Object.values(presets).flatMap(Object.keys);
    const holds = (/** @type {Preset} */ preset) => names.every((name) => given(name).at(-1) === preset[name]);
    const changes = (/** @type {Preset} */ preset) => ({ ...cleared([...clears, ...names]), ...valuesOf(preset) });
    return chips(t(label), Object.entries(presets).map(([text, preset]) => [t(text), () => holds(preset), () => changes(preset)]));
  }
  const field = make("input", most ? { type: "number", min: "0", max: `${most}` } : { placeholder: hint, autocomplete: "off" });
  const lacking = () => Object.fromEntries(Object.entries(needs).filter(([name]) => !given(name).length));
  return typed(t(label), name, field, () => ({ ...cleared(clears), ...valuesOf(lacking()) }));
}

/** @type {(definition: Definition) => HTMLElement} */
function derived({ name, kind, choices, placeholder, help }) {
  const label = kind === "Positional" ? placeholder : `--${name}`;
  let control = make("div", { className: "control" });
  if (kind === "Flag") {
    const box = make("input", { type: "checkbox", onchange: () => change(control, { [name]: box.checked ? [""] : [] }) });
    updates.set(box, () => (box.checked = given(name).length > 0));
    control.append(make("label", {}, box, make("span", {}, label)));
  } else if (kind === "Single" && choices.length) {
    const list = make("select", { onchange: () => change(control, { [name]: list.value ? [list.value] : [] }) });
    updates.set(list, () => {
      const own = given(name).at(-1) ?? "";
      list.replaceChildren(...[...new Set(["", ...choices, own])].map((value) => make("option", { selected: value === own }, value)));
    });
    control.append(make("label", {}, make("span", {}, label), list));
  } else if (choices.length) {
    control = /** @type {HTMLDivElement} */ (toggles(label, name, choices.map((part) => [part, part])));
  } else {
    const field = kind === "Single" ? make("input", { placeholder }) : make("textarea", { placeholder, rows: 1 });
    control = /** @type {HTMLDivElement} */ (typed(label, name, Object.assign(field, { spellcheck: false, autocapitalize: "off" })));
  }
  control.append(make("small", { lang: "en" }, help));
  return control;
}

async function buildAll() {
  const name = form.figure;
  if (!more.open || !name || built.all === name) return;
  const definitions = (await program.definitions(name)).filter(({ name }) => !IDLE.includes(name));
  if (name !== form.figure) return;
  built.all = name;
  const section = (/** @type {string} */ heading) => [
    ...(heading ? [make("h3", {}, heading)] : []),
    ...definitions.filter((option) => option.heading === heading).map(derived),
  ];
  element("all").replaceChildren(...[...new Set(definitions.map(({ heading }) => heading))].flatMap(section));
  update();
}

/** @type {(next?: Form) => void} */
export function fill(next = form) {
  form = next;
  if (built.common !== form.figure + language) element("controls").replaceChildren(...(CONTROLS[form.figure] ?? []).map(common));
  built.common = form.figure + language;
  update();
  buildAll().catch(complain);
}

more.addEventListener("toggle", () => fill());

// The kinds of control. Each shows options of the state's command, and changes them.

import { isUnsent, make, onTyping } from "./dom.js";
import * as state from "./state.js";

/** @import { Values } from "./program.js" */

/** @type {WeakMap<Element, () => void>} How each control takes its value from the state. */
const updates = new WeakMap();

/** @type {(name: string) => string[]} */
export const given = (name) => state.form.values[name] ?? [];

/** @type {(names: string[]) => Values} */
export const cleared = (names) => Object.fromEntries(names.map((name) => [name, []]));

export function updateWidgets() {
  for (const widget of document.querySelectorAll("aside :is(button, input, select, textarea)")) updates.get(widget)?.();
}

/** @type {(cause: Element, changes: () => Values, manner?: state.Manner) => void} The changes are worked out in their turn. */
const change = (cause, changes, manner = {}) => state.act(() => ({ command: state.base(), changes: changes() }), { cause, ...manner });

/** @type {(label: string, ...widgets: (Node | string)[]) => HTMLElement} */
const labelled = (label, ...widgets) => make("div", { className: "control" }, make("label", {}, make("span", {}, label), ...widgets));

/** @type {(label: string, choices: [text: string, isOn: () => boolean, changes: () => Values][]) => HTMLElement} */
export function chips(label, choices) {
  const group = make("fieldset", { className: "control" }, make("legend", {}, label));
  for (const [text, isOn, changes] of choices) {
    const chip = make("button", { onclick: () => change(group, changes, { isChoice: true }) }, text);
    updates.set(chip, () => (chip.ariaPressed = String(isOn())));
    group.append(chip);
  }
  return group;
}

/** @type {(label: string, name: string, parts: [text: string, part: string][]) => HTMLElement} Chips for the items of a comma list. */
export function toggles(label, name, parts) {
  const on = () => given(name).flatMap((list) => list.split(","));
  const toggled = (/** @type {string} */ part) => (on().includes(part) ? on().filter((other) => other !== part) : [...on(), part]);
  return chips(label, parts.map(([text, part]) => [text, () => on().includes(part), () => ({ [name]: [toggled(part).join(",")].filter(Boolean) })]));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {{besides?: () => Values, erased?: () => Values | undefined}} [effects] What a value changes besides, and what erasing
 * changes. If that is nothing, the empty field is a draft.
 */
export function typed(label, name, field, { besides = () => ({}), erased = () => ({ [name]: [] }) } = {}) {
  const control = labelled(label, field);
  control.classList.add(field.type);
  /** @type {string | undefined} The value that the command still has, while the field is an empty draft. */
  let outlived;
  onTyping(field, () => {
    const values = field.value.split("\n").filter((line) => line.trim());
    const erasure = values.length ? undefined : erased();
    outlived = values.length || erasure ? undefined : given(name).join();
    if (outlived === undefined) change(control, () => erasure ?? { ...besides(), [name]: values }, { run: field });
    else updateWidgets();
  });
  updates.set(field, () => {
    if (outlived !== given(name).join()) outlived = undefined;
    field.classList.toggle("draft", Boolean(outlived));
    const text = (field.type === "textarea" ? given(name) : given(name).slice(-1)).join("\n");
    const isAhead = isUnsent(field) || outlived !== undefined || (state.pending > 0 && field === document.activeElement);
    if (!isAhead && field.value.trim() !== text.trim()) field.value = text;
    control.style.setProperty("--digits", `${field.value.length}ch`);
  });
  return control;
}

/** @type {(label: string, name: string, range: {min: number, max: number, step: number, usual: number, unit: string}, clears: string[]) => HTMLElement} */
export function slider(label, name, { usual, unit, ...range }, clears) {
  const field = make("input", { type: "range", ariaLabel: label, ...range });
  const reading = make("i");
  const control = labelled(label, reading, field);
  control.classList.add("slider");
  let run = {};
  field.addEventListener("input", () => {
    const { value } = field;
    change(control, () => ({ ...cleared(clears), [name]: [value] }), { run, isLive: true });
  });
  field.addEventListener("change", () => (run = {}));
  updates.set(field, () => {
    const own = given(name).at(-1);
    if (!state.pending) field.value = own ?? String(usual);
    reading.textContent = own || unit ? `${own ?? usual}${unit}` : "";
  });
  return control;
}

/** @type {(labels: string[], name: string, usual: string[]) => HTMLElement[]} Pickers for the colours of a comma list. */
export function colourPickers(labels, name, usual) {
  const pickers = labels.map((label) => make("input", { type: "color", ariaLabel: label, title: label }));
  for (const [place, picker] of pickers.entries()) {
    picker.addEventListener("input", () => {
      const list = pickers.map(({ value }) => value).join(",");
      change(picker.closest(".control") ?? picker, () => ({ [name]: [list] }), { run: picker, isLive: true });
    });
    updates.set(picker, () => {
      const own = given(name).at(-1)?.split(",")[place] ?? "";
      const isOwn = /^#[\da-f]{6}$/i.test(own);
      picker.classList.toggle("chosen", isOwn);
      if (!state.pending) picker.value = isOwn ? own : usual[place];
    });
  }
  return pickers;
}

/** @type {(label: string, name: string) => HTMLElement} */
export function checkbox(label, name) {
  const box = make("input", { type: "checkbox" });
  const control = make("div", { className: "control" }, make("label", {}, box, make("span", {}, label)));
  box.addEventListener("change", () => state.change({ [name]: box.checked ? [""] : [] }, { cause: control }));
  updates.set(box, () => state.pending || (box.checked = given(name).length > 0));
  return control;
}

/** @type {(label: string, name: string, choices: string[]) => HTMLElement} */
export function menu(label, name, choices) {
  const list = make("select");
  const control = labelled(label, list);
  list.addEventListener("change", () => state.change({ [name]: list.value ? [list.value] : [] }, { cause: control }));
  updates.set(list, () => {
    const own = given(name).at(-1) ?? "";
    if (list.length && (state.pending || list.value === own)) return;
    list.replaceChildren(...[...new Set(["", ...choices, own])].map((value) => make("option", { selected: value === own }, value)));
  });
  return control;
}

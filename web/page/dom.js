/** @type {(id: string) => HTMLElement} */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLTextAreaElement} */
export const textarea = (id) => /** @type {HTMLTextAreaElement} */ (element(id));

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties?: object, ...children: (Node | string)[]) => HTMLElementTagNameMap[Tag]} */
export function make(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  // Strings stay text.
  made.append(...children);
  return Object.assign(made, properties);
}

/** @type {(event: KeyboardEvent) => boolean} Enter also ends a Hangul syllable, which Safari tells only by its code. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/** Milliseconds without a key, after which what was typed is sent. */
const PAUSE = 300;

/** @type {Map<Element, () => void>} The fields whose text has not reached the state, and how each sends it. */
const unsent = new Map();

/** @type {(field: Element) => boolean} */
export const isUnsent = (field) => unsent.has(field);

/** @type {(field: Element, send: () => void) => void} Keeps what was typed for the next `flush`. */
export const postpone = (field, send) => void unsent.set(field, send);

/** @type {(field: Element) => void} */
export const forget = (field) => void unsent.delete(field);

export const forgetAll = () => unsent.clear();

/** Sends at once what was typed into any field, oldest first. */
export function flush() {
  const sends = [...unsent.values()];
  forgetAll();
  sends.forEach((send) => send());
}

/** @type {(field: HTMLElement, listener: () => void) => void} Calls it when the typing pauses or ends. */
export function onTyping(field, listener) {
  let pause = 0;
  const send = () => isUnsent(field) && flush();
  field.addEventListener("input", () => {
    postpone(field, listener);
    clearTimeout(pause);
    pause = setTimeout(send, PAUSE);
  });
  field.addEventListener("change", send);
}

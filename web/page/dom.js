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

/** @type {Set<() => void>} */
const unsent = new Set();

/** Tells at once what was typed into any field and still waits for a pause. */
export const flush = () => unsent.forEach((send) => send());

/** @type {(field: HTMLElement, listener: () => void) => void} Calls it when the typing pauses or ends. */
export function onTyping(field, listener) {
  let pause = 0;
  const send = () => unsent.delete(send) && listener();
  field.addEventListener("input", () => {
    unsent.add(send);
    clearTimeout(pause);
    pause = setTimeout(send, 300);
  });
  field.addEventListener("change", send);
}

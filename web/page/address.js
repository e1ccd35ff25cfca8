// The page's address, `#command=…`, and its links, which add `&input=…`. People publish those, so they must always open
// the same figure. An input may be private, so it stays out of the address bar and thus out of the browser's history.

/** @import { State } from "./state.js" */
/** @typedef {{input?: string, files?: File[], draft?: string}} Step It lacks an input that was too long to keep. The draft is what the Input held when the step was left. */

/** Characters. Longer links are cut by some editors and messengers. */
const MAX_LINK = 32_000;
/** After a reload, Back restores an input up to this length. */
const MAX_KEPT = 500_000;
/** The key under which a tab keeps its input over a reload. */
const STORED_INPUT = `input:${location.pathname}`;
/** Browsers refuse more writes than about this many in ten seconds. */
const MAX_WRITES = 25;

/** @type {Map<number, Step>} The steps since the page was loaded, whole, by their ids. */
const steps = new Map();
/** @type {number | undefined} */
let current;
/** @type {number[]} */
let writes = [];
/** @type {(() => void) | undefined} */
let deferred;
let later = 0;
/** Whether the present step still waits for its picture. */
let isOpen = false;

/** Makes the browser's step the present one. One from before a reload has only what the browser kept. */
function follow() {
  current = history.state?.id;
  if (current !== undefined && !steps.has(current)) steps.set(current, { ...history.state });
}
follow();

/** @type {() => {command: string} & Step} */
export function read() {
  const given = new URLSearchParams(location.hash.slice(1));
  const step = steps.get(current ?? NaN) ?? { input: "" };
  return { ...step, command: given.get("command") ?? "", input: given.get("input") ?? step.input };
}

/** @type {(input: HTMLTextAreaElement) => string | undefined} Saves the input on leaving, and gives the one saved before a reload. */
export function keepOverReload(input) {
  addEventListener("pagehide", () => {
    deferred?.();
    try {
      sessionStorage.removeItem(STORED_INPUT);
      sessionStorage.setItem(STORED_INPUT, input.value);
    } catch {
      // Storage is off or full. The step's own state has the input that was last drawn.
    }
  });
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    return (arrival?.type === "reload" && sessionStorage.getItem(STORED_INPUT)) || undefined;
  } catch {
    return undefined;
  }
}

/** @type {(fields: Record<string, string>) => string} */
const hashOf = (fields) => `#${new URLSearchParams(fields)}`.replaceAll("%2C", ",").replaceAll("%3A", ":");

/** @type {(command: string, input: string) => {hash: string, isWhole: boolean}} */
export function link(command, input) {
  const whole = input && input.length <= MAX_LINK && hashOf({ command, input });
  return whole && whole.length <= MAX_LINK ? { hash: whole, isWhole: true } : { hash: hashOf({ command }), isWhole: !input };
}

/** @type {(how: "pushState" | "replaceState", step: Step, hash: string) => void} */
function write(how, step, hash) {
  if (how === "pushState" || current === undefined) current = Math.random();
  const kept = (/** @type {string | undefined} */ text) => (text === undefined || text.length > MAX_KEPT ? undefined : text);
  steps.set(current, step);
  writes.push(performance.now());
  history[how]({ id: current, input: kept(step.input), draft: kept(step.draft) }, "", hash);
}

/** @type {(state: State, isNewStep: boolean) => void} */
export function keep({ command, input, files }, isNewStep) {
  const hash = hashOf({ command });
  if (isNewStep) deferred?.();
  clearTimeout(later);
  writes = writes.filter((time) => performance.now() - time < 10_000);
  deferred = () => {
    deferred = undefined;
    const was = steps.get(current ?? NaN);
    const isOther = hash !== location.hash || input !== was?.input || files !== was.files || was.draft !== undefined;
    if (isNewStep && isOther && was && !isOpen) write("pushState", { input, files }, hash);
    else write("replaceState", { input, files, draft: input === was?.input && !isOpen ? was.draft : undefined }, hash);
    isOpen = false;
  };
  if (isNewStep || writes.length < MAX_WRITES) deferred();
  else later = setTimeout(deferred, 400);
}

/** @type {(old: string, text: string) => void} Starts a step for a text that replaces the Input. Back finds the old one, drawn or not. */
export function replaceInput(old, text) {
  deferred?.();
  const { input, files, draft } = steps.get(current ?? NaN) ?? { input: "" };
  const isKept = !old.trim() || old === (draft ?? input);
  if (!isKept) write(isOpen ? "replaceState" : "pushState", { input, files, draft: old }, location.href);
  write(isOpen && !old.trim() ? "replaceState" : "pushState", { input, files, draft: text }, location.href);
  isOpen = true;
}

/** @type {(input: HTMLTextAreaElement, listener: () => void) => void} Back, Forward or another link. */
export function onChange(input, listener) {
  addEventListener("popstate", () => {
    clearTimeout(later);
    deferred = undefined;
    const left = steps.get(current ?? NaN);
    if (left && input.value.trim()) left.draft = input.value === left.input ? undefined : input.value;
    isOpen = false;
    follow();
    listener();
  });
}

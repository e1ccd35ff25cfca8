// The page's address, `#command=…`, and its links, which add `&input=…`. People publish those, so they must always open
// the same figure. An input may be private, so it stays out of the address bar and thus out of the browser's history.

/** Characters. Longer links are cut by some editors and messengers. */
const LONGEST_LINK = 32_000;
/** Back restores an input up to this length. */
const LONGEST_KEPT = 500_000;
/** The key under which a tab keeps its input over a reload. */
const STORED_INPUT = `input:${location.pathname}`;
/** Browsers refuse more writes than about this many in ten seconds. */
const MOST_WRITES = 25;

/** @type {number[]} */
let writes = [];
/** @type {(() => void) | undefined} */
let deferred;
let later = 0;

/** @type {() => {command: string, input: string | null}} The input is null if it was too long to keep. */
export function read() {
  const given = new URLSearchParams(location.hash.slice(1));
  return { command: given.get("command") ?? "", input: given.get("input") ?? (history.state ? history.state.input : "") };
}

/** @type {(input: HTMLTextAreaElement) => string | null} Saves the input on leaving, and gives the one saved before a reload. */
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
    return arrival?.type === "reload" ? sessionStorage.getItem(STORED_INPUT) : null;
  } catch {
    return null;
  }
}

/** @type {(command: string, input: string) => {hash: string, isWhole: boolean}} */
export function link(command, input) {
  const hash = (/** @type {Record<string, string>} */ fields) => `#${new URLSearchParams(fields)}`.replaceAll("%2C", ",").replaceAll("%3A", ":");
  const whole = input && input.length <= LONGEST_LINK && hash({ command, input });
  return whole && whole.length <= LONGEST_LINK ? { hash: whole, isWhole: true } : { hash: hash({ command }), isWhole: !input };
}

/** @type {(command: string, input: string, isNewStep: boolean) => void} */
export function keep(command, input, isNewStep) {
  const { hash } = link(command, "");
  const state = { input: input.length <= LONGEST_KEPT ? input : null };
  if (isNewStep) deferred?.();
  clearTimeout(later);
  writes = writes.filter((time) => performance.now() - time < 10_000);
  deferred = () => {
    deferred = undefined;
    writes.push(performance.now());
    const isNew = isNewStep && (hash !== location.hash || state.input !== history.state?.input);
    history[isNew ? "pushState" : "replaceState"](state, "", hash);
  };
  if (isNewStep || writes.length < MOST_WRITES) deferred();
  else later = setTimeout(deferred, 400);
}

/** @type {(listener: () => void) => void} */
export function onChange(listener) {
  addEventListener("popstate", () => {
    clearTimeout(later);
    deferred = undefined;
    listener();
  });
}

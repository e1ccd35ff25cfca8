// The page's address, `#command=…&input=…`. People publish it, so it must always open the same figure.

/** Characters. Longer links are cut by some editors and messengers. */
const LONGEST_LINK = 32_000;
/** Back restores an input up to this length. */
const LONGEST_KEPT = 500_000;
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

/** @type {(command: string, input: string) => {hash: string, isWhole: boolean}} */
export function link(command, input) {
  const hash = (/** @type {Record<string, string>} */ fields) => `#${new URLSearchParams(fields)}`.replaceAll("%2C", ",").replaceAll("%3A", ":");
  const whole = input && input.length <= LONGEST_LINK && hash({ command, input });
  return whole && whole.length <= LONGEST_LINK ? { hash: whole, isWhole: true } : { hash: hash({ command }), isWhole: !input };
}

/** @type {(hash: string, input: string, isNewStep: boolean) => void} */
export function keep(hash, input, isNewStep) {
  if (isNewStep) deferred?.();
  clearTimeout(later);
  writes = writes.filter((time) => performance.now() - time < 10_000);
  deferred = () => {
    deferred = undefined;
    writes.push(performance.now());
    const isNew = isNewStep && hash !== location.hash;
    history[isNew ? "pushState" : "replaceState"]({ input: input.length <= LONGEST_KEPT ? input : null }, "", hash);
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

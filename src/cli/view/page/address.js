// The command in the page's address, so that Reload, Back and a pasted link keep the view.

/** Browsers refuse more writes than about this many in ten seconds. */
const MOST_WRITES = 25;

/** @type {number[]} */
let writes = [];
let later = 0;

export const command = () => new URLSearchParams(location.hash.slice(1)).get("command") ?? "";

/**
 * The commands of the heatmaps that this one is a quadrant of, outermost first.
 * @type {() => string[]}
 */
export const trail = () => history.state?.trail ?? [];

/** @type {(command: string, trail: string[], isNewStep: boolean) => void} */
export function keep(own, trail, isNewStep) {
  clearTimeout(later);
  if (own === command()) return;
  writes = writes.filter((time) => performance.now() - time < 10_000);
  const write = () => {
    writes.push(performance.now());
    const address = `#${new URLSearchParams({ command: own })}`.replaceAll("%2C", ",");
    history[isNewStep ? "pushState" : "replaceState"]({ trail }, "", address);
  };
  if (isNewStep || writes.length < MOST_WRITES) write();
  else later = setTimeout(write, 400);
}

/** @type {(listener: () => void) => void} */
export function onChange(listener) {
  addEventListener("popstate", () => {
    clearTimeout(later);
    listener();
  });
}

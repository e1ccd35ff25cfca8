// Taking the picture that is shown away: as a file, or through the clipboard.

import * as address from "./address.js";
import { element, flush, make } from "./dom.js";
import { isServed } from "./host.js";
import { notify } from "./messages.js";
import * as program from "./program.js";
import * as queue from "./queue.js";
import { screen } from "./screen.js";
import * as state from "./state.js";
import { t } from "./words.js";

/** @import { Shown } from "./state.js" */

const CANCELLED = new Error();

/** @type {() => Promise<Shown>} The picture that is shown, once the page has caught up with the user. */
async function current() {
  flush();
  await queue.idle();
  if (state.shown) return state.shown;
  notify(t("There is no picture yet."));
  throw CANCELLED;
}

/** @type {(shown: Shown, format: string) => Promise<Blob>} */
async function file({ id, command, attached }, format) {
  /** @type {Promise<Blob> | undefined} */
  let made;
  await queue.add("export", async (signal) => {
    made = program.ask("download", { shown: id, command, format, screen: screen() }, attached, signal);
    await made.catch(() => signal.aborted && (made = undefined));
  });
  return made ?? Promise.reject(CANCELLED);
}

/** @type {(wanted: string) => Promise<void>} */
async function download(wanted) {
  const shown = await current();
  const format = wanted === "png" && shown.is_animated ? "apng" : wanted;
  const href = URL.createObjectURL(await file(shown, format));
  make("a", { href, download: `${shown.name}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Browsers let a click write to the clipboard only at once, so it is given a promise.
 * @type {(type: string, content: Promise<BlobPart>) => Promise<void>}
 */
async function copy(type, content) {
  const blob = content.then((part) => new Blob([part], { type }));
  const write = async () => navigator.clipboard.write([new ClipboardItem({ [type]: blob })]);
  const [isWritten] = await Promise.all([write().then(() => true, () => false), blob]);
  if (isWritten) return notify(t("Copied"));
  if (isSecureContext) throw new Error(t("The browser does not let this page use the clipboard."));
  throw new Error(t("Browsers let only https pages and localhost use the clipboard, and this page is plain http. Downloads still work."));
}

async function copyCommand() {
  const made = current();
  await copy("text/plain", made.then(({ command }) => command));
  if ((await made).inputs.includes(null)) notify(t("Copied. The command reads the input from standard input, so give it that too."));
}

async function copyLink() {
  const made = current().then(({ state, inputs, values }) => {
    const { hash, isWhole } = address.link(state.command, inputs.includes(null) ? state.input : "");
    return { href: new URL(hash, location.href).href, isWhole, hasFiles: inputs.some(Boolean) || "font" in values };
  });
  await copy("text/plain", made.then(({ href }) => href));
  const { isWhole, hasFiles } = await made;
  if (hasFiles) notify(t("Copied. An opened file is left out of the link, so send it too."));
  else if (!isWhole) notify(t("Copied. The input is too long for a link, and is left out."));
}

/** @type {Record<string, () => Promise<void>>} */
const ACTIONS = {
  png: () => download("png"),
  svg: () => download("svg"),
  gif: () => download("gif"),
  copy: copyCommand,
  link: copyLink,
  image: () => copy("image/png", current().then((shown) => file(shown, "png"))),
};
for (const [id, act] of Object.entries(ACTIONS)) {
  element(id).addEventListener("click", () => act().catch((error) => error === CANCELLED || state.fail(error)));
}
// The address under `view` holds its token.
element("link").hidden = isServed;

state.onChange(() => {
  const isAnimated = state.shown?.is_animated ?? false;
  element("gif").hidden = !isAnimated;
  element("svg").hidden = element("image").hidden = isAnimated;
  element("png").classList.toggle("primary", !isAnimated);
});

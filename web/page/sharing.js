// Taking the figure away: as a file, or through the clipboard.

import * as address from "./address.js";
import { element, flush, make } from "./dom.js";
import * as figure from "./figure.js";
import { isServed } from "./host.js";
import { attached, input } from "./inputs.js";
import { complain, notify } from "./messages.js";
import * as program from "./program.js";
import * as queue from "./queue.js";
import { screen } from "./stage.js";
import { t } from "./words.js";

/** @import { Shown } from "./program.js" */

/** The page has said why already. */
const UNDRAWN = new Error();

/** @type {() => Promise<Shown>} What the box holds, once it is drawn, so that all the buttons agree. */
async function current() {
  flush();
  await queue.idle();
  if (figure.isEdited()) figure.draw();
  await queue.idle();
  if (!figure.shown || figure.isEdited()) throw UNDRAWN;
  return figure.shown;
}

/** @type {(shown: Shown, format: string) => Promise<Blob>} */
const file = ({ id, command }, format) =>
  new Promise((resolve, reject) =>
    queue.add("export", (signal) =>
      program
        .ask("download", { shown: id, command, format, screen: screen() }, attached({ command }), signal)
        .then(resolve, (error) => reject(signal.aborted ? UNDRAWN : error)),
    ),
  );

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
  if (!isWritten) throw new Error(t("The browser does not let this page use the clipboard."));
  notify(t("Copied"));
}

async function copyCommand() {
  const made = current().catch(() => ({ command: figure.box.value, inputs: /** @type {Shown["inputs"]} */ ([]) }));
  await copy("text/plain", made.then(({ command }) => command));
  if ((await made).inputs.includes(null)) notify(t("Copied. The command reads the input from standard input, so give it that too."));
}

async function copyLink() {
  const made = current().then(({ own, inputs, values }) => {
    const { hash, isWhole } = address.link(own, inputs.includes(null) ? input.value : "");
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
  element(id).addEventListener("click", () => act().catch((error) => error === UNDRAWN || complain(error)));
}
// The address under `view` holds its token.
element("link").hidden = isServed;

/** @type {(isAnimated: boolean) => void} */
export function offer(isAnimated) {
  element("gif").hidden = !isAnimated;
  element("svg").hidden = element("image").hidden = isAnimated;
  element("png").classList.toggle("primary", !isAnimated);
}

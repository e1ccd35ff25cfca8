// The way to the program under `curvefig view`. The static site has web/host.js in its place.

import { t } from "./words.js";

/** @import { Stage } from "./program.js" */

/** @type {boolean} */
export const isServed = true;

const LARGEST = (64 << 20) + (64 << 10);
const ended = () => new Error(t("curvefig has ended. Run “curvefig view” again, and open the address that it prints."));

/** @type {(kind: string, body?: Blob, signal?: AbortSignal) => Promise<{answer: Blob, isError: boolean}>} */
export async function ask(kind, body, signal) {
  if (body && body.size > LARGEST) throw new Error(t("The input is past the limit of 64 MiB. Name the file when you start “curvefig view”."));
  let response, answer;
  try {
    response = await fetch(kind, { signal, body, method: body ? "POST" : "GET" });
    answer = await response.blob();
  } catch {
    throw ended();
  }
  if (response.ok || response.status === 400) return { answer, isError: !response.ok };
  // A later run on the same port refuses this page's token.
  throw response.status === 403 ? ended() : new Error(t(await answer.text()));
}

/** @type {() => Promise<Stage | null>} */
export const progress = async () => JSON.parse(await (await ask("progress")).answer.text());

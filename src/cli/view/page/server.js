// The questions that the program answers. See session.rs.

/** @import { Transform } from "./transform.js" */

/**
 * @typedef {object} Wish
 * @property {string} command
 * @property {string[][]} [added]
 * @property {{width: number, height: number, ratio: number, dark: boolean}} [screen]
 * @property {"fit" | {move: {by: Transform, at: number[], is_step?: boolean}}} [gesture]
 */

/**
 * @typedef {object} Shown
 * @property {string} command
 * @property {string} own
 * @property {string[][]} added
 * @property {string} name
 * @property {string} alt
 * @property {string[]} notes
 * @property {"fixed" | "plane" | "data"} kind
 * @property {number[][]} quadrants
 * @property {{command: string, window: number[], factor: string} | null} overview
 * @property {Transform} rest
 * @property {HTMLImageElement} image Its source is an object URL, which whoever shows it must revoke.
 */

export const ENDED = "curvefig has ended. Run “curvefig view” again, and open the address that it prints.";

/** @type {(path: string, question?: object, signal?: AbortSignal) => Promise<Blob>} */
async function ask(path, question, signal) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(question) };
  let response, body;
  try {
    response = await fetch(path, { signal, ...(question && post) });
    body = await response.blob();
  } catch (cause) {
    throw new Error(ENDED, { cause });
  }
  // A later run on the same port refuses this page's token.
  if (!response.ok) throw new Error(response.status === 403 ? ENDED : `error: ${await body.text()}`);
  return body;
}

/** @type {(wish: Wish, signal?: AbortSignal) => Promise<Shown>} */
export async function picture(wish, signal) {
  const bytes = new Uint8Array(await (await ask("picture", wish, signal)).arrayBuffer());
  const end = bytes.indexOf("\n".charCodeAt(0));
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([bytes.subarray(end + 1)], { type: "image/png" }));
  await image.decode().catch((cause) => {
    URL.revokeObjectURL(image.src);
    throw new Error("error: the browser cannot show a picture of this size; draw it in a shell", { cause });
  });
  return { ...JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), image };
}

/** @type {(command: string, x: number, y: number) => Promise<string[]>} */
export const probe = async (command, x, y) => JSON.parse(await (await ask("probe", { command, x, y })).text());

/** @type {(command: string, format: string) => Promise<Blob>} */
export const download = (command, format) => ask("download", { command, format });

/** @type {() => Promise<{doing: string, done: number, total: number | null} | null>} */
export const progress = async () => JSON.parse(await (await ask("progress")).text());

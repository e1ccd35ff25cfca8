// The questions that the program answers. See command/session/mod.rs.

import * as host from "./host.js";
import { t } from "./words.js";

/** @import { Transform } from "./transform.js" */

/** @typedef {Record<string, string[]>} Values A text for each time that an option is given. */
/** @typedef {[name: string | null, content: Blob][]} Attached Standard input has no name. */
/** @typedef {{own: string, figure: string, values: Values}} Form */
/** @typedef {{number: number | null, edges: (number | null)[]}} Drag */
/** @typedef {{doing: string, done: number, total: number | null}} Stage */

/**
 * @typedef {object} Question
 * @property {string} command
 * @property {string[][]} [added]
 * @property {Values} [changes]
 * @property {{width: number, height: number, ratio: number, dark: boolean}} [screen]
 * @property {"fit" | "out" | {query: Drag} | {move: {from?: Transform, by: Transform, at: number[], is_step?: boolean}}} [gesture]
 * @property {string} [shown]
 * @property {string} [id]
 * @property {string} [format]
 */

/**
 * @typedef {object} Picture
 * @property {string} [id]
 * @property {string} command
 * @property {string[][]} added
 * @property {string} name
 * @property {string} alt
 * @property {string} answer
 * @property {string[]} notes
 * @property {(string | null)[]} inputs
 * @property {number} ratio
 * @property {number[]} backdrop
 * @property {boolean} is_animated
 * @property {"fixed" | "plane" | "data" | "points"} kind
 * @property {number[][]} quadrants
 * @property {number[][]} plots
 * @property {(number | null)[][]} boxes
 * @property {{command: string, window: number[], factor: string} | null} overview
 * @property {{held: Transform, home: Transform, spare: number} | null} rest
 * @property {HTMLImageElement} image Its source is an object URL, which whoever shows it must revoke.
 */
/** @typedef {Form & Picture} Shown */

/**
 * @typedef {object} Definition
 * @property {string} name
 * @property {"Positional" | "Flag" | "Single" | {Repeated: number}} kind
 * @property {string[]} choices
 * @property {string} placeholder
 * @property {string} heading
 * @property {string} help
 */

/** @type {(kind: string, question: object, attached?: Attached, signal?: AbortSignal) => Promise<Blob>} */
export function ask(kind, question, attached = [], signal = undefined) {
  const line = JSON.stringify({ ...question, attached: attached.map(([name, { size }]) => [name, size]) });
  return host.ask(kind, new Blob([line, "\n", ...attached.map(([, content]) => content)]), signal);
}

/** @type {(kind: string, question: object) => Promise<any>} */
const json = async (kind, question) => JSON.parse(await (await ask(kind, question)).text());

/** @type {(question: Question, attached?: Attached, signal?: AbortSignal) => Promise<Shown | {help: string[]}>} */
export async function picture(question, attached, signal) {
  const answer = await ask("picture", question, attached, signal);
  const bytes = new Uint8Array(await answer.arrayBuffer());
  const end = bytes.indexOf("\n".charCodeAt(0));
  const shown = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  if (shown.help) return shown;
  const image = new Image();
  image.src = URL.createObjectURL(answer.slice(end + 1, answer.size, "image/png"));
  try {
    await image.decode();
    signal?.throwIfAborted();
  } catch (cause) {
    URL.revokeObjectURL(image.src);
    throw new Error(t("The browser cannot show a picture of this size. Choose a smaller one."), { cause });
  }
  return { ...shown, id: question.id, image };
}

/** @type {(question: Question, attached?: Attached) => Promise<HTMLImageElement | undefined>} One that may be done without. */
export const thumbnail = (question, attached) =>
  picture(question, attached).then((shown) => ("image" in shown ? shown.image : undefined), () => undefined);

/** @type {(question: Question) => Promise<Form>} */
export const form = (question) => json("form", question);

/** @type {(command: string) => Promise<Definition[]>} */
export const definitions = (command) => json("definitions", { command });

/** @type {(question: {shown?: string, x: number, y: number, lang: string}) => Promise<string[] | null>} */
export const probe = (question) => json("probe", question);

// The questions that the program answers. See command/session/mod.rs.

import * as host from "./host.js";
import { screen } from "./screen.js";
import { language, t } from "./words.js";

/** @import { Transform } from "./transform.js" */

/** @typedef {Record<string, string[]>} Values A text for each time that an option is given. */
/** @typedef {[name: string | null, content: Blob][]} Attached Standard input has no name. */
/** @typedef {{own: string, figure: string, values: Values, settings: Values}} Form Settings suit every figure. */
/** @typedef {{number: number | null, edges: (number | null)[]}} Drag */
/** @typedef {{doing: string, done: number, total: number | null}} Stage */

/** @typedef {{text: string, option?: string, value?: string, is_choice?: boolean, command?: string}} Span A hint has a command. */
/** @typedef {{severity: string, is_about_input?: boolean, spans: Span[]}} Message */

/**
 * @typedef {object} Edit
 * @property {string} command
 * @property {string[][]} [added]
 * @property {Values} [changes]
 * @property {{chosen: string, files: string[], is_new: boolean}} [data] Asks for the command that reads these files, or the Input.
 */

/**
 * @typedef {object} QuestionFields
 * @property {ReturnType<typeof screen> | null} [screen]
 * @property {"fit" | "out" | {query: Drag} | {move: {from?: Transform, by: Transform, at: number[], is_step?: boolean}}} [gesture]
 * @property {string} [shown]
 * @property {string} [id]
 */
/** @typedef {Edit & QuestionFields} Question */

/**
 * @typedef {object} PictureFields
 * @property {string} [id]
 * @property {string} command
 * @property {string[][]} added
 * @property {string} name
 * @property {string} alt
 * @property {string} answer
 * @property {Message[]} notes
 * @property {(string | null)[]} inputs
 * @property {number} ratio
 * @property {number[]} backdrop
 * @property {boolean} is_animated
 * @property {"fixed" | "plane" | "data" | "points"} kind
 * @property {number[][]} quadrants
 * @property {number[][]} plots
 * @property {(number | null)[][]} boxes
 * @property {{command: string, window: number[], factor: string, dive: Values} | null} overview
 * @property {{held: Transform, home: Transform, spare: number} | null} rest
 * @property {HTMLImageElement} image Its source is an object URL, which whoever shows it must revoke.
 */
/** @typedef {Form & PictureFields} Picture */

/**
 * @typedef {object} Definition
 * @property {string} name
 * @property {"Positional" | "Flag" | "Single" | {Repeated: number}} kind
 * @property {string[]} choices
 * @property {string} placeholder
 * @property {string} heading
 * @property {string} help
 */

/** The start of an input tells which command reads it. In bytes, as in command/session/reader.rs. */
const HEAD = 64 << 10;
/** So many bytes at each end of a file tell whether it has changed. */
const SAMPLE = 4 << 10;

/** The program's own error. */
export class Refusal extends Error {
  /** @param {Message} told */
  constructor(told) {
    super(told.spans.map(({ text }) => text).join(""));
    this.told = told;
  }
}

/** @type {(file: File) => string} macOS keeps the Hangul of a name in pieces, and keyboards do not. */
export const fileName = (file) => file.name.normalize();

/** @type {(files: File[], values: Values) => File[]} */
export function namedFiles(files, values) {
  const names = ["file", "files", "labels", "font"].flatMap((option) => values[option] ?? []);
  return files.filter((file) => names.some((name) => name.normalize().replace(/^\.\//, "") === fileName(file)));
}

/** @type {(state: {input: string, files: File[]}, values: Values) => Attached} What a command with these options may read. */
export function attach({ input, files }, values) {
  /** @type {Attached} */
  const named = namedFiles(files, values).map((file) => [fileName(file), file]);
  return input ? [[null, new Blob([input])], ...named] : named;
}

/** @type {WeakMap<Blob, string>} The start and the end of each file, as they were first read. */
const samples = new WeakMap();

/** @type {(name: string, file: Blob) => Promise<void>} Once a file is saved again, Chromium cannot read it, and Firefox cuts it to its old size. */
async function checkUnchanged(name, file) {
  const sample = await new Blob([file.slice(0, SAMPLE), file.slice(-SAMPLE)]).text().catch(() => undefined);
  if (sample === undefined || sample !== (samples.get(file) ?? sample)) {
    throw new Error(`${name}: ${t("This file was changed or moved since it was opened. Open it again.")}`);
  }
  samples.set(file, sample);
}

/** @type {(kind: string, question: object, attached?: Attached, signal?: AbortSignal) => Promise<Blob>} */
export async function ask(kind, question, attached = [], signal = undefined) {
  for (const [name, content] of attached) {
    if (name) await checkUnchanged(name, content);
  }
  const line = JSON.stringify({ ...question, lang: language, attached: attached.map(([name, { size }]) => [name, size]) });
  const { answer, isError } = await host.ask(kind, new Blob([line, "\n", ...attached.map(([, content]) => content)]), signal);
  if (isError) throw new Refusal(JSON.parse(await answer.text()));
  return answer;
}

/** @type {(...question: Parameters<typeof ask>) => Promise<any>} */
const json = async (...question) => JSON.parse(await (await ask(...question)).text());

/** @type {(question: Question, attached?: Attached, signal?: AbortSignal) => Promise<Picture | {help: string[]}>} */
export async function picture(question, attached, signal) {
  const answer = await ask("picture", { screen: screen(), ...question }, attached, signal);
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

/** @type {(edit: Edit, input?: string, files?: File[], signal?: AbortSignal) => Promise<Form>} */
export function form(edit, input = "", files = [], signal = undefined) {
  if (!edit.data) return json("form", edit, [], signal);
  const [name = null] = edit.data.files;
  const content = files.find((file) => fileName(file) === name) ?? new Blob([input.slice(0, HEAD)]);
  return json("form", edit, [[name, content.slice(0, HEAD)]], signal);
}

/** @type {(command: string, choices: Values[], attached: Attached, signal: AbortSignal) => Promise<(Message | null)[]>} Why each cannot work. */
export const trials = (command, choices, attached, signal) => json("trials", { command, choices, screen: screen() }, attached, signal);

/** @type {(command: string) => Promise<Definition[]>} */
export const definitions = (command) => json("definitions", { command });

/** @type {(question: {shown?: string, x: number, y: number}) => Promise<string[] | null>} */
export const probe = (question) => json("probe", question);

// A seeded walk of random actions. It needs only a driver that runs a function in the page, so every browser can take it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder, isShown, shell } from "./hosts.js";

const series = (count, period) => Array.from({ length: count }, (_, n) => (n * n) % period).join("\n");
const TEXTS = [
  "3\n3 3 0 1\n4 2 1 3\n4 2 2 1",
  "3\n3 3 0 1\n4 2 l 3\n4 2 2 1",
  "5\t5\t0\t3",
  "2 3 1",
  "2 4 1",
  `load\n${series(300, 17)}`,
  `load\n${series(90, 7)}\noops\n4`,
  "a,b,c\n5,2,7\n3,9,1\n8,4,6",
  "lon,lat\n127,37\n129,35\n126.5,33.5\n128,36",
];
const COMMANDS = ["dragon 40", "dragon 7 --angle 100", "zorder 5", "zorder 3 9 9", "heatmap --top 2", "squares", "dragon 5 --ti", "heatmap data.csv"];
const FILES = { "taxi_data.csv": series(200, 13), "data.csv": series(500, 29), "curves.txt": "1\n2 2 1 4" };

/** Runs in the page. `pick` is a fraction that chooses among the buttons. */
function perform([action, value, pick]) {
  const get = (id) => document.getElementById(id);
  const type = (field, text) => {
    field.focus();
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const click = (selector) => {
    const buttons = [...document.querySelectorAll(selector)].filter((button) => !/Grow|Unfold|Fold|Dive|Loop|Endless|Wallpaper|A4/.test(button.textContent));
    buttons[Math.floor(pick * buttons.length)]?.click();
  };
  const { x, y, width, height } = get("stage").getBoundingClientRect();
  const actions = {
    paste: () => type(get("input"), value),
    type: () => type(get("input"), get("input").value + value),
    draft: () => type(get("command"), get("command").value + value),
    enter() {
      type(get("command"), value);
      get("command").dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    },
    drop() {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([value[1]], value[0]));
      get("file").files = dataTransfer.files;
      get("file").dispatchEvent(new Event("change"));
    },
    tab: () => click("#tabs button"),
    example: () => click("nav button"),
    chip: () => click("#controls fieldset > button, .hint"),
    zoom: () => get("stage").dispatchEvent(new WheelEvent("wheel", { deltaY: value, clientX: x + width / 2, clientY: y + pick * height })),
    cancel: () => get("cancel").click(),
  };
  actions[action]();
  return get("input").value;
}

/** Runs in the page: Back or Forward. */
function go(steps) {
  return new Promise((done, fail) => {
    addEventListener("popstate", () => done());
    setTimeout(() => fail(new Error(`there is no step at ${steps}`)), 20_000);
    history.go(steps);
  });
}

/** Runs in the page. */
async function settle() {
  const pause = (time) => new Promise((done) => setTimeout(done, time));
  for (let calm = 0; calm < 3; calm = document.body.ariaBusy === "false" ? calm + 1 : 0) await pause(20);
  return document.getElementById("input").value;
}

/** Runs in the page: presses the buttons, and takes what they would have handed to the browser. */
async function press() {
  const get = (id) => document.getElementById(id);
  const blobs = new Map();
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => {
    const address = createObjectURL(blob);
    blobs.set(address, blob);
    return address;
  };
  const taken = (id) =>
    new Promise((done) => {
      HTMLAnchorElement.prototype.click = function () {
        done(blobs.get(this.href));
      };
      navigator.clipboard.write = async ([item]) => done(await item.getType("text/plain"));
      get(id).click();
    });
  const base64 = async (blob) => btoa(Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
  const command = await (await taken("copy")).text();
  const link = await (await taken("link")).text();
  const [png, svg] = [await base64(await taken("png")), await base64(await taken("svg"))];
  URL.createObjectURL = createObjectURL;
  const rows = [...get("answer").querySelectorAll("tr")].map((row) => [...row.cells].map((cell) => cell.textContent).join());
  const box = { text: get("command").value, isMarked: !get("command-draft").hidden };
  return { command, link, png, svg, box, answer: rows.length ? rows.join("\n") : get("answer").textContent, isInputMarked: !get("input-draft").hidden };
}

/** Everything that the page hands out belongs to the picture that it shows. */
async function check(driver, typed, story) {
  if (!(await driver.run(() => document.getElementById("picture").naturalWidth))) return false;
  const { command, link, png, svg, box, answer, isInputMarked } = await driver.run(press);
  const fields = new URLSearchParams(new URL(link).hash.slice(1));
  const input = fields.get("input") ?? "";
  const printed = shell(`${command} -o out.png -o out.svg`, input).toString().trimEnd();
  const [wantedPng, wantedSvg] = ["out.png", "out.svg"].map((name) => readFileSync(join(folder, name), "base64"));
  assert.ok(await driver.run(isShown, wantedPng), `the picture is not that of ${command}, after ${story}`);
  assert.ok(png === wantedPng && svg === wantedSvg, `a download is not that of ${command}, after ${story}`);
  assert.equal(answer, printed, story);
  assert.ok(command.startsWith(fields.get("command")), `${link} for ${command}, after ${story}`);
  assert.ok(box.isMarked || box.text.trim() === command, `an unmarked draft, ${box.text}, after ${story}`);
  assert.ok(isInputMarked || !input || input === typed, `an unmarked Input, after ${story}`);
  return true;
}

/** The driver has `run(function, argument)` and `reload()`. */
export async function walk(driver, seed, length) {
  let random = seed;
  const chance = () => (random = (Math.imul(random, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const oneOf = (items) => items[Math.floor(chance() * items.length)];
  const VALUES = { paste: TEXTS, type: ["\n", "\n7", " "], draft: [" ", " --ti"], enter: COMMANDS, drop: Object.entries(FILES), zoom: [-300, -150, 200] };
  const ACTIONS = ["paste", "paste", "type", "draft", "enter", "drop", "tab", "tab", "example", "chip", "chip", "zoom", "zoom", "cancel"];
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);

  const steps = [];
  /** What the user put into the Input, while it should still be there. */
  let own;
  let pictures = 0;
  await driver.run(settle);
  const first = await driver.run(() => history.state.id);
  for (let step = 0; step < length; step++) {
    const story = () => `seed ${seed}: ${steps.slice(-14).join(" | ")}`;
    // Several actions in a row overtake each other's pictures.
    for (let count = 1 + Math.floor(3 * chance()); count > 0; count--) {
      const action = oneOf(ACTIONS);
      const value = oneOf(VALUES[action] ?? [""]);
      steps.push(`${action} ${JSON.stringify(value).slice(0, 24)}`);
      const text = await driver.run(perform, [action, value, chance()]);
      if (action === "paste" || action === "type") own = text;
      if (action === "example" && own?.trim() && text !== own) {
        await driver.run(settle);
        await driver.run(go, -1);
        assert.equal(await driver.run(settle), own, `Back after ${story()}`);
        steps.push("back");
      }
    }
    // A button takes up what was typed.
    await driver.run(() => document.getElementById("copy").click());
    let text = await driver.run(settle);

    const leap = chance();
    if (leap < 0.1) {
      steps.push("reload");
      await driver.reload();
      assert.equal(await driver.run(settle), text, story());
    } else if (leap < 0.25 && (await driver.run(() => history.state?.id)) !== first) {
      steps.push("back, forward");
      await driver.run(go, -1);
      await check(driver, await driver.run(settle), story());
      await driver.run(go, 1);
      assert.equal(await driver.run(settle), text, story());
    }
    text = await driver.run(settle);
    if (own?.trim()) assert.equal(text, own, story());
    else own = undefined;
    pictures += await check(driver, text, story());
  }
  assert.ok(pictures > length / 2, `only ${pictures} pictures`);
}

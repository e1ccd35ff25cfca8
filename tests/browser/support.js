// The page in a real browser, on either host. It is Chromium, or Firefox if PAGE_BROWSER is "firefox". Playwright is held at
// a version that drives Firefox ESR as it comes.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";
import { folder, isShown, serve, shell, which } from "./hosts.js";

export const isFirefox = process.env.PAGE_BROWSER === "firefox";
const downloadsPath = mkdtempSync(join(tmpdir(), "curvefig-"));
const firefoxUserPrefs = { "dom.events.testing.asyncClipboard": true };
const browser = await (isFirefox
  ? firefox.launch({ channel: "moz-firefox", executablePath: which("firefox-esr"), firefoxUserPrefs, downloadsPath })
  : chromium.launch({ executablePath: which("chromium"), args: ["--disable-gpu", "--disable-quic"] }));
after(async () => {
  await browser.close();
  rmSync(downloadsPath, { recursive: true });
});

/** Firefox does not tell its driver about the download of a blob, so this waits for the file. */
async function downloaded() {
  for (let tries = 0; tries < 600; tries++) {
    await pause(100);
    const [name, ...parts] = readdirSync(downloadsPath);
    const bytes = name && !parts.length && !name.endsWith(".part") ? readFileSync(join(downloadsPath, name)) : [];
    if (!bytes.length) continue;
    rmSync(join(downloadsPath, name));
    return { name, bytes };
  }
  assert.fail("nothing was downloaded");
}

export const CLIPBOARD = isFirefox ? {} : { permissions: ["clipboard-read", "clipboard-write"] };
/** For a test that needs what only Chromium lets a driver do. */
export const CHROMIUM_ONLY = { skip: isFirefox };

/** A test on both hosts. Firefox cannot be told to have fingers, or to prefer dark. */
export function both(name, call, options, check) {
  const skip = isFirefox && Boolean(options.hasTouch || options.colorScheme);
  for (const host of ["static", "view"]) test(`${host}: ${name}`, { skip }, async (t) => check(await open(t, host, call, options)));
}

/** Opens the page at a call, on the host "static" or "view". `before` prepares the page, and then nothing is waited for. */
export async function open(t, host, call = "", { before, ...options } = {}) {
  const { address, server } = await serve(t, host, call);
  const context = await browser.newContext({ viewport: { width: 1300, height: 760 }, locale: "en-US", ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => request.url().replace("blob:", "").startsWith(new URL(address).origin) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const [box, input] = [page.locator("#command"), page.locator("#input")];
  const viewer = {
    page, box, input, server, address, context,
    button: (name) => page.getByRole("button", { name, exact: true }),
    chip: (group, name) => page.getByRole("group", { name: group, exact: true }).getByRole("button", { name, exact: true }),
    /** Waits for the last picture, and gives its command. */
    async settled(pause = 30) {
      await page.evaluate((pause) => new Promise((done) => requestAnimationFrame(() => setTimeout(done, pause))), pause);
      await page.waitForSelector("body[aria-busy=false]", { timeout: 120_000 });
      return box.inputValue();
    },
    /** Also checks that the command, run in a shell, draws the very pixels that are shown. */
    async shown(pause) {
      const command = await viewer.settled(pause);
      assert.equal(await page.getByRole("alert").textContent(), "");
      const isSame = await page.evaluate(isShown, shell(`${command} -o -`, await input.inputValue()).toString("base64"));
      assert.ok(isSame, command);
      return command;
    },
    async edit(command) {
      await box.fill(command);
      await box.press("Enter");
      return viewer.settled();
    },
    async download(name) {
      if (isFirefox) return viewer.button(name).click().then(downloaded);
      const [file] = await Promise.all([page.waitForEvent("download", { timeout: 120_000 }), viewer.button(name).click()]);
      return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
    },
    async copied(name) {
      await page.evaluate(() => document.getElementById("notice").replaceChildren());
      await viewer.button(name).click();
      await page.locator("#notice:not(:empty)").waitFor();
      return page.evaluate(() => navigator.clipboard.readText());
    },
    /** Firefox's driver makes two single clicks of it. */
    doubleClick: (x, y) => (isFirefox ? page.dispatchEvent("#stage", "dblclick", { clientX: x, clientY: y }) : page.mouse.dblclick(x, y)),
    /** `fill` cannot replace the text of a number field in Firefox. */
    async retype(field, text) {
      await field.press("ControlOrMeta+a");
      await field.pressSequentially(text);
    },
    /** A point of the stage, as shares of its sides. */
    async at(across, down) {
      const { x, y, width, height } = await page.locator("#stage").boundingBox();
      return [Math.round(x + across * width), Math.round(y + down * height)];
    },
    says: (role, hasText) => page.getByRole(role).filter({ hasText }).waitFor({ timeout: 10_000 }),
  };
  await before?.(page);
  await page.goto(server || !call ? address : `${address}#${new URLSearchParams({ command: call })}`);
  if (before) return viewer;
  await viewer.settled();
  if (!server && call.includes("hours.csv")) {
    await page.getByLabel("Open a file").setInputFiles(join(folder, "hours.csv"));
    await viewer.settled();
  }
  return viewer;
}

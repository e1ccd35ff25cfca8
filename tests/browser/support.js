// The page in real Chromium, on either host. CURVEFIG and CHROMIUM name the programs.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFile, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const root = resolve(import.meta.dirname, "../..");
const program = resolve(process.env.CURVEFIG ?? join(root, "target/debug/curvefig"));
export const which = (name) => process.env[name.split("-")[0].toUpperCase()] ?? execFileSync("which", [name], { encoding: "utf8" }).trim();

export const folder = mkdtempSync(join(tmpdir(), "curvefig-"));
const halfHours = Array.from({ length: 4000 }, (_, n) => `${new Date(Date.UTC(2014, 10, 2) + n * 18e5).toISOString().slice(0, 19)},${n % 48}`);
writeFileSync(join(folder, "hours.csv"), ["time,load", ...halfHours].join("\n"));
writeFileSync(join(folder, "secret.csv"), "1\n2\n");

export const shell = (command, input = "") =>
  execFileSync("/bin/sh", ["-c", command], { cwd: folder, env: { PATH: dirname(program) }, input, maxBuffer: 1e8, stdio: "pipe" });

// A plain file server, with the site under a path and no header but the types that browsers insist on.
const files = createServer((request, response) => {
  const name = request.url.replace("/some/path/", "") || "index.html";
  const type = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" }[extname(name)] ?? "application/octet-stream";
  readFile(join(root, "web/dist", name), (error, bytes) => response.writeHead(error ? 404 : 200, { "Content-Type": type }).end(bytes));
});
await once(files.listen(0, "127.0.0.1"), "listening");
export const site = `http://127.0.0.1:${files.address().port}/some/path/`;

const browser = await chromium.launch({ executablePath: which("chromium"), args: ["--disable-gpu", "--disable-quic"] });
after(async () => {
  await browser.close();
  files.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/** Opens the page at a call, on the host "static" or "view". */
export async function open(t, host, call = "", options = {}) {
  const server = host === "view" && spawn(program, ["view", "--no-open", ...call.split(" ").filter(Boolean)], { cwd: folder });
  const [address] = server ? await once(createInterface(server.stdout), "line") : [site];
  const context = await browser.newContext({ viewport: { width: 1300, height: 760 }, locale: "en-US", ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => request.url().replace("blob:", "").startsWith(new URL(address).origin) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    if (server) server.kill();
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
      const isSame = await page.evaluate(async (file) => {
        const drawn = Object.assign(new Image(), { src: `data:image/png;base64,${file}` });
        await drawn.decode();
        const [a, b] = [drawn, document.getElementById("picture")].map((image) => {
          const canvas = Object.assign(document.createElement("canvas"), { width: image.naturalWidth, height: image.naturalHeight });
          canvas.getContext("2d").drawImage(image, 0, 0);
          return canvas.toDataURL();
        });
        return a === b;
      }, shell(`${command} -o -`, await input.inputValue()).toString("base64"));
      assert.ok(isSame, command);
      return command;
    },
    async edit(command) {
      await box.fill(command);
      await box.press("Enter");
      return viewer.settled();
    },
    async download(name) {
      const [file] = await Promise.all([page.waitForEvent("download", { timeout: 120_000 }), viewer.button(name).click()]);
      return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
    },
    async copied(name) {
      await page.evaluate(() => document.getElementById("notice").replaceChildren());
      await viewer.button(name).click();
      await page.locator("#notice:not(:empty)").waitFor();
      return page.evaluate(() => navigator.clipboard.readText());
    },
    /** A point of the stage, as shares of its sides. */
    async at(across, down) {
      const { x, y, width, height } = await page.locator("#stage").boundingBox();
      return [Math.round(x + across * width), Math.round(y + down * height)];
    },
    says: (role, hasText) => page.getByRole(role).filter({ hasText }).waitFor({ timeout: 10_000 }),
  };
  await page.goto(server || !call ? address : `${address}#${new URLSearchParams({ command: call })}`);
  await viewer.settled();
  if (!server && call.includes("hours.csv")) {
    await page.getByLabel("Open a file").setInputFiles(join(folder, "hours.csv"));
    await viewer.settled();
  }
  return viewer;
}

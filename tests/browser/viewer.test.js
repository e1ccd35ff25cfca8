// The viewer in real Chromium. CURVEFIG and CHROMIUM name the programs.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const program = resolve(process.env.CURVEFIG ?? "../../target/debug/curvefig");
const folder = mkdtempSync(join(tmpdir(), "curvefig-"));
const halfHours = Array.from({ length: 4000 }, (_, n) => `${new Date(Date.UTC(2014, 10, 2) + n * 18e5).toISOString().slice(0, 19)},${n % 48}`);
writeFileSync(join(folder, "load.csv"), ["time,load", ...halfHours].join("\n"));
writeFileSync(join(folder, "secret.csv"), "1\n2\n");

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const shell = (command) =>
  execFileSync("/bin/sh", ["-c", command], { cwd: folder, env: { PATH: dirname(program) }, maxBuffer: 1e8, stdio: "pipe" });

async function open(t, call = "", options = {}) {
  const server = spawn(program, ["view", "--no-open", ...call.split(" ").filter(Boolean)], { cwd: folder });
  const [address] = await once(createInterface(server.stdout), "line");
  const context = await browser.newContext({ viewport: { width: 1000, height: 700 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => request.url().replace("blob:", "").startsWith(new URL(address).origin) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    server.kill();
    assert.deepEqual(faults, []);
  });
  const box = page.getByRole("textbox", { name: "Command" });
  const viewer = {
    page, box, server, address, context,
    button: (name) => page.getByRole("button", { name, exact: true }),
    /** Waits for the last picture, and gives its command. */
    async settled() {
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 30))));
      await page.waitForSelector("body[aria-busy=false]");
      return box.inputValue();
    },
    /** Also checks that the command, run in a shell, draws the very pixels that are shown. */
    async shown() {
      const command = await viewer.settled();
      const isSame = await page.evaluate(async (file) => {
        const drawn = Object.assign(new Image(), { src: `data:image/png;base64,${file}` });
        await drawn.decode();
        const [a, b] = [drawn, document.getElementById("picture")].map((image) => {
          const canvas = Object.assign(document.createElement("canvas"), { width: image.naturalWidth, height: image.naturalHeight });
          canvas.getContext("2d").drawImage(image, 0, 0);
          return canvas.toDataURL();
        });
        return a === b;
      }, shell(`${command} -o -`).toString("base64"));
      assert.ok(isSame, command);
      return command;
    },
    async edit(command) {
      await box.fill(command);
      await box.press("Enter");
      return viewer.settled();
    },
    says: (role, hasText) => page.getByRole(role).filter({ hasText }).waitFor({ timeout: 10_000 }),
  };
  await page.goto(address);
  await viewer.settled();
  return viewer;
}

const view = (command) => command.match(/--view (\S+)/)[1].split(",").map(Number);
const width = (command) => view(command)[2] - view(command)[0];
const assertNear = (ratio, expected) => assert.ok(Math.abs(ratio / expected - 1) < 0.05, `${ratio} is not near ${expected}`);

test("a dive goes from the whole to single segments, and the address keeps it", async (t) => {
  const { page, shown, settled, button, context } = await open(t);
  const whole = await shown();
  assert.match(whole, /^curvefig dragon 62 --size 1000x\d+$/);
  await page.mouse.move(500, 200);
  await page.mouse.wheel(0, -600);
  const near = await shown();
  await page.waitForTimeout(600);
  await page.mouse.dblclick(500, 200);
  const nearer = await shown();
  assertNear(width(near) / width(nearer), 2);

  await page.reload();
  assert.equal(await shown(), nearer);
  const other = await context.newPage();
  await other.goto(page.url());
  await other.waitForSelector("body[aria-busy=false]");
  assert.equal(await other.getByRole("textbox").inputValue(), nearer);
  await other.close();
  await page.goBack();
  assert.equal(await settled(), near);

  await page.mouse.down();
  await page.mouse.move(750, 200, { steps: 10 });
  await page.mouse.up();
  const dragged = await shown();
  assertNear(view(near)[0] - view(dragged)[0], width(near) / 4);
  for (let turn = 0; turn < 50; turn++) await page.mouse.wheel(0, -120);
  assert.ok(width(await shown()) < 5);
  await button("Fit").click();
  assert.equal(await shown(), whole);
});

test("after 1,000 quick gestures few pictures were asked for, and the last is right", async (t) => {
  const { page, shown } = await open(t, "dragon 62 --view 0,0,100000,60000");
  let requests = 0;
  page.on("request", (request) => (requests += request.url().endsWith("picture")));
  await page.evaluate(async () => {
    for (let turn = 0; turn < 1000; turn++) {
      document.getElementById("stage").dispatchEvent(new WheelEvent("wheel", { deltaY: turn % 2 ? -10.3 : 10, clientX: 500, clientY: 300 }));
      if (turn % 20 === 0) await new Promise((done) => setTimeout(done));
    }
  });
  assertNear(width(await shown()), 50_000);
  assert.ok(requests < 60, `${requests} requests`);
});

test("fingers pinch and tap on a dark phone", async (t) => {
  const phone = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true, colorScheme: "dark" };
  const { page, shown, context, says } = await open(t, "dragon 40 --view 0,0,3600,4000", phone);
  const before = await shown();
  assert.match(before, /--size 360x\d+ --pixel-ratio 2 --theme dark/);
  const device = await context.newCDPSession(page);
  const touch = (type, gap) => device.send("Input.dispatchTouchEvent", { type, touchPoints: gap ? [{ x: 180 - gap, y: 200 }, { x: 180 + gap, y: 200 }] : [] });
  await touch("touchStart", 40);
  for (const gap of [60, 90, 120]) await touch("touchMove", gap);
  await touch("touchEnd");
  assertNear(width(before) / width(await shown()), 3);
  await page.touchscreen.tap(100, 100);
  await says("status", /^x /);
  for (const control of await page.locator("button, textarea").all()) {
    const { x, width } = await control.boundingBox();
    assert.ok(x >= 0 && x + width <= 360);
  }
});

test("keys alone zoom, pan, read and edit", async (t) => {
  const { page, shown, says } = await open(t, "zorder 32");
  for (let press = 0; press < 33; press++) await page.keyboard.press("+");
  const deep = await shown();
  const [, first, last] = deep.match(/--rows (\d+)-(\d+)/);
  assert.equal(last - first, 1);
  await page.keyboard.press("ArrowDown");
  assert.equal((await shown()).match(/--rows (\d+)/)[1] - first, 1);
  await page.keyboard.press("Shift+ArrowLeft");
  await says("status", /^index [\d,]{20,}/);
  await page.keyboard.press("0");
  assert.doesNotMatch(await shown(), /--rows/);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("dragon 10\n");
  assert.match(await shown(), /^curvefig dragon 10 /);
});

test("a heatmap tells dates, and descends into a quadrant and back", async (t) => {
  const { page, shown, says } = await open(t, "heatmap load.csv");
  const whole = await shown();
  await says("log", "read 4,000 values");
  await page.mouse.move(250, 100);
  await says("status", /2014-11-\d\d \d\d:\d0\s+value \d+/);
  await page.mouse.click(250, 100);
  const quadrant = await shown();
  assert.match(quadrant, /--window 2014-11-02T00:00:00\.\.2014-11-23T07:30:00 /);
  await page.keyboard.press("+");
  assert.notEqual(await shown(), quadrant);
  await page.reload();
  await shown();
  for (const parent of [quadrant, whole]) {
    await page.keyboard.press("-");
    assert.equal(await shown(), parent);
  }
});

test("an edit draws, and a wrong one keeps the picture", async (t) => {
  const { page, edit, shown, says, box } = await open(t);
  const markup = "<img src=x onerror=alert(1)>";
  await edit(`zorder 3 --title '제목 ${markup}' --legend-label a --panel-title a --panel-title '${markup}'`);
  const good = await shown();
  await says("log", markup);
  await edit(`zorder '${markup}'`);
  await says("alert", `invalid value '${markup}'`);
  assert.equal(await page.locator("img[src=x]").count(), 0);
  await box.press("Escape");
  assert.equal(await shown(), good);
  assert.equal(await page.getByRole("alert").textContent(), "");
});

test("the buttons copy the command and download what it draws", async (t) => {
  const { page, button, settled } = await open(t, "dragon 9", { permissions: ["clipboard-read", "clipboard-write"] });
  await button("Zoom in").click();
  const command = await settled();
  for (const format of ["png", "svg"]) {
    const [file] = await Promise.all([page.waitForEvent("download"), button(format.toUpperCase()).click()]);
    assert.equal(file.suggestedFilename(), `dragon-9.${format}`);
    assert.ok(readFileSync(await file.path()).equals(shell(`${command} -o - --format ${format}`)));
  }
  await button("Copy").click();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), command);
});

test("a slow picture shows progress and gives way, and the end of the program is told", async (t) => {
  const { page, box, edit, server, says } = await open(t);
  const curves = Array.from({ length: 900 }, (_, n) => `--curve ${n * 1000003},${n * n * 1009},0,62`);
  await box.fill(`dragon --squares ${curves.join(" ")}`);
  await box.press("Enter");
  await page.getByRole("progressbar", { name: "counting" }).waitFor();
  assert.match(await edit("dragon 5"), /^curvefig dragon 5 /);
  await page.getByRole("progressbar").waitFor({ state: "hidden" });
  server.kill();
  await says("alert", "has ended");
});

test("the page cannot write, read other files, or pass a limit", async (t) => {
  const { edit, says } = await open(t, "heatmap load.csv");
  for (const [command, error] of [
    ["dragon 3 -o new.png", "writes no file"],
    ["heatmap secret.csv", "secret.csv: the viewer reads only"],
    ["dragon 3 --size 99999", "2^27 px"],
    ["dragon 3 --font secret.csv", "reads only"],
    [`dragon 3 --alt ${"a".repeat(70_000)}`, "64 KiB"],
    ["heatmap load.csv --labels secret.csv", "reads only"],
  ]) {
    await edit(command);
    await says("alert", error);
  }
  assert.deepEqual(readdirSync(folder), ["load.csv", "secret.csv"]);
});

test("a wrong token, another host name and another site are refused", async (t) => {
  const { address, context } = await open(t);
  const page = await context.newPage();
  assert.equal((await page.goto(new URL(address).origin + "/0/")).status(), 403);
  // Chromium itself resolves every name under .localhost to this machine.
  assert.equal((await page.goto(address.replace("127.0.0.1", "other.localhost"))).status(), 403);

  const site = createServer((_, response) => response.setHeader("Content-Type", "text/html").end("another site"));
  t.after(() => site.close());
  await once(site.listen(0, "127.0.0.1"), "listening");
  await page.goto(`http://127.0.0.1:${site.address().port}/`);
  const submit = (action) => document.body.appendChild(Object.assign(document.createElement("form"), { action, method: "post" })).submit();
  const [response] = await Promise.all([page.waitForResponse(`${address}picture`), page.evaluate(submit, `${address}picture`)]);
  assert.equal(response.status(), 403);
});

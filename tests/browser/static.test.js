// What only the static site does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { CLIPBOARD, folder, open, root, shell, site, which } from "./support.js";

test("each figure of the gallery downloads as the program's file", async (t) => {
  execFileSync(join(root, "target/debug/examples/sample_data"), { cwd: folder, stdio: "pipe" });
  const { page, edit, download, settled } = await open(t, "static", "heatmap hours.csv");
  await page.getByLabel("Open a file").setInputFiles(readdirSync(folder).map((name) => join(folder, name)));
  await settled();
  const calls = [...readFileSync(join(root, "output/README.md"), "utf8").matchAll(/`(curvefig .*?) -o \S+\.(\w+)`/g)];
  assert.ok(calls.length > 30);
  for (const [, call, format] of calls) {
    const command = await edit(call);
    const { bytes } = await download({ svg: "SVG", gif: "GIF" }[format] ?? "PNG");
    assert.ok(bytes.equals(shell(`${command} -o - --format ${format}`)), command);
  }
});

// People have published links like these. They must always open.
for (const { hash, own, answer } of JSON.parse(readFileSync(join(root, "tests/stored/links.json"), "utf8"))) {
  test(`a stored link opens: ${own}`, async (t) => {
    const { page, shown } = await open(t, "static");
    await page.goto(site + hash);
    assert.ok((await shown()).startsWith(own));
    assert.equal(await page.locator("#answer").textContent(), answer);
  });
}

test("a link holds the command and the input, or says what it leaves out", async (t) => {
  const { page, input, edit, copied, shown } = await open(t, "static", "heatmap hours.csv", CLIPBOARD);
  assert.equal(await copied("Link"), `${site}#command=curvefig+heatmap+hours.csv`);
  assert.match(await page.locator("#notice").innerText(), /file is left out/);
  await input.fill(`${"1.25,".repeat(9000)}1`);
  assert.equal(await copied("Link"), `${site}#command=curvefig+heatmap`);
  assert.match(await page.locator("#notice").innerText(), /too long/);
  await copied("Copy");
  assert.match(await page.locator("#notice").innerText(), /standard input/);

  await input.fill("3 2 3");
  const command = await edit("zorder --steps --title 'Z & 순서 100%+'");
  const link = await copied("Link");
  await page.goto("about:blank");
  await page.goto(link);
  assert.equal(await shown(), command);
  assert.equal(await input.inputValue(), "3 2 3");
  assert.ok(link.includes("&input=") && !page.url().includes("input="));
});

test("a pasted input is in no address, and a reload restores it", async (t) => {
  const { page, context, input, shown, settled } = await open(t, "static");
  const paste = (text) => input.evaluate((box, text) => Object.assign(box, { value: text }).dispatchEvent(new Event("input")), text);
  const tables = ["salary\n731.25\n842.5\n", `wage\n${`953.75${"0".repeat(294)}\n`.repeat(2000)}`];
  for (const table of tables) {
    await paste(table);
    await shown(500);
    await page.reload();
    await shown();
    assert.ok((await input.inputValue()) === table);
  }
  await paste("salary\n731.25\noops\n3\n");
  await settled(500);
  await page.reload();
  await settled();
  assert.equal(await input.inputValue(), "salary\n731.25\noops\n3\n");
  const { entries } = await (await context.newCDPSession(page)).send("Page.getNavigationHistory");
  assert.ok(entries.some(({ url }) => url.includes("heatmap")));
  assert.doesNotMatch(JSON.stringify(entries), /salary|wage|731\.25|953\.75/);
});

test("the page goes on after its worker fails, with the input kept", async (t) => {
  const { page, input, edit, says, shown } = await open(t, "static");
  await input.fill("5 5 0 3");
  await shown(400);
  await page.locator("nav img").nth(3).waitFor();
  await page.workers()[0].evaluate(() => {
    self.Blob = function () {
      throw new RangeError("out of memory");
    };
  });
  await edit("squares --show numbers");
  await says("alert", "ran out of memory");
  await edit("squares --show numbers");
  await shown();
  assert.equal(await page.getByLabel("Answer").innerText(), "3");
});

test("indices past 32 bits give the program's picture", async (t) => {
  writeFileSync(join(folder, "wide.csv"), "1\n2\n3\n4\n5\n");
  const { page, edit, shown, input } = await open(t, "static");
  await page.getByLabel("Open a file").setInputFiles(join(folder, "wide.csv"));
  await shown(200);
  await input.fill("at,value\n0,1\n70000000000,2\n9000000000000000000,3\n");
  for (const command of ["heatmap --index-column at", "heatmap wide.csv --window 0..9000000000000000000", "dragon 62 --squares", "zorder 32 4000000000 4294967295 --bits"]) {
    await edit(command);
    await shown();
  }
});

test("Firefox draws and downloads", async (t) => {
  const extraPrefsFirefox = { "browser.download.folderList": 2, "browser.download.dir": folder };
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath: which("firefox-esr"), extraPrefsFirefox });
  t.after(() => firefox.close());
  const page = await firefox.newPage();
  await page.goto(`${site}#command=squares+--width+400&input=5+5+0+3`);
  await page.waitForFunction(() => document.getElementById("answer").textContent === "3", { timeout: 120_000 });
  await page.click("#png");
  const [file, wanted] = [join(folder, "squares.png"), shell("curvefig squares --width 400 -o -", "5 5 0 3")];
  for (let tries = 0; !(existsSync(file) && readFileSync(file).equals(wanted)); tries++) await pause(100), assert.ok(tries < 300);
});

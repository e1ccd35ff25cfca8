// What only the static site does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { folder, root, shell, site } from "./hosts.js";
import { CHROMIUM_ONLY, CLIPBOARD, open } from "./support.js";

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

  await edit("squares");
  await input.fill("5 5 0 3");
  await shown(400);
  await input.fill("5 5 0 x");
  assert.equal(await copied("Link"), `${site}#command=curvefig+squares&input=5+5+0+3`);

  await input.fill("3 2 3");
  const command = await edit("zorder --steps --title 'Z & 순서 100%+'");
  const link = await copied("Link");
  await page.goto("about:blank");
  await page.goto(link);
  assert.equal(await shown(), command);
  assert.equal(await input.inputValue(), "3 2 3");
  assert.ok(link.includes("&input=") && !page.url().includes("input="));
});

test("a pasted input is in no address, and a reload restores it", CHROMIUM_ONLY, async (t) => {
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

test("the page goes on after its worker fails, with the input kept", CHROMIUM_ONLY, async (t) => {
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

test("the files are named by their content, and are under 4 MB gzipped", () => {
  const names = readdirSync(join(root, "web/dist")).filter((name) => !name.includes("LICENSE"));
  assert.deepEqual(names.filter((name) => !/^[a-z]+\.\d+\.(js|css|wasm)$/.test(name)), ["index.html"]);
  const size = names.reduce((sum, name) => sum + gzipSync(readFileSync(join(root, "web/dist", name))).length, 0);
  assert.ok(size < 4e6, `${size} bytes`);
});

/** Opens the page with its WebAssembly held back, until `release` is called. */
async function loading(t) {
  let release;
  const released = new Promise((done) => (release = done));
  const viewer = await open(t, "static", "", { before: (page) => page.route("**/*.wasm", (route) => released.then(() => route.continue())) });
  await viewer.page.getByRole("progressbar").waitFor();
  return { ...viewer, release };
}

test("what is pasted while the page loads is drawn when it is ready", async (t) => {
  const { page, input, release, shown } = await loading(t);
  await input.fill("5 5 0 3");
  await page.waitForTimeout(400);
  release();
  assert.match(await shown(), /^curvefig squares /);
});

test("after a cancelled start the page rests, and its controls work", async (t) => {
  const { button, chip, release, settled, shown } = await loading(t);
  await button("Cancel").click();
  await settled();
  await button("Draw the figure").waitFor();
  release();
  await chip("Figure", "Twin").click();
  assert.match(await shown(), /^curvefig dragon 12 --twin /);
});

test("the mouse does not start slow work again after it was cancelled", async (t) => {
  const { page, box, edit, button, settled, at } = await open(t, "static");
  await edit("dragon 62 --angle 95 --size 7000");
  await box.fill("dragon 62 --animate loop --size 3000");
  await box.press("Enter");
  await button("Cancel").click();
  await settled();
  await page.evaluate(() => new MutationObserver(() => (window.hasWorked = true)).observe(document.body, { attributeFilter: ["aria-busy"] }));
  await page.mouse.move(...(await at(0.5, 0.5)), { steps: 5 });
  await page.waitForTimeout(1000);
  assert.equal(await page.evaluate(() => window.hasWorked), undefined);
});

for (const [cause, before] of [
  ["worker script could not be loaded", (page) => page.context().route("**/worker.*", (route) => route.abort())],
  ["cannot run the WebAssembly", (page) => page.addInitScript(() => delete globalThis.WebAssembly)],
  ["Check the connection", (page) => page.route("**/*.wasm", (route) => route.abort())],
]) {
  test(`a page that cannot start says why: ${cause}`, CHROMIUM_ONLY, async (t) => {
    const { says } = await open(t, "static", "", { before });
    await says("alert", cause);
  });
}

test("a page on plain http says why it cannot copy", async (t) => {
  const asOnHttp = () => {
    Object.defineProperty(window, "isSecureContext", { value: false });
    delete Navigator.prototype.clipboard;
  };
  const { button, says } = await open(t, "static", "", { before: (page) => page.addInitScript(asOnHttp) });
  await button("Copy").click();
  await says("alert", "plain http");
});

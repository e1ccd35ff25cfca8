// What the page does on both hosts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { folder, shell } from "./hosts.js";
import { CLIPBOARD, both, isFirefox } from "./support.js";

const SAMPLE = "3\n3 3 0 1\n4 2 1 3\n4 2 2 1\n";
const view = (command) => command.match(/--view (\S+)/)[1].split(",").map(Number);
const width = (command) => view(command)[2] - view(command)[0];
const assertNear = (ratio, expected) => assert.ok(Math.abs(ratio / expected - 1) < 0.05, `${ratio} is not near ${expected}`);

both("a dive goes from the whole to single segments, and the address keeps it", "dragon 62", {}, async (viewer) => {
  const { page, shown, settled, button, context, at } = viewer;
  const whole = await shown();
  assert.match(whole, /^curvefig dragon 62 --size \d+x\d+$/);
  await page.mouse.move(...(await at(0.5, 0.3)));
  await page.mouse.wheel(0, -600);
  const near = await shown();
  await page.waitForTimeout(600);
  await viewer.doubleClick(...(await at(0.5, 0.3)));
  const nearer = await shown();
  assertNear(width(near) / width(nearer), 2);

  await page.reload();
  assert.equal(await shown(), nearer);
  const other = await context.newPage();
  await other.goto(page.url());
  await other.waitForSelector("body[aria-busy=false]");
  assert.equal(await other.getByRole("textbox", { name: "Command" }).inputValue(), nearer);
  await other.close();
  await page.goBack();
  assert.equal(await settled(), near);

  await page.mouse.down();
  await page.mouse.move(...(await at(0.75, 0.3)), { steps: 10 });
  await page.mouse.up();
  const dragged = await shown();
  assertNear(view(near)[0] - view(dragged)[0], width(near) / 4);
  for (let turn = 0; turn < 50; turn++) await page.mouse.wheel(0, -120);
  const deepest = await shown();
  assert.ok(width(deepest) < 6);
  await button("Fit").click();
  assert.equal(await shown(), whole);
  await page.goBack();
  assert.equal(await settled(), deepest);
});

both("a lattice point stays under the pointer in every frame", "dragon 62 --view -377475049,821045957,-377475035,821045967", {}, async ({ page, at, settled }) => {
  // Rings a lattice point in a colour of its own, and finds the ring in each picture.
  await page.locator("#command").fill(`${await settled()} --mark=-377475042,821045962 --accent lime`);
  await page.locator("#command").press("Enter");
  await settled();
  await page.evaluate(() => {
    const centres = new WeakMap();
    window.ring = () => {
      const image = document.getElementById("picture");
      const { naturalWidth: width, naturalHeight: height } = image;
      if (!centres.has(image)) {
        const pen = new OffscreenCanvas(width, height).getContext("2d");
        pen.drawImage(image, 0, 0);
        const [pixels, sum] = [pen.getImageData(0, 0, width, height).data, [0, 0, 0]];
        for (let n = 0; n < width * height; n++) {
          if (pixels[4 * n + 1] - Math.max(pixels[4 * n], pixels[4 * n + 2]) < 200) continue;
          [(n % width) + 0.5, Math.floor(n / width) + 0.5, 1].forEach((part, axis) => (sum[axis] += part));
        }
        centres.set(image, [sum[0] / sum[2] / width, sum[1] / sum[2] / height]);
      }
      const [box, [across, down]] = [image.getBoundingClientRect(), centres.get(image)];
      return [box.x + across * box.width, box.y + down * box.height];
    };
  });
  const [x, y] = (await page.evaluate(() => window.ring())).map(Math.round);
  await page.mouse.move(x, y);
  await page.evaluate((pointer) => {
    Object.assign(window, { misses: [], pictures: new Set() });
    addEventListener("pointermove", (event) => (pointer = [event.clientX, event.clientY]));
    const frame = () => {
      window.misses.push(Math.hypot(...window.ring().map((place, axis) => place - pointer[axis])));
      window.pictures.add(document.getElementById("picture"));
      requestAnimationFrame(frame);
    };
    frame();
  }, [x, y]);
  const drag = async (from, [right, down]) => {
    await page.mouse.down();
    for (let step = 1; step <= 25; step++) await page.mouse.move(from[0] + right * step, from[1] + down * step), await page.waitForTimeout(20);
    await page.mouse.up();
    await settled(200);
  };
  await drag([x, y], [7, 3]);
  for (const turn of [-40, -40, 25, 60, 60, -15]) await page.mouse.wheel(0, turn), await settled();
  await drag([x + 175, y + 75], [-5, -4]);
  const [misses, pictures] = await page.evaluate(() => [window.misses, window.pictures.size]);
  assert.ok((await at(1, 0))[0] - (await at(0, 0))[0] > 14 * 60);
  assert.ok(pictures > 10 && Math.max(...misses) <= 2, `${pictures} pictures, and ${Math.max(...misses)} px off`);
});

both("after 1,000 quick gestures few pictures were drawn, and the last is right", "dragon 62 --view 0,0,100000,60000", {}, async ({ page, shown }) => {
  const pictures = await page.evaluate(async () => {
    let count = 0;
    new MutationObserver(() => count++).observe(document.getElementById("stage"), { childList: true });
    for (let turn = 0; turn < 1000; turn++) {
      document.getElementById("stage").dispatchEvent(new WheelEvent("wheel", { deltaY: turn % 2 ? -10.3 : 10, clientX: 500, clientY: 300 }));
      if (turn % 20 === 0) await new Promise((done) => setTimeout(done));
    }
    return count;
  });
  assertNear(width(await shown()), 50_000);
  assert.ok(pictures < 60, `${pictures} pictures`);
});

const PHONE = { viewport: { width: 320, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true, colorScheme: "dark", locale: "ko-KR" };
function tooSmallOnAPhone() {
  const visible = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.getClientRects().length);
  const buttons = visible("button:not(.mention), summary").filter((button) => Math.min(button.offsetWidth, button.offsetHeight) < 44);
  const fields = visible("textarea, input:not([type=file])").filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16);
  const cut = visible("#command").filter((box) => box.scrollHeight > box.clientHeight);
  return [...buttons, ...fields, ...cut].map((element) => element.outerHTML);
}
both("fingers pinch and tap on a small, dark, Korean phone", "dragon 40 --view 0,0,3600,1800", PHONE, async ({ page, shown, context, says, button, at }) => {
  const before = await shown();
  assert.match(before, /--size 320x\d+@2x --theme dark/);
  const [device, [x, y]] = [await context.newCDPSession(page), await at(0.5, 0.5)];
  const touch = (type, gap) => device.send("Input.dispatchTouchEvent", { type, touchPoints: gap ? [{ x: x - gap, y }, { x: x + gap, y }] : [] });
  await touch("touchStart", 40);
  for (const gap of [60, 90, 120]) await touch("touchMove", gap);
  await touch("touchEnd");
  assertNear(width(before) / width(await shown()), 3);
  await page.touchscreen.tap(x, y);
  await says("status", /^x .*(꼭짓점|커브)/s);
  for (const tab of ["정사각형 세기", "히트맵", "Z 순서", "드래곤 커브"]) {
    await button(tab).tap();
    assert.match(await shown(), tab === "드래곤 커브" ? /dragon 40/ : /--lang ko/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    const words = await page.locator("header button, nav button, #inputs label, #controls :is(legend, label, button), footer button").allInnerTexts();
    assert.deepEqual(words.filter((word) => /[A-Z][a-z]/.test(word)), ["English"]);
    assert.deepEqual(await page.evaluate(tooSmallOnAPhone), []);
  }
  await button("English").tap();
  await button("Copy").waitFor();
});

both("keys alone zoom, pan, read and edit", "zorder 32", {}, async ({ page, shown, says, settled }) => {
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
  await page.keyboard.press("f");
  assert.match(await settled(100), /--size 1300x/);
  await page.keyboard.press("/");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("dragon 10");
  await page.locator("#command").dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  assert.equal(await settled(), "dragon 10");
  await page.keyboard.press("Enter");
  assert.match(await shown(), /^curvefig dragon 10 /);
});

both("a heatmap tells dates, and goes into quadrants and back", "heatmap hours.csv", {}, async ({ page, shown, says, at }) => {
  const whole = await shown();
  await says("log", "read 4,000 values");
  await page.mouse.move(...(await at(0.2, 0.2)));
  await says("status", /2014-11-\d\d \d\d:\d0\s*value \d+/);
  await page.mouse.click(...(await at(0.2, 0.2)));
  const quadrant = await shown();
  assert.match(quadrant, /--window 2014-11-02T00:00:00\.\.2014-11-23T07:30:00 /);
  const alt = await page.locator("#picture").getAttribute("alt");
  for (const key of "+++---") await page.keyboard.press(key);
  await shown();
  assert.equal(await page.locator("#picture").getAttribute("alt"), alt);
  await page.keyboard.press("-");
  assert.equal(await shown(), whole);
});

both("an edit draws, a wrong one keeps the picture, and one that is under way is kept", "dragon 62", {}, async ({ page, edit, shown, settled, says, box, at }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await edit(`zorder 3 --title '제목 ${markup}' --legend-label a --panel-title a --panel-title '${markup}'`);
  const good = await shown();
  await says("log", markup);
  await edit(`zorder '${markup}'`);
  await says("alert", `invalid value "${markup}"`);
  assert.equal(await page.locator("img[src=x]").count(), 0);
  await box.press("Escape");
  assert.equal(await shown(), good);

  await box.fill("dragon 7 --ti");
  await page.mouse.move(...(await at(0.5, 0.5)));
  await page.mouse.wheel(0, -200);
  assert.equal(await settled(), "dragon 7 --ti");
  await edit("dragon --help");
  assert.match(await page.getByLabel("Answer").innerText(), /Usage: curvefig dragon/);
});

both("a pasted input becomes a figure, by controls alone", "", {}, async ({ page, shown, chip, box, edit, retype }) => {
  const input = page.getByRole("textbox", { name: "Input" });
  await input.fill(SAMPLE);
  assert.match(await shown(400), /^curvefig squares --size/);
  assert.equal(await page.getByLabel("Answer").innerText(), "4");
  await chip("Add", "Numbers").click();
  await chip("Size", "Blog").click();
  await page.getByLabel("Title").fill("백준 #15685");
  assert.match(await shown(400), /^curvefig squares (?=.*--show numbers)(?=.*--width 700).*--title '백준 #15685'/);
  await page.getByRole("navigation").getByRole("button", { name: "With directions" }).click();
  await shown();
  assert.equal(await input.inputValue(), SAMPLE);

  await edit("zorder 4 1 2 --steps --notation binary");
  assert.equal(await chip("Figure", "Steps").getAttribute("aria-pressed"), "true");
  assert.equal(await page.getByLabel("Column", { exact: true }).inputValue(), "2");
  await page.getByText("All options").click();
  assert.equal(await page.getByLabel("--notation").inputValue(), "binary");
  await page.getByLabel("--notation").selectOption("base4");
  const good = await shown();
  assert.match(good, /--notation base4/);

  await retype(page.getByLabel("Row", { exact: true }), "99");
  await page.locator(".control", { has: page.getByLabel("Row", { exact: true }) }).getByRole("alert").filter({ hasText: "99" }).waitFor();
  assert.match(await box.inputValue(), /zorder 4 99 2/);
  await retype(page.getByLabel("Row", { exact: true }), "1");
  assert.equal(await shown(400), good);

  await input.fill("3 7 7");
  assert.match(await shown(400), /zorder 3 7 7/);
  await page.getByRole("navigation").getByRole("button", { name: "Step by step" }).click();
  const [, width, height] = (await shown()).match(/^curvefig zorder 3 7 7 --steps --size (\d+)x(\d+)/);
  assert.ok(height < width * 0.6, "a row of panels has no blank bands");
  assert.equal(await page.getByLabel("Answer").innerText(), "63");
});

both("every example and every preset draws", "", {}, async ({ page, settled }) => {
  const isDrawn = async (button) => {
    await button.click();
    const command = await settled();
    assert.equal(await page.getByRole("alert").textContent(), "", command);
    assert.equal(await page.locator("#notes .warning").count(), 0, command);
  };
  await page.setViewportSize({ width: 1000, height: 600 });
  for (const tab of await page.locator("#tabs button").all()) {
    await isDrawn(tab);
    for (const example of await page.locator("nav button").all()) await isDrawn(example), await example.locator("img").waitFor();
    for (const group of await page.locator("#controls fieldset").all()) {
      await isDrawn(page.locator("nav button").first());
      for (const chip of await group.getByRole("button").filter({ hasNotText: /Grow|Unfold|Fold|Dive|Loop|Bytes|Entropy/ }).all()) await isDrawn(chip);
    }
  }
});

both("a dropped file is drawn, and its name works in the command", "", {}, async ({ page, shown, edit, settled }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([text], "hours.csv"));
    dropped.items.add(new File(["5 5 0 3"], "예제 1.txt".normalize("NFD")));
    return dropped;
  }, readFileSync(join(folder, "hours.csv"), "utf8"));
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
  await settled(200);
  await edit("heatmap hours.csv --wrap 1d");
  await shown();
  await edit("squares '예제 1.txt'");
  assert.equal(await page.getByLabel("Answer").innerText(), "3");
});

both("the buttons agree with the box, even before Enter", "dragon 9", CLIPBOARD, async ({ page, box, button, copied, download, edit }) => {
  await box.fill("dragon 8 --theme auto --exact");
  const command = await copied("Copy");
  assert.match(command, /^curvefig dragon 8 /);
  assert.deepEqual(await download("SVG"), { name: "dragon-8.svg", bytes: shell(`${command} -o -`) });
  assert.equal((await download("PNG")).name, "dragon-8.png");
  await box.fill("dragon 7 --size 300x200");
  assert.deepEqual(await download("PNG"), { name: "dragon-7.png", bytes: shell("curvefig dragon 7 --size 300x200 -o -") });
  await copied("Copy image");
  const pasted = async () => (await createImageBitmap(await (await navigator.clipboard.read())[0].getType("image/png"))).width;
  // Without a display, the clipboard of Firefox holds only text.
  if (!isFirefox) assert.equal(await page.evaluate(pasted), 300);

  assert.equal(await button("GIF").count(), 0);
  const moving = await edit("dragon 6 --animate grow --frames 10 --size 200");
  assert.ok((await download("GIF")).bytes.equals(shell(`${moving} -o -`)));
  // For a screenshot in Firefox the driver adds a style sheet, which the page's policy blocks and reports.
  if (isFirefox) return;
  const first = await page.locator("#picture").screenshot();
  for (let tries = 0; first.equals(await page.locator("#picture").screenshot()); tries++) assert.ok(tries < 50, "it does not play");
});

both("slow work shows progress, gives way, and can be cancelled", "dragon 9", {}, async ({ page, box, edit, button, shown }) => {
  const curves = Array.from({ length: 900 }, (_, n) => `--curve ${n * 1000003},${n * n * 1009},0,62`);
  const start = async () => {
    await box.fill(`dragon --squares ${curves.join(" ")}`);
    await box.press("Enter");
    await page.getByRole("progressbar", { name: "counting" }).waitFor();
  };
  await start();
  assert.match(await edit("dragon 5"), /^curvefig dragon 5 /);
  await start();
  await button("Cancel").click();
  assert.match(await shown(), /^curvefig dragon 5 /);
  await page.getByRole("progressbar").waitFor({ state: "hidden" });
});

both("Back is not lost to a wheel tick", "dragon 62 --size 3000", {}, async ({ page, edit, settled }) => {
  await edit("zorder 9");
  await page.evaluate(() => {
    addEventListener("popstate", () => document.getElementById("stage").dispatchEvent(new WheelEvent("wheel", { deltaY: -100, clientX: 500, clientY: 300 })));
    history.back();
  });
  assert.match(await settled(200), /^curvefig dragon 62 --size 3000 --view/);
});

both("a transparent picture lies on its own theme's colour, and fills a browser that is zoomed out", "dragon 5 --background transparent", { colorScheme: "dark", deviceScaleFactor: 0.5 }, async ({ page, shown }) => {
  await shown();
  assert.equal(await page.locator("#picture").evaluate((picture) => getComputedStyle(picture).backgroundColor), "rgb(255, 255, 255)");
  assertNear((await page.locator("#picture").boundingBox()).width, (await page.locator("#stage").boundingBox()).width);
});

both("the page cannot write, or pass a limit", "dragon 3", {}, async ({ edit, says }) => {
  for (const [command, error] of [
    ["dragon 3 -o new.png", "writes no file"],
    ["dragon 3 --size 99999", "2^27 px"],
    [`dragon 3 --alt ${"a".repeat(70_000)}`, "64 KiB"],
    ["squares", "Input box"],
  ]) {
    await edit(command);
    await says("alert", error);
  }
});

both("a drag moves the query among points, and the counts follow", "", {}, async ({ page, button, shown, settled, input }) => {
  await button("Points").click();
  await settled();
  await input.fill(`x,y\n${Array.from({ length: 400 }, (_, n) => `${n % 20},${Math.floor(n / 20)}`).join("\n")}`);
  await settled(400);
  await page.locator("#command").fill("points --layout z --chunks 25 --view 0,0,20,20 --query 1,1,4,4 --plain --size 400");
  await page.locator("#command").press("Enter");
  const before = await shown();
  const { x, y, width, height } = await page.locator("#picture").boundingBox();
  const to = (across, up) => page.mouse.move(x + (width * across) / 20, y + height * (1 - up / 20), { steps: 4 });
  const query = async () => (await shown()).match(/--query (\S+)/)[1].split(",").map((edge) => Math.round(edge * 2) / 2);
  const drag = async (from, end) => (await to(...from), await page.mouse.down(), await to(...end), await page.mouse.up(), query());

  await to(2.5, 2.5);
  await page.mouse.down();
  await to(10, 10);
  assert.deepEqual(await query(), [8.5, 8.5, 11.5, 11.5]);
  assert.match((await page.locator("#answer td").allTextContents()).join(), /z,4,16,100,9/);
  await page.mouse.up();
  await page.goBack();
  assert.equal(await settled(), before);
  assert.deepEqual(await drag([4, 2.5], [7.5, 3]), [1, 1, 7.5, 4]);
  assert.deepEqual(await drag([18, 18], [12.5, 15.5]), [12.5, 15.5, 18, 18]);
});

for (const deviceScaleFactor of [1.25, 1.75, 2.625]) {
  const options = { deviceScaleFactor, viewport: { width: 1001, height: 603 }, colorScheme: "light" };
  both(`a screen at ${deviceScaleFactor} shows the picture pixel for pixel`, "zorder 6", options, async ({ page, shown }) => {
    await shown();
    const isSame = await page.evaluate(async (file) => {
      const [picture, screen] = [document.getElementById("picture"), Object.assign(new Image(), { src: `data:image/png;base64,${file}` })];
      await screen.decode();
      const pixels = (image, x, y) => {
        const pen = new OffscreenCanvas(picture.naturalWidth - 8, picture.naturalHeight - 8).getContext("2d");
        pen.drawImage(image, -x - 4, -y - 4);
        return pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height).data;
      };
      const { x, y } = picture.getBoundingClientRect();
      const [own, seen] = [pixels(picture, 0, 0), pixels(screen, Math.round(x * devicePixelRatio), Math.round(y * devicePixelRatio))];
      return own.every((byte, place) => byte === seen[place]);
    }, (await page.screenshot()).toString("base64"));
    assert.ok(isSame);
  });
}

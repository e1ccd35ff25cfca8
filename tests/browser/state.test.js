// The page gives what it shows, and loses no input, whatever the user does.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder, shell } from "./hosts.js";
import { CLIPBOARD, both } from "./support.js";
import { walk } from "./walk.js";

const SAMPLE = "3\n3 3 0 1\n4 2 1 3\n4 2 2 1";
const series = (count, period) => Array.from({ length: count }, (_, n) => (n * n) % period).join("\n");

// SEEDS=1,2,3 takes other walks.
for (const seed of (process.env.SEEDS ?? "1,5").split(",")) {
  both(`after any actions, all that the page gives belongs to its picture: seed ${seed}`, "", { viewport: { width: 1000, height: 560 } }, async ({ page }) => {
    const run = (work, argument) => page.evaluate(work, argument);
    await walk({ run, reload: () => page.reload() }, Number(seed), 30);
  });
}

both("a draft in the box or the Input changes nothing that is taken away", "dragon 40", CLIPBOARD, async ({ page, box, input, at, settled, shown, copied, download }) => {
  for (const draft of [" ", " --twin"]) {
    await box.press("ControlOrMeta+End");
    await box.pressSequentially(draft);
    await page.mouse.move(...(await at(0.5, 0.4)));
    await page.mouse.wheel(0, -300);
    await settled(200);
    const command = await copied("Copy");
    assert.match(command, /^curvefig dragon 40 --view/);
    assert.ok((await download("PNG")).bytes.equals(shell(`${command} -o -`)));
    assert.equal(await page.getByText("Enter draws").isVisible(), draft !== " ");
  }
  await box.press("Escape");
  await input.fill(SAMPLE);
  const good = await shown(400);
  await input.fill(SAMPLE.replace("4 2 1", "4 2 l"));
  await settled(400);
  assert.match(await page.locator("#inputs").getByRole("alert").textContent(), /^the Input: line 3/);
  assert.ok((await download("PNG")).bytes.equals(shell(`${good} -o -`, SAMPLE)));
});

both("the file that was opened last is drawn, and one that was saved again is named", "", {}, async ({ page, shown, says, chip }) => {
  for (const [name, period] of [["taxi_data.csv", 13], ["data.csv", 29]]) {
    writeFileSync(join(folder, name), series(300, period));
    await page.getByLabel("Open a file").setInputFiles(join(folder, name));
    assert.match(await shown(100), new RegExp(`^curvefig heatmap ${name} `));
  }
  writeFileSync(join(folder, "data.csv"), series(20, 5));
  await chip("Layout", "Hilbert").click();
  await says("alert", "data.csv: This file was changed");
});

both("an input that is corrected or typed by hand is answered, and no tab replaces it", "", {}, async ({ page, input, button, settled, shown }) => {
  const answer = () => page.getByLabel("Answer").innerText();
  await button("Z-order").click();
  await input.fill("2 4 1");
  await settled(400);
  assert.match(await page.getByRole("alert").textContent(), /4/);
  await input.fill("2 3 1");
  await shown(400);
  assert.equal(await answer(), "11");

  await button("Dragon").click();
  await input.fill("");
  for (const part of ["3", "\n3 3", " 0 1\n4 2 1", " 3\n4 2 2 1"]) await input.pressSequentially(part), await settled(400);
  await shown();
  assert.equal(await answer(), "4");
  for (const tab of ["Heatmap", "Points", "Z-order", "Dragon", "Squares"]) {
    await button(tab).click();
    await settled();
    assert.equal(await input.inputValue(), SAMPLE);
  }
  await shown();

  await input.fill("5 5 0 3");
  await shown(400);
  await page.goBack();
  await shown(100);
  assert.deepEqual([await input.inputValue(), await answer()], [SAMPLE, "4"]);
});

both("a table that waits for its column is not lost, and an opened one follows to Points", "", {}, async ({ page, input, button, settled, shown }) => {
  const table = "a,b\n5,2\n3,9\n8,4";
  for (const text of [table, SAMPLE]) await input.fill(text), await settled(400);
  await page.goBack();
  await settled(100);
  assert.equal(await input.inputValue(), table);

  writeFileSync(join(folder, "two.csv"), table);
  await page.getByLabel("Open a file").setInputFiles(join(folder, "two.csv"));
  await settled(100);
  await button("Points").click();
  assert.match(await shown(), /^curvefig points two.csv /);
});

both("an erased row leaves the column", "zorder 3 2 3", {}, async ({ page, shown }) => {
  const [row, column] = ["Row", "Column"].map((name) => page.getByLabel(name, { exact: true }));
  await row.fill("");
  assert.match(await shown(500), /zorder 3 2 3 /);
  await row.pressSequentially("5");
  assert.match(await shown(400), /zorder 3 5 3 /);
  await row.fill("");
  await column.fill("");
  assert.match(await shown(400), /zorder 3 --size/);
});

both("columns are buttons, peaks are a table, and new data keeps only the look", "", {}, async ({ page, input, settled, shown, chip }) => {
  await input.fill(`wind,rain\n${Array.from({ length: 99 }, (_, n) => `${(n * n) % 7},${(n * n) % 11}`).join("\n")}`);
  await settled(400);
  assert.doesNotMatch(await page.getByRole("alert").textContent(), /--/);
  await page.getByRole("alert").getByRole("button", { name: "rain" }).click();
  await chip("Colours", "magma").click();
  await page.getByLabel("Highest peaks").fill("1");
  await shown(400);
  assert.deepEqual(await page.getByLabel("Answer").getByRole("columnheader").allTextContents(), ["row", "col", "first", "last", "value"]);
  await page.getByRole("button", { name: "Zoom in" }).click();
  assert.match(await shown(), /--value-column 2 .*--window/);
  await input.fill("7\n1\n5");
  assert.match(await shown(400), /^curvefig heatmap --color magma --top 1 --size/);
});

both("the place, the settings and the zoom outlast a change of figure", "dragon 30 --view 9000,-9000,9600,-8600", { viewport: { width: 900, height: 500 } }, async (viewer) => {
  const { page, chip, button, edit, settled, shown, input } = viewer;
  await edit("dragon 30 --view 9000,-9000,9600,-8600 --size 120x80");
  await chip("Animation", "Dive").click();
  assert.match(await settled(), /--animate zoom --at 9300,-8800 --zoom \d/);
  await chip("Animation", "Still").click();
  await chip("Size", "Blog").click();
  await page.getByLabel("Title").fill("Mine");
  for (const example of ["Deep inside", "Generation 12"]) await button(example).click();
  assert.equal(await shown(), "curvefig dragon 12 --pixel-ratio 2 --title Mine --width 700");
  await page.keyboard.press("+");
  assert.match(await shown(), /--view/);

  await input.fill(series(9000, 97).replaceAll("\n", " "));
  await edit("heatmap --bytes entropy --window 0..4095");
  await chip("Read as", "Bytes").click();
  assert.match(await shown(), /--window 0..4095 --bytes class/);
});

both("a choice that cannot work is disabled, with its reason", "dragon 62", {}, async ({ page, chip, edit, shown }) => {
  const unfold = chip("Animation", "Unfold");
  assert.match(await unfold.getAttribute("title"), /^“Unfold” is past its limit.*generation 16/);
  await unfold.click({ force: true });
  assert.match(await page.locator("#notice").textContent(), /generation 16/);
  assert.doesNotMatch(await shown(), /unfold/);
  await edit("dragon 8");
  assert.ok(await unfold.isEnabled());
  await edit("zorder 3 2 3 --layout hilbert");
  assert.ok(await chip("Figure", "Steps").isDisabled());
});

both("the angle redraws as it moves, and a folded curve zooms", "dragon 30", {}, async ({ page, shown, at, settled }) => {
  const whole = await shown();
  const { x, y, width, height } = await page.getByRole("slider", { name: "Angle" }).boundingBox();
  await page.mouse.move(x + 0.3 * width, y + height / 2);
  await page.mouse.down();
  const angles = new Set();
  for (const fraction of [0.33, 0.37, 0.41]) {
    await page.mouse.move(x + fraction * width, y + height / 2);
    angles.add((await shown()).match(/--angle (\d+)/)[1]);
  }
  await page.mouse.up();
  assert.equal(angles.size, 3);
  await page.goBack();
  assert.equal(await settled(100), whole);

  await page.getByRole("slider", { name: "Angle" }).fill("95");
  await page.getByRole("slider", { name: "Shading" }).fill("0.3");
  await page.getByLabel("Your first colour").fill("#112233");
  await shown();
  await page.mouse.move(...(await at(0.5, 0.5)));
  await page.mouse.wheel(0, -300);
  assert.match(await shown(200), /--angle 95 --shade 0.3 --color '#112233,#ee8a1f' --zoom \S+ --at /);
});

both("a picture with its own size comes to rest as its file is", "dragon 12 --size 1920x1080", {}, async ({ page, at, shown }) => {
  const frame = await page.locator("#picture").boundingBox();
  await page.mouse.move(...(await at(0.5, 0.5)));
  for (let turn = 0; turn < 5; turn++) {
    await page.mouse.wheel(0, -110);
    await shown(200);
    assert.deepEqual(await page.locator("#picture").boundingBox(), frame);
  }
});

both("the Korean page is Korean throughout", "", {}, async ({ page, button, edit, says, shown }) => {
  await button("Z-order").click();
  await button("Heatmap").click();
  await button("한국어").click();
  await says("log", /읽/);
  await button("Z 순서").click();
  assert.match(await shown(), /--lang ko/);
  await edit("zorder 3 9 9");
  await says("alert", /[가-힣]/);
  await page.getByText("모든 옵션").click();
  await page.locator("#all small").first().waitFor();
  const texts = await page.locator("#all :is(small, h3)").allTextContents();
  assert.deepEqual(texts.filter((text) => !/[가-힣]/.test(text)), []);
});

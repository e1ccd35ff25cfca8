// What only `curvefig view` does.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { folder } from "./hosts.js";
import { open } from "./support.js";

test("the page reads no other files, has no link, and tells the end of the program", async (t) => {
  const { edit, says, button, server } = await open(t, "view", "heatmap hours.csv");
  for (const command of ["heatmap secret.csv", "dragon 3 --font secret.csv", "heatmap hours.csv --labels secret.csv"]) {
    await edit("dragon 3");
    await edit(command);
    await says("alert", "secret.csv: the viewer reads only");
  }
  assert.deepEqual(readdirSync(folder), ["hours.csv", "secret.csv"]);
  assert.equal(await button("Link").count(), 0);
  server.kill();
  await says("alert", "has ended");
});

test("a wrong token, another host name and another site are refused", async (t) => {
  const { address, context } = await open(t, "view");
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

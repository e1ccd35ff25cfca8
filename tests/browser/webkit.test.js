// The random walk and the stored links in WebKit, through the WebDriver of WebKitGTK. It needs a display: see `npm test`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { root, serve, site } from "./hosts.js";
import { walk } from "./walk.js";

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function launch(t) {
  const port = await freePort();
  const program = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  const send = async (path, body, method = "POST") => {
    const { value } = await (await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) })).json();
    assert.ok(!value?.error, `${value?.error}: ${value?.message}`);
    return value;
  };
  for (let tries = 0; !(await send("status", undefined, "GET").catch(() => assert.ok(tries < 100))); tries++) await pause(100);
  const { sessionId } = await send("session", { capabilities: { alwaysMatch: { timeouts: { script: 120_000 } } } });
  const session = `session/${sessionId}`;
  t.after(() => send(session, undefined, "DELETE").finally(() => program.kill()));
  const run = (work, argument = null) => send(`${session}/execute/sync`, { script: `return (${work})(arguments[0])`, args: [argument] });
  return {
    run,
    open: (url) => send(`${session}/url`, { url }),
    reload: () => send(`${session}/refresh`, {}),
  };
}

for (const host of ["static", "view"]) {
  test(`WebKit, ${host}: after any actions, all that the page gives belongs to its picture`, async (t) => {
    const driver = await launch(t);
    await driver.open((await serve(t, host)).address);
    await walk(driver, 7, 30);
  });
}

test("WebKit opens the stored links", async (t) => {
  const driver = await launch(t);
  for (const { hash, own, answer } of JSON.parse(readFileSync(join(root, "tests/stored/links.json"), "utf8"))) {
    await driver.open("about:blank");
    await driver.open(site + hash);
    const [command, told] = await driver.run(async () => {
      while (document.body.ariaBusy !== "false") await new Promise((done) => setTimeout(done, 50));
      return [document.getElementById("command").value, document.getElementById("answer").textContent];
    });
    assert.ok(command.startsWith(own) && told === answer, command);
  }
});

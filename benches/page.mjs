// The static page against the program. First: cargo build --release, web/build, and npm ci in tests/browser.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const root = join(import.meta.dirname, "..");
/** @type {import("playwright-core")} */
const { chromium } = createRequire(join(root, "tests/browser/"))("playwright-core");
const [dist, folder] = [join(root, "web/dist"), mkdtempSync(join(tmpdir(), "curvefig-"))];

/** @type {(times: number[]) => number} */
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

const gzipped = readdirSync(dist).map((name) => gzipSync(readFileSync(join(dist, name))).length);
console.log(`All its files, gzipped: ${(gzipped.reduce((sum, size) => sum + size) / 1e6).toFixed(2)} MB`);

const server = spawn("python3", ["-um", "http.server", "0", "--bind", "127.0.0.1"], { cwd: dist, stdio: ["ignore", "pipe", "ignore"] });
const address = String(await once(server.stdout, "data")).match(/http:[^)]*/)?.[0] ?? "";
const browser = await chromium.launch({ executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() });
const page = await browser.newPage();
await page.goto(address);
await page.locator("nav img").nth(5).waitFor();

const program = readdirSync(dist).find((name) => name.startsWith("program."));
const call = "dragon 62 --size 1920x1080";
/** @type {number[][]} */
const turns = [];
for (let turn = 0; turn < 21; turn++) {
  const start = performance.now();
  execFileSync(join(root, "target/release/curvefig"), [...call.split(" "), "--threads", "1", "-o", join(folder, "out.png")]);
  const native = performance.now() - start;
  const timed = async (/** @type {string[]} */ [module, command]) => {
    const [{ ask }, start] = [await import(module), performance.now()];
    await ask("picture", { command });
    return performance.now() - start;
  };
  turns.push([native, await page.evaluate(timed, [address + program, call])]);
}
const [native, web] = [0, 1].map((side) => median(turns.map((turn) => turn[side])));
console.log(`${call}: ${web.toFixed(0)} ms, against ${native.toFixed(0)} ms on one thread: ${(web / native).toFixed(2)}`);

const table = join(folder, "large.csv");
appendFileSync(table, "time,load\n");
for (let second = 0; statSync(table).size < 1e9; second += 1e5) {
  const row = (/** @type {number} */ n) => `${new Date(1.7e12 + 1e3 * n).toISOString().slice(0, 19)},${Math.sin(n / 5e4) + Math.random()}\n`;
  appendFileSync(table, Array.from({ length: 1e5 }, (_, n) => row(second + n)).join(""));
}
const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
const start = performance.now();
await page.getByLabel("Open a file").setInputFiles(table);
await page.getByRole("log").getByText("read").first().waitFor({ timeout: 600_000 });
// Only Linux tells. The worker is a thread of the tab's process.
const peaks = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => Number(readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s*(\d+)/)?.[1]));
console.log(`A CSV of 1 GB: ${((performance.now() - start) / 1e3).toFixed(1)} s, and the whole tab at most ${((Math.max(...peaks) * 1024) / 1e6).toFixed(0)} MB`);

await browser.close();
server.kill();
rmSync(folder, { recursive: true });

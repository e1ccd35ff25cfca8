// The two hosts of the page, and the program in a shell as their oracle. CURVEFIG names the program.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFile, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";

export const root = resolve(import.meta.dirname, "../..");
const program = resolve(process.env.CURVEFIG ?? join(root, "target/debug/curvefig"));

/** CHROMIUM and FIREFOX name those programs, if they are not on the PATH. */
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

after(() => {
  files.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

/** Starts the host "static" or "view" for a test. */
export async function serve(t, host, call = "") {
  if (host === "static") return { address: site };
  const server = spawn(program, ["view", "--no-open", ...call.split(" ").filter(Boolean)], { cwd: folder });
  t.after(() => server.kill());
  const [address] = await once(createInterface(server.stdout), "line");
  return { address, server };
}

/** Runs in the page: whether a PNG, in Base64, has the very pixels that are shown. */
export async function isShown(file) {
  const drawn = Object.assign(new Image(), { src: `data:image/png;base64,${file}` });
  await drawn.decode();
  const [a, b] = [drawn, document.getElementById("picture")].map((image) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: image.naturalWidth, height: image.naturalHeight });
    canvas.getContext("2d").drawImage(image, 0, 0);
    return canvas.toDataURL();
  });
  return a === b;
}

// Starts `darn open` on a scratch copy of a folder, and looks at it with Chromium.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const darn = resolve(process.env.DARN ?? join(root, "build/darn"));
const { chromium } = createRequire(join(root, "web/"))("playwright-core");

export function launch(...flags) {
  const onPath = () => execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath(),
    args: ["--disable-gpu", ...flags],
  });
}

export function scratchCopy(folder) {
  const copy = mkdtempSync(join(tmpdir(), "darn-"));
  cpSync(join(root, folder), copy, { recursive: true });
  return copy;
}

export async function serve(folder, words, prepare) {
  const cwd = scratchCopy(folder);
  prepare?.(cwd);
  const server = spawn(darn, ["open", "--no-browser", "--timeout=60", ...words], {
    cwd,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), exited]);
  const stop = async () => {
    server.kill();
    await exited;
  };
  const close = () => stop().then(() => rmSync(cwd, { recursive: true }));
  return { cwd, address: line.match(/http\S+/)[0], stop, close };
}

// `problems` gets every script error and every breach of the content security policy.
export async function newPage(browser) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(30000);
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("console", (message) => {
    if (/Content Security Policy|Trusted/.test(message.text())) problems.push(message.text());
  });
  return { page, problems };
}

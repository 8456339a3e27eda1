// Starts the binary and a headless Chromium.

import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const BINARY =
  process.env.PENCILMARK_BINARY ??
  resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug", "pencilmark");

/** Only reached when a test has already failed. */
const TIMEOUT_MS = 60_000;

export async function startService(...flags) {
  const folder = mkdtempSync(join(tmpdir(), "pencilmark-"));
  const env = { PENCILMARK_DATABASE: join(folder, "state.db"), PENCILMARK_NO_FETCH: "true" };
  const run = (...args) =>
    execFileSync(BINARY, args, { env, encoding: "utf8", stdio: "pipe" }).trim();
  const args = ["serve", "--listen", "127.0.0.1:0", "--log-format", "json", ...flags];
  const child = spawn(BINARY, args, { env, stdio: ["ignore", "ignore", "pipe"] });
  const url = await new Promise((found, fail) => {
    child.on("error", fail).on("exit", (status) => fail(new Error(`it exited with ${status}`)));
    createInterface(child.stderr).on("line", (line) => {
      if (line.includes('"listening"')) found(JSON.parse(line).url);
    });
  });
  const stop = () => {
    child.kill("SIGKILL");
    rmSync(folder, { recursive: true, force: true });
  };
  return { url, run, stop };
}

export function startBrowser() {
  const name = process.env.CHROMIUM ?? "chromium";
  const path = execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" });
  return chromium.launch({
    executablePath: path.trim(),
    args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
}

/** `complaints` gathers all that a page must never do. */
export async function openPage(browser, url, options) {
  const context = await browser.newContext({
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  context.setDefaultTimeout(TIMEOUT_MS);
  const page = await context.newPage();
  const complaints = [];
  await page.exposeFunction("complain", (text) => complaints.push(text));
  await page.addInitScript(() => {
    document.addEventListener("securitypolicyviolation", (event) =>
      window.complain(`policy: ${event.violatedDirective}`),
    );
  });
  page.on("pageerror", (error) => complaints.push(`error: ${error}`));
  page.on("dialog", (dialog) => {
    complaints.push(`dialog: ${dialog.message()}`);
    dialog.dismiss();
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== url) complaints.push(`request: ${request.url()}`);
  });
  await page.goto(url);
  return { page, complaints };
}

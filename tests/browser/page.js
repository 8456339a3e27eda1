// One service and one browser for a file's tests, and what a user does on the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { openPage, startBrowser, startService } from "./harness.js";

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

let service;
export let browser;

before(async () => {
  service = await startService();
  browser = await startBrowser();
});

after(async () => {
  await browser?.close();
  service?.stop();
});

export function pageTest(name, body, options) {
  test(name, async (t) => {
    const { page, complaints } = await openPage(browser, service.url, options);
    t.after(() => page.context().close());
    await settled(page);
    await body(page);
    assert.deepEqual(complaints, []);
  });
}

export function settled(page) {
  return page.locator("#result[aria-busy=false]").waitFor();
}

export async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.getByLabel("Paste a puzzle").focus();
  for (const key of ["ControlOrMeta+A", "ControlOrMeta+V", "Enter"]) await page.keyboard.press(key);
}

export async function press(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
}

export function boardShows(page, label) {
  return page.locator(`#board[aria-label="${label}"] svg`).waitFor();
}

export function markedCells(page, mark) {
  const squares = page.locator(`#board [data-cell].${mark}`);
  return squares.evaluateAll((all) => all.map((square) => square.dataset.cell).sort());
}

export async function ask(path, envelope) {
  const body = JSON.stringify(envelope);
  return (await fetch(`${service.url}/${path}`, { method: "POST", body })).json();
}

export async function runCopiedCurl(page) {
  await press(page, "Copy curl");
  await page.getByRole("button", { name: "Copied" }).waitFor();
  const command = await page.evaluate(() => navigator.clipboard.readText());
  const options = { encoding: "utf8", env: { PATH: process.env.PATH }, stdio: "pipe" };
  return JSON.parse(execFileSync("sh", ["-c", command], options));
}

export function example(name) {
  const examples = JSON.parse(readFileSync("src/web/examples.json", "utf8"));
  return examples.find((example) => example.name === name).puzzle;
}

// The playground, as its users drive it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { after, before, test } from "node:test";
import { openPage, startBrowser, startService } from "./harness.js";

const MEDIUM = "9.7.6..3...3...2..2..93..6.......5...6.1.3.7...9.......7..24..8..2...6...4..8.1.5";
const MARKUP = `</title></svg><img src=x onerror="alert(1)"><script>alert('2')</script> & $(id)`;
const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

const TINY = {
  format: "sudoku-puzzle",
  format_version: 1,
  meta: { title: MARKUP, author: "<b>bold</b>" },
  board: { rows: 4, cols: 4 },
  digits: 4,
  givens: [1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4],
  rules: [
    { type: "box_grid", origin: "r1c1", box: [2, 2] },
    { type: "line", kind: "thermo", cells: ["r1c1", "r1c2", "r1c3"], label: MARKUP },
    { type: "cage", sum: 7, cells: ["r2c1", "r2c2"] },
  ],
};

let service;
let browser;

before(async () => {
  service = await startService();
  browser = await startBrowser();
});

after(async () => {
  await browser?.close();
  service?.stop();
});

function pageTest(name, body, options) {
  test(name, async (t) => {
    const { page, complaints } = await openPage(browser, service.url, options);
    t.after(() => page.context().close());
    await settled(page);
    await body(page);
    assert.deepEqual(complaints, []);
  });
}

/** The link to SudokuPad is the last part of a result to come. */
function settled(page) {
  return page.locator("#result:not([inert]) #play").waitFor();
}

async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.getByLabel("Paste a puzzle").focus();
  for (const key of ["ControlOrMeta+A", "ControlOrMeta+V", "Enter"]) await page.keyboard.press(key);
}

async function press(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
}

function boardShows(page, label) {
  return page.locator(`#board[aria-label="${label}"] svg`).waitFor();
}

function markedCells(page, mark) {
  const squares = page.locator(`#board [data-cell].${mark}`);
  return squares.evaluateAll((all) => all.map((square) => square.dataset.cell));
}

async function ask(path, envelope) {
  const body = JSON.stringify(envelope);
  return (await fetch(`${service.url}/${path}`, { method: "POST", body })).json();
}

async function runCopiedCurl(page) {
  await press(page, "Copy curl");
  await page.getByRole("button", { name: "Copied" }).waitFor();
  const command = await page.evaluate(() => navigator.clipboard.readText());
  const options = { encoding: "utf8", env: { PATH: process.env.PATH }, stdio: "pipe" };
  return JSON.parse(execFileSync("sh", ["-c", command], options));
}

pageTest("a pasted puzzle is graded, and stepped through by keys and buttons", async (page) => {
  const card = await ask("rate", { puzzle: MEDIUM, steps: true });
  const count = card.steps.length;
  await paste(page, MEDIUM);
  await settled(page);
  assert.equal(await page.textContent("#grade-band"), card.band);
  assert.equal(await page.textContent("#grade-difficulty"), card.difficulty.toFixed(1));
  assert.equal(await page.locator("#plot [data-band]").count(), count);

  const pictures = new Set([await page.innerHTML("#board")]);
  const isAt = async (n) => {
    await boardShows(page, `Step ${n} of ${count}`);
    assert.equal(await page.textContent("#step-short"), card.steps[n - 1].explanation.short);
    pictures.add(await page.innerHTML("#board"));
  };
  await page.keyboard.press("ArrowRight");
  await isAt(1);
  await press(page, "Next step");
  await isAt(2);
  await page.keyboard.press("ArrowLeft");
  await isAt(1);
  await page.keyboard.press("Shift+ArrowRight");
  await isAt(card.steps.find((step) => step.band > 0).n);
  await page.locator("#plot [data-band]").last().click();
  await isAt(count);
  assert.equal(pictures.size, 5);
  await press(page, "The solution");
  await boardShows(page, "The solution");
  await page.keyboard.press("Home");
  await boardShows(page, "The puzzle");
});

pageTest("a title full of markup stays text, on the page and in a shell", async (page) => {
  await paste(page, JSON.stringify(TINY));
  await settled(page);
  assert.equal(await page.textContent("#title"), MARKUP);
  assert.match(await page.textContent("#byline"), /<b>bold<\/b>/);
  const card = await ask("rate", { puzzle: TINY, steps: true });
  assert.deepEqual(await runCopiedCurl(page), card);
  await press(page, "Next step");
  await boardShows(page, `Step 1 of ${card.steps.length}`);
  assert.equal(await page.locator("main :is(img, script, b)").count(), 0);
});

pageTest("a rule is found on the board by hover and by focus", async (page) => {
  const file = { name: "tiny.json", mimeType: "text/plain" };
  await page.setInputFiles("#file", { ...file, buffer: Buffer.from(JSON.stringify(TINY)) });
  await settled(page);
  await page.locator("#rules button", { hasText: "Thermo" }).hover();
  assert.deepEqual(await markedCells(page, "pointed"), ["r1c1", "r1c2", "r1c3"]);
  await page.hover("h1");
  assert.deepEqual(await markedCells(page, "pointed"), []);
  await page.locator("#rules button", { hasText: "Killer" }).focus();
  assert.deepEqual(await markedCells(page, "pointed"), ["r2c1", "r2c2"]);
  await press(page, "Run the publishing checks");
  await page.locator("#issues li", { hasText: "Reject" }).first().waitFor();
});

pageTest("a puzzle with two solutions shows where they differ", async (page) => {
  const puzzle = ".2.4.4.221434321";
  await paste(page, puzzle);
  await settled(page);
  await boardShows(page, "Both");
  assert.equal(await page.textContent("#fault-title"), "Not unique: it has 2 solutions");
  assert.deepEqual(await markedCells(page, "faulty"), ["r1c1", "r1c3", "r2c1", "r2c3"]);
  await press(page, "Second");
  await boardShows(page, "Second");
  assert.equal(await page.isVisible("#walk"), false);
});

pageTest("a clash is marked, and unreadable text is explained", async (page) => {
  await paste(page, "11..............");
  await settled(page);
  assert.deepEqual(await markedCells(page, "faulty"), ["r1c1", "r1c2"]);
  await paste(page, "<i>not a puzzle</i>");
  await page.locator("#error").waitFor();
  const { detail } = await ask("import", { puzzle: "<i>not a puzzle</i>" });
  assert.ok((await page.textContent("#error-detail")).includes(detail));
  assert.equal(await page.isVisible("#result"), false);
});

pageTest("a generated puzzle is the one of its curl and of its SudokuPad link", async (page) => {
  await page.evaluate(() => (crypto.getRandomValues = (seed) => seed.fill(7)));
  await page.getByLabel("Band").selectOption("Easy");
  await page.getByLabel("Variant").selectOption("Thermo");
  await press(page, "Generate");
  await settled(page);
  assert.equal(await page.textContent("#title"), "Thermo Sudoku");
  assert.equal(await page.textContent("#grade-band"), "Easy");
  const { puzzle } = await runCopiedCurl(page);
  const link = await page.getAttribute("#play", "href");
  assert.match(link, /^https:\/\/sudokupad\.app\//);
  await paste(page, link);
  await settled(page);
  assert.equal(await page.textContent("#grade-band"), "Easy");
  assert.deepEqual((await ask("solve", { puzzle: link })).solution, puzzle.solution);
});

pageTest(
  "every example fits a phone",
  async (page) => {
    for (const example of await page.locator("#examples button").all()) {
      await example.tap();
      await settled(page);
      assert.equal(await page.isVisible("#error"), false);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.equal(width, PHONE.viewport.width, await example.textContent());
    }
  },
  PHONE,
);

test("a service that requires a key asks for one", { timeout: 120_000 }, async (t) => {
  const locked = await startService("--require-key");
  t.after(locked.stop);
  const key = locked.run("keys", "create", "browser");
  const { page, complaints } = await openPage(browser, locked.url);
  t.after(() => page.context().close());
  // A new key takes a moment to reach the service.
  const headers = { Authorization: `Bearer ${key}` };
  while (!(await fetch(`${locked.url}/techniques`, { headers })).ok) await sleep(100);
  await page.getByLabel("API key").fill(key);
  await page.keyboard.press("Enter");
  await settled(page);
  assert.ok(!(await page.textContent("#curl")).includes(key));
  assert.deepEqual(complaints, []);
});

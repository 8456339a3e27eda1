// The playground, as its users drive it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { test } from "node:test";
import { openPage, startService } from "./harness.js";
import {
  PHONE,
  ask,
  boardShows,
  browser,
  example,
  markedCells,
  pageTest,
  paste,
  press,
  runCopiedCurl,
  settled,
} from "./page.js";

const MEDIUM = "9.7.6..3...3...2..2..93..6.......5...6.1.3.7...9.......7..24..8..2...6...4..8.1.5";
const MARKUP = `</title></svg><img src=x onerror="alert(1)"><script>alert('2')</script> & $(id)`;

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
  assert.deepEqual((await runCopiedCurl(page)).steps, card.steps);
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

pageTest("a generated puzzle is the one of its curl and of its SudokuPad link", async (page) => {
  await page.evaluate(() => (crypto.getRandomValues = (seed) => seed.fill(7)));
  await page.getByLabel("Level").selectOption("1");
  await page.getByLabel("Variant").selectOption("Thermo");
  await press(page, "Generate");
  await settled(page);
  assert.equal(await page.textContent("#title"), "Thermo Sudoku");
  assert.match(await page.textContent("#curl"), /generate\?level=1&variant=thermo&/);
  const { puzzle, card } = await runCopiedCurl(page);
  assert.equal(await page.textContent("#grade-band"), card.band);
  const link = await page.getAttribute("#play", "href");
  assert.match(link, /^https:\/\/sudokupad\.app\//);
  await paste(page, link);
  await settled(page);
  assert.equal(await page.textContent("#grade-band"), card.band);
  assert.deepEqual((await ask("solve", { puzzle: link })).solution, puzzle.solution);
});

pageTest(
  "stepping takes few requests, and a picture that fails can be tried again",
  async (page) => {
    const { steps } = await ask("rate", { puzzle: example("Killer"), steps: true });
    await press(page, "Killer");
    await settled(page);
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    for (const { n } of steps.slice(0, 30)) {
      await page.keyboard.press("ArrowRight");
      await boardShows(page, `Step ${n} of ${steps.length}`);
    }
    assert.ok(requests.length <= 2, requests.join());

    await page.route("**/render/steps", (route) => route.abort());
    await page.locator("#plot [data-band]").last().click();
    await page.locator("#stalled", { hasText: "could not be reached" }).waitFor();
    await boardShows(page, `Step 30 of ${steps.length}`);
    assert.equal(await page.textContent("#step-short"), steps[29].explanation.short);
    assert.doesNotMatch(await page.innerText("main"), /TypeError/);
    await page.unrouteAll();
    await press(page, "Try again");
    await boardShows(page, `Step ${steps.length} of ${steps.length}`);
    assert.equal(await page.isVisible("#stalled"), false);
  },
);

pageTest("the address holds the puzzle and the step", async (page) => {
  const stepOnce = async () => {
    await settled(page);
    await press(page, "Next step");
    await page.waitForURL(/step=1$/);
    return page.textContent("#step-short");
  };
  const isAt = async (title, text) => {
    await page.locator("#step-short", { hasText: text }).waitFor();
    assert.equal(await page.textContent("#title"), title);
  };
  await paste(page, MEDIUM);
  const classic = await stepOnce();
  assert.ok(page.url().endsWith(`#puzzle=${MEDIUM}&step=1`));
  await paste(page, JSON.stringify(TINY));
  const tiny = await stepOnce();
  const shared = page.url();
  await page.reload();
  await isAt(MARKUP, tiny);
  await page.goBack();
  await isAt("Sudoku", classic);
  await page.goBack();
  await page.locator("#title", { hasText: "A hard classic" }).waitFor();

  const other = await page.context().newPage();
  await other.goto(shared);
  await other.locator("#step-short", { hasText: tiny }).waitFor();
  await other.goto(shared.slice(0, -40));
  await other.locator("#error", { hasText: "address is damaged" }).waitFor();
});

pageTest("the board has labels and can be saved, and difficulty has a scale", async (page) => {
  await paste(page, JSON.stringify({ ...TINY, meta: { title: "Tiny" } }));
  await settled(page);
  const labels = await page.locator("#board .labels text").allTextContents();
  assert.deepEqual(labels.sort(), ["c1", "c2", "c3", "c4", "r1", "r2", "r3", "r4"]);
  const difficulty = await page.getByRole("meter").evaluate((meter) => meter.value.toFixed(1));
  assert.equal(difficulty, await page.textContent("#grade-difficulty"));
  const save = async () => {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Save picture"),
    ]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  };
  const start = await save();
  assert.equal(start.name, "Tiny - The puzzle.png");
  assert.equal(start.bytes.toString("latin1", 1, 4), "PNG");
  await press(page, "The solution");
  await boardShows(page, "The solution");
  assert.ok((await save()).bytes.length > start.bytes.length);
});

pageTest("the outline starts with the break-in, and leads to its steps", async (page) => {
  const fields = ["outline", "steps"];
  const { outline, steps } = await ask("rate", { puzzle: example("Mixed rules"), fields });
  const opener = outline.find((entry) => entry.break_in);
  await press(page, "Mixed rules");
  await settled(page);
  const entries = page.locator("#outline button:visible");
  assert.ok((await entries.first().textContent()).endsWith(opener.text));
  await entries.first().click();
  await boardShows(page, `Step ${opener.from} of ${steps.length}`);
  await page.getByText("The whole solve in outline").click();
  await entries.last().click();
  await boardShows(page, `Step ${outline.at(-1).from} of ${steps.length}`);
});

for (const [name, key, part, words] of [
  ["Fog", "lit", "fog", /fog lifts/],
  ["Yin-yang", "shaded", "shading", /is shaded/],
  ["Chaos", "same_region", "found", /two regions/],
]) {
  pageTest(`a step's ${key} cells are marked, and the board changes`, async (page) => {
    const { steps } = await ask("rate", { puzzle: example(name), steps: true });
    const step = steps.find((step) => step[key]);
    const drawn = () =>
      page.locator(`#board [data-part=${part}]`).evaluateAll((all) => all[0]?.innerHTML);
    await press(page, name);
    await settled(page);
    const atStart = await drawn();
    await page
      .locator("#plot [data-band]")
      .nth(step.n - 1)
      .click();
    await boardShows(page, `Step ${step.n} of ${steps.length}`);
    const marked = await markedCells(page, "found");
    assert.ok(step[key].flat().every((cell) => marked.includes(cell)));
    assert.match(await page.textContent("#step-key"), words);
    await press(page, "Next step");
    await boardShows(page, `Step ${step.n + 1} of ${steps.length}`);
    assert.notEqual(await drawn(), atStart);
  });
}

pageTest("a solve that stalls under its fog says so", async (page) => {
  const puzzle = example("Fog");
  puzzle.rules.at(-1).lit = ["r1c1"];
  await paste(page, JSON.stringify(puzzle));
  await settled(page);
  assert.match(await page.innerText("#fog"), /1 cell lit.*stalls/);
  await press(page, "The solution");
  await page.locator("#step-short", { hasText: "stall under the fog" }).waitFor();
});

pageTest(
  "a phone shows the board and the step's text together",
  async (page) => {
    await press(page, "Mixed rules");
    await settled(page);
    for (let n = 1; n <= 5; n += 1) {
      await press(page, "Next step");
      await page.locator("#position", { hasText: `Step ${n} of` }).waitFor();
      for (const part of ["#board", "#explanation"]) {
        const { y, height } = await page.locator(part).boundingBox();
        assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `${part} at step ${n}`);
      }
    }
  },
  PHONE,
);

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

// What is typed, pasted and opened, and what the page says when it cannot be read.

import assert from "node:assert/strict";
import { markedCells, pageTest, paste, press, settled } from "./page.js";

/** As f-puzzles holds a 4×4 with a green line from r1c1 to r1c3. */
function greenLine(givens, ruleset) {
  const cells = [...givens].map((value) => (value === "." ? {} : { value, given: true }));
  const grid = [0, 4, 8, 12].map((start) => cells.slice(start, start + 4));
  const line = [{ lines: [["R1C1", "R1C2", "R1C3"]], outlineC: "#3FBF3F", width: 0.3 }];
  return JSON.stringify({ size: 4, grid, line, ruleset });
}

const NEEDS_ITS_LINE = ".2.4.4.221434321";
const UNIQUE_WITHOUT = "1.....2..3.....4";

async function errorSays(page, words) {
  await page.locator("#error", { hasText: words }).waitFor();
  assert.doesNotMatch(await page.innerText("#error"), /batch|UTF-8|rejected|option|request/);
}

function focusedId(page) {
  return page.evaluate(() => document.activeElement.id);
}

pageTest("a spreadsheet block may start with a blank cell", async (page) => {
  await paste(page, "\t2\t\t4\n3\t\t\t\n\t\t4\t\n4\t3\t\t\n");
  await settled(page);
  assert.match(await page.textContent("#byline"), /4 × 4 · 6 givens/);
});

pageTest("Enter starts a new row of a typed grid", async (page) => {
  const box = page.getByLabel("Paste a puzzle");
  await box.pressSequentially("1...\n..2.\n.3..\n...4");
  assert.equal(await box.inputValue(), "1...\n..2.\n.3..\n...4");
  assert.equal(await page.isVisible("#error"), false);
  await page.keyboard.press("ControlOrMeta+Enter");
  await page.locator("#byline", { hasText: "4 × 4" }).waitFor();
});

pageTest("errors are worded for a person, and some can be tried again", async (page) => {
  await paste(page, "<i>not a puzzle</i>");
  await errorSays(page, "'<i>not a puzzle</i>' is not a puzzle");
  assert.equal(await page.isVisible("#result"), false);
  assert.equal(await page.locator("#error button:visible").count(), 0);
  const buffer = Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0, 0x10]);
  for (const mimeType of ["image/jpeg", "application/octet-stream"]) {
    await paste(page, `${UNIQUE_WITHOUT}\n${UNIQUE_WITHOUT}`);
    await errorSays(page, "several puzzles");
    await page.setInputFiles("#file", { name: "photo", mimeType, buffer });
    await errorSays(page, "Photos");
  }
  await paste(page, '{"size of": 9}');
  await errorSays(page, "no puzzle in it");

  // No puzzle has so few givens.
  const impossible = (route) => route.continue({ url: `${route.request().url()}&givens=5` });
  await page.route("**/generate?*", impossible, { times: 1 });
  await page.getByLabel("Level").selectOption("1");
  await press(page, "Generate");
  await errorSays(page, "No such puzzle turned up");
  await press(page, "Try again");
  await page.locator("#grade").waitFor();
  assert.equal(await focusedId(page), "title");
});

pageTest("an unread drawing is pointed at, and told what it means", async (page) => {
  await paste(page, greenLine(NEEDS_ITS_LINE, "The vines are ticklish."));
  await settled(page);
  assert.equal(await page.isVisible("#lenient"), false);
  await page.getByRole("button", { name: "green lines" }).hover();
  assert.deepEqual(await markedCells(page, "pointed"), ["r1c1", "r1c2", "r1c3"]);
  await page.getByLabel("Meaning of The vines").selectOption({ index: 1 });
  await page.getByLabel("Meaning of green lines").selectOption("Palindrome");
  await press(page, "Read it this way");
  await page.locator("#misread", { hasText: "no solution" }).waitFor();
  await page.getByLabel("Meaning of green lines").selectOption("Thermometer");
  await press(page, "Read it this way");
  await page.locator("#grade").waitFor();
  assert.match(await page.textContent("#rules"), /Thermo/);

  await page.goBack();
  await page.getByLabel("Meaning of The vines").selectOption({ index: 1 });
  await page.getByLabel("Meaning of green lines").selectOption("A formula of my own");
  await page.getByLabel("Formula for green lines").fill("c[1] > c[3]");
  await press(page, "Read it this way");
  await page.locator("#rules", { hasText: "c[1] > c[3]" }).waitFor();
});

pageTest("an inferred reading is shown, and can be accepted", async (page) => {
  await paste(page, greenLine(NEEDS_ITS_LINE, "The vines wriggle like a thermo, but never twice."));
  await settled(page);
  assert.match(await page.innerText("#guess"), /Thermo/);
  await press(page, "Accept this reading");
  await page.locator("#inferred").waitFor();
  await page.reload();
  await page.locator("#inferred").waitFor();
});

pageTest("what can be read is offered if it has a grade, and keeps the focus", async (page) => {
  await paste(page, greenLine(UNIQUE_WITHOUT, "The vines are ticklish."));
  await settled(page);
  await press(page, "Keep what can be read");
  await page.locator("#grade").waitFor();
  assert.match(await page.textContent("#dropped"), /green line/);
  assert.equal(await focusedId(page), "title");
});

pageTest("a rule that a link both types and writes is listed once", async (page) => {
  const grid = Array(4).fill(Array(4).fill({}));
  const ruleset = "Adjacent cells must not sum to 5 or 10.";
  await paste(page, JSON.stringify({ size: 4, grid, ruleset, negative: ["xv"] }));
  await settled(page);
  assert.equal(await page.locator("#rules li", { hasText: "add up to 5" }).count(), 1);
});

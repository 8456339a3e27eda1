// Drafts with several solutions or none.

import assert from "node:assert/strict";
import { ask, boardShows, example, markedCells, pageTest, paste, press, settled } from "./page.js";

/** So that a slow machine cuts no review short. */
function allowTime(page) {
  const extend = (route) => route.continue({ url: `${route.request().url()}?max_seconds=60` });
  return page.route("**/review", extend);
}

pageTest("clashing cages are marked and named, and one can be removed", async (page) => {
  const puzzle = { ...example("Classic"), givens: Array(81).fill(0) };
  puzzle.rules.push(
    { type: "cage", sum: 3, cells: ["r1c1", "r1c2"] },
    { type: "cage", sum: 4, cells: ["r1c4", "r1c5"] },
  );
  await paste(page, JSON.stringify(puzzle));
  await settled(page);
  assert.deepEqual(await markedCells(page, "faulty"), ["r1c1", "r1c2", "r1c4", "r1c5"]);
  assert.match(await page.textContent("#fault-detail"), /4 cage at r1c4/);
  assert.doesNotMatch(await page.textContent("#fault"), /rules? \d/);
  await page.getByRole("button", { name: "Remove the 3 cage at r1c1" }).hover();
  assert.deepEqual(await markedCells(page, "pointed"), ["r1c1", "r1c2"]);
  await press(page, "Remove the 3 cage at r1c1");
  await page.locator("#fault-title", { hasText: "at least 1,000 solutions" }).waitFor();
});

pageTest("a reversed thermometer is marked", async (page) => {
  const puzzle = example("Mixed rules");
  const cells = puzzle.rules[3].cells.reverse();
  await allowTime(page);
  await paste(page, JSON.stringify(puzzle));
  await settled(page);
  const marked = await markedCells(page, "faulty");
  assert.ok(
    cells.every((cell) => marked.includes(cell)),
    marked.join(),
  );
  assert.match(await page.textContent("#remedies"), /Remove the thermometer from r8c5 to r8c9/);
});

pageTest("clashing givens are marked, and one can be cleared", async (page) => {
  await paste(page, "11....2..3.....4");
  await settled(page);
  assert.deepEqual(await markedCells(page, "faulty"), ["r1c1", "r1c2"]);
  await press(page, "Clear r1c2");
  await page.locator("#grade").waitFor();
});

pageTest("a draft shows every open cell, its steps so far, and clues to add", async (page) => {
  const puzzle = example("Not unique");
  puzzle.givens[1] = 0;
  const { count, candidates, steps, suggestions } = await ask("review", {
    puzzle,
    max_seconds: 30,
  });
  const open = Object.keys(candidates).filter((cell) => Object.keys(candidates[cell]).length > 1);
  assert.ok(count > 2);
  await allowTime(page);
  await paste(page, JSON.stringify(puzzle));
  await settled(page);
  await boardShows(page, "All solutions");
  assert.equal(await page.textContent("#fault-title"), `Not unique: it has ${count} solutions`);
  assert.deepEqual(await markedCells(page, "faulty"), open.sort());
  const settledDigits = await page
    .locator("#board :is([data-part=givens], [data-part=entries]) text")
    .count();
  assert.equal(settledDigits, 81 - open.length);

  await press(page, "Previous step");
  await boardShows(page, `Step ${steps.length} of ${steps.length}`);
  assert.equal(await page.textContent("#step-short"), steps.at(-1).explanation.short);
  assert.deepEqual(await markedCells(page, "faulty"), []);
  await press(page, `Add ${suggestions[0].text}`);
  await page.locator("#grade").waitFor();
});

// Why a puzzle has no grade: where its solutions differ, or what is in conflict.

/** @import { Problem, Puzzle, Subject } from "./types.js" */
import { fetchJson, fetchText, post } from "./api.js";
import { mark, pictureCall, showPicture } from "./board.js";
import { record } from "./curl.js";
import { chip, choose, find } from "./dom.js";
import { showError } from "./status.js";

const COUNTING_SECONDS = 2;

/**
 * @param {string} title
 * @param {string} detail
 */
function say(title, detail) {
  find("fault").hidden = false;
  find("fault-title").textContent = title;
  find("fault-detail").textContent = detail;
  find("fault-views").replaceChildren();
}

/**
 * The puzzle with a digit wherever these solutions agree, and pencil marks where they do not.
 * @param {Puzzle} puzzle
 * @param {(number | null)[][]} solutions
 * @returns {Puzzle}
 */
function filledIn(puzzle, solutions) {
  /** @type {Record<string, number>} */
  const placed = {};
  /** @type {Record<string, number[]>} */
  const candidates = {};
  const { cols } = puzzle.board;
  puzzle.givens.forEach((given, index) => {
    if (given !== 0) return;
    const cell = `r${Math.floor(index / cols) + 1}c${(index % cols) + 1}`;
    const digits = [...new Set(solutions.map((solution) => solution[index] ?? 0))];
    if (digits.length === 1) placed[cell] = digits[0] ?? 0;
    else candidates[cell] = digits.sort((a, b) => a - b);
  });
  return { ...puzzle, placed, candidates, solution: undefined };
}

/**
 * @param {[string, Puzzle][]} views
 * @param {AbortSignal} signal
 */
function offerViews(views, signal) {
  const group = find("fault-views");
  const buttons = views.map(([label, puzzle]) => {
    const show = async () => {
      choose(group, button);
      const call = pictureCall(puzzle);
      record("Draw", call);
      const svg = await fetchText(call, signal);
      if (button.getAttribute("aria-pressed") === "true") showPicture(svg, label);
    };
    const button = chip(label, () => show().catch(showError));
    return button;
  });
  group.replaceChildren(...buttons);
  buttons[0]?.click();
}

/**
 * @param {Subject} subject
 * @param {Problem} problem
 * @param {AbortSignal} signal
 */
export async function showAmbiguity({ puzzle, sent }, { cells = [], solutions = [] }, signal) {
  const where = cells.length <= 8 ? `: ${cells.join(", ")}` : "";
  say("More than one solution", `Two of them differ in the ${cells.length} marked cells${where}.`);
  mark("faulty", { cells });
  offerViews(
    [
      ["Both", filledIn(puzzle, solutions)],
      ["First", filledIn(puzzle, solutions.slice(0, 1))],
      ["Second", filledIn(puzzle, solutions.slice(1))],
      ["Puzzle", puzzle],
    ],
    signal,
  );
  const call = post("count", { max_seconds: COUNTING_SECONDS, puzzle: sent });
  record("Count", call);
  /** @type {{ count: number, complete: boolean }} */
  const { count, complete } = await fetchJson(call, signal);
  if (count < 2) return;
  const amount = `${complete ? "" : "at least "}${count.toLocaleString("en")}`;
  find("fault-title").textContent = `Not unique: it has ${amount} solutions`;
}

/** @param {Problem} problem */
export function showConflict({ detail, cells, rules }) {
  say("No solution", detail);
  mark("faulty", cells?.length ? { cells } : { rules });
}

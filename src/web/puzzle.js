// Reading a puzzle's document, and making changed copies of it.

/** @import { Puzzle, Review, Suggestion } from "./types.js" */

/** @param {Puzzle} puzzle */
function cellNames({ givens, board: { cols } }) {
  return givens.map((_, index) => `r${Math.floor(index / cols) + 1}c${(index % cols) + 1}`);
}

/**
 * What stands for an empty cell in `givens`.
 * @param {Puzzle} puzzle
 */
function blankOf({ digits }) {
  if (typeof digits === "number") return 0;
  return digits.empty ?? (digits.values.includes(0) ? -1 : 0);
}

/** @param {Puzzle} puzzle */
export function countGivens(puzzle) {
  const blank = blankOf(puzzle);
  return puzzle.givens.filter((given) => given !== null && given !== blank).length;
}

/** @param {Puzzle} puzzle */
export function hasFog({ rules }) {
  return rules.some((rule) => rule.type === "fog");
}

/**
 * With every clue showing. The rules keep their indices.
 * @param {Puzzle} puzzle
 * @returns {Puzzle}
 */
export function unfogged(puzzle) {
  const lit = cellNames(puzzle).filter((_, index) => puzzle.givens[index] !== null);
  const rules = puzzle.rules.map((rule) => (rule.type === "fog" ? { ...rule, lit } : rule));
  return { ...puzzle, rules };
}

/**
 * With a digit wherever all solutions agree, and pencil marks where they do not.
 * @param {Puzzle} puzzle
 * @param {Review["candidates"]} counts
 * @returns {Puzzle}
 */
export function filledIn(puzzle, counts = {}) {
  /** @type {Record<string, number>} */
  const placed = {};
  /** @type {Record<string, number[]>} */
  const candidates = {};
  cellNames(puzzle).forEach((cell, index) => {
    const digits = Object.keys(counts[cell] ?? {}).map(Number);
    if (puzzle.givens[index] !== blankOf(puzzle) || digits[0] === undefined) return;
    if (digits.length === 1) placed[cell] = digits[0];
    else candidates[cell] = digits;
  });
  return { ...unfogged(puzzle), placed, candidates };
}

/**
 * A changed draft may have another solution than it stated, but fog cannot do without one.
 * @param {Puzzle} puzzle
 * @param {Partial<Puzzle>} changes
 * @returns {Puzzle}
 */
function edited(puzzle, changes) {
  return { ...puzzle, ...changes, solution: hasFog(puzzle) ? puzzle.solution : undefined };
}

/**
 * @param {Puzzle} puzzle
 * @param {Suggestion} suggestion
 */
export function withClues(puzzle, { rules = [], givens = {} }) {
  return edited(puzzle, {
    rules: [...puzzle.rules, ...rules],
    givens: cellNames(puzzle).map((cell, index) => givens[cell] ?? puzzle.givens[index] ?? null),
  });
}

/**
 * @param {Puzzle} puzzle
 * @param {number} index
 */
export function withoutRule(puzzle, index) {
  return edited(puzzle, { rules: puzzle.rules.toSpliced(index, 1) });
}

/**
 * @param {Puzzle} puzzle
 * @param {string} cell Its placed digit and its candidates go too.
 */
export function withoutGiven(puzzle, cell) {
  const copy = structuredClone(puzzle);
  copy.givens[cellNames(puzzle).indexOf(cell)] = blankOf(puzzle);
  delete copy.placed?.[cell];
  delete copy.candidates?.[cell];
  return edited(copy, {});
}

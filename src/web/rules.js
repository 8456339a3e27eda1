// The rules in words, each tied to its drawings on the board.

/** @import { Description, Puzzle, Rule } from "./types.js" */
import { Refusal, fetchJson, post } from "./api.js";
import { pointerTo } from "./board.js";
import { element, find } from "./dom.js";

/** @param {Rule} rule */
function isPlainHouse(rule) {
  return ["grid", "box_grid", "row", "column"].includes(rule.type);
}

/**
 * The indices of the rules of each sort, such as all thermometers.
 * @param {Rule[]} rules
 */
function families(rules) {
  /** @type {Map<string, number[]>} */
  const found = new Map();
  rules.forEach((rule, index) => {
    if (isPlainHouse(rule)) return;
    const sort = `${rule.type} ${rule.kind ?? rule.of}`;
    const members = found.get(sort) ?? [];
    members.push(index);
    found.set(sort, members);
  });
  return [...found.values()];
}

/**
 * A description does not say which rules a sentence is about. They are those without which the
 * service would word it differently.
 * @param {Puzzle} puzzle
 * @param {Description} description
 * @param {AbortSignal} signal
 * @returns {Promise<number[][]>} The rules of each sentence, of which the first is the basic rule.
 */
async function rulesOfSentences(puzzle, description, signal) {
  const houses = puzzle.rules.flatMap((rule, index) => (isPlainHouse(rule) ? [index] : []));
  const variants = Object.entries(description.rules).slice(1);
  const sorts = families(puzzle.rules);
  if (variants.length === 0) return [[...houses, ...sorts.flat()]];
  if (sorts.length === 1 && variants.length === 1) return [houses, sorts.flat()];

  /** @type {{ members: number[], without: Description }[]} */
  const trials = [];
  for (const members of sorts) {
    const left = new Set(members);
    const rules = puzzle.rules.filter((_, index) => !left.has(index));
    const call = post("describe", { puzzle: { ...puzzle, rules } });
    try {
      trials.push({ members, without: await fetchJson(call, signal) });
    } catch (error) {
      // Some rules cannot go, since others build on them, as counting clues do on shading.
      if (!(error instanceof Refusal && error.problem.code === "format_error")) throw error;
    }
  }
  const ofVariants = variants.map(([heading, sentence]) =>
    trials.flatMap(({ members, without }) => (without.rules[heading] === sentence ? [] : members)),
  );
  return [houses, ...ofVariants];
}

/**
 * @param {Description} description
 * @param {number[][]} rules
 */
function list(description, rules) {
  const items = Object.entries(description.rules).map(([heading, sentence], index) => {
    const words = [element("strong", "", heading), " ", sentence];
    return element("li", "", pointerTo({ rules: rules[index] }, ...words));
  });
  find("rules").replaceChildren(...items);
}

/**
 * @param {Puzzle} puzzle
 * @param {Description} description
 * @param {AbortSignal} signal
 */
export async function showRules(puzzle, description, signal) {
  list(description, []);
  list(description, await rulesOfSentences(puzzle, description, signal));
}

// Why a draft has no grade, from /review: what is still open or what clashes, and how to mend it.

/** @import { Conflict, Edit, Place, Puzzle, Review, Route, Shown, Suggestion } from "./types.js" */
import { fetchJson, fetchText, post } from "./api.js";
import { mark, pictureCall, pointAt, showPicture } from "./board.js";
import { showFault } from "./card.js";
import { recordAndShow } from "./curl.js";
import { chip, find } from "./dom.js";
import { filledIn, hasFog, unfogged, withClues, withoutGiven, withoutRule } from "./puzzle.js";

/** @typedef {{ label: string, place: Place, result: Puzzle }} Remedy */

/**
 * @param {string} heading
 * @param {Remedy[]} remedies
 * @param {Edit} edit
 */
function offer(heading, remedies, edit) {
  const buttons = remedies.map(({ label, place, result }) =>
    pointAt(
      place,
      chip(label, () => edit(result)),
    ),
  );
  find("mend").hidden = remedies.length === 0;
  find("mend-heading").textContent = heading;
  find("remedies").replaceChildren(...buttons);
}

/**
 * @param {Puzzle} puzzle
 * @param {Suggestion} suggestion
 * @returns {Remedy}
 */
function addition(puzzle, suggestion) {
  const { text, rules = [], givens = {} } = suggestion;
  // Rules keep their cells under many keys.
  const cells = [...Object.keys(givens), ...(JSON.stringify(rules).match(/r\d+c\d+/g) ?? [])];
  return { label: `Add ${text}`, place: { cells }, result: withClues(puzzle, suggestion) };
}

/**
 * @param {Shown} subject
 * @param {Review} review
 * @param {Edit} edit
 * @returns {Route} The steps so far, which end at all that the solutions share.
 */
function showAmbiguity(subject, review, edit) {
  const { count, complete, candidates, steps = [], suggestions = [], cut_short } = review;
  const filled = filledIn(subject.puzzle, candidates);
  const open = Object.keys(filled.candidates ?? {});
  const amount = `${complete ? "" : "at least "}${Math.max(count, 2).toLocaleString("en")}`;
  const extent = cut_short.includes("candidates")
    ? `At least ${open.length} cells are open. Time ran out for those that are left blank.`
    : `${open.length} cells are open.`;
  showFault(`Not unique: it has ${amount} solutions`, extent);
  const additions = suggestions.map((one) => addition(subject.puzzle, one));
  offer("Each of these would leave one solution", additions, edit);
  const end = {
    label: "All solutions",
    heading: "What is settled, and what is open",
    text: "A large digit is the same in every solution. A marked cell shows each digit that it has in some solution. Step back to see what follows by logic so far.",
    call: pictureCall(filled),
    open,
  };
  return { subject, steps, outline: [], review: true, end };
}

/**
 * @param {Puzzle} puzzle
 * @param {Conflict} conflict
 * @param {Review["rule_names"]} names
 * @param {Edit} edit
 */
function showConflict(puzzle, { text, cells, rules, repairs, complete }, names, edit) {
  showFault(
    "No solution",
    complete ? text : `${text} Time ran out, so not all of these may be at fault.`,
  );
  mark("faulty", { cells, rules });
  const removals = [
    ...repairs.rules.map((index) => ({
      label: `Remove ${names[index]}`,
      place: { rules: [index] },
      result: withoutRule(puzzle, index),
    })),
    ...repairs.givens.map((cell) => ({
      label: `Clear ${cell}`,
      place: { cells: [cell] },
      result: withoutGiven(puzzle, cell),
    })),
  ];
  offer("Each of these would give it a solution", removals, edit);
}

/**
 * @param {Shown} subject
 * @param {Edit} edit
 * @param {AbortSignal} signal
 * @returns {Promise<Route | undefined>} What there is to step through.
 */
export async function reviewDraft(subject, edit, signal) {
  const { puzzle, sent } = subject;
  const call = post("review", { puzzle: sent });
  recordAndShow("Review", call);
  /** @type {Review} */
  const review = await fetchJson(call, signal);
  if (review.check === "not_unique") return showAmbiguity(subject, review, edit);
  if (!review.conflict) {
    showFault("It does not have just one solution", "Time ran out before the reason was found.");
    return undefined;
  }
  showConflict(puzzle, review.conflict, review.rule_names, edit);
  if (hasFog(puzzle)) {
    showPicture(await fetchText(pictureCall(unfogged(puzzle)), signal), "The puzzle without fog");
  }
  return undefined;
}

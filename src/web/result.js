// Everything that is shown of one puzzle.

/** @import { Card, Description, Subject } from "./types.js" */
import { Refusal, fetchJson, fetchText, post } from "./api.js";
import { clearBoard, pictureCall, showPicture } from "./board.js";
import { offerChecks, showGrade, showHeading } from "./card.js";
import { record, recordAndShow } from "./curl.js";
import { findAs } from "./dom.js";
import { showAmbiguity, showConflict } from "./faults.js";
import { showRules } from "./rules.js";
import { showProgress } from "./status.js";
import { Walk } from "./walk.js";

/** @param {Subject} subject */
export function ratingCall({ sent }) {
  return post("rate", { steps: true, puzzle: sent });
}

/**
 * @param {Subject} subject
 * @param {AbortSignal} signal
 */
async function grade(subject, signal) {
  try {
    /** @type {Card} */
    const card = await fetchJson(ratingCall(subject), signal);
    const walk = new Walk(subject, card, signal);
    showGrade(card, (code) => walk.seek(code));
    offerChecks(subject, signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { problem } = error;
    if (problem.code === "not_unique") await showAmbiguity(subject, problem, signal);
    else if (problem.code === "no_solution") showConflict(problem);
    else throw error;
  }
}

/**
 * @param {Subject} subject
 * @param {AbortSignal} signal
 */
async function offerLink({ sent }, signal) {
  const call = post("export", { to: "sudokupad", puzzle: sent });
  record("Export", call);
  const link = findAs("play", HTMLAnchorElement);
  link.href = (await fetchText(call, signal)).trim();
  link.hidden = false;
  link.onclick = () => recordAndShow("Export", call);
}

/**
 * @param {Subject} subject
 * @param {AbortSignal} signal
 */
export async function drawPuzzle(subject, signal) {
  const call = pictureCall(subject.sent);
  /** @type {Description} */
  const description = await fetchJson(post("describe", { puzzle: subject.sent }), signal);
  const svg = await fetchText(call, signal);
  record("Draw", call);
  clearBoard();
  showPicture(svg, "The puzzle");
  showHeading(subject, description);
  return description;
}

/**
 * The requests go one after another, since a service may allow a client only one at a time.
 * @param {Subject} subject
 * @param {Description} description
 * @param {AbortSignal} signal
 */
export async function gradePuzzle(subject, description, signal) {
  showProgress("Grading…");
  await showRules(subject.puzzle, description, signal);
  await grade(subject, signal);
  await offerLink(subject, signal);
}

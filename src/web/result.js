// Everything that is shown of one puzzle.

/** @import { Card, Edit, Route, Shown, Subject } from "./types.js" */
import { Refusal, fetchJson, fetchText, post } from "./api.js";
import { clearBoard, pictureCall, showPicture } from "./board.js";
import { offerChecks, showGrade, showHeading } from "./card.js";
import { record, recordAndShow } from "./curl.js";
import { findAs } from "./dom.js";
import { reviewDraft } from "./faults.js";
import { showProgress } from "./status.js";
import { Walk } from "./walk.js";

/** @param {Subject} subject */
export function ratingCall({ sent }) {
  const fields = ["band", "difficulty", "time", "contains", "steps", "outline"];
  return post("rate", { fields, explain: ["notation", "short", "teach"], puzzle: sent });
}

/**
 * @param {Shown} subject
 * @param {Card} card
 * @returns {Route}
 */
function routeOf(subject, { band, reason, steps, outline }) {
  const isSolved = band !== "Unknown";
  const why = reason ? "They stall under the fog" : "Time ran out";
  const end = {
    label: "The solution",
    heading: isSolved ? "Solved" : "The steps stop short",
    text: isSolved ? "This is the only solution." : `${why}, so this solution was found by search.`,
    call: pictureCall(subject.sent, { solution: true }),
    open: [],
  };
  return { subject, steps, outline, end };
}

/**
 * @param {Shown} subject
 * @param {Edit} edit
 * @param {AbortSignal} signal
 */
async function grade(subject, edit, signal) {
  try {
    /** @type {Card} */
    const card = await fetchJson(ratingCall(subject), signal);
    const walk = new Walk(routeOf(subject, card), signal);
    showGrade(card, (code) => walk.seek(code));
    offerChecks(subject, signal);
    await walk.start(0);
  } catch (error) {
    const code = error instanceof Refusal && error.problem.code;
    if (code !== "not_unique" && code !== "no_solution") throw error;
    showProgress("Reviewing…");
    const route = await reviewDraft(subject, edit, signal);
    if (route) await new Walk(route, signal).start(route.steps.length + 1);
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
 * @returns {Promise<Shown>}
 */
export async function drawPuzzle(subject, signal) {
  const call = pictureCall(subject.sent);
  const shown = {
    ...subject,
    description: await fetchJson(post("describe", { puzzle: subject.sent }), signal),
    picture: await fetchText(call, signal),
  };
  record("Draw", call);
  clearBoard();
  showPicture(shown.picture, "The puzzle");
  showHeading(shown);
  return shown;
}

/**
 * @param {Shown} subject
 * @param {Edit} edit
 * @param {AbortSignal} signal
 */
export async function gradePuzzle(subject, edit, signal) {
  showProgress("Grading…");
  await grade(subject, edit, signal);
  await offerLink(subject, signal);
}

// The puzzle's name, its grade and its publishing checks.

/** @import { Card, Issue, Shown, Subject, Technique } from "./types.js" */
import { fetchJson, post } from "./api.js";
import { pointerTo } from "./board.js";
import { recordAndShow } from "./curl.js";
import { chip, element, find, findAs } from "./dom.js";
import { countGivens } from "./puzzle.js";
import { clearError, showError, showProgress } from "./status.js";

export const BANDS = ["Very Easy", "Easy", "Medium", "Hard", "Very Hard", "Expert", "Extreme"];

const UNKNOWN = "–";

/** @param {unknown} value */
function textOf(value) {
  return typeof value === "string" ? value.trim() : "";
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return count === 1 ? `1 ${noun}` : `${count || "no"} ${noun}s`;
}

/** @param {number} minutes */
function duration(minutes) {
  const whole = Math.round(minutes);
  if (minutes < 1) return "under 1 min";
  return whole < 120 ? `${whole} min` : `${(minutes / 60).toFixed(1)} h`;
}

/**
 * Starts the card of a puzzle that has no grade yet.
 * @param {Shown} subject
 */
export function showHeading({ puzzle, description, refused }) {
  const dropped =
    refused || !Array.isArray(puzzle.meta?.dropped) ? [] : puzzle.meta.dropped.map(textOf);
  const title = textOf(puzzle.meta?.title);
  const author = textOf(puzzle.meta?.author);
  const facts = [
    author && `by ${author}`,
    title && description.type,
    `${puzzle.board.rows} × ${puzzle.board.cols}`,
    counted(countGivens(puzzle), "given"),
  ];
  find("title").textContent = title || description.type;
  find("byline").textContent = facts.filter(Boolean).join(" · ");
  find("dropped").hidden = dropped.length === 0;
  find("dropped-parts").replaceChildren(...dropped.map((part) => element("li", "", part)));
  for (const id of ["grade", "fault", "mend", "unread", "review", "check", "play"])
    find(id).hidden = true;
}

/**
 * Says why there is no grade.
 * @param {string} title
 * @param {string} detail
 */
export function showFault(title, detail) {
  find("fault").hidden = false;
  find("fault-title").textContent = title;
  find("fault-detail").textContent = detail;
}

/**
 * @param {Technique} technique
 * @param {(code: string) => void} seek
 */
function techniqueChip({ code, name, band, uses = 1 }, seek) {
  const button = chip(uses > 1 ? `${name} × ${uses}` : name, () => seek(code));
  button.dataset.band = String(band);
  button.title = `${BANDS[band]}. Go to its next step`;
  return button;
}

/** @param {NonNullable<Card["fog"]>} fog */
function fogNote({ lit_start, reveals, solved }) {
  const start = `The solve starts with ${counted(lit_start, "cell")} lit, and the fog lifts ${counted(reveals, "time")}.`;
  return solved ? start : `${start} It then stalls, so the puzzle has no grade.`;
}

/**
 * @param {Card} card
 * @param {(code: string) => void} seek Goes to a step of this technique.
 */
export function showGrade(card, seek) {
  find("grade").hidden = false;
  find("grade-band").textContent = card.band;
  find("grade-band").dataset.band = String(BANDS.indexOf(card.band));
  find("grade-difficulty").textContent = card.difficulty?.toFixed(1) ?? UNKNOWN;
  find("scale").hidden = card.difficulty === null;
  findAs("meter", HTMLMeterElement).value = card.difficulty ?? 0;
  find("grade-time").textContent = card.time === null ? UNKNOWN : duration(card.time);
  find("unfinished").hidden = card.completed;
  find("upper-bound").hidden = !card.upper_bound;
  find("inferred").hidden = !card.inferred;
  find("fog").hidden = !card.fog;
  find("fog").textContent = card.fog ? fogNote(card.fog) : "";
  const hardestFirst = card.contains.toReversed();
  find("techniques").replaceChildren(...hardestFirst.map((one) => techniqueChip(one, seek)));
}

/** @param {Issue} issue */
function issueItem({ severity, text, rules }) {
  const words = [
    element("strong", severity, severity === "reject" ? "Reject" : "Warning"),
    " ",
    text,
  ];
  return rules
    ? element("li", "", pointerTo({ rules }, ...words))
    : element("li", "plain", ...words);
}

/**
 * @param {Subject} subject
 * @param {AbortSignal} signal
 */
async function runChecks({ sent }, signal) {
  const call = post("rate", { fields: ["issues"], puzzle: sent });
  recordAndShow("Check", call);
  clearError();
  showProgress("Checking…");
  /** @type {{ issues: Issue[], completed: boolean }} */
  const { issues, completed } = await fetchJson(call, signal);
  const items = issues.map(issueItem);
  if (!completed) items.push(element("li", "plain", "Time ran out before every check had run."));
  if (items.length === 0) items.push(element("li", "plain", "It passes them all."));
  showProgress("");
  find("review").hidden = false;
  find("issues").replaceChildren(...items);
}

/**
 * @param {Subject} subject
 * @param {AbortSignal} signal
 */
export function offerChecks(subject, signal) {
  find("check").hidden = false;
  /** @returns {Promise<void>} */
  const check = () => runChecks(subject, signal).catch((error) => showError(error, check));
  find("check").onclick = check;
}

// A link that was refused: what was not understood, and three ways to go on.

/** @import { Call, Description, Imported, Reading, Refused, Unread } from "./types.js" */
/** @import { Meanings } from "./meanings.js" */
import { Refusal, fetchJson, post } from "./api.js";
import { mark, pointAt, pointerTo } from "./board.js";
import { showFault } from "./card.js";
import { element, find } from "./dom.js";
import { FORMULA, OF_DRAWINGS, OF_SENTENCES } from "./meanings.js";
import { explain, isAbort, showProgress } from "./status.js";

/** @typedef {(imported: Imported, call: Call) => unknown} Accept */
/** @typedef {{ item: HTMLElement, reading: () => Reading }} Question */

const INFERRING_SECONDS = 10;

/**
 * Reads a text or a file. A link with several solutions is taken for a draft.
 * @param {string | File} body
 * @param {Record<string, string>} options
 * @param {AbortSignal} signal
 * @returns {Promise<[Imported, Call]>}
 */
export async function importPuzzle(body, options, signal) {
  const query = String(new URLSearchParams(options));
  const call = { path: query ? `import?${query}` : "import", body };
  try {
    return [await fetchJson(call, signal), call];
  } catch (error) {
    const isDraft = error instanceof Refusal && error.problem.code === "not_unique";
    if (!isDraft || options.lenient || options.infer) throw error;
    return importPuzzle(body, { ...options, lenient: "true" }, signal);
  }
}

/**
 * @param {string} label
 * @param {Meanings} meanings
 */
function menu(label, meanings) {
  const groups = Object.entries(meanings).map(([heading, members]) => {
    const options = Object.entries(members).map(
      ([name, rule]) => new Option(name, JSON.stringify(rule)),
    );
    return Object.assign(element("optgroup", "", ...options), { label: heading });
  });
  const select = element("select", "", new Option("What does it mean?", ""), ...groups);
  return Object.assign(select, { ariaLabel: `Meaning of ${label}`, required: true });
}

/**
 * @param {Unread["drawings"][number]} drawings
 * @returns {Question}
 */
function askOfDrawings({ id, name, count, cells }) {
  const select = pointAt({ cells }, menu(name, OF_DRAWINGS));
  const formula = Object.assign(element("input", ""), {
    ariaLabel: `Formula for ${name}`,
    placeholder: "product(c) == n, for its cells c and its number n",
    hidden: true,
  });
  select.onchange = () => {
    formula.required = select.selectedOptions[0]?.text === FORMULA;
    formula.hidden = !formula.required;
  };
  const reading = () => {
    const rule = JSON.parse(select.value);
    return { drawings: id, as: formula.hidden ? rule : { ...rule, holds: formula.value } };
  };
  const pointer = pointerTo({ cells }, element("strong", "", name), count > 1 ? `× ${count}` : "");
  return { item: element("li", "", pointer, select, formula), reading };
}

/**
 * @param {string} sentence
 * @returns {Question}
 */
function askOfSentence(sentence) {
  const select = menu(sentence, OF_SENTENCES);
  const item = element("li", "", element("q", "plain", sentence), select);
  return { item, reading: () => ({ sentence, as: JSON.parse(select.value) }) };
}

/**
 * Asks what each unread part means. An answer may bring more of them to light.
 * @param {string} link
 * @param {Unread} unread
 * @param {Accept} accept
 * @param {AbortSignal} signal
 */
function offerQuestions(link, unread, accept, signal) {
  /** @type {Map<string, Question>} */
  const questions = new Map();
  /** @type {(key: string, question: Question) => void} */
  const add = (key, question) => {
    if (questions.has(key)) return;
    questions.set(key, question);
    find("questions").append(question.item);
  };
  /** @param {Unread} more */
  const ask = ({ drawings, sentences }) => {
    for (const group of drawings) add(group.id, askOfDrawings(group));
    for (const sentence of sentences) add(sentence, askOfSentence(sentence));
    find("readings").hidden = questions.size === 0;
  };
  find("questions").replaceChildren();
  find("misread").textContent = "";
  ask(unread);
  find("readings").onsubmit = async (event) => {
    event.preventDefault();
    const readings = JSON.stringify(Array.from(questions.values(), ({ reading }) => reading()));
    showProgress("Reading…");
    try {
      accept(...(await importPuzzle(link, { readings }, signal)));
    } catch (error) {
      if (isAbort(error)) return;
      const problem = explain(error);
      showProgress("");
      find("misread").textContent = `That did not work. ${problem.detail}`;
      if (problem.unread) ask(problem.unread);
    }
  };
}

/**
 * @param {string} link
 * @param {Description} understood
 * @param {Accept} accept
 * @param {AbortSignal} signal
 */
async function offerGuess(link, understood, accept, signal) {
  const options = { infer: "true", max_seconds: String(INFERRING_SECONDS) };
  const [imported, call] = await importPuzzle(link, options, signal);
  /** @type {Description} */
  const { rules } = await fetchJson(post("describe", { puzzle: imported.puzzle }), signal);
  const added = Object.entries(rules).filter(
    ([heading, text]) => understood.rules[heading] !== text,
  );
  const idle = imported.inferred.filter((reading) => reading.as === "decoration");
  const parts = [
    ...added.map(([heading, text]) => `${heading}: ${text}`),
    ...idle.map(({ drawings = "" }) => `Only decoration: ${drawings.replaceAll("-", " ")}.`),
    ...imported.dropped.map((part) => `Passed over: ${part}`),
  ];
  find("guess-parts").replaceChildren(...parts.map((part) => element("li", "", part)));
  find("accept").onclick = () => accept(imported, call);
  find("unread").hidden = find("guess").hidden = false;
}

/** @param {Unread} unread */
function whyOf({ drawings, sentences }) {
  if (drawings.length > 0) return "The board shows the rest, and marks the cells of what is left.";
  if (sentences.length > 0) return "The board shows the rest, but some sentences are unclear.";
  return "As it was read, its solution does not work, so it must have a rule that it does not state.";
}

/**
 * @param {Refused} refused
 * @param {Description} understood
 * @param {Accept} accept
 * @param {AbortSignal} signal
 */
export async function showUnread({ link, unread, partial }, understood, accept, signal) {
  showFault("This link was not fully understood", whyOf(unread));
  find("guess").hidden = true;
  mark("faulty", { cells: unread.drawings.flatMap(({ cells }) => cells) });
  offerQuestions(link, unread, accept, signal);
  // Without one solution, what is left would get no grade.
  find("lenient").hidden = !["unique", "verified"].includes(partial[0].check);
  find("lenient").onclick = () => accept(...partial);
  find("unread").hidden = find("readings").hidden && find("lenient").hidden;
  showProgress("Looking for a reading…");
  try {
    await offerGuess(link, understood, accept, signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

// What the page is waiting for, and what went wrong, in words for someone who has no API in mind.

/** @import { Problem } from "./types.js" */
import { Refusal, useKey } from "./api.js";
import { find, findAs, isFocusLost } from "./dom.js";

const UNREADABLE = "This could not be read as a puzzle";
const BUSY = { title: "The service is busy", detail: "Wait a moment." };

export const NOT_TEXT = {
  code: "format_error",
  title: UNREADABLE,
  detail: "Photos, PDFs and the like cannot be read. Type the digits in, or paste a link.",
};

/** @type {Record<string, Partial<Problem>>} The words that replace a problem's own, by its code. */
const WORDS = {
  format_error: { title: UNREADABLE },
  unauthorized: { title: "This service needs a key", detail: "Enter a valid one to go on." },
  rate_limited: BUSY,
  overloaded: BUSY,
  undecided: { title: "Time ran out", detail: "The service could not finish with this puzzle." },
  generation_failed: {
    title: "No such puzzle turned up in time",
    detail: "Another try may find one, and another level may be quicker.",
  },
  fetch_refused: {
    title: "This link cannot be opened here",
    detail:
      "Paste the long link from SudokuPad, f-puzzles, Penpa+ or SudokuMaker, which holds the whole puzzle.",
  },
};

/** @type {[RegExp, string][]} The same for a `format_error`, which only its detail tells apart. */
const FORMAT_WORDS = [
  [/not valid UTF-8/, NOT_TEXT.detail],
  [/more than one puzzle/, "There are several puzzles here, and the page takes one at a time."],
  [/^(unknown option|missing 'puzzle')/, "There is no puzzle in it."],
];

/** The codes of failures that would only come again. */
const LASTING = [
  "format_error",
  "not_supported",
  "too_large",
  "fetch_refused",
  "forbidden",
  "unauthorized",
];

/** @param {string} text Empty when nothing is awaited. */
export function showProgress(text) {
  find("progress").textContent = text;
}

export function clearError() {
  find("error").hidden = true;
}

/** @param {unknown} error */
export function isAbort(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/** @param {Problem} problem */
function sentenceOf({ detail, line, pointer }) {
  const text = detail
    .replace(/^the body/, "the text")
    .replace(/^./, (first) => first.toUpperCase());
  const place = line === undefined ? pointer : line > 1 && `line ${line}`;
  return `${text.replace(/\.$/, "")}${place ? ` (at ${place})` : ""}.`;
}

/**
 * @param {unknown} error
 * @returns {Problem}
 */
export function explain(error) {
  if (!(error instanceof Refusal)) {
    return { code: "page", title: "The page failed", detail: String(error) };
  }
  const { problem } = error;
  const plainer = FORMAT_WORDS.find(([pattern]) => pattern.test(problem.detail))?.[1];
  return { ...problem, detail: plainer ?? sentenceOf(problem), ...WORDS[problem.code] };
}

/**
 * Shows a failure, unless it is only that the user has moved on.
 * @param {unknown} error
 * @param {() => unknown} retry
 */
export function showError(error, retry) {
  if (isAbort(error)) return;
  const { code, title, detail } = explain(error);
  showProgress("");
  find("error").hidden = false;
  find("error-title").textContent = title;
  find("error-detail").textContent = detail;
  find("retry").hidden = LASTING.includes(code);
  find("retry").onclick = retry;
  find("unlock").hidden = code !== "unauthorized";
  find("unlock").onsubmit = (event) => {
    event.preventDefault();
    useKey(findAs("key", HTMLInputElement).value.trim());
    retry();
  };
  if (isFocusLost()) find("error-title").focus({ preventScroll: true });
  find("error").scrollIntoView({ block: "nearest" });
}

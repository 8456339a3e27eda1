// The ways to choose a puzzle: by pasting, from a file, from the examples and from the generator.

/** @import { Call, Puzzle, Subject } from "./types.js" */
import { Refusal, fetchJson, useKey } from "./api.js";
import { forgetCalls, record, recordAndShow } from "./curl.js";
import { chip, choose, find, findAs } from "./dom.js";
import { drawPuzzle, gradePuzzle, ratingCall } from "./result.js";
import { clearError, isAbort, showError, showProgress } from "./status.js";

/** @typedef {(signal: AbortSignal) => Promise<Subject>} Source */
/** @typedef {{ name: string, puzzle: Puzzle }} Example */

const text = findAs("text", HTMLTextAreaElement);
const file = findAs("file", HTMLInputElement);
const result = find("result");

let current = new AbortController();

/**
 * Drops the puzzle on the page, with all that it still waits for, and shows another.
 * @param {Source} source
 * @param {Element} [example] The button that stands for it.
 * @returns {Promise<unknown>} What went wrong, if anything.
 */
async function open(source, example) {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  const opener = document.activeElement;
  find("unlock").onsubmit = (event) => unlock(event, () => open(source, example));
  choose(find("examples"), example);
  clearError();
  forgetCalls();
  result.inert = true;
  try {
    const subject = await source(signal);
    const description = await drawPuzzle(subject, signal);
    result.hidden = result.inert = false;
    if (opener !== document.body && opener === document.activeElement) focusResult();
    await gradePuzzle(subject, description, signal);
    showProgress("");
  } catch (error) {
    if (isAbort(error)) return undefined;
    result.hidden = result.inert;
    showError(error);
    return error;
  }
}

/** Frees the arrow keys from the text box, and brings the board onto a small screen. */
function focusResult() {
  find("title").focus({ preventScroll: true });
  if (result.getBoundingClientRect().top > innerHeight / 3) result.scrollIntoView();
}

/**
 * @param {Event} event
 * @param {() => unknown} retry
 */
function unlock(event, retry) {
  event.preventDefault();
  useKey(findAs("key", HTMLInputElement).value.trim());
  retry();
}

/**
 * @param {string | File} body
 * @param {string} path
 * @returns {Source}
 */
function imported(body, path) {
  return async (signal) => {
    showProgress("Reading…");
    const call = { path, body };
    /** @type {{ puzzle: Puzzle, dropped: string[] }} */
    const { puzzle, dropped } = await fetchJson(call, signal);
    const isDigits = typeof body === "string" && /^[0-9.]+$/.test(body);
    const subject = { puzzle, dropped, sent: isDigits ? body : puzzle };
    record("Import", call);
    recordAndShow("Grade", ratingCall(subject));
    return subject;
  };
}

/** @param {string | File} body */
async function read(body) {
  const error = await open(imported(body, "import"));
  if (error instanceof Refusal && error.problem.code === "not_supported" && result.hidden) {
    find("lenient").hidden = false;
    find("lenient").onclick = () => open(imported(body, "import?lenient"));
  }
}

/** @returns {Source} */
function generated() {
  const query = new URLSearchParams({
    band: findAs("band", HTMLSelectElement).value,
    variant: findAs("variant", HTMLSelectElement).value,
    // Drawn here, so that the `curl` makes this very puzzle again.
    seed: String(crypto.getRandomValues(new Uint32Array(1))[0]),
  });
  return async (signal) => {
    showProgress("Generating…");
    /** @type {Call} */
    const call = { path: `generate?${query}` };
    /** @type {{ puzzle: Puzzle }} */
    const { puzzle } = await fetchJson(call, signal);
    const subject = { puzzle, dropped: [], sent: puzzle };
    recordAndShow("Generate", call);
    record("Grade", ratingCall(subject));
    return subject;
  };
}

/** @param {Example} example */
function exampleChip({ name, puzzle }) {
  const subject = { puzzle, dropped: [], sent: puzzle };
  const source = async () => {
    recordAndShow("Grade", ratingCall(subject));
    return subject;
  };
  const button = chip(name, () => open(source, button));
  return button;
}

async function offerExamples() {
  const untouched = current;
  /** @type {Example[]} */
  const examples = await fetchJson(
    { path: "playground/examples.json" },
    new AbortController().signal,
  );
  const buttons = examples.map(exampleChip);
  find("examples").append(...buttons);
  if (current === untouched && document.activeElement === document.body) buttons[0]?.click();
}

find("paste").addEventListener("submit", (event) => {
  event.preventDefault();
  read(text.value.trim());
});
text.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  text.form?.requestSubmit();
});
find("generate").addEventListener("submit", (event) => {
  event.preventDefault();
  open(generated());
});
find("choose-file").addEventListener("click", () => file.click());
file.addEventListener("change", () => {
  const chosen = file.files?.[0];
  // Or choosing the same file after editing it would be no change.
  file.value = "";
  if (chosen) read(chosen);
});
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
document.addEventListener("drop", (event) => {
  const dropped = event.dataTransfer?.files[0];
  if (!dropped) return;
  event.preventDefault();
  read(dropped);
});
offerExamples().catch(showError);

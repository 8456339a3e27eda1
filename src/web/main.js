// The controls that choose a puzzle, and the change from one puzzle to the next.

/** @import { Example, Shown, Source } from "./types.js" */
import { amendAddress, readAddress, visit } from "./address.js";
import { fetchJson } from "./api.js";
import { forgetCalls } from "./curl.js";
import { chip, choose, find, findAs, isFocusLost } from "./dom.js";
import { drawPuzzle, gradePuzzle } from "./result.js";
import { showRules } from "./rules.js";
import { savePicture } from "./save.js";
import * as sources from "./sources.js";
import { clearError, isAbort, showError, showProgress } from "./status.js";
import { showUnread } from "./unread.js";

/** A link or a whole puzzle on one line: no row of a grid is as long. */
const WHOLE_LINE = /^\S{36,}$/;

const text = findAs("text", HTMLTextAreaElement);
const file = findAs("file", HTMLInputElement);
const result = find("result");

/** @type {Map<string, { source: Source, button: Element }>} */
const examples = new Map();
let current = new AbortController();
let isJustPasted = false;

/**
 * Drops the puzzle on the page, with all that it still waits for, and shows another.
 * @param {Source} source
 * @param {boolean} [isAddressed] Whether the page's address is already this puzzle's.
 */
async function open(source, isAddressed = false) {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  const opener = document.activeElement;
  clearError();
  forgetCalls();
  choose(find("examples"), undefined);
  result.inert = true;
  result.ariaBusy = "true";
  /** @type {() => unknown} */
  let retry = () => open(source, isAddressed);
  try {
    const subject = await source(signal);
    signal.throwIfAborted();
    if (!isAddressed) visit(subject.address);
    retry = openAddressed;
    choose(find("examples"), examples.get(subject.address.example ?? "")?.button);
    const shown = await drawPuzzle(subject, signal);
    result.hidden = result.inert = false;
    if (opener !== document.body && (opener === document.activeElement || isFocusLost())) {
      focusResult();
    }
    await study(shown, signal);
    showProgress("");
  } catch (error) {
    if (isAbort(error)) return;
    result.hidden = result.inert;
    showError(error, retry);
  }
  result.ariaBusy = "false";
}

/**
 * @param {Shown} subject
 * @param {AbortSignal} signal
 */
async function study(subject, signal) {
  const { puzzle, description, refused } = subject;
  await showRules(puzzle, description, signal);
  if (refused) {
    await showUnread(refused, description, (...read) => open(sources.fromImport(...read)), signal);
  } else {
    await gradePuzzle(subject, (edited) => open(sources.fromDocument(edited)), signal);
  }
}

/** Frees the arrow keys from the text box, and brings the board onto a small screen. */
function focusResult() {
  find("title").focus({ preventScroll: true });
  const { top } = result.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 3) result.scrollIntoView();
}

/** An address without a puzzle stands for the first example. */
function openAddressed() {
  const address = readAddress();
  if (address.puzzle || address.packed) {
    open(sources.fromAddress(address), true);
    return;
  }
  const [first = ""] = examples.keys();
  const name = address.example && examples.has(address.example) ? address.example : first;
  const example = examples.get(name);
  if (!example) return;
  amendAddress({ example: name });
  open(example.source, true);
}

async function start() {
  const untouched = current;
  clearError();
  try {
    /** @type {Example[]} */
    const all = await fetchJson({ path: "playground/examples.json" }, new AbortController().signal);
    for (const example of all) {
      const source = sources.fromExample(example);
      const button = find("examples").appendChild(chip(example.name, () => open(source)));
      examples.set(example.name, { source, button });
    }
    if (current === untouched && document.activeElement !== text) openAddressed();
  } catch (error) {
    showError(error, start);
  }
}

find("paste").addEventListener("submit", (event) => {
  event.preventDefault();
  open(sources.fromText(text.value));
});
text.addEventListener("input", (event) => {
  isJustPasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
});
text.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  if (!(event.ctrlKey || event.metaKey || isJustPasted || WHOLE_LINE.test(text.value))) return;
  event.preventDefault();
  text.form?.requestSubmit();
});
find("generate").addEventListener("submit", (event) => {
  event.preventDefault();
  const level = findAs("level", HTMLSelectElement).value;
  open(sources.fromGenerator({ level, variant: findAs("variant", HTMLSelectElement).value }));
});
find("choose-file").addEventListener("click", () => file.click());
file.addEventListener("change", () => {
  const chosen = file.files?.[0];
  // Or choosing the same file after editing it would be no change.
  file.value = "";
  if (chosen) open(sources.fromText(chosen));
});
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
document.addEventListener("drop", (event) => {
  const dropped = event.dataTransfer?.files[0];
  if (!dropped) return;
  event.preventDefault();
  open(sources.fromText(dropped));
});
find("save").addEventListener("click", function save() {
  savePicture().catch((error) => showError(error, save));
});
addEventListener("popstate", openAddressed);
start();

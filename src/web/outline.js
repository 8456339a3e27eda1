// The solve as a person would write it up: its break-in first, and the whole of it on request.

/** @import { OutlineEntry } from "./types.js" */
import { chip, element, find, findAs } from "./dom.js";

/**
 * @param {OutlineEntry} entry
 * @param {(position: number) => void} goTo
 */
function item({ from, to, text }, goTo) {
  const button = chip("", () => goTo(from));
  button.className = "pointer";
  button.append(
    element("strong", "", from === to ? `Step ${from}` : `Steps ${from}–${to}`),
    " ",
    text,
  );
  return element("li", "", button);
}

/**
 * @param {OutlineEntry[]} outline
 * @param {(position: number) => void} goTo
 */
export function showOutline(outline, goTo) {
  const openers = outline.filter((entry) => entry.break_in);
  find("outline").hidden = outline.length === 0;
  find("break-in").hidden = openers.length === 0;
  find("openers").replaceChildren(...openers.map((entry) => item(entry, goTo)));
  find("entries").replaceChildren(...outline.map((entry) => item(entry, goTo)));
  findAs("whole-outline", HTMLDetailsElement).open = openers.length === 0;
}

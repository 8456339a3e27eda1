// The requests behind what is on the page, as `curl` commands.

/** @import { Call } from "./types.js" */
import { hasKey } from "./api.js";
import { chip, choose, find } from "./dom.js";

const COPY_LABEL = "Copy curl";

/** @type {Map<string, { call: Call, button: HTMLButtonElement }>} */
const recorded = new Map();

/** @param {string} word */
function quoted(word) {
  return `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/** @param {Call} call */
function command({ path, body, output }) {
  const words = ["curl", quoted(new URL(path, document.baseURI).href)];
  if (hasKey()) words.push('-H "Authorization: Bearer $KEY"');
  if (output) words.push("-o", output);
  if (body instanceof File) words.push("--data-binary", quoted(`@${body.name}`));
  // Unlike -d, this never takes a leading @ for a file's name.
  else if (body !== undefined) words.push("--data-raw", quoted(body));
  return words.join(" ");
}

/** @param {string} label */
function show(label) {
  const entry = recorded.get(label);
  if (!entry) return;
  choose(find("calls"), entry.button);
  find("curl").textContent = command(entry.call);
  find("copy").textContent = COPY_LABEL;
}

/**
 * Keeps the latest request of each kind.
 * @param {string} label
 * @param {Call} call
 */
export function record(label, call) {
  const button =
    recorded.get(label)?.button ?? find("calls").appendChild(chip(label, () => show(label)));
  recorded.set(label, { call, button });
  button.setAttribute("aria-pressed", "false");
}

/**
 * Keeps a request that the user asked for, and brings it to the front.
 * @param {string} label
 * @param {Call} call
 */
export function recordAndShow(label, call) {
  record(label, call);
  show(label);
}

export function forgetCalls() {
  recorded.clear();
  find("calls").replaceChildren();
}

async function copy() {
  try {
    await navigator.clipboard.writeText(find("curl").textContent);
    find("copy").textContent = "Copied";
  } catch {
    // The clipboard is only offered to pages on HTTPS or localhost.
    getSelection()?.selectAllChildren(find("curl"));
    find("copy").textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
}

find("copy").addEventListener("click", copy);

// What the page is waiting for, and what went wrong.

import { Refusal } from "./api.js";
import { find } from "./dom.js";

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

/**
 * Shows a failure, unless it is only that the user has moved on.
 * @param {unknown} error
 */
export function showError(error) {
  if (isAbort(error)) return;
  const { code, title, detail, line, pointer } =
    error instanceof Refusal
      ? error.problem
      : { code: "page", title: "The page failed", detail: String(error) };
  const place = line === undefined ? pointer : `line ${line}`;
  showProgress("");
  find("error").hidden = false;
  find("error-title").textContent = title;
  find("error-detail").textContent = place ? `${detail} (at ${place})` : detail;
  find("unlock").hidden = code !== "unauthorized";
  find("lenient").hidden = true;
  find("error").scrollIntoView({ block: "nearest" });
}

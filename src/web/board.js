// The picture from /render, and marks on its cells and rules.

/** @import { Call, Place, Puzzle } from "./types.js" */
import { post } from "./api.js";
import { chip, find } from "./dom.js";

/** @typedef {"pointed" | "faulty"} Mark */

const board = find("board");

/** @type {Map<Mark, Place>} They outlast the picture. */
const marks = new Map();

/**
 * @param {Puzzle | string} puzzle
 * @param {{ step?: number, solution?: true }} [options]
 * @returns {Call}
 */
export function pictureCall(puzzle, options) {
  return {
    ...post("render", { format: "svg", legend: "none", ...options, puzzle }),
    output: "puzzle.svg",
  };
}

/**
 * @param {string} svg
 * @param {string} label What the picture shows, for those who cannot see it.
 */
export function showPicture(svg, label) {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  nameCells(picture);
  board.replaceChildren(picture);
  board.setAttribute("aria-label", label);
  marks.forEach((place, name) => mark(name, place));
}

/**
 * Explanations name cells, so each gets its name as a tooltip, in place of the puzzle's title.
 * @param {Element} picture
 */
function nameCells(picture) {
  picture.querySelector("title")?.remove();
  for (const square of picture.querySelectorAll("[data-cell]")) {
    const title = document.createElementNS(square.namespaceURI, "title");
    title.textContent = square.getAttribute("data-cell");
    square.append(title);
  }
}

export function clearBoard() {
  marks.clear();
  board.replaceChildren();
}

/**
 * Moves a mark to these cells, and to those of these rules.
 * @param {Mark} name
 * @param {Place} place
 */
export function mark(name, place) {
  marks.set(name, place);
  const rules = new Set(place.rules?.map(String));
  const cells = new Set(place.cells);
  const drawings = [...board.querySelectorAll("[data-rule]")].filter((drawing) =>
    rules.has(drawing.getAttribute("data-rule") ?? ""),
  );
  for (const drawing of drawings) {
    for (const cell of drawing.getAttribute("data-cells")?.split(" ") ?? []) cells.add(cell);
  }
  // A rule without cells, such as anti-knight, holds on the whole board.
  const isEverywhere = drawings.length > 0 && cells.size === 0;
  for (const square of board.querySelectorAll("[data-cell]")) {
    const cell = square.getAttribute("data-cell") ?? "";
    square.classList.toggle(name, isEverywhere || cells.has(cell));
  }
}

/**
 * A button that finds some rules on the board when it is hovered, focused or tapped.
 * @param {number[]} rules
 * @param {...(Node | string)} content
 */
export function pointerTo(rules, ...content) {
  const point = () => mark("pointed", { rules });
  const leave = () => mark("pointed", {});
  const button = chip("", () => {
    point();
    board.scrollIntoView({ block: "nearest" });
  });
  button.className = "pointer";
  button.append(...content);
  button.addEventListener("pointerenter", point);
  button.addEventListener("focus", point);
  button.addEventListener("blur", leave);
  button.addEventListener("pointerleave", () => {
    if (document.activeElement !== button) leave();
  });
  return button;
}

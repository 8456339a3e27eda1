// The picture from /render, and marks on its cells and rules.

/** @import { Call, Place, Puzzle } from "./types.js" */
import { post } from "./api.js";
import { chip, find, shape } from "./dom.js";

/** @typedef {"pointed" | "faulty" | "found"} Mark */

/** The room for the rows' and columns' numbers, in cells. */
const GUTTER = 0.4;

const board = find("board");

/** @type {Map<Mark, Place>} They outlast the picture. */
const marks = new Map();

/**
 * @param {Puzzle | string} puzzle
 * @param {{ step?: number, review?: true, solution?: true }} [options]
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
  numberLines(picture);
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
    square.append(shape("title", {}, square.getAttribute("data-cell") ?? ""));
  }
}

/**
 * Writes r1, r2… to the left of the picture, and c1, c2… above it.
 * @param {Element} picture
 */
function numberLines(picture) {
  const squares = [...picture.querySelectorAll("[data-cell]")];
  const side = Number(squares[0]?.getAttribute("width"));
  const gutter = side * GUTTER;
  /** @type {Map<string, { x: number, y: number }>} */
  const places = new Map();
  for (const square of squares) {
    const [row = "", column = ""] = square.getAttribute("data-cell")?.split(/(?=c)/) ?? [];
    places.set(row, { x: -gutter / 2, y: Number(square.getAttribute("y")) + side / 2 });
    places.set(column, { x: Number(square.getAttribute("x")) + side / 2, y: -gutter / 3 });
  }
  const labels = shape("g", {
    class: "labels",
    fill: "#5c626b",
    "font-size": gutter * 0.62,
    "text-anchor": "middle",
    "dominant-baseline": "central",
  });
  places.forEach((place, name) => labels.append(shape("text", place, name)));
  picture.append(labels);
  const [, , width = 0, height = 0] = picture.getAttribute("viewBox")?.split(" ").map(Number) ?? [];
  picture.setAttribute("viewBox", `${-gutter} ${-gutter} ${width + gutter} ${height + gutter}`);
  picture.setAttribute("width", String(width + gutter));
  picture.setAttribute("height", String(height + gutter));
}

export function clearBoard() {
  marks.clear();
  board.ariaBusy = null;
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
 * Makes a control mark a place on the board while it is hovered or focused.
 * @template {HTMLElement} Control
 * @param {Place} place
 * @param {Control} control
 */
export function pointAt(place, control) {
  const point = () => mark("pointed", place);
  const leave = () => mark("pointed", {});
  control.addEventListener("pointerenter", point);
  control.addEventListener("focus", point);
  control.addEventListener("blur", leave);
  control.addEventListener("pointerleave", () => {
    if (document.activeElement !== control) leave();
  });
  return control;
}

/**
 * A button that finds a place on the board when it is hovered, focused or tapped.
 * @param {Place} place
 * @param {...(Node | string)} content
 */
export function pointerTo(place, ...content) {
  const button = chip("", () => {
    mark("pointed", place);
    board.scrollIntoView({ block: "nearest" });
  });
  button.className = "pointer";
  button.append(...content);
  return pointAt(place, button);
}

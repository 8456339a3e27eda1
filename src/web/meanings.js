// What a user can say that a link's drawing or sentence means, as /import takes it in `readings`.

/** @typedef {Record<string, Record<string, unknown>>} Meanings By their group, then their name. */

/** @param {string} kind */
const line = (kind) => ({ type: "line", kind });

export const FORMULA = "A formula of my own";

/** @type {Meanings} A rule that needs a number takes each drawing's own. */
export const OF_DRAWINGS = {
  "No rule": { "Only decoration": "decoration" },
  Lines: {
    Thermometer: line("thermo"),
    "Slow thermometer": line("slow_thermo"),
    "German whisper (differ by 5 or more)": { ...line("whisper"), value: 5 },
    "Dutch whisper (differ by 4 or more)": { ...line("whisper"), value: 4 },
    "Renban (a consecutive set)": line("renban"),
    "Region sum": line("region_sum"),
    Palindrome: line("palindrome"),
    Between: line("between"),
    Lockout: line("lockout"),
    "Double arrow": line("double_arrow"),
    Zipper: line("zipper"),
    Entropic: line("entropic"),
    Modular: line("modular"),
    Nabner: line("nabner"),
    "Odd and even alternate": line("parity"),
    Arrow: { type: "arrow" },
  },
  "Groups of cells": {
    "Killer cage": { type: "cage" },
    "Sum, with repeats": { type: "sum", kind: "group" },
    "No repeats": { type: "region", kind: "extra" },
    "Equal sums": { type: "equal_sum" },
    Clones: { type: "clone" },
    Quadruple: { type: "quadruple" },
  },
  "Single cells": {
    Odd: { type: "cell", kind: "odd" },
    Even: { type: "cell", kind: "even" },
    "Greater than its neighbours": { type: "fortress", kind: "maximum" },
    "Less than its neighbours": { type: "fortress", kind: "minimum" },
    "Counting circles": { type: "count", kind: "circles" },
  },
  "Between two cells": {
    Consecutive: { type: "edge", kind: "kropki", color: "white" },
    "One is double the other": { type: "edge", kind: "kropki", color: "black" },
    "Their sum": { type: "edge", kind: "sum" },
    "Their difference": { type: "edge", kind: "difference" },
    "Their ratio": { type: "edge", kind: "ratio" },
  },
  "Outside the grid": {
    Sandwich: { type: "sandwich" },
    "X-sum": { type: "xsum" },
    Skyscraper: { type: "skyscraper" },
    "Little killer": { type: "sum", kind: "little_killer" },
  },
  "Anything else": { [FORMULA]: { type: "custom" } },
};

/** @type {Meanings} */
export const OF_SENTENCES = {
  "No rule of its own": { "It adds nothing, or explains a drawing": [] },
  "All over the board": {
    "Anti-knight": [{ type: "neighbours", kind: "antiknight" }],
    "Anti-king": [{ type: "neighbours", kind: "antiking" }],
    "Neighbours are not consecutive": [{ type: "neighbours", kind: "nonconsecutive" }],
    "All dots are given": [{ type: "negative", of: "kropki" }],
    "All Xs and Vs are given": [{ type: "negative", of: "xv" }],
  },
};

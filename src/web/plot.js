// The plot of effort by step, which is also a slider along the solve.

/** @import { Step } from "./types.js" */
import { find, shape } from "./dom.js";

/** A pattern of this size fills half of its band's height. */
const MIDDLING_SIZE = 12;
/** The plot always has room for this many bands, so that an easy solve looks easy. */
const FEWEST_BANDS = 3;
const BAR_WIDTH = 0.76;

const plot = find("plot");

/**
 * Steps carry no price, so this ranks them by band and then by how much they rest on.
 * @param {Step} step
 */
function effort({ band, pattern }) {
  const { cells, digits, houses, rules, links = [] } = pattern;
  const size = cells.length + digits.length + houses.length + rules.length + links.length;
  return band + size / (size + MIDDLING_SIZE);
}

/**
 * Each position has a column one unit wide: the puzzle, the steps, and the end.
 * @param {Step[]} steps
 * @param {(position: number) => void} goTo
 */
export function showPlot(steps, goTo) {
  const columns = steps.length + 2;
  const top = steps.reduce((most, step) => Math.max(most, step.band + 1), FEWEST_BANDS);
  const svg = shape("svg", { viewBox: `0 0 ${columns} ${top}`, preserveAspectRatio: "none" });
  svg.append(shape("rect", { class: "cursor", width: 1, height: top }));
  for (let y = 1; y < top; y += 1) svg.append(shape("line", { x2: columns, y1: y, y2: y }));
  for (const step of steps) {
    const height = effort(step);
    const x = step.n + (1 - BAR_WIDTH) / 2;
    svg.append(
      shape("rect", { "data-band": step.band, x, y: top - height, width: BAR_WIDTH, height }),
    );
  }
  plot.replaceChildren(svg);
  plot.setAttribute("aria-valuemax", String(columns - 1));

  /** @param {MouseEvent} event */
  const follow = (event) => {
    const { left, width } = svg.getBoundingClientRect();
    goTo(Math.floor(((event.clientX - left) / width) * columns));
  };
  plot.onclick = follow;
  plot.onpointermove = (event) => {
    if (event.buttons === 1) follow(event);
  };
}

/**
 * @param {number} position
 * @param {string} label
 */
export function moveCursor(position, label) {
  plot.querySelector(".cursor")?.setAttribute("x", String(position));
  plot.setAttribute("aria-valuenow", String(position));
  plot.setAttribute("aria-valuetext", label);
}

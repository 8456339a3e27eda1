// Saves the board as a PNG, just as it stands on the page.

import { element, find } from "./dom.js";

const WIDTH = 1400;

/** What the page's styles do to a marked cell. */
const PAINTS = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "clip-path"];

/**
 * A copy that needs no style sheet.
 * @param {SVGSVGElement} picture
 */
function standalone(picture) {
  const copy = document.importNode(picture, true);
  const copies = copy.querySelectorAll("[data-cell]");
  picture.querySelectorAll("[data-cell]").forEach((square, index) => {
    const style = getComputedStyle(square);
    for (const name of PAINTS) copies[index]?.setAttribute(name, style.getPropertyValue(name));
  });
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

export async function savePicture() {
  const picture = find("board").querySelector("svg");
  if (!picture) return;
  const image = Object.assign(new Image(), { src: URL.createObjectURL(standalone(picture)) });
  await image.decode();
  URL.revokeObjectURL(image.src);
  const box = picture.viewBox.baseVal;
  const height = Math.round((WIDTH * box.height) / box.width);
  const canvas = Object.assign(element("canvas", ""), { width: WIDTH, height });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, WIDTH, height);
  pen.drawImage(image, 0, 0, WIDTH, height);
  const download = `${find("title").textContent} - ${find("board").ariaLabel}.png`;
  Object.assign(element("a", ""), { href: canvas.toDataURL(), download }).click();
}

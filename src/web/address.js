// The page's address holds the puzzle and the step after its #, which no server is sent.

/** @import { Address } from "./types.js" */

/** Browsers limit how often an address may change, and a held key changes the step faster. */
const SETTLING_MS = 150;

let pending = 0;

/**
 * @param {BlobPart} input
 * @param {GenericTransformStream} transform
 */
function through(input, transform) {
  return new Response(new Blob([input]).stream().pipeThrough(transform));
}

/** @param {string} text */
async function pack(text) {
  const packed = await through(text, new CompressionStream("deflate")).arrayBuffer();
  const base64 = btoa(
    Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""),
  );
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed */
export async function unpack(packed) {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
  return through(bytes, new DecompressionStream("deflate")).text();
}

/**
 * @param {string} text A puzzle in any format, or a link.
 * @returns {Promise<Address>}
 */
export async function addressOf(text) {
  return /^[0-9.]+$/.test(text) ? { puzzle: text } : { packed: await pack(text) };
}

/** @returns {Address} */
export function readAddress() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/**
 * Makes a new entry in the history, unless the page is already there.
 * @param {Address} address
 */
export function visit(address) {
  const hash = `#${new URLSearchParams(address)}`;
  if (hash !== location.hash) history.pushState(null, "", hash);
}

/** @param {Address} changes */
export function amendAddress(changes) {
  history.replaceState(null, "", `#${new URLSearchParams({ ...readAddress(), ...changes })}`);
}

/**
 * @param {number} step
 * @param {AbortSignal} signal Aborts when the address is another puzzle's.
 */
export function keepStep(step, signal) {
  clearTimeout(pending);
  pending = setTimeout(() => signal.aborted || amendAddress({ step: String(step) }), SETTLING_MS);
}

// Where puzzles come from: a text or a file, the generator, and the page's own address.

/** @import { Address, Call, Example, Imported, Puzzle, Source, Subject } from "./types.js" */
import { addressOf, unpack } from "./address.js";
import { Refusal, fetchJson } from "./api.js";
import { record, recordAndShow } from "./curl.js";
import { unfogged } from "./puzzle.js";
import { ratingCall } from "./result.js";
import { NOT_TEXT, showProgress } from "./status.js";
import { importPuzzle } from "./unread.js";

/**
 * @param {Puzzle} puzzle
 * @param {Puzzle | string} sent
 * @returns {Promise<Subject>}
 */
async function subjectOf(puzzle, sent = puzzle) {
  const address = await addressOf(typeof sent === "string" ? sent : JSON.stringify(sent));
  const subject = { puzzle, sent, address };
  recordAndShow("Grade", ratingCall(subject));
  return subject;
}

/**
 * @param {Puzzle} puzzle
 * @returns {Source}
 */
export function fromDocument(puzzle) {
  return () => subjectOf(puzzle);
}

/**
 * @param {Example} example
 * @returns {Source}
 */
export function fromExample({ name, puzzle }) {
  return async () => ({ ...(await subjectOf(puzzle)), address: { example: name } });
}

/**
 * @param {Imported} imported
 * @param {Call} call
 * @returns {Source}
 */
export function fromImport({ puzzle }, call) {
  const text = typeof call.body === "string" ? call.body.trim() : "";
  return () => {
    record("Import", call);
    return subjectOf(puzzle, /^[0-9.]+$/.test(text) ? text : puzzle);
  };
}

/**
 * A link that is refused gives as much of its puzzle as was understood.
 * @param {string | File} body
 * @returns {Source}
 */
export function fromText(body) {
  return async (signal) => {
    if (body instanceof File && /^image\/|\/pdf$/.test(body.type)) throw new Refusal(NOT_TEXT);
    showProgress("Reading…");
    try {
      return await fromImport(...(await importPuzzle(body, {}, signal)))(signal);
    } catch (error) {
      const unread = error instanceof Refusal && error.problem.unread;
      if (!unread) throw error;
      const link = typeof body === "string" ? body : await body.text();
      const partial = await importPuzzle(link, { lenient: "true" }, signal);
      const puzzle = unfogged(partial[0].puzzle);
      recordAndShow("Import", partial[1]);
      const address = await addressOf(link);
      return { puzzle, sent: puzzle, address, refused: { link, unread, partial } };
    }
  };
}

/**
 * @param {{ level: string, variant: string }} wishes
 * @returns {Source}
 */
export function fromGenerator(wishes) {
  return async (signal) => {
    showProgress("Generating…");
    // Drawn here, so that the `curl` makes this very puzzle again.
    const seed = String(crypto.getRandomValues(new Uint32Array(1))[0]);
    const call = { path: `generate?${new URLSearchParams({ ...wishes, seed })}` };
    /** @type {{ puzzle: Puzzle }} */
    const { puzzle } = await fetchJson(call, signal);
    const subject = await subjectOf(puzzle);
    recordAndShow("Generate", call);
    return subject;
  };
}

/**
 * @param {Address} address
 * @returns {Source}
 */
export function fromAddress({ puzzle, packed = "" }) {
  return async (signal) => {
    const text = puzzle ?? (await unpack(packed).catch(() => ""));
    if (text) return fromText(text)(signal);
    const detail = "The page's address is damaged. Perhaps only a part of it was copied.";
    throw new Refusal({ ...NOT_TEXT, detail });
  };
}

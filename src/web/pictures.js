// The pictures of a solve. Those of its steps come a block at a time, ahead of need.

/** @import { Call, Route } from "./types.js" */
import { fetchJson, fetchText, post } from "./api.js";
import { pictureCall } from "./board.js";

const BLOCK = 25;
/** How many steps before it is needed a block is asked for. */
const LOOKAHEAD = 8;

export class Pictures {
  #route;
  #signal;
  /** @type {Map<number, string>} */
  #known = new Map();
  /** @type {Promise<unknown>} */
  #loading = Promise.resolve();

  /**
   * @param {Route} route
   * @param {AbortSignal} signal
   */
  constructor(route, signal) {
    this.#route = route;
    this.#signal = signal;
    this.#known.set(0, route.subject.picture);
  }

  /**
   * The request for one picture alone.
   * @param {number} position
   * @returns {Call}
   */
  call(position) {
    const { subject, steps, review, end } = this.#route;
    if (position > steps.length) return end.call;
    return pictureCall(subject.sent, position === 0 ? {} : { step: position, review });
  }

  /**
   * @param {number} position
   * @returns {Promise<string>}
   */
  async get(position) {
    const known = this.#known.get(position);
    if (known !== undefined) return known;
    const loading = this.#loading.then(() => this.#load(position));
    this.#loading = loading.catch(() => {});
    await loading;
    return this.get(position);
  }

  /**
   * A failure can wait until the picture is needed.
   * @param {number} position
   */
  prepareAround(position) {
    for (const near of [position + LOOKAHEAD, position - LOOKAHEAD]) {
      const step = Math.min(Math.max(near, 0), this.#route.steps.length);
      this.get(step).catch(() => {});
    }
  }

  /**
   * Loads more of a position's block. Large pictures take several answers.
   * @param {number} position
   */
  async #load(position) {
    if (this.#known.has(position)) return;
    const { subject, steps, review, end } = this.#route;
    if (position > steps.length) {
      this.#known.set(position, await fetchText(end.call, this.#signal));
      return;
    }
    const to = Math.ceil(position / BLOCK) * BLOCK;
    let from = to - BLOCK + 1;
    while (this.#known.has(from)) from += 1;
    const call = post("render/steps", { from, to, review, legend: "none", puzzle: subject.sent });
    /** @type {{ pictures: string[] }} */
    const { pictures } = await fetchJson(call, this.#signal);
    if (pictures.length === 0) throw new Error(`the service has no step ${from}`);
    pictures.forEach((svg, index) => this.#known.set(from + index, svg));
  }
}

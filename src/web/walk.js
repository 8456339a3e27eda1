// Stepping through a solve. Position 0 is the puzzle, n is step n, and the last is the solution.

/** @import { Card, Step, Subject } from "./types.js" */
import { fetchText } from "./api.js";
import { pictureCall, showPicture } from "./board.js";
import { BANDS } from "./card.js";
import { recordAndShow } from "./curl.js";
import { element, find } from "./dom.js";
import { moveCursor, showPlot } from "./plot.js";
import { clearError, showError } from "./status.js";

export class Walk {
  #subject;
  #steps;
  #isSolved;
  #signal;
  #position = 0;
  #isDrawing = false;
  /** @type {Map<number, string>} */
  #pictures = new Map();

  /**
   * Takes over the controls until `signal` aborts.
   * @param {Subject} subject
   * @param {Card} card
   * @param {AbortSignal} signal
   */
  constructor(subject, card, signal) {
    this.#subject = subject;
    this.#steps = card.steps;
    this.#isSolved = card.band !== "Unknown";
    this.#signal = signal;
    find("walk").hidden = false;
    find("first").onclick = () => this.#goTo(0);
    find("previous").onclick = () => this.#goTo(this.#position - 1);
    find("next").onclick = () => this.#goTo(this.#position + 1);
    find("last").onclick = () => this.#goTo(this.#end);
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    signal.addEventListener("abort", () => (find("walk").hidden = true));
    showPlot(card.steps, (position) => this.#goTo(position));
    this.#explain();
  }

  /**
   * Goes to the next step of a technique, from the start again if there is none ahead.
   * @param {string} code
   */
  seek(code) {
    const uses = this.#steps.filter((step) => step.code === code);
    const step = uses.find(({ n }) => n > this.#position) ?? uses[0];
    if (step) this.#goTo(step.n);
  }

  get #end() {
    return this.#steps.length + 1;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { target } = event;
    if (!(target instanceof Element) || target.closest("textarea, input, select, pre")) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const position = this.#destination(event, target);
    if (position === undefined) return;
    event.preventDefault();
    this.#goTo(position);
  }

  /**
   * The keys that scroll a page are taken only from the solve's own controls.
   * @param {KeyboardEvent} event
   * @param {Element} target
   */
  #destination({ key, shiftKey }, target) {
    const here = this.#position;
    const stops = this.#steps.filter((step) => !shiftKey || step.band > 0).map(({ n }) => n);
    const isOnPlot = target === find("plot");
    if (key === "ArrowRight" || (isOnPlot && key === "ArrowUp")) {
      return stops.find((n) => n > here) ?? this.#end;
    }
    if (key === "ArrowLeft" || (isOnPlot && key === "ArrowDown")) {
      return stops.findLast((n) => n < here) ?? 0;
    }
    return find("walk").contains(target) ? { Home: 0, End: this.#end }[key] : undefined;
  }

  /** @param {number} wanted */
  #goTo(wanted) {
    const position = Math.max(0, Math.min(wanted, this.#end));
    if (position === this.#position || this.#signal.aborted) return;
    this.#position = position;
    clearError();
    this.#explain();
    recordAndShow("Draw", this.#call(position));
    this.#draw().catch(showError);
  }

  /** @param {number} position */
  #call(position) {
    const { sent } = this.#subject;
    if (position === 0) return pictureCall(sent);
    return pictureCall(sent, position === this.#end ? { solution: true } : { step: position });
  }

  /** Asks for one picture at a time, so that a held key skips some and does not queue them all. */
  async #draw() {
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    find("board").setAttribute("aria-busy", "true");
    try {
      let position;
      do {
        position = this.#position;
        const known = this.#pictures.get(position);
        const svg = known ?? (await fetchText(this.#call(position), this.#signal));
        this.#pictures.set(position, svg);
        showPicture(svg, this.#label(position));
      } while (position !== this.#position);
    } finally {
      this.#isDrawing = false;
      find("board").removeAttribute("aria-busy");
    }
  }

  /** @param {number} position */
  #label(position) {
    if (position === 0) return "The puzzle";
    return position === this.#end ? "The solution" : `Step ${position} of ${this.#steps.length}`;
  }

  #explain() {
    const position = this.#position;
    const step = this.#steps[position - 1];
    find("position").textContent = this.#label(position);
    moveCursor(position, this.#label(position));
    // Unlike `disabled`, this lets a button keep the focus.
    for (const id of ["first", "previous"]) find(id).ariaDisabled = String(position === 0);
    for (const id of ["next", "last"]) find(id).ariaDisabled = String(position === this.#end);
    find("lesson").hidden = !step;
    if (step) explainStep(step);
    else if (position === 0) this.#explainStart();
    else this.#explainEnd();
  }

  #explainStart() {
    const count = this.#steps.length;
    find("step-name").textContent = count === 1 ? "1 step" : `${count} steps, the easiest first`;
    const keys = element(
      "span",
      "keys",
      " The arrow keys work too, and with Shift they skip the Very Easy steps.",
    );
    find("step-short").replaceChildren(
      "Go through them with the buttons, or pick one on the plot.",
      keys,
    );
  }

  #explainEnd() {
    find("step-name").textContent = this.#isSolved ? "Solved" : "The steps stop short";
    find("step-short").textContent = this.#isSolved
      ? "This is the only solution."
      : "Time ran out before they reached this solution, which was found by search.";
  }
}

/** @param {Step} step */
function explainStep({ name, band, explanation }) {
  const badge = element("span", "badge", BANDS[band] ?? "");
  badge.dataset.band = String(band);
  find("step-name").replaceChildren(name, " ", badge);
  find("step-short").textContent = explanation.short;
  find("step-teach").textContent = explanation.teach;
  find("step-notation").textContent = explanation.notation;
}

// Stepping through a solve. Position 0 is the puzzle, n is step n, and the last is where they lead.

/** @import { Route, Step } from "./types.js" */
import { keepStep, readAddress } from "./address.js";
import { mark, showPicture } from "./board.js";
import { BANDS } from "./card.js";
import { recordAndShow } from "./curl.js";
import { element, find } from "./dom.js";
import { showOutline } from "./outline.js";
import { Pictures } from "./pictures.js";
import { moveCursor, showPlot } from "./plot.js";
import { explain, isAbort } from "./status.js";

export class Walk {
  #route;
  #steps;
  #pictures;
  #signal;
  /** The position that was last asked for. */
  #position = 0;
  /** The position of the board and the text, which only ever move together. */
  #shown = 0;

  /**
   * Takes over the controls until `signal` aborts.
   * @param {Route} route
   * @param {AbortSignal} signal
   */
  constructor(route, signal) {
    this.#route = route;
    this.#steps = route.steps;
    this.#pictures = new Pictures(route, signal);
    this.#signal = signal;
    find("walk").hidden = false;
    find("first").onclick = () => this.#goTo(0);
    find("previous").onclick = () => this.#goTo(this.#position - 1);
    find("next").onclick = () => this.#goTo(this.#position + 1);
    find("last").onclick = () => this.#goTo(this.#end);
    find("last").ariaLabel = route.end.label;
    find("last").title = `${route.end.label} (End)`;
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    signal.addEventListener("abort", () => (find("walk").hidden = find("outline").hidden = true));
    showPlot(route.steps, (position) => this.#goTo(position, { inPlace: true }));
    showOutline(route.outline, (position) => this.#goTo(position));
    this.#explain();
  }

  /**
   * Shows the step that the page's address names.
   * @param {number} usual The position to show if it names none.
   */
  start(usual) {
    const step = Number(readAddress().step);
    return Number.isInteger(step) ? this.#goTo(step) : this.#show(usual);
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

  /**
   * @param {number} wanted
   * @param {{ inPlace?: boolean }} [manner] In place, the page does not scroll.
   */
  async #goTo(wanted, { inPlace = false } = {}) {
    if (!(await this.#show(wanted))) return;
    keepStep(this.#shown, this.#signal);
    recordAndShow("Draw", this.#pictures.call(this.#shown));
    if (!inPlace) bringIntoView();
  }

  /**
   * @param {number} wanted
   * @returns {Promise<boolean>} False if it failed, or if the user has moved on.
   */
  async #show(wanted) {
    const position = Math.max(0, Math.min(wanted, this.#end));
    const isWanted = () => position === this.#position && !this.#signal.aborted;
    this.#position = position;
    moveCursor(position, this.#label(position));
    find("board").ariaBusy = "true";
    try {
      const svg = await this.#pictures.get(position);
      if (!isWanted()) return false;
      this.#shown = position;
      showPicture(svg, this.#label(position));
      this.#explain();
      this.#pictures.prepareAround(position);
      return true;
    } catch (error) {
      if (isWanted() && !isAbort(error)) this.#stall(error);
      return false;
    }
  }

  /** @param {unknown} error Why the position that was asked for has no picture. */
  #stall(error) {
    const failed = this.#position;
    this.#position = this.#shown;
    this.#explain();
    find("stalled").hidden = false;
    find("stalled-why").textContent =
      `${this.#label(failed)} is not shown. ${explain(error).title}.`;
    find("redraw").onclick = () => {
      find("next").focus();
      this.#goTo(failed);
    };
  }

  /** @param {number} position */
  #label(position) {
    if (position === 0) return "The puzzle";
    if (position === this.#end) return this.#route.end.label;
    return `Step ${position} of ${this.#steps.length}`;
  }

  #explain() {
    const position = this.#shown;
    const step = this.#steps[position - 1];
    find("board").ariaBusy = null;
    find("stalled").hidden = true;
    find("position").textContent = this.#label(position);
    moveCursor(position, this.#label(position));
    // Unlike `disabled`, this lets a button keep the focus.
    for (const id of ["first", "previous"]) find(id).ariaDisabled = String(position === 0);
    for (const id of ["next", "last"]) find(id).ariaDisabled = String(position === this.#end);
    find("lesson").hidden = !step;
    mark("faulty", { cells: position === this.#end ? this.#route.end.open : [] });
    showFindings(step);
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
    find("step-name").textContent = this.#route.end.heading;
    find("step-short").textContent = this.#route.end.text;
  }
}

/** Scrolls only if the board or the text is cut off, so that the buttons mostly stay put. */
function bringIntoView() {
  const parts = [find("explanation"), find("board")];
  const isCutOff = parts.some((part) => {
    const { top, bottom } = part.getBoundingClientRect();
    return top < 0 || bottom > innerHeight;
  });
  if (isCutOff) for (const part of parts) part.scrollIntoView({ block: "nearest" });
}

/**
 * Marks the cells of which a step finds something other than digits.
 * @param {Partial<Step>} step
 */
function showFindings(step = {}) {
  const { lit = [], shaded = [], unshaded = [], same_region = [], different_regions = [] } = step;
  const regions = [...same_region, ...different_regions].flat();
  if (step.region) regions.push(step.region.replace(/@.*/, ""));
  const notes = [
    lit.length > 0 && "The fog lifts from the cells with a dotted green edge.",
    shaded.length + unshaded.length > 0 && "Grey is shaded, and a small ring is unshaded.",
    regions.length > 0 && "A thick line parts two regions, and a purple tie joins cells of one.",
  ];
  mark("found", { cells: [...lit, ...shaded, ...unshaded, ...regions] });
  find("step-key").textContent = notes.filter(Boolean).join(" ");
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

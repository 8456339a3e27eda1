// The parts of the API's documents that the page reads. /openapi.json has them in full.

export interface Rule {
  type: string;
  kind?: string;
  of?: string;
  lit?: string[];
}

export interface Puzzle {
  meta?: Record<string, unknown>;
  board: { rows: number; cols: number };
  digits: number | { values: number[]; empty?: number };
  givens: (number | null)[];
  rules: Rule[];
  placed?: Record<string, number>;
  candidates?: Record<string, number[]>;
  solution?: (number | null)[];
}

/** A puzzle, and how requests name it: a classic by its string, which makes a short `curl`. */
export interface Subject {
  puzzle: Puzzle;
  sent: Puzzle | string;
  address: Address;
  /** If set, `puzzle` is only what was understood of a link. */
  refused?: Refused;
}

/** A subject that is on the page. */
export interface Shown extends Subject {
  description: Description;
  picture: string;
}

export type Source = (signal: AbortSignal) => Promise<Subject>;

/** Opens a changed copy of the puzzle. */
export type Edit = (puzzle: Puzzle) => unknown;

/** What follows the # of the page's address: `step`, and one of the others. */
export type Address = Partial<Record<"example" | "puzzle" | "packed" | "step", string>>;

export interface Example {
  name: string;
  puzzle: Puzzle;
}

export interface Reading {
  drawings?: string;
  sentence?: string;
  as: unknown;
}

export interface Imported {
  puzzle: Puzzle;
  check: string;
  dropped: string[];
  inferred: Reading[];
}

export interface Unread {
  sentences: string[];
  drawings: { id: string; name: string; count: number; cells: string[] }[];
}

export interface Refused {
  link: string;
  unread: Unread;
  /** The lenient import. */
  partial: [Imported, Call];
}

export interface Description {
  type: string;
  rules: Record<string, string>;
}

export interface Step {
  n: number;
  code: string;
  name: string;
  band: number;
  lit?: string[];
  shaded?: string[];
  unshaded?: string[];
  same_region?: string[][];
  different_regions?: string[][];
  region?: string;
  pattern: {
    cells: string[];
    digits: number[];
    houses: unknown[];
    rules: number[];
    links?: unknown[];
  };
  explanation: { notation: string; short: string; teach: string };
}

export interface OutlineEntry {
  from: number;
  to: number;
  text: string;
  break_in?: true;
}

/** The steps of a card or of a review, and the board that comes after them. */
export interface Route {
  subject: Shown;
  steps: Step[];
  outline: OutlineEntry[];
  review?: true;
  end: { label: string; heading: string; text: string; call: Call; open: string[] };
}

export interface Technique {
  code: string;
  name: string;
  band: number;
  uses?: number;
}

export interface Card {
  band: string;
  difficulty: number | null;
  time: number | null;
  contains: Technique[];
  steps: Step[];
  outline: OutlineEntry[];
  completed: boolean;
  fog?: { lit_start: number; reveals: number; solved: boolean };
  reason?: string;
  upper_bound?: true;
  inferred?: true;
}

export interface Suggestion {
  text: string;
  rules?: Rule[];
  givens?: Record<string, number>;
}

export interface Conflict {
  text: string;
  cells: string[];
  rules: number[];
  repairs: { rules: number[]; givens: string[] };
  complete: boolean;
}

export interface Review {
  check: string;
  count: number;
  complete: boolean;
  candidates?: Record<string, Record<string, number>>;
  steps?: Step[];
  suggestions?: Suggestion[];
  conflict?: Conflict;
  rule_names: Record<string, string>;
  cut_short: string[];
}

export interface Issue {
  severity: "reject" | "warning";
  text: string;
  rules?: number[];
}

export interface Problem {
  code: string;
  title: string;
  detail: string;
  line?: number;
  pointer?: string;
  unread?: Unread;
}

/** A request: a POST if it has a body. */
export interface Call {
  path: string;
  body?: string | File;
  /** The file that `curl` should write the answer to. */
  output?: string;
}

/** Parts of the board. */
export interface Place {
  cells?: string[];
  rules?: number[];
}

// The parts of the API's documents that the page reads. /openapi.json has them in full.

export interface Rule {
  type: string;
  kind?: string;
  of?: string;
}

export interface Puzzle {
  meta?: Record<string, unknown>;
  board: { rows: number; cols: number };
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
  dropped: string[];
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
  pattern: {
    cells: string[];
    digits: number[];
    houses: unknown[];
    rules: number[];
    links?: unknown[];
  };
  explanation: { notation: string; short: string; teach: string };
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
  completed: boolean;
  upper_bound?: true;
  inferred?: true;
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
  solutions?: (number | null)[][];
  cells?: string[];
  rules?: number[];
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

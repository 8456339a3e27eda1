// What a website does with a client generated from the spec. It is compiled, and never run.

import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];

// Batches can also answer as CSV or NDJSON, which this client does not ask for.
type Json = "application/json" | "application/problem+json";
const client = createClient<paths, Json>({ baseUrl: "http://localhost:8080" });

const puzzle: Schemas["PuzzleDocument"] = {
  format: "sudoku-puzzle",
  format_version: 1,
  meta: { title: "Monday", tags: ["daily"] },
  board: { rows: 4, cols: 4 },
  digits: 4,
  givens: new Array<number>(16).fill(0),
  rules: [
    { type: "box_grid", origin: "r1c1", box: [2, 2] },
    { type: "line", kind: "thermo", cells: ["r1c1", "r1c2"], style: { color: "#888" } },
    { type: "not", rule: { type: "cage", sum: 3, cells: ["r2c1", "r2c2"] } },
  ],
};

export const card: Schemas["Card"] = {
  format: "sudoku-grade",
  format_version: 1,
  grader: { name: "pencilmark-rs", version: "2" },
  band: "Easy",
  time_p80: 6.5,
  time_p99: 20,
  completed: true,
};

/** No request needs more than what it is about. */
export async function withDefaults(): Promise<void> {
  await client.POST("/rate", { body: { puzzle } });
  await client.POST("/solve", { body: { puzzle } });
  await client.POST("/count", { body: { puzzle } });
  await client.POST("/hint", { body: { puzzle } });
  await client.POST("/review", { body: { puzzle } });
  await client.POST("/render", { body: { puzzle }, parseAs: "blob" });
  await client.POST("/book", { body: { puzzles: [puzzle] }, parseAs: "blob" });
  await client.POST("/jobs", { body: { kind: "rate", request: { puzzles: [puzzle] } } });
  await client.GET("/generate");
  // @ts-expect-error: the puzzle is not optional.
  await client.POST("/rate", { body: { steps: true } });
  // @ts-expect-error: an option keeps its type.
  await client.POST("/rate", { body: { puzzle, steps: "yes" } });
}

export async function daily(seed: string): Promise<[unknown, number | null | undefined]> {
  const { data } = await client.GET("/generate", { params: { query: { band: "Easy", seed } } });
  return [data?.puzzle.meta?.title, data?.card.time_p80];
}

export async function nudge(entries: string): Promise<string> {
  const body = { puzzle, entries, marks: { r1c2: [2, 3] }, until: "digit" as const };
  const { data, error } = await client.POST("/hint", { body });
  if (error) return error.conflict?.text ?? error.detail;
  if (data.status === "mistake") return data.mistakes.map((mistake) => mistake.cell).join();
  return data.status === "steps" ? data.nudge : data.status;
}

export async function bands(puzzles: string[]): Promise<(string | undefined)[]> {
  const { data, error } = await client.POST("/rate/batch", { body: { puzzles } });
  if (error) throw new Error(error.detail);
  return data.results.map((item) => item.result?.band ?? item.error?.code);
}

export async function mended(): Promise<Schemas["PuzzleDocument"]> {
  const { data } = await client.POST("/review", { body: { puzzle, fields: ["suggestions"] } });
  return { ...puzzle, rules: [...puzzle.rules, ...(data?.suggestions?.[0]?.rules ?? [])] };
}

export async function finishedItems(): Promise<number> {
  const { data } = await client.GET("/jobs", { params: { query: { limit: 1 } } });
  const id = data?.jobs[0]?.id ?? "";
  const page = await client.GET("/jobs/{id}/results", { params: { path: { id } } });
  return page.data?.results.length ?? 0;
}

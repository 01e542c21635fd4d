// The requests and replies of `crates/api/src/playground`, as far as the page reads them.

import type { Data } from "../../../crates/draw/templates/positions.js";

export interface PuzzleRequest {
  variant: { name: string; definition: string };
  disks?: number;
}

export interface Limits {
  time_limit?: number;
}

export interface SolveRequest {
  puzzle: PuzzleRequest;
  search?: { prove?: boolean; limits?: Limits };
  wanted?: "cost_only";
  certificate?: string;
}

interface FamilyRequest {
  variant: PuzzleRequest["variant"];
  disks?: [number, number];
}

export interface Schema {
  description?: string;
  const?: string;
  enum?: (string | null)[];
  properties?: Record<string, Schema>;
  items?: Schema;
  oneOf?: Schema[];
  anyOf?: Schema[];
}

export interface Catalogue {
  variants: { name: string; description: string | null; text: string }[];
  schema: Schema;
}

export interface Overview {
  name: string;
  description: string | null;
  task: string;
  rules: string[];
  warnings: string[];
  disks: number;
  pegs: string[];
  routes: [number, number][];
  has_size_order: boolean;
  legend: string | null;
  /** Null where the puzzle is too large to draw. */
  start: Data | null;
  /** The names of the disks on each peg, where one position is the goal. */
  goal: string[][] | null;
}

export type Change =
  | { disks: number }
  | { pegs: number }
  | { route: [number, number] }
  | { start: string[][] }
  | { goal: string[][] };

export type Action = { peg: number } | "lift_more" | "swap" | "put_back" | "undo" | "hint" | "restart";

export interface Game {
  actions: Action[];
  position: Data;
  held: { from: number; count: number } | null;
  moves: string[];
  summary: string;
  prompt: { text: string; is_refusal: boolean };
  is_solved: boolean;
  may_lift: boolean;
  may_swap: boolean;
}

type Status = "optimal" | "upper-bound" | "unsolvable" | "undecided";

export interface Term {
  disks: number;
  value: string | null;
  status: Status;
  basis?: string;
  reason?: string;
}

export interface Formulas {
  closed_form: string | null;
  recurrence: string | null;
  generating_function: string | null;
}

export interface Formula extends Formulas {
  status: "proved" | "unsolvable" | "guessed" | "undecided";
  growth: number | null;
  latex?: Formulas;
  strategy?: string;
}

interface Worded<Report> {
  report: Report;
  lines: string[];
}

/** The request and the reply of each job. */
export interface Jobs {
  catalogue: [null, Catalogue];
  overview: [PuzzleRequest, Overview];
  edit: [{ definition: string; change: Change }, string];
  play: [{ game: { puzzle: PuzzleRequest }; actions: Action[]; searches: boolean }, Game];
  solve: [SolveRequest, Worded<{ status: Status }>];
  solution: [SolveRequest, Worded<{ status: Status }> & { player: Data | null; lacks_room: boolean }];
  export_solution: [{ solve: SolveRequest; format: "moves" | "svg" }, string];
  sequence: [{ family: FamilyRequest; search: { limits: Limits } }, Worded<unknown>];
  formula: [{ family: FamilyRequest; limits: Limits; latex: true; strategy: boolean }, Worded<Formula>];
  claim: [{ family: FamilyRequest; search: { limits: Limits }; claim: string }, { lines: string[]; holds: boolean }];
  check: [
    { family: FamilyRequest; limits: Limits; answers: { text: string }; player: true },
    Worded<{ grade: { verdict: string; player?: Data }; lines: string[] }[]>,
  ];
}

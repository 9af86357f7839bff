// The JSON that darn answers with, as far as the page reads it.

export interface Position {
  file?: string;
  line?: number;
  column?: number;
  end_line?: number;
  end_column?: number;
}

export interface Diagnostic extends Position {
  kind: string;
  message: string;
  help?: string;
  notes: (Position & { message: string })[];
}

export interface SourceFile {
  path: string;
  text: string;
}

export interface Test {
  name: string;
  input: string;
  arguments: string[];
}

export interface Start {
  key: string;
  files: SourceFile[];
  tests: Test[];
  test?: string;
  input?: string;
  arguments: string[];
  call?: string;
  timeout: number;
}

export interface Run {
  steps: number;
  first_step: number;
  exit_status?: number;
  error?: Diagnostic;
  stdout: string;
  error_output: { step: number; text: string }[];
  depths: number[];
  failed_reads: (Position & { step: number; offset: number })[];
}

export interface Cell {
  name?: string;
  kind: string;
  type: string;
  value: string;
  address?: string;
  uninitialised?: boolean;
  changed?: boolean;
  target?: string;
  dangling?: boolean;
  length?: number;
  parts?: Cell[];
  first?: number; // the index of an array's first part; the page adds it
  size?: number;
  allocated?: Position;
}

export interface Call extends Position {
  function: string;
  variables: Cell[];
}

export interface Row extends Position {
  kind: "step" | "call" | "resume" | "fold" | "gap";
  step: number;
  function?: string;
  count?: number;
  changes?: { name: string; value: string }[];
  holds?: boolean;
  result?: string;
  input?: string;
  output?: string;
}

export interface Table {
  rows: Row[];
  error?: Diagnostic;
}

export interface View {
  steps: number;
  step: number;
  depth: number;
  stack: Call[];
  globals: Cell[];
  heap: Cell[];
  more_blocks: boolean;
  input_position: number;
  output_position: number;
  last: Row[];
}

export interface Visit extends Position {
  visit?: number;
  step?: number;
}

export interface Reason extends Position {
  kind: string;
  step: number;
  name?: string;
  value?: string;
  holds?: boolean;
  input?: string;
  causes: { event: number; kind: string }[];
}

export interface Explanation {
  events: Reason[];
  omitted: number;
  lines: Position[];
}

export interface Side {
  offset: number;
  line: number;
  column: number;
  text: string;
}

export interface Story {
  name: string;
  verdict: string;
  error?: Diagnostic;
  exit_status?: number;
  expected_status?: number;
  difference?: {
    expected: Side;
    got: Side;
    printed?: Position;
    argument?: string;
    value?: string;
    set?: Position;
  };
}

export interface Results {
  passed: number;
  failed: number;
  tests: Story[];
}

export interface Edit extends Position {
  mistake?: string;
  why?: string;
}

export interface Patch {
  id: string;
  diff: string;
  cost: number;
  distance: number;
  edits: Edit[];
}

export interface Repair {
  status: "fixed" | "partial" | "not-found" | "nothing-to-fix";
  patches: Patch[];
  hints?: Edit[];
  failure?: Story;
  candidates: number;
  seconds: number;
}

export interface Suspects {
  suspects: (Position & { score: number; reason: string })[];
  notes: string[];
}

export interface Machine {
  states: (string | null)[];
  transitions: { from: number; to: number; function: string }[];
}

export interface Point extends Position {
  title: string;
  kind: string;
  samples: number;
  invariants: string[];
  machines: Machine[];
}

export interface Invariants {
  points: Point[];
  breaches: (Position & { test: string; invariant: string; values: string; step: number })[];
}

export interface Law {
  text: string;
  name?: string;
  support: number;
  breaks?: number;
  counterexample?: { calls: string[] };
}

export interface Laws {
  laws: Law[];
  near_laws: Law[];
  notes: string[];
}

export interface Mending {
  status: string;
  input: string;
  changes: { line: number; old: string; new: string; reason: string | null }[];
}

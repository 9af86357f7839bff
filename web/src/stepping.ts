// The run, and the step of it that is shown.
import { batch, computed, signal } from "@preact/signals";
import type { Cell, Diagnostic, Position, Run, Test, View } from "./answers";
import { rootsOf } from "./naming";
import { followWrite, numberElements, setWindow, windows } from "./paging";
import { end, errorsOf, post, Refusal } from "./server";
import { chooseTest, notice, oneRun, paths, shownFile, test } from "./workspace";

export interface Move {
  step: number;
  direction?: number;
  depth?: number;
  breakpoints?: string[];
}

export interface Stepper {
  view(move: Move): Promise<View>;
  // The step that prints this byte.
  printer(offset: number): Promise<number>;
}

export const END = Number.MAX_SAFE_INTEGER; // of any run

export const run = signal<Run | null>(null);
export const view = signal<View | null>(null);
export const compileErrors = signal<Diagnostic[]>([]);
export const runStartTime = signal<number | null>(null);
export const breakpoints = signal<string[]>([]);
export const most = signal(100); // heap blocks and calls
export const heldSteps = signal<[number, number] | null>(null); // by a shared page
export const revealed = signal<Position | null>(null);

export const range = computed<[number, number]>(
  () => heldSteps.value ?? [run.value?.first_step ?? 1, (run.value?.steps ?? 0) + 1],
);
export const isAtEnd = computed(() => !!run.value && view.value?.step === run.value.steps + 1);

let runId = "";

export function momentName(step: number): string {
  return step > (run.value?.steps ?? step) ? "the end" : `step ${step.toLocaleString("en")}`;
}

export function showFrom(array: Cell, first: number): void {
  setWindow(array, first);
  enqueue((from) => ({ step: from?.step ?? 1 }));
}

// The server holds only so many runs; one that it let go is made again.
export async function ask<Answer>(question: object): Promise<Answer> {
  const id = runId;
  try {
    return await post<Answer>("ask", { ...question, id });
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 410 && id && id === runId)) throw error;
    await post("run", { ...oneRun.value, id });
    return post<Answer>("ask", { ...question, id });
  }
}

export let stepper: Stepper = {
  view: async (move) => {
    const asked = windows;
    const found = await ask<View>({ ...move, most: most.value, windows: asked });
    numberElements(rootsOf(found), asked);
    return found;
  },
  printer: async (offset) => (await ask<{ step: number }>({ about: "output", offset })).step,
};

export function setStepper(other: Stepper): void {
  stepper = other;
}

export function reveal(position: Position | undefined): void {
  const file = paths.value.indexOf(position?.file ?? "");
  if (file < 0) return;
  shownFile.value = file;
  revealed.value = { ...position };
}

// Moves are made in order, each from where the last one ended. A seek makes those before it moot.
let waiting: ((from: View | null) => Move)[] = [];
let moving: Promise<void> | null = null;
let isStale = false; // the source or the input has changed, so moves wait for the next run

async function drain(): Promise<void> {
  while (waiting[0] && !isStale) {
    const [next] = waiting;
    waiting.shift();
    const id = runId;
    try {
      const wanted = next(view.value);
      let found = await stepper.view(wanted);
      if (found.step !== view.value?.step && followWrite(found)) found = await stepper.view(wanted);
      if (id !== runId) continue;
      batch(() => {
        view.value = found;
        reveal(isAtEnd.value && run.value?.error ? run.value.error : found.stack.at(-1));
      });
    } catch (error) {
      if (id === runId) notice.value = { title: "Cannot step", errors: errorsOf(error) };
    }
  }
  moving = null;
}

function enqueue(next: (from: View | null) => Move): Promise<void> {
  waiting.push(next);
  return resume();
}

function resume(): Promise<void> {
  if (isStale) return Promise.resolve();
  if (!run.value) waiting = [];
  if (waiting.length) moving ??= drain();
  return moving ?? Promise.resolve();
}

export function seek(step: number): Promise<void> {
  waiting = [];
  return enqueue(() => ({ step }));
}

export type Stride = "step" | "over" | "out" | "continue";

export function move(stride: Stride, direction: 1 | -1): void {
  enqueue((from) => {
    const depth = from?.depth || 1;
    const depths = { step: undefined, over: depth, out: depth - 1, continue: 0 };
    const step = from?.step ?? 1;
    return { step, direction, depth: depths[stride], breakpoints: breakpoints.value };
  });
}

export function showMore(): void {
  most.value *= 10;
  seek(view.value?.step ?? 1);
}

export function toggle<Item>(list: Item[], item: Item): Item[] {
  return list.includes(item) ? list.filter((one) => one !== item) : [...list, item];
}

export function stopRun(): void {
  end("stop", runId);
}

function dropRun(): void {
  if (runId) end("drop", runId);
  runId = "";
}

// Where the next run is to open: at a step, or where a byte is printed. After typing there is none.
type Goal = number | { offset: number };
let goal: Goal | null = null;
let lastStep = 1; // which outlasts a compile error

export function wantStep(wanted: Goal): void {
  goal = wanted;
}

async function stepOf(wanted: Goal): Promise<number> {
  return typeof wanted === "number" ? wanted : stepper.printer(wanted.offset);
}

export async function openTest(chosen: Test, wanted: Goal): Promise<void> {
  if (chosen === test.value && !isStale) return seek(await stepOf(wanted));
  wantStep(wanted);
  chooseTest({ ...chosen, arguments: [...chosen.arguments] }); // new, so that it runs in any case
}

// Returns what calls it off.
export function recordSoon(pause: number): () => void {
  const wanted = goal;
  goal = null;
  dropRun();
  isStale = true;
  if (view.value) lastStep = isAtEnd.value ? END : view.value.step;
  if (wanted) record(wanted);
  const timer = wanted ? undefined : setTimeout(() => record(lastStep), pause);
  return () => clearTimeout(timer);
}

async function record(wanted: Goal): Promise<void> {
  const id = crypto.randomUUID();
  runId = id;
  runStartTime.value = performance.now();
  try {
    const made = await post<Run>("run", { ...oneRun.value, id });
    if (id !== runId) return;
    const first = await stepper.view({ step: await stepOf(wanted) });
    if (id !== runId) return;
    batch(() => {
      run.value = made;
      view.value = first;
      compileErrors.value = [];
      if (!document.activeElement?.closest(".cm-editor")) reveal(first.stack.at(-1));
    });
  } catch (error) {
    if (id !== runId) return;
    batch(() => {
      run.value = view.value = null;
      compileErrors.value = errorsOf(error);
    });
  }
  runStartTime.value = null;
  isStale = false;
  resume();
}

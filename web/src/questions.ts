// What the user asks of darn, and the answers so far.
import { batch, computed, signal } from "@preact/signals";
import { applyPatch, parsePatch } from "diff";
import type * as Answers from "./answers";
import { nameFrom } from "./naming";
import { errorsOf, Job } from "./server";
import { ask, reveal, run, seek, stepper, view } from "./stepping";
import * as workspace from "./workspace";

export const TABS = ["Tests", "Why", "Fix", "Suspects", "Invariants", "Laws"] as const;
export const tab = signal<(typeof TABS)[number]>("Tests");

export const testing = new Job<Answers.Results>();
export const explaining = new Job<Answers.Explanation>();
export const fixing = new Job<Answers.Repair>();
export const locating = new Job<Answers.Suspects>();
export const inferring = new Job<Answers.Invariants>();
export const relating = new Job<Answers.Laws>();
export const mending = new Job<Answers.Mending>();

export const story = computed(() =>
  testing.answer.value?.tests.find((one) => one.name === workspace.test.value?.name),
);

type Option = [name: string, value: string];

// ---- Why ----

export const question = signal("");

function explain(about: string, options: Option[]): Promise<Answers.Explanation | null> {
  question.value = about;
  return explaining.start("why", { ...workspace.oneRun.value, options });
}

export async function explainOutput(offset: number): Promise<void> {
  const step = await stepper.printer(offset);
  const moved = seek(step);
  if (workspace.isShared.value) return;
  tab.value = "Why";
  await Promise.all([moved, explain("Why was this printed?", [["byte", `${offset + 1}`]])]);
}

export function explainError(): void {
  tab.value = "Why";
  explain("Why does the run end in an error?", []);
}

// ---- The value that was clicked ----

export interface Choice {
  cell: Answers.Cell;
  anchor: HTMLElement;
  name?: string;
  step?: number; // at which that name means it
}

export const choice = signal<Choice | null>(null);

// A caller's variable that the newest call cannot reach has not changed since that call began.
export async function choose(cell: Answers.Cell, anchor: HTMLElement): Promise<void> {
  const shown = view.value;
  if (!shown || !run.value || workspace.isShared.value) return;
  let frame = shown.stack.length;
  let name: string | undefined;
  do name = nameFrom(shown, --frame, cell);
  while (name === undefined && frame > 0);
  const depth = shown.depth - (shown.stack.length - 1 - frame);
  let step = Math.min(shown.step, run.value.steps);
  if (name && depth < shown.depth) step = (await stepper.view({ step, direction: -1, depth })).step;
  choice.value = { cell, anchor, name, step };
  if (!name) return explaining.clear();
  explain(`Why is \`${name}\` ${cell.uninitialised ? "not set" : cell.value}?`, [
    ["step", `${step}`],
    ["value", name],
  ]);
}

// The latest of the events that the value was read from.
export const writer = computed(() => {
  const events = explaining.answer.value?.events ?? [];
  const causes = events.at(-1)?.causes.filter((cause) => cause.kind === "data") ?? [];
  const sources = causes.flatMap((cause) => events[cause.event] ?? []);
  sources.sort((one, other) => one.step - other.step);
  const value = choice.value?.cell.value;
  return sources.findLast((event) => event.value === value) ?? sources.at(-1);
});

// ---- Fixing ----

export interface Wish {
  text: string;
  options: Option[];
  step?: number; // a manipulation's; none for a fix from the tests
}

export const wish = signal<Wish | null>(null);
export const hint = signal(3);
export const usesTests = signal(true);
export const lockedLines = signal<string[]>([]);
export const rejected = signal<string[]>([]);
export const accepted = signal<{ before: string[]; after: string[] }[]>([]);

export function search(): void {
  if (!wish.value) return;
  const options: Option[] = [
    ...wish.value.options,
    ["hint", `${hint.value}`],
    ...lockedLines.value.map((line): Option => ["not-lines", line]),
    ...rejected.value.map((id): Option => ["reject", id]),
  ];
  const runs = wish.value.step
    ? { ...workspace.oneRun.value, tests: usesTests.value }
    : workspace.allRuns.value;
  tab.value = "Fix";
  fixing.start("fix", { ...runs, options });
}

function makeWish(made: Wish): void {
  batch(() => {
    wish.value = made;
    rejected.value = [];
    choice.value = null;
    explaining.clear();
    search();
  });
}

export function fixFromTests(): void {
  const text = workspace.tests.value.length
    ? "Every test should pass"
    : "The run should end cleanly";
  makeWish({ text, options: [] });
}

export function fixOutput(output: string): void {
  makeWish({
    text: `The output should begin \`${output.replaceAll("\n", "↵")}\``,
    options: [["output", output.replaceAll("\\", "\\\\")]],
    step: (run.value?.steps ?? 0) + 1,
  });
}

// A manipulation is placed at the start of a visit. In the middle of one, as at the test of a `for`
// loop, that is this visit's start if the value is the same there, and else the next one's.
async function visitFor({ name = "", step = 1 }: Choice): Promise<Answers.Visit> {
  let visit = await ask<Answers.Visit>({ about: "visit", step });
  if (!visit.step || visit.step === step) return visit;
  const options: Option[] = [
    ["step", `${step}`],
    ["value", name],
  ];
  const why = new Job<Answers.Explanation>();
  const events = (await why.start("why", { ...workspace.oneRun.value, options }))?.events ?? [];
  const causes = events.at(-1)?.causes.filter((cause) => cause.kind === "data") ?? [];
  const begin = visit.step;
  if (!causes.some((cause) => (events[cause.event]?.step ?? 0) >= begin)) return visit;
  for (let next = await stepper.view({ step }); visit.step === begin; ) {
    next = await stepper.view({ step: next.step, direction: 1, depth: next.depth });
    visit = await ask<Answers.Visit>({ about: "visit", step: next.step });
  }
  return visit;
}

export async function fixValue(chosen: Choice, value: string, pinned: string[]): Promise<void> {
  try {
    const visit = await visitFor(chosen);
    const kept = pinned.map((name) => `\`${name}\``).join(", ");
    makeWish({
      text:
        `\`${chosen.name}\` should be ${value} at line ${visit.line}, visit ${visit.visit}` +
        (kept && `, keeping ${kept}`),
      options: [
        ["at", `${visit.file}:${visit.line}`],
        ["visit", `${visit.visit}`],
        ["set", `${chosen.name}=${value}`],
        ...pinned.map((name): Option => ["keep", name]),
      ],
      step: visit.step ?? 1,
    });
  } catch (error) {
    workspace.notice.value = { title: "Cannot search", errors: errorsOf(error) };
  }
}

// A diff's files come in the program's order, and its edits name them without any quoting.
export function patchedTexts(patch: Answers.Patch): string[] {
  const diffs = parsePatch(patch.diff);
  return workspace.texts.value.map((text, index) => {
    const path = workspace.paths.value[index];
    const diff = patch.edits.some((edit) => edit.file === path) && diffs.shift();
    const patched = diff ? applyPatch(text, diff, { autoConvertLineEndings: false }) : text;
    return patched === false ? text : patched;
  });
}

export function accept(patch: Answers.Patch): void {
  const after = patchedTexts(patch);
  if (after.every((text, index) => text === workspace.texts.value[index])) {
    const errors = errorsOf(new Error("the text has changed since the search"));
    workspace.notice.value = { title: "This patch no longer applies", errors };
    return;
  }
  batch(() => {
    accepted.value = [...accepted.value, { before: workspace.texts.value, after }];
    workspace.texts.value = after;
    if (workspace.tests.value.length) tab.value = "Tests";
  });
  reveal(patch.edits[0]);
}

export function reject(patch: Answers.Patch): void {
  rejected.value = [...rejected.value, patch.id];
  search();
}

// After typing, undoing a patch would lose that; the editor's own undo still goes back past it.
export const canUndo = computed(
  () =>
    accepted.value.at(-1)?.after.every((text, at) => text === workspace.texts.value[at]) ?? false,
);

export function undo(): void {
  const last = accepted.value.at(-1);
  if (!last || !canUndo.value) return;
  accepted.value = accepted.value.slice(0, -1);
  workspace.texts.value = last.before;
}

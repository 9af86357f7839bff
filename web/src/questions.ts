// What the user asks of darn, and the answers so far.
import { batch, computed, signal } from "@preact/signals";
import { applyPatch, parsePatch } from "diff";
import type * as Answers from "./answers";
import { nameFrom } from "./naming";
import { errorsOf, Job, refusalOf } from "./server";
import { ask, momentName, reveal, run, seek, stepper, view } from "./stepping";
import * as workspace from "./workspace";

export const TABS = ["Tests", "Why", "Fix", "Suspects", "Invariants", "Laws"] as const;
export const tab = signal<(typeof TABS)[number]>("Tests");
export const isPanelHidden = signal(false);

export function openTab(name: typeof tab.value): void {
  tab.value = name;
  isPanelHidden.value = false;
}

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

const MOST_SUSPECTS = 5;

// As on the command line, a line with under a hundredth of the first one's score is left out.
export const suspects = computed(() => {
  const all = locating.answer.value?.suspects ?? [];
  return all.filter((one) => one.score > (all[0]?.score ?? 0) / 100).slice(0, MOST_SUSPECTS);
});

type Option = [name: string, value: string];

// ---- Why ----

export const question = signal("");

export function forget(): void {
  question.value = "";
  choice.value = null;
  explaining.clear();
}

function explain(
  about: string,
  options: Option[] | null,
  chosen: Choice | null = null,
): Promise<Answers.Explanation | null> {
  return batch(async () => {
    explaining.clear();
    question.value = about;
    choice.value = chosen;
    openTab("Why");
    return options && explaining.start("why", { ...workspace.oneRun.value, options });
  });
}

export async function explainOutput(offset: number): Promise<void> {
  const step = await stepper.printer(offset);
  const moved = seek(step);
  if (workspace.isShared.value) return;
  await Promise.all([moved, explain("Why was this printed?", [["byte", `${offset + 1}`]])]);
}

export function explainError(): void {
  explain("Why does the run end in an error?", []);
}

// ---- The value that was clicked ----

export interface Choice {
  cell: Answers.Cell;
  name: string;
  step: number; // at which that name means it
  shownStep: number; // at which it was clicked
  others: string[]; // the variables that can be pinned there
}

export const choice = signal<Choice | null>(null);

function pinnable(variables: Answers.Cell[], name: string): string[] {
  const own = name.match(/\w+/)?.[0];
  return variables
    .filter((cell) => cell.kind !== "pointer" && !cell.uninitialised && cell.name !== own)
    .map((cell) => cell.name ?? "");
}

// A caller's variable that the newest call cannot reach has not changed since that call began.
async function choiceOf(shown: Answers.View, cell: Answers.Cell): Promise<Choice | null> {
  let frame = shown.stack.length;
  let name: string | undefined;
  do name = nameFrom(shown, --frame, cell);
  while (name === undefined && frame > 0);
  if (!name) return null;
  const depth = shown.depth - (shown.stack.length - 1 - frame);
  let step = Math.min(shown.step, shown.steps);
  if (depth < shown.depth) step = (await stepper.view({ step, direction: -1, depth })).step;
  const others = pinnable([...(shown.stack[frame]?.variables ?? []), ...shown.globals], name);
  return { cell, name, step, shownStep: shown.step, others };
}

// The run goes back to the write, while a correction still speaks of the step that was shown.
export async function choose(cell: Answers.Cell): Promise<void> {
  const shown = view.value;
  if (!shown || workspace.isShared.value) return;
  const chosen = await choiceOf(shown, cell);
  if (!chosen) return void explain("No variable in scope leads to that value.", null);
  const value = cell.uninitialised ? "not set" : cell.value;
  const about = `Why is \`${chosen.name}\` ${value} at ${momentName(shown.step)}?`;
  const write = (await explain(about, valueOptions(chosen), chosen)) && writer.value;
  if (!write || view.value !== shown) return;
  if (write.step) await seek(write.step); // a static initializer has none
  reveal(write);
}

function valueOptions({ step, name }: Choice): Option[] {
  return [
    ["step", `${step}`],
    ["value", name],
  ];
}

// The latest of the events that the value was read from.
export const writer = computed(() => {
  const events = (choice.value && explaining.answer.value?.events) ?? [];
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
const accepted = signal<{ before: string[]; after: string[] }[]>([]);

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
  openTab("Fix");
  fixing.start("fix", { ...runs, options });
}

function makeWish(made: Wish): void {
  batch(() => {
    wish.value = made;
    rejected.value = [];
    forget();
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
async function visitFor(chosen: Choice): Promise<Answers.Visit> {
  const { step } = chosen;
  let visit = await ask<Answers.Visit>({ about: "visit", step });
  if (!visit.step || visit.step === step) return visit;
  const options = valueOptions(chosen);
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
    seek(chosen.shownStep);
  } catch (error) {
    workspace.notice.value = { title: "Cannot search", errors: errorsOf(error) };
  }
}

// A diff's files come in the program's order, and its edits name them without any quoting.
// Null unless all of it applies.
export function patchedTexts(patch: Answers.Patch): string[] | null {
  const diffs = parsePatch(patch.diff);
  const patched = workspace.texts.value.map((text, index) => {
    const path = workspace.paths.value[index];
    const diff = patch.edits.some((edit) => edit.file === path) && diffs.shift();
    return diff ? applyPatch(text, diff, { autoConvertLineEndings: false }) : text;
  });
  return patched.every((text) => text !== false) ? patched : null;
}

export function accept(patch: Answers.Patch): void {
  const after = patchedTexts(patch);
  if (!after) {
    const errors = refusalOf("the text has changed since the search").errors;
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

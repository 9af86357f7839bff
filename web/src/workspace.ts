// What the user works on: the files, the input, and the edits that are not saved yet.
import { batch, computed, effect, signal } from "@preact/signals";
import type { Diagnostic, Start, Test } from "./answers";
import { toBase64 } from "./bytes";
import { errorsOf, post, refusalOf } from "./server";

export const start = signal<Start | null>(null);
export const isShared = signal(false);
export const texts = signal<string[]>([]);
export const savedTexts = signal<string[]>([]);
export const input = signal("");
export const words = signal<string[]>([]);
export const shownFile = signal(0);
export const notice = signal<{ title: string; errors: Diagnostic[] } | null>(null);

export const paths = computed(() => start.value?.files.map((file) => file.path) ?? []);
export const tests = computed(() => start.value?.tests ?? []);
export const isEdited = computed(() =>
  texts.value.some((text, index) => text !== savedTexts.value[index]),
);
const chosenName = signal<string | undefined>(undefined);
// The chosen test, unless its input has been edited since.
export const test = computed(() =>
  tests.value.find((one) => one.name === chosenName.value && one.input === input.value),
);

export const program = computed(() => ({ files: texts.value.map(toBase64) }));
export const oneRun = computed(() => ({
  ...program.value,
  input: toBase64(input.value),
  arguments: words.value.map(toBase64),
}));
// With no tests, the analyses have the one input to go by.
export const allRuns = computed(() =>
  tests.value.length ? { ...program.value, tests: true } : oneRun.value,
);

export function chooseTest(chosen: Test): void {
  batch(() => {
    chosenName.value = chosen.name;
    input.value = chosen.input;
    words.value = chosen.arguments;
  });
}

export function sourceLine(file: string | undefined, line = 0, from = texts.value): string {
  return from[paths.value.indexOf(file ?? "")]?.split("\n")[line - 1] ?? "";
}

export async function save(): Promise<void> {
  if (!isEdited.value) return;
  const saving = texts.value;
  try {
    await post("save", { ...program.value, saved: savedTexts.value.map(toBase64) });
    savedTexts.value = saving;
    notice.value = null;
  } catch (error) {
    notice.value = { title: "Not saved", errors: errorsOf(error) };
  }
}

export function download(): void {
  const bytes = atob(program.value.files[shownFile.value] ?? "");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([Uint8Array.from(bytes, (one) => one.charCodeAt(0))]));
  link.download = paths.value[shownFile.value]?.split("/").at(-1) ?? "program.c";
  link.click();
}

export async function revert(): Promise<void> {
  const fresh = (await post<Start>("start", {})).files.map((file) => file.text);
  batch(() => {
    texts.value = fresh;
    savedTexts.value = fresh;
    notice.value = null;
  });
}

// ---- Drafts ----

const DRAFT_VERSION = 1;

interface Draft {
  version: number;
  // Each edit keeps the text that it was made from, so that a later change on disk is noticed.
  edits: Record<string, { text: string; saved: string }>;
}

function keepDrafts(key: string): void {
  const draft: Draft | null = JSON.parse(localStorage.getItem(key) ?? "null");
  if (draft && draft.version > DRAFT_VERSION)
    throw refusalOf(
      `this browser has a draft of version ${draft.version} from a newer darn, which is left as it is`,
    );
  // The same file may be reached by another path next time.
  const names = paths.value.map((path, index) => `${index} ${path.split("/").pop()}`);
  const edits = names.map((name, index) =>
    draft?.edits[name]?.text === texts.value[index] ? undefined : draft?.edits[name],
  );
  const others = Object.entries(draft?.edits ?? {}).filter(([name]) => !names.includes(name));
  texts.value = texts.value.map((text, index) => edits[index]?.text ?? text);
  savedTexts.value = savedTexts.value.map((text, index) => edits[index]?.saved ?? text);
  effect(() => {
    const kept: Draft = { version: DRAFT_VERSION, edits: Object.fromEntries(others) };
    names.forEach((name, index) => {
      const [text = "", saved = ""] = [texts.value[index], savedTexts.value[index]];
      if (text !== saved) kept.edits[name] = { text, saved };
    });
    store(() =>
      Object.keys(kept.edits).length
        ? localStorage.setItem(key, JSON.stringify(kept))
        : localStorage.removeItem(key),
    );
  });
  const inputKey = `input ${location.pathname}`;
  const typed = sessionStorage.getItem(inputKey);
  if (typed !== null && !test.value) input.value = typed;
  effect(() => store(() => sessionStorage.setItem(inputKey, input.value)));
}

function store(write: () => void): void {
  try {
    write();
  } catch (error) {
    notice.value = { title: "Your edits will not survive a reload", errors: errorsOf(error) };
  }
}

export function openWorkspace(given: Start, testName: string | null): void {
  start.value = given;
  texts.value = savedTexts.value = given.files.map((file) => file.text);
  input.value = given.input ?? "";
  words.value = given.arguments;
  const chosen = given.tests.find((one) => one.name === testName);
  if (chosen) chooseTest(chosen);
  if (!isShared.value) store(() => keepDrafts(`draft ${given.key}`));
}

// What is drawn on the source: the current step, errors, a slice, heat, invariants and gutters.
import {
  type EditorState,
  type Extension,
  type Range,
  RangeSet,
  StateEffect,
  StateField,
} from "@codemirror/state";
import {
  Decoration,
  EditorView,
  GutterMarker,
  gutter,
  lineNumbers,
  WidgetType,
} from "@codemirror/view";
import { computed } from "@preact/signals";
import type { Position } from "./answers";
import { indexOfByte } from "./bytes";
import { effectOf } from "./parts";
import {
  choice,
  explaining,
  fixing,
  inferring,
  lockedLines,
  search,
  suspects,
  tab,
  writer,
} from "./questions";
import { breakpoints, compileErrors, isAtEnd, run, toggle, view } from "./stepping";
import { isShared, paths, shownFile } from "./workspace";

const MOST_FACTS = 4;

const path = computed(() => paths.value[shownFile.value]);

function span(className: string, text: string, title = ""): HTMLElement {
  return Object.assign(document.createElement("span"), { className, textContent: text, title });
}

class Note extends WidgetType {
  constructor(
    readonly kind: string,
    readonly text: string,
  ) {
    super();
  }
  override eq(other: Note): boolean {
    return other.kind === this.kind && other.text === this.text;
  }
  toDOM(): HTMLElement {
    return span(`note ${this.kind}`, this.text);
  }
}

class Sign extends GutterMarker {
  constructor(
    readonly kind: string,
    readonly text: string,
    readonly title: string,
  ) {
    super();
  }
  override eq(other: Sign): boolean {
    return other.kind === this.kind && other.text === this.text && other.title === this.title;
  }
  override toDOM(): HTMLElement {
    return span(`sign ${this.kind}`, this.text, this.title);
  }
}

export function offsetOf(state: EditorState, line = 1, column = 1): number {
  const found = state.doc.line(Math.min(line, state.doc.lines));
  return found.from + indexOfByte(found.text, column - 1);
}

function positionOf(place: string): Position {
  const colon = place.lastIndexOf(":");
  return { file: place.slice(0, colon), line: Number(place.slice(colon + 1)) };
}

class Annotations {
  readonly decorations: Range<Decoration>[] = [];
  readonly gutters: Record<"stops" | "heat" | "flow", Range<GutterMarker>[]> = {
    stops: [],
    heat: [],
    flow: [],
  };

  constructor(private readonly state: EditorState) {}

  private lineOf(at: Position): { from: number; to: number } | undefined {
    const isHere = at.file === path.value && at.line && at.line <= this.state.doc.lines;
    return isHere ? this.state.doc.line(at.line ?? 1) : undefined;
  }

  line(at: Position, kind: string): void {
    const line = this.lineOf(at);
    if (line) this.decorations.push(Decoration.line({ class: kind }).range(line.from));
  }

  code(at: Position, kind: string): void {
    if (!this.lineOf(at)) return;
    const from = offsetOf(this.state, at.line, at.column);
    const to = offsetOf(this.state, at.end_line, at.end_column);
    if (to > from) this.decorations.push(Decoration.mark({ class: kind }).range(from, to));
  }

  note(at: Position, kind: string, text: string, block = false): void {
    const line = this.lineOf(at);
    const note = Decoration.widget({ widget: new Note(kind, text), side: 1, block });
    if (line && text) this.decorations.push(note.range(line.to));
  }

  sign(column: keyof Annotations["gutters"], at: Position, sign: Sign): void {
    const line = this.lineOf(at);
    const isTaken = this.gutters[column].some((other) => other.from === line?.from);
    if (line && !isTaken) this.gutters[column].push(sign.range(line.from));
  }
}

function addStep(notes: Annotations): void {
  const fault = isAtEnd.value ? run.value?.error : undefined;
  for (const error of fault ? [fault] : compileErrors.value) {
    notes.line(error, "error-line");
    notes.code(error, "error-code");
    notes.sign("flow", error, new Sign("error", "✗", error.message));
  }
  const current = isAtEnd.value ? undefined : view.value?.stack.at(-1);
  if (current) {
    notes.line(current, "current-line");
    notes.code(current, "current-code");
    notes.sign("flow", current, new Sign("current", "▶", "About to run"));
  }
  for (const row of view.value?.last ?? []) notes.note(row, "effect", effectOf(row));
  for (const call of view.value?.stack.slice(0, -1) ?? [])
    notes.sign("flow", call, new Sign("caller", "▷", "Waiting for a call"));
}

function addAnswers(notes: Annotations): void {
  for (const line of explaining.answer.value?.lines ?? []) notes.line(line, "slice-line");
  const chosen = choice.value;
  if (chosen && writer.value) {
    const { uninitialised, value } = chosen.cell;
    // What a pointer leads to may have been alive when it was set.
    const written = value?.replace(/ \(gone\)$/, "");
    notes.note(
      writer.value,
      "origin",
      uninitialised ? `declares ${chosen.name}` : `sets ${chosen.name} to ${written}`,
    );
  }
  for (const edit of (tab.value === "Fix" && fixing.answer.value?.patches[0]?.edits) || [])
    notes.note(edit, "edit", "± patch");
  suspects.value.forEach((suspect, rank) => {
    notes.sign("heat", suspect, new Sign(`heat heat-${rank}`, `${rank + 1}`, suspect.reason));
  });
  for (const point of (tab.value === "Invariants" && inferring.answer.value?.points) || []) {
    const facts = point.invariants.slice(0, MOST_FACTS);
    if (point.invariants.length > MOST_FACTS) facts.push("…");
    const text = [`${point.title}:`, ...facts].join("\n  ");
    if (facts.length) notes.note(point, "facts", text, true);
  }
}

export function toggleAt(editor: EditorView, offset: number, isLock: boolean): boolean {
  const place = `${path.value}:${editor.state.doc.lineAt(offset).number}`;
  const list = isLock && !isShared.value ? lockedLines : breakpoints;
  list.value = toggle(list.value, place);
  if (list === lockedLines && tab.value === "Fix") search();
  return true;
}

// Breakpoints and locks stay with their lines through an edit.
export function moveMarks(before: EditorState, lineAfter: (offset: number) => number): void {
  for (const list of [breakpoints, lockedLines]) {
    const moved = list.value.map((place) => {
      const { file, line } = positionOf(place);
      return file === path.value ? `${file}:${lineAfter(offsetOf(before, line))}` : place;
    });
    list.value = [...new Set(moved)];
  }
}

export function annotate(state: EditorState): Annotations {
  const notes = new Annotations(state);
  addStep(notes);
  addAnswers(notes);
  for (const place of breakpoints.value)
    notes.sign("stops", positionOf(place), new Sign("breakpoint", "●", "Breakpoint"));
  for (const place of lockedLines.value) {
    notes.line(positionOf(place), "locked-line");
    notes.note(positionOf(place), "lock", "locked");
  }
  return notes;
}

// ---- As part of the editor's state ----

export const setAnnotations = StateEffect.define<Annotations>();

interface Drawn {
  decorations: RangeSet<Decoration>;
  stops: RangeSet<GutterMarker>;
  heat: RangeSet<GutterMarker>;
  flow: RangeSet<GutterMarker>;
}

const { empty } = RangeSet;
const drawn = StateField.define<Drawn>({
  create: () => ({ decorations: empty, stops: empty, heat: empty, flow: empty }),
  update: (old, { effects, changes }) => {
    const notes = effects.find((effect) => effect.is(setAnnotations))?.value;
    const column = (name: keyof Annotations["gutters"]): RangeSet<GutterMarker> =>
      notes ? RangeSet.of(notes.gutters[name], true) : old[name].map(changes);
    const decorations = notes ? RangeSet.of(notes.decorations, true) : old.decorations.map(changes);
    return { decorations, stops: column("stops"), heat: column("heat"), flow: column("flow") };
  },
  provide: (field) => EditorView.decorations.from(field, (value) => value.decorations),
});

export function annotations(): Extension {
  const domEventHandlers = {
    mousedown: (editor: EditorView, line: { from: number }, event: Event) =>
      toggleAt(editor, line.from, (event as MouseEvent).shiftKey),
  };
  const column = (name: keyof Annotations["gutters"]): Extension =>
    gutter({
      class: `gutter-${name}`,
      markers: (editor) => editor.state.field(drawn)[name],
      domEventHandlers,
    });
  return [
    drawn,
    column("stops"),
    lineNumbers({ domEventHandlers }),
    column("heat"),
    column("flow"),
  ];
}

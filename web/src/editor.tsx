// The source, in CodeMirror.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { effect, signal, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import {
  annotate,
  annotations,
  moveMarks,
  offsetOf,
  setAnnotations,
  toggleAt,
} from "./annotations";
import { compileErrors, revealed, view } from "./stepping";
import { isShared, paths, savedTexts, shownFile, texts } from "./workspace";

const language = new Compartment();
const highlighting = signal<Extension>([]);

const stopWaiting = effect(() => {
  if (!view.value && !compileErrors.value.length) return;
  requestAnimationFrame(() =>
    setTimeout(async () => {
      stopWaiting();
      highlighting.value = (await import("./highlight")).highlighting;
    }),
  );
});

function onEdit(update: ViewUpdate): void {
  if (!update.docChanged) return;
  const { state, startState, changes } = update;
  const text = state.sliceDoc();
  // The editor may not be changed while it is telling of a change.
  queueMicrotask(() => {
    if (text !== texts.value[shownFile.value])
      texts.value = texts.value.with(shownFile.value, text);
    moveMarks(startState, (offset) => state.doc.lineAt(changes.mapPos(offset, 1)).number);
  });
}

function stateFor(text: string, path: string): EditorState {
  const toggleHere = (isLock: boolean) => (editor: EditorView) =>
    toggleAt(editor, editor.state.selection.main.head, isLock);
  return EditorState.create({
    doc: text,
    extensions: [
      // A file keeps its line endings; where they are mixed, each CR stays in its line.
      EditorState.lineSeparator.of(
        text.includes("\r\n") && !/(?<!\r)\n/.test(text) ? "\r\n" : "\n",
      ),
      EditorView.clipboardInputFilter.of((pasted, state) =>
        pasted.replace(/\r?\n/g, state.lineBreak),
      ),
      EditorView.cspNonce.of(document.querySelector("script")?.nonce ?? ""),
      EditorView.editable.of(!isShared.value),
      EditorView.contentAttributes.of({ "aria-label": `Source of ${path}` }),
      EditorView.updateListener.of(onEdit),
      keymap.of([
        { key: "F9", run: toggleHere(false), shift: toggleHere(true) },
        ...defaultKeymap.filter((binding) => binding.key !== "Escape"),
        ...historyKeymap,
      ]),
      EditorView.lineWrapping,
      history(),
      language.of(highlighting.peek()),
      indentOnInput(),
      bracketMatching(),
      annotations(),
    ],
  });
}

// Only what differs is replaced, so that the cursor and the breakpoints stay where they are.
function replaceText(editor: EditorView, text: string): void {
  const [old, fresh] = [editor.state.doc.toString(), editor.state.toText(text)];
  const wanted = fresh.toString();
  const shorter = Math.min(old.length, wanted.length);
  let from = 0;
  let tail = 0;
  while (from < shorter && old[from] === wanted[from]) from++;
  while (from + tail < shorter && old.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
  const insert = fresh.slice(from, wanted.length - tail);
  if (old !== wanted) editor.dispatch({ changes: { from, to: old.length - tail, insert } });
}

function mount(parent: HTMLElement): void {
  const editor = new EditorView({
    parent,
    state: stateFor(texts.value[0] ?? "", paths.value[0] ?? ""),
  });
  const states = new Map<number, EditorState>();
  let file = 0;
  effect(() => {
    const text = texts.value[shownFile.value] ?? "";
    if (file !== shownFile.value) {
      states.set(file, editor.state);
      file = shownFile.value;
      editor.setState(states.get(file) ?? stateFor(text, paths.value[file] ?? ""));
    }
    untracked(() => replaceText(editor, text));
    if (language.get(editor.state) !== highlighting.value)
      editor.dispatch({ effects: language.reconfigure(highlighting.value) });
    editor.dispatch({ effects: setAnnotations.of(annotate(editor.state)) });
  });
  effect(() => {
    const offset = offsetOf(editor.state, revealed.value?.line);
    editor.dispatch({ effects: EditorView.scrollIntoView(offset, { yMargin: 60 }) });
  });
}

export function Source(): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (parent.current) mount(parent.current);
  }, []);
  return (
    <section class="pane source" aria-label="Source">
      <div class="title tabs">
        {paths.value.map((path, index) => (
          <button
            type="button"
            aria-current={index === shownFile.value}
            onClick={() => (shownFile.value = index)}
          >
            {path}
            {texts.value[index] !== savedTexts.value[index] && " ●"}
          </button>
        ))}
        <span class="spacer" />
        <span class="faint aside">
          Click a line's number to break there{!isShared.value && "; Shift-click to lock it"}
        </span>
      </div>
      <div class="editor" ref={parent} />
    </section>
  );
}

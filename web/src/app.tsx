// The frame of the page: its header, its banners and its four panes.
import { effect, signal } from "@preact/signals";
import { type JSX, render } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Controls } from "./controls";
import { Source } from "./editor";
import { STRIDES, showsKeys } from "./keys";
import { Memory } from "./memory";
import { Panel } from "./panels";
import { Errors } from "./parts";
import { canUndo, testing, undo } from "./questions";
import { isLost, post } from "./server";
import { openTest } from "./stepping";
import { Input, Output } from "./streams";
import * as workspace from "./workspace";

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const isDark = signal(darkSystem.matches);
darkSystem.addEventListener("change", ({ matches }) => {
  isDark.value = matches;
});
effect(() => {
  document.documentElement.style.colorScheme = isDark.value ? "dark" : "light";
});

function TestPicker(): JSX.Element | null {
  const { tests, test } = workspace;
  if (!tests.value.length) return null;
  const stories = testing.answer.value?.tests;
  return (
    <label>
      <span class="faint">Running on </span>
      <select
        value={test.value ? tests.value.indexOf(test.value) : -1}
        onChange={({ currentTarget }) => {
          const chosen = tests.value[Number(currentTarget.value)];
          if (chosen) openTest(chosen, 1);
        }}
      >
        {!test.value && <option value={-1}>your own input</option>}
        {tests.value.map(({ name }, index) => (
          <option value={index}>
            test {name} {stories && (stories[index]?.verdict === "passed" ? "✓" : "✗")}
          </option>
        ))}
      </select>
    </label>
  );
}

function Header(): JSX.Element {
  const { isEdited, isShared, start, words } = workspace;
  return (
    <header>
      <h1>darn</h1>
      <TestPicker />
      {start.value?.call && <code>{start.value.call}</code>}
      {words.value.length > 0 && (
        <span class="clipped">
          <span class="faint">with the arguments </span>
          <code>{words.value.join(" ")}</code>
        </span>
      )}
      {isShared.value && <span class="faint">A recorded run</span>}
      <span class="spacer" />
      {canUndo.value && (
        <button type="button" onClick={undo}>
          Undo patch
        </button>
      )}
      {isEdited.value && <span class="unsaved">● Not saved</span>}
      {!isShared.value && (
        <button type="button" disabled={!isEdited.value} onClick={workspace.save}>
          Save
        </button>
      )}
      <button type="button" class="quiet" onClick={() => (isDark.value = !isDark.value)}>
        {isDark.value ? "Light" : "Dark"}
      </button>
      <button type="button" class="quiet" onClick={() => (showsKeys.value = true)}>
        Keys
      </button>
    </header>
  );
}

function Banner(): JSX.Element | null {
  const { notice, isEdited, download, revert } = workspace;
  const downloading = isEdited.value && (
    <button type="button" onClick={download}>
      Download my version
    </button>
  );
  const dismiss = (): void => {
    notice.value = null;
  };
  if (isLost.value)
    return (
      <div class="banner" role="alert">
        <strong>The server is gone.</strong>
        <span class="spacer">
          Start <code>darn open</code> again. This browser keeps your unsaved edits.
        </span>
        {downloading}
        <button type="button" onClick={() => post("start", {}).then(dismiss, dismiss)}>
          Try again
        </button>
      </div>
    );
  if (!notice.value) return null;
  return (
    <div class="banner" role="alert">
      <strong>{notice.value.title}:</strong>
      <div class="spacer">
        <Errors errors={notice.value.errors} />
      </div>
      {downloading}
      {isEdited.value && (
        <button type="button" onClick={revert}>
          Load the one on disk
        </button>
      )}
      <button type="button" onClick={dismiss}>
        Dismiss
      </button>
    </div>
  );
}

const OTHER_KEYS = [
  ["← →", "One step back or on"],
  ["Home End", "The start or the end of the run"],
  ["B", "A breakpoint on the current line"],
];

const SERVED_KEYS = [
  ["E", "To the source. There, F9 sets a breakpoint and Shift+F9 locks a line."],
  ["M", "To the memory. Tab picks a value, and Enter asks about it."],
  ["1 – 6", "The tabs, from Tests to Laws"],
  ["F", "Fix from the tests"],
  ["U", "Undo the last patch"],
  ["Ctrl+S", "Save"],
  ["Esc", "Leave a text field, so that these keys work"],
];

function Keys(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const strides = STRIDES.map(({ keys, does }) => [
    keys.join(" ").toUpperCase(),
    `${does}; with Shift, backwards`,
  ]);
  return (
    <dialog ref={dialog} aria-label="Keys" onClose={() => (showsKeys.value = false)}>
      <h2>Keys</h2>
      <dl>
        {[...strides, ...OTHER_KEYS, ...(workspace.isShared.value ? [] : SERVED_KEYS)].map(
          ([keys, does]) => (
            <>
              <dt>{keys}</dt>
              <dd>{does}</dd>
            </>
          ),
        )}
      </dl>
      <button type="button" onClick={() => dialog.current?.close()}>
        Close
      </button>
    </dialog>
  );
}

function App(): JSX.Element {
  return (
    <>
      <Header />
      <Banner />
      <Controls />
      <main>
        <div class="column">
          <Source />
          <div class="streams">
            <Input />
            <Output />
          </div>
        </div>
        <div class="column">
          <Memory />
          {!workspace.isShared.value && <Panel />}
        </div>
      </main>
      {showsKeys.value && <Keys />}
    </>
  );
}

export function draw(root: HTMLElement): void {
  render(<App />, root);
}

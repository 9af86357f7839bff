// The program's input and output.
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Mending } from "./answers";
import { byteLength, splitAtByte } from "./bytes";
import { LineLink, Outcome, visible } from "./parts";
import { explainOutput, fixOutput, mending, story } from "./questions";
import { run, view } from "./stepping";
import { input, isShared, oneRun } from "./workspace";

const MOST_SHOWN = 20000; // characters of output, the latest
const MOST_LINES = 500;

// Many programs finish by meeting the end of their input, so that alone is no failure.
export const badReads = computed(() => {
  const size = byteLength(input.value.trimEnd());
  const givesUp = !!run.value?.exit_status || (!!run.value?.error && !story.value);
  return (run.value?.failed_reads ?? []).filter((read) => read.offset < size || givesUp);
});

function Mended({ status, changes, input: mended }: Mending): JSX.Element {
  if (status !== "fixed") return <p class="faint">No small change of the input helps.</p>;
  return (
    <p>
      {changes.map((change) => (
        <span title={change.reason ?? ""}>
          {change.old && <del>{visible(change.old)}</del>}
          {change.old && change.new && " → "}
          {change.new && <ins>{visible(change.new)}</ins>}{" "}
        </span>
      ))}
      <button type="button" class="primary" onClick={() => (input.value = mended)}>
        Use this input
      </button>
    </p>
  );
}

function Offer(): JSX.Element | null {
  const read = badReads.value[0];
  const isWanted = !!read && !isShared.value && input.value !== "";
  useEffect(() => {
    if (isWanted) mending.start("input", oneRun.value);
  }, [run.value, isWanted]);
  if (!read || mending.answer.value?.status === "nothing-to-fix") return null;
  return (
    <div class="offer">
      <p>
        A read fails on <LineLink at={read} />.{" "}
        {input.value === "" && "Type the program's input above."}
      </p>
      <Outcome job={mending} doing="Mending">
        {(answer) => <Mended {...answer} />}
      </Outcome>
    </div>
  );
}

// The field is clear, and a copy of its text behind it carries the mark.
export function Input(): JSX.Element {
  const behind = useRef<HTMLPreElement>(null);
  const position = view.value?.input_position ?? 0;
  const [read, left] = splitAtByte(input.value, position);
  return (
    <section class="pane input" aria-label="Input">
      <div class="title">
        <h2>Input</h2>
        <span class="faint">
          {input.value && `${position} of ${byteLength(input.value)} bytes read`}
        </span>
      </div>
      <div class="field">
        <pre ref={behind} aria-hidden="true">
          {read && <mark>{read}</mark>}
          {`${left}\n`}
        </pre>
        <textarea
          aria-label="The program's input"
          placeholder={isShared.value ? "" : "Type what the program should read"}
          spellcheck={false}
          readOnly={isShared.value}
          value={input.value}
          onInput={({ currentTarget }) => (input.value = currentTarget.value)}
          onScroll={({ currentTarget: { scrollLeft, scrollTop } }) =>
            behind.current?.scrollTo(scrollLeft, scrollTop)
          }
        />
      </div>
      <Offer />
    </section>
  );
}

function OutputEditor({ close }: { close: () => void }): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  const submit = (): void => {
    fixOutput(field.current?.value ?? "");
    close();
  };
  return (
    <>
      <div class="field">
        <textarea
          ref={field}
          aria-label="What the output should be"
          spellcheck={false}
          defaultValue={run.value?.stdout}
        />
      </div>
      <p class="offer">
        <button type="button" class="primary" onClick={submit}>
          Find a patch
        </button>{" "}
        <button type="button" onClick={close}>
          Cancel
        </button>
      </p>
    </>
  );
}

// Lines are the keyboard's way in, and the pointer picks a byte within one.
function Printed(): JSX.Element {
  const box = useRef<HTMLPreElement>(null);
  const [whole] = splitAtByte(run.value?.stdout ?? "", view.value?.output_position ?? 0);
  const text = whole.slice(-MOST_SHOWN).split("\n").slice(-MOST_LINES).join("\n");
  useLayoutEffect(() => box.current?.scrollTo(0, box.current.scrollHeight), [text]);
  const isCut = byteLength(whole) < (view.value?.output_position ?? 0);
  const wrong = story.value?.difference?.got.offset;
  let next = byteLength(whole) - byteLength(text);
  const lines = (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => {
    const offset = next;
    next += byteLength(line);
    const isWrong = wrong !== undefined && wrong >= offset && wrong < next;
    const [right, rest] = isWrong ? splitAtByte(line, wrong - offset) : [line, ""];
    const pick = (event: MouseEvent): void => {
      const start = isWrong ? wrong : offset;
      explainOutput(event.detail ? offset + byteLength(textBefore(event)) : start);
    };
    return (
      <button type="button" title="Go to the call that printed this" onClick={pick}>
        {right.replace("\n", "↵")}
        {rest && <mark>{rest.replace("\n", "↵")}</mark>}
      </button>
    );
  });
  return (
    <pre class="printed" ref={box}>
      {whole.length > text.length && "…"}
      {lines}
      {isCut && <i class="faint">The page holds no more of the output.</i>}
    </pre>
  );
}

// The text of the clicked line that lies before the character under the pointer.
function textBefore(event: MouseEvent): string {
  const walker = document.createTreeWalker(event.currentTarget as Node, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  let before = "";
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const text = node.textContent ?? "";
    for (let index = 0; index < text.length; index++) {
      range.setStart(node, index);
      range.setEnd(node, index + 1);
      if (range.getBoundingClientRect().right > event.clientX) return before + text.slice(0, index);
    }
    before += text;
  }
  return before.slice(0, -1);
}

function ErrorOutput(): JSX.Element | null {
  const step = view.value?.step ?? 0;
  const writes = run.value?.error_output.filter((write) => write.step < step) ?? [];
  if (!writes.length) return null;
  return (
    <div class="offer error-output">
      <span class="faint">Standard error</span>
      <pre>{writes.map((write) => write.text).join("")}</pre>
    </div>
  );
}

export function Output(): JSX.Element {
  const [isEditing, setEditing] = useState(false);
  return (
    <section class="pane output" aria-label="Output">
      <div class="title">
        <h2>{isEditing ? "The output should be" : "Output"}</h2>
        <span class="spacer" />
        {!isShared.value && !isEditing && run.value && (
          <button type="button" class="link" onClick={() => setEditing(true)}>
            It should be…
          </button>
        )}
      </div>
      {isEditing ? <OutputEditor close={() => setEditing(false)} /> : <Printed />}
      {!isEditing && <ErrorOutput />}
    </section>
  );
}

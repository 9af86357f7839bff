// The Why tab: the steps behind a value, and the place to say what it should be.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Explanation, Reason } from "./answers";
import { splitAtByte } from "./bytes";
import { count, LineLink, Outcome, Prose, visible } from "./parts";
import { type Choice, choice, explaining, fixValue, forget, question, writer } from "./questions";
import { momentName, seek, toggle, view } from "./stepping";
import { sourceLine } from "./workspace";

function Correction({ chosen }: { chosen: Choice }): JSX.Element {
  const [pinned, setPinned] = useState<string[]>([]);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    fixValue(chosen, field.current?.value.trim() ?? "", pinned);
  };
  return (
    <form class="correction row" onSubmit={submit}>
      <label for="wanted">It should be</label>
      <input id="wanted" type="text" ref={field} required autocomplete="off" spellcheck={false} />
      <button type="submit" class="primary">
        Find a patch
      </button>
      {chosen.others.length > 0 && <span class="faint">and keep</span>}
      {chosen.others.map((name) => (
        <label>
          <input type="checkbox" onChange={() => setPinned(toggle(pinned, name))} />
          <code>{name}</code>
        </label>
      ))}
    </form>
  );
}

function Origin({ chosen }: { chosen: Choice }): JSX.Element {
  const verb = chosen.cell.uninitialised ? "declared" : "set";
  return (
    <>
      {writer.value && (
        <span>
          It was {verb} on <LineLink at={writer.value} />.
        </span>
      )}
      {!writer.value && explaining.answer.value && <span>Nothing has set it.</span>}
      {view.value?.step !== chosen.shownStep && (
        <button type="button" class="link" onClick={() => seek(chosen.shownStep)}>
          Back to {momentName(chosen.shownStep)}
        </button>
      )}
    </>
  );
}

function happening({ kind, name, value, holds, input }: Reason): string {
  if (kind === "branch") return `${holds}`;
  if (kind === "input") return `reads “${visible(input ?? "")}”`;
  if (kind === "return") return `returns ${value ?? ""}`;
  return name && value ? `${name} = ${value}` : "";
}

function codeOf({ file, line, column = 1, end_line, end_column }: Reason): string {
  const whole = sourceLine(file, line);
  const [start] = end_column && end_line === line ? splitAtByte(whole, end_column - 1) : [whole];
  return splitAtByte(start, column - 1)[1];
}

function Events({ events, omitted }: Explanation): JSX.Element {
  return (
    <div class="events">
      {events.toReversed().map((event) => (
        <button
          type="button"
          aria-current={event.step === view.value?.step}
          onClick={() => seek(event.step)}
        >
          <span class="faint">step {event.step}</span>
          <span class="faint">line {event.line}</span>
          <span class="clipped">{codeOf(event)}</span>
          <strong class="clipped">{happening(event)}</strong>
        </button>
      ))}
      {omitted > 0 && <p class="faint">… and {count(omitted, "more event")}</p>}
    </div>
  );
}

export function WhyPanel(): JSX.Element {
  const chosen = choice.value;
  if (!question.value)
    return (
      <p class="faint">Click a value, or a piece of the output, to see the steps behind it.</p>
    );
  return (
    <>
      <div class="row question">
        <strong>
          <Prose text={question.value} />
        </strong>
        {chosen && <Origin chosen={chosen} />}
        <span class="spacer" />
        <button type="button" class="link" onClick={forget}>
          Clear
        </button>
      </div>
      {chosen && <Correction key={chosen} chosen={chosen} />}
      <Outcome job={explaining} doing="Tracing it back">
        {(answer) => <Events {...answer} />}
      </Outcome>
    </>
  );
}

// Small pieces that several views use.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Diagnostic, Position, Row } from "./answers";
import type { Job } from "./server";
import { reveal } from "./stepping";
import { paths, start } from "./workspace";

export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}

export function visible(text: string): string {
  return text.replaceAll("\n", "↵").replaceAll("\t", "⇥").replaceAll("\r", "␍");
}

// darn's sentences quote code between backticks.
export function Prose({ text }: { text: string }): JSX.Element {
  return <>{text.split("`").map((piece, index) => (index % 2 ? <code>{piece}</code> : piece))}</>;
}

export function LineLink({ at }: { at: Position }): JSX.Element | null {
  if (!at.line) return null;
  return (
    <button type="button" class="link" onClick={() => reveal(at)}>
      {paths.value.length > 1 ? `${at.file}:${at.line}` : `line ${at.line}`}
    </button>
  );
}

export function Errors({ errors }: { errors: Diagnostic[] }): JSX.Element {
  return (
    <>
      {errors.slice(0, 10).map((error) => (
        <div class="diagnostic">
          <p>
            <LineLink at={error} /> <Prose text={error.message} />
          </p>
          {error.notes.map((note) => (
            <p class="faint">
              <LineLink at={note} /> <Prose text={note.message} />
            </p>
          ))}
          {error.help && (
            <p class="faint">
              Help: <Prose text={error.help} />
            </p>
          )}
        </div>
      ))}
    </>
  );
}

// Quick work shows nothing, so that the page does not flicker.
export function Progress(props: {
  startTime: number;
  doing: string;
  stop: () => void;
}): JSX.Element | null {
  const [now, setNow] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setNow(performance.now()), 100);
    return () => clearInterval(timer);
  }, []);
  const seconds = (now - props.startTime) / 1000;
  if (seconds < 0.25) return null;
  return (
    <p class="progress">
      <span role="status">{props.doing}…</span>
      <progress value={seconds} max={start.value?.timeout} aria-label="Time used" />
      <span class="faint">
        {seconds.toFixed(1)} of at most {start.value?.timeout} s
      </span>
      <button type="button" onClick={props.stop}>
        Stop
      </button>
    </p>
  );
}

export function Outcome<Answer>(props: {
  job: Job<Answer>;
  doing: string;
  children: (answer: Answer) => ComponentChildren;
}): ComponentChildren {
  const { answer, errors, startTime } = props.job;
  if (startTime.value !== null)
    return (
      <Progress startTime={startTime.value} doing={props.doing} stop={() => props.job.stop()} />
    );
  return answer.value ? props.children(answer.value) : <Errors errors={errors.value} />;
}

export function effectOf(row: Row): string {
  if (row.kind === "fold") return `… ${count(row.count ?? 0, "more pass", "more passes")}`;
  if (row.kind === "gap") return `… ${count(row.count ?? 0, "more step")}`;
  const phrases = [
    row.kind === "call" && `calls ${row.function}`,
    row.input && `reads “${visible(row.input)}”`,
    ...(row.changes ?? []).map((change) => `${change.name} = ${change.value}`),
    row.output && `prints “${visible(row.output)}”`,
    row.holds !== undefined && `${row.holds}`,
    row.result && `returns ${row.result}`,
  ];
  return phrases.filter(Boolean).join(", ");
}

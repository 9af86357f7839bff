// The buttons that step, and the timeline.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Run } from "./answers";
import { STRIDES } from "./keys";
import { explainOutput, story } from "./questions";
import {
  heldSteps,
  isAtEnd,
  move,
  range,
  run,
  runStartTime,
  seek,
  stepper,
  view,
} from "./stepping";
import { badReads } from "./streams";

// Drawn pointing forwards, in a box of 16 by 16.
const ICONS = {
  step: "M2 8h11M9 4l4 4-4 4",
  over: "M2 11a6 6 0 0 1 11.5-2M14 4.5v5h-5M8 12.5v.1",
  out: "M3 14V9a4 4 0 0 1 4-4h6M10 2l3 3-3 3",
  continue: "M3 3l7 5-7 5zM13 3v10",
};

function Buttons({ direction }: { direction: 1 | -1 }): JSX.Element {
  const isBack = direction < 0;
  const isStuck = !view.value || view.value.step === range.value[isBack ? 0 : 1];
  return (
    <div class={`strides ${isBack ? "back" : ""}`}>
      {(isBack ? STRIDES.toReversed() : STRIDES).map(({ stride, label, does, keys }) => (
        <button
          type="button"
          class={stride === "step" && !isBack ? "primary" : ""}
          aria-label={isBack ? `${label} back` : label}
          aria-disabled={isStuck}
          title={`${does}${isBack ? ", backwards (Shift+" : " ("}${keys[0]?.toUpperCase()})`}
          onClick={() => move(stride, direction)}
        >
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <path d={ICONS[stride]} />
          </svg>
          {isBack ? stride === "step" && "Back" : label}
        </button>
      ))}
    </div>
  );
}

function Depths({ depths }: Pick<Run, "depths">): JSX.Element {
  const deepest = Math.max(3, ...depths);
  const outline = depths.map((depth) => `V${deepest - depth}h1`).join("");
  return (
    <svg viewBox={`0 0 ${depths.length} ${deepest}`} preserveAspectRatio="none" aria-hidden="true">
      <path d={`M0 ${deepest}${outline}V${deepest}z`} />
    </svg>
  );
}

function Mark(props: { step: number; sign: string; label: string; go: () => void }): JSX.Element {
  const [first, last] = range.value;
  const share = (props.step - first) / Math.max(1, last - first);
  return (
    <button
      type="button"
      class="mark"
      hidden={share < 0 || share > 1}
      style={{ left: `${100 * share}%` }}
      title={props.label}
      aria-label={props.label}
      onClick={props.go}
    >
      {props.sign}
    </button>
  );
}

function WrongOutput(): JSX.Element | null {
  const offset = story.value?.difference?.got.offset;
  const [step, setStep] = useState(0);
  useEffect(() => {
    setStep(0);
    if (offset !== undefined && runStartTime.value === null)
      stepper.printer(offset).then(setStep, () => setStep(0));
  }, [offset, runStartTime.value]);
  if (!step || offset === undefined) return null;
  return <Mark step={step} sign="≠" label="First wrong output" go={() => explainOutput(offset)} />;
}

function Timeline({ depths, error, steps }: Run): JSX.Element {
  const [first, last] = range.value;
  return (
    <div class="timeline">
      {!heldSteps.value || last - first >= steps - 1 ? <Depths depths={depths} /> : null}
      <input
        type="range"
        aria-label="Timeline"
        min={first}
        max={last}
        value={view.value?.step}
        onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
      />
      {badReads.value.map(({ step, line }) => (
        <Mark step={step} sign="?" label={`A read fails on line ${line}`} go={() => seek(step)} />
      ))}
      <WrongOutput />
      {error && (
        <Mark step={steps + 1} sign="!" label={`Error: ${error.kind}`} go={() => seek(last)} />
      )}
    </div>
  );
}

export function Controls(): JSX.Element {
  const steps = run.value?.steps.toLocaleString("en");
  return (
    <nav aria-label="Stepping">
      <Buttons direction={-1} />
      <Buttons direction={1} />
      {run.value ? <Timeline {...run.value} /> : <span class="spacer" />}
      <output
        class="position"
        style={{ minWidth: `${Math.max(14, 9 + 2 * (steps?.length ?? 0))}ch` }}
      >
        {view.value &&
          (isAtEnd.value
            ? `End, after ${steps} steps`
            : `Step ${view.value.step.toLocaleString("en")} of ${steps}`)}
      </output>
    </nav>
  );
}

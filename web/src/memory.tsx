// The calls in progress, the globals and the heap; or else why there are none to show.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Cell, View } from "./answers";
import { drawArrows } from "./arrows";
import { CellView } from "./cells";
import { Heap } from "./heap";
import { Addresses } from "./naming";
import { count, Errors, Progress } from "./parts";
import { explainError, fixFromTests } from "./questions";
import * as stepping from "./stepping";
import { isShared } from "./workspace";

function Frame(props: {
  name: string;
  aside?: string;
  isNewest?: boolean;
  cells: Cell[];
}): JSX.Element {
  return (
    <div class={`frame ${props.isNewest ? "newest" : ""}`}>
      <h3>
        {props.name} <span class="faint">{props.aside}</span>
      </h3>
      <div class="variables">
        {props.cells.map((cell) => (
          <div class="variable" key={cell.name}>
            <span class="name">{cell.name}</span>
            <CellView cell={cell} label={cell.name ?? ""} />
          </div>
        ))}
      </div>
    </div>
  );
}

function More({ what }: { what: string }): JSX.Element {
  if (isShared.value) return <p class="faint">… and more {what}</p>;
  return (
    <button type="button" class="link" onClick={stepping.showMore}>
      Show more {what}
    </button>
  );
}

function Sheet({ view }: { view: View }): JSX.Element {
  const layer = useRef<SVGGElement>(null);
  const addresses = useMemo(() => new Addresses(view), [view]);
  useLayoutEffect(() => {
    const [arrows, sheet] = [layer.current, layer.current?.closest(".sheet")];
    if (!arrows || !sheet) return;
    // An observer is also called once at its start, just before the next paint.
    const observer = new ResizeObserver(() => drawArrows(arrows, view, addresses));
    for (const part of sheet.querySelectorAll(".frames, .heap")) observer.observe(part);
    return () => observer.disconnect();
  }, [view]);
  const outermost = view.depth - view.stack.length;
  const frames = view.stack.map((call, index) => (
    <Frame
      key={`${outermost + index} ${call.function}`}
      name={call.function === "__darn_call" ? "Given by --call" : `${call.function}()`}
      aside={call.function === "__darn_call" ? "" : `line ${call.line}`}
      isNewest={index === view.stack.length - 1}
      cells={call.variables}
    />
  ));
  return (
    <div class="sheet">
      <div class="frames">
        {frames.toReversed()}
        {outermost > 0 && <More what="calls" />}
        {view.globals.length > 0 && <Frame name="Globals" cells={view.globals} />}
      </div>
      <div class="heap">
        <Heap view={view} addresses={addresses} />
        {view.more_blocks && <More what="blocks" />}
      </div>
      <svg class="arrows" aria-hidden="true">
        <marker
          id="head"
          viewBox="0 0 8 8"
          refX="7"
          refY="4"
          markerWidth="6"
          markerHeight="6"
          orient="auto"
        >
          <path class="arrowhead" d="M0 0L8 4L0 8z" />
        </marker>
        <g ref={layer} />
      </svg>
    </div>
  );
}

function Ending(): JSX.Element | null {
  const run = stepping.run.value;
  if (run && !stepping.isAtEnd.value && stepping.view.value?.step === stepping.range.value[1])
    return <p class="ending">The run goes on, but this file holds no more of its steps.</p>;
  if (!run || !stepping.isAtEnd.value) return null;
  if (!run.error)
    return (
      <p class="ending">
        The program exited with status {run.exit_status} after {count(run.steps, "step")}. Step back
        to see its variables.
      </p>
    );
  return (
    <div class="ending bad" role="alert">
      <div class="spacer">
        <strong>✗ The program stops here: {run.error.kind.replaceAll("-", " ")}</strong>
        <Errors errors={[run.error]} />
      </div>
      {!isShared.value && (
        <button type="button" onClick={explainError}>
          Why?
        </button>
      )}
    </div>
  );
}

export function Memory(): JSX.Element {
  const { view, compileErrors, runStartTime } = stepping;
  const isCompileError = compileErrors.value.some(({ kind }) => kind === "compile");
  return (
    <section class="pane memory" aria-label="Memory">
      <div class="title">
        <h2>Memory</h2>
        {!isShared.value && (
          <span class="faint aside">Click a value to ask why, or to correct it</span>
        )}
        <span class="spacer" />
        <span class="legend changed">just changed</span>
        <span class="legend uninitialised">? not set</span>
      </div>
      {runStartTime.value !== null && (
        <Progress startTime={runStartTime.value} doing="Running" stop={stepping.stopRun} />
      )}
      <div class="body">
        {compileErrors.value.length > 0 && (
          <div class="ending bad" role="alert">
            <div class="spacer">
              <strong>✗ The program {isCompileError ? "does not compile" : "cannot be run"}</strong>
              <Errors errors={compileErrors.value} />
            </div>
            {isCompileError && (
              <button type="button" onClick={fixFromTests}>
                Find a patch
              </button>
            )}
          </div>
        )}
        <Ending />
        {view.value && <Sheet view={view.value} />}
      </div>
    </section>
  );
}

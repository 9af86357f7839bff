// Patches: each as a diff, with its cost and the run before and after it.
import { diffArrays, diffWordsWithSpace, parsePatch } from "diff";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Edit, Patch, Repair, Row, Table } from "./answers";
import { toBase64 } from "./bytes";
import { FIELDS } from "./keys";
import { count, Errors, effectOf, LineLink, Outcome, Prose } from "./parts";
import * as questions from "./questions";
import { Job } from "./server";
import { reveal, toggle } from "./stepping";
import { oneRun, test, tests } from "./workspace";

const { fixing, hint, lockedLines, rejected, search, usesTests, wish } = questions;

const HINTS = ["only the place", "the kind of mistake", "the whole patch"];
const CONTEXT = 1; // equal rows around each difference of the two runs
const STEPS_COMPARED = 400;

function Diff({ diff }: { diff: string }): JSX.Element {
  const rows = parsePatch(diff).flatMap(({ hunks }) =>
    hunks.flatMap(({ lines, oldStart, newStart }) => {
      const numbers = { "-": oldStart - 1, "+": newStart - 1 };
      const changed = (sign: string): string[] => lines.filter((line) => line[0] === sign);
      const isChange = (line: string): boolean => /^[-+]/.test(line);
      const [first, last] = [lines.findIndex(isChange), lines.findLastIndex(isChange)];
      return lines.flatMap((line, index) => {
        const sign = line[0];
        if (sign === " " || sign === "-") numbers["-"]++;
        if (sign === " " || sign === "+") numbers["+"]++;
        // The lines between two changes show how far a statement moves.
        if (sign === " " && index > first && index < last)
          return (
            <pre class="faint">
              <span class="number">{numbers["-"]}</span>
              {line.slice(1)}
            </pre>
          );
        if (sign !== "-" && sign !== "+") return [];
        const [own, others] = [changed(sign), changed(sign === "-" ? "+" : "-")];
        const twin = own.length === others.length ? others[own.indexOf(line)] : line;
        const words = diffWordsWithSpace(twin?.slice(1) ?? "", line.slice(1));
        return (
          <pre class={sign === "-" ? "removed" : "added"}>
            <span class="number">{`${numbers[sign]} ${sign === "-" ? "−" : "+"}`}</span>
            {words.map(({ added, removed, value }) =>
              added ? <mark>{value}</mark> : !removed && value,
            )}
          </pre>
        );
      });
    }),
  );
  return <div class="diff">{rows}</div>;
}

interface Pair {
  old?: Row;
  fresh?: Row;
  differs: boolean;
}

function align(old: Row[], fresh: Row[]): Pair[] {
  const pairs: Pair[] = [];
  let [oldAt, freshAt, unmatched] = [0, 0, 0];
  for (const { added, removed, count: size } of diffArrays(
    old.map(effectOf),
    fresh.map(effectOf),
  )) {
    if (!added) unmatched = pairs.length;
    for (let index = 0; index < size; index++) {
      const pair = added && pairs[unmatched]?.differs ? pairs[unmatched++] : undefined;
      if (pair) pair.fresh = fresh[freshAt++];
      else
        pairs.push({
          old: added ? undefined : old[oldAt++],
          fresh: removed ? undefined : fresh[freshAt++],
          differs: added || removed,
        });
      if (added && !pair) unmatched = pairs.length;
    }
  }
  return pairs;
}

function RowCells({ row }: { row?: Row }): JSX.Element {
  return (
    <>
      <td class={row ? "number" : "absent"}>{row?.line}</td>
      <td class={row ? "" : "absent"}>{row && effectOf(row)}</td>
    </>
  );
}

function Comparison({ old, fresh }: { old: Table; fresh: Table }): JSX.Element {
  const pairs = align(old.rows, fresh.rows);
  const isShown = (index: number): boolean =>
    pairs.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1).some((pair) => pair.differs);
  const endsAlike = old.error?.kind === fresh.error?.kind;
  if (endsAlike && !pairs.some((pair) => pair.differs))
    return <p class="faint">The steps compared are the same on this input.</p>;
  return (
    <table class="traces">
      <colgroup>
        <col class="sign" />
        <col class="number" />
        <col />
        <col class="number" />
        <col />
      </colgroup>
      <tr>
        <td />
        <th colSpan={2}>The run now{test.value && `, on test ${test.value.name}`}</th>
        <th colSpan={2}>With the patch</th>
      </tr>
      {pairs.map((pair, index) =>
        isShown(index) ? (
          <tr class={pair.differs ? "differs" : ""}>
            <td>{pair.differs && "≠"}</td>
            <RowCells row={pair.old} />
            <RowCells row={pair.fresh} />
          </tr>
        ) : (
          isShown(index + 1) && (
            <tr class="faint">
              <td colSpan={5}>⋮</td>
            </tr>
          )
        ),
      )}
      {!endsAlike && (
        <tr class="differs">
          <td>≠</td>
          {[old, fresh].map(({ error }) => (
            <>
              <td class="number">{error?.line}</td>
              <td>{error ? `✗ ${error.kind}` : "exits"}</td>
            </>
          ))}
        </tr>
      )}
    </table>
  );
}

function Traces({ patch }: { patch: Patch }): JSX.Element | null {
  const [old, fresh] = useMemo(() => [new Job<Table>(), new Job<Table>()] as const, []);
  useEffect(() => {
    // In a long run, the steps that matter are those that lead up to the manipulation.
    const from = (wish.value?.step ?? 0) - (3 * STEPS_COMPARED) / 4;
    const stretch = { from, to: from + STEPS_COMPARED - 1 };
    const options = Object.entries({ most: STEPS_COMPARED, ...(from > 0 && stretch) });
    const request = {
      ...oneRun.value,
      options: options.map(([name, value]) => [name, `${value}`]),
    };
    const files = questions.patchedTexts(patch)?.map(toBase64);
    if (!files) return;
    old.start("trace", request);
    fresh.start("trace", { ...request, files });
    return () => {
      old.clear();
      fresh.clear();
    };
  }, [patch]);
  if (old.answer.value && fresh.answer.value)
    return <Comparison old={old.answer.value} fresh={fresh.answer.value} />;
  return <Errors errors={fresh.errors.value} />;
}

function PatchView({ patch, repair }: { patch: Patch; repair: Repair }): JSX.Element {
  const accepting = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    reveal(patch.edits[0]);
    if (!document.activeElement?.closest(FIELDS)) accepting.current?.focus({ preventScroll: true });
  }, [patch]);
  return (
    <div class="patch">
      <div class="row">
        <strong>
          {repair.status === "partial" ? "Partial patch" : "Patch"} {rejected.value.length + 1}
        </strong>
        <span class="faint spacer">
          {count(patch.edits.length, "edit")}, cost {patch.cost.toFixed(1)}
          {patch.distance > 0 && `, changes ${count(patch.distance, "step")}`} (
          {repair.seconds.toFixed(2)} s)
        </span>
        <button
          type="button"
          class="primary"
          ref={accepting}
          onClick={() => questions.accept(patch)}
        >
          Accept
        </button>
        <button type="button" onClick={() => questions.reject(patch)}>
          Reject, show the next
        </button>
      </div>
      <Diff diff={patch.diff} />
      {patch.edits.map(
        ({ why }) =>
          why && (
            <p class="faint">
              <Prose text={why} />
            </p>
          ),
      )}
      <Traces patch={patch} />
    </div>
  );
}

function setHint(level: number): void {
  hint.value = level;
  search();
}

function Hints({ hints }: { hints: Edit[] }): JSX.Element {
  return (
    <div class="patch">
      {hints.map((edit) => (
        <p>
          Look at <LineLink at={edit} />
          {edit.mistake && <Prose text={`: ${edit.mistake}`} />}.
        </p>
      ))}
      <button type="button" onClick={() => setHint(hint.value + 1)}>
        Tell me {HINTS[hint.value]}
      </button>
    </div>
  );
}

function Answer({ repair }: { repair: Repair }): JSX.Element {
  const [patch] = repair.patches;
  if (patch) return <PatchView patch={patch} repair={repair} />;
  if (repair.hints) return <Hints hints={repair.hints} />;
  if (repair.status === "nothing-to-fix")
    return <p>That is so already; there is nothing to fix.</p>;
  return (
    <p role="status">
      No patch was found among {count(repair.candidates, "candidate")}. Try correcting an earlier
      value
      {wish.value?.step && usesTests.value && tests.value.length
        ? ", or leave the tests out."
        : "."}
    </p>
  );
}

function Settings(): JSX.Element {
  const unlock = (place: string): void => {
    lockedLines.value = toggle(lockedLines.value, place);
    search();
  };
  return (
    <div class="row settings">
      <label>
        Show{" "}
        <select
          value={hint.value}
          onChange={({ currentTarget }) => setHint(Number(currentTarget.value))}
        >
          {HINTS.map((name, index) => (
            <option value={index + 1}>{name}</option>
          ))}
        </select>
      </label>
      {wish.value?.step && tests.value.length > 0 && (
        <label>
          <input
            type="checkbox"
            checked={usesTests.value}
            onChange={() => {
              usesTests.value = !usesTests.value;
              search();
            }}
          />
          pass the tests too
        </label>
      )}
      {lockedLines.value.map((place) => (
        <button type="button" class="link" onClick={() => unlock(place)}>
          Unlock {place}
        </button>
      ))}
    </div>
  );
}

export function FixPanel(): JSX.Element {
  return (
    <>
      <div class="row wish">
        {wish.value ? (
          <strong class="spacer">
            <Prose text={wish.value.text} />
          </strong>
        ) : (
          <span class="spacer">
            <button type="button" class="primary" onClick={questions.fixFromTests}>
              {tests.value.length ? "Fix from the tests" : "Fix the run's error"}
            </button>{" "}
            <span class="faint">or click a value and say what it should be</span>
          </span>
        )}
        <Settings />
      </div>
      <Outcome job={fixing} doing="Searching">
        {(repair) => <Answer repair={repair} />}
      </Outcome>
    </>
  );
}

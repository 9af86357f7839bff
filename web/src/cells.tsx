// One variable or block: a number, a pointer, a string, a grid or a box.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Cell } from "./answers";
import { GRID_PAGE, PAGE } from "./paging";
import { count } from "./parts";
import { choose } from "./questions";
import { showFrom } from "./stepping";
import { isShared } from "./workspace";

// Where each cell is drawn, for the arrows.
export const elements = new WeakMap<Cell, Element>();

const place = (cell: Cell) => (element: Element | null) => {
  if (element) elements.set(cell, element);
};

function Value({ cell, label }: { cell: Cell; label: string }): JSX.Element {
  const states = [
    cell.uninitialised && "uninitialised",
    cell.changed && "changed",
    cell.dangling && "dangling",
  ].filter(Boolean);
  // A pointer to a string or a function is spelled out, whether or not there is a box to point at.
  const isArrow = cell.target && (cell.value.startsWith("&") || cell.dangling);
  return (
    <button
      type="button"
      ref={place(cell)}
      class={`value ${cell.kind} ${states.join(" ")}`}
      title={`${cell.type} ${label} = ${cell.value}`}
      aria-label={[`${label} = ${cell.value}`, ...states].join(", ")}
      onClick={() => choose(cell)}
    >
      {!isArrow && cell.value}
      {cell.target && <span class="dot" data-name={isArrow ? cell.value : ""} />}
    </button>
  );
}

function Pager({
  cell,
  what,
  size,
}: {
  cell: Cell;
  what: string;
  size: number;
}): JSX.Element | null {
  const { first = 0, length = 0 } = cell;
  // Set only when it changes, so that drawing a step does not wipe what is being typed.
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (field.current) field.current.value = `${first}`;
  }, [first, length]);
  if (length <= size) return null;
  if (isShared.value)
    return (
      <div class="pager">
        The first {size} of {count(length, what)}
      </div>
    );
  const go = (wanted: number): void =>
    showFrom(cell, Math.max(0, Math.min(Math.floor(wanted) || 0, length - 1)));
  return (
    <div class="pager">
      <button
        type="button"
        aria-label={`Earlier ${what}s`}
        disabled={!first}
        onClick={() => go(first - size)}
      >
        ‹
      </button>
      <input
        type="text"
        inputMode="numeric"
        aria-label={`First ${what} shown`}
        ref={field}
        onChange={({ currentTarget }) => go(Number(currentTarget.value))}
      />
      <button
        type="button"
        aria-label={`Later ${what}s`}
        disabled={first + size >= length}
        onClick={() => go(first + size)}
      >
        ›
      </button>
      of {count(length, what)}
    </div>
  );
}

function Elements({ cell, label }: { cell: Cell; label: string }): JSX.Element {
  const { first = 0 } = cell;
  return (
    <div>
      <div class="elements" ref={place(cell)}>
        {cell.parts?.map((part, index) => (
          <div class="element">
            <span class="index">{first + index}</span>
            <CellView cell={part} label={`${label}[${first + index}]`} />
          </div>
        ))}
      </div>
      <Pager cell={cell} what="element" size={PAGE} />
    </div>
  );
}

function Matrix({ cell, label }: { cell: Cell; label: string }): JSX.Element {
  const rows = cell.parts?.slice(0, GRID_PAGE) ?? [];
  const [top, left] = [cell.first ?? 0, rows[0]?.first ?? 0];
  const shown = (row?: Cell): Cell[] => row?.parts?.slice(0, GRID_PAGE) ?? [];
  return (
    <div>
      <table class="matrix" ref={place(cell)}>
        <tr>
          <td />
          {shown(rows[0]).map((_, column) => (
            <th class="index">{left + column}</th>
          ))}
        </tr>
        {rows.map((row, index) => (
          <tr ref={place(row)}>
            <th class="index">{top + index}</th>
            {shown(row).map((part, column) => (
              <td>
                <CellView cell={part} label={`${label}[${top + index}][${left + column}]`} />
              </td>
            ))}
          </tr>
        ))}
      </table>
      <Pager cell={cell} what="row" size={GRID_PAGE} />
      {rows[0] && <Pager cell={rows[0]} what="column" size={GRID_PAGE} />}
    </div>
  );
}

// Text, or characters that are all still to be set.
function isText(cell: Cell): boolean {
  const isBlank =
    /^char ?\[\d+\]$/.test(cell.type) && cell.parts?.every((part) => part.uninitialised);
  return cell.kind === "array" && (cell.value.startsWith('"') || !!isBlank);
}

function Text({ cell, label }: { cell: Cell; label: string }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const changed = cell.parts?.some((part) => part.changed);
  const uninitialised = !cell.value.startsWith('"');
  const whole = Object.assign(cell, { changed, uninitialised }, uninitialised && { value: "?" });
  return (
    <div class="text">
      {isOpen ? <Elements cell={cell} label={label} /> : <Value cell={whole} label={label} />}
      <button
        type="button"
        class="bytes"
        aria-label={`Bytes of ${label}`}
        title="Show or hide the bytes"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        [{cell.length}]
      </button>
    </div>
  );
}

export function CellView({ cell, label }: { cell: Cell; label: string }): JSX.Element {
  const first = cell.parts?.[0];
  if (!cell.parts) return <Value cell={cell} label={label} />;
  if (isText(cell)) return <Text cell={cell} label={label} />;
  if (cell.kind === "array" && first?.kind === "array" && !cell.parts.every(isText))
    return <Matrix cell={cell} label={label} />;
  if (cell.kind === "array") return <Elements cell={cell} label={label} />;
  return (
    <div class="record" ref={place(cell)}>
      {cell.parts.map((part) => (
        <div class="element">
          <span class="index">{part.name}</span>
          <CellView cell={part} label={`${label}.${part.name}`} />
        </div>
      ))}
    </div>
  );
}

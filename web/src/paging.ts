// Which part of each long array is shown. Arrays of one length are paged together, which keeps
// parallel ones in step.
import type { Cell, View } from "./answers";
import { rootsOf } from "./naming";

export const PAGE = 50; // elements of an array: as many as darn sends
export const GRID_PAGE = 15; // rows, and columns, of a matrix

interface Window {
  length?: number;
  rows: boolean;
  first: number;
}

export let windows: Window[] = [];

const hasRows = (cell: Cell): boolean => cell.parts?.[0]?.kind === "array";
const frames = ({ length, rows }: Window, cell: Cell): boolean =>
  length === cell.length && rows === hasRows(cell);

export function setWindow(array: Cell, first: number): void {
  const others = windows.filter((window) => !frames(window, array));
  windows = [...others, { length: array.length, rows: hasRows(array), first }];
}

export function numberElements(cells: Cell[], asked: Window[]): void {
  for (const cell of cells) {
    if (cell.kind === "array") cell.first = asked.find((window) => frames(window, cell))?.first;
    if (cell.parts) numberElements(cell.parts, asked);
  }
}

// Turns to the page of the element that the last step wrote. False if that is shown already.
export function followWrite(view: View): boolean {
  const written = view.last.flatMap((row) => row.changes ?? []).at(-1)?.name ?? "";
  const [name, ...indexes] =
    written
      .split(".")[0]
      ?.split(/[[\]]+/)
      .filter(Boolean) ?? [];
  const roots = rootsOf(view);
  const named = [...view.globals, ...view.stack.flatMap((call) => call.variables), ...view.heap];
  let array = named.findLast((cell) => cell.name === name);
  const target = array?.target;
  if (target) array = roots.find((cell) => cell.address === target);
  const size = array && hasRows(array) ? GRID_PAGE : PAGE;
  const before = windows;
  for (const index of indexes.map(Number)) {
    if (array?.kind !== "array") break;
    const offset = index - (array.first ?? 0);
    if (offset < 0 || offset >= size) setWindow(array, index - (index % size));
    array = array.parts?.[0];
  }
  return windows !== before;
}

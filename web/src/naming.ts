// Which cell a pointer points at, and how C would name a cell.
import type { Cell, View } from "./answers";

export function rootsOf(view: View): Cell[] {
  return [...view.stack.flatMap((call) => call.variables), ...view.globals, ...view.heap];
}

export function pointersIn(cell: Cell, found: Cell[] = []): Cell[] {
  if (cell.target) found.push(cell);
  for (const part of cell.parts ?? []) pointersIn(part, found);
  return found;
}

export function pointeeType(pointer: Cell): string {
  return bare(pointer.type).replace(/\(\*\)|\*$/, "");
}

export function bare(type: string): string {
  return type.replace(/\b(const|volatile|restrict)\b|\s/g, "");
}

export class Addresses {
  private readonly cells = new Map<string, Cell[]>(); // outermost first
  readonly parents = new Map<Cell, Cell>();

  constructor(view: View) {
    for (const root of rootsOf(view)) this.add(root);
  }

  private add(cell: Cell): void {
    if (cell.address) this.cells.set(cell.address, [...(this.cells.get(cell.address) ?? []), cell]);
    for (const part of cell.parts ?? []) {
      this.parents.set(part, cell);
      this.add(part);
    }
  }

  // A struct and its first member share an address, so the pointer's type decides.
  target(pointer: Cell): Cell | undefined {
    const cells = pointer.dangling ? [] : (this.cells.get(pointer.target ?? "") ?? []);
    const type = pointeeType(pointer);
    return (
      cells.find((cell) => bare(cell.type) === type) ??
      cells.find((cell) => cell.kind !== "array") ??
      cells[0]
    );
  }

  root(cell: Cell): Cell {
    const parent = this.parents.get(cell);
    return parent ? this.root(parent) : cell;
  }
}

// The shortest expression for `wanted` that starts from the variables of one call, or the globals.
export function nameFrom(view: View, frame: number, wanted: Cell): string | undefined {
  const addresses = new Addresses(view);
  const names = new Map<Cell, string>();
  const add = (cell: Cell, name: string): void => {
    if (!names.has(cell)) names.set(cell, name);
  };
  const locals = view.stack[frame]?.variables ?? [];
  const globals = view.globals.filter((one) => !locals.some((local) => local.name === one.name));
  for (const cell of [...locals, ...globals]) add(cell, cell.name ?? "");
  for (const [cell, name] of names) {
    if (cell === wanted) return name;
    const operand = name.startsWith("*") ? `(${name})` : name;
    const dot = /^\*[^*]/.test(name) ? `${name.slice(1)}->` : `${operand}.`;
    cell.parts?.forEach((part, index) => {
      add(
        part,
        cell.kind === "array"
          ? `${operand}[${(cell.first ?? 0) + index}]`
          : part.name
            ? dot + part.name
            : name,
      );
    });
    const target = cell.target ? addresses.target(cell) : undefined;
    const parent = target && addresses.parents.get(target);
    if (parent?.kind === "array" && parent.parts && target && !names.has(target)) {
      const first = parent.parts.indexOf(target);
      parent.parts.forEach((part, index) => {
        add(part, `${operand}[${index - first}]`);
      });
    } else if (target) add(target, `*${name}`);
  }
  return undefined;
}

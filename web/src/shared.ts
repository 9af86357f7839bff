// A page from `darn trace --format html`, which holds its steps itself.
import type { Cell, Run, SourceFile, View } from "./answers";
import type { Move, Stepper } from "./stepping";

export interface Shared {
  files: SourceFile[];
  input: string;
  run: Run;
  cells: Cell[];
  views: View[];
}

export async function unpack(packed: string): Promise<Shared> {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

export function sharedStepper({ cells, views }: Shared): Stepper {
  // Until here, each list of cells holds their numbers.
  const expand = (numbers: unknown[]): Cell[] =>
    numbers.map((number) => {
      const cell = cells[number as number] as Cell;
      return cell.parts ? { ...cell, parts: expand(cell.parts) } : cell;
    });
  const find = ({ step, direction = 0, depth = Infinity, breakpoints = [] }: Move): View => {
    const stops = (view: View): boolean => {
      const call = view.stack.at(-1);
      return view.depth <= depth || breakpoints.includes(`${call?.file}:${call?.line}`);
    };
    const found =
      direction < 0
        ? (views.findLast((view) => view.step < step && stops(view)) ?? views[0])
        : (views.find((view) => view.step >= step + direction && stops(view)) ?? views.at(-1));
    return found as View;
  };
  return {
    view: async (move) => {
      const view = find(move);
      const stack = view.stack.map((call) => ({ ...call, variables: expand(call.variables) }));
      return { ...view, stack, globals: expand(view.globals), heap: expand(view.heap) };
    },
    printer: async (offset) =>
      views.findLast((view) => view.output_position <= offset)?.step ?? views[0]?.step ?? 1,
  };
}

// The heap, laid out by its pointers: a list runs along a row, and a tree spreads downwards.
import type { JSX } from "preact";
import type { Cell, View } from "./answers";
import { CellView } from "./cells";
import { type Addresses, bare, pointeeType, pointersIn, rootsOf } from "./naming";

// A block, and the blocks that were first reached through it.
interface Shape {
  block: Cell;
  links: (Shape | null)[]; // through each member that points to its own kind
  owned: Shape[];
}

const MOST_TREE_DEPTH = 40; // the rest of a deeper tree starts again at the margin

// Following these would turn a doubly linked list, or a tree with parents, inside out.
const leadsBack = (pointer: Cell): boolean => /^(prev|parent|back$|up$)/i.test(pointer.name ?? "");

function linksOf(block: Cell): Cell[] {
  const members = block.kind === "struct" ? (block.parts ?? []) : [];
  return members
    .flatMap((part) => (part.kind === "array" ? (part.parts ?? []) : part))
    .filter((part) => part.kind === "pointer" && pointeeType(part) === bare(block.type))
    .filter((part) => !leadsBack(part));
}

function shapesOf(view: View, addresses: Addresses): Shape[] {
  const left = new Set(view.heap);
  const blockAt = (pointer: Cell): Cell | undefined => {
    const target = addresses.target(pointer);
    return target && addresses.root(target);
  };
  const forward = (block: Cell): Cell[] => pointersIn(block).filter((one) => !leadsBack(one));
  // Breadth first and with no recursion, since a list may be long.
  const grow = (root: Cell): Shape => {
    const shape: Shape = { block: root, links: [], owned: [] };
    const queue: [Shape, number][] = [[shape, 0]];
    for (const [parent, depth] of queue) {
      const links = linksOf(parent.block);
      const take = (pointer: Cell): Shape | null => {
        const block = depth < MOST_TREE_DEPTH ? blockAt(pointer) : undefined;
        if (!block || !left.delete(block)) return null;
        const child = { block, links: [], owned: [] };
        queue.push([child, depth + Number(links.length !== 1 || pointer !== links[0])]);
        return child;
      };
      parent.links = links.map(take);
      parent.owned = forward(parent.block).flatMap((pointer) => take(pointer) ?? []);
    }
    return shape;
  };
  const reached = new Set(view.heap.flatMap((block) => forward(block).map(blockAt)));
  // The oldest first, so that things stay put from one step to the next.
  const byAge = view.heap.toSorted((one, other) =>
    (one.name ?? "").localeCompare(other.name ?? "", "en", { numeric: true }),
  );
  const heads = [...byAge.filter((block) => !reached.has(block)), ...byAge];
  const shapes = heads.flatMap((block) => (left.delete(block) ? grow(block) : []));
  // Trees are tall, so arrows to anything below one would be long.
  return shapes.sort((one, other) => Number(one.links.length > 1) - Number(other.links.length > 1));
}

function Block({ block }: { block: Cell }): JSX.Element {
  const title = `${block.type}, ${block.size} bytes, allocated on line ${block.allocated?.line}`;
  return (
    <div class={`block ${block.kind}`} title={title}>
      <CellView cell={block} label={block.name ?? ""} />
    </div>
  );
}

function Owner({ shape }: { shape: Shape }): JSX.Element {
  if (!shape.owned.length) return <Block block={shape.block} />;
  return (
    <div class="owner">
      <Block block={shape.block} />
      <div class="owned">
        {shape.owned.map((child) => (
          <ShapeView shape={child} />
        ))}
      </div>
    </div>
  );
}

function ShapeView({ shape }: { shape: Shape }): JSX.Element {
  if (shape.links.length > 1) {
    // A missing child leaves a gap, so that left and right can be told apart.
    const children = shape.links.length > 2 ? shape.links.filter(Boolean) : shape.links;
    return (
      <div class="tree">
        <Owner shape={shape} />
        {children.some(Boolean) && (
          <div class="children">
            {children.map((child) => (child ? <ShapeView shape={child} /> : <div class="gap" />))}
          </div>
        )}
      </div>
    );
  }
  const chain: Shape[] = [];
  for (let link: Shape | null | undefined = shape; link; link = link.links[0]) chain.push(link);
  return (
    <div class="chain">
      {chain.map((link) => (
        <Owner shape={link} />
      ))}
    </div>
  );
}

export function Heap({ view, addresses }: { view: View; addresses: Addresses }): JSX.Element {
  const dangling = rootsOf(view).flatMap((root) => pointersIn(root).filter((one) => one.dangling));
  const gone = new Map(dangling.map((pointer) => [pointer.target, pointer]));
  return (
    <>
      {[...gone.values()].map(({ target, value }) => (
        <div class="freed" data-address={target}>
          {value.includes("block") ? "freed" : "gone"}
        </div>
      ))}
      {shapesOf(view, addresses).map((shape) => (
        <ShapeView shape={shape} />
      ))}
    </>
  );
}

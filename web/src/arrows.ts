// Pointers as arrows, drawn over the cells once those are laid out.
import type { Cell, View } from "./answers";
import { elements } from "./cells";
import { type Addresses, pointersIn, rootsOf } from "./naming";

type Point = [x: number, y: number];

const BEND = 28;
const CORNER = 6;
const LANE = 5;
const TRACK = 4;
const MOST_TRACKS = 3;
const LONG_DROP = 80;

// A cell that is not drawn itself, such as a byte of a string, is reached through its owner.
function elementFor(cell: Cell | undefined, addresses: Addresses): Element | undefined {
  const element = cell && elements.get(cell);
  return !cell || element?.isConnected
    ? element
    : elementFor(addresses.parents.get(cell), addresses);
}

const centreOf = (box: DOMRect): Point => [box.left + box.width / 2, box.top + box.height / 2];
const entryOf = (box: DOMRect): number => box.left + Math.min(box.width / 2, 60);

// Straight lines through the points, with rounded corners.
function rounded(all: Point[]): string {
  const points = all.filter((point, index) => `${point}` !== `${all[index - 1]}`);
  const toward = ([x, y]: Point, [otherX, otherY]: Point): Point => {
    const share = Math.min(0.5, CORNER / Math.hypot(otherX - x, otherY - y));
    return [x + (otherX - x) * share, y + (otherY - y) * share];
  };
  const pieces = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (before && after) return `L${toward(point, before)}Q${point} ${toward(point, after)}`;
    return `${before ? "L" : "M"}${point}`;
  });
  return pieces.join("");
}

// Arrows that share a gap between two rows keep apart, unless they end in one place.
class Tracks {
  private readonly gaps = new Map<number, string[]>();

  level(y: number, to: DOMRect, direction: 1 | -1): number {
    const [gap, end] = [Math.round(y), `${to.left} ${to.top}`];
    const ends = [...new Set(this.gaps.get(gap)).add(end)];
    this.gaps.set(gap, ends);
    return y + direction * TRACK * (ends.indexOf(end) % MOST_TRACKS);
  }
}

// A long way down takes the nearest gap between the boxes on the way, and then occupies it.
function detour(
  from: DOMRect,
  to: DOMRect,
  tracks: Tracks,
  boxes: DOMRect[],
  width: number,
): string {
  const [x, y] = centreOf(from);
  const [top, bottom, entry] = [
    tracks.level(y + 16, to, 1),
    tracks.level(to.top - 12, to, -1),
    entryOf(to),
  ];
  const between = boxes.filter((box) => box.bottom > top && box.top < bottom);
  const isFree = (lane: number): boolean =>
    between.every((box) => lane < box.left - LANE || lane > box.right + LANE);
  const length = (lane: number): number => 1.1 * Math.abs(lane - x) + Math.abs(lane - entry);
  const lanes = Array.from({ length: width / LANE - 1 }, (_, index) => LANE * (index + 1));
  const lane =
    [x, entry, ...lanes].sort((one, other) => length(one) - length(other)).find(isFree) ?? x;
  boxes.push(new DOMRect(lane, top, 0, bottom - top));
  return rounded([
    [x, y],
    [x, top],
    [lane, top],
    [lane, bottom],
    [entry, bottom],
    [entry, to.top],
  ]);
}

function curve(from: DOMRect, to: DOMRect, tracks: Tracks, entersTop: boolean): string {
  const [x, y] = centreOf(from);
  const middle = entryOf(to);
  const level = to.bottom - Math.min(to.height / 2, 15);
  const start = `M${x} ${y}C`;
  // A long way across goes along the gap beside the target's row, and not through its neighbours.
  const across = (gap: number, end: number): string =>
    rounded([
      [x, y],
      [x, gap],
      [middle, gap],
      [middle, end],
    ]);
  if (to.top > y + BEND && Math.abs(middle - x) > 4 * BEND)
    return across(tracks.level(to.top - 12, to, -1), to.top);
  if (to.bottom < y - 20 && to.bottom > y - 2 * BEND && to.left < x)
    return across(to.bottom + 10, to.bottom);
  if (to.top > y && (entersTop || to.left < x + BEND)) {
    const bend = Math.min(BEND, to.top - y);
    return `${start}${x} ${y + bend} ${middle} ${to.top - bend} ${middle} ${to.top}`;
  }
  if (to.left > x && to.left - x < 3 * BEND && Math.abs(level - y) < BEND)
    return `M${x} ${y}L${to.left} ${Math.abs(level - y) < 8 ? y : level}`;
  if (to.left > x && !entersTop) {
    const bend = Math.max(BEND, (to.left - x) / 2);
    return `${start}${x + bend} ${y} ${to.left - bend} ${level} ${to.left} ${level}`;
  }
  if (to.left > x)
    return `${start}${x + BEND} ${to.top - BEND} ${middle} ${to.top - BEND} ${middle} ${to.top}`;
  const low = Math.max(y, to.bottom) + (y > to.bottom + BEND ? 0 : BEND);
  const under = to.right - Math.min(to.width / 2, 20);
  return `${start}${x} ${low} ${under} ${to.bottom + BEND} ${under} ${to.bottom}`;
}

export function drawArrows(layer: SVGElement, view: View, addresses: Addresses): void {
  const sheet = layer.closest(".sheet") as HTMLElement;
  const origin = sheet.getBoundingClientRect();
  const boxOf = (element: Element): DOMRect => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return new DOMRect(x - origin.x, y - origin.y, width, height);
  };
  // Spelling a pointer out widens its cell, so that comes before any measuring.
  const links = rootsOf(view)
    .flatMap((root) => pointersIn(root))
    .flatMap((pointer) => {
      const from = elements.get(pointer);
      const to = pointer.dangling
        ? sheet.querySelector(`[data-address="${pointer.target}"]`)
        : elementFor(addresses.target(pointer), addresses);
      from?.classList.toggle("spelled", !to);
      return from?.isConnected && to ? { pointer, from, to } : [];
    });
  const arrows: Element[] = [];
  const tracks = new Tracks();
  let boxes: DOMRect[] | undefined;
  for (const { pointer, from, to } of links) {
    // The side of an element in the middle of a row is hidden by its neighbour.
    const entersTop = !!to.closest(".tree, .matrix") || to.matches(".element + .element > *");
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    const labelled = to.matches(".element > .value") ? to.parentElement : null;
    const [start, end] = [boxOf(from.firstElementChild ?? from), boxOf(labelled ?? to)];
    if (end.top - start.top > LONG_DROP) {
      boxes ??= Array.from(sheet.querySelectorAll(".frame h3, .variable, .block, .freed"), boxOf);
      path.setAttribute("d", detour(start, end, tracks, boxes, origin.width));
    } else path.setAttribute("d", curve(start, end, tracks, entersTop));
    path.setAttribute("class", pointer.dangling ? "dangling" : pointer.changed ? "changed" : "");
    arrows.push(path);
  }
  layer.replaceChildren(...arrows);
}

// Pointers as arrows, drawn over the cells once those are laid out.
import type { Cell, View } from "./answers";
import { elements } from "./cells";
import { type Addresses, pointersIn, rootsOf } from "./naming";

const BEND = 28;

// A cell that is not drawn itself, such as a byte of a string, is reached through its owner.
function elementFor(cell: Cell | undefined, addresses: Addresses): Element | undefined {
  const element = cell && elements.get(cell);
  return !cell || element?.isConnected
    ? element
    : elementFor(addresses.parents.get(cell), addresses);
}

function curve(from: DOMRect, to: DOMRect, entersTop: boolean): string {
  const [x, y] = [from.left + from.width / 2, from.top + from.height / 2];
  const middle = to.left + Math.min(to.width / 2, 60);
  const level = to.bottom - Math.min(to.height / 2, 15);
  const start = `M${x} ${y}C`;
  // A long way across goes along the gap above the target, and not through its neighbours.
  if (to.top > y + BEND && Math.abs(middle - x) > 4 * BEND) {
    const [lane, turn] = [to.top - 14, 6 * Math.sign(middle - x)];
    const down = `M${x} ${y}V${lane - 6}q0 6 ${turn} 6`;
    return `${down}H${middle - turn}q${turn} 0 ${turn} 6V${to.top}`;
  }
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
  const arrows: Element[] = [];
  const nameless: Element[] = [];
  for (const pointer of rootsOf(view).flatMap((root) => pointersIn(root))) {
    const from = elements.get(pointer);
    if (!from?.isConnected) continue;
    const to = pointer.dangling
      ? sheet.querySelector(`[data-address="${pointer.target}"]`)
      : elementFor(addresses.target(pointer), addresses);
    if (!to) {
      nameless.push(from);
      continue;
    }
    // The side of an element in the middle of a row is hidden by its neighbour.
    const entersTop = !!to.closest(".tree, .matrix") || to.matches(".element + .element > *");
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    path.setAttribute("d", curve(boxOf(from.firstElementChild ?? from), boxOf(to), entersTop));
    path.setAttribute("class", pointer.dangling ? "dangling" : pointer.changed ? "changed" : "");
    arrows.push(path);
  }
  layer.replaceChildren(...arrows);
  for (const element of nameless) element.classList.add("spelled");
}

// A state machine: its states in a column, with arcs down the right side and back up the left.
import type { JSX } from "preact";
import type { Machine } from "./answers";

const ROW = 72;
const HEIGHT = 36;
const CHARACTER = 7.3;
const ARC = 34;

export function StateMachine({ states, transitions }: Machine): JSX.Element {
  const names = states.map((state) => state ?? "start");
  const labels = new Map<string, { from: number; to: number; functions: string[] }>();
  for (const { from, to, function: name } of transitions) {
    const arc = labels.get(`${from} ${to}`) ?? { from, to, functions: [] };
    labels.set(`${from} ${to}`, { ...arc, functions: [...arc.functions, name] });
  }
  const arcs = [...labels.values()].map((arc) => ({ ...arc, text: arc.functions.join(", ") }));
  const half = (CHARACTER * Math.max(...names.map((name) => name.length))) / 2 + 12;
  const reach = ({ from, to }: { from: number; to: number }): number =>
    ARC * (1 + 2 * Math.max(0, Math.abs(to - from) - 1));
  const side = half + Math.max(0, ...arcs.map((arc) => reach(arc) + CHARACTER * arc.text.length));
  const height = ROW * names.length;
  const level = (state: number): number => ROW * (state + 0.5);
  const spoken = arcs.map(({ from, to, text }) => `${text}: from ${names[from]} to ${names[to]}`);
  return (
    <svg
      class="machine"
      role="img"
      aria-label={`State machine. ${spoken.join(". ")}`}
      width={2 * side}
      viewBox={`${-side} 0 ${2 * side} ${height}`}
    >
      {names.map((name, state) => (
        <g>
          <rect x={-half} y={level(state) - HEIGHT / 2} width={2 * half} height={HEIGHT} rx={6} />
          <text y={level(state)} text-anchor="middle">
            {name}
          </text>
        </g>
      ))}
      {arcs.map((arc) => {
        const sign = arc.to < arc.from ? -1 : 1;
        const shift = arc.to === arc.from ? -5 : 14 * sign;
        const [begin, end] = [level(arc.from) + shift, level(arc.to) - shift];
        const [near, far] = [sign * half, sign * (half + reach(arc))];
        return (
          <g>
            <path d={`M${near} ${begin}C${far} ${begin} ${far} ${end} ${near} ${end}`} />
            <text
              x={sign * (half + 0.75 * reach(arc) + 4)}
              y={(begin + end) / 2}
              text-anchor={sign > 0 ? "start" : "end"}
            >
              {arc.text}
            </text>
          </g>
        );
      })}
    </svg>
  );
}

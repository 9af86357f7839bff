// What can be done with the value that was clicked: go to its write, or say what it should be.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Choice, choice, explaining, fixValue, tab, writer } from "./questions";
import { seek, toggle, view } from "./stepping";

const MARGIN = 8;

function Origin(): JSX.Element {
  const event = writer.value;
  if (!event)
    return <p class="faint">{explaining.isBusy ? "Finding its write…" : "Nothing has set it."}</p>;
  const go = (): void => {
    tab.value = "Why";
    seek(event.step);
  };
  return (
    <p>
      <button type="button" class="link" onClick={go}>
        Go to where it was {choice.value?.cell.uninitialised ? "declared" : "set"}: line{" "}
        {event.line}
      </button>
    </p>
  );
}

function Form({ chosen }: { chosen: Choice }): JSX.Element {
  const [pinned, setPinned] = useState<string[]>([]);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus({ preventScroll: true }), []);
  const shown = view.value;
  const isInNewest = chosen.step === Math.min(shown?.step ?? 0, shown?.steps ?? 0);
  const variables = [
    ...(isInNewest ? (shown?.stack.at(-1)?.variables ?? []) : []),
    ...(shown?.globals ?? []),
  ];
  const own = chosen.name?.match(/\w+/)?.[0];
  const others = variables
    .filter((cell) => cell.kind !== "pointer" && !cell.uninitialised && cell.name !== own)
    .map((cell) => cell.name ?? "");
  const submit = (event: Event): void => {
    event.preventDefault();
    fixValue(chosen, field.current?.value.trim() ?? "", pinned);
  };
  return (
    <form onSubmit={submit}>
      <div class="row">
        <label for="wanted">It should be</label>
        <input id="wanted" type="text" ref={field} required autocomplete="off" spellcheck={false} />
        <button type="submit" class="primary">
          Find a patch
        </button>
      </div>
      {others.length > 0 && (
        <div class="row pins">
          <span class="faint">and keep</span>
          {others.map((name) => (
            <label>
              <input type="checkbox" onChange={() => setPinned(toggle(pinned, name))} />
              <code>{name}</code>
            </label>
          ))}
        </div>
      )}
    </form>
  );
}

function Card({ chosen }: { chosen: Choice }): JSX.Element {
  const card = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!card.current) return;
    const { left, bottom, top } = chosen.anchor.getBoundingClientRect();
    const { offsetWidth, offsetHeight, style } = card.current;
    const fitsBelow = bottom + offsetHeight + 2 * MARGIN < innerHeight;
    style.left = `${Math.min(left, innerWidth - offsetWidth - MARGIN)}px`;
    style.top = `${fitsBelow ? bottom + MARGIN : top - offsetHeight - MARGIN}px`;
  }, [chosen]);
  useEffect(() => {
    const close = ({ target }: Event): void => {
      if (!card.current?.contains(target as Node)) choice.value = null;
    };
    addEventListener("pointerdown", close);
    return () => removeEventListener("pointerdown", close);
  }, []);
  return (
    <div class="popover" role="dialog" aria-label="This value" ref={card}>
      <h3>
        <code>{chosen.name ?? "This"}</code> is{" "}
        {chosen.cell.uninitialised ? "not set" : <code>{chosen.cell.value}</code>}
      </h3>
      {chosen.name ? (
        <>
          <Origin />
          <Form key={chosen.name} chosen={chosen} />
        </>
      ) : (
        <p class="faint">No variable in scope leads here.</p>
      )}
    </div>
  );
}

view.subscribe(() => {
  choice.value = null;
});

export function Popover(): JSX.Element | null {
  return choice.value && <Card chosen={choice.value} />;
}

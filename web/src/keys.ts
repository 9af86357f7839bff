// The keyboard. Letters and arrows work outside text fields; function keys work everywhere.
import { signal } from "@preact/signals";
import { fixFromTests, openTab, TABS, undo } from "./questions";
import { breakpoints, END, move, type Stride, seek, toggle, view } from "./stepping";
import { isShared, save } from "./workspace";

export const FIELDS = "input[type=text], textarea, select, [contenteditable=true]";
export const showsKeys = signal(false);

export const STRIDES: { stride: Stride; label: string; does: string; keys: string[] }[] = [
  { stride: "step", label: "Step", does: "One step", keys: ["s", "F11"] },
  { stride: "over", label: "Over", does: "One step, over any calls", keys: ["n", "F10"] },
  { stride: "out", label: "Out", does: "Out of this call", keys: ["o"] },
  { stride: "continue", label: "Run", does: "To the next breakpoint", keys: ["c", "F8"] },
];

function focus(selector: string): void {
  document.querySelector<HTMLElement>(selector)?.focus();
}

function breakHere(): void {
  const call = view.value?.stack.at(-1);
  if (call) breakpoints.value = toggle(breakpoints.value, `${call.file}:${call.line}`);
}

const ACTIONS: Record<string, () => void> = {
  ArrowRight: () => move("step", 1),
  ArrowLeft: () => move("step", -1),
  Home: () => seek(1),
  End: () => seek(END),
  b: breakHere,
  e: () => focus(".cm-content"),
  m: () => focus(".memory .value"),
  f: () => isShared.value || fixFromTests(),
  u: undo,
  "?": () => {
    showsKeys.value = true;
  },
};

function actionFor(event: KeyboardEvent): (() => void) | undefined {
  const target = event.target as HTMLElement;
  if ((event.ctrlKey || event.metaKey) && event.key === "s" && !isShared.value) return save;
  if (event.ctrlKey || event.metaKey || event.altKey || showsKeys.value) return undefined;
  if (event.key === "Escape") return () => target.blur();
  const isTyping = target.closest(FIELDS);
  if (isTyping && !/^F\d/.test(event.key)) return undefined;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const found = STRIDES.find((one) => one.keys.includes(key));
  if (found) return () => move(found.stride, event.shiftKey ? -1 : 1);
  const name = TABS[Number(key) - 1];
  if (!name) return ACTIONS[key];
  return () => {
    openTab(name);
    focus(".panel .body");
  };
}

export function listenForKeys(): void {
  addEventListener("keydown", (event) => {
    const action = event.defaultPrevented ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

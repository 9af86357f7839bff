// Starts the page, and keeps its answers in step with the source and the input.
import { effect, untracked } from "@preact/signals";
import { render } from "preact";
import type { Start } from "./answers";
import { App } from "./app";
import { listenForKeys } from "./keys";
import * as questions from "./questions";
import { errorsOf, post } from "./server";
import { sharedStepper, unpack } from "./shared";
import * as stepping from "./stepping";
import * as workspace from "./workspace";
import "./style.css";
import "./memory.css";
import "./panels.css";

const TYPING_PAUSE = 250; // milliseconds

const address = (url = location.href): URLSearchParams =>
  new URLSearchParams(new URL(url).hash.slice(1));
const stepInAddress = (url?: string): number => Math.floor(Number(address(url).get("step"))) || 1;

function keepAddress(): void {
  effect(() => {
    const step = stepping.view.value?.step;
    const test = workspace.test.value?.name;
    if (!step) return;
    const fields = new URLSearchParams({ ...(test && { test }), step: `${step}` });
    // Browsers ration changes of the address, and a held key would use them up.
    const timer = setTimeout(() => history.replaceState(null, "", `#${fields}`), 100);
    return () => clearTimeout(timer);
  });
  addEventListener("hashchange", ({ newURL }) => {
    const test = workspace.tests.value.find((one) => one.name === address(newURL).get("test"));
    if (test && test !== workspace.test.value) stepping.openTest(test, stepInAddress(newURL));
    else stepping.seek(stepInAddress(newURL));
  });
}

function followProgram(): void {
  const { testing, locating, inferring, relating } = questions;
  let pause = 0;
  effect(() => {
    const runs = workspace.allRuns.value;
    untracked(() => {
      for (const job of [testing, locating, inferring, relating]) job.clear();
    });
    if (!workspace.tests.value.length) return;
    const timer = setTimeout(() => testing.start("test", runs), pause);
    pause = TYPING_PAUSE;
    return () => clearTimeout(timer);
  });
  effect(() => {
    workspace.oneRun.value;
    return untracked(() => {
      for (const job of [questions.explaining, questions.fixing, questions.mending]) job.clear();
      questions.wish.value = questions.choice.value = null;
      return stepping.recordSoon(TYPING_PAUSE);
    });
  });
}

async function openServed(): Promise<void> {
  const start = await post<Start>("start", {});
  const hasOwnInput = start.input !== undefined || start.arguments.length > 0;
  const usual = start.test ?? (hasOwnInput ? undefined : start.tests[0]?.name);
  const isFresh = !location.hash;
  workspace.openWorkspace(start, isFresh ? (usual ?? null) : address().get("test"));
  stepping.wantStep(stepInAddress());
  followProgram();
  if (!isFresh || start.test || hasOwnInput) return;
  // A failing test is the one worth stepping through, unless the user has begun already.
  const stop = questions.testing.answer.subscribe((results) => {
    if (!results) return;
    stop();
    const name = results.tests.find((story) => story.verdict !== "passed")?.name;
    const failing = start.tests.find((test) => test.name === name);
    const hasMoved = (stepping.view.value?.step ?? 0) > stepping.range.value[0];
    if (failing && name !== usual && !hasMoved && workspace.test.value?.name === usual)
      stepping.openTest(failing, 1);
  });
}

async function openShared(packed: string): Promise<void> {
  const shared = await unpack(packed);
  const { files, input, run, views } = shared;
  workspace.isShared.value = true;
  workspace.openWorkspace({ key: "", files, tests: [], input, arguments: [], timeout: 0 }, null);
  stepping.setStepper(sharedStepper(shared));
  stepping.run.value = run;
  stepping.heldSteps.value = [views[0]?.step ?? 1, views.at(-1)?.step ?? 1];
  await stepping.seek(stepInAddress());
}

async function main(): Promise<void> {
  const root = document.getElementById("page") as HTMLElement;
  try {
    await (root.dataset.recording ? openShared(root.dataset.recording) : openServed());
    document.title = `${workspace.paths.value[0]} · darn`;
  } catch (error) {
    workspace.notice.value = { title: "Cannot open the program", errors: errorsOf(error) };
  }
  // The first request is on its way before the drawing starts.
  setTimeout(() => render(<App />, root));
  keepAddress();
  listenForKeys();
}

main();

// Starts the page, and keeps its answers in step with the source and the input.
import { effect, untracked } from "@preact/signals";
import type { Start } from "./answers";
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
const PATIENCE = 200;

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

function followTests(): void {
  const { testing, locating, inferring, relating } = questions;
  let isFirst = true;
  effect(() => {
    const runs = workspace.allRuns.value;
    return untracked(() => {
      for (const job of [testing, locating, inferring, relating]) job.clear();
      if (!workspace.tests.value.length) return;
      const start = (): void => void testing.start("test", runs);
      const timer = isFirst ? void start() : setTimeout(start, TYPING_PAUSE);
      isFirst = false;
      return () => clearTimeout(timer);
    });
  });
}

function followRun(): void {
  effect(() => {
    workspace.oneRun.value;
    return untracked(() => {
      for (const job of [questions.fixing, questions.mending]) job.clear();
      questions.forget();
      questions.wish.value = null;
      return stepping.recordSoon(TYPING_PAUSE);
    });
  });
}

// Resolves once `holds`, but the page is not kept blank for slow work.
function briefly(holds: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    const stop = effect(() => (holds() ? resolve() : undefined));
    setTimeout(() => resolve(stop()), PATIENCE);
  });
}

// A failing test is the one worth stepping through, unless the user has begun already.
function turnToFailure(): void {
  const usual = workspace.test.value;
  const stop = questions.testing.answer.subscribe((results) => {
    if (!results) return;
    stop();
    const name = results.tests.find((story) => story.verdict !== "passed")?.name;
    const failing = workspace.tests.value.find((test) => test.name === name);
    const hasMoved = (stepping.view.value?.step ?? 0) > stepping.range.value[0];
    if (failing && failing !== usual && !hasMoved && workspace.test.value === usual)
      stepping.openTest(failing, 1);
  });
}

// The server works while the browser sets up the editor, which is most of the page's code.
async function openServed(): Promise<void> {
  const start = await post<Start>("start", {});
  const isNamed =
    location.hash || start.test || start.input !== undefined || start.arguments.length;
  const name = location.hash ? address().get("test") : isNamed ? start.test : start.tests[0]?.name;
  workspace.openWorkspace(start, name ?? null);
  stepping.wantStep(stepInAddress());
  followTests();
  if (!isNamed && start.tests.length > 1) {
    turnToFailure();
    await Promise.all([briefly(() => !questions.testing.isBusy), import("./app")]);
  }
  followRun();
  await Promise.all([briefly(() => stepping.runStartTime.value === null), import("./app")]);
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
  (await import("./app")).draw(root);
  keepAddress();
  listenForKeys();
}

// With the bundle itself on the stack, a request makes an open inspector parse all of it again.
queueMicrotask(main);

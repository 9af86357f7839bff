// Measures `darn open` from the user's side, in Chromium. DARN names the binary.
import { launch, newPage, serve } from "../tests/open/page.mjs";

const PROGRAMS = "tests/open/programs";
const browser = await launch();

/** @type {(name: string, times: number[]) => void} */
function report(name, times) {
  const sorted = [...times].sort((one, other) => one - other);
  const [median, worst] = [sorted[sorted.length >> 1], sorted.at(-1)];
  console.log(`${name}: median ${median.toFixed(1)} ms, worst ${worst.toFixed(1)} ms`);
}

/** @type {(folder: string, words: string[], use: (page: any, started: number) => Promise<void>) => Promise<void>} */
async function visit(folder, words, use) {
  const { page } = await newPage(browser);
  await page.addInitScript(() => {
    // Resolves once the page has changed so that `holds`, and has been laid out.
    window.until = (holds) =>
      new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          if (!holds()) return;
          observer.disconnect();
          document.body.getBoundingClientRect();
          resolve(performance.now());
        });
        observer.observe(document, { subtree: true, childList: true, characterData: true });
      });
    window.firstStep = window.until(() => document.querySelector("main:has(.current-line) .frame"));
  });
  // Chromium is still busy with a new tab after it has announced it.
  await page.waitForTimeout(1000);
  const started = Date.now();
  const server = await serve(folder, words);
  await page.goto(server.address);
  await page.evaluate(() => window.firstStep);
  await use(page, started);
  await page.close();
  await server.close();
}

/** Each move is a key or a step to seek. @type {(page: any, moves: (string | number)[]) => Promise<number[]>} */
function timeMoves(page, moves) {
  return page.evaluate(async (all) => {
    const times = [];
    const position = () => document.querySelector(".position").textContent;
    for (const move of all) {
      await new Promise((resolve) => setTimeout(resolve, 60));
      const [before, begin] = [position(), performance.now()];
      const moved = window.until(() => position() !== before);
      const timeline = document.querySelector(".timeline input");
      if (typeof move === "number") timeline.value = move;
      if (typeof move === "number") timeline.dispatchEvent(new Event("input"));
      else document.body.dispatchEvent(new KeyboardEvent("keydown", { key: move, bubbles: true }));
      times.push((await moved) - begin);
    }
    return times;
  }, moves);
}

/** @type {(count: number, make: (index: number) => string | number) => (string | number)[]} */
const list = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const toAndFro = list(30, (index) => (index < 15 ? "ArrowLeft" : "ArrowRight"));

const starts = [];
for (let round = 0; round < 7; round++)
  await visit("examples/clock", ["clock.c"], async (page, started) => {
    const shown = await page.evaluate(
      async () => performance.timeOrigin + (await window.firstStep),
    );
    starts.push(shown - started);
  });
report("From the command to the first step", starts);

await visit(PROGRAMS, ["long.c"], async (page) => {
  report(
    "A seek in a million steps",
    await timeMoves(
      page,
      list(30, (index) => ((index + 1) * 618033) % 1e6),
    ),
  );
  report("A step in a million steps", await timeMoves(page, toAndFro));
});

await visit(PROGRAMS, ["large.c"], async (page) => {
  await timeMoves(page, ["End", "ArrowLeft"]);
  report(
    "A step with a long array, a large matrix and a long list",
    await timeMoves(page, toAndFro),
  );
  await page.getByText("Show more blocks").click();
  await page.getByLabel("First element shown").fill("9950");
  await page.keyboard.press("Enter");
  await page.getByLabel("numbers[9999]").waitFor();
  report("The same, at element 9,999 and with all 500 nodes", await timeMoves(page, toAndFro));
});

for (const [name, test, place, value, wanted] of [
  ["clock", "3", 7, "mins = 66", "6"],
  ["average", "1", 5, "sum = ?", "0"],
]) {
  const times = [];
  for (let round = 0; round < 5; round++)
    await visit(`examples/${name}`, [`${name}.c`, "--test", test], async (page) => {
      await timeMoves(page, [place]);
      await page.locator(`.value[aria-label^="${value}"]`).click();
      await page.getByText("It was").waitFor();
      await page.getByLabel("It should be").fill(wanted);
      const time = await page.evaluate(async () => {
        const begin = performance.now();
        document.querySelector(".correction").requestSubmit();
        return (await window.until(() => document.querySelector(".diff"))) - begin;
      });
      times.push(time);
    });
  report(`From a value to its patch, ${name}`, times);
}
await browser.close();

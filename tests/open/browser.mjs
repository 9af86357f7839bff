// The page, as its users see it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { darn, launch, newPage, scratchCopy, serve } from "./page.mjs";

const PROGRAMS = "tests/open/programs";
// No page lives long enough to repay optimising its script, and none is gone back to.
const browser = await launch("--js-flags=--max-opt=1", "--disable-back-forward-cache");
after(() => browser.close());

// One tab serves every scene, since a new one costs more than most scenes do.
const { page, problems } = await newPage(browser);

// Playwright's own waiting sleeps for up to half a second between looks.
function waitFor(selector, wanted, count) {
  const pattern = wanted instanceof RegExp ? wanted : new RegExp(wanted.replace(/\W/g, "\\$&"));
  return page.evaluate(
    async ([selector, pattern, count]) => {
      for (const end = Date.now() + 30000; Date.now() < end; ) {
        const found = [...document.querySelectorAll(selector)].filter(
          (one) => one.checkVisibility() && pattern.test(one.textContent),
        );
        if (count === undefined ? found.length : found.length === count) return;
        await new Promise((resolve) => setTimeout(resolve, 25));
      }
      throw new Error(
        `waited for ${pattern} in ${selector}, but see:\n${document.querySelector("#page").textContent}`,
      );
    },
    [selector, pattern, count],
  );
}

const sees = (text, within = "#page") => waitFor(within, text);
const has = (selector, count) => waitFor(selector, "", count);
const value = (text) => `.value[aria-label^="${text}"]`;
const field = (label) => page.locator(`[aria-label="${label}"]`);

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function click(selector, text = "", options = {}) {
  await sees(text, selector);
  await page.locator(selector, { hasText: text }).first().click(options);
}

const push = (name) => click("button", name);
const clickLine = (line, modifiers) =>
  click(".cm-lineNumbers .cm-gutterElement", new RegExp(`^${line}$`), { modifiers });

async function correct(text, wanted) {
  await click(value(text));
  await has("#wanted:focus");
  await page.keyboard.insertText(wanted);
  await press("Enter");
}

function scene(name, folder, words, play, prepare) {
  test(name, async () => {
    const server = await serve(folder, words, prepare);
    try {
      await page.goto(server.address);
      await has(".frame, .ending");
      await play(server);
      assert.deepEqual(problems.splice(0), []);
    } finally {
      await server.close();
    }
  });
}

const clock = ["examples/clock", ["./clock.c", "--test", "3"]];

scene("open, step, correct, accept, pass, save", "examples/clock", ["clock.c"], async ({ cwd }) => {
  const onDisk = () => readFileSync(join(cwd, "clock.c"), "utf8");
  await sees("2 of 4 tests fail");
  await page.waitForURL(/test=3&step=1$/);
  await sees("return", ".tok-keyword");
  await press("s", "s", "s", "s", "s");
  await has(`${value("mins = 66")}.changed`);
  await has(`${value("secs")}.uninitialised`);
  await sees("4 of 5 bytes read");
  await correct("mins = 66", "6");
  await sees("mins = rest / 60;", ".diff");
  await sees("prints “01:06:40↵”", ".traces");
  await sees(/mins = n.*± patch/, ".cm-line");
  await push("Accept");
  await sees("All 4 tests pass");
  assert.match(onDisk(), /mins = n \/ 60/);
  await push("Undo patch");
  await sees("2 of 4 tests fail");
  await press("f");
  await push("Accept");
  await sees("All 4 tests pass");
  await page.reload();
  await sees("Not saved");
  await has(value("mins = 6,"));
  await push("Save");
  await has(".unsaved", 0);
  assert.match(onDisk(), /mins = rest \/ 60/);
});

scene("why a value and a byte are what they are, and the suspects", ...clock, async () => {
  await press("End");
  await click(".printed mark", "", { position: { x: 3, y: 6 } });
  await sees("Step 7 of 8");
  await sees("mins = 66", ".events");
  await click(value("rest = 400"));
  await sees("Step 4 of 8");
  await sees("rest = n % 3600;sets rest to 400", ".current-line");
  assert.match((await page.locator(".slice-line").allTextContents()).join(), /scanf.*rest = n/);
  await push("Back to step 7");
  await sees("Step 7 of 8");
  await click(value("mins = 66"));
  await sees("Step 5 of 8");
  await press("6", "Enter");
  await sees("mins should be 6 at line 14");
  await sees("Step 7 of 8");

  await push("Suspects");
  await sees(/^1line 11mins = n \/ 60;if mins were 6 here, test 3 would pass/, ".story");
  const [heat, line] = [page.locator(".gutter-heat .heat-0"), page.locator(".cm-line").nth(10)];
  assert.match(await heat.getAttribute("title"), /test 3 would pass/);
  assert.ok(Math.abs((await heat.boundingBox()).y - (await line.boundingBox()).y) < 8);
  await has(".gutter-heat .heat-4", 0);
});

scene("output, hints, rejection and locks", ...clock, async () => {
  await press("3");
  await page.locator(".settings select").selectOption("only the place");
  await push("It should be…");
  await field("What the output should be").fill("01:06:40\n");
  await push("Find a patch");
  await sees("Look at line 11.");
  await has(".diff, .note.edit", 0);
  await push("Tell me the kind of mistake");
  await push("Tell me the whole patch");
  await sees("mins = rest / 60;", ".diff");
  await push("Reject, show the next");
  await sees("Patch 2");
  assert.doesNotMatch(await page.locator(".diff").textContent(), /mins = rest \/ 60;/);
  await click("label", "pass the tests too");
  await clickLine(11, ["Shift"]);
  await sees("Unlock ./clock.c:11");
  await sees("Patch 2");
  assert.doesNotMatch(await page.locator(".diff .removed").allTextContents().then(String), /11 −/);
});

scene("a million steps, both ways, and long work stopped", PROGRAMS, ["long.c"], async (server) => {
  await page.goto(`${server.address}#step=900004`);
  await sees("Step 900,004 of 1,000,005");
  await sees("sum += square(i % 100);", ".current-line");
  for (const [key, step] of [
    ["n", "900,006"],
    ["Shift+N", "900,004"],
    ["s", "900,005"],
    ["o", "900,006"],
    ["ArrowLeft", "900,005"],
    ["Shift+O", "900,004"],
  ]) {
    await press(key);
    await sees(`Step ${step} of`);
  }
  await clickLine(7);
  await press("Shift+C");
  await sees("Step 900,003 of");
  await clickLine(6);
  await clickLine(7);
  await press("Shift+C");
  await sees("Step 1 of");
  await press("c");
  await sees("820875000", ".printed");

  await push("It should be…");
  await field("What the output should be").fill("31337\n8086 4711\n");
  await push("Find a patch");
  await sees("Searching…");
  await push("Stop");
  await sees(/No patch was found|Partial patch|Patch 1/);
});

// Runs in the page. An arrow that does not start or end in a value must keep clear of it.
function crossedValues() {
  const origin = document.querySelector(".sheet").getBoundingClientRect();
  const boxes = [...document.querySelectorAll(".value:not(.pointer)")].map((one) =>
    one.getBoundingClientRect(),
  );
  return [...document.querySelectorAll(".arrows g path")].filter((path) =>
    Array.from({ length: path.getTotalLength() / 8 }, (_, at) => path.getPointAtLength(8 * at))
      .map(({ x, y }) => [x + origin.x, y + origin.y])
      .some(([x, y]) => boxes.some((b) => x > b.left && x < b.right && y > b.top && y < b.bottom)),
  ).length;
}

scene("lists and trees look like them", PROGRAMS, ["shapes.c"], async (server) => {
  await page.goto(`${server.address}#step=72`);
  await has(".arrows g path", 13);
  assert.equal(await page.evaluate(crossedValues), 0);
  await press("End", "ArrowLeft");
  await sees("Step 101 of 101");
  await sees("<b>é 11", ".printed");
  await sees('"<b>é"', ".frame");
  const key = (shape, number) => `${shape} [aria-label$="key = ${number}"]`;
  const box = (shape, number) => page.locator(key(shape, number)).boundingBox();
  const [head, second] = [await box(".chain", 7), await box(".chain", 3)];
  assert.ok(head.y === second.y && head.x < second.x);
  const [root, left, right] = await Promise.all([4, 2, 6].map((number) => box(".tree", number)));
  assert.ok(left.x < root.x && root.x < right.x && root.y < left.y && left.y === right.y);
  await has(".arrows g path", 13);
  await has(".matrix .value", 6);
  await click(key(".tree", 3));
  await sees("Why is root->left->right->key 3 at step 101?");
  await sees("tree->key = key;", ".current-line");
});

scene("a long array and a long list", PROGRAMS, ["large.c"], async (server) => {
  await press("s");
  await has(`${value("table[999][998] = 7")}.changed`);
  await field("First row shown").fill("500");
  await press("Enter");
  await field("First column shown").fill("30");
  await press("F11");
  await sees("Step 3 of");
  await press("Enter", "Escape");
  await has(value("table[500][30] = 0"));
  await page.goto(`${server.address}#step=15006`);
  await has(`${value("numbers[5000] = 15000")}.changed`);
  await field("First element shown").fill("9990");
  await press("Enter", "Escape", "End", "ArrowLeft");
  await click(value("numbers[9999] = 29997"));
  await sees("numbers[i] = 3 * i;", ".current-line");
  await push("Back to step");
  await push("Show more blocks");
  await has(".block", 500);
});

scene("a crash, with the keyboard alone", "examples/queue", ["queue.c", "--test=1"], async () => {
  await has('.timeline [aria-label="Error: use-after-free"]');
  await press("End");
  await sees("The program stops here: use after free");
  await sees("freed", ".heap");
  await sees('"fold"', ".heap");
  await press("m", "Enter");
  await sees("It was set on line 15");
  await sees("(gone) at the end?");
  await sees(/sets first to &block\d+$/, ".note");
  await sees("Back to the end");
  await press("Escape", "f");
  await sees(/first = job->next;.*free\(job\);.*first = job->next;/, ".diff");
  await press("Enter");
  await sees("All 3 tests pass");
});

scene(
  "a correction in the middle of a loop's header, and standard error",
  PROGRAMS,
  ["total.c", "--", "first"],
  async (server) => {
    await page.goto(`${server.address}#step=6`);
    await sees("i < 3", ".current-code");
    await click(value("i = 1"));
    await click(".correction label", "sum");
    await page.locator("#wanted").fill("2");
    await press("Enter");
    await sees("i should be 2 at line 6, visit 2, keeping sum");
    await has(".diff");
    await sees("with the arguments first", "header");
    await has(".error-output", 0);
    await press("End");
    await sees("sum <6>", ".error-output");
  },
);

scene(
  "editing: errors, a mended input, a changed file, a lost server",
  ...clock,
  async (server) => {
    const file = join(server.cwd, "clock.c");
    await field("The program's input").fill("sixty\n");
    await push("Use this input");
    await press("End");
    await sees("00:01:00", ".printed");
    await press("e", "Control+End");
    await page.keyboard.insertText("int broken = 1");
    await sees("The program does not compile");
    await has(".error-line");
    await push("Find a patch");
    await sees("int broken", ".diff");
    await press("e", "Control+End", ";");
    await sees("00:01:00", ".printed");
    appendFileSync(file, "// theirs\n");
    await press("Control+s");
    await sees("has changed since it was read");
    assert.match(readFileSync(file, "utf8"), /theirs\n$/);
    await server.stop();
    await push("Back");
    await sees("The server is gone");
  },
);

scene("stored drafts, and a patch for another text", ...clock, async ({ cwd }) => {
  const file = join(realpathSync(cwd), "clock.c");
  const saved = readFileSync(file, "utf8");
  const stored = () => page.evaluate((key) => JSON.parse(localStorage[key]), `draft ${file}`);
  const reopenWith = async (draft) => {
    await page.evaluate(
      (pair) => localStorage.setItem(...pair),
      [`draft ${file}`, JSON.stringify(draft)],
    );
    await page.reload();
  };
  // As the first release wrote it, for the program under another path and with a header.
  const edits = {
    "0 clock.c": { text: `${saved}// mine`, saved },
    "1 gone.h": { text: "new", saved: "old" },
  };
  await reopenWith({ version: 1, edits });
  await sees("// mine", ".cm-content");
  await press("e", "Control+End", "!", "Escape");
  await sees("// mine!", ".cm-content");
  edits["0 clock.c"].text += "!";
  assert.deepEqual(await stored(), { version: 1, edits });

  const answerForOtherText = async (route) => {
    const body = await (await route.fetch()).text();
    await route.fulfill({ body: body.replace("-  mins = n", "-  mins = other") });
  };
  await page.route("**/fix", answerForOtherText);
  await page.reload(); // a page that is loaded already may send a request past a new route
  await sees("2 of 4 tests fail");
  await press("f");
  await push("Accept");
  await sees("This patch no longer applies");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  assert.deepEqual(await stored(), { version: 1, edits });

  await reopenWith({ version: 2, pieces: [] });
  await sees("a draft of version 2 from a newer darn");
  await press("e", "x");
  await sees("Not saved");
  assert.deepEqual(await stored(), { version: 2, pieces: [] });
});

const LATIN = Buffer.from(
  '// caf\xe9\r\n#include "six.h"\r\nint main(void) {\r\n  int x = six();\r\n  return x - x;\r\n}\r\n',
  "latin1",
);

scene(
  "a patch in a header, and a file that is not UTF-8",
  PROGRAMS,
  ["latin.c"],
  async ({ cwd }) => {
    await press("s");
    await sees("return 2 + 3;", ".current-line");
    await press("o");
    await correct("x = 5", "6");
    await push("Accept");
    await has(value("x = 6"));
    await push("latin.c");
    await press("e", "Control+End", "Enter", "Control+s");
    await has(".unsaved", 0);
    const saved = (name) => readFileSync(join(cwd, name), "latin1");
    assert.equal(saved("latin.c"), `${LATIN.toString("latin1")}\r\n`);
    assert.doesNotMatch(saved("six.h"), /return 2 \+ 3;/);
  },
  (folder) => {
    writeFileSync(join(folder, "latin.c"), LATIN);
    writeFileSync(join(folder, "six.h"), "int six(void) {\r\n  return 2 + 3;\r\n}\r\n");
  },
);

scene("invariants and a state machine", PROGRAMS, ["gate.c"], async () => {
  await press("5");
  await sees("gate->uses == orig(gate->uses) + 1", ".cm-content");
  await has(".machine path");
});

scene("laws, one call, dark", "examples/laws", ["modular.c", "--call", "add(2, 3)"], async () => {
  await sees("add()", ".frame.newest");
  await press("6");
  await sees(/add\(y, x\)/, ".panel");
  await page.emulateMedia({ colorScheme: "dark" });
  await has('html[style*="dark"]');
  await push("Light");
  await has('html[style*="light"]');
});

test("a shared page steps with no server", async () => {
  const cwd = scratchCopy(PROGRAMS);
  appendFileSync(join(cwd, "shapes.c"), "// </script><img src=x onerror=alert(1)>\n");
  const file = join(cwd, "run.html");
  writeFileSync(
    file,
    execFileSync(darn, ["trace", "shapes.c", "--format", "html"], { cwd, maxBuffer: 1e8 }),
  );
  await page.context().setOffline(true);
  await page.goto(`${pathToFileURL(file)}#step=20`);
  await sees("Step 20 of 101");
  await press("End");
  await click(".printed button");
  await sees("Step 100 of 101");
  await has(".tree .tree .tree");
  await sees("</script><img", ".cm-content");
  assert.deepEqual(problems, []);
  rmSync(cwd, { recursive: true });
});

// The page, as its users see it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { darn, launch, newPage, scratchCopy, serve } from "./page.mjs";

const PROGRAMS = "tests/open/programs";
const browser = await launch();
after(() => browser.close());

function userOf(page) {
  const button = (name) => page.getByRole("button", { name, exact: true }).first();
  const value = (text) => page.locator(`.value[aria-label^="${text}"]`).first();
  return {
    page,
    button,
    value,
    sees: (text, within = "body") => page.locator(within).getByText(text).first().waitFor(),
    has: (selector) => page.locator(selector).first().waitFor({ state: "attached" }),
    press: async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    },
    clickLine: (line, modifiers) =>
      page.locator(".cm-lineNumbers").getByText(`${line}`, { exact: true }).click({ modifiers }),
    correct: async (text, wanted) => {
      await value(text).click();
      await page.getByLabel("It should be").fill(wanted);
      await page.keyboard.press("Enter");
    },
  };
}

function scene(name, folder, words, play, prepare) {
  test(name, async () => {
    const server = await serve(folder, words, prepare);
    const { page, problems } = await newPage(browser);
    try {
      await page.goto(server.address);
      await page.locator(".frame, .ending").first().waitFor();
      await play({ ...userOf(page), server });
      assert.deepEqual(problems, []);
    } finally {
      await page.close();
      await server.close();
    }
  });
}

const clock = ["examples/clock", ["clock.c", "--test", "3"]];

scene(
  "open, step, correct a value, accept, pass, save",
  "examples/clock",
  ["clock.c"],
  async (user) => {
    const { page, press, sees, button, server } = user;
    const onDisk = () => readFileSync(join(server.cwd, "clock.c"), "utf8");
    await sees("2 of 4 tests fail");
    await page.waitForURL(/test=3&step=1$/);
    await press("s", "s", "s", "s", "s");
    await user.has('.value.changed[aria-label^="mins = 66"]');
    await user.has('.value.uninitialised[aria-label^="secs"]');
    await sees("4 of 5 bytes read");
    await user.correct("mins = 66", "6");
    await sees("mins = rest / 60;", ".diff");
    await sees("prints “01:06:40↵”", ".traces");
    await button("Accept").click();
    await sees("All 4 tests pass");
    assert.match(onDisk(), /mins = n \/ 60/);
    await button("Undo patch").click();
    await sees("2 of 4 tests fail");
    await press("f");
    await button("Accept").click();
    await sees("All 4 tests pass");
    await page.reload();
    await sees("Not saved");
    await user.value("mins = 6,").waitFor();
    await button("Save").click();
    await page.getByText("Not saved").waitFor({ state: "detached" });
    assert.match(onDisk(), /mins = rest \/ 60/);
  },
);

scene(
  "why a value and a byte are what they are",
  ...clock,
  async ({ page, press, sees, value }) => {
    await press("End");
    await page.locator(".printed mark").click({ position: { x: 3, y: 6 } });
    await sees("Step 7 of 8");
    await sees("mins = 66", ".events");
    await value("rest = 400").click();
    await page.getByText("Go to where it was set: line 10").click();
    await sees("Step 4 of 8");
    assert.match((await page.locator(".slice-line").allTextContents()).join(), /scanf.*rest = n/);
  },
);

scene("output, hints, rejection and locks", ...clock, async (user) => {
  const { page, button, sees } = user;
  await user.press("3");
  await page.getByLabel("Show").selectOption("only the place");
  await button("It should be…").click();
  await page.getByLabel("What the output should be").fill("01:06:40\n");
  await button("Find a patch").click();
  await sees("Look at line 11.");
  assert.equal(await page.locator(".diff").count(), 0);
  await button("Tell me the kind of mistake").click();
  await button("Tell me the whole patch").click();
  await sees("mins = rest / 60;", ".diff");
  await button("Reject, show the next").click();
  await sees("Patch 2");
  assert.doesNotMatch(await page.locator(".diff").textContent(), /mins = rest \/ 60;/);
  await page.getByLabel("pass the tests too").uncheck();
  await user.clickLine(11, ["Shift"]);
  await sees("Unlock clock.c:11");
  await sees("Patch 2");
  assert.doesNotMatch(await page.locator(".diff .removed").allTextContents().then(String), /11 −/);
});

scene("a million steps, both ways", PROGRAMS, ["long.c"], async (user) => {
  const { page, press, sees, server } = user;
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
  await user.clickLine(7);
  await press("Shift+C");
  await sees("Step 900,003 of");
  await user.clickLine(6);
  await user.clickLine(7);
  await press("Shift+C");
  await sees("Step 1 of");
  await press("c");
  await sees("820875000", ".printed");
});

scene("lists and trees look like them", PROGRAMS, ["shapes.c"], async (user) => {
  const { page, press, sees } = user;
  await press("End", "ArrowLeft");
  await sees("<b>é 11", ".printed");
  await sees('"<b>é"', ".frame");
  const box = (shape, key) => page.locator(`${shape} [aria-label$="key = ${key}"]`).boundingBox();
  const [head, second] = [await box(".chain", 7), await box(".chain", 3)];
  assert.ok(head.y === second.y && head.x < second.x);
  const [root, left, right] = await Promise.all([4, 2, 6].map((key) => box(".tree", key)));
  assert.ok(left.x < root.x && root.x < right.x && root.y < left.y && left.y === right.y);
  await page.waitForFunction(() => document.querySelectorAll(".arrows g path").length === 13);
  assert.equal(await page.locator(".matrix .value").count(), 6);
  await page.locator('.tree [aria-label$="key = 3"]').click();
  await sees("root->left->right->key is 3");
  await sees("Go to where it was set: line 16");
});

scene("a long array and a long list", PROGRAMS, ["large.c"], async (user) => {
  await user.press("End", "ArrowLeft");
  await user.button("Show more blocks").click();
  await user.page.waitForFunction(() => document.querySelectorAll(".block").length === 500);
  await user.page.getByLabel("First element shown").fill("9990");
  await user.press("Enter");
  await user.value("numbers[9999] = 29997").click();
  await user.sees("numbers[9999] is 29997");
  await user.page.getByLabel("First row shown").fill("999");
  await user.press("Enter");
  await user.page.getByLabel("First column shown").fill("990");
  await user.press("Enter");
  await user.value("table[999][998] = 7").waitFor();
});

scene(
  "a crash, with the keyboard alone",
  "examples/queue",
  ["queue.c", "--test", "1"],
  async (user) => {
    await user.has('.timeline [aria-label="Error: use-after-free"]');
    await user.press("End");
    await user.sees("The program stops here: use after free");
    await user.sees("freed", ".heap");
    await user.sees('"fold"', ".heap");
    await user.press("m", "Enter");
    await user.sees("Go to where it was set");
    await user.press("Escape", "4");
    await user.has(".gutter-heat .heat-0");
    await user.press("f");
    await user.has(".diff");
    await user.press("Enter");
    await user.sees("All 3 tests pass");
  },
);

scene("a correction in the middle of a loop's header", PROGRAMS, ["total.c"], async (user) => {
  await user.page.goto(`${user.server.address}#step=6`);
  await user.sees("i < 3", ".current-code");
  await user.value("i = 1").click();
  await user.page.getByLabel("sum").and(user.page.getByRole("checkbox")).check();
  await user.page.getByLabel("It should be").fill("2");
  await user.press("Enter");
  await user.sees("i should be 2 at line 5, visit 2, keeping sum");
  await user.has(".diff");
});

scene("editing: errors, a mended input, a changed file, a lost server", ...clock, async (user) => {
  const { page, press, sees, button, server } = user;
  await page.getByLabel("The program's input").fill("sixty\n");
  await button("Use this input").click();
  await press("End");
  await sees("00:01:00", ".printed");
  await press("e", "Control+End");
  await page.keyboard.insertText("int broken = 1");
  await sees("The program does not compile");
  await user.has(".error-line");
  await button("Find a patch").click();
  await sees("int broken", ".diff");
  await press("e", "Control+End", ";");
  await sees("00:01:00", ".printed");
  appendFileSync(join(server.cwd, "clock.c"), "// theirs\n");
  await press("Control+s");
  await sees("has changed since it was read");
  assert.match(readFileSync(join(server.cwd, "clock.c"), "utf8"), /theirs\n$/);
  await server.stop();
  await button("Step back").click();
  await sees("The server is gone");
});

const LATIN = Buffer.from(
  '// caf\xe9\r\n#include "six.h"\r\nint main(void) {\r\n  int x = six();\r\n  return x - x;\r\n}\r\n',
  "latin1",
);

scene(
  "a patch in a header, and a file that is not UTF-8",
  PROGRAMS,
  ["latin.c"],
  async (user) => {
    await user.press("s");
    await user.sees("return 2 + 3;", ".current-line");
    await user.press("o");
    await user.correct("x = 5", "6");
    await user.button("Accept").click();
    await user.value("x = 6").waitFor();
    await user.button("latin.c").click();
    await user.press("e", "Control+End", "Enter", "Control+s");
    await user.page.getByText("Not saved").waitFor({ state: "detached" });
    const saved = (name) => readFileSync(join(user.server.cwd, name), "latin1");
    assert.equal(saved("latin.c"), `${LATIN.toString("latin1")}\r\n`);
    assert.doesNotMatch(saved("six.h"), /return 2 \+ 3;/);
  },
  (folder) => {
    writeFileSync(join(folder, "latin.c"), LATIN);
    writeFileSync(join(folder, "six.h"), "int six(void) {\r\n  return 2 + 3;\r\n}\r\n");
  },
);

scene("invariants and a state machine", PROGRAMS, ["gate.c"], async ({ press, sees, has }) => {
  await press("5");
  await sees("gate->uses == orig(gate->uses) + 1", ".cm-content");
  await has(".machine path");
});

scene("laws, and one call", "examples/laws", ["modular.c", "--call", "add(2, 3)"], async (user) => {
  await user.sees("add()", ".frame.newest");
  await user.press("6");
  await user.sees(/add\(y, x\)/, ".panel");
});

scene("long work can be stopped", PROGRAMS, ["long.c"], async (user) => {
  await user.button("It should be…").click();
  await user.page.getByLabel("What the output should be").fill("31337\n8086 4711\n");
  await user.button("Find a patch").click();
  await user.sees("Searching…");
  await user.button("Stop").click();
  await user.sees(/No patch was found|Partial patch|Patch 1/);
});

test("a shared page steps with no server", async () => {
  const cwd = scratchCopy(PROGRAMS);
  appendFileSync(join(cwd, "shapes.c"), "// </script><img src=x onerror=alert(1)>\n");
  const file = join(cwd, "run.html");
  writeFileSync(
    file,
    execFileSync(darn, ["trace", "shapes.c", "--format", "html"], { cwd, maxBuffer: 1e8 }),
  );
  const { page, problems } = await newPage(browser, { offline: true });
  const { press, sees, has } = userOf(page);
  await page.goto(`${pathToFileURL(file)}#step=20`);
  await sees("Step 20 of 101");
  await press("End");
  await page.locator(".printed button").click();
  await sees("Step 100 of 101");
  await has(".tree .tree .tree");
  await sees("</script><img", ".cm-content");
  assert.deepEqual(problems, []);
  rmSync(cwd, { recursive: true });
});

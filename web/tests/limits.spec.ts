import { readFileSync } from "node:fs";
import { expect, test } from "./support/playground";
import { SHORT, SHORT_OUTPUT } from "./support/snippets";

const ENDLESS = {
  loop: ["while (true) {}", "computes for too long"],
  microtasks: ["const again = () => { Promise.resolve().then(again) }\nagain()", "starves the loop"],
  interval: ["setInterval(() => console.log('tick'), 10)", "keeps new callbacks coming"],
  "built-ins": ["const big = Array(3000).fill(0)\nwhile (true) big.indexOf(1)", "computes for too long"],
  recursion: ["const deeper = () => deeper() + 1\ndeeper()", "call depth limit"],
};

for (const [name, [source, explanation]] of Object.entries(ENDLESS)) {
  test(`endless ${name}: every lane explains, and the next edit runs`, async ({ app, page }) => {
    await app.paste(source);
    await expect(page.locator(".lane", { hasText: explanation })).toHaveCount(3);
    await app.run(SHORT);
    await expect(app.output("node26")).toHaveText(SHORT_OUTPUT);
  });
}

/** What a lane says at the end of its run, by the names that `ends` uses in the list. */
const ENDINGS = {
  Fuel: "computes for too long",
  Starved: "starves the loop",
  Endless: "keeps new callbacks coming",
  Memory: "MiB of memory",
  Output: "prints more than Tickline keeps",
  Finished: "Done",
  Crashed: "ended the process",
};

test("every listed excess is explained, keeps the draft, and lets the next edit run", async ({ app, page }) => {
  test.setTimeout(360_000);
  const excesses = JSON.parse(readFileSync("tests/limits.json", "utf8"));
  expect(excesses).not.toEqual([]);
  const stored = () => page.evaluate(() => Object.values(localStorage).join("\n"));
  const replaced = [];
  for (const { name, ends, on, source } of excesses) {
    await test.step(name, async () => {
      await app.paste(source);
      await expect(page.locator(".lanes")).toHaveAttribute("data-state", /fresh|stale/);
      if ((await page.locator(".lanes").getAttribute("data-state")) === "stale") {
        await expect(page.getByRole("alert")).toContainText("stopped answering");
        // A worker's death is also reported as an uncaught error.
        replaced.push(`${name}: ${app.faults.splice(0).join() || "silent for too long"}`);
      } else {
        await page.keyboard.press("End");
        // On a slow machine, the worker's deadline can come before the limit that the entry is about.
        const ending = new RegExp([...ends.split(" "), "Fuel"].map((end) => ENDINGS[end]).join("|"));
        for (const runtime of on === "node" ? ["node10", "node26"] : ["chromium", "node10", "node26"]) {
          await expect(app.lane(runtime).locator(".sentence")).toContainText(ending);
        }
      }
      await expect(app.code.locator(".cm-line")).toHaveText(source.split("\n"));
      expect(await stored()).toContain(source);
      await app.run(SHORT);
      await expect(app.output("node26")).toHaveText(SHORT_OUTPUT);
    });
  }
  test.info().annotations.push(...replaced.map((description) => ({ type: "worker replaced", description })));
  // Replacing the worker is the last resort. Parsing inside `eval` needs it, and a slow machine may for a few more.
  expect(replaced.length, replaced.join("\n")).toBeLessThan(excesses.length / 4);
});

test("a snippet over the size limit is refused, and so is its link", async ({ app, page }) => {
  await app.paste("// padding padding padding padding\n".repeat(8000));
  await expect(page.getByRole("alert")).toContainText("256 KiB");
  await app.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("at most 256 KiB");
});

test("100,000 callbacks draw only the rows in view", async ({ app, page }) => {
  await app.button("Remove the Node 10 lane").click();
  await app.button("Remove the Browser lane").click();
  await app.paste("for (let i = 1; i <= 100000; i++) queueMicrotask(() => console.log(i))");
  await expect(app.position).toHaveText("Callback 1 of 100001", { timeout: 60_000 });
  await page.keyboard.press("End");
  await expect(app.output("node26").last()).toHaveText("100000");
  await expect(app.output("node26").last()).toBeInViewport();
  expect(await page.locator(".lanes *").count()).toBeLessThan(600);
  await page.locator(".scroller").evaluate((scroller) => scroller.scrollTo(0, 0));
  await expect(app.output("node26").first()).toHaveText("1");

  await page.getByLabel("View of the whole run").selectOption("Output");
  await app.button("Earlier").click();
  await expect(page.locator(".outputs")).toContainText("Lines 99801–99900 of 100000");
});

for (const name of ["dies", "hangs"]) {
  test(`a worker that ${name} is replaced, and the page says so`, async ({ app, page }) => {
    await page.workers()[0].evaluate((fate) => {
      const post = postMessage;
      self.postMessage = (...reply) => {
        post(...reply);
        while (fate === "hangs");
        // The page hears of this as it would of a trap in the wasm.
        throw new Error("broken on purpose");
      };
    }, name);
    await app.paste("while (true) {}");
    await expect(page.getByRole("alert")).toContainText("stopped answering");
    await expect(app.code).toHaveText("while (true) {}");
    await app.run(SHORT);
    await expect(app.output("node26")).toHaveText(SHORT_OUTPUT);
  });
}

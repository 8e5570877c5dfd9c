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
  // The watchdog would cut some short on a slow machine, before the limit that they are about.
  await page.context().route(/assets\/worker-\w+\.js/, async (route) => {
    const response = await route.fetch();
    const slowClock = "{ const now = Date.now; Date.now = () => now() / 4 }";
    await route.fulfill({ response, body: `${slowClock}\n${await response.text()}` });
  });
  await app.open();
  const excesses = JSON.parse(readFileSync("tests/limits.json", "utf8"));
  expect(excesses).not.toEqual([]);
  const stored = () => page.evaluate(() => Object.values(localStorage).join("\n"));
  for (const { name, ends, on, source } of excesses) {
    await test.step(name, async () => {
      await app.run(source);
      await page.keyboard.press("End");
      const ending = new RegExp(
        ends
          .split(" ")
          .map((end) => ENDINGS[end])
          .join("|"),
      );
      for (const runtime of on === "node" ? ["node10", "node26"] : ["chromium", "node10", "node26"]) {
        await expect(app.lane(runtime).locator(".sentence")).toContainText(ending);
      }
      await expect(app.code.locator(".cm-line")).toHaveText(source.split("\n"));
      expect(await stored()).toContain(source);
      await app.run(SHORT);
      await expect(app.output("node26")).toHaveText(SHORT_OUTPUT);
    });
  }
});

test("400 calls deep fit, where a built-in such as `map` or `next` is one of them", async ({ app }) => {
  await app.run(`const plain = (n) => n && plain(n - 1) + 1
const mapped = (n) => n && [n - 2].map(mapped)[0] + 2
function* delegating(n) { return n && (yield* delegating(n - 2)) + 2 }
console.log(plain(400), mapped(400), delegating(400).next().value)
const down = async (n) => n ? down(n - 1) : console.log('bottom')
down(400)`);
  await expect(app.output("node26")).toHaveText(["400 400 400", "bottom"]);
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

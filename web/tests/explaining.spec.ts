import { expect, test } from "./support/playground";
import { BROWSER_ORDER, LONG, OLD_NODE_ORDER, SHORT } from "./support/snippets";

test("the card and the scrubber lead to where the lanes part", async ({ app, page }) => {
  await expect(app.explanation).toContainText("They part at output line 2");
  await expect(app.explanation).toContainText("every due timer");
  await expect(app.timeline("node10").locator(".tl-output", { hasText: "≠" })).toHaveCount(2);
  await app.button("Go to that step").click();
  await expect(app.position).toHaveText("Callback 3 of 5");
  await page.keyboard.press("Home");
  await app.button("They part at output line 2").click();
  await expect(app.position).toHaveText("Callback 3 of 5");

  await app.button("Play the other order").click();
  await expect(app.output("node10")).toHaveText(BROWSER_ORDER);
  await expect(app.explanation).toContainText("All lanes agree");
  await expect(app.button("Pause")).toBeVisible();
});

test("a step shows its queues, phase, sentence, source and running code", async ({ app, page }) => {
  await expect(app.chips("node26", "Waiting")).toHaveText([/timeout:3.*1 ms/, /timeout:10.*1 ms/]);
  await app.button("Go to that step").click();
  await expect(app.chips("node10", "Microtasks")).toHaveText(["then:5", "then:12"]);
  await expect(app.lane("node10").locator("[aria-current=true]")).toHaveText("timers");
  await expect(app.lane("node10").locator(".sentence")).toContainText("finishes the list");
  await expect(app.lane("chromium").getByRole("link")).toHaveAttribute("href", /html\.spec\.whatwg\.org/);
  await expect(page.locator(".code-running")).toHaveText(["console.log('promise 1')", "console.log('timer 2')"]);
  const badges = await page.locator(".code-badge").evaluateAll((all) => all.map((badge) => badge.dataset.text));
  expect(badges).toEqual(["B", "26", "10"]);
});

test("pointing at a chip, a row, an output line or code lights the same callback everywhere", async ({ app, page }) => {
  const code = page.locator(".cm-line").getByText("'timer 2'");
  for (const point of [
    () => app.chips("node10", "Waiting").last().hover(),
    () => app.timeline("chromium").locator(".tl-band").nth(3).hover(),
    () => code.hover(),
  ]) {
    await page.locator("h1").hover();
    await expect(page.locator(".lit, .tl-lit, .code-lit")).toHaveCount(0);
    await point();
    await expect(page.locator(".chip.lit")).toHaveText([/timeout:10/, /timeout:10/, /timeout:10/]);
    await expect(page.locator(".tl-lit")).toHaveCount(3);
    await expect(app.timeline("node10").locator(".tl-band").nth(2)).toHaveClass(/tl-lit/);
    await expect(page.locator(".code-lit", { hasText: "timer 2" })).not.toHaveCount(0);
  }
  await page.getByLabel("View of the whole run").selectOption("Output");
  await app.button("promise 2").first().hover();
  await expect(page.locator(".line.lit")).toHaveText([/promise 2/, /promise 2/, /promise 2/]);
});

test("clicking any of them goes to its step", async ({ app, page }) => {
  await app.chips("node10", "Waiting").last().click();
  await expect(app.position).toHaveText("Callback 3 of 5");
  await app.timeline("node26").locator(".tl-band").nth(1).click();
  await expect(app.position).toHaveText("Callback 2 of 5");
  await page.locator(".cm-line").getByText("'promise 2'").click();
  await expect(app.position).toHaveText("Callback 5 of 5");
  await page.getByLabel("View of the whole run").selectOption("Output");
  await app.button("timer 1").first().click();
  await expect(app.position).toHaveText("Callback 2 of 5");
});

test("lanes can be switched, removed, and added up to all seven", async ({ app, page }) => {
  await page.getByLabel("Runtime of lane 3").selectOption("Node 8");
  await expect(app.output("node8")).toHaveText(OLD_NODE_ORDER);
  await app.button("Remove the Browser lane").click();
  await expect(page.getByLabel("Runtime of lane 1")).toHaveValue("Node 10");
  await expect(page.getByLabel("Runtime of lane 2")).toHaveValue("Node 8");
  await expect(app.explanation).toContainText("All lanes agree");
  for (let lanes = 2; lanes < 7; lanes++) await app.button("Add lane").click();
  await expect(page.getByRole("columnheader")).toHaveCount(7);
  await expect(app.output("node26")).toHaveText(BROWSER_ORDER);
  await expect(app.button("Add lane")).toHaveCount(0);
});

test("play runs to the end, and the scrubber seeks", async ({ app, page }) => {
  await page.getByLabel("Speed").selectOption("16×");
  await app.button("Play").click();
  await expect(app.position).toHaveText("Finished");
  await expect(app.button("Play")).toBeVisible();
  await page.getByRole("slider").fill("4");
  await expect(app.position).toHaveText("Callback 4 of 5");
});

test("the editor and the timeline follow the cursor through a long snippet", async ({ app, page }) => {
  await app.run(LONG);
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".code-running", { hasText: /(microtask|timer) 5/ })).toBeInViewport();
  await expect(app.timeline("node10").locator(".tl-current")).toBeInViewport();
});

test("lessons are grouped and searchable, and open with their text", async ({ app, page }) => {
  await app.run(SHORT);
  await app.button("Lessons").click();
  await expect(page.getByRole("heading", { name: "Myths" })).toBeAttached();
  expect(await page.locator(".entry").count()).toBeGreaterThanOrEqual(30);
  await page.keyboard.type("starve refuses-to-match");
  await expect(page.getByRole("dialog")).toContainText("No lesson matches");
  await page.getByRole("searchbox").fill("STARVE");
  await page.getByRole("button", { name: "Microtasks can starve the loop" }).click();
  await expect(page.locator(".card.lesson")).toContainText("until it is empty");
  await expect(app.lane("chromium")).toContainText("starves the loop");
  await app.button("中文").click();
  await expect(page.locator(".card.lesson")).toContainText("微任务");
});

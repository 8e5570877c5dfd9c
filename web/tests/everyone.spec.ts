import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./support/playground";
import { BROWSER_ORDER, LONG, OLD_NODE_ORDER, RACE } from "./support/snippets";

const background = (page) => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the page, its errors included, is in Chinese until it is switched", async ({ app, page }) => {
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
    for (const term of ["宏任务", "微任务", "调用栈"]) await expect(app.lane("chromium")).toContainText(term);
    await app.paste("console.log（1）");
    await expect(page.getByRole("alert")).toContainText("全角");
    await app.button("English").click();
    await expect(page.getByRole("alert")).toContainText("full-width");
    await page.reload();
    await expect(app.button("Lessons")).toBeVisible();
  });
});

test("the theme follows the system until it is switched", async ({ app, page }) => {
  const light = await background(page);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background(page)).not.toBe(light);
  await app.button("Switch between light and dark").click();
  await page.reload();
  expect(await background(page)).toBe(light);
});

test("Space, the arrows, Home and End work outside the editor only", async ({ app, page }) => {
  for (const [key, position] of [
    ["ArrowRight", "Callback 2 of 5"],
    ["End", "Finished"],
    ["ArrowLeft", "Callback 5 of 5"],
    ["Home", "Not started"],
  ]) {
    await page.keyboard.press(key);
    await expect(app.position).toHaveText(position);
  }
  await app.code.press("End");
  await app.code.press("ArrowRight");
  await expect(app.position).toHaveText("Not started");
  await page.keyboard.press("Tab");
  await expect(app.code).not.toBeFocused();

  await page.locator("h1").click();
  await page.keyboard.press("Space");
  await expect(app.button("Pause")).toBeVisible();
  await page.keyboard.press("Space");
  await expect(app.button("Play")).toBeVisible();
});

for (const [reducedMotion, moves] of [
  ["no-preference", true],
  ["reduce", false],
]) {
  test(`chips ${moves ? "travel" : "jump"} with prefers-reduced-motion: ${reducedMotion}`, async ({ app, page }) => {
    await page.emulateMedia({ reducedMotion });
    // Frozen, so that each chip is still where it sets out from.
    const animations = await page.context().newCDPSession(page);
    await animations.send("Animation.setPlaybackRate", { playbackRate: 0 });
    await app.button("Step forward").click();
    await expect(app.chips("node26", "Call stack")).toHaveText(["timeout:3"]);
    const row = await app.lane("node26").locator(".stack").boundingBox();
    const isBelowRow = async () => (await app.chips("node26", "Call stack").boundingBox()).y > row.y + row.height;
    await expect.poll(isBelowRow).toBe(moves);
  });
}

test("each step is announced", async ({ app, page }) => {
  await app.button("Go to that step").click();
  await expect(page.getByRole("status")).toHaveText(/Callback 3 of 5.*Browser: .*Node 10: .*finishes the list/s);
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuetext", "Callback 3 of 5");
});

test("Chinese can be composed with an IME while the snippet reruns", async ({ app, page, context }) => {
  await app.run("console.log('')");
  await app.code.focus();
  for (const key of ["End", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  const ime = await context.newCDPSession(page);
  for (const text of ["n", "ni", "nihao"]) {
    await ime.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await expect(app.output("node26")).toHaveText([text]);
  }
  await ime.send("Input.insertText", { text: "你好" });
  await expect(app.code).toHaveText("console.log('你好')");
  await expect(app.output("node26")).toHaveText(["你好"]);
});

test("on a phone the outputs are side by side, above one whole lane", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const column = (nth) => page.locator(`.outputs td:nth-child(${nth}) .text`);
  await expect(column(1)).toHaveText(BROWSER_ORDER);
  await expect(column(2)).toHaveText(OLD_NODE_ORDER);
  await expect(column(3).last()).toBeInViewport({ ratio: 1 });
  await app.button("Node 10").click();
  await expect(page.locator(".lane")).toHaveAttribute("data-runtime", "node10");

  await app.run(LONG);
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await page.locator(".outputs").evaluate((outputs) => outputs.scrollIntoView());
  await expect(page.locator(".line.current")).toBeInViewport();
});

for (const width of [390, 768, 1440]) {
  test(`nothing spills sideways at ${width} px, in either language`, async ({ app, page }) => {
    await page.setViewportSize({ width, height: 880 });
    await app.run(LONG);
    const spilling = () =>
      page
        .locator("html, .toolbar, .transport, .lane-header, .phases, .board")
        .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.className));
    await expect.poll(spilling).toEqual([]);
    await app.button("中文").click();
    await app.button("English").waitFor();
    await expect.poll(spilling).toEqual([]);
  });
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ app, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const check = async (screen) => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect
        .soft(
          serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`),
          screen,
        )
        .toEqual([]);
    };
    await app.button("Go to that step").click();
    await check("a step");
    for (const dialog of ["Lessons", "Share"]) {
      await app.button(dialog).click();
      await page.locator("dialog :is(.entry, .copyable)").first().waitFor();
      await check(dialog);
      await page.keyboard.press("Escape");
    }
    await app.button("Guess the order").click();
    await check("the quiz");
    await app.button("Show the answer").click();
    await app.run(RACE);
    await app.paste("let = “");
    await page.getByRole("alert").waitFor();
    await check("notes, an error and a stale result");
    await page.setViewportSize({ width: 390, height: 844 });
    await app.run(LONG);
    await check("a phone");
  });
}

test("an upright tablet shows a long snippet's code, queues and current row at once", async ({ app, page }) => {
  await page.setViewportSize({ width: 768, height: 1024 });
  await app.run(LONG);
  for (let step = 0; step < 6; step++) await page.keyboard.press("ArrowRight");
  const row = app.timeline("node26").locator(".tl-current");
  for (const part of [page.locator(".source"), app.lane("node26"), row]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
  const { y, height } = await row.boundingBox();
  expect(y + height).toBeLessThan((await page.locator(".transport").boundingBox()).y);
});

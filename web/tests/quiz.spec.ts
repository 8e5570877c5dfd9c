import { expect, test } from "./support/playground";
import { BROWSER_ORDER, OLD_NODE_ORDER } from "./support/snippets";

const lines = (page) => page.locator(".guess .text");

/** Brings each line to its place with `move(row, from, to)`. */
async function arrange(page, order, move) {
  await expect(lines(page)).toHaveCount(order.length);
  for (const [to, text] of order.entries()) {
    const from = (await lines(page).allTextContents()).indexOf(text);
    if (from !== to) await move(page.locator(".guess", { hasText: text }), from, to);
    await expect(lines(page).nth(to)).toHaveText(text);
  }
}

const byKeys = (page) => async (row, from, to) => {
  await row.focus();
  for (let place = from; place > to; place--) await page.keyboard.press("ArrowUp");
};

async function grips(page, ...places) {
  await page.waitForFunction(() => document.getAnimations().length === 0);
  const boxes = await Promise.all(places.map((place) => page.locator(".grip").nth(place).boundingBox()));
  return boxes.map(({ x, y }) => ({ x: x + 15, y: y + 20 }));
}

test("the answer is hidden, and a wrong guess leads to its first mistake", async ({ app, page }) => {
  await app.button("Guess the order").click();
  await expect(page.locator(".lanes, .card, .code-running, .scrubber")).toHaveCount(0);
  await expect(page.locator(".announcer")).toBeEmpty();
  await arrange(page, OLD_NODE_ORDER, byKeys(page));
  await app.button("Check").click();
  await expect(page.getByRole("alert")).toContainText("The first mistake is line 2");
  await expect(app.position).toHaveText("Callback 3 of 5");
  await app.button("Try again").click();
  await expect(lines(page)).toHaveText(OLD_NODE_ORDER);
});

test("a dragged guess that only a race can print is right", async ({ app, page }) => {
  await app.button("Guess the order").click();
  await page.getByLabel("Runtime to guess for").selectOption("Node 10");
  await arrange(page, BROWSER_ORDER, async (_, from, to) => {
    const [start, end] = await grips(page, from, to);
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 6 });
    await page.mouse.up();
  });
  await app.button("Check").click();
  await expect(page.getByRole("alert")).toContainText("That is right");
  await expect(page.getByRole("alert")).toContainText("It happens when");
});

test("a link can open as a quiz", async ({ app, page, stranger }) => {
  await app.button("Share").click();
  await page.getByLabel("Open it as a quiz").check();
  await stranger.open(await page.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(lines(stranger.page)).toHaveCount(4);
  await expect(stranger.page.locator(".lanes")).toHaveCount(0);
  await stranger.button("Show the answer").click();
  await expect(stranger.output("node10")).toHaveText(OLD_NODE_ORDER);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a finger drags a line, or taps its arrow", async ({ app, page, context }) => {
    await app.button("Guess the order").tap();
    await app.button("Check").scrollIntoViewIfNeeded();
    const [first, second, third, fourth] = await lines(page).allTextContents();
    const path = await grips(page, 0, 1, 2);
    const device = await context.newCDPSession(page);
    for (const [nth, type] of ["touchStart", "touchMove", "touchMove", "touchEnd"].entries()) {
      await device.send("Input.dispatchTouchEvent", { type, touchPoints: path.slice(nth, nth + 1) });
      // At a finger's pace. Any faster is a fling, and Chromium swallows the tap that follows one.
      await page.waitForTimeout(250);
    }
    await expect(lines(page)).toHaveText([second, third, first, fourth]);
    await app.button(`Move ${fourth} up`).tap();
    await expect(lines(page)).toHaveText([second, third, fourth, first]);
  });
});

import puppeteer from "puppeteer-core";
import { findBrowser } from "./support/browsers";
import { expect, test } from "./support/playground";
import { OLD_NODE_ORDER } from "./support/snippets";

// Playwright drives only its own patched Firefox; Puppeteer speaks WebDriver BiDi to the stock one.
test("Firefox runs, steps and edits", async ({ site }) => {
  test.slow();
  const executablePath = findBrowser("TICKLINE_FIREFOX", ["firefox", "firefox-esr"]);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  try {
    const page = await browser.newPage();
    const texts = (selector) => () => page.$$eval(selector, (all) => all.map((each) => each.textContent));
    const output = async () => (await texts(".timeline[data-runtime=node10] .tl-output")()).filter((it) => it !== "≠");
    await page.setViewport({ width: 1440, height: 880 });
    await page.goto(site);
    await expect.poll(output, { timeout: 60_000 }).toEqual(OLD_NODE_ORDER);
    await page.keyboard.press("ArrowRight");
    await expect.poll(texts(".position")).toEqual(["Callback 2 of 5"]);
    await page.waitForSelector(".cm-content");
    await page.type(".cm-content", "console.log('typed');");
    await expect.poll(output).toEqual(["typed", ...OLD_NODE_ORDER]);
  } finally {
    await browser.close();
  }
});

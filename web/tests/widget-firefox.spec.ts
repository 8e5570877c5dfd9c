import puppeteer from "puppeteer-core";
import { embed, expect, test } from "./support/blog";
import { findBrowser } from "./support/browsers";
import { SHORT, SHORT_OUTPUT } from "./support/snippets";

test("Firefox shows two widgets in the host's theme, from one download of the engine", async ({ blog }) => {
  test.slow();
  const executablePath = findBrowser("TICKLINE_FIREFOX", ["firefox", "firefox-esr"]);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 800, height: 1000 });
    await page.goto(blog.publish(`${blog.script}<div style="color: white">${embed(SHORT)}</div>${embed(SHORT)}`));
    const codeBlocksShown = () => page.$$eval("pre", (all) => all.filter((each) => each.checkVisibility()).length);
    await expect.poll(codeBlocksShown, { timeout: 90_000 }).toBe(0);
    const read = () => [
      document.documentElement.dataset.theme,
      ...Array.from(document.querySelectorAll("td:first-child .text"), (line) => line.textContent),
    ];
    const frames = page.mainFrame().childFrames();
    expect((await Promise.all(frames.map((frame) => frame.evaluate(read)))).sort()).toEqual([
      ["dark", ...SHORT_OUTPUT],
      ["light", ...SHORT_OUTPUT],
    ]);
    expect(blog.downloads.filter((file) => /worker.*\.wasm$/.test(file))).toHaveLength(1);
  } finally {
    await browser.close();
  }
});

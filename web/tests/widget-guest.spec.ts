// The widget as a guest in other people's pages.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { embed, expect, test } from "./support/blog";
import { DIST } from "./support/site";
import { SHORT, SHORT_OUTPUT } from "./support/snippets";

const FAR = '<div style="height: 3000px"></div>';
const heightOf = async (locator) => Math.ceil((await locator.boundingBox()).height);

test("the loader is at most 3 KB compressed", () => {
  expect(gzipSync(readFileSync(join(DIST, "embed.js"))).length).toBeLessThanOrEqual(3000);
});

test("it works under a policy that allows only our script and frame", async ({ blog, page }) => {
  const { origin } = new URL(blog.site);
  const complaints = [];
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  await blog.open(blog.script + embed(SHORT), {
    "content-security-policy": `default-src 'none'; script-src ${origin}; frame-src ${origin}; require-trusted-types-for 'script'`,
  });
  await expect(blog.widget().output(1)).toHaveText(SHORT_OUTPUT);
  await expect(page.locator("pre")).toBeHidden();
  expect(complaints).toEqual([]);
});

test("the code block stays when the frame is refused, or scripts are off", async ({ blog, page, browser }) => {
  const refused = page.waitForEvent("console", (message) => message.text().includes("frame-src"));
  await blog.open(blog.script + embed(SHORT), { "content-security-policy": "frame-src 'none'" });
  await refused;
  await page.locator("pre").click();

  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(blog.url);
  await expect(plain.getByText("console.log('timeout')")).toBeVisible();
  await plain.close();
});

test("hostile styles do not get in, and none get out", async ({ blog, page }) => {
  const hostile = `<style>
    * { font: 40px / 3 cursive !important; color: red !important; letter-spacing: 9px !important }
    iframe, div, main, button, slot, table { display: none !important; height: 5px !important }
    pre { display: block !important }
  </style>`;
  await blog.open(blog.script + embed(SHORT, 'theme="light"'));
  const widget = blog.widget();
  const look = async () => {
    await expect(widget.frame.locator("[data-search=complete]")).toHaveCount(3);
    await expect(page.locator("pre")).toBeHidden();
    return widget.frame
      .locator(".frame")
      .evaluate((frame) => [frame.offsetWidth, frame.offsetHeight, getComputedStyle(frame).font]);
  };
  const calm = await look();
  await blog.open(hostile + blog.script + embed(SHORT, 'theme="light"'));
  expect(await look()).toEqual(calm);
  await expect.poll(() => heightOf(widget.iframe)).toBeCloseTo(calm[1], -0.5);
  expect(await page.evaluate(() => [document.styleSheets.length, document.adoptedStyleSheets.length])).toEqual([1, 0]);
});

// Needs the release build: a debug engine is too large for the cache of a private browser context.
test("ten widgets load nothing until they are near, then the engine once, and hold no worker", async ({
  blog,
  page,
}) => {
  test.slow();
  const workers = { started: 0, ended: 0 };
  page.on("worker", (worker) => {
    workers.started++;
    worker.on("close", () => workers.ended++);
  });
  const widgets = Array.from({ length: 10 }, (_, n) => blog.script + embed(`console.log('widget ${n}')`, "editable"));
  await blog.open(FAR + widgets.join(""));
  await page.waitForLoadState("networkidle");
  expect(blog.downloads).toEqual(["/embed.js"]);

  for (let n = 0; n < 10; n++) {
    await page.locator("tickline-embed").nth(n).scrollIntoViewIfNeeded();
    await expect(blog.widget(n).output(3)).toHaveText([`widget ${n}`]);
  }
  expect(blog.downloads.filter((file) => /worker.*\.wasm$/.test(file))).toHaveLength(1);
  expect(blog.downloads).toEqual([...new Set(blog.downloads)]);
  expect(blog.downloads.filter((file) => /codemirror|export|lessons/.test(file))).toEqual([]);
  await expect.poll(() => workers).toEqual({ started: 10, ended: 10 });
});

test("a single-page blog can add, change, move and remove it", async ({ blog, page }) => {
  await blog.open(`${blog.script}<main></main>`);
  const [widget, element] = [blog.widget(), page.locator("tickline-embed")];
  await page.locator("main").evaluate((main, html) => main.insertAdjacentHTML("beforeend", html), embed(SHORT));
  await expect(widget.output(3)).toHaveText(SHORT_OUTPUT);

  await element.evaluate((embed) => {
    embed.querySelector("code").firstChild.data = "console.log('next post')";
    embed.setAttribute("runtimes", "node8");
  });
  await expect(widget.frame.locator("th")).toHaveText(["Node 8"]);
  await expect(widget.output(1)).toHaveText(["next post"]);

  const handle = await element.elementHandle();
  await handle.evaluate((embed) => embed.remove());
  await expect.poll(() => page.frames().length).toBe(1);
  await handle.evaluate((embed) => document.body.append(embed));
  await expect(widget.output(1)).toHaveText(["next post"]);
  await expect(page.locator("pre")).toBeHidden();
});

test("messages from anyone else are ignored, on both sides", async ({ blog, page }) => {
  await blog.open(blog.script + embed(SHORT) + embed("console.log('neighbour')"));
  const [widget, neighbour] = [blog.widget(0), blog.widget(1)];
  await expect(widget.frame.locator("[data-search=complete]")).toHaveCount(3);
  await expect(neighbour.output(1)).toHaveText(["neighbour"]);
  const needed = await heightOf(widget.frame.locator(".frame"));
  await expect.poll(() => heightOf(widget.iframe)).toBe(needed);

  await widget.frame.locator("body").evaluate(() => postMessage({ tickline: "show", code: "1", attributes: {} }, "*"));
  await page.evaluate(() => postMessage({ tickline: "size", height: 11 }, "*"));
  // The neighbour has the right origin but is the wrong window. Its own size shows that its messages have arrived.
  await neighbour.frame.locator("body").evaluate(() => {
    parent.postMessage({ tickline: "size", height: 22 }, "*");
  });
  await expect.poll(() => heightOf(neighbour.iframe)).toBe(22);
  expect(await heightOf(widget.iframe)).toBe(needed);
  await expect(widget.output(1)).toHaveText(SHORT_OUTPUT);
});

test("it takes no focus, scrolling or keys", async ({ blog, page }) => {
  const long = `${"\n//".repeat(80)}\n${SHORT}`;
  await blog.open(`<input autofocus>${blog.script}${embed(long, "autoplay")}${FAR}`);
  const widget = blog.widget();
  await expect(widget.position).toHaveText("Finished");
  expect(await widget.frame.locator(".listing").evaluate((listing) => listing.scrollTop)).toBeGreaterThan(0);
  await expect(page.locator("input")).toBeFocused();
  expect(await page.evaluate(() => [scrollY, history.length])).toEqual([0, 2]);

  await page.locator("input").blur();
  await page.keyboard.press("Space");
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  await expect(widget.position).toHaveText("Finished");
});

test("on the playground's own origin, an edit in a widget is stored nowhere", async ({ blog, page }) => {
  await page.goto(`${blog.site}post/`);
  await page.locator("tickline-embed[editable]").scrollIntoViewIfNeeded();
  const widget = blog.widget(2);
  await widget.button("Edit").click();
  await widget.frame.locator(".cm-content").fill("console.log('edited')");
  await expect(widget.output(1)).toHaveText(["edited"]);
  expect(await widget.frame.locator("body").evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
});

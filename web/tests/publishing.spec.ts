// The Embed dialog and the Export menu, and what they make.

import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { mergeTests } from "@playwright/test";
import { Widget, test as withBlog } from "./support/blog";
import { expect, test as withPlayground } from "./support/playground";
import { BROWSER_ORDER, OLD_NODE_ORDER } from "./support/snippets";

const test = mergeTests(withPlayground, withBlog);
test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const NASTY = '</script><img src=x onerror=alert(1)> " ``` | 中文';
const NASTY_SOURCE = `console.log('${NASTY}')\n\n// </code></pre></tickline-embed> {{ x }}`;

async function copy(app, button) {
  await button.click();
  await expect(app.page.locator(".publish-status")).toHaveText("Copied to the clipboard.");
  return app.page.evaluate(() => navigator.clipboard.readText());
}

async function copyForm(app, name) {
  const form = app.page.locator(".embed-form", { has: app.page.getByText(name, { exact: true }) });
  await expect(form.getByRole("textbox")).not.toHaveValue("");
  return copy(app, form.getByRole("button"));
}

async function save(app, name) {
  const download = app.page.waitForEvent("download");
  await app.page.getByRole("button", { name }).click();
  return readFileSync(await (await download).path());
}

/** Another tab, so that the playground stays open. */
async function visit(app, blog, html) {
  const reader = await app.page.context().browser().newPage();
  await reader.goto(blog.publish(html));
  return reader;
}

test("the exporters load only when asked for", async ({ unopened: app, page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await app.open();
  await app.settled();
  expect(fetched.join()).not.toContain("export");
  await app.button("Export").click();
  await expect.poll(() => fetched.join()).toMatch(/export.*\.wasm/);
});

test("the options reach the preview and the copied widget", async ({ app, page, blog }) => {
  await app.button("Step forward").click();
  await app.button("Embed").click();
  const preview = new Widget(page.getByTitle("Preview"));
  await expect(preview.output(2)).toHaveText(OLD_NODE_ORDER);
  await page.getByLabel("Start at this step").check();
  await page.getByLabel("Editable").check();
  await page.getByLabel("Auto theme").selectOption("Dark");
  await expect(preview.button("Edit")).toBeVisible();
  const { violations } = await new AxeBuilder({ page }).include("dialog").analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);

  const reader = await visit(app, blog, await copyForm(app, "Widget"));
  for (const widget of [preview, new Widget(reader.locator("iframe"))]) {
    await expect(widget.position).toHaveText("Callback 2 of 5");
    await expect(widget.frame.locator("html")).toHaveAttribute("data-theme", "dark");
    await expect(widget.button("Edit")).toBeVisible();
  }
  await reader.close();
});

for (const width of [700, 390]) {
  test(`a plain iframe at ${width}x500 shows code, queues and three orders`, async ({ app, blog }) => {
    await app.button("Embed").click();
    const html = await copyForm(app, "Iframe");
    expect(html).not.toContain("style");
    const reader = await visit(app, blog, `<div style="width: ${width}px">${html}</div>`);
    const widget = new Widget(reader.locator("iframe"));
    for (const [index, order] of [BROWSER_ORDER, OLD_NODE_ORDER, BROWSER_ORDER].entries()) {
      await expect(widget.output(index + 1)).toHaveText(order);
      await expect(widget.output(index + 1).last()).toBeInViewport({ ratio: 1 });
    }
    await expect(widget.lines.nth(4)).toBeInViewport({ ratio: 1 });
    if (width === 390) await widget.frame.locator(".tabs").getByText("Node 10").click();
    await expect(widget.frame.locator("[data-runtime=node10] .board")).toBeInViewport({ ratio: 0.99 });
    await expect(widget.frame.getByRole("link", { name: "Open in Tickline" })).toBeInViewport({ ratio: 1 });
    await reader.close();
  });
}

test("hostile text stays text in the widget, the iframe, the SVG and the Markdown", async ({ app, page, blog }) => {
  await app.run(NASTY_SOURCE);
  await app.button("Embed").click();
  for (const form of ["Widget", "Iframe"]) {
    const reader = await visit(app, blog, await copyForm(app, form));
    const widget = new Widget(reader.locator("iframe"));
    await expect(widget.output(1)).toHaveText([NASTY]);
    expect(await widget.lines.allTextContents()).toEqual(NASTY_SOURCE.split("\n"));
    await expect(reader.locator("img")).toHaveCount(0);
    await expect(widget.frame.locator("img")).toHaveCount(0);
    await reader.close();
  }
  await page.keyboard.press("Escape");

  await app.button("Export").click();
  for (const name of [/^SVG/, /^Animated SVG/]) {
    const parsed = await page.evaluate(
      (text) => {
        const svg = new DOMParser().parseFromString(text, "image/svg+xml");
        return {
          foreign: svg.querySelectorAll("parsererror, script, img").length,
          text: svg.documentElement.textContent,
        };
      },
      String(await save(app, name)),
    );
    // A picture wraps long lines, at spaces.
    for (const word of NASTY.split(" ")) expect(parsed).toEqual({ foreign: 0, text: expect.stringContaining(word) });
  }
  const markdown = await copy(app, page.getByRole("button", { name: /^Copy as Markdown/ }));
  const fenced = `\`\`\`\`js\n${NASTY_SOURCE}\n\`\`\`\`\n`;
  expect(markdown).toContain(fenced);
  const row = markdown
    .replace(fenced, "")
    .split("\n")
    .find((line) => line.includes("onerror"));
  const bars = (line) => line.replaceAll("\\|", "").split("|").length;
  expect(bars(row)).toBe(bars(markdown.split("\n").find((line) => line.includes("---"))));
});

test("the PNG is the SVG at twice the size, and the GIF has a different frame for each step", async ({ app, page }) => {
  await app.button("Export").click();
  const frames = (bytes, type) =>
    page.evaluate(
      async ([bytes, type]) => {
        const decoder = new ImageDecoder({ data: Uint8Array.fromBase64(bytes), type });
        await decoder.tracks.ready;
        await decoder.completed;
        const frames = [];
        for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
          const { image } = await decoder.decode({ frameIndex });
          const pixels = new Uint32Array(image.allocationSize() / 4);
          await image.copyTo(pixels);
          const sum = pixels.reduce((sum, pixel) => sum + pixel, 0);
          frames.push({ width: image.displayWidth, colours: new Set(pixels).size, sum });
        }
        return frames;
      },
      [bytes.toString("base64"), type],
    );
  const width = Number(/width="(\d+)"/.exec(await save(app, /^SVG/))[1]);
  const [png] = await frames(await save(app, /^PNG/), "image/png");
  expect(png.width).toBe(width * 2);
  expect(png.colours).toBeGreaterThan(50);
  const gif = await frames(await save(app, /^GIF/), "image/gif");
  // Five callbacks, then the end.
  expect(gif.map((frame) => frame.width)).toEqual(Array(6).fill(width));
  expect(new Set(gif.map((frame) => frame.sum)).size).toBe(6);
});

test("code that does not run cannot be exported with the last result", async ({ app, page }) => {
  await app.paste("let let =");
  await expect(page.locator(".lanes")).toHaveAttribute("data-state", "stale");
  await app.button("Export").click();
  await expect(page.getByRole("dialog")).toContainText("no result for this code");
  await expect(page.getByRole("button", { name: /^PNG/ })).toHaveCount(0);
});

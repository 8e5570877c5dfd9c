// Prints the page's rows of the table in docs/performance.md.

import { mergeTests } from "@playwright/test";
import { embed, test as withBlog } from "../support/blog";
import { expect, test as withPlayground } from "../support/playground";
import { LONG, SHORT } from "../support/snippets";
import { installProbes } from "./probes";

const test = mergeTests(withPlayground, withBlog).extend({
  page: async ({ page }, use) => {
    await page.addInitScript(installProbes);
    await use(page);
  },
});
test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const FORTY_LINES = `${LONG.split("\n").slice(0, 36).join("\n")}\n${SHORT}console.log('end')`;
const callbacks = (count) => `for (let i = 1; i <= ${count}; i++) queueMicrotask(() => console.log(i))`;
const timers = (count) =>
  `for (let i = 0; i < ${count}; i++) setTimeout(() => { console.log(i); Promise.resolve().then(() => console.log('p', i)) })`;

function row(what, measured, beside, which, target = "") {
  const ratio = (measured / beside).toFixed(2);
  console.log(`| ${what} | ${measured.toFixed(1)} ms | ${beside.toFixed(1)} ms ${which} | ${ratio}× | ${target} |`);
}

const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];

async function sample(count, measure) {
  const values = [];
  for (let index = 0; index < count; index++) values.push(await measure(index));
  return values;
}

async function timeRun(app, source) {
  await app.page.evaluate(() => probes.watchRun());
  await app.paste(source);
  return app.page.evaluate(() => probes.run);
}

test("editing", async ({ app, page }) => {
  const runs = await sample(25, (index) => timeRun(app, FORTY_LINES.replaceAll("load ", `edit ${index} `)));
  const repaint = median(await sample(25, () => page.evaluate(() => probes.repaint())));
  const of = (stage) => median(runs.map((run) => run[stage]));
  row("Edit to three lanes laid out, 40 lines", of("laidOut"), 1000 / 60, "in a frame", "1×");
  row("Edit to three lanes painted, 40 lines", of("painted"), repaint, "for a repaint with no change");
  const endless = await timeRun(app, "const big = Array(3000).fill(0)\nwhile (true) big.indexOf(1)");
  row("Edit to three stopped lanes, an endless loop of built-ins", endless.painted, of("painted"), "for 40 lines");
});

test("a long trace", async ({ app, page }) => {
  await page.getByLabel("Speed").selectOption("16×");
  const [few, many] = await sample(2, async (index) => {
    const count = [10, 100_000][index];
    const { painted } = await timeRun(app, callbacks(count));
    await expect(app.position).toContainText(`of ${count + 1}`);
    const seeks = await sample(41, (step) => page.evaluate((share) => probes.seek(share), (0.5 + step * 0.382) % 1));
    await page.evaluate(() => probes.seek(0));
    // The short run is started again whenever it ends.
    const dropped = await page.evaluate(() => {
      const play = document.querySelector(".play");
      const paused = play.textContent;
      return probes.droppedFrames(240, () => play.textContent === paused && play.click());
    });
    return { painted, seek: median(seeks), dropped };
  });
  row("Edit to three lanes painted, 100,000 callbacks each", many.painted, few.painted, "for 10");
  row("Seek among 100,000 callbacks", many.seek, few.seek, "among 10", "2×");
  console.log(
    `| Frames dropped of 240, playing 100,000 callbacks at 16× | ${many.dropped} | ${few.dropped} for 10 | | 0 |`,
  );
});

test("a long search", async ({ app, page }) => {
  const type = async (source) => {
    const run = await timeRun(app, `${source}\n// `);
    await app.code.press("ControlOrMeta+End");
    await page.evaluate(() => probes.keys.splice(0));
    // Slower than the debounce, so that each key lands in the search that the last one began.
    await page.keyboard.type("typing while the worker looks for more orders", { delay: 180 });
    return { ...run, keys: await page.evaluate(() => probes.keys) };
  };
  const [calm, racing] = [await type(timers(1)), await type(timers(12))];
  row("First order of 12 equal timers with promises", racing.painted, racing.searched, "for the search", "at once");
  row("Key to frame during that search, median", median(racing.keys), median(calm.keys), "with no search", "smooth");
  row("Key to frame during that search, worst", Math.max(...racing.keys), Math.max(...calm.keys), "with no search");
});

test("links and widgets", async ({ stranger: author, site, page, blog }) => {
  const firstResult = async (load, frame) => {
    const times = await sample(3, async () => {
      await page.goto("about:blank");
      await load();
      return frame()
        .locator(".lanes, .frame-lanes")
        .evaluate(() => probes.firstResult);
    });
    return median(times);
  };
  const plain = await firstResult(page.goto.bind(page, site), () => page);
  for (const [size, source] of [
    ["3 lines", SHORT],
    ["2,400 lines", `{\n${LONG}}\n`.repeat(39)],
  ]) {
    await author.open();
    await author.paste(source);
    const link = await author.share();
    await author.page.goto("about:blank");
    const inPage = await firstResult(page.goto.bind(page, link), () => page);
    row(`Open a link, to its first result, ${size}`, inPage, plain, "with no link");
    const inPost = await firstResult(blog.open.bind(blog, blog.script + embed(source)), () => blog.widget().frame);
    row(`Open a widget, to its first result, ${size}`, inPost, inPage, "for its link");
  }
});

test("exports", async ({ app, page }) => {
  const [small, large] = await sample(2, async (index) => {
    await timeRun(app, [SHORT, `${LONG}${callbacks(10_000)}`][index]);
    await app.button("Export").click();
    const times = {};
    for (const name of ["PNG", "GIF", "SVG", "Animated SVG", "Copy as Markdown"]) {
      const button = page.getByRole("button", { name: new RegExp(`^${name}`) });
      await expect(button).toBeEnabled();
      times[name] = median(await sample(3, () => button.evaluate((button) => probes.publish(button))));
    }
    await page.keyboard.press("Escape");
    return times;
  });
  for (const name in large) row(`Export, 10,000 callbacks: ${name}`, large[name], small[name], "for 3");
});

// Byte budgets for the release build. Each test also prints its row for `cargo xtask bench`.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { mergeTests } from "@playwright/test";
import { embed, test as withBlog } from "./support/blog";
import { expect, test as withPlayground } from "./support/playground";
import { DIST } from "./support/site";
import { LONG, RARE, RARE_OUTPUT } from "./support/snippets";

const test = mergeTests(withPlayground, withBlog);
test.describe.configure({ mode: "default" });

const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;

function check(files, { budget, target }) {
  const compressed = (file) => brotliCompressSync(readFileSync(join(DIST, file))).length;
  const sizes = [...files].map((file) => [
    file.replace(/assets\/|tickline-|(_bg)?-\w{8}(?=\.)/g, ""),
    compressed(file),
  ]);
  const total = sizes.reduce((sum, [, size]) => sum + size, 0);
  const largest = sizes.sort((one, other) => other[1] - one[1]).slice(0, 3);
  const parts = largest.map(([file, size]) => `\`${file}\` ${kilobytes(size)}`).join(", ");
  const ratio = `${(total / target).toFixed(2)}×`;
  console.log(`| ${test.info().title} | ${kilobytes(total)} | ${parts} | ${ratio} | ${kilobytes(target)} |`);
  expect(total).toBeLessThanOrEqual(budget);
}

/** Opens `address` with the `later` files refused, and gives the set of all the others that the page fetches. */
async function open(app, address, later) {
  const files = new Set();
  await app.page.context().route("**", (route) => {
    const file = route.request().url().slice(app.url.length) || "index.html";
    if (later.test(file)) return route.abort();
    files.add(file);
    return route.continue();
  });
  await app.page.goto(address);
  return files;
}

async function linkTo(source, author) {
  await author.open();
  await author.run(source);
  return author.share();
}

test("Before the page is drawn with its code", async ({ unopened: app, page }) => {
  const files = await open(app, app.url, /codemirror|worker/);
  await expect(page.locator("textarea")).toHaveValue(/timer 1/);
  check(files, { budget: 200_000, target: 200_000 });
});

test("Before a link plays: timers, promises and `await`", async ({ unopened: app, stranger }) => {
  const files = await open(app, await linkTo(LONG, stranger), /codemirror|worker-rest/);
  await app.settled();
  check(files, { budget: 510_000, target: 510_000 });
});

test("Before a link plays: code that needs the whole engine", async ({ unopened: app, stranger }) => {
  const files = await open(app, await linkTo(RARE, stranger), /codemirror/);
  await expect(app.output("node26")).toHaveText(RARE_OUTPUT);
  check(files, { budget: 950_000, target: 510_000 });
});

test("Before a post with ten widgets is scrolled", async ({ blog, page }) => {
  await blog.open(`${blog.script}<div style="height: 3000px"></div>${embed(LONG).repeat(10)}`);
  await page.waitForLoadState("networkidle");
  expect(blog.downloads).toContain("/embed.js");
  check(
    blog.downloads.map((path) => path.slice(1)),
    { budget: 2_000, target: 3_000 },
  );
});

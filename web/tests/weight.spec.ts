import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { expect, test } from "./support/playground";
import { DIST } from "./support/site";
import { OLD_NODE_ORDER } from "./support/snippets";

/** Brotli bytes, for the release build. Most of the second is the engine. */
const BUDGET = { drawn: 200_000, playing: 920_000 };

const compressed = (file) => brotliCompressSync(readFileSync(join(DIST, file))).length;

/** Opens the page with the `later` files refused, and adds up all the others that it fetches until `reached`. */
async function weigh(app, later, reached) {
  const files = new Set();
  await app.page.context().route("**", (route) => {
    const file = route.request().url().slice(app.url.length) || "index.html";
    if (later.test(file)) return route.abort();
    files.add(file);
    return route.continue();
  });
  await app.page.goto(app.url);
  await reached();
  const sizes = Object.fromEntries([...files].map((file) => [file, compressed(file)]));
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  console.log({ total, ...sizes });
  return total;
}

test("bytes before the page is drawn with its code", async ({ unopened: app, page }) => {
  const drawn = () => expect(page.locator("textarea")).toHaveValue(/timer 1/);
  expect(await weigh(app, /codemirror|worker/, drawn)).toBeLessThanOrEqual(BUDGET.drawn);
});

test("bytes before the timelines play", async ({ unopened: app }) => {
  const playing = () => expect(app.output("node10")).toHaveText(OLD_NODE_ORDER);
  expect(await weigh(app, /codemirror/, playing)).toBeLessThanOrEqual(BUDGET.playing);
});

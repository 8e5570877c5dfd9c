import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "./support/playground";
import { DIST } from "./support/site";
import { OLD_NODE_ORDER, RARE, RARE_OUTPUT } from "./support/snippets";

/** Holds back the matching downloads until the returned function is called. */
async function holdBack(context, pattern) {
  let release: () => void;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await context.route(pattern, (route) => released.then(() => route.continue()));
  return release;
}

test("what is typed before CodeMirror arrives runs, and stays with its caret", async ({ unopened: app, page }) => {
  const release = await holdBack(page.context(), /codemirror/);
  await page.goto(app.url);
  await page.locator("textarea").fill("console.log('ear')");
  await expect(app.output("node26")).toHaveText(["ear"]);
  for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  release();
  await expect(app.code).toBeFocused();
  await page.keyboard.type("ly");
  await expect(app.code).toHaveText("console.log('early')");
});

test("the run has not started while the engine is on its way", async ({ unopened: app, page }) => {
  const release = await holdBack(page.context(), /assets\/worker/);
  await app.open();
  await expect(app.position).toHaveText("Not started");
  await expect(page.getByRole("slider")).toHaveValue("0");
  release();
  await expect(app.position).toHaveText("Callback 1 of 5");
});

test("an engine that fails to download says so, and can be tried again", async ({ unopened: app, page }) => {
  await page.context().route(/assets\/worker/, (route) => route.abort());
  await app.open();
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await page.context().unrouteAll();
  await app.button("Try again").click();
  await expect(app.output("node10")).toHaveText(OLD_NODE_ORDER);
});

test("a rare snippet waits for the rest of the engine, however slowly it comes", async ({ unopened: app, page }) => {
  const release = await holdBack(page.context(), /worker-rest/);
  await page.clock.install();
  await app.open();
  await expect(app.output("node10")).toHaveText(OLD_NODE_ORDER);
  const [worker] = page.workers();
  const waiting = worker.evaluate(() => {
    const post = postMessage;
    return new Promise((resolve) => {
      self.postMessage = (...reply) => post(...reply) ?? (reply[0] === null && setTimeout(resolve, 500));
    });
  });
  await app.paste(RARE);
  await waiting;
  await page.clock.fastForward(60_000);
  release();
  await expect(app.output("node26")).toHaveText(RARE_OUTPUT);
});

test("without the rest of the engine, a rare snippet says so and can be tried again", async ({
  unopened: app,
  page,
}) => {
  await page.context().route(/worker-rest/, (route) => route.abort());
  await app.open();
  await expect(app.output("node10")).toHaveText(OLD_NODE_ORDER);
  await app.paste(RARE);
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await page.context().unrouteAll();
  await app.button("Try again").click();
  await expect(app.output("node26")).toHaveText(RARE_OUTPUT);
  expect(app.faults.splice(0)).toEqual(["Failed to fetch"]);
});

test("a first visit fetches neither the lessons nor the other language", async ({ unopened: app, page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await app.open();
  await app.settled();
  expect(fetched.filter((url) => /\.(txt|json)$/.test(url))).toEqual([expect.stringMatching(/\/en-\w+\.txt$/)]);
});

test("no published wasm names its builder's home folder", () => {
  test.skip(homedir().includes(" "), "Cargo cannot be told such a folder");
  const assets = join(DIST, "assets");
  const files = readdirSync(assets).filter((file) => file.endsWith(".wasm"));
  expect(files).not.toEqual([]);
  expect(files.filter((file) => readFileSync(join(assets, file)).includes(join(homedir(), ".cargo")))).toEqual([]);
});

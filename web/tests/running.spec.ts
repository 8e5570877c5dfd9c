import { expect, test } from "./support/playground";
import { BROWSER_ORDER, OLD_NODE_ORDER, RACE, SHORT, SHORT_OUTPUT } from "./support/snippets";

const DEFAULT_LANES = ["chromium", "node10", "node26"];

test("the first visit shows the Node 11 change before anyone presses play", async ({ app }) => {
  await expect(app.output("chromium")).toHaveText(BROWSER_ORDER);
  await expect(app.output("node10")).toHaveText(OLD_NODE_ORDER);
  await expect(app.output("node26")).toHaveText(BROWSER_ORDER);
});

test("a typed snippet runs in three lanes, steps back, and opens the same for someone else", async ({
  app,
  stranger,
}) => {
  await app.paste(" ");
  await app.code.pressSequentially(SHORT);
  await app.settled();
  for (const runtime of DEFAULT_LANES) await expect(app.output(runtime)).toHaveText(SHORT_OUTPUT);
  await app.button("To the end").click();
  await app.button("Step back").click();
  await app.button("Step back").click();
  await expect(app.position).toHaveText("Callback 2 of 3");

  await stranger.open(await app.share());
  await stranger.settled();
  await expect(stranger.code).toContainText("同步 🎉");
  await expect(stranger.position).toHaveText("Callback 2 of 3");
  for (const runtime of DEFAULT_LANES) {
    await expect(stranger.output(runtime)).toHaveText(SHORT_OUTPUT);
    await expect(stranger.chips(runtime, "Call stack")).toHaveText(["then:2"]);
  }
});

test("a link carries the lanes, the chosen order and the size of a step", async ({ app, page, stranger }) => {
  await page.getByLabel("Runtime of lane 1").selectOption("Firefox");
  await app.settled();
  await app.lane("node10").getByRole("button", { name: "race" }).click();
  await page.getByLabel("Size of a step").selectOption("By event");
  await app.button("Step forward").click();

  await stranger.open(await app.share());
  await stranger.settled();
  await expect(stranger.output("firefox")).toHaveText(BROWSER_ORDER);
  await expect(stranger.output("node10")).toHaveText(BROWSER_ORDER);
  await expect(stranger.lane("node10").locator(".order-count")).toHaveText("2 orders");
  await expect(stranger.position).toHaveText(/^Event 2 of \d+$/);
});

test("each order of a race can be shown, with its cause", async ({ app }) => {
  await app.run(RACE);
  const lane = app.lane("node26");
  await expect(lane.locator(".order-count")).toHaveText("2 orders");
  await expect(lane).toContainText("The search for other orders is complete");
  const usual = await app.output("node26").allTextContents();
  await lane.getByRole("button", { name: "race" }).click();
  await expect(app.output("node26")).toHaveText(usual.toReversed());
  await expect(lane.locator(".cause")).toContainText("It happens when");
});

test("a syntax error is underlined, and the last result is marked stale until it is gone", async ({ app, page }) => {
  await app.paste("// 中文 🎉\nlet a = )");
  await expect(page.locator(".code-problem")).toHaveText(")");
  await expect(page.getByRole("alert")).toContainText("Line 2 cannot run");
  await expect(page.locator(".lanes")).toContainText("Out of date");
  await expect(app.output("node10")).toHaveText(OLD_NODE_ORDER);
  await app.run(SHORT);
  await expect(page.locator(".code-problem, .lanes-status")).toHaveCount(0);
});

test("curly quotes are fixed in one click, which can be undone", async ({ app }) => {
  await app.paste("console.log(‘你好’)");
  await app.button("Fix it").click();
  await expect(app.output("node26")).toHaveText(["你好"]);
  await app.code.press("ControlOrMeta+z");
  await expect(app.code).toHaveText("console.log(‘你好’)");
});

test("an undeclared fs is fixed in one click", async ({ app }) => {
  await app.run("fs.readFile(__filename, () => console.log('read'))");
  await app.lane("node26").getByRole("button", { name: "Fix it" }).click();
  await expect(app.output("node26")).toHaveText(["read"]);
});

test("a lane that lacks an API says so", async ({ app }) => {
  await app.run(RACE);
  await expect(app.lane("chromium").locator(".notes")).toContainText("The browser has no setImmediate");
  await expect(app.output("chromium").last()).toHaveText("timeout");
});

test("an ES module runs promises before ticks", async ({ app, page }) => {
  await app.run("process.nextTick(() => console.log('tick'))\nPromise.resolve().then(() => console.log('then'))");
  await expect(app.output("node26")).toHaveText(["tick", "then"]);
  await page.getByLabel("How the snippet is loaded").selectOption("ES module");
  await expect(app.output("node26")).toHaveText(["then", "tick"]);
});

test("picking a user's click writes its comment", async ({ app, page }) => {
  await app.run(`// html: <p id="a"></p>\ndocument.querySelector('#a').onclick = () => console.log('clicked')`);
  await expect(app.output("chromium")).toHaveCount(0);
  await page.getByLabel("Simulated user click").selectOption("User clicks #a");
  await expect(app.code).toContainText("// click: #a");
  await expect(app.output("chromium")).toHaveText(["clicked"]);
  await page.getByLabel("Simulated user click").selectOption("No user click");
  await expect(app.output("chromium")).toHaveCount(0);
});

test("markup in a snippet and its output stays text", async ({ app, page }) => {
  const markup = "<img src=x onerror=a()>";
  await app.run(`console.log('${markup}'); console.log('</svg>**b**')`);
  await expect(app.output("node26")).toHaveText([markup, "</svg>**b**"]);
  await page.getByLabel("View of the whole run").selectOption("Output");
  await expect(page.getByRole("cell").first()).toHaveText(markup);
  await app.button("Guess the order").click();
  await expect(page.locator(".guess").last()).toHaveText(markup);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});

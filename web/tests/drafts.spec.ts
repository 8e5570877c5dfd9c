import { expect, Playground, test } from "./support/playground";

const MINE = "console.log('my own work')";
const THEIRS = "console.log('their link')";

async function draftsOf(app) {
  await app.button("Drafts").click();
  await app.page.getByRole("dialog").waitFor();
  const drafts = await app.page.locator(".entry code").allTextContents();
  await app.page.keyboard.press("Escape");
  return drafts;
}

async function linkFrom(stranger) {
  await stranger.open();
  await stranger.run(THEIRS);
  return stranger.share();
}

test("a reload straight after typing keeps the draft and its lanes", async ({ app, page }) => {
  await app.button("Remove the Node 10 lane").click();
  await app.paste(MINE);
  await page.reload();
  await expect(app.code).toHaveText(MINE);
  await expect(page.locator(".lane")).toHaveCount(2);
});

test("a version 1 draft opens", async ({ unopened: app, page }) => {
  await page.addInitScript(() => {
    localStorage["tickline.draft.7-0"] = "1 1798900000000 module firefox,node11\nconsole.log('你好')";
  });
  await app.open();
  await expect(app.output("node11")).toHaveText(["你好"]);
});

test("editing a link or a lesson starts a new draft, and the old one is a click away", async ({
  app,
  page,
  stranger,
}) => {
  await app.paste(MINE);
  await app.open(await linkFrom(stranger));
  await expect(app.code).toHaveText(THEIRS);
  await app.paste("// from the link");
  await page.reload();
  await expect(app.code).toHaveText("// from the link");
  await app.openLesson("One thread");
  await app.paste("// from the lesson");
  expect(await draftsOf(app)).toEqual(["// from the lesson", "// from the link", MINE]);

  await app.button("Drafts").click();
  await page.getByRole("button", { name: "my own work" }).click();
  await page.reload();
  await expect(app.code).toHaveText(MINE);
});

test("a cut or damaged link says so and leaves the draft", async ({ app, page, stranger }) => {
  await app.paste(MINE);
  const link = await linkFrom(stranger);
  await app.open(link.slice(0, -15));
  await expect(page.getByRole("alert")).toContainText("cut short");
  await expect(app.code).toHaveText(MINE);

  await page.goto("about:blank");
  await app.open(`${link.slice(0, -30)}00000000${link.slice(-22)}`);
  await expect(page.getByRole("alert")).toContainText("damaged");
  await expect(app.code).toHaveText(MINE);
});

test("two tabs each keep their own draft", async ({ app, page, context, site }) => {
  await app.paste(MINE);
  const second = await new Playground(await context.newPage(), site).open();
  await expect(second.code).toHaveText(MINE);
  await second.paste("// second tab");
  await page.reload();
  await expect(app.code).toHaveText(MINE);
  expect(await draftsOf(app)).toEqual(["// second tab", MINE]);
});

test("deleting a draft takes two clicks", async ({ app }) => {
  await app.paste(MINE);
  await app.button("Drafts").click();
  await app.button("Delete").click();
  await app.button("Really delete").click();
  await expect(app.page.getByRole("dialog")).toContainText("no drafts");
});

const BROKEN_STORAGE = {
  full: () => {
    for (let size = 2 ** 22, key = localStorage.length; size >= 1; ) {
      try {
        localStorage[key++] = "x".repeat(size);
      } catch {
        size /= 2;
      }
    }
  },
  blocked: () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("blocked", "SecurityError");
      },
    }),
};

for (const [name, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`with storage ${name}, the page warns and drafts still survive a reload`, async ({ unopened: app, page }) => {
    await page.addInitScript(breakStorage);
    page.on("dialog", (leaving) => leaving.accept());
    await app.open();
    await app.paste(MINE);
    await expect(page.getByRole("alert")).toContainText("full or blocked");
    await app.openLesson("One thread");
    await app.paste("// another");
    await page.reload();
    await expect(app.code).toHaveText("// another");
    expect(await draftsOf(app)).toEqual(["// another", MINE]);
  });
}

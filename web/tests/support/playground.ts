import { test as base, expect } from "@playwright/test";
import { serveSite } from "./site";

export { expect };

/** The playground as a user finds their way around it. */
export class Playground {
  constructor(page, url) {
    this.page = page;
    this.url = url;
    this.code = page.locator(".cm-content");
    this.position = page.locator(".position");
    this.explanation = page.locator(".explanation");
  }

  async open(address = this.url) {
    await this.page.goto(address);
    await this.code.waitFor();
    return this;
  }

  /** Waits for every lane's result and the end of its search. */
  async settled() {
    await expect(this.page.locator(".lanes")).toHaveAttribute("data-state", "fresh");
    await expect(this.page.locator("[data-search=running]")).toHaveCount(0);
  }

  async paste(source) {
    await this.code.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.code.evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, source);
    await this.code.blur();
  }

  async run(source) {
    await this.paste(source);
    await this.settled();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  lane(runtime) {
    return this.page.locator(`.lane[data-runtime=${runtime}]`);
  }

  chips(runtime, queue) {
    return this.lane(runtime).locator(".queue", { hasText: queue }).locator(".chip");
  }

  timeline(runtime) {
    return this.page.locator(`.timeline[data-runtime=${runtime}]`);
  }

  output(runtime) {
    return this.timeline(runtime).locator(".tl-output").filter({ hasNotText: /^≠$/ });
  }

  async openLesson(title) {
    await this.button("Lessons").click();
    await this.page.getByRole("dialog").getByRole("button", { name: title }).first().click();
  }

  async share() {
    await this.button("Share").click();
    const link = await this.page.getByRole("textbox", { name: "Link" }).inputValue();
    await this.page.keyboard.press("Escape");
    return link;
  }
}

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serveSite();
      await use(site.url);
      site.close();
    },
    { scope: "worker" },
  ],

  /** Not yet opened. Every test also fails on an uncaught error, or on a request to anyone else. */
  unopened: async ({ page, site }, use) => {
    const faults = [];
    page.on("pageerror", ({ message }) => message === "broken on purpose" || faults.push(message));
    page.context().on("request", (request) => {
      if (!request.url().startsWith(site) && !request.url().startsWith("blob:")) faults.push(request.url());
    });
    await use(Object.assign(new Playground(page, site), { faults }));
    expect(faults).toEqual([]);
  },

  app: async ({ unopened }, use) => {
    await unopened.open();
    await expect(unopened.page.locator(".lanes")).toHaveAttribute("data-state", "fresh");
    await unopened.settled();
    await use(unopened);
  },

  /** Someone else's browser. */
  stranger: async ({ browser, site }, use) => {
    const context = await browser.newContext();
    await use(new Playground(await context.newPage(), site));
    await context.close();
  },
});

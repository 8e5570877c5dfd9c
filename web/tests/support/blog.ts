import { once } from "node:events";
import { createServer } from "node:http";
import { test as base, expect } from "@playwright/test";
import { serveSite } from "./site";

export { expect };

export const asHtml = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
export const embed = (source, attributes = "") =>
  `<tickline-embed ${attributes}><pre><code>${asHtml(source)}</code></pre></tickline-embed>`;

/** A widget or a plain iframe, as its reader sees it. */
export class Widget {
  constructor(iframe) {
    this.iframe = iframe;
    this.frame = iframe.contentFrame();
    this.lines = this.frame.locator(".listing > div");
    this.position = this.frame.locator(".position");
  }

  /** What the lane in this column prints, counted from 1. */
  output(column) {
    return this.frame.locator(`.outputs td:nth-child(${column}) .text`);
  }

  button(name) {
    return this.frame.getByRole("button", { name, exact: true });
  }
}

/** Someone else's site, on another origin than Tickline's. */
export const test = base.extend({
  blog: async ({ page }, use) => {
    const downloads = [];
    const site = await serveSite((request, response) => response.statusCode === 200 && downloads.push(request.url));
    const post = { html: "", headers: {} };
    const server = createServer((_, response) => {
      response.writeHead(200, { "content-type": "text/html; charset=utf-8", ...post.headers }).end(post.html);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const url = `http://localhost:${server.address().port}/`;
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(`alert: ${dialog.message()}`) && dialog.dismiss());

    const publish = (body, headers = {}) => {
      Object.assign(post, { html: `<!doctype html><html lang="en"><title>A post</title><body>${body}`, headers });
      return url;
    };
    await use({
      url,
      site: site.url,
      /** The files that Tickline's server has sent in full. */
      downloads,
      script: `<script async src="${site.url}embed.js"></script>`,
      publish,
      open: (body, headers) => page.goto(publish(body, headers)),
      widget: (nth = 0) => new Widget(page.locator("tickline-embed").nth(nth).locator("iframe")),
    });
    site.close();
    server.close().closeAllConnections();
    expect(faults).toEqual([]);
  },
});

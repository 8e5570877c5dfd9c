// What the widget makes of its author's markup, and what its reader can do.

import AxeBuilder from "@axe-core/playwright";
import { asHtml, embed, expect, test } from "./support/blog";
import { RACE, SHORT, SHORT_OUTPUT } from "./support/snippets";

const LINES = ["if (1 < 2) {", "", "  console.log('a & b') // note", "}"];
const each = (wrap, between = "") => LINES.map((line, index) => wrap(asHtml(line), index + 1)).join(between);
const numbers = each((_, n) => `<span class="line">${n}</span><br>`);

/** The shape of each highlighter's output, without its colours. */
const HIGHLIGHTERS = {
  hexo: `<figure class="highlight js"><table><tr><td class="gutter"><pre>${numbers}</pre></td>
    <td class="code"><pre>${each((line) => `<span class="line">${line}</span><br>`)}</pre></td></tr></table></figure>`,
  shiki: `<div class="language-js"><button class="copy">Copy</button><span class="lang">js</span>
    <pre class="shiki"><code>${each((line) => `<span class="line">${line}</span>`, "\n")}</code></pre>
    <div class="line-numbers-wrapper" aria-hidden="true">${numbers}</div></div>`,
  prism: `<pre><button>复制代码</button><code>${each((line) => line, "\n")}\n<span aria-hidden="true" class="line-numbers-rows">${numbers}</span></code></pre>`,
  prismLines: `<pre><code>${each((line) => `<span class="token-line">${line}<br></span>`)}</code></pre>`,
  prismBlocks: `<pre>${each((line) => `<div class="token-line">${line || "\n"}</div>`)}<button>Copy</button></pre>`,
  chroma: `<pre><code>${each((line, n) => `<span class="line"><span class="ln">${n}</span><span class="cl">${line}\n</span></span>`)}</code></pre>`,
  rouge: `<pre><code><table><tr><td class="rouge-gutter"><pre class="lineno">1\n2\n3\n4\n</pre></td><td class="rouge-code"><pre>${each((line) => `${line}\n`)}</pre></td></tr></table></code></pre>`,
  expressiveCode: `<pre><code>${each((line) => `<div class="ec-line"><div class="code">${line || "\n"}</div></div>`)}</code></pre>`,
};

test("it reads the same code from every highlighter's markup", async ({ blog, page }) => {
  await blog.open(blog.script + embed("0"));
  for (const [name, markup] of Object.entries(HIGHLIGHTERS)) {
    for (const [html, lines] of [
      [name, [name]],
      [markup, LINES],
    ]) {
      await page.locator("tickline-embed").evaluate((element, html) => {
        element.innerHTML = html;
      }, html);
      await expect.poll(() => blog.widget().lines.allTextContents(), { message: name }).toEqual(lines);
    }
  }
});

test("it follows the language and theme of its host, and keeps its place", async ({ blog, page }) => {
  const style = "<style>.night { color: oklch(0.9 0.02 250) }</style>";
  await blog.open(`${style}${blog.script}<div lang="zh-CN">${embed(SHORT, 'step="2"')}</div>`);
  const widget = blog.widget();
  const root = widget.frame.locator("html");
  await expect(widget.frame.getByText("调用栈").first()).toBeVisible();
  await expect(root).toHaveAttribute("data-theme", "light");
  await widget.frame.locator(".transport-buttons button").nth(3).click();

  await page.evaluate(() => document.body.classList.add("night"));
  await expect(root).toHaveAttribute("data-theme", "dark");
  await page.locator("tickline-embed").evaluate((element) => {
    element.lang = "en";
    element.setAttribute("theme", "light");
  });
  await expect(root).toHaveAttribute("data-theme", "light");
  await expect(widget.position).toHaveText("Callback 3 of 3");
});

test("autoplay waits to be seen, and for no one who prefers less motion", async ({ blog, page }) => {
  const body = `${blog.script}<div style="height: 900px"></div>${embed(SHORT, "autoplay")}`;
  await blog.open(body);
  const widget = blog.widget();
  await expect(widget.output(1)).toHaveText(SHORT_OUTPUT);
  await expect(widget.button("Play")).toBeAttached();
  await widget.iframe.scrollIntoViewIfNeeded();
  await expect(widget.position).toHaveText("Finished");

  await page.emulateMedia({ reducedMotion: "reduce" });
  await blog.open(blog.script + embed(SHORT, "autoplay"));
  await expect(widget.output(1)).toHaveText(SHORT_OUTPUT);
  await expect(widget.button("Play")).toBeVisible();
});

test("a quiz hides the answer until it is checked", async ({ blog }) => {
  await blog.open(blog.script + embed(SHORT, "quiz") + embed(SHORT, 'quiz="false"'));
  const widget = blog.widget();
  await expect(widget.frame.locator(".guess")).toHaveCount(3);
  await expect(widget.frame.locator(".outputs, .frame-lane")).toHaveCount(0);
  await expect(blog.widget(1).output(1)).toHaveText(SHORT_OUTPUT);
  await widget.button("Check").click();
  await expect(widget.frame.getByRole("alert")).toContainText("The first mistake");
  await expect(widget.output(1)).toHaveText(SHORT_OUTPUT);
});

test("the editor loads on Edit; the link takes the edit along; Reset undoes it", async ({ blog, page }) => {
  await blog.open(blog.script + embed(SHORT, "editable") + embed(SHORT));
  const widget = blog.widget();
  await expect(blog.widget(1).output(1)).toHaveText(SHORT_OUTPUT);
  await expect(blog.widget(1).button("Edit")).toHaveCount(0);
  expect(blog.downloads.join()).not.toContain("codemirror");
  await widget.button("Edit").click();
  await expect(widget.frame.locator(".cm-content")).toBeFocused();
  await widget.frame.locator(".cm-content").fill("console.log('mine')");
  await expect(widget.output(2)).toHaveText(["mine"]);

  const opened = page.context().waitForEvent("page");
  await widget.frame.getByRole("link", { name: "Open in Tickline" }).click();
  await expect((await opened).locator(".cm-content")).toHaveText("console.log('mine')");
  await (await opened).close();
  await widget.button("Reset").click();
  await expect(widget.output(2)).toHaveText(SHORT_OUTPUT);
});

test("a race offers its other order, and `module` changes how the code loads", async ({ blog }) => {
  const tick = "process.nextTick(console.log, 'tick')\nPromise.resolve('promise').then(console.log)";
  await blog.open(blog.script + embed(RACE, 'runtimes="node26"') + embed(tick, 'runtimes="node26" module'));
  const race = blog.widget();
  await expect(race.output(1)).toHaveCount(2);
  const usual = await race.output(1).allTextContents();
  await race.button("race").click();
  await expect(race.output(1)).toHaveText(usual.reverse());
  await expect(blog.widget(1).output(1)).toHaveText(["promise", "tick"]);
});

test("bad input is explained, and the code still shows", async ({ blog, page }) => {
  const hostile = "<img src=x onerror=alert(1)>";
  await blog.open(blog.script + embed(SHORT, `runtimes="${hostile}"`) + embed("let let ="));
  await expect(blog.widget().frame.getByRole("alert")).toContainText(hostile);
  await expect(blog.widget().output(3)).toHaveText(SHORT_OUTPUT);
  await expect(blog.widget(1).frame.getByRole("alert")).toContainText("Line 1 cannot run");
  await expect(blog.widget(1).lines).toHaveText(["let let ="]);

  await page.goto(`${blog.site}embed.html#v1-cut`);
  await expect(page.getByRole("alert")).toContainText("link");
});

for (const [file, colorScheme] of [
  ["", "light"],
  ["zh.html", "dark"],
]) {
  test(`the sample post/${file} plays its widgets, with no serious axe violation`, async ({ blog, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.goto(`${blog.site}post/${file}`);
    await expect(page.locator("tickline-embed")).toHaveCount(5);
    for (const element of await page.locator("tickline-embed").all()) {
      await element.scrollIntoViewIfNeeded();
      await expect(element.locator("pre")).toBeHidden();
    }
    await expect(blog.widget(1).output(1)).toHaveText(["serve Ada", "bill Ada", "serve Bo", "bill Bo"]);
    await expect(blog.widget(1).output(2)).toHaveText(["serve Ada", "serve Bo", "bill Ada", "bill Bo"]);
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
  });
}

// Recovers the source text from whatever a blog's highlighter made of a code block.

/** Line numbers and copy buttons that highlighters put among the code. */
const NOT_CODE =
  'button,style,script,[aria-hidden=true],[style*="user-select:none"],' +
  ".gutter,.rouge-gutter,.ln,.lineno,.linenos,.line-number,.hljs-ln-numbers,.copy-code-btn";

/** Elements that hold one line each, with or without a line break after them. */
const LINE = "div,tr,.line,.token-line,.code-line";

export function readCode(host: Element): string {
  let text = "";
  let owesBreak = false;

  function append(part: string): void {
    text += owesBreak && part[0] !== "\n" ? `\n${part}` : part;
    owesBreak = false;
  }

  function read(node: Node): void {
    if (node instanceof Text && node.data) append(node.data);
    if (!(node instanceof Element) || node.matches(NOT_CODE)) return;
    if (node.matches("br")) append("\n");
    const isLine = node.matches(LINE);
    if (isLine) append("");
    const start = text.length;
    node.childNodes.forEach(read);
    if (isLine) owesBreak = text.length === start || !text.endsWith("\n");
  }

  // Hexo and Hugo put the line numbers in a block of their own, in the table cell before the code's.
  const block = host.querySelector("td + td pre") ?? host.querySelector("pre") ?? host;
  read(block.querySelector("code") ?? block);
  return text.replace(/^\n+/, "").trimEnd();
}

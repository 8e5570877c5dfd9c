// Code to read: the editor's colours and marks, for a small part of its download.

import jsTokens, { type Token } from "js-tokens";
import type { Listeners, Mark, Surface } from "../glue/editor";

const KEYWORDS =
  "async await break case catch class const continue default delete do else export extends false finally for from " +
  "function if import in instanceof let new null of return static switch this throw true try typeof var while yield";
const keywords = new Set(KEYWORDS.split(" "));

function colour({ type, value }: Token, previous: string): string {
  if (type.includes("Comment")) return "tok-comment";
  if (/String|Template|RegularExpression/.test(type)) return "tok-string";
  if (type === "NumericLiteral") return "tok-number";
  return value === "=>" || (keywords.has(value) && previous !== ".") ? "tok-keyword" : "";
}

interface Line {
  from: number;
  to: number;
  element: HTMLElement;
}

function span(className: string, text: string): HTMLElement {
  return Object.assign(document.createElement("span"), { className, textContent: text });
}

export class Listing implements Surface {
  #root = Object.assign(document.createElement("div"), { className: "listing", role: "group", tabIndex: 0 });
  #text = "";
  /** A class name for each character. */
  #colours: string[] = [];
  #lines: Line[] = [];
  #marks: Mark[] = [];

  constructor(parent: HTMLElement, { point, pick }: Listeners) {
    const offsetOf = ({ target }: Event): number | undefined => {
      const offset = (target as HTMLElement).dataset.offset;
      return offset ? Number(offset) : undefined;
    };
    this.#root.onmouseover = (event): void => point(offsetOf(event));
    this.#root.onmouseleave = (): void => point(undefined);
    this.#root.onclick = (event): void => {
      const offset = offsetOf(event);
      if (offset !== undefined && getSelection()?.isCollapsed) pick(offset);
    };
    parent.append(this.#root);
  }

  setText(text: string): void {
    [this.#text, this.#colours, this.#lines, this.#marks] = [text, [], [], []];
    let previous = "";
    for (const token of jsTokens(text)) {
      const from = this.#colours.length;
      this.#colours.length += token.value.length;
      this.#colours.fill(colour(token, previous), from);
      previous = token.value;
    }
    this.#root.replaceChildren();
    let from = 0;
    for (const { length } of text.trimEnd().split("\n")) {
      const line = { from, to: from + length, element: this.#root.appendChild(document.createElement("div")) };
      this.#lines.push(line);
      this.#paint(line);
      from += length + 1;
    }
  }

  setLabel(label: string): void {
    this.#root.ariaLabel = label;
  }

  setMarks(marks: Mark[]): void {
    const changed = [...this.#marks, ...marks];
    const running = marks.find((mark) => mark.badges.length > 0);
    const hasMoved = running?.from !== this.#marks.find((mark) => mark.badges.length > 0)?.from;
    this.#marks = marks;
    for (const line of this.#lines) {
      if (changed.some((mark) => mark.from <= line.to && mark.to >= line.from)) this.#paint(line);
    }
    if (running && hasMoved) this.#reveal(running.from);
  }

  destroy(): void {
    this.#root.remove();
  }

  #paint({ from, to, element }: Line): void {
    const classAt = (offset: number): string => {
      const marks = this.#marks.filter((mark) => mark.from <= offset && offset < mark.to);
      return [this.#colours[offset], ...marks.map((mark) => mark.className)].join(" ");
    };
    element.replaceChildren();
    for (let start = from, end = from + 1; end <= to; end++) {
      // A run also ends with the indentation, so that its offset is that of the code in it.
      const endsIndent = this.#text[end] !== " " && this.#text[start] === " " && start === from;
      if (end < to && !endsIndent && classAt(end) === classAt(start)) continue;
      const run = span(classAt(start), this.#text.slice(start, end));
      run.dataset.offset = String(start);
      element.append(run);
      start = end;
    }
    for (const text of this.#marks.flatMap((mark) => (from <= mark.from && mark.from <= to ? mark.badges : []))) {
      const badge = element.appendChild(span("code-badge", ""));
      badge.dataset.text = text;
      badge.ariaHidden = "true";
    }
  }

  /** Unlike `scrollIntoView`, this cannot scroll the host page. */
  #reveal(offset: number): void {
    const top = this.#lines.find((line) => line.to >= offset)?.element.offsetTop ?? 0;
    const { scrollTop, clientHeight } = this.#root;
    if (top < scrollTop || top > scrollTop + clientHeight - 24) this.#root.scrollTop = top - clientHeight / 3;
  }
}

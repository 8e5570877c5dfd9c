// The editor as Rust sees it: a plain text area at once, and CodeMirror in its place when that has loaded.

/** Offsets are in UTF-16 code units. */
export interface Mark {
  from: number;
  to: number;
  className: string;
  /** Short labels drawn after the marked code. */
  badges: string[];
}

export interface Listeners {
  edit(text: string): void;
  point(offset: number | undefined): void;
  pick(offset: number): void;
}

export interface Surface {
  setText(text: string): void;
  setLabel(label: string): void;
  setMarks(marks: Mark[]): void;
  destroy(): void;
}

export class Editor implements Surface {
  /** Lets a page show something lighter where the code is only read. */
  static standIn?: (parent: HTMLElement, listeners: Listeners) => Surface | undefined;

  #surface: Surface;
  #marks: Mark[] = [];
  #pending: Mark[] = [];
  /** Texts that were typed and have not yet come back through `setText`. */
  #typed: string[] = [];

  constructor(parent: HTMLElement, report: Listeners["edit"], point: Listeners["point"], pick: Listeners["pick"]) {
    const edit = (text: string): void => {
      this.#typed.push(text);
      report(text);
    };
    const standIn = Editor.standIn?.(parent, { edit, point, pick });
    if (standIn) {
      this.#surface = standIn;
      return;
    }
    const area = document.createElement("textarea");
    area.className = "plain-code";
    area.spellcheck = false;
    area.autocapitalize = "off";
    area.addEventListener("input", (): void => edit(area.value));
    parent.append(area);
    this.#surface = {
      setText(text: string): void {
        if (area.value !== text) area.value = text;
      },
      setLabel: (label: string): void => area.setAttribute("aria-label", label),
      setMarks: (): void => undefined,
      destroy: (): void => area.remove(),
    };
    // If the download fails, the text area simply stays.
    this.#upgrade(area, { edit, point, pick }).catch(console.warn);
  }

  async #upgrade(area: HTMLTextAreaElement, listeners: Listeners): Promise<void> {
    let composed: Promise<unknown> | undefined;
    area.addEventListener("compositionstart", (): void => {
      composed = new Promise((resolve) => area.addEventListener("compositionend", resolve, { once: true }));
    });
    const { replaceArea } = await import("./codemirror");
    // Swapping in the middle of a Chinese word would leave its pinyin behind.
    await composed;
    if (!area.isConnected) return;
    this.#surface = replaceArea(area, listeners);
    this.#surface.setMarks(this.#marks);
  }

  setText(text: string): void {
    // A busy page renders late, and its echo of one keystroke must not undo the next.
    const echo = this.#typed.indexOf(text);
    this.#typed = echo < 0 ? [] : this.#typed.slice(echo + 1);
    if (echo < 0) this.#surface.setText(text);
  }

  setLabel(label: string): void {
    this.#surface.setLabel(label);
  }

  /** Adds a mark to those that `showMarks` will show. `badges` is separated by spaces. */
  addMark(from: number, to: number, className: string, badges: string): void {
    this.#pending.push({ from, to, className, badges: badges.split(" ").filter(Boolean) });
  }

  showMarks(): void {
    this.setMarks(this.#pending.splice(0));
  }

  setMarks(marks: Mark[]): void {
    this.#marks = marks;
    this.#surface.setMarks(marks);
  }

  destroy(): void {
    this.#surface.destroy();
  }
}

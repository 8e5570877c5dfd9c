/** The attributes of `<tickline-embed>`. Each can be changed while the widget is shown. */
export interface TicklineEmbedAttributes {
  /** Comma-separated: `chromium`, `firefox`, `node8`, `node10`, `node11`, `node24`, `node26`. */
  runtimes?: string;
  /** Defaults to the language of the surrounding page. */
  lang?: "en" | "zh";
  /** `auto`, the default, follows the surrounding page. */
  theme?: "auto" | "light" | "dark";
  /** The callback to start at, counted from 1. */
  step?: number | `${number}`;
  /** Plays once when it comes into view. */
  autoplay?: boolean;
  /** Hides the answer and asks the reader to guess the order. */
  quiz?: boolean;
  /** Lets the reader change the code. */
  editable?: boolean;
  /** Runs the code as an ES module. */
  module?: boolean;
}

/** Wraps a code block, and plays its code on several runtimes. It is driven by its attributes and children alone. */
export type TicklineEmbedElement = HTMLElement;

declare global {
  interface HTMLElementTagNameMap {
    "tickline-embed": TicklineEmbedElement;
  }
}

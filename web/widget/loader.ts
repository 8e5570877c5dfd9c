// <tickline-embed>: shows the author's code block until it nears the viewport, then swaps in the frame.

import type { FrameMessage, Show } from "./protocol";
import { readCode } from "./read-code";

const TAG = "tickline-embed";
const FRAME = new URL("embed.html", (document.currentScript as HTMLScriptElement).src);
const ATTRIBUTES = ["runtimes", "lang", "theme", "step", "autoplay", "quiz", "editable", "module"];
const TALLEST_FRAME = 4000;

// A constructed sheet needs no `style-src`. The frame's `color` is the host's text colour in a form whose first
// number is its lightness, and the transition reports each change, however the host switches its theme.
const styles = new CSSStyleSheet();
styles.replaceSync(
  ":host{display:block;margin:1em 0}:host([hidden]),.live slot{display:none}" +
    "div{position:relative}div:not(.live){min-height:420px}" +
    "iframe{display:block;width:100%;border:0;color:color-mix(in oklab,currentColor,currentColor);transition:color 1ms}" +
    "div:not(.live) iframe{position:absolute;top:0;opacity:0}",
);

class TicklineEmbed extends HTMLElement {
  static observedAttributes = ATTRIBUTES;

  private box = document.createElement("div");
  private frame?: HTMLIFrameElement;
  /** The last message sent, as text; `undefined` until the frame listens. */
  private sent?: string;
  private nearness = new IntersectionObserver(
    (entries: IntersectionObserverEntry[]): void => {
      if (entries.some((entry): boolean => entry.isIntersecting)) this.open();
    },
    { rootMargin: "200px" },
  );
  private edits = new MutationObserver((): void => this.send());

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [styles];
    root.append(this.box);
    this.box.append(document.createElement("slot"));
  }

  connectedCallback(): void {
    this.nearness.observe(this);
    this.edits.observe(this, { childList: true, characterData: true, subtree: true });
    addEventListener("message", this.receive);
  }

  disconnectedCallback(): void {
    this.nearness.disconnect();
    this.edits.disconnect();
    removeEventListener("message", this.receive);
    this.frame?.remove();
    this.frame = this.sent = undefined;
    this.box.className = "";
  }

  attributeChangedCallback(): void {
    this.send();
  }

  private open(): void {
    if (!this.frame && this.isConnected) {
      this.frame = Object.assign(document.createElement("iframe"), { src: FRAME.href, title: "Tickline", inert: true });
      this.frame.ontransitionend = (): void => this.send();
      this.box.append(this.frame);
    }
    // A theme that changed while the widget was hidden made no transition.
    this.send();
  }

  private receive = ({ source, origin, data }: MessageEvent<FrameMessage | undefined>): void => {
    const { frame } = this;
    if (!frame || source !== frame.contentWindow || origin !== FRAME.origin) return;
    if (data?.tickline === "ready") {
      this.sent = "";
      this.send();
    } else if (data?.tickline === "size" && data.height > 0) {
      frame.style.height = `${Math.min(data.height, TALLEST_FRAME)}px`;
      frame.inert = false;
      this.box.className = "live";
    }
  };

  private send(): void {
    if (!this.frame || this.sent === undefined) return;
    const attributes: Record<string, string> = {};
    for (const name of ATTRIBUTES) {
      const value = this.getAttribute(name);
      // React and Vue write a switch that is off as "false".
      if (value !== null && value !== "false") attributes[name] = value;
    }
    attributes.lang ||= this.closest("[lang]")?.getAttribute("lang") || navigator.language;
    if (attributes.theme !== "light" && attributes.theme !== "dark") {
      const textLightness = Number.parseFloat(getComputedStyle(this.frame).color.slice("oklab(".length));
      attributes.theme = textLightness > 0.6 ? "dark" : "light";
    }
    const message: Show = { tickline: "show", code: readCode(this), attributes };
    const text = JSON.stringify(message);
    if (text !== this.sent) this.frame.contentWindow?.postMessage(message, FRAME.origin);
    this.sent = text;
  }
}

// A page that lists several posts has the script tag once for each.
if (!customElements.get(TAG)) customElements.define(TAG, TicklineEmbed);

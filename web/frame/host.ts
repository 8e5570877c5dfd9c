// The frame's dealings with the page around it. A plain iframe has its snippet in its address and a fixed size;
// the widget's frame is told its snippet by the loader, and tells the loader its height.

import type { FrameMessage, Show } from "../widget/protocol";

/** A host that never answers, or no host at all, is shown the message for a missing link after this long. */
const LOADER_WAIT_MS = 3000;

export class Host {
  #isWidget = false;
  #height = 0;
  #sight?: IntersectionObserver;

  watch(show: (shown: string | Show) => void): void {
    addEventListener("hashchange", (): void => show(location.hash));
    if (location.hash || parent === window) {
      show(location.hash);
      return;
    }
    const giveUp = setTimeout(show, LOADER_WAIT_MS, "");
    addEventListener("message", ({ source, data }: MessageEvent<Show | undefined>): void => {
      if (source !== parent || data?.tickline !== "show") return;
      clearTimeout(giveUp);
      this.#isWidget = true;
      document.documentElement.classList.add("self-sized");
      show(data);
    });
    new ResizeObserver((): void => this.drawn()).observe(document.body);
    this.#tell({ tickline: "ready" });
  }

  whenSeen(play: () => void): void {
    this.#sight?.disconnect();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.#sight = new IntersectionObserver(
      (entries: IntersectionObserverEntry[]): void => {
        if (!entries.some((entry): boolean => entry.intersectionRatio >= 0.5)) return;
        this.#sight?.disconnect();
        play();
      },
      { threshold: 0.5 },
    );
    this.#sight.observe(document.body);
  }

  /** Called after each render too, because browsers hold back the observers of a frame that is out of sight. */
  drawn(): void {
    // Until there is a result, the author's code block is the better thing to show.
    if (!this.#isWidget || !document.querySelector(".frame-bar") || document.querySelector(".frame-loading")) return;
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    if (height !== this.#height) this.#tell({ tickline: "size", height });
    this.#height = height;
  }

  /** Only a plain iframe shows this: a widget that never reports a size leaves the author's code block in place. */
  reportFailure(): void {
    document.getElementById("load-failed")?.removeAttribute("hidden");
  }

  /** Any site may embed the frame, and these messages hold nothing private. */
  #tell(message: FrameMessage): void {
    parent.postMessage(message, "*");
  }
}

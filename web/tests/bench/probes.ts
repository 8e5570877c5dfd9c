/** Runs in the page, ahead of its own scripts. Every time is in milliseconds. */
export function installProbes() {
  /** Just after the next frame is painted. */
  const painted = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now());
      requestAnimationFrame(() => port2.postMessage(null));
    });

  /** When the page next matches `selector`, with its layout done. */
  const shown = (selector) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        document.body.getBoundingClientRect();
        resolve(performance.now());
      });
      observer.observe(document, { subtree: true, attributes: true, childList: true });
    });

  let onAsk = () => {};
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (...message) {
    onAsk();
    post.apply(this, message);
  };

  window.probes = {
    firstResult: shown(".lanes[data-state=fresh], .frame-lanes:not(.stale)"),

    /** Times the next run from when the debounce ends. */
    watchRun() {
      this.run = new Promise((resolve) => {
        onAsk = async () => {
          const asked = performance.now();
          const searched = shown(".lanes[data-state=fresh]:not(:has([data-search=running]))");
          const laidOut = (await shown(".lanes[data-state=fresh]")) - asked;
          resolve({ laidOut, painted: (await painted()) - asked, searched: (await searched) - asked });
        };
      });
    },

    /** From any moment between two frames. */
    async repaint() {
      await new Promise((resolve) => setTimeout(resolve, 20 + Math.random() * 17));
      const began = performance.now();
      return (await painted()) - began;
    },

    /** The main thread's work to draw the step at this share of the run. */
    async seek(share) {
      await painted();
      const scrubber = document.querySelector(".scrubber input");
      const [drawn, began] = [shown(".lanes"), performance.now()];
      scrubber.value = Math.round(scrubber.max * share);
      scrubber.dispatchEvent(new Event("input", { bubbles: true }));
      return (await drawn) - began;
    },

    /** How many of the next 60 Hz frames are missed, while `each` is called for the others. */
    async droppedFrames(frames, each = () => {}) {
      const first = await new Promise(requestAnimationFrame);
      let [drawn, due] = [0, 0];
      for (; due < frames; drawn++) {
        each();
        due = Math.round(((await new Promise(requestAnimationFrame)) - first) * 0.06);
      }
      return Math.max(0, due - drawn);
    },

    /** From a click in the Export menu until its file or text is handed to the browser. */
    publish(button) {
      const began = performance.now();
      return new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = navigator.clipboard.writeText = () => resolve(performance.now() - began);
        button.click();
      });
    },

    /** From each key to the frame that shows it. */
    keys: [],
  };
  addEventListener("keydown", async ({ timeStamp }) => probes.keys.push((await painted()) - timeStamp), true);
}

// Small browser services that would cost far more bytes as web-sys calls.

export function copyText(text: string): Promise<void> {
  // There is no clipboard on a plain http: site; the promise then rejects.
  return Promise.resolve().then(() => navigator.clipboard.writeText(text));
}

/** Changes the address without adding to the history. */
export function setFragment(fragment: string): void {
  if (location.hash.slice(1) === fragment) return;
  history.replaceState(history.state, "", location.pathname + location.search + (fragment && `#${fragment}`));
}

export function formatTime(ms: number, language: string): string {
  return new Date(ms).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

/** Calls `report` now and whenever the element's size changes. Returns the function that stops it. */
export function watchSize(element: Element, report: () => void): () => void {
  const observer = new ResizeObserver(report);
  observer.observe(element);
  return (): void => observer.disconnect();
}

/** Offers `handle` each key that the focused control has no use for. Returns the function that stops it. */
export function onTransportKey(handle: (key: string) => boolean): () => void {
  const listener = (event: KeyboardEvent): void => {
    const target = event.target as Element;
    const isTyping = target.closest(".editor, dialog, select, input:not([type=range])");
    const isPressing = event.key === " " && target.closest("button, summary");
    if (isTyping || isPressing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (handle(event.key)) event.preventDefault();
  };
  addEventListener("keydown", listener);
  return (): void => removeEventListener("keydown", listener);
}

export function isDark(): boolean {
  return getComputedStyle(document.documentElement).colorScheme === "dark";
}

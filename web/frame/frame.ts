// The frame's entry.

import init, { mountFrame } from "staged:tickline-app.js";
import wasm from "staged:tickline-app_bg.wasm";
import { Editor, type Listeners, type Surface } from "../glue/editor";
import { Host } from "./host";
import { Listing } from "./listing";

Editor.standIn = (parent: HTMLElement, listeners: Listeners): Surface | undefined => {
  if (parent.closest(".reading")) return new Listing(parent, listeners);
  // The reader has just pressed Edit.
  queueMicrotask((): void => parent.querySelector("textarea")?.focus({ preventScroll: true }));
  return undefined;
};

const host = new Host();
try {
  await init({ module_or_path: new URL(wasm, import.meta.url) });
  mountFrame(document.getElementById("app") as Element, host);
} catch (error) {
  host.reportFailure();
  throw error;
}

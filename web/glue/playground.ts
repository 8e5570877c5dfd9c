// The playground's entry: starts every download at once, then hands over to Rust.

import init, { mountPlayground } from "staged:tickline-app.js";
import wasm from "staged:tickline-app_bg.wasm";
import { fetchMessages, startWorkerEarly } from "./downloads";
import { sharedStore } from "./storage";

const preferences = sharedStore();
document.documentElement.dataset.theme = preferences.read("tickline.theme") ?? "";
// A guess: a link may name the other language.
fetchMessages(preferences.read("tickline.language") ?? navigator.language);
startWorkerEarly();

try {
  await init({ module_or_path: new URL(wasm, import.meta.url) });
  await mountPlayground(document.getElementById("app") as Element);
} catch (error) {
  document.getElementById("load-failed")?.removeAttribute("hidden");
  throw error;
}

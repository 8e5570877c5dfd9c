// Everything that the app's Rust imports; web/app/src declares the same list.

export { fetchJson, fetchMessages, loadExporters, startWorker } from "./downloads";
export { Editor } from "./editor";
export { followOutput, glide, steady } from "./motion";
export { copyText, formatTime, isDark, onTransportKey, setFragment, watchSize } from "./page";
export { sharedStore, tabStore } from "./storage";

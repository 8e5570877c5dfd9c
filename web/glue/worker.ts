// The worker's entry: passes messages to the engine, and lets newer ones in between its slices.

import init, { Engine } from "staged:tickline-worker.js";
import wasm from "staged:tickline-worker_bg.wasm";

const engine = init({ module_or_path: new URL(wasm, import.meta.url) }).then(() => new Engine());
// Unlike a timer, a message is never delayed.
const pause = new MessageChannel();
let stepping = false;

async function step(): Promise<void> {
  const reply = (await engine).step();
  stepping = reply !== undefined;
  if (reply) {
    postMessage(reply, { transfer: [reply.body.buffer] });
    pause.port2.postMessage(null);
  }
}

pause.port1.onmessage = step;

addEventListener("message", async ({ data }: MessageEvent): Promise<void> => {
  (await engine).accept(data);
  if (!stepping) {
    stepping = true;
    pause.port2.postMessage(null);
  }
});

// The page hears only of errors, and replaces the worker when it does.
addEventListener("unhandledrejection", (event: PromiseRejectionEvent): void => reportError(event.reason));

// The worker's entry: passes messages to the engine, and lets newer ones in between its slices.

import { type Engine, loadStarter, loadWhole } from "./engines";

const starter = loadStarter();
let whole: Engine | undefined;
let loading: Promise<void> | undefined;

let request: unknown;
/** The engine that has accepted `request`, if one has. */
let engine: Engine | undefined;
let stepping = false;
// Unlike a timer, a message is never delayed.
const pause = new MessageChannel();
const stepSoon = (): void => pause.port2.postMessage(null);

function completeEngine(): Promise<void> {
  loading ??= loadWhole().then(
    (loaded: Engine): void => {
      if (!stepping) loaded.warmUp();
      whole = loaded;
    },
    (error: unknown): never => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

async function work(): Promise<ReturnType<Engine["step"]>> {
  const partial = await starter;
  try {
    if (!engine) {
      engine = whole ?? partial;
      engine.accept(request);
    }
    return engine.step();
  } catch (trap) {
    // Firefox has a name of its own for a full stack. The instance is broken either way, so the page replaces it.
    if (trap instanceof Error && ["RangeError", "InternalError"].includes(trap.name)) {
      postMessage(false);
      return new Promise((): void => close());
    }
    if (engine !== partial) throw trap;
    // The starter lacks some code. A run depends only on its request, so the whole engine can begin it again.
    postMessage(null);
    await completeEngine();
    engine = undefined;
    return work();
  }
}

pause.port1.onmessage = async (): Promise<void> => {
  const reply = await work();
  stepping = reply !== undefined;
  if (reply) {
    postMessage(reply, { transfer: [reply.body.buffer] });
    if (engine?.restMs) setTimeout(stepSoon, engine.restMs);
    else stepSoon();
  } else if (self.name === "editing") {
    // So that no edit waits for the network. A failure matters only once the rest is needed.
    completeEngine().catch(console.warn);
  }
};

addEventListener("message", ({ data }: MessageEvent): void => {
  [request, engine] = [data, undefined];
  if (!stepping) {
    stepping = true;
    stepSoon();
  }
});

// The page hears only of errors, and replaces the worker when it does.
addEventListener("unhandledrejection", (event: PromiseRejectionEvent): void => reportError(event.reason));

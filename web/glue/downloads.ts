// What loads behind the page: the engine, the messages, the lessons and the exporters.

import english from "messages:en";
import chinese from "messages:zh";
import { beside, download } from "./files";

const messages = new Map<string, Promise<string>>();

export function fetchMessages(language: string): Promise<string> {
  const address = language.startsWith("zh") ? chinese : english;
  const text = messages.get(address) ?? download(beside(address)).then((response) => response.text());
  messages.set(address, text);
  text.catch(() => messages.delete(address));
  return text;
}

/** `address` is from the site's root. */
export async function fetchJson(address: string): Promise<unknown> {
  return (await download(beside(`../${address}`))).json();
}

export async function loadExporters(): Promise<unknown> {
  return (await import("../export/export")).load();
}

let early: Worker | undefined;
/** The worker of a page that is there to be edited fetches the rest of the engine before it is needed. */
let name = "reading";

export function startWorker(): Worker {
  const worker = early ?? new Worker(beside(WORKER_FILE), { type: "module", name });
  early = undefined;
  return worker;
}

/** Starts the engine's download before the app is there to ask for it. */
export function startWorkerEarly(): void {
  name = "editing";
  early = startWorker();
  // Nobody else is listening yet, so a worker that fails now must not be handed over.
  early.addEventListener("error", (): void => {
    early = undefined;
  });
}

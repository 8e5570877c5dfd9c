// Runs each snippet on a new instance of the engine, as a page's first request does. See src/rehearsal.rs.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";

/** A long search uses nothing new. */
const MOST_SLICES = 40;

const [bindings, wasm, markBytes] = process.argv.slice(2);
const address = `data:text/javascript,${encodeURIComponent(readFileSync(bindings, "utf8"))}`;
const module = new WebAssembly.Module(readFileSync(wasm));
const [replies, marks] = [[], new Set()];
globalThis.postMessage = () => {};

for (const source of await json(process.stdin)) {
  // Bindings serve one instance, so each needs an address of its own.
  const { initSync, Engine, request } = await import(`${address}#${replies.length}`);
  const { memory } = initSync({ module });
  // With a clock that only counts, a busy machine builds the same starter as an idle one.
  let now = 0;
  Date.now = () => (now += 3);
  const [engine, hash] = [new Engine(), createHash("sha1")];
  // The second request is what an edit sends.
  for (const slices of [MOST_SLICES, 1]) {
    engine.accept(request(source));
    for (let slice = 0; slice < slices; slice++) hash.update(engine.step()?.body ?? "").update(`${engine.restMs}`);
  }
  engine.free();
  replies.push(hash.digest("hex"));
  const bottom = Buffer.from(memory.buffer, 0, Number(markBytes));
  for (let at = bottom.indexOf(1); at >= 0; at = bottom.indexOf(1, at + 1)) marks.add(at);
}
// Left to end by itself after running the engine, Node 20 can spin for ever.
process.stdout.write(JSON.stringify({ replies, marks: [...marks] }), () => process.exit());

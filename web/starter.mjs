// Splits the engine's wasm in two, so that a first result need not wait for all of it.
//
// The starter is the engine with every function that common snippets never call blanked to zeros, which trap and
// compress to nothing. The rest holds what was blanked. `web/glue/engines.ts` puts the two together again.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** What these call is in the starter. */
const COMMON = [
  "web/worker/rehearsal",
  "crates/lessons/snippets",
  ...["await", "immediates", "promises", "races", "reported", "ticks", "timers"].map((name) => `tests/cases/${name}`),
];
/** A long search calls nothing new. */
const MOST_SLICES = 40;
const HEADER_BYTES = 8;
const CODE_SECTION = 10;
const I32_CONST = 0x41;
const I32_STORE8 = 0x3a;

/** LEB128 at its full width, which reads the same signed and unsigned. */
const leb = (number) => Buffer.from([0, 7, 14, 21, 28].map((shift) => ((number >> shift) & 127) | (shift < 28 && 128)));

/** The offsets of the code section, and of each function's locals (`start`), instructions (`code`) and `end`. */
function findCode(wasm) {
  let at = HEADER_BYTES;
  const number = () => (wasm[at] < 128 ? wasm[at++] : (wasm[at++] & 127) + 128 * number());
  const sized = () => {
    const size = number();
    return { start: at, end: at + size };
  };
  while (wasm[at++] !== CODE_SECTION) at = sized().end;
  const section = { start: at, end: sized().end };
  const functions = Array.from({ length: number() }, () => {
    const body = sized();
    // Each group of locals is a count and a one-byte type.
    for (let groups = number(); groups > 0; groups--, at++) number();
    const code = at;
    at = body.end;
    return { ...body, code };
  });
  return { section, functions };
}

/** Makes function N set byte N of the memory, which is the far end of a stack that never gets so deep. */
function withMarks(wasm, { section, functions }) {
  const bodies = functions.flatMap(({ start, code, end }, index) => {
    const mark = Buffer.from([I32_CONST, ...leb(index), I32_CONST, 1, I32_STORE8, 0, 0]);
    return [leb(end - start + mark.length), wasm.subarray(start, code), mark, wasm.subarray(code, end)];
  });
  const code = Buffer.concat([leb(functions.length), ...bodies]);
  return Buffer.concat([wasm.subarray(0, section.start), leb(code.length), code, wasm.subarray(section.end)]);
}

/** Runs the common snippets, and gives the memory with its marks. */
async function rehearse(bindings, module) {
  const { initSync, Engine, request } = await import(`data:text/javascript,${encodeURIComponent(bindings)}`);
  const { memory } = initSync({ module });
  // With a clock that only counts, a busy machine builds the same starter as an idle one.
  let now = 0;
  Date.now = () => (now += 3);
  globalThis.postMessage = () => {};
  const engine = new Engine();
  const files = COMMON.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  for (const file of files.filter((name) => name.endsWith("js")).sort()) {
    engine.accept(request(readFileSync(file, "utf8")));
    for (let slices = 0; slices < MOST_SLICES && engine.step(); slices++);
  }
  engine.free();
  return new Uint8Array(memory.buffer);
}

const [site, profile] = [process.env.TRUNK_STAGING_DIR, process.env.TRUNK_PROFILE];
const starter = readFileSync(join(site, "tickline-worker_bg.wasm"));
const rest = [];
// A debug build is too slow to rehearse, so its starter is whole.
if (profile === "release") {
  const layout = findCode(starter);
  const called = await rehearse(readFileSync(join(site, "tickline-worker.js"), "utf8"), withMarks(starter, layout));
  for (const { start, end } of layout.functions.filter((_, index) => !called[index])) {
    // Zeros read as no locals and `unreachable`. The last byte, `end`, stays.
    const body = starter.subarray(start, end - 1);
    const place = Buffer.alloc(8);
    place.writeUInt32LE(start, 0);
    place.writeUInt32LE(body.length, 4);
    rest.push(place, Buffer.from(body));
    body.fill(0);
  }
}
writeFileSync(join(site, "tickline-worker-starter.wasm"), starter);
// It is no module, but under this name hosts compress it.
writeFileSync(join(site, "tickline-worker-rest.wasm"), Buffer.concat(rest));
// Left to end by itself after running the engine, Node 20 can spin for ever.
process.exit();

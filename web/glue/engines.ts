// The engine's two forms: the starter, which lacks what is rarely used, and the whole. See `crates/starter`.

// Bindings serve one instance, so each form has a copy of its own.
import initStarter, { Engine as Starter } from "staged:tickline-worker.js";
import initWhole, { Engine } from "staged:tickline-worker.js?whole";
import restFile from "staged:tickline-worker-rest.wasm";
import starterFile from "staged:tickline-worker-starter.wasm";
import { beside, download } from "./files";

export type { Engine };

const bytesOf = async (file: string): Promise<ArrayBuffer> => (await download(beside(file))).arrayBuffer();
const starterBytes = bytesOf(starterFile);

export async function loadStarter(): Promise<Engine> {
  await initStarter({ module_or_path: await starterBytes });
  return new Starter();
}

/** `crates/starter/src/splice.rs` has the form of the rest. */
export async function loadWhole(): Promise<Engine> {
  const [starter, rest] = [new Uint8Array(await starterBytes), new Uint8Array(await bytesOf(restFile))];
  const numbers = new DataView(rest.buffer);
  const count = numbers.getUint32(0, true);
  const wasm = new Uint8Array(starter.length + rest.length);
  let [inStarter, inRest, length] = [0, 4 + 12 * count, 0];
  const append = (piece: Uint8Array): void => {
    wasm.set(piece, length);
    length += piece.length;
  };
  for (let splice = 0; splice < count; splice++) {
    const column = (nth: number): number => numbers.getUint32(4 + 4 * (nth * count + splice), true);
    append(starter.subarray(inStarter, inStarter + column(0)));
    append(rest.subarray(inRest, inRest + column(2)));
    inStarter += column(0) + column(1);
    inRest += column(2);
  }
  append(starter.subarray(inStarter));
  await initWhole({ module_or_path: wasm.subarray(0, length) });
  return new Engine();
}

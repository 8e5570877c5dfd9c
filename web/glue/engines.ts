// The engine's two forms: the starter, which lacks the rarely used functions, and the whole. See `web/starter.mjs`.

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

/** The rest is a list of pieces, each after its offset and its length. */
export async function loadWhole(): Promise<Engine> {
  const wasm = new Uint8Array(await starterBytes);
  const rest = new DataView(await bytesOf(restFile));
  for (let at = 0; at < rest.byteLength; ) {
    const piece = new Uint8Array(rest.buffer, at + 8, rest.getUint32(at + 4, true));
    wasm.set(piece, rest.getUint32(at, true));
    at += 8 + piece.length;
  }
  await initWhole({ module_or_path: wasm });
  return new Engine();
}

// What web/bundle.mjs supplies. Addresses are relative to the bundle that imports them.

declare const WORKER_FILE: string;

declare module "messages:*" {
  const address: string;
  export default address;
}

declare module "*.wasm" {
  const address: string;
  export default address;
}

declare module "staged:tickline-app.js" {
  export default function init(options: { module_or_path: URL }): Promise<unknown>;
  export function mountPlayground(root: Element): Promise<void>;
  export function mountFrame(root: Element, host: unknown): void;
}

declare module "staged:tickline-worker.js*" {
  export default function init(options: { module_or_path: BufferSource }): Promise<unknown>;
  export class Engine {
    readonly restMs: number;
    warmUp(): void;
    accept(envelope: unknown): void;
    step(): { run: number; body: Uint8Array<ArrayBuffer> } | undefined;
  }
}

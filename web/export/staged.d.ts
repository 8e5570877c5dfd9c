// The bindings of src/lib.rs, which web/bundle.mjs supplies.

declare module "staged:tickline-export.js" {
  export default function init(options: { module_or_path: URL }): Promise<unknown>;

  export interface Picture {
    svg: string;
    width: number;
    height: number;
    delay: number;
  }

  interface Gif {
    push(rgba: Uint8Array, delay: number): void;
    finish(): Uint8Array<ArrayBuffer>;
  }

  export class Exporter {
    constructor(exhibit: unknown);
    widget(): string;
    iframe(): string;
    markdown(): string;
    still(): Picture;
    animated(): string;
    frames(): Picture[];
    gif(width: number, height: number): Gif;
    free(): void;
  }
}

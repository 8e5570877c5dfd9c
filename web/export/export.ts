// The exporters' entry: turns their SVG into PNG and GIF on a canvas, and hands files to the browser.

import init, { Exporter, type Picture } from "staged:tickline-export.js";
import wasm from "staged:tickline-export_bg.wasm";

/** Safari on a phone draws nothing on a larger canvas. */
const MAX_PIXELS = 4096 * 4096;
const SVG = "image/svg+xml";

async function rasterise({ svg, width, height }: Picture, scale: number): Promise<OffscreenCanvasRenderingContext2D> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: SVG }));
  await image.decode().finally((): void => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  // With transparency, text is smoothed in grey, without the coloured fringes that suit only one screen.
  const context = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return context;
}

async function png(exporter: Exporter): Promise<Blob> {
  const picture = exporter.still();
  const scale = picture.width * picture.height * 4 <= MAX_PIXELS ? 2 : 1;
  return (await rasterise(picture, scale)).canvas.convertToBlob({ type: "image/png" });
}

async function gif(exporter: Exporter): Promise<Blob> {
  const frames = exporter.frames();
  const { width, height } = frames[0] as Picture;
  const encoder = exporter.gif(width, height);
  for (const frame of frames) {
    const { data } = (await rasterise(frame, 1)).getImageData(0, 0, width, height);
    encoder.push(new Uint8Array(data.buffer), frame.delay);
  }
  return new Blob([encoder.finish()], { type: "image/gif" });
}

const FILES = {
  "tickline.png": png,
  "tickline.gif": gif,
  "tickline.svg": (exporter: Exporter): Blob => new Blob([exporter.still().svg], { type: SVG }),
  "tickline-animated.svg": (exporter: Exporter): Blob => new Blob([exporter.animated()], { type: SVG }),
};

/** `web/app/src/publish/exporters.rs` declares the same methods. */
const exporters = {
  /** The widget's HTML, the iframe's, and Markdown. */
  texts(exhibit: unknown): string[] {
    const exporter = new Exporter(exhibit);
    const texts = [exporter.widget(), exporter.iframe(), exporter.markdown()];
    exporter.free();
    return texts;
  },

  async save(exhibit: unknown, name: keyof typeof FILES): Promise<void> {
    const exporter = new Exporter(exhibit);
    const href = URL.createObjectURL(await FILES[name](exporter));
    exporter.free();
    Object.assign(document.createElement("a"), { href, download: name }).click();
    // Safari reads the address some time after the click.
    setTimeout(URL.revokeObjectURL, 60_000, href);
  },
};

export async function load(): Promise<typeof exporters> {
  await init({ module_or_path: new URL(wasm, import.meta.url) });
  return exporters;
}

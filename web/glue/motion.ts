// Makes chips travel: each glides from where it was to where the new render put it.

interface Place {
  x: number;
  y: number;
  chip: HTMLElement;
}

const lastPlaces = new WeakMap<HTMLElement, Map<string, Place>>();
const tallest = new WeakMap<HTMLElement, number>();
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Call after each render. The chips of each `.board` carry a `data-chip` that stays with their callback. */
export function glide(root: HTMLElement, duration: number): void {
  for (const board of root.querySelectorAll<HTMLElement>(".board")) glideOn(board, duration);
}

function glideOn(board: HTMLElement, duration: number): void {
  const before = lastPlaces.get(board) ?? new Map<string, Place>();
  const now = new Map<string, Place>();
  // Offsets, unlike rectangles, ignore scrolling and glides that are under way.
  for (const chip of board.querySelectorAll<HTMLElement>("[data-chip]")) {
    now.set(chip.dataset.chip ?? "", { x: chip.offsetLeft, y: chip.offsetTop, chip });
  }
  lastPlaces.set(board, now);
  if (duration === 0 || reducedMotion.matches) return;

  const timing = { duration, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
  // A new callback comes out of the one that is running, which is the first chip.
  const [running] = now.values();
  for (const [key, { x, y, chip }] of now) {
    const known = before.get(key);
    const from = known ?? running;
    if (!from || (known?.x === x && known.y === y)) continue;
    const translate = [`${from.x - x}px ${from.y - y}px`, "0 0"];
    chip.animate(known ? { translate } : { translate, opacity: [0, 1], scale: [0.6, 1] }, timing);
  }
  for (const [key, place] of before) {
    if (!now.has(key)) fadeOut(board, place, timing);
  }
}

function fadeOut(board: HTMLElement, { x, y, chip }: Place, timing: KeyframeAnimationOptions): void {
  const ghost = chip.cloneNode(true) as HTMLElement;
  ghost.removeAttribute("data-chip");
  ghost.inert = true;
  Object.assign(ghost.style, { position: "absolute", left: `${x}px`, top: `${y}px` });
  board.querySelector(".ghosts")?.append(ghost);
  ghost.animate({ opacity: [0.8, 0, 0], translate: ["0 0", "56px 0"] }, timing).onfinish = (): void => ghost.remove();
}

/** Lets each `data-steady` element grow but not shrink until `reset`, so that stepping does not shake the layout. */
export function steady(root: HTMLElement, reset: boolean): void {
  const elements = [...root.querySelectorAll<HTMLElement>("[data-steady]")];
  for (const element of reset ? elements : []) {
    if (tallest.delete(element)) element.style.minHeight = "";
  }
  for (const [element, height] of elements.map((each) => [each, each.offsetHeight] as const)) {
    const least = tallest.get(element) ?? 0;
    // Only where it has shrunk, as any change costs another layout.
    if (height < least) element.style.minHeight = `${least}px`;
    else tallest.set(element, height);
  }
}

/** Scrolls a table of outputs to the line being printed. `scrollIntoView` would move the page as well. */
export function followOutput(root: HTMLElement): void {
  const outputs = root.querySelector(".outputs");
  const row = outputs?.querySelector(".current")?.closest("tr");
  if (!outputs || !row) return;
  const margin = outputs.clientHeight / 3;
  const lowest = row.offsetTop + row.offsetHeight + margin - outputs.clientHeight;
  outputs.scrollTop = Math.min(Math.max(outputs.scrollTop, lowest), row.offsetTop - margin);
}

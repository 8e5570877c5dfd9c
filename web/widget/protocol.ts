// What the loader and the frame say to each other. A host may cache or copy the loader, so fields are only ever added.

/** The loader's message: what to show. It is sent again whenever any of it changes. */
export interface Show {
  tickline: "show";
  code: string;
  /** The element's attributes as written, with `lang` and `theme` filled in from the host page. */
  attributes: Record<string, string>;
}

export type FrameMessage = { tickline: "ready" } | { tickline: "size"; height: number };

// The frame's entry.

import init, { mountFrame } from "staged:tickline-app.js";
import wasm from "staged:tickline-app_bg.wasm";
import { Editor, type Listeners, type Surface } from "../glue/editor";
import { Host } from "./host";
import { Listing } from "./listing";

Editor.standIn = (parent: HTMLElement, listeners: Listeners): Surface | undefined =>
  parent.closest(".reading") ? new Listing(parent, listeners) : undefined;

await init({ module_or_path: new URL(wasm, import.meta.url) });
mountFrame(document.body, new Host());

// Trunk's last step: bundles its output with the glue and styles, and points each page at the results.
//
// Pages name their sources (`web/glue/playground.ts`), and `staged:FILE` is a file that Trunk has built. Everything
// lands in assets/ under a name made from its content, so a cache can never mix two releases.

import { execSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";

const site = process.env.TRUNK_STAGING_DIR;
const PAGES = ["index.html", "embed.html"];
const SOURCE = /"((?:web\/|staged:)[^"]+)"/g;

if (!existsSync("node_modules")) execSync("npm ci", { stdio: "inherit" });
const esbuild = await import("esbuild");

const locate = (name) => (name.startsWith("staged:") ? join(site, name.slice("staged:".length)) : resolve(name));

/** `messages:en` is the address of one file with all of a language's Fluent messages. */
function joinMessages(language) {
  const folders = ["crates/draw/messages", "web/messages"].map((folder) => join(folder, language));
  const files = folders.flatMap((folder) => readdirSync(folder).map((file) => join(folder, file)));
  return files.map((file) => readFileSync(file, "utf8").replace(/^#.*\n/gm, "")).join("\n");
}

const sources = {
  name: "sources",
  setup(build) {
    build.onResolve({ filter: /^tickline:glue$/ }, () => ({ path: resolve("web/glue/index.ts") }));
    build.onResolve({ filter: /^staged:/ }, ({ path }) => {
      // A suffix such as `?whole` asks for another copy of the module.
      const [name, suffix] = path.split(/(?=\?)/);
      return { path: locate(name), suffix };
    });
    build.onResolve({ filter: /^messages:/ }, ({ path }) => ({ path: `${path.split(":")[1]}.txt`, namespace: "ftl" }));
    build.onLoad({ filter: /./, namespace: "ftl" }, ({ path }) => ({
      contents: joinMessages(basename(path, ".txt")),
      loader: "file",
    }));
  },
};

/** Each source's address from the site's root. */
const addresses = new Map();

async function bundle(entryPoints, options) {
  const { metafile } = await esbuild.build({
    entryPoints,
    outdir: join(site, "assets"),
    entryNames: "[name]-[hash]",
    bundle: true,
    format: "esm",
    target: "es2022",
    charset: "utf8",
    minify: process.env.TRUNK_PROFILE === "release",
    loader: { ".wasm": "file" },
    plugins: [sources],
    metafile: true,
    // wasm-bindgen lists the glue once for each function that it imports directly.
    logOverride: { "duplicate-object-key": "silent" },
    ...options,
  });
  for (const [output, { entryPoint, inputs }] of Object.entries(metafile.outputs)) {
    const source = output.endsWith(".wasm") ? Object.keys(inputs)[0] : entryPoint;
    if (source) addresses.set(resolve(source), relative(site, output).replaceAll("\\", "/"));
  }
}

execSync("cargo run --quiet --package tickline-starter", { stdio: "inherit" });
await bundle(["web/glue/worker.ts"]);
// Other people's pages name the widget's loader, so its address never changes.
await bundle({ embed: "web/widget/loader.ts" }, { outdir: site, entryNames: "[name]", format: "iife", minify: true });

// Told to inject no script, Trunk leaves the app's own link in the page.
const readPage = (page) => readFileSync(page, "utf8").replace(/<link data-trunk[^>]*>/, "");
const pages = PAGES.map((name) => join(site, name)).map((page) => [page, readPage(page)]);
const named = pages.flatMap(([, html]) => Array.from(html.matchAll(SOURCE), ([, name]) => name));
await bundle([...new Set(named.filter((name) => name.startsWith("web/")))], {
  splitting: true,
  define: { WORKER_FILE: JSON.stringify(basename(addresses.get(resolve("web/glue/worker.ts")))) },
});

for (const [page, html] of pages) {
  writeFileSync(
    page,
    html.replace(SOURCE, (_, name) => `"${addresses.get(locate(name))}"`),
  );
}
for (const file of readdirSync(site).filter((name) => /^tickline[-_](app|worker|export)/.test(name)))
  rmSync(join(site, file));

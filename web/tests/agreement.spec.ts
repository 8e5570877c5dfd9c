import { execFileSync } from "node:child_process";
import { expect, test } from "./support/playground";

test("the wasm engine gives the same traces as the native one, byte for byte", async ({ app, page }) => {
  // The first run compiles the native engine.
  test.setTimeout(20 * 60_000);
  const printed = execFileSync("cargo", ["run", "--quiet", "--example", "native_replies"], { maxBuffer: 2 ** 28 });
  const exchanges = JSON.parse(printed.toString());
  expect(exchanges.length).toBeGreaterThan(100);

  await app.settled();
  const differing = await page.evaluate(
    async ([address, json]) => {
      const worker = new Worker(address, { type: "module" });
      const ask = (run, request) =>
        new Promise((resolve, reject) => {
          worker.onerror = (error) => reject(new Error(error.message));
          // `Reply::Working` is a single byte.
          worker.onmessage = ({ data }) => data?.run === run && data.body.length > 1 && resolve(data.body);
          worker.postMessage({ run, body: Uint8Array.from(request) });
        });
      const found = [];
      for (const [run, { name, request, reply }] of JSON.parse(json).entries()) {
        const body = await ask(run, request);
        if (String(body) === String(reply)) continue;
        const at = reply.findIndex((byte, index) => byte !== body[index]);
        const excerpt = (bytes) => `${bytes.length} bytes, from ${at}: ${bytes.slice(at, at + 40)}`;
        found.push({ name, native: excerpt(reply), wasm: excerpt(body) });
      }
      return found;
    },
    [page.workers()[0].url(), printed.toString()],
  );
  expect(differing).toEqual([]);
});

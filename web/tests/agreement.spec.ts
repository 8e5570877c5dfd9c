import { execFileSync } from "node:child_process";
import { expect, test } from "./support/playground";

test("the starter and the whole wasm engine give the same traces as the native one, byte for byte", async ({
  app,
  page,
}) => {
  // The first run compiles the native engine.
  test.setTimeout(20 * 60_000);
  const printed = execFileSync("cargo", ["run", "--quiet", "--example", "native_replies"], { maxBuffer: 2 ** 28 });
  const exchanges = JSON.parse(printed.toString());
  expect(exchanges.length).toBeGreaterThan(100);

  await app.settled();
  const answers = await page.evaluate(
    async ([address, json]) => {
      // A new worker for each, so that the starter gets every one first.
      const ask = (request) =>
        new Promise((resolve, reject) => {
          const worker = new Worker(address, { type: "module" });
          let neededRest = false;
          worker.onerror = (error) => reject(new Error(error.message));
          worker.onmessage = ({ data }) => {
            neededRest ||= data === null;
            // `Reply::Working` is a single byte.
            if (!(data?.body?.length > 1)) return;
            worker.terminate();
            resolve({ body: String(data.body), neededRest });
          };
          worker.postMessage({ run: 1, body: Uint8Array.from(request) });
        });
      const answers = [];
      for (const { request } of JSON.parse(json)) answers.push(await ask(request));
      return answers;
    },
    [page.workers()[0].url(), printed.toString()],
  );
  const differing = exchanges.filter(({ reply }, index) => String(reply) !== answers[index].body);
  expect(differing.map(({ name }) => name)).toEqual([]);
  for (const neededRest of [false, true]) {
    expect(answers.filter((answer) => answer.neededRest === neededRest).length).toBeGreaterThan(5);
  }
});

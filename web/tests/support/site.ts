import { once } from "node:events";
import { createServer } from "node:http";
import { resolve } from "node:path";
import sirv from "sirv";

export const DIST = resolve(process.env.TICKLINE_DIST ?? "dist");
const SUB_PATH = "/some/sub/path/";

/** Serves the built site from a sub-path on loopback, with no special headers. */
export async function serveSite(onSent = () => {}) {
  const files = sirv(DIST, { dev: true, etag: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(SUB_PATH)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length - 1);
    response.on("finish", () => onSent(request, response));
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
    close: () => server.close().closeAllConnections(),
  };
}

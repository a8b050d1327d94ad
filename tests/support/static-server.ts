// A plain file host, as strict as the least helpful real one: a sub-path, no special headers,
// no byte ranges and no fallback to index.html.
import { once } from "node:events";
import { createReadStream, existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, resolve, sep } from "node:path";
import { pipeline } from "node:stream/promises";

const SUB_PATH = "/some/sub-path/";

const CONTENT_TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface StaticServer {
  /** The site's address, ending in a slash. */
  url: string;
  close(): Promise<void>;
}

/** The built site: `SEAT_SITE_DIR`, or else `dist/`. */
export function siteDirectory(): string {
  return resolve(process.env.SEAT_SITE_DIR || join(import.meta.dirname, "../../dist"));
}

/** Serves a built site on localhost. Port 0 takes any free one. */
export async function serveSite(
  directory = siteDirectory(),
  port = 0,
  headers: Record<string, string> = {},
): Promise<StaticServer> {
  const root = resolve(directory);
  if (!existsSync(join(root, "index.html"))) {
    throw new Error(`There is no site in ${root}. Run ./dev dist, or set SEAT_SITE_DIR.`);
  }
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(headers)));
    sendFile(root, request, response).catch(() => {
      if (response.headersSent) response.destroy();
      else response.writeHead(404).end("Not found");
    });
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

async function sendFile(root: string, request: IncomingMessage, response: ServerResponse) {
  const path = decodeURIComponent(new URL(request.url ?? "/", "http://127.0.0.1").pathname);
  const file = join(root, path.slice(SUB_PATH.length), path.endsWith("/") ? "index.html" : "");
  if (!path.startsWith(SUB_PATH) || !file.startsWith(root + sep)) {
    throw new Error(`${path} is outside the site`);
  }
  const status = await stat(file);
  if (!status.isFile()) throw new Error(`${path} is not a file`);
  response.writeHead(200, {
    "content-type": CONTENT_TYPES[extname(file)] ?? "application/octet-stream",
    "content-length": status.size,
  });
  if (request.method === "HEAD") response.end();
  else await pipeline(createReadStream(file), response);
}

// A stand-in for the Hugging Face hub. As the real one does, it redirects to a file server of
// another origin, which fails preflights.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { test as base } from "./app.ts";
import { launchOptions } from "./browser.ts";
import { siteDirectory } from "./static-server.ts";

const HUB = "huggingface.co";
const FILE_SERVER = "files.hub.test";
/** How far into a response it drops or stalls. */
export const PART_BYTES = 20_000_000;

/** A number is a status. */
type Fault = "drops" | "stalls" | "ignores ranges" | "flips a bit" | number;

class Hub {
  /** For the next requests for weights, in turn. */
  faults: Fault[] = [];
  requests: IncomingMessage[] = [];
  /** Ends a stall. */
  goOn = () => {};

  /** Where each request for weights began. */
  starts(): number[] {
    return this.requests.filter(isForWeights).map(startOf);
  }

  async answer(request: IncomingMessage, response: ServerResponse) {
    // Chromium's own services end up here too.
    if (![HUB, FILE_SERVER].includes(request.headers.host ?? "")) return response.destroy();
    this.requests.push(request);
    if (request.method !== "GET") return response.writeHead(403).end();
    response.setHeader("access-control-allow-origin", "*");
    if (request.headers.host === HUB) {
      return response.writeHead(302, { location: `https://${FILE_SERVER}${request.url}` }).end();
    }
    const fault = isForWeights(request) ? this.faults.shift() : undefined;
    if (typeof fault === "number") return response.writeHead(fault).end();

    const file = await readFile(join(siteDirectory(), "models", request.url ?? ""));
    if (fault === "flips a bit") file[PART_BYTES] ^= 1;
    const start = fault === "ignores ranges" ? 0 : startOf(request);
    const range = start > 0 && {
      "content-range": `bytes ${start}-${file.length - 1}/${file.length}`,
    };
    response.writeHead(range ? 206 : 200, { "content-length": file.length - start, ...range });
    await new Promise((sent) => response.write(file.subarray(start, start + PART_BYTES), sent));
    if (fault === "drops") return response.socket?.end();
    if (fault === "stalls") {
      await new Promise<void>((goOn) => {
        this.goOn = goOn;
      });
    }
    return response.end(file.subarray(start + PART_BYTES));
  }
}

function isForWeights({ headers, url }: IncomingMessage): boolean {
  return headers.host === FILE_SERVER && !url?.endsWith(".json");
}

function startOf({ headers }: IncomingMessage): number {
  return Number(headers.range?.match(/^bytes=(\d+)-$/)?.[1] ?? 0);
}

/** Its browser takes every host name to mean the stand-in, so no request can leave this machine. */
export const test = base.extend<{ hub: Hub }, { hubServer: { hub: Hub; port: number } }>({
  hubServer: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures off this pattern.
    async ({}, use) => {
      const make = "req -x509 -newkey rsa:2048 -nodes -subj /CN=hub -keyout - -out -";
      const pem = execFileSync("openssl", make.split(" "), { stdio: "pipe" });
      const hub = new Hub();
      const server = createServer({ key: pem, cert: pem }, (request, response) => {
        hub.answer(request, response).catch(() => response.writeHead(404).end());
      });
      await once(server.listen(0, "127.0.0.1"), "listening");
      await use({ hub, port: (server.address() as AddressInfo).port });
      server.close().closeAllConnections();
    },
    { scope: "worker" },
  ],
  launchOptions: [
    async ({ hubServer }, use) => {
      const rules = `--host-resolver-rules=MAP * 127.0.0.1:${hubServer.port}, EXCLUDE 127.0.0.1`;
      await use(launchOptions(rules, "--no-proxy-server", "--ignore-certificate-errors"));
    },
    { scope: "worker" },
  ],
  hub: ({ hubServer }, use) => use(Object.assign(hubServer.hub, new Hub())),
});

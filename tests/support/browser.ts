// How tests and benchmarks start the system's Chromium.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { LaunchOptions } from "@playwright/test";

/** Without these, Chromium keeps calling its vendor's servers. */
const QUIET_NETWORK_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
];

/** Gives headless Chromium a WebGPU adapter, in software where there is no GPU. */
export const WEBGPU_FLAG = "--enable-unsafe-webgpu";

/** At the top of a spec: `test.use({ launchOptions: launchOptions(WEBGPU_FLAG) })`. */
export function launchOptions(...extraFlags: string[]): LaunchOptions {
  return { executablePath: chromiumPath(), args: [...QUIET_NETWORK_FLAGS, ...extraFlags] };
}

function chromiumPath(): string {
  const finder = join(import.meta.dirname, "../../scripts/find-chromium.sh");
  return execFileSync("bash", [finder], { encoding: "utf8" }).trim();
}

// The Models page's rows, and files to open on it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { BrowserContext, Locator, Page } from "@playwright/test";

export function row(page: Page, title: string): Locator {
  return page.getByRole("listitem", { name: title, exact: true });
}

export async function act(page: Page, action: string, title: string) {
  await page.getByRole("button", { name: `${action}: ${title}`, exact: true }).click();
}

/** Runs a script at the start of each engine worker, to make the browser differ there. */
export async function alterEngine(context: BrowserContext, script: string) {
  await context.route("**/engine/**/worker.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${script};\n${await response.text()}` });
  });
}

/** A tiny file with Llama 3's features, from a recipe of scripts/oracles/gguf_cases.py. */
export function tinyGguf(index: 0 | 1): Buffer {
  const path = "../../crates/seat-engine/tests/fixtures/gguf_cases.jsonl";
  const lines = readFileSync(join(import.meta.dirname, path), "utf8").split("\n");
  const recipe: { header: string; tensors: { bytes: number; keep: string; add: string }[] } =
    JSON.parse(lines[index]);
  const tensors = recipe.tensors.map((tensor, seed) => {
    const [keep, add] = [tensor.keep, tensor.add].map((mask) => Buffer.from(mask, "hex"));
    return Buffer.alloc(Math.ceil(tensor.bytes / 32) * 32).map((_, at) => {
      const mixed = Math.imul(at + (seed << 20), 0x9e3779b1);
      const byte = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca77) >>> 24;
      return (byte & keep[at % keep.length]) | add[at % add.length];
    });
  });
  return Buffer.concat([Buffer.from(recipe.header, "hex"), ...tensors]);
}

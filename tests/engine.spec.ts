// The wasm build and the browser's shader compiler, against PyTorch's outputs.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { launchOptions, WEBGPU_FLAG } from "./support/browser.ts";
import { EngineWorker } from "./support/engine-worker.ts";

test.use({ launchOptions: launchOptions(WEBGPU_FLAG) });
test.beforeEach(({ page }) => page.goto("./"));

const DEFAULTS = { device: "auto", model: "smollm2-135m", quantization: "q8_0" } as const;

function reference(name: string, count: number) {
  const file = join(import.meta.dirname, `../crates/seat-engine/tests/fixtures/${name}.jsonl`);
  const lines = readFileSync(file, "utf8").trim().split("\n");
  return lines.slice(0, count).map((line) => JSON.parse(line));
}

async function expectEmbeddings(worker: EngineWorker, count: number) {
  const cases = reference("minilm", count);
  const { embeddings } = await worker.run("embed", { texts: cases.map(({ text }) => text) });
  cases.forEach(({ embedding }, index) => {
    const cosine = embeddings[index].reduce((sum, value, at) => sum + value * embedding[at], 0);
    expect(cosine).toBeCloseTo(1, 4);
  });
}

async function expectLogProbabilities(worker: EngineWorker, count: number, tolerance: number) {
  for (const { prompt, tokens, top_tokens, top_logprobs } of reference("smollm2-135m", count)) {
    const { next } = await worker.run("next_token", { prompt, candidates: top_tokens });
    expect(next.prompt_tokens).toEqual(tokens);
    const errors = next.log_probabilities.map((found, at) => Math.abs(found - top_logprobs[at]));
    expect(errors).toHaveLength(20);
    expect(Math.max(...errors)).toBeLessThan(tolerance);
  }
}

// A software adapter is slow, so it gets the short cases. The Rust tests give WebGPU more.
for (const [device, texts, prompts] of [
  ["cpu", 6, 6],
  ["gpu", 5, 1],
] as const) {
  test(`both models give PyTorch's outputs on the ${device}`, async ({ page }) => {
    test.setTimeout(600_000);
    const worker = await EngineWorker.start(page, { ...DEFAULTS, device });
    expect((await worker.run("open_device", {})).device.type).toBe(device);
    await expectEmbeddings(worker, texts);
    await expectLogProbabilities(worker, prompts, 0.5);
    worker.engine.quantization = "f32";
    await expectLogProbabilities(worker, prompts, 0.01);
  });
}

test("the automatic choice takes a hardware adapter, and no emulated one", async ({ page }) => {
  const emulated = await page.evaluate(
    "navigator.gpu.requestAdapter().then((adapter) => adapter.info.isFallbackAdapter)",
  );
  const { device } = await (await EngineWorker.start(page, DEFAULTS)).run("open_device", {});
  expect(device.type).toBe(emulated ? "cpu" : "gpu");
});

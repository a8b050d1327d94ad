// The wasm build and the browser's shader compiler, against PyTorch's outputs.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { launchOptions, WEBGPU_FLAG } from "./support/browser.ts";
import { EngineWorker } from "./support/engine-worker.ts";
import { alterEngine, tinyGguf } from "./support/models.ts";

test.use({ launchOptions: launchOptions(WEBGPU_FLAG) });
test.beforeEach(({ page }) => page.goto("./"));

const DEFAULTS = { device: "auto", model: "smollm2-135m", quantization: "q8_0" } as const;

/** Such a browser refuses the kernel's module, which alone is compiled this way. */
const WITHOUT_RELAXED_SIMD = "WebAssembly.Module = class { constructor() { throw new Error(); } }";
/** Tells what the kernel's module answered, and how often it multiplied. */
const WATCH_KERNEL = `const { Instance } = WebAssembly;
WebAssembly.Instance = function (module, imports) {
  const { probe, multiply } = new Instance(module, imports).exports;
  globalThis.kernel = { probed: probe(127, 255), calls: 0 };
  return { exports: { probe, multiply: (product) => multiply(product, kernel.calls++) } };
}`;

function reference(name: string, count: number) {
  const file = join(import.meta.dirname, `../crates/seat-engine/tests/fixtures/${name}.jsonl`);
  const lines = readFileSync(file, "utf8").trim().split("\n");
  return lines.slice(0, count).map((line) => JSON.parse(line));
}

async function expectEmbeddings(worker: EngineWorker, count: number) {
  const cases = reference("minilm", count);
  const { embeddings } = await worker.run("embed", { texts: cases.map(({ text }) => text) });
  cases.forEach(({ embedding }, index) => {
    expect(dot(embeddings[index], embedding)).toBeCloseTo(1, 4);
  });
}

function dot(a: number[], b: number[]): number {
  return a.reduce((sum, value, at) => sum + value * b[at], 0);
}

/** Lens's readings, for which the CPU may round. */
async function expectReadings(page: Page, worker: EngineWorker) {
  const cases = reference("minilm", 6);
  const passages = cases.map(({ text }) => ({ text }));
  const { readings } = await worker.run("read", { reader: "mini_lm", passages });
  for (const [index, { embedding }] of cases.entries()) {
    const decode = `[...new Float16Array(Uint8Array.fromBase64("${readings[index].vector}").buffer)]`;
    const found = await page.evaluate<number[]>(decode);
    expect(1 - dot(found, embedding) / Math.sqrt(dot(found, found))).toBeLessThan(1e-5);
  }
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
  test(`both models give PyTorch's outputs on the ${device}`, async ({ page, context }) => {
    test.setTimeout(600_000);
    await alterEngine(context, WITHOUT_RELAXED_SIMD);
    const worker = await EngineWorker.start(page, { ...DEFAULTS, device });
    expect((await worker.run("open_device", {})).device.type).toBe(device);
    await expectEmbeddings(worker, texts);
    if (device === "cpu") await expectReadings(page, worker);
    await expectLogProbabilities(worker, prompts, 0.5);
    worker.engine.quantization = "f32";
    await expectLogProbabilities(worker, prompts, 0.01);
  });
}

test("relaxed SIMD is used where it is exact, and stays near PyTorch and the plain kernels", async ({
  page,
  context,
}) => {
  test.setTimeout(180_000);
  await alterEngine(context, WATCH_KERNEL);
  const worker = await EngineWorker.start(page, { ...DEFAULTS, device: "cpu" });
  await expectLogProbabilities(worker, 6, 0.8);

  const engine = page.workers().find((worker) => worker.url().includes("/engine/"));

  // Between them, these files have every packed format.
  await alterEngine(context, WITHOUT_RELAXED_SIMD);
  const plain = await EngineWorker.start(page, { ...DEFAULTS, device: "cpu" });
  for (const index of [0, 1] as const) {
    const file = test.info().outputPath(`${index}.gguf`);
    writeFileSync(file, tinyGguf(index));
    await worker.openFile(file);
    await plain.openFile(file);
    // Their lengths leave every number of rows in the last tile.
    for (const prompt of ["qqqqq", "zzzzzz", "jjjjjjj", "kkkkkkkk"]) {
      const job = { prompt, candidates: [...Array(256).keys()] };
      const [found, expected] = [
        await worker.run("next_token", job),
        await plain.run("next_token", job),
      ].map(({ next }) => next.log_probabilities);
      const errors = found.map((found, at) => Math.abs(found - expected[at]));
      expect(Math.max(...errors)).toBeLessThan(0.2);
    }
  }

  const kernel = await engine?.evaluate<{ probed: number; calls: number }>("kernel");
  const isExact = [4 * 127 * 255, -4 * 127].includes(kernel?.probed ?? 0);
  expect(kernel && kernel.calls > 0).toBe(isExact);
});

test("the automatic choice takes a hardware adapter, and no emulated one", async ({ page }) => {
  const emulated = await page.evaluate(
    "navigator.gpu.requestAdapter().then((adapter) => adapter.info.isFallbackAdapter)",
  );
  const { device } = await (await EngineWorker.start(page, DEFAULTS)).run("open_device", {});
  expect(device.type).toBe(emulated ? "cpu" : "gpu");
});

// The wasm build and the browser's shader compiler, against PyTorch's outputs.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { launchOptions, WEBGPU_FLAG } from "./support/browser.ts";
import { type EngineChoice, EngineWorker } from "./support/engine-worker.ts";

test.use({ launchOptions: launchOptions(WEBGPU_FLAG) });
test.describe.configure({ timeout: 600_000 });
test.beforeEach(({ page }) => page.goto("./"));

function reference(name: string) {
  const file = join(import.meta.dirname, `../crates/seat-engine/tests/fixtures/${name}.jsonl`);
  const lines = readFileSync(file, "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

const choice = (device: EngineChoice["device"], quantization: EngineChoice["quantization"]) => ({
  device,
  quantization,
  model: "smollm2-135m",
});

// A software adapter is slow, so it gets the short cases. The Rust tests give it all of them.
for (const [device, texts, prompts] of [
  ["cpu", 6, 6],
  ["gpu", 5, 1],
] as const) {
  test(`MiniLM gives PyTorch's embeddings on the ${device}`, async ({ page }) => {
    const cases = reference("minilm").slice(0, texts);
    const worker = await EngineWorker.start(page, choice(device, "q8_0"));
    const { embeddings } = await worker.run("embed", { texts: cases.map(({ text }) => text) });
    cases.forEach(({ embedding }, index) => {
      const cosine = embeddings[index].reduce((sum, value, at) => sum + value * embedding[at], 0);
      expect(cosine).toBeCloseTo(1, 4);
    });
  });

  for (const [quantization, tolerance] of [
    ["f32", 0.01],
    ["q8_0", 0.5],
  ] as const) {
    test(`Llama in ${quantization} gives PyTorch's log-probabilities on the ${device}`, async ({
      page,
    }) => {
      const worker = await EngineWorker.start(page, choice(device, quantization));
      expect((await worker.run("open_device", {})).device.type).toBe(device);
      for (const { prompt, tokens, top_tokens, top_logprobs } of reference("smollm2-135m").slice(
        0,
        prompts,
      )) {
        const { next } = await worker.run("next_token", { prompt, candidates: top_tokens });
        expect(next.prompt_tokens).toEqual(tokens);
        const errors = next.log_probabilities.map((found, at) =>
          Math.abs(found - top_logprobs[at]),
        );
        expect(errors).toHaveLength(20);
        expect(Math.max(...errors)).toBeLessThan(tolerance);
      }
    });
  }
}

test("the automatic choice takes a hardware adapter and passes over an emulated one", async ({
  page,
}) => {
  const open = async (device: EngineChoice["device"]) =>
    (await (await EngineWorker.start(page, choice(device, "q8_0"))).run("open_device", {})).device;
  expect((await open("auto")).type).toBe((await open("gpu")).software ? "cpu" : "gpu");
});

// Loads a file of a Llama 3 model's shapes and size, and checks one token's answer.
import { deepEqual, ok } from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import catalogue from "../../crates/seat-protocol/catalogue.json";
import { type EngineChoice, EngineWorker } from "../../tests/support/engine-worker.ts";
import { MARKS, PROMPT, SHAPES, writeStandIn } from "./stand-in.ts";

const UNMARKED = 1;

export async function load(page: Page, engine: EngineChoice): Promise<object> {
  const name = engine.model as keyof typeof SHAPES;
  ok(name in SHAPES, `--model is one of ${Object.keys(SHAPES).join(", ")}.`);
  const folder = mkdtempSync(join(tmpdir(), "seat-load-"));
  try {
    const path = join(folder, "stand-in.gguf");
    const file = writeStandIn(path, SHAPES[name]);
    const started = page.waitForEvent("worker");
    const worker = await EngineWorker.start(page, { ...engine });
    const { footprint } = await worker.openFile(path);
    const listed = catalogue.language_models.find((model) => model.name === name)?.footprint;
    deepEqual(footprint, { float_parameters: 0, ...listed });

    const { device } = await worker.run("open_device", {});
    const answer = async (prompt: string) => {
      const start = performance.now();
      const candidates = [UNMARKED, ...MARKS.keys()];
      const { next } = await worker.run("next_token", { prompt, candidates });
      const [base, ...marked] = next.log_probabilities;
      const errors = [...MARKS.values()].map((logit, at) => Math.abs(marked[at] - base - logit));
      ok(Math.max(...errors) < 0.01, `The logits are off by ${errors}.`);
      return (performance.now() - start) / 1000;
    };
    const first = await answer(PROMPT);
    const second = await answer(`1${PROMPT}`);
    // WebAssembly's memory never shrinks, so its size is its peak.
    const heap: number = await (await started).evaluate(
      `import("./seat-worker.js").then((bindings) => bindings.default())
        .then((wasm) => wasm.memory.buffer.byteLength)`,
    );
    return {
      wasm_heap_mb: Math.round(heap / 1e6),
      load_and_one_token_s: Math.round(first),
      two_tokens_s: Math.round(second),
      ...file,
      model: name,
      device,
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

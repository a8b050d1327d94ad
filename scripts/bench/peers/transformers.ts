// Transformers.js, which runs MiniLM on ONNX Runtime.
import type { JSHandle, Page } from "@playwright/test";

type Pipeline = (texts: string[], options: object) => Promise<{ tolist(): number[][] }>;

export interface Setup {
  device: "wasm" | "webgpu";
  dtype: "fp32" | "q8";
  threads: number;
}

export class Transformers {
  private constructor(private readonly pipeline: JSHandle<Pipeline>) {}

  static async load(page: Page, setup: Setup): Promise<Transformers> {
    const pipeline = await page.evaluateHandle(async ({ threads, ...options }) => {
      const packages = new URL("node_modules/", location.href);
      const library = `${packages}@huggingface/transformers/dist/transformers.js`;
      const { env, pipeline } = await import(library);
      const runtime = `${packages}onnxruntime-web/dist/ort-wasm-simd-threaded.asyncify`;
      Object.assign(env, {
        allowRemoteModels: false,
        allowLocalModels: true,
        localModelPath: location.pathname,
        useBrowserCache: false,
      });
      Object.assign(env.backends.onnx.wasm, {
        numThreads: threads,
        wasmPaths: { mjs: `${runtime}.mjs`, wasm: `${runtime}.wasm` },
      });
      return (await pipeline("feature-extraction", "minilm", options)) as Pipeline;
    }, setup);
    return new Transformers(pipeline);
  }

  /** Texts of like length share a batch, which spares it most padding. */
  seconds(texts: string[], batch: number): Promise<number> {
    return this.pipeline.evaluate(
      async (embed, { texts, batch }) => {
        const start = performance.now();
        for (let first = 0; first < texts.length; first += batch) {
          await embed(texts.slice(first, first + batch), { pooling: "mean", normalize: true });
        }
        return (performance.now() - start) / 1000;
      },
      { texts: texts.toSorted((a, b) => a.length - b.length), batch },
    );
  }
}

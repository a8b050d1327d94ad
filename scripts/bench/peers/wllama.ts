// llama.cpp in the browser, on the CPU.
import type { JSHandle, Page } from "@playwright/test";

export const SAMPLES = 5;

interface Timings {
  prompt_n: number;
  prompt_ms: number;
  predicted_n: number;
  predicted_ms: number;
}

interface Engine {
  createCompletion(options: object): Promise<{ timings: Timings }>;
}

export class Wllama {
  private constructor(private readonly engine: JSHandle<Engine>) {}

  /** `slots` is how many completions it decodes together. */
  static async load(page: Page, file: string, threads: number, slots: number): Promise<Wllama> {
    await page.locator("input").setInputFiles(file);
    const options = { n_ctx: 2048 * slots, n_parallel: slots, n_threads: threads, n_gpu_layers: 0 };
    const engine = await page.evaluateHandle(async (options): Promise<Engine> => {
      const folder = new URL("node_modules/@wllama/wllama/esm/", location.href);
      const { Wllama } = await import(`${folder}index.js`);
      const engine = new Wllama(
        { default: `${folder}wasm/wllama.wasm` },
        { suppressNativeLog: true },
      );
      await engine.loadModel([...(document.querySelector("input")?.files ?? [])], options);
      return engine;
    }, options);
    return new Wllama(engine);
  }

  /** By its own clock, which leaves out its messages and tokenizing. */
  async prefill(prompt: string): Promise<{ tokens: number; seconds: number }> {
    const [timings] = await this.complete(1, { prompt, max_tokens: 1, cache_prompt: false });
    return { tokens: timings.prompt_n, seconds: timings.prompt_ms / 1000 };
  }

  /** Tokens a second over all samples, by its own clock, from their first token to their last. */
  async samples(prompt: string, max_tokens: number): Promise<number> {
    const options = { prompt, max_tokens, ignore_eos: true, temperature: 0.6, top_p: 0.9 };
    const timings = await this.complete(SAMPLES, options);
    if (timings.some(({ predicted_n }) => predicted_n !== max_tokens)) {
      throw new Error(`wllama stopped early: ${JSON.stringify(timings)}`);
    }
    // A sample that began sooner also waited for the others' prompts.
    const quickest = Math.min(...timings.map((timing) => timing.predicted_ms));
    return (1000 * SAMPLES * (max_tokens - 1)) / quickest;
  }

  private async complete(length: number, options: object): Promise<Timings[]> {
    const replies = await this.engine.evaluate(
      (engine, { length, options }) =>
        Promise.all(Array.from({ length }, () => engine.createCompletion({ ...options }))),
      { length, options },
    );
    return replies.map((reply) => reply.timings);
  }
}

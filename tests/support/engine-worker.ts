// Talks to the engine's worker directly, with the messages of crates/seat-protocol.
import { statSync } from "node:fs";
import { basename } from "node:path";
import type { JSHandle, Page } from "@playwright/test";

export interface EngineChoice {
  device: "auto" | "gpu" | "cpu";
  model: string;
  quantization: "f32" | "q8_0" | "q4_0";
}

/** Each job's fields, and those of the event that holds its result. */
interface Jobs {
  open_device: [object, { device: { type: string; adapter?: string; software?: boolean } }];
  inspect: [{ model: object }, { quantization: string | null; footprint: object }];
  embed: [{ texts: string[] }, { embeddings: number[][] }];
  next_token: [
    { prompt: string; candidates: number[] },
    { next: { prompt_tokens: number[]; log_probabilities: number[] } },
  ];
  time_prefill: [{ tokens: number }, { seconds: number }];
  time_samples: [{ prompt: string; tokens: number }, { seconds: number }];
  read: [
    { reader: "mini_lm" | "llama"; passages: { text: string }[] },
    { readings: { vector: string }[] },
  ];
  time_matmul: [
    { rows: number; inputs: number; outputs: number },
    { own_seconds: number; stock_seconds: number },
  ];
}

export async function startWorker(page: Page, name: "engine" | "light"): Promise<JSHandle<Worker>> {
  const folder = await page.locator(`meta[name=seat-${name}]`).getAttribute("content");
  return page.evaluateHandle((url) => new Worker(url, { type: "module" }), `${folder}worker.js`);
}

export class EngineWorker {
  private constructor(
    private readonly page: Page,
    private readonly worker: JSHandle<Worker>,
    readonly engine: EngineChoice,
  ) {}

  /** Starts a worker of the site that `page` has open. */
  static async start(page: Page, engine: EngineChoice): Promise<EngineWorker> {
    return new EngineWorker(page, await startWorker(page, "engine"), engine);
  }

  /** Makes a GGUF file on disk the model of later jobs, without hashing it. */
  async openFile(path: string): Promise<Jobs["inspect"][1]> {
    const input = await this.page.evaluateHandle(() =>
      document.body.appendChild(Object.assign(document.createElement("input"), { type: "file" })),
    );
    await input.setInputFiles(path);
    const url = await input.evaluate(({ files }) => files && URL.createObjectURL(files[0]));
    const name = basename(path);
    const weights = { name, bytes: statSync(path).size, sha256: name };
    const unpublished = { licence: "", starter: false, repository: "", revision: "" };
    const model = { name, title: name, weights, ...unpublished };
    const disk = JSON.stringify({ type: "disk", models: [model], files: { [name]: url } });
    await this.worker.evaluate((worker, disk) => worker.postMessage(disk), disk);
    this.engine.model = name;
    return this.run("inspect", { model });
  }

  /** Runs one job to its end, and rejects unless it finishes. */
  async run<Type extends keyof Jobs>(type: Type, fields: Jobs[Type][0]): Promise<Jobs[Type][1]> {
    const request = { type: "start", id: 1, engine: this.engine, job: { type, ...fields } };
    const result = await this.worker.evaluate(
      (worker, request) =>
        new Promise<string>((resolve, reject) => {
          let previous = "";
          worker.onerror = (error) => reject(new Error(error.message));
          worker.onmessage = ({ data }: MessageEvent<string>) => {
            const event = JSON.parse(data);
            if (event.type === "finished") resolve(previous);
            if (event.type === "failed" || event.type === "crashed") reject(new Error(data));
            previous = data;
          };
          worker.postMessage(request);
        }),
      JSON.stringify(request),
    );
    return JSON.parse(result);
  }
}

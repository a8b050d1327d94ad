// Times the built site's engine in Chromium. The last line of output is the figures, as JSON.
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { launchOptions, WEBGPU_FLAG } from "../../tests/support/browser.ts";
import { type EngineChoice, EngineWorker } from "../../tests/support/engine-worker.ts";
import { serveSite } from "../../tests/support/static-server.ts";

const USAGE = `Usage: ./dev bench prefill|matmul [--model smollm2-135m] [--quantization q8_0|q4_0|f32]
                   [--device cpu|gpu] [--workers 1] [--tokens 256]

prefill  Tokens a second, over all workers, each reading its own uncached prompts
matmul   The engine's matmul beside Burn's, for TOKENS × 576 × 1536`;

const ROUNDS = 5;

type Benchmark = (workers: EngineWorker[], tokens: number) => Promise<object>;

const prefill: Benchmark = async (workers, tokens) => {
  const round = async (): Promise<number> => {
    const start = performance.now();
    await Promise.all(workers.map((worker) => worker.run("time_prefill", { tokens })));
    return (1000 * workers.length * tokens) / (performance.now() - start);
  };
  const loadStart = performance.now();
  await Promise.all(workers.map((worker) => worker.run("time_prefill", { tokens: 8 })));
  const loadSeconds = (performance.now() - loadStart) / 1000;
  const rates: number[] = [];
  while (rates.length < ROUNDS) rates.push(Number((await round()).toFixed(1)));
  return {
    prefill_tokens_per_s: rates.toSorted((a, b) => a - b)[(ROUNDS - 1) / 2],
    rounds: rates,
    load_s: Number(loadSeconds.toFixed(1)),
  };
};

const matmul: Benchmark = async ([worker], rows) => {
  const shape = { rows, inputs: 576, outputs: 1536 };
  const { own_seconds, stock_seconds } = await worker.run("time_matmul", shape);
  const gigaflops = (seconds: number): number =>
    Number(((2e-9 * rows * shape.inputs * shape.outputs) / seconds).toPrecision(3));
  return { own_gflops: gigaflops(own_seconds), stock_gflops: gigaflops(stock_seconds) };
};

function oneOf<Word extends string>(name: string, given: string, ...words: Word[]): Word {
  const word = words.find((word) => word === given);
  if (word === undefined) throw new Error(`${name} is one of ${words.join(", ")}.\n\n${USAGE}`);
  return word;
}

function count(name: string, given: string): number {
  if (!/^[1-9]\d{0,4}$/.test(given)) throw new Error(`${name} is a whole number from 1 to 99999.`);
  return Number(given);
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      model: { type: "string", default: "smollm2-135m" },
      quantization: { type: "string", default: "q8_0" },
      device: { type: "string", default: "cpu" },
      workers: { type: "string", default: "1" },
      tokens: { type: "string", default: "256" },
    },
  });
  const name = oneOf("The benchmark", positionals.join(" "), "prefill", "matmul");
  const engine: EngineChoice = {
    model: values.model,
    quantization: oneOf("--quantization", values.quantization, "q8_0", "q4_0", "f32"),
    device: oneOf("--device", values.device, "cpu", "gpu"),
  };
  const [length, tokens] = [count("--workers", values.workers), count("--tokens", values.tokens)];

  const site = await serveSite();
  const browser = await chromium.launch(launchOptions(WEBGPU_FLAG));
  try {
    const page = await browser.newPage();
    await page.goto(site.url);
    const workers = await Promise.all(
      Array.from({ length }, () => EngineWorker.start(page, engine)),
    );
    const { device } = await workers[0].run("open_device", {});
    const figures = await { prefill, matmul }[name](workers, tokens);
    const { adapter, software } = device;
    console.log(
      JSON.stringify({ ...figures, ...engine, adapter, software, workers: length, tokens }),
    );
  } finally {
    await browser.close();
    await site.close();
  }
}

main().catch((error: Error) => {
  console.error(`error: ${error.message}`);
  process.exit(1);
});

// The engine's own speed.
import type { EngineWorker } from "../../tests/support/engine-worker.ts";

const ROUNDS = 5;

type Benchmark = (workers: EngineWorker[], tokens: number) => Promise<object>;

export function median(figures: number[]): number {
  return figures.toSorted((a, b) => a - b)[Math.floor(figures.length / 2)];
}

/** Tokens a second, with each worker reading an uncached prompt of its own. */
export async function prefillRate(workers: EngineWorker[], tokens: number): Promise<number> {
  const start = performance.now();
  await Promise.all(workers.map((worker) => worker.run("time_prefill", { tokens })));
  return (1000 * workers.length * tokens) / (performance.now() - start);
}

export const prefill: Benchmark = async (workers, tokens) => {
  const loadStart = performance.now();
  await prefillRate(workers, 8);
  const loadSeconds = (performance.now() - loadStart) / 1000;
  const rates: number[] = [];
  while (rates.length < ROUNDS) rates.push(Number((await prefillRate(workers, tokens)).toFixed(1)));
  return {
    prefill_tokens_per_s: median(rates),
    rounds: rates,
    load_s: Number(loadSeconds.toFixed(1)),
  };
};

export const matmul: Benchmark = async ([worker], rows) => {
  const shape = { rows, inputs: 576, outputs: 1536 };
  const { own_seconds, stock_seconds } = await worker.run("time_matmul", shape);
  const gigaflops = (seconds: number): number =>
    Number(((2e-9 * rows * shape.inputs * shape.outputs) / seconds).toPrecision(3));
  return { own_gflops: gigaflops(own_seconds), stock_gflops: gigaflops(stock_seconds) };
};

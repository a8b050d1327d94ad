// The engine's own speed.
import type { EngineWorker } from "../../tests/support/engine-worker.ts";

const ROUNDS = 5;

type Benchmark = (workers: EngineWorker[], tokens: number) => Promise<object>;

export const prefill: Benchmark = async (workers, tokens) => {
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

export const matmul: Benchmark = async ([worker], rows) => {
  const shape = { rows, inputs: 576, outputs: 1536 };
  const { own_seconds, stock_seconds } = await worker.run("time_matmul", shape);
  const gigaflops = (seconds: number): number =>
    Number(((2e-9 * rows * shape.inputs * shape.outputs) / seconds).toPrecision(3));
  return { own_gflops: gigaflops(own_seconds), stock_gflops: gigaflops(stock_seconds) };
};

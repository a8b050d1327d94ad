// The engine beside its peers. They take turns in one browser, since a machine's speed drifts.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import type { EngineWorker } from "../../../tests/support/engine-worker.ts";
import { median, prefillRate } from "../engine.ts";
import { Transformers } from "./transformers.ts";
import { SAMPLES, Wllama } from "./wllama.ts";

const SAMPLED_TOKENS = 32;
const STUDY_TEXTS = 50;

export interface Contest {
  /** The peer gets a thread for each. */
  workers: EngineWorker[];
  newPeerPage(): Promise<Page>;
  rounds: number;
}

type Rate = () => Promise<number>;

async function takeTurns(rounds: number, ours: Rate, peer: Rate) {
  const turns: [number, number][] = [];
  while (turns.length < rounds) turns.push([await ours(), await peer()]);
  const rounded = (figure: number): number => Number(figure.toPrecision(3));
  const [our, their] = [0, 1].map((side) => median(turns.map((turn) => turn[side])));
  return {
    ours: rounded(our),
    peer: rounded(their),
    ratio: rounded(our / their),
    turns: turns.map((turn) => turn.map(rounded)),
  };
}

/** One token for each word, in any of the tokenizers. */
const prompt = (tokens: number): string =>
  " the wind and the sun"
    .repeat(tokens)
    .split(" ", tokens + 1)
    .join(" ");

export async function prefill(
  { workers, newPeerPage, rounds }: Contest,
  file: string,
  tokens: number,
) {
  const wllama = await Wllama.load(await newPeerPage(), file, workers.length, 1);
  const peer = async (length: number): Promise<number> => {
    const { tokens, seconds } = await wllama.prefill(prompt(length));
    if (Math.abs(tokens - length) > 1)
      throw new Error(`wllama read ${tokens} of ${length} tokens.`);
    return tokens / seconds;
  };
  await prefillRate(workers, 64);
  await peer(16);
  return takeTurns(
    rounds,
    () => prefillRate(workers, tokens),
    () => peer(tokens),
  );
}

export async function samples(
  { workers, newPeerPage, rounds }: Contest,
  file: string,
  tokens: number,
) {
  const wllama = await Wllama.load(await newPeerPage(), file, workers.length, SAMPLES);
  const job = { prompt: prompt(tokens), tokens: SAMPLED_TOKENS };
  const ours = async (): Promise<number> => {
    const times = await Promise.all(workers.map((worker) => worker.run("time_samples", job)));
    const slowest = Math.max(...times.map((time) => time.seconds));
    return (workers.length * SAMPLES * SAMPLED_TOKENS) / slowest;
  };
  await ours();
  return takeTurns(rounds, ours, () => wllama.samples(job.prompt, job.tokens));
}

export async function minilm(
  { workers, newPeerPage, rounds }: Contest,
  dtype: "fp32" | "q8",
  count: number,
) {
  const texts = surveyTexts(count);
  const device = workers[0].engine.device === "gpu" ? "webgpu" : "wasm";
  const peer = await Transformers.load(await newPeerPage(), {
    device,
    dtype,
    threads: workers.length,
  });
  const ours = async (texts: string[]): Promise<number> => {
    const start = performance.now();
    const share = (index: number) =>
      texts.filter((_, at) => at % workers.length === index).map((text) => ({ text }));
    await Promise.all(
      workers.map((worker, index) =>
        worker.run("read", { reader: "mini_lm", passages: share(index) }),
      ),
    );
    return (1000 * texts.length) / (performance.now() - start);
  };
  // The peer gets the batch size that suits it best on the first texts.
  const few = texts.slice(0, STUDY_TEXTS);
  await ours(few);
  await peer.seconds(few.slice(0, 8), 1);
  const trials: [seconds: number, batch: number][] = [];
  for (const batch of [1, 4, 16]) trials.push([await peer.seconds(few, batch), batch]);
  const [, batch] = trials.toSorted(([a], [b]) => a - b)[0];
  const figures = await takeTurns(
    rounds,
    () => ours(texts),
    async () => texts.length / (await peer.seconds(texts, batch)),
  );
  return { ...figures, peer_batch: batch, texts: texts.length };
}

/** The study's texts, or ValueEval's premises where more are wanted. */
function surveyTexts(count: number): string[] {
  const folder = process.env.SEAT_DATA_DIR;
  if (!folder) throw new Error("This benchmark reads its texts from SEAT_DATA_DIR.");
  const read = (name: string): string => readFileSync(resolve(folder, name), "utf8");
  if (count <= STUDY_TEXTS) {
    const rows: { sentence: string }[] = JSON.parse(read("seat-study/annotations.json"));
    return rows.slice(0, count).map((row) => row.sentence);
  }
  const lines = read("valueeval23/arguments-training.tsv").trim().split("\n");
  return lines.slice(1, count + 1).map((line) => line.split("\t")[3]);
}

// Times the built site's workers in Chromium. The last line of output is the figures, as JSON.
import { parseArgs } from "node:util";
import { chromium, type Page } from "@playwright/test";
import { launchOptions, WEBGPU_FLAG } from "../../tests/support/browser.ts";
import { type EngineChoice, EngineWorker } from "../../tests/support/engine-worker.ts";
import { serveSite } from "../../tests/support/static-server.ts";
import { matmul, prefill } from "./engine.ts";
import { lensStudy } from "./lens-study.ts";
import { lensUpdate } from "./lens-update.ts";
import { load } from "./load.ts";
import * as peers from "./peers/compare.ts";
import { scale } from "./scale/steps.ts";

const USAGE = `Usage: ./dev bench prefill|matmul [--model smollm2-135m] [--quantization q8_0|q4_0|f32]
                   [--device cpu|gpu] [--workers 1] [--tokens 256] [--gguf FILE]
       ./dev bench load --model llama-3.1-8b|llama-3.2-3b|llama-3.2-1b [--device cpu|gpu]
       ./dev bench lens-update [--labelled 200] [--model none|smollm2-135m|smollm2-360m]
       ./dev bench lens-study [--model none|smollm2-135m] [--quantization q8_0] [--device cpu|gpu]
       ./dev bench scale [--texts 3000] [--shared 100]
       ./dev bench peers prefill|samples --gguf FILE [--workers 1] [--tokens 256] [--rounds 3]
       ./dev bench peers minilm [--texts 50] [--peer-weights fp32|q8] [--device cpu|gpu] [--workers 1]

prefill      Tokens a second, over all workers, each reading its own uncached prompts
matmul       The engine's matmul beside Burn's, for TOKENS × 576 × 1536
load         The wasm heap's peak and the time, for a generated file of the model's size
lens-update  Milliseconds from an annotation to the fresh prediction, in a synthetic project
lens-study   Seconds to score the study's annotators from cold. It needs SEAT_DATA_DIR
scale        A survey from import to export, in the page. Five coders all label SHARED % of it
peers        The engine beside wllama or Transformers.js, in tokens or texts a second`;

/** The peers' threads need these. */
const ISOLATION = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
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
      labelled: { type: "string", default: "200" },
      gguf: { type: "string" },
      rounds: { type: "string", default: "3" },
      texts: { type: "string" },
      shared: { type: "string", default: "100" },
      "peer-weights": { type: "string", default: "fp32" },
    },
  });
  const names = [
    "prefill",
    "matmul",
    "load",
    "lens-update",
    "lens-study",
    "scale",
    "peers prefill",
    "peers samples",
    "peers minilm",
  ] as const;
  const name = oneOf("The benchmark", positionals.join(" "), ...names);
  const engine: EngineChoice = {
    model: values.model,
    quantization: oneOf("--quantization", values.quantization, "q8_0", "q4_0", "f32"),
    device: oneOf("--device", values.device, "cpu", "gpu"),
  };
  const [length, tokens] = [count("--workers", values.workers), count("--tokens", values.tokens)];
  const labelled = count("--labelled", values.labelled);

  const site = await serveSite();
  if (name === "scale") {
    try {
      const texts = count("--texts", values.texts ?? "3000");
      return console.log(
        JSON.stringify(await scale(site.url, texts, count("--shared", values.shared))),
      );
    } finally {
      await site.close();
    }
  }
  const browser = await chromium.launch(launchOptions(WEBGPU_FLAG));
  // Each has a profile of its own, with nothing stored or cached.
  const newPage = async ({ url } = site): Promise<Page> => {
    const page = await browser.newPage({ baseURL: url });
    await page.goto("./");
    return page;
  };
  const compare = async (workers: EngineWorker[]): Promise<object> => {
    const peerSite = await serveSite(process.env.SEAT_PEERS_DIR, 0, ISOLATION);
    const contest = {
      workers,
      newPeerPage: () => newPage(peerSite),
      rounds: count("--rounds", values.rounds),
    };
    try {
      if (name === "peers minilm") {
        const weights = oneOf("--peer-weights", values["peer-weights"], "fp32", "q8");
        return await peers.minilm(contest, weights, count("--texts", values.texts ?? "50"));
      }
      if (!values.gguf) throw new Error(`Name the file for both engines with --gguf.\n\n${USAGE}`);
      return await (name === "peers prefill" ? peers.prefill : peers.samples)(
        contest,
        values.gguf,
        tokens,
      );
    } finally {
      await peerSite.close();
    }
  };
  const measure = async (): Promise<object> => {
    if (name === "load") return load(await newPage(), engine);
    if (name === "lens-update") return lensUpdate(await newPage(), engine.model, labelled);
    if (name === "lens-study") return lensStudy(newPage, engine);
    const page = await newPage();
    const workers = await Promise.all(
      Array.from({ length }, () => EngineWorker.start(page, { ...engine })),
    );
    const { gguf } = values;
    if (gguf) await Promise.all(workers.map((worker) => worker.openFile(gguf)));
    const { device } = await workers[0].run("open_device", {});
    const figures = await (name === "prefill" || name === "matmul"
      ? { prefill, matmul }[name](workers, tokens)
      : compare(workers));
    const { adapter, software } = device;
    return { ...figures, ...workers[0].engine, adapter, software, workers: length, tokens };
  };
  try {
    console.log(JSON.stringify(await measure()));
  } finally {
    await browser.close();
    await site.close();
  }
}

main().catch((error: Error) => {
  console.error(`error: ${error.message}`);
  process.exit(1);
});

// Times an annotation's way through the real light worker to the prediction on screen.
import { setTimeout as sleep } from "node:timers/promises";
import type { JSHandle, Page } from "@playwright/test";
import { downloadProject, startDemo } from "../../tests/support/app.ts";
import { startWorker } from "../../tests/support/engine-worker.ts";
import type { ProjectFile } from "../../tests/support/project-file.ts";
import { type LightEvent, type Order, valuesQuery } from "./messages.ts";
import { Synthetic } from "./synthetic.ts";

const ROUNDS = 21;
/** A quick annotator's pause between two clicks. */
const PAUSE_MS = 300;
const MINILM_SIZE = 384;
/** Of one state. A text's reading holds two, and a label's one. */
const LLAMA_SIZES: Record<string, number> = { none: 0, "smollm2-135m": 576, "smollm2-360m": 960 };

type Guess = { learned_from: number; used_llama: boolean };
type Event = LightEvent<{ prediction: { guess: Guess } }>;

export async function lensUpdate(page: Page, model: string, labelled: number) {
  const llamaSize = LLAMA_SIZES[model];
  if (llamaSize === undefined) {
    throw new Error(`--model is one of ${Object.keys(LLAMA_SIZES).join(", ")}.`);
  }
  console.log("The readings are seeded random vectors of the models' sizes. No model runs.");
  await startDemo(page);
  const demo: ProjectFile = JSON.parse((await downloadProject(page)).content);
  const project = new Synthetic(demo.records, labelled, ROUNDS + 1);
  const [inSight, ...fresh] = project.texts.slice(labelled);
  const worker = await startWorker(page, "light");

  const query = valuesQuery(project.annotator, llamaSize > 0);
  const question = { type: "prediction", target: { text: inSight }, what_if: {} };
  // Guesses have the texts read that are labelled later on.
  const later = { type: "guesses", texts: fresh };
  const readingsFor = async ({ reader, passages }: Order) => {
    const vectors = passages.map(([, { text, label }]) => {
      const size = reader === "mini_lm" ? MINILM_SIZE : llamaSize * (label ? 1 : 2);
      return project.reading(text ?? label ?? "", size);
    });
    const encoded = await inHalfPrecision(page, vectors);
    const readings = passages.map(([passage], at) => ({ passage, vector: encoded[at] }));
    return { add_readings: { reader, readings } };
  };
  const inbox = await worker.evaluateHandle((worker) => {
    const inbox: string[] = [];
    worker.onmessage = ({ data }) => inbox.push(data);
    worker.onerror = () => inbox.push('{"details": "The light worker could not start."}');
    return inbox;
  });
  const send = (request: object) =>
    worker.evaluate((worker, json) => worker.postMessage(json), JSON.stringify(request));
  await send({ open: { project: demo.id, records: project.records } });
  await send({ ask: { id: 2, query, question: later } });
  await send({ ask: { id: 1, query, question } });
  const left = { mini_lm: 0, llama: 0 };
  for (let isCurrent = false; !isCurrent || left.mini_lm + left.llama > 0; await sleep(20)) {
    for (const json of await inbox.evaluate((inbox) => inbox.splice(0))) {
      const { read, backlog, answered, outdated, crashed, details }: Event = JSON.parse(json);
      if (crashed || details) throw new Error(json);
      if (read) await send(await readingsFor(read));
      if (backlog) left[backlog.reader] = backlog.backlog.left;
      if (outdated === 1) isCurrent = false;
      if (answered?.id === 1) isCurrent = !answered.is_outdated;
    }
  }
  await send({ withdraw: 2 });
  // Not timed: it lets the worker finish what it had begun.
  await timeEdit(worker, {});

  const times: number[] = [];
  for (const text of fresh) {
    await sleep(PAUSE_MS);
    const { ms, guess } = await timeEdit(worker, project.annotate(text));
    times.push(Number(ms.toFixed(1)));
    if (guess?.learned_from !== labelled + times.length || guess.used_llama !== llamaSize > 0) {
      throw new Error(`This prediction is not the fresh one: ${JSON.stringify(guess)}`);
    }
  }
  const sorted = times.toSorted((a, b) => a - b);
  const [median_ms, worst_ms] = [sorted[(ROUNDS - 1) / 2], sorted[ROUNDS - 1]];
  return { median_ms, worst_ms, rounds: times, labelled, model, readings: "synthetic" };
}

function timeEdit(worker: JSHandle<Worker>, merge: object) {
  return worker.evaluate(
    (worker, merge) =>
      new Promise<{ ms: number; guess?: Guess }>((resolve, reject) => {
        const start = performance.now();
        worker.onmessage = ({ data }: MessageEvent<string>) => {
          const { answered, crashed, details }: Event = JSON.parse(data);
          if (crashed || details) reject(new Error(data));
          if (answered?.id !== 1) return;
          resolve({ ms: performance.now() - start, guess: answered.answer.Ok?.prediction.guess });
        };
        worker.postMessage(JSON.stringify({ merge }));
      }),
    merge,
  );
}

declare const Float16Array: new (numbers: number[]) => { buffer: ArrayBuffer };

/** In the page, since Node has `Float16Array` only from version 24. */
function inHalfPrecision(page: Page, vectors: number[][]): Promise<string[]> {
  const encode = (json: string): string[] =>
    JSON.parse(json).map((numbers: number[]) =>
      btoa(String.fromCharCode(...new Uint8Array(new Float16Array(numbers).buffer))),
    );
  return page.evaluate(encode, JSON.stringify(vectors));
}

// Scores every annotator of the study with both real workers, passing messages on as the page does.
import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import { downloadProject, openFile } from "../../tests/support/app.ts";
import { type EngineChoice, startWorker } from "../../tests/support/engine-worker.ts";
import { itemsOf, type ProjectFile } from "../../tests/support/project-file.ts";
import { type LightEvent, valuesQuery } from "./messages.ts";

interface Evaluation {
  report: { method: { text_f1: number } };
  guesses: { texts: [string, { used_llama: boolean }][] };
}

export async function lensStudy(newPage: () => Promise<Page>, choice: EngineChoice) {
  const { id: project, records } = await importStudy(await newPage());
  const usesLlama = choice.model !== "none";
  const questions = itemsOf(records.annotators).map(([annotator], id) => ({
    ask: { id, query: valuesQuery(annotator, usesLlama), question: { type: "evaluation" } },
  }));
  const requests = [
    { open: { project, records } },
    ...["mini_lm", "llama"].map((reader) => ({ use_model: { reader, model: choice.model } })),
    ...questions,
  ];

  const page = await newPage();
  const start = performance.now();
  const [light, engine] = await Promise.all([
    startWorker(page, "light"),
    startWorker(page, "engine"),
  ]);
  const { evaluations, passages } = await page.evaluate(
    ({ light, engine, choice, requests, count }) =>
      new Promise<{ evaluations: Evaluation[]; passages: object }>((resolve, reject) => {
        const readers: string[] = [];
        const left = { mini_lm: 0, llama: 0 };
        const passages = { mini_lm: 0, llama: 0 };
        const current = new Map<number, Evaluation>();
        light.onerror = engine.onerror = () => reject(new Error("A worker could not start."));
        light.onmessage = ({ data }: MessageEvent<string>) => {
          const event: LightEvent<{ evaluation: Evaluation }> = JSON.parse(data);
          const { answered, outdated, read, backlog } = event;
          if (event.crashed || event.details) reject(new Error(data));
          if (read) {
            const { reader } = read;
            const job = { type: "read", reader, passages: read.passages.map(([, one]) => one) };
            passages[reader] += job.passages.length;
            const id = readers.push(reader) - 1;
            engine.postMessage(JSON.stringify({ type: "start", id, engine: choice, job }));
          }
          if (backlog) left[backlog.reader] = backlog.backlog.left;
          if (outdated !== undefined) current.delete(outdated);
          if (answered) {
            const { Ok, Err } = answered.answer;
            if (Err && Err !== "unread") reject(new Error(data));
            if (Ok && !answered.is_outdated) current.set(answered.id, Ok.evaluation);
          }
          if (answered && current.size === count && left.mini_lm + left.llama === 0) {
            resolve({ evaluations: [...current.values()], passages });
          }
        };
        engine.onmessage = ({ data }: MessageEvent<string>) => {
          const { type, id, readings } = JSON.parse(data);
          if (type === "failed" || type === "crashed") reject(new Error(data));
          if (type !== "read") return;
          light.postMessage(JSON.stringify({ add_readings: { reader: readers[id], readings } }));
        };
        for (const request of requests) light.postMessage(request);
      }),
    {
      light,
      engine,
      choice,
      requests: requests.map((request) => JSON.stringify(request)),
      count: questions.length,
    },
  );
  const seconds = (performance.now() - start) / 1000;

  const guesses = evaluations.flatMap((evaluation) => evaluation.guesses.texts);
  if (guesses.some(([, guess]) => guess.used_llama !== usesLlama)) {
    throw new Error("A prediction was made without the readings that were asked for.");
  }
  const total = evaluations.reduce((sum, { report }) => sum + report.method.text_f1, 0);
  return {
    study_s: Number(seconds.toFixed(1)),
    predictions: guesses.length,
    mean_text_f1: Number((total / evaluations.length).toFixed(3)),
    passages_read: passages,
    ...choice,
  };
}

async function importStudy(page: Page): Promise<ProjectFile> {
  const directory = process.env.SEAT_DATA_DIR;
  if (!directory) throw new Error("Set SEAT_DATA_DIR to the folder that holds seat-study/.");
  await openFile(page, resolve(directory, "seat-study/annotations.json"));
  const { content } = await downloadProject(page);
  await page.close();
  return JSON.parse(content);
}

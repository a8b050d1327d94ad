// Designing and running a study, with the real models on the CPU.
import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import {
  annotateFile,
  button,
  choose,
  download,
  fileOf,
  goTo,
  projectCards,
  storedRecords,
  test,
} from "./support/app.ts";
import { dataFileOrSkip } from "./support/data.ts";
import {
  card,
  crashEngine,
  items,
  list,
  PATIENTLY,
  prefer,
  READER,
  select,
  THREE_TEXTS,
} from "./support/predict.ts";

const OTHER_READER = "Other reader (model-labelled)";
const PUBLISHED =
  "https://raw.githubusercontent.com/adina-dobrinoiu/SEAT/c4d8cc3e86eaf83dbdb55cfa69182bda80acf41d/data/annotations.json";

interface Trial {
  key: { text: string; setting: string; annotator: string };
  prompt: string;
  replies: { seed: number; text: string }[];
}

test.beforeEach(({ page }) => prefer(page, "study-baselines", false));

function stored(page: Page, store: "runs" | "trials", changes: Record<string, string> = {}) {
  return storedRecords(page, store, changes, "seat-lens-studies");
}

async function storedTrials(page: Page): Promise<Trial[]> {
  return Object.values(await stored(page, "trials")).map((json) => JSON.parse(json));
}

function tick(page: Page, name: string) {
  return page.getByRole("checkbox", { name, exact: true });
}

/** Ends on the Study page, with three texts that two readers labelled. */
async function openTinyProject(page: Page) {
  const rows = THREE_TEXTS.map(([sentence, values]) => ({
    sentence,
    values: { [READER]: values, [OTHER_READER]: "Money" },
  }));
  await annotateFile(page, fileOf("tiny.json", JSON.stringify(rows)), READER);
  await goTo(page, "Study");
}

async function design(page: Page, settings: string[], texts: number) {
  await button(page, "As published").click();
  await button(page, "None").click();
  for (const setting of settings) await tick(page, setting).check();
  await select(page, "Seeds", "2");
  await page.getByLabel("Number of texts").fill(String(texts));
}

async function removeFirstText(page: Page) {
  await goTo(page, "Annotate");
  await button(page, "Remove…").click();
  await button(page, "Remove the text").click();
}

/** For each study that the page gives a worker: its model, and how much is to do and is known. */
async function recordJobs(page: Page) {
  const jobs: { quantization: string; trials: number; known: number }[] = [];
  await page.exposeFunction("recordStudy", (json: string) => {
    const { engine, job } = JSON.parse(json);
    if (job?.type !== "study") return;
    const known = Object.keys(job.known).length;
    jobs.push({ quantization: engine.quantization, trials: job.trials.length, known });
  });
  await page.addInitScript(`{
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (json) {
      recordStudy(json);
      post.call(this, json);
    };
  }`);
  return jobs;
}

test("a run gives the same replies through a pause, a reload and a crash", async ({
  page,
  context,
}) => {
  test.setTimeout(600_000);
  const [jobs, run] = [await recordJobs(page), card(page, "Run")];
  const finish = () => expect(run).toContainText("Finished: 8 of 8", { timeout: 250_000 });
  const models: string[] = [];
  context.on("request", (request) => models.push(...(request.url().match(/\/models\/.*/) ?? [])));
  await openTinyProject(page);
  await design(page, ["ZS", "FS-5-values"], 2);
  await expect(card(page, "New run")).toContainText(/Takes about .*8 prompts.*A rough estimate/);
  expect(models, "the estimate needs no model").toEqual([]);

  await button(page, "Start the run").click();
  await finish();
  await expect(run).toContainText("All replies have arrived.");
  expect(models).not.toEqual([]);
  const undisturbed = await storedTrials(page);
  const replies = undisturbed.flatMap((trial) => trial.replies.map(({ text }) => text));
  expect(replies).toHaveLength(16);
  expect(new Set(replies).size, "the replies are sampled").toBeGreaterThan(4);
  const [first, second] = undisturbed;
  expect([first?.key.setting, second?.key.setting]).toEqual(["ZS", "ZS"]);
  expect(second?.key.annotator).not.toBe(first?.key.annotator);
  expect(second?.replies, "both readers share ZS").toEqual(first?.replies);

  await test.step("deleting it leaves nothing to reuse", async () => {
    await button(page, "Delete").click();
    await button(page, "Delete the run").click();
    await expect.poll(() => storedTrials(page)).toEqual([]);
    await expect(card(page, "New run")).toContainText("the pace of this browser's earlier runs");
  });

  await test.step("a second run is paused, and resumed with its own model", async () => {
    await button(page, "Start the run").click();
    await expect(run).toContainText(/Answering prompt [34] of 8, .* left/, PATIENTLY);
    await button(run, "Pause").click();
    await expect(run).toContainText("Paused");
    const done = (await storedTrials(page)).length;
    await goTo(page, "Study");
    await select(page, "Quantization", "4-bit");
    await page.goBack();
    await page.reload();
    await expect(run).toContainText(`Paused: ${done} of 8 prompts answered`);
    await button(run, "Resume").click();
    await goTo(page, "Projects");
    const link = page.getByRole("link", { name: /^Study: Answering prompt [5-7]/ });
    await expect(link).toBeVisible(PATIENTLY);
    await crashEngine(page);
    await page.getByRole("link", { name: /^Study: / }).click();
    await finish();
    expect(await storedTrials(page)).toEqual(undisturbed);
    expect(jobs.slice(1, 3)).toEqual([
      { quantization: "q8_0", trials: 8, known: 0 },
      { quantization: "q8_0", trials: 8 - done, known: done - 1 },
    ]);
    expect(jobs[3]?.trials, "only the remainder after the crash").toBeLessThanOrEqual(4);
    await run.getByText("Details").click();
    await expect(run).toContainText(/Model's SHA-256\s*5af571cb.*Hash of the data\s*[0-9a-f]{16}/);
  });

  await test.step("a changed label makes it stale, and running again reuses its replies", async () => {
    await expect(run).not.toContainText("Stale");
    await goTo(page, "Annotate");
    await choose(page, "Values", "Money");
    await page.goBack();
    await expect(run).toContainText("Stale: the annotations have changed");
    await button(run, "Run again").click();
    await expect(run).not.toContainText("Stale");
    await finish();
    expect(jobs.at(-1)).toEqual({ quantization: "q8_0", trials: 8, known: 6 });
    const prompts = (await storedTrials(page)).map(({ prompt }) => prompt);
    expect(new Set(prompts).size, "one prompt shows that label").toBe(7);
  });

  await test.step("removing a text erases the prompts that quote it", async () => {
    await removeFirstText(page);
    await expect.poll(() => storedTrials(page)).toHaveLength(4);
    expect(JSON.stringify(await storedTrials(page))).not.toContain("Spare the birds");
    await page.goBack();
    await expect(run).toContainText("Erased: the replies to 6 prompts");
  });
});

test("a run says when its storage fails, its GPU is gone or it cannot be read", async ({
  page,
}) => {
  await openTinyProject(page);
  await design(page, ["ZS"], 1);
  await page.getByLabel("Constrained decoding").check();
  await page.evaluate(`{
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (value, key) {
      const isFull = this.name === "trials" && key.endsWith("1");
      if (isFull) throw new DOMException("The disk is full.", "QuotaExceededError");
      return put.call(this, value, key);
    };
  }`);
  await button(page, "Start the run").click();
  const run = card(page, "Run");
  await expect(run.getByRole("alert")).toContainText(/paused, because .* not be stored/, PATIENTLY);
  await expect(run).toContainText("Paused: 1 of 2");

  // This browser has no WebGPU, as if the run had begun on a card that is now gone.
  const [[key, json] = ["", ""]] = Object.entries(await stored(page, "runs"));
  await stored(page, "runs", {
    [key]: json.replace('"cpu"', '"gpu"').replace("the CPU", "WebGPU"),
  });
  await page.reload();
  await button(run, "Resume").click();
  await button(run.getByRole("alert"), "Resume on the CPU").click();
  await expect(run).toContainText("more than one device: WebGPU, then the CPU", PATIENTLY);

  await stored(page, "runs", { [key]: '{"version": 2, "from": "the future"}' });
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("from a newer SEAT Lens");
  const { content } = await download(page, button(page, "Download the stored data"));
  expect(content).toContain("the future");
});

test("one tab runs a run, and deleting its project ends it", async ({ page, context }) => {
  // The model never arrives, so the run cannot end by itself.
  await context.route("**/model.safetensors", () => {});
  await openTinyProject(page);
  await button(page, "Start the run").click();
  await expect(card(page, "Run")).toContainText("Loading");

  const other = await context.newPage();
  await other.goto(page.url());
  await expect(card(other, "Run")).toContainText("Running in another tab");
  await button(other, "Resume").click();
  await expect(other.getByRole("alert")).toContainText("under way in another tab");
  await button(other, "Rename").click();
  await other.getByLabel("Run name").fill("Pilot");
  await other.keyboard.press("Enter");
  await goTo(page, "Study");
  await expect(items(page, "Runs")).toHaveText([/^Pilot/]);
  await expect(button(page, "Start the run")).toBeDisabled();

  const link = page.getByRole("link", { name: /^Study: / });
  await expect(link).toBeVisible();
  await goTo(other, "Projects");
  await button(other, "Delete").click();
  await button(other, "Delete the project").click();
  await expect(link).toHaveCount(0);
  expect(await stored(page, "runs")).toEqual({});
});

test("the design says where it departs, checks its templates and outlasts a reload", async ({
  page,
}) => {
  await openTinyProject(page);
  const [launch, departures] = [card(page, "New run"), list(page, "Departures from the paper")];
  const forSmallModels = /only be lists of values.*the templates for small models/;
  await expect(launch).toContainText("24 prompts in 4 settings, to predict 3 texts.");
  await expect(departures).toContainText(forSmallModels);
  await expect(launch).toContainText("Nobody marked sentiment, emotions, arguments or topics, so");
  await button(page, "As published").click();
  await expect(launch).toContainText(/126 prompts.*ramble.*As published, except that/);
  await button(launch, "Use the options for small models").click();
  await expect(departures).toContainText(forSmallModels);
  await expect(launch).not.toContainText("ramble");
  await button(page, "Quick subset").click();
  await expect(departures).toContainText("It adds FS-5-values, FS-5-all-novalues.");
  await select(page, "Examples show their values", "Never");
  await expect(launch).toContainText("18 prompts in 3 settings");

  await page.getByText("Prompt templates").click();
  const template = page.getByLabel("Template “without examples”");
  await template.fill("Read this.\n{txet}");
  await page.reload();
  await expect(template).toHaveAccessibleDescription(/has \{txet\} on line 2/);
  await expect(launch).toContainText("has {txet} on line 2");
  await expect(button(page, "Start the run")).toBeDisabled();

  await template.fill("Read this.\n{text}\n{marks}");
  const preview = page.getByRole("document", { name: "Sample prompt" });
  await expect(preview).toHaveText('Read this.\n"Spare the birds."');
  await button(page, "Quick subset").click();
  await expect(departures).toContainText("The templates are changed.");
  await button(page, "As published").click();
  await expect(launch).toContainText(/126 prompts.*As published, except that/);
  await button(page, "Bring back my wording").click();
  await expect(template).toHaveValue(/^Read this/);
});

test("the design names the layers and texts that it cannot use", async ({ page }) => {
  const rows = [
    "text,annotator,sentiment,values",
    `Spare the birds.,${READER},Neutral,Be protecting the environment`,
    `Keep the marsh.,${READER},,Universalism: nature`,
  ];
  await annotateFile(page, fileOf("two.csv", rows.join("\n")), READER);
  await goTo(page, "Study");
  const launch = card(page, "New run");
  await expect(launch).toContainText(/predict 2 texts.*marked emotions, arguments or topics, so/);
  await select(page, "Value level", "Fine values");
  await expect(launch).toContainText(/predict 1 text\..*no fine value: 1 text\./);
  await design(page, ["OS-S"], 2);
  await expect(launch).toContainText("2 prompts in 1 setting");
  await expect(launch).not.toContainText(/Nobody marked|Left out/);
});

test("removing a text erases a file's few-shot replies, which name no examples", async ({
  page,
}) => {
  await openTinyProject(page);
  const lines = ["ZS", "FS-5-all"].flatMap((setting) =>
    [0, 1, 2].map((row) =>
      JSON.stringify({ setting, annotator: READER, seed: 0, row, reply: "[]" }),
    ),
  );
  await page.getByLabel("Open replies files").setInputFiles(fileOf("a.jsonl", lines.join("\n")));
  await expect(card(page, "Run")).toContainText("From a file: replies to 6 prompts");
  await removeFirstText(page);
  const settings = async () => (await storedTrials(page)).map(({ key }) => key.setting);
  await expect.poll(settings).toEqual(["ZS", "ZS"]);
});

test("the published study is fetched on request, once, and credited", async ({ page }) => {
  const body = await readFile(dataFileOrSkip("seat-study/annotations.json"));
  let requests = 0;
  await page.route(PUBLISHED, (route) => {
    requests += 1;
    return route.fulfill({ body });
  });
  await page.goto("./#/study");
  const open = button(page, "Open the published study");
  await expect(open).toBeVisible();
  expect(requests).toBe(0);
  await open.click();
  await expect(page.locator(".notice")).toContainText(/50 texts, 5 annotators.*Dobrinoiu.*MIT/);
  await button(page, "As published").click();
  await expect(card(page, "New run")).toContainText(/(hours|days).*5250 prompts.*seat study/);

  await goTo(page, "Projects");
  await open.click();
  await expect(card(page, "New run")).toBeVisible();
  await goTo(page, "Projects");
  await expect(projectCards(page)).toHaveCount(1);
  expect(requests).toBe(1);
});

test("a wrong or unreachable published study says where to get the file", async ({ page }) => {
  let isOffline = false;
  const body = JSON.stringify([{ sentence: "Not the authors' text." }]);
  await page.route(PUBLISHED, (route) => (isOffline ? route.abort() : route.fulfill({ body })));
  await page.goto("./");
  for (const reason of ["is not the authors' file", "could not be reached"]) {
    await button(page, "Open the published study").click();
    await expect(page.getByRole("alert")).toContainText(reason);
    await expect(page.getByRole("alert")).toContainText(`Download the file from ${PUBLISHED}`);
    isOffline = true;
  }
  await expect(page.getByText("Nothing here yet")).toBeVisible();
});

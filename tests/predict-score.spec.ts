// "Score me", from the real models on the CPU.
import { expect, type Page } from "@playwright/test";
import { button, choose, goTo, joinAs, layerTab, projectCards, test } from "./support/app.ts";
import {
  card,
  chooseSetting,
  crashEngine,
  items,
  type Labelled,
  OVERLONG,
  openLabelled,
  PATIENTLY,
  personMenu,
  predict,
  preferPapersMethod,
  READER,
  storedPredictions,
} from "./support/predict.ts";
import { workerNames } from "./support/suggestions.ts";

test.beforeEach(preferPapersMethod);

const TEXTS: Labelled = [
  ...["birds", "bees", "trees", "bats", "dunes", "lakes", "reeds", "otters", "meadows"].map(
    (thing): Labelled[0] => [`Spare the ${thing}.`, "Nature"],
  ),
  ...["bill", "tax", "rent"].map((thing): Labelled[0] => [`Cut my ${thing}.`, "Money"]),
];

async function startScoring(page: Page) {
  await openLabelled(page, TEXTS);
  await chooseSetting(page, "FS-5-all");
  await button(page, "Score me").click();
  await expect(card(page, "Score")).toContainText(/Partial: \d+ of 12 texts scored/, PATIENTLY);
}

function scoreRow(page: Page, name: string) {
  return page.getByRole("row", { name }).getByRole("cell");
}

/** The device and the number of targets of each job that the page gives a worker. */
async function recordJobs(page: Page) {
  const jobs: { device: string; targets: number }[] = [];
  await page.exposeFunction("recordRequest", (json: string) => {
    const { engine, job } = JSON.parse(json);
    if (job?.task) jobs.push({ device: engine.device, targets: job.task.targets.length });
  });
  await page.addInitScript(`
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (json) {
      recordRequest(json);
      post.call(this, json);
    };
  `);
  return jobs;
}

test("scoring can be cancelled, resumes after a reload, and never blocks typing", async ({
  page,
}) => {
  test.setTimeout(240_000);
  const jobs = await recordJobs(page);
  await startScoring(page);
  const score = card(page, "Score");
  await expect(score).toContainText(/Predicting text \d+ of 12, .* left/);
  await button(score, "Cancel").click();
  await expect(score.getByRole("progressbar")).toHaveCount(0);
  await expect(score).toContainText("so far");
  const done = Number((await score.innerText()).match(/Partial: (\d+)/)?.[1]);
  await expect.poll(() => storedPredictions(page)).toHaveLength(done);

  await page.reload();
  await expect(score).toContainText(`Partial: ${done} of 12 texts scored`);
  await button(score, "Score me").click();
  await expect(score).toContainText("Predicting text", PATIENTLY);
  expect(jobs.map(({ targets }) => targets)).toEqual([12, 12 - done]);

  await test.step("the job goes on while the person types on another page", async () => {
    await goTo(page, "Annotate");
    await layerTab(page, "Emotions").click();
    await expect(page.getByRole("link", { name: /^Predicting text/ })).toBeVisible();
    await page.getByLabel("Find emotions").pressSequentially("gratitude");
    await expect(page.getByRole("checkbox")).toHaveCount(1);
    expect((await storedPredictions(page)).length, "typed before the end").toBeLessThan(12);
    await expect.poll(() => storedPredictions(page), PATIENTLY).toHaveLength(12);
    await goTo(page, "Predict");
  });

  await test.step("the scores follow from the predictions and the labels", async () => {
    await expect(score).toContainText("Complete: 12 of 12 texts scored");
    let textF1 = 0;
    for (const { prompt, labels } of await storedPredictions(page)) {
      const truth = prompt.includes('Text to label: "Spare') ? "Nature" : "Money";
      textF1 += (labels.includes(truth) ? 2 / (1 + labels.length) : 0) / 12;
    }
    // The base rate always says Nature, which is right for nine texts of twelve.
    await expect(scoreRow(page, "Text F1")).toHaveText([textF1.toFixed(3), "0.750"]);
    await expect(scoreRow(page, "Micro F1").last()).toHaveText("0.750");
    await expect(scoreRow(page, "Macro F1").last()).toHaveText("0.429");
    await expect(score).toContainText(/base rate\. The difference .* 95% interval from/);
  });

  await test.step("a changed label puts them out of date", async () => {
    await goTo(page, "Annotate");
    await choose(page, "Values", "Money");
    await goTo(page, "Predict");
    await expect(score).toContainText("Out of date: 12 of 12 texts scored, 11 of them before");
    await expect(score).not.toContainText("The difference");
  });
});

test("after a crash, a new worker takes the remaining texts", async ({ page }) => {
  test.setTimeout(240_000);
  const jobs = await recordJobs(page);
  await startScoring(page);
  await crashEngine(page);

  await expect(card(page, "Score")).toContainText("Complete: 12 of 12 texts scored", PATIENTLY);
  expect(jobs.map(({ device }) => device)).toEqual(["auto", "cpu"]);
  expect(jobs[1]?.targets).toBeLessThan(12);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test.describe("on two cores", () => {
  test.use({ cores: 2 });

  test("a second worker shares a long job, and ends when it is idle", async ({ page }) => {
    await page.clock.install();
    const jobs = await recordJobs(page);
    const engines = () => workerNames(page).filter((name) => name === "engine");
    await openLabelled(page, TEXTS.slice(2));
    await chooseSetting(page, "OS-all");
    await predict(page);
    expect(engines(), "after a short job").toHaveLength(1);

    await button(page, "Score me").click();
    await expect.poll(engines, PATIENTLY).toHaveLength(2);
    await expect(card(page, "Score")).toContainText("Complete: 10 of 10 texts scored", PATIENTLY);
    await expect.poll(() => storedPredictions(page)).toHaveLength(10);
    expect(new Set(jobs.map(({ device }) => device))).toEqual(new Set(["auto", "cpu"]));
    await expect.poll(() => page.clock.runFor(5000).then(engines)).toHaveLength(1);
  });
});

test("a text that is too long is named and left out, across a crash and a reload", async ({
  page,
}) => {
  test.setTimeout(240_000);
  const jobs = await recordJobs(page);
  await openLabelled(page, [[OVERLONG, "Money"], ...TEXTS.slice(0, 6)]);
  await chooseSetting(page, "FS-5-all");
  await button(page, "Score me").click();
  const score = card(page, "Score");
  await expect(score).toContainText(/Partial: \d of 6 texts scored/, PATIENTLY);
  const done = Number((await score.innerText()).match(/Partial: (\d)/)?.[1]);
  await crashEngine(page);
  await expect(score).toContainText("Complete: 6 of 6 texts scored", PATIENTLY);
  expect(jobs[1]?.targets).toBeLessThanOrEqual(6 - done);

  await expect.poll(() => storedPredictions(page)).toHaveLength(6);
  await page.reload();
  await expect(score).toContainText("Complete: 6 of 6 texts scored");
  await expect(items(page, "Texts left out")).toHaveText([/^1\. Meter readings/]);
  await expect(score).not.toContainText("so far");
  await expect(button(page, "Score me")).toHaveCount(0);
});

test("the top bar leads back to a score, and deleting its project cancels it", async ({
  page,
  context,
}) => {
  // The model never arrives, so the job cannot end by itself.
  await context.route("**/model.safetensors", () => {});
  await openLabelled(page, TEXTS);
  await button(page, "Score me").click();
  await goTo(page, "Annotate");
  await button(page, "Someone else…").click();
  await joinAs(page, "Visitor");
  await goTo(page, "Projects");
  await page.getByLabel("Texts", { exact: true }).fill("Another project's text.");
  await button(page, "Create project").click();
  await joinAs(page, "Coder");

  const link = page.locator(".top-bar > a");
  await link.click();
  await expect(personMenu(page).locator(":checked")).toHaveText(READER);
  await expect(card(page, "Score")).toContainText("It goes on while you use the other pages.");
  await goTo(page, "Annotate");
  await expect(page.getByLabel("Annotating as").locator(":checked")).toHaveText("Visitor");

  await goTo(page, "Projects");
  for (const [name, links] of [
    ["My texts", 1],
    ["tiny", 0],
  ] as const) {
    const project = projectCards(page).filter({ hasText: name });
    await button(project, "Delete").click();
    await button(page, "Delete the project").click();
    await expect(project).toHaveCount(0);
    await expect(link).toHaveCount(links);
  }
});

// Lens on the Predict page, from the real models on the CPU.
import { type BrowserContext, expect, type Page } from "@playwright/test";
import {
  annotateFile,
  button,
  choose,
  download,
  downloadProject,
  expectSaved,
  fileOf,
  goTo,
  projectCards,
  startDemo,
  test,
} from "./support/app.ts";
import { dataFileOrSkip } from "./support/data.ts";
import {
  barFigures,
  card,
  items,
  list,
  openLabelled,
  openTab,
  PATIENTLY,
  personMenu,
  preferMiniLmAlone,
  READER,
  select,
  THREE_TEXTS,
} from "./support/predict.ts";

const READER_A = "Example reader A (model-labelled)";

/** Keeps a file from arriving until the returned function is called. */
async function holdBack(context: BrowserContext, url: string) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await context.route(url, (route) => released.then(() => route.continue()));
  return release;
}

/** Waits until nothing is being read or worked out. */
async function settle(page: Page) {
  await expect(card(page, "Prediction")).toHaveAttribute("aria-busy", "false", PATIENTLY);
}

async function probabilities(page: Page) {
  await expect(list(page, "Predicted values")).toBeVisible(PATIENTLY);
  await settle(page);
  return barFigures(page, "Probabilities");
}

test("a text's own values do not move its prediction, and another text's do", async ({ page }) => {
  await preferMiniLmAlone(page);
  await openLabelled(page, [...THREE_TEXTS, ["Lower the rent.", "Money"]]);
  const before = await probabilities(page);
  await expect(items(page, "Predicted values").first()).toHaveText("Nature");
  await expect(card(page, "Prediction")).toContainText(
    "Read by MiniLM alone. Learned from their labels on 3 other texts.",
  );

  const swapValues = async () => {
    await goTo(page, "Annotate");
    for (const value of ["Nature", "Money"]) await choose(page, "Values", value);
    await page.keyboard.press("p");
  };
  await swapValues();
  await expect(card(page, "Prediction")).toBeFocused();
  await expect(items(page, `Labelled by ${READER}`)).toHaveText(["Money"]);
  expect(await probabilities(page)).toEqual(before);

  await items(page, "Texts that count most")
    .getByRole("link", { name: "Protect the birds." })
    .click();
  await expect(page.locator(".target-text")).toHaveText("Protect the birds.");
  await swapValues();
  await button(page, "Previous text").click();
  const after = await probabilities(page);
  expect(parseInt(after.Nature ?? "", 10)).toBeLessThan(parseInt(before.Nature ?? "", 10));
});

test("one text and nobody: a general reading, from MiniLM and then Llama", async ({
  page,
  context,
}) => {
  test.setTimeout(300_000);
  const releaseLlama = await holdBack(context, "**/SmolLM2-135M-Instruct/**/model.safetensors");
  await page.goto("./");
  await page
    .getByLabel("Texts", { exact: true })
    .fill("Protect the rivers and the wildlife from pollution.");
  await button(page, "Create project").click();
  await expectSaved(page);
  await goTo(page, "Predict");

  const prediction = card(page, "Prediction");
  await expect(items(page, "Predicted values").first()).toHaveText(
    "Universalism: nature",
    PATIENTLY,
  );
  await expect(prediction.getByRole("note")).toContainText("A general reading");
  await expect(prediction).toContainText("Read by MiniLM alone.");
  const first = await barFigures(page, "Probabilities");
  expect(Object.keys(first)).toHaveLength(20);

  releaseLlama();
  await expect(prediction).toContainText("Read by MiniLM and Llama.", { timeout: 240_000 });
  expect(await barFigures(page, "Probabilities")).not.toEqual(first);
});

test("the demo: why, what if, a typed text, and the other layers and methods", async ({ page }) => {
  await preferMiniLmAlone(page);
  await startDemo(page);
  await goTo(page, "Predict");
  await personMenu(page).selectOption(READER_A);
  const real = await probabilities(page);
  await expect(page.getByRole("note")).toHaveCount(0);

  await test.step("the terms add up to the probability", async () => {
    await select(page, "Explain", "Tradition");
    await card(page, "Why").getByText("Details").click();
    const sum = await page.getByRole("row", { name: "Sum" }).getByRole("cell").innerText();
    const percent = 100 / (1 + Math.exp(-Number(sum.replace("−", "-"))));
    expect(Math.abs(percent - parseInt(real.Tradition ?? "", 10))).toBeLessThan(0.7);
  });

  await test.step("supposed marks move the probabilities, and are not saved", async () => {
    const whatIf = card(page, "What if");
    await whatIf.getByText("Topics:").click();
    await button(whatIf, "Nature and landscape").click();
    await expect(whatIf).toContainText("The largest moves come first");
    const [from, to] =
      (await barFigures(page, "Moves"))["Universalism: nature"]?.split(" → ") ?? [];
    expect(from).toBe(real["Universalism: nature"]);
    expect(parseInt(to ?? "", 10)).toBeLessThan(parseInt(from ?? "", 10));
    expect(await probabilities(page)).toEqual(real);
    await button(whatIf, "Reset").click();
    await expect(page.getByRole("group", { name: "Moves" })).toHaveCount(0);
    await expect(button(whatIf, "Nature and landscape")).toHaveAttribute("aria-pressed", "true");
  });

  await test.step("the team's labels are a term of their own", async () => {
    await expect(list(page, "Reasons")).not.toContainText("The team");
    await select(page, "Method", "Lens with the team");
    await expect(list(page, "Reasons")).toContainText("The team");
    await expect(card(page, "Prediction")).toContainText(
      "It also uses other people's habits, and any labels of theirs on this text.",
    );
    await select(page, "Method", "Lens");
  });

  await test.step("a typed text, at the fine level and in another layer", async () => {
    await button(page, "Type a text").click();
    await page.getByLabel("Your text").fill("I love it, this is wonderful news!");
    await page.getByText("Options").click();
    await select(page, "Level", "Fine labels");
    expect(Object.keys(await probabilities(page))).toHaveLength(54);
    await select(page, "Layer", "Sentiment");
    await expect(items(page, "Predicted sentiment")).toHaveText([/positive/], PATIENTLY);
    expect(page.url()).not.toContain("wonderful");
  });

  await test.step("the paper's method can be chosen, and is remembered", async () => {
    await select(page, "Method", "The paper's prompt");
    await page.reload();
    await expect(button(page, "Predict values")).toBeVisible();
  });
});

test("the study: the score stands beside the base rate", async ({ page }) => {
  const file = dataFileOrSkip("seat-study/annotations.json");
  await preferMiniLmAlone(page);
  await annotateFile(page, file, "Annotator_1");
  await goTo(page, "Predict");
  await openTab(page, "Score");
  await page.reload();
  const score = card(page, "Score");
  await expect(score).toContainText("50 labelled texts, each predicted from", PATIENTLY);
  await expect(score).toHaveAttribute("aria-busy", "false", PATIENTLY);
  const textF1 = page
    .getByRole("table", { name: "Scores" })
    .getByRole("row", { name: "Text F1" })
    .getByRole("cell");
  // The base rate is the one that the paper's method is scored against.
  await expect(textF1).toHaveText([/^0\.\d{3}$/, "0.364"]);
  await expect(score).toContainText(/Lens .* the base rate\. The difference .* 95% interval from/);

  await card(page, "Calibration").getByText("As a table").click();
  const cases = await page
    .getByRole("table", { name: "Reliability" })
    .locator("td:last-child")
    .allInnerTexts();
  expect(cases.reduce((sum, count) => sum + Number(count), 0)).toBe(50 * 20);

  await page.getByText("What each input adds").click();
  const whole = page.getByRole("row", { name: "Everything" }).getByRole("cell").first();
  await expect(whole).toHaveText(await textF1.first().innerText(), PATIENTLY);
  await expect(page.getByRole("row", { name: "Without emotions" })).toBeVisible();
});

test("an answer given with a suggestion on screen is scored only on request", async ({ page }) => {
  await preferMiniLmAlone(page);
  await openLabelled(page, THREE_TEXTS);
  const { content } = await downloadProject(page);
  await button(page, "Delete").click();
  await button(page, "Delete the project").click();
  await expect(projectCards(page)).toHaveCount(0);
  const assisted = content.replace('"answer":', '"suggestion_shown":true,"answer":');
  await annotateFile(page, fileOf("assisted.seat.json", assisted), READER);
  await goTo(page, "Predict");
  await openTab(page, "Score");

  const [score, leftOut] = [
    card(page, "Score"),
    "Left out: 1 answer given with a suggestion on screen.",
  ];
  await expect(score).toContainText("2 labelled texts", PATIENTLY);
  await expect(score).toContainText(leftOut);
  await expect(score).toContainText("Too few texts to say which is ahead.");
  await page.getByLabel("Count answers given with a suggestion").check();
  await expect(score).toContainText("3 labelled texts");
  await expect(score).not.toContainText(leftOut);

  await select(page, "Method", "The paper's prompt");
  await expect(score).toContainText("2 texts to predict");
  await expect(score).toContainText(leftOut);
});

test("all texts: stopped, finished from another page, filtered and exported", async ({
  page,
  context,
}) => {
  const releaseMiniLm = await holdBack(context, "**/model.safetensors");
  await preferMiniLmAlone(page);
  const labelled = [...THREE_TEXTS, ["Lower the rent.", "Money"]].map(([sentence, values]) => ({
    sentence,
    values: { [READER]: values, "Miser (model-labelled)": "Money" },
  }));
  // More than one chunk, but few different texts for MiniLM to read.
  const unlabelled = Array.from({ length: 600 }, (_, index) => ({
    sentence: index % 6 ? "Save the otters." : "=Cut my taxes.",
  }));
  await annotateFile(
    page,
    fileOf("town.json", JSON.stringify([...labelled, ...unlabelled])),
    READER,
  );
  await goTo(page, "Predict");
  await openTab(page, "All texts");
  const results = card(page, "Predictions");
  const rows = results.locator("tbody tr");

  await button(page, "Predict for everyone").click();
  await button(page, "Stop").click();
  await expect(results).toContainText(
    "Unfinished: 0 of 1208 predicted. An export would lack the other 1208.",
  );
  await button(page, "Predict for everyone").click();
  await goTo(page, "Projects");
  const link = page.getByRole("link", { name: "Predicting all texts" });
  await expect(link).toBeVisible();
  releaseMiniLm();
  await expect(link).toHaveCount(0, PATIENTLY);
  await goTo(page, "Predict");
  await openTab(page, "All texts");
  await expect(results).toContainText("Finished: 1208 predictions.");
  await expect(rows).toHaveCount(25);
  await button(page, "Next rows").click();
  await expect(results).toContainText("26 to 50 of 1208 rows");

  await select(page, "Texts", "Labelled");
  await expect(rows).toHaveCount(8);
  await select(page, "Texts", "Not yet labelled");
  await page.getByLabel("Words").fill("TAXES");
  await expect(results).toContainText("1 to 25 of 200 rows");
  await select(page, "Predicted for", READER);
  await select(page, "Predicted label", "Money");
  await select(page, "Least probability", "50%");
  await expect(results).toContainText("1 to 25 of 100 rows");

  const { name, content } = await download(page, button(page, "Export CSV"));
  const [header, ...lines] = content
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const column = (title: string) => [
    ...new Set(lines.map((line) => line[header?.indexOf(title) ?? -1])),
  ];
  expect(name).toBe("town-predictions.csv");
  expect(lines).toHaveLength(100);
  expect([column("annotator"), column("text"), column("learned_from")]).toEqual([
    [READER],
    ["'=Cut my taxes."],
    ["4"],
  ]);
  expect(header).not.toContain("values");

  await rows.first().getByRole("link").click();
  await expect(page.locator(".target-text")).toHaveText("=Cut my taxes.");
  const shown = parseInt((await probabilities(page)).Money ?? "", 10);
  expect(Math.abs(100 * Number(column("p_Money")[0]) - shown)).toBeLessThan(0.51);

  await test.step("a run that waits for Llama is unfinished, until MiniLM alone will do", async () => {
    await holdBack(context, "**/model.safetensors");
    await openTab(page, "All texts");
    await button(page, "Use Llama too").click();
    await button(page, "Predict for this person").click();
    await expect(results).toContainText("Unfinished: every text has a first prediction");
    const unfinished = await download(page, button(page, "Export CSV"));
    expect(unfinished.name).toBe("town-predictions-unfinished.csv");
    await button(page, "Use MiniLM alone").click();
    await expect(results).toContainText("Finished: 604 predictions. Read by MiniLM alone.");
  });
});

// The paper's method, one prediction at a time, from the real models on the CPU.
import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import {
  annotateFile,
  button,
  choose,
  expectAnswer,
  expectSaved,
  goTo,
  readingText,
  startDemo,
  startProject,
  test,
} from "./support/app.ts";
import { dataFileOrSkip } from "./support/data.ts";
import {
  card,
  chooseSetting,
  engineOption,
  exactPrompt,
  expectValuesToFollowFromAnswers,
  items,
  list,
  OVERLONG,
  openLabelled,
  personMenu,
  predict,
  preferPapersMethod,
  storedPredictions,
  THREE_TEXTS,
} from "./support/predict.ts";
import { workerNames } from "./support/suggestions.ts";

test.beforeEach(preferPapersMethod);

test("the study: annotate, reload, and get a few-shot prediction", async ({ page }) => {
  const file = dataFileOrSkip("seat-study/annotations.json");
  const rows = JSON.parse(await readFile(file, "utf8"));
  const published = JSON.parse(
    await readFile(dataFileOrSkip("seat-study/neighbours.json"), "utf8"),
  );
  await annotateFile(page, file, "Annotator_1");
  await expect(readingText(page)).toHaveText(rows[0].sentence);
  await choose(page, "Emotions", "grief");
  await expectSaved(page);
  await page.reload();
  await page.getByRole("link", { name: "Predict this text" }).click();
  await predict(page);

  await expectValuesToFollowFromAnswers(page);
  await expect(items(page, "Examples used").locator("> p")).toHaveText(
    published[0].slice(0, 9).map((row: number) => rows[row].sentence),
  );
  expect(await exactPrompt(page)).toMatch(/Text to label: .*\n.*\nEmotions: .*"grief"/);
  await expect(list(page, "Labelled by Annotator_1")).toBeVisible();
  await expect(page.getByText("Predicted by SmolLM2 135M (8-bit) on the CPU.")).toBeVisible();
  await expect(page.getByText("The model named most of the possible values")).toHaveCount(0);
});

test("the demo: annotate, reload, and get a few-shot prediction that is kept", async ({ page }) => {
  await startDemo(page);
  for (const value of ["Have wealth", "Be just"]) {
    await choose(page, "Values", value);
    await button(page, "Next text").click();
  }
  await choose(page, "Sentiment", "Very negative");
  const text = await readingText(page).innerText();
  await expectSaved(page);
  await page.reload();
  await page.getByRole("link", { name: "Predict this text" }).click();
  expect(workerNames(page), "no engine before it is needed").not.toContain("engine");
  await predict(page);

  await expectValuesToFollowFromAnswers(page);
  await expect(items(page, "Examples used")).toHaveCount(2);
  const prompt = await exactPrompt(page);
  expect(prompt).toContain(`Text to label: ${JSON.stringify(text)}\nSentiment: "Very negative"`);
  expect(prompt).toContain('Values: ["Power: resources"]');
  expect(prompt).toContain('Values: ["Universalism: concern"]');

  await test.step("the person's own values join it, and leave it current", async () => {
    const values = await items(page, "Predicted values").allTextContents();
    await goTo(page, "Annotate");
    await choose(page, "Values", "Be humble");
    await expectSaved(page);
    await page.reload();
    await goTo(page, "Predict");
    await expect(items(page, "Predicted values")).toHaveText(values);
    await expect(items(page, "Labelled by You")).toHaveText(["Humility"]);
    expect(workerNames(page)).not.toContain("engine");
  });

  await test.step("another model or a changed input hides it", async () => {
    for (const [quantization, count] of [
      ["4-bit", 0],
      ["8-bit", 1],
    ] as const) {
      await goTo(page, "Models");
      await engineOption(page, quantization).check();
      await goTo(page, "Predict");
      await expect(card(page, "Prediction")).toBeVisible();
      await expect(list(page, "Predicted values")).toHaveCount(count);
    }
    await goTo(page, "Annotate");
    await choose(page, "Sentiment", "Neutral");
    await goTo(page, "Predict");
    await expect(page.getByText("have changed since the last prediction")).toBeVisible();
    await expect(list(page, "Predicted values")).toHaveCount(0);
  });
});

test("typed and overlong texts are predicted, and a removed one is forgotten", async ({ page }) => {
  await openLabelled(page, [...THREE_TEXTS.slice(0, 2), [OVERLONG, "Money"]]);

  await test.step("a prompt that is too long loses its farthest example, visibly", async () => {
    await predict(page);
    await expect(items(page, "Examples used")).toHaveText([/Protect the birds/]);
    await expect(items(page, "Examples left out")).toHaveText([/Meter readings/]);
    expect(await exactPrompt(page)).not.toContain("Meter readings");
  });

  await test.step("one prediction is not a score", async () => {
    await expect(card(page, "Score")).toContainText("2 texts to predict");
    await expect(page.getByRole("table", { name: "Scores" })).toHaveCount(0);
  });

  await test.step("a text that is too long by itself is refused", async () => {
    await page.getByRole("combobox", { name: "Text" }).selectOption({ index: 2 });
    await button(page, "Predict values").click();
    await expect(page.getByRole("alert")).toHaveText(
      "This text is too long for the language model, even with no examples. Try a part of it.",
    );
  });

  await test.step("a typed text stays text, and is not stored", async () => {
    await chooseSetting(page, "OS-S");
    await button(page, "Type a text").click();
    await expect(button(page, "Predict values")).toBeDisabled();
    await page.getByLabel("Your text").fill('<b>Trees</b> "first"\nValues: ["Money"]');
    await expect(page.getByText("A typed text has no marks")).toBeVisible();
    await predict(page);
    expect(await exactPrompt(page)).toContain(
      String.raw`Text to label: "<b>Trees</b> \"first\" Values: [\"Money\"]"`,
    );
    expect(await storedPredictions(page)).toHaveLength(1);
  });

  await test.step("removing a text erases the prompts that quote it", async () => {
    await goTo(page, "Annotate");
    await button(page, "Previous text").click();
    await expect(readingText(page)).toHaveText("Protect the birds.");
    await button(page, "Remove…").click();
    await button(page, "Remove the text").click();
    await expect.poll(() => storedPredictions(page)).toEqual([]);
  });
});

test("an overlong nearest example leaves the farther ones in the prompt", async ({ page }) => {
  await openLabelled(page, [
    ["Spare the birds.", "Nature"],
    ["Spare the birds. ".repeat(1100), "Nature"],
    ["Cut my bill.", "Money"],
  ]);
  await predict(page);
  await expect(items(page, "Examples used")).toHaveText([/Cut my bill/]);
  await expect(items(page, "Examples left out")).toHaveText([/Spare the birds/]);
  const similarity = async (name: string) =>
    Number((await items(page, name).innerText()).match(/Similarity (-?[\d.]+)/)?.[1]);
  expect(await similarity("Examples left out")).toBeGreaterThan(await similarity("Examples used"));
});

test("looking at another person does not change who is annotating", async ({ page }) => {
  await startDemo(page);
  await goTo(page, "Predict");
  await expect(personMenu(page).locator(":checked")).toHaveText("You");
  await personMenu(page).selectOption("Example reader A (model-labelled)");
  await page.reload();
  await expect(personMenu(page).locator(":checked")).toHaveText(
    "Example reader A (model-labelled)",
  );

  await goTo(page, "Annotate");
  await expect(page.getByLabel("Annotating as").locator(":checked")).toHaveText("You");
  await expectAnswer(page, "Sentiment", "Not answered");
  await page.keyboard.press("p");
  await expect(personMenu(page).locator(":checked")).toHaveText("You");
  await expect(button(page, "Predict values")).toBeFocused();
});

test("a visitor with no labels is told so first, and offered someone who has", async ({ page }) => {
  await startDemo(page);
  await goTo(page, "Predict");
  const note = page.getByRole("note");
  await expect(note).toContainText("You have not labelled the values of any other text");
  await expect(note.getByRole("link")).toHaveText("Label the values of two or three texts");
  await button(note, "Look at Example reader A (model-labelled)").click();
  await expect(personMenu(page).locator(":checked")).toHaveText(
    "Example reader A (model-labelled)",
  );
  await expect(note).toHaveCount(0);
});

test("a large project's texts are found by words or number, on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const texts = Array.from(
    { length: 300 },
    (_, index) => `Opinion on wind ${"!".repeat(index % 9)}`,
  );
  texts[4] = "Build 250 turbines.";
  texts[249] = "Spare the otters.";
  texts[279] = "Otters come first.";
  await startProject(page, texts);
  await goTo(page, "Predict");
  const [field, search] = [page.getByLabel("Find a text"), page.getByRole("search")];
  const target = page.locator(".target-text");

  await field.fill("beavers");
  await expect(search).toContainText("Nothing found");
  await field.fill("wind");
  await expect(search).toContainText("297 texts found. These are the first 20.");
  await field.fill("otters");
  await expect(search).toContainText("2 texts found");
  expect((await field.boundingBox())?.width).toBeGreaterThan(280);
  await button(search, "280. Otters come first.").click();
  await expect(target).toHaveText("Otters come first.");

  await field.fill("250");
  await expect(items(page, "Texts found")).toHaveText([/^250\. Spare/, /^5\. Build 250/]);
  await field.press("Enter");
  await expect(target).toHaveText("Spare the otters.");
  await expect(page.getByRole("combobox", { name: "Text" }).locator(":checked")).toHaveText(/^250/);
});

test("empty states say what to do next", async ({ page }) => {
  await page.goto("./#/predict");
  await expect(page.getByRole("link", { name: "Go to your projects" })).toBeVisible();

  await startProject(page);
  await button(page, "Someone else…").click();
  await goTo(page, "Predict");
  await expect(page.getByText("Whose reading should be predicted?")).toBeVisible();
  await button(page, "Coder").click();
  await expect(page.getByRole("combobox", { name: "Setting" })).toHaveValue("FS-10-all");
  await expect(page.getByRole("combobox", { name: "Setting" }).locator("option")).toHaveCount(21);
  await expect(page.getByText("so the prompt has no examples")).toBeVisible();
  await expect(button(page, "Score me")).toHaveCount(0);

  await button(page, "Next text").click();
  await page.getByRole("link", { name: "Label the values of a few texts" }).click();
  await button(page, "Coder").click();
  await expect(readingText(page)).toHaveText("Storage first.");
});

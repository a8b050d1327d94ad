import { expect, type Page } from "@playwright/test";
import {
  button,
  choose,
  downloadProject,
  expectAnswer,
  expectSaved,
  goTo,
  layerTab,
  readingText,
  startProject,
  test,
} from "./support/app.ts";
import { items, preferMiniLmAlone } from "./support/predict.ts";
import { itemsOf, type ProjectFile } from "./support/project-file.ts";
import {
  chooseHelp,
  expectGuess,
  expectReadingToEnd,
  guessBox,
  revealButton,
  workerNames,
} from "./support/suggestions.ts";

const TEXTS = [
  "We must protect nature, the birds and the forests.",
  "Protect wildlife and the environment from pollution.",
  "I am so glad and grateful, this is a wonderful plan!",
];

test.beforeEach(({ page }) => preferMiniLmAlone(page));

/** For each text of the downloaded project, who gave each layer's answer. Ends on Annotate. */
async function authors(page: Page): Promise<Record<string, string>[]> {
  const { records }: ProjectFile = JSON.parse((await downloadProject(page)).content);
  await goTo(page, "Annotate");
  return itemsOf(records.texts).map(([text]) => {
    const cells = Object.values(records.annotations?.[text] ?? {}).flatMap(Object.entries);
    return Object.fromEntries(
      cells.map(([layer, { heads }]) => [
        layer,
        heads[0].value.suggestion_shown ? "assisted" : "own",
      ]),
    );
  });
}

test("a guess is hidden until asked for, and only a change after it is assisted", async ({
  page,
}) => {
  await startProject(page, TEXTS);
  await layerTab(page, "Values").click();
  await expect(revealButton(page)).toBeDisabled();
  await page.keyboard.press("r");
  await choose(page, "Values", "Be protecting the environment");
  await choose(page, "Values", "Hedonism");
  await expect(revealButton(page)).toBeEnabled();
  await expect(guessBox(page)).toHaveCount(0);
  expect(workerNames(page), "no worker before it is needed").toEqual([]);

  await page.keyboard.press("r");
  await expectGuess(page);
  await expect(guessBox(page)).toContainText("A general reading");
  await expect(items(page, "Both")).toHaveText([/^Universalism: nature \d+%$/]);
  await expect(items(page, "Only you")).toHaveText([/^Hedonism \d+%$/]);

  // Lens now works ahead, and still shows nothing until the person goes on.
  await chooseHelp(page, "Suggestions", "Guess, always reveal");
  await button(page, "Next text").click();
  await choose(page, "Values", "Universalism: nature");
  await expectReadingToEnd(page);
  await expect(page.locator(".guess, .probability, .pre-filled")).toHaveCount(0);
  await page.keyboard.press("Enter");
  await expect(guessBox(page)).toContainText("Learned from 1 other text of yours");
  await expect(guessBox(page)).toContainText("Over 2 texts it expected 2 of your 3 labels");
  await choose(page, "Values", "Tradition");
  await expect(page.getByRole("note")).toContainText("Assisted");
  await page.keyboard.press("u");
  await expect(page.getByRole("note")).toContainText("If you change your answer now");
  expect(await authors(page)).toEqual([{ values: "own" }, { values: "own" }, {}]);

  await chooseHelp(page, "Suggestions", "Off");
  await expectSaved(page);
  await page.reload();
  await choose(page, "Values", "Tradition");
  await choose(page, "Sentiment", "Neutral");
  await expect(revealButton(page)).toHaveCount(0);
  expect(await authors(page)).toEqual([
    { values: "own" },
    { sentiment: "own", values: "assisted" },
    {},
  ]);
});

test("pre-filled labels are saved only when accepted or edited", async ({ page }) => {
  await startProject(page, TEXTS);
  await chooseHelp(page, "Suggestions", "Pre-fill");
  const ticked = page.getByRole("tabpanel").locator("[aria-checked=true] .name");
  const preFilled = async (): Promise<string[]> => {
    await expectGuess(page);
    await expectReadingToEnd(page);
    await expect(page.getByRole("note")).toContainText("Not saved until");
    return ticked.allTextContents();
  };
  expect(await preFilled()).toHaveLength(1);
  await expectAnswer(page, "Sentiment", "Not answered");

  await button(page, "Next text").click();
  const sentiment = await preFilled();
  await button(page, "Accept, then Emotions").click();
  await expectAnswer(page, "Sentiment", ...sentiment);

  await layerTab(page, "Values").click();
  const values = await preFilled();
  expect(values).toContain("Universalism: nature");
  await choose(page, "Values", "Hedonism");
  const saved = layerTab(page, "Values").locator(".answer > *");
  await expect(saved).toHaveCount(values.length + 1);
  expect((await saved.allTextContents()).sort()).toEqual([...values, "Hedonism"].sort());

  // Unticking them all must not bring the suggestion back.
  for (const value of [...values, "Hedonism"]) await choose(page, "Values", value);
  await expectAnswer(page, "Values", "Not answered");
  await expect(ticked).toHaveCount(0);
  await choose(page, "Values", "Tradition");
  expect(await authors(page)).toEqual([{}, { sentiment: "assisted", values: "assisted" }, {}]);
});

test("the most informative text is one that stands for many, and is not waited for", async ({
  context,
  page,
}) => {
  const oddities = ["My cat is called Tom.", "Seven is prime.", "Jazz bores me.", "Buy socks."];
  const alike = ["bus fares", "bus tickets", "bus passes", "bus rides"].map(
    (thing) => `The town should make ${thing} cheaper.`,
  );
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await context.route("**/engine/**/worker.js", (route) => released.then(() => route.continue()));
  await startProject(page, [...oddities, ...alike]);
  await chooseHelp(page, "Order", "Most informative first");
  const preparing = page.getByText("Texts come in order until");
  await expect(preparing).toBeVisible();
  await button(page, "Next unfinished").click();
  await expect(readingText(page)).toHaveText(oddities[1]);

  release();
  await expectReadingToEnd(page);
  await expect(preparing).toBeHidden();
  await button(page, "Next unfinished").click();
  await expect(readingText(page)).toContainText("The town should make bus");
});

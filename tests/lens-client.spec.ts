// The light worker, its cache of readings and its way to the engine, seen from the Annotate page.
import { expect, type Page } from "@playwright/test";
import { button, choose, goTo, projectCards, startProject, test } from "./support/app.ts";
import { items, list, PATIENTLY, preferMiniLmAlone } from "./support/predict.ts";
import {
  crash,
  expectGuess,
  expectReadingToEnd,
  guessBox,
  revealButton,
  workerNames,
} from "./support/suggestions.ts";

async function reveal(page: Page) {
  await revealButton(page).click();
  await expectGuess(page);
}

async function caches(page: Page): Promise<string[]> {
  const databases = await page.evaluate(() => indexedDB.databases());
  return databases.flatMap(({ name }) => (name?.startsWith("seat-lens-readings/") ? [name] : []));
}

/** How many of MiniLM's readings the one project has stored. */
async function cachedReadings(page: Page): Promise<number> {
  const count = (name: string) =>
    new Promise<number>((resolve) => {
      const opening = indexedDB.open(name);
      opening.onsuccess = () => {
        const counting = opening.result.transaction("minilm").objectStore("minilm").count();
        counting.onsuccess = () => resolve(counting.result);
        opening.result.close();
      };
    });
  return page.evaluate(count, (await caches(page))[0]);
}

test("readings outlast a reload, but not their text or their project", async ({ page }) => {
  await preferMiniLmAlone(page);
  await startProject(page);
  await choose(page, "Sentiment", "Neutral");
  await reveal(page);
  await expectReadingToEnd(page);
  const guess = await guessBox(page).getByRole("listitem").allTextContents();

  await page.reload();
  await page.getByRole("tab", { name: "Sentiment" }).click();
  await reveal(page);
  await expect(guessBox(page).getByRole("listitem")).toHaveText(guess);
  expect(workerNames(page)).toEqual(["light"]);

  await goTo(page, "Predict");
  await expect(list(page, "Predicted values")).toBeVisible(PATIENTLY);
  await expectReadingToEnd(page);
  const stored = await cachedReadings(page);
  await button(page, "Type a text").click();
  await page.getByLabel("Your text").fill("Protect the rivers and the wildlife from pollution.");
  await expect(items(page, "Predicted values").first()).toHaveText("Universalism: nature");
  expect(await cachedReadings(page), "a typed text is not stored").toBe(stored);

  await goTo(page, "Annotate");
  await page.reload();
  await button(page, "Remove…").click();
  expect(workerNames(page)).toEqual([]);
  await button(page, "Remove the text").click();
  await expect.poll(() => cachedReadings(page)).toBe(stored - 1);

  await goTo(page, "Projects");
  await page.reload();
  await button(projectCards(page), "Delete").click();
  expect(workerNames(page)).toEqual([]);
  await button(page, "Delete the project").click();
  await expect.poll(() => caches(page)).toEqual([]);
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain("suggested/");
});

test("either worker may crash, and the cache may be unusable", async ({ page }) => {
  await preferMiniLmAlone(page);
  await startProject(page);
  const project = new URL(page.url().replace("#", "")).searchParams.get("project");
  // A database that exists is never given its stores.
  await page.evaluate((name) => void indexedDB.open(name), `seat-lens-readings/${project}`);
  await choose(page, "Values", "Hedonism");
  await revealButton(page).click();
  await expect(page.getByText(/with MiniLM, [1-9]\d* of/)).toBeVisible(PATIENTLY);
  await crash(page, "engine");
  await expectGuess(page);
  await expectReadingToEnd(page);

  await crash(page, "light");
  await button(page, "Next text").click();
  await choose(page, "Values", "Tradition");
  await reveal(page);
  await expect(guessBox(page)).toContainText("Learned from 1 other text");

  await crash(page, "light");
  await expect(page.getByRole("alert")).toContainText("starting it again did not help");
  await button(page, "Previous text").click();
  await revealButton(page).click();
  await button(page, "Try again").click();
  await expectGuess(page);
  await expect(guessBox(page)).toContainText("Learned from 1 other text");
});

test("without Llama's files MiniLM's guess stays, and Llama can be turned off", async ({
  context,
  page,
}) => {
  await context.route("**/models/HuggingFaceTB/**", (route) => route.fulfill({ status: 404 }));
  await startProject(page);
  await choose(page, "Sentiment", "Neutral");
  await reveal(page);
  await expect(page.getByRole("alert")).toContainText(/SmolLM2 135M.*Lens goes on with MiniLM/);
  await expectGuess(page);

  await context.unrouteAll();
  await button(page, "Try again").click();
  await expect(page.getByText(/(Loading|Preparing) SmolLM2 135M/)).toBeVisible();
  await button(page, "Use MiniLM alone").click();
  await expectReadingToEnd(page);
  await page.reload();
  await page.getByRole("tab", { name: "Sentiment" }).click();
  await reveal(page);
  expect(workerNames(page)).toEqual(["light"]);
  await button(page, "Use Llama too").click();
  await expect(page.getByText(/(Loading|Preparing) SmolLM2 135M/)).toBeVisible();
});

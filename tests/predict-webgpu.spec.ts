// Without a graphics card the adapter is emulated and very slow, so the prompt is a short one.
import { expect } from "@playwright/test";
import { choose, expectSaved, goTo, test } from "./support/app.ts";
import { launchOptions, WEBGPU_FLAG } from "./support/browser.ts";
import {
  card,
  engineOption,
  exactPrompt,
  expectValuesToFollowFromAnswers,
  items,
  openLabelled,
  predict,
  preferPapersMethod,
} from "./support/predict.ts";

test.beforeEach(preferPapersMethod);

test.use({ launchOptions: launchOptions(WEBGPU_FLAG) });

test("on forced WebGPU: annotate, reload, and get a few-shot prediction", async ({ page }) => {
  test.setTimeout(600_000);
  await openLabelled(page, [
    ["Spare the birds.", "Nature"],
    ["Cut my bill.", "Money"],
  ]);
  await goTo(page, "Annotate");
  await choose(page, "Sentiment", "Neutral");
  await expectSaved(page);
  await goTo(page, "Models");
  await engineOption(page, "WebGPU").check();
  await page.reload();
  await expect(card(page, "Device")).toContainText("Models run on WebGPU", { timeout: 100_000 });

  await goTo(page, "Predict");
  await predict(page, { timeout: 500_000 });
  await expectValuesToFollowFromAnswers(page);
  await expect(items(page, "Examples used")).toHaveText([/Cut my bill/]);
  expect(await exactPrompt(page)).toContain('Sentiment: "Neutral"');
  await expect(page.getByText("Predicted by SmolLM2 135M (8-bit) on WebGPU")).toBeVisible();
});

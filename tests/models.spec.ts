// Choosing a device and a model, and what happens when one cannot be had.
import { expect, type Page } from "@playwright/test";
import { button, downloadProject, goTo, test } from "./support/app.ts";
import {
  card,
  chooseSetting,
  engineOption,
  openLabelled,
  PATIENTLY,
  predict,
  preferPapersMethod,
  THREE_TEXTS,
} from "./support/predict.ts";

test.beforeEach(preferPapersMethod);

/** Tries a prediction, and checks that its failure leaves the project as it was. */
async function expectPlainFailure(page: Page, message: string) {
  const before = await downloadProject(page);
  await goTo(page, "Predict");
  await button(page, "Predict values").click();
  await expect(page.getByRole("alert")).toContainText(message, PATIENTLY);
  await expect(button(page, "Predict values")).toBeEnabled();
  expect((await downloadProject(page)).content).toBe(before.content);
}

test("the page says which device is in use and why, and remembers choices", async ({ page }) => {
  await page.goto("./#/models");
  await expect(card(page, "Device")).toContainText(
    "Models run on the CPU. WebGPU is not available",
  );
  await expect(engineOption(page, "SmolLM2 135M")).toHaveAccessibleName(/271 MB.*Apache-2\.0/);

  const chosen = ["CPU", "SmolLM2 360M", "4-bit"];
  for (const title of chosen) await engineOption(page, title).check();
  await page.reload();
  for (const title of chosen) await expect(engineOption(page, title)).toBeChecked();
  await expect(card(page, "Device")).toContainText("Models run on the CPU. You chose it.");
});

test("a missing GPU gets a plain message", async ({ page }) => {
  await openLabelled(page, THREE_TEXTS);
  await goTo(page, "Models");
  await engineOption(page, "WebGPU").check();
  await expect(page.getByRole("alert")).toContainText("WebGPU is not available here");
  await expectPlainFailure(page, "WebGPU is not available here");
});

test("a missing model gets a plain message", async ({ page, context }) => {
  await context.route("**/SmolLM2-360M-Instruct/**", (route) => route.fulfill({ status: 404 }));
  await openLabelled(page, THREE_TEXTS);
  await chooseSetting(page, "ZS");
  await goTo(page, "Models");
  await engineOption(page, "SmolLM2 360M").check();
  await expectPlainFailure(page, "SmolLM2 360M is not on this site");
});

test("a corrupt model gets a plain message, and works once repaired", async ({ page, context }) => {
  await context.route("**/model.safetensors", (route) => route.fulfill({ body: "cut short" }));
  await openLabelled(page, THREE_TEXTS);
  await expectPlainFailure(page, "This site's copy of MiniLM is damaged");

  await context.unrouteAll();
  await goTo(page, "Predict");
  await predict(page);
});

test("a page that outlived its engine tries twice, then says to reload", async ({
  page,
  context,
}) => {
  let attempts = 0;
  await context.route("**/engine/**/worker.js", (route) => {
    attempts += 1;
    return route.fulfill({ status: 404 });
  });
  await openLabelled(page, THREE_TEXTS);
  await expectPlainFailure(page, "reload the page");
  expect(attempts).toBe(2);
});

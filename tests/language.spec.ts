// The offer of the multilingual MiniLM. The Rust tests run that model, which the site lacks.
import { expect } from "@playwright/test";
import { button, downloadProject, expectSaved, goTo, startProject, test } from "./support/app.ts";
import { card, list, PATIENTLY, preferMiniLmAlone, select } from "./support/predict.ts";

const MIXED = [
  "Te duur.",
  "Denk aan de weidevogels in de polder.",
  "Ask the village first, please.",
];

test("it is offered for mixed texts, and the choice stays with its project", async ({ page }) => {
  const [offer, values] = [card(page, "Language of the texts"), list(page, "Predicted values")];
  await preferMiniLmAlone(page);
  await startProject(page, MIXED);
  await goTo(page, "Predict");
  await expect(values).toBeVisible(PATIENTLY);

  await button(offer, "Use the multilingual model").click();
  await expect(offer).toHaveCount(0);
  await expect(page.getByRole("alert")).toContainText("Multilingual MiniLM");
  await expect(values, "the English model's readings are not used").toHaveCount(0);
  await expectSaved(page);
  await page.reload();
  expect((await downloadProject(page)).content).toContain(`"value":"multilingual"`);

  await goTo(page, "Models");
  await select(page, "This project uses", "MiniLM");
  await goTo(page, "Predict");
  await expect(values).toBeVisible(PATIENTLY);
  await expect(offer).toHaveCount(0);
});

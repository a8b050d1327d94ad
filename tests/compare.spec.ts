// The Compare page, from MiniLM's real readings.
import { expect, type Page } from "@playwright/test";
import { annotateFile, button, fileOf, goTo, startDemo, test } from "./support/app.ts";
import {
  barFigures,
  card,
  PATIENTLY,
  personMenu,
  preferMiniLmAlone,
  THREE_TEXTS,
} from "./support/predict.ts";

test.beforeEach(({ page }) => preferMiniLmAlone(page));

function readings(page: Page) {
  return page.getByRole("table", { name: "Readings" });
}

function circle(page: Page) {
  return page.getByRole("img", { name: "The Schwartz circle" });
}

test("the demo: one text through each reader's eyes, a profile and a curve", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await startDemo(page);
  await goTo(page, "Compare");
  await expect(readings(page).getByRole("columnheader")).toHaveText(
    [
      /reader A.*Learned from 23 textsThis one is labelled/,
      /reader B/,
      /reader C/,
      /^YouA general readingThis one is not labelled/,
    ],
    PATIENTLY,
  );
  await expect(card(page, "Through other eyes")).toHaveAttribute("aria-busy", "false", PATIENTLY);
  const nature = readings(page)
    .getByRole("row", { name: "Universalism: nature" })
    .getByRole("cell");
  await expect(nature).toHaveText([/% predicted✓$/, /^[^✓]+$/, /✓$/, /^[^✓]+$/]);
  await expect(card(page, "Profile")).toContainText("You have not labelled the values of any text");

  await personMenu(page).selectOption("Example reader A (model-labelled)");
  await expect(circle(page)).toBeVisible();
  await expect(card(page, "Profile")).toContainText("not who they are");
  await expect(page.getByRole("img", { name: "Learning curve" })).toBeVisible(PATIENTLY);
  await page.getByText("As a table").click();
  // A fifth of the 24 texts are set aside.
  const sizes = page.getByRole("table", { name: "Learning curve" }).getByRole("rowheader");
  await expect(sizes).toHaveText(["0", "2", "5", "10", "19"]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await button(page, "Type a text").click();
  await page
    .getByLabel("Your text")
    .fill("Keep the old harvest festival as our grandparents held it.");
  await expect(readings(page).getByRole("row", { name: "Tradition" })).toContainText(
    "predicted",
    PATIENTLY,
  );
  await expect(readings(page)).not.toContainText("✓");
});

test("many people are paged, their differences come first, and own labels get bars", async ({
  page,
}) => {
  const names = Array.from({ length: 8 }, (_, index) => `Model ${index + 1}`);
  // The first sees money in everything.
  const rows = [...THREE_TEXTS, ["Save the otters.", "Nature"]].map(([sentence, value]) => ({
    sentence,
    values: Object.fromEntries(names.map((name, index) => [name, index ? value : "Money"])),
  }));
  await annotateFile(page, fileOf("crowd.json", JSON.stringify(rows)), "Model 2");
  await goTo(page, "Compare");
  await expect(readings(page).getByRole("columnheader")).toHaveCount(6, PATIENTLY);
  const differing = readings(page).getByRole("rowgroup").filter({ hasText: "Where they differ" });
  await expect(differing.getByRole("row", { name: "Nature" }).getByRole("cell")).toHaveText(
    [/%$/, ...Array(5).fill(/predicted✓$/)],
    PATIENTLY,
  );

  await button(page, "Next people").click();
  await expect(readings(page).getByRole("columnheader")).toHaveText([
    /^Model 7Learned/,
    /^Model 8Learned/,
  ]);
  await expect(differing).toHaveCount(0);

  // Of the others' 28 answers, 6 × 3 are Nature.
  expect(await barFigures(page, "Shares of texts")).toEqual({
    Nature: "75%, others 64%",
    Money: "25%, others 36%",
  });
  await expect(circle(page)).toHaveCount(0);
});

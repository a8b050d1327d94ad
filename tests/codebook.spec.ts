// The Codebook page, and what its changes do to annotating and to exports.
import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import {
  button,
  choose,
  editLabel,
  expectAnswer,
  expectSaved,
  exported,
  fileOf,
  goTo,
  layerTab,
  startProject,
  test,
} from "./support/app";

test("answers follow a rename, a merge and a retirement into the export", async ({ page }) => {
  await startProject(page);
  for (const value of ["Face", "Be just", "Have pleasure"]) await choose(page, "Values", value);
  await choose(page, "Emotions", "joy");
  await goTo(page, "Codebook");

  let dialog = await editLabel(page, "Face");
  await dialog.getByLabel("Name").fill("tradition");
  await button(dialog, "Save").click();
  await expect(dialog.getByRole("alert")).toHaveText("“Tradition” is already in this project.");
  await dialog.getByLabel("Name").fill("Image");
  await dialog.getByLabel("Definition").fill("How others see you.");
  await button(dialog, "Save").click();
  await expect(button(page, "Edit Image")).toBeFocused();

  dialog = await editLabel(page, "Be just");
  await dialog.getByLabel("Merge into").selectOption("Tradition");
  await expect(dialog.getByRole("status")).toContainText("becomes “Tradition” in 1 answer");
  await button(dialog, "Merge").click();
  await button(await editLabel(page, "Hedonism"), "Retire").click();
  await expect(page.getByText("2 retired labels")).toBeVisible();
  await page.getByLabel("Ask for emotions").uncheck();
  await expectSaved(page);

  await page.reload();
  await goTo(page, "Annotate");
  await expect(layerTab(page, "Emotions")).toHaveCount(0);
  await expectAnswer(page, "Values", "Image", "Tradition", "Have pleasure");
  await layerTab(page, "Values").click();
  await expect(page.getByText("How others see you.")).toBeVisible();
  await expect(page.getByText("Have pleasure (retired)")).toBeVisible();
  await page.keyboard.press("j");
  await expect(page.getByRole("checkbox", { name: "Hedonism" })).toHaveCount(0);

  const { name, content } = await exported(page, "JSON Lines");
  const lines = content.trim().split("\n");
  expect([name, lines.length]).toEqual(["Energy.jsonl", 3]);
  expect(JSON.parse(lines[0] ?? "")).toMatchObject({
    annotator: "Coder",
    sentiment: null,
    emotions: ["joy"],
    values: ["Image", "Tradition", "Have pleasure"],
  });
});

test("a sheet shows its changes first, and the exported one takes them back", async ({ page }) => {
  await startProject(page);
  await goTo(page, "Codebook");
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Export a sheet").click(),
  ]);
  const buffer = await readFile(await saved.path());
  const input = page.getByLabel("Import a sheet");
  const labels = page.getByRole("list", { name: "Labels in use" }).locator(".name");

  await input.setInputFiles(fileOf("own.csv", "layer,label\nmoods,Glad"));
  await expect(page.getByRole("alert")).toContainText("“moods” is no layer");
  await input.setInputFiles(fileOf("own.csv", "layer,label,under\nvalues,<b>Health,Care"));
  const changes = page.getByRole("list", { name: "Changes" });
  await expect(changes).toContainText("Added in values (2): Care; <b>Health.");
  await expect(changes).toContainText("Retired in values (74)");
  await button(page, "Change the codebook").click();
  await expect(labels).toHaveText(["Care", "<b>Health"]);

  await input.setInputFiles({ name: saved.suggestedFilename(), mimeType: "", buffer });
  await button(page, "Change the codebook").click();
  await expect(labels).toHaveCount(74);
});

import { expect } from "@playwright/test";
import {
  annotateFile,
  button,
  choose,
  downloadProject,
  expectAnswer,
  expectSaved,
  fileOf,
  fixture,
  goTo,
  joinAs,
  openFile,
  projectCards,
  readingText,
  startDemo,
  startProject,
  storedRecords,
  test,
} from "./support/app.ts";
import { dataFileOrSkip } from "./support/data.ts";

test("the demo is marked as model-labelled, and the visitor starts afresh", async ({ page }) => {
  await startDemo(page);
  await expect(page.getByLabel("Annotating as").locator(":checked")).toHaveText("You");
  await expectAnswer(page, "Values", "Not answered");
  await choose(page, "Values", "Be just");

  await goTo(page, "Projects");
  await expect(projectCards(page)).toContainText("Example readers are model-labelled");
  await button(page, "Try the demo").click();
  await expectAnswer(page, "Values", "Be just");

  await page.getByLabel("Annotating as").selectOption("Example reader A (model-labelled)");
  await goTo(page, "Projects");
  await button(page, "Try the demo").click();
  await expect(page.getByLabel("Annotating as").locator(":checked")).toHaveText("You");
});

test("pasted texts wait while other pages are visited, until they are a project", async ({
  page,
}) => {
  await page.goto("./");
  const texts = page.getByLabel("Texts", { exact: true });
  await page.getByLabel("Project name").fill("Energy");
  await texts.fill("Storage first.");
  await goTo(page, "Annotate");
  await page.getByRole("link", { name: "Go to your projects" }).click();
  await expect(page.getByLabel("Project name")).toHaveValue("Energy");
  await expect(texts).toHaveValue("Storage first.");

  await button(page, "Create project").click();
  await expect(page.getByLabel("Your name")).toBeVisible();
  await goTo(page, "Projects");
  await expect(texts).toHaveValue("");
});

test("the study's file opens with a report, and can be annotated further", async ({ page }) => {
  const study = dataFileOrSkip("seat-study/annotations.json");
  await page.goto("./");
  await openFile(page, study);
  await expect(page.getByRole("status")).toContainText("50 texts, 5 annotators");
  await expect(page.getByRole("status")).toContainText("“suprise”");

  await goTo(page, "Annotate");
  await button(page, "Annotator_1").click();
  await expect(page.getByText("50 of 50 finished")).toBeVisible();
  await expectAnswer(page, "Values", "Have freedom of thought", "Be logical");
  await choose(page, "Values", "Be logical");
  await expectSaved(page);
  await page.reload();
  await expectAnswer(page, "Values", "Have freedom of thought");
});

test("texts can be added, and the project renamed", async ({ page }) => {
  await startProject(page);
  await goTo(page, "Projects");
  const dialog = page.getByRole("dialog");
  await button(page, "Add texts").click();
  await dialog.getByLabel("Texts").fill("One text\nof two lines.\n\nAnother.");
  await dialog.getByLabel("Split only at blank lines").check();
  await button(dialog, "Add texts").click();

  await button(page, "Rename").click();
  await dialog.getByLabel("Project name").fill(" ");
  await button(dialog, "Rename").click();
  await expect(dialog.getByRole("alert")).toHaveText("A name cannot be empty.");
  await dialog.getByLabel("Project name").fill("Heat");
  await button(dialog, "Rename").click();
  await expectSaved(page);
  await page.reload();
  await expect(projectCards(page)).toContainText(/Heat.*5 texts/);
});

test("a dialog acts on its own project, not on the last one opened", async ({ page }) => {
  await startProject(page, ["One."], "First");
  await startProject(page, ["Two."], "Second");
  await goTo(page, "Projects");
  await button(projectCards(page).filter({ hasText: "First" }), "Rename").click();
  const name = page.getByRole("dialog").getByLabel("Project name");
  await expect(name).toHaveValue("First");
  await expect(name).toBeFocused();
  await name.fill("Third");
  await name.press("Enter");
  await expect(projectCards(page).getByRole("heading")).toHaveText(["Third", "Second"]);
});

test("a name in other letter case does not become a second annotator", async ({ page }) => {
  await startProject(page);
  await choose(page, "Sentiment", "Neutral");
  await button(page, "Someone else…").click();
  await joinAs(page, "coder ");
  await expect(page.getByRole("alert")).toHaveText("“Coder” is already in this project.");
  await joinAs(page, "Second coder");
  await expectAnswer(page, "Sentiment", "Not answered");
  await page.getByLabel("Annotating as").selectOption("Coder");
  await expectAnswer(page, "Sentiment", "Neutral");
});

test("an annotator can be renamed, and erased from storage", async ({ page }) => {
  await startProject(page);
  await button(page, "None applies").click();
  await goTo(page, "Projects");
  await button(page, "Annotators").click();
  const dialog = page.getByRole("dialog");
  await button(dialog, "Rename").click();
  await dialog.getByLabel("New name").fill("Lead");
  await button(dialog, "Rename").click();
  await expect(dialog.getByRole("listitem")).toContainText("Lead");
  expect(JSON.stringify(await storedRecords(page, "chunks"))).toContain("none_applies");

  await button(dialog, "Remove").click();
  await button(dialog, "Erase").click();
  await expect(projectCards(page)).toContainText("0 annotators");
  expect(JSON.stringify(await storedRecords(page, "chunks"))).not.toContain("none_applies");
  expect(JSON.stringify(await storedRecords(page, "projects"))).not.toContain("Lead");
});

test("deleting asks first and leaves nothing, and the download brings it all back", async ({
  page,
}) => {
  await annotateFile(page, fixture("untidy-study.json"), "Coder A");
  const before = await downloadProject(page);
  await storedRecords(page, "predictions", { [`${JSON.parse(before.content).id}/key`]: "1" });

  await button(page, "Delete").click();
  await button(page, "Cancel").click();
  await expect(button(projectCards(page), "Delete")).toBeFocused();
  await button(projectCards(page), "Delete").click();
  await button(page, "Delete the project").click();
  await expect(projectCards(page)).toHaveCount(0);
  for (const store of ["projects", "chunks", "predictions"]) {
    expect(await storedRecords(page, store)).toEqual({});
  }

  await openFile(page, before.file);
  await expectSaved(page);
  await page.reload();
  expect((await downloadProject(page)).content).toBe(before.content);
});

test("an older file undoes nothing, and brings no removed text back", async ({ page }) => {
  await startProject(page);
  await button(page, "Next text").click();
  await choose(page, "Sentiment", "Neutral");
  const older = await downloadProject(page);
  await goTo(page, "Annotate");
  await choose(page, "Sentiment", "Very positive");
  await button(page, "Previous text").click();
  await button(page, "Remove…").click();
  await button(page, "Remove the text").click();

  await goTo(page, "Projects");
  await page.getByLabel("Open a file").setInputFiles(older.file);
  await expect(page.getByText("already has everything in these files")).toBeVisible();
  await goTo(page, "Projects");
  await expect(projectCards(page)).toContainText("2 texts");
  expect((await downloadProject(page)).content).not.toContain("Wind is free");
  await goTo(page, "Annotate");
  await expectAnswer(page, "Sentiment", "Very positive");
});

test("work from another browser merges, and a conflict waits for a choice", async ({
  page,
  browser,
}) => {
  await startProject(page);
  const elsewhere = await browser.newPage();
  await annotateFile(elsewhere, (await downloadProject(page)).file, "Coder");
  await choose(elsewhere, "Emotions", "joy");
  await choose(elsewhere, "Values", "Be just");
  const theirs = await downloadProject(elsewhere);
  await elsewhere.close();

  await goTo(page, "Annotate");
  await choose(page, "Values", "Have wealth");
  await goTo(page, "Projects");
  await page.getByLabel("Open a file").setInputFiles(theirs.file);
  await button(page, "Pool 1 file").click();
  await expect(page.getByRole("status")).toContainText("1 conflict between copies");
  await goTo(page, "Projects");
  await expect(projectCards(page)).toHaveCount(1);

  await goTo(page, "Annotate");
  await expectAnswer(page, "Emotions", "joy");
  await button(page, "Show conflict").click();
  const rivals = page.getByRole("list", { name: "Conflicting answers" }).getByRole("listitem");
  await expect(rivals).toContainText(["Be just", "Have wealth"]);
  await button(rivals.first(), "Keep this answer").click();
  await expectAnswer(page, "Values", "Be just");
  await expect(button(page, "Show conflict")).toBeHidden();
});

test("a wrong file gets a plain message and changes nothing", async ({ page }) => {
  await startProject(page);
  await goTo(page, "Projects");
  const before = await storedRecords(page, "projects");
  const newer = '{"format": "seat-lens-project", "version": 9}';
  for (const [file, message] of [
    [fixture("cut-short.json"), "ends early, at line 1, column 62"],
    [fileOf("cut.xlsx", "PK"), "damaged or incomplete"],
    [fileOf("newer.seat.json", newer), "format version 9"],
    [fileOf("photo.png", "\u0089PNG"), "Only tables"],
  ] as const) {
    await openFile(page, file);
    await expect(page.getByRole("alert")).toContainText(message);
  }
  expect(await storedRecords(page, "projects")).toEqual(before);
});

test("markup in a text or a name stays text", async ({ page }) => {
  const markup = '<img src="none" alt="x"> &amp; <b>=1+1</b>';
  await startProject(page, [markup], "../<b>Plan</b>");
  await expect(readingText(page)).toHaveText(markup);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("../<b>Plan</b>");
  expect(page.url()).toMatch(/#\/annotate\?project=\w{16}&annotator=\w{16}&text=\w{16}$/);
  expect((await downloadProject(page)).name).toBe("b-Plan-b.seat.json");
});

// The preview of an import, its choices, and undoing it.
import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import {
  button,
  choose,
  downloadProject,
  expectSaved,
  fileOf,
  fixture,
  goTo,
  joinAs,
  openFile,
  projectCards,
  storedRecords,
  test,
} from "./support/app.ts";

const preview = (page: Page) => page.getByRole("dialog", { name: /^Import / });

async function accept(page: Page, summary: string) {
  await expect(preview(page)).toContainText(summary);
  await button(preview(page), "Import").click();
  await expect(preview(page)).toBeHidden();
  await expectSaved(page);
}

async function dropOnFirstProject(page: Page, content: string) {
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], "newer.csv"));
    return transfer;
  }, content);
  await projectCards(page).first().dispatchEvent("drop", { dataTransfer });
}

test("a survey is previewed, and a newer export adds only late responses", async ({ page }) => {
  await page.goto("./");
  await page.getByLabel("Open a file").setInputFiles(fixture("qualtrics.csv"));
  await expect(preview(page)).toContainText("5 answers taken, 1 left out");
  await expect(page.getByRole("list", { name: "Left out" })).toHaveText(
    "1 without a text (Line 8)",
  );
  await expect(page.getByLabel("IPAddress holds")).toHaveValue("left-out");
  await page.getByLabel("RecipientEmail holds").selectOption("Metadata");
  expect(await storedRecords(page, "projects")).toEqual({});
  await accept(page, "Adds 5 texts.");
  const stored = JSON.stringify(await storedRecords(page, "chunks"));
  expect([stored.includes("one@example.org"), stored.includes("192.0.2")]).toEqual([true, false]);

  const newer = `${await readFile(fixture("qualtrics.csv"), "utf8")},,R_4,,Late but welcome.,\n`;
  await dropOnFirstProject(page, newer);
  await expect(preview(page)).toContainText("5 already in the project");
  await accept(page, "Adds 1 text.");
  await expect(projectCards(page)).toContainText("6 texts");

  await button(page, "Undo import").click();
  await button(page, "Undo the import").click();
  await expect(projectCards(page)).toContainText("5 texts");
  expect((await downloadProject(page)).content).not.toContain("Late but welcome");

  await page.getByLabel("Open a file").setInputFiles(fileOf("newer.csv", newer));
  await page.getByLabel("Into").selectOption("qualtrics");
  await accept(page, "Adds 1 text.");
  await expect(projectCards(page)).toContainText(["6 texts"]);
});

test("a pasted table's columns and labels can be corrected", async ({ page }) => {
  await page.goto("./");
  const pasted = page.getByLabel("Texts", { exact: true });
  await pasted.fill("id\twhy\tmood\n1\t<b>Sun</b>\tsuprise; meh\n2\tWind\tjoy");
  await button(page, "Create project").click();
  await expect(page.getByRole("alert")).toContainText("No column seems to hold the texts");
  await expect(button(preview(page), "Import")).toBeDisabled();

  await page.getByLabel("why holds").selectOption("Text");
  await expect(preview(page)).toContainText("<b>Sun</b>");
  await page.getByLabel("mood holds").selectOption("Emotions");
  await page.getByLabel("Read “suprise” as “surprise”").check();
  await page.getByLabel("Labelled by").fill("Coder");
  await page.getByLabel("Named").fill("Pilot");
  await accept(page, "Adds 2 texts, 1 annotator, 2 annotations.");
  await expect(page.getByRole("status")).toContainText("now added: “meh”.");
  await expect(pasted).toHaveValue("");

  const { name, content } = await downloadProject(page);
  expect(name).toBe("Pilot.seat.json");
  expect([content.includes('"Coder"'), content.includes("suprise")]).toEqual([true, false]);
});

test("several files go in together or not at all", async ({ page }) => {
  await page.goto("./");
  const input = page.getByLabel("Open a file");
  await input.setInputFiles(["workbook.xlsx", "cut-short.json"].map(fixture));
  await expect(page.getByRole("alert")).toContainText("cut-short.json: The file ends early");

  const files = ["workbook.xlsx", "excel-dutch.csv", "label-studio.json", "literal-quote.tsv"];
  await input.setInputFiles(files.map(fixture));
  await expect(preview(page)).toContainText("excel-dutch.csv Table · 0 rows taken, 4 left out");
  await page.keyboard.press("Escape");
  await expect(preview(page)).toBeHidden();
  expect(await storedRecords(page, "projects")).toEqual({});

  await input.setInputFiles(files.map(fixture));
  await accept(page, "Adds 6 texts, 5 annotators, 7 annotations.");
});

test("an import that has been labelled since is not undone", async ({ page }) => {
  await page.goto("./");
  await openFile(page, fileOf("first.txt", "Sun"));
  await dropOnFirstProject(page, "text\nWind");
  await accept(page, "Adds 1 text.");
  await goTo(page, "Annotate");
  await joinAs(page, "Coder");
  await button(page, "Next text").click();
  await choose(page, "Sentiment", "Neutral");

  await goTo(page, "Projects");
  await button(page, "Undo import").click();
  await button(page, "Undo the import").click();
  await expect(page.getByRole("alert")).toContainText("that work would be lost");
  await expect(projectCards(page)).toContainText("2 texts");
});

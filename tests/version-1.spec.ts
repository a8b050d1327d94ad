// The fixtures were saved by the last build that wrote version 1: one project, as a file and as
// the records of its database.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import {
  annotateFile,
  button,
  choose,
  downloadProject,
  expectAnswer,
  expectSaved,
  goTo,
  projectCards,
  storedRecords,
  test,
} from "./support/app.ts";

const FILE = join(import.meta.dirname, "fixtures/version-1.seat.json");
const DATABASE = join(import.meta.dirname, "fixtures/version-1.database.json");

async function expectWhole(page: Page) {
  await expectAnswer(page, "Sentiment", "Very positive");
  await expectAnswer(page, "Arguments", "Wind is free");
  await expectAnswer(page, "Topics", "None applies");
  await expect(button(page, "Show conflict")).toBeVisible();
  const saved = JSON.parse((await downloadProject(page)).content);
  expect(saved).toEqual({ ...JSON.parse(await readFile(FILE, "utf8")), version: 2 });
}

test("a project file of version 1 opens whole", async ({ page }) => {
  await annotateFile(page, FILE, "Coder");
  await expectWhole(page);
});

test("a database of version 1 opens whole, and is version 2 once it is edited", async ({
  page,
}) => {
  const { projects, chunks } = JSON.parse(await readFile(DATABASE, "utf8"));
  await page.goto("./");
  await expect(page.getByText("Nothing here yet")).toBeVisible();
  await storedRecords(page, "projects", projects);
  await storedRecords(page, "chunks", chunks);
  const [id] = Object.keys(projects);
  await page.goto(`./#/annotate?project=${id}`);
  await button(page, "Coder").click();
  await expectWhole(page);
  await expect(projectCards(page)).toContainText("2 texts");
  expect(await storedRecords(page, "projects")).toEqual(projects);

  await goTo(page, "Annotate");
  await choose(page, "Emotions", "pride");
  await expectSaved(page);
  expect(JSON.parse((await storedRecords(page, "projects"))[id]).version).toBe(2);
  await page.reload();
  await expectAnswer(page, "Emotions", "joy", "pride");
});

import { expect, type Page } from "@playwright/test";
import {
  annotateFile,
  button,
  choose,
  download,
  expectAnswer,
  expectSaved,
  goTo,
  joinAs,
  projectCards,
  startProject,
  storedRecords,
  test,
} from "./support/app.ts";

async function secondTab(page: Page): Promise<Page> {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await expectAnswer(tab, "Values", "Not answered");
  return tab;
}

/** Makes writes fail as on a full disk, and returns the way to make room. */
async function fillDisk(page: Page) {
  const put = await page.evaluateHandle(() => IDBObjectStore.prototype.put);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("The quota has been exceeded.", "QuotaExceededError");
    };
  });
  return () => put.evaluate((put) => void Object.assign(IDBObjectStore.prototype, { put }));
}

test("two tabs see each other's work as it happens", async ({ page }) => {
  await startProject(page);
  const other = await secondTab(page);
  await choose(page, "Values", "Be just");
  await expectAnswer(other, "Values", "Be just");
  await choose(other, "Values", "Face");
  await expectAnswer(page, "Values", "Be just", "Face");

  await button(page, "Undo").click();
  await expect(page.getByRole("alert")).toContainText("changed somewhere else");
  await expectAnswer(page, "Values", "Be just", "Face");

  await goTo(page, "Projects");
  await button(page, "Delete").click();
  await button(page, "Delete the project").click();
  await expect(other.getByRole("status")).toContainText("deleted in another tab");
});

test("two tabs that never hear of each other lose nothing", async ({ page, context }) => {
  await context.addInitScript(() => {
    BroadcastChannel.prototype.postMessage = () => {};
  });
  await startProject(page);
  const other = await secondTab(page);
  await choose(page, "Emotions", "joy");
  await choose(other, "Sentiment", "Neutral");
  await choose(page, "Values", "Be just");
  await choose(other, "Values", "Face");
  await Promise.all([expectSaved(page), expectSaved(other)]);

  await page.reload();
  await expectAnswer(page, "Emotions", "joy");
  await expectAnswer(page, "Sentiment", "Neutral");
  const rivals = page.getByRole("list", { name: "Conflicting answers" }).getByRole("listitem");
  await expect(rivals).toContainText(["Be just", "Face"]);
});

test("a failed save stays on screen until trying again has worked", async ({ page }) => {
  await startProject(page);
  const makeRoom = await fillDisk(page);
  await choose(page, "Sentiment", "Neutral");
  await choose(page, "Values", "Be logical");
  await expect(page.getByRole("alert")).toContainText(/not saved.*quota/);
  await expect(page.getByRole("alert")).toBeInViewport();
  await goTo(page, "Projects");
  await button(page, "Try again").click();
  await expect(button(page, "Trying…")).toBeHidden();
  await expect(page.getByText("Not saved", { exact: true })).toBeVisible();

  await makeRoom();
  await button(page, "Try again").click();
  await expectSaved(page);
  await page.reload();
  await goTo(page, "Annotate");
  await expectAnswer(page, "Sentiment", "Neutral");
  await expectAnswer(page, "Values", "Be logical");
});

test("unsaved work can be downloaded, and closing the tab asks first", async ({
  page,
  browser,
}) => {
  await startProject(page);
  await fillDisk(page);
  await choose(page, "Values", "Be just");
  const rescued = await download(page, button(page, "Download my work"));
  const [question] = await Promise.all([
    page.waitForEvent("dialog"),
    page.close({ runBeforeUnload: true }),
  ]);
  expect(question.type()).toBe("beforeunload");
  await question.accept();

  const elsewhere = await browser.newPage();
  await annotateFile(elsewhere, rescued.file, "Coder");
  await expectAnswer(elsewhere, "Values", "Be just");
  await elsewhere.close();
});

test("with storage blocked, people can still annotate and download", async ({ page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
  });
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("full, blocked or private");
  await page.getByLabel("Texts", { exact: true }).fill("Storage first.");
  await button(page, "Create project").click();
  await joinAs(page, "Coder");
  await button(page, "None applies").click();
  const { content } = await download(page, button(page, "Download my work"));
  expect(content).toMatch(/Storage first.*none_applies/);
});

test("a project that the browser evicts while it is open is written again whole", async ({
  page,
}) => {
  await startProject(page);
  await page.evaluate(() => void indexedDB.deleteDatabase("seat-lens"));
  await choose(page, "Sentiment", "Neutral");
  await expect(page.getByRole("alert")).toContainText("no longer in this browser's storage");
  await button(page, "Try again").click();
  await expectSaved(page);
  await page.reload();
  await expect(page.getByText("0 of 3 finished")).toBeVisible();
  await expectAnswer(page, "Sentiment", "Neutral");
});

for (const store of ["projects", "chunks"]) {
  test(`a damaged record in ${store} is offered for download, and kept`, async ({ page }) => {
    await startProject(page);
    const [[key, sound]] = Object.entries(await storedRecords(page, store));
    const damaged = await storedRecords(page, store, { [key]: sound.slice(0, -9) });
    await page.reload();
    await expect(page.getByRole("alert")).toContainText("This project cannot be read.");
    const { content } = await download(page, button(page, "Download the stored data"));
    expect(JSON.parse(content)[store]).toEqual(damaged);

    await goTo(page, "Projects");
    await expect(projectCards(page)).toHaveCount(1);
    expect(await storedRecords(page, store)).toEqual(damaged);
  });
}

test("a database from a newer version is left alone, and can be downloaded", async ({ page }) => {
  await startProject(page);
  await goTo(page, "Projects");
  await page.evaluate(
    () => new Promise((done) => indexedDB.open("seat-lens", 2).addEventListener("success", done)),
  );
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("from a newer SEAT Lens");
  const { content } = await download(page, button(page, "Download the stored data"));
  expect(content).toContain("Storage first.");
});

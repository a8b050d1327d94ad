// What a researcher and her coders do with their files, in the words of the interface.
import { type Browser, expect, type Page } from "@playwright/test";
import { button, download, expectSaved, type File, goTo, readingText } from "./app.ts";

/** Ends on the Team page. */
export async function addCoders(page: Page, names: string[]) {
  await goTo(page, "Team");
  await button(page, "Add or edit coders").click();
  for (const name of names) {
    await page.getByLabel("New annotator").fill(name);
    await button(page, "Add").click();
  }
  await button(page, "Close").click();
}

/** Fills the form's fields by their labels, and waits for its summary before handing out. */
export async function handOut(page: Page, fields: Record<string, number>, summary: string) {
  const form = page.getByRole("form", { name: "Hand out texts" });
  for (const [label, value] of Object.entries(fields)) {
    await form.getByLabel(label, { exact: true }).fill(String(value));
  }
  await expect(form).toContainText(summary);
  await button(form, "Hand out").click();
  await expect(page.getByText("The texts were handed out.")).toBeVisible();
  await expectSaved(page);
}

export function assignmentFor(page: Page, coder: string) {
  return download(page, button(page, `Download the file for ${coder}`));
}

/** A coder's own browser profile, after they open their file. */
export async function receive(browser: Browser, file: File): Promise<Page> {
  const page = await browser.newPage();
  page.on("pageerror", (error) => expect.soft(error).toBeUndefined());
  await page.goto("./");
  await page.getByLabel("Open a file").setInputFiles(file);
  await expect(readingText(page)).toBeVisible();
  return page;
}

/** A coder opens a later file, and ends on the Annotate page. */
export async function receiveMore(page: Page, file: File) {
  await goTo(page, "Projects");
  await page.getByLabel("Open a file").setInputFiles(file);
  await button(page, "Add to my work").click();
  await expect(page.getByText("The assignment was added to your work.")).toBeVisible();
}

export function sendBack(page: Page) {
  return download(page, button(page, "Send my work back"));
}

/** Ends at the preview, which it returns. */
export async function offerToPool(page: Page, files: File[]) {
  await goTo(page, "Team");
  await page.getByLabel("Drop files here").setInputFiles(files as Exclude<File, string>[]);
  return page.getByRole("region", { name: "What will change" });
}

export async function pool(page: Page) {
  await page.getByRole("button", { name: /^Pool \d+ files?$/ }).click();
  await expect(page.getByText("The files were pooled.")).toBeVisible();
  await expectSaved(page);
}

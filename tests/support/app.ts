// What a person does in the app, in the words of its interface.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export type Layer = "Sentiment" | "Emotions" | "Arguments" | "Topics" | "Values";
export type File = string | { name: string; mimeType: string; buffer: Buffer };

/** Fails on any uncaught error in any tab, which is how a panic ends. */
export const test = base.extend<{ cores: number }>({
  // With one, there is one engine worker on any machine.
  cores: [1, { option: true }],
  context: async ({ context, cores }, use) => {
    await context.addInitScript(
      `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${cores} })`,
    );
    const errors: string[] = [];
    context.on("weberror", (error) => errors.push(error.error().stack ?? error.error().message));
    await use(context);
    expect(errors).toEqual([]);
  },
});

export const TEXTS = ["Wind is free, so build more.", "Storage first.", "Ask the village."];

export function fixture(name: string): string {
  return join(import.meta.dirname, "../../crates/seat-formats/tests/fixtures", name);
}

export function fileOf(name: string, content: string): File {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
}

export function button(scope: Page | Locator, name: string): Locator {
  return scope.getByRole("button", { name, exact: true });
}

type Section =
  | "Projects"
  | "Codebook"
  | "Texts"
  | "Annotate"
  | "Team"
  | "Predict"
  | "Compare"
  | "Study"
  | "Models";

export async function goTo(page: Page, name: Section) {
  await page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name }).click();
}

export async function expectSaved(page: Page) {
  await expect(page.getByText("Saved on this device")).toBeVisible();
}

/** Ends on the Annotate page, at the first text. */
export async function startProject(page: Page, texts = TEXTS, name = "Energy") {
  await page.goto("./");
  await page.getByLabel("Project name").fill(name);
  await page.getByLabel("Texts", { exact: true }).fill(texts.join("\n"));
  await button(page, "Create project").click();
  await joinAs(page, "Coder");
  await expectSaved(page);
}

export async function startDemo(page: Page) {
  await page.goto("./");
  await button(page, "Try the demo").click();
  await expect(readingText(page)).not.toBeEmpty();
  await expectSaved(page);
}

export async function joinAs(page: Page, name: string) {
  await page.getByLabel("Your name").fill(name);
  await button(page, "Start annotating").click();
}

/** From the Projects page, where it also ends. A preview is accepted as it is. */
export async function openFile(page: Page, file: File) {
  await page.getByLabel("Open a file").setInputFiles(file);
  const [accept, done] = [button(page, "Import"), button(page, "Dismiss")];
  await expect(accept.or(done)).toBeVisible();
  if (await accept.isVisible()) await accept.click();
  await expect(done).toBeVisible();
}

/** Opens a file, and ends on the Annotate page as one of its annotators. */
export async function annotateFile(page: Page, file: File, annotator: string) {
  await page.goto("./");
  await openFile(page, file);
  await goTo(page, "Annotate");
  await button(page, annotator).click();
  await expectSaved(page);
}

export function projectCards(page: Page): Locator {
  return page.getByRole("list", { name: "Projects" }).getByRole("listitem");
}

export async function download(page: Page, trigger: Locator) {
  const [file] = await Promise.all([page.waitForEvent("download"), trigger.click()]);
  const content = await readFile(await file.path(), "utf8");
  const name = file.suggestedFilename();
  return { name, content, file: fileOf(name, content) };
}

/** Downloads the first project, and ends on the Projects page. */
export async function downloadProject(page: Page) {
  await goTo(page, "Projects");
  return download(page, button(projectCards(page).first(), "Download"));
}

/** On the Codebook page. Returns the dialog. */
export async function editLabel(page: Page, label: string) {
  await button(page, `Edit ${label}`).click();
  return page.getByRole("dialog");
}

/** Exports the first project, and ends on the Projects page. */
export async function exported(page: Page, format: string, answers = "Everyone's") {
  await goTo(page, "Projects");
  await button(projectCards(page).first(), "Export").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("radio", { name: format }).check();
  await dialog.getByRole("radio", { name: answers }).check();
  const file = await download(page, button(dialog, "Export"));
  await expect(dialog.getByRole("status")).toHaveText(`Saved as ${file.name}.`);
  await button(dialog, "Close").click();
  return file;
}

export function readingText(page: Page): Locator {
  return page.locator(".reading-text");
}

export function layerTab(page: Page, layer: Layer): Locator {
  return page.getByRole("tab", { name: layer });
}

/** Ticks or unticks a label of the current text. */
export async function choose(page: Page, layer: Layer, label: string) {
  await layerTab(page, layer).click();
  const role = layer === "Sentiment" ? "radio" : "checkbox";
  await page.getByRole(role, { name: label, exact: true }).click();
}

/** Labels or premises in the order chosen, or else a state such as "Skipped". */
export async function expectAnswer(page: Page, layer: Layer, ...answer: string[]) {
  await expect(layerTab(page, layer).locator(".answer > *")).toHaveText(answer);
}

/** Drags the mouse across these words of the current text. */
export async function dragAcross(page: Page, words: string) {
  const [first, last] = await readingText(page).evaluate((text, words) => {
    const boxOf = (offset: number) => {
      const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
      let rest = offset;
      while (walker.nextNode() && rest >= (walker.currentNode as Text).length) {
        rest -= (walker.currentNode as Text).length;
      }
      const range = new Range();
      range.setStart(walker.currentNode, rest);
      range.setEnd(walker.currentNode, rest + 1);
      const { left, right, top, bottom } = range.getBoundingClientRect();
      return { left, right, middle: (top + bottom) / 2 };
    };
    const start = (text.textContent ?? "").indexOf(words);
    return [boxOf(start), boxOf(start + words.length - 1)];
  }, words);
  await page.mouse.move(first.left + 1, first.middle);
  await page.mouse.down();
  await page.mouse.move(last.right - 1, last.middle, { steps: 4 });
  await page.mouse.up();
}

/** Every record of an IndexedDB store, after setting those in `changes`. */
export function storedRecords(
  page: Page,
  store: string,
  changes: Record<string, string> = {},
  databaseName = "seat-lens",
) {
  return page.evaluate(
    async ([name, changes, databaseName]) => {
      const result = <T>(request: IDBRequest<T>) =>
        new Promise<T>((resolve, reject) => {
          request.onsuccess = () => resolve(request.result);
          request.onerror = () => reject(request.error);
        });
      const database = await result(indexedDB.open(databaseName));
      const store = database.transaction(name, "readwrite").objectStore(name);
      for (const [key, value] of Object.entries(changes)) store.put(value, key);
      const [keys, values] = await Promise.all([
        result(store.getAllKeys()),
        result(store.getAll()),
      ]);
      database.close();
      return Object.fromEntries(keys.map((key, index) => [String(key), String(values[index])]));
    },
    [store, changes, databaseName] as const,
  );
}

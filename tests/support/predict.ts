// What a person does on the Predict and Models pages.
import { expect, type Locator, type Page } from "@playwright/test";
import { annotateFile, button, fileOf, goTo, storedRecords } from "./app.ts";

/** For loading the models and running one prompt on a busy machine. */
export const PATIENTLY = { timeout: 100_000 };

export const READER = "Reader (model-labelled)";

/** Each text with its values. An own, small label set keeps prompts short. */
export type Labelled = [text: string, values: string][];

export const THREE_TEXTS: Labelled = [
  ["Spare the birds.", "Nature"],
  ["Protect the birds.", "Nature"],
  ["Cut my bill.", "Money"],
];

/** Beyond the prompt's limit, since each digit is a token. */
export const OVERLONG = `Meter readings: ${"1234567890".repeat(900)}`;

/** Sets a preference before the app starts, so that Lens reads nothing that the test has no use for. */
export async function prefer(page: Page, key: string, value: unknown) {
  const [name, json] = [`seat-lens/${key}`, JSON.stringify(value)].map((one) =>
    JSON.stringify(one),
  );
  await page.addInitScript(`localStorage[${name}] ??= ${json}`);
}

export function preferPapersMethod({ page }: { page: Page }) {
  return prefer(page, "method", "paper");
}

export function preferMiniLmAlone(page: Page) {
  return prefer(page, "uses-llama", false);
}

/** Ends on the Predict page, as the one reader of these texts. */
export async function openLabelled(page: Page, texts: Labelled) {
  const rows = texts.map(([sentence, values]) => ({ sentence, values: { [READER]: values } }));
  await annotateFile(page, fileOf("tiny.json", JSON.stringify(rows)), READER);
  await goTo(page, "Predict");
}

export function list(page: Page, name: string): Locator {
  return page.getByRole("list", { name, exact: true });
}

/** Not those of the lists inside it. */
export function items(page: Page, name: string): Locator {
  return list(page, name).locator("> li");
}

export function card(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

export function personMenu(page: Page): Locator {
  return page.getByRole("combobox", { name: "Person" });
}

export async function select(page: Page, menu: string, label: string) {
  await page.getByRole("combobox", { name: menu, exact: true }).selectOption({ label });
}

export async function chooseSetting(page: Page, setting: string) {
  await select(page, "Setting", setting);
}

export async function openTab(page: Page, name: "One text" | "Score" | "All texts") {
  await page.getByRole("navigation", { name: "Predictions" }).getByRole("link", { name }).click();
}

/** The figures beside each bar, by label. Those that are folded away count too. */
export async function barFigures(page: Page, name: string): Promise<Record<string, string>> {
  const bars = page.getByRole("group", { name, exact: true }).locator("li");
  return Object.fromEntries(
    await bars.evaluateAll((all) =>
      all.map((bar) => [bar.firstElementChild?.textContent, bar.lastElementChild?.textContent]),
    ),
  );
}

export function engineOption(page: Page, title: string): Locator {
  return page.getByRole("radio", { name: new RegExp(`^${title}`) });
}

/** Fails at once, with its message, if the job does. */
export async function predict(page: Page, patience = PATIENTLY) {
  await button(page, "Predict values").click();
  const failure = page.getByRole("alert");
  await expect(list(page, "Predicted values").or(failure)).toBeVisible(patience);
  expect(await failure.allTextContents()).toEqual([]);
}

export async function exactPrompt(page: Page): Promise<string> {
  const prompt = page.getByRole("document", { name: "Prompt" });
  if (!(await prompt.isVisible())) await page.getByText("The exact prompt").click();
  return (await prompt.textContent()) ?? "";
}

/** Checks that the five answers give the votes and the values shown. Returns the answers. */
export async function expectValuesToFollowFromAnswers(page: Page): Promise<string[][]> {
  await page.getByText("Each answer").click();
  await expect(items(page, "Answers")).toHaveCount(5);
  const names = (scope: Locator) => scope.locator(".value-name").allTextContents();
  const answers = await Promise.all((await items(page, "Answers").all()).map(names));
  const named = [...new Set(answers.flat())].sort();
  const votesFor = (value: string) => answers.filter((answer) => answer.includes(value)).length;

  expect(named, "the model named some value").not.toEqual([]);
  expect((await items(page, "Votes").allTextContents()).sort()).toEqual(
    named.map((value) => `${value}${votesFor(value)} of 5`).sort(),
  );
  expect((await names(list(page, "Predicted values"))).sort()).toEqual(
    named.filter((value) => votesFor(value) >= 3),
  );
  return answers;
}

export interface StoredPrediction {
  text_id: string;
  labels: string[];
  prompt: string;
}

export async function storedPredictions(page: Page): Promise<StoredPrediction[]> {
  const records = Object.values(await storedRecords(page, "predictions"));
  return records.flatMap((json) => JSON.parse(json)?.prediction ?? []);
}

/** Ends once another worker has taken its place. */
export async function crashEngine(page: Page) {
  const worker = page.workers().find((one) => one.url().includes("/engine/"));
  const replaced = Promise.all([worker?.waitForEvent("close"), page.waitForEvent("worker")]);
  await worker?.evaluate(`dispatchEvent(new MessageEvent("message", { data: "makes it panic" }))`);
  await replaced;
}

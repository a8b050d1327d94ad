// What a person does with Lens's suggestions on the Annotate page.
import { expect, type Locator, type Page } from "@playwright/test";
import { button } from "./app.ts";
import { PATIENTLY } from "./predict.ts";

export async function chooseHelp(page: Page, menu: "Suggestions" | "Order", label: string) {
  await page.getByRole("combobox", { name: menu }).selectOption({ label });
}

export function guessBox(page: Page): Locator {
  return page.getByRole("region", { name: "Lens's guess" });
}

export function revealButton(page: Page): Locator {
  return button(page, "Reveal Lens's guess");
}

export async function expectReadingToEnd(page: Page) {
  await expect(page.getByRole("progressbar", { name: "Reading" })).toBeHidden(PATIENTLY);
}

export async function expectGuess(page: Page) {
  await expect(guessBox(page).getByRole("heading")).toBeVisible(PATIENTLY);
}

/** The page's running workers, as "engine" and "light". */
export function workerNames(page: Page): string[] {
  return page.workers().map((worker) => worker.url().split("/").at(-3) ?? "");
}

export async function crash(page: Page, name: "engine" | "light") {
  await expect.poll(() => workerNames(page)).toContain(name);
  const worker = page.workers()[workerNames(page).indexOf(name)];
  const closed = worker.waitForEvent("close");
  const panic = `setTimeout(() => dispatchEvent(new MessageEvent("message", { data: "panic" })))`;
  await worker.evaluate(panic);
  await closed;
}

import { test as allowingErrors, expect } from "@playwright/test";
import {
  button,
  goTo,
  projectCards,
  readingText,
  startDemo,
  startProject,
  TEXTS,
  test,
} from "./support/app.ts";
import { preferMiniLmAlone } from "./support/predict.ts";

test("each page has a URL that survives a reload, and Back works", async ({ page }) => {
  await preferMiniLmAlone(page);
  await startProject(page);
  await button(page, "Next text").click();
  const current = page.locator("nav [aria-current=page]");
  for (const name of ["Predict", "Compare", "Study", "Models", "Projects"] as const) {
    await goTo(page, name);
    await page.reload();
    await expect(current).toHaveText(name);
    await expect(page).toHaveTitle(`${name} · SEAT Lens`);
  }
  for (const name of ["Models", "Study", "Compare", "Predict", "Annotate"]) {
    await page.goBack();
    await expect(current).toHaveText(name);
  }
  await expect(readingText(page)).toHaveText(TEXTS[1]);
});

test("a link to a project that is not here says so", async ({ page }) => {
  await page.goto("./#/annotate?project=0123456789abcdef");
  await expect(page.getByRole("heading")).toHaveText("That project is not in this browser");
  await page.getByRole("link", { name: "Go to your projects" }).click();
  await expect(page.getByText("Nothing here yet")).toBeVisible();
});

test("a phone never has to scroll sideways", async ({ page }) => {
  await page.setViewportSize({ width: 340, height: 700 });
  const width = () => page.evaluate(() => document.documentElement.scrollWidth);
  await startDemo(page);
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    expect(await width()).toBe(340);
  }
  await goTo(page, "Study");
  await page.getByText("Prompt templates").click();
  await expect(page.getByRole("document", { name: "Sample prompt" })).not.toBeEmpty();
  expect(await width()).toBe(340);
  await goTo(page, "Projects");
  await expect(projectCards(page)).toHaveCount(1);
  expect(await width()).toBe(340);
});

allowingErrors("a panic shows a screen that leads back to the saved work", async ({ page }) => {
  await startProject(page);
  await page.evaluate(() => {
    crypto.getRandomValues = () => {
      throw new Error("out of order");
    };
  });
  await page.keyboard.press("1");
  await expect(page.getByRole("heading")).toHaveText("SEAT Lens has stopped");
  await page.getByRole("link", { name: "Start again" }).click();
  await expect(projectCards(page)).toContainText("3 texts");
});

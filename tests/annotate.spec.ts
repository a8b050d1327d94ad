import { expect } from "@playwright/test";
import {
  annotateFile,
  button,
  choose,
  downloadProject,
  dragAcross,
  expectAnswer,
  expectSaved,
  fileOf,
  fixture,
  goTo,
  joinAs,
  layerTab,
  readingText,
  startProject,
  TEXTS,
  test,
} from "./support/app.ts";

test("all five layers are annotated by mouse, and a reload resumes in place", async ({ page }) => {
  await startProject(page);
  await button(page, "Next text").click();
  await choose(page, "Sentiment", "Neutral");
  await choose(page, "Sentiment", "Somewhat positive");
  await choose(page, "Emotions", "desire");
  await layerTab(page, "Arguments").click();
  await dragAcross(page, "Storage");
  await button(page, "Next: Topics").click();
  await page.getByLabel("Find or add a topic").fill("Batteries");
  await button(page, "Add “Batteries”").click();
  await choose(page, "Values", "Security: societal");
  await choose(page, "Values", "Be logical");
  await expectSaved(page);

  await page.reload();
  await expect(readingText(page)).toHaveText(TEXTS[1]);
  await expect(page.getByText("1 of 3 finished")).toBeVisible();
  await expectAnswer(page, "Sentiment", "Somewhat positive");
  await expectAnswer(page, "Emotions", "desire");
  await expectAnswer(page, "Arguments", "Storage");
  await expectAnswer(page, "Topics", "Batteries");
  await expectAnswer(page, "Values", "Security: societal", "Be logical");

  await page.goto("./");
  await goTo(page, "Annotate");
  await expect(readingText(page)).toHaveText(TEXTS[1]);
});

test("a text is annotated by keyboard alone", async ({ page }) => {
  await startProject(page);
  const { keyboard } = page;
  await keyboard.type("4\n");
  await keyboard.type("optim\nannoy\n\n");
  for (const key of ["ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "Enter"]) {
    await keyboard.press(key);
  }
  await keyboard.type("wjust use 0 fuel\n");
  await keyboard.type("tWind and sun\n\n");
  await keyboard.type("environ\nHedon");
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");

  await expectAnswer(page, "Sentiment", "Somewhat positive");
  await expectAnswer(page, "Emotions", "optimism", "annoyance");
  await expectAnswer(page, "Arguments", "Wind is free", "just use 0 fuel");
  await expectAnswer(page, "Topics", "Wind and sun");
  await expectAnswer(page, "Values", "Be protecting the environment", "Have pleasure");

  await keyboard.press("Enter");
  await expect(readingText(page)).toHaveText(TEXTS[1]);
  await keyboard.type("tWind");
  await keyboard.press("Shift+Enter");
  await expectAnswer(page, "Topics", "Wind");
  await keyboard.press("Escape");
  await keyboard.type("ka");
  await keyboard.press("Backspace");
  await expectAnswer(page, "Arguments", "Wind is free");

  await keyboard.type("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toBeVisible();
  await keyboard.press("Escape");
  await keyboard.type("p");
  await expect(page).toHaveURL(/#\/predict\?project=\w+&annotator=\w+&text=\w+/);
});

test("shortcuts go on working after the mouse was used", async ({ page }) => {
  await annotateFile(page, fixture("untidy-study.json"), "Coder A");
  await button(page, "Someone else…").click();
  await joinAs(page, "Visitor");
  await page.getByLabel("Annotating as").selectOption("Coder B");
  await page.getByLabel("Annotating as").press("v");
  await expect(page.getByLabel("Find values")).toBeFocused();
  await expect(page.getByLabel("Annotating as").locator(":checked")).toHaveText("Coder B");

  await choose(page, "Sentiment", "Neutral");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Find emotions")).toBeFocused();
  await expectAnswer(page, "Sentiment", "Neutral");
});

test("premises keep their place after emoji and CRLF, overlap, and can be removed", async ({
  page,
}) => {
  const sentence = "😀👩‍🔧 Sun\r\nand wind are free for all";
  const file = fileOf("emoji.json", JSON.stringify([{ sentence, values: { Coder: "Face" } }]));
  await annotateFile(page, file, "Coder");
  await dragAcross(page, "are free");
  await button(page, "Mark as premise").click();
  await dragAcross(page, "free for");
  await expectAnswer(page, "Arguments", "are free", "free for");
  await expect(readingText(page).locator("mark.overlap")).toHaveText("free");
  expect(await readingText(page).textContent()).toBe(sentence);

  await button(page, "Remove premise: free for").click();
  await expect(readingText(page).locator("mark")).toHaveText(["are free"]);
  expect((await downloadProject(page)).content).toContain('[{"span":{"start":19,"end":27}}]');
});

test("a selection that runs out of the text marks only the text", async ({ page }) => {
  await startProject(page);
  await layerTab(page, "Arguments").click();
  await readingText(page).hover({ position: { x: 1, y: 15 } });
  await page.mouse.down();
  await layerTab(page, "Values").hover();
  await page.mouse.up();
  await expectAnswer(page, "Arguments", TEXTS[0]);
});

test("a drag that ends inside words marks them whole", async ({ page }) => {
  await startProject(page);
  await layerTab(page, "Arguments").click();
  await dragAcross(page, "nd is fr");
  await expectAnswer(page, "Arguments", "Wind is free");
});

test("a typed premise is saved to its own text, however the field is left", async ({ page }) => {
  await startProject(page);
  const write = async (wording: string) => {
    await layerTab(page, "Arguments").click();
    await page.getByLabel("Or write one in your own words").fill(wording);
  };
  await write("no fuel");
  await button(page, "Next: Topics").click();
  await expectAnswer(page, "Arguments", "no fuel");

  await write("no smoke");
  await button(page, "Next text").click();
  await expect(readingText(page)).toHaveText(TEXTS[1]);
  await expectAnswer(page, "Arguments", "Not answered");
  await button(page, "Previous text").click();

  await write("no bills");
  await goTo(page, "Predict");
  await expect(page.getByRole("heading", { name: "Predict", exact: true })).toBeVisible();
  await goTo(page, "Annotate");
  await expectAnswer(page, "Arguments", "no fuel", "no smoke", "no bills");

  await write("no noise");
  await button(page, "Someone else…").click();
  await button(page, "Coder").click();
  await expectAnswer(page, "Arguments", "no fuel", "no smoke", "no bills", "no noise");
  await expect(button(page, "Undo")).toBeDisabled();
});

test("Ctrl Z undoes from a find field only while it is empty", async ({ page }) => {
  await startProject(page);
  await page.keyboard.type("ejoy\nfe");
  await page.keyboard.press("Control+z");
  await expectAnswer(page, "Emotions", "joy");
  await page.getByLabel("Find emotions").fill("");
  await page.keyboard.press("Control+z");
  await expectAnswer(page, "Emotions", "Not answered");
});

test("the cursor in a long text, and Next under a long list, stay in view", async ({ page }) => {
  await startProject(page, [`First ${"word ".repeat(1500)}last`]);
  await page.keyboard.press("a");
  for (const [key, word] of [
    ["End", "last"],
    ["Home", "First"],
    ["Shift+End", "last"],
  ] as const) {
    await page.keyboard.press(key);
    await expect(readingText(page).getByText(word, { exact: true })).toBeInViewport();
  }
  await layerTab(page, "Values").click();
  await page.getByRole("checkbox").nth(30).scrollIntoViewIfNeeded();
  await expect(button(page, "Next: another text")).toBeInViewport();
});

test("values are grouped, defined, and found by typing", async ({ page }) => {
  await startProject(page);
  await layerTab(page, "Values").click();
  const choices = page.getByRole("checkbox").locator(".name");
  await expect(choices).toHaveCount(54 + 20);
  await page.getByLabel("Find values").fill("debt");
  await expect(choices).toHaveText(["Security: personal", "Have no debts"]);
  await expect(page.getByText("Owing nobody money or favours.")).toBeVisible();
});

test("none, skipped and not answered stay apart", async ({ page }) => {
  await startProject(page);
  await button(page, "None applies").click();
  await layerTab(page, "Emotions").click();
  await button(page, "Skip layer").click();
  await choose(page, "Values", "Face");
  await choose(page, "Values", "Face");
  await expectSaved(page);
  await page.reload();
  await expectAnswer(page, "Sentiment", "None applies");
  await expectAnswer(page, "Emotions", "Skipped");
  await expectAnswer(page, "Values", "Not answered");
});

test("skipping keeps what was answered, and undo goes back step by step", async ({ page }) => {
  await startProject(page);
  await expect(button(page, "Undo")).toBeDisabled();
  await choose(page, "Sentiment", "Neutral");
  await button(page, "Skip this text").click();
  await expect(readingText(page)).toHaveText(TEXTS[1]);
  await expect(page.getByText("1 of 3 finished")).toBeVisible();

  await button(page, "Undo").click();
  await expect(readingText(page)).toHaveText(TEXTS[0]);
  await expectAnswer(page, "Values", "Not answered");
  await expectAnswer(page, "Sentiment", "Neutral");
  await page.keyboard.press("Control+z");
  await expectSaved(page);
  await page.reload();
  await expectAnswer(page, "Sentiment", "Not answered");
});

test("the next unfinished text is found round the end, until there is none", async ({ page }) => {
  await startProject(page);
  await page.keyboard.press("j");
  await page.keyboard.press("Shift+X");
  await button(page, "Next unfinished").click();
  await expect(readingText(page)).toHaveText(TEXTS[0]);
  await page.keyboard.press("Shift+X");
  await expect(readingText(page)).toHaveText(TEXTS[2]);
  await page.keyboard.press("Shift+X");
  await expect(page.getByRole("status")).toContainText("Every text is finished.");
});

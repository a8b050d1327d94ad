import { expect } from "@playwright/test";
import {
  annotateFile,
  button,
  choose,
  downloadProject,
  expectAnswer,
  expectSaved,
  type File,
  fileOf,
  goTo,
  joinAs,
  openFile,
  readingText,
  startProject,
  test,
} from "./support/app.ts";
import {
  addCoders,
  assignmentFor,
  handOut,
  offerToPool,
  pool,
  receive,
  receiveMore,
  sendBack,
} from "./support/team.ts";

const SURVEY = fileOf(
  "Survey.csv",
  ["id,respondent,text,town"]
    .concat(Array.from({ length: 10 }, (_, n) => `${n},R_${n},Answer number ${n}.,Sneek`))
    .join("\n"),
);

const READINGS = fileOf(
  "Readings.csv",
  `id,annotator,text,sentiment,arguments,values
1,Ann,Storage first.,Neutral,,Face
1,Bo,Storage first.,Neutral,,Face;Tradition
2,Ann,Wind is free and clean.,Neutral,Wind is free,Face;Humility
2,Bo,Wind is free and clean.,Very positive,free and clean,Hedonism;Humility
2,Cy,Wind is free and clean.,Neutral,none,Tradition
3,Ann,Ask the village.,Neutral,,Face
3,Bo,Ask the village.,Neutral,,Face`,
);

test("coders get their own texts in two rounds, and their work is pooled", async ({
  page,
  browser,
}) => {
  await page.goto("./");
  await openFile(page, SURVEY);
  await addCoders(page, ["Ann", "Bo"]);
  await handOut(page, { Texts: 2 }, "2 texts, of which 2 shared. Each gets: Ann 2, Bo 2.");
  const pilot = await assignmentFor(page, "Ann");
  expect(pilot.name).toBe("Survey-Ann-assignment.seat.json");
  expect(pilot.content.match(/Answer number/g)).toHaveLength(2);
  expect(pilot.content).not.toMatch(/"Bo"|R_\d|Sneek/);

  const ann = await receive(browser, pilot.file);
  await expect(ann.getByLabel("Annotating as").locator(":checked")).toHaveText("Ann");
  await expect(button(ann, "Remove…")).toBeHidden();
  await choose(ann, "Values", "Be just");
  const older = await sendBack(ann);
  await choose(ann, "Values", "Face");
  await button(ann, "Unsure").click();
  await ann.getByLabel("Note on this text").pressSequentially("Meant as a joke?");
  await button(ann, "Skip this text").click();
  const newer = await sendBack(ann);

  const stranger = fileOf("list.csv", "text\nSun");
  const preview = await offerToPool(page, [older.file, newer.file, newer.file, stranger]);
  const counts = preview.getByRole("row", { name: "Ann" });
  await expect(counts).toHaveText(["Ann000010", "Ann500001", "Ann000500"]);
  await expect(preview).toContainText("Left out. It is not a project file.");
  await pool(page);
  await expect(page.getByRole("row", { name: "Ann" })).toContainText("1 of 2");

  await handOut(page, {}, "8 texts, of which 2 shared. Each gets: Ann 5, Bo 5.");
  await page.getByText("Columns that coders may see").click();
  await page.getByLabel("town").check();
  expect((await assignmentFor(page, "Bo")).content).not.toMatch(/"annotations"|joke|"Ann"/);
  await receiveMore(ann, (await assignmentFor(page, "Ann")).file);
  await expect(ann.getByText("1 of 7 finished")).toBeVisible();
  await expect(ann.getByRole("region", { name: "Text" })).toContainText("town: Sneek");
  await ann.close();

  await button(page.getByRole("row", { name: "Ann" }), "Take back…").click();
  await button(page, "Take the texts back").click();
  await expect(page.getByRole("row", { name: "Ann" })).toContainText("1 of 1");
  await page.getByRole("link", { name: "Settle" }).click();
  await expect(page.getByRole("columnheader", { name: "Ann" })).toContainText(
    "unsureMeant as a joke?",
  );
  expect((await downloadProject(page)).content.match(/"respondent":"R_\d"/g)).toHaveLength(10);
});

test("names that differ only in case wait for a decision", async ({ page, browser }) => {
  await startProject(page);
  const whole = (await downloadProject(page)).file;
  const files: File[] = [];
  for (const [name, value] of [
    ["Anna", "Be just"],
    ["anna", "Face"],
  ]) {
    const theirs = await browser.newPage();
    await annotateFile(theirs, whole, "Coder");
    await button(theirs, "Someone else…").click();
    await joinAs(theirs, name);
    await choose(theirs, "Values", value);
    files.push((await downloadProject(theirs)).file);
    await theirs.close();
  }
  const preview = await offerToPool(page, files);
  await expect(preview).toContainText("1 conflict between copies");
  await expect(button(page, "Pool 2 files")).toBeDisabled();
  await preview.getByLabel("Someone else").check();
  await expect(preview).not.toContainText("1 conflict");
  await pool(page);
  await expect(page.getByRole("rowheader")).toHaveText(["Coder", /^anna$/i, /^anna \(2\)$/i]);
  await expect(await offerToPool(page, files)).toContainText("already has everything");
});

test("disagreements are settled by keyboard, worst first, and everyone's labels stay", async ({
  page,
}) => {
  await annotateFile(page, READINGS, "Bo");
  await goTo(page, "Team");
  await page.getByRole("link", { name: "Settle" }).click();
  await expect(page.getByText("0 of 2 settled")).toBeVisible();
  await expect(readingText(page)).toHaveText("Wind is free and clean.");
  const row = (layer: string) => page.getByRole("row").filter({ has: button(page, layer) });
  const agreed = (layer: string) => row(layer).getByRole("cell").last().locator(".answer > *");
  await expect(row("Arguments").locator("mark")).toHaveText([
    "Wind is free",
    "free and clean",
    "free",
  ]);

  await readingText(page).focus();
  await page.keyboard.press("m");
  await page.keyboard.press("2");
  await expect(agreed("Sentiment")).toHaveText(["Neutral"]);
  await expect(agreed("Arguments")).toHaveText(["free and clean"]);
  await page.keyboard.press("m");
  await expect(readingText(page)).toHaveText("Storage first.");
  await page.keyboard.press("u");
  await expect(agreed("Values")).toHaveText(["To settle"]);
  await row("Values").getByRole("button", { name: "Tradition" }).click();
  await page.getByRole("checkbox", { name: "Be just", exact: true }).click();
  await expect(agreed("Values")).toHaveText(["Tradition", "Be just"]);
  await page.keyboard.press("Enter");
  await expect(agreed("Values")).toHaveText(["To settle"]);
  await page.keyboard.press("1");
  await expect(page.getByRole("status")).toContainText("Everything is settled.");
  await expectSaved(page);

  await page.reload();
  await expect(page.getByText("2 of 2 settled")).toBeVisible();
  await expect(agreed("Values")).toHaveText(["Tradition", "Be just"]);
  await goTo(page, "Annotate");
  await expectAnswer(page, "Values", "Hedonism", "Humility");
  await expect(page.getByLabel("Annotating as").getByRole("option")).toHaveCount(3);
});

test("a note and the unsure flag belong to one text, and are saved as they are typed", async ({
  page,
}) => {
  await startProject(page);
  const note = page.getByLabel("Note on this text");
  await readingText(page).focus();
  await page.keyboard.press("q");
  await page.keyboard.press("c");
  await expect(note).toBeFocused();
  await page.keyboard.type("Irony? 0 joy");
  await expectSaved(page);
  await page.reload();
  await expect(note).toHaveValue("Irony? 0 joy");
  await expect(button(page, "Unsure")).toHaveAttribute("aria-pressed", "true");
  await expectAnswer(page, "Sentiment", "Not answered");
  await button(page, "Next text").click();
  await expect(note).toHaveValue("");
});

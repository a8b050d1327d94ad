// The Texts page, withdrawing a respondent, and Compare's frequencies.
import { readFile } from "node:fs/promises";
import { inflateRawSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import {
  annotateFile,
  button,
  download,
  downloadProject,
  expectSaved,
  fileOf,
  goTo,
  projectCards,
  readingText,
  storedRecords,
  test,
} from "./support/app.ts";
import {
  barFigures,
  card,
  items,
  openTab,
  PATIENTLY,
  predict,
  prefer,
  preferMiniLmAlone,
  select,
} from "./support/predict.ts";
import { chooseHelp, expectGuess, revealButton } from "./support/suggestions.ts";
import { offerToPool, pool } from "./support/team.ts";

const TABLE = `id,respondent,question,town,annotator,text,values
a1,R_keep,Why,Sneek,Ann,Spare the birds.,Nature
a1,R_keep,Why,Sneek,Bo,Spare the birds.,Money
a2,R_keep,How,Sneek,Bo,Één café <b>less</b>.,Money
b1,R_gone,Why,Zwolle,Ann,Quokkas matter.,Nature
b1,R_gone,Why,Zwolle,Bo,Quokkas matter.,Nature;Money
b2,R_gone,How,Zwolle,Ann,Xylophones cost less.,Money
c1,R_late,Why,Joure,,Cut my bill.,`;
const SURVEY = fileOf("Survey.csv", TABLE);
/** Their id, their metadata, their words and the note on them. */
const WITHDRAWN = /R_gone|Zwolle|Quokka|Xylophone|marsupial/i;
const ZIP_ENTRY = "PK\x03\x04";

test.beforeEach(({ page }) => preferMiniLmAlone(page));

function texts(page: Page) {
  return items(page, "Texts").locator(".quotation");
}

async function note(page: Page, text: string, words: string) {
  await goTo(page, "Texts");
  await page.getByRole("link", { name: text }).click();
  await expect(readingText(page)).toHaveText(text);
  await page.getByLabel("Note on this text").fill(words);
  await expectSaved(page);
}

/** Every key and value of every IndexedDB store, by its name, and the web storage. */
function everythingStored(page: Page) {
  return page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) =>
        request.addEventListener("success", () => resolve(request.result)),
      );
    const dump: Record<string, string> = { web: JSON.stringify([localStorage, sessionStorage]) };
    for (const { name = "" } of await indexedDB.databases()) {
      const database = await result(indexedDB.open(name));
      for (const storeName of Array.from(database.objectStoreNames)) {
        const store = database.transaction(storeName).objectStore(storeName);
        const all = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
        dump[`${name.split("/")[0]} ${storeName}`] = JSON.stringify(all);
      }
      database.close();
    }
    return dump;
  });
}

async function storesWithWithdrawn(page: Page) {
  const stores = Object.entries(await everythingStored(page));
  return stores.filter(([, content]) => WITHDRAWN.test(content)).map(([name]) => name);
}

/** The content of an export in each format, with a workbook unpacked. */
async function everyExport(page: Page): Promise<string[]> {
  await goTo(page, "Projects");
  await button(projectCards(page).first(), "Export").click();
  const [dialog, contents] = [page.getByRole("dialog"), [] as string[]];
  for (const format of await dialog.locator("[name=Format]").all()) {
    await format.check();
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      button(dialog, "Export").click(),
    ]);
    const bytes = await readFile(await file.path());
    // A zip entry's 30-byte header ends with the lengths of the two fields before its data.
    const parts = [...bytes.toString("latin1").matchAll(new RegExp(ZIP_ENTRY, "g"))].map(
      ({ index }) =>
        inflateRawSync(
          bytes.subarray(
            index + 30 + bytes.readUInt16LE(index + 26) + bytes.readUInt16LE(index + 28),
          ),
        ),
    );
    contents.push([bytes, ...parts].join("\n"));
  }
  await button(dialog, "Close").click();
  return contents;
}

test("texts are searched and filtered, and others' answers show only on request", async ({
  page,
}) => {
  await annotateFile(page, SURVEY, "Bo");
  await note(page, "Cut my bill.", "Naïeve wens");
  await select(page, "Annotating as", "Ann");
  await goTo(page, "Texts");
  const [search, status] = [page.getByRole("searchbox"), page.getByRole("status")];
  await expect(texts(page)).toHaveCount(5);
  await expect(items(page, "Texts").locator("dt")).toHaveText(["Ann", "Ann", "Ann"]);
  await expect(page.getByRole("link", { name: "Settle text" })).toHaveCount(0);
  await search.fill("CAFE een");
  await expect(texts(page)).toHaveText(["Één café <b>less</b>."]);
  await search.fill("r_gone");
  await expect(status).toHaveText("2 of 5 texts");
  await search.fill("naieve");
  await expect(status).toContainText("No text fits");
  await page.getByLabel("other people's answers").check();
  await expect(texts(page)).toHaveText(["Cut my bill."]);

  await button(page, "Clear").click();
  await select(page, "Label", "Money (values)");
  await expect(status).toHaveText("4 of 5 texts");
  await page.getByLabel("other people's answers").uncheck();
  await expect(texts(page)).toHaveText(["Xylophones cost less."]);

  await button(page, "Clear").click();
  await select(page, "Coder", "Ann");
  await select(page, "Progress", "Not seen");
  await expect(status).toHaveText("2 of 5 texts");
  await select(page, "Question", "Why");
  await expect(texts(page)).toHaveText(["Cut my bill."]);

  await button(page, "Clear").click();
  await page.getByLabel("other people's answers").check();
  await select(page, "Flag", "To be settled");
  await expect(status).toHaveText("2 of 5 texts");
  await select(page, "Column", "town");
  await select(page, "Its value", "Zwolle");
  await expect(texts(page)).toHaveText(["Quokkas matter."]);
  // Not the worst dispute, at which settling otherwise starts.
  await page.getByRole("link", { name: "Settle text 3" }).click();
  await expect(page.getByText("0 of 2 settled")).toBeVisible();
  await expect(readingText(page)).toHaveText("Quokkas matter.");
  await page.goBack();
  await expect(page.getByLabel("other people's answers")).not.toBeChecked();
});

test("frequencies are by coder or by a column, and predictions have their own table", async ({
  page,
}) => {
  await annotateFile(page, SURVEY, "Ann");
  await goTo(page, "Predict");
  await openTab(page, "All texts");
  await button(page, "Predict for this person").click();
  await expect(card(page, "Predictions")).toContainText("Finished: 5", PATIENTLY);
  await goTo(page, "Compare");
  await page.getByRole("link", { name: "Frequencies" }).click();
  const rows = (name: string) => page.getByRole("table", { name }).getByRole("row");
  await expect(rows("Labelled")).toHaveText([
    "LabelAll peopleAnnBo",
    "Texts counted433",
    "Nature38% (1.5)67% (2)33% (1)",
    "Money75% (3)33% (1)100% (3)",
  ]);
  await expect(rows("Predicted by Lens")).toContainText(["Predicted for Ann", "Texts counted5"]);

  await select(page, "By", "town");
  await select(page, "Answers of", "Ann");
  await expect(rows("Ann, by town").last()).toHaveText("Money33% (1)–0% (0)50% (1)");
  await select(page, "Chart of", "Sneek");
  await expect
    .poll(() => barFigures(page, "Commonest labels"))
    .toEqual({ Nature: "100%", Money: "0%" });
  const { name, content } = await download(page, button(page, "Download CSV"));
  expect(name).toBe("Survey-frequencies.csv");
  expect(content).toContain("values,coder,Bo,town,Zwolle,Nature,1,1,1.000000");
  expect(content).toContain("values,predicted,Ann,town,Joure,Nature,");
});

test("a withdrawn respondent is nowhere in the browser, and nothing brings them back", async ({
  page,
  context,
  browser,
}) => {
  await prefer(page, "study-baselines", false);
  await annotateFile(page, SURVEY, "Ann");
  await note(page, "Quokkas matter.", "About a marsupial");
  const withdrawnId = page.url().match(/text=(\w+)/)?.[1] ?? "";
  await chooseHelp(page, "Suggestions", "Guess, then reveal");
  await page.getByRole("tab", { name: "Values" }).click();
  await revealButton(page).click();
  await expectGuess(page);
  await chooseHelp(page, "Suggestions", "Off");
  const old = await downloadProject(page);
  const project = JSON.parse(old.content).id;
  const readings = async () =>
    Object.keys(await storedRecords(page, "minilm", {}, `seat-lens-readings/${project}`));

  await goTo(page, "Study");
  const replies = [
    { setting: "ZS", row: 0, prompt: "Spare the birds." },
    { setting: "ZS", row: 2, prompt: "Quokkas matter." },
    {
      setting: "FS-5-all",
      row: 0,
      examples: [3],
      prompt: "Xylophones cost less. Spare the birds.",
    },
  ].map((line) => JSON.stringify({ ...line, annotator: "Ann", seed: 0, reply: "[]" }));
  await page.getByLabel("Open replies files").setInputFiles(fileOf("a.jsonl", replies.join("\n")));
  await expect(card(page, "Run")).toContainText("replies to 3 prompts");
  await goTo(page, "Texts");

  await test.step("a tab, since closed, predicts another text with theirs as examples", async () => {
    const tab = await context.newPage();
    await tab.goto(page.url());
    await tab.getByRole("link", { name: "Cut my bill." }).click();
    await goTo(tab, "Predict");
    await select(tab, "Method", "The paper's prompt");
    await predict(tab);
    await expect.poll(() => storesWithWithdrawn(tab)).toContain("seat-lens predictions");
    await tab.close();
  });
  expect((await storesWithWithdrawn(page)).sort()).toEqual([
    "seat-lens chunks",
    "seat-lens predictions",
    "seat-lens-studies trials",
  ]);
  const suggested = `suggested/${project}/${withdrawnId}`;
  expect((await everythingStored(page)).web).toContain(suggested);
  const readBefore = await readings();
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(texts(other)).toHaveCount(5);

  await button(page, "Withdraw a respondent…").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Response id").fill("R_go");
  await expect(dialog).toContainText("No text has exactly this id");
  await dialog.getByLabel("Response id").fill("R_gone");
  await expect(dialog).toContainText(
    /2 texts, with \d+ answers and 1 note.*Quokkas.*Xylophones.*beyond the app's reach/,
  );
  await button(dialog, "Erase for good").click();
  await expect(texts(other)).toHaveCount(3);
  await other.close();
  await expect.poll(() => storesWithWithdrawn(page)).toEqual([]);
  await expect
    .poll(async () => (await readings()).length)
    .toBeLessThanOrEqual(readBefore.length - 2);
  const stored = await everythingStored(page);
  expect(stored.web).not.toContain(suggested);
  expect(stored["seat-lens-studies trials"]).toContain("Spare the birds.");

  const copy = await browser.newPage();
  await annotateFile(copy, old.file, "Bo");
  await note(copy, "Xylophones cost less.", "No marsupial here");
  await note(copy, "Cut my bill.", "Plain enough");
  const returned = await downloadProject(copy);
  await copy.close();
  expect(returned.content).toMatch(WITHDRAWN);
  await offerToPool(page, [old.file, returned.file]);
  await pool(page);
  await goTo(page, "Projects");
  const late = `${TABLE}\nd1,R_new,Why,Joure,,Ask first.,\nb3,R_gone,When,Zwolle,,Quokkas now.,`;
  await page.getByLabel("Open a file").setInputFiles(fileOf("Survey.csv", late));
  await page.getByLabel("Into").selectOption("Survey");
  await expect(dialog).toContainText("Adds 1 text.");
  await button(dialog, "Import").click();
  await expect(projectCards(page)).toContainText("4 texts");
  const exports = await everyExport(page);
  expect(exports.map((file) => [file.includes("Ask first."), WITHDRAWN.test(file)])).toEqual(
    Array(6).fill([true, false]),
  );
  expect(exports.at(-1)).toContain("Plain enough");
  await button(page, "Undo import").click();
  await button(page, "Undo the import").click();
  await expect(projectCards(page)).toContainText("3 texts");
  await expectSaved(page);
  expect(await storesWithWithdrawn(page)).toEqual([]);
});

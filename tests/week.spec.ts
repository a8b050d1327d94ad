// A researcher's week with four coders, each in a browser profile of their own.
import { expect, type Page } from "@playwright/test";
import {
  button,
  editLabel,
  expectSaved,
  exported,
  type File,
  goTo,
  projectCards,
  readingText,
  test,
} from "./support/app.ts";
import { answersOf, QUESTIONS, qualtricsExport, type SurveyAnswer } from "./support/survey.ts";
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

const [A, B, C, D] = ["Coder A", "Coder B", "Coder C", "Coder D"];
const CODERS = [A, B, C, D];
const [ON_TIME, ALL] = [answersOf(115), answersOf(120)];
const BY_ID = new Map(ALL.map((answer) => [`${answer.respondent}_${answer.question}`, answer]));
const SENTIMENTS = ["Very negative", "Somewhat negative", "Neutral", "Somewhat positive"];
/** What the revision of the codebook makes of the pilot's labels. */
const REVISED: Record<string, string> = { Face: "Reputation", "Be just": "Have equality" };

type Values = string | "none" | "skipped" | "not seen";
interface Reading {
  sentiment: number;
  values: Values;
}

/** The coders differ on every third sentiment, and Coder A sees other values in some texts. */
function readingOf(coder: string, { number }: SurveyAnswer): Reading {
  const usual = ["Face", "Be just", "none", "skipped", "Tradition"][number % 5];
  return {
    sentiment: number % 3 ? number % 4 : CODERS.indexOf(coder),
    values: coder === A && number % 10 === 4 ? "Hedonism" : usual,
  };
}

/** What each coder did, by the text's id. The exports are checked against it. */
const done = new Map<string, Map<string, Reading>>();

async function idOnScreen(page: Page): Promise<string> {
  const source = await page.getByRole("region", { name: "Text" }).locator(".source").innerText();
  return /R_\d+_Q\d/.exec(source)?.[0] ?? source;
}

function note(id: string, coder: string, reading: Reading) {
  done.set(id, (done.get(id) ?? new Map()).set(coder, reading));
}

/** Labels the coder's next texts by keyboard, with the names that their codebook has. */
async function work(page: Page, coder: string, count: number, names: typeof REVISED = {}) {
  await readingText(page).focus();
  for (let turn = 0; turn < count; turn++) {
    const id = await idOnScreen(page);
    const reading = readingOf(coder, BY_ID.get(id) as SurveyAnswer);
    await page.keyboard.type(`${reading.sentiment + 1}v`);
    const key = { none: "0", skipped: "x" }[reading.values];
    if (!key) await page.keyboard.insertText(names[reading.values] ?? reading.values);
    if (!key) await page.keyboard.press("Enter");
    await page.keyboard.press("Escape");
    await page.keyboard.type(`${key ?? ""}n`);
    note(id, coder, reading);
  }
}

async function unfinished(page: Page): Promise<number> {
  const progress = await page.getByText(/^\d+ of \d+ finished$/).innerText();
  const [finished, total] = (progress.match(/\d+/g) ?? []).map(Number);
  return total - finished;
}

async function importSurvey(page: Page, summary: string[]) {
  const preview = page.getByRole("dialog", { name: /^Import / });
  for (const line of summary) await expect(preview).toContainText(line);
  await button(preview, "Import").click();
  await expect(preview).toBeHidden();
  await expectSaved(page);
}

/** A CSV file's rows by its header's names. */
function rowsOf(csv: string): Record<string, string>[] {
  const rows: string[][] = [[]];
  for (const [, quoted, plain, end] of csv
    .slice(1)
    .matchAll(/(?:"((?:[^"]|"")*)"|([^,\n]*))([,\n])/gy)) {
    rows.at(-1)?.push(quoted?.replaceAll('""', '"') ?? plain);
    if (end === "\n") rows.push([]);
  }
  const [header, ...body] = rows.slice(0, -1);
  return body.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column]])));
}

function valuesIn(row: Record<string, string>): Values {
  const columns = Object.keys(row).filter((name) => name.startsWith("values: "));
  if (columns.every((name) => row[name] === "")) {
    return row.skipped === "values" ? "skipped" : "not seen";
  }
  const given = columns.filter((name) => row[name] !== "0");
  return given.map((name) => name.slice("values: ".length)).join() || "none";
}

test("a survey is piloted, handed out, pooled, settled and exported", async ({ page, browser }) => {
  // Five profiles label some hundreds of texts, a key at a time.
  test.slow();
  const desks: Record<string, Page> = {};
  const pile: File[] = [];
  const fileFor = async (coder: string) => (await assignmentFor(page, coder)).file;
  const workOf = async (coder: string) => (await sendBack(desks[coder])).file;

  await test.step("She imports the survey, and asks for two layers", async () => {
    await page.goto("./");
    await page.getByLabel("Open a file").setInputFiles(qualtricsExport(ON_TIME));
    await importSurvey(page, ["207 answers taken, 23 left out", "Adds 207 texts."]);
    await goTo(page, "Codebook");
    for (const layer of ["emotions", "arguments", "topics"]) {
      await page.getByLabel(`Ask for ${layer}`).uncheck();
    }
  });

  await test.step("Everyone labels the pilot. Coder D borrows a file, and types a name", async () => {
    await addCoders(page, CODERS);
    await handOut(page, { Texts: 10 }, "10 texts, of which 10 shared.");
    for (const coder of [A, B, C]) desks[coder] = await receive(browser, await fileFor(coder));
    desks[D] = await receive(browser, await fileFor(C));
    await goTo(desks[D], "Projects");
    await button(desks[D], "Annotators").click();
    await desks[D].getByLabel("New annotator").fill("coder d");
    await button(desks[D], "Add").click();
    await button(desks[D], "Close").click();
    await goTo(desks[D], "Annotate");
    await desks[D].getByLabel("Annotating as").selectOption("coder d");
    const question = (await idOnScreen(desks[A])).endsWith("1") ? QUESTIONS.Q1 : QUESTIONS.Q2;
    await expect(desks[A].getByRole("region", { name: "Text" })).toContainText(question);
    for (const coder of CODERS) {
      await work(desks[coder], coder, 10);
      pile.push(await workOf(coder));
    }
    const preview = await offerToPool(page, pile.splice(0));
    await expect(preview).toContainText("Is “coder d”");
    await preview.getByLabel("The same person").check();
    await pool(page);
    await expect(page.getByRole("rowheader")).toHaveText(CODERS);
    for (const coder of CODERS) {
      await expect(page.getByRole("row", { name: coder })).toContainText("10 of 10");
    }
  });

  await test.step("She hands out the rest, and revises the codebook too late for Coder B", async () => {
    await handOut(page, {}, "197 texts, of which 40 shared.");
    await receiveMore(desks[B], await fileFor(B));
    await goTo(page, "Codebook");
    let dialog = await editLabel(page, "Face");
    await dialog.getByLabel("Name").fill(REVISED.Face);
    await button(dialog, "Save").click();
    dialog = await editLabel(page, "Be just");
    await dialog.getByLabel("Merge into").selectOption(REVISED["Be just"]);
    await button(dialog, "Merge").click();
    await goTo(page, "Team");
    for (const coder of [A, C, D]) {
      const { content, file } = await assignmentFor(page, coder);
      expect(content).not.toMatch(/Coder B|example\.org|192\.0\.2|UserLanguage/);
      await receiveMore(desks[coder], file);
    }
  });

  await test.step("The coders work. One corrects an answer, and one stops early", async () => {
    const corrected = await idOnScreen(desks[A]);
    await desks[A].getByRole("radio", { name: "Very positive" }).click();
    pile.push(await workOf(A));
    for (const coder of CODERS) {
      const count = (await unfinished(desks[coder])) - (coder === C ? 5 : 0);
      await work(desks[coder], coder, count, coder === B ? {} : REVISED);
    }
    expect(done.get(corrected)?.has(A)).toBe(true);
    await desks[C].keyboard.press("3");
    note(await idOnScreen(desks[C]), C, { sentiment: 2, values: "not seen" });
    for (const coder of CODERS) pile.unshift(await workOf(coder));
  });

  await test.step("She pools the pile, with a duplicate and a stale file", async () => {
    const preview = await offerToPool(page, [...pile, pile[1]]);
    await expect(preview.getByText("Its codebook is older.")).toHaveCount(1);
    const stale = preview.getByRole("row", { name: A }).last().getByRole("cell");
    await expect(stale).toHaveText(["0", "0", "0", "20", "1", "0"]);
    await pool(page);
    await expect(await offerToPool(page, pile.toReversed())).toContainText(
      "already has everything",
    );
    await button(page, "Cancel").click();
  });

  await test.step("Late responses come in, and four of them are labelled", async () => {
    await goTo(page, "Projects");
    await page.getByLabel("Open a file").setInputFiles(qualtricsExport(ALL));
    await page.getByLabel("Into").selectOption("Wind park");
    await importSurvey(page, ["207 already in the project", "Adds 9 texts."]);
    await expect(projectCards(page)).toContainText(["216 texts"]);
    await goTo(page, "Team");
    for (const coder of [A, C, D]) await page.getByRole("checkbox", { name: coder }).uncheck();
    await handOut(page, { Texts: 4 }, "Each gets: Coder B 4.");
    await receiveMore(desks[B], await fileFor(B));
    await work(desks[B], B, 4, REVISED);
    await offerToPool(page, [await workOf(B)]);
    await pool(page);
    for (const coder of CODERS) await desks[coder].close();
  });

  /** By text, what its first reader said in the layers where the readers differ. */
  const agreed = new Map<string, Partial<Reading>>();
  await test.step("She settles every disagreement for the first reader", async () => {
    for (const [id, people] of done) {
      const readings = CODERS.flatMap((coder) => people.get(coder) ?? []);
      for (const layer of ["sentiment", "values"] as const) {
        const given = readings.map((reading) => reading[layer]);
        if (new Set(given.filter((one) => one !== "not seen")).size > 1) {
          agreed.set(id, { ...agreed.get(id), [layer]: given[0] });
        }
      }
    }
    await page.getByRole("link", { name: "Settle" }).click();
    await expect(page.getByText(`0 of ${agreed.size} settled`)).toBeVisible();
    await readingText(page).focus();
    await page.keyboard.type("1".repeat([...agreed.values()].flatMap(Object.keys).length));
    await expect(page.getByText(`${agreed.size} of ${agreed.size} settled`)).toBeVisible();
    await expectSaved(page);
  });

  await test.step("After a reload, the exports hold what everyone said, under her ids", async () => {
    await page.reload();
    const line = (id: string, who: string, { sentiment = -1, values = "not seen" }) =>
      [id, who, SENTIMENTS[sentiment], REVISED[values] ?? values].join("|");
    const expected = [...BY_ID.keys()].flatMap((id) => {
      const people = [...(done.get(id) ?? [["", {}] as const])];
      const settled = agreed.has(id) ? [line(id, "(agreed)", agreed.get(id) ?? {})] : [];
      return [...people.map(([coder, reading]) => line(id, coder, reading)), ...settled];
    });
    const wide = (await exported(page, "Wide CSV")).content;
    const rows = rowsOf(wide);
    const found = rows.map((row) => {
      const sentiment = SENTIMENTS.find((name) => row[`sentiment: ${name}`] === "1");
      return [`${row.respondent}_${row.question}`, row.annotator, sentiment, valuesIn(row)].join(
        "|",
      );
    });
    expect(found.toSorted()).toEqual(expected.toSorted());
    expect(rows.map(valuesIn)).toEqual(expect.arrayContaining(["none", "skipped", "not seen"]));
    expect(wide).toContain("géén");
    expect(wide.match(/example\.org|192\.0\.2|[;\n]"*[=-]/g)).toBeNull();

    const final = (await exported(page, "JSON Lines", "One for each text")).content;
    const lines = final
      .trim()
      .split("\n")
      .map((text) => JSON.parse(text));
    expect(lines).toMatchObject(ALL.map(({ number: _, ...answer }) => answer));
    expect(lines.filter((one) => one.conflict)).toEqual([]);
  });
});

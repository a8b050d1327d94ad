// Reading a study's results, from files of replies.
import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { button, download, type File, fileOf, goTo, openFile, test } from "./support/app.ts";
import { dataFileOrSkip } from "./support/data.ts";
import { crash } from "./support/suggestions.ts";

const HOSTILE = "=1+1 <img src=x onerror=alert(1)>";
const PEOPLE = ["Coder", HOSTILE];
const ROWS = [...Array(12).keys()];
const LIBRARY = [
  "id,annotator,text,values",
  ...ROWS.flatMap((row) => PEOPLE.map((person) => `t${row},${person},Text <b>${row}</b>,Face`)),
].join("\n");

/** Everyone gave Face. Only settings that show value labels find just that. */
const REPLIES = {
  ZS: ['["Face", "Hedonism"]', '["Face", "Hedonism"]', '["Face", "Hedonism"]'],
  "FS-5-all": ['["Face"]', '["Face", "<i>Fame</i>", "<i>Fame</i>"]', '["Face", "Hedo'],
  "FS-5-values": ['["Face"]', '["Face"]', '["Face"]'],
};

function linesFor(annotator: string): string[] {
  return Object.entries(REPLIES).flatMap(([setting, replies]) =>
    ROWS.flatMap((row) =>
      replies.map((reply, seed) => {
        const prompt = seed === 0 ? `Name the values of text ${row}.` : undefined;
        return JSON.stringify({ setting, annotator, seed, row, reply, prompt });
      }),
    ),
  );
}

async function openProject(page: Page, file: File, preferences: Record<string, string>) {
  await page.addInitScript((all) => Object.assign(localStorage, all), preferences);
  await page.goto("./");
  await openFile(page, file);
  await goTo(page, "Study");
}

const WITHOUT_MODELS = { "seat-lens/study-baselines": "false" };

function openReplies(page: Page, ...files: string[][]) {
  const named = files.map((lines, part) => ({
    name: `part-${part + 1}.jsonl`,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(lines.join("\n")),
  }));
  return page.getByLabel("Open replies files").setInputFiles(named);
}

function cell(page: Page, method: string, annotator: string) {
  return page.getByRole("button", { name: `${method}, ${annotator}: ` });
}

test("the authors' replies give all 105 cells of their table", async ({ page }) => {
  const table: Record<string, Record<string, number>> = JSON.parse(
    await readFile(dataFileOrSkip("seat-study/table3.json"), "utf8"),
  );
  await openProject(page, dataFileOrSkip("seat-study/annotations.json"), WITHOUT_MODELS);
  await page
    .getByLabel("Open replies files")
    .setInputFiles(dataFileOrSkip("seat-study/replies.jsonl.gz"));
  await page.getByLabel("Rules").selectOption("As published");
  await expect(cell(page, "FS-10-all", "Mean")).toHaveAccessibleName(/0\.351, the best setting/);
  await expect(page.getByText("This run cannot tell which.")).toBeVisible();
  await expect(page.getByText("cast no vote: 393 of 26250.").first()).toBeVisible();

  const shown = await page
    .getByRole("table", { name: "Scores" })
    .getByRole("button")
    .evaluateAll((cells) =>
      cells.map((one) => [one.ariaLabel?.split(":")[0], one.querySelector("data")?.value]),
    );
  const scores = Object.fromEntries(shown);
  const errors = Object.entries(table).flatMap(([setting, people]) =>
    Object.entries(people).map(([person, f1]) => Math.abs(scores[`${setting}, ${person}`] - f1)),
  );
  expect(errors).toHaveLength(105);
  expect(Math.max(...errors)).toBeLessThan(0.0005);

  await page.getByLabel("The paper's printed scores").check();
  await expect(cell(page, "FS-10-all", "Annotator_5").locator("..")).toContainText(
    "published 0.444",
  );
});

test("shards merge into one run, whose cells open and whose files download", async ({ page }) => {
  await openProject(page, fileOf("Library.csv", LIBRARY), { "seat-lens/uses-llama": "false" });
  await openReplies(page, ...PEOPLE.map(linesFor));
  const best = cell(page, "FS-5-all", HOSTILE);
  await expect(best).toHaveAccessibleName(/1\.000, the best setting$/);
  await expect(best).toHaveCSS("font-weight", "750");
  await expect(cell(page, "FS-5-values", "Mean")).toHaveAccessibleName(/not significantly/);
  await expect(cell(page, "ZS", "Mean")).toHaveAccessibleName(/0\.667$/);
  await expect(page.getByText("on their own, with 4 examples? Yes.")).toBeVisible();
  for (const baseline of ["Base rate", "Nearest-neighbour vote", "Lens"]) {
    await expect(cell(page, baseline, "Coder")).toContainText("1.000", { timeout: 60_000 });
  }

  await test.step("the choices change the scores", async () => {
    await page.getByLabel("Rules").selectOption("As published");
    await expect(best).toContainText("0.667");
    await page.getByLabel("Votes needed").selectOption("3 of 3");
    await expect(best).toContainText("0.000");
    await page.getByLabel("Votes needed").selectOption("2 of 3");
    await page.getByRole("combobox", { name: "Score" }).selectOption("Macro F1");
    await expect(best).toContainText("0.500");
  });

  await test.step("a cell opens by keyboard", async () => {
    await best.press("Enter");
    const dialog = page.getByRole("dialog", { name: `FS-5-all for ${HOSTILE}` });
    await dialog.getByText("Precision and recall").click();
    await expect(dialog.getByRole("row", { name: "<i>Fame</i>" }).getByRole("cell")).toHaveText([
      ...["0", "12", "0"],
      ...["0.00", "–", "0.00"],
    ]);
    await button(dialog, "Next texts").click();
    const text = dialog.getByRole("listitem").filter({ hasText: "Text <b>11</b>" });
    await text.getByText("Votes, replies and prompt").click();
    await expect(text.getByLabel("Seed 2: no closed list")).toHaveText('["Face", "Hedo');
    await expect(text.getByLabel("Prompt")).toHaveText("Name the values of text 11.");
    await page.keyboard.press("Escape");
    await expect(best).toBeFocused();
  });

  await test.step("the files are what the page shows", async () => {
    const figure = page.getByRole("figure", { name: "Figure 2" });
    await expect(figure.getByRole("img", { name: "Each annotator's" })).toContainText(HOSTILE);
    await expect(page.locator("main :is(img, b, i)")).toHaveCount(0);
    const saved = async (name: string) => (await download(page, button(page, name))).content;
    expect(await saved("Figure 2 (SVG)")).toContain("=1+1 &lt;img");
    expect(await saved("Table 3 (LaTeX)")).toMatch(/published scoring rules.*Lens & /s);
    expect(await saved("Scores (CSV)")).toContain(`FS-5-all,annotator,'${HOSTILE},0.666667,`);
    await expect(page.locator(".methods")).toHaveText(await saved("Methods (text)"));
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await button(page, "Copy").click();
    await expect(page.getByText("Copied.")).toBeVisible();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("are unknown");
    expect((await saved("Raw replies (JSON Lines)")).trim().split("\n")).toHaveLength(216);
  });
});

test("a malformed file is located, and what a file lacks is counted", async ({ page }) => {
  await openProject(page, fileOf("Library.csv", LIBRARY), WITHOUT_MODELS);
  const [ours = [], theirs = []] = PEOPLE.map(linesFor);
  await openReplies(page, ours, [...theirs.slice(0, 4), '{"setting": "ZS", "anno']);
  await expect(page.getByText("part-2.jsonl, line 5: ")).toBeVisible();
  await expect(page.getByRole("link", { name: "part-1.jsonl" })).toHaveCount(0);

  await openReplies(page, ours, theirs.slice(4));
  await expect(page.getByRole("region", { name: "Table 3" })).toContainText("Replies missing: 4.");
  await expect(cell(page, "ZS", HOSTILE)).toHaveAccessibleName(/0\.667, incomplete$/);
  await expect(page.getByText("All replies have arrived.")).toHaveCount(0);
  await page.reload();
  await expect(cell(page, "ZS", HOSTILE)).toBeVisible();
  // The next worker must be given the run again.
  await crash(page, "light");
  await page.getByLabel("Votes needed").selectOption("3 of 3");
  await expect(cell(page, "FS-5-all", "Coder")).toContainText("0.000");
  await cell(page, "ZS", HOSTILE).click();
  await expect(page.getByRole("dialog")).toContainText("It lacks 3 of its replies.");

  await test.step("the run keeps its rules and votes, and its files name them", async () => {
    await page.keyboard.press("Escape");
    await page.getByLabel("Rules").selectOption("As published");
    await page.reload();
    await expect(page.getByLabel("Votes needed").locator(":checked")).toHaveText("3 of 3");
    const { name } = await download(page, button(page, "Contrasts (CSV)"));
    expect(name).toBe(
      "Library-part-1-jsonl-and-1-other-file-published-rules-votes-3-contrasts.csv",
    );
  });

  await test.step("a file's error does not follow to another run", async () => {
    await page.getByRole("link", { name: "All runs" }).click();
    await openReplies(page, ["{"]);
    await expect(page.getByRole("alert")).toContainText("could not be opened");
    await page.getByRole("link", { name: "part-1.jsonl and" }).click();
    await expect(page.getByText("could not be opened")).toHaveCount(0);
  });
});

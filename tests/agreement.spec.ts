// Agreement on the Compare page, which needs no model.
import { expect, type Page } from "@playwright/test";
import { annotateFile, button, choose, download, fileOf, openFile, test } from "./support/app.ts";
import { dataFileOrSkip } from "./support/data.ts";
import { preferMiniLmAlone } from "./support/predict.ts";

// Ann and Bo agree on three texts of four, where chance gives 17 in 32, so κ is 7/15.
const CODED = `id,text,annotator,sentiment,values
1,A,Ann,Neutral,Be creative
1,A,Bo,Very positive,Be curious
2,B,Ann,Neutral,
2,B,Bo,Neutral,
3,C,Ann,Very positive,
3,C,Bo,Very positive,
4,D,Ann,Neutral,
4,D,Bo,Neutral,`;

function cells(page: Page, table: string, heading: string) {
  const rows = page.getByRole("table", { name: table }).getByRole("row");
  return rows.filter({ has: page.getByRole("rowheader", { name: heading }) }).getByRole("cell");
}

function summary(page: Page, layer: string) {
  return cells(page, "Agreement by layer", layer);
}

/** Passes no other part of Compare, which would start the engine. */
function openAgreement(page: Page) {
  return page.goto("./#/compare/agreement");
}

test("agreement follows edits and options, explains gaps, and exports", async ({
  page,
  context,
}) => {
  const engineFiles: string[] = [];
  page.on("request", (request) => {
    if (/\/(engine|models)\//.test(request.url())) engineFiles.push(request.url());
  });
  await preferMiniLmAlone(page);
  await annotateFile(page, fileOf("coded.csv", CODED), "Bo");
  const annotating = page.url();
  await openAgreement(page);
  const sentiment = summary(page, "Sentiment");
  await expect(sentiment).toHaveText(["4", "0.467", "0.533", "ordinal", "0.750"]);
  await expect(summary(page, "Values").nth(1)).toHaveText("no variation");
  await expect(page.getByText("cannot be told from chance").first()).toBeVisible();

  const csv = await download(page, button(page, "Download CSV"));
  expect(csv.name).toBe("coded-agreement.csv");
  expect(csv.content).toContain("sentiment,categories,,,,fleiss_kappa,nominal,4,0.466667");
  await page.getByLabel("Show the paper's published figures").check();
  await expect(sentiment.last()).toHaveText("κ = 0.17");
  const latex = await download(page, button(page, "Download LaTeX"));
  expect(latex.content).toContain(
    "Sentiment & 4 & 0.467 & 0.533 & ordinal & 0.750 & $\\kappa$ = 0.17",
  );

  await page.getByLabel("Layer").and(page.getByRole("combobox")).selectOption("Sentiment");
  const neutral = cells(page, "each label in use", "Neutral");
  await expect(neutral).toHaveText(["62.5%", "0.467", "0.533"]);
  await expect(cells(page, "Cohen's κ", "Ann")).toHaveText(["", "0.500"]);

  const otherTab = await context.newPage();
  await otherTab.goto(annotating);
  await choose(otherTab, "Sentiment", "Neutral");
  await expect(sentiment.nth(1)).toHaveText("1.000");

  await page.getByText("Options").click();
  await page.getByLabel("Level").selectOption("Fine labels");
  await expect(summary(page, "Values").nth(1)).toHaveText("−1.000");
  await page.getByRole("checkbox", { name: "Ann", exact: true }).uncheck();
  await expect(sentiment.nth(1)).toHaveText("one annotator");
  await expect(page.getByRole("note")).toContainText("Label some of the same texts");
  expect(engineFiles).toEqual([]);

  await page.getByRole("link", { name: "Readings" }).click();
  await expect(sentiment).toHaveCount(0);
  await page.goBack();
  await expect(sentiment.nth(1)).toHaveText("one annotator");
});

test("the study's data gives the figures of statsmodels", async ({ page }) => {
  const file = dataFileOrSkip("seat-study/annotations.json");
  await page.goto("./");
  await openFile(page, file);
  await openAgreement(page);
  await expect(summary(page, "Sentiment").nth(1)).toHaveText(/^0\.198 \[0\.\d{3}, 0\.\d{3}\]$/);
  await expect(summary(page, "Values").nth(1)).toContainText("0.053");
});

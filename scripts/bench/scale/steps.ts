// A researcher's way through the real page, from a survey's rows to an export of five coders' work.
import { mkdtemp, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { button, goTo } from "../../../tests/support/app.ts";
import { launchOptions } from "../../../tests/support/browser.ts";
import { addCoders, assignmentFor } from "../../../tests/support/team.ts";
import { type Sign, Stopwatch, type Timing } from "./stopwatch.ts";
import { RARE_WORD, Survey } from "./survey.ts";

const CODERS = ["A", "B", "C", "D", "E"].map((letter) => `Coder ${letter}`);
const MOVES = 9;
const SAVED: Sign = [".save-indicator", "Saved on this device"];

export async function scale(baseURL: string, texts: number, shared: number): Promise<object> {
  if (texts < 100 || shared > 100) throw new Error("It takes 100 texts or more, and up to 100%.");
  const folder = await mkdtemp(join(tmpdir(), "seat-scale-"));
  // A lasting profile keeps IndexedDB on disk, as a user's does.
  const options = { ...launchOptions(), baseURL };
  const profile = await chromium.launchPersistentContext(join(folder, "profile"), options);
  try {
    const [page] = profile.pages();
    page.on("pageerror", (error) => {
      console.error(error);
      page.close();
    });
    const week = new Week(page, await Stopwatch.attach(page), folder, texts);
    await week.importRows();
    await week.pool(await week.handOut(shared));
    await week.open();
    await week.move();
    await week.search();
    await week.measureAgreement();
    await week.export();
    return { ...week.timings, texts, coders: CODERS.length, shared_percent: shared };
  } finally {
    await profile.close();
    await rm(folder, { recursive: true });
  }
}

class Week {
  readonly timings: Record<string, Timing> = {};
  private readonly survey = new Survey();
  private readonly page: Page;
  private readonly watch: Stopwatch;
  private readonly folder: string;
  private readonly texts: number;

  constructor(page: Page, watch: Stopwatch, folder: string, texts: number) {
    [this.page, this.watch, this.folder, this.texts] = [page, watch, folder, texts];
  }

  async importRows() {
    const { page, watch } = this;
    const table = await this.save("Survey.csv", this.survey.table(this.texts));
    await page.goto("./");
    const choose = () => page.getByLabel("Open a file").setInputFiles(table);
    this.note("import_preview", await watch.time(choose, ["dialog", `Adds ${this.texts} texts.`]));
    const accept = () => button(page, "Import").click();
    this.note("import_accept", await watch.time(accept, [".notice", "Opened"], SAVED));
  }

  /** Returns the files that come back. */
  async handOut(shared: number): Promise<string[]> {
    const { page, watch } = this;
    await addCoders(page, CODERS);
    await page.getByLabel("Texts", { exact: true }).fill(String(this.texts));
    await page.getByLabel("Shared (%)").fill(String(shared));
    await page.getByText(`${this.texts} texts, of which`).waitFor();
    const submit = () => button(page, "Hand out").click();
    this.note("hand_out", await watch.time(submit, [".notice", "were handed out"], SAVED));
    const files = [];
    for (const coder of CODERS) {
      const { name, content } = await assignmentFor(page, coder);
      files.push(await this.save(name, this.survey.code(content)));
    }
    return files;
  }

  async pool(files: string[]) {
    const { page, watch } = this;
    const choose = () => page.getByLabel("Drop files here").setInputFiles(files);
    this.note("pool_preview", await watch.time(choose, [".pile", "Nothing has been changed yet."]));
    const accept = () => button(page, `Pool ${CODERS.length} files`).click();
    this.note("pool_accept", await watch.time(accept, [".notice", "were pooled"], SAVED));
  }

  async open() {
    const { page, watch } = this;
    await goTo(page, "Annotate");
    await button(page, CODERS[0]).click();
    await page.getByText(/^(\d+) of \1 finished/).waitFor();
    this.note("open", await watch.timeReload([".reading-text", " "], [".progress", "finished"]));
  }

  async move() {
    const { page, watch } = this;
    const moves = [];
    for (let place = 2; place <= MOVES + 1; place++) {
      const next = () => button(page, "Next text").click();
      moves.push(await watch.time(next, ["main", `Text ${place} of`]));
    }
    this.note("next_text", moves.toSorted((a, b) => b.ms - a.ms)[0]);
  }

  async search() {
    const { page, watch } = this;
    const visit = () => goTo(page, "Texts");
    this.note("texts_page", await watch.time(visit, [".texts-page", `${this.texts} texts`]));
    const type = () => page.getByRole("searchbox").fill(RARE_WORD);
    const found = `${Math.ceil(this.texts / 100)} of ${this.texts} texts`;
    this.note("search", await watch.time(type, [".texts-page [role=status]", found]));
  }

  /** After a reload, so the time includes giving the light worker the project. */
  async measureAgreement() {
    await this.reloadOnAnnotate();
    // Straight there, since the other parts of Compare load models.
    const address = this.page.url().replace("#/annotate", "#/compare/agreement");
    const table: Sign = [".agreement[aria-busy=false] table", "Sentiment"];
    this.note("agreement", await this.watch.time(() => this.page.goto(address), table));
  }

  /** The worker already has the project: in use, it takes that in while a format is chosen. */
  async export() {
    const { page, watch } = this;
    await goTo(page, "Projects");
    await button(page, "Export").click();
    const dialog = page.getByRole("dialog");
    for (const [step, format, ending] of [
      ["export_xlsx", "Excel workbook", ".xlsx"],
      ["export_wide_csv", "Wide CSV", ".csv"],
    ]) {
      await dialog.getByRole("radio", { name: format }).check();
      const write = () => button(dialog, "Export").click();
      const [file, timing] = await Promise.all([
        page.waitForEvent("download"),
        watch.time(write, ["dialog [role=status]", `${ending}.`]),
      ]);
      if ((await stat(await file.path())).size < this.texts)
        throw new Error("The export is empty.");
      this.note(step, timing);
    }
  }

  private async reloadOnAnnotate() {
    await goTo(this.page, "Annotate");
    await this.page.reload();
    await this.page.locator(".reading-text").waitFor();
  }

  private async save(name: string, content: string): Promise<string> {
    const path = join(this.folder, name);
    await writeFile(path, content);
    return path;
  }

  private note(step: string, timing: Timing) {
    this.timings[step] = timing;
    console.log(step.padEnd(16), JSON.stringify(timing));
  }
}

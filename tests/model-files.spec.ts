// Models opened from disk.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { button, goTo, test } from "./support/app.ts";
import { act, row, tinyGguf } from "./support/models.ts";
import {
  chooseSetting,
  engineOption,
  list,
  openLabelled,
  predict,
  preferPapersMethod,
  THREE_TEXTS,
} from "./support/predict.ts";
import { siteDirectory } from "./support/static-server.ts";

test.beforeEach(preferPapersMethod);

async function open(page: Page, files: Record<string, Buffer>) {
  const payloads = Object.entries(files).map(([name, buffer]) => ({ name, mimeType: "", buffer }));
  await page.getByLabel("Open from disk").setInputFiles(payloads);
}

test("a GGUF file predicts, and its results follow its content", async ({ page }) => {
  await openLabelled(page, THREE_TEXTS);
  await chooseSetting(page, "ZS");
  await goTo(page, "Models");
  await open(page, { "tiny.gguf": tinyGguf(1) });
  await expect(engineOption(page, "tiny.gguf")).toBeChecked();
  await expect(engineOption(page, "8-bit")).toBeHidden();
  await goTo(page, "Predict");
  await predict(page);

  await goTo(page, "Models");
  await open(page, { "tiny.gguf": tinyGguf(0) });
  await expect(engineOption(page, "tiny.gguf").last()).toBeChecked();
  await expect(engineOption(page, "tiny.gguf")).toHaveCount(2);
  await goTo(page, "Predict");
  await expect(button(page, "Predict values")).toBeVisible();
  await expect(list(page, "Predicted values")).toBeHidden();

  await page.reload();
  await button(page, "Predict values").click();
  await expect(page.getByRole("alert")).toContainText("tiny.gguf is a file on your disk");
  await goTo(page, "Models");
  await row(page, "tiny.gguf").last().getByRole("button", { name: "Remove" }).click();
  await expect(engineOption(page, "SmolLM2 135M")).toBeChecked();
  await open(page, { "renamed.gguf": tinyGguf(1) });
  await expect(page.getByText("renamed.gguf is open, and was recognised as tiny")).toBeVisible();
  await act(page, "Keep a copy", "tiny.gguf");
  await expect(row(page, "tiny.gguf")).toContainText("Kept in this browser");
  await goTo(page, "Predict");
  await expect(list(page, "Predicted values")).toBeVisible();

  await page.reload();
  await chooseSetting(page, "OS-all");
  await predict(page);
});

test("bad files are refused by name", async ({ page }) => {
  const good = tinyGguf(1);
  const withNumber = (at: number, number: bigint) => {
    const changed = Buffer.from(good);
    changed.writeBigUInt64LE(number, at);
    return changed;
  };
  const after = (text: string) => good.indexOf(text) + text.length;
  const cases: [string, Buffer, string][] = [
    ["cut.gguf", good.subarray(0, -1000), "the file is cut short"],
    ["count.gguf", withNumber(8, 2n ** 60n), "impossible count"],
    ["shape.gguf", withNumber(after("token_embd.weight") + 12, 2n ** 40n), "its tensors need"],
    ["other.gguf", Buffer.from(good).fill("gemma", good.indexOf("llama"), after("llama")), "gemma"],
    ["empty.gguf", Buffer.alloc(0), "not a GGUF file"],
  ];
  await page.goto("./#/models");
  await open(page, Object.fromEntries(cases));
  await expect(page.getByRole("alert")).toHaveText(
    cases.map(([name, , reason]) => new RegExp(`^${name} was not opened.*${reason}`)),
  );
  await expect(engineOption(page, "SmolLM2 135M")).toBeChecked();
});

test("a listed model's files are recognised by their hashes", async ({ page, context }) => {
  await context.route("**/models/**", (route) => route.fulfill({ status: 404 }));
  const revisions = join(siteDirectory(), "models/sentence-transformers/all-MiniLM-L6-v2/resolve");
  const folder = join(revisions, readdirSync(revisions)[0]);
  await page.goto("./#/models");
  const config = readFileSync(join(folder, "config.json"));
  await open(page, { "config.json": config.fill(" ", 0, 1) });
  await expect(page.getByRole("alert")).toContainText("config.json was not opened");

  const files = readdirSync(folder).map((name) => join(folder, name));
  await page.getByLabel("Open from disk").setInputFiles(files);
  await expect(row(page, "MiniLM")).toContainText("Open from your disk");
});

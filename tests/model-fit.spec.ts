// Which models a device is offered, and measuring it.
import { expect } from "@playwright/test";
import { button, test } from "./support/app.ts";
import { launchOptions, WEBGPU_FLAG } from "./support/browser.ts";
import { EngineWorker } from "./support/engine-worker.ts";
import { alterEngine, row } from "./support/models.ts";
import { card, engineOption, PATIENTLY, prefer } from "./support/predict.ts";

test.use({ launchOptions: launchOptions(WEBGPU_FLAG) });

const ON_CPU = { device: "cpu", model: "smollm2-135m", quantization: "q8_0" } as const;

function override(type: string, key: string, value: unknown): string {
  return `Object.defineProperty(${type}.prototype, "${key}", { get: () => ${value} })`;
}

test("the CPU is offered SmolLM2, is refused 8B, and can be measured", async ({
  page,
  context,
}) => {
  await prefer(page, "engine", ON_CPU);
  await page.goto("./#/models");
  await expect(row(page, "SmolLM2 135M")).toContainText("Recommended here");
  await expect(row(page, "Llama 3.1 8B")).toContainText(/needs [\d.]+ GB.*at most 4\.3 GB/);
  await expect(row(page, "Llama 3.1 8B").getByRole("button")).toHaveCount(0);
  await expect(card(page, "Language model")).toContainText("Built with Llama");
  const worker = await EngineWorker.start(page, { ...ON_CPU, model: "llama-3.1-8b" });
  await expect(worker.run("time_prefill", { tokens: 1 })).rejects.toThrow("needs a graphics card");

  const measure = card(page, "Measure this device");
  await expect(measure.getByRole("option")).toHaveText(["SmolLM2 135M", "Llama 3.2 1B"]);
  await measure.getByLabel("Sized like").selectOption("Llama 3.2 1B");
  const started = page.waitForEvent("worker");
  await button(page, "Measure").click();
  const ended = (await started).waitForEvent("close");
  await button(page, "Stop measuring").click();
  await ended;

  await measure.getByLabel("Sized like").selectOption("SmolLM2 135M");
  await button(page, "Measure").click();
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Copy the result").click(PATIENTLY);
  await expect(measure).toContainText("Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^Sized like SmolLM2 135M, on the CPU\n.*: [1-9][\d.]* tokens a second.*GFLOP/,
  );
});

test("a graphics card is offered Llama 1B if it can hold it", async ({ page, context }) => {
  await alterEngine(context, override("GPUAdapterInfo", "isFallbackAdapter", false));
  await page.goto("./#/models");
  await expect(row(page, "Llama 3.2 1B")).toContainText("Recommended here", PATIENTLY);
  await engineOption(page, "Llama 3.2 1B").check();
  await expect(card(page, "Language model")).toContainText("This model comes quantized");

  await page.addInitScript(`${override("Navigator", "deviceMemory", 2)};
    GPUDevice.prototype.popErrorScope = async () => new GPUOutOfMemoryError("full")`);
  await page.reload();
  await expect(row(page, "Llama 3.1 8B")).toContainText("device has about 2 GB", PATIENTLY);
  await row(page, "Llama 3.2 1B").getByRole("button").click();
  await expect(page.getByRole("alert")).toContainText("the graphics card did not grant");
  await expect(row(page, "SmolLM2 135M")).toContainText("Recommended here");
});

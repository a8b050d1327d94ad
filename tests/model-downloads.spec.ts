// Downloads from a stand-in for the hub, and the cache that they fill.
import { expect, type Page } from "@playwright/test";
import { button, choose, expectSaved, goTo, startProject } from "./support/app.ts";
import { EngineWorker } from "./support/engine-worker.ts";
import { PART_BYTES, test } from "./support/hub.ts";
import { act, alterEngine, row } from "./support/models.ts";
import { PATIENTLY } from "./support/predict.ts";

const MINILM = "**/models/sentence-transformers/**";
const KEPT = "Kept in this browser";

test.beforeEach(({ context }) =>
  context.route(/\/models\/(bartowski|.*-360M-)/, (route) => route.fulfill({ status: 404 })),
);

async function openSiteWithoutMiniLm(page: Page) {
  await page.context().route(MINILM, (route) => route.fulfill({ status: 404 }));
  await page.goto("./#/models");
}

async function download(page: Page, title = "MiniLM", action = "Download") {
  await act(page, action, title);
  await page.getByRole("dialog").getByRole("button", { name: "Download" }).click();
}

async function embed(page: Page) {
  const engine = { device: "cpu", model: "smollm2-135m", quantization: "q8_0" } as const;
  const worker = await EngineWorker.start(page, engine);
  const { embeddings } = await worker.run("embed", { texts: ["Wind is free."] });
  expect(Math.hypot(...embeddings[0])).toBeCloseTo(1);
}

async function limitStorage(page: Page, quotaSize: number) {
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize });
}

function cachedMegabytes(page: Page): Promise<number> {
  return page.evaluate(`(async () => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("models");
    let bytes = 0;
    for await (const entry of folder.values()) bytes += (await entry.getFile()).size;
    return Math.round(bytes / 1e6);
  })()`);
}

test("the hub hears nothing until a yes, and then only a bare request", async ({
  page,
  context,
  hub,
}) => {
  const cookie = { name: "token", value: "secret", sameSite: "None", secure: true } as const;
  await context.addCookies([{ ...cookie, url: "https://huggingface.co" }]);
  await openSiteWithoutMiniLm(page);
  await expect(embed(page)).rejects.toThrow("Download it on the Models page");
  await act(page, "Download", "MiniLM");
  await expect(page.getByRole("dialog")).toContainText(/91 MB.*huggingface\.co.*Apache-2\.0/);
  await button(page, "Cancel").click();
  expect(hub.requests).toEqual([]);

  hub.faults = ["drops"];
  await download(page);
  await expect(row(page, "MiniLM")).toContainText(KEPT, PATIENTLY);
  expect(hub.starts()).toEqual([0, expect.any(Number)]);
  expect(hub.starts()[1]).toBeGreaterThan(0);
  for (const { method, headers } of hub.requests) {
    expect([method, headers.referer, headers.cookie]).toEqual(["GET", undefined, undefined]);
  }

  await page.reload();
  await embed(page);
  expect(hub.starts()).toHaveLength(2);
  await act(page, "Delete", "MiniLM");
  await button(page, "Delete").click();
  await expect(row(page, "MiniLM")).toContainText("Not downloaded");
  expect(await cachedMegabytes(page)).toBe(0);
});

test("a download resumes after a pause and a reload, even if ranges are ignored", async ({
  page,
  hub,
}) => {
  hub.faults = ["stalls", "stalls", "ignores ranges"];
  await openSiteWithoutMiniLm(page);
  await download(page);
  await expect.poll(() => cachedMegabytes(page)).toBe(20);
  await expect(row(page, "MiniLM")).toContainText(/Loading MiniLM, \d+ of 91 MB/);
  await act(page, "Pause", "MiniLM");
  await expect(row(page, "MiniLM")).toContainText("Paused at 20 MB of 91 MB");
  await page.keyboard.press("Enter");
  await expect.poll(() => cachedMegabytes(page)).toBe(40);

  await page.reload();
  await download(page, "MiniLM", "Resume");
  await expect(row(page, "MiniLM")).toContainText(KEPT, PATIENTLY);
  expect(hub.starts()).toEqual([0, PART_BYTES, 2 * PART_BYTES]);
  await embed(page);
});

test("two tabs share one download", async ({ page, context, hub }) => {
  hub.faults = ["stalls"];
  const other = await context.newPage();
  for (const tab of [page, other]) await openSiteWithoutMiniLm(tab);
  await download(page);
  await expect.poll(() => cachedMegabytes(page)).toBe(20);
  await download(other);
  await expect(row(other, "MiniLM")).toContainText("Loading MiniLM, 20 of 91 MB");
  hub.goOn();
  for (const tab of [page, other]) await expect(row(tab, "MiniLM")).toContainText(KEPT, PATIENTLY);
  expect(hub.starts()).toEqual([0]);
});

test("a wrong hash leaves nothing behind", async ({ page, hub }) => {
  hub.faults = ["flips a bit"];
  await openSiteWithoutMiniLm(page);
  await download(page);
  await expect(page.getByRole("alert")).toContainText("not the published file", PATIENTLY);
  expect(await cachedMegabytes(page)).toBe(0);
});

test("a refusal offers the next model that works", async ({ page, hub }) => {
  hub.faults = [403, 429];
  await page.goto("./#/models");
  await download(page, "Llama 3.2 1B");
  await expect(page.getByRole("alert")).toContainText("the server refused (403)");
  await button(page, "Download SmolLM2 360M instead").click();
  await expect(page.getByRole("dialog")).toContainText("726 MB");
  await button(page, "Cancel").click();

  await act(page, "Download", "Llama 3.2 1B");
  await expect(page.getByRole("alert")).toContainText("too many requests (429)");
  await expect(button(page, "Use SmolLM2 135M instead")).toBeVisible();
  expect(hub.starts()).toEqual([0, 0]);
});

test("a full disk stops a download, and leaves room for annotations", async ({ page, hub }) => {
  await startProject(page);
  await openSiteWithoutMiniLm(page);
  await limitStorage(page, 350e6);
  await download(page);
  await expect(page.getByRole("alert")).toContainText("too little space");
  expect(hub.starts()).toEqual([]);

  await limitStorage(page, 1e9);
  hub.faults = ["stalls"];
  await act(page, "Download", "MiniLM");
  await expect.poll(() => cachedMegabytes(page)).toBe(20);
  await limitStorage(page, 30e6);
  hub.goOn();
  await expect(page.getByRole("alert")).toContainText(
    /storage is full|too little space/,
    PATIENTLY,
  );
  expect(await cachedMegabytes(page)).toBe(0);
  await goTo(page, "Annotate");
  await choose(page, "Sentiment", "Neutral");
  await expectSaved(page);
});

test("the site's model is fetched once for two workers, and not after a reload", async ({
  page,
  context,
}) => {
  const fetched: string[] = [];
  context.on("request", (request) => {
    if (request.url().endsWith(".safetensors") && request.method() === "GET") {
      fetched.push(request.url());
    }
  });
  await page.goto("./");
  await Promise.all([embed(page), embed(page)]);
  await page.reload();
  await embed(page);
  expect(fetched).toHaveLength(1);
});

test("the site's model works when storage is full or blocked", async ({ page, context }) => {
  await page.goto("./");
  await limitStorage(page, 200e6);
  await embed(page);
  expect(await cachedMegabytes(page)).toBe(0);

  const refuse = `() => Promise.reject(new DOMException("Blocked", "SecurityError"))`;
  await alterEngine(context, `navigator.storage.getDirectory = ${refuse}`);
  await embed(page);
});

import { basename, join } from "node:path";
import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/support/browser.ts";
import { siteDirectory } from "./tests/support/static-server.ts";

export default defineConfig({
  testDir: "tests",
  testMatch: "*.spec.ts",
  globalSetup: "./tests/support/global-setup.ts",
  // A run empties its output folder, so runs against different builds each have their own.
  outputDir: join("test-results", basename(siteDirectory())),
  // Tests run real models, which take the cores that a second browser would need.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    // The site is under a sub-path: open it with `page.goto("./")`, not "/".
    baseURL: process.env.SEAT_SITE_URL,
    launchOptions: launchOptions(),
    screenshot: "only-on-failure",
  },
});

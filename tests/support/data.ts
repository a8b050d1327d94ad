// Other people's data sets stay outside the repository, in the folder named by SEAT_DATA_DIR.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "@playwright/test";

/**
 * The path of a data file, such as `seat-study/annotations.json`. Call it inside a test, which
 * is skipped when SEAT_DATA_DIR is unset, and fails when it is set but lacks the file.
 */
export function dataFileOrSkip(relativePath: string): string {
  const directory = process.env.SEAT_DATA_DIR;
  if (!directory) {
    const reason = `SEAT_DATA_DIR is not set, so ${relativePath} is not available`;
    // Playwright's terminal reporters do not show the reason.
    console.log(`skipped "${test.info().title}": ${reason}`);
    test.skip(true, reason);
  }
  const path = resolve(directory ?? "", relativePath);
  if (!existsSync(path)) throw new Error(`SEAT_DATA_DIR is set, but ${path} does not exist.`);
  return path;
}

// Times a step inside the page, so that the driver's polling and round trips do not count.
import type { CDPSession, Page } from "@playwright/test";

export interface Timing {
  /** From the user's action until the result is drawn. */
  ms: number;
  /** The longest that the page's thread was blocked. Browsers report none under 50 ms, which is 0. */
  blocked_ms: number;
  /** Of the page's thread. CPU times mean more than the others on a busy machine. */
  page_cpu_ms: number;
  /** Of the tab's other threads: the light worker, and the browser's compiling and painting. */
  other_cpu_ms: number;
}

/** The step is done once some element that matches `selector` holds `words`. */
export type Sign = [selector: string, words: string];

/** A string, since tsx adds helpers to named functions that the page would lack. */
const WATCH = `(() => {
  let start = 0, isArmed = false;
  const tasks = [];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  observer.observe({ type: "longtask" });
  for (const type of ["click", "input", "hashchange"]) {
    addEventListener(type, (event) => {
      if (isArmed) [start, isArmed] = [event.timeStamp, false];
    }, true);
  }
  const isShown = ([selector, words]) =>
    [...document.querySelectorAll(selector)].some((one) => one.textContent.includes(words));
  const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  window.stopwatch = {
    arm: () => void (isArmed = true),
    async stop(signs) {
      do await drawn(); while (isArmed || !signs.every(isShown));
      const ms = performance.now() - start;
      await new Promise((done) => setTimeout(done));
      const during = [...tasks, ...observer.takeRecords()].filter(
        (task) => task.startTime + task.duration > start);
      return { ms, blocked: Math.max(0, ...during.map((task) => task.duration)) };
    },
  };
})()`;
const PATIENCE_MS = 300_000;

declare const stopwatch: {
  arm(): void;
  stop(signs: Sign[]): Promise<{ ms: number; blocked: number }>;
};

export class Stopwatch {
  private constructor(
    private readonly page: Page,
    private readonly devTools: CDPSession,
  ) {}

  /** Before the page is opened. */
  static async attach(page: Page): Promise<Stopwatch> {
    page.setDefaultTimeout(PATIENCE_MS);
    await page.addInitScript(WATCH);
    const devTools = await page.context().newCDPSession(page);
    await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
    return new Stopwatch(page, devTools);
  }

  /** From the first click, input or navigation that `act` causes. */
  async time(act: () => Promise<unknown>, ...signs: Sign[]): Promise<Timing> {
    await this.page.evaluate(() => stopwatch.arm());
    const before = await this.cpuTimes();
    const [timing] = await Promise.all([this.stop(signs, before), act()]);
    return timing;
  }

  async timeReload(...signs: Sign[]): Promise<Timing> {
    await this.page.reload({ waitUntil: "commit" });
    // Not before, since a new document starts its thread's clock again.
    return this.stop(signs, await this.cpuTimes());
  }

  private async stop(signs: Sign[], before: number[]): Promise<Timing> {
    const timer = setTimeout(() => {
      console.error(`The page never showed ${JSON.stringify(signs)}.`);
      this.page.close();
    }, PATIENCE_MS);
    const stopped = this.page.evaluate((signs) => stopwatch.stop(signs), signs);
    const { ms, blocked } = await stopped.finally(() => clearTimeout(timer));
    const [page, tab] = (await this.cpuTimes()).map((after, at) => after - before[at]);
    return {
      ms: Math.round(ms),
      blocked_ms: Math.round(blocked),
      page_cpu_ms: Math.round(page),
      other_cpu_ms: Math.round(tab - page),
    };
  }

  /** Of the page's thread, and of its whole process. */
  private async cpuTimes(): Promise<number[]> {
    const { metrics } = await this.devTools.send("Performance.getMetrics");
    const seconds = new Map(metrics.map(({ name, value }) => [name, value]));
    return ["ThreadTime", "ProcessTime"].map((name) => 1000 * (seconds.get(name) ?? Number.NaN));
  }
}

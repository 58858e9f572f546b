// What the tests of the page share: Chromium from the PATH or from `CHROMIUM`, and a server of their own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import test from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
/** Only a failure waits this long, so a loaded machine may be slow. */
const PATIENCE_MS = 120000;
const CONFIG = `
USI_Hash = 4

[games.mini]
like = "standard"
start = "rbsgk/4p/5/P4/KGSBR b -"
promotion-ranks = 1
`;

export const MARKUP = "</script><img src=x onerror=alert(1)>&amp;";
export const PHONE = { viewport: { width: 375, height: 640 }, hasTouch: true, isMobile: true };
/** Black leaves a bishop hanging at move 3. */
export const FAULTY_GAME = "startpos moves 7g7f 3c3d 7i6h 2b8h+ 2g2f 8h9i";
/** Each side misses a mate in one, and then Black finds it. */
export const MISSED_MATE = "sfen 4k4/9/4P4/9/9/9/9/r8/4K4 b G2g 1 moves 5i4i 9h9g G*5b";

/** A board in a folder of its own, and a browser. */
export class Bench {
  folder = mkdtempSync(join(tmpdir(), "komagumi-"));
  config = join(this.folder, "engine.toml");
  address = "";
  /** Errors of the pages' scripts, and requests that leave the board. @type {string[]} */
  problems = [];
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #server;

  /** @param {import("playwright-core").Browser} browser */
  constructor(browser) {
    this.browser = browser;
    writeFileSync(this.config, CONFIG);
  }

  /** Starts the server, again at the same address if it has had one. @param {string} time For a move. */
  async serve(time = "10") {
    await this.kill();
    const flags = [
      "--port",
      this.address ? new URL(this.address).port : "0",
      "--time",
      time,
      "--folder",
      this.folder,
      "--config",
      this.config,
    ];
    const server = spawn(process.env.KOMAGUMI ?? "komagumi", ["board", "--no-open", ...flags]);
    this.#server = server;
    server.stderr.on("data", (text) => /panicked|warning/.test(text) && this.problems.push(String(text)));
    const [output] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    this.address = new URL(String(output)).href;
  }

  async kill() {
    if (this.#server?.kill("SIGKILL")) await once(this.#server, "exit");
  }

  /** A page in a browser profile of its own. @param {BrowserContextOptions} [options] @param {string} [address] */
  async open(options = {}, address = this.address) {
    const context = await this.browser.newContext({
      viewport: { width: 1024, height: 768 },
      locale: "en-GB",
      reducedMotion: "reduce",
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    page.on("pageerror", (error) => this.problems.push(error.stack ?? error.message));
    // A refusal and a killed server are logged too, and are no faults of the page.
    page.on("console", (message) => /422|net::ERR_/.test(message.text()) || this.problems.push(message.text()));
    page.on("request", (request) => {
      const isOwn =
        request.isNavigationRequest() ||
        /^(data|blob):/.test(request.url()) ||
        (this.address && request.url().startsWith(this.address));
      if (!isOwn) this.problems.push(request.url());
    });
    await page.goto(address);
    return page;
  }
}

/**
 * Runs tests one after the other on one bench. Each closes its pages, and fails if they had problems.
 * @param {string} name @param {Record<string, (bench: Bench) => Promise<void>>} tests @param {boolean} [serves]
 */
export function suite(name, tests, serves = true) {
  test(name, { skip: !executablePath && "Chromium is not installed" }, async (context) => {
    const bench = new Bench(await chromium.launch({ executablePath }));
    context.after(async () => {
      await Promise.all([bench.kill(), bench.browser.close()]);
      rmSync(bench.folder, { recursive: true });
    });
    for (const [title, run] of Object.entries(tests)) {
      await context.test(title, async (inner) => {
        inner.after(() => Promise.all(bench.browser.contexts().map((each) => each.close())));
        if (serves) await bench.serve();
        await run(bench);
        assert.deepEqual(bench.problems.splice(0), []);
      });
    }
  });
}

/** @param {Page} page @param {string} place */
export function at(page, place) {
  return page.locator(`[data-place="${place}"]`);
}

/** Waits until a piece, as SFEN writes it, stands on a square. @param {Page} page @param {string} square @param {string} piece */
export function stands(page, square, piece) {
  return page.waitForSelector(`[data-place="${square}"][data-piece="${piece}"]`);
}

/** Waits until an element has a text. @param {Page} page @param {string} selector @param {string | RegExp} hasText */
export function reads(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

/** @param {Page} page @param {string} selector @param {string} attribute */
export function attributes(page, selector, attribute) {
  return page.locator(selector).evaluateAll((all, name) => all.map((each) => each.getAttribute(name) ?? ""), attribute);
}

/** Begins a game from the start page. @param {Page} page @param {string} game @param {Record<string, string>} [terms] By the names of the fields. */
export async function begin(page, game, terms = {}) {
  await page.click(`[data-game="${game}"]`);
  for (const [name, value] of Object.entries(terms)) {
    if (name === "clock" || name === "handicap") await page.selectOption(`[name=${name}]`, value);
    else if (/^\d+$/.test(value)) await page.fill(`[name=${name}]`, value);
    else await page.check(`[name=${name}][value=${value}]`);
  }
  await page.click("#begin");
  await page.waitForSelector("#prompt");
}

/** Clicks a piece and then a square, whether that is legal or not. @param {Page} page @param {string} origin @param {string} target */
export async function put(page, origin, target) {
  await page.click(`[data-place="${origin}"].liftable`);
  await at(page, target).click();
}

/** Makes moves of pieces on the board by clicks, and waits for each. @param {Page} page @param {string} moves */
export async function play(page, moves) {
  for (const move of moves.split(" ")) {
    await put(page, move.slice(0, 2), move.slice(2, 4));
    if (move.endsWith("+")) await page.click("#promote");
    await page.waitForSelector(`[data-place="${move.slice(0, 2)}"]:not([data-piece])`);
  }
}

/** Opens pasted text as a study. @param {Page} page @param {string} text */
export async function paste(page, text) {
  await page.click("nav [href='#/open']");
  await page.fill("textarea", text);
  await page.click("#open");
  await page.waitForSelector("#verdict");
}

/** Fails on anything that axe finds against WCAG 2.1 AA. @param {Page} page */
export async function checkAccessibility(page) {
  await page.evaluate(axe.source);
  /** @type {import("axe-core").AxeResults} */
  const { violations, passes } = await page.evaluate(
    "axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'] })",
  );
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
    [],
  );
  assert.ok(passes.some(({ id }) => id === "color-contrast"));
}

/** Fails unless each of these is wholly on the screen, and nothing is wider. @param {Page} page @param {string[]} selectors */
export async function checkInView(page, ...selectors) {
  const { width = 0, height = 0 } = page.viewportSize() ?? {};
  await page.evaluate(() => scrollTo(0, 0));
  for (const selector of selectors) {
    const box = await page.locator(selector).boundingBox();
    assert.ok(
      box && box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height,
      `${selector} at ${JSON.stringify(box)}`,
    );
  }
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width);
}

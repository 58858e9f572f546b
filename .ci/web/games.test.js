// Each game by mouse, from the start page through its set-up to a result by the rules, and into study.

import assert from "node:assert/strict";
import { at, attributes, begin, reads, suite } from "./browser.js";

/** @import { Page } from "playwright-core" */
/** @import { Bench } from "./browser.js" */

/** The number of set-up moves in each game. The last is a user's own. */
const GAMES = {
  standard: 0,
  fuseki: 40,
  tenbin: 40,
  "free-layout": 22,
  "free-layout-6x6": 12,
  "knight-choice": 4,
  hidden: 22,
  "masked-king": 2,
  "replacement-king": 2,
  mini: 0,
};

/** Waits until the person has the turn or the game is over, and says which. @param {Page} page */
async function isOver(page) {
  return (await (await page.waitForSelector(".prompt.yours, .prompt.over")).getAttribute("class"))?.includes("over");
}

/** Clicks something that changes the game, and waits until the page shows that. @param {Page} page @param {() => Promise<unknown>} click */
async function change(page, click) {
  const before = await page.textContent(".panel");
  await click();
  await page.waitForFunction((text) => document.querySelector(".panel")?.textContent !== text, before);
}

/** Places every piece, or chooses the royal one, on a lit square. @param {Page} page */
async function setUp(page) {
  while (!(await isOver(page)) && (await page.locator("#finish, #confirm, #choose-black").count())) {
    const [confirm, lit] = [page.locator("#confirm, #choose-black"), page.locator(".squares .lit")];
    // The back rank comes last, so that the kings are placed out of harm's way.
    await change(page, async () => ((await confirm.count()) ? confirm : lit.last()).click());
  }
}

/** Walks the royal piece towards the enemy, which is the quickest way to be mated. @param {Page} page */
async function lose(page) {
  while (!(await isOver(page))) {
    const places = await page.locator(".board .liftable").evaluateAll((all) => {
      const rank = (/** @type {Element} */ each) => (/!|k/i.test(each.getAttribute("data-piece") ?? "") ? 0 : 1);
      return all.sort((a, b) => rank(a) - rank(b)).map((each) => each.getAttribute("data-place") ?? "");
    });
    for (const place of places) {
      await at(page, place).click();
      const [target] = await attributes(page, ".squares .lit", "data-place");
      if (!target) continue;
      await change(page, async () => {
        await at(page, target).click();
        if (await page.locator("#promote").count()) await page.click("#promote");
      });
      break;
    }
  }
}

/** @param {string} game @param {number} setupMoves */
const playThrough = (game, setupMoves) => async (/** @type {Bench} */ bench) => {
  const page = await bench.open();
  await begin(page, game, { level: "20" });
  await setUp(page);
  await lose(page);
  const [result = "", moves] = [
    await page.innerText("#prompt p"),
    await page.locator(".moves .move span").allInnerTexts(),
  ];
  assert.match(result, /wins \((checkmate|no legal move|exposed king|perpetual check)\)|Draw \(repetition\)/);
  assert.equal(await page.locator(".moves .divider", { hasText: "play begins" }).count(), Math.min(1, setupMoves));
  assert.ok(moves.length >= setupMoves && moves.slice(0, setupMoves).every((move) => /[*!]/.test(move)), moves.join());

  await page.click("#study");
  await reads(page, ".study .heading", result);
  await page.waitForSelector("#tally th:text('Match rate')");
  assert.equal(await page.locator(".moves .score").count(), moves.length);
};

suite("every game", Object.fromEntries(Object.entries(GAMES).map(([game, count]) => [game, playThrough(game, count)])));

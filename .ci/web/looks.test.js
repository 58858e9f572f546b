// Every page at each size, in both languages and both colour schemes: it fits, and meets WCAG AA.

import assert from "node:assert/strict";
import { MISSED_MATE, PHONE, at, begin, checkAccessibility, checkInView, paste, put, reads, suite } from "./browser.js";

/** @import { BrowserContextOptions } from "playwright-core" */

/** @param {BrowserContextOptions} options */
const tour = (options) => async (/** @type {import("./browser.js").Bench} */ bench) => {
  const page = await bench.open(options);
  /** @param {string[]} inView */
  const check = async (...inView) => {
    await checkInView(page, ...inView);
    await checkAccessibility(page);
  };
  await reads(page, "h1", options.locale === "ja-JP" ? "遊ぶ将棋" : "Choose a game");
  await check("#settings");
  await page.click("[data-game=tenbin]");
  await check("#begin");
  await page.keyboard.press("Escape");
  await begin(page, "fuseki", { opponent: "both", clock: "10,30,0" });
  await put(page, "P*", "5a");
  await reads(page, "#notice", options.locale === "ja-JP" ? /[ぁ-ん]/ : "set-up squares");
  await at(page, "5g").click();
  await page.waitForSelector(".last");
  await check(".board", "#prompt h2");
  await paste(page, MISSED_MATE);
  await page.click("#mistake");
  await page.waitForSelector("#lines .line");
  await check(".board", "#verdict h2", "#forward");
  await page.click("#edit");
  await page.waitForSelector(".palette");
  await check(".board");
  for (const section of ["open", "games"]) {
    await page.click(`nav [href='#/${section}']`);
    await page.waitForSelector(section === "open" ? "#file" : ".entry");
    await check("h1");
  }
};

/** @param {number[]} colour Red, green and blue, to 255. */
function luminance(colour) {
  const [red = 0, green = 0, blue = 0] = colour
    .map((part) => part / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

suite("looks", {
  "1024x768 in English": tour({}),
  "1024x768 in Japanese, dark": tour({ locale: "ja-JP", colorScheme: "dark" }),
  "a phone in Japanese": tour({ ...PHONE, locale: "ja-JP" }),
  "a phone in English, dark": tour({ ...PHONE, colorScheme: "dark" }),
  "a large screen": tour({ viewport: { width: 1920, height: 1080 } }),

  async "the settings change the language, the faces and the notation, and are remembered"(bench) {
    const page = await bench.open();
    await paste(page, "startpos moves 7g7f");
    await page.click("#settings");
    for (const choice of ["ja", "letters", "usi"]) await page.check(`dialog [value=${choice}]`);
    await checkAccessibility(page);
    await page.reload();
    await reads(page, ".moves", "▲7g7f");
    await reads(page, "h1", "本将棋");
    assert.equal(await page.textContent((await at(page, "2h").locator("use").getAttribute("href")) ?? ""), "R");
  },

  // Axe cannot judge text on a gradient.
  async "the faces of the pieces, the coordinates and the hands' labels have AA contrast"(bench) {
    const page = await bench.open({}, `${bench.address}#/edit/knight-choice/K+RH+HM+MG!+R!k/9/9/9/9/9/9/9/9_b_-_1`);
    await page.waitForSelector(".palette");
    await page.click("#faces");
    const pairs = await page.evaluate(() => {
      const colours = (/** @type {string} */ text) =>
        [...text.matchAll(/rgb\((\d+), (\d+), (\d+)\)/g)].map((parts) => parts.slice(1).map(Number));
      const style = (/** @type {Element | null} */ element) => getComputedStyle(element ?? document.body);
      const faces = [...document.querySelectorAll("#sprites > g")].map((piece) => {
        const stops = document.querySelectorAll(
          `${piece.querySelector(":scope > path")?.getAttribute("fill")?.slice(4, -1)} stop`,
        );
        return [style(piece.querySelector("text")).fill, [...stops].map((stop) => style(stop).stopColor).join()];
      });
      const hand = document.querySelector(".hand") ?? document.body;
      const board = [
        [style(document.querySelector(".files")).color, style(document.querySelector(".wood")).backgroundImage],
        [getComputedStyle(hand, "::before").color, style(hand).backgroundImage],
      ];
      return [...faces, ...board].flatMap(([ink = "", ground = ""]) =>
        colours(ground).map((colour) => [colours(ink)[0] ?? [], colour]),
      );
    });
    assert.ok(pairs.length > 40);
    for (const pair of pairs) {
      const [dark = 0, light = 0] = pair.map(luminance).sort((a, b) => a - b);
      assert.ok((light + 0.05) / (dark + 0.05) >= 4.5, pair.join(" on "));
    }
  },
});

// The page that `analyse --html` saves, opened as a file.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  FAULTY_GAME,
  MARKUP,
  MISSED_MATE,
  PHONE,
  attributes,
  checkAccessibility,
  checkInView,
  reads,
  stands,
  suite,
} from "./browser.js";
import { komagumi } from "./komagumi.js";

/** @param {import("./browser.js").Bench} bench @param {string} record @param {string} [variant] @param {object} [options] */
function open(bench, record, variant = "standard", options = {}) {
  const path = join(bench.folder, "page.html");
  komagumi(
    [
      "analyse",
      "--variant",
      variant,
      "--depth",
      "6",
      "--nodes",
      "20000",
      "--html",
      path,
      "--force",
      "--config",
      bench.config,
    ],
    record,
  );
  return bench.open(options, pathToFileURL(path).href);
}

suite(
  "the saved page",
  {
    async "steps by key, button, list and graph, keeps its place, and shows markup as text"(bench) {
      const page = await open(bench, `先手：${MARKUP}\n▲７六歩\n*${MARKUP}\n△３四歩 ▲２二角成 △同銀\nまで4手で中断`);
      await reads(page, ".black .name", MARKUP);
      await page.keyboard.press("ArrowRight");
      assert.equal(await page.innerText("#comments"), MARKUP);
      await page.click("#forward");
      await reads(page, "#verdict", "2. △P-3d");
      await page.click(".moves .move:nth-of-type(3)");
      await page.reload();
      await stands(page, "2b", "+B");
      await page.click("#graph", { position: { x: 2, y: 2 } });
      await reads(page, "#verdict", "Start position");
      await checkInView(page, ".board", "#verdict", "#tally");
      await checkAccessibility(page);
    },

    async "shows the better move at a mistake, and steps through its whole line"(bench) {
      const page = await open(bench, FAULTY_GAME);
      await page.click(".move:has-text('S-6h')");
      const [better = "", played] = (await attributes(page, ".arrow", "data-move")).reverse();
      assert.equal(played, "7i6h");
      const rest = Number(/(\d+) more/.exec(await page.innerText("#better"))?.[1] ?? 0);
      const length = (await page.locator("#better .move:not(.rest)").count()) + rest;
      await page.click("#better .move");
      assert.deepEqual(await attributes(page, ".last", "data-place"), [better.slice(2, 4)]);
      await reads(page, "#verdict [aria-current]", "▲");
      await page.keyboard.press("End");
      await page.reload();
      assert.deepEqual(await attributes(page, "#verdict .move", "aria-current"), [
        ...Array(length - 1).fill(""),
        "step",
      ]);
      await page.keyboard.press("Escape");
      await reads(page, "#verdict", "3. ▲S-6h");
    },

    async "passes over inaccuracies on the way to a mistake"(bench) {
      const page = await open(bench, FAULTY_GAME);
      // The verdicts are set here, so that they do not depend on the engine.
      const html = readFileSync(new URL(page.url()), "utf8").replace(
        /(id="data"[^>]*>)(.*)(<\/script>)/,
        (_, head, json, tail) => {
          const data = JSON.parse(json);
          [null, "inaccuracy", "mistake", "inaccuracy", "blunder", null].forEach(
            (judgement, index) => (data.study.findings[index].judgement = judgement),
          );
          return head + JSON.stringify(data) + tail;
        },
      );
      writeFileSync(new URL(page.url()), html);
      await page.reload();
      for (const place of ["#3", "#5", "#3"]) {
        await page.click("#mistake");
        assert.equal(new URL(page.url()).hash, place);
      }
    },

    async "on a phone has the verdict by the board, scrolls over the graph, and has dots within reach"(bench) {
      const page = await open(bench, MISSED_MATE, "standard", PHONE);
      await page.locator("#graph").scrollIntoViewIfNeeded();
      const [dot, scrolled] = [
        await page.locator("#graph .missedMate >> nth=0").boundingBox(),
        await page.evaluate(() => scrollY),
      ];
      assert.ok(dot);
      const session = await page.context().newCDPSession(page);
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: dot.x, y: dot.y }] });
      for (const down of [20, 40, 60])
        await session.send("Input.dispatchTouchEvent", {
          type: "touchMove",
          touchPoints: [{ x: dot.x, y: dot.y + down }],
        });
      await session.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
      await page.waitForFunction((before) => scrollY < before, scrolled);
      await reads(page, "#verdict", "Start position");
      await page.locator("#graph .missedMate >> nth=0").tap({ position: { x: 22, y: 5 }, force: true });
      await reads(page, "#verdict", "Missed mate in 1");
      await checkInView(page, ".board", "#verdict h2");
      await page.tap("#last");
      assert.equal(await page.innerText(".facts"), "Black wins (checkmate)");
    },

    async "draws every kind of game, and puts the end of the set-up in words"(bench) {
      const small = await open(bench, "startpos moves K*1f", "free-layout-6x6");
      await small.waitForSelector(".zone");
      assert.deepEqual([await small.locator("[role=gridcell]").count(), await small.locator(".zone").count()], [36, 6]);
      await stands(await open(bench, "startpos moves 1e1b", "mini"), "5e", "K");
      await reads(
        await open(bench, "startpos moves K*5i K*5a choose:gote", "tenbin"),
        ".moves",
        "The chooser took White",
      );
      const horses = await open(bench, "startpos moves H*2i M*2a N*8i N*8a", "knight-choice", { locale: "ja" });
      await horses.click("#last");
      await reads(horses, "#verdict", "駒組み完了");
      assert.deepEqual(await attributes(horses, "[data-piece=H], [data-piece=m]", "aria-label"), [
        "2一, 後手の逆馬",
        "2九, 先手の跳馬",
      ]);
    },
  },
  false,
);

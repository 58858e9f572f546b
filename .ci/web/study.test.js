// Studying: opening records, variations, the engine's lines, the editor, and saving.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { FAULTY_GAME, MARKUP, MISSED_MATE, at, paste, play, put, reads, stands, suite } from "./browser.js";
import { komagumi } from "./komagumi.js";

/** @param {import("playwright-core").Page} page @param {string} format */
async function download(page, format) {
  await page.click("#download");
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(`#as-${format}`)]);
  return readFileSync(await file.path(), "utf8");
}

suite("study", {
  async "variations and comments are kept, promoted, deleted and saved"(bench) {
    const page = await bench.open();
    await paste(page, `先手：${MARKUP}\n▲７六歩\n*${MARKUP}\n△３四歩\nまで2手で後手の勝ち`);
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.innerText("#comments"), MARKUP);
    await reads(page, ".black .name", MARKUP);
    await play(page, "8c8d 2g2f");
    await put(page, "8b", "8e");
    await reads(page, "#notice", "cannot reach");
    await page.click("#comment");
    await page.fill("dialog textarea", "居飛車");
    await page.click("dialog .primary");
    await reads(page, "#comments", "居飛車");
    await page.reload();
    await reads(page, ".variation [aria-current]", "P-2f");
    assert.match(await download(page, "kif"), /投了[^]*変化：2手[^]*８四歩[^]*２六歩.*\n\*居飛車/);

    await page.click("#make-main");
    await reads(page, ".variation", "P-3d");
    assert.match(await download(page, "csa"), /\+7776FU[^]*-8384FU[^]*\+2726FU/);
    await page.click("#remove");
    await page.click("#agree");
    await stands(page, "2g", "P");
    assert.deepEqual(JSON.parse(await download(page, "jsonl")).moves, ["7g7f", "8c8d"]);
  },

  async "the analysis names a blunder and a missed mate, and its better line can be kept"(bench) {
    await bench.serve("500");
    const page = await bench.open();
    await paste(page, MISSED_MATE);
    await page.click("#mistake");
    await reads(page, "#verdict", "Missed mate in 1");
    await page.waitForSelector(".arrow.best[data-move='G*5b']");
    await page.keyboard.press("b");
    await stands(page, "5b", "G");
    await page.click("#keep");
    await reads(page, "#verdict", "Black wins (checkmate)");
    await reads(page, ".variation", "G*5b");

    await paste(page, FAULTY_GAME);
    await reads(page, ".move:has(.blunder, .mistake)", "S-6h");
  },

  async "live lines have arrows, can be stepped through and played on from, and can be turned off"(bench) {
    const page = await bench.open();
    await page.click("nav [href='#/open']");
    await page.click("[data-game=free-layout-6x6]");
    await page.waitForSelector("#lines .line");
    await paste(page, "startpos");
    await page.click("#lines .line:nth-child(4) .move");
    await reads(page, "#verdict", "engine's line");
    await play(page, "1c1d");
    await reads(page, ".moves .move:nth-child(2)", "P-1d");
    await page.waitForSelector(".arrow.other");
    await page.click("#engine");
    assert.equal(await page.locator(".arrow, #lines .line").count(), 0);
  },

  async "a file opens in Shift_JIS, one of several games is chosen, and a bad one names its fault"(bench) {
    const page = await bench.open({}, `${bench.address}#/open`);
    const give = (/** @type {Buffer} */ buffer) =>
      page.setInputFiles("#file", { name: "game", mimeType: "text/plain", buffer });
    await give(Buffer.from("startpos moves 7g7f 7g7f"));
    await reads(page, ".problem", "move 2");
    await give(Buffer.from("startpos moves 7g7f\nstartpos moves 2g2f\n"));
    await page.fill("dialog input", "2");
    await page.keyboard.press("Enter");
    await reads(page, ".moves", "P-2f");

    const path = `${bench.folder}/game.kif`;
    komagumi(["convert", "-", "--to", "kif", "--encoding", "shift-jis", "--output", path], "先手：羽根\n▲５六歩");
    await page.goBack();
    await give(readFileSync(path));
    await reads(page, ".black .name", "羽根");
  },

  async "Back leaves a study that changes at the same moment"(bench) {
    const page = await bench.open();
    await paste(page, FAULTY_GAME);
    await page.evaluate(() =>
      addEventListener("popstate", () => document.dispatchEvent(new KeyboardEvent("keydown", { key: "End" }))),
    );
    await page.goBack();
    await page.waitForSelector("#file");
  },

  async "the editor lays out a position, which is judged when it is studied"(bench) {
    const page = await bench.open({}, `${bench.address}#/edit/masked-king`);
    await page.click("#empty");
    for (const [tool, ...places] of [["g", "5a"], ["R", "5i", "5i"], ["P", "black"], ["royal", "5a"], ["move"]]) {
      await page.click(`[data-tool="${tool}"]`);
      for (const place of places) await at(page, place).click();
    }
    await at(page, "5i").dragTo(at(page, "4i"));
    await page.check("[name=mover][value=white]");
    await page.reload();
    assert.equal(await page.inputValue("[name=sfen]"), "4g!4/9/9/9/9/9/9/9/5+R3 w P 1");
    await page.click("#study");
    await reads(page, "#verdict", "White to move");

    await page.click("#edit");
    await page.click("[data-tool=R]");
    for (const square of ["1a", "1b"]) await at(page, square).click();
    await page.click("#study");
    await reads(page, ".problem", "too many of the rook");
  },
});

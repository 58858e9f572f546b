// Playing on the board: the ways to move, the help, the clock, and that nothing is lost.

import assert from "node:assert/strict";
import { MARKUP, PHONE, at, attributes, begin, paste, play, put, reads, stands, suite } from "./browser.js";

const TWO = { opponent: "both" };

suite("play", {
  async "a newcomer's third click places a piece, and the engine can finish"(bench) {
    const page = await bench.open();
    await begin(page, "free-layout");
    assert.equal(await page.locator(".squares .lit").count(), 18);
    await at(page, "9i").click();
    await stands(page, "9i", "K");
    await page.click("#hint");
    const hint = (await page.getAttribute(".arrow", "data-move")) ?? "";
    await at(page, hint.slice(2)).click();
    await stands(page, hint.slice(2), hint.charAt(0));
    await page.click("#undo");
    await reads(page, "#prompt", "10 to go");
    await page.click("#finish");
    await reads(page, "#prompt", "play begins");
  },

  async "a piece is dragged, promotion is asked about, and a refusal names its rule"(bench) {
    const page = await bench.open();
    await begin(page, "standard", TWO);
    await at(page, "7g").dragTo(at(page, "7f"));
    await stands(page, "7f", "P");
    await play(page, "3c3d");
    await put(page, "8h", "1a");
    await reads(page, "#notice", "The bishop cannot reach 1a.");
    await put(page, "8h", "2b");
    await page.keyboard.press("Escape");
    await put(page, "8h", "2b");
    await page.click("#decline");
    await stands(page, "2b", "B");
    await page.click("#undo");
    await play(page, "8h3c+");
    assert.deepEqual(await attributes(page, ".check, .last, .left", "data-place"), ["5a", "3c", "8h"]);
    await put(page, "9c", "9d");
    await reads(page, "#notice", "leaves the royal piece attacked");
    await page.keyboard.press("Home");
    await stands(page, "7g", "P");
    await page.click("#present");
    await page.click("#declare");
    await reads(page, "#notice", "27 points");
    await page.click("#resign");
    await page.click("#agree");
    await reads(page, "#prompt", "Black wins (resignation)");
    await page.click("#again");
    await stands(page, "8h", "B");
  },

  async "the keyboard alone and a finger alone can play"(bench) {
    const page = await bench.open();
    await page.locator("[data-game=standard]").press("Enter");
    await page.keyboard.press("Enter");
    await page.locator(".squares [tabindex='0']").focus();
    for (const key of ["ArrowUp", "ArrowUp", "Enter", "ArrowUp", "Enter"]) await page.keyboard.press(key);
    await stands(page, "5f", "P");
    assert.equal(await page.locator(":focus").getAttribute("aria-label"), "5f, Black pawn");

    const phone = await bench.open(PHONE, page.url());
    await phone.tap("[data-place='2h'].liftable");
    await at(phone, "5h").tap();
    await stands(page, "5h", "R");
  },

  async "a secret set-up is rearranged, saved as a formation, and used by the other side"(bench) {
    const page = await bench.open();
    await begin(page, "hidden", TWO);
    await put(page, "K*", "5i");
    await stands(page, "5i", "K");
    await at(page, "R*").dragTo(at(page, "9i"));
    await stands(page, "9i", "R");
    await put(page, "5i", "9i");
    await stands(page, "5i", "R");
    await at(page, "5i").dragTo(at(page, "black"));
    await reads(page, "#prompt", "10 to go");
    await page.reload();
    await stands(page, "9i", "K");
    await page.click("#finish");
    await page.waitForSelector("#confirm");
    await page.click("#formations");
    await page.fill("dialog input", MARKUP);
    await page.click("#keep-formation");
    await page.click("#confirm");

    await stands(page, "9i", "?");
    await page.click("#formations");
    assert.equal(await page.innerText(".formation > span"), MARKUP);
    await page.click(".formation button");
    await stands(page, "1a", "k");
    await page.click("#confirm");
    await stands(page, "9i", "K");
  },

  async "the chooser takes a side, and a handicap's giver opens"(bench) {
    const page = await bench.open();
    await begin(page, "tenbin", { seat: "chooser" });
    await page.click("#choose-white");
    await reads(page, ".seat:last-child", "△ You");
    await page.click(".logo");
    await begin(page, "standard", { handicap: "two-piece" });
    await reads(page, "#prompt", /Your move1\. △/);
    assert.equal(await page.locator("[data-piece=r], [data-piece=b]").count(), 0);
  },

  async "the clock runs out, and a king that has entered declares"(bench) {
    const page = await bench.open();
    await begin(page, "standard", { clock: "custom", minutes: "0", seconds: "1" });
    await reads(page, "#prompt", "White wins (time)");
    assert.deepEqual(await page.locator(".clock").allInnerTexts(), ["0:01", "0:00"]);

    await paste(page, "RB2K4/GGSSNNLL1/9/9/9/9/9/9/k8 b 10P 1");
    await page.click("#play-on");
    await page.selectOption("[name=clock]", "");
    await page.click("#begin");
    await page.click("#declare.primary");
    await reads(page, "#prompt", "Black wins (declaration)");
  },

  async "the page answers while the engine thinks, and a watched game can be paused"(bench) {
    await bench.serve("3600s");
    const page = await bench.open();
    await begin(page, "masked-king", { opponent: "none", level: "20" });
    await page.click("#pause");
    await reads(page, "#prompt", "Paused");
    await bench.serve("3600s");
    await page.click(".logo");
    await begin(page, "standard", { level: "20" });
    await play(page, "1g1f");
    await reads(page, "#prompt", "thinking");
    await page.click("#undo");
    await stands(page, "1g", "P");
  },

  async "a reload, a second tab and a killed server show the same game, and it is listed"(bench) {
    const page = await bench.open();
    await begin(page, "replacement-king", TWO);
    await at(page, "2h").click();
    await stands(page, "5i", "R!");
    await page.reload();
    const other = await bench.open({}, page.url());
    await at(other, "4a").click();
    await stands(page, "5a", "g!");

    await bench.kill();
    await reads(page, "#warning", "does not answer");
    await bench.serve();
    await page.waitForSelector("#warning", { state: "hidden" });
    await play(page, "7g7f");
    await stands(other, "7f", "P");

    await other.click("nav [href='#/games']");
    await reads(other, ".entries li:first-child", /Replacement king.*Moves: 3/);
    await other.click(".logo");
    await other.click(".resume a");
    await stands(other, "7f", "P");
    await page.click("nav [href='#/games']");
    await page.click(".entries li:first-child button");
    await page.click("#agree");
    await reads(other, "#notice", "no such game");
  },
});

// The analysis page in a real browser: Chromium from the PATH, or the one that `CHROMIUM` names.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { komagumi } from "./komagumi.js";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
const MARKUP = "</script><img src=x onerror=alert(1)>&amp;";
const GAMES = `
[games.mini]
like = "standard"
start = "rbsgk/4p/5/P4/KGSBR b -"
promotion-ranks = 1
`;

test("the analysis page", { skip: !executablePath && "Chromium is not installed" }, async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "komagumi-"));
  const browser = await chromium.launch({ executablePath });
  context.after(() => browser.close().then(() => rmSync(folder, { recursive: true })));
  const page = await browser.newPage();
  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => problems.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || problems.push(request.url()));

  const config = join(folder, "engine.toml");
  writeFileSync(config, GAMES);

  /** @param {string} record @param {string} variant */
  async function open(record, variant) {
    const path = join(folder, `${variant}.html`);
    komagumi(["analyse", "--variant", variant, "--nodes", "2000", "--html", path, "--config", config], record);
    await page.goto(pathToFileURL(path).href);
  }
  const count = (/** @type {string} */ selector) => page.locator(selector).count();
  const moveNumber = async () => (await page.innerText("#sfen")).split(" ")[3];

  await context.test("steps by key, button, list and graph, and shows markup as text", async () => {
    await open(`先手：${MARKUP}\n▲７六歩\n*${MARKUP}\n△３四歩 ▲２二角成 △同銀\nまで4手で中断`, "standard");
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.innerText("#comments"), MARKUP);
    assert.ok((await page.innerText("#players")).includes(MARKUP));
    await page.click("#forward");
    assert.equal(await moveNumber(), "3");
    await page.click("#moves li:nth-child(4) button");
    assert.deepEqual([await moveNumber(), await count(".piece.promoted")], ["4", 1]);
    await page.keyboard.press("Home");
    assert.equal(await moveNumber(), "1");
    await page.click("#graph");
    assert.equal(await moveNumber(), "3");
  });

  await context.test("draws the small board, free squares, horses and royal marks", async () => {
    await open("startpos moves K*1f", "free-layout-6x6");
    assert.deepEqual([await count(".square"), await count(".square.free")], [36, 6]);
    await open("startpos moves 1e1b", "mini");
    assert.deepEqual([await count(".square"), await count("#board .coordinate"), await count(".piece")], [25, 10, 12]);
    await open("startpos moves K*5i K*5a choose:gote", "tenbin");
    assert.ok((await page.innerText("#facts")).includes("the chooser took White"));
    await open("startpos moves H*2i M*2a N*8i N*8a", "knight-choice");
    await page.keyboard.press("End");
    assert.deepEqual(await page.locator(".piece.horse").allTextContents(), ["逆", "跳"]);
    await open("startpos moves G*6i R*8b", "masked-king");
    await page.keyboard.press("End");
    assert.deepEqual(await page.locator(".piece.royal").allTextContents(), ["飛", "金"]);
  });

  assert.deepEqual(problems, []);
});

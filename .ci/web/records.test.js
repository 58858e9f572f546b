// tsshogi, the record reader of ShogiHome, must find in our KIF and CSA what we put there.

import assert from "node:assert/strict";
import test from "node:test";
import * as tsshogi from "tsshogi";
import { komagumi } from "./komagumi.js";

const BLACK_CAMP = "ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL";
const EVEN = `lnsgkgsnl/1r5b1/${BLACK_CAMP}`;
const NAMES = { black: "A, B：<b>'%TORYO", white: "髙橋\n手合割：香落ち" };

// Each game's start, its moves, its winner and reason, and tsshogi's name for that ending.
const GAMES = [
  [`${EVEN} b - 1`, "7g7f 3c3d 8h2b+ 3a2b B*4e", "black", "resignation", "resign"],
  [`${EVEN} b - 1`, "7g7f 3c3d 8h2b", null, "unfinished", "interrupt"],
  [`${EVEN} w - 1`, "3c3d 7g7f", "black", "time", "timeout"],
  [`${EVEN} b - 1`, "5i5h 5a5b 5h5i 5b5a ".repeat(3).trim(), null, "repetition", "repetitionDraw"],
  [`lnsgkgsnl/9/${BLACK_CAMP} w - 1`, "7a6b", "white", "crash", "foulLose"],
  [`lnsgkgsn1/9/${BLACK_CAMP} w - 1`, "7a6b", null, "impasse", "impass"],
  ["4k4/9/4+P4/+L+N+S+b+r4/9/9/9/9/9 b Grb3g3s3n3l17p 1", "G*5b", "black", "no legal move", "mate"],
  ["kgsnl4/gsnlrb3/pppp5/4ppppp/9/PPPPP4/5PPPP/3BRLNSG/4LNSGK w - 1", "5d5e", "black", "declaration", "enteringOfKing"],
];

for (const [format, read] of Object.entries({ kif: tsshogi.importKIF, csa: tsshogi.importCSA })) {
  for (const [start, moves, winner, reason, ending] of GAMES) {
    test(`${format}: ${reason} from ${start}`, () => {
      const line = { format: 1, variant: "standard", start, moves: moves?.split(" "), winner, reason, ...NAMES };
      const record = read(komagumi(["convert", "-", "--to", format], JSON.stringify(line)));
      if (record instanceof Error) throw record;
      const entries = record.moves.slice(1).map(({ move }) => (move instanceof tsshogi.Move ? move.usi : move.type));
      assert.equal(record.initialPosition.sfen, start);
      assert.equal(entries.join(" "), `${moves} ${ending}`);
      assert.equal(tsshogi.getBlackPlayerName(record.metadata), NAMES.black);
      assert.equal(tsshogi.getWhitePlayerName(record.metadata), NAMES.white.replace("\n", " "));
    });
  }
}

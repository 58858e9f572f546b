// tsshogi, the record reader of ShogiHome, must find in our KIF, KI2, CSA and JKF what we put there.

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

const READERS = {
  kif: tsshogi.importKIF,
  ki2: tsshogi.importKI2,
  csa: tsshogi.importCSA,
  jkf: tsshogi.importJKFString,
};

for (const [format, read] of Object.entries(READERS)) {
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

/** A game of seeded random moves, each with a comment and a time, and a variation at every tenth. @param {number} seed */
function randomRecord(seed) {
  const record = new tsshogi.Record();
  const random = (/** @type {number} */ limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const { all } = tsshogi.Square;
  const sources = [...all, ...tsshogi.handPieceTypes];
  const play = (/** @type {number} */ count) => {
    for (let tries = 0; count > 0 && tries < 100000; tries++) {
      const [from, to] = [sources[random(sources.length)], all[random(all.length)]];
      const plain = from && to && record.position.createMove(from, to);
      const move = plain && (random(2) ? plain.withPromote() : plain);
      if (!move || !record.append(move)) continue;
      record.current.comment = `${count}：▲ "${tries}"`;
      record.current.setElapsedMs(1000 * random(400));
      count--;
    }
  };
  play(200);
  for (let ply = record.length - 1; ply > 0; ply -= 10) {
    record.goto(ply);
    play(4);
    record.goBack();
    play(2);
  }
  return record;
}

/** Every move in the order of KIF, with what `format` keeps of it. @param {tsshogi.Record} record @param {string} format */
function outline(record, format) {
  /** @type {string[]} */
  const entries = [];
  /** @param {tsshogi.ImmutableNode} node */
  const add = ({ move, ply, comment, elapsedMs }) => {
    if (move instanceof tsshogi.Move)
      entries.push(`${ply} ${move.usi} ${comment.trim()} ${format === "ki2" || elapsedMs}`);
  };
  record.goto(0);
  record.resetAllBranchSelection();
  (format === "csa" ? record.moves : record).forEach(add);
  return entries;
}

const WRITERS = {
  kif: (/** @type {tsshogi.Record} */ record) => tsshogi.exportKIF(record),
  jkf: tsshogi.exportJKFString,
};

for (const [source, write] of Object.entries(WRITERS)) {
  test(`variations, comments and times pass from its ${source} through each of our formats`, () => {
    for (const seed of [1, 2, 3, 4]) {
      const original = randomRecord(seed);
      for (const [format, read] of Object.entries(READERS)) {
        const record = read(komagumi(["convert", "-", "--to", format], write(original)));
        if (record instanceof Error) throw record;
        assert.deepEqual(outline(record, format), outline(original, format), `${format}, seed ${seed}`);
      }
    }
  });
}

test("we read its KI2 as it means it", () => {
  for (const seed of [5, 6, 7, 8]) {
    const original = randomRecord(seed);
    const record = tsshogi.importKIF(komagumi(["convert", "-", "--to", "kif"], tsshogi.exportKI2(original)));
    if (record instanceof Error) throw record;
    assert.deepEqual(outline(record, "ki2"), outline(original, "ki2"), `seed ${seed}`);
  }
});

for (const [format, score] of /** @type {const} */ ([
  ["kif", /^\*解析 \d+ .* 評価値 (-?\d+)/m],
  ["csa", /^\* (-?\d+)/m],
])) {
  test(`${format}: an analysed game has Black's score under every move`, () => {
    // Black leaves a bishop hanging at move 3.
    const game = "startpos moves 7g7f 3c3d 7i6h 2b8h+ 2g2f 8h9i";
    const record = READERS[format](komagumi(["analyse", "-", "--nodes", "3000", "--to", format], game));
    if (record instanceof Error) throw record;
    const scores = record.moves.slice(1, 7).map(({ comment }) => Number(score.exec(comment)?.[1]));
    assert.deepEqual(
      scores.map((each) => (each < -500 ? "lost" : Math.abs(each) <= 500 && "even")),
      ["even", "even", "lost", "lost", "lost", "lost"],
    );
    assert.equal(record.moves[3]?.hasBranch, format === "kif");
  });
}

test("kif: a best line that begins with a recapture can be read from its position alone", () => {
  const game = "startpos moves 7g7f 3c3d 8h2b+ 3a2b";
  const record = READERS.kif(komagumi(["analyse", "-", "--nodes", "3000", "--to", "kif"], game));
  if (record instanceof Error) throw record;
  record.goto(3);
  const line = /読み筋 (.*)/.exec(record.current.comment)?.[1] ?? "";
  const moves = tsshogi.parsePV(record.position, line);
  assert.equal(moves[0]?.to.usi, "2b");
  assert.equal(moves.length, line.match(/[▲△]/g)?.length);
});

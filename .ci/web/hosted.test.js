// tsshogi, the rules of ShogiHome, referees set-ups from the files of `komagumi setup --kings`. The engine
// meets itself, and a person who places at random. HOSTED_GAMES is the number of games of each pairing.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import test from "node:test";
import * as tsshogi from "tsshogi";
import { komagumi } from "./komagumi.js";

const GAMES = Number(process.env.HOSTED_GAMES ?? 2);
const MOVES_OF_PLAY = 4;
const ZONE_RANKS = { "free-layout": 2, fuseki: 4, tenbin: 4 };
const DROPS = [..."RBGSNLP"].flatMap((piece) =>
  [..."123456789"].flatMap((file) => [..."abcdefghi"].map((rank) => `${piece}*${file}${rank}`)),
);

/** Starts the engine, and returns a way to ask it for a move. @param {string} variant @param {number} seed */
function launch(variant, seed) {
  const child = spawn(process.env.KOMAGUMI ?? "komagumi", { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  for (const [name, value] of Object.entries({ Variant: variant, Seed: seed, USI_Hash: 1 })) {
    child.stdin.write(`setoption name ${name} value ${value}\n`);
  }
  return {
    /** @param {string} position @returns {Promise<string>} */
    async move(position) {
      child.stdin.write(`${position}\ngo nodes 2000\n`);
      for (;;) {
        const { value } = await lines.next();
        assert.doesNotMatch(value, /^info string/, position);
        if (value.startsWith("bestmove ")) return value.split(" ")[1];
      }
    },
    quit: () => child.stdin.end(),
  };
}

/** Whether the set-up's rules and the host's both allow a move.
 * @param {tsshogi.ImmutablePosition} position @param {string} usi @param {string} variant @param {number} ranks */
function isPlacement(position, usi, variant, ranks) {
  const move = position.createMoveByUSI(usi);
  if (!move || usi[1] !== "*" || !position.isValidMove(move)) return false;
  const zone = Array.from({ length: ranks }, (_, rank) => (position.color === "black" ? 9 - rank : 1 + rank));
  const file = [...zone, position.color === "black" ? 7 : 3].map(
    (rank) => position.board.at(new tsshogi.Square(move.to.file, rank))?.type,
  );
  const free = file.slice(0, ranks).filter((type) => !type).length;
  const hasPawn = [move.pieceType, ...file].includes(tsshogi.PieceType.PAWN);
  const isLong = (/** @type {string | undefined} */ type) => type === "rook" || type === "lance";
  const sharesFile = variant === "tenbin" && isLong(move.pieceType) && file.some(isLong);
  return zone.includes(move.to.rank) && (hasPawn || free > 1) && !sharesFile;
}

/** Plays a set-up and the first moves after it. The `person`, if there is one, has that side.
 * @param {string} variant @param {number} ranks @param {string} kings @param {number} seed @param {string} [person] */
async function play(variant, ranks, kings, seed, person) {
  const first = seed % 2 ? "black" : "white";
  const flags = ["--variant", variant, "--first-mover", first, "--kings", kings, "--to", "kif"];
  const record = tsshogi.importKIF(komagumi(["setup", ...flags], ""));
  if (record instanceof Error) throw record;
  const held = (/** @type {tsshogi.ImmutableHand} */ hand) => hand.counts.reduce((sum, { count }) => sum + count, 0);
  const placements = held(record.position.blackHand) + held(record.position.whiteHand);
  const engine = launch(variant, seed);
  try {
    for (let ply = 0, luck = seed; ply < placements + MOVES_OF_PLAY; ply++) {
      const [position, line] = [record.position, record.usi];
      const allowed = ply < placements ? DROPS.filter((usi) => isPlacement(position, usi, variant, ranks)) : [];
      luck = (luck * 48271) % 2147483647;
      const drawn = position.color === person ? allowed[luck % allowed.length] : undefined;
      const usi = drawn ?? (await engine.move(line));
      if (usi === "resign" && ply >= placements) return;
      assert.ok(ply >= placements || allowed.includes(usi), `${usi} is no placement after ${line}`);
      const move = position.createMoveByUSI(usi);
      assert.ok(move && record.append(move), `tsshogi refuses ${usi} after ${line}`);
    }
  } finally {
    engine.quit();
  }
}

for (const [variant, ranks] of Object.entries(ZONE_RANKS)) {
  for (const kings of ["5i,5a", "9i,1a", "1i,1a"]) {
    for (let seed = 1; seed <= GAMES; seed++) {
      const name = `${variant} with the kings on ${kings}, game ${seed}`;
      test(`${name} against itself`, () => play(variant, ranks, kings, seed));
      test(`${name} against a person`, () => play(variant, ranks, kings, seed, seed % 4 < 2 ? "black" : "white"));
    }
  }
}

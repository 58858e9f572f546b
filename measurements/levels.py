"""Measures the skill ladder and the opening variety of docs/levels.md.

The games go to a folder, and a second run resumes the first.
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from games import ask

FULL_SKILL = 20
LADDER_NODES = 15_000
VARIETY = "option.OpeningVariety=40"
# A move that costs this much, and lets a piece other than a pawn be taken at once, gives it away.
GIFT_CENTIPAWNS = 500
# Beyond this lead, a piece no longer matters.
DECIDED_CENTIPAWNS = 2000


def match(out: Path, flags: str) -> Any:
    return json.loads(ask("match", "--option", "USI_Hash=8", "--out", str(out), "--json", *flags.split()))


def result(summary: Any) -> str:
    elo = "{estimate:+.0f} ({low:+.0f} to {high:+.0f})".format(**summary["elo"])
    return f"{summary['wins']}-{summary['draws']}-{summary['losses']}, {elo}"


def piece_on(sfen: str, square: str) -> str:
    """Its letter in capitals, or a dot."""
    rank = sfen.split()[0].split("/")[ord(square[1]) - ord("a")]
    cells = re.sub(r"\d", lambda digit: "." * int(digit[0]), rank.replace("+", ""))
    return cells[-int(square[0])].upper()


def gifts(analysis: Any) -> Iterator[bool]:
    """For each move made while the game was open, whether it gave a piece away."""
    for move in analysis["moves"]:
        best, after = (move["better"] or move)["score"], move["position"]
        if isinstance(best, int) and abs(best) < DECIDED_CENTIPAWNS and isinstance(move["score"], int):
            replies = [line["moves"][0] for line in after["lines"][:1] if line["moves"]]
            is_taken = any(piece_on(after["sfen"], reply[2:4]) not in ".P" for reply in replies)
            yield is_taken and best - move["score"] >= GIFT_CENTIPAWNS


def ladder(folder: Path, games: int) -> None:
    for skill in range(2, FULL_SKILL + 1):
        players = f"--player1 option.SkillLevel={skill} --player2 option.SkillLevel={skill - 1}"
        flags = f"{players} --nodes {LADDER_NODES} --random-moves 2 --games {games}"
        print(f"{skill} against {skill - 1}: {result(match(folder / f'skill{skill}.jsonl', flags))}", flush=True)


def generosity(folder: Path, games: int) -> None:
    for skill in (1, 2, 5, 8):
        out = folder / f"self{skill}.jsonl"
        match(out, f"--option SkillLevel={skill} --nodes {LADDER_NODES} --random-moves 2 --games {games}")
        analyses = (ask("analyse", str(out), f"--game={n + 1}", "--nodes=2000", "--json") for n in range(games))
        moves = [is_gift for analysis in analyses for is_gift in gifts(json.loads(analysis))]
        print(f"{skill} gives a piece away in {sum(moves)} of {len(moves)} moves", flush=True)


def variety(folder: Path, games: int) -> None:
    out = folder / "openings.jsonl"
    match(out, f"--both {VARIETY} --nodes 100000 --max-moves 16 --games 20")
    ends = (ask("analyse", str(out), f"--game={n + 1}", "--at=end", "--nodes=1", "--json") for n in range(20))
    print(f"{len({json.loads(end)['sfen'] for end in ends})} positions at move 16 of 20 games")
    flags = f"--player1 {VARIETY} --nodes 5000 --adjudicate 1500,3 --games {games}"
    print(f"With variety against without: {result(match(folder / 'variety.jsonl', flags))}")


def main() -> None:
    measures = {measure.__name__: measure for measure in (ladder, generosity, variety)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("folder", type=Path)
    parser.add_argument("games", type=int, help="of each match")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    measures[args.measure](args.folder, args.games)


if __name__ == "__main__":
    main()

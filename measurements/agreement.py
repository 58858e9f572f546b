"""How often two runs of `komagumi analyse` give a move the same verdict.

Usage: agreement.py ARGUMENTS...   Those of `analyse`, for a folder or with --all-games.
"""

import json
import sys
from dataclasses import dataclass

from games import ask


@dataclass(frozen=True)
class Verdict:
    judgement: str | None
    missed_mate: bool


NO_VERDICT = Verdict(None, missed_mate=False)


def verdicts(arguments: list[str]) -> list[Verdict]:
    games = json.loads(ask("analyse", *arguments, "--json"))["games"]
    return [Verdict(move["judgement"], move["missed_mate"]) for game in games for move in game["moves"]]


def compare(first: list[Verdict], second: list[Verdict]) -> tuple[int, int]:
    """The moves that both runs name alike, and those that either names. Sound moves do not count."""
    named = [pair for pair in zip(first, second, strict=True) if pair != (NO_VERDICT, NO_VERDICT)]
    return sum(one == other for one, other in named), len(named)


if __name__ == "__main__":
    runs = verdicts(sys.argv[1:]), verdicts(sys.argv[1:])
    alike, named = compare(*runs)
    print(f"{len(runs[0])} moves; either run names {named}; both name {alike} of those alike")

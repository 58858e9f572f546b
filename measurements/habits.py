"""How steady the engine's scores are in a set-up, and how often it makes one formation. See docs/setup.md."""

import argparse
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

from formation import Formation, made_by_player1, records
from games import zone_of

FIRST_PLACEMENT = 10
SMALL_SWING = 100


def swings(game: dict[str, Any]) -> list[int]:
    """From each of player 1's placements to its next, from the set-up's `FIRST_PLACEMENT` on."""
    zone, is_white = zone_of(game["variant"]), game["match"]["player1"] == "white"
    placements = list(zip(game["moves"], game["scores"], strict=True))[FIRST_PLACEMENT - 1 : 2 * zone.pieces]
    scores = [score for move, score in placements if (ord(move[3]) - ord("a") < zone.ranks) == is_white]
    return [abs(later - earlier) for earlier, later in pairwise(scores)]


def favourite(made: Iterable[Formation]) -> tuple[Formation, int]:
    """The commonest formation and its count, mirror images included."""
    return Counter(min(formation, formation.mirrored(), key=str) for formation in made).most_common(1)[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path, help="a match in which player 1 made its own set-ups")
    path = parser.parse_args().records
    games = records(path)
    for variant in dict.fromkeys(game["variant"] for game in games):
        sizes = [size for game in games if game["variant"] == variant for size in swings(game)]
        made = list(made_by_player1(path, variant))
        formation, count = favourite(made)
        small = sum(size < SMALL_SWING for size in sizes)
        print(f"{variant}\t{small} of {len(sizes)} swings are small\t{count} of {len(made)} are {formation}")


if __name__ == "__main__":
    main()

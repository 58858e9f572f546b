"""Prints src/setup/royal_worth.tsv from self-play data. See docs/setup.md."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from regression import FIRST_MOVE, Sample, Worth, fit
from selfplay_data import Game, read

CENTIPAWNS_PER_LOGIT = 600
ROYAL_GAMES = ["masked-king", "replacement-king"]


def royal_choices(games: Iterable[Game], variant: str) -> dict[str, Worth]:
    """The worth of choosing the piece on each of Black's squares, the best first."""
    samples = [
        Sample([game.target(0)], [game.target(1)], game.points) for game in games if game.variant == variant
    ]
    if not samples:
        raise SystemExit(f"the data has no game of {variant}")
    worths = fit(samples)
    del worths[FIRST_MOVE]
    return dict(sorted(worths.items(), key=lambda item: -item[1].value))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="+", type=Path, help="files from `komagumi selfplay`")
    games = [game for path in parser.parse_args().data for game in read(path)]
    print("variant\tsquare\tcentipawns")
    for variant in ROYAL_GAMES:
        for square, worth in royal_choices(games, variant).items():
            print(f"{variant}\t{square}\t{round(worth.value * CENTIPAWNS_PER_LOGIT)}")


if __name__ == "__main__":
    main()

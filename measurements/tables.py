"""Prints a table of src/setup/experience from self-play data. See docs/setup.md."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from regression import CENTIPAWNS_PER_LOGIT, Worth
from selfplay_data import Choice, Game, read
from worths import worths

ROYAL_GAMES = ["masked-king", "replacement-king"]
LAYOUT_GAMES = ["free-layout", "hidden"]
LAYOUT_SPREAD = 0.15


def royal_square(choices: Sequence[Choice]) -> list[str]:
    return [choices[0].square]


def layout_placements(choices: Sequence[Choice]) -> list[str]:
    """Mirrored so that the king is on files 1 to 5."""
    is_mirrored = any(choice.kind == "K" and choice.file > 5 for choice in choices)
    return [f"{c.kind}\t{10 - c.file if is_mirrored else c.file}{c.rank}" for c in choices]


def rows(found: dict[str, Worth], prefix: str = "") -> Iterator[str]:
    for name, worth in found.items():
        yield f"{prefix}{name}\t{round(worth.value * CENTIPAWNS_PER_LOGIT)}"


def royal_table(games: Sequence[Game]) -> Iterator[str]:
    yield "variant\tsquare\tcentipawns"
    for variant in ROYAL_GAMES:
        yield from rows(worths(games, [variant], royal_square), prefix=f"{variant}\t")


def layout_table(games: Sequence[Game]) -> Iterator[str]:
    yield "piece\tsquare\tcentipawns"
    yield from sorted(rows(worths(games, LAYOUT_GAMES, layout_placements, spread=LAYOUT_SPREAD)))


def main() -> None:
    tables = {"royal": royal_table, "layout": layout_table}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=tables)
    parser.add_argument("data", nargs="+", type=Path, help="files from `komagumi selfplay`")
    args = parser.parse_args()
    print(*tables[args.table]([game for path in args.data for game in read(path)]), sep="\n")


if __name__ == "__main__":
    main()

"""Prints the figures of docs/findings.md from the games that findings.sh has played."""

import argparse
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean, stdev

from formation import blacks_points, records
from regression import ELO_PER_LOGIT, FIRST_MOVE, Sample, fit
from selfplay_data import Choice, Game, read


def first_move(path: Path) -> str:
    """Black moves first. The games of a pair may share their start, so the interval is that of pairs."""
    points = [blacks_points(game) for game in records(path)]
    scores = [fmean(pair) for pair in zip(points[::2], points[1::2], strict=True)]
    score, margin = fmean(scores), 1.96 * stdev(scores) / math.sqrt(len(scores))
    elo, low, high = (ELO_PER_LOGIT * math.log(s / (1 - s)) for s in (score, score - margin, score + margin))
    return f"{2 * len(scores)} games, {score:.1%} ±{100 * margin:.1f}, {elo:+.0f} Elo ({low:+.0f} to {high:+.0f})"


def royal_square(choices: Sequence[Choice]) -> list[str]:
    return [choices[0].square]


def kinds(choices: Sequence[Choice]) -> list[str]:
    return [choice.kind for choice in choices]


def pair_of_kinds(choices: Sequence[Choice]) -> list[str]:
    return ["".join(sorted(kinds(choices)))]


def rook_or_bishop(choices: Sequence[Choice]) -> list[str]:
    return [kind for kind in kinds(choices) if kind in "RB"]


def king_from_edge(choices: Sequence[Choice]) -> list[str]:
    return [f"king {min(c.file - 1, 6 - c.file)} from the edge" for c in choices if c.kind == "K"]


def show(games: Sequence[Game], variant: str, features: Callable[[Sequence[Choice]], list[str]], zero: str) -> None:
    """Prints the worth of each of the `features` of a side's choices, the best first."""
    samples = []
    for game in games:
        if game.variant == variant:
            first, second = game.choices()
            samples.append(Sample(features(first), features(second), game.points))
    if not samples:
        raise SystemExit(f"the data has no game of {variant}")
    print(f"\n{variant}, {len(samples)} games, in Elo beside {zero}:")
    worths = fit(samples, zero)
    del worths[FIRST_MOVE]
    for name, worth in sorted(worths.items(), key=lambda item: -item[1].value):
        print(f"  {name} {worth}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for path in sorted(folder.glob("first-*.jsonl")):
        print(f"Moving first in {path.stem.removeprefix('first-')}: {first_move(path)}")
    games = list(read(folder / "choices.kgd"))
    show(games, "masked-king", royal_square, zero="5i")
    show(games, "replacement-king", royal_square, zero="4i")
    show(games, "knight-choice", kinds, zero="N")
    show(games, "knight-choice", pair_of_kinds, zero="NN")
    show(games, "free-layout-6x6", rook_or_bishop, zero="B")
    show(games, "free-layout-6x6", king_from_edge, zero="king 0 from the edge")


if __name__ == "__main__":
    main()

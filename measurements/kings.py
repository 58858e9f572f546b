"""What the first move and each king's place are worth in `tenbin`, by games from random kings. See docs/setup.md."""

import argparse
import random
import tempfile
from pathlib import Path
from typing import Any

from formation import blacks_points, records
from games import ask
from judge import CENTIPAWNS_PER_LOGIT
from regression import Sample, fit

# Each side's ranks, from its edge of the board. On its fourth, White's king could not be sheltered.
BLACK_RANKS, WHITE_RANKS = "ihgf", "abc"
LIMITS = "--nodes 1000 --both setup.nodes=5000 --option USI_Hash=1 --adjudicate 2000,3"


def features(placement: str, ranks: str) -> list[str]:
    """The king's rank, and one feature for each file between it and the nearer edge."""
    file = int(placement[2])
    return [f"rank {ranks.index(placement[3]) + 1}", *["file from the edge"] * min(file - 1, 9 - file)]


def sample(game: dict[str, Any]) -> Sample:
    black, white = game["moves"][:2]
    return Sample(features(black, BLACK_RANKS), features(white, WHITE_RANKS), blacks_points(game))


def play(games: int, out: Path) -> None:
    generator = random.Random(1)

    def king(ranks: str) -> str:
        return f"K*{generator.randint(1, 9)}{generator.choice(ranks)}"

    with tempfile.TemporaryDirectory() as folder:
        starts = Path(folder, "kings.txt")
        starts.write_text("".join(f"startpos moves {king(BLACK_RANKS)} {king(WHITE_RANKS)}\n" for _ in range(games)))
        ask("match", *f"--variant tenbin --games {games} {LIMITS}".split(), f"--positions={starts}", f"--out={out}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path, help="the file for the games; a second run resumes the first")
    parser.add_argument("--games", type=int, default=1200)
    args = parser.parse_args()
    play(args.games, args.records)
    for name, worth in fit([sample(game) for game in records(args.records)], zero="rank 1").items():
        value, margin = CENTIPAWNS_PER_LOGIT * worth.value, CENTIPAWNS_PER_LOGIT * 1.96 * worth.error
        print(f"{name}\t{value:+.0f} ±{margin:.0f} centipawns")


if __name__ == "__main__":
    main()

"""One side's finished set-up, as that side would see it as Black."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from games import Zone, zone_of

EMPTY = "."


@dataclass(frozen=True)
class Formation:
    zone: Zone
    # A letter or EMPTY for each square of the zone, in the order of an SFEN.
    cells: str

    def __str__(self) -> str:
        """As `komagumi match` takes it."""
        return sfen_ranks(self.cells, self.zone.files)

    def mirrored(self) -> "Formation":
        ranks = (self.cells[start : start + self.zone.files] for start in range(0, len(self.cells), self.zone.files))
        return Formation(self.zone, "".join(rank[::-1] for rank in ranks))

    def with_pawns(self) -> str:
        """The cells, after the rank of pawns that the game puts in front of them."""
        return "P" * self.zone.files * self.zone.has_fixed_pawns + self.cells

    def sfen_against(self, white: "Formation", mover: str) -> str:
        ours, theirs = self.with_pawns(), white.with_pawns()[::-1].lower()
        middle = EMPTY * (self.zone.files**2 - 2 * len(ours))
        return f"{sfen_ranks(theirs + middle + ours, self.zone.files)} {mover} - 1"

    def neighbour(self, generator: random.Random) -> "Formation":
        """With two squares' contents exchanged. Pawns keep to their files."""
        while True:
            a, b = generator.sample(range(len(self.cells)), 2)
            cells = list(self.cells)
            if cells[a] != cells[b] and ("P" not in (cells[a], cells[b]) or (a - b) % self.zone.files == 0):
                cells[a], cells[b] = cells[b], cells[a]
                return Formation(self.zone, "".join(cells))


def sfen_ranks(cells: str, files: int) -> str:
    ranks = "/".join(cells[start : start + files] for start in range(0, len(cells), files))
    return re.sub(f"{re.escape(EMPTY)}+", lambda run: str(len(run[0])), ranks)


def records(path: Path) -> list[dict[str, Any]]:
    """The games of a file from `komagumi match`, in the order in which they began."""
    games = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return sorted(games, key=lambda game: game["match"]["game"])


def blacks_points(game: dict[str, Any]) -> float:
    return {"black": 1, None: 0.5, "white": 0}[game["winner"]]


def made_by_player1(path: Path, variant: str) -> Iterator[Formation]:
    """From a match whose games of `variant` hold their whole set-ups."""
    zone = zone_of(variant)
    for game in records(path):
        if game["variant"] != variant:
            continue
        cells = [EMPTY] * zone.files * zone.ranks
        for kind, _, file, rank in game["moves"][: 2 * zone.pieces]:
            index = (ord(rank) - ord("a") + 1) * zone.files - int(file)
            if game["match"]["player1"] == "black":
                index = zone.files**2 - 1 - index
            if index < len(cells):
                cells[-1 - index] = kind
        yield Formation(zone, "".join(cells))

"""Reads the games that `komagumi selfplay` stores. docs/training.md has the format."""

import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from games import names, size_and_setup_moves

HEADERS = tuple(b"KOMADATA" + struct.pack("<I", version) for version in (1, 2, 3))
# In a game's variant byte: that a hash of the recipe follows, and that the game is a user's own.
HAS_RECIPE, DEFINED = 0x80, 0x7F
DRAW = 2
# A drop's source is 81 plus its place here.
HELD_KINDS = "PLNSBRHMGK"


@dataclass(frozen=True)
class Choice:
    """A set-up move, as its mover would see it as Black."""

    kind: str
    file: int
    rank: str

    @property
    def square(self) -> str:
        return f"{self.file}{self.rank}"


@dataclass(frozen=True)
class Game:
    variant: str
    # 0 for Black, 1 for White.
    first_mover: int
    # The first mover's: 0, 0.5 or 1.
    points: float
    # The set-up and any random moves, as they are stored.
    opening: tuple[int, ...]

    def choices(self) -> tuple[list[Choice], list[Choice]]:
        """The first mover's set-up moves, and the other side's."""
        size, setup_moves = size_and_setup_moves(self.variant)
        by_side: tuple[list[Choice], list[Choice]] = [], []
        for move in self.opening[: setup_moves]:
            source, (file, rank) = move >> 7 & 127, divmod(move & 127, 9)
            is_white = 2 * rank < size
            if is_white:
                file, rank = size - 1 - file, size - 1 - rank
            kind = HELD_KINDS[source - 81] if source >= 81 else "K"
            by_side[is_white != self.first_mover].append(Choice(kind, file + 1, "abcdefghi"[rank]))
        return by_side


def read(path: Path) -> Iterator[Game]:
    data = path.read_bytes()
    if not data.startswith(HEADERS):
        raise SystemExit(f"{path}: not Komagumi training data of version 1 to 3")
    offset = len(HEADERS[0])
    while offset + 6 <= len(data):
        length, checksum = struct.unpack_from("<HI", data, offset)
        body = data[offset + 6 : offset + 6 + length]
        if len(body) < length:
            return
        if zlib.crc32(body) != checksum:
            raise SystemExit(f"{path}: the game at byte {offset} is damaged")
        variant, first_mover, winner, opening_length = body[12:16]
        points = 0.5 if winner == DRAW else float(winner == first_mover)
        if variant & ~HAS_RECIPE == DEFINED:
            raise SystemExit(f"{path}: the game at byte {offset} is not a built-in one")
        opening = struct.unpack_from(f"<{opening_length}H", body, 20 if variant & HAS_RECIPE else 16)
        yield Game(names()[variant & ~HAS_RECIPE], first_mover, points, opening)
        offset += 6 + length

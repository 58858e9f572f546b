"""Reads the games that `komagumi selfplay` stores. docs/training.md has the format."""

import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

HEADER = b"KOMADATA" + struct.pack("<I", 1)
VARIANTS = [
    "standard",
    "fuseki",
    "free-layout",
    "free-layout-6x6",
    "knight-choice",
    "hidden",
    "masked-king",
    "replacement-king",
]
DRAW = 2


@dataclass(frozen=True)
class Game:
    variant: str
    # 0 for Black, 1 for White.
    first_mover: int
    # The first mover's: 0, 0.5 or 1.
    points: float
    # The set-up and any random moves, as they are stored.
    opening: tuple[int, ...]

    def target(self, ply: int) -> str:
        """The square to which a move of alternating sides goes, as its mover would see it as Black."""
        size = 6 if self.variant == "free-layout-6x6" else 9
        file, rank = divmod(self.opening[ply] & 127, 9)
        if (self.first_mover + ply) % 2 == 1:
            file, rank = size - 1 - file, size - 1 - rank
        return f"{file + 1}{'abcdefghi'[rank]}"


def read(path: Path) -> Iterator[Game]:
    data = path.read_bytes()
    if not data.startswith(HEADER):
        raise SystemExit(f"{path}: not Komagumi training data of version 1")
    offset = len(HEADER)
    while offset + 6 <= len(data):
        length, checksum = struct.unpack_from("<HI", data, offset)
        body = data[offset + 6 : offset + 6 + length]
        if len(body) < length:
            return
        if zlib.crc32(body) != checksum:
            raise SystemExit(f"{path}: the game at byte {offset} is damaged")
        variant, first_mover, winner, opening_length = body[12:16]
        points = 0.5 if winner == DRAW else float(winner == first_mover)
        yield Game(
            VARIANTS[variant], first_mover, points, struct.unpack_from(f"<{opening_length}H", body, 16)
        )
        offset += 6 + length

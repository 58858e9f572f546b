"""What the engine says of its games, so that no script needs a table of them."""

import json
import os
import re
import subprocess
from dataclasses import dataclass
from functools import cache

KOMAGUMI = os.environ.get("KOMAGUMI", "komagumi")


@dataclass(frozen=True)
class Zone:
    """Where a game's pieces are placed: a side's first ranks."""

    files: int
    ranks: int
    pieces: int
    has_fixed_pawns: bool


def ask(*arguments: str, commands: str = "") -> str:
    return subprocess.run([KOMAGUMI, *arguments], input=commands, stdout=subprocess.PIPE, text=True, check=True).stdout


@cache
def names() -> list[str]:
    """The built-in games come first, in the order by which training data numbers them."""
    option = next(line for line in ask(commands="usi\n").splitlines() if line.startswith("option name Variant "))
    return re.findall(r" var (\S+)", option)


@cache
def size_and_setup_moves(game: str) -> tuple[int, int]:
    """The board's files, and both sides' set-up moves together."""
    board, _, _, move_number = ask("setup", "--variant", game, "--nodes", "1", "--seed", "1").split()[-4:]
    return board.count("/") + 1, int(move_number) - 1


@cache
def zone_of(game: str) -> Zone:
    size, moves = size_and_setup_moves(game)
    placements = json.loads(ask("perft", "1", "--variant", game, "--json"))["moves"]
    squares = {move[2:] for move in placements}
    ranks = len({square[1] for square in squares})
    if len(squares) != size * ranks or len({move[0] for move in placements}) == 1:
        raise SystemExit(f"{game}: its set-up does not begin with any piece anywhere on whole ranks")
    return Zone(size, ranks, moves // 2, has_fixed_pawns=not any(move.startswith("P*") for move in placements))

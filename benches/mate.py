"""Time `komagumi mate` against cshogi's DfPn on the same positions, in the same run.

Both are measured in CPU time, which other work on the machine disturbs less than the clock.
Komagumi's time is that of a whole new process for each position: start-up, allocating the table,
the proof, shortening the line and printing it. cshogi's is that of `search` and `get_pv` alone,
after a warm-up that allocates its table. Needs a Unix and `pip install cshogi`.
"""

import argparse
import importlib
import json
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

# cshogi has no type stubs.
cshogi = importlib.import_module("cshogi")

ROOT = Path(__file__).resolve().parent.parent
SECONDS_ALLOWED = 1.0


class Result(NamedTuple):
    seconds: float
    plies: int


Solver = Callable[[str], Result]


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def check_line(sfen: str, moves: list[str]) -> None:
    """Exit unless cshogi finds the moves to be legal checks and defences that end in mate."""
    board = cshogi.Board(sfen)
    for ply, usi in enumerate(moves):
        if usi not in map(cshogi.move_to_usi, board.legal_moves):
            sys.exit(f"{usi} is illegal in {board.sfen()}")
        board.push_usi(usi)
        if ply % 2 == 0 and not board.is_check():
            sys.exit(f"{usi} is no check in the line for {sfen}")
    if len(moves) % 2 == 0 or not board.is_game_over():
        sys.exit(f"no mate for {sfen}")


def solve_with_komagumi(program: Path, sfen: str) -> Result:
    started = children_cpu_seconds()
    output = subprocess.check_output([program, "mate", "--json", sfen])
    seconds = children_cpu_seconds() - started
    moves = json.loads(output)["moves"]
    check_line(sfen, moves)
    return Result(seconds, len(moves))


def cshogi_solver(warm_up: str) -> Solver:
    dfpn = cshogi.DfPn()

    def solve(sfen: str) -> Result:
        board = cshogi.Board(sfen)
        started = time.process_time()
        if not dfpn.search(board):
            sys.exit(f"cshogi found no mate for {sfen}")
        plies = len(dfpn.get_pv(board))
        return Result(time.process_time() - started, plies)

    solve(warm_up)
    return solve


def medians(solvers: list[Solver], sfen: str, rounds: int) -> list[Result]:
    """The solvers take turns, so that a change in the machine's load meets them all."""
    runs = zip(
        *([solve(sfen) for solve in solvers] for _ in range(rounds)), strict=True
    )
    return [
        Result(statistics.median(r.seconds for r in run), run[0].plies) for run in runs
    ]


def row(label: str, results: list[Result]) -> str:
    cells = (f"{1000 * result.seconds:12.1f}{result.plies:7}" for result in results)
    return f"{label:>8}{''.join(cells)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--program", type=Path, default=ROOT / "target/release/komagumi"
    )
    parser.add_argument(
        "--positions", type=Path, default=ROOT / "tests/vectors/mates.tsv"
    )
    parser.add_argument(
        "--rounds", type=int, default=3, choices=range(1, 100), metavar="N"
    )
    args = parser.parse_args()

    lines = args.positions.read_text(encoding="utf-8").splitlines()[1:]
    sfens = [line.split("\t")[0] for line in lines]
    solvers: list[Solver] = [
        partial(solve_with_komagumi, args.program),
        cshogi_solver(sfens[0]),
    ]
    print(
        f"{'position':>8}{'Komagumi ms':>12}{'plies':>7}{'cshogi ms':>12}{'plies':>7}"
    )
    table = []
    for number, sfen in enumerate(sfens, 1):
        table.append(medians(solvers, sfen, args.rounds))
        print(row(str(number), table[-1]), flush=True)

    columns = list(zip(*table, strict=True))
    slowest = [max(column) for column in columns]
    totals = [
        Result(sum(r.seconds for r in run), sum(r.plies for r in run))
        for run in columns
    ]
    print(row("slowest", slowest), row("total", totals), sep="\n")
    if slowest[0].seconds > SECONDS_ALLOWED or totals[0].seconds >= totals[1].seconds:
        sys.exit(
            "Komagumi took over a second for a position, or longer than cshogi for the set"
        )


if __name__ == "__main__":
    main()

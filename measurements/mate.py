"""Measure `komagumi mate` on a set of problems, alone or against other solvers.

The set is a file with a header line, then an SFEN and optionally a tab and the published length
on each line. Solvers take turns on each problem and are measured in CPU time, which other work on
the machine disturbs less than the clock. Komagumi's time is that of a whole new process: start-up,
the proof, shortening the line and printing it. Needs a Unix.
"""

import argparse
import importlib
import json
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent


class Problem(NamedTuple):
    number: int
    sfen: str
    plies: int | None


class Result(NamedTuple):
    seconds: float
    # Empty if no mate was found.
    moves: list[str]


Solver = Callable[[str], Result]


def read_problems(path: Path) -> list[Problem]:
    lines = path.read_text(encoding="utf-8").splitlines()[1:]
    rows = (line.partition("\t") for line in lines if line.strip())
    return [
        Problem(number, sfen, int(plies) if plies else None)
        for number, (sfen, _, plies) in enumerate(rows, 1)
    ]


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_komagumi(program: Path, flags: list[str], seconds: int, sfen: str) -> Result:
    started = children_cpu_seconds()
    run = subprocess.run(
        [program.resolve(), "mate", "--json", "--time", "0", *flags, sfen],
        stdout=subprocess.PIPE,
        preexec_fn=partial(resource.setrlimit, resource.RLIMIT_CPU, (seconds, seconds)),
        check=False,
    )
    spent = children_cpu_seconds() - started
    if -run.returncode in (signal.SIGKILL, signal.SIGXCPU):
        return Result(spent, [])
    run.check_returncode()
    return Result(spent, json.loads(run.stdout)["moves"])


def cshogi_solver(warm_up: str) -> Solver:
    """Its time is that of the search and the line alone, within its default limits."""
    # cshogi has no type stubs.
    cshogi = importlib.import_module("cshogi")
    dfpn = cshogi.DfPn()

    def solve(sfen: str) -> Result:
        board = cshogi.Board(sfen)
        started = time.process_time()
        moves = dfpn.get_pv(board) if dfpn.search(board) else []
        return Result(time.process_time() - started, [*map(cshogi.move_to_usi, moves)])

    solve(warm_up)
    return solve


def check_with_cshogi(sfen: str, moves: list[str]) -> None:
    """Exit unless the moves are legal checks and defences that end in mate."""
    cshogi = importlib.import_module("cshogi")
    board = cshogi.Board(sfen)
    for ply, usi in enumerate(moves):
        if usi not in map(cshogi.move_to_usi, board.legal_moves):
            sys.exit(f"{usi} is illegal in {board.sfen()}")
        board.push_usi(usi)
        if ply % 2 == 0 and not board.is_check():
            sys.exit(f"{usi} is no check in the line for {sfen}")
    if moves and (len(moves) % 2 == 0 or not board.is_game_over()):
        sys.exit(f"no mate for {sfen}")


def summary(problems: list[Problem], results: list[Result]) -> str:
    seconds = [result.seconds for result in results]
    lengths = [len(result.moves) for result in results]
    as_published = sum(p.plies == n for p, n in zip(problems, lengths, strict=True))
    return (
        f"solved {sum(map(bool, lengths))} of {len(problems)}, "
        f"{as_published} at the listed length; {sum(lengths)} plies; "
        f"{sum(seconds):.2f} s in all, {max(seconds):.2f} s at most"
    )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--program", type=Path, default=ROOT / "target/release/komagumi")
    add("--positions", type=Path, default=ROOT / "tests/vectors/mates.tsv")
    add("--baseline", type=Path, help="another build of Komagumi")
    add("--seconds", type=int, default=5, help="CPU time for each problem")
    add("--least-plies", type=int, default=0, help="skip shorter problems")
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--shortest", action="store_true", help="pass this flag on")
    mode("--cshogi", action="store_true", help="also run cshogi, which checks lines")
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    problems = read_problems(args.positions)
    problems = [p for p in problems if (p.plies or 0) >= args.least_plies]
    if not problems:
        sys.exit("no problem is that long")
    flags = ["--shortest"] if args.shortest else []
    solvers: dict[str, Solver] = {
        name: partial(run_komagumi, program, flags, args.seconds)
        for name, program in [("Komagumi", args.program), ("baseline", args.baseline)]
        if program
    }
    if args.cshogi:
        solvers["cshogi"] = cshogi_solver(problems[0].sfen)

    print("problem listed" + "".join(f"{name + ' s':>12}  plies" for name in solvers))
    results: dict[str, list[Result]] = {name: [] for name in solvers}
    for problem in problems:
        row = f"{problem.number:7}{problem.plies or '-':>7}"
        for name, solve in solvers.items():
            results[name].append(result := solve(problem.sfen))
            row += f"{result.seconds:12.3f}{len(result.moves) or '-':>7}"
        if args.cshogi:
            check_with_cshogi(problem.sfen, results["Komagumi"][-1].moves)
        print(row, flush=True)
    for name, column in results.items():
        print(f"{name}: {summary(problems, column)}")


if __name__ == "__main__":
    main()

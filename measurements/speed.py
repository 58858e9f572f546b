"""Komagumi's speed beside its peers, measured in one run. See docs/performance.md."""

import argparse
import json
import math
import re
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

ROOT = Path(__file__).resolve().parent.parent
START = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"
MIDDLE = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1"
# These two are the starts that Fairy-Stockfish is given in fairy-variants.ini.
SMALL = "rlnsgk/pppppp/6/6/PPPPPP/KGSNLR b - 1"
HORSES = "lhsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSHL b - 1"
ROYAL_GOLDS = START.replace("GKG", "G!KG").replace("gkg", "gkg!")
ROYAL_ROOKS = START.replace("R", "R!").replace("r", "r!")
HASH_MB = 64

Speed = Callable[[], float]


class Usi:
    """A running USI engine."""

    def __init__(self, command: str, options: dict[str, object]) -> None:
        launched = time.perf_counter()
        self.process = subprocess.Popen([command], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.ask("usi", "usiok")
        self.seconds_to_usiok = time.perf_counter() - launched
        settings = [f"setoption name {name} value {value}" for name, value in options.items()]
        self.ask("\n".join([*settings, "isready"]), "readyok")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate("quit\n")

    def ask(self, commands: str, last: str) -> str:
        """Sends commands, and returns the output up to the line that starts with `last`."""
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        lines = []
        for line in self.process.stdout:
            lines.append(line)
            if line.startswith(last):
                return "".join(lines)
        raise RuntimeError(f"the engine ended before '{last}'")

    def speed(self, commands: str, last: str, pattern: str) -> float:
        """The last node count that `pattern` finds in the answer, for each second of waiting."""
        started = time.perf_counter()
        answer = self.ask(commands, last)
        return int(re.findall(pattern, answer)[-1]) / (time.perf_counter() - started)


def own_perft(engine: str, variant: str, sfen: str, depth: int) -> Speed:
    command = [engine, "perft", str(depth), sfen, "--variant", variant, "--json"]
    return lambda: float(json.loads(subprocess.check_output(command))["nodes_per_second"])


def haitaka_perft(program: str, sfen: str, depth: int) -> Speed:
    command = [program, str(depth), sfen]
    return lambda: float(re.findall(r"\(([\d_]+) nps", subprocess.check_output(command, text=True))[-1])


def fairy_perft(program: str, variant: str, depth: int) -> Speed:
    def measure() -> float:
        options: dict[str, object] = {"VariantPath": ROOT / "src/arena/fairy-variants.ini", "UCI_Variant": variant}
        with Usi(program, options) as fairy:
            return fairy.speed(f"position startpos\ngo perft {depth}", "Nodes searched", r"searched: (\d+)")

    return measure


def search(program: str, options: dict[str, object]) -> Speed:
    """The geometric mean of the search's nodes a second on the two standard positions."""

    def measure() -> float:
        speeds = []
        for sfen in (START, MIDDLE):
            with Usi(program, options) as engine:
                speeds.append(engine.speed(f"position sfen {sfen}\ngo movetime 1000", "bestmove", r" nodes (\d+)"))
        return statistics.geometric_mean(speeds)

    return measure


def compare(title: str, ours: Speed, theirs: Speed, rounds: int) -> None:
    """Runs the two in turn, so that both meet the same noise."""
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    ratios = [a / b for a, b in pairs]
    own, other = (statistics.median(speeds) / 1e6 for speeds in zip(*pairs, strict=True))
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    print(f"{title}: {own:.2f} M/s against {other:.2f} M/s, {statistics.median(ratios):.2f}x ({spread})", flush=True)


def footprint(program: str) -> None:
    """The slowest of 20 launches, and the peak memory of searches in play and set-up (Linux)."""
    slowest = 0.0
    for _ in range(20):
        with Usi(program, {}) as engine:
            slowest = max(slowest, engine.seconds_to_usiok)
    with Usi(program, {"USI_Hash": HASH_MB}) as engine:
        for variant in ("standard", "fuseki", "free-layout-6x6"):
            engine.ask(f"setoption name Variant value {variant}\nposition startpos\ngo movetime 2000", "bestmove")
        status = Path(f"/proc/{engine.process.pid}/status").read_text()
    peak_mb = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024
    print(f"usiok after at most {1000 * slowest:.1f} ms; {math.ceil(peak_mb - HASH_MB)} MB beyond the hash table")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--haitaka", help="haitaka's perft example; without it, those rows are left out")
    parser.add_argument("--yaneuraou", help="YaneuraOu with its K-P network; likewise")
    parser.add_argument("--fairy", default="/usr/games/fairy-stockfish")
    parser.add_argument("--komagumi", default=str(ROOT / "target/release/komagumi"))
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    own, fairy = args.komagumi, args.fairy
    standard = own_perft(own, "standard", START, 6)
    one_thread = search(own, {"USI_Hash": HASH_MB})

    comparisons = {}
    if args.haitaka:
        middle = own_perft(own, "standard", MIDDLE, 4)
        comparisons["perft 6, start, to haitaka"] = (standard, haitaka_perft(args.haitaka, START, 6))
        comparisons["perft 4, middle, to haitaka"] = (middle, haitaka_perft(args.haitaka, MIDDLE, 4))
    if args.yaneuraou:
        fair: dict[str, object] = {"Threads": 1, "USI_Hash": HASH_MB, "USI_OwnBook": "false"}
        comparisons["search, to YaneuraOu"] = (one_thread, search(args.yaneuraou, fair))
    comparisons |= {
        "perft 8, 6x6, to Fairy": (own_perft(own, "free-layout-6x6", SMALL, 8), fairy_perft(fairy, "komagumi6x6", 8)),
        "perft 5, horses, to Fairy": (own_perft(own, "knight-choice", HORSES, 5), fairy_perft(fairy, "komagumihorse", 5)),
        "perft 6, royal golds, to standard": (own_perft(own, "masked-king", ROYAL_GOLDS, 6), standard),
        "perft 6, royal rooks, to standard": (own_perft(own, "masked-king", ROYAL_ROOKS, 6), standard),
        "search, to Fairy": (one_thread, search(fairy, {"Hash": HASH_MB})),
        "search, two threads to one": (search(own, {"USI_Hash": HASH_MB, "Threads": 2}), one_thread),
    }
    for title, (ours, theirs) in comparisons.items():
        compare(title, ours, theirs, args.rounds)
    footprint(own)


if __name__ == "__main__":
    main()

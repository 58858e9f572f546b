"""Asking Komagumi about formations: by its search, which is quick, and by games, which are true."""

import json
import math
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Self

from formation import Formation
from games import KOMAGUMI

MATE = 30_000
CENTIPAWNS_PER_LOGIT = 600


class Appraiser:
    """A running engine, for use in a `with` statement."""

    def __init__(self, variant: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([KOMAGUMI], stdin=pipe, stdout=pipe, text=True, bufsize=1)
        self.send(f"setoption name Variant value {variant}\nsetoption name USI_Hash value 4")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate("quit\n")

    def send(self, commands: str) -> None:
        print(commands, file=self.process.stdin)

    def expected_score(self, formation: Formation, rivals: Sequence[Formation], nodes: int) -> float:
        """That of `formation`, which moves first and second by turns."""
        scores = []
        for index, rival in enumerate(rivals):
            self.send(f"position sfen {formation.sfen_against(rival, 'bw'[index % 2])}\ngo nodes {nodes}")
            lead = self.read_value() * (-1) ** index
            scores.append(1 / (1 + math.exp(-lead / CENTIPAWNS_PER_LOGIT)))
        return fmean(scores)

    def read_value(self) -> int:
        value = 0
        for line in self.process.stdout or []:
            match line.split():
                case ["bestmove", answer, *_]:
                    return {"win": MATE, "resign": -MATE}.get(answer, value)
                case ["info", "string", *_]:
                    raise SystemExit(f"the engine says: {line}")
                case words if "score" in words:
                    unit, amount = words[words.index("score") + 1 :][:2]
                    value = int(amount) if unit == "cp" else int(math.copysign(MATE, float(amount)))
        raise SystemExit("the engine has ended")


@dataclass(frozen=True)
class Result:
    score: float
    # The ends of the 95% interval.
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.score:.1%} ({self.low:.1%} to {self.high:.1%})"


def play(variant: str, formation: Formation, rivals: Sequence[Formation], games: int, nodes: int, seed: int) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        rivals_file = Path(folder, "rivals.txt")
        rivals_file.write_text("\n".join(map(str, rivals)))
        # Two random moves keep a rival that is drawn twice from repeating its games.
        flags = f"--variant {variant} --games {games} --seed {seed} --nodes {nodes} --random-moves 2"
        command = [KOMAGUMI, "match", *flags.split(), "--option", "USI_Hash=2", "--json"]
        command += ["--player1", f"formation={formation}", "--player2", f"formations={rivals_file}"]
        report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)

    def score(end: str, if_infinite: float) -> float:
        elo = report["elo"][end]
        return if_infinite if elo is None else 1 / (1 + math.pow(10, -elo / 400))

    return Result(report["score"], score("low", 0), score("high", 1))

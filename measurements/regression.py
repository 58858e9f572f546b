"""What each feature of a start is worth, by logistic regression of the games' results."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

FIRST_MOVE = "first move"
ELO_PER_LOGIT = 400 / math.log(10)


@dataclass(frozen=True)
class Sample:
    # The features of the first mover's set-up, and of the other side's.
    first: Sequence[str]
    second: Sequence[str]
    points: float


@dataclass(frozen=True)
class Worth:
    """In logits: 1 multiplies the odds of winning by e."""

    value: float
    error: float

    def __str__(self) -> str:
        """In Elo, with the half-width of the 95% interval."""
        return f"{self.value * ELO_PER_LOGIT:+.0f} ±{1.96 * self.error * ELO_PER_LOGIT:.0f}"


def fit(samples: Sequence[Sample], zero: str) -> dict[str, Worth]:
    """Each feature's worth beside `zero`, and that of `FIRST_MOVE`."""
    names = sorted({name for sample in samples for name in [*sample.first, *sample.second]} - {zero})
    rows = []
    for sample in samples:
        lead = Counter(sample.first)
        lead.subtract(sample.second)
        rows.append([1, *(lead[name] for name in names)])
    design, points = np.array(rows, dtype=float), np.array([sample.points for sample in samples])

    # Newton's method. The pseudo-inverse copes with features that always come together.
    values = np.zeros(1 + len(names))
    for _ in range(10):
        expected = 1 / (1 + np.exp(-design @ values))
        covariance = np.linalg.pinv(design.T * (expected * (1 - expected)) @ design, rcond=1e-9)
        values += covariance @ design.T @ (points - expected)
    return {
        name: Worth(float(values[index]), math.sqrt(covariance[index, index]))
        for index, name in enumerate([FIRST_MOVE, *names])
    }

"""What set-up choices have been worth in self-play."""

import math
from collections.abc import Callable, Iterable, Sequence

from regression import FIRST_MOVE, Sample, Worth, fit
from selfplay_data import Choice, Game


def worths(
    games: Iterable[Game],
    variants: Sequence[str],
    features: Callable[[Sequence[Choice]], list[str]],
    zero: str | None = None,
    spread: float = math.inf,
) -> dict[str, Worth]:
    """Those of the `features` of a side's choices, the best first. `fit` explains the rest."""
    samples = []
    for game in games:
        if game.variant in variants:
            first, second = game.choices()
            samples.append(Sample(features(first), features(second), game.points))
    if not samples:
        raise SystemExit(f"the data has no game of {' or '.join(variants)}")
    found = fit(samples, zero, spread)
    del found[FIRST_MOVE]
    return dict(sorted(found.items(), key=lambda item: -item[1].value))

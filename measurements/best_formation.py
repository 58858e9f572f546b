"""Finds the fixed formations that do best against those that the engine makes. See docs/findings.md."""

import argparse
import random
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from formation import Formation, made_by_player1
from judge import Appraiser, play

CLIMB_STEPS = 1200
CLIMB_RIVALS = 32
# A change that loses this much against the first few rivals is not tried against the rest.
FIRST_RIVALS, HOPELESS_LOSS = 6, 0.004
CLIMB_NODES = 30
SCREEN_RIVALS, SCREEN_NODES = 40, 1000
# The formations that play in each round, the games of each, and the nodes of a move.
ROUNDS = [(40, 100, 200), (10, 120, 1000), (4, 300, 1000)]
WINNERS, FINAL_GAMES, FINAL_NODES = 2, 400, 1000


def climb(variant: str, field: Sequence[Formation], seed: int) -> Formation:
    """A counter to `field`, by keeping every exchange of squares that the search likes."""
    generator = random.Random(seed)
    best, *rivals = generator.sample(field, 1 + CLIMB_RIVALS)
    with Appraiser(variant) as appraiser:
        quick = partial(appraiser.expected_score, rivals=rivals[:FIRST_RIVALS], nodes=CLIMB_NODES)
        full = partial(appraiser.expected_score, rivals=rivals, nodes=CLIMB_NODES)
        best_quick, best_full = quick(best), full(best)
        for _ in range(CLIMB_STEPS):
            trial = best.neighbour(generator)
            trial_quick = quick(trial)
            if trial_quick > best_quick - HOPELESS_LOSS and (trial_full := full(trial)) > best_full:
                best, best_quick, best_full = trial, trial_quick, trial_full
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant")
    parser.add_argument("records", nargs="+", type=Path, help="matches in which player 1 made its own set-ups")
    parser.add_argument("--counters", type=int, default=0, help="formations to build against the engine's")
    args = parser.parse_args()
    made = [formation for path in args.records for formation in made_by_player1(path, args.variant)]
    random.Random(1).shuffle(made)
    field, unseen = made[::2], made[1::2]
    if len(unseen) < SCREEN_RIVALS:
        raise SystemExit(f"the records hold {len(made)} games of {args.variant}; {2 * SCREEN_RIVALS} are needed")

    with ProcessPoolExecutor() as pool:
        counters = list(pool.map(partial(climb, args.variant, field), range(args.counters)))
    with Appraiser(args.variant) as appraiser:
        screen = partial(appraiser.expected_score, rivals=field[:SCREEN_RIVALS], nodes=SCREEN_NODES)
        ranking = sorted(dict.fromkeys(counters + field), key=screen, reverse=True)
    for seed, (players, games, nodes) in enumerate(ROUNDS, 1):
        results = {entrant: play(args.variant, entrant, field, games, nodes, seed) for entrant in ranking[:players]}
        ranking = sorted(results, key=lambda entrant: -results[entrant].score)

    # The scores that chose the winners flatter them, so they play again, against other rivals.
    for winner in ranking[:WINNERS]:
        result = play(args.variant, winner, unseen, FINAL_GAMES, FINAL_NODES, len(ROUNDS) + 1)
        print(f"{winner}\t{'counter' if winner in counters else 'engine'}\t{result}")


if __name__ == "__main__":
    main()

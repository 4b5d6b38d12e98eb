"""The figures in docs/rules/memory.md: `.venv/bin/python .ci/seasons.py`, with the test extra installed.

Two players press without reading, in subsectors rolled from fixed seeds, until the first season has ended.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

from rules.campaign.setup.state import Preset
from tests.support.frontier import frontier, skim

MAX_PRESSES = 1000


def presses_to_finish(name: Preset, seed: int) -> int | None:
    game = frontier(seed, name)
    presses = enumerate(skim(game, MAX_PRESSES), 1)
    return next((number for number, _ in presses if "That is the end of the season" in game.said), None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=Preset, default=list(Preset))
    parser.add_argument("--count", type=int, default=40)
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for name in arguments.games:
            results = list(pool.map(partial(presses_to_finish, name), range(arguments.count)))
            finished = list(filter(None, results))
            print(
                f"{name}: {len(finished)} of {len(results)} finish, in a median of {median(finished):.0f} presses and "
                f"at most {max(finished)}. Not finished: {[seed for seed, each in enumerate(results) if not each]}",
                flush=True,
            )


if __name__ == "__main__":
    main()

"""Whether `retention` finds planted forgetting, invents none, and gives intervals that hold the truth.

python -m benchmarks.retention [--runs 60] [--seed 2027]
"""

import argparse
import sys
from itertools import product

from tests.results.made_up_years import World, trials

SIZES = (40, 5)  # sites
PLANTED = 0.30
HELD = 0.89  # 95 %, less two standard errors of 60 runs
FALSE_ALARMS = 0.05
FOUND = 0.80  # with the most sites


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=60)
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    met = True
    for sites, forgetting in product(SIZES, (0, PLANTED)):
        figures = trials(World(sites, forgetting=forgetting), options.runs, options.seed)
        print(f"{sites} sites, forgetting {forgetting}:", figures.round(3).to_dict(), flush=True)
        met &= min(figures["rates_held"], figures["change_held"]) >= HELD
        if not forgetting:
            met &= figures["found"] <= FALSE_ALARMS
        elif sites == max(SIZES):
            met &= figures["found"] >= FOUND
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())

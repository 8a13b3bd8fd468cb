"""Whether `retention` finds planted forgetting, invents none, and gives intervals that hold the truth.

python -m benchmarks.retention [--runs 200] [--seed 2027]
"""

import argparse
import sys

import pandas as pd

from tests.results.made_up_years import World, trials

SIZES = (1, 5, 40)  # sites
PLANTED = 0.30
HELD = 0.92  # 95 %, less two standard errors of 200 runs
FALSE_ALARMS = 0.05
FOUND = 0.80  # with the most sites


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    figures = {
        (forgetting, sites): trials(World(sites, forgetting=forgetting), options.runs, options.seed)
        for forgetting in (0, PLANTED)
        for sites in SIZES
    }
    table = pd.DataFrame(figures).T.rename_axis(["forgetting", "sites"])
    print(table.round(3).to_string())
    held = table[["rates_held", "change_held"]].min(axis=None) >= HELD
    found = table["found"]
    return 0 if held and found[0].max() <= FALSE_ALARMS and found[PLANTED, SIZES[-1]] >= FOUND else 1


if __name__ == "__main__":
    sys.exit(main())

"""How the time grows when an input is ten times larger: about 10 is linear, about 100 quadratic.

Each case runs in a process of its own, under a cap on time and, except on Windows, on memory.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from datetime import date
from functools import partial
from random import Random

from reglesdor.attendance.matching import compare
from reglesdor.attendance.person import Person
from reglesdor.attendance.presences import Presence
from reglesdor.attendance.staff import Employee

SECONDS, BYTES = 60, 2**30
WORST_RATIO = 25


def matching(scale: int, unknown: float, numbered: bool = False) -> Callable[[], object]:
    """1,000 staff and 2,000 attendances for each unit of scale, who share fifty first names."""
    rng = Random(0)

    def word() -> str:
        return "".join(rng.choice("bcdfglmnprstv") + rng.choice("aeiou") for _ in range(rng.randint(3, 4)))

    first_names = [word() for _ in range(50)]

    def somebody() -> tuple[str, str]:
        return f"{word()} {rng.choice(first_names)}", str(rng.randrange(10**8)) if numbered else ""

    listed = [somebody() for _ in range(1000 * scale)]
    came = [somebody() if rng.random() < unknown else rng.choice(listed) for _ in range(2000 * scale)]
    rows = [Presence(*each, date(2026, 3, 1), "", "", "", 8, 8, "", 1) for each in came]
    return partial(compare, [Employee(Person(*each), "") for each in listed], rows)


# Each takes a scale, prepares its input, and returns the work to time.
CASES: dict[str, Callable[[int], Callable[[], object]]] = {
    "matching, nobody unknown": partial(matching, unknown=0),
    "matching, 80 % unknown": partial(matching, unknown=0.8),
    "matching, all unknown, with numbers": partial(matching, unknown=1, numbered=True),
}


def measure(name: str) -> int:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (BYTES, BYTES))
    seconds = []
    for scale in (1, 10):
        work, start = CASES[name](scale), time.process_time()
        work()
        seconds.append(time.process_time() - start)
    small, large = seconds
    print(f"{name}: {small:.2f} s, then {large:.2f} s, ratio {large / small:.1f}")
    return int(large > WORST_RATIO * small)


def passes(name: str) -> bool:
    try:
        return subprocess.run([sys.executable, __file__, name], timeout=SECONDS, check=False).returncode == 0
    except subprocess.TimeoutExpired:
        print(f"{name}: over {SECONDS} s")
        return False


if __name__ == "__main__":
    sys.exit(measure(sys.argv[1]) if sys.argv[1:] else sum(not passes(name) for name in CASES))

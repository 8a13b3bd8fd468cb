"""How the time grows when an input is ten times larger: about 10 is linear, about 100 quadratic.

Each case runs in a process of its own, under a cap on time and, except on Windows, on memory.
"""

import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from reglesdor import UserError
from reglesdor.content import load_pack
from reglesdor.people.attendance_file import Presence
from reglesdor.people.matching import compare
from reglesdor.people.person import Person
from reglesdor.people.staff import Employee
from reglesdor.site_names import similar_sites

SECONDS, BYTES = 60, 2**30
WORST_RATIO = 25
SHORTEST = 0.02  # seconds: below it, a ratio is noise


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


def question_sheet(scale: int) -> Callable[[], object]:
    """One very long title, above many rows."""
    head = f"Règle;Titre;Question;Réponse\n1;{'x' * 11_500 * scale};Où ?;Ici\n"
    return partial(_refused, "cartes.csv", head + "".join(f"1;;Où {n} ?;Ici\n" for n in range(900 * scale)))


def deep_key(scale: int) -> Callable[[], object]:
    return partial(_refused, "pack.toml", ".".join("a" * 5000 * scale) + " = 1\n")


def _refused(name: str, text: str) -> None:
    with TemporaryDirectory() as folder, suppress(UserError):
        Path(folder, name).write_text(text, "utf-8")
        load_pack(Path(folder, name))


def site_names(scale: int) -> Callable[[], object]:
    rng = Random(0)
    names = ["Dépôt de " + "".join(rng.choices("abcdeilmnorstu", k=9)) for _ in range(60 * scale)]
    return partial(similar_sites, Counter(names))


# Each takes a scale, prepares its input, and returns the work to time.
CASES: dict[str, Callable[[int], Callable[[], object]]] = {
    "matching, nobody unknown": partial(matching, unknown=0),
    "matching, 80 % unknown": partial(matching, unknown=0.8),
    "matching, all unknown, with numbers": partial(matching, unknown=1, numbered=True),
    "question sheet with a long title": question_sheet,
    "pack with a deep key": deep_key,
    "look-alike sites": site_names,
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
    print(f"{name}: {small:.2f} s, then {large:.2f} s, ratio {large / max(small, SHORTEST):.1f}")
    return int(large > WORST_RATIO * max(small, SHORTEST))


def passes(name: str) -> bool:
    try:
        return subprocess.run([sys.executable, __file__, name], timeout=SECONDS, check=False).returncode == 0
    except subprocess.TimeoutExpired:
        print(f"{name}: over {SECONDS} s")
        return False


if __name__ == "__main__":
    sys.exit(measure(sys.argv[1]) if sys.argv[1:] else sum(not passes(name) for name in CASES))

"""The lines that a payroll program or a person adds under a list."""

import re

from reglesdor.text import fold

_TOTAL = re.compile(r"(sous |grand )?(total|totaux|subtotal|effectif)\b.*")
_STAMP = re.compile(
    r"(edite|imprime|extrait|exporte|genere|arrete|mis a jour|mise a jour|situation|extraction|edition)e?"
    r" (le|au|du|en|par) .*\d.*|(printed|exported|generated|updated) (on|at) .*|page \d+( (sur|of))?( \d+)?"
)


def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(fold(text)))


def is_stamp(text: str) -> bool:
    """« Édité le 05/12/2026 », « Page 1/3 »."""
    return bool(_STAMP.fullmatch(fold(text)))

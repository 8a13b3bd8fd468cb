"""Le jeu des règles d'or. docs/architecture.md lists what else is public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from reglesdor.content import load_board, load_pack
from reglesdor.errors import UserError
from reglesdor.game import IllegalMove
from reglesdor.session import Session
from reglesdor.store import Conflict, Store

if TYPE_CHECKING:
    from reglesdor.results import Results, load_results
    from reglesdor.results.attendance import attendance_by_rule, load_attendance, match_staff

__all__ = [
    "Conflict",
    "IllegalMove",
    "Results",
    "Session",
    "Store",
    "UserError",
    "attendance_by_rule",
    "load_attendance",
    "load_board",
    "load_pack",
    "load_results",
    "match_staff",
]

# pandas takes longer to import than the dashboard takes to open.
_WITH_PANDAS = {
    "Results": "results",
    "load_results": "results",
    "attendance_by_rule": "results.attendance",
    "load_attendance": "results.attendance",
    "match_staff": "results.attendance",
}


def __getattr__(name: str) -> Any:
    if name in _WITH_PANDAS:
        return getattr(import_module(f"{__name__}.{_WITH_PANDAS[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

"""Le jeu des règles d'or. docs/architecture.md lists what else is public."""

from typing import TYPE_CHECKING, Any

from reglesdor.content import load_board, load_pack
from reglesdor.errors import UserError
from reglesdor.game import IllegalMove
from reglesdor.session import Session
from reglesdor.store import Conflict, Store

if TYPE_CHECKING:
    from reglesdor.results import Results, load_results

__all__ = [
    "Conflict",
    "IllegalMove",
    "Results",
    "Session",
    "Store",
    "UserError",
    "load_board",
    "load_pack",
    "load_results",
]


def __getattr__(name: str) -> Any:
    # pandas takes longer to import than the dashboard takes to open.
    if name in ("Results", "load_results"):
        import reglesdor.results as results

        return getattr(results, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

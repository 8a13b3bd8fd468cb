"""Games as pandas tables: export, merging, analysis and the report."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from reglesdor.results.load import load_results
    from reglesdor.results.result_set import Results

__all__ = ["Results", "load_results"]

_MODULES = {"Results": "result_set", "load_results": "load"}


def __getattr__(name: str) -> Any:
    # The dashboard imports this package's `jobs`, and must do so without pandas.
    if name in _MODULES:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

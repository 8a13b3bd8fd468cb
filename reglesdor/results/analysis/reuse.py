"""A report asks for the same tables many times. Elsewhere nothing is kept: an analyst may edit her frames."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from inspect import signature
from typing import ParamSpec

import pandas as pd

_Arguments = ParamSpec("_Arguments")
_tables: ContextVar[dict[object, pd.DataFrame] | None] = ContextVar("tables", default=None)


@contextmanager
def reusing_tables() -> Iterator[None]:
    """Within it, a `reusable` function computes once for the same arguments."""
    token = _tables.set({})
    try:
        yield
    finally:
        _tables.reset(token)


def reusable(compute: Callable[_Arguments, pd.DataFrame]) -> Callable[_Arguments, pd.DataFrame]:
    parameters = signature(compute)

    @wraps(compute)
    def reuse(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> pd.DataFrame:
        if (tables := _tables.get()) is None:
            return compute(*arguments, **options)
        call = parameters.bind(*arguments, **options)
        call.apply_defaults()
        key = compute, *call.arguments.values()
        if key not in tables:
            tables[key] = compute(*arguments, **options)
        return tables[key].copy(deep=False)

    return reuse

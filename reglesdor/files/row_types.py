"""A table declared once, as a NamedTuple: each field gives a column's name, kind, description and default."""

from datetime import date, datetime
from functools import partial
from operator import attrgetter
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from reglesdor.files.cell_values import Column

Id = Annotated[str, "id"]  # a code of the program's own, never blank
Day = Annotated[datetime, "date"]  # at midnight

_KINDS = {str: "text", int: "int", float: "float", bool: "bool", datetime: "instant", date: "instant"}


class Table:
    """A field with a default came after the first format: a file that lacks it is read with that default."""

    def __init__(
        self, row: Any, key: tuple[str, ...], description: str = "", *, optional: bool = False
    ) -> None:
        self.optional = optional  # a file that lacks the table is read as having no such rows
        self.description = description
        self.names: tuple[str, ...] = row._fields
        self.columns = tuple(
            _column(name, hint) for name, hint in get_type_hints(row, include_extras=True).items()
        )
        self.defaults: dict[str, Any] = row._field_defaults
        self.key = attrgetter(*key)  # what identifies a row
        self.row = partial(tuple.__new__, row)  # from its values: `_make` without the cost of a Python call


def _column(name: str, hint: Any) -> Column:
    """From `type`, or `Annotated[type, description]` with a kind or an enum of categories in between."""
    held, *details, description = get_args(hint) if get_origin(hint) is Annotated else (hint, "")
    base, *nullable = get_args(held) or [held]
    kind = details[0] if details else _KINDS[base]
    values = () if isinstance(kind, str) else tuple(map(str, kind))
    return Column(name, ("category" if values else kind) + "?" * len(nullable), description, values)

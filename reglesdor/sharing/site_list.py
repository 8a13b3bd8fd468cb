"""Head office's list of sites."""

from typing import NamedTuple


class Site(NamedTuple):
    site: str
    headcount: int | None = None

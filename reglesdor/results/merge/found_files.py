"""A file that was found, on a disk or in a zip."""

from collections.abc import Callable
from typing import NamedTuple

from reglesdor.errors import UserError


class File(NamedTuple):
    name: str  # as the user would find it, with "/" between folders and inside a zip
    size: int
    read: Callable[[], bytes]

    @property
    def base_name(self) -> str:
        return self.name.rpartition("/")[2]


class Vanished(UserError):
    """It was there when its folder was listed: its laptop has probably replaced it since."""

"""What a reader lists when it cannot use part of a file."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.i18n import _


class Problem(NamedTuple):
    place: str  # a file, a cell, a card; "" for the whole of what was read
    reason: str

    @classmethod
    def in_file(cls, name: str, error: UserError) -> "Problem":
        """The error's text, less the file's name that it may begin with."""
        reason = re.sub(
            rf"^(?:{re.escape(name)}|{re.escape(PurePosixPath(name).name)})\s?[:,]\s", "", str(error)
        )
        return cls(name, reason if reason == str(error) else reason[:1].upper() + reason[1:])

    def __str__(self) -> str:
        return (
            _("{place} : {message}").format(place=self.place, message=self.reason)
            if self.place
            else self.reason
        )

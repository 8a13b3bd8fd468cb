"""What comes out of a pack file."""

import re
from dataclasses import dataclass, field
from pathlib import PurePath

from reglesdor.content import limits
from reglesdor.content.checks import ContentError
from reglesdor.content.unfinished import unreviewed
from reglesdor.files.problems import Problem
from reglesdor.game import Pack
from reglesdor.text import tidy


@dataclass(frozen=True)
class Reading:
    pack: Pack  # as much as could be read: playable only if there is no problem
    problems: list[Problem]
    notes: list[Problem] = field(default_factory=list)  # what was left aside, though the pack is whole

    @property
    def obstacles(self) -> list[Problem]:
        """The dashboard can import cards that are still to be reviewed; nothing else takes them."""
        return self.problems or [fault.problem() for fault in unreviewed(self.pack)]

    def playable(self, name: str) -> Pack:
        if self.obstacles:
            raise ContentError(name, self.obstacles)
        return self.pack


def title_from(name: str) -> str:
    """The title of a pack whose file gives none."""
    stem = re.sub(
        r"(?:\.(?:gift|aiken|moodle|txt|xml|toml|csv|xlsx|ods))+$", "", PurePath(name).stem, flags=re.I
    )
    return tidy(stem.replace("_", " "))[: limits.TITLE] or "Pack"

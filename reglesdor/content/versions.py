"""The earlier versions of packs or of boards, from which one can be brought back."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from pathlib import Path

from reglesdor.content import limits
from reglesdor.files.disk import MB, read_file, remove_file, remove_leftovers, write_file

# For each reason, so that a week of small edits does not push out a deleted pack.
MOST_KEPT = 20
MOST_BYTES = 100 * MB


class Reason(Enum):
    EDITED = "edited"
    REPLACED = "replaced"
    DELETED = "deleted"
    ABANDONED = "abandoned"


_NAME = re.compile(rf"(\d+)\.({'|'.join(each.value for each in Reason)})\.(.+)\.old")


@dataclass(frozen=True)
class Version:
    serial: int  # orders them, whatever the clock said
    reason: Reason
    key: str
    path: Path
    kept_at: datetime
    size: int

    def read(self) -> tuple[bytes, str]:
        return read_file(self.path, limits.FILE), self.key


@dataclass(frozen=True)
class Versions:
    folder: Path

    def newest_first(self) -> list[Version]:
        found = []
        for path in self.folder.glob("*.old"):
            if name := _NAME.fullmatch(path.name):
                with suppress(OSError):  # another window has just brought it back
                    status = path.stat()
                    at = datetime.fromtimestamp(status.st_mtime).astimezone()
                    found.append(Version(int(name[1]), Reason(name[2]), name[3], path, at, status.st_size))
        return sorted(found, key=lambda version: version.serial, reverse=True)

    def keep(self, key: str, data: bytes, reason: Reason) -> None:
        with suppress(OSError):  # write_file says what is wrong
            self.folder.mkdir(parents=True, exist_ok=True)
        remove_leftovers(self.folder)
        earlier = self.newest_first()
        if earlier and (earlier[0].reason, *earlier[0].read()) == (reason, data, key):
            return  # a save that keeps failing must not push the others out
        serial = earlier[0].serial + 1 if earlier else 1
        write_file(self.folder / f"{serial}.{reason.value}.{key}.old", data)
        size = len(data)
        for count, version in enumerate((each for each in earlier if each.reason is reason), 2):
            size += version.size
            if count > MOST_KEPT or size > MOST_BYTES:
                remove_file(version.path)

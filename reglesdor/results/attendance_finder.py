"""Attendance exports among files, folders and zips. It loads no pandas."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from reglesdor.errors import UserError
from reglesdor.files.disk import check_size
from reglesdor.files.problems import Problem
from reglesdor.files.tables import is_workbook, stream_sheets
from reglesdor.i18n import _
from reglesdor.people.attendance_file import LIMITS
from reglesdor.results.discovery import Export, File, Finder, Vanished

_TABLES = (".xlsx", ".xlsm", ".ods", ".xls", ".csv", ".tsv", ".txt")
# Hidden files, locks and read-me files. An .icloud one stands for a file that is missing.
_CLUTTER = re.compile(r"\..*(?<!\.icloud)|~\$.*|.*\.tmp|lisez-moi.*\.txt")


class AttendanceFinder(Finder):
    """`problems` lists what is passed over, but for results and the files that systems leave about."""

    def __init__(self) -> None:
        super().__init__()
        self._exports: list[Export] = []

    @property
    def exports(self) -> list[Export]:
        return list(self._exports)

    def add(self, file: File, depth: int = 0) -> None:
        base = file.base_name.lower()
        if _CLUTTER.fullmatch(base):
            return
        if base.endswith(".zip"):
            super().add(file, depth)
        elif base.endswith(_TABLES):
            self._exports.append(Export(file, {}))
        else:
            self.problems.append(Problem(file.name, _("Ce n’est pas un export des présences.")))

    def contents(self) -> Iterator[tuple[str, bytes]]:
        """One file at a time. `problems` is complete once they have all been asked for."""
        waiting = deque(self.exports)
        while waiting or (waiting := deque(self.look_again())):
            (file,) = waiting.popleft().files
            try:
                check_size(file.size, file.name, LIMITS.size)
                data = file.read()
            except Vanished:
                continue
            except UserError as error:
                self.problems.append(Problem.in_file(file.name, error))
                continue
            if not _holds_results(data):
                yield file.name, data


def _holds_results(data: bytes) -> bool:
    if is_workbook(data):
        with suppress(UserError):
            return {"sessions", "answers"} <= {sheet.name for sheet in stream_sheets(data, "", LIMITS, {})}
        return False
    titles, end, _rows = data[:4096].removeprefix(b"\xef\xbb\xbf").partition(b"\n")
    return bool(end) and titles.startswith((b"session_id;", b"wording;")) and b"staff_number" not in titles

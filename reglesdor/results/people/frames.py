"""Who came, in pandas."""

import warnings
from collections.abc import Iterable, Sequence
from os import PathLike

import pandas as pd

from reglesdor.attendance.presences import TABLE, read_attendance
from reglesdor.errors import UserError
from reglesdor.files.problems import Problem
from reglesdor.i18n import _
from reglesdor.paths import StrPath
from reglesdor.results.dataframes import frame_of
from reglesdor.results.people.finder import AttendanceFinder
from reglesdor.results.schema import SYNTHETIC_PREFIX

_LISTED = 10


def load_attendance(*files_or_folders: StrPath | Iterable[StrPath]) -> pd.DataFrame:
    """One row per person and session, from the attendance exports in these files, folders and zips.

    Each session is taken at its latest revision. What could not be used raises a warning, and is listed
    in `.attrs["problems"]`; if nothing could, UserError says why.
    """
    paths = [
        p for given in files_or_folders for p in ([given] if isinstance(given, str | PathLike) else given)
    ]
    finder = AttendanceFinder()
    finder.add_paths(paths)
    rows, notes, withdrawn = read_attendance(finder.contents())
    problems = [*finder.problems, *notes]
    if not rows and not withdrawn:
        title = _("Aucun export des présences utilisable dans : {paths}")
        raise UserError(_listing(title.format(paths=", ".join(map(str, paths[:5]))), problems))
    real = [row for row in rows if not row.session_id.startswith(SYNTHETIC_PREFIX)]
    if 0 < len(real) < len(rows):
        message = _("Présences fictives écartées, pour ne pas les mêler aux vraies : {n}.")
        problems.append(Problem("reglesdor demo", message.format(n=len(rows) - len(real))))
    frame = frame_of(TABLE, real or rows).drop(columns=["attendance_format", "withdrawn"])
    return _with_problems(frame, problems)


def _with_problems(frame: pd.DataFrame, problems: Sequence[Problem]) -> pd.DataFrame:
    # Plain values: pandas compares `attrs` when it joins frames, and writes them to Parquet as JSON.
    frame.attrs["problems"] = [{"source": source, "reason": reason} for source, reason in problems]
    if problems:
        title = _("Tout n’a pas été pris en compte. La liste entière est dans .attrs['problems'].")
        warnings.warn(_listing(title, problems), stacklevel=3)
    return frame


def _listing(title: str, problems: Sequence[Problem]) -> str:
    more = ["- …"] if len(problems) > _LISTED else []
    return "\n".join([title, *(f"- {problem}" for problem in problems[:_LISTED]), *more])

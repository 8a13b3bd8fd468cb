"""Who came, in pandas."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any

import pandas as pd

from reglesdor.errors import UserError
from reglesdor.files.choices import given_columns
from reglesdor.files.disk import read_file
from reglesdor.files.problems import Problem
from reglesdor.files.tables import Limits
from reglesdor.game import Kind
from reglesdor.i18n import _
from reglesdor.paths import StrPath
from reglesdor.people.attendance_file import MERGING_COLUMNS, TABLE, Presence, read_attendance
from reglesdor.people.matching import check_rows
from reglesdor.people.rules_told import told
from reglesdor.people.staff import STAFF, read_staff
from reglesdor.people.staff_report import Finding, Status
from reglesdor.results.attendance_finder import AttendanceFinder
from reglesdor.results.dataframes import frame_of
from reglesdor.results.discovery import flattened, listing
from reglesdor.store.games import SYNTHETIC_PREFIX

_LISTED = 10
_COMPARED = ["name", "staff_number", "date", "site", "rules_covered", "rules", "kind"]
_BY_RULE = ["name", "staff_number", "employer", "rule", "title", "date", "site", "trainer", "kind", "minutes"]
_BY_RULE += ["pack", "edition", "session_id"]
_FOUND: dict[str, Any] = {
    "status": pd.CategoricalDtype([status.value for status in Status]),
    "name": "str",
    "staff_number": "str",
    "site": "str",
    "detail": "str",
    "last_session": "datetime64[us]",
    "kind": pd.CategoricalDtype([kind.value for kind in Kind]),
    "rules_covered": "Int64",
    "rules": "Int64",
}


def load_attendance(*files_or_folders: StrPath | Iterable[StrPath]) -> pd.DataFrame:
    """One row per person and session, from the attendance exports in these files, folders and zips.

    Each session is taken at its latest revision. What could not be used raises a warning, and is listed
    in `.attrs["problems"]`; if nothing could, UserError says why.
    """
    paths = flattened(files_or_folders)
    finder = AttendanceFinder()
    finder.add_paths(paths)
    rows, notes, withdrawn = read_attendance(finder.contents())
    problems = [*finder.problems, *notes]
    if not rows and not withdrawn:
        title = _("Aucun export des présences utilisable dans : {paths}")
        raise UserError(listing(title.format(paths=", ".join(map(str, paths[:5]))), problems, _LISTED))
    real = [row for row in rows if not row.session_id.startswith(SYNTHETIC_PREFIX)]
    if 0 < len(real) < len(rows):
        message = _("Présences fictives écartées, pour ne pas les mêler aux vraies : {n}.")
        problems.append(Problem("reglesdor demo", message.format(n=len(rows) - len(real))))
    frame = frame_of(TABLE, real or rows).drop(columns=MERGING_COLUMNS)
    frame["employer"] = frame["employer"].mask(frame["employer"] == "")  # nobody said
    frame["covered"] = frame["covered"].mask(frame["covered"] == "")  # an older export
    return _with_problems(frame, problems)


def attendance_by_rule(attendance: pd.DataFrame) -> pd.DataFrame:
    """One row per person, session and rule covered, from what `load_attendance` gave, or some of its rows.

    `minutes` is the length of the whole session. What the export does not hold is missing: a session from
    an export that did not name its rules has one row, with no `rule`.
    """
    copied = [name for name in _BY_RULE if name not in ("rule", "title", "minutes")]
    _check_columns(attendance, [*copied, "rules_covered", "covered", "seconds"])
    sessions = zip(attendance["covered"].fillna(""), attendance["rules_covered"], strict=True)
    found = [(position, *rule) for position, session in enumerate(sessions) for rule in told(*session)]
    rules = pd.DataFrame(found, columns=["position", "rule", "title"])
    rules = rules.astype({"position": "int64", "rule": "Int64", "title": "str"})
    frame = attendance.iloc[rules["position"]].reset_index(drop=True)
    return frame.assign(
        rule=rules["rule"],
        title=rules["title"].mask(rules["title"] == ""),
        trainer=frame["trainer"].mask(frame["trainer"] == ""),
        minutes=frame["seconds"].astype("float64") / 60,
        edition=frame["edition"].astype("Int64").mask(frame["edition"] == 0),
    )[_BY_RULE]


def _check_columns(attendance: object, needed: Sequence[str]) -> None:
    if not isinstance(attendance, pd.DataFrame) or not set(needed) <= set(attendance):
        message = _("Donnez d’abord le tableau de load_attendance, avec ses colonnes {columns}.")
        raise UserError(message.format(columns=", ".join(needed)))


def match_staff(
    attendance: pd.DataFrame,
    staff_file: StrPath,
    columns: Mapping[str, str | int] | None = None,
    *,
    encoding: str = "",
) -> pd.DataFrame:
    """One row per person of a staff list, with its other columns as text, and per participant not on it.

    `attendance` is what `load_attendance` gave, or some of its rows. `status` is present, doubtful, absent
    or unlisted. `columns` designates the list's by heading or letter: {"full": "Qui", "number": "C"}.
    A CSV file's `encoding` is detected unless it is given.
    """
    _check_columns(attendance, _COMPARED)
    if not isinstance(staff_file, str | PathLike):
        raise UserError(_("Donnez le chemin du fichier du personnel, et non un tableau déjà lu."))
    choices = given_columns(columns, STAFF, encoding)
    listed = read_staff(read_file(staff_file, Limits.size), str(staff_file), choices)
    listed.check_settled(str(staff_file), choices.option)
    texts = attendance.reindex(columns=[*_COMPARED, "pack", "covered"]).astype(object)
    texts = texts.where(texts.notna(), "")
    rows = [
        Presence(name, number, day.date(), site, "", pack, count, rules, "", 0, kind=kind, covered=covered)
        for name, number, day, site, count, rules, kind, pack, covered in texts.to_numpy()
    ]
    check = check_rows(listed, rows, ())
    types = _FOUND | dict.fromkeys(check.other_headings(_FOUND), "str")
    found = [(*_cells(finding), *check.other_cells(finding)) for finding in check.findings]
    return _with_problems(pd.DataFrame(found, columns=list(types)).astype(types), check.notes)


def _cells(finding: Finding) -> tuple[object, ...]:
    who = finding.status.value, finding.person.name, finding.person.staff_number, finding.site
    return *who, finding.detail, *(finding.reached or (None,) * 4)


def _with_problems(frame: pd.DataFrame, problems: Sequence[Problem]) -> pd.DataFrame:
    # Plain values: pandas compares `attrs` when it joins frames, and writes them to Parquet as JSON.
    frame.attrs["problems"] = [{"source": source, "reason": reason} for source, reason in problems]
    if problems:
        title = _("Tout n’a pas été pris en compte. La liste entière est dans .attrs['problems'].")
        warnings.warn(listing(title, problems, _LISTED), stacklevel=3)
    return frame

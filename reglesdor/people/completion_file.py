"""An LMS's download: who finished a refresher, and on which day. No e-mail address is taken from it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.files import row_types
from reglesdor.files.choices import Choice, Choices
from reglesdor.files.headings import HINT, Kind
from reglesdor.files.mapping import lay_out
from reglesdor.files.problems import Problem
from reglesdor.files.rows import Record, Rows, check_settled, read_rows
from reglesdor.files.tables import Sheet, cell_text, column_letter, read_sheets
from reglesdor.i18n import _
from reglesdor.people import staff
from reglesdor.people.person import Person
from reglesdor.text import fold

_MOODLE_STATUSES = {"termine", "pas termine", "completed", "not completed"}
_FINISHED = {
    *("termine", "terminee", "acheve", "achevee", "complete", "completee", "reussi", "reussie", "valide"),
    *("validee", "oui", "vrai", "completed", "finished", "passed", "done", "yes", "true"),
}
_UNFINISHED = {"", "en cours", "inscrit", "faux", "incomplete", "in progress", "started", "enrolled", "false"}
_NEGATIONS = {"pas", "non", "echec", "echoue", "not", "no", "failed"}
_SCORM_REPORTS = {"tentative", "dernier acces le"}, {"attempt", "last accessed on"}
# In a heading, they tell that the file's dates have the day first.
_FRENCH = {"nom", "prenom", "matricule", "apprenant", "courriel"}

_HEADINGS = {
    "last": staff.HEADINGS["last"],
    "first": staff.HEADINGS["first"],
    "full": (*staff.HEADINGS["full"], "apprenant", "nom de l’apprenant", "learner", "learner name"),
    # An LMS's « Identifiant » is a login.
    "number": tuple(each for each in staff.HEADINGS["number"] if not each.startswith("identifiant")),
    "status": ("statut", "état", "statut d’achèvement", "status", "completion status"),
    "date": (
        *("date d’achèvement", "date de complétion", "date de réussite", "terminé le", "achevé le"),
        *("completion date", "date completed", "completed on", "completed at"),
    ),
}
_FOREIGN = (
    "cours",
    "course",
    "formation",
    "module",
    "manager",
    "responsable",
    "utilisateur",
    "mail",
    "email",
)


def _labels() -> dict[str, str]:
    return {
        "full": _("Nom et prénom"),
        "last": _("Nom"),
        "first": _("Prénom"),
        "number": _("Matricule"),
        "status": _("Terminé ou non"),
        "date": _("Date d’achèvement"),
    }


COMPLETIONS = Kind(
    "completions", _HEADINGS, _labels, _FOREIGN, needed=[("full", "last", "number"), ("date",)]
)


class Completion(NamedTuple):
    person: Person
    day: date


class Reading(NamedTuple):
    completions: list[Completion]
    rows: Rows
    activities: dict[str, str]  # of a Moodle file: each one's title, by its column's letter
    misdated: list[Problem]  # such a row casts doubt on the other dates, so it stops the import
    two_way_date: str = ""  # one of them, if they may all have the month first and nobody has said

    @property
    def needs_activity(self) -> bool:
        return bool(self.activities) and not any("status" in each.keys.values() for each in self.rows.layouts)

    @property
    def caveat(self) -> str:
        titles = {fold(title) for layout in self.rows.layouts for title in layout.titles}
        if not any(report <= titles for report in _SCORM_REPORTS):
            return ""
        return _(
            "Ce rapport SCORM de Moodle ne dit pas qui a terminé. "
            "Téléchargez plutôt le rapport « Achèvement d’activité » du cours."
        )

    @property
    def date_question(self) -> str:
        question = _("Dans « {date} », est-ce le jour ou le mois qui vient en premier ?")
        return question.format(date=self.two_way_date)

    def check_settled(self, name: str, choices: Choices) -> None:
        """Where there is no screen to ask on."""
        if self.caveat and "date" not in choices.named:
            raise UserError(str(Problem(name, self.caveat)))
        if self.needs_activity:
            question = _("Quelle activité est le rappel ? Ajoutez l’une de ces options :")
            options = (f"  {choices.option('status', at)}  {title}" for at, title in self.activities.items())
            raise UserError("\n".join([str(Problem(name, question)), *options]))
        if self.activities and any(layout.missing for layout in self.rows.layouts):
            raise nobody_finished(name)  # an empty last column is not read
        check_settled(self.rows.layouts, COMPLETIONS, choices, name)
        if self.two_way_date:
            advice = _("Ajoutez --dates day-first ou --dates month-first.")
            raise UserError(f"{Problem(name, self.date_question)} {advice}")
        if self.misdated:
            advice = _("Corrigez ces dates, ou écartez une ligne avec {option}.")
            lines = *map(str, self.misdated), advice.format(option=choices.option("skip", "N"))
            raise UserError("\n".join(lines))


def nobody_finished(name: str) -> UserError:
    return UserError(_("{name} : on n’y trouve aucun rappel terminé, avec sa date.").format(name=name))


def read_completions(
    data: bytes, name: str, choices: Choices | None = None, month_first: bool | None = None
) -> Reading:
    """In a Moodle file with several activities, `choices` names one as the column of the `status`."""
    choices, activities = choices or Choices(), {}
    for sheet in read_sheets(data, name, headings=_HEADINGS, encoding=choices.encoding):
        row, columns = _moodle_activities(sheet)
        if columns:
            activities = {column_letter(index): cell_text(sheet.rows[row - 1][index]) for index in columns}
            choices = _for_moodle(sheet, row, columns, choices)
            break
    reader = _Reader(bool(month_first))
    rows = read_rows(data, name, COMPLETIONS, choices, reader.take)
    words = {word for layout in rows.layouts for title in layout.titles for word in fold(title).split()}
    is_known = month_first is not None or words & _FRENCH or reader.has_date_cells
    two_way_date = "" if is_known else _two_way_date(reader.dates)
    return Reading(reader.completions, rows, activities, reader.misdated, two_way_date)


def _two_way_date(dates: Sequence[str]) -> str:
    if not all(_day(text, month_first=True) for text in dates):
        return ""
    return next((text for text in dates if _day(text, month_first=True) != _day(text, month_first=False)), "")


def _moodle_activities(sheet: Sheet) -> tuple[int, list[int]]:
    """The row of headings, which leaves the names untitled, and the columns that hold a status."""
    rows = [list(map(cell_text, cells)) for cells in sheet.rows]
    row = next((number for number, cells in enumerate(rows, 1) if any(cells[1:])), 0)
    if not row or rows[row - 1][0]:
        return 0, []
    titled = (index for index, title in enumerate(rows[row - 1]) if title)
    return row, [
        index for index in titled if any(_bare(cells[index]) in _MOODLE_STATUSES for cells in rows[row:])
    ]


def _for_moodle(sheet: Sheet, row: int, activities: Sequence[int], choices: Choices) -> Choices:
    """An activity's date is in the next column. Its title means nothing, whatever it may look like."""
    choices = replace(choices, remembered={}, by_sheet={sheet.name: Choice(row)})
    found = lay_out(sheet, COMPLETIONS, choices).keys
    named = {index: key for index, key in found.items() if key in choices.named}
    keys = dict.fromkeys(range(len(sheet.rows[0])), "") | {0: "full"}
    chosen = [index for index, key in named.items() if key == "status"] or activities
    if len(chosen) == 1 and chosen[0] in activities:
        keys |= {chosen[0]: "status", chosen[0] + 1: "date"}
    keys |= {index: key for index, key in named.items() if key != "status"}
    return replace(choices, by_sheet={sheet.name: Choice(row, keys)})


def _bare(status: str) -> str:
    return fold(HINT.sub("", status))


class _Reader:
    def __init__(self, month_first: bool) -> None:
        self._month_first = month_first
        self.dates: list[str] = []  # of those who finished, as written
        self.has_date_cells = False  # beside which a spreadsheet may have left as text those it misread
        self.completions: list[Completion] = []
        self.misdated: list[Problem] = []
        self._numbered: set[tuple[str, date]] = set()

    def take(self, record: Record) -> str:
        """Adds the row's completion, or says why not."""
        if reason := _unfinished(record):
            return reason
        cells = {key: text for key, text in record.cells.items() if "@" not in text}
        name = cells.get("full") or f"{cells.get('first', '')} {cells.get('last', '')}"
        try:
            person = Person.typed(name, cells.get("number", ""))
        except UserError as error:
            return str(error)
        if not person.words and not person.number:
            return _("ni nom ni matricule (une adresse de courriel n’est pas conservée).")
        written = cells.get("date", "")[:40]
        cell = {key: record.row[index] for index, key in record.layout.keys.items()}["date"]
        if isinstance(cell, date):
            written, self.has_date_cells = cell.isoformat(), True
        self.dates.append(written)
        if not (day := _day(written, self._month_first)):
            like = "03/31/2026" if self._month_first else _("31/03/2026 ou 2026-03-31")
            reason = _("« {text} » n’est pas une date passée, écrite comme {like}.")
            reason = reason.format(text=written, like=like)
            self.misdated.append(Problem(record.place, reason))
            return reason
        if person.number and (person.bare_number, day) in self._numbered:
            return _("même matricule et même jour qu’une ligne précédente.")
        self._numbered.add((person.bare_number, day))
        self.completions.append(Completion(person, day))
        return ""


def _unfinished(record: Record) -> str:
    """With no column for the status, the date of completion tells. The user may vouch for an unknown word."""
    status = record.cells.get("status")
    if status is None:
        return "" if fold(record.cells["date"]) else _("n’a pas terminé.")
    if _bare(status) in _UNFINISHED or not _NEGATIONS.isdisjoint(fold(status).split()):
        return _("n’a pas terminé.")
    if _bare(status) in _FINISHED or record.kept_by_user:
        return ""
    return _("statut inconnu : « {status} ».").format(status=status[:40])


def _day(text: str, month_first: bool) -> date | None:
    try:
        if figures := row_types.DAY_FIRST.match(text):  # the time may be written in any way
            text = figures.expand(r"\2/\1/\3" if month_first else r"\1/\2/\3")
        moment = row_types.instant(text)
    except row_types.BAD_CELL:
        return None
    day = (moment.astimezone() if moment.tzinfo else moment).date()
    tomorrow = date.today() + timedelta(days=1)  # which has begun in other time zones
    return day if date(2000, 1, 1) <= day <= tomorrow else None

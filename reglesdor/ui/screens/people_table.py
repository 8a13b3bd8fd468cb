"""The one table of a group's names and staff numbers, before the game and after it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import ipywidgets
from markupsafe import Markup

from reglesdor.errors import UserError
from reglesdor.i18n import _, ngettext
from reglesdor.people.matching import likely_same
from reglesdor.people.pasted_list import NUMBER, person_in, read_people
from reglesdor.people.person import Person
from reglesdor.people.records import Participant
from reglesdor.people.staff import STAFF
from reglesdor.ui import widgets
from reglesdor.ui.markup import prose
from reglesdor.ui.table_review import ColumnMenus, tally_html
from reglesdor.ui.window import Window

_NO_TEAM = -1


@dataclass(eq=False)
class _Line:
    name: ipywidgets.Text
    number: ipywidgets.Text
    team: ipywidgets.Dropdown | None
    box: ipywidgets.Box
    checked: bool  # known not to be somebody who is already there

    @property
    def person(self) -> Person:
        return Person(self.name.value.strip(), self.number.value.strip())

    @property
    def seat(self) -> int | None:
        return self.team.value if self.team and self.team.value != _NO_TEAM else None


def _same_row(one: Person, other: Person) -> bool:
    """Read with a column more or less, one holds all that the other does."""
    first, second = ({*each.words, each.number} - {""} for each in (one, other))
    return first <= second or second <= first


class PeopleTable:
    """Calls `changed` after each edit. A likely duplicate is left out of `present` until she has answered."""

    def __init__(
        self,
        window: Window,
        present: Sequence[Participant],
        teams: Sequence[str] = (),
        changed: Callable[[], object] = lambda: None,
    ) -> None:
        self._window, self._teams, self._changed = window, teams, changed
        self._lines = [self._line(*each, checked=True) for each in present]
        self._pasted = ""
        self._batch: dict[_Line, Person] = {}  # the last paste's lines, as they were read
        self._filling = False
        self.actions = widgets.row()  # for its owner's buttons, right under the names
        self._count, self._table, self._questions = widgets.html(), widgets.column(), widgets.column()
        self._tally, self._columns = widgets.html(), widgets.column()
        hint = _(
            "Une personne par ligne, avec ou sans matricule. "
            "Un copier-coller d’Excel ou d’un e-mail convient."
        )
        self.paste_box = widgets.text_area(_("Liste des participants"), rows=4, placeholder=hint)
        add = window.button(_("Ajouter à la liste"), self._paste, "rd-small")
        self.widget = widgets.row(
            widgets.column(self._count, self._table, self.actions, classes="rd-people-table"),
            widgets.column(self._questions, self.paste_box, widgets.row(add), self._tally, self._columns),
            classes="rd-people",
        )
        self._show()

    @property
    def present(self) -> list[Participant]:
        lines = (line for line in self._lines if str(line.person) and not self._twin(line))
        return [Participant(Person.typed(line.name.value, line.number.value), line.seat) for line in lines]

    def settle(self) -> bool:
        """Take in what is still in the paste box. False if there is something to look at first."""
        if self.paste_box.value.strip():
            return self._paste() and not self._questions.children
        if self._questions.children:
            raise UserError(_("Dites d’abord s’il s’agit de la même personne."))
        return True

    def _line(self, person: Person, seat: int | None = None, *, checked: bool = False) -> _Line:
        name, number = (
            widgets.text_field(label, value, placeholder=label, continuous_update=False)
            for label, value in ((_("Nom"), person.name), (_("Matricule"), person.staff_number))
        )
        options = [(_("Sans équipe"), _NO_TEAM), *((team, index) for index, team in enumerate(self._teams))]
        team = widgets.dropdown(_("Équipe"), options, seat) if self._teams else None
        line = _Line(name, number, team, widgets.row(classes="rd-people-line"), checked)
        fields = [name, number, *([team] if team else [])]
        self._window.on_change(name, lambda _value: self._named(line))
        for field in fields[1:]:
            self._window.on_change(field, lambda _value: self._edited())
        remove = self._window.button(_("Retirer"), partial(self._remove, line), "rd-small rd-quiet")
        line.box.children = (*fields, remove)
        return line

    def _named(self, line: _Line) -> None:
        """« Zoé Tardy 00999 » is read as it would be in a paste."""
        try:
            if not line.number.value.strip() and NUMBER.search(line.name.value):
                person = person_in(line.name.value)
                line.number.value, line.name.value = person.staff_number, person.name
        finally:
            self._edited()

    def _paste(self) -> bool:
        if not self.paste_box.value.strip():
            raise UserError(_("Collez d’abord une liste de noms."))
        read_people(self.paste_box.value)  # a refusal leaves the last paste as it is
        self._pasted, self._batch = self.paste_box.value, {}
        self._menus = ColumnMenus(self._window, STAFF, self._read)
        widgets.replace(self._columns, [self._menus.widget])
        self.paste_box.value = ""
        return self._read()

    def _read(self) -> bool:
        """Again whenever a column's menu changes. True if nothing was left out or in doubt."""
        people, tally, layouts = read_people(self._pasted, self._menus.choices)
        fresh = self._replace_batch(people)
        spare = [line for line in self._lines if not str(line.person)]
        self._lines = [*(line for line in self._lines if line not in spare), *fresh, *spare[-1:]]
        widgets.set_html(self._tally, tally_html(tally))
        self._menus.show(layouts)
        self._menus.remember()
        self._edited()
        return not tally.left_out and not self._menus.undecided

    def _replace_batch(self, people: Sequence[Person]) -> list[_Line]:
        """The lines to add. What she typed, seated or removed stays so, on the line of the same person."""
        before, self._batch, fresh = dict(self._batch), {}, []
        for person in people:
            line = next((each for each, read in before.items() if _same_row(read, person)), None)
            if line is None:
                line = self._line(person)
                fresh.append(line)
            elif (read := before.pop(line)) and line in self._lines:
                self._filling = True
                if line.person.staff_number == read.staff_number:
                    line.number.value = person.staff_number
                if line.person.name == read.name:
                    line.name.value = person.name
                self._filling = False
            self._batch[line] = person
        unedited = [line for line, read in before.items() if line.person == read]
        self._lines = [line for line in self._lines if line not in unedited]
        return fresh

    def _twin(self, line: _Line) -> _Line | None:
        above = [] if line.checked else self._lines[: self._lines.index(line)]
        alike = [other for other in above if likely_same(line.person, other.person)]
        return min(alike, key=lambda other: not line.person.may_be(other.person), default=None)

    def _remove(self, line: _Line) -> None:
        self._lines.remove(line)
        self._edited()

    def _merge(self, line: _Line, twin: _Line) -> None:
        self._filling = True
        twin.name.value = twin.name.value or line.name.value
        twin.number.value = twin.number.value or line.number.value
        self._filling = False
        self._remove(line)

    def _keep(self, line: _Line) -> None:
        line.checked = True
        self._edited()

    def _edited(self) -> None:
        if not self._filling:
            self._show()
            self._changed()

    def _show(self) -> None:
        if not self._lines or str(self._lines[-1].person):
            self._lines.append(self._line(Person("")))
        twins = {line: twin for line in self._lines if (twin := self._twin(line))}
        for line in self._lines:
            widgets.set_class(line.box, "rd-people-doubt", line in twins)
            widgets.set_class(line.box, "rd-people-spare", not str(line.person))
        widgets.replace(self._table, [line.box for line in self._lines])
        widgets.replace(self._questions, [self._question(*pair) for pair in list(twins.items())[:1]])
        count = sum(bool(str(line.person)) for line in self._lines) - len(twins)
        said = ngettext("{n} personne", "{n} personnes", count).format(n=count)
        advice = (
            _("et {n} à confirmer").format(n=len(twins))
            if twins
            else _("Un retardataire s’ajoute sur la ligne vide.")
        )
        heading = Markup("<p role='status'><b>{}</b> <span class='rd-muted'>{}</span></p>")
        widgets.set_html(self._count, heading.format(said, advice if count else ""))

    def _question(self, line: _Line, twin: _Line) -> ipywidgets.Box:
        text = _("« {new} » ressemble à « {old} ». Est-ce la même personne ?")
        answers = widgets.row(
            self._window.button(_("Oui, la même"), partial(self._merge, line, twin), "rd-small"),
            self._window.button(_("Non, une autre"), partial(self._keep, line), "rd-small"),
        )
        said = widgets.html(prose(text.format(new=line.person, old=twin.person)))
        return widgets.column(said, answers, classes="rd-note")

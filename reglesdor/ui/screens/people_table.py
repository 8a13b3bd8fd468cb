"""The one table of a group's names and staff numbers, before the game and after it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import ipywidgets
from markupsafe import Markup

from reglesdor.errors import UserError
from reglesdor.files.choices import Choices
from reglesdor.i18n import _, ngettext
from reglesdor.people.matching import likely_same, same_name
from reglesdor.people.pasted_list import name_and_number, plainly_listed
from reglesdor.people.person import Person
from reglesdor.people.records import Participant, met_at
from reglesdor.store import Setting
from reglesdor.text import tidy
from reglesdor.ui import widgets
from reglesdor.ui.markup import prose
from reglesdor.ui.screens.people_ticking import AlreadyMet, person_fields, review_paste
from reglesdor.ui.window import Window

_NO_TEAM = -1


@dataclass(eq=False)
class _Line:
    name: ipywidgets.Text
    number: ipywidgets.Text
    employer: ipywidgets.Text
    team: ipywidgets.Dropdown | None
    box: ipywidgets.Box
    checked: bool  # known not to be somebody who is already there

    @property
    def person(self) -> Person:
        return Person(self.name.value.strip(), self.number.value.strip())

    @property
    def seat(self) -> int | None:
        return self.team.value if self.team and self.team.value != _NO_TEAM else None


class PeopleTable:
    """Calls `changed` after each edit. Those who already came to `site` are offered to tick."""

    def __init__(
        self,
        window: Window,
        present: Sequence[Participant],
        teams: Sequence[str] = (),
        changed: Callable[[], object] = lambda: None,
        site: str = "",
    ) -> None:
        self._window, self._teams, self._changed = window, teams, changed
        self._lines = [self._line(*each, checked=True) for each in present]
        self._filling = False
        self.actions = widgets.row()  # for its owner's buttons, right under the names
        self._count, self._table, self._questions = widgets.html(), widgets.column(), widgets.column()
        met = met_at(window.store, site)
        self._met = AlreadyMet(window, site, met, self._tick) if met else None
        hint = _(
            "Une personne par ligne, avec ou sans matricule ; "
            "des lignes d’Excel ; ou les destinataires d’un e-mail."
        )
        self.paste_box = widgets.text_area(_("Liste des participants"), rows=3, placeholder=hint)
        add = window.button(_("Ajouter à la liste"), self._paste, "rd-small")
        offered = [self._met.widget] if self._met else []
        self._lists = widgets.row(
            widgets.column(self._count, self._table, self.actions, classes="rd-people-table"),
            widgets.column(self._questions, *offered, self.paste_box, widgets.row(add)),
            classes="rd-people",
        )
        self._review = widgets.column()
        self.widget = widgets.column(self._review, self._lists)
        self._show_review(None)
        self._show()

    @property
    def present(self) -> list[Participant]:
        """A look-alike counts until she says that it is the same person, less a number that is taken."""
        present: list[Participant] = []
        numbers = set()
        for line in self._lines:
            person = Person.typed(line.name.value, line.number.value, line.employer.value)
            if person.number in numbers and not line.checked:
                if any(same_name(person, each.person) and person.may_be(each.person) for each in present):
                    continue  # the same name and number: she is there already
                person = replace(person, staff_number="")
            if person.number:
                numbers.add(person.number)
            if str(person):
                present.append(Participant(person, line.seat))
        return present

    def take_paste(self) -> bool:
        """Take in what is still in the paste box. False if its lines must be ticked first."""
        return not self.paste_box.value.strip() or self._paste()

    def settle(self) -> bool:
        """False if there is something to look at first, such as a paste that she has yet to see as people."""
        if self.paste_box.value.strip():
            self._paste()
            return False
        if self._questions.children:
            raise UserError(_("Dites d’abord s’il s’agit de la même personne."))
        return True

    def _line(self, person: Person, seat: int | None = None, *, checked: bool = False) -> _Line:
        name, number, employer = person_fields(person)
        options = [(_("Sans équipe"), _NO_TEAM), *((team, index) for index, team in enumerate(self._teams))]
        team = widgets.dropdown(_("Équipe"), options, seat) if self._teams else None
        line = _Line(name, number, employer, team, widgets.row(classes="rd-people-line"), checked)
        fields = [name, number, employer, *([team] if team else [])]
        self._window.on_change(name, lambda _value: self._named(line))
        for field in fields[1:]:
            self._window.on_change(field, lambda _value: self._edited())
        remove = self._window.button(_("Retirer"), partial(self._remove, line), "rd-small rd-quiet")
        line.box.children = (*fields, remove)
        return line

    def _named(self, line: _Line) -> None:
        """« Zoé Tardy 00999 » is read as it would be in a paste."""
        person = name_and_number(line.name.value)
        if person.staff_number and not line.number.value.strip():
            line.number.value, line.name.value = person.staff_number, person.name
        self._edited()

    def _tick(self, person: Person, there: bool) -> None:
        if there:
            self._add([person])
        else:
            self._lines = [line for line in self._lines if line.person != person]
            self._edited()

    def _paste(self) -> bool:
        if not tidy(text := self.paste_box.value):
            raise UserError(_("Collez d’abord une liste de noms."))
        if self._review.children:
            raise UserError(_("Cochez d’abord les présents dans la liste collée."))
        people = plainly_listed(text, Choices(remembered=self._window.store.setting(Setting.COLUMNS, {})))
        if people:
            self._reviewed(people)
        else:
            self._show_review(review_paste(self._window, text, self._reviewed))
        return bool(people)

    def _show_review(self, review: ipywidgets.Box | None) -> None:
        """The text stays in its box meanwhile, so that a form's draft keeps it."""
        widgets.replace(self._review, [review] if review else [])
        widgets.show(self._review, review is not None)
        widgets.show(self._lists, review is None)

    def _reviewed(self, people: Sequence[Person] | None) -> None:
        self._show_review(None)
        if people is not None:
            self.paste_box.value = ""
            self._add(people)

    def _add(self, people: Sequence[Person]) -> None:
        lines = [line for line in self._lines if str(line.person)]
        spare = [line for line in self._lines if line not in lines]
        self._lines = [*lines, *map(self._line, people), *spare[-1:]]
        self._edited()

    def _twin(self, line: _Line) -> _Line | None:
        above = [] if line.checked else self._lines[: self._lines.index(line)]
        alike = [other for other in above if likely_same(line.person, other.person)]
        return min(alike, key=lambda other: not line.person.may_be(other.person), default=None)

    def _remove(self, line: _Line) -> None:
        self._lines = [each for each in self._lines if each is not line]
        self._edited()

    def _merge(self, line: _Line, twin: _Line) -> None:
        self._filling = True
        twin.name.value = twin.name.value or line.name.value
        twin.number.value = twin.number.value or line.number.value
        twin.employer.value = twin.employer.value or line.employer.value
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
        if self._met:
            self._met.show([line.person for line in self._lines])
        count = sum(bool(str(line.person)) for line in self._lines)
        said = ngettext("{n} personne", "{n} personnes", count).format(n=count)
        advice = (
            _("dont {n} à confirmer").format(n=len(twins))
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

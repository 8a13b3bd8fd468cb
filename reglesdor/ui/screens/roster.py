"""From a list of people to balanced teams, for the set-up screen. Names stay on the page only meanwhile."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

import ipywidgets
from markupsafe import Markup

from reglesdor.errors import UserError
from reglesdor.game.play import PLAYER_COUNTS, TEAM_SIZES
from reglesdor.i18n import _, labels
from reglesdor.palette import TEAM_COLOURS, text_on
from reglesdor.people import retention
from reglesdor.people.person import Person
from reglesdor.people.records import Participant, check_teams, deal_teams, team_counts
from reglesdor.sharing.folders import names_folder
from reglesdor.ui import widgets
from reglesdor.ui.screens.people_table import PeopleTable
from reglesdor.ui.window import Window


def names_kept(window: Window) -> str:
    months = retention.months(window.store)
    kept = (
        _("Ils sont effacés de cet ordinateur après {n} mois.").format(n=months)
        if months
        else _("Ils restent sur cet ordinateur jusqu’à ce qu’on les efface.")
    )
    sent = _("Ils sont aussi envoyés dans le dossier des présences de l’entreprise.")
    return f"{kept} {sent}" if names_folder(window.store) else kept


def privacy_notice(window: Window, on_accept: Callable[[], object]) -> ipywidgets.Box:
    """What comes before any name: the single window may be on the projector."""
    words = Markup("<h3>{}</h3><p>{} {} {}</p><p class='rd-note'><b>{}</b> {}</p>").format(
        _("À dire aux participants"),
        _(
            "Les noms et les matricules sont facultatifs. Ils servent seulement à savoir qui a suivi la "
            "sensibilisation : les points sont ceux des équipes, et personne n’est noté."
        ),
        names_kept(window),
        _("Chacun peut demander à l’animateur ou aux RH de consulter, corriger ou effacer le sien."),
        _("Les noms vont s’afficher dans cette fenêtre."),
        _("Si elle est projetée, coupez d’abord l’image du projecteur."),
    )
    accept = window.button(_("Rien n’est projeté : afficher les noms"), on_accept)
    return widgets.column(widgets.html(words, "rd-people-notice"), widgets.row(accept))


def team_heading(seat: int, name: str) -> Markup:
    colour = TEAM_COLOURS[seat]
    heading = Markup("<h3 class='rd-people-team' style='background:{};color:{}'>{}</h3>")
    return heading.format(colour, text_on(colour), name)


class Roster:
    """Calls `on_teams` with each team's people, once their names have left the page."""

    def __init__(
        self,
        window: Window,
        on_teams: Callable[[list[list[Person]]], object],
        noted: Sequence[Sequence[Person]] = (),
        team_names: Sequence[str] = (),
        site: str = "",
    ) -> None:
        self.widget = widgets.column(classes="rd-roster")
        self._window, self._on_teams, self._site = window, on_teams, site
        present = [Participant(person, seat) for seat, team in enumerate(noted) for person in team]
        notice = privacy_notice(window, partial(self._ask, present, team_names if present else ()))
        widgets.replace(self.widget, [notice])

    def _ask(self, present: Sequence[Participant], team_names: Sequence[str] = ()) -> None:
        table, button = PeopleTable(self._window, present, team_names, site=self._site), self._window.button

        def deal() -> None:
            if table.take_paste() and table.settle():  # the teams show who was entered
                self._deal([each.person for each in table.present])

        def keep() -> None:
            if table.settle():
                self._confirm(_seated(table.present, team_names))

        if team_names:
            actions = [
                button(_("Garder ces équipes"), keep, "rd-main"),
                button(_("Refaire les équipes"), deal),
            ]
        else:
            actions = [button(_("Former les équipes"), deal, "rd-main")]
        widgets.replace(table.actions, actions)
        widgets.replace(self.widget, [table.widget])

    def _deal(self, everyone: list[Person], count: int | None = None) -> None:
        teams, button = deal_teams(everyone, Random(), count), self._window.button
        counts = [
            button(
                labels.teams(each),
                partial(self._deal, everyone, each),
                "rd-small rd-selected" if each == len(teams) else "rd-small",
            )
            for each in team_counts(len(everyone))
        ]
        again = button(_("Mélanger"), partial(self._deal, everyone, len(teams)), "rd-small rd-repeatable")
        actions = widgets.row(
            button(_("Garder ces équipes"), partial(self._confirm, teams), "rd-main"),
            button(
                _("Corriger la liste"),
                partial(self._ask, [Participant(each, None) for each in everyone]),
                "rd-quiet",
            ),
        )
        advice = widgets.html(_("Annoncez les équipes maintenant : les noms vont disparaître."), "rd-muted")
        large = max(map(len, teams)) > max(PLAYER_COUNTS)
        caveat = [widgets.html(labels.large_teams_notice(), "rd-note")] if large else []
        widgets.replace(
            self.widget,
            [
                widgets.row(*counts, again, advice, classes="rd-middle"),
                widgets.html(_lineup(teams)),
                *caveat,
                actions,
            ],
        )

    def _confirm(self, teams: list[list[Person]]) -> None:
        widgets.replace(self.widget, [])
        self._on_teams(teams)


def _seated(present: Sequence[Participant], team_names: Sequence[str]) -> list[list[Person]]:
    """A latecomer for whom no team was chosen joins the smallest."""
    teams = [[each.person for each in present if each.seat == seat] for seat in range(len(team_names))]
    for person in (each.person for each in present if each.seat is None):
        smallest = min(teams, key=len)
        if len(smallest) >= max(TEAM_SIZES):
            message = _("Il n’y a plus de place pour {name} : chaque équipe compte déjà 8 joueurs.")
            raise UserError(message.format(name=person))
        smallest.append(person)
    check_teams(team_names, teams, [each.person for each in present])
    return teams


def _lineup(teams: Sequence[Sequence[Person]]) -> Markup:
    def team(seat: int, members: Sequence[Person]) -> Markup:
        line = Markup("<li>{} <span class='rd-muted'>{}</span></li>")
        lines = Markup().join(line.format(person.name, person.staff_number) for person in members)
        heading = team_heading(seat, _("Équipe {number}").format(number=seat + 1))
        return Markup("<div>{}<ul>{}</ul></div>").format(heading, lines)

    return Markup("<div class='rd-lineup'>{}</div>").format(
        Markup().join(map(team, range(len(teams)), teams))
    )

"""« Jouer »: the teams, the place, the pack. No field has to be filled."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content import load_board
from reglesdor.files.disk import hazard
from reglesdor.game import Board, Kind, Setup
from reglesdor.game.play import DURATION
from reglesdor.i18n import LANGUAGES, _, formatting, language
from reglesdor.people.person import Person
from reglesdor.people.records import participants, set_participants
from reglesdor.session import Session
from reglesdor.sharing.site_list import kept
from reglesdor.site_history import times_played
from reglesdor.store import Setting, Store, StoreError, draft
from reglesdor.ui import rehearsal, widgets
from reglesdor.ui.board_pictures import board_picture
from reglesdor.ui.screens import setup_fields
from reglesdor.ui.screens.pack_choice import last_choices, preload, unavailable_board
from reglesdor.ui.screens.setup_fields import site_field
from reglesdor.ui.screens.setup_pack import PackSection
from reglesdor.ui.window import Window

_LOOK_SECONDS = 2.0
_RECENT_SESSIONS = 20
_MINUTES = (1, 5, 10, 15, 20, 25, 30, 45, 60)


def build(window: Window) -> Widget:
    return _Setup(window).widget


def drop_unplayed(store: Store, session: Session) -> None:
    """A game left before its first move was a slip. Its teams and names go back into the form."""
    record, present = session.record, participants(store, session.id)
    if session.drop_if_unplayed() and record.setup.kind == Kind.SCREEN and not record.rehearsal:
        draft.save(store, setup_fields.fields_of(record, present))


def _is_played_here(setup: Setup) -> bool:
    """Rather than reported afterwards."""
    return setup.kind == Kind.SCREEN or bool(setup.plan)


def _folder_warning(folder: Path) -> list[str]:
    where = {"network": _("sur le réseau"), "synced": _("dans un dossier synchronisé")}
    message = _(
        "Vos parties sont enregistrées {where}, où elles peuvent s’abîmer. Quittez le jeu, puis déplacez son "
        "dossier sur le disque de cet ordinateur ou sur une clé USB."
    )
    return [message.format(where=where[found])] if (found := hazard(folder)) else []


class _Setup:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._drawn: tuple[str, int] | None = None
        warnings = [*preload(window.store, window.library), *_folder_warning(window.folder)]
        last = last_choices(window)
        self._teams = setup_fields.TeamsSheet(window, last, self._changed, self._show_roster)
        other_languages = [
            window.button(name, partial(window.switch_language, code), "rd-quiet rd-small")
            for code, name in LANGUAGES.items()
            if code != language()
        ]
        footer = widgets.row(
            *other_languages,
            window.button(_("Accueil individuel"), partial(window.open_tab, "welcome"), "rd-quiet rd-small"),
            window.button(
                _("Répétition guidée"),
                lambda: window.open_game(rehearsal.start(window.store)),
                "rd-quiet rd-small rd-leftmost",
            ),
            window.button(_("Quart d’heure sécurité"), partial(window.open_tab, "talk"), "rd-second-choice"),
            window.button(_("Commencer la partie"), self._check_site, "rd-main rd-once rd-last"),
            classes="rd-middle",
        )
        sheets = widgets.row(self._teams.widget, self._game_sheet(last), classes="rd-sheets")
        self._extra = widgets.column(classes="rd-extra")  # while it holds anything, it stands in for the rest
        self.widget = widgets.column(
            self._extra,
            *(widgets.html(text, "rd-problem") for text in warnings),
            *self._unfinished(),
            sheets,
            footer,
            classes="rd-setup",
        )
        self._draw_ahead()
        window.later(_LOOK_SECONDS, self._follow_arrivals)

    def _game_sheet(self, last: dict[str, Any]) -> Widget:
        window, library = self._window, self._window.library
        self._packs = PackSection(window, last, lambda content: self._show_extra(content, _("Fermer")))
        boards = [(entry.title, entry.key) for entry in library.boards() if entry.playable]
        boards.insert(0, (_("Adapté au nombre d’équipes"), ""))
        durations = [(_("{n} min").format(n=n), n * 60) for n in _MINUTES]
        self._sites = kept(window.folder)
        fields = self._fields = {
            "site": site_field(window, last.get("site", ""), "rd-grow"),
            "trainer": widgets.text_field(_("Animateur"), last.get("trainer", ""), "rd-grow"),
            "pack": self._packs.field,
            "board": widgets.dropdown(_("Plateau"), boards, last.get("board"), "rd-grow"),
            "duration": widgets.dropdown(_("Durée"), durations, last.get("duration", DURATION)),
            "everyone": widgets.checkbox(_("Toutes les équipes répondent"), last.get("everyone", True)),
            "held": widgets.checkbox(
                _("Suspendre le temps pendant les explications"), last.get("held", False)
            ),
        }
        missing = unavailable_board(library, last.get("board"), {key for _title, key in boards})
        self._place = widgets.row(fields["site"], fields["trainer"], classes="rd-top")
        for field in fields.values():
            window.on_change(field, lambda _value: self._changed())
        return widgets.column(
            widgets.html(Markup("<h2>{}</h2>").format(_("La séance"))),
            self._place,
            self._packs.widget,
            *(widgets.html(text, "rd-problem") for text in missing),
            widgets.row(fields["board"], fields["duration"]),
            fields["everyone"],
            fields["held"],
            classes="rd-sheet rd-grow",
        )

    def _follow_arrivals(self) -> None:
        """The shared folder is read after this screen is drawn: it may bring an edition, or the sites."""
        window = self._window
        if not self.widget.comm:
            return
        window.later(_LOOK_SECONDS, self._follow_arrivals)
        self._packs.follow_arrivals()
        if self._sites != (sites := kept(window.folder)):
            self._sites = sites
            field = self._fields["site"] = site_field(window, self._fields["site"].value, "rd-grow")
            window.on_change(field, lambda _value: self._changed())
            widgets.replace(self._place, [field, self._fields["trainer"]])

    def _unfinished(self) -> list[Widget]:
        """A way back to today's game, for a trainer who left it by mistake."""
        window = self._window
        with suppress(StoreError):
            ids = window.store.session_ids(limit=_RECENT_SESSIONS)
            on_screen = (each for each in ids if _is_played_here(window.store.record(each).setup))
            for session in (Session.open(window.store, each) for each in islice(on_screen, 1)):
                recent = time.time() - session.record.started_at.timestamp() < draft.LIFETIME_SECONDS
                if recent and not session.game.outcome:
                    text, label = _("La partie de {time} n’est pas terminée."), _("Revenir à cette partie")
                    if session.record.setup.plan:
                        text, label = (
                            _("La séance de {time} n’est pas terminée."),
                            _("Revenir à cette séance"),
                        )
                    said = widgets.html(
                        text.format(time=formatting.time_of_day(session.record.started_at)), "rd-grow"
                    )
                    back = window.button(label, partial(window.open_game, session), "rd-small")
                    return [widgets.row(said, back, classes="rd-note rd-middle")]
        return []

    def _chosen(self) -> dict[str, Any]:
        return {name: field.value for name, field in self._fields.items()} | {"editions": self._packs.seen}

    def _changed(self) -> None:
        with suppress(StoreError):  # starting the game will say what is wrong
            draft.save(self._window.store, self._chosen() | self._teams.saved())
        self._draw_ahead()

    def _board(self) -> Board:
        key = self._fields["board"].value
        return self._window.library.board(key) if key else load_board(teams=self._teams.count)

    def _draw_ahead(self) -> None:
        if self._drawn != (wanted := (self._fields["board"].value, self._teams.count)):
            self._drawn = wanted
            board_picture(self._window, self._board(), lambda _url: None, self.widget)

    def _show_extra(self, content: Widget, leave: str) -> None:
        close = self._window.button(leave, lambda: widgets.replace(self._extra, []), "rd-small")
        widgets.replace(
            self._extra,
            [widgets.row(widgets.column(content, classes="rd-grow"), close, classes="rd-sheet rd-top")],
        )

    def _show_roster(self) -> None:
        from reglesdor.ui.screens.roster import Roster

        def taken(dealt: Sequence[Sequence[Person]]) -> None:
            widgets.replace(self._extra, [])
            self._teams.take(dealt)

        roster = Roster(
            self._window, taken, self._teams.people, self._teams.names, self._fields["site"].value
        )
        leave = _("Revenir sans modifier") if self._teams.people else _("Revenir sans noter")
        self._show_extra(roster.widget, leave)

    def _check_site(self) -> None:
        if self._sites and not self._fields["site"].value.strip():
            question = _("Aucun site n’est choisi : cette partie ne comptera pour aucun dépôt.")
            self._window.confirm(question, _("Commencer sans site"), self._start)
        else:
            self._start()

    def _start(self) -> None:
        window, store, chosen = self._window, self._window.store, self._chosen()
        pack = window.library.pack(chosen["pack"])
        played = times_played(store, chosen["site"], pack.id)
        with store.database.transaction():
            session = Session.start(
                store,
                self._teams.names,
                pack=pack,
                times_played=played,
                board=self._board(),
                site=chosen["site"],
                trainer=chosen["trainer"],
                players=self._teams.players,
                duration=chosen["duration"],
                pause_during_explanations=chosen["held"],
                everyone_answers=chosen["everyone"],
            )
            if self._teams.people:
                set_participants(store, session.id, self._teams.people)
            tidied = {
                "site": session.record.site,
                "trainer": session.record.trainer,
                "teams": self._teams.count,
            }
            store.set_setting(Setting.SETUP, chosen | tidied)
            draft.drop(store)
        window.open_game(session)

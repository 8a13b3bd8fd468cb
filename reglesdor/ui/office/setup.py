"""Before a game: the teams, the place, the pack. Every field has a default, so one click starts."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content import load_board
from reglesdor.content.library import SHIPPED
from reglesdor.game import Board
from reglesdor.game.play import DURATION, PLAYER_COUNTS, TEAM_COUNTS
from reglesdor.i18n import LANGUAGES, _, language, ngettext
from reglesdor.person import Person
from reglesdor.session import Session
from reglesdor.store.people import set_participants
from reglesdor.ui import kit, rehearsal
from reglesdor.ui.pictures import board_picture
from reglesdor.ui.views.parts import example_notice, join, paragraph, pawn, prose
from reglesdor.ui.window import Window

_MINUTES = (1, 5, 10, 15, 20, 25, 30, 45, 60)


def build(window: Window) -> Widget:
    return _Setup(window).widget


class _Setup:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._people: Sequence[Sequence[Person]] = ()
        self._count = max(TEAM_COUNTS)
        last = window.store.setting("setup", {})
        self._extra = kit.column(classes="rd-extra")
        sheets = kit.row(self._teams_sheet(), self._game_sheet(last), classes="rd-sheets")
        other = next(code for code in LANGUAGES if code != language())
        footer = kit.row(
            window.button(LANGUAGES[other], partial(window.switch_language, other), "rd-quiet rd-small"),
            window.button(
                _("Règles manquées sur ce site"), self._show_site_tip, "rd-quiet rd-small rd-leftmost"
            ),
            window.button(_("Répétition guidée"), lambda: window.open_game(rehearsal.start(window.store))),
            window.button(_("Commencer la partie"), self._start, "rd-main rd-once rd-last"),
            classes="rd-middle",
        )
        self.widget = kit.column(self._extra, sheets, footer, classes="rd-setup")
        self._set_count(last.get("teams", self._count))
        self._describe_pack()

    def _teams_sheet(self) -> Widget:
        window, defaults = self._window, (_("Bleus"), _("Rouges"), _("Verts"), _("Jaunes"))
        self._counts = {
            count: window.button(
                _("{n} équipes").format(n=count), partial(self._set_count, count), "rd-small"
            )
            for count in TEAM_COUNTS
        }
        self._names = [
            kit.text_field(_("Nom de l’équipe {number}").format(number=number), name, "rd-grow")
            for number, name in enumerate(defaults, 1)
        ]
        options = [(ngettext("{n} joueur", "{n} joueurs", n).format(n=n), n) for n in PLAYER_COUNTS]
        self._players = [kit.dropdown(_("Joueurs"), options, max(PLAYER_COUNTS)) for _name in defaults]
        self._rows = [
            kit.row(kit.html(pawn(seat)), *fields, classes="rd-seat")
            for seat, fields in enumerate(zip(self._names, self._players, strict=True))
        ]
        self._roster = window.button(
            _("Noter les participants (facultatif)"), self._show_roster, "rd-quiet rd-small"
        )
        title = kit.html(Markup("<h2>{}</h2>").format(prose(_("Qui joue ?"))), "rd-grow")
        header = kit.row(title, *self._counts.values(), classes="rd-middle")
        return kit.column(header, *self._rows, self._roster, classes="rd-sheet rd-grow")

    def _game_sheet(self, last: dict[str, Any]) -> Widget:
        library = self._window.library
        packs = [(entry.title, entry.key) for entry in library.packs() if entry.playable]
        boards = [(entry.title, entry.key) for entry in library.boards() if entry.playable]
        # The example follows the screen's language, so it is not remembered.
        own = None if last.get("pack", "").startswith(SHIPPED) else last.get("pack")
        durations = [(_("{n} min").format(n=n), n * 60) for n in _MINUTES]
        self._site = kit.text_field(_("Site"), last.get("site", ""), "rd-grow")
        self._trainer = kit.text_field(_("Animateur"), last.get("trainer", ""), "rd-grow")
        self._pack = kit.dropdown(_("Règles et cartes"), packs, own)
        self._board = kit.dropdown(
            _("Plateau"), [(_("Adapté au nombre d’équipes"), ""), *boards], last.get("board"), "rd-grow"
        )
        self._duration = kit.dropdown(_("Durée"), durations, last.get("duration", DURATION))
        self._held = kit.checkbox(_("Suspendre le temps pendant les explications"), last.get("held", False))
        self._notice = kit.html(example_notice(), "rd-note")
        self._window.on_change(self._pack, lambda _key: self._describe_pack())
        self._window.on_change(self._board, lambda _key: self._draw_ahead())
        return kit.column(
            kit.html(Markup("<h2>{}</h2>").format(_("La séance"))),
            kit.row(self._site, self._trainer),
            self._pack,
            self._notice,
            kit.row(self._board, self._duration),
            self._held,
            classes="rd-sheet rd-grow",
        )

    def _set_count(self, count: int) -> None:
        if count != len(self._people):
            self._take_teams(())
        self._count = count
        for each, button in self._counts.items():
            kit.set_class(button, "rd-selected", each == count)
        for seat, row in enumerate(self._rows):
            kit.show(row, seat < count)
        self._draw_ahead()

    def _chosen_board(self) -> Board:
        return (
            self._window.library.board(self._board.value)
            if self._board.value
            else load_board(teams=self._count)
        )

    def _draw_ahead(self) -> None:
        board_picture(self._window, self._chosen_board(), lambda _url: None)

    def _describe_pack(self) -> None:
        kit.show(self._notice, self._window.library.pack(self._pack.value).example)

    def _show_extra(self, content: Widget) -> None:
        close = self._window.button(_("Fermer"), lambda: kit.replace(self._extra, []), "rd-small")
        kit.replace(
            self._extra, [kit.row(kit.column(content, classes="rd-grow"), close, classes="rd-sheet rd-top")]
        )

    def _show_roster(self) -> None:
        from reglesdor.ui.office.roster import Roster

        def taken(teams: Sequence[Sequence[Person]]) -> None:
            kit.replace(self._extra, [])
            self._take_teams(teams)
            self._set_count(len(teams))

        self._show_extra(Roster(self._window, taken).widget)

    def _take_teams(self, teams: Sequence[Sequence[Person]]) -> None:
        if self._people and not teams:
            self._window.notify(_("Le nombre d’équipes a changé : notez de nouveau les participants."))
        self._people = teams
        for seat, field in enumerate(self._players):
            field.disabled = seat < len(teams)
            if field.disabled:
                field.value = len(teams[seat])
        noted = _("✓ {n} participants notés").format(n=sum(map(len, teams)))
        self._roster.description = noted if teams else _("Noter les participants (facultatif)")

    def _show_site_tip(self) -> None:
        def show(sentences: list[str]) -> None:
            self._show_extra(kit.html(join(map(paragraph, sentences))))

        def look_up() -> None:
            window, pack = self._window, self._window.library.pack(self._pack.value)
            function = "reglesdor.results.downloads:site_tip"
            window.run(
                function, window.folder, self._site.value, pack.id, then=show, busy=_("Calcul en cours…")
            )

        question = _(
            "Des titres de règles vont s’afficher, et ils aident à répondre. "
            "L’écran est-il à l’abri des joueurs ?"
        )
        self._window.confirm(question, _("Oui, afficher"), look_up)

    def _start(self) -> None:
        window, store = self._window, self._window.store
        with store.database.transaction():
            session = Session.start(
                store,
                [field.value for field in self._names[: self._count]],
                pack=window.library.pack(self._pack.value),
                board=self._chosen_board(),
                site=self._site.value,
                trainer=self._trainer.value,
                players=[field.value for field in self._players[: self._count]],
                duration=self._duration.value,
                pause_during_explanations=self._held.value,
            )
            if self._people:
                set_participants(store, session.id, self._people)
            fields = {
                "pack": self._pack,
                "board": self._board,
                "duration": self._duration,
                "held": self._held,
            }
            place = {"site": session.record.site, "trainer": session.record.trainer, "teams": self._count}
            store.set_setting("setup", place | {name: field.value for name, field in fields.items()})
        window.open_game(Session.open(store, session.id))

"""The boards on this laptop: choose, copy, draw and share one. Every edit is saved as it is made."""

from dataclasses import replace
from functools import partial

from ipywidgets import Widget

from reglesdor.content import limits
from reglesdor.content.editing import bring_back_board, unused_title
from reglesdor.content.formats.toml_files import read_board, write_board
from reglesdor.content.library import SHIPPED, Reason, Version
from reglesdor.content.tidying import slug
from reglesdor.errors import UserError
from reglesdor.game import Board, Square
from reglesdor.game.board import MIN_SQUARES
from reglesdor.i18n import _
from reglesdor.text import tidy
from reglesdor.ui import widgets
from reglesdor.ui.board_pictures import board_picture
from reglesdor.ui.screens.board_editor import ForecastPanel, Painter
from reglesdor.ui.versions import versions_sheet
from reglesdor.ui.window import Files, Window

_SETTLE_SECONDS = 0.5  # drawing and simulating wait for a pause in the clicks


def build(window: Window) -> Widget:
    return _Screen(window).widget


class _Screen:
    _key: str
    _board: Board  # as it was last saved
    _painter: Painter
    _name: Widget
    _keep: Reason | None  # the board as it was opened is kept, and not each click

    def __init__(self, window: Window) -> None:
        self._window, self._library = window, window.library
        self._edits = 0
        self._forecast = ForecastPanel(window)
        self._chooser = widgets.row(classes="boards-chooser")
        self._naming = widgets.row(classes="boards-name")
        self._canvas = widgets.column(classes="boards-canvas")
        self._duplicate = window.button(_("Dupliquer"), lambda: self._add(self._copy()), "rd-small")
        self._export = window.button(_("Télécharger"), self._download, "rd-small")
        self._delete = window.button(_("Supprimer"), self._ask_to_delete, "rd-small rd-danger")
        self._earlier = window.button(_("Versions précédentes"), self._show_versions, "rd-small rd-quiet")
        actions = widgets.row(
            window.button(_("Nouveau"), self._new, "rd-small"),
            self._duplicate,
            window.upload(_("Importer"), self._import, accept=".toml", max_bytes=limits.FILE),
            self._export,
            self._delete,
            self._earlier,
            classes="boards-actions",
        )
        self._work = widgets.column(
            widgets.row(self._chooser, self._naming, actions, classes="boards-bar"),
            widgets.row(self._canvas, self._forecast.widget, classes="boards-main"),
            classes="boards",
        )
        self._versions = widgets.column(classes="rd-hidden")
        self.widget = widgets.column(self._versions, self._work)
        self._open(window.recall("board"))

    def _open(self, key: str | None) -> None:
        entries = self._library.boards()
        entry = next((entry for entry in entries if entry.key == key), entries[0])
        self._set_key(entry.key)
        self._keep = Reason.EDITED
        self._offer_versions()
        self._edits += 1
        self._forecast.outdate()
        for part in (self._forecast.widget, self._naming):
            widgets.show(part, entry.playable)
        self._duplicate.disabled = self._export.disabled = not entry.playable
        if not entry.playable:
            widgets.replace(self._canvas, [widgets.html(entry.problem, "rd-problem")])
            return
        self._board = self._library.board(entry.key)
        self._name = widgets.text_field(_("Nom"), self._board.name)
        self._window.on_change(self._name, self._rename)
        self._painter = Painter(self._window, self._board.squares, self._repaint)
        widgets.replace(self._naming, [self._name])
        widgets.replace(self._canvas, [self._painter.widget])
        self._draw(self._edits)

    def _set_key(self, key: str) -> None:
        self._key = key
        self._window.remember(board=key)
        self._delete.disabled = key.startswith(SHIPPED)
        options = [(entry.title, entry.key) for entry in self._library.boards()]
        # A list that is rebuilt loses the focus, and could not be browsed with the arrow keys.
        if [(list(each.options), each.value) for each in self._chooser.children] != [(options, key)]:
            chooser = widgets.dropdown(_("Plateau"), options, key)
            self._window.on_change(chooser, self._open)
            widgets.replace(self._chooser, [chooser])

    def _save(self, board: Board) -> None:
        """An edit of a shipped board, or of one that another window has changed, goes to a copy."""
        notice = ""
        if self._key.startswith(SHIPPED):
            notice = _("Le plateau fourni reste intact : vous modifiez maintenant votre copie.")
        elif self._changed_elsewhere():
            notice = _("Ce plateau a changé dans une autre fenêtre : vous modifiez maintenant une copie.")
        renamed = board.name != self._board.name
        if notice and not renamed:
            board = replace(board, name=self._copy().name)
        key = self._library.save_board(board, None if notice else self._key, keep=self._keep)
        self._board, self._keep = board, None
        self._offer_versions()
        if notice or renamed:
            self._set_key(key)
        if notice:
            self._window.notify(notice)
            if not renamed:
                self._name.value = board.name

    def _changed_elsewhere(self) -> bool:
        try:
            return self._library.board(self._key) != self._board
        except UserError:
            return True

    def _rename(self, typed: str) -> None:
        name = tidy(typed)
        if len(name) > limits.TITLE:
            raise UserError(_("Le nom dépasse {most} caractères.").format(most=limits.TITLE))
        if name != self._board.name:
            self._save(replace(self._board, name=name))

    def _repaint(self, squares: tuple[Square, ...]) -> None:
        self._save(replace(self._board, squares=squares))
        self._edits += 1
        self._forecast.outdate()
        self._window.cancel(self._painter.widget)
        self._window.later(_SETTLE_SECONDS, partial(self._draw, self._edits))

    def _draw(self, edits: int) -> None:
        if edits == self._edits and self.widget.comm:  # no later edit, and the tab is still open
            board_picture(
                self._window,
                self._board,
                partial(self._painter.show_picture, self._board),
                self._painter.widget,
            )
            self._forecast.compute(self._board)

    def _copy(self) -> Board:
        return replace(self._board, name=self._unused(_("{name} (copie)").format(name=self._board.name)))

    def _unused(self, name: str) -> str:
        return unused_title(tidy(name[: limits.TITLE]), self._library.boards())

    def _add(self, board: Board) -> None:
        self._open(self._library.save_board(board))

    def _new(self) -> None:
        squares = (Square.START, *[Square.REST] * (MIN_SQUARES - 2), Square.FINISH)
        self._add(Board(squares, self._unused(_("Mon plateau"))))
        self._painter.focus()

    def _import(self, files: Files) -> None:
        ((file_name, data),) = files
        board = read_board(data, file_name)
        self._add(replace(board, name=self._unused(board.name or file_name.removesuffix(".toml"))))

    def _download(self) -> None:
        self._window.download(f"{slug(self._board.name) or 'plateau'}.toml", write_board(self._board))

    def _offer_versions(self) -> None:
        self._earlier.disabled = not self._library.board_versions()

    def _show_versions(self) -> None:
        def swap(*sheet: Widget) -> None:
            widgets.replace(self._versions, sheet)
            widgets.show(self._versions, bool(sheet))
            widgets.show(self._work, not sheet)

        def describe(version: Version) -> tuple[str, str]:
            board = read_board(*version.read())
            return board.name, _("{n} cases").format(n=len(board.squares))

        def bring_back(version: Version) -> None:
            self._open(bring_back_board(self._library, version))
            swap()

        leave = self._window.button(_("Retour aux plateaux"), swap)
        swap(versions_sheet(self._window, self._library.board_versions(), describe, bring_back, leave))

    def _ask_to_delete(self) -> None:
        key = self._key

        def delete() -> None:
            self._library.delete_board(key)
            self._open(None)

        question = _("Supprimer ce plateau ? Les parties déjà jouées avec lui sont conservées.")
        question += " " + _("Vous pourrez revenir en arrière dans « Versions précédentes ».")
        self._window.confirm(question, _("Supprimer le plateau"), delete)

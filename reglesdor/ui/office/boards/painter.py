"""Typing a board: choose the kind of the marked square, and the mark moves on to the next."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from reglesdor.drawing.board.route import HEIGHT, lay_out
from reglesdor.errors import UserError
from reglesdor.game import Board, Square
from reglesdor.game.board import MAX_SQUARES, MIN_SQUARES
from reglesdor.i18n import _, ngettext
from reglesdor.palette import text_on
from reglesdor.ui import assets, widgets
from reglesdor.ui.window import Window

Squares = tuple[Square, ...]


class _Canvas(anywidget.AnyWidget):
    _esm = assets.script("office/static/painter.js")
    words = traitlets.Dict().tag(sync=True)
    board = traitlets.Dict().tag(sync=True)
    picture = traitlets.Dict().tag(sync=True)
    focused = traitlets.Bool().tag(sync=True)


class Painter:
    """The page only sends intentions, and shows an edit once `save` has accepted it."""

    def __init__(self, window: Window, squares: Squares, save: Callable[[Squares], object]) -> None:
        self.squares = squares
        self._cursor = 1
        self._save = save
        self._history: list[tuple[Squares, int]] = []
        self.widget = widgets.make(_Canvas, "painter", words=_words(), board=self._shown())
        self.widget.on_msg(window.guard(self._receive))

    def focus(self) -> None:
        """So that the keys work with no click first."""
        self.widget.focused = True

    def show_picture(self, board: Board, url: str) -> None:
        self.widget.picture = {"url": url, "squares": list(map(str, board.squares))}

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        at, last = self._cursor, len(self.squares) - 1
        before, after = self.squares[:at], self.squares[at:]
        match message:
            case {"select": int(index)}:
                self._move_to(index)
            case {"step": int(step)}:
                self._move_to(at + step)
            case {"paint": str(kind)}:
                # On the finish, the route grows: a cardboard board is copied without counting its squares.
                kept = after if at == last else after[1:]
                self._edit((*before, Square(kind), *kept), at + 1)
            case {"edit": "insert"}:
                self._edit((*before, Square.REST, *after), at)
            case {"edit": "remove"}:
                gone = min(at, last - 1)
                self._edit(self.squares[:gone] + self.squares[gone + 1 :], at)
            case {"edit": "undo"} if self._history:
                self._save(self._history[-1][0])
                self.squares, self._cursor = self._history.pop()
        self.widget.board = self._shown()

    def _move_to(self, index: int) -> None:
        self._cursor = max(1, min(index, len(self.squares) - 1))

    def _edit(self, squares: Squares, cursor: int) -> None:
        if not MIN_SQUARES <= len(squares) <= MAX_SQUARES:
            message = _("Un plateau compte de {least} à {most} cases, Départ et Arrivée compris.")
            raise UserError(message.format(least=MIN_SQUARES, most=MAX_SQUARES))
        if squares != self.squares:
            self._save(squares)
            self._history.append((self.squares, self._cursor))
            self.squares = squares
        self._move_to(cursor)

    def _shown(self) -> dict[str, object]:
        route = lay_out(len(self.squares))

        def percent(x: float, y: float) -> list[float]:
            return [round(100 * x / route.width, 2), round(100 * y / HEIGHT, 2)]

        questions = self.squares.count(Square.QUESTION)
        count = ngettext("{n} cases, {questions} question", "{n} cases, {questions} questions", questions)
        return {
            "squares": list(map(str, self.squares)),
            "cursor": self._cursor,
            "undoable": bool(self._history),
            "count": count.format(n=len(self.squares), questions=questions),
            "centres": [percent(*centre) for centre in route.centres],
            "diameters": [round(200 * route.radius_of(n) / route.width, 2) for n in range(len(self.squares))],
        }


def _kind(square: Square) -> dict[str, str]:
    colour = square.about.colour
    return {
        "name": square.label,
        "mark": square.mark,
        "keys": square.about.keys,
        "colour": colour,
        "ink": text_on(colour),
    }


def _words() -> dict[str, object]:
    return {
        "kinds": {square.value: _kind(square) for square in Square},
        "edits": {"insert": _("Insérer une case"), "remove": _("Retirer la case"), "undo": _("Annuler")},
        "square": _("Case"),
        "hint": _("Cliquez sur le type de la case entourée. Sur l’Arrivée, la route s’allonge."),
    }

"""Boards as TOML."""

from reglesdor.content import limits
from reglesdor.content.formats.toml_fields import Fields, parse_toml
from reglesdor.content.problems import ContentError, quoted
from reglesdor.files.problems import Problem
from reglesdor.game import Board, Square
from reglesdor.game.board import MAX_SQUARES, MIN_SQUARES
from reglesdor.i18n import _
from reglesdor.text import fold, tidy

FORMAT = 1
_SQUARES = {fold(square): square for square in Square}


def _square(number: int) -> str:
    return _("case {n}").format(n=number)


def check_board(board: Board) -> list[Problem]:
    """Why a board cannot be played; empty if it can. The start is square 0."""
    problems = []
    if not MIN_SQUARES <= len(board.squares) <= MAX_SQUARES:
        message = _("Il faut de {least} à {most} cases ; il y en a {n}.")
        problems.append(
            Problem("", message.format(least=MIN_SQUARES, most=MAX_SQUARES, n=len(board.squares)))
        )
    for number, square in enumerate(board.squares):
        if (square == Square.START) != (number == 0):
            problems.append(
                Problem(_square(number), _("le départ (start) est la première case, et elle seule."))
            )
        if (square == Square.FINISH) != (number == board.last):
            problems.append(
                Problem(_square(number), _("l’arrivée (finish) est la dernière case, et elle seule."))
            )
    if len(board.name) > limits.TITLE:
        problems.append(Problem("", _("Le nom dépasse {most} caractères.").format(most=limits.TITLE)))
    return problems


def read_board(data: bytes, name: str) -> Board:
    """ContentError unless the board is playable."""
    problems: list[Problem] = []
    values = parse_toml(data, name, FORMAT)
    if "rules" in values and "squares" not in values:
        raise ContentError(name, _("Ce fichier décrit des règles, pas un plateau."))
    fields = Fields(values, ("name", "squares"), "", problems)
    words = fields.texts("squares")
    for number, word in enumerate(words):
        if fold(word) not in _SQUARES:
            message = _("{word} n’est pas un type de case. Types possibles : {known}.")
            problems.append(
                Problem(_square(number), message.format(word=quoted(word), known=", ".join(Square)))
            )
    board = Board(tuple(_SQUARES.get(fold(word), Square.REST) for word in words), tidy(fields.text("name")))
    if problems := problems + check_board(board):
        raise ContentError(name, problems)
    return board


def write_board(board: Board) -> bytes:
    import tomli_w

    fields = {"format": FORMAT, "name": tidy(board.name), "squares": list(map(str, board.squares))}
    return tomli_w.dumps(fields).encode()

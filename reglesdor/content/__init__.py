"""Reading, checking and writing packs and boards."""

from collections.abc import Mapping
from pathlib import Path

from reglesdor.content import limits
from reglesdor.content.checks import ContentError
from reglesdor.content.formats import shipped
from reglesdor.content.formats.toml_files import read_board
from reglesdor.content.parsed_pack import Reading
from reglesdor.errors import UserError
from reglesdor.files.disk import read_file
from reglesdor.game import Board, Pack
from reglesdor.i18n import _
from reglesdor.paths import StrPath


def load_pack(
    path: StrPath | None = None, *, columns: Mapping[str, str | int] | None = None, encoding: str = ""
) -> Pack:
    """The pack in a file of any supported format, or the example pack in the current language.

    Raises UserError, listing every problem, unless the pack is playable. `columns` says what a
    table's columns hold, by heading or letter: {"question": "B", "answer": "Corrigé"}.
    """
    if path is None:
        return shipped.example(shipped.example_paths()[0])
    from reglesdor.content.formats.detection import survey  # the dashboard opens without it
    from reglesdor.content.formats.sheet_columns import CARDS
    from reglesdor.content.pictures import beside
    from reglesdor.files.choices import given_columns

    name = Path(path).name
    choices = given_columns(columns, CARDS, encoding)
    found = survey(read_file(path, limits.FILE), name, beside(Path(path)), choices).found
    if isinstance(found, Board):
        raise ContentError(name, _("Ce fichier décrit un plateau, pas des règles."))
    return (found if isinstance(found, Reading) else found.reading()).playable(name)


def load_board(path: StrPath | None = None, *, teams: int = 3) -> Board:
    """The board in a file, or the shipped board for that many teams. UserError unless it is playable."""
    if path is None:
        path = shipped.BOARDS / f"{teams}-teams.toml"
        if not path.is_file():
            raise UserError(_("Les plateaux fournis sont pour 2, 3 ou 4 équipes."))
        return shipped.board(path)
    return read_board(read_file(path, limits.TEXT_FILE), Path(path).name)

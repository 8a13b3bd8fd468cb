"""Reading, checking and writing packs and boards."""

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


def load_pack(path: StrPath | None = None) -> Pack:
    """The pack in a file of any supported format, or the example pack in the current language.

    Raises UserError, listing every problem, unless the pack is playable.
    """
    if path is None:
        return shipped.example(shipped.example_paths()[0])
    from reglesdor.content.formats.detection import read_content  # the dashboard opens without it
    from reglesdor.content.pictures import beside

    name = Path(path).name
    found = read_content(read_file(path, limits.FILE), name, beside(Path(path)))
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

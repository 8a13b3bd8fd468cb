"""An uploaded file, set against the packs that this laptop already has."""

from dataclasses import replace
from functools import cache

from reglesdor.content import shipped
from reglesdor.content.formats.detection import survey
from reglesdor.content.formats.sheets.survey import Survey
from reglesdor.content.library import Library
from reglesdor.content.parsed_pack import Reading
from reglesdor.content.problems import problems_of
from reglesdor.content.tidying import default_id
from reglesdor.errors import UserError
from reglesdor.files.mapping import Choices
from reglesdor.game import Pack
from reglesdor.paths import StrPath
from reglesdor.text import fold


def read_upload(data: bytes, name: str, folder: StrPath, choices: Choices | None = None) -> Survey:
    """A file that cannot be read at all gives an empty Reading with its problems."""
    pictures = cache(Library(folder).pictures)
    try:
        read = survey(data, name, lambda picture: pictures().get(picture), choices)
    except UserError as error:
        return Survey(Reading(Pack("", "", ()), problems_of(error)))
    examples = [shipped.example(path).id for path in shipped.example_paths()]
    if isinstance(found := read.found, Reading) and found.pack.id in examples:
        # Results must not take it for the shipped one.
        return read._replace(found=replace(found, pack=replace(found.pack, id=f"{found.pack.id}-adapted")))
    return read


def earlier_version(pack: Pack, library: Library) -> str | None:
    """The key of the user's pack with the same id or, as a CSV file has no id, the same title."""
    own = library.own_packs()
    same_id = [key for key, each in own.items() if each.id == pack.id]
    same_title = [key for key, each in own.items() if fold(each.title) == fold(pack.title)]
    return next(iter(same_id + same_title), None)


def in_place_of(pack: Pack, old: Pack) -> Pack:
    """A file that gave no id, such as a CSV, holds only the cards: the rest is kept."""
    if pack.id != default_id(pack.title):
        return pack
    return replace(
        pack, id=old.id, organisation=pack.organisation or old.organisation, logo=pack.logo or old.logo
    )

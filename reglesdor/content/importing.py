"""An uploaded file, set against the packs that this laptop already has."""

from dataclasses import replace
from functools import cache

from reglesdor.content.checks import problems_of
from reglesdor.content.editing import marked_variant
from reglesdor.content.formats import shipped
from reglesdor.content.formats.detection import survey
from reglesdor.content.formats.sheet_survey import Survey
from reglesdor.content.library import Library
from reglesdor.content.parsed_pack import Reading
from reglesdor.content.tidying import default_id
from reglesdor.errors import UserError
from reglesdor.files.choices import Choices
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
    if isinstance(found := read.found, Reading) and found.pack.id in examples and not found.pack.edition:
        # Results must not take it for the shipped one.
        return read._replace(found=replace(found, pack=replace(found.pack, id=f"{found.pack.id}-adapted")))
    return read


def traced(pack: Pack, library: Library) -> Pack:
    """If it comes from an edition, it bears its stamp, and the title of a variant where it differs."""
    editions = library.editions
    if pack.id == default_id(pack.title) and not pack.edition:
        relatives = [*library.own_packs().values(), *(library.pack(each.key) for each in editions.current())]
        published = {each.pack_id for each in editions.listed()}
        akin = [each for each in relatives if each.id in published and _akin(pack, each)]
        if akin:  # one of the same title, else the working pack, else a variant, else the edition
            akin.sort(key=lambda each: (fold(each.title) != fold(pack.title), bool(each.edition)))
            pack = replace(in_place_of(pack, akin[0]), title=akin[0].title)
    pack = editions.stamped(pack)
    return replace(pack, title=marked_variant(pack.title)) if pack.variant else pack


def _akin(pack: Pack, other: Pack) -> bool:
    """A CSV file has lost its id, and its title is whatever the file was named."""
    ours, theirs = ({card.id for rule in each.rules for card in rule.cards} for each in (pack, other))
    return fold(pack.title) == fold(other.title) or len(ours & theirs) > len(ours | theirs) / 2


def earlier_version(pack: Pack, library: Library) -> str | None:
    """The key of the user's pack with the same id or, as a CSV file has no id, the same title.

    A variant only ever replaces a variant.
    """
    own = {key: each for key, each in library.own_packs().items() if bool(each.edition) == bool(pack.edition)}
    matches = {key: (each.id == pack.id, fold(each.title) == fold(pack.title)) for key, each in own.items()}
    return max((key for key in own if any(matches[key])), key=matches.__getitem__, default=None)


def in_place_of(pack: Pack, old: Pack) -> Pack:
    """A file that gave no id, such as a CSV, holds only the cards: the rest is kept."""
    if pack.id != default_id(pack.title):
        return pack
    return replace(
        pack,
        id=old.id,
        organisation=pack.organisation or old.organisation,
        logo=pack.logo or old.logo,
        edition=pack.edition or old.edition,
    )

"""Tells what a file is from its content, since names lie, and hands it to that format's reader."""

import re
from functools import cache
from pathlib import PurePath

from reglesdor.content import limits
from reglesdor.content.checks import ContentError
from reglesdor.content.formats import shipped
from reglesdor.content.formats.aiken import ANSWER_LINE, read_aiken
from reglesdor.content.formats.archive import MANIFEST, read_archive
from reglesdor.content.formats.gift import read_gift
from reglesdor.content.formats.moodle import read_moodle_xml
from reglesdor.content.formats.quiz import Quiz
from reglesdor.content.formats.sheet_survey import Survey, survey_tables
from reglesdor.content.formats.toml_files import read_board, read_toml
from reglesdor.content.parsed_pack import Reading
from reglesdor.content.pictures import Finder, as_stored, no_picture, picture_name, read_picture
from reglesdor.files.choices import Choices
from reglesdor.files.disk import check_size
from reglesdor.files.encodings import decode_text, detect_encoding
from reglesdor.files.problems import Problem
from reglesdor.files.tables import is_workbook
from reglesdor.files.zips import unzip
from reglesdor.game import Pack, Picture
from reglesdor.i18n import _

_BOARD = re.compile(r"^[ \t]*squares[ \t]*=", re.MULTILINE)
_PACK = re.compile(r"^[ \t]*\[\[ ?rules", re.MULTILINE)
_GIFT = re.compile(r"^[ \t]*(?:::|\$CATEGORY)|\{\s*(?:[=~#}]|(?:T|F|TRUE|FALSE)\s*[#}])", re.MULTILINE)
_CHOICES = re.compile(r"^[^\S\n]*(?:\* ?)?A ?[.)].*\n\s*(?:\* ?)?B ?[.)]", re.MULTILINE | re.IGNORECASE)


def survey(data: bytes, name: str, finder: Finder = no_picture, choices: Choices | None = None) -> Survey:
    """UserError if nothing can be read. `finder` supplies the pictures that the file only names."""
    check_size(len(data), name, limits.FILE)
    if data.startswith(b"%PDF-"):
        message = _(
            "C’est un PDF. Copiez son texte, puis, dans l’écran Contenus, cliquez sur « Nouveau contenu » "
            "et sur « Coller un livret entier »."
        )
        raise ContentError(name, message)
    choices, given = choices or Choices(), finder
    finder = cache(lambda picture: given(picture) or shipped.picture(picture))
    if is_workbook(data):
        read = _read_binary(data, name, finder, choices)
    else:
        read = _read_text(data, name, finder, choices) or survey_tables(data, name, finder, choices)
    if isinstance(read.found, Quiz) and not read.found.questions and not read.found.rejected:
        empty = ContentError(name, _("Ce fichier ne contient aucune question."))
        if not read.layouts:
            raise empty
        return read._replace(found=Reading(Pack("", "", ()), empty.problems))  # other columns may be meant
    return read


def _read_text(data: bytes, name: str, finder: Finder, choices: Choices) -> Survey | None:
    """None for a table."""
    suffix = PurePath(name).suffix.lower()
    if suffix != ".xml" and b"<" not in data[:100]:
        check_size(len(data), name, limits.TEXT_FILE)
    encoding = choices.encoding or detect_encoding(data, name)
    text = decode_text(data, name, encoding)
    if not text.strip():
        raise ContentError(name, _("Ce fichier est vide."))
    if suffix == ".xml" or re.match(r"\s*<(?:\?xml|quiz|!)", text):
        return Survey(read_moodle_xml(text, name), encoding=encoding)
    check_size(len(data), name, limits.TEXT_FILE)
    if _BOARD.search(text) and not _PACK.search(text):
        return Survey(read_board(text.encode(), name), encoding=encoding)
    if suffix == ".toml" or _PACK.search(text):
        return Survey(read_toml(text.encode(), name, finder), encoding=encoding)
    if suffix not in (".csv", ".tsv"):
        is_gift = suffix == ".gift" or _GIFT.search(text)
        if suffix != ".gift" and _CHOICES.search(text) and (ANSWER_LINE.search(text) or not is_gift):
            return Survey(read_aiken(text, name), encoding=encoding)
        if is_gift:
            return Survey(read_gift(text, name), encoding=encoding)
    return None


def _read_binary(data: bytes, name: str, elsewhere: Finder, choices: Choices) -> Survey:
    media = {}
    for member, content in unzip(data, name, limits.UNPACKED) if data.startswith(b"PK") else ():
        if PurePath(member).name == MANIFEST:
            return Survey(read_archive(data, name))
        if member == "word/document.xml":
            message = _(
                "C’est un document Word : importez-le dans l’écran Contenus, pour en tirer les règles."
            )
            raise ContentError(name, message)
        if member.startswith(("xl/media/", "Pictures/")):
            media[picture_name(as_stored(content))] = content
    named = set()

    @cache
    def find(reference: str) -> Picture | None:
        named.add(reference)
        return read_picture(media[reference], reference) if reference in media else elsewhere(reference)

    read = survey_tables(data, name, find, choices)
    if isinstance(read.found, Reading) and len(media) > len(named):
        note = _(
            "Les images collées dans le classeur ne sont pas reprises : ajoutez-les dans l’écran Contenus."
        )
        read.found.notes.append(Problem("", note))
    return read

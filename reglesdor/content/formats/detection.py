"""Tells what a file is from its content, since names lie, and hands it to that format's reader."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePath

from reglesdor.content import limits
from reglesdor.content.formats.archive import MANIFEST, read_archive
from reglesdor.content.formats.board_toml import read_board
from reglesdor.content.formats.pack_toml import read_toml
from reglesdor.content.formats.quizzes.aiken import ANSWER_LINE, read_aiken
from reglesdor.content.formats.quizzes.gift import read_gift
from reglesdor.content.formats.quizzes.kahoot import read_kahoot
from reglesdor.content.formats.quizzes.moodle_xml import read_moodle_xml
from reglesdor.content.formats.quizzes.quiz import Quiz
from reglesdor.content.formats.sheets.card_table import Table, find_table
from reglesdor.content.formats.sheets.columns import HEADINGS, HELP_SHEET
from reglesdor.content.formats.sheets.displayed import restore_displayed
from reglesdor.content.formats.sheets.read import read_about, read_pack
from reglesdor.content.parsed_pack import Reading
from reglesdor.content.pictures import Finder, as_stored, beside, no_picture, picture_name, read_picture
from reglesdor.content.problems import ContentError, quoted
from reglesdor.files.disk import check_size, read_file
from reglesdor.files.encodings import decode_text
from reglesdor.files.problems import Problem
from reglesdor.files.table_reader import Limits, is_workbook, read_sheets
from reglesdor.files.zips import unzip
from reglesdor.game import Board, Picture
from reglesdor.i18n import _, language
from reglesdor.paths import StrPath

_TABLE_LIMITS = Limits(limits.FILE, limits.UNPACKED, limits.ROWS, cells=500_000)
_BOARD = re.compile(r"^[ \t]*squares[ \t]*=", re.MULTILINE)
_PACK = re.compile(r"^[ \t]*\[\[ ?rules", re.MULTILINE)
_GIFT = re.compile(r"^[ \t]*(?:::|\$CATEGORY)|\{\s*(?:[=~#}]|(?:T|F|TRUE|FALSE)\s*[#}])", re.MULTILINE)
_CHOICE_A = re.compile(r"^[^\S\n]*A ?[.)]", re.MULTILINE | re.IGNORECASE)


def read_path(path: StrPath) -> Reading | Quiz | Board:
    return read_content(read_file(path, limits.FILE), Path(path).name, beside(Path(path)))


def read_content(data: bytes, name: str, finder: Finder = no_picture) -> Reading | Quiz | Board:
    """UserError if nothing can be read. `finder` supplies the pictures that the file only names."""
    check_size(len(data), name, limits.FILE)
    found = _read_binary(data, name, finder) if is_workbook(data) else _read_text(data, name, cache(finder))
    if isinstance(found, Quiz) and not found.questions and not found.rejected:
        raise ContentError(name, _("Ce fichier ne contient aucune question."))
    return found


def _read_text(data: bytes, name: str, finder: Finder) -> Reading | Quiz | Board:
    suffix = PurePath(name).suffix.lower()
    if suffix != ".xml" and b"<" not in data[:100]:
        check_size(len(data), name, limits.TEXT_FILE)
    text = decode_text(data, name)
    if not text.strip():
        raise ContentError(name, _("Ce fichier est vide."))
    if suffix == ".xml" or re.match(r"\s*<(?:\?xml|quiz|!)", text):
        return read_moodle_xml(text, name)
    check_size(len(data), name, limits.TEXT_FILE)
    if _BOARD.search(text) and not _PACK.search(text):
        return read_board(data, name)
    if suffix == ".toml" or _PACK.search(text):
        return read_toml(data, name, finder)
    if suffix not in (".csv", ".tsv"):
        if suffix != ".gift" and ANSWER_LINE.search(text) and _CHOICE_A.search(text):
            return read_aiken(text, name)
        if suffix == ".gift" or _GIFT.search(text):
            return read_gift(text, name)
    return _read_tables(data, name, finder)


def _read_binary(data: bytes, name: str, elsewhere: Finder) -> Reading | Quiz:
    media = {}
    for member, content in unzip(data, name, limits.UNPACKED) if data.startswith(b"PK") else ():
        if PurePath(member).name == MANIFEST:
            return read_archive(data, name)
        if member == "word/document.xml":
            message = _(
                "C’est un document Word. Créez un contenu dans l’écran Contenus et collez-y ses textes."
            )
            raise ContentError(name, message)
        if member.startswith(("xl/media/", "Pictures/")):
            media[picture_name(as_stored(content))] = content
    named = set()

    @cache
    def find(reference: str) -> Picture | None:
        named.add(reference)
        return read_picture(media[reference], reference) if reference in media else elsewhere(reference)

    found = _read_tables(data, name, find)
    if isinstance(found, Reading) and len(media) > len(named):
        note = _(
            "Les images collées dans le classeur ne sont pas reprises : ajoutez-les dans l’écran Contenus."
        )
        return replace(found, notes=[*found.notes, Problem("", note)])
    return found


def _read_tables(data: bytes, name: str, finder: Finder) -> Reading | Quiz:
    tables: list[Table] = []
    about: dict[str, tuple[str, str]] = {}
    problems, notes = [], []
    sheets = read_sheets(data, name, _TABLE_LIMITS, headings=HEADINGS)
    if {"sessions", "teams", "answers"} <= {sheet.name for sheet in sheets}:
        raise ContentError(name, _("Ce sont des résultats de parties : ouvrez-les dans l’onglet Résultats."))
    if is_workbook(data):
        restore_displayed(sheets, data, language())
    for sheet in sheets:
        place = _("feuille {name}").format(name=quoted(sheet.name))
        if not sheet.hidden and (table := find_table(sheet)):
            tables.append(table)
            if not table.has("answer"):
                problems.append(
                    Problem(table.place(table.header.row), _("il manque la colonne « Bonne réponse »."))
                )
        elif settings := read_about(sheet):
            about = settings
        elif sheet.rows and sheet.name not in HELP_SHEET:
            notes.append(Problem(place, _("masquée ou sans colonne « Question », laissée de côté.")))
    if not tables:
        message = _(
            "Aucun tableau de cartes : il faut une ligne d’en-têtes avec « Règle », « Question » et "
            "« Bonne réponse ». Sont lus aussi : .reglesdor, TOML, Kahoot, GIFT, Aiken et Moodle XML."
        )
        problems.append(Problem("", message))
    if problems:
        raise ContentError(name, problems)
    found: Reading | Quiz
    if any(table.has("rule", "number", "title") for table in tables):
        found = read_pack(tables, about, name, finder)
    else:
        found = read_kahoot(tables, name, finder)
    found.notes.extend(notes)
    return found

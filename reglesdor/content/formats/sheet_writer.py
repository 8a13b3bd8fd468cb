"""A pack as a workbook to edit in Excel: the cards, the pack's settings, and a page of help."""

import io
import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from PIL import Image

from reglesdor import palette
from reglesdor.content import limits
from reglesdor.content.formats.sheet_columns import (
    ABOUT,
    FORMAT,
    HEADINGS,
    HELP_SHEET,
    LETTERS,
    needs_quotes,
    right_choice,
)
from reglesdor.content.pictures import picture_name
from reglesdor.content.tidying import colour_names
from reglesdor.errors import UserError
from reglesdor.files.writer import HEADING, TEXT, Workbook, write_cell
from reglesdor.game import Card, Pack, Picture, Rule
from reglesdor.i18n import _, language

# Each column's width in characters, and the longest text that it takes.
_COLUMNS = {
    "rule": (7, None),
    "title": (24, limits.TITLE),
    "question": (44, limits.QUESTION),
    **dict.fromkeys(LETTERS[:4], (22, limits.CHOICE)),
    **dict.fromkeys(LETTERS[4 : limits.MAX_CHOICES], (10, limits.CHOICE)),
    "answer": (24, limits.OPEN_ANSWER),
    "card_explanation": (44, limits.CARD_EXPLANATION),
    "rule_explanation": (90, limits.RULE_EXPLANATION),
    "talking_points": (60, None),
    "colour": (12, None),
    "picture": (22, None),
    "id": (20, None),
    "key_points": (60, None),
    "rule_picture": (22, None),
    "fixed_order": (12, None),
    "to_review": (10, None),
}
_LINE_POINTS = 15
_THUMBNAIL_PIXELS = 72
_TEXT = TEXT | {"text_wrap": True, "valign": "top"}


def _spoken(labels: tuple[str, ...]) -> str:
    """A workbook's headings are French or English, so that a laptop in any language reads them back."""
    french, english = labels[:2]
    return (french if language() == "fr" else english).rstrip("*")


def _answer(card: Card) -> str:
    """The right choice's letter, unless a choice reads like that letter."""
    if card.answer and card.answer in card.choices:
        letter = LETTERS[card.choices.index(card.answer)]
        for spelling in (letter, f"Choix {letter}", f"Option {letter}"):
            with suppress(UserError):
                if right_choice(spelling, card.choices) == card.answer:
                    return spelling
    return f"« {card.answer} »" if needs_quotes(card.answer) else card.answer


def _rows(rule: Rule) -> Iterator[dict[str, str | Picture | None]]:
    once: dict[str, str | Picture | None] = {
        "title": rule.title,
        "rule_explanation": rule.explanation,
        "talking_points": "\n".join(f"• {point}" for point in rule.talking_points),
        "key_points": "\n".join(f"• {point}" for point in rule.key_points),
        "rule_picture": rule.picture,
        "colour": colour_names(language()).get(rule.colour, rule.colour),
    }
    for card in rule.cards or (Card("", "", ""),):
        yield once | {
            "question": card.question,
            **dict(zip(LETTERS, card.choices, strict=False)),
            "answer": _answer(card),
            "card_explanation": card.explanation,
            "picture": card.picture,
            "fixed_order": _("oui") if card.fixed_order else "",
            "to_review": _("oui") if card.to_review else "",
            "id": card.id,
        }
        once = {}


def _insert(sheet: Any, row: int, column: int, picture: Picture) -> None:
    """Shown small but stored whole, so the workbook carries its pictures to another laptop."""
    with Image.open(io.BytesIO(picture.data)) as image:
        scale = min(_THUMBNAIL_PIXELS / image.height, 2 * _THUMBNAIL_PIXELS / image.width)
        scale *= (image.info.get("dpi", (96,))[0] or 96) / 96
    options = {"x_scale": scale, "y_scale": scale, "x_offset": 4, "y_offset": 22, "object_position": 1}
    # In an .ods file, a description would read as part of the cell's text.
    source = {"image_data": io.BytesIO(picture.data), "description": ""}
    sheet.insert_image(row, column, picture_name(picture), options | source)


def _cards_sheet(book: Workbook, pack: Pack) -> None:
    sheet = book.sheet(_("Cartes"))
    heading = book.style(HEADING | {"text_wrap": True, "valign": "vcenter"})
    for column, (key, (width, most)) in enumerate(_COLUMNS.items()):
        sheet.set_column(column, column, width, book.style(_TEXT))
        write_cell(sheet, 0, column, _spoken(HEADINGS[key]), heading)
        if most:
            rule = {"validate": "length", "criteria": "<=", "value": most}
            message = _("{most} caractères au plus.").format(most=most)
            sheet.data_validation(1, column, 500, column, rule | {"error_message": message})
    row = 0
    for each in pack.rules:
        lined = _TEXT | {"border": 1, "border_color": palette.LINE}
        lined |= {"bg_color": palette.PAPER} if each.number % 2 else {}
        badge = {"bold": True, "align": "center", "bg_color": each.colour, "num_format": "0"}
        styles = {
            "rule": book.style(lined | badge | {"font_color": palette.text_on(each.colour)}),
            "title": book.style(lined | {"bold": True}),
            "answer": book.style(lined | {"bold": True, "font_color": palette.RIGHT}),
            "id": book.style(lined | {"font_color": palette.MUTED}),
        }
        plain = book.style(lined)
        for cells in _rows(each):
            row += 1
            lines, pictures = 1, {}
            for column, (key, (width, _most)) in enumerate(_COLUMNS.items()):
                text = cells.get(key) or ""
                if isinstance(text, Picture):
                    pictures[column], text, lines = text, picture_name(text), max(lines, 5)
                write_cell(sheet, row, column, text, styles.get(key, plain))
                lines = max(lines, sum(math.ceil(1.1 * len(line) / width) for line in text.split("\n")))
            write_cell(sheet, row, 0, each.number, styles["rule"])
            sheet.set_row(row, min(400, lines * _LINE_POINTS + 4))
            for column, picture in pictures.items():
                _insert(sheet, row, column, picture)
    sheet.set_row(0, 24)
    sheet.freeze_panes(1, 2)
    sheet.ignore_errors({"number_stored_as_text": "A1:Z500"})
    sheet.set_landscape()
    sheet.repeat_rows(0)
    sheet.fit_to_pages(2, 0)


def _about_sheet(book: Workbook, pack: Pack) -> None:
    sheet = book.sheet(_("Contenu"))
    label, text = book.style({"bold": True, "valign": "top"}), book.style(_TEXT)
    sheet.set_column(0, 0, 20, label)
    sheet.set_column(1, 1, 60, text)
    values = vars(pack) | {
        "example": _("oui") if pack.example else _("non"),
        "logo": picture_name(pack.logo) if pack.logo else "",
        "format": str(FORMAT),
        "edition": " ".join(map(str, pack.edition or ())),
    }
    rows = {key: labels for key, labels in ABOUT.items() if key != "edition" or pack.edition}
    for row, (key, labels) in enumerate(rows.items()):
        write_cell(sheet, row, 0, _spoken(labels), label)
        write_cell(sheet, row, 1, values[key], text)
    if pack.logo:
        _insert(sheet, len(rows), 1, pack.logo)
    sheet.ignore_errors({"number_stored_as_text": "B1:B20"})
    sheet.fit_to_pages(1, 1)


def _help_sheet(book: Workbook) -> None:
    sheet = book.sheet(_spoken(HELP_SHEET))
    sheet.hide_gridlines(2)
    sheet.set_column(0, 0, 110, book.style(_TEXT))
    write_cell(sheet, 0, 0, _("Modifier ce classeur"), book.style({"bold": True, "font_size": 16}))
    lines = [
        _("Une ligne par carte. De 2 à 12 règles, numérotées à partir de 1, et de 1 à 10 cartes par règle."),
        _("Le titre, l’explication et la couleur d’une règle s’écrivent une seule fois."),
        _("Points clés : un par ligne (Alt+Entrée), cinq au plus, de 70 caractères au plus."),
        _("Explication de la règle : un paragraphe par ligne, et un tiret devant chaque élément de liste."),
        _("Chaque partie mélange les choix. Pour garder leur ordre, écrivez oui sous « Ordre fixe »."),
        _("Choix multiple : remplissez de 2 à 6 choix, puis donnez la lettre ou le texte du bon choix."),
        _("Vrai ou faux : laissez les choix vides et écrivez Vrai ou Faux comme bonne réponse."),
        _("Question ouverte : laissez les choix vides et écrivez la réponse attendue."),
        _("Les images s’ajoutent dans l’écran Contenus. Pour en retirer une, effacez son nom."),
        _("L’identifiant suit une carte dans les résultats. Laissez-le vide pour une nouvelle carte."),
        _("Enregistrez, puis dans le jeu : Contenus, « Importer un fichier »."),
    ]
    for row, line in enumerate(lines, 2):
        write_cell(sheet, row, 0, line)
        sheet.set_row(row, 2 * _LINE_POINTS)
    sheet.fit_to_pages(1, 1)


def write_workbook(pack: Pack) -> bytes:
    book = Workbook()
    _cards_sheet(book, pack)
    _about_sheet(book, pack)
    _help_sheet(book)
    return book.finish()

"""Files as people save them, written for these tests."""

import csv
import io
import zipfile
from dataclasses import replace
from xml.sax.saxutils import escape

import openpyxl
from PIL import Image

from reglesdor.content.formats.detection import survey
from reglesdor.content.pictures import read_picture

HEADER = ["Règle", "Titre de la règle", "Question", "Choix A", "Choix B", "Choix C", "Bonne réponse"]
ROWS = [
    ["1", "J’alerte", "Quel numéro, d’où que j’appelle ?", "112", "17", "3615", "A"],
    ["1", "J’alerte", "On déplace un blessé ; toujours.", "", "", "", "Faux"],
    ["2", "Je porte mon gilet", "Où le gilet est-il exigé ?", "", "", "", "Au dépôt"],
    ["2", "Je porte mon gilet", 'Que dit le panneau "stop" ?', "Arrêt", "Cédez", "", "A"],
]


def read_content(*file):
    return survey(*file).found


def as_csv(rows, separator=";", encoding="utf-8", newline="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=newline).writerows(rows)
    return text.getvalue().encode(encoding)


def saved(book):
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def as_xlsx(rows, merged=(), formats=None):
    book = openpyxl.Workbook()
    book.active.title = "Cartes"
    for row in rows:
        book.active.append([None if cell == "" else cell for cell in row])
    for cells in merged:
        book.active.merge_cells(cells)
    for cell, number_format in (formats or {}).items():
        book.active[cell].number_format = number_format
    return saved(book)


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def ods_cell(text, attributes='office:value-type="string"'):
    return (
        f"<table:table-cell {attributes if text else ''}><text:p>{escape(text)}</text:p></table:table-cell>"
    )


def as_ods(rows):
    """A row is a list of texts, or ready-made XML."""
    body = "".join(
        row if isinstance(row, str) else f"<table:table-row>{''.join(map(ods_cell, row))}</table:table-row>"
        for row in rows
    )
    names = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {names}><office:body><office:spreadsheet>"
        f'<table:table table:name="Cartes">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": mimetype, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def image(size=(60, 40), kind="PNG", colour="red", mode="RGB", **options):
    buffer = io.BytesIO()
    Image.new(mode, size, colour).save(buffer, kind, **options)
    return buffer.getvalue()


def with_first_card(pack, **changes):
    first, *others = pack.rules
    cards = (replace(first.cards[0], **changes), *first.cards[1:])
    return replace(pack, rules=(replace(first, cards=cards), *others))


def illustrated(pack):
    logo, photo = read_picture(image(), "logo"), read_picture(image((800, 600), "JPEG", "blue"), "photo")
    return with_first_card(replace(pack, logo=logo, organisation="Transports de l’Est"), picture=photo)


def pack_in(data, name="regles.csv"):
    return read_content(data, name).playable(name)

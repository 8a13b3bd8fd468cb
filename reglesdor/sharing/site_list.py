"""Head office's list of sites: as people save it, its file in the shared folder, and each laptop's copy."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.disk import MB, read_file, remove_file, write_file
from reglesdor.files.encodings import decode_text
from reglesdor.files.mapping import Choice, Choices, Kind, Layout, Tally, lay_out
from reglesdor.files.problems import Problem
from reglesdor.files.row_types import guard
from reglesdor.files.tables import Cell, Limits, Sheet, cell_text, is_stamp, is_total, read_sheets
from reglesdor.files.writer import table_bytes
from reglesdor.i18n import _
from reglesdor.inputs import MAX_LABEL
from reglesdor.paths import StrPath
from reglesdor.sharing.layout import FORMER_LISTS, SITE_LIST, make_folder
from reglesdor.text import fold

LIMITS = Limits(size=5 * MB, unpacked=30 * MB, rows=10_000, cells=500_000)
MAX_SITES = 2000
MAX_HEADCOUNT = 1_000_000
_LISTED = 20  # a staff list given by mistake would fill the report

_PLACES = ("site", "dépôt", "établissement", "agence", "implantation", "centre")
_NAMINGS = ("{}", "{}s", "libellé {}", "libellé du {}", "nom {}", "nom du {}", "nom de l’{}", "liste des {}s")
_STAFF = ("salariés", "personnes", "agents", "collaborateurs", "employés", "conducteurs")
_HEADINGS = {
    "site": (*(naming.format(place) for place in _PLACES for naming in _NAMINGS), "site name", "location"),
    "headcount": (
        *("effectif", "effectifs", "effectif total", "effectif du site", "personnel"),
        *(f"{count}{who}" for who in _STAFF for count in ("", "nb ", "nb de ", "nombre de ", "nombre d’")),
        *("headcount", "head count", "staff", "employees"),
    ),
}
_FOREIGN = (
    *("code", "n", "no", "numero", "id", "adresse", "responsable", "chef", "directeur", "manager"),
    *("type", "date", "tel", "mail"),
)
_NUMBER = re.compile(r"(?P<whole>\d{1,3}(?:[ .,'’]\d{3}){1,2}|\d{1,9})(?:[.,](?P<decimals>\d+))?")


class Site(NamedTuple):
    site: str
    headcount: int | None = None


class SiteList(NamedTuple):
    sites: list[Site]
    notes: list[Problem]  # what was guessed, and head counts that could not be read
    layouts: list[Layout]
    tally: Tally

    @property
    def problems(self) -> list[Problem]:
        """For a reader who saw no « Vérifier la lecture »."""
        found = [*self.notes, *self.tally.left_out]
        if len(found) <= _LISTED + 1:
            return found
        message = _(
            "de là à la fin, {n} autres remarques. Est-ce bien une liste de sites, à raison d’un par ligne ?"
        )
        return [*found[:_LISTED], Problem(found[_LISTED].place, message.format(n=len(found) - _LISTED))]


def _mostly_words(cells: Sequence[str]) -> bool:
    return 2 * sum(bool(re.search(r"[^\W\d_]", cell)) for cell in cells) > len(cells)


def _mostly_numbers(cells: Sequence[str]) -> bool:
    return 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in cells) > len(cells)


SITES = Kind("sites", _HEADINGS, lambda: {"site": _("Site"), "headcount": _("Effectif")}, _FOREIGN)


def read_site_list(data: bytes, name: str, choices: Choices | None = None) -> SiteList:
    """The sites of every visible sheet. UserError if none, unless somebody can choose the columns."""
    choices = choices or Choices()
    if data and not data.strip(b"\0"):
        raise UserError(_("{name} : ce fichier est vide.").format(name=name))
    sheets = [each for each in _sheets(data, name, choices.encoding) if _filled(each)]
    reader = _Reader(name)
    reader.notes += [Problem(reader.place(s), _("feuille masquée, ignorée.")) for s in sheets if s.hidden]
    visible = [(sheet, _lay_out(sheet, choices)) for sheet in sheets if not sheet.hidden]
    if not visible:
        raise UserError(_("{name} : ce fichier est vide.").format(name=name))
    titled = any("site" in layout.keys.values() for _sheet, layout in visible)
    layouts = []
    for index, (sheet, layout) in enumerate(visible):
        guess = "site" in layout.keys.values() if titled else index == 0
        layouts.append(_completed(sheet, layout, choices) if guess else layout)
        reader.note_guesses(sheet, layout, layouts[-1])
        reader.take(sheet, layouts[-1])
    if len(reader.sites) > MAX_SITES:
        raise UserError(_("{name} : la liste dépasse {n} sites.").format(name=name, n=MAX_SITES))
    if not reader.sites and not choices.attended:
        message = _("{name} : aucun site n’a été trouvé. Écrivez-les dans une colonne intitulée « Site ».")
        raise UserError(message.format(name=name))
    read = sum(len(_filled(sheet)) - (layout.row in _filled(sheet)) for sheet, layout in visible)
    tally = Tally(read, len(reader.sites), reader.left_out)
    return SiteList(list(reader.sites.values()), reader.notes, layouts, tally)


def _sheets(data: bytes, name: str, encoding: str) -> list[Sheet]:
    """French Excel saves one column with no separator, and no quotes around « Lyon, Part-Dieu »."""
    sheets = read_sheets(data, name, LIMITS, headings=_HEADINGS, encoding=encoding)
    text = decode_text(data, name, encoding) if sheets and sheets[0].separator == "," else ""
    prose = not re.search(r",(?! [^\W\d])", text)
    if prose and any(line.strip() and "," not in line for line in text.splitlines()):
        (column,) = read_sheets(f"sep=;\n{text}".encode(), name, LIMITS, encoding="utf-8")
        return [replace(column, encodings=sheets[0].encodings)]
    return sheets


def _filled(sheet: Sheet) -> list[int]:
    return [number for number, row in enumerate(sheet.rows, 1) if any(map(cell_text, row))]


def _column(sheet: Sheet, below: int, index: int) -> list[str]:
    return [text for row in sheet.rows[below:] if (text := cell_text(row[index]))]


def _lay_out(sheet: Sheet, choices: Choices) -> Layout:
    """A list may have no headings, and its first site must not be taken for them."""
    layout, choice = lay_out(sheet, SITES, choices), choices.by_sheet.get(sheet.name, Choice())
    if not layout.row or choice.row is not None or layout.signature in choices.remembered:
        return layout
    if any(_is_heading(sheet, layout, index) for index in layout.filled):
        return layout
    untitled = {**choices.by_sheet, sheet.name: choice._replace(row=0)}
    return lay_out(sheet, SITES, replace(choices, by_sheet=untitled))


def _is_heading(sheet: Sheet, layout: Layout, index: int) -> bool:
    title, cells = cell_text(sheet.rows[layout.row - 1][index]), _column(sheet, layout.row, index)
    words = fold(title).split()
    if _mostly_numbers(cells):
        return bool(title) and not _NUMBER.fullmatch(title)
    if layout.keys.get(index) == "site":  # not « Dépôt - Lyon » above « Dépôt - Nantes »
        return len(words) == 1 or 2 * sum(fold(cell).split()[:1] == words[:1] for cell in cells) <= len(cells)
    return " ".join(words) in ("nom", "ville", "libelle") or any(fold(p) + "s" in words for p in _PLACES)


def _completed(sheet: Sheet, layout: Layout, choices: Choices) -> Layout:
    """With each guess that nothing competes with: nobody is there when a laptop reads the list."""
    layout = layout.assuming()
    decided = {*choices.by_sheet.get(sheet.name, Choice()).keys}
    decided |= set(map(int, choices.remembered.get(layout.signature, {})))
    for key, fits in (("site", _mostly_words), ("headcount", _mostly_numbers)):
        if key not in {*layout.keys.values(), *layout.doubts.values()}:
            free = (index for index in layout.unused if index not in decided | layout.doubts.keys())
            fitting = [index for index in free if fits(_column(sheet, layout.row, index))]
            # Numbers under an unknown heading may be postcodes.
            if len(fitting) == 1 and (key == "site" or not layout.titles[fitting[0]]):
                layout = replace(layout, keys=layout.keys | {fitting[0]: key})
    return layout


class _Reader:
    def __init__(self, name: str) -> None:
        self.name = name
        self.sites: dict[str, Site] = {}
        self.notes: list[Problem] = []
        self.left_out: list[Problem] = []

    def place(self, sheet: Sheet, row: int = 0) -> str:
        place = f"{self.name} [{sheet.name}]" if sheet.name else self.name
        return f"{place}, " + _("ligne {n}").format(n=row) if row else place

    def note_guesses(self, sheet: Sheet, sure: Layout, used: Layout) -> None:
        self.notes += [Problem(self.place(sheet), text) for text in _guesses(sheet, sure, used)]

    def take(self, sheet: Sheet, layout: Layout) -> None:
        columns = layout.header.columns
        for number in _filled(sheet):
            if number == layout.row:
                continue
            row = sheet.rows[number - 1]
            site = _site_name(row[columns["site"]]) if "site" in columns else ""
            if reason := _out_of_table(sheet, layout, number) or self._refusal(site):
                self.left_out.append(Problem(self.place(sheet, number), reason))
                continue
            count, remark = _headcount(row[columns["headcount"]]) if "headcount" in columns else (None, "")
            self.sites[fold(site)] = Site(site, count)
            if remark:
                self.notes.append(Problem(self.place(sheet, number), remark))

    def _refusal(self, site: str) -> str:
        if not fold(site):
            return _("pas de nom de site.")
        if is_stamp(site):
            return _("pied de page ignoré.")
        if is_total(site) or fold(site).split()[-1] == "total" or fold(site) == "ensemble":
            return _("« {site} » : ligne de total ignorée.").format(site=site[:MAX_LABEL])
        if len(site) > MAX_LABEL:
            return _("un nom de site tient en {n} caractères.").format(n=MAX_LABEL)
        if fold(site) in self.sites:
            return _("« {site} » est déjà dans la liste : seule sa première ligne compte.").format(site=site)
        return ""


def _guesses(sheet: Sheet, sure: Layout, used: Layout) -> Iterator[str]:
    for index, key in used.keys.items():
        if index not in sure.keys and len(used.filled) > 1:
            message = _("la colonne {column} a été prise pour « {label} ».")
            yield message.format(column=used.name(index), label=SITES.labels()[key])
    numbers = [index for index in used.unused if _mostly_numbers(_column(sheet, used.row, index))]
    if numbers and set(used.keys.values()) == {"site"}:
        message = _("aucun effectif n’a été lu. S’il est en colonne {columns}, intitulez-la « Effectif ».")
        yield message.format(columns=", ".join(map(used.name, numbers[:3])))


def _out_of_table(sheet: Sheet, layout: Layout, number: int) -> str:
    if "site" not in layout.keys.values():
        return _("aucune colonne de sites dans cette feuille.")
    if number < layout.row:
        return _("au-dessus de la ligne des titres.")
    if layout.row and sheet.rows[number - 1] == sheet.rows[layout.row - 1]:
        return _("prise pour une ligne de titres.")
    return ""


def _site_name(cell: Cell) -> str:
    text = cell_text(cell)
    return text[1:] if guard(text[1:]) == text else text


def _headcount(cell: Cell) -> tuple[int | None, str]:
    """The number, and what to say about it. Nobody writes people to three decimals: « 1.200 » is 1200."""
    text = cell_text(cell)
    if not text:
        return None, ""
    value = 0.0
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        value = cell
    elif found := _NUMBER.fullmatch(text):
        value = float(re.sub(r"\D", "", found["whole"]) + "." + (found["decimals"] or "0"))
    if not 0.5 <= value <= MAX_HEADCOUNT:
        return None, _("« {text} » n’est pas un effectif : le site est gardé, sans effectif.").format(
            text=text[:40]
        )
    count = int(value + 0.5)
    return count, "" if count == value else _("effectif {text} arrondi à {n}.").format(text=text, n=count)


_SUFFIXES = ("xlsx", "xlsm", "ods", "csv", "xls")  # the last is refused, with the way out
# What follows the name in a copy: « sites (1) », « sites-PC-LYON », « sites.xlsx.xlsx ».
_FILE = re.compile(rf"{SITE_LIST}((?:(?!/)[\W_][^/]*)?)\.({'|'.join(_SUFFIXES)})", re.IGNORECASE)
_COPY = "sites.json"


def load_site_list(path: StrPath) -> SiteList:
    path = Path(path).expanduser()
    return read_site_list(read_file(path, LIMITS.size), path.name)


def site_list_bytes(sites: Iterable[Site], suffix: str) -> bytes:
    return table_bytes(suffix, _("Sites"), [_("Site"), _("Effectif")], sites)


def site_list_names(names: Iterable[str]) -> list[str]:
    """The files that may be the list, the one to read first. Dates play no part: they differ by laptop."""
    found = filter(None, map(_FILE.fullmatch, names))
    ranked = [(len(each[1]), _SUFFIXES.index(each[2].lower()), each[0]) for each in found]
    return [name for *_rank, name in sorted(ranked)]


def site_list_paths(shared: Path) -> list[Path]:
    """OSError if the folder cannot be listed, which is not the same as its having no list."""
    paths = (shared / name for name in site_list_names(path.name for path in shared.iterdir()))
    return [path for path in paths if not path.is_dir()]


def find_site_list(shared: Path) -> Path | None:
    """The one that is read. « Dossier partagé » and the report name the others."""
    return next(iter(site_list_paths(shared)), None)


def put_site_list(shared: Path, sites: Sequence[Site]) -> None:
    """As it was checked, so that every laptop reads it alike, or none. Former lists are kept aside."""
    former, target = site_list_paths(shared), None
    moment = datetime.now().strftime("%Y-%m-%d %Hh%Mm%S")
    for path in former:
        make_folder(shared / FORMER_LISTS)
        write_file(shared / FORMER_LISTS / f"{moment} {path.name}", read_file(path, LIMITS.size))
    if sites:
        name = f"{SITE_LIST}.xlsx"
        # « Sites.xlsx » is that very file on Windows, and another one elsewhere.
        target = next((path for path in former if path.name.lower() == name), shared / name)
        write_file(target, site_list_bytes(sites, ".xlsx"))
    for path in former:
        if path != target:
            remove_file(path)


def another_list(name: str, chosen: str) -> Problem:
    message = _("Cette autre liste des sites n’est pas lue : {name} fait foi. Ne gardez que la bonne.")
    return Problem(name, message.format(name=chosen))


def keep(data_folder: Path, sites: Sequence[Site]) -> None:
    """The laptop's copy, for the days when the shared folder is out of reach."""
    if not sites:
        remove_file(data_folder / _COPY)
    elif list(sites) != kept(data_folder):
        write_file(data_folder / _COPY, json.dumps(list(sites)).encode())


def kept(data_folder: Path) -> list[Site]:
    """Empty if the copy is missing or damaged: the next exchange writes it again."""
    try:
        sites = [Site(*row) for row in json.loads(read_file(data_folder / _COPY, LIMITS.size))]
    except (UserError, ValueError, TypeError):
        return []
    sound = all(isinstance(site, str) and isinstance(count, int | None) for site, count in sites)
    return sites if sound else []

"""Head office's list of sites: as people save it, its file in the shared folder, and each laptop's copy."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from reglesdor.errors import UserError
from reglesdor.files.choices import Choice, Choices
from reglesdor.files.disk import MB, read_file, remove_file, write_file
from reglesdor.files.encodings import decode_text
from reglesdor.files.headings import Kind
from reglesdor.files.layout import Layout, Tally
from reglesdor.files.mapping import lay_out
from reglesdor.files.problems import Problem
from reglesdor.files.row_types import guard
from reglesdor.files.rows import Record, check_settled, place_in, read_rows
from reglesdor.files.tables import Cell, Limits, cell_text, column_letter, is_stamp, is_total, read_sheets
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
_NAMINGS = (
    "{}",
    "{}s",
    "libellé {}",
    "libellé du {}",
    "nom {}",
    "nom du {}",
    "nom de l’{}",
    "liste des {}s",
    "nos {}s",
)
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
# The headings known to name no person. Head office is asked before any other column is shared.
_IMPERSONAL = ("région", "zone", "département", "ville", "code postal", "pays", "activité", "country", "city")
_NUMBER = re.compile(r"(?P<whole>\d{1,3}(?:[ .,'’]\d{3}){1,2}|\d{1,9})(?:[.,](?P<decimals>\d+))?")
# Thousands or decimals? « 1.200 » is left out of this: it is how French writes 1200.
_TWO_WAYS = re.compile(r"\d{1,3},\d{3}|\d{2,3}\.\d{3}")


@dataclass(frozen=True)
class Site:
    site: str
    headcount: int | None = None
    details: Mapping[str, str] = field(default_factory=dict, hash=False)  # the other filled cells, by heading

    def __iter__(self) -> Iterator[Any]:
        """The two columns that every list has."""
        return iter((self.site, self.headcount))


class SiteList(NamedTuple):
    sites: list[Site]
    notes: list[Problem]  # head counts that could not be read, and doubts that nobody was there to settle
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


def _propose(keys: Collection[str], unknown: Mapping[int, Sequence[str]]) -> dict[int, str]:
    """Any column of words may be the sites, and a column of numbers their head counts."""
    if "site" in keys and len(unknown) != 1:
        return {}
    numbers = {index for index, cells in unknown.items() if 2 * sum(map(_is_number, cells)) > len(cells)}
    return {index: "headcount" if index in numbers else "site" for index in unknown}


def _is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def _labels() -> dict[str, str]:
    return {"site": _("Site"), "headcount": _("Effectif")}


SITES = Kind("sites", _HEADINGS, _labels, _FOREIGN, needed=[("site",)], propose=_propose)


def read_site_list(data: bytes, name: str, choices: Choices | None = None) -> SiteList:
    """The sites of every visible sheet. With no `choices` nobody can be asked: a doubt becomes a note."""
    if data and not data.strip(b"\0"):
        raise UserError(_("{name} : ce fichier est vide.").format(name=name))
    data, settled = _as_one_column(data, name, choices or Choices())
    sites: dict[str, Record] = {}

    def take(record: Record) -> str:
        site = _site_name(record.cells["site"])
        if not (reason := _refusal(site, sites, record.kept_by_user)):
            sites[fold(site)] = record
        return reason

    rows = read_rows(data, name, SITES, settled, take, LIMITS)
    if len(sites) > MAX_SITES:
        raise UserError(_("{name} : la liste dépasse {n} sites.").format(name=name, n=MAX_SITES))
    if not sites and choices is None:
        raise _no_site(name)
    found, notes, unclear = _with_headcounts(rows.records)
    layouts = [
        replace(each, row_doubts=_row_doubts(each, rows.records, found, unclear)) for each in rows.layouts
    ]
    if choices is None:
        notes += [note for layout in layouts for note in _unasked(layout, name)]
    return SiteList(found, rows.notes + notes, layouts, rows.tally)


def _no_site(name: str) -> UserError:
    message = _("{name} : aucun site n’a été trouvé. Écrivez-les dans une colonne intitulée « Site ».")
    return UserError(message.format(name=name))


def _as_one_column(data: bytes, name: str, choices: Choices) -> tuple[bytes, Choices]:
    """A single column needs no heading. French Excel saves it with no quotes around « Lyon, Part-Dieu »."""
    sheets = read_sheets(data, name, LIMITS, headings=_HEADINGS, encoding=choices.encoding)
    if sheets and sheets[0].separator == ",":
        encoding = sheets[0].encodings[0]
        text = decode_text(data, name, encoding)
        prose = not re.search(r",(?! [^\W\d])", text)
        if prose and any(line.strip() and "," not in line for line in text.splitlines()):
            data, choices = f"sep=;\n{text}".encode(encoding), replace(choices, encoding=encoding)
            sheets = read_sheets(data, name, LIMITS, encoding=encoding)
    filled = [(sheet, layout) for sheet in sheets if (layout := lay_out(sheet, SITES)).lines]
    if len(filled) != 1 or len(filled[0][1].filled) != 1:
        return data, choices
    sheet, layout = filled[0]
    if "headcount" in layout.keys.values():
        return data, choices
    choice = choices.by_sheet.get(sheet.name, Choice())
    if choice.row is None and "headings" not in choices.named:
        known = {*map(fold, _HEADINGS["site"]), "nom", "ville", "libelle"}
        choice = choice._replace(row=next((n for n, text in layout.lines.items() if fold(text) in known), 0))
    choice = choice._replace(keys={layout.filled[0]: "site", **choice.keys})
    return data, replace(choices, by_sheet={sheet.name: choice})


def _refusal(site: str, seen: Collection[str], kept_by_user: bool) -> str:
    if not fold(site):
        return _("pas de nom de site.")
    if is_stamp(site) and not kept_by_user:
        return _("pied de page ignoré.")
    if (is_total(site) or fold(site).split()[-1] == "total" or fold(site) == "ensemble") and not kept_by_user:
        return _("« {site} » : ligne de total ignorée.").format(site=site[:MAX_LABEL])
    if len(site) > MAX_LABEL:
        return _("un nom de site tient en {n} caractères.").format(n=MAX_LABEL)
    if fold(site) in seen:
        return _("« {site} » est déjà dans la liste : seule sa première ligne compte.").format(site=site)
    return ""


def _with_headcounts(records: Sequence[Record]) -> tuple[list[Site], list[Problem], dict[str, str]]:
    """The sites, the notes, and by place the question about each count that can be read in two ways."""
    columns = (record.layout.header.columns.get("headcount") for record in records)
    cells = [
        "" if index is None else record.row[index] for record, index in zip(records, columns, strict=True)
    ]
    # « 8,5 » shows that this list's comma is a decimal one, in « 42,125 » too.
    numbers = filter(None, (_NUMBER.fullmatch(cell.strip()) for cell in cells if isinstance(cell, str)))
    points = {found[0][found.start("decimals") - 1] for found in numbers if found["decimals"]}
    sites, notes, unclear = [], [], {}
    for record, cell in zip(records, cells, strict=True):
        count, remark = _headcount(cell, points)
        if isinstance(cell, str) and not points and _TWO_WAYS.fullmatch(text := cell.strip()):
            message = _(
                "« {text} » : {small} ou {large} ? Corrigez le fichier, ou le site restera sans effectif."
            )
            unclear[record.place] = message.format(text=text, small=text[:-4], large=text[:-4] + text[-3:])
            count, remark = None, ""
        sites.append(Site(_site_name(record.cells["site"]), count, _details(record)))
        if remark:
            notes.append(Problem(record.place, remark))
    return sites, notes, unclear


def _details(record: Record) -> dict[str, str]:
    """A column with no heading has no name to come through under. A heading met twice takes its letter."""
    layout, details = record.layout, {}
    taken = {"site", "headcount", *map(fold, _labels().values())}
    for index in layout.unused:
        if layout.row and (heading := layout.titles[index]):
            if fold(heading) in taken:
                heading = f"{heading} ({column_letter(index)})"
            taken.add(fold(heading))
            if text := cell_text(record.row[index]):
                details[heading] = text
    return details


def detail_headings(sites: Iterable[Site]) -> list[str]:
    return list(dict.fromkeys(heading for site in sites for heading in site.details))


def names_nobody(heading: str) -> bool:
    return fold(heading) in map(fold, _IMPERSONAL)


def with_details(sites: Iterable[Site], headings: Collection[str]) -> list[Site]:
    """Less their other columns."""
    return [
        replace(site, details={name: text for name, text in site.details.items() if name in headings})
        for site in sites
    ]


def _row_doubts(
    layout: Layout, records: Sequence[Record], sites: Sequence[Site], unclear: Mapping[str, str]
) -> dict[int, str]:
    """The rows that may be a total or a title, whatever they are called, or whose count is unclear."""
    pairs = zip(records, sites, strict=True)
    rows = [(record.number, site) for record, site in pairs if record.layout.sheet == layout.sheet]
    counts = [site.headcount or 0 for _number, site in rows]
    own = (record for record in records if record.layout.sheet == layout.sheet)
    doubts = {record.number: unclear[record.place] for record in own if record.place in unclear}
    whole, group = sum(counts), list[int]()
    for index, (number, site) in enumerate(rows):
        of_all = index in (0, len(rows) - 1) and len(rows) > 2 and 2 * counts[index] == whole
        of_group = len(group) > 1 and counts[index] == sum(group)
        group = [] if of_group else [*group, counts[index]]
        if site.headcount and (of_all or of_group):
            message = _("« {site} » a pour effectif la somme d’autres lignes : est-ce un total ?")
            doubts[number] = message.format(site=site.site)
    if len(rows) > 1 and not layout.row and not counts[0]:
        first, *others = (len(site.site.split()) for _number, site in rows)
        if first > max(others) or rows[1][0] > rows[0][0] + 1:
            doubts[rows[0][0]] = _("« {site} » est-il un titre, et non un site ?").format(
                site=rows[0][1].site
            )
    return {number: doubt for number, doubt in doubts.items() if number not in layout.ticked}


def _unasked(layout: Layout, name: str) -> Iterator[Problem]:
    """The rows of the sheet that `put_site_list` writes were reviewed by head office."""
    if layout.body and "headcount" in layout.doubts.values():
        columns = ", ".join(layout.name(index) for index, key in layout.doubts.items() if key == "headcount")
        message = _("aucun effectif n’a été lu. S’il est en colonne {columns}, intitulez-la « Effectif ».")
        yield Problem(place_in(name, layout.sheet), message.format(columns=columns))
    if layout.sheet != "Sites":
        for number, doubt in layout.row_doubts.items():
            yield Problem(place_in(name, layout.sheet, number), doubt)


def _site_name(text: str) -> str:
    return text[1:] if guard(text[1:]) == text else text


def _headcount(cell: Cell, points: Collection[str]) -> tuple[int | None, str]:
    """The number, and what to say about it. « 1.200 » is 1200, unless "." is among the decimal `points`."""
    text = cell_text(cell)
    if not text:
        return None, ""
    value = 0.0
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        value = cell
    elif found := _NUMBER.fullmatch(text):
        whole, decimals = found["whole"], found["decimals"] or "0"
        if not found["decimals"] and whole[-4:-3] in points:
            whole, decimals = whole[:-4], whole[-3:]
        value = float("".join(filter(str.isdecimal, whole)) + "." + decimals)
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


def given_site_list(path: StrPath, choices: Choices) -> SiteList:
    """From a command or from Python. UserError at any doubt, with the option that settles it."""
    path = Path(path).expanduser()
    found = read_site_list(read_file(path, LIMITS.size), path.name, choices)
    check_settled(found.layouts, SITES, choices, path.name)
    if not found.sites:
        raise _no_site(path.name)
    return found


def site_list_bytes(sites: Sequence[Site], suffix: str) -> bytes:
    others = detail_headings(sites)
    rows = ((*each, *map(each.details.get, others)) for each in sites)
    return table_bytes(suffix, _("Sites"), [_("Site"), _("Effectif"), *others], rows)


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
        write_file(data_folder / _COPY, json.dumps(list(map(astuple, sites))).encode())


def kept(data_folder: Path) -> list[Site]:
    """Empty if the copy is missing or damaged: the next exchange writes it again."""
    try:
        sites = [Site(*row) for row in json.loads(read_file(data_folder / _COPY, LIMITS.size))]
    except (UserError, ValueError, TypeError):
        return []
    sound = all(
        isinstance(site, str) and isinstance(count, int | None) and isinstance(details, dict)
        for site, count, details in map(astuple, sites)
    )
    return sites if sound else []

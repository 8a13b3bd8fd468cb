"""The list of sites, as people save it."""

from random import Random

import pytest

from reglesdor import UserError
from reglesdor.files.choices import Choice, Choices
from reglesdor.files.writer import Workbook, table_bytes, write_row
from reglesdor.sharing import site_list
from reglesdor.sharing.site_list import Site, find_site_list, keep, kept, read_site_list, site_list_bytes

BOTH = [Site("Lyon", 1200), Site("Évry", 45)]
NAMES = [Site("Lyon"), Site("Évry")]


def read(text, choices=None):
    return read_site_list(text.encode(), "sites.csv", choices)


@pytest.mark.parametrize(
    ("text", "sites", "remarks"),
    [
        ("Site;Effectif\nLyon;1 200\n\n;\nÉvry;45\n", BOTH, 0),
        ("Nombre de salariés\tDépôt\n1\u202f200\t Lyon \n45,0\tÉvry", BOTH, 0),
        ('site,headcount\nLyon,"1,200"\nÉvry,45.0', BOTH, 0),
        ("Code site;Nom du site;Chef de site;Effectif\n1;Lyon;Zoé;1.200\n2;Évry;Ali;45", BOTH, 0),
        ("Nos dépôts en 2026\n\nSite;Effectif\nLyon;1200\nSous-total Sud;1200\nÉvry;45\nTOTAL;1245", BOTH, 3),
        ("Site;Effectif\nLyon;1200\nLYON;7\nSite;Effectif\nÉvry;45\n;1252", BOTH, 3),
        ("Site;Effectif 2026\nLyon;1200\nÉvry;45", NAMES, 1),
        ("Lyon\nÉvry", NAMES, 0),
        ("Nos dépôts\nLyon\nÉvry", NAMES, 0),
        ("Site;CP\nLyon;69000\nÉvry;91000", NAMES, 1),
        ("Site;Effectif 2025;Effectif 2026\nLyon;1;2\nÉvry;3;4", NAMES, 1),
        ("Site;Effectif\nLyon;environ 40\nÉvry;-3", NAMES, 2),
        ("Site;Effectif\nLyon;1199,6\nÉvry;45", BOTH, 1),
        ("Dépôt - Lyon\nDépôt - Évry", [Site("Dépôt - Lyon"), Site("Dépôt - Évry")], 0),
        ("Dépôt de Lyon\nSiège", [Site("Dépôt de Lyon"), Site("Siège")], 1),
        ("Lyon, Part-Dieu\nÉvry\nNice", [Site("Lyon, Part-Dieu"), Site("Évry"), Site("Nice")], 1),
        ("Site\nLyon, Part-Dieu\nÉvry, nord", [Site("Lyon, Part-Dieu"), Site("Évry, nord")], 0),
        ("Site\nLyon\nÉvry\n" + "x" * 81, NAMES, 1),
    ],
)
def test_a_list_is_read_and_whatever_was_guessed_or_skipped_is_said(text, sites, remarks):
    found = read(text)
    assert (site_list.with_details(found.sites, ()), len(found.problems)) == (sites, remarks), found.problems


@pytest.mark.parametrize("suffix", [".xlsx", ".csv"])
def test_what_we_write_is_read_back(suffix):
    sites = [*BOTH, Site("=1+1"), Site("007", 3), Site("<b>L’Haÿ; « sud »</b>"), Site("1/2")]
    found = read_site_list(site_list_bytes(sites, suffix), f"sites{suffix}")
    assert (found.sites, found.problems) == (sites, [])


def test_every_sheet_with_sites_is_read_and_the_others_are_listed():
    book = Workbook()
    sheets = {"Notice": [["À remplir"]], "Sud": [["Site"], ["Lyon"]], "Nord": [["Site"], ["Évry"]]}
    for name, rows in (sheets | {"2019": [["Site"], ["Brest"]]}).items():
        sheet = book.sheet(name)
        for number, row in enumerate(rows):
            write_row(sheet, number, row)
    sheet.hide()
    found = read_site_list(book.finish(), "s.xlsx")
    assert found.sites == NAMES
    assert [each.place for each in found.problems] == [
        "s.xlsx [2019]",
        "s.xlsx [Notice], ligne 1",
        "s.xlsx [2019], ligne 2",
    ]


def test_the_user_has_the_last_word_on_columns():
    text = "Nord;Lyon;1200\nSud;Évry;45"
    with pytest.raises(UserError, match="aucun site"):
        read(text)
    assert read(text, Choices(attended=True)).sites == []
    assert read(text, Choices({"": Choice(0, {1: "site", 2: "headcount"})})).sites == BOTH
    assert read(text, Choices({"": Choice(0, {1: "site", 2: ""})})).sites == NAMES


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "vide"),
        (bytes(50), "vide"),
        (site_list_bytes([], ".xlsx"), "aucun site"),
        (site_list_bytes(BOTH, ".xlsx")[:900], "endommagé"),
        ("\n".join(f"Lyon {n}" for n in range(site_list.MAX_SITES + 1)).encode(), "dépasse 2000 sites"),
        (b"a\n" * 10_001, "trop grand"),
        (b"a" * (site_list.LIMITS.size + 1), "limite de 5 Mo"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_list_is_refused_by_name(data, cause):
    with pytest.raises(UserError, match=f"^sites.xlsx.*{cause}"):
        read_site_list(data, "sites.xlsx")


def test_rows_read_are_rows_used_plus_rows_listed():
    cells = ["", "", " ", "Site", "Effectif", "Lyon", "lyon", "Évry", "Nice", "Total", "1 200", 4, 2.5, "-"]
    rng, used = Random(12), 0
    for _round in range(300):
        width = rng.randint(1, 3)
        header, *rows = [rng.choices(cells, k=width) for _row in range(rng.randint(2, 9))]
        filled = sum(any(str(cell).strip() for cell in row) for row in (header, *rows))
        if filled:
            data = table_bytes(".xlsx" if rng.random() < 0.1 else ".csv", "S", header, rows)
            found = read_site_list(data, "s", Choices(attended=True))
            tally, headings = found.tally, bool(found.layouts[0].row)
            assert filled == tally.read == headings + len(found.sites) + len(tally.left_out), (header, rows)
            assert len({each.place for each in tally.left_out}) == len(tally.left_out)
            used += tally.used
    assert used > 100


def test_every_laptop_reads_the_same_one_of_several_lists(tmp_path):
    for name in ("~$sites.xlsx", ".~lock.sites.csv#", "sitesweb.csv", "sites.pdf"):
        (tmp_path / name).touch()
    assert find_site_list(tmp_path) is None
    for name in ("sites (copie en conflit).xlsx", "sites (1).xlsx", "sites.csv", "Sites.XLSX"):
        (tmp_path / name).touch()
        assert find_site_list(tmp_path) == tmp_path / name


def test_the_laptop_keeps_a_copy_and_survives_its_damage(tmp_path):
    keep(tmp_path, BOTH)
    assert kept(tmp_path) == BOTH
    for damage in (b"", b"\xff", b"3", b'[["a", "b"]]', b"[[1, 2, 3]]"):
        (tmp_path / "sites.json").write_bytes(damage)
        assert kept(tmp_path) == []
    keep(tmp_path, [])
    assert not (tmp_path / "sites.json").exists()


def test_a_footer_is_no_site_and_a_staff_list_does_not_flood_the_report():
    listed = read("Site;Effectif\nLyon;40\nÉdité le 05/12/2026;\n" + "Lyon;1\n" * 500)
    assert listed.sites == [Site("Lyon", 40)] and len(listed.tally.left_out) == 501
    assert len(listed.problems) == 21 and "481 autres" in listed.problems[-1].reason


def test_a_lone_column_of_head_counts_names_no_site():
    with pytest.raises(UserError, match="aucun site"):
        read("Effectif\n1200\n45")

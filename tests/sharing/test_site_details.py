"""The site list's other columns, such as « Région »."""

from reglesdor import Results
from reglesdor.results.result_set import with_site_list
from reglesdor.sharing import site_list
from reglesdor.sharing.site_list import Site, read_site_list

LIST = "Site;Région;Effectif;Responsable;Région\nAlbi;Sud;10;Inès Roux;=A1\nBrest;;20;;\nPau;Sud;5;Luc Ly;\n"


def sites():
    return read_site_list(LIST.encode(), "sites.csv").sites


def test_they_reach_the_analyst_and_survive_a_filter_and_a_merge(store):
    results = with_site_list(Results.from_store(store), sites())
    assert list(results.site_list) == ["site", "headcount", "Région", "Responsable", "Région (E)"]
    assert results.site_list["Région"].fillna("-").tolist() == ["Sud", "-", "Sud"]
    assert results.filter(site="Pau").site_list["Responsable"].tolist() == ["Luc Ly"]
    merged = results.map_sites({"Pau": "Albi"}).site_list.iloc[0]
    assert (merged["headcount"], merged["Région"]) == (15, "Sud") and "Responsable" not in merged


def test_they_travel_through_the_folder_and_the_laptops_copy(tmp_path):
    site_list.put_site_list(tmp_path, sites())
    assert site_list.load_site_list(tmp_path / "sites.xlsx").sites == sites()
    site_list.keep(tmp_path, sites())
    assert site_list.kept(tmp_path) == sites()


def test_a_copy_kept_without_them_still_opens(tmp_path):
    (tmp_path / "sites.json").write_text('[["Albi", 10]]', encoding="utf-8")
    assert site_list.kept(tmp_path) == [Site("Albi", 10)]

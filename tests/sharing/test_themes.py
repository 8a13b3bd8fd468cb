"""The suggestion and the themes of the month, alone and through the shared folder."""

from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from reglesdor import offscreen, themes
from reglesdor.backup import bundle, restoration
from reglesdor.errors import UserError
from reglesdor.game.talk import Story
from reglesdor.people import erasure
from reglesdor.people.person import Person
from reglesdor.results import other_laptops
from reglesdor.sharing import head_office, receive
from reglesdor.site_history import seen_at
from reglesdor.suggestion import recall_rules, suggest
from reglesdor.themes import Theme
from tests.support import make_pack, record_individual

PACK, JUNE = make_pack(rules=4), date(2026, 6, 15)
THEME = Theme((2, 4), Story("Un bus a reculé sans guide."))


def cover(store, rules, month, site="Lyon", pack=PACK):
    day = datetime(2026, month, 10, 12, tzinfo=UTC)
    return offscreen.record_cardboard(
        store, ["A", "B"], [0, 0], pack=pack, rules=rules, started_at=day, site=site
    )


@pytest.fixture
def office(company):
    laptop = company.laptop()
    receive.claim(laptop.folder, company.shared, None)
    return laptop


def test_a_lone_laptop_suggests_what_was_never_covered_then_the_oldest(store):
    cover(store, [1, 3], 1)
    cover(store, [1, 2], 3, site="Dépôt de lyon")
    assert suggest(store, PACK, "LYON", JUNE) == (
        (4,),
        (3, 1),
        None,
        "La règle 4 n’a jamais été abordée sur ce site.",
    )
    cover(store, [4], 4)
    assert suggest(store, PACK, "Lyon", JUNE)[:2] == ((3,), (1, 2))
    assert recall_rules(store, PACK, "Lyon", JUNE, [1, 3]) == (2, 4)


def test_other_sites_other_packs_welcomes_and_what_is_set_aside_do_not_count(store):
    cover(store, [1], 1, site="Nice")
    cover(store, [1], 1, pack=replace(PACK, id="autre"))
    cover(store, [1], 1).set_aside()
    record_individual(store, pack=PACK, rules=[1], started_at=datetime(2026, 1, 5, tzinfo=UTC), site="Lyon")
    assert suggest(store, PACK, "Lyon", JUNE)[:2] == ((1,), ())


def test_another_laptops_sessions_count_as_they_do_there_until_set_aside(company):
    here, there = company.laptop(), company.laptop()
    played, noted = there.play(pack=PACK, site="Lyon"), cover(there.store, [1, 2], 1)
    assert there.sync() and here.sync()
    seen = set(seen_at(here.store, PACK.id, "lyon"))
    assert seen == set(seen_at(there.store, PACK.id, "Lyon"))
    assert [(each.rule, each.right, each.answered) for each in seen if each.answered] == [(1, 1, 1)]
    assert suggest(here.store, PACK, "Lyon", JUNE).rules == (3,)
    played.set_aside()
    noted.set_aside()
    assert there.sync() and here.sync()
    assert seen_at(here.store, PACK.id, "Lyon") == []


def test_no_file_is_read_twice_and_a_broken_one_stops_nothing(company, monkeypatch):
    here, there = company.laptop(), company.laptop()
    cover(there.store, [1], 1)
    there.sync()
    (company.shared / "resultats" / "abîmé.zip").write_bytes(b"PK rien")
    assert here.sync()
    monkeypatch.setattr(other_laptops, "read_file", lambda *_: pytest.fail("read again"))
    other_laptops.refresh(here.folder, company.shared / "resultats")
    assert suggest(here.store, PACK, "Lyon", JUNE).rules == (2,)


def test_a_lone_trainers_theme_is_for_its_month_and_pack_and_is_backed_up(store, tmp_path):
    themes.set_theme(store.folder, PACK, JUNE, THEME)
    found = suggest(store, PACK, "", JUNE.replace(day=30))
    assert (found.rules, found.story) == (THEME.rules, THEME.story)
    assert themes.theme_of(store.folder, PACK, date(2027, 6, 1)) is None
    assert themes.theme_of(store.folder, replace(PACK, id="autre"), JUNE) is None
    assert themes.theme_of(store.folder, make_pack(rules=3), JUNE) is None
    restoration.restore(tmp_path / "neuf", bundle.save(store.folder), "sauvegarde")
    assert themes.theme_of(tmp_path / "neuf", PACK, JUNE) == THEME


@pytest.mark.parametrize("rules", [(), (1, 2, 3, 4), (5,)])
def test_a_theme_is_one_to_three_of_the_packs_rules(store, rules):
    with pytest.raises(UserError, match="une à trois"):
        themes.set_theme(store.folder, PACK, JUNE, Theme(rules))


def test_head_offices_theme_reaches_a_depot_and_stays_without_the_folder(company, office):
    depot = company.laptop()
    themes.set_theme(depot.folder, PACK, JUNE, Theme((1,)))
    themes.set_theme(office.folder, PACK, JUNE, THEME)
    assert office.sync() and depot.sync()
    company.shared.rename(company.root / "absent")
    assert not depot.sync()
    assert suggest(depot.store, PACK, "Lyon", JUNE) == (
        (2, 4),
        (),
        THEME.story,
        "C’est le thème du mois, choisi par le siège.",
    )
    with pytest.raises(UserError, match="Seul le siège"):
        themes.clear_theme(depot.folder, PACK, JUNE)
    head_office.leave_folder(depot.folder)
    assert themes.theme_of(depot.folder, PACK, JUNE) == Theme((1,))


def test_a_theme_taken_back_leaves_no_story_anywhere(company, office):
    depot = company.laptop()
    themes.set_theme(office.folder, PACK, JUNE, THEME)
    assert office.sync() and depot.sync()
    themes.clear_theme(office.folder, PACK, JUNE)
    assert office.sync() and depot.sync()
    assert themes.theme_of(depot.folder, PACK, JUNE) is None
    assert not any(b"sans guide" in path.read_bytes() for path in company.root.rglob("*.json"))


def test_a_half_arrived_theme_leaves_the_former_standing(company, office):
    depot = company.laptop()
    themes.set_theme(office.folder, PACK, JUNE, THEME)
    assert office.sync() and depot.sync()
    themes.set_theme(office.folder, PACK, JUNE, Theme((1,)))
    office.sync()
    (path,) = (company.shared / "themes").iterdir()
    path.write_bytes(path.read_bytes()[:9])
    assert not depot.sync()
    assert themes.theme_of(depot.folder, PACK, JUNE) == THEME


def test_a_story_written_alone_stays_on_the_laptop_that_becomes_head_office(company):
    office, depot = company.laptop(), company.laptop()
    themes.set_theme(office.folder, PACK, JUNE, THEME)
    receive.claim(office.folder, company.shared, None)
    assert office.sync() and office.sync() and depot.sync()
    assert themes.theme_of(depot.folder, PACK, JUNE) == Theme(THEME.rules)
    assert themes.theme_of(office.folder, PACK, JUNE) == THEME


def test_an_erasure_drops_the_stories_of_past_months_and_spares_this_months(store):
    past, today = date(2025, 1, 1), date.today()
    for month in (past, today):
        themes.set_theme(store.folder, PACK, month, THEME)
    saved = bundle.save(store.folder)
    erasure.erase(store, [Person("Jan Kowalski")])
    restoration.restore(store.folder, saved, "sauvegarde")
    assert sum(b"sans guide" in path.read_bytes() for path in store.folder.rglob("*.json")) == 1
    assert themes.theme_of(store.folder, PACK, past) == Theme(THEME.rules)
    assert themes.theme_of(store.folder, PACK, today) == THEME

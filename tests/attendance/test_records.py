import re
import sqlite3
from contextlib import closing
from random import Random
from uuid import UUID

import pytest

from reglesdor import Session, Store, UserError
from reglesdor.attendance import erasing, mentions, records
from reglesdor.attendance.person import Person
from reglesdor.cli import main
from tests.support import FakeClock, make_board, make_pack, started

LUKASZ, LEA, ALI = Person("Łukasz Wiśniewski", "000731"), Person("Léa Şahin", "000942"), Person("Ali Benali")
NOW, DAY = FakeClock().now, 86400


def database_bytes(store):
    return b"".join(path.read_bytes() for path in store.folder.iterdir())


def traces(store, *texts):
    content = database_bytes(store)
    spellings = {text: (text.encode(), text.encode("unicode_escape")) for text in texts}
    return [text for text in texts if any(spelling in content for spelling in spellings[text])]


def game(store, teams=((LUKASZ, LEA), (ALI,)), days_ago=0, names=("Bleus", "Rouges"), **options):
    session = started(store, names, clock=FakeClock(NOW - days_ago * DAY), **options)
    session.roll(1)
    session.answer(True)
    records.set_participants(store, session.id, teams)
    return Session.open(store, session.id)


def test_names_keep_their_team_and_their_zeros(store):
    session = game(store)
    assert records.participants(store, session.id) == [(LUKASZ, 0), (LEA, 0), (ALI, 1)]
    assert session.record.players == (2, 1)


def test_a_correction_changes_the_head_count_and_raises_the_revision(store):
    before = game(store)
    records.set_participants(store, before.id, [[LUKASZ, LEA], [ALI]])
    assert Session.open(store, before.id).revision == before.revision
    records.set_participants(store, before.id, [[LUKASZ], [ALI]], onlookers=[LEA])
    after = Session.open(store, before.id)
    assert (after.record.players, after.revision) == ((1, 1), before.revision + 1)
    assert records.participants(store, before.id)[-1] == (LEA, None)


@pytest.mark.parametrize(
    ("teams", "cause"),
    [
        ([[ALI] * 9, []], "plus de 8"),
        ([[ALI]], "2 équipes"),
        ([[LEA], [Person("Autre", "000942")]], "000942"),
        ([[Person(" ")], []], "un nom ou un matricule"),
    ],
)
def test_a_refused_correction_loses_nothing(store, teams, cause):
    session = game(store)
    with pytest.raises(UserError, match=cause):
        records.set_participants(store, session.id, teams)
    assert len(records.participants(store, session.id)) == 3


def test_a_rehearsal_keeps_no_name(store):
    game(store, rehearsal=True)
    assert records.named_sessions(store) == []
    assert traces(store, "Benali") == []


def test_search_ignores_order_case_accents_and_zeros(store):
    game(store, trainer="Léa Roy")
    assert [each.person for each in mentions.search(store, "WISNIEWSKI lukasz")] == [LUKASZ]
    assert [each.person for each in mentions.search(store, "942")] == [LEA]
    assert mentions.search(store, "lea") == [(LEA, 1, False), (Person("Léa Roy"), 1, True)]
    assert mentions.search(store, " - ") == []


def test_erasing_leaves_no_trace_while_other_windows_are_open_and_keeps_the_statistics(store):
    before = game(store, names=("Bleus", "Łukasz et cie"))
    with Store() as console, Store(read_only=True) as projector:
        assert console.session_ids() == projector.session_ids()
        assert traces(store, "Łukasz", "000731") == ["Łukasz", "000731"]
        erasing.erase(store, [LUKASZ])
        assert traces(store, "Łukasz", "Wiśniewski", "000731", "Şahin") == ["Şahin"]
        after = Session.open(projector, before.id)
    assert (after.game.scores, after.record.players, after.teams) == ((5, 0), (2, 1), ("Bleus", "Équipe 2"))
    assert after.revision > before.revision


def test_erasing_leaves_no_copy_behind_after_pages_were_split_and_merged(store, monkeypatch):
    rng = Random(0)  # a seed for which secure_delete alone leaves a name behind
    monkeypatch.setattr("uuid.uuid4", lambda: UUID(int=rng.getrandbits(128)))  # the ids decide the splits
    trainers = [Person(f"Formateur{number:04}" + "x" * rng.randrange(60)) for number in range(1500)]
    content = {"pack": make_pack(2, 1), "board": make_board()}
    with store.database.transaction():
        for trainer in trainers:
            Session.start(store, ["A", "B"], trainer=trainer.name, **content)
    erasing.erase(store, trainers[::2])
    left = set(re.findall(rb"Formateur\d{4}", database_bytes(store)))
    assert left == {each.name[:13].encode() for each in trainers[1::2]}


def test_erasing_renames_a_team_that_bears_the_whole_name_in_any_game(store):
    session = game(store, [[], []], names=("Chez Ali Benali", "Équipe 1"))
    erasing.erase(store, [ALI])
    assert store.record(session.id).teams == ("Équipe 2", "Équipe 1")


@pytest.mark.parametrize("typed", ["Gwenaelle LE BIHAN 00314", "Mme Le Bihan", "Lebihan", "bihan (314)"])
def test_a_person_is_found_however_she_is_typed(store, typed):
    game(store, [[gwen := Person("Gwenaëlle Le Bihan", "00314")], [LEA]])
    assert [each.person for each in mentions.search(store, typed)] == [gwen]


def test_a_team_named_after_a_short_name_is_renamed(store):
    session = game(store, [[Person("Wei Li")], [ALI]], names=("Équipe de Li", "Équipe de nuit"))
    erasing.erase(store, [Person("Wei Li")])
    assert store.record(session.id).teams == ("Équipe 1", "Équipe de nuit")


def test_erasing_spares_a_homonym(store):
    twin = Person(LEA.name, "555")
    session = game(store, [[LEA], [twin]])
    erasing.erase(store, [LEA])
    assert records.participants(store, session.id) == [(twin, 1)]


def test_erasing_a_trainer_reaches_rehearsals_and_the_remembered_set_up(store):
    store.set_setting("setup", {"site": "Lyon", "trainer": "Zoé Kowalczyk"})
    session = game(store, trainer="Zoé Kowalczyk")
    game(store, trainer="Zoé Kowalczyk", rehearsal=True)
    erasing.erase(store, [each.person for each in mentions.search(store, "kowalczyk")])
    assert traces(store, "Kowalczyk") == []
    assert store.setting("setup") == {"site": "Lyon", "trainer": ""}
    assert Session.open(store, session.id).record.trainer == ""


def test_a_reader_that_blocks_the_cleaning_is_reported_and_the_next_opening_finishes_it(store):
    game(store)
    store.database.execute("PRAGMA busy_timeout = 20")
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM participants").fetchall()
        with pytest.raises(UserError, match="prochaine ouverture"):
            erasing.erase(store, [ALI])
        erasing.purge_expired(store)
        assert traces(store, "Benali") == ["Benali"]
        reader.execute("COMMIT")
        erasing.purge_expired(store)
        assert traces(store, "Benali") == []


def test_a_name_removed_by_a_correction_is_cleaned_at_the_next_opening(store):
    records.set_participants(store, game(store).id, [[LUKASZ], [LEA]])
    erasing.purge_expired(store)
    assert traces(store, "Benali") == []


def test_the_retention_period_takes_only_older_names(store):
    store.set_setting("setup", {"trainer": "Ancien Formateur"})
    old = game(store, [[LUKASZ], [ALI]], days_ago=367, trainer="Ancien Formateur")
    game(store, [[LEA], []], days_ago=364, trainer="Zoé")
    erasing.purge_expired(store, NOW)
    assert len(records.named_sessions(store)) == 2
    erasing.set_retention_months(store, 12)
    assert erasing.expired_games(store, 12, NOW) == 1
    erasing.purge_expired(store, NOW)
    assert traces(store, "Wiśniewski", "Benali", "Ancien", "Şahin", "Zoé") == ["Şahin", "Zoé"]
    kept = Session.open(store, old.id)
    assert (kept.game.scores, kept.record.players, kept.teams) == ((5, 0), (1, 1), old.teams)


def test_opening_writes_nothing_when_nothing_has_expired(store):
    game(store)
    erasing.set_retention_months(store, 12)
    with Store() as other:
        version = other.outside_version()
        erasing.purge_expired(store, NOW)
        assert other.outside_version() == version


@pytest.mark.parametrize("months", [0, -1, 121])
def test_a_senseless_period_is_refused(store, months):
    with pytest.raises(UserError, match="1 à 120"):
        erasing.set_retention_months(store, months)


@pytest.mark.parametrize("command", ["attendance", "export"])
def test_a_command_that_only_reads_creates_no_database(tmp_path, capsys, command):
    out = tmp_path / "bilan.xlsx"
    assert main([command, str(out), "--data", str(tmp_path / "typo")]) == 1
    assert "Aucune partie" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_staff_check_against_exports_alone_needs_no_database(store, tmp_path):
    game(store).proceed()
    export, staff, out = (tmp_path / name for name in ("lyon.xlsx", "personnel.csv", "bilan.csv"))
    staff.write_text("Nom;Matricule\nLéa Şahin;942\n", encoding="utf-8")
    assert main(["attendance", str(export)]) == 0
    elsewhere = ["--data", str(tmp_path / "rh")]
    assert main(["attendance", str(out), "--staff", str(staff), "--with", str(export), *elsewhere]) == 0
    assert "Venu;Léa Şahin" in out.read_text(encoding="utf-8")
    assert not (tmp_path / "rh").exists()


def test_the_period_is_applied_before_names_are_read(store):
    game(store, days_ago=400)
    erasing.set_retention_months(store, 1)
    with erasing.open_purged(store.folder) as reading:
        assert records.named_sessions(reading) == []

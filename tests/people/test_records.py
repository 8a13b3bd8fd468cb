import re
import sqlite3
from contextlib import closing
from random import Random
from uuid import UUID

import pytest

from reglesdor import Session, Store, UserError
from reglesdor.backup import automatic
from reglesdor.cli import main
from reglesdor.people import erasure, mentions, records, retention
from reglesdor.people.person import Person
from reglesdor.store import Setting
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
    assert [each.person for group in mentions.search(store, "WISNIEWSKI lukasz") for each in group] == [
        LUKASZ
    ]
    assert [each.person for group in mentions.search(store, "942") for each in group] == [LEA]
    assert mentions.search(store, "lea") == [[(LEA, 1, False)], [(Person("Léa Roy"), 1, True)]]
    assert mentions.search(store, " - ") == []


def test_erasing_leaves_no_trace_while_other_windows_are_open_and_keeps_the_statistics(store):
    before = game(store, names=("Bleus", "Łukasz et cie"))
    with Store() as console, Store(read_only=True) as projector:
        assert console.session_ids() == projector.session_ids()
        assert traces(store, "Łukasz", "000731") == ["Łukasz", "000731"]
        erasure.erase(store, [LUKASZ])
        assert traces(store, "Łukasz", "Wiśniewski", "000731", "Şahin") == ["Şahin"]
        after = Session.open(projector, before.id)
    assert (after.game.scores, after.record.players, after.teams) == ((5, 0), (2, 1), ("Bleus", "Rouges"))
    assert after.revision == before.revision


def test_erasing_leaves_no_copy_behind_after_pages_were_split_and_merged(store, monkeypatch):
    rng = Random(0)  # a seed for which secure_delete alone leaves a name behind
    monkeypatch.setattr("uuid.uuid4", lambda: UUID(int=rng.getrandbits(128)))  # the ids decide the splits
    trainers = [Person(f"Formateur{number:04}" + "x" * rng.randrange(60)) for number in range(1500)]
    content = {"pack": make_pack(2, 1), "board": make_board()}
    with store.database.transaction():
        for trainer in trainers:
            Session.start(store, ["A", "B"], trainer=trainer.name, **content)
    erasure.erase(store, trainers[::2])
    left = set(re.findall(rb"Formateur\d{4}", database_bytes(store)))
    assert left == {each.name[:13].encode() for each in trainers[1::2]}


@pytest.mark.parametrize("typed", ["Gwenaelle LE BIHAN 00314", "Mme Le Bihan", "Lebihan", "bihan (314)"])
def test_a_person_is_found_however_she_is_typed(store, typed):
    game(store, [[gwen := Person("Gwenaëlle Le Bihan", "00314")], [LEA]])
    assert [each.person for group in mentions.search(store, typed) for each in group] == [gwen]


def test_erasing_spares_a_homonym(store):
    twin = Person(LEA.name, "555")
    session = game(store, [[LEA], [twin]])
    erasure.erase(store, [LEA])
    assert records.participants(store, session.id) == [(twin, 1)]


def test_erasing_a_trainer_reaches_rehearsals_and_the_remembered_set_up(store):
    store.set_setting(Setting.SETUP, {"site": "Lyon", "trainer": "Zoé Kowalczyk"})
    session = game(store, trainer="Zoé Kowalczyk")
    game(store, trainer="Zoé Kowalczyk", rehearsal=True)
    erasure.erase(store, [each.person for group in mentions.search(store, "kowalczyk") for each in group])
    assert traces(store, "Kowalczyk") == []
    assert store.setting(Setting.SETUP) == {"site": "Lyon", "trainer": ""}
    assert Session.open(store, session.id).record.trainer == ""


def test_a_reader_that_blocks_the_cleaning_is_reported_and_the_next_backup_finishes_it(store):
    game(store)
    store.database.execute("PRAGMA busy_timeout = 20")
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM participants").fetchall()
        assert "Un autre programme lit" in erasure.erase(store, [ALI]).unreached[0]
        assert traces(store, "Benali") == ["Benali"] and automatic.is_due(store)
        reader.execute("COMMIT")
        automatic.check_and_back_up(store.folder)
        assert traces(store, "Benali") == []


def test_a_name_removed_by_a_correction_is_cleaned_with_the_next_backup(store):
    records.set_participants(store, game(store).id, [[LUKASZ], [LEA]])
    automatic.check_and_back_up(store.folder)
    assert traces(store, "Benali") == []


def test_the_retention_period_takes_only_older_names(store):
    store.set_setting(Setting.SETUP, {"trainer": "Ancien Formateur"})
    old = game(store, [[LUKASZ], [ALI]], days_ago=367, trainer="Ancien Formateur")
    game(store, [[LEA], []], days_ago=364, trainer="Zoé")
    retention.apply(store, NOW)
    assert len(records.named_sessions(store)) == 2
    retention.set_months(store, 12)
    store.set_setting(Setting.CLOCK_TRUSTED, NOW)
    assert retention.apply(store, NOW) == 1 and not erasure.scrub(store).unreached
    assert traces(store, "Wiśniewski", "Benali", "Ancien", "Şahin", "Zoé") == ["Şahin", "Zoé"]
    kept = Session.open(store, old.id)
    assert (kept.game.scores, kept.record.players, kept.teams) == ((5, 0), (1, 1), old.teams)


def test_opening_writes_nothing_when_nothing_has_expired(store):
    game(store)
    retention.set_months(store, 12)
    with Store() as other:
        version = other.outside_version()
        retention.apply(store, NOW)
        assert other.outside_version() == version


@pytest.mark.parametrize("months", [0, -1, 121])
def test_a_senseless_period_is_refused(store, months):
    with pytest.raises(UserError, match="1 à 120"):
        retention.set_months(store, months)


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
    retention.set_months(store, 1)
    with retention.open_purged(store.folder) as reading:
        assert records.named_sessions(reading) == []

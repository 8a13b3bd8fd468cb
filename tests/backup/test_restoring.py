import io
import zipfile
from dataclasses import replace

import pytest

from reglesdor import Session, UserError
from reglesdor.attendance import erasing, records
from reglesdor.attendance.person import Person
from reglesdor.backup import bundle
from reglesdor.backup.restoring import restore
from reglesdor.content import load_board, load_pack
from reglesdor.content.editing import copy_of
from reglesdor.content.library import Library
from reglesdor.game import Card
from reglesdor.store import Setting, migrations
from tests.backup.games import ALI, LEA, anywhere, finished, named
from tests.support import started


def carry(source, target):
    return restore(target.folder, bundle.save(source.folder)[0], "poste.zip")


def test_everything_reaches_another_laptop_and_a_second_restore_adds_nothing(store, other):
    session, own, library = finished(store, trainer="Zoé"), finished(other), Library(store.folder)
    key = library.save_pack(copy_of(load_pack(), library))
    first, *others = library.pack(key).rules
    unfinished = replace(first, cards=(*first.cards, Card("neuve", "Sans réponse ?", "")))
    library.save_pack(replace(library.pack(key), rules=(unfinished, *others)), key)
    board = library.save_board(replace(load_board(), name="Court"))
    store.set_setting(Setting.SITE_NAMES, {"lyon": "Lyon", "st denis": "St-Denis"})
    other.set_setting(Setting.SITE_NAMES, {"st denis": "Saint-Denis"})
    assert len(carry(store, other).added) == 4
    there, copy = Library(other.folder), Session.open(other, session.id)
    assert set(other.session_ids()) == {session.id, own.id} and named(other, session) == [ALI, LEA]
    assert (copy.game, copy.record) == (session.game, store.record(session.id))
    assert (there.pack(key), there.pack_draft(key)) == (library.pack(key), library.pack_draft(key))
    assert there.board(board) == library.board(board)
    assert other.setting(Setting.SITE_NAMES) == {"lyon": "Lyon", "st denis": "Saint-Denis"}
    again = carry(store, other)
    assert again.added == [] and again.left[0] == "1 partie déjà présente."


def test_a_game_is_completed_but_never_overwritten(store, other):
    continued, forked, corrected = (started(store, site=site) for site in ("Lyon", "Sète", "Metz"))
    carry(store, other)
    continued.roll(1)
    continued.correct(site="Lyon-Sud")
    forked.roll(1)
    Session.open(other, forked.id).roll(2)
    for site in ("Nancy", "Toul"):
        corrected.correct(site=site)
    Session.open(other, corrected.id).correct(site="Metz-Nord")
    kept = Session.open(other, forked.id).game
    report = carry(store, other)
    assert Session.open(other, continued.id).game == continued.game
    assert [other.record(each.id).site for each in (continued, corrected)] == ["Lyon-Sud", "Metz-Nord"]
    assert Session.open(other, forked.id).game == kept
    assert "modifiées" in report.left[0] and "autrement" in report.left[1] and "Sète" in report.left[1]


def test_a_pack_edited_here_stays_and_the_saved_one_is_added_once(store, other):
    key, there = Library(store.folder).save_pack(replace(load_pack(), id="depot")), Library(other.folder)
    carry(store, other)
    there.save_pack(replace(there.pack(key), organisation="Régie"), key)
    assert "à côté" in carry(store, other).added[0] and carry(store, other).added == []
    assert there.pack(key).organisation == "Régie" and len(there.own_packs()) == 2


def test_a_board_edited_here_stays_and_the_saved_one_is_added_once(store, other):
    key, there = Library(store.folder).save_board(replace(load_board(), name="Court")), Library(other.folder)
    there.save_board(edited := replace(load_board(teams=2), name="Court"), key)
    assert len(carry(store, other).added) == 1 and carry(store, other).added == []
    assert there.board(key) == edited
    assert len({entry.title for entry in there.boards() if not entry.shipped}) == 2


def test_someone_erased_here_does_not_come_back(store, other):
    shared = finished(store)
    carry(store, other)
    erasing.erase(other, [ALI])
    spelled = finished(store, ("Les Benali", "Rouges"), [[Person("BENALI Ali")], [LEA]])
    finished(store, ("Fans Ali Benali", "Rouges"), [[], []], trainer="Ali Benali")
    store.set_setting(Setting.SETUP, {"trainer": "Ali Benali"})
    assert "effacées" in " ".join(carry(store, other).left)
    assert named(other, shared) == named(other, spelled) == [LEA]
    assert not any(anywhere(other.folder, each) for each in ("Benali", "BENALI", "benali"))
    namesake = finished(store, people=[[Person(ALI.name, "555")], []])
    carry(store, other)
    assert named(other, namesake) == [Person(ALI.name, "555")]


def test_a_saved_retention_period_does_not_purge_this_laptops_names(store, other):
    erasing.set_retention_months(store, 1)
    finished(other)
    assert "1 mois" in carry(store, other).left[0]
    assert erasing.retention_months(other) is None and records.named_sessions(other)


def changed(data, member, change):
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(output, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith(member) else old.read(name))
    return output.getvalue()


NEXT_FORMAT = (migrations.FORMAT_VERSION + 1).to_bytes(4)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "pas une sauvegarde"),
        (lambda data: b"Nom;Site", "pas une sauvegarde"),
        (lambda data: data[: len(data) // 2], "endommagé"),
        (lambda data: changed(data, "json", lambda _: b'{"format": 2}'), "plus récente"),
        (lambda data: changed(data, "json", lambda _: b'{"format": "x"}'), "endommagé"),
        (lambda data: changed(data, "sqlite", lambda _: b""), "endommagé"),
        (lambda data: changed(data, "sqlite", lambda old: old[:9000]), "endommagé"),
        (lambda data: changed(data, "sqlite", lambda old: old[:60] + NEXT_FORMAT + old[64:]), "plus récente"),
        (lambda data: data + bytes(2_000_000), "limite"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_adds_nothing(store, other, monkeypatch, spoil, message):
    monkeypatch.setattr(bundle, "MAX_BYTES", 2_000_000)
    finished(store)
    with pytest.raises(UserError, match=f"clé.zip.*{message}"):
        restore(other.folder, spoil(bundle.save(store.folder)[0]), "clé.zip")
    assert other.session_ids() == []


@pytest.mark.parametrize("name", ["Ali Ben Ali", "BEN ALI Ali"])
def test_an_erased_person_stays_out_however_she_is_spaced_or_elided(store, other, name):
    spaced = finished(store, people=((Person(name, "731"),), (LEA,)))
    elided = finished(store, ("Équipe d’Ali Benali", "Rouges"), ((), (LEA,)))
    finished(other)
    erasing.erase(other, [ALI])
    carry(store, other)
    assert named(other, spaced) == [LEA] and other.record(elided.id).teams[0] == "Équipe 1"


def test_an_erasure_follows_a_second_restore_unless_the_name_was_entered_again(store, other):
    session, again = finished(store), finished(store)
    carry(store, other)
    erasing.erase(store, [ALI])
    report = carry(store, other)
    assert named(other, session) == [LEA] and not anywhere(other.folder, ALI.name)
    assert "effacements" in " ".join(report.added) and "modifiées" not in " ".join(report.left)
    for laptop in (store, other):
        records.set_participants(laptop, again.id, [[ALI], [LEA]])
    carry(store, other)
    assert named(other, again) == [ALI, LEA]


def test_notes_are_carried_and_a_deleted_one_does_not_come_back(store, other):
    session = finished(store)
    first, second = session.add_note(2, "Quai glissant"), session.add_note(1, "Portail masqué")
    carry(store, other)
    copy = Session.open(other, session.id)
    assert copy.notes == (first, second)
    copy.delete_note(first.id)
    carry(store, other)
    assert other.record(session.id).notes == (second,)

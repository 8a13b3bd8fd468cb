import io
import shutil
import time
import zipfile
from dataclasses import replace
from datetime import date

import pytest

from reglesdor import Session, UserError, load_results
from reglesdor.backup import bundle
from reglesdor.backup.restoration import restore
from reglesdor.cli import main
from reglesdor.content import load_board, load_pack
from reglesdor.content.editing import copy_of
from reglesdor.content.editions import Editions
from reglesdor.content.library import Library
from reglesdor.content.statement import Role, Statement, save
from reglesdor.game import Card
from reglesdor.people import erasure, records, retention
from reglesdor.people.person import Person
from reglesdor.sharing import layout
from reglesdor.store import Setting, migrations
from tests.backup.games import ALI, LEA, anywhere, finished, named
from tests.released import internals
from tests.released.company import lay_out
from tests.support import started


def carry(source, target):
    return restore(target.folder, bundle.save(source.folder), "poste.zip")


def test_everything_reaches_another_laptop_and_a_second_restore_adds_nothing(store, other):
    session, own, library = finished(store, trainer="Zoé"), finished(other), Library(store.folder)
    key = library.save_pack(copy_of(load_pack(), library))
    first, *others = library.pack(key).rules
    unfinished = replace(first, cards=(*first.cards, Card("neuve", "Sans réponse ?", "")))
    library.save_pack(replace(library.pack(key), rules=(unfinished, *others)), key)
    board = library.save_board(replace(load_board(), name="Court"))
    store.set_setting(Setting.SITE_NAMES, {"lyon": "Lyon", "st denis": "St-Denis"})
    other.set_setting(Setting.SITE_NAMES, {"st denis": "Saint-Denis"})
    assert len(carry(store, other).added) == 5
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
    assert [line.split(" · ")[1] for line in report.left] == [
        f"{site} : modifiée sur les deux ordinateurs. La version de celui-ci est gardée."
        for site in ("Sète", "Metz-Nord")
    ]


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
    erasure.erase(other, [ALI])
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
    retention.set_months(store, 1)
    finished(other)
    assert "1 mois" in carry(store, other).left[0]
    assert retention.months(other) is None and records.named_sessions(other)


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
        (lambda data: changed(data, "json", lambda _: b'{"format": 3}'), "plus récente"),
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
        restore(other.folder, spoil(bundle.save(store.folder)), "clé.zip")
    assert other.session_ids() == []


@pytest.mark.parametrize("name", ["Ali Ben Ali", "BEN ALI Ali"])
def test_an_erased_person_stays_out_however_she_is_spaced_or_elided(store, other, name):
    spaced = finished(store, people=((Person(name, "731"),), (LEA,)))
    finished(other)
    erasure.erase(other, [ALI])
    carry(store, other)
    assert named(other, spaced) == [LEA]


def test_an_erasure_follows_a_second_restore_unless_the_name_was_entered_again(store, other):
    session, again = finished(store), finished(store)
    carry(store, other)
    erasure.erase(store, [ALI])
    report = carry(store, other)
    assert named(other, session) == [LEA] and not anywhere(other.folder, ALI.name)
    assert "effacements" in " ".join(report.added) and "deux ordinateurs" not in " ".join(report.left)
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


def test_somebody_who_came_again_after_her_erasure_is_restored(store, other):
    finished(other), erasure.erase(other, [ALI])
    again = finished(store, clock=lambda: time.time() + 3 * 86400)
    carry(store, other)
    assert named(other, again) == [ALI, LEA]


def test_all_of_the_data_folder_is_carried_but_what_is_declared_local(tmp_path):
    company, new = lay_out(tmp_path / "société"), tmp_path / "neuf"
    local = ["access.key", "erreurs.log", "reglesdor.sqlite.damaged-2026-01-01-10h00-1"]
    for name in (*local, "mon mémo.txt", "packs/abîmé-123abc.reglesdor"):
        (company.depot / name).write_text(name, encoding="utf-8")
    report = restore(new, saved := bundle.save(company.depot), "clé", take_over=True)
    (unreadable,) = report.left
    assert "abîmé" in unreadable and not any((new / name).exists() for name in local)
    for folder in (company.depot, new):
        (folder / "packs/abîmé-123abc.reglesdor").unlink()
    for part in (internals.library, internals.settings, internals.added_results, internals.added_attendance):
        assert part(new) == part(company.depot)
    assert (new / "mon mémo.txt").read_text(encoding="utf-8") == "mon mémo.txt"
    assert restore(new, saved, "clé").added == []


def test_only_a_laptop_that_replaces_the_other_takes_its_folders_and_its_role(store, other, tmp_path):
    finished(store), store.set_setting(Setting.SHARED_FOLDER, "S:/Jeu")
    save(store.folder, Role(Statement().claimed(date(2026, 3, 1))))
    assert "S:/Jeu" in carry(store, other).left[0]
    assert other.setting(Setting.SHARED_FOLDER) is None and not Editions(other.folder).is_head_office
    assert other.laptop_code() != store.laptop_code()
    assert "Le rôle du siège" in restore(other.folder, bundle.save(store.folder), "clé", take_over=True).added
    assert other.setting(Setting.SHARED_FOLDER) == "S:/Jeu" and Editions(other.folder).is_head_office
    assert other.laptop_code() == store.laptop_code()


@pytest.mark.parametrize(
    "member", ["../dehors.txt", "/dehors.txt", "..\\dehors.txt", "C:dehors.txt", "access.key"]
)
def test_a_file_goes_nowhere_but_into_the_data_folder(store, other, member):
    with zipfile.ZipFile(data := io.BytesIO(bundle.save(store.folder)), "a") as archive:
        archive.writestr(member, "intrus")
    assert restore(other.folder, data.getvalue(), "clé").added == []


def test_it_can_script_a_backup_a_replacement_and_an_exchange(store, tmp_path, capsys):
    (shared := tmp_path / "partagé").mkdir(), layout.prepare(shared)
    session, file, new = finished(store), tmp_path / "clé é.reglesdor-sauvegarde", str(tmp_path / "neuf")
    assert main(["sync"]) == 1 and "Aucun dossier partagé" in capsys.readouterr().err
    store.set_setting(Setting.SHARED_FOLDER, str(shared))
    file.write_text("mon mémo", encoding="utf-8")
    assert [main(["backup", str(file), *force]) for force in ([], ["--force"], [])] == [1, 0, 0]
    assert (
        main(["restore", str(file), "--take-over", "--data", new]) == 0 and main(["sync", "--data", new]) == 0
    )
    assert "1 partie déposée" in capsys.readouterr().out
    assert list(load_results(shared).sessions["session_id"]) == [session.id]
    shutil.rmtree(shared)
    assert main(["sync", "--data", new]) == 1 and "introuvable" in capsys.readouterr().err

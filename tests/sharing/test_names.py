"""Participants' names go to the second folder, and to no other."""

import re
import shutil
import zipfile
from datetime import UTC, datetime

import pytest

from reglesdor import Results, Session, Store, load_attendance, load_results
from reglesdor.backup import bundle
from reglesdor.backup.restoration import restore
from reglesdor.exchange import exchange
from reglesdor.people import attendance_file, erasure, records, retention
from reglesdor.people.attendance_export import export_attendance
from reglesdor.people.person import Person
from reglesdor.sharing import layout, status
from reglesdor.store import Setting
from tests.backup.games import ALI, LEA, named
from tests.released.company import GAMES, lay_out
from tests.sharing.laptops import Laptop, files_in, text_in

YANN = Person("Yann Le Bihan", "A-4471")


def talkative(laptop):
    game = laptop.play(teams=("Équipe d’ALI", "Le Mans"), people=((ALI,), (YANN,)), trainer="Claire Roux")
    for text in ("Selon Lebihan (A-4471), le [quai] glisse * ?", "Selon Ali, non.", "Selon Yann, non."):
        game.add_note(1, text)
    return game


def test_the_shared_folder_gets_colours_and_only_the_notes_that_wait_for_nothing(company):
    laptop = company.laptop()
    game = talkative(laptop)
    game.add_note(2, "Le [quai] glisse * ?"), laptop.sync()
    results = company.results()
    assert list(results.teams["team"]) == ["Bleus", "Rouges"]
    assert list(results.notes["text"]) == ["Le [quai] glisse * ?"]
    assert results.sessions[["trainer", "notes_waiting"]].to_numpy().tolist() == [["Claire Roux", 3]]
    assert company.present() == {(game.id, ALI.name), (game.id, YANN.name)}
    assert laptop.game(game).teams[0] == "Équipe d’ALI"


def test_a_note_is_sent_as_written_once_she_has_confirmed_or_corrected_it(company):
    laptop = company.laptop()
    game = laptop.play(people=((Person("Luc Petit"), Person("Eva Porte")), (ALI,)))
    plain, naming = game.add_note(1, "La porte du petit atelier"), game.add_note(2, "Ali glisse")
    erasure.erase(laptop.store, [ALI]), laptop.sync()
    assert company.results().notes.empty
    game.refresh(), game.confirm_note(plain.id), game.correct_note(naming.id, "On glisse"), laptop.sync()
    assert list(company.results().notes["text"]) == ["La porte du petit atelier", "On glisse"]


def test_a_note_is_taken_back_from_the_shared_folder_once_a_word_of_it_is_known_for_a_name(company):
    laptop = company.laptop()
    laptop.play(3, people=((), ())).add_note(1, "BENALI a vu une fuite."), laptop.sync()
    assert "benali" in text_in(company.shared)
    laptop.play(4, people=((ALI,), ())), laptop.sync()
    assert "benali" not in text_in(company.shared)


def test_what_one_copy_withholds_and_the_other_has_confirmed_is_no_conflict(company):
    first = company.laptop()
    game = talkative(first)
    second = company.laptop(copy_of=first)
    game.confirm_note(game.notes[1].id)
    for laptop in (first, second) * 2:
        assert laptop.sync()
    assert company.results().problems.empty and list(company.results().notes["text"]) == ["Selon Ali, non."]


def test_the_deposits_of_format_5_are_rewritten_once_and_what_they_withheld_goes_on_waiting(tmp_path):
    company = lay_out(tmp_path / "société")
    before = load_results(company.shared)
    assert before.teams["team"].str.contains("…").any()
    assert exchange(company.depot) and exchange(company.head_office)
    after, files = load_results(company.shared), files_in(company.shared) + files_in(company.names)
    assert after.problems.empty and after.answers.equals(before.answers)
    assert set(after.teams["team"]) == {"Bleus", "Rouges", "Verts", "Jaunes"}
    assert not re.search("marc |yann|samir|petit atelier", text_in(company.shared / "resultats"))
    with Store(company.depot) as store:
        (note,) = Session.open(store, GAMES["purged"]).waiting_notes
    assert note.text.startswith("Marc a vu")
    assert exchange(company.depot) and files_in(company.shared) + files_in(company.names) == files


@pytest.mark.parametrize("order", ["same", "sent is later", "export is later"])
def test_an_export_by_hand_merges_with_the_copy_that_was_sent(company, tmp_path, order):
    laptop = company.laptop()
    game = talkative(laptop)
    laptop.sync()
    if order == "export is later":
        game.hand_out_booklets()
    Results.from_store(laptop.store).to_excel(tmp_path / "export.xlsx")
    if order == "sent is later":
        game.hand_out_booklets(), laptop.sync()
    merged = load_results(tmp_path / "export.xlsx", *company.files())
    assert merged.problems.empty and list(merged.sessions["revision"]) == [game.revision]
    assert (merged.teams["team"][0] == "Équipe d’ALI") == (order != "sent is later")


def test_notes_that_really_differ_still_contradict(company):
    first = company.laptop()
    game = first.play()
    second = company.laptop(copy_of=first)
    game.add_note(1, "Ali dit oui."), second.game(game).add_note(1, "Ali dit non.")
    first.sync(), second.sync()
    assert "se contredisent" in company.results().problems["reason"][0]


def test_an_erased_name_leaves_both_folders_and_the_copies_that_a_sync_tool_made(company):
    laptop = company.laptop()
    talkative(laptop), laptop.sync()
    for file in (*company.files(), *files_in(company.names)):
        shutil.copy(file, file.with_stem(f"{file.stem}-PC-LYON (conflicted copy)"))
    assert "roux" in text_in(company.shared) and "bihan" in text_in(company.names)
    erasure.erase(laptop.store, [YANN, Person("Claire Roux")])
    assert laptop.status("names").waiting == 1 and laptop.sync()
    everywhere = text_in(company.shared) + text_in(company.names) + text_in(laptop.folder / "sync")
    assert not re.search("bihan|yann|a-4471|roux", everywhere) and "benali" in everywhere


def test_a_file_that_was_away_during_an_erasure_is_deleted_when_it_comes_back(company):
    laptop = company.laptop()
    laptop.play(), laptop.sync()
    (file,) = files_in(company.names)
    data = file.read_bytes()
    file.unlink(), erasure.erase(laptop.store, [ALI]), laptop.sync()
    file.write_bytes(data), laptop.sync()
    assert "benali" not in text_in(company.names)


def test_the_retention_period_travels_and_uncovers_no_first_name(company):
    laptop = company.laptop()
    backup = (talkative(laptop), laptop.snapshot())[1]
    laptop.play(trainer="Claire Roux"), laptop.sync(), laptop.go_back_to(backup)
    laptop.store.set_setting(Setting.RETENTION_MONTHS, 1)
    retention.purge(laptop.store, 1, now=datetime(2026, 6, 1, tzinfo=UTC).timestamp())
    assert laptop.sync()
    assert not re.search("yann|bihan|benali|sahin|roux", text_in(company.shared) + text_in(company.names))
    assert len(company.ids()) == 2


@pytest.mark.parametrize("way", ["same", "inside", "link", "another company folder"])
def test_names_are_refused_a_folder_that_trainers_can_read(company, tmp_path, way):
    laptop = company.laptop()
    laptop.play()
    names = company.shared if way == "same" else company.shared / "editions"
    if way == "link":
        try:
            (tmp_path / "lien").symlink_to(names)
        except OSError:
            pytest.skip("links need a privilege here")
        names = tmp_path / "lien"
    if way == "another company folder":
        laptop.store.set_setting(Setting.SHARED_FOLDER, "")
    laptop.store.set_setting(Setting.NAMES_FOLDER, str(names))
    assert not laptop.sync()
    assert "benali" not in text_in(company.shared)
    assert "tous les animateurs" in laptop.status("names").problems[0]


def test_with_no_second_folder_no_name_leaves_the_laptop(company):
    laptop = company.laptop()
    laptop.store.set_setting(Setting.NAMES_FOLDER, "")
    talkative(laptop)
    assert laptop.sync() and company.files()
    assert not re.search("benali|bihan", text_in(company.shared) + text_in(company.names))


def stamp(workbook):
    """As SharePoint does to every Office file that it receives."""
    with zipfile.ZipFile(workbook, "a") as archive:
        archive.writestr(f"customXml/item{len(archive.namelist())}.xml", "<properties/>")


def test_a_workbook_that_sharepoint_has_stamped_is_not_sent_again_and_erasing_still_reaches_it(company):
    laptop = company.laptop()
    backup, lost = laptop.snapshot(), laptop.play()
    laptop.sync()
    (file,) = files_in(company.names)
    stamp(file)
    assert laptop.sync() and files_in(company.names) == [file]
    stamp(file), laptop.go_back_to(backup), company.connect(laptop.store)
    erasure.erase(laptop.store, [ALI]), laptop.sync()
    assert "benali" not in text_in(company.names) and company.present() == {(lost.id, LEA.name)}


def test_a_workbook_that_lost_a_row_is_sent_again_and_a_copy_that_somebody_worked_on_stays(company):
    laptop = company.laptop()
    laptop.play(), laptop.sync()
    (file,) = files_in(company.names)
    stamp(copy := shutil.copy(file, file.with_stem(f"{file.stem} - Copie")))
    file.write_bytes(
        attendance_file.file_bytes(attendance_file.read_rows("", file.read_bytes())[:1], ".xlsx")
    )
    assert laptop.sync() and copy.exists() and not file.exists()
    copy.unlink()
    assert len(company.present()) == 2


def corrected(laptop, game, times):
    for number in range(times):
        laptop.game(game).correct(site=f"Dépôt {number}")


@pytest.mark.parametrize("corrections", [0, 1, 12])
@pytest.mark.parametrize(("erased", "left"), [([YANN], {ALI.name}), ([YANN, ALI], set())])
def test_an_erased_participant_does_not_come_back_from_a_copied_laptop(company, corrections, erased, left):
    first = company.laptop()
    game = talkative(first)
    second = company.laptop(copy_of=first)
    erasure.erase(first.store, erased)
    corrected(second, game, corrections)
    first.sync(), second.sync()
    assert {name for _id, name in company.present()} == left


def test_two_laptops_that_each_erase_somebody_both_count(company):
    first = company.laptop()
    game = first.play(people=((ALI, LEA), (YANN,)))
    second = company.laptop(copy_of=first)
    erasure.erase(first.store, [YANN]), erasure.erase(second.store, [ALI])
    corrected(second, game, 3)
    first.sync(), second.sync()
    came = load_attendance(company.names)
    assert came[["name", "site"]].to_numpy().tolist() == [[LEA.name, "Dépôt 2"]]


@pytest.mark.parametrize("restored", [False, True])
def test_a_latecomer_entered_after_an_erasure_counts_beside_an_older_export(company, restored):
    laptop = company.laptop()
    game = talkative(laptop)
    erasure.erase(laptop.store, [YANN])
    (company.names / "ancien.csv").write_bytes(export_attendance(laptop.folder, ".csv")[0])
    if restored:
        former, laptop = laptop, company.laptop()
        restore(laptop.folder, bundle.save(former.folder), "clé")
    records.set_participants(laptop.store, game.id, [[ALI], [LEA]])
    laptop.sync()
    assert {name for _id, name in company.present()} == {ALI.name, LEA.name}


def test_an_erasure_on_a_copy_undoes_no_correction_and_its_original_learns_it(company):
    first = company.laptop()
    game, trial = first.play(site="Lion"), first.play()
    first.sync()
    second = company.laptop(copy_of=first)
    game.correct(site="Lyon"), trial.set_aside()
    records.set_participants(first.store, game.id, [[ALI, YANN], [LEA]]), first.sync()
    erasure.erase(second.store, [ALI]), second.sync()
    assert "benali" not in text_in(company.names)
    first.play(people=((), ())), first.sync()
    assert "benali" not in text_in(company.names) and ALI not in named(first.store, game)
    results = company.results()
    assert (
        results.problems.empty and trial.id not in company.ids() and "Lyon" in set(results.sessions["site"])
    )
    assert company.present() == {(game.id, YANN.name), (game.id, LEA.name)}


def test_somebody_entered_again_after_her_erasure_counts(company):
    laptop = company.laptop()
    game = laptop.play()
    (company.names / "avant.csv").write_bytes(export_attendance(laptop.folder, ".csv")[0])
    erasure.erase(laptop.store, [ALI]), laptop.sync()
    (company.names / "après.csv").write_bytes(export_attendance(laptop.folder, ".csv")[0])
    records.set_participants(laptop.store, game.id, [[ALI], [LEA]]), laptop.sync()
    assert company.present() == {(game.id, ALI.name), (game.id, LEA.name)}


def test_a_replacement_erases_from_the_files_that_the_old_laptop_sent_even_after_its_backup(company):
    old = company.laptop()
    first = old.play(3, trainer="Claire Roux")
    saved, later = bundle.save(old.folder), old.play(4, trainer="Claire Roux")
    old.sync()
    company.laptops.append(new := Laptop(company.root / "neuf"))
    restore(new.folder, saved, "clé", take_over=True), new.sync()
    erasure.erase(new.store, [ALI, Person("Claire Roux")])
    assert new.status().to_redo == 1 and new.sync() and not new.status().is_behind
    assert not re.search("benali|roux", text_in(company.names) + text_in(company.shared))
    assert company.present() == {(first.id, LEA.name), (later.id, LEA.name)} and len(company.ids()) == 2


def test_a_replacement_of_a_laptop_of_format_5_finds_its_files(tmp_path):
    company = lay_out(tmp_path / "société")
    restore(new := tmp_path / "neuf", company.saved.read_bytes(), "clé", take_over=True)
    came = load_attendance(company.names)
    name, number = came[came["session_id"] == GAMES["everyone"]].iloc[0][["name", "staff_number"]]
    with Store(new) as store:
        erasure.erase(store, [Person(name, number)])
    assert exchange(new) and name.lower() not in text_in(company.names)
    assert len(load_attendance(company.names)) == len(came) - (came["name"] == name).sum()


def test_another_stick_under_the_same_letter_gets_no_name(company):
    laptop = company.laptop()
    laptop.play(), laptop.sync()
    company.names.rename(company.root / "débranchée"), company.names.mkdir(), laptop.play()
    assert not laptop.sync() and not any(company.names.iterdir())
    assert layout.NAMES_MARKER in laptop.status("names").problems[0]
    layout.prepare_names(company.names)
    assert laptop.sync() and len(company.present()) == 4


def test_a_workbook_that_a_sensitivity_label_encrypts_is_sent_once_and_still_replaced(company):
    laptop = company.laptop()
    laptop.play(), laptop.sync()
    (file,) = files_in(company.names)
    file.write_bytes(bytes.fromhex("d0cf11e0a1b11ae1") + bytes(range(256)))
    assert laptop.sync() and files_in(company.names) == [file]
    erasure.erase(laptop.store, [ALI])
    assert laptop.sync() and not file.exists() and len(company.present()) == 1


def test_a_folder_that_was_left_is_known_to_be_out_of_reach(company):
    laptop, former = company.laptop(), company.names
    laptop.play(), laptop.sync()
    assert status.former_folders(laptop.store) == []
    company.names = company.root / "autre"
    company.names.mkdir(), company.connect(laptop.store), laptop.sync()
    assert status.former_folders(laptop.store) == [str(former)]

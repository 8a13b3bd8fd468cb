"""Participants' names go to the second folder, and to no other."""

import re
import shutil
import zipfile
from datetime import UTC, datetime

import pytest

from reglesdor import Results, load_attendance, load_results
from reglesdor.attendance import erasing, presences, records
from reglesdor.attendance.export import export_attendance
from reglesdor.attendance.person import Person
from reglesdor.backup.games import add_games
from reglesdor.store import Setting
from tests.backup.games import ALI, LEA
from tests.sync.laptops import files_in, text_in

YANN = Person("Yann Le Bihan", "A-4471")


def talkative(laptop):
    game = laptop.play(teams=("Équipe d’ALI", "Le Mans"), people=((ALI,), (YANN,)), trainer="Claire Roux")
    for text in ("Selon Lebihan (A-4471), le [quai] glisse * ?", "Selon Ali, non.", "Selon Yann, non."):
        game.add_note(1, text)
    return game


def test_a_team_or_a_note_that_names_a_participant_does_not_reach_the_shared_folder(company):
    laptop = company.laptop()
    game = talkative(laptop)
    laptop.sync()
    results = company.results()
    assert list(results.teams["team"]) == ["Équipe 1 […]", "Le Mans"]
    assert list(results.notes["text"]) == ["Selon […] ([…]), le [quai] glisse * ?", "Selon […], non."]
    assert list(results.sessions["trainer"]) == ["Claire Roux"]
    assert company.present() == {(game.id, ALI.name), (game.id, YANN.name)}
    assert laptop.game(game).teams[0] == "Équipe d’ALI"


def test_a_name_is_taken_back_from_the_shared_folder_once_it_is_known_to_be_a_participants(company):
    laptop = company.laptop()
    game = laptop.play(3, teams=("Les Sahin", "Rouges"), people=((), ()))
    game.add_note(1, "BENALI Ali a vu une fuite."), laptop.sync()
    assert re.search("sahin.*benali", text_in(company.shared), re.DOTALL)
    records.set_participants(laptop.store, game.id, [[LEA], []])
    laptop.play(4, people=((ALI,), ())), laptop.sync()
    assert not re.search("sahin|benali", text_in(company.shared))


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
    assert (merged.teams["team"][0] == "Équipe d’ALI") == (order == "export is later")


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
    erasing.erase(laptop.store, [YANN, Person("Claire Roux")])
    assert laptop.status("names").waiting == 1 and laptop.sync()
    everywhere = text_in(company.shared) + text_in(company.names) + text_in(laptop.folder / "sync")
    assert not re.search("bihan|yann|a-4471|roux", everywhere) and "benali" in everywhere


def test_a_file_that_was_away_during_an_erasure_is_deleted_when_it_comes_back(company):
    laptop = company.laptop()
    laptop.play(), laptop.sync()
    (file,) = files_in(company.names)
    data = file.read_bytes()
    file.unlink(), erasing.erase(laptop.store, [ALI]), laptop.sync()
    file.write_bytes(data), laptop.sync()
    assert "benali" not in text_in(company.names)


def test_the_retention_period_travels_and_uncovers_no_first_name(company):
    laptop = company.laptop()
    backup = (talkative(laptop), laptop.snapshot())[1]
    laptop.play(trainer="Claire Roux"), laptop.sync(), laptop.go_back_to(backup)
    laptop.store.set_setting(Setting.RETENTION_MONTHS, 1)
    erasing.purge(laptop.store, 1, now=datetime(2026, 6, 1, tzinfo=UTC).timestamp())
    assert "Selon Yann, non." in [note.text for note in laptop.store.notes(*laptop.store.session_ids())]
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
    erasing.erase(laptop.store, [ALI]), laptop.sync()
    assert "benali" not in text_in(company.names) and company.present() == {(lost.id, LEA.name)}


def test_a_workbook_that_lost_a_row_is_sent_again_and_a_copy_that_somebody_worked_on_stays(company):
    laptop = company.laptop()
    laptop.play(), laptop.sync()
    (file,) = files_in(company.names)
    stamp(copy := shutil.copy(file, file.with_stem(f"{file.stem} - Copie")))
    file.write_bytes(presences.file_bytes(presences.read_rows("", file.read_bytes())[:1], ".xlsx"))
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
    erasing.erase(first.store, erased)
    corrected(second, game, corrections)
    first.sync(), second.sync()
    assert {name for _id, name in company.present()} == left


def test_two_laptops_that_each_erase_somebody_both_count(company):
    first = company.laptop()
    game = first.play(people=((ALI, LEA), (YANN,)))
    second = company.laptop(copy_of=first)
    erasing.erase(first.store, [YANN]), erasing.erase(second.store, [ALI])
    corrected(second, game, 3)
    first.sync(), second.sync()
    with pytest.warns(UserWarning, match="ses copies diffèrent"):
        came = load_attendance(company.names)
    assert came[["name", "site"]].to_numpy().tolist() == [[LEA.name, "Dépôt 2"]]


@pytest.mark.parametrize("restored", [False, True])
def test_a_latecomer_entered_after_an_erasure_counts_beside_an_older_export(company, restored):
    laptop = company.laptop()
    game = talkative(laptop)
    erasing.erase(laptop.store, [YANN])
    (company.names / "ancien.csv").write_bytes(export_attendance(laptop.folder, ".csv")[0])
    if restored:
        former, laptop = laptop, company.laptop()
        add_games(former.store, laptop.store)
    records.set_participants(laptop.store, game.id, [[ALI], [LEA]])
    laptop.sync()
    assert {name for _id, name in company.present()} == {ALI.name, LEA.name}


@pytest.mark.parametrize("corrections", [0, 3, 12])
def test_a_name_erased_from_a_note_does_not_come_back_from_a_copied_laptop(company, corrections):
    first = company.laptop()
    game = first.play()
    for text in ("Marc Dupont a vu Ali * tomber.", "Le quai glisse."):
        game.add_note(1, text)
    second = company.laptop(copy_of=first)
    erasing.erase(first.store, [Person("Marc Dupont")])
    corrected(second, game, corrections)
    first.sync(), second.sync()
    assert set(company.results().notes["text"]) == {"[…] a vu […] * tomber.", "Le quai glisse."}


def test_a_gap_in_an_earlier_copy_swallows_no_other_note(company, tmp_path):
    laptop = company.laptop()
    game, texts = laptop.play(), ["Le quai glisse.", "Par temps de pluie, tout le parking glisse."]
    game.add_note(1, "Ali glisse."), game.add_note(1, texts[0]), laptop.sync()
    game.add_note(1, texts[1])
    Results.from_store(laptop.store).to_excel(tmp_path / "export.xlsx")
    merged = load_results(tmp_path / "export.xlsx", company.shared)
    assert set(merged.notes["text"]) == {"[…] glisse.", *texts} and merged.problems.empty

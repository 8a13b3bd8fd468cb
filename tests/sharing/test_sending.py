"""Results reach the shared folder, and what is there is never lost."""

import re
import shutil
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pandas as pd
import pytest

from reglesdor import Results, Session, load_results
from reglesdor.offscreen import record_cardboard
from reglesdor.people import erasure, records
from reglesdor.people.person import Person
from reglesdor.sharing import send
from tests.backup.games import ALI, LEA
from tests.sharing.laptops import files_in, text_in
from tests.support import TEAMS, make_pack, started


def test_what_is_read_from_the_folder_is_what_the_laptop_holds(company):
    laptop = company.laptop()
    for month in (3, 3, 4):
        laptop.play(month, site="Sète", trainer="Claire Roux").add_note(1, "Le quai est glissant.")
    assert (laptop.status().sent, laptop.status().waiting) == (0, 3)
    assert laptop.sync()
    assert (laptop.status().sent, laptop.status().waiting) == (3, 0)
    for name, table in Results.from_store(laptop.store).tables.items():
        pd.testing.assert_frame_equal(company.results().tables[name], table)
    assert [re.sub("[0-9a-f]{8}-[0-9a-f]{8}", "x", path.name) for path in company.files()] == [
        "2026-03-x.zip",
        "2026-04-x.zip",
    ]
    assert not list(company.shared.rglob("*sqlite*"))


def test_only_the_month_that_changed_is_written_again(company):
    laptop = company.laptop()
    laptop.play(3), laptop.play(4), laptop.sync()
    march, april = company.files()
    laptop.sync()
    assert company.files() == [march, april]
    laptop.play(4), laptop.sync()
    assert len(company.files()) == 2 and march.exists() and not april.exists()
    assert len(company.ids()) == 3


def test_rehearsals_made_up_games_and_games_not_begun_stay_on_the_laptop(company):
    laptop = company.laptop()
    real = laptop.play()
    laptop.play(rehearsal=True)
    laptop.store.create(replace(real.record, id="demo-1"))
    Session.open(laptop.store, "demo-1").stop()
    later = started(laptop.store)
    assert laptop.sync()
    assert company.ids() == {real.id} and company.results().problems.empty
    assert laptop.status().waiting == 0
    later.roll(1)
    assert laptop.status().waiting == 1
    laptop.sync()
    assert company.ids() == {real.id, later.id}


def test_a_debrief_a_correction_and_setting_aside_travel(company):
    laptop = company.laptop()
    game, trial = laptop.play(site="Lion"), laptop.play()
    laptop.sync()
    game.hand_out_booklets(), game.correct(site="Lyon"), trial.set_aside()
    assert laptop.status().waiting == 2
    laptop.sync()
    assert company.results().sessions[["site", "booklets"]].to_numpy().tolist() == [["Lyon", True]]
    assert {key for key, _name in company.present()} == {game.id}
    trial.set_aside(False), laptop.sync()
    assert company.ids() == {game.id, trial.id} and len(company.files()) == 1


def test_a_cardboard_game_whose_date_is_corrected_moves_and_contradicts_no_earlier_export(company, tmp_path):
    laptop, typed = company.laptop(), datetime(2026, 3, 10, 12, tzinfo=UTC)
    game = record_cardboard(laptop.store, TEAMS[:2], (3, 5), pack=make_pack(), rules=[1], started_at=typed)
    laptop.sync()
    shutil.copy(*company.files(), earlier := tmp_path / "export.zip")
    laptop.store.redate(game.id, typed.replace(month=2)), laptop.sync()
    assert [path.name[:7] for path in company.files()] == ["2026-02"]
    merged = load_results(earlier, company.shared)
    assert merged.problems.empty and list(merged.sessions["date"].dt.month) == [2]


def test_sending_one_session_reads_and_writes_only_its_own_file(company, monkeypatch):
    monkeypatch.setattr(send, "SESSIONS_A_FILE", 3)
    laptop, opened, open_session = company.laptop(), [], Session.open
    games = [laptop.play() for _game in range(7)]
    laptop.sync()
    before, last = set(company.files()), laptop.play()
    monkeypatch.setattr(Session, "open", lambda store, key: opened.append(key) or open_session(store, key))
    assert laptop.sync() and last.id in opened and len(set(opened)) == 2
    assert len(before & set(company.files())) == 2 and len(company.files()) == 3
    opened.clear()
    assert laptop.sync() and opened == [] and len(company.ids()) == len(games) + 1


def test_a_game_set_aside_is_not_counted_as_sent(company):
    laptop = company.laptop()
    laptop.play(), laptop.play().set_aside(), laptop.sync()
    assert laptop.status().counts == "1 partie déposée, rien en attente."


def test_a_copied_laptop_and_its_original_both_keep_their_games(company):
    first = company.laptop()
    games = [first.play()]
    first.sync()
    second = company.laptop(copy_of=first)
    for laptop in (second, first, second):
        games.append(laptop.play())
        laptop.sync()
        assert company.ids() == {game.id for game in games}
    settled = company.files()
    first.sync(), second.sync()
    assert company.files() == settled and len(settled) == 2
    assert company.results().problems.empty


@pytest.mark.parametrize("mishap", ["deleted", "truncated", "zeroed", "folder emptied"])
def test_a_file_that_was_spoilt_is_written_again(company, mishap):
    laptop = company.laptop()
    game = laptop.play()
    laptop.sync()
    (file,) = company.files()
    if mishap == "deleted":
        file.unlink()
    elif mishap == "folder emptied":
        shutil.rmtree(company.shared / "resultats")
    else:
        file.write_bytes(file.read_bytes()[:100] if mishap == "truncated" else bytes(file.stat().st_size))
    assert laptop.sync()
    assert company.ids() == {game.id} and len(company.files()) == 1


def test_games_that_a_repair_lost_stay_in_the_folders_and_erasing_still_reaches_them(company):
    laptop = company.laptop()
    kept, backup = laptop.play(trainer="Claire Roux"), laptop.snapshot()
    lost = laptop.play(trainer="Claire Roux")
    kept.hand_out_booklets(), laptop.sync(), laptop.go_back_to(backup)
    new = laptop.play()
    assert laptop.sync()
    results = company.results()
    assert company.ids() == {kept.id, lost.id, new.id} and results.problems.empty
    assert results.sessions.set_index("session_id")["booklets"][kept.id]
    assert (lost.id, ALI.name) in company.present()
    settled = company.files()
    laptop.sync()
    assert company.files() == settled

    erasure.erase(laptop.store, [ALI, Person("Claire Roux")])
    laptop.sync()
    assert not re.search("benali|00731|roux", text_in(company.shared) + text_in(company.names))
    assert company.ids() == {kept.id, lost.id, new.id} and (lost.id, LEA.name) in company.present()


def test_names_entered_after_the_backup_are_not_lost_with_it(company):
    laptop = company.laptop()
    game = laptop.play(people=((), ()))
    backup = laptop.snapshot()
    records.set_participants(laptop.store, game.id, [[ALI], []])
    laptop.sync(), laptop.go_back_to(backup), laptop.play(people=((LEA,), ())), laptop.sync()
    assert (game.id, ALI.name) in company.present()


def test_a_damaged_game_keeps_its_copy_and_holds_up_no_other(company):
    laptop = company.laptop()
    damaged = laptop.play()
    laptop.sync()
    damaged.hand_out_booklets(), laptop.store.database.write("UPDATE events SET data = '{' WHERE number = 2")
    sound = laptop.play()
    assert not laptop.sync()
    assert company.ids() == {damaged.id, sound.id}
    assert laptop.status().waiting == 1 and "illisible" in laptop.status().problems[0]
    settled = company.files()
    laptop.sync()
    assert company.files() == settled


def test_a_laptop_that_forgot_its_files_deletes_none(company):
    laptop = company.laptop()
    game = laptop.play()
    laptop.sync()
    (former,) = company.files()
    (laptop.folder / "sync" / "results.json").write_text('{"deposits": [{"gam', encoding="utf-8")
    assert laptop.status().waiting == 1 and laptop.sync()
    assert former.exists() and company.ids() == {game.id} and company.results().problems.empty


def test_a_job_killed_after_writing_leaves_no_file_that_erasing_would_miss(company, monkeypatch):
    laptop, write = company.laptop(), send.write_file
    laptop.play()

    def write_and_die(path, data):
        write(path, data)
        patch.setattr(send.Ledger, "save", lambda _ledger: None)
        raise OSError

    with monkeypatch.context() as patch:
        patch.setattr("reglesdor.exchange._send_results", lambda *_given: [])
        patch.setattr(send, "write_file", write_and_die)
        assert not laptop.sync()
    assert "benali" in text_in(company.names)
    erasure.erase(laptop.store, [ALI]), laptop.sync()
    assert "benali" not in text_in(company.names) and "sahin" in text_in(company.names)


@pytest.mark.parametrize("seed", range(2))
def test_whatever_happens_the_folders_end_with_every_game_and_no_erased_name(company, seed):
    rng, laptops = Random(seed), [company.laptop(), company.laptop()]
    owner, sites, people, erased = {}, {}, {}, []
    marker = next(company.shared.glob("*.txt"))
    for step in range(30):
        laptop = rng.choice(laptops)
        own = [key for key in owner if owner[key] is laptop]
        game = Session.open(laptop.store, rng.choice(own)) if own else None
        action = rng.choice(
            ["play", "play", "correct", "aside", "erase", "copy", "spoil", "conflict", "away"]
        )
        files = company.files() + files_in(company.names)
        if action == "play" or not game:
            person = Person(f"Jean Nom{chr(97 + step % 26)}{'z' * (step // 26)}x")
            game = laptop.play(rng.choice([3, 4]), people=((person,), ()), teams=(person.name, "Rouges"))
            owner[game.id], sites[game.id], people[game.id] = laptop, "", person
        elif action == "correct" and sites[game.id] is not None:
            game.correct(site=f"Site {step}")
            sites[game.id] = f"Site {step}"
        elif action == "aside":
            game.set_aside(not game.record.set_aside)
            sites[game.id] = None if game.record.set_aside else game.record.site
        elif action == "erase" and game.id in people:
            erased.append(people.pop(game.id))
            for each in laptops:  # a copied laptop holds the name too
                erasure.erase(each.store, erased[-1:])
        elif action == "copy" and len(laptops) < 4:
            laptops.append(company.laptop(copy_of=laptop))
        elif action == "spoil" and files:
            file = rng.choice([file for file in files if "conflit" not in file.name] or files)
            file.unlink() if rng.random() < 0.5 else file.write_bytes(file.read_bytes()[:50])
        elif action == "conflict" and files:
            file = rng.choice(files)
            shutil.copy(file, file.with_stem(f"{file.stem} (copie en conflit {step})"))
        elif action == "away":
            hidden = marker.rename(marker.with_suffix(".tmp"))
            assert not laptop.sync()
            hidden.rename(marker)
        if rng.random() < 0.6:
            laptop.sync()
    for laptop in laptops * 2:
        assert laptop.sync()
    assert not any(each.status(part).waiting for each in laptops for part in ("results", "names"))
    results = company.results()
    counted = {key: site for key, site in sites.items() if site is not None}
    assert dict(results.sessions[["session_id", "site"]].to_numpy()) == counted
    assert {(key, people[key].name) for key in counted if key in people} == company.present()
    assert "jean" not in text_in(company.shared)
    assert not any(person.name.lower() in text_in(company.names) for person in erased)

"""A field note gets a reply, which travels back to its site and is told there once."""

from datetime import date, datetime

import pandas as pd
import pytest

from reglesdor import Results, Session, Store, load_results
from reglesdor.errors import UserError
from reglesdor.game.talk import Reply
from reglesdor.people import erasure
from reglesdor.results import analysis
from reglesdor.store import follow_ups
from reglesdor.store.follow_ups import follow_up, mark_told, untold_replies
from tests.backup.games import ALI

SAID, DONE = "Le quai glisse.", "Un tapis est posé."


def answered(company, reply=DONE):
    depot, office = company.laptop(), company.laptop()
    game = depot.play()
    note = game.add_note(1, SAID, urgent=True)
    follow_up(office.store, note.id, status="done", responsible="Atelier", due=date(2026, 5, 4), reply=reply)
    depot.sync(), office.sync(), depot.sync()
    return depot, office, game, note


def test_a_reply_is_told_once_for_a_site_that_has_two_laptops(company):
    depot, _office, game, note = answered(company)
    second, site = company.laptop(), game.record.site
    second.sync()
    assert untold_replies(depot.store, site) == [Reply(note.id, SAID, DONE, 1)]
    assert untold_replies(second.store, site) == [Reply(note.id, SAID, DONE, 1)]
    assert untold_replies(second.store, "Ailleurs") == []
    telling = second.play()
    mark_told(second.store, telling.id, [note.id])
    second.sync(), depot.sync()
    assert untold_replies(depot.store, site) == untold_replies(second.store, site) == []
    row = company.results().notes.iloc[0]
    assert list(row[["note_id", "urgent", "status", "responsible", "reply"]]) == [
        note.id,
        True,
        "done",
        "Atelier",
        DONE,
    ]
    assert (row["due"], row["told"].date()) == (datetime(2026, 5, 4), telling.record.started_at.date())


def test_only_a_new_reply_is_told_again_and_a_deleted_note_keeps_its_record(company):
    depot, office, game, note = answered(company)
    site = game.record.site
    mark_told(depot.store, depot.play().id, [note.id])
    follow_up(office.store, note.id, status="open", reply=DONE)
    office.sync(), depot.sync()
    assert untold_replies(depot.store, site) == []
    follow_up(office.store, note.id, status="done", reply="Le sol est refait.")
    game.correct_note(note.id, "Le quai B glisse.")
    office.sync(), depot.sync()
    assert untold_replies(depot.store, site) == [Reply(note.id, "Le quai B glisse.", "Le sol est refait.", 1)]
    game.delete_note(note.id)
    assert untold_replies(depot.store, site) == []
    assert follow_ups.own(office.store)[note.id].reply == "Le sol est refait."


def test_a_reply_that_names_an_erased_person_is_taken_back(company):
    depot, office, game, note = answered(company, f"{ALI.name} a posé un tapis.")
    assert ALI.name in company.results().notes["reply"][0]
    erasure.erase(office.store, [ALI])
    office.sync(), depot.sync()
    assert pd.isna(company.results().notes["reply"][0])
    assert untold_replies(depot.store, game.record.site) == []
    follow_ups.confirm(office.store, note.id)
    office.sync(), depot.sync()
    assert len(untold_replies(depot.store, game.record.site)) == 1


def test_a_file_that_is_cut_short_loses_no_reply(company):
    depot, office, game, _note = answered(company)
    (company.shared / f".suivi-{office.store.laptop_code()}.json").write_bytes(b'{"follow')
    depot.sync()
    assert [each.reply_text for each in untold_replies(depot.store, game.record.site)] == [DONE]


@pytest.mark.parametrize("name", ["export.xlsx", "export.zip"])
def test_an_export_keeps_the_follow_up_and_a_merge_takes_the_latest(company, tmp_path, name):
    laptop = company.laptop()
    game = laptop.play()
    late, closed = game.add_note(None, SAID, urgent=True), game.add_note(2, "Il fait noir.")
    Results.from_store(laptop.store).to_excel(tmp_path / "before.xlsx")
    day = game.record.started_at.date()
    follow_up(laptop.store, late.id, status="in_progress", due=date(2020, 1, 1))
    follow_up(laptop.store, closed.id, status="done", reply=DONE, on=date.fromordinal(day.toordinal() + 6))
    results = Results.from_store(laptop.store)
    (results.to_excel if name.endswith("xlsx") else results.to_csv)(tmp_path / name)
    merged = load_results(tmp_path / name, tmp_path / "before.xlsx")
    pd.testing.assert_frame_equal(merged.notes, results.notes)
    assert merged.problems.empty
    assert analysis.notes_summary(merged) == (2, 1, 1, 1, 1, 6)
    assert analysis.notes_summary(merged, "2020-01-01").overdue == 0


def test_no_note_is_closed_without_a_reply(tmp_path):
    with Store(tmp_path) as store, pytest.raises(UserError, match="Écrivez la réponse"):
        follow_up(store, "n1", status="declined")


def test_a_talk_opens_with_the_reply_which_is_told_once_it_is_passed(company):
    depot, _office, game, note = answered(company)
    site = game.record.site
    talk = Session.start_talk(depot.store, ["Bleus", "Rouges"], rules=[1], site=site)
    assert list(talk.record.replies) == untold_replies(depot.store, site) == [Reply(note.id, SAID, DONE, 1)]
    talk.proceed()
    assert untold_replies(depot.store, site) == []

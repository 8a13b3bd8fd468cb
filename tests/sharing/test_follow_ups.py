"""A field note gets a reply, which travels back to its site and is told there once."""

import shutil
from datetime import UTC, date, datetime

import pandas as pd
import pytest

from reglesdor import Results, Session, Store, load_results
from reglesdor.backup import automatic, bundle
from reglesdor.backup.restoration import restore
from reglesdor.errors import UserError
from reglesdor.game.talk import Reply
from reglesdor.people import erasure, retention
from reglesdor.results import analysis
from reglesdor.sharing import posts
from reglesdor.store import follow_ups
from reglesdor.store.follow_ups import follow_up, mark_told, untold_replies
from tests.backup.games import ALI, anywhere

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


def replies_of(laptop):
    return {key: each.reply for key, each in follow_ups.own(laptop.store).items()}


@pytest.mark.parametrize("take_over", [False, True])
def test_restoring_keeps_the_later_reply_to_each_note(company, take_over):
    first = company.laptop()
    for key in ("n1", "n2"):
        follow_up(first.store, key, status="open", reply="À l’étude.")
    second = company.laptop(copy_of=first)
    follow_up(first.store, "n1", status="done", reply=DONE)
    follow_up(first.store, "n3", status="declined", reply="Hors de notre site.")
    follow_up(second.store, "n2", status="done", reply="Une lampe est posée.")
    report = restore(second.folder, saved := bundle.save(first.folder), "clé", take_over=take_over)
    assert replies_of(second) == {"n1": DONE, "n2": "Une lampe est posée.", "n3": "Hors de notre site."}
    assert "Le suivi des remontées" in report.added
    assert "Le suivi des remontées" not in restore(second.folder, saved, "clé").added


def test_a_restored_reply_waits_for_the_names_that_either_laptop_knows(company):
    first, knowing = company.laptop(), company.laptop()
    follow_up(first.store, "n1", status="done", reply=f"{ALI.name} a posé un tapis.")
    copy = company.laptop(copy_of=first)
    knowing.play()
    restore(knowing.folder, bundle.save(first.folder), "clé")
    assert follow_ups.own_post(knowing.store).follow_ups["n1"].reply == ""
    erasure.erase(knowing.store, [ALI])
    restore(copy.folder, bundle.save(knowing.folder), "clé")
    assert follow_ups.own_post(copy.store).follow_ups["n1"].reply == ""


def test_a_laptop_and_its_copy_keep_each_others_replies_and_tellings(company):
    depot, office, game, note = answered(company)
    other = game.add_note(2, "Il fait noir.")
    office_copy, depot_copy = company.laptop(copy_of=office), company.laptop(copy_of=depot)
    follow_up(office_copy.store, other.id, status="done", reply="Une lampe est posée.")
    telling = depot_copy.play()
    mark_told(depot_copy.store, telling.id, [note.id])
    for laptop in (office_copy, office, depot_copy, depot):
        laptop.sync()
    assert [each.note_id for each in untold_replies(depot.store, game.record.site)] == [other.id]
    notes = company.results().notes.set_index("note_id")
    assert notes.loc[other.id, "reply"] == "Une lampe est posée." and pd.notna(notes.loc[note.id, "told"])
    telling.set_aside()
    depot_copy.sync(), depot.sync()
    assert len(untold_replies(depot.store, game.record.site)) == 2


def test_replies_come_back_from_the_folder_after_a_repair_from_an_older_backup(company):
    office = company.laptop()
    office.play()
    before = office.snapshot()
    follow_up(office.store, "n1", status="done", reply=DONE)
    office.sync()
    office.go_back_to(before)
    office.sync()
    assert replies_of(office) == {"n1": DONE}


def test_an_absent_folder_loses_no_reply_and_no_telling(company, tmp_path):
    depot, office, game, note = answered(company)
    away = shutil.move(company.shared, tmp_path / "ailleurs")
    assert not depot.sync()
    assert len(untold_replies(depot.store, game.record.site)) == 1
    mark_told(depot.store, depot.play().id, [note.id])
    follow_up(office.store, note.id, status="in_progress", reply=DONE)
    assert not office.sync()
    shutil.move(away, company.shared)
    assert depot.sync() and office.sync()
    row = company.results().notes.iloc[0]
    assert row["status"] == "in_progress" and pd.notna(row["told"])


def test_the_retention_period_blanks_a_name_in_a_reply_everywhere(company):
    office = company.laptop()
    office.play(month=1)
    named = f"{ALI.name} a posé un tapis."
    follow_up(office.store, "old", status="done", reply=named, on=date(2026, 1, 12))
    follow_up(office.store, "kept", status="done", reply=DONE, on=date(2026, 1, 12))
    follow_up(office.store, "recent", status="open", responsible="Ali", on=date(2026, 6, 1))
    automatic.check_and_back_up(office.folder)
    assert anywhere(office.folder, "Benali")
    retention.purge(office.store, 3, now=datetime(2026, 6, 15, tzinfo=UTC).timestamp())
    erasure.scrub(office.store)
    assert replies_of(office) == {"old": "[…] a posé un tapis.", "kept": DONE, "recent": ""}
    records = follow_ups.own(office.store)
    assert (records["old"].doubts, records["recent"].responsible) == ("", "Ali")
    assert not anywhere(office.folder, "Benali")


def published(company, laptop):
    path = company.shared / f".suivi-{laptop.store.laptop_code()}.json"
    return posts.parse(path.read_bytes(), path.name).follow_ups["n1"].reply


@pytest.mark.parametrize("edited", [False, True])
def test_a_copy_that_never_knew_an_erased_name_does_not_publish_it(company, edited):
    first, named = company.laptop(), f"{ALI.name} a posé un tapis."
    follow_up(first.store, "n1", status="open", reply=named)
    first.sync()
    copy = company.laptop(copy_of=first)
    erasure.erase(first.store, [ALI])
    if edited:
        follow_up(copy.store, "n1", status="done", reply=named)
        copy.sync()
    for laptop in (first, copy, first):
        laptop.sync()
        assert published(company, first) == ""
    assert replies_of(first) == replies_of(copy) == {"n1": named}


def test_one_confirmation_holds_for_a_copy(company):
    first = company.laptop()
    first.play()
    follow_up(first.store, "n1", status="done", reply="Ali Baba est le nom du fournisseur.")
    copy = company.laptop(copy_of=first)
    follow_ups.confirm(first.store, "n1")
    for laptop in (first, copy, first):
        laptop.sync()
        assert published(company, first) == "Ali Baba est le nom du fournisseur."


@pytest.mark.parametrize("take_over", [False, True])
def test_of_two_first_replies_the_later_one_counts(company, take_over):
    march, june = company.laptop(), company.laptop()
    march.play()
    follow_up(march.store, "n1", status="open", reply="Voir avec Ali.", on=date(2026, 3, 2))
    follow_up(june.store, "n1", status="done", reply=DONE, on=date(2026, 6, 1))
    saved = bundle.save(march.folder), bundle.save(june.folder)
    for laptop, other in zip((june, march), saved, strict=True):
        restore(laptop.folder, other, "clé", take_over=take_over)
        assert replies_of(laptop) == {"n1": DONE}

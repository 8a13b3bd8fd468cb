"""The role of head office, among laptops that share a folder."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from reglesdor import UserError, load_results
from reglesdor.content.editions import Editions, file_name, key_of
from reglesdor.content.formats.archive import write_archive
from reglesdor.sharing import head_office, layout, receive, site_list
from reglesdor.sharing.site_list import Site
from tests.content.test_editions import DAY, revised
from tests.support import make_pack

OFFICIAL, TRIAL = make_pack(), replace(make_pack(), id="lyon", title="Essai de Lyon")
SITES = [Site("Sète", 40), Site("Lyon")]


class Laptop(Editions):
    def __init__(self, folder, shared):
        folder.mkdir(exist_ok=True)
        super().__init__(folder)
        self.shared = shared

    def sync(self):
        return receive.exchange(self.data_folder, self.shared)

    def claim(self):
        self.sync()
        receive.claim(self.data_folder, self.shared, self.statement)
        return self

    def send(self, pack):
        published = self.publish(pack, DAY)
        assert self.sync() == []
        return published

    def playing(self):
        self.sync()
        return self.pack(self.in_force().key) if self.in_force() else None

    @property
    def notice(self):
        return head_office.loss_notice(self.data_folder)

    @property
    def waiting(self):
        return receive.waiting(self.data_folder)


def prepared(folder):
    folder.mkdir()
    layout.prepare(folder)
    return folder


@pytest.fixture
def shared(tmp_path):
    return prepared(tmp_path / "partage")


@pytest.fixture
def laptop(tmp_path, shared):
    return lambda name: Laptop(tmp_path / name, shared)


@pytest.fixture
def office(laptop):
    return laptop("siège").claim()


def dropped(shared, pack, after=()):
    """As a depot does whose release knows nothing of the role."""
    old = Editions(shared.parent / f"ancien {pack.id}")
    for edition in after:
        old.add(write_archive(edition), "édition")
    published = old.publish(pack, DAY)
    (shared / layout.EDITIONS / file_name(published)).write_bytes(write_archive(published))
    return published


@pytest.mark.parametrize("claimed", [False, True])
def test_a_depot_can_neither_publish_nor_choose_nor_withdraw(laptop, shared, claimed):
    dropped(shared, OFFICIAL)
    if claimed:
        laptop("siège").claim()
    depot = laptop("dépôt")
    depot.sync()
    (edition,) = depot.listed()
    for act in (
        lambda: depot.publish(TRIAL, DAY),
        lambda: depot.put_in_force("x"),
        lambda: depot.withdraw(edition),
    ):
        with pytest.raises(UserError, match="n’est pas le siège"):
            act()
    assert depot.listed() == [edition] and len(depot.paths()) == 1


def test_a_trial_published_first_is_not_in_force_and_can_be_withdrawn(laptop, shared):
    trial, depot = dropped(shared, TRIAL), laptop("dépôt")
    assert depot.playing() is None and depot.all() == [trial]
    office = laptop("siège").claim()
    assert depot.playing() is None
    official = office.send(OFFICIAL)
    assert depot.playing() == official
    office.withdraw(office.current_of(TRIAL.id))
    assert office.waiting == 1
    office.sync(), depot.sync()
    assert (depot.all(), office.waiting) == ([official], 0)
    assert [path.name for path in (shared / layout.EDITIONS).iterdir()] == [file_name(official)]


def test_an_older_depot_s_edition_of_the_same_pack_never_counts_and_head_office_is_told(
    office, laptop, shared
):
    site_list.put_site_list(shared, SITES)
    first = office.send(OFFICIAL)
    rival = dropped(shared, revised(OFFICIAL), after=[first])
    depot = laptop("dépôt")
    assert depot.playing() == office.playing() == first and len(depot.paths()) == 1
    assert [each.key for each in office.unconfirmed()] == [key_of(rival)]
    results = load_results(shared)
    assert results.editions[["edition", "in_force"]].to_numpy().tolist() == [[1, True]]
    assert "n’a pas publié cette édition" in results.problems.to_string()
    assert office.send(revised(OFFICIAL, "Trois ?")).edition.number == 3  # so older depots return to it


@pytest.mark.parametrize("loss", ["files", "new folder", "cut short"])
def test_head_office_puts_back_what_the_folder_lacks(office, laptop, shared, tmp_path, loss):
    site_list.put_site_list(shared, SITES)
    editions = [office.send(OFFICIAL), office.send(revised(OFFICIAL))]
    depot = laptop("dépôt")
    if loss == "files":
        shutil.rmtree(shared)
        prepared(shared)
    elif loss == "new folder":
        head_office.leave_folder(office.data_folder)
        office.shared = depot.shared = prepared(tmp_path / "neuf")
        assert office.waiting == 2
    else:
        for path in (shared / layout.STATEMENT, shared / layout.EDITIONS / file_name(editions[1])):
            path.write_bytes(path.read_bytes()[:50])
    office.sync()
    assert office.sync() == depot.sync() == [] and office.waiting == 0
    assert (depot.all(), depot.playing(), site_list.kept(depot.data_folder)) == (editions, editions[1], SITES)


def test_putting_back_the_marker_confers_nothing(office, laptop, shared):
    official, depot = office.send(OFFICIAL), laptop("dépôt")
    depot.sync()
    shutil.rmtree(shared)
    prepared(shared)
    dropped(shared, TRIAL)
    assert depot.playing() == official and depot.all() == [official] and not depot.is_head_office
    assert not (shared / layout.STATEMENT).exists()


def test_the_former_holder_is_told_and_what_it_published_offline_does_not_count(office, laptop):
    first = office.send(OFFICIAL)
    new = laptop("neuf").claim()
    office.publish(revised(OFFICIAL), DAY)
    assert office.waiting == 1 and not office.notice
    assert office.playing() == new.playing() == laptop("dépôt").playing() == first
    assert "le siège est désormais" in office.notice and (office.is_head_office, office.waiting) == (False, 0)


def test_a_claim_is_refused_if_she_was_not_warned_of_the_holder(office, laptop, shared):
    depot = laptop("dépôt")
    with pytest.raises(UserError, match="le siège de ce dossier est"):
        receive.claim(depot.data_folder, shared, None)
    office.sync()
    assert office.is_head_office and not depot.is_head_office


def test_a_folder_that_cannot_be_written_gives_no_role(laptop, shared, monkeypatch):
    depot, opened = laptop("dépôt"), Path.open

    def refuse(path, mode="r", *more, **options):
        if "w" in mode and path.is_relative_to(shared):
            raise PermissionError
        return opened(path, mode, *more, **options)

    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(UserError, match="lecture seule"):
        depot.claim()
    assert not depot.is_head_office


@pytest.mark.parametrize("claimed", [False, True])
def test_a_laptop_that_published_by_e_mail_does_not_seize_a_folder_in_use(laptop, shared, claimed):
    official = laptop("siège").claim().send(OFFICIAL) if claimed else dropped(shared, OFFICIAL)
    alone = laptop("seul")
    for n in range(3):
        alone.publish(revised(TRIAL, f"Question {n} ?"), DAY)
    alone.sync()
    (depot := laptop("dépôt")).sync()
    assert depot.all() == [official] and not alone.is_head_office and "ne peut plus publier" in alone.notice


def test_two_claims_at_once_leave_one_holder_and_one_file(laptop, shared):
    one = laptop("un").claim()
    (shared / layout.STATEMENT).rename(aside := shared.parent / "copie")
    two = laptop("deux").claim()
    aside.rename(shared / ".siege-PC-UN.json")
    for each in (one, two, one, two):
        each.sync()
    assert one.is_head_office != two.is_head_office and bool(one.notice) != bool(two.notice)
    assert one.statement == two.statement and len(list(shared.glob(".siege*"))) == 1


def test_a_former_statement_that_onedrive_brings_back_changes_nothing(office, laptop, shared):
    office.send(OFFICIAL)
    former, new, depot = (shared / layout.STATEMENT).read_bytes(), laptop("neuf").claim(), laptop("dépôt")
    second = new.send(revised(OFFICIAL))
    office.sync(), depot.sync()
    (shared / layout.STATEMENT).write_bytes(former)
    assert depot.playing() == second and office.playing() == second and not office.is_head_office
    assert new.playing() == laptop("autre").playing() == second


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:40],
        lambda data: bytes(len(data)),
        lambda data: b"[]",
        lambda data: json.dumps(json.loads(data) | {"editions": [3]}).encode(),
        lambda data: json.dumps(json.loads(data) | {"changes": []}).encode(),
    ],
)
def test_a_statement_on_its_way_lets_no_other_edition_in(office, laptop, shared, spoil):
    official, depot, fresh = office.send(OFFICIAL), laptop("dépôt"), laptop("neuf")
    depot.sync()
    dropped(shared, TRIAL)
    (shared / layout.STATEMENT).write_bytes(spoil((shared / layout.STATEMENT).read_bytes()))
    (problem,) = fresh.sync()
    assert layout.STATEMENT in problem and fresh.all() == []
    assert depot.playing() == official and depot.all() == [official]


def test_an_edition_that_is_announced_before_it_arrives_is_awaited(office, laptop, shared):
    first, second = office.send(OFFICIAL), office.send(revised(OFFICIAL))
    (shared / layout.EDITIONS / file_name(second)).unlink()
    depot = laptop("dépôt")
    (problem,) = depot.sync()
    assert file_name(second) in problem and depot.playing() == first


def test_a_replacement_inherits_the_role_and_what_was_published_since_the_backup(office, laptop):
    office.send(OFFICIAL)
    saved = (office.data_folder / head_office.STATE_FILE).read_bytes()
    second, new = office.send(revised(OFFICIAL)), laptop("neuf")
    assert head_office.inherit(new.data_folder, saved)
    assert new.playing() == office.playing() == second
    assert new.is_head_office and "ne peut plus publier" in office.notice
    lost = (office.data_folder / head_office.STATE_FILE).read_bytes()
    assert not any(head_office.inherit(laptop("autre").data_folder, data) for data in (lost, b"", b"{}"))


def test_an_old_backup_does_not_take_the_role_from_a_later_holder(office, laptop):
    saved = (office.data_folder / head_office.STATE_FILE).read_bytes()
    holder, restored = laptop("neuf").claim(), laptop("restauré")
    head_office.inherit(restored.data_folder, saved)
    restored.sync(), holder.sync()
    assert holder.is_head_office and not restored.is_head_office


def test_of_a_data_folder_and_its_copy_only_one_goes_on_publishing(office, laptop, tmp_path):
    office.send(OFFICIAL)
    shutil.copytree(office.data_folder, tmp_path / "copie")
    second, copy = office.send(revised(OFFICIAL)), laptop("copie")
    assert copy.playing() == second and not copy.is_head_office and copy.notice

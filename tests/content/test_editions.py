import io
from dataclasses import replace
from datetime import date

import pytest
from PIL import Image

from reglesdor import UserError, load_pack
from reglesdor.content import editions as editions_module
from reglesdor.content.editing import copy_of, publish, publishable
from reglesdor.content.editions import Editions, file_name, key_of
from reglesdor.content.formats.archive import read_archive, write_archive
from reglesdor.content.library import Library
from reglesdor.content.pictures import read_picture
from reglesdor.game import Card, Pack, Picture, Rule
from tests.support import make_pack

DAY = date(2026, 3, 2)


def revised(pack, question="Et maintenant ?"):
    rule = pack.rules[0]
    cards = (replace(rule.cards[0], question=question), *rule.cards[1:])
    return replace(pack, rules=(replace(rule, cards=cards), *pack.rules[1:]))


@pytest.fixture
def office(tmp_path):
    return Library(tmp_path / "siège")


@pytest.fixture
def depot(tmp_path):
    return Library(tmp_path / "dépôt")


def send(pack, library):
    return library.editions.add(write_archive(pack), "édition")


def test_a_fingerprint_never_changes():
    """If it did, every edition already published would become a variant."""
    picture = Picture("image/png", b"\x89PNG fixed")
    card = Card("c1", "Arrêt ?", "Oui", ("Oui", "Non"), "Car.", picture, True)
    rule = Rule(1, "Je m’arrête", "#c62032", "Toujours.", (card,), ("Parlons",), ("Stop",), picture)
    assert Pack("p", "Règles d’or", (rule,), "fr", "Régie", picture).fingerprint == "fce1c3011093d"


def test_an_edition_with_pictures_is_still_itself_after_any_reading(office):
    photo = io.BytesIO()
    Image.effect_noise((1500, 900), 60).convert("P").save(photo, "GIF")
    pack = replace(load_pack(), id="nous", logo=read_picture(photo.getvalue(), "logo.gif"))
    published = office.editions.publish(pack, DAY)
    for own in (True, False):
        read = read_archive(write_archive(published), "x", own=own).pack
        assert (read.fingerprint, read.variant, read.example) == (pack.fingerprint, False, True)


def test_only_a_finished_and_changed_pack_is_published(office):
    key = office.save_pack(make_pack())
    assert office.editions.publish(publishable(office, key), DAY).edition.number == 1
    with pytest.raises(UserError, match="Rien n’a changé depuis l’édition 1"):
        publishable(office, key)
    office.save_pack(revised(make_pack(), ""), key)
    with pytest.raises(UserError, match=r"pas terminé.*carte 1 de la règle 1"):
        publishable(office, key)
    office.save_pack(revised(make_pack()), key)
    assert office.editions.publish(publishable(office, key), DAY).edition.number == 2
    assert office.pack(key).edition is None


def test_lifting_the_example_notice_is_a_change(office):
    key = office.save_pack(replace(load_pack(), id="nous"))
    office.editions.publish(publishable(office, key), DAY)
    office.save_pack(replace(office.pack(key), example=False), key)
    office.editions.publish(publishable(office, key), DAY)
    assert [pack.example for pack in office.editions.all()] == [True, False]


def test_an_edition_cannot_be_overwritten_or_deleted(office):
    published = office.editions.publish(make_pack(), DAY)
    key = key_of(published)
    assert office.pack(office.save_pack(revised(published), key)).variant
    with pytest.raises(UserError, match="ne peut pas être supprimée"):
        office.delete_pack(key)
    assert office.pack(key) == published


def test_a_copy_that_a_depot_had_before_the_first_edition_is_a_variant_too(office, depot):
    key = depot.save_pack(revised(make_pack()))
    published = send(office.editions.publish(make_pack(), DAY), depot)
    assert (depot.pack(key).edition, depot.pack(key).variant) == (published.edition, True)
    with pytest.raises(UserError, match="variante ne se publie pas"):
        publishable(depot, key)


def test_a_new_laptop_at_head_office_publishes_a_variant_which_becomes_its_working_pack(office, depot):
    published = send(office.editions.publish(make_pack(), DAY), depot)
    key = depot.save_pack(revised(copy_of(published, depot)))
    depot.editions.claim_alone(DAY)
    second = publish(depot, key, DAY)
    assert (second.edition.number, second.title, second.variant) == (2, published.title, False)
    assert depot.pack(key) == replace(second, edition=None)


@pytest.mark.parametrize(
    ("title", "kept"),
    [("Pack d’essai (variant) 2", "Pack d’essai"), ("Bus (variante)", "Bus")],
)
def test_a_variant_that_head_office_publishes_is_no_longer_called_one(office, title, kept):
    working = office.save_pack(make_pack())
    key = office.save_pack(replace(revised(publish(office, working, DAY)), title=title))
    assert publish(office, key, DAY).title == kept
    assert office.pack(working) == make_pack()


def test_withdrawing_brings_back_the_edition_before_and_its_number_is_not_given_again(office):
    editions = office.editions
    first = editions.publish(make_pack(), DAY)
    editions.publish(revised(make_pack()), DAY)
    editions.withdraw(editions.in_force())
    assert (editions.in_force().key, editions.all(), editions.damaged()) == (key_of(first), [first], [])
    editions.withdraw(editions.in_force())
    assert (editions.in_force(), editions.next_number(first.id)) == (None, 3)
    other = editions.publish(replace(make_pack(), id="autre"), DAY)
    assert editions.in_force().key == key_of(other)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:200], lambda data: data[:-900] + bytes(9) + data[-891:]]
)
def test_a_damaged_edition_is_named_and_the_one_before_is_played(office, damage):
    pack, editions = replace(load_pack(), id="nous", logo=None), office.editions
    editions.publish(pack, DAY)
    path = editions.folder / file_name(editions.publish(revised(pack), DAY))
    path.write_bytes(damage(path.read_bytes()))
    assert [each.edition.number for each in editions.current()] == [1]
    assert (editions.damaged(), editions.next_number("nous")) == ([path.name], 3)


def test_of_twenty_editions_only_the_newest_is_opened(tmp_path, monkeypatch):
    editions, opened = Editions(tmp_path), []
    for n in range(20):
        editions.publish(revised(make_pack(), f"Question {n} ?"), DAY)
    read = editions_module.read_edition
    monkeypatch.setattr(editions_module, "read_edition", lambda *file: opened.append(file[1]) or read(*file))
    (current,) = editions.current()
    assert (current.edition.number, len(editions.before(current)), editions.damaged()) == (20, 19, [])
    assert len(opened) == 1

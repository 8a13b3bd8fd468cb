"""Publishing, and an edition's life on a depot's laptop."""

import csv
import io
from dataclasses import replace

import openpyxl
import pytest
from ipywidgets import Button, Dropdown
from PIL import Image

from reglesdor import Session, load_pack
from reglesdor.cli import main
from reglesdor.content.editing import copy_of
from reglesdor.content.editions import Editions, key_of
from reglesdor.content.formats.archive import write_archive
from reglesdor.content.formats.gift import write_gift
from reglesdor.content.formats.sheet_writer import write_workbook
from reglesdor.content.library import Library
from reglesdor.content.pictures import read_picture
from reglesdor.sharing import layout, receive
from reglesdor.sharing.site_list import Site, keep
from reglesdor.store import Setting
from reglesdor.ui.screens import setup
from tests.content.test_editions import DAY, revised
from tests.support import make_pack

TITLE = make_pack().title


@pytest.fixture
def office(tmp_path):
    return Editions(tmp_path / "siège")


@pytest.fixture
def arrive(office, store, shared):
    """Head office publishes, and the edition reaches this laptop."""

    def arrived(pack, **options):
        published = office.publish(pack, DAY, **options)
        for folder in (office.data_folder, store.folder):
            assert receive.exchange(folder, shared) == []
        return published

    return arrived


@pytest.fixture
def shared(tmp_path):
    (folder := tmp_path / "partage").mkdir()
    layout.prepare(folder)
    return folder


def unclaimed(tmp_path, *packs):
    """Editions as a folder with no head office brings them, each pack from a laptop of its own."""
    published = [Editions(tmp_path / pack.id).publish(pack, DAY) for pack in packs]
    return [Editions().add(write_archive(pack), "édition") for pack in published]


def menu(screen, label="Règles et cartes"):
    return next(each for each in screen.widgets() if isinstance(each, Dropdown) and each.description == label)


def offered(screen, label="Règles et cartes"):
    return [name for name, _key in menu(screen, label).options]


def buttons(screen):
    return [each.description for each in screen.widgets() if isinstance(each, Button)]


def agree(screen):
    screen.app.window.shell._handle_custom_msg({"type": "confirmed"}, [])


def upload(screen, name, data):
    picker = next(each for each in screen.widgets() if "rd-upload" in each._dom_classes)
    picker._handle_custom_msg({"names": [name], "problem": ""}, [memoryview(data)])
    task, future = screen.jobs[-1]
    future.set_result(task())
    screen.wait()
    if "C’est bien lu : importer" in buttons(screen):
        screen.press("C’est bien lu")


def played(store):
    return Session.open(store, store.session_ids()[0]).game.pack


def start(screen, store):
    """And leave the game, so that the next window opens on set-up."""
    screen.press("Commencer la partie")
    store.drop_setting("showing")
    return played(store)


def test_head_office_publishes_twice_and_cannot_confuse_its_versions(dashboard):
    library = Library()
    key = library.save_pack(make_pack())
    screen = dashboard(tab="packs")
    screen.press("Publier")
    assert "pas de la fraude" in screen.text
    screen.press("Publier l’édition 1")
    agree(screen)
    assert offered(dashboard()) == [f"Édition 1 · {TITLE}"]
    screen.press("Publier")
    assert "Rien n’a changé" in screen.said[-1]
    library.save_pack(revised(make_pack()), key)
    assert offered(dashboard()) == [f"Édition 1 · {TITLE}", f"Non publié · {TITLE}"]
    screen.press("Publier")
    assert "Et maintenant ?" in screen.text
    library.save_pack(revised(make_pack(), "Dans une autre fenêtre ?"), key)
    screen.press("Publier l’édition 2")
    agree(screen)
    assert "Dans une autre fenêtre ?" in screen.text and len(library.editions.paths()) == 1
    screen.press("Publier l’édition 2")
    agree(screen)
    assert receive.waiting(library.editions.data_folder) == 2


def test_each_new_edition_is_preselected_once(dashboard, store, arrive):
    first = arrive(make_pack())
    assert start(dashboard(), store) == first
    variant = Library().save_pack(copy_of(first, Library()))
    screen = dashboard()
    menu(screen).value = variant
    assert "Variante de l’édition 1" in screen.text and start(screen, store).variant
    assert menu(dashboard()).value == variant
    arrive(revised(make_pack()))
    third = arrive(revised(make_pack(), "Encore ?"))
    assert menu(dashboard(tab="printing"), "Contenu").value == key_of(third)
    screen = dashboard()
    assert offered(screen) == [
        f"Édition 3 · {TITLE}",
        f"Variante · {TITLE}",
        f"Ancienne édition 2 · {TITLE}",
    ]
    assert "Nouveau : édition 3" in screen.text
    menu(screen).value = variant
    assert menu(dashboard()).value == variant


def test_what_changed_since_the_last_game_is_shown_only_when_asked_twice(dashboard, store, arrive):
    arrive(make_pack())
    start(dashboard(), store)
    arrive(revised(make_pack()))
    arrive(revised(make_pack(), "Secret ?"))
    screen = dashboard()
    screen.press("Ce qui a changé")
    assert "Secret ?" not in screen.text
    agree(screen)
    assert "Secret ?" in screen.text and "depuis l’édition 1" in screen.text
    start(dashboard(), store)
    assert "Ce qui a changé" not in buttons(dashboard())


def test_an_edition_of_another_pack_does_not_displace_hers(dashboard, store, arrive):
    french, english = arrive(make_pack()), replace(make_pack(), id="english", language="en")
    arrive(english)
    assert start(dashboard(), store) == french
    arrive(revised(english))
    assert menu(dashboard()).value == key_of(french)


def test_with_no_head_office_she_is_asked_then_follows_her_own_pack(dashboard, store, tmp_path):
    trial = replace(make_pack(), id="local", title="Atelier")
    _trial, bus = unclaimed(tmp_path, trial, make_pack())
    screen = dashboard()
    screen.press("Commencer la partie")
    assert "Lequel jouez-vous" in screen.text and "Choisissez d’abord" in screen.said[-1]
    assert store.session_ids() == []
    menu(screen).value = key_of(bus)
    assert "en vigueur" not in screen.text and start(screen, store) == bus
    second, _other = unclaimed(tmp_path, revised(make_pack()), revised(trial))
    assert start(dashboard(), store) == second


@pytest.mark.parametrize(
    ("tab", "go"), [("cardboard", "Enregistrer la séance"), ("welcome", "Commencer l’accueil")]
)
def test_sessions_away_from_the_screen_ask_too(dashboard, store, tmp_path, tab, go):
    unclaimed(tmp_path, make_pack())
    screen = dashboard(tab=tab)
    screen.press(go)
    assert menu(screen).label == "Choisissez un contenu" and "Choisissez d’abord" in screen.said[-1]
    assert store.session_ids() == []


def test_the_first_edition_that_she_imports_is_hers_and_another_pack_s_is_announced(dashboard, store, office):
    bus = office.publish(make_pack(), DAY)
    upload(screen := dashboard(tab="packs"), "a.reglesdor", write_archive(bus))
    assert "elle est choisie" in screen.said[-1]
    upload(screen, "b.reglesdor", write_archive(office.publish(replace(make_pack(), id="local"), DAY)))
    assert "choisissez-la" in screen.said[-1]
    screen = dashboard()
    assert "Également publié" in screen.text and start(screen, store) == bus


def test_the_pack_put_in_force_displaces_hers_even_if_it_is_an_example(dashboard, store, arrive):
    trial = arrive(make_pack())
    assert start(dashboard(), store) == trial
    official = arrive(replace(load_pack(), id="nous"), in_force=True)
    assert official.example and start(dashboard(), store) == official
    screen = dashboard()
    menu(screen).value = key_of(trial)
    assert "Le contenu en vigueur est" in screen.text and start(screen, store) == trial


def test_a_withdrawn_edition_leaves_the_menu(dashboard, store, arrive, office, shared):
    first = arrive(make_pack())
    arrive(revised(make_pack()))
    start(dashboard(), store)
    office.withdraw(office.in_force())
    receive.exchange(office.data_folder, shared), receive.exchange(store.folder, shared)
    screen = dashboard()
    assert offered(screen) == [f"Édition 1 · {TITLE}"] and "Le siège a retiré" in screen.text
    assert "Nouveau" not in screen.text and start(screen, store) == first


def test_head_office_puts_a_pack_in_force_and_withdraws_an_edition(dashboard, store, tmp_path, shared):
    (bus,) = unclaimed(tmp_path, make_pack())
    receive.claim(store.folder, shared, None)
    screen = dashboard(tab="packs")
    assert "Aucun contenu n’est en vigueur" in screen.text
    screen.press("Mettre en vigueur")
    agree(screen)
    assert Editions().in_force().key == key_of(bus)
    screen.press("Retirer cette édition")
    agree(screen)
    assert Editions().all() == []


def test_a_depot_cannot_publish_in_a_folder_that_has_no_head_office_yet(dashboard, store, shared):
    store.set_setting(Setting.SHARED_FOLDER, str(shared))
    Library().save_pack(make_pack())
    screen = dashboard(tab="packs")
    screen.press("Publier")
    assert "n’est pas le siège" in screen.said[-1] and Editions().paths() == []


def test_an_open_set_up_follows_what_arrives_and_a_game_does_not(dashboard, store, arrive, monkeypatch):
    monkeypatch.setattr(setup, "_LOOK_SECONDS", 0.001)
    screen = dashboard()
    first = arrive(make_pack())
    keep(store.folder, [Site("Nord", None), Site("Sud", None)])
    screen.wait(0.05)
    assert offered(screen) == [f"Édition 1 · {TITLE}"]
    menu(screen, "Site").value = "Sud"
    screen.press("Commencer la partie")
    arrive(revised(make_pack()))
    screen.wait(0.05)
    assert played(store) == first and store.record(store.session_ids()[0]).site == "Sud"


def test_with_a_list_of_sites_a_game_with_none_is_questioned(dashboard, store):
    keep(store.folder, [Site("Nord", None)])
    screen = dashboard()
    screen.press("Commencer la partie")
    assert store.session_ids() == []
    agree(screen)
    assert store.record(store.session_ids()[0]).site == ""


def test_an_edition_s_file_is_imported_or_preloaded_as_an_edition(dashboard, office, tmp_path, monkeypatch):
    first, second = office.publish(make_pack(), DAY), office.publish(revised(make_pack()), DAY)
    (tmp_path / "v2.reglesdor").write_bytes(write_archive(second))
    monkeypatch.setenv("REGLESDOR_PRELOAD", str(tmp_path))
    assert menu(dashboard()).value == key_of(second)
    screen = dashboard(tab="packs")
    upload(screen, "v1.reglesdor", write_archive(first))
    assert "plus récente" in screen.said[-1]
    upload(screen, "intact.xlsx", write_workbook(second))
    assert "déjà" in screen.said[-1]
    assert (Library().editions.all(), Library().own_packs()) == ([first, second], {})
    assert not {"Modifier", "Supprimer", "Publier"} & set(buttons(screen))


def as_csv(pack):
    text = io.StringIO()
    csv.writer(text).writerows(openpyxl.load_workbook(io.BytesIO(write_workbook(pack))).worksheets[0].values)
    return text.getvalue().encode()


def by_editor(screen, _edition):
    screen.press("Créer une variante")
    agree(screen)


def by_quiz(screen, edition):
    upload(screen, "quiz.gift", write_gift(revised(edition)))
    menu(screen, "Ajouter les cartes à").value = key_of(edition)
    screen.press("Créer les cartes")
    agree(screen)


def by_replacing(screen, edition):
    upload(screen, "a.xlsx", write_workbook(revised(edition, "D’abord ?")))
    upload(screen, "a.csv", as_csv(revised(edition)))
    screen.press("Remplacer")


@pytest.mark.parametrize(
    "route",
    [
        by_editor,
        by_quiz,
        by_replacing,
        lambda screen, edition: upload(screen, "a.xlsx", write_workbook(revised(edition))),
        lambda screen, edition: upload(screen, "Classeur1.csv", as_csv(revised(edition))),
        lambda screen, edition: upload(screen, "a.reglesdor", write_archive(revised(make_pack()))),
    ],
)
def test_every_way_of_changing_an_edition_makes_a_variant(dashboard, arrive, route):
    edition = arrive(make_pack())
    route(dashboard(tab="packs"), edition)
    (own,) = Library().own_packs().values()
    assert (own.id, own.edition, own.variant) == (edition.id, edition.edition, True)
    assert own.title == f"{TITLE} (variante)" and Library().editions.all() == [edition]
    assert "Publier" not in buttons(dashboard(tab="packs"))


def test_a_csv_file_of_an_edition_finds_its_photos(dashboard, arrive):
    photo = io.BytesIO()
    Image.effect_noise((60, 40), 60).save(photo, "JPEG")
    pack = make_pack()
    rule = replace(pack.rules[0], picture=read_picture(photo.getvalue(), "photo.jpg"))
    edition = arrive(replace(pack, rules=(rule, *pack.rules[1:])))
    upload(dashboard(tab="packs"), "a.csv", as_csv(revised(edition)))
    (own,) = Library().own_packs().values()
    assert own.variant and own.rules[0].picture == rule.picture


def test_a_depot_s_variant_does_not_replace_head_office_s_working_pack(dashboard):
    key = Library().save_pack(make_pack())
    edition = Library().editions.publish(make_pack(), DAY)
    upload(dashboard(tab="packs"), "a.reglesdor", write_archive(revised(edition)))
    assert Library().pack(key) == make_pack() and len(Library().own_packs()) == 2


def test_check_names_the_edition_or_the_variant_and_lists_key_points(office, tmp_path, capsys):
    edition = office.publish(replace(load_pack(), id="nous"), DAY)
    for pack, words in ((edition, "Édition 1 du"), (revised(edition), "Variante de l’édition 1 du")):
        (file := tmp_path / "a.xlsx").write_bytes(write_workbook(pack))
        assert main(["check", str(file)]) == 0
        said = capsys.readouterr().out
        assert words in said and pack.rules[0].key_points[0] in said and "pictogramme" in said

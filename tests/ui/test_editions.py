"""Publishing, and an edition's life on a depot's laptop."""

import csv
import io
from dataclasses import replace
from datetime import timedelta

import openpyxl
import pytest
from ipywidgets import Button, Dropdown
from PIL import Image

from reglesdor import Session, Store, load_pack
from reglesdor.backup.bundle import save
from reglesdor.backup.restoring import restore
from reglesdor.cli import main
from reglesdor.content.editing import copy_of
from reglesdor.content.editions import Editions, key_of
from reglesdor.content.formats.archive import write_archive
from reglesdor.content.formats.quizzes.gift import write_gift
from reglesdor.content.formats.sheets.write import write_workbook
from reglesdor.content.library import Library
from reglesdor.content.pictures import read_picture
from reglesdor.content.publishing import publishable
from reglesdor.sharing.site_list import Site, keep
from reglesdor.ui.office import setup
from tests.content.test_editions import DAY, revised
from tests.support import make_pack, started

TITLE = make_pack().title


@pytest.fixture
def office(tmp_path):
    return Editions(tmp_path / "siège")


@pytest.fixture
def arrive(office, store):
    """Head office publishes, and the edition reaches this laptop."""

    def arrived(pack):
        return Editions(store.folder).add(write_archive(office.publish(pack, DAY)), "édition")

    return arrived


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
    assert len(list(library.editions.outgoing.iterdir())) == 2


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


def test_a_pack_published_later_is_announced_and_displaces_nothing(dashboard, store, arrive, tmp_path):
    bus, elsewhere = arrive(make_pack()), Editions(tmp_path / "autre dépôt")
    local = replace(make_pack(), id="local", title="Atelier")
    screen = dashboard(tab="packs")
    upload(screen, "a.reglesdor", write_archive(elsewhere.publish(local, DAY + timedelta(days=1))))
    assert "choisissez-la" in screen.said[-1]
    screen = dashboard()
    assert "Également publié" in screen.text and start(screen, store) == bus
    screen = dashboard()
    assert "Également publié" not in screen.text
    menu(screen).value = Library().editions.current_of("local").key
    assert start(screen, store).id == "local"
    arrive(revised(make_pack()))
    second = Library().editions.add(write_archive(elsewhere.publish(revised(local), DAY)), "a")
    assert menu(dashboard()).value == key_of(second)


def test_a_published_example_gives_way_to_the_company_s_rules(dashboard, store, arrive):
    arrive(replace(load_pack(), id="essai"))
    assert start(dashboard(), store).example
    real = arrive(make_pack())
    assert start(dashboard(), store) == real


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


def test_a_backup_lets_head_office_go_on_from_another_laptop(store, tmp_path):
    started(store)
    library, new = Library(), Library(tmp_path / "neuf")
    first = library.editions.publish(make_pack(), DAY)
    key = library.save_pack(revised(make_pack()))
    library.save_pack(copy_of(first, library))
    Store(tmp_path / "neuf").close()
    data, _warning = save(store.folder)
    assert "1 édition" in restore(tmp_path / "neuf", data, "x").added
    assert restore(tmp_path / "neuf", data, "x").added == []
    assert (new.editions.all(), new.own_packs()) == ([first], library.own_packs())
    assert new.editions.publish(publishable(new, key), DAY).edition.number == 2
    assert len(list(new.editions.outgoing.iterdir())) == 2


def test_a_backup_too_heavy_keeps_the_edition_in_force_and_says_so(store, tmp_path, monkeypatch):
    started(store)
    Library().editions.publish(make_pack(), DAY)
    second = Library().editions.publish(revised(make_pack()), DAY)
    monkeypatch.setattr("reglesdor.backup.bundle._OLD_EDITIONS_UP_TO", 0)
    data, warning = save(store.folder)
    Store(tmp_path / "neuf").close()
    restore(tmp_path / "neuf", data, "x")
    new = Editions(tmp_path / "neuf")
    assert "plus anciennes éditions" in warning
    assert (new.all(), new.next_number(second.id), new.damaged()) == ([second], 3, [])


def test_check_names_the_edition_or_the_variant_and_lists_key_points(office, tmp_path, capsys):
    edition = office.publish(replace(load_pack(), id="nous"), DAY)
    for pack, words in ((edition, "Édition 1 du"), (revised(edition), "Variante de l’édition 1 du")):
        (file := tmp_path / "a.xlsx").write_bytes(write_workbook(pack))
        assert main(["check", str(file)]) == 0
        said = capsys.readouterr().out
        assert words in said and pack.rules[0].key_points[0] in said and "pictogramme" in said
